"""The one descent loop, and the record that it leaves."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from gdmath.descent.optimizers import Optimizer, State
from gdmath.judging.curvature import is_level
from gdmath.objective import Array, Objective, ProblemError, frozen

_STEPS_UNCHECKED = 32
"""Looking for overflow costs as much as a step. What is computed past it is dropped."""


@dataclass(frozen=True, eq=False)
class Exit:
    """The update that could not be recorded, and why."""

    point: Array
    reason: Literal["overflow", "domain"]


@dataclass(frozen=True, eq=False)
class Record:
    """Row k of each array is the state after k updates. Points, costs and gradients are all finite."""

    objective: Objective
    optimizer: Optimizer
    points: Array
    costs: Array
    gradients: Array
    directions: Array
    """What α multiplies in the next update: for plain descent, the gradient."""
    allowed: int
    """The number of updates asked for."""
    exit: Exit | None = None
    memory: State = ()
    """What the optimizer remembers on reaching the last point."""

    @property
    def alpha(self) -> float:
        return self.optimizer.alpha

    @property
    def steps(self) -> int:
        return len(self.points) - 1

    @property
    def moves(self) -> int:
        """The updates attempted: the steps, and the one that failed if there was one."""
        return self.steps + (self.exit is not None)

    def landing(self, step: int) -> Array:
        """Where the update from `step` leads, even if that is off the record."""
        return self.exit.point if self.exit and step == self.steps else self.points[step + 1]

    def restarted(self, start: Array, steps: int) -> Self:
        return self.starting(self.objective, self.optimizer, start, steps)

    def extended(self, steps: int) -> Self:
        """The same run, allowed `steps` more updates."""
        if self.exit or not self.directions.any():
            return self.restarted(self.points[0], self.steps + steps)
        more = self._walked(self.objective, self.optimizer, self.points[-1], self.memory, steps)
        joined: dict[str, Any] = {
            name: frozen(np.concatenate([getattr(self, name), getattr(more, name)[1:]]))
            for name in ("points", "costs", "gradients", "directions")
        }
        return replace(more, allowed=self.steps + steps, **joined)

    @classmethod
    @np.errstate(all="ignore")
    def starting(cls, objective: Objective, optimizer: Optimizer, start: ArrayLike, steps: int) -> Self:
        point = _checked_start(objective, start)
        # On level ground a slope of 1e-16 is rounding, and a large α must not blow it up into motion.
        if not optimizer.is_noisy and is_level(objective, point):
            points = frozen(np.tile(point, (steps + 1, 1)))
            zeros = frozen(np.zeros_like(points))
            return cls(objective, optimizer, points, frozen(objective.cost(points)), zeros, zeros, steps)
        return cls._walked(objective, optimizer, point, (), steps)

    @classmethod
    @np.errstate(all="ignore")
    def _walked(cls, objective: Objective, optimizer: Optimizer, point: Array, state: State, steps: int) -> Self:
        points = np.full((steps + 1, len(point)), np.nan)
        gradients, directions = np.zeros_like(points), np.zeros_like(points)
        for step in range(steps + 1):
            memory, gradient = state, objective.gradient(point)
            direction, state = optimizer.direction(point, gradient, memory)
            points[step], gradients[step], directions[step] = point, gradient, direction
            point = point - optimizer.alpha * direction
            if step % _STEPS_UNCHECKED == 0 and not np.isfinite(gradient).all():
                break

        costs = objective.cost(points)
        sound = np.isfinite(np.column_stack([points, costs, gradients])).all(axis=1)
        kept = steps + 1 if sound.all() else int(np.argmin(sound))
        way_out = None if sound.all() else Exit(frozen(points[kept]), trouble_at(objective, points[kept]))
        points, costs, gradients, directions = (frozen(each[:kept]) for each in (points, costs, gradients, directions))
        return cls(objective, optimizer, points, costs, gradients, directions, steps, way_out, memory)

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _checked_start(objective: Objective, start: ArrayLike) -> Array:
    point = np.array(start, dtype=float, ndmin=1)
    if start is None or point.shape != (len(objective.names),):
        raise ProblemError(f"The start needs one number for each of: {', '.join(objective.names)}.")
    if not np.isfinite([*point, objective.cost(point), *objective.gradient(point)]).all():
        where = ", ".join(f"{name} = {value:g}" for name, value in zip(objective.names, point, strict=True))
        trouble = "overflows" if trouble_at(objective, point) == "overflow" else "or its slope is undefined"
        raise ProblemError(f"The cost {trouble} at the start, {where}. Choose another start.")
    return point


def trouble_at(objective: Objective, point: Array) -> Literal["overflow", "domain"]:
    try:
        with np.errstate(over="raise"):
            objective.cost(point)
            objective.gradient(point)
    except FloatingPointError:
        return "overflow"
    # Matrix products overflow without raising, but a quadratic has no edge to fall off.
    return "overflow" if np.isinf(point).any() or objective.is_quadratic else "domain"
