"""One descent, seen as a line among the examples and as a ball in the bowl of their cost."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.options import option
from gdmath import fit, synthetic_houses
from gdmath.studies import scenarios


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default, one that arrives.")
    start: params.Point | None = params.start("W,B", "The first line. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")
    predict: float | None = option(
        params.within_reach, "X", "The x at which to predict. By default, one among the examples.", is_for_the_film=True
    )

    own_symbols = "fxyzμσ"

    def runs(self) -> scenarios.Runs:
        start = self.start or (None if self.data else (-50, 320))
        data, starts = self.dataset(synthetic_houses), [start] if start else []
        return fit(data, self.alpha, starts, self.steps, self.scale_for(data, starts))
