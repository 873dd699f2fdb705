"""At the bottom of a valley the slope is zero, so nothing moves, whatever α is."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula, scenarios


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default, a small and a huge one.", most=3)
    start: params.Point | None = params.start("W", "The start. By default, exactly in the higher valley.")
    steps: int = params.steps(8)
    cost: str = params.curve("w^4/4 - w^3/3 - 3w^2 + 18")

    def runs(self) -> scenarios.Runs:
        return scenarios.at_local_minimum(Formula(self.cost), self.alpha, self.start, self.steps)
