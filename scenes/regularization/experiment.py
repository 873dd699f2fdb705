"""A polynomial fits its examples too well, until a penalty on its weights steadies it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import between, option, whole
from gdmath import Dataset, Trajectory
from gdmath.objective import Array
from gdmath.studies.regularizing import Study

_HALF = 0.5


def valley(x: Array) -> Array:
    return 2 + 0.1 * (x - 6) ** 2


def noisy_valley() -> Dataset:
    """Twelve invented measurements. The first six have a close pair beside a wide gap, which makes their fit jumpy."""
    x = np.array([0, 0.8, 3, 5.3, 5.85, 10, 1.5, 4.2, 2.3, 7.1, 9.2, 8.2])
    noise = [0.6, -0.4, 0.5, 0, 0.3, -0.2, 0.2, -0.4, -0.5, 0.3, -0.4, -0.3]
    return Dataset(x, np.round(valley(x) + noise, 1), builtin="noisy_valley")


@dataclass(frozen=True)
class Params(params.TableParameters):
    degree: int | None = option(whole(1, 12), "N", "The highest power of x, up to 12. By default 6, if the data allow.")
    lambda_: float | None = option(between(0, 1e9), "L", "The penalty. By default, the best on the held-out examples.")
    holdout: float | Path = params.holdout(_HALF)
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    own_symbols = "fxyzλ"

    @cached_property
    def study(self) -> Study:
        data = self.dataset(noisy_valley)
        if data.x.shape[1] > 1:
            raise InputError("This lesson fits powers of one column, so it takes one --x.")
        if data.builtin and self.holdout == _HALF:
            needed = max(data.rows // 2, (self.degree or 0) + 1)
            training, held_out = map(data.only, np.split(np.arange(data.rows), [needed]))
            return Study.of(training, self.degree, held_out)
        return Study.of(data, self.degree, self.held_out(self.holdout, data))

    def runs(self) -> tuple[Trajectory, ...]:
        """Without the penalty, and then with it."""
        study = self.study
        penalties = dict.fromkeys((0, study.best_penalty if self.lambda_ is None else self.lambda_))
        return tuple(study.run(each, self.alpha or study.safe_alpha(each), self.steps) for each in penalties)
