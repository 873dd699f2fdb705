"""What backpropagation says of a seeded request, held against plain loops."""

import random
import re
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from support import clip_of, narration


def forward(knobs, x):
    hidden = len(knobs) // 4
    units = knobs[: 3 * hidden].reshape(hidden, 3)
    votes = np.tanh(x @ units[:, :2].T + units[:, 2])
    return votes, votes @ knobs[3 * hidden : -1] + knobs[-1]


def losses(knobs, x, y):
    return np.logaddexp(0, (1 - 2 * y) * forward(knobs, x)[1])


def nudged_slopes(knobs, x, y):
    """For each knob and each example, with no chain rule."""
    return (
        np.array([losses(knobs + each, x, y) - losses(knobs - each, x, y) for each in 1e-5 * np.eye(len(knobs))]) / 2e-5
    )


def trained(knobs, x, y, alpha, steps):
    costs = [losses(knobs, x, y).mean()]
    for _ in range(steps):
        knobs = knobs - alpha * nudged_slopes(knobs, x, y).mean(axis=1)
        costs.append(losses(knobs, x, y).mean())
    return np.sum((forward(knobs, x)[1] >= 0) == y), np.sum(np.diff(costs) > 1e-12)


def false_claims(seed, tell=narration):
    chance, random_ = random.Random(seed), np.random.default_rng(seed)
    hidden, alpha, steps = chance.choice([1, 3, 4]), chance.choice([None, 0.3, 6]), chance.choice([3, 12])
    z = random_.normal(size=(chance.choice([12, 40]), 2))
    merit = chance.choice([z.sum(axis=1), z.prod(axis=1), -(z**2).sum(axis=1)])
    y = 1 * (merit > np.quantile(merit, chance.choice([0.5, 0.8])))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        np.savetxt(path, np.c_[30 * z + 2000, y], delimiter=",", header="east,north,wet", comments="")
        options = {"data": path, "hidden": hidden, "seed": seed, "steps": steps} | ({"alpha": alpha} if alpha else {})
        text = " ".join(tell("backpropagation", **options).values()).replace("−", "-")
        used = clip_of("backpropagation", **options).runs[0].alpha

    x = (z - z.mean(axis=0)) / z.std(axis=0)
    start = np.random.RandomState(seed).uniform(-1, 1, 4 * hidden + 1).round(2)
    right, rises = trained(start, x, y, used, steps)
    guessed, line = max(y.sum(), len(y) - y.sum()), np.zeros(3)
    columns = np.c_[x, np.ones(len(y))]
    for _ in range(300):
        line -= (1 / (1 + np.exp(-columns @ line)) - y) @ columns / len(y)

    counts = {
        r"all (\d+) (?:knobs|slopes|of them)": len(start),
        r"last link (\d+) times": len(start),
        r"(?:boundary, and gets|single line got) (\d+)": np.sum((columns @ line >= 0) == y),
        r"(?:steps, it gets|steps, all|ends with|stuck, with) (\d+)": right,
        r"commoner class(?:, which)? gets (\d+)": guessed,
        r"went up on (\d+)": rises,
    }
    false = [found[0] for claim, true in counts.items() for found in re.finditer(claim, text) if int(found[1]) != true]
    truths = {"no better than": right <= guessed, "single line got": right > guessed, "too large": alpha and rises}
    false += [claim for claim, holds in truths.items() if claim in text and not holds]

    # Some one example and some one weight must bear out all that is said of the nudge.
    given, steepness, percent, label = (
        float(re.search(pattern, text)[1])
        for pattern in (r"by (\S+) times", r"steepness is (\S+),", r"chance of (\d+)%", r"true label is (\d)")
    )
    (votes, scores), slopes = forward(start, x), nudged_slopes(start, x, y)

    def bears_it_out(row, unit, source):
        slope = slopes[3 * unit + source, row]
        found = x[row, source], 1 - votes[row, unit] ** 2, 1 / (1 + np.exp(-scores[row])), y[row]
        signs = {"lowers the cost": slope < 0, "raises the cost": slope > 0, "hardly moves": abs(slope) < 0.02}
        signs["the opposite way"] = start[3 * hidden + unit] < 0
        is_close = np.allclose(found, (given, steepness, percent / 100, label), atol=0.02)
        return is_close and all(holds for claim, holds in signs.items() if claim in text)

    is_true = any(bears_it_out(*each) for each in product(range(len(y)), range(hidden), range(2)))
    return false + ["the nudge"] * (not is_true)
