"""What optimizers says of a seeded ravine, held against plain loops."""

import random
import re

import numpy as np
from support import clip_of, narration

from scenes.optimizers.study import study_of

NAMES = {"plain": "Plain descent", "momentum": "Momentum", "adagrad": "AdaGrad", "rmsprop": "RMSProp", "adam": "Adam"}
FIELDS = [list(NAMES), ["plain", "momentum", "adagrad"], ["adam", "plain"], ["momentum", "rmsprop"]]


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
    paths, turned_paths = (
        {run.optimizer.name: path_of(run.optimizer, by @ np.diag(bends) @ by.T, by @ start, 210) for run in runs}
        for runs, by in ((study.runs, np.eye(2)), (study.turned, turn))
    )
    upright, turned = ({name: steps_of(path) for name, path in each.items()} for each in (paths, turned_paths))
    lead, slopes = "adagrad" if "adagrad" in field else "adam", np.abs(bends * start)
    first_race = [upright[name] for name in field if not (name in ("rmsprop", "adam") and "back" in said)]

    def retraces(name):
        return np.allclose(paths[name] @ turn.T, turned_paths[name])

    truths = {
        "move equally far": lambda: np.isclose(*np.abs(paths[lead][1] - start)),
        "w that has further": lambda: abs(start[0]) > abs(start[1]),
        "b that has further": lambda: abs(start[1]) > abs(start[0]),
        "momentum retrace": lambda: retraces("plain") and retraces("momentum"),
        "path is the same as before": lambda: retraces("plain"),
        "about the same amount": lambda: abs(np.log(abs(np.divide(*turn @ (bends * start))))) < 0.5,
        "even more than plain": lambda: turned[lead] > turned["plain"],
        "much the same": lambda: 0.8 < turned["rmsprop"] / turned["adagrad"] < 1.25,
        "momentum alone is still quicker": lambda: turned["momentum"] < turned["adam"] < turned["adagrad"] / 1.5,
        "whichever way it runs": lambda: turned["momentum"] < turned["plain"],
        "It's a tie": lambda: first_race.count(min(first_race)) > 1,
    }
    false = [claim for claim, holds in truths.items() if claim in text and not holds()]

    numbers = {
        r"needs (\d+) steps to settle": upright.get("plain"),
        r"(?:gets there in|Instead of|trip of just) (\d+)": upright.get(lead),
        r"(?:wins, in|first place, at) (\d+)": min(first_race),
        r"([\d.]+) times (?:the other|as far)": float(f"{slopes.max() / slopes.min():.2g}"),
    }
    for pattern, value in numbers.items():
        false += [found[0] for found in re.finditer(pattern, text) if not np.isclose(float(found[1]), value, 0.02)]
    for beat, sentence in said.items():
        for name, steps in (upright if beat == "back" else turned).items():
            found = re.search(rf"{NAMES[name]} takes (\d+)", sentence)
            false += [found[0]] if found and int(found[1]) != steps else []
    return false
