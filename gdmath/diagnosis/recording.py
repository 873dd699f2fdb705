"""A run as its log gives it. Nothing here has been verified."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from gdmath.objective import Array

_SAMPLED = 500
_FLOAT32_DIGITS = 9


class Diagnosis(StrEnum):
    """docs/diagnose.md says what each means, and what evidence it takes."""

    HEALTHY = "healthy"
    ALPHA_TOO_SMALL = "alpha_too_small"
    ALPHA_TOO_LARGE = "alpha_too_large"
    WRONG_SIGN = "wrong_sign"
    SEQUENTIAL_UPDATE = "sequential_update"
    SUM_FOR_MEAN = "sum_for_mean"
    WRONG_GRADIENT = "wrong_gradient"
    NEEDS_SCALING = "needs_scaling"
    OVERFITTING = "overfitting"
    NOISY = "noisy"
    NOT_FINITE = "not_finite"
    UNCLEAR = "unclear"


@dataclass(frozen=True, eq=False)
class Series:
    """Finite values, a row for each of some rising steps, which are numbered as the log numbers them."""

    steps: np.ndarray
    values: Array

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, rows: slice | np.ndarray) -> "Series":
        return Series(self.steps[rows], self.values[rows])

    def at(self, steps: np.ndarray) -> Array:
        """NaN where it has no row."""
        rows = np.searchsorted(self.steps, steps).clip(0, len(self) - 1)
        return np.where(self.steps[rows] == steps, self.values[rows], np.nan)


@dataclass(frozen=True, eq=False)
class Recording:
    losses: Series | None
    held_out: Series | None = None
    points: Series | None = None
    """In the order of the cost's parameters, as far as their names tell."""
    slopes: Series | None = None
    """Those by b."""
    alpha: float | None = None
    """The learning rate that its author says it had."""
    broke_at: int | None = None
    """The step from which its numbers are NaN or infinite."""
    is_order_known: bool = True
    """If not, b may come first."""


def rounding_of(values: Array) -> tuple[Array, bool]:
    """How far each value may be from the one that was computed; and whether that may have been in single precision.

    A column was written either to some decimals or to some significant digits, so the coarser of the two holds.
    """
    sample = values[np.unique(np.geomspace(1, len(values), _SAMPLED).astype(int)) - 1]
    bounds, most_digits = np.empty_like(values), 0
    for index, column in enumerate(sample.T):
        written = [np.format_float_scientific(abs(value), trim="-").split("e") for value in column if value]
        counts = [(len(digits.replace(".", "")), int(power)) for digits, power in written]
        digits = max((count for count, _ in counts), default=17)
        decimals = max((count - 1 - power for count, power in counts), default=300)
        with np.errstate(divide="ignore"):
            last_digit = 10 ** (np.floor(np.log10(np.abs(values[:, index]))) + 1 - digits)
        bounds[:, index] = np.maximum(last_digit, 10.0 ** -np.clip(decimals, 0, 300)) / 2
        most_digits = max(most_digits, digits)
    with np.errstate(over="ignore"):
        return bounds, most_digits <= _FLOAT32_DIGITS or np.array_equal(sample, sample.astype(np.float32))
