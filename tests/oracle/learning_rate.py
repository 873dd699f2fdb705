"""Holds what `learning_rate` says of a seeded request against plain loops on hand-written slopes."""

import random
import re
from fractions import Fraction

import numpy as np
from support import clip_of

from gdclips.stage import Ball
from gdclips.studio.picture.engine import rehearse

COSTS = {
    "(w-4)^2": (lambda w: 2 * (w - 4), (0, 1, 2.5, 6, 7, 20)),
    "5(w-3)^2": (lambda w: 10 * (w - 3), (-2, 1, 4)),
    "(w+1)^2/4 + 2": (lambda w: (w + 1) / 2, (-5, 3)),
    "1.5w^2 - w": (lambda w: 3 * w - 1, (-1, 2)),
    "w^4-3w^2+w": (lambda w: 4 * w**3 - 6 * w + 1, (-1.9, -0.5, 2)),
    "w - ln(w)": (lambda w: 1 - 1 / w, (0.5, 3)),
    "cos(w)": (lambda w: -np.sin(w), (1, 4)),
}
"""The slope of each, and some starts."""


def request(seed):
    chance = random.Random(seed)
    cost = list(COSTS)[seed % len(COSTS)]
    alphas = chance.sample([0.003, 0.03, 0.11, 0.19, 0.3, 0.9, 1.1, 2.3], chance.randint(0, 3))
    return {"cost": cost, "start": chance.choice(COSTS[cost][1])} | ({"alpha": alphas} if alphas else {})


def _walk(slope, start, alpha, steps):
    points = [start]
    for _ in range(steps):
        points.append(points[-1] - alpha * slope(points[-1]))
    return np.array(points)


def _film(options):
    """By beat: its words, and the α and start of the ball that the dial drives."""

    def look(beat, stage):
        if run := next((each.run for each in stage if isinstance(each, Ball)), None):
            settings[beat.id] = run.alpha, run.points[0, 0]

    settings: dict[str, tuple[float, float]] = {}
    said = {draft.id: draft.text for draft in rehearse(clip_of("learning_rate", **options), look)}
    return said, settings


def false_claims(seed, edit=lambda said: said):
    """`edit` lets a test plant a lie. Every cost here has a round bottom, so a missing claim is an error."""
    options = request(seed)
    said, settings = _film(options)
    said, slope = edit(said), COSTS[options["cost"]][0]
    bottom = _walk(slope, options["start"], 0.02, 20_000)[-1]

    def numbers(beat):
        return [float(Fraction(each)) for each in re.findall(r"-?\d+(?:[./]\d+)?", said[beat].replace("−", "-"))]

    def gaps(beat, alpha=None, steepness=1, steps=4):
        on_the_dial, start = settings[beat]
        return _walk(lambda w: steepness * slope(w), start, alpha or on_the_dial, steps) - bottom

    def ratios(beat, *args, **how):
        found = gaps(beat, *args, **how)
        return found[1:] / found[:-1]

    def is_near(beat, true, spoken):
        """A sentence that does not hedge is held to the three digits that it speaks. "small" leans on "key"."""
        is_hedged = re.search("about|roughly", said["key" if beat == "small" else beat])
        return np.allclose(true, spoken, rtol=0, atol=0.1 if is_hedged else 5e-3)

    def settles(beat, alpha=None, steepness=1):
        found = gaps(beat, alpha, steepness, steps=300)
        return abs(found[-1]) < 1e-3 * abs(found[0])

    def is_slope_over_gap(beat, k, steepness=1):
        gap = gaps(beat)[0]
        return is_near(beat, steepness * slope(bottom + gap) / gap / k, 1)

    def multiplies():
        _, k, multiplier = numbers("multiplier")
        by_formula = 1 - k * settings["multiplier"][0]
        return is_near("multiplier", ratios("multiplier"), multiplier) and is_near("multiplier", by_formula, multiplier)

    def tips(beat, alpha, steepness=1):
        """It swaps sides at this α, settles a little under it, and does not a little over it."""
        under, over = (settles(beat, share * alpha, steepness) for share in (0.95, 1.05))
        return is_near(beat, ratios(beat, alpha, steepness), -1) and under and not over

    edge, trial = numbers("trial")
    small, doubled, halved = numbers("small")[0], numbers("doubled")[0], numbers("halved")[-1]
    thrown = ratios("doubled", trial, 2, steps=2)
    claims = {
        "key": is_slope_over_gap("key", 2 if "twice" in said["key"] else numbers("key")[0]),
        "multiplier": multiplies(),
        "small": is_near("small", ratios("small"), small) and 0.85 < small < 1,
        "good": is_near("good", ratios("good", numbers("good")[0], steps=1), 0),
        "over": np.all(np.abs(ratios("over") + 0.5) < 0.5) and settles("over"),
        "limit": tips("limit", numbers("limit")[0]),
        "past": np.all(ratios("past") < -1),
        "runaway": np.all(np.diff(np.abs(np.diff(gaps("runaway")))) > 0),
        "trial": trial < edge == numbers("limit")[0] and settles("trial", trial),
        "steeper": is_slope_over_gap("steeper", numbers("steeper")[0], 2),
        "doubled": is_near("doubled", thrown, doubled) and np.all(thrown < -1) and settings["doubled"][0] == trial,
        "halved": tips("halved", halved, 2) and is_near("halved", 2 * halved / edge, 1),
    }
    return [said[beat] for beat, holds in claims.items() if not holds]
