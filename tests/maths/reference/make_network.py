"""Writes network.json with PyTorch, which is not otherwise needed.

pip install torch==2.13.0 && python tests/maths/reference/make_network.py
"""

import json
from pathlib import Path

import torch

torch.set_default_dtype(torch.float64)
torch.manual_seed(0)
x = torch.randn(12, 2).round(decimals=2)
y = (x.prod(axis=1) > 0).double()
start = torch.randn(13).round(decimals=2)
ORDER = [3, 8, 0, 11, 5, 1, 9, 6, 2, 10, 4, 7]

runs = []
for rule, size in ("plain", 12), ("adam", 4):
    point = start.clone().requires_grad_()
    optimizer = torch.optim.SGD([point], lr=0.5) if rule == "plain" else torch.optim.Adam([point], lr=0.05)
    kept = {}
    for step in range(101):
        rows, units, last = ORDER[step * size % 12 :][:size], point[:9].view(3, 3), point[9:]
        scores = torch.tanh(x[rows] @ units[:, :2].T + units[:, 2]) @ last[:3] + last[3]
        optimizer.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(scores, y[rows]).backward()
        if step in (0, 1, 10, 100):
            kept[step] = {"point": point.tolist(), "slopes": point.grad.tolist()}
        optimizer.step()
    runs.append({"rule": rule, "steps": kept})
contents = {"x": x.tolist(), "y": y.tolist(), "order": ORDER, "runs": runs}
Path(__file__).with_name("network.json").write_text(json.dumps(contents) + "\n")
