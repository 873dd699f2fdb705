"""What descent runs on: a cost and its gradient over vectors of parameters."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from gdmath.data import Dataset
    from gdmath.formulas.syntax import ParsedFormula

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
    is_convex: bool = False
    """Known to be, so that descent cannot get stuck on it."""
    is_piecewise: bool = False
    """Only such a cost can be exactly level over a whole stretch. Elsewhere that is underflow."""
    least_nudge: float = 1e-60
    """No smaller change to a parameter could show in the cost."""
    data: "Dataset | None" = None
    """The examples, if it is a cost on examples."""
    standardised: bool = False
    reading: "ParsedFormula | None" = None
    """The formula, if it was given as one."""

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

    @property
    def is_charted(self) -> bool:
        """Whether its minima are known, or can be searched for. If not, a run is judged by its progress alone."""
        return True

    @property
    def is_separable(self) -> bool:
        return False

    @property
    def affordable_steps(self) -> float:
        """How far past its end a run may be followed."""
        return np.inf

    def on_rows(self, rows: np.ndarray) -> "Objective":
        raise ProblemError("Batches need a cost on examples.")

    def sampled(self) -> "Objective":
        """On few enough of its examples to be probed all over."""
        return self

    def mistakes(self, point: Array) -> int:
        """How many examples are on the wrong side, if it is a classifier's cost."""
        return 0

    def is_best(self, point: Array) -> bool:
        """Is a fit with these parameters known to be as good as any?"""
        return False

    def summary(self, point: Array) -> dict[str, Any]:
        """The fit that these parameters stand for, as plain data."""
        return {}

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
