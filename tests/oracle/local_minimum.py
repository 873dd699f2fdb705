"""Holds what the film says of a seeded double valley against plain numpy."""

import random
import re

import numpy as np
from support import narration


def request(seed):
    """Options for a cost whose slope is k(w − a)(w − h)(w − b), with those three places and that slope."""
    chance = random.Random(seed)
    hilltop, k = chance.choice([-1, 0, 2]), chance.choice([0.5, 1, 3])
    places = hilltop - chance.choice([1, 2, 3]), hilltop, hilltop + chance.choice([1, 2, 2.5])
    slope = k * np.poly1d(places, r=True)
    cost = " + ".join(f"({c!r})w^{4 - n}/{4 - n}" for n, c in enumerate(slope.coeffs.tolist()))
    options = {"cost": cost}
    if chance.random() < 0.6:
        options["alpha"] = [chance.choice([0.01, 0.1]), chance.choice([0.3, 2, 3, 20])]
    return options, places, slope


def walk(slope, alpha, w, steps):
    path = [w]
    with np.errstate(all="ignore"):
        for _ in range(steps):
            path.append(path[-1] - alpha * slope(path[-1]))
    return np.array(path)


def number_in(text, pattern):
    return float(re.search(pattern + r"([\d.]*\d)", text)[1])


def false_claims(seed, tamper=lambda said: said):
    options, (left, hilltop, right), slope = request(seed)
    said, cost = tamper(narration("local_minimum", **options)), slope.integ()
    deep, shallow = sorted((left, right), key=cost)
    are_equal, claims = np.isclose(cost(left), cost(right)), {}

    claims["the valleys' depths"] = ("equally deep" in said["valleys"]) == are_equal
    claims["only one run is lowest"] = "only one" not in said["question"] or not are_equal
    if "valley_result" in said:
        small, push = number_in(said["rule"], "it's "), 0.2 * min(hilltop - left, right - hilltop)
        for way in -1, 1:
            ends = [walk(slope, small, w + way * push, 2000)[-1] for w in (left, hilltop, right)]
            homes = [left, right if way > 0 else left, right]
            claims[f"pushed by {way}, only the hilltop's ball leaves"] = np.allclose(ends, homes, atol=1e-3)
    if "ask" in said:
        huge = number_in(said["ask"], r"\d to ")
        claims["α is turned up"] = huge > number_in(said["ask"], "from ")
        claims["it does not budge"] = abs(slope(shallow)) < 1e-12
    if "thrown" in said:
        path = walk(slope, huge, shallow - (hilltop - shallow) / 20, 30)
        across = (path - hilltop) / (deep - hilltop)
        claims["it passes the hilltop, then the deep valley"] = 0 < across[1] < 1 < across[2]
        claims["each landing is steeper"] = np.all(np.diff(np.abs(slope(path[:3]))) > 0)
        claims["it never comes to rest"] = not abs(path[-1]) < 1e9
    return [claim for claim, holds in claims.items() if not holds]
