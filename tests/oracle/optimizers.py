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

    turn = np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    grounds = (np.diag(bends), start), (turn * bends @ turn.T, turn @ start)
    paths, turned_paths = (
        {run.optimizer.name: path_of(run.optimizer, *ground, 210) for run in runs}
        for runs, ground in zip((study.runs, study.turned), grounds, strict=True)
    )
    races = [{name: steps_of(path) for name, path in each.items()} for each in (paths, turned_paths)]
    (first, turned), slopes = races, np.abs(bends * start)
    lead, rival = "adagrad" if "adagrad" in field else "adam", "momentum" if "momentum" in field else "plain"

    def rulers_shrink():
        (rule,) = (run.optimizer for run in study.runs if run.optimizer.name == "rmsprop")
        squares = [np.zeros(2)]
        for point in paths["rmsprop"][:151]:
            squares.append(rule.beta * squares[-1] + (bends * point) ** 2)
        return np.all(squares[-1] < 0.7 * np.max(squares, axis=0))

    truths = {
        "move equally far": lambda: np.isclose(*np.abs(paths[lead][1] - start)),
        "w that has further": lambda: abs(start[0]) > abs(start[1]),
        "b that has further": lambda: abs(start[1]) > abs(start[0]),
        "mostly moves w": lambda: slopes[0] > 1.9 * slopes[1],
        "mostly moves b": lambda: slopes[1] > 1.9 * slopes[0],
        "no quicker": lambda: first["rmsprop"] >= first[lead],
        "both rulers shrink": rulers_shrink,
        "doesn't notice the turn": lambda: np.allclose(paths[rival] @ turn.T, turned_paths[rival]),
        "two similar numbers": lambda: abs(np.log(abs(np.divide(*turn @ (bends * start))))) < 0.5,
        "struggles in the other": lambda: turned[lead] > 2 * first[lead],
        "where AdaGrad crawled": lambda: turned["adam"] < turned[lead],
        "wins neither": lambda: first["adam"] > first[lead] and turned["adam"] > turned[rival],
        "suffers far less": lambda: turned["adam"] < 0.6 * turned[lead],
        "It's a tie": lambda: list(first.values()).count(min(first.values())) > 1,
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds()]

    numbers = {
        r"(\d+) steps to settle": first.get("plain"),
        r"settles in (\d+)": first.get(lead),
        r"[Mm]omentum takes (\d+)": turned.get("momentum"),
        r"afresh, it takes (\d+)": turned.get(lead),
        r"RMSProp takes (\d+)": first.get("rmsprop"),
        r"(?:Adam|crawled, and it) takes (\d+)": turned.get("adam"),
        r"(?:wins, in|first place, at) (\d+)": min(first.values()),
    }
    for pattern, value in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if not np.isclose(float(found[1]), value, 0.02)]
    return false
