"""At the bottom of a valley the slope is zero, so nothing moves, whatever α is."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula
from gdmath.studies import scenarios

TWO_VALLEYS = "w^4/4 - w^3/3 - 3w^2 + 18"


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default, a small and a huge one.", most=3)
    start: params.Point | None = params.start("W", "The start. By default, exactly in the higher valley.")
    steps: int = params.steps(8)
    cost: str = params.curve(TWO_VALLEYS)

    construction = "basins"

    def runs(self) -> scenarios.Runs:
        alphas = self.alpha or ((0.03, 3) if self.cost == TWO_VALLEYS and not self.start else ())
        return scenarios.at_local_minimum(Formula(self.cost), alphas, self.start, self.steps)
