"""Descent on labelled examples: chooses scaling, α and the number of steps where the user has not."""

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.models.architectures import Linear
from gdmath.models.losses import LogLoss
from gdmath.models.training import MOST_WORK, TrainingCost
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import PATIENCE, Scale, round_count

_MOST_STEPS_CHOSEN = 10_000
_STEPS_WITHOUT_END = 2000


def logistic(
    data: Dataset,
    alpha: float | None = None,
    start: ArrayLike | None = None,
    steps: int | None = None,
    scale: Scale = "auto",
) -> Trajectory:
    """From zeros by default. A start is in the units that descent works in."""
    cost = TrainingCost(data, Linear(), LogLoss(), standardise=scale == "zscore")
    if scale == "auto" and alpha is None and not _steps_to_close_in(cost, _safe_alpha(cost), 1e-2) <= PATIENCE:
        cost = TrainingCost(data, Linear(), LogLoss(), standardise=True)
    alpha = alpha or _safe_alpha(cost)
    if steps is None:
        needed = _steps_to_close_in(cost, alpha, 1e-9)
        most = min(_MOST_STEPS_CHOSEN, round_count(MOST_WORK / 20 / cost.work))
        steps = min(most, round_count(needed) if np.isfinite(needed) else _STEPS_WITHOUT_END)
    cost.refuse_too_many(steps)
    return descend(cost, Plain(alpha), np.zeros(len(cost.names)) if start is None else start, steps)


def _safe_alpha(cost: TrainingCost) -> float:
    """Log loss is most curved where every chance is a half. Below 2 over that curvature, it falls at every step."""
    return rounded(1.3 / np.linalg.eigvalsh(cost.hessian(np.zeros(len(cost.names))))[-1])


@np.errstate(all="ignore")
def _steps_to_close_in(cost: TrainingCost, alpha: float, share: float) -> float:
    """As the bowl at the minimum would have it; infinite if it would not."""
    if (minimum := cost.only_minimum()) is None:
        return np.inf
    shrink = np.abs(1 - alpha * np.linalg.eigvalsh(cost.hessian(minimum))).max()
    return max(10, float(np.log(share) / np.log(shrink))) if shrink < 1 else np.inf
