"""With α fixed, steps shorten by themselves as the slope flattens."""

from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdmath import Formula, Trajectory, descend, minimum_below, verify
from gdmath.descent.optimizers import EqualSteps
from gdmath.studies import scenarios
from gdmath.studies.choices import rounded

BOWL = "0.5(w-1)^2 + 2"


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: params.Point | None = params.start("W", "The start. By default, right of the minimum.")
    steps: int = params.steps(12)
    cost: str = params.curve(BOWL)

    def runs(self) -> scenarios.Runs:
        start = self.start or ((6,) if self.cost == BOWL else None)
        return scenarios.one_walk(Formula(self.cost), self.alpha, start, self.steps)


def with_equal_steps(run: Trajectory) -> Trajectory:
    """Two and a half of them would reach the bottom."""
    start, bottom = run.points[0], minimum_below(run.objective, run.points[0])
    distance = abs(start - bottom)[0] if bottom is not None else 0
    length = distance / 2.5 or max(abs(start[0]), 1) / 8
    equal = descend(run.objective, EqualSteps(rounded(length, 2)), start, 8)
    verify(equal)
    return equal


def bounces(run: Trajectory) -> bool:
    """Exactly, so that it must go on for ever."""
    return not run.exit and bool(run.directions[-1].any()) and np.array_equal(run.points[-1], run.points[-3])
