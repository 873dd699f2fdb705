"""One rule from many starts and with many learning rates, all stepped together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from gdmath.descent.optimizers import Optimizer, State
from gdmath.descent.record import Exit, trouble_at
from gdmath.descent.trajectory import Trajectory
from gdmath.judging.curvature import is_level
from gdmath.objective import Array, Objective
from gdmath.verify import verify


@dataclass(frozen=True, eq=False)
class Bundle:
    """Each array has a row for each run, start by start and then α by α. Each row is as a `Record` has it."""

    objective: Objective
    optimizer: Optimizer
    """Its own α is not used."""
    alphas: Array
    points: Array
    costs: Array
    gradients: Array
    directions: Array
    lengths: np.ndarray
    """How many states of each run are finite. The rest mean nothing."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, objective: Objective, rule: Optimizer, alphas: Sequence[float], starts: Array, steps: int) -> Self:
        point, each_alpha = np.repeat(starts, len(alphas), axis=0), np.tile(alphas, len(starts))
        is_still = np.repeat([is_level(objective, start) for start in starts], len(alphas))
        points, gradients, directions = np.empty((3, steps + 1, *point.shape))
        state: State = ()
        for step in range(steps + 1):
            gradient = np.where(is_still[:, None], 0, objective.gradient(point))
            direction, state = rule.direction(point, gradient, state)
            points[step], gradients[step], directions[step] = point, gradient, direction
            point = point - each_alpha[:, None] * direction
        costs = objective.cost(points)
        is_sound = np.isfinite(costs) & np.isfinite(points + gradients).all(axis=-1)
        lengths = np.where(is_sound.all(axis=0), steps + 1, is_sound.argmin(axis=0))
        by_run = (each.swapaxes(0, 1) for each in (points, costs, gradients, directions))
        points, costs, gradients, directions = by_run
        return cls(objective, rule, each_alpha, points, costs, gradients, directions, lengths)

    @property
    def has_left(self) -> np.ndarray:
        """Whether each run overflowed or left the cost's domain."""
        return np.asarray(self.lengths < self.costs.shape[1])

    @np.errstate(all="ignore")
    def exit(self, row: int) -> Exit | None:
        if not self.has_left[row]:
            return None
        point = self.points[row, self.lengths[row]]
        return Exit(point, trouble_at(self.objective, point))

    def verify(self, row: int, steps: int) -> None:
        """Puts the first steps of one run through the checks that any run must pass."""
        kept = min(steps + 1, self.lengths[row])
        points, costs, gradients, directions = (
            each[row, :kept] for each in (self.points, self.costs, self.gradients, self.directions)
        )
        rule = replace(self.optimizer, alpha=float(self.alphas[row]))
        verify(Trajectory(self.objective, rule, points, costs, gradients, directions, steps))
