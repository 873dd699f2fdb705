"""Raw features make a canyon that no α suits; standardised, the bowl is round."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath.data import houses_in_square_feet
from gdmath.studies import scaling, scenarios


@dataclass(frozen=True)
class Params(params.TableParameters):
    alpha: tuple[float, ...] = params.alpha(
        "A learning rate for the raw columns. By default, one each side of the limit.", most=2
    )
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish or 10,000.")

    own_symbols = "fxyzμσ"

    def runs(self) -> scenarios.Runs:
        return scaling.raw_and_scaled(self.dataset(houses_in_square_feet), self.alpha, self.steps)
