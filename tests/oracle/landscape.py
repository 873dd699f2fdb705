"""Holds what `landscape` says of a seeded request against plain loops on hand-written costs."""

import random
import re

import numpy as np
from support import narration


def _misfit(w, b):
    x = np.linspace(-12, 12, 97)
    data = np.exp(-((x + 2.5) ** 2) / 2) + 0.75 * np.exp(-((x - 2.5) ** 2) / 2)
    return np.sum((b * np.exp(-((x - w) ** 2) / 2) - data) ** 2) * 0.25 / np.sqrt(np.pi)


COSTS = {
    None: _misfit,
    "w^2 + 2b^2": lambda w, b: w**2 + 2 * b**2,
    "sin(w) + cos(b)": lambda w, b: np.sin(w) + np.cos(b),
    "(w^2-1)^2/4 + b^2": lambda w, b: (w**2 - 1) ** 2 / 4 + b**2,
}


def _slopes(cost, point):
    return np.array([cost(*(point + nudge)) - cost(*(point - nudge)) for nudge in 1e-6 * np.eye(2)]) / 2e-6


def _walk(cost, start, alpha, steps=400):
    points = [np.array(start)]
    while len(points) <= steps and np.abs(points[-1]).max() < 1e6:
        points.append(points[-1] - alpha * _slopes(cost, points[-1]))
    return np.array(points)


def request(seed):
    chance = random.Random(seed)
    text = chance.choice([None, *COSTS])
    starts = [(round(chance.uniform(*span), 2), round(chance.uniform(0.2, 1.3), 2)) for span in ((-2, 0), (-1, 2))]
    return text, starts, chance.choice([0.1, 0.25, 0.4, 1.2])


def false_claims(seed, edit=lambda said: said):
    """`edit` lets a test plant a lie."""
    text, starts, alpha = request(seed)
    options = {"start": [f"{w},{b}" for w, b in starts], "alpha": alpha} | ({"cost": text} if text else {})
    said, cost = edit(narration("landscape", **options)), COSTS[text]
    first, second = walks = [_walk(cost, start, alpha) for start in starts]
    slopes = _slopes(cost, first[0])
    angles = np.linspace(0, 2 * np.pi, 720)
    ways = np.c_[np.cos(angles), np.sin(angles)]
    best = max(cost(*first[0]) - cost(*(first[0] + 1e-6 * way)) for way in ways) / 1e-6

    def numbers(beat):
        return [float(each) for each in re.findall(r"\d+(?:\.\d+)?", said.get(beat, ""))]

    def are_near(spoken, true):
        return len(spoken) == len(true) and np.allclose(spoken, true, rtol=0.05, atol=0.02 * best)

    def never_climbs(walk):
        return np.all(np.diff([cost(*point) for point in walk]) < 1e-9)

    def follows_the_slopes():
        steepest = min(ways, key=lambda way: cost(*(first[0] + 1e-6 * way)))
        return np.allclose(-best * steepest, slopes, atol=0.02 * best)

    gap = np.abs(first[-1] - second[-1]).max()
    claims = [
        ("look", "", lambda: are_near(numbers("look")[:2], np.abs(slopes))),
        ("look", "back along w", lambda: slopes[0] > 0),
        ("look", "forward along b", lambda: slopes[1] < 0),
        ("sweep", "b is steeper", lambda: abs(slopes[1]) > abs(slopes[0])),
        ("sweep", "w is steeper", lambda: abs(slopes[0]) > abs(slopes[1])),
        ("best", "", lambda: best > 1.03 * np.abs(slopes).max()),
        ("steepest", "in proportion", follows_the_slopes),
        ("outcome-1", "divergence", lambda: cost(*first[-1]) > cost(*first[0])),
        ("step", "goes down", lambda: cost(*first[1]) < cost(*first[0])),
        ("step", "higher up", lambda: cost(*first[1]) > cost(*first[0])),
        ("outcome-1", "tall hump", lambda: abs(first[-1, 0] + 2.5) < 0.05),
        ("outcome-1", "short hump", lambda: abs(first[-1, 0] - 2.5) < 0.05),
        ("local", "higher", lambda: cost(*first[-1]) < cost(*second[-1]) and second[-1, 0] > 2.4),
        ("outcome-2", "different valley", lambda: gap > 0.5),
        ("outcome-2", "very same valley", lambda: gap < 0.05),
        ("basins", "matters where you begin", lambda: gap > 0.5 and all(map(never_climbs, walks))),
    ]
    return [said[beat] for beat, words, holds in claims if beat in said and words in said[beat] and not holds()]
