"""A polynomial fits its examples too well, until a penalty on its weights relaxes it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import between, option, whole
from gdmath import Outcome, Trajectory, verify
from gdmath.data import noisy_curve
from gdmath.studies.regularizing import Study


@dataclass(frozen=True)
class Params(params.TableParameters):
    degree: int | None = option(whole(1, 12), "N", "The highest power of x, up to 12. By default 6, if the data allow.")
    lambda_: float | None = option(between(0, 1e9), "L", "The penalty. By default, the best on the held-out examples.")
    holdout: float | Path = params.holdout(0.5)
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    own_symbols = "fgxyzλ"

    @cached_property
    def study(self) -> Study:
        data = self.dataset(noisy_curve)
        if data.x.shape[1] > 1:
            raise InputError("This lesson fits powers of one column, so it takes one --x.")
        return Study.of(data, self.degree, self.held_out(self.holdout, data))

    def runs(self) -> tuple[Trajectory, ...]:
        """Without the penalty, and then with it."""
        penalty = self.study.best_penalty if self.lambda_ is None else self.lambda_
        alpha = self.alpha or self.study.safe_alpha(penalty)
        return tuple(self.study.run(each, alpha, self.steps) for each in dict.fromkeys((0, penalty)))


def fate(study: Study, run: Trajectory) -> str:
    """Of the held-out cost, without a penalty."""
    if run.outcome in (Outcome.DIVERGES, Outcome.CYCLES):
        return "unstable"
    return "holds" if study.turning_point(run) is None else "overfits"


@lru_cache(maxsize=128)
def settled(study: Study, penalty: float) -> Trajectory:
    """A run to the end, with an α that suits this penalty."""
    run = study.run(penalty, study.safe_alpha(penalty), precision=1e-3)
    verify(run)
    return run


def held_out_cost(study: Study, run: Trajectory) -> float:
    return float(study.on_held_out.cost(run.points[-1]))


def change(before: float, after: float) -> str:
    if after < 0.95 * before:
        return "falls"
    return "rises" if after > 1.05 * before + 1e-20 else "level"
