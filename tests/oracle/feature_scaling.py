"""What feature_scaling says of a seeded table, held against plain loops."""

import random
import re
import tempfile
from pathlib import Path

import numpy as np
from support import narration

PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")
NUMBER = r"([\d,.]*\d(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?(?: million| billion)?)"


def number(text):
    digits, _, word = text.partition(" ")
    return float(digits.replace("×10", "e").translate(PLAIN)) * {"": 1, "million": 1e6, "billion": 1e9}[word]


def walk(columns, y, alpha, steps):
    points = [np.zeros(2)]
    for _ in range(steps):
        points.append(points[-1] - alpha * columns.T @ (columns @ points[-1] - y) / len(y))
    return np.array(points)


def elongation(x):
    return np.linalg.cond(np.c_[x, np.ones(len(x))])


@np.errstate(all="ignore")
def false_claims(seed, tell=narration):
    chance, noise = random.Random(seed), np.random.default_rng(seed).normal(size=(2, 20))
    x = (1000, 1e-3, 1, 30)[seed % 4] * (noise[0] + chance.choice([0, 4, -4, 20]))
    y = 10 * noise[0] + 3 * noise[1] + chance.choice([80, 5, -200])
    raw, scaled = np.c_[x, np.ones(20)], np.c_[(x - x.mean()) / x.std(), np.ones(20)]
    gentlest, steepest = np.linalg.svd(raw, compute_uv=False)[::-1] ** 2 / 20
    share, steps = chance.choice([0.9, 0.9, 0.3, 1.2, 3]), chance.choice([3, 300, 300])
    alpha = float(f"{share * 2 / steepest:.3g}")
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "table.csv"), np.c_[x, y], delimiter=",")
        text = " ".join(tell("feature_scaling", data=Path(folder, "table.csv"), alpha=alpha, steps=steps).values())

    path, best = walk(raw, y, alpha, steps), np.linalg.lstsq(raw, y, rcond=None)[0]
    costs, slopes = np.mean((path[:4] @ raw.T - y) ** 2, axis=1), np.abs(raw.T @ y)
    bottom = np.linalg.lstsq(scaled, y, rcond=None)[0]
    left = np.linalg.norm(walk(scaled, y, 0.5, steps) - bottom, axis=1) / np.linalg.norm(bottom)
    leverage, progress = np.sqrt(np.mean(x**2)), np.abs(path[-1] / best)
    truths = {
        "With so much leverage": leverage > 3 and elongation(x) > 3,
        "With so little leverage": leverage < 1 / 3 and elongation(x) > 3,
        "the slope for b is small": slopes[1] < slopes[0] / 3,
        "the steep slope is the one for b": slopes[0] < slopes[1] / 3,
        "past the tipping point": alpha * steepest > 2,
        "under the tipping point": alpha * steepest < 2,
        "lands higher": np.all(np.diff(costs) > 0),
        "hardly move w": progress[0] < 0.1,
        "hardly move b": progress[1] < 0.1,
        "hopelessly slow": (1 - 2 * gentlest / steepest) ** 1000 > 0.5,
        "off to one side": x.min() * x.max() >= 0,
        "the rings are circles": np.isclose(elongation(scaled[:, 0]), 1),
        "still closing in": left[-1] > 0.01,
        "the very same line": left[-1] < 0.01,
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    numbers = {
        f"here that's about {NUMBER}": 2 / steepest,
        f"about {NUMBER} times as long": elongation(x),
        f"deviation, is about {NUMBER}": x.std(),
        f"{NUMBER} steps? brings? us": np.argmax(left <= 0.01),
        f"would take about {NUMBER}": np.log(0.01) / np.log1p(-alpha * gentlest),
    }
    for pattern, value in numbers.items():
        # Arrival is judged by the worse of two distances, which can add a little to a forecast.
        slack = 0.5 if "take" in pattern else 0.06
        false += [each[0] for each in re.finditer(pattern, text) if not np.isclose(number(each[1]), value, slack, 0)]
    return false
