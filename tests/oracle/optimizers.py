"""What optimizers says of a seeded ravine, held against plain loops."""

import random
import re

import numpy as np
from support import clip_of, narration

from scenes.optimizers.study import study_of

RULES = ["plain", "momentum", "adagrad", "rmsprop", "adam"]
FIELDS = [RULES, ["plain", "momentum", "adagrad"], ["adam", "plain"], ["momentum", "rmsprop"]]


def path_of(rule, hessian, start, steps):
    points, pile, squares = [np.array(start, float)], 0, 0
    for step in range(1, steps + 1):
        way = slope = hessian @ points[-1]
        if rule.name == "momentum":
            way = pile = rule.beta * pile + slope
        elif rule.name == "adagrad":
            squares = squares + slope**2
        elif rule.name == "rmsprop":
            squares = rule.beta * squares + (1 - rule.beta) * slope**2
        elif rule.name == "adam":
            pile = rule.beta1 * pile + (1 - rule.beta1) * slope
            squares = rule.beta2 * squares + (1 - rule.beta2) * slope**2
            way = pile / (1 - rule.beta1**step) / (np.sqrt(squares / (1 - rule.beta2**step)) + 1e-8)
        if rule.name in ("adagrad", "rmsprop"):
            way = slope / (np.sqrt(squares) + 1e-8)
        points.append(points[-1] - rule.alpha * way)
    return np.array(points)


def steps_of(path):
    """Until it stays within 1%, in a race of 150 steps and for 60 more."""
    distances = np.hypot(*path.T)
    entry = np.flatnonzero(~(distances <= 0.01 * distances[0]))[-1] + 1
    return entry if entry <= 150 else np.inf


@np.errstate(all="ignore")
def false_claims(seed, tell=narration):
    chance = random.Random(seed)
    bends = np.array([chance.choice([0.2, 0.4]), chance.choice([1, 4, 4, 6])])
    start = np.array([chance.choice([-5, 4, 6]), chance.choice([-2, 1.5, 2])])
    if chance.random() < 0.3:
        bends, start = bends[::-1], start[::-1]
    field = FIELDS[seed % len(FIELDS)]
    options = {"cost": f"{bends[0] / 2}w^2 + {bends[1] / 2}b^2", "start": "{},{}".format(*start), "optimizer": field}
    said, clip = tell("optimizers", **options), clip_of("optimizers", **options)
    study, text = study_of(clip.params, clip.runs), " ".join(said.values())

    turn, steeper = np.array([[1, 1], [-1, 1]]) / np.sqrt(2), np.where(bends == bends.max(), 20, 1)
    grounds = (np.diag(bends), start), (np.diag(bends * steeper), start), (turn * bends @ turn.T, turn @ start)
    paths, steep_paths, turned_paths = (
        {run.optimizer.name: path_of(run.optimizer, *ground, 210) for run in runs}
        for runs, ground in zip((*study.races, (), ()), grounds, strict=False)
    )
    races = [{name: steps_of(path) for name, path in each.items()} for each in (paths, steep_paths, turned_paths)]
    (first, steep, turned), slopes = races, np.abs(bends * start)
    lead, rival = "adagrad" if "adagrad" in field else "adam", "momentum" if "momentum" in field else "plain"

    def worst(name):
        return max(race[name] for race in races)

    truths = {
        "move equally far": lambda: np.isclose(*np.abs(paths[lead][1] - start)),
        "w that has further": lambda: abs(start[0]) > abs(start[1]),
        "b that has further": lambda: abs(start[1]) > abs(start[0]),
        "the very same path": lambda: np.allclose(paths[lead], steep_paths[lead], atol=1e-6),
        "retraces its path": lambda: np.allclose(paths[rival] @ turn.T, turned_paths[rival]),
        "two similar numbers": lambda: abs(np.log(abs(np.divide(*turn @ (bends * start))))) < 0.5,
        "does no better": lambda: turned["rmsprop"] >= turned[lead],
        "slowed by steeper walls": lambda: steep[rival] > 2 * first[rival] and turned[lead] > 2 * first[lead],
        "wins none": lambda: all(race["adam"] > min(race[lead], race[rival]) for race in races),
        "far better than theirs": lambda: worst("adam") < 0.6 * min(worst(lead), worst(rival)),
        "It's a tie": lambda: list(first.values()).count(min(first.values())) > 1,
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds()]

    numbers = {
        r"(\d+) steps to settle": first.get("plain"),
        r"(?:settles in|same path, in the same) (\d+)": first.get(lead),
        r"(?:bottom in|its path, in the same) (\d+)": first.get(rival),
        r"run that our search found takes (\d+)": steep.get(rival),
        r"run that we found takes (\d+)": turned.get(lead),
        r"RMSProp (?:does no better, and )?takes (\d+)": turned.get("rmsprop"),
        r"(?:Adam|keeps moving, and) takes (\d+)": turned.get("adam"),
        r"(?:wins, in|first place, at) (\d+)": min(first.values()),
        r"([\d.]+) times as far": float(f"{slopes.max() / slopes.min():.2g}"),
    }
    for pattern, value in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if not np.isclose(float(found[1]), value, 0.02)]
    return false
