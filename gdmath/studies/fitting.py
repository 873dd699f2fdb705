"""Descent on data: chooses scaling, α and the number of steps where the user has not."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.forecast import steps_to_arrive
from gdmath.models.regression import SquaredError
from gdmath.studies.choices import rounded

Scale = Literal["auto", "none", "zscore"]

PATIENCE = 1000
"""Raw columns are kept if descent on them arrives within this many steps."""

_MOST_STEPS_CHOSEN = 10_000
_STEPS_TO_SHOW_TROUBLE = 12


def fit(
    data: Dataset,
    alpha: float | None = None,
    starts: Sequence[ArrayLike] = (),
    steps: int | None = None,
    scale: Scale = "auto",
) -> tuple[Trajectory, ...]:
    """A run from each start (all zeros by default). Starts are in the units that descent works in."""
    starts = starts or [np.zeros(data.x.shape[1] + 1)]
    cost = SquaredError(data, standardise=scale == "zscore")
    if alpha is None:
        alpha = _alpha_that_arrives(cost, starts, steps or PATIENCE)
        if alpha is None and scale == "auto":
            cost = SquaredError(data, standardise=True)
            alpha = _alpha_that_arrives(cost, starts, steps or PATIENCE)
        alpha = alpha or rounded(1 / _curvatures(cost)[-1])
    steps = steps or steps_to_finish(cost, alpha)
    return tuple(descend(cost, Plain(alpha), start, steps) for start in starts)


def _curvatures(cost: SquaredError) -> list[float]:
    return [float(value) for value in np.linalg.eigvalsh(cost.hessian(cost.only_minimum()))]


def _alpha_that_arrives(cost: SquaredError, starts: Sequence[ArrayLike], steps: int) -> float | None:
    """The gentlest one, so that the first steps are short enough to follow."""
    for share in (0.3, 0.5, 0.8, 1.0, 1.4):
        alpha = rounded(share / _curvatures(cost)[-1])
        needed = [steps_to_arrive(descend(cost, Plain(alpha), start, 1)) for start in starts]
        if all(count is not None and count <= steps for count in needed):
            return alpha
    return None


def steps_to_finish(cost: SquaredError, alpha: float, most: int = _MOST_STEPS_CHOSEN, precision: float = 1e-10) -> int:
    """A round number of steps that gives the exact fit to about this precision, if it can be had."""
    curvatures = _curvatures(cost)
    if alpha * curvatures[-1] >= 2:
        return _STEPS_TO_SHOW_TROUBLE
    shrink = max(1e-3, *(abs(1 - alpha * curvature) for curvature in curvatures))
    if shrink**most > precision:
        return most
    return round_count(np.log(precision) / np.log(shrink))


def round_count(needed: float) -> int:
    """Upward, to one digit."""
    unit: int = 10 ** int(np.log10(needed))
    return int(np.ceil(needed / unit)) * unit
