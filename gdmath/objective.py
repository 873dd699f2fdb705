"""What descent runs on: a cost and its gradient over vectors of parameters."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


class ProblemError(ValueError):
    """The problem as posed cannot be run. The message says why."""


def frozen(values: ArrayLike) -> Array:
    """A read-only copy."""
    array = np.array(values, dtype=np.float64)
    array.flags.writeable = False
    return array


class Objective(ABC):
    """A cost J. The last axis of `points` holds the parameters; any axes before it are a batch.

    Outside its domain J is NaN.
    """

    names: tuple[str, ...]
    is_quadratic: bool = False
    is_piecewise: bool = False
    """Only such a cost can be exactly level over a whole stretch. Elsewhere that is underflow."""

    @abstractmethod
    def cost(self, points: Array) -> Array: ...

    @abstractmethod
    def gradient(self, points: Array) -> Array: ...

    def hessian(self, point: Array) -> Array:
        """Second derivatives at one point: numerical, unless a subclass knows them exactly."""
        nudges = 1e-6 * np.maximum(np.abs(point), 1)
        change = self.gradient(point + np.diag(nudges)) - self.gradient(point - np.diag(nudges))
        estimate: Array = change / (2 * nudges[:, None])
        return (estimate + estimate.T) / 2

    def only_minimum(self) -> Array | None:
        """The single minimum, where a closed form gives it."""
        return None

    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Function(Objective):
    """An objective from two vectorised functions: `Function(lambda w: w**2, lambda w: [2 * w])`."""

    value: Callable[..., ArrayLike]
    partials: Callable[..., list[ArrayLike]]
    names: tuple[str, ...] = ("w",)

    def cost(self, points: Array) -> Array:
        return np.full(points.shape[:-1], self.value(*np.moveaxis(points, -1, 0)), dtype=float)

    def gradient(self, points: Array) -> Array:
        gradient = np.empty(points.shape)
        for index, partial in enumerate(self.partials(*np.moveaxis(points, -1, 0))):
            gradient[..., index] = partial
        return gradient
