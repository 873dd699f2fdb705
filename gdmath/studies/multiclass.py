"""Softmax on examples of several classes: holds some out, and chooses scaling and α where the user has not."""

import math
import re
from typing import Any

import numpy as np

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.models.architectures import LinearPerClass
from gdmath.models.losses import SoftmaxLoss
from gdmath.models.training import TrainingCost
from gdmath.objective import Array
from gdmath.studies.choices import rounded

USUAL_STEPS = 500
_LEAST_SIDE = 7


class SoftmaxCost(TrainingCost):
    """On the training examples. It keeps those that are `held_out` only to report on them.

    Pixels are divided by their greatest value, so that they stay a picture. Other columns are standardised.
    """

    model: LinearPerClass

    def __init__(self, training: Dataset, held_out: Dataset) -> None:
        self.held_out, self.side = held_out, side_of_pictures(training)
        unit = float(training.x.max()) if self.side else 1
        model = LinearPerClass(len(training.classes))
        super().__init__(training, model, SoftmaxLoss(), standardise=not self.side, unit=unit)

    @np.errstate(all="ignore")
    def right(self, point: Array, examples: Dataset) -> np.ndarray:
        return np.asarray(self.scores(point, examples.x).argmax(axis=1) == examples.y)

    def summary(self, point: Array) -> dict[str, Any]:
        held_out = self.held_out
        found = super().summary(point) | ({"scale": "pixels", "unit": self.unit} if self.side else {})
        return found | {
            "held_out": held_out.rows,
            "held_out_right": int(self.right(point, held_out).sum()),
            "held_out_right_by_guessing": held_out.right_by_guessing() if held_out.rows else 0,
        }


def side_of_pictures(data: Dataset) -> int:
    """Or 0, unless the columns look like pixels: a square number of them, numbered alike, and none negative."""
    side = math.isqrt(data.x.shape[1])
    stems = {re.sub(r"\d+", "", name) for name in data.x_names}
    is_square = side >= _LEAST_SIDE and side**2 == data.x.shape[1]
    return side if is_square and len(stems) == 1 and data.x.min() >= 0 and data.x.any() else 0


def softmax_regression(
    data: Dataset, holdout: float | Dataset = 0.2, alpha: float | None = None, steps: int | None = None
) -> Trajectory:
    """From zeros. `holdout` is a share of the examples, or others. By default the cost falls at every step."""
    cost = SoftmaxCost(*((data, holdout) if isinstance(holdout, Dataset) else split(data, holdout)))
    steps = steps or max(1, min(USUAL_STEPS, cost.most_steps // 4))
    cost.refuse_too_many(steps)
    start = np.zeros(len(cost.names))
    if alpha:
        return descend(cost, Plain(alpha), start, steps)
    safe = _safe_alpha(cost)
    for each in [each for each in (1.0, 0.5, 0.2, 0.1) if each > safe]:
        # Most that bounce do so at once, so a short run spares most of the long ones.
        run = descend(cost, Plain(each), start, min(steps, 20))
        if only_falls(run) and only_falls(run := run.extended(steps - run.steps)):
            return run
    return descend(cost, Plain(min(safe, 1.0)), start, steps)


def only_falls(run: Trajectory) -> bool:
    """But for rounding."""
    return not run.exit and bool(np.all(np.diff(run.costs) <= 1e-12))


def _safe_alpha(cost: SoftmaxCost) -> float:
    """The curvature is never more than half that of squared error on the same columns, so this is under its limit."""
    columns = np.c_[cost.x, np.ones(len(cost.x))]
    return rounded(2 / np.linalg.eigvalsh(columns.T @ columns / len(columns))[-1])


def split(data: Dataset, share: float) -> tuple[Dataset, Dataset]:
    """Those held out are evenly spaced, from the first row on. Every class keeps an example to train on."""
    is_held = np.diff(np.floor(share * np.arange(-1, data.rows) + 1e-9)) > 0
    if set(data.y[~is_held]) != set(data.y):  # The classes may come in turn, in step with the spacing.
        order = np.argsort(data.y, kind="stable")
        is_last_of_its_class = np.diff(data.y[order], append=np.inf) > 0
        is_held[order] = is_held & ~is_last_of_its_class
    return data.only(~is_held), data.only(is_held)
