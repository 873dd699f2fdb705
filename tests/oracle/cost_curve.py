"""What cost_curve says of a seeded table, held against a plain loop that shares no code with gdmath."""

import re
import tempfile
from pathlib import Path

import numpy as np

from gdclips.studio import lessons
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.request import Request


class Table:
    def __init__(self, x, y):
        self.x, self.y = np.c_[x, np.ones(len(y))], y
        self.best = np.linalg.lstsq(self.x, y, rcond=None)[0]
        self.curvatures, self.directions = np.linalg.eigh(self.x.T @ self.x / len(y))

    def slopes(self, point):
        return self.x.T @ (self.x @ point - self.y) / len(self.y)

    @np.errstate(all="ignore")
    def walk(self, start, alpha, steps, sign=-1):
        points = [np.array(start)]
        for _ in range(steps):
            points.append(points[-1] + sign * alpha * self.slopes(points[-1]))
        return np.array(points), np.mean((points @ self.x.T - self.y) ** 2, axis=1) / 2


def false_claims(seed):
    chance = np.random.default_rng(seed)
    columns, noise = (1, 1, 3)[seed % 3], chance.choice([0, 0, 0.02, 1])
    x = chance.normal(1.5, 0.5, (20, columns))
    table = Table(x, x @ chance.normal(3, 1, columns) + 2 + noise * chance.normal(size=20))
    alpha = float(f"{chance.choice([0.03, 0.03, 0.3, 1e-4, 2.5]) / table.curvatures[-1]:.1g}")
    options = {"alpha": alpha, "steps": int(chance.choice([3, 200, 4000, 4000]))}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        np.savetxt(path, np.c_[x, table.y], delimiter=",")
        options |= {"data": str(path), "x": list(range(1, columns + 1)), "y": columns + 1}
        clip = Request.of(lessons.find("cost_curve"), options)
        said = {beat.id: beat.text for beat in rehearse(clip)}
        study = clip.params.study(clip.runs)
    claims = _of_the_rivals(table, study) | _of_the_run(table, study, said)
    return [claim for claim, holds in claims.items() if not holds]


def _of_the_rivals(table, study):
    def walk(run, sign=-1):
        return table.walk(run.points[0], run.alpha, study.last_on_the_chart(run), sign)

    (leaps, climbing), (_, crawling), (_, healthy) = map(walk, (study.climber, study.crawler, study.healthy))
    moves, drops = np.diff(leaps, axis=0), -np.diff(healthy)
    bugs = [walk(run, sign=1)[1] for run in study.bugs]
    return {
        "it climbs": len(moves) > 1 and np.all(np.diff(climbing) > 0),
        "it overshoots": all(move @ table.slopes(end) > 0 for move, end in zip(moves, leaps[1:], strict=True)),
        "each leap is longer": np.all(np.diff(np.linalg.norm(moves, axis=1)) > 0),
        "it barely sinks": 0.8 < crawling[-1] / crawling[0] < 1,
        "it drops and levels off": healthy[-1] < healthy[0] / 2 and abs(drops[-1]) < 0.01 * drops[0],
        "α is turned down": np.all(np.diff([run.alpha for run in study.bugs]) < 0),
        "a plus climbs": all(len(costs) > 1 and np.all(np.diff(costs) > 0) for costs in bugs),
        "a plus is what is drawn": np.allclose(bugs[-1], -study.bugs[-1].costs[: len(bugs[-1])]),
        "the same α then falls": study.fixed.alpha == study.bugs[-1].alpha
        and np.all(np.diff(walk(study.fixed)[1]) < 0),
    }


def _of_the_run(table, study, said):
    run, claims = study.run, {}
    points, costs = table.walk(run.points[0], run.alpha, run.steps)
    tenth, offsets = run.steps // 10, points - table.best
    if "nothing seems to happen" in said["outcome"]:
        claims["it looks flat"] = costs[study.early] - costs[-1] < 0.05 * costs[0]
        claims["it is still going down"] = costs[-1] < costs[-1 - tenth]
    if "has converged" in said["outcome"]:
        claims["it has converged"] = np.allclose(points[-1], table.best, rtol=1e-3)
    if "does not prove" in said["outcome"]:
        claims["it has not arrived"] = not np.allclose(points[-1], table.best, rtol=1e-3)
    if "factor" in said:
        share = float(re.search(r"([\d.]+) percent", said["factor"])[1]) / 100
        claims["the factor"] = np.allclose(costs[2 * tenth :: tenth] / costs[tenth:-1:tenth], share, rtol=0.06)
    if "why" in said:
        along, across = np.abs(offsets[study.creep] @ table.directions)
        claims["it creeps along a valley"] = table.curvatures[1] > 8 * table.curvatures[0] and along > 10 * across
    return claims
