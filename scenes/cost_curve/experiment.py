"""How to read a chart of cost against step, and what to do about what it shows."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import fit, two_houses
from gdmath.studies import scenarios

from .study import Study


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default 0.01 on the two houses.")
    start: params.Point | None = params.start("W,B", "The start. By default, all zeros.")
    steps: int | None = params.steps(None, "The number of updates. By default 10,000 on the two houses.")

    def runs(self) -> scenarios.Runs:
        data, alpha, steps = self.dataset(two_houses), self.alpha, self.steps
        if not self.data:
            alpha, steps = alpha or 0.01 / data.cost_factor, steps or 10_000
        starts = [self.start] if self.start else []
        (run,) = fit(data, alpha, starts, steps, self.scale_for(data, starts))
        return scenarios.with_a_contrast(run)

    def study(self, runs: scenarios.Runs) -> Study:
        return Study.of(runs[0])
