"""What shrinking_steps says of a seeded request, held against plain loops."""

import random
import re

import numpy as np
from support import narration

SHAPES = {
    "{k}(w-{c})^2": lambda gap, k: 2 * k * gap,
    "{k}(w-{c})^2 + 0.002(w-{c})^4": lambda gap, k: 2 * k * gap + 0.008 * gap**3,
    "{k}abs(w-{c})": lambda gap, k: k * np.sign(gap),
}
"""Costs with their bottom at c, and their slopes."""


def gaps_of(step, gap, count):
    gaps = [gap]
    for _ in range(count):
        gaps.append(gaps[-1] - step(gaps[-1]))
    return np.array(gaps)


@np.errstate(all="ignore")
def false_claims(seed, tell=narration):
    chance = random.Random(seed)
    shape = list(SHAPES)[(0, 0, 1, 0, 2)[seed % 5]]
    k, bottom, gap = chance.choice([0.125, 0.5, 1]), chance.choice([0, 1, 3]), chance.choice([5, -3, 2.3])
    alpha, steps = round(chance.choice([0.2, 0.3, 0.4, 0.7, 1.5, 2.2]) / (2 * k), 4), chance.choice([3, 12, 40])
    said = tell("shrinking_steps", cost=shape.format(k=k, c=bottom), alpha=alpha, start=bottom + gap, steps=steps)
    text = " ".join(said.values())

    gaps = gaps_of(lambda gap: alpha * SHAPES[shape](gap, k), gap, 6)
    lengths = np.abs(np.diff(gaps))
    ratios = lengths[1:3] / lengths[:2]
    end = gaps_of(lambda gap: alpha * SHAPES[shape](gap, k), np.float64(gap), steps)[-1]
    rival = gaps_of(lambda gap: lengths[0] * np.sign(gap), gap, 30)
    truths = {
        "the steps shrank": np.all(ratios < 1),
        "the steps grew": np.all(ratios > 1),
        "all but keep their length": np.allclose(ratios, 1, atol=0.02),
        "eases in": abs(end) < 0.05 * abs(gap),
        "first steps are identical": rival[-1] * rival[-2] < 0 and np.isclose(rival[-1], rival[-3]),
        "never quite arrives": np.all(gaps / gap > 0),
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    numbers = {
        r"always ([\d.]+) times the gap": lengths / alpha / np.abs(gaps[:-1]),
        r"covers (?:only )?([\d.]+)%": 100 * lengths / np.abs(gaps[:-1]),
        r"leaves ([\d.]+)%": 100 * gaps[1:] / gaps[:-1],
        r"([\d.]+)% of the ones before": 100 * lengths[1:] / lengths[:-1],
    }
    for pattern, values in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if not np.allclose(values, float(found[1]), 5e-3)]
    return false
