"""What momentum says of a seeded request, held against plain loops."""

import random
import re

import numpy as np
from support import narration


def walk(hessian, start, alpha, beta, steps):
    points, velocity = [np.array(start, float)], 0
    for _ in range(steps):
        velocity = beta * velocity + hessian @ points[-1]
        points.append(points[-1] - alpha * velocity)
    return np.array(points)


def settles_at(points):
    """The step from which it stays within 1% of its first distance."""
    distances = np.hypot(*points.T)
    is_near = distances <= 0.01 * distances[0]
    return int(np.flatnonzero(~is_near)[-1]) + 1


def faded_sum(beta, sign):
    pile = 0
    for step in range(2000):
        pile = beta * pile + sign**step
    return abs(pile)


@np.errstate(all="ignore")
def false_claims(seed, tell=narration):
    chance = random.Random(seed)
    gentle, steep, angle = chance.choice([0.1, 0.2, 0.5]), chance.choice([4, 5]), chance.choice([0, 0, 0.5, np.pi / 2])
    ways = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    hessian, start = (ways.T @ np.diag([gentle, steep]) @ ways).round(6), (np.array([-5, -2]) @ ways).round(2)
    alpha = round((1.9, 1.6, 2.4, 0.5, 1.9)[seed % 5] / steep, 3)
    beta, steps = chance.choice([0, 0.3, 0.5, 0.5, 0.6, 0.9]), chance.choice([20, 150, 150])
    cost = f"{hessian[0, 0] / 2:f}w^2 + ({hessian[0, 1]:f}) w b + {hessian[1, 1] / 2:f}b^2"
    said = tell("momentum", cost=cost, start=start.tolist(), alpha=alpha, beta=beta, steps=steps)
    text = " ".join(said.values())

    def run(alpha=alpha, beta=beta):
        return walk(hessian, start, alpha, beta, 1200)

    plain, momentum, unfading = run(beta=0), run(), run(beta=1) @ ways[0]
    slow, fast = settles_at(plain), settles_at(momentum)
    along, across = ways @ hessian @ plain[:6].T
    effort = np.abs(np.diff(plain[: steps + 1] @ ways.T, axis=0)).sum(axis=0)
    bold, heavy = 2.4 / steep, run(beta=0.9)
    jumps = [np.abs(np.diff(run(bold, each)[:3] @ ways[1])) for each in (0, beta)]
    raised = float(found[1]) if (found := re.search(r"moves out to ([\d.]+\d)", text)) else alpha
    truths = {
        "about the best α": slow <= 1.1 * settles_at(run(2 / (gentle + steep), 0)),
        "from side to side": effort[1] > effort[0],
        "effort goes sideways": effort[1] > effort[0],
        "and flies out": np.abs(plain[steps]).max() > np.abs(start).max(),
        "w in a gentle valley": hessian[0, 1] == 0 and hessian[0, 0] < hessian[1, 1],
        "b in a gentle valley": hessian[0, 1] == 0 and hessian[0, 0] > hessian[1, 1],
        "In the steep valley they keep changing": np.all(across[1:] * across[:-1] < 0),
        "they're small, but": np.all(along[1:] * along[:-1] > 0) and abs(along[0]) < abs(across[0]),
        "strides ahead": fast < slow,
        "plain descent that settles first": slow < fast,
        "Plain descent still hasn't": slow > steps,
        "to and fro for ever": unfading[-100:].max() > 4.5 and unfading[-100:].min() < -4.5,
        "far past the bottom": (heavy @ ways[0]).max() > 1 and fast < min(slow, settles_at(heavy)),
        "plain descent flies out": settles_at(run(bold, 0)) > 1200,
        "second jump is cut short": np.isclose(jumps[0][0], jumps[1][0]) and jumps[1][1] < jumps[0][1],
        "settles after all": settles_at(run(bold)) < 1200,
        "tipping point moves out": settles_at(run(0.99 * raised)) < 1200 < settles_at(run(1.01 * raised)),
        "closes in on two.": np.isclose(faded_sum(beta, 1), 2),
        "two thirds": np.isclose(faded_sum(beta, -1), 2 / 3),
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds]

    numbers = {
        r"settled, to within one percent, in (\d+)": fast,
        r"Momentum settles, to within one percent, after (\d+)": fast,
        r"After (\d+) steps, momentum has settled": fast,
        r"Momentum settles in just (\d+)": fast,
        r"it takes (\d+) steps to settle": slow,
        r"Momentum takes (\d+)": fast,
        r"plain descent takes (\d+)": slow,
        r"settles first, to within one percent, after (\d+)": slow,
        r"one, plus [^A-Z]*? comes to about ([\d.]+\d|\d)": faded_sum(beta, 1),
        r"one, minus [^A-Z]*? comes to about ([\d.]+\d|\d)": faded_sum(beta, -1),
    }
    for pattern, value in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if not np.isclose(value, float(found[1]), 5e-3)]
    return false
