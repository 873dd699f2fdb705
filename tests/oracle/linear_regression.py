"""Holds the claims of linear_regression against a plain loop over the examples."""

import re
import tempfile
from pathlib import Path

import numpy as np

from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.request import Request


def request(seed):
    chance = np.random.default_rng(seed)
    x = np.round(chance.uniform(0.5, 4, chance.choice([3, 12, 40])), 2)
    y = np.round(chance.choice([-30, 8, 50]) * x + 200 + chance.normal(0, 5, len(x)), 1)
    options = {
        "alpha": [0.05, 0.1, 0.6, 0.001][seed % 4],
        "steps": int(chance.choice([3, 3000, 3000])),
        "start": f"{chance.choice([0, 60])},{chance.choice([0, 400])}",
        "predict": float(chance.choice([2.25, 9])),
    }
    return x, y, options


def spoken(x, y, options):
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.csv"
        np.savetxt(table, np.c_[x, y], delimiter=",", header="dose,pulse", comments="")
        clip = Request.of(lessons.find("linear_regression"), options | {"data": str(table)})
        return {draft.id: draft.text for draft in rehearse(clip)}


@np.errstate(all="ignore")
def descent(x, y, start, alpha, steps):
    points = [np.array(start, float)]
    for _ in range(steps):
        misses = points[-1][0] * x + points[-1][1] - y
        points.append(points[-1] - alpha * np.array([np.mean(misses * x), np.mean(misses)]))
    return np.array(points)


def _number(pattern, text):
    return float(re.search(pattern.replace("#", r"(−?[\d,]*\.?\d+)"), text)[1].replace("−", "-").replace(",", ""))


@np.errstate(all="ignore")
def false_in(said, x, y, options):
    start, best = [float(each) for each in options["start"].split(",")], np.polyfit(x, y, 1)
    points = descent(x, y, start, options["alpha"], options["steps"])
    curvatures = np.linalg.eigvalsh([[np.mean(x * x), x.mean()], [x.mean(), 1]])
    holds = {"retry": ("retry" in said) == (options["alpha"] * curvatures[1] > 2)}
    if "long valley" in said.get("arrow", ""):
        holds["arrow"] = curvatures[1] > 9 * curvatures[0]
    if "crawl" in said:
        lengths = np.hypot(*np.diff(points[:22], axis=0).T)
        holds["crawl"] = lengths[9:].max() < lengths[0] / 5 and abs(points[21, 0] - best[0]) * x.std() > 0.3 * y.std()
    if "steps to get very near" in said["outcome"]:
        gaps = np.hypot(*(points - best).T)
        holds["outcome"] = gaps[-1] <= gaps[int(_number("takes #", said["outcome"]))] < 0.02 * gaps[0]
    if "retry" in said:
        alpha = _number("α = #", said["retry"])
        holds["retry"] &= alpha * curvatures[1] < 2
        points = descent(x, y, start, alpha, 20_000)
    is_best = np.std(np.polyval(points[-1] - best, x)) < 0.011 * y.std()
    if "right on top" in said["line"]:
        holds["line"] = is_best
    if "meaning" in said:
        across = _number("extra #", said["meaning"]) if re.search(r"extra \d", said["meaning"]) else 1
        rise = _number("about #", said["meaning"]) * (1 if "go up" in said["meaning"] else -1)
        holds["meaning"] = np.isclose(rise, across * points[-1, 0], rtol=0.006)
    if "retry" not in said or "right on top" in said["line"]:
        predicted = _number("read off (?:about )?#", said["prediction"])
        holds["prediction"] = np.isclose(predicted, np.polyval(points[-1], options["predict"]), rtol=0.006)
    holds["outside"] = ("outside" in said) != (x.min() <= options["predict"] <= x.max())
    return [f"{beat}: {said.get(beat, 'left out')}" for beat, is_true in holds.items() if not is_true]


def false_claims(seed):
    x, y, options = request(seed)
    return false_in(spoken(x, y, options), x, y, options)
