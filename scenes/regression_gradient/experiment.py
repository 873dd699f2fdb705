"""The squared-error cost, its two partial derivatives line by line, and its single minimum."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import fit, synthetic_houses
from gdmath.studies import scenarios


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, three round the bowl.", most=4)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> scenarios.Runs:
        data = self.dataset(synthetic_houses)
        if self.start:
            return fit(data, self.alpha, self.start, self.steps, self.scale)
        return scenarios.around_the_bowl(data, self.alpha, self.steps, self.scale)
