"""A polynomial fitted by descent, with and without a penalty, and judged on examples that it never saw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.models.architectures import Polynomial
from gdmath.models.regression import SquaredError
from gdmath.models.training import TrainingCost
from gdmath.objective import Array, ProblemError
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import steps_to_finish

_USUAL_DEGREE = 6
_MOST_STEPS_CHOSEN = 60_000
_BOLDNESS = 1.4
"""α times the bowl's greatest curvature. Rounded to one digit, it still stays under 2, where descent would diverge."""
_STEPS_TO_ARRIVE = 3.2
"""For each unit of the bowl's greatest curvature over its least."""


@dataclass(frozen=True, eq=False)
class Study:
    training: Dataset
    held_out: Dataset
    model: Polynomial

    @classmethod
    def of(cls, data: Dataset, degree: int | None = None, holdout: float | Dataset = 0.5) -> "Study":
        """`holdout` is a share of the examples, or others. The degree is 6, if descent can fit that."""
        training, held_out = (data, holdout) if isinstance(holdout, Dataset) else _split(data, holdout)
        values = len(np.unique(training.x))
        if values < 3:
            raise ProblemError("This needs three different values of x to train on, besides any that are held out.")
        if degree and degree >= values:
            advice = " Hold fewer out, with --holdout." if training.rows < data.rows else ""
            raise ProblemError(
                f"The training examples have {values} values of x, so the degree can be at most {values - 1}.{advice}"
            )
        x = np.append(training.x, held_out.x)
        span = float(x.min()), float(x.max())
        for each in [degree] if degree else range(min(_USUAL_DEGREE, values - 1), 0, -1):
            study = cls(training, held_out, Polynomial(each, span))
            inputs = study.model.inputs(training.x)
            spread = np.linalg.cond(np.corrcoef(inputs.T).reshape(each, each))
            if spread < (1e12 if degree else _MOST_STEPS_CHOSEN / _STEPS_TO_ARRIVE):
                return study
        raise ProblemError(f"On these values of x, powers up to {degree} cannot be told apart. Choose a lower degree.")

    def cost(self, penalty: float) -> SquaredError:
        return SquaredError(self.training, standardise=True, model=self.model, penalty=penalty)

    @cached_property
    def plain(self) -> SquaredError:
        return self.cost(0)

    def best_fit(self, penalty: float) -> Array:
        return self.plain.minimum_with_more_penalty(penalty)

    @cached_property
    def on_held_out(self) -> TrainingCost:
        return self.plain.on_others(self.held_out)

    def safe_alpha(self, penalty: float = 0) -> float:
        cost = self.cost(penalty)
        return rounded(_BOLDNESS / np.linalg.eigvalsh(cost.hessian(cost.only_minimum()))[-1])

    def run(self, penalty: float, alpha: float, steps: int | None = None) -> Trajectory:
        """From a level line at the mean of y."""
        cost = self.cost(penalty)
        start = np.append(np.zeros(self.model.degree), self.training.y.mean())
        return descend(cost, Plain(alpha), start, steps or steps_to_finish(cost, alpha, _MOST_STEPS_CHOSEN))

    @cached_property
    def penalties(self) -> list[float]:
        """Round values of λ, from one that does next to nothing to one that outweighs the data."""
        ladder = [float(f"{unit}e{power}") for power in range(-4, 8) for unit in (1, 2, 5)]
        return [each for each in ladder if 1e-4 <= each / self.training.rows <= 10]

    @cached_property
    def best_penalty(self) -> float:
        """With nothing held out to judge by, it is 1."""
        if not self.held_out.rows:
            return 1.0
        return min(self.penalties, key=lambda each: float(self.on_held_out.cost(self.best_fit(each))))

    @cached_property
    def inputs(self) -> Array:
        """What the weights multiply in each training row, and a 1 for b."""
        return np.column_stack([self.plain.x, np.ones(self.training.rows)])

    def influence(self, penalty: float, inputs: Array) -> Array:
        """How far the best fit moves when the y of a row with these inputs rises by 1. For several rows, add theirs."""
        on_weights = np.linalg.solve(self._products + penalty * np.eye(self.model.degree), inputs[:, :-1].T)
        return np.asarray(np.c_[on_weights.T, inputs[:, -1] / self.training.rows])

    @cached_property
    def _products(self) -> Array:
        return np.asarray(self.plain.x.T @ self.plain.x)


def _split(data: Dataset, share: float) -> tuple[Dataset, Dataset]:
    """Those held out are evenly spaced in order of x, and neither end is among them."""
    order = np.argsort(data.x[:, 0], kind="stable")
    is_held = np.diff(np.floor(share * np.arange(data.rows + 1) + 1e-9)) > 0
    is_held[[0, -1]] = False
    if share and not is_held.any():
        raise ProblemError(f"A share of {share:g} holds none of {data.rows} rows out. Give a larger --holdout, or 0.")
    return data.only(order[~is_held]), data.only(order[is_held])
