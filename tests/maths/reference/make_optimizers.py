"""Writes optimizers.json with PyTorch, which is not otherwise needed.

pip install torch==2.13.0 && python tests/maths/reference/make_optimizers.py
"""

import json
from pathlib import Path

import torch

MAKERS = {
    "plain": lambda point: torch.optim.SGD([point], lr=0.05),
    "momentum": lambda point: torch.optim.SGD([point], lr=0.05, momentum=0.9),
    "nesterov": lambda point: torch.optim.SGD([point], lr=0.05, momentum=0.9, nesterov=True),
    "nesterov:beta=0.5": lambda point: torch.optim.SGD([point], lr=0.05, momentum=0.5, nesterov=True),
    "rmsprop:beta=0.99,epsilon=1e-4": lambda point: torch.optim.RMSprop([point], lr=0.05, alpha=0.99, eps=1e-4),
    "adam:beta1=0.5,beta2=0.9": lambda point: torch.optim.Adam([point], lr=0.05, betas=(0.5, 0.9), eps=1e-8),
    "adagrad": lambda point: torch.optim.Adagrad([point], lr=0.05, eps=1e-8),
    "rmsprop": lambda point: torch.optim.RMSprop([point], lr=0.05, alpha=0.9, eps=1e-8),
    "adam": lambda point: torch.optim.Adam([point], lr=0.05, betas=(0.9, 0.999), eps=1e-8),
}
COSTS = {
    "w^2 - b^2 + 0.1b^4 + sin(w b)": lambda w, b: w**2 - b**2 + 0.1 * b**4 + torch.sin(w * b),
    # Slopes near ε tell whether it is inside or outside the root.
    "1e-8 (w^2 + 3b^2)": lambda w, b: 1e-8 * (w**2 + 3 * b**2),
}

runs = []
for formula, cost in COSTS.items():
    for name, make in MAKERS.items():
        point = torch.tensor([-2.5, 0.5], dtype=torch.float64, requires_grad=True)
        optimizer, points = make(point), {}
        for step in range(1, 61):
            optimizer.zero_grad()
            cost(*point).backward()
            optimizer.step()
            if step in (1, 2, 10, 60):
                points[step] = point.tolist()
        runs.append(json.dumps({"cost": formula, "optimizer": name, "points": points}))
Path(__file__).with_name("optimizers.json").write_text("[\n" + ",\n".join(runs) + "\n]\n")
