"""All examples, a few, or one at a time: noise against work done."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.options import option, whole
from gdmath import Trajectory, synthetic_houses, verify
from gdmath.models.regression import line_of
from gdmath.studies import batches, scenarios
from gdmath.studies.fitting import Scale


@dataclass(frozen=True)
class Params(params.DataParameters):
    batch_size: tuple[int, ...] = option(
        whole(1, 10**6), "N", "Examples in a step. By default: all, a few, one.", (), most=3
    )
    seed: int = option(whole(0, 2**32), "N", "Decides the order of the examples.", 0)
    alpha: float | None = params.alpha("The learning rate of every run.")
    start: params.Point | None = params.start("W,B", "The start. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default 30 passes over the data, up to 2,000.")

    def runs(self) -> scenarios.Runs:
        data, start = self.dataset(synthetic_houses), self.start or (None if self.data else (-130, 260))
        return batches.batch_sizes(data, self.batch_size, self.alpha, start, self.steps, self.scale, self.seed)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        super().remark_on(runs)
        if self.seed and not any(hasattr(run.optimizer, "seed") for run in runs):
            logging.getLogger("gdclips").warning("--seed is not used, since every step takes all the examples.")


def with_a_safe_alpha(runs: scenarios.Runs) -> scenarios.Runs:
    """The same batch sizes, columns and start, with the α and the steps that would be chosen for them."""
    cost, sizes = line_of(runs[0].objective), [batches.batch_size(run) for run in runs]
    seed = max(getattr(run.optimizer, "seed", 0) for run in runs)
    scale: Scale = "zscore" if cost.standardised else "none"
    again = batches.batch_sizes(cost.data, sizes, None, runs[0].points[0], None, scale, seed)
    for run in again:
        verify(run)
    return again
