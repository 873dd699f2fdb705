"""The update rule, and the usual ways of getting it wrong. Each works on many points and many α at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdmath.descent.optimizers import Optimizer, Slopes, State, slopes_in_turn
from gdmath.diagnosis.recording import Diagnosis
from gdmath.objective import Array, Objective


@dataclass(frozen=True)
class Update:
    name: str
    diagnosis: Diagnosis
    direction: Callable[[Slopes, Array, Array | float], Array]
    """What α multiplies, from the cost's gradient, the points and α."""


def _flipped(which: slice) -> Callable[[Slopes, Array, Array | float], Array]:
    def direction(slopes: Slopes, points: Array, alpha: Array | float) -> Array:
        found = slopes(points).copy()
        found[..., which] *= -1
        return found

    return direction


def _in_turn(*turns: int | slice) -> Callable[[Slopes, Array, Array | float], Array]:
    return lambda slopes, points, alpha: slopes_in_turn(slopes, points, alpha, turns)


def _without_x(slopes: Slopes, points: Array, alpha: Array | float) -> Array:
    """The mean of the misses is b's slope."""
    return np.repeat(slopes(points)[..., -1:], points.shape[-1], axis=-1)


_W, _B = slice(None, -1), slice(-1, None)
PLAIN = Update("plain", Diagnosis.HEALTHY, lambda slopes, points, _: slopes(points))
FLIPPED = Update("flipped", Diagnosis.WRONG_SIGN, _flipped(slice(None)))
MISSING_X = Update("missing_x", Diagnosis.WRONG_GRADIENT, _without_x)
SWAPPED = Update("swapped", Diagnosis.WRONG_GRADIENT, lambda slopes, points, _: slopes(points)[..., ::-1])


def summed(rows: int) -> Update:
    return Update("summed", Diagnosis.SUM_FOR_MEAN, lambda slopes, points, _: rows * slopes(points))


def mistakes_on(cost: Objective) -> list[Update]:
    """A sum for a mean is not among them, since its steps are those of the right rule with another α."""
    count, found = len(cost.names), [FLIPPED]
    if count > 1:
        found += [
            Update("w_first", Diagnosis.SEQUENTIAL_UPDATE, _in_turn(_W, _B)),
            Update("b_first", Diagnosis.SEQUENTIAL_UPDATE, _in_turn(_B, _W)),
            Update("flipped_w", Diagnosis.WRONG_SIGN, _flipped(_W)),
            Update("flipped_b", Diagnosis.WRONG_SIGN, _flipped(_B)),
        ]
    if count == 2:
        found.append(SWAPPED)
    if count > 2:
        found.append(Update("one_by_one", Diagnosis.SEQUENTIAL_UPDATE, _in_turn(*range(count))))
    if cost.data:
        found.append(MISSING_X)
    return found


@dataclass(frozen=True)
class Mistaken(Optimizer):
    """Not gradient descent: it makes a mistake on purpose, to reproduce a recorded run."""

    name = "mistaken"
    objective: Objective
    update: Update

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return self.update.direction(self.objective.gradient, point, self.alpha), state


@np.errstate(all="ignore")
def advance(cost: Objective, update: Update, alphas: Array, points: Array, counts: np.ndarray) -> Array:
    """Where each point is after its own count of steps, for each α. The axes are α, point and parameter."""
    rates = alphas[:, None, None]
    reached = np.repeat(points[None], len(alphas), axis=0)
    if cost.is_quadratic and counts.max(initial=0) > 1:
        return _by_squaring(cost, update, rates, reached, counts)
    for step in range(counts.max(initial=0)):
        going = counts > step
        reached[:, going] -= rates * update.direction(cost.gradient, reached[:, going], rates)
    return reached


def _by_squaring(cost: Objective, update: Update, rates: Array, reached: Array, counts: np.ndarray) -> Array:
    """On a quadratic, a step is a matrix and a shift. So a million steps take twenty products."""
    size = reached.shape[-1]
    hessian, unit = cost.hessian(np.zeros(size)), np.tile(np.eye(size), (len(rates), 1, 1))
    matrix = unit - rates * update.direction(lambda points: points @ hessian, unit, rates)
    shift = -rates * update.direction(cost.gradient, 0 * unit[:, :1], rates)
    while counts.any():
        going = counts % 2 == 1
        reached[:, going] = reached[:, going] @ matrix + shift
        matrix, shift, counts = matrix @ matrix, shift @ matrix + shift, counts // 2
    return reached
