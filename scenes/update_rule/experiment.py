"""The update rule part by part, and why w and b change at the same time."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdmath import Formula, Trajectory, fit, two_houses
from gdmath.studies import scenarios


@dataclass(frozen=True)
class Params(params.DataParameters):
    alpha: float | None = params.alpha("The learning rate. By default 0.2 on the two houses.")
    start: params.Point | None = params.start("W,B", "The start. By default 0,0 on data.")
    steps: int | None = params.steps(None, "The number of updates. By default, enough to finish.")
    cost: str | None = params.surface(None)

    def runs(self) -> scenarios.Runs:
        starts = [self.start] if self.start else []
        if self.cost and (self.data or self.x or self.y or self.header or self.encoding or self.scale != "auto"):
            raise InputError("Give either --cost, or --data with its --x, --y and --scale: each defines the cost.")
        if self.cost:
            run = scenarios.neighbours(Formula(self.cost, surface=True), self.alpha, starts, self.steps)[0]
        else:
            data = self.dataset(two_houses)
            alpha = self.alpha or (None if self.data else 0.2 / data.cost_factor)
            (run,) = fit(data, alpha, starts, self.steps, self.scale)
        return scenarios.both_orders(run)


def ending(run: Trajectory) -> str:
    if run.has_arrived:
        return "works"
    return "fails" if findings.in_trouble(run) else "short"


def endings(together: Trajectory, in_turn: Trajectory) -> str:
    if not np.array_equal(together.points, in_turn.points):
        return f"{ending(together)}_{ending(in_turn)}"
    return "same_scaled" if getattr(together.objective, "standardised", False) else "same"


@np.errstate(all="ignore")
def degrees_apart(together: Trajectory, in_turn: Trajectory) -> float:
    """Between their first steps. NaN if either has no direction."""
    first, second = (np.complex128(*run.directions[0]) for run in (together, in_turn))
    return float(abs(np.angle(second / first, deg=True))) if first and second else np.nan


def difference(together: Trajectory, in_turn: Trajectory) -> tuple[str, dict[str, Any]]:
    """Between the two first values of b: its case, and the values as they are spoken."""
    values = [run.landing(0)[1] for run in (together, in_turn)]
    first, second = (brief(b, facts.digits_for(in_turn)) for b in np.nan_to_num(values))
    spoken = {"together": first, "in_turn": second}
    if not np.isfinite(values).all():
        return "overflow", spoken
    return "unseen" if first == second else "differs", spoken
