"""The cost of any model, under any loss, on examples."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from gdmath.data import Dataset
from gdmath.models.architectures import Linear, LinearPerClass, Model
from gdmath.models.losses import Loss
from gdmath.objective import Array, Objective, ProblemError, frozen

MOST_WORK = 10**10
"""Steps × rows × parameters, in one run."""
_MOST_RECORDED = 10**7
"""Steps × parameters. A run keeps every point and every gradient."""
_ROWS_AT_ONCE = 8192
"""A network's nodes for so many still fit in the processor's cache."""
_MOST_SCORES = 10**6
_ROWS_SAMPLED = 500
_WORK_TO_LOOK_AHEAD = 2 * 10**7


class TrainingCost(Objective):
    """J = the mean loss + λ/2m Σw², where λ is the `penalty`. No b is penalised.

    Columns that are not standardised are divided by `unit`, as pixels are by their full value.
    """

    data: Dataset

    def __init__(
        self, data: Dataset, model: Model, loss: Loss, *, standardise: bool = False, penalty: float = 0, unit: float = 1
    ) -> None:
        _refuse_a_mismatch(data, model, loss)
        self.data, self.model, self.loss = data, model, loss
        self.standardised = standardise
        self.penalty, self.unit = penalty, unit
        inputs = model.inputs(data.x)
        is_constant = np.ptp(inputs, axis=0) == 0
        # A score for each class is judged without its minimum, so it can bear a pixel that is always blank.
        if is_constant.any() if model.has_one_score else is_constant.all():
            raise ProblemError("A fit needs at least two different values of x.")
        self.names = model.names(inputs.shape[1])
        self._shift, self._spread = np.zeros(inputs.shape[1]), np.full(inputs.shape[1], float(unit))
        if standardise:
            self._shift = np.where(is_constant, inputs[0], inputs.mean(axis=0))
            self._spread = np.where(is_constant, 1, inputs.std(axis=0))
        self.x, self.y = frozen(self.scaled(data.x)), data.y
        """The examples as descent sees them."""
        self.is_convex = model.is_linear
        self._factor = loss.factor(data)
        self._decay = penalty / data.rows * np.array([name.startswith("w") for name in self.names])
        self.least_nudge = 1e-15 / max(np.abs(self.x).max(), 1)

    def scaled(self, x: Array) -> Array:
        """Raw features as descent sees them."""
        return np.asarray((self.model.inputs(x) - self._shift) / self._spread)

    def scores(self, point: Array, x: Array) -> Array:
        return self.model.scores(point, self.scaled(x))

    def predict(self, point: Array, x: Array) -> Array:
        """f(x) for rows of raw features."""
        return self.loss.prediction(self.scores(point, x))

    def in_data_units(self, points: Array) -> Array:
        """The same models, for the raw columns."""
        return _at_each(points, lambda point: self.model.unscaled(point, self._shift, self._spread))

    def mistakes(self, point: Array) -> int:
        return int(self.wrong(point).sum()) if self.loss.classifies else 0

    def wrong(self, point: Array) -> np.ndarray:
        """With one score, a chance of exactly a half counts as a guess of 1. With several, the first of equals wins."""
        scores = self.model.scores(point, self.x)
        if not self.model.has_one_score:
            return np.asarray(scores.argmax(axis=1) != self.y)
        return ~np.where(self.y == 1, scores >= 0, scores < 0)

    @np.errstate(over="ignore", invalid="ignore")
    def cost(self, points: Array) -> Array:
        def at(point: Array) -> Array:
            losses = self.loss.value(self.model.scores(point, self.x), self.y)
            return np.asarray(losses.sum() / len(losses) + (self._decay * point) @ point / 2)

        return self._factor * _at_each(points, at)

    def gradient(self, points: Array) -> Array:
        def summed(point: Array, rows: slice) -> Array:
            return self.model.gradient(point, self.x[rows], lambda scores: self.loss.slope(scores, self.y[rows]))

        def at(point: Array) -> Array:
            starts = range(0, len(self.y), _ROWS_AT_ONCE)
            total = sum(summed(point, slice(start, start + _ROWS_AT_ONCE)) for start in starts)
            return np.asarray(total / len(self.y) + self._decay * point)

        fits_in_memory = isinstance(self.model, Linear) and points.size * len(self.y) <= _MOST_SCORES
        return self._factor * (at(points) if fits_in_memory else _at_each(points, at))

    def hessian(self, point: Array) -> Array:
        if not (self.model.is_linear and self.model.has_one_score):
            return super().hessian(point)
        columns = np.c_[self.x, np.ones(len(self.x))]
        curvatures = self.loss.curvature(self.model.scores(point, self.x))
        return np.asarray(self._factor * ((columns.T * curvatures) @ columns / len(columns) + np.diag(self._decay)))

    def shrinkage(self, alpha: float) -> float:
        """By which the penalty alone multiplies each weight in a step: 1 − αλ/m."""
        return 1 - alpha * self._factor * self.penalty / self.data.rows

    def on_rows(self, rows: np.ndarray) -> "TrainingCost":
        """As if all the examples were like these, so that its gradient estimates the whole cost's."""
        return self._like(self.x[rows], self.y[rows], self._decay)

    def sampled(self) -> "TrainingCost":
        if self.work <= _ROWS_SAMPLED * len(self.names):
            return self
        return self.on_rows(np.random.default_rng(0).choice(len(self.y), _ROWS_SAMPLED, replace=False))

    def on_others(self, data: Dataset) -> "TrainingCost":
        """Without the penalty, and at this cost's scale: for comparing examples that were held out."""
        return self._like(self.scaled(data.x), data.y, 0 * self._decay)

    def _like(self, x: Array, y: Array, decay: Array) -> "TrainingCost":
        other = TrainingCost.__new__(TrainingCost)
        vars(other).update(vars(self), x=x, y=y, _decay=decay)
        vars(other).pop("_searched", None)
        return other

    @property
    def work(self) -> int:
        """In one step."""
        return len(self.y) * len(self.names)

    @property
    def affordable_steps(self) -> float:
        return _WORK_TO_LOOK_AHEAD / self.work

    @property
    def is_charted(self) -> bool:
        return self.only_minimum() is not None

    def only_minimum(self) -> Array | None:
        return self._searched[0]

    @property
    def is_separable(self) -> bool:
        """Whether a straight boundary was found that gets every example right. Log loss then has no minimum."""
        return self._searched[1]

    @cached_property
    @np.errstate(all="ignore")
    def _searched(self) -> tuple[Array | None, bool]:
        """By Newton's method, which may find a minimum, or a boundary, or neither."""
        if not (self.model.is_linear and self.model.has_one_score):
            return None, False
        # Raw columns such as years would lose it its digits, so it works on standardised ones.
        shift, spread = self.x.mean(axis=0), self.x.std(axis=0)
        cost = self._like((self.x - shift) / spread, self.y, self._decay / np.append(spread, 1) ** 2)
        point = np.zeros(len(self.names))
        for _ in range(80):
            margins = cost.model.scores(point, cost.x) * (2 * self.y - 1)
            if self.loss.classifies and not self.penalty and np.all(margins > 0):
                return None, True
            hessian = cost.hessian(point)
            if not np.linalg.cond(hessian) < 1e13:
                break
            move = np.linalg.solve(hessian, cost.gradient(point))
            if np.abs(move).max() <= 1e-9 * max(np.abs(point).max(), 1):
                return frozen(Linear().unscaled(point - move, shift, spread)), False
            height = cost.cost(point)
            tries = (point - move / 2**halvings for halvings in range(30))
            point = next((each for each in tries if cost.cost(each) <= height * (1 + 1e-14)), point)
        return None, False

    @property
    def most_steps(self) -> int:
        most = MOST_WORK // self.work
        return most if self.model.has_one_score else min(most, _MOST_RECORDED // len(self.names))

    def refuse_too_many(self, steps: int) -> None:
        if steps > (most := self.most_steps):
            raise ProblemError(f"On {len(self.y):,} rows this model can take at most {most:,} steps, not {steps:,}.")

    @np.errstate(all="ignore")
    def summary(self, point: Array) -> dict[str, Any]:
        values = [each if np.isfinite(each) else None for each in self.in_data_units(point).tolist()]
        fit: dict[str, Any]
        if isinstance(self.model, LinearPerClass):
            rows = np.reshape(np.array(values, object), (self.model.classes, -1))
            fit = {"w": rows[:, :-1].tolist(), "b": rows[:, -1].tolist()}
        elif self.model.is_linear:
            *w, b = values
            fit = {"w": w[0] if len(w) == 1 else w, "b": b}
        else:
            fit = dict(zip(self.names, values, strict=True))
        found = {"fit": fit, "rows": self.data.rows, "scale": "zscore" if self.standardised else "none"}
        found["columns"] = {"x": list(self.data.x_names), "y": self.data.y_name}
        if self.loss.classifies:
            found |= {"classes": self.data.classes, "right": self.data.rows - self.mistakes(point)}
            return found | {"right_by_guessing": self.data.right_by_guessing()}
        return found | {"squared_error": self.data.convention.value, "lambda": self.penalty}


def _refuse_a_mismatch(data: Dataset, model: Model, loss: Loss) -> None:
    if model.has_one_score != loss.takes_one_score:
        raise ProblemError("SoftmaxLoss and LinearPerClass go together: each has a score for every class.")
    if isinstance(model, LinearPerClass):
        if not np.isin(data.y, range(model.classes)).all():
            raise ProblemError(f"With {model.classes} classes, the labels must be 0 to {model.classes - 1}.")
    elif loss.classifies and not np.isin(data.y, (0, 1)).all():
        raise ProblemError("Log loss needs labels of 0 and 1.")


def _at_each(points: Array, function: Callable[[Array], Array]) -> Array:
    """One at a time, since all the scores of a whole run would not fit in memory."""
    return function(points) if points.ndim == 1 else np.apply_along_axis(function, -1, points)


def training_of(cost: Objective) -> TrainingCost:
    """For what makes sense only of a model."""
    if not isinstance(cost, TrainingCost):
        raise ProblemError("This shows a model and its examples, so it needs a run on a TrainingCost.")
    return cost
