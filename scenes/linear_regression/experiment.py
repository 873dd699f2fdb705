"""One descent in three linked views: the line on the data, the contour map and the bowl."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import fit, scenarios, synthetic_houses


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: params.Point | None = params.start("W,B", "The first line. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")

    def runs(self) -> scenarios.Runs:
        start = self.start or (None if self.data else (-100, 400))
        return fit(self.dataset(synthetic_houses), self.alpha, [start] if start else [], self.steps, self.scale)
