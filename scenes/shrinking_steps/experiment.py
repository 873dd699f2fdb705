"""With α fixed, steps shorten by themselves as the slope flattens."""

from dataclasses import dataclass

from gdclips.inputs import params
from gdmath import Formula
from gdmath.studies import scenarios

BOWL = "(w-1)^2/8"
"""Shallow enough to fill the frame with one scale on both axes."""


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: params.Point | None = params.start("W", "The start. By default, right of the minimum.")
    steps: int = params.steps(12)
    cost: str = params.curve(BOWL)

    def runs(self) -> scenarios.Runs:
        alpha, start = self.alpha, self.start
        if self.cost == BOWL:
            alpha, start = alpha or 1.6, start or (6,)
        return scenarios.one_walk(Formula(self.cost), alpha, start, self.steps)
