"""The same rule learns to read real handwriting, and each of its steps is a picture."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gdclips.inputs import params
from gdmath import Dataset, Trajectory
from gdmath.studies.multiclass import USUAL_STEPS, softmax_regression


@cache
def handwritten_digits() -> Dataset:
    """By E. Alpaydin and C. Kaynak (1998), from the UCI Machine Learning Repository, as scikit-learn ships them."""
    from sklearn.datasets import load_digits  # It takes a second, which no other lesson should pay.

    found = load_digits()
    return Dataset(found.data, found.target, tuple(found.feature_names), "digit", "digits", classes=tuple("0123456789"))


@dataclass(frozen=True)
class Params(params.TableParameters):
    holdout: float | Path = params.holdout(0.2)
    alpha: float | None = params.alpha("The learning rate. By default 1, or less if the cost would ever rise.")
    steps: int | None = params.steps(None, f"The number of updates. By default {USUAL_STEPS}.")

    own_symbols = "e"
    is_labelled = True
    has_several_classes = True

    def runs(self) -> tuple[Trajectory, ...]:
        data = self.dataset(handwritten_digits)
        return (softmax_regression(data, self.held_out(self.holdout, data), self.alpha, self.steps),)
