"""With α fixed, steps shorten by themselves as the slope flattens."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula, scenarios


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: params.Point | None = params.start("W", "The start. By default, right of the minimum.")
    steps: int = params.steps(10)
    cost: str = params.curve("w^2")

    def runs(self) -> scenarios.Runs:
        return scenarios.one_walk(Formula(self.cost), self.alpha, self.start, self.steps)
