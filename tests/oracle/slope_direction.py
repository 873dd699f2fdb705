"""Holds what slope_direction says against plain loops that share no code with gdmath."""

import random
import re

import numpy as np
from support import narration

CURVES = {
    "(w-4)^2": lambda w: (w - 4) ** 2,
    "w^4 - 3w^2 + w": lambda w: w**4 - 3 * w**2 + w,
    "sin(w) + 0.1w^2": lambda w: np.sin(w) + 0.1 * w**2,
    "exp(w) - 2w": lambda w: np.exp(w) - 2 * w,
    "-w^2": lambda w: -(w**2),
}


def slope(cost, w):
    """By a complex step, which is exact to rounding."""
    return float(np.imag(cost(w + 1e-30j)) / 1e-30)


def walk(cost, w, alpha, steps):
    """With a negative α, it adds the slope."""
    path = [w]
    for _ in range(steps):
        path.append(path[-1] - alpha * slope(cost, path[-1]))
    return path


def request(seed):
    chance = random.Random(seed)
    return {
        "cost": list(CURVES)[seed % len(CURVES)],
        "start": [str(chance.choice([0.9, 2, 5.5])), str(chance.choice([-1.7, -0.5, 0.3]))],
        "alpha": chance.choice([0.01, 0.1, 0.3, 1.1]),
        "steps": chance.choice([1, 3, 40]),
    }


def number_after(words, sentence):
    found = re.search(rf"{words} (−?[\d,.]*\d)(?:×10(\S*[⁰¹²³⁴⁵⁶⁷⁸⁹]))?", sentence)
    power = (found[2] or "⁰").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return float(found[1].replace("−", "-").replace(",", "") + "e" + power)


def claims(given, said):
    """Each claim's name, and whether it is true."""
    cost, alpha, starts = CURVES[given["cost"]], given["alpha"], [float(start) for start in given["start"]]
    if "probe" in said:
        nudge = number_after("right by", said["probe"])
        change = number_after("by about", said["probe"]) * (1 if "rises" in said["probe"] else -1)
        yield "the nudge's change", np.isclose(cost(starts[0] + nudge) - cost(starts[0]), change, rtol=0.05, atol=0)
        yield "the quotient", np.isclose(number_after("about", said["slope"]), slope(cost, starts[0]), rtol=0.07)
    for beat, start in zip(("add", "ask"), starts, strict=True):
        if beat in said:
            _, landing = walk(cost, start, -alpha, 1)
            yield f"{beat}: it climbs", cost(landing) > cost(start)
            yield f"{beat}: its way", ("to the left" in said[beat]) == (landing < start)
    if "add_again" in said:
        _, first, second = walk(cost, starts[0], -alpha, 2)
        yield "it gets worse", cost(second) > cost(first)
    for index, start in enumerate(starts, 1):
        direction, move = said[f"direction-{index}"], said[f"move-{index}"]
        _, landing = walk(cost, start, alpha, 1)
        yield "α × slope", np.isclose(number_after("makes that", direction), start - landing, rtol=0.006)
        yield "the arrow", ("an arrow to the right" in direction) == (slope(cost, start) > 0)
        yield "the cost's change", ("higher" in move) == (cost(landing) > cost(start))
    if "both" in said:
        ends = [walk(cost, start, alpha, given["steps"])[-1] for start in starts]
        yield "both settle together", abs(ends[0] - ends[1]) < 0.03 * abs(starts[0] - starts[1])
        yield "from either side", min(starts) < ends[0] < max(starts)


def false_claims(seed, retell=lambda said: said):
    given = request(seed)
    said = retell(narration("slope_direction", **given))
    return [f"{name}, in {given}" for name, is_true in claims(given, said) if not is_true]
