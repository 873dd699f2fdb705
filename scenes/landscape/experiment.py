"""A walker on a hilly cost: look round, take the steepest way down, repeat."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula, scenarios

HILLS = "2 + cos(w) cos(b) + 0.1b"


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, two neighbours.", most=2)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to arrive.")
    cost: str = params.surface(HILLS)

    def runs(self) -> scenarios.Runs:
        own = self.cost != HILLS
        starts = self.start or (() if own else ((0.6, -0.3), (0.3, -0.5)))
        alpha = self.alpha or (None if own else 0.5)
        return scenarios.neighbours(Formula(self.cost, surface=True), alpha, starts, self.steps)
