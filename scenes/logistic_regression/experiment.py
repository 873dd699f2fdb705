"""Two classes, a sigmoid and log loss: a new model and a new cost, under the same rule."""

from dataclasses import dataclass, replace

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import option
from gdmath import Dataset, Trajectory
from gdmath.studies.classifying import logistic


def students() -> Dataset:
    """Sixteen invented students. One passed on little study, and one studied hard and failed."""
    failed, passed = [0.2, 0.5, 0.8, 1.1, 1.4, 1.8, 2.5, 4.6], [2.1, 3.6, 3.9, 4.2, 4.9, 5.2, 5.45, 5.75]
    return Dataset(np.array(failed + passed), np.repeat([0.0, 1.0], 8), builtin="students")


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
        data = self.dataset(students)
        if self.predict and len(self.predict) != data.x.shape[1]:
            raise InputError(f"--predict needs one number for each of: {', '.join(data.x_names)}.")
        return (logistic(data, self.alpha, self.start, self.steps, self.scale),)

    def without_alpha(self) -> "Params":
        """Its α and its scaling do not depend on the steps, which take long on a large table."""
        return replace(self, alpha=None, steps=1)
