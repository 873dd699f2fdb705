"""What the film update_rule says of a seeded bowl, held against a plain loop."""

import random
import re

import numpy as np
from support import narration


def request(seed):
    """The Hessian and bottom of a quadratic bowl, a start and a learning rate."""
    chance = random.Random(seed)
    across, up = chance.choice([1, 2, 3]), chance.choice([1, 2, 4])
    mixed = chance.choice([0, 0.01, 0.5, 0.9, -0.8])
    bottom = np.array([chance.randint(-2, 2), chance.randint(-2, 2)])
    start = bottom + [chance.choice([-3, 2, 4]), chance.choice([-2, 1, 3])]
    return np.array([[across, mixed], [mixed, up]]), bottom, start, chance.choice([0.05, 0.2, 0.3, 0.45, 1.2])


def step(hessian, bottom, point, alpha, order=None):
    """Together, or one parameter after another in this order."""
    point = np.array(point, float)
    if order is None:
        return point - alpha * hessian @ (point - bottom)
    for index in order:
        point[index] -= alpha * hessian[index] @ (point - bottom)
    return point


def arrives(hessian, bottom, start, alpha, order, steps):
    point = start
    for _ in range(steps):
        point = step(hessian, bottom, point, alpha, order)
    return bool(np.linalg.norm(point - bottom) <= 0.01 * np.linalg.norm(start - bottom))


def false_claims(seed, narrate=narration):
    hessian, bottom, start, alpha = request(seed)
    w, b = f"(w - ({bottom[0]}))", f"(b - ({bottom[1]}))"
    cost = f"{hessian[0, 0] / 2}*{w}^2 + ({hessian[0, 1]})*{w}*{b} + {hessian[1, 1] / 2}*{b}^2"
    said = " ".join(narrate("update_rule", cost=cost, start=f"{start[0]},{start[1]}", alpha=alpha, steps=40).values())

    together, w_first, b_first = (step(hessian, bottom, start, alpha, order) for order in (None, (0, 1), (1, 0)))
    slopes = hessian @ (start - bottom)
    moved = hessian[1] @ ((together[0], start[1]) - bottom)
    length = np.linalg.norm(together - start)
    w_gap, b_gap = (np.linalg.norm(each - together) / length for each in (w_first, b_first))
    along_the_ring = np.array([-slopes[1], slopes[0]])
    leans = [abs((each - start) @ along_the_ring) > 1e-6 for each in (together, w_first, b_first)]
    ends = [arrives(hessian, bottom, start, alpha, order, 40) for order in (None, (0, 1))]
    costs = [(each - bottom) @ hessian @ (each - bottom) / 2 for each in (together, w_first, b_first)]
    claims = {
        "lands somewhere else": w_gap > 0.04,
        "lands close by": 0 < w_gap < 0.06,
        "the very same spot": w_gap < 1e-12,
        "yet another place": b_gap > 0.04,
        "with Together, or nearly": b_gap < 0.06,
        "our ovals are tilted": hessian[0, 1] != 0,
        "slides closer": abs(moved) < abs(slopes[1]) and moved * slopes[1] > 0,
        "a different slope under our feet": moved != slopes[1],
        "keeps its shape": hessian[0, 1] == 0,
        "veers off": leans == [False, True, True],
        "lands lowest": costs[0] < min(costs[1:]),
        "Here they both reach": ends == [True, True],
        "Together fails": ends == [False, True],
        "Take Turns fails": ends == [True, False],
        "neither of them": ends == [False, False],
        "don't both reach": not all(ends),
    }
    numbers = {"that slope is": slopes[0], "and gets": slopes[1], "Over here, the slope along b is": moved}
    numbers["at a cost of"] = costs[0]
    for words, value in numbers.items():
        if found := re.search(rf"{words} (−?\d+(\.\d+)?)", said):
            claims[found[0]] = np.isclose(float(found[1].replace("−", "-")), value, rtol=0.006)
    return [words for words, holds in claims.items() if words in said and not holds]
