"""Descent on raw columns, and on standardised ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdmath.data import Dataset
from gdmath.judging.curvature import stability_limit
from gdmath.models.regression import SquaredError
from gdmath.objective import Array, Objective
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import fit
from gdmath.studies.scenarios import Runs


@dataclass(frozen=True)
class Bowl(Objective):
    """The mean square by which a line differs from the best one, on a column with this mean and spread.

    That is the squared error, less its least value and its constant factor.
    """

    bottom: Array
    mean: float
    spread: float

    def cost(self, points: Array) -> Array:
        w, b = np.moveaxis(points - self.bottom, -1, 0)
        return np.asarray((self.mean * w + b) ** 2 + (self.spread * w) ** 2)

    def gradient(self, points: Array) -> Array:
        w, b = np.moveaxis(points - self.bottom, -1, 0)
        lift = self.mean * w + b
        return np.stack([2 * (self.mean * lift + self.spread**2 * w), 2 * lift], axis=-1)

    @property
    def sharpness(self) -> float:
        """How much it rises one unit up its steepest wall."""
        return float(np.linalg.norm([(self.mean, 1), (self.spread, 0)], 2) ** 2)

    def ring(self, root: float) -> Array:
        """The ellipse on which that is `root` squared."""
        angles = np.linspace(0, 2 * np.pi, 161)
        w = root * np.cos(angles) / self.spread
        return np.asarray(self.bottom + np.c_[w, root * np.sin(angles) - self.mean * w])


def limit_of(cost: SquaredError) -> float:
    """The α above which descent flies off."""
    return stability_limit(cost, cost.only_minimum())


def quickest_alpha(cost: SquaredError) -> float:
    """It closes the steepest and the gentlest gap equally fast, unless that would keep it bouncing for long."""
    return limit_of(cost) * min(1 / (1 + cost.elongation**-2), 0.93)


def raw_and_scaled(data: Dataset, alphas: Sequence[float] = (), steps: int | None = None) -> Runs:
    """Runs on the raw columns, by default just above the limit on α and at its best, then one on standardised ones."""
    raw, scaled = SquaredError(data), SquaredError(data, standardise=True)
    alphas = alphas or (rounded(1.16 * limit_of(raw), 2), rounded(quickest_alpha(raw), 2))
    on_raw = (fit(data, alpha, steps=steps, scale="none")[0] for alpha in alphas)
    # One standardised column makes a round bowl, where the quickest α would land in a single step.
    share = 0.5 if data.x.shape[1] == 1 else 1
    return *on_raw, fit(data, rounded(share * quickest_alpha(scaled), 2), steps=steps, scale="zscore")[0]
