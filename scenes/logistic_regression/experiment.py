"""Two classes, a sigmoid and log loss: a new model and a new cost, under the same rule."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import option
from gdmath import Dataset, Detail, Function, Linear, LogLoss, Outcome, Plain, TrainingCost, Trajectory, descend, verify
from gdmath.data import synthetic_students
from gdmath.models.training import training_of
from gdmath.objective import Array
from gdmath.studies.classifying import logistic

_STEPS_WITHOUT_END = 10_000


def _features(text: str) -> params.Point:
    return tuple(map(params.within_reach, text.strip("()[] ").split(",")))


@dataclass(frozen=True)
class Params(params.DataParameters):
    classes: tuple[str, ...] = params.classes()
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: params.Point | None = params.start("W,B", "The start, with a w for each --x. By default zeros.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")
    predict: params.Point | None = option(
        _features, "X[,X]", "The example whose chance is read off at the end.", is_for_the_film=True
    )

    own_symbols = "fxyzσ"
    is_labelled = True

    def runs(self) -> tuple[Trajectory, ...]:
        data = self.dataset(synthetic_students)
        if self.predict and len(self.predict) != data.x.shape[1]:
            raise InputError(f"--predict needs one number for each of: {', '.join(data.x_names)}.")
        return (logistic(data, self.alpha, self.start, self.steps, self.scale),)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        super().remark_on(runs)
        if self.predict and not has_a_boundary(runs[0]):
            logging.getLogger("gdclips").warning("--predict is not used, since this run ends with no fit to rely on.")

    def without_alpha(self) -> "Params":
        """Its α and its scaling do not depend on the steps, which take long on a large table."""
        return replace(self, alpha=None, steps=1)


def first_column_alone(data: Dataset) -> TrainingCost:
    """For curves that are moved by hand."""
    return TrainingCost(replace(data, x=data.x[:, :1], x_names=data.x_names[:1]), Linear(), LogLoss(), standardise=True)


def ending(run: Trajectory) -> str:
    if run.exit:
        return "overflow"
    if run.verdict.detail is Detail.ENDLESS:
        return "separable"
    if run.has_arrived:
        cost = training_of(run.objective)
        is_even = np.abs(cost.scores(np.asarray(run.verdict.minimum), cost.data.x)).max() < 1e-9
        return "even" if is_even else "arrived"
    return "bounces" if run.outcome is Outcome.CYCLES else "short"


def has_a_boundary(run: Trajectory) -> bool:
    return ending(run) in ("arrived", "separable")


def without_the_overlap(run: Trajectory, rows: np.ndarray) -> tuple[np.ndarray, Trajectory] | None:
    """Which of these rows the best fit gets right, and a run on those alone; None unless a line can split them."""
    cost = training_of(run.objective)
    if (best := cost.only_minimum()) is None:
        return None
    kept = ~cost.wrong(best)[rows]
    data = cost.data.only(rows[kept])
    if kept.all() or len(set(data.y)) < 2 or not np.ptp(data.x, axis=0).all():
        return None
    again = logistic(data, run.alpha, steps=_STEPS_WITHOUT_END, scale="zscore" if cost.standardised else "none")
    verify(again)
    return (kept, again) if again.objective.is_separable else None


def sizes_of_w(run: Trajectory, steps: np.ndarray) -> Array:
    """In the data's own units."""
    return np.asarray(np.linalg.norm(training_of(run.objective).in_data_units(run.points[steps])[:, :-1], axis=1))


def ten_steps_from(score: float, is_squared: bool) -> Trajectory:
    """Descent on the score of one example whose label is 1."""
    loss, one = LogLoss(), np.ones(())
    squared = Function(
        lambda z: loss.slope(z, one) ** 2, lambda z: [2 * loss.slope(z, one) * loss.curvature(z)], ("z",)
    )
    logarithmic = Function(lambda z: loss.value(z, one), lambda z: [loss.slope(z, one)], ("z",))
    run = descend(squared if is_squared else logarithmic, Plain(1), score, 10)
    verify(run)
    return run
