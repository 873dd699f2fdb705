"""What logistic_regression says of a seeded table, held against plain loops."""

import re
import tempfile
from pathlib import Path

import numpy as np
from support import narration


def chances(points, columns):
    return 0.5 + 0.5 * np.tanh(columns @ points / 2)


def cost(point, columns, y):
    return np.logaddexp(0, (1 - 2 * y) * (columns @ point)).mean()


def descent(columns, y, alpha, steps, start):
    points = [start]
    for _ in range(steps):
        points.append(points[-1] - alpha * columns.T @ (chances(points[-1], columns) - y) / len(y))
    return np.array(points)


def false_claims(seed, tell=narration):
    random = np.random.default_rng(seed)
    x = np.round(random.normal(size=(20, 1 + seed % 3)), 2)
    merit = x.sum(axis=1) + (0.8, 0.8, 9, 0)[seed % 4] * random.normal(size=20)
    y = 1.0 * (merit > np.quantile(merit, random.choice([0.5, 0.7])))
    alpha, steps = [(2, 400), (2, 3), (60, 50), (2, 400), (2, 400)][seed % 5]
    query = np.full(x.shape[1], 0.25)
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "table.csv"), np.c_[x, y], delimiter=",")
        options = {"x": [str(each + 1) for each in range(x.shape[1])], "y": str(x.shape[1] + 1), "scale": "none"}
        options |= {"data": path, "alpha": alpha, "steps": steps, "predict": ",".join(map(str, query))}
        text = " ".join(tell("logistic_regression", **options).values())

    columns = np.c_[x, np.ones(len(y))]
    points = descent(columns, y, alpha, steps, np.zeros(columns.shape[1]))
    end, costs = points[-1], np.array([cost(each, columns, y) for each in points])
    best = descent(columns, y, 2, 3000, 0 * end)[-1]
    is_right, guessed = (columns @ end >= 0) == y, max(y.sum(), len(y) - y.sum())
    onward = descent(columns[is_right], y[is_right], alpha, 2000, end)
    sizes = np.linalg.norm(onward[::1000, :-1], axis=1)
    truths = {
        "does noticeably better": costs[-1] < 1.01 * cost(best, columns, y),
        "α is too large": np.any(np.diff(costs) > 0),
        "isn't finished": costs[-1] > cost(best, columns, y),
        "there's no minimum": np.all((columns @ best >= 0) == y),
        "no better than that": is_right.sum() <= guessed,
        "training examples, where": is_right.sum() > guessed,
        "keeps growing": sizes[1] - sizes[0] > sizes[2] - sizes[1] > 0,
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    numbers = {
        r"right on (\d+) of": (is_right.sum(), 0),
        r"would get (\d+)": (guessed, 0),
        r"cost (?:of|is) (\d\.\d+)(?![\d×])": (costs[-1], 0.05 * costs[-1]),
        r"For a new .*? (\d+)%": (100 * chances(end, np.append(query, 1)), 1),
    }
    # A run that bounces magnifies rounding, so two loops need not end at one place.
    for pattern, (value, slack) in numbers.items() if np.all(np.diff(costs) < 1e-12) else ():
        false += [found[0] for found in re.finditer(pattern, text) if abs(float(found[1]) - value) > slack]
    return false
