"""Why too large an α sends a rule for going downhill up and out of the valley."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula
from gdmath.studies import scenarios

from .study import BOWL, Study


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default: slow, good and too large.", most=4)
    start: params.Point | None = params.start("W", "Where every run starts. By default, right of the minimum.")
    steps: int = params.steps(12)
    cost: str = params.curve(BOWL)

    construction = "gaps"

    def runs(self) -> scenarios.Runs:
        start = self.start or ((7,) if self.cost == BOWL else None)
        return scenarios.learning_rates(Formula(self.cost), self.alpha, start, self.steps)

    def study(self, runs: scenarios.Runs) -> Study:
        return Study.of(runs, is_ours=self.cost == BOWL)
