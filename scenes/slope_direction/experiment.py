"""Why subtracting the slope moves w downhill, from either side."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdmath import Formula, Trajectory, minimum_below
from gdmath.objective import Array
from gdmath.studies import scenarios

PARABOLA = "w^2"


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W", "A start. By default, right and then left.", most=2)
    steps: int = params.steps(10)
    cost: str = params.curve(PARABOLA)

    def runs(self) -> scenarios.Runs:
        # Unequal starts, so that the second is a new case and no mirror image.
        starts = self.start or (((3,), (-2,)) if self.cost == PARABOLA else ())
        alpha = self.alpha or (0.3 if self.cost == PARABOLA else None)
        return scenarios.both_sides(Formula(self.cost), alpha, starts, self.steps)


def side_of(run: Trajectory) -> str:
    bottom = minimum_below(run.objective, run.points[0])
    if bottom is None or not run.gradients[0].any():
        return ""
    return "right" if run.points[0, 0] > bottom[0] else "left"


def stops_of_a_drag(runs: Sequence[Trajectory]) -> tuple[Array, Array, Array] | None:
    """Up the right wall of the first run's valley, its bottom, and up the left wall; or nothing, if it has no such."""
    cost, start = runs[0].objective, runs[0].points[0]
    if (bottom := minimum_below(cost, start)) is None:
        return None
    for share in 1, 0.5, 0.25:
        reach = share * 0.9 * np.abs(start - bottom)
        with np.errstate(all="ignore"):
            slopes = cost.gradient(bottom + np.c_[np.linspace(-1, 1, 40)] * reach)[:, 0]
        if np.all(slopes[:20] < 0) and np.all(slopes[20:] > 0):
            # Neither wall so much steeper than the other that its arrows would dwarf the other's.
            is_gentle = np.abs(slopes) <= 1.5 * min(-slopes.min(), slopes.max())
            left, right = np.linspace(-1, 1, 40)[np.flatnonzero(is_gentle)[[0, -1]]]
            return bottom + max(right, 0.1) * reach, bottom, bottom + min(left, -0.1) * reach
    return None
