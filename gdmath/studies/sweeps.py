"""One run, recomputed and verified as a parameter of it slides."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.curvature import stability_limit
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import Outcome
from gdmath.models.regression import line_of
from gdmath.objective import Array, Objective
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import steps_to_finish
from gdmath.verify import verify


class Steepened(Objective):
    """A cost that is stretched upward from the height `level`, which stays where it is."""

    def __init__(self, objective: Objective, factor: float, level: float) -> None:
        self._objective, self._factor, self._level = objective, factor, level
        self.names = objective.names
        self.is_quadratic, self.is_piecewise = objective.is_quadratic, objective.is_piecewise

    def cost(self, points: Array) -> Array:
        return self._level + self._factor * (self._objective.cost(points) - self._level)

    def gradient(self, points: Array) -> Array:
        return self._factor * self._objective.gradient(points)

    def hessian(self, point: Array) -> Array:
        return self._factor * self._objective.hessian(point)


class Negated(Steepened):
    """To descend this is to climb the cost itself, as an update with the wrong sign does."""

    def __init__(self, objective: Objective) -> None:
        super().__init__(objective, -1, 0)


@lru_cache(maxsize=256)
def varied(
    run: Trajectory,
    alpha: float | None = None,
    start: tuple[float, ...] | None = None,
    steps: int | None = None,
    steepness: float = 1,
) -> Trajectory:
    """`run` again, with whatever is given changed."""
    cost = run.objective if steepness == 1 else Steepened(run.objective, steepness, _floor(run))
    rule = replace(run.optimizer, alpha=alpha or run.alpha)
    again = descend(cost, rule, run.points[0] if start is None else start, steps or run.allowed)
    verify(again)
    return again


def tamed(runs: Sequence[Trajectory]) -> tuple[Trajectory, ...]:
    """Runs of a regression that share an α. If one flies off, they are all made again with an α that is safe."""
    if not any(run.outcome is Outcome.DIVERGES for run in runs):
        return tuple(runs)
    cost = line_of(runs[0].objective)
    alpha = rounded(0.25 * stability_limit(cost, cost.only_minimum()))
    return tuple(varied(run, alpha, steps=steps_to_finish(cost, alpha)) for run in runs)


@lru_cache(maxsize=8)
def _floor(run: Trajectory) -> float:
    bottom = minimum_below(run.objective, run.points[0])
    return float(run.costs[0] if bottom is None else run.objective.cost(bottom))
