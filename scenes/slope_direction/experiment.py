"""Why subtracting the slope moves w downhill, from either side."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula
from gdmath.studies import scenarios

from .study import ONE_HOUSE, Study


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W", "A start. By default, right and then left.", most=2)
    steps: int = params.steps(10)
    cost: str = params.curve(ONE_HOUSE)

    def runs(self) -> scenarios.Runs:
        # Unequal starts, so that the second is a new case and no mirror image.
        starts = self.start or (((6,), (1,)) if self.cost == ONE_HOUSE else ())
        alpha = self.alpha or (0.25 if self.cost == ONE_HOUSE else None)
        return scenarios.both_sides(Formula(self.cost), alpha, starts, self.steps)

    def study(self, runs: scenarios.Runs) -> Study:
        return Study.of(runs, has_a_model=self.cost == ONE_HOUSE)
