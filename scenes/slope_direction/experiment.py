"""Why subtracting the slope moves w downhill, from either side."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula, scenarios


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W", "A start. By default, right and then left.", most=2)
    steps: int = params.steps(10)
    cost: str = params.curve("w^2")

    def runs(self) -> scenarios.Runs:
        return scenarios.both_sides(Formula(self.cost), self.alpha, self.start, self.steps)
