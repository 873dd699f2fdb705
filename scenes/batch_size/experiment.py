"""All the examples in each step, a few, or one."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from gdclips.inputs import params
from gdclips.inputs.options import one_of, option, whole
from gdmath import Trajectory, synthetic_houses
from gdmath.studies import batches, scenarios
from gdmath.studies.fitting import Scale


@dataclass(frozen=True)
class Params(params.DataParameters):
    scale: Scale = option(
        one_of(get_args(Scale)),
        "auto|none|zscore",
        "auto standardises our houses, and your own x if no --alpha is given and raw descent would not arrive.",
        "auto",
    )
    batch_size: tuple[int, ...] = option(
        whole(1, 10**6), "N", "Examples in a step. By default: all, a few, one.", (), most=3
    )
    seed: int = option(whole(0, 2**32), "N", "Decides the order of the examples.", 0)
    alpha: float | None = params.alpha("The learning rate of every run.")
    start: params.Point | None = params.start("W,B", "The start. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default 30 passes over the data, up to 2,000.")

    def runs(self) -> scenarios.Runs:
        data = self.dataset(synthetic_houses)
        start = self.start or (batches.line_above(data) if data.builtin else None)
        scale = "zscore" if data.builtin and self.scale == "auto" else self.scale
        return batches.batch_sizes(data, self.batch_size, self.alpha, start, self.steps, scale, self.seed)

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        super().remark_on(runs)
        if self.seed and not any(hasattr(run.optimizer, "seed") for run in runs):
            logging.getLogger("gdclips").warning("--seed is not used, since every step takes all the examples.")
