"""Why w and b change at the same time: one problem, descended together and in turn."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdmath import Formula, fit, two_houses
from gdmath.studies import scenarios

BOWL, START, ALPHA = "w^2 + w b + b^2", (3.0, 1.0), 0.3
"""The slopes are 7 and 5, and the three orders of updating land well apart."""


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default 0.3 on the built-in bowl.")
    start: params.Point | None = params.start("W,B", "The start. By default 3,1 on the built-in bowl, and 0,0 on data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")
    cost: str | None = params.surface(None)

    def runs(self) -> scenarios.Runs:
        starts = [self.start] if self.start else []
        is_on_data = self.data or any(getattr(self, name, None) for name in params.OF_A_TABLE) or self.scale != "auto"
        if self.cost and is_on_data:
            raise InputError("Give either --cost, or --data with its --x, --y and --scale: each defines the cost.")
        if is_on_data:
            data = self.dataset(two_houses)
            alpha = self.alpha or (None if self.data else 0.2 / data.cost_factor)
            (run,) = fit(data, alpha, starts, self.steps, self.scale_for(data, starts))
        elif self.cost:
            run = scenarios.neighbours(Formula(self.cost, surface=True), self.alpha, starts, self.steps)[0]
        else:
            bowl = Formula(BOWL, surface=True)
            (run,) = scenarios.neighbours(bowl, self.alpha or ALPHA, starts or [START], self.steps)
        return scenarios.both_orders(run)
