"""Momentum steps by a fading sum of past slopes, which calms the zigzag in a ravine."""

from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import number, option
from gdmath import Formula, Momentum, Objective, Outcome, Plain, Trajectory, descend, minimum_below
from gdmath.objective import Array
from gdmath.studies.choices import best_alpha, rounded, starts_on_surface
from gdmath.studies.races import finish
from gdmath.studies.scenarios import Runs, checked_start

RAVINE = "0.1w^2 + 2b^2"
_TRIAL = 600
"""The steps for which a setting is tried."""


def _share(text: str) -> float:
    value = number(text)
    if not 0 <= value < 1:
        raise InputError(f"needs a number from 0 to below 1, such as 0.9, not '{text}'.")
    return value


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate of both runs. By default, one that suits plain descent.")
    beta: float | None = option(
        _share, "B", "The share of v that each step keeps. By default, one that suits the cost."
    )
    start: params.Point | None = params.start("W,B", "The start of both runs.")
    cost: str = params.surface(RAVINE)
    steps: int | None = params.steps(None, "The number of updates. By default, enough for both runs to settle.")

    own_symbols = "vβ"
    construction = "momentum"

    def runs(self) -> Runs:
        cost = Formula(self.cost, surface=True)
        start = checked_start(cost, _start_on(cost) if self.start is None else self.start)
        alpha, beta = self.alpha or _alpha_for(cost, start), self.beta
        if beta is None:
            beta = 0.5 if self.cost == RAVINE else _beta_for(cost, start, alpha)
        rules = Plain(alpha), Momentum(alpha, beta)
        steps = self.steps or _steps_for([descend(cost, rule, start, _TRIAL) for rule in rules])
        return tuple(descend(cost, rule, start, steps) for rule in rules)


def curvatures_of(cost: Objective) -> tuple[float, float] | None:
    """The gentlest and the steepest, if it is a quadratic bowl."""
    if not cost.is_quadratic:
        return None
    gentle, steep = np.linalg.eigvalsh(cost.hessian(np.zeros(2))).tolist()
    return (gentle, steep) if gentle > 1e-9 * steep > 0 else None


def _start_on(cost: Objective) -> Array:
    """In a bowl, far along its valley and part of the way up one wall."""
    bottom = minimum_below(cost, np.ones(2)) if curvatures_of(cost) else None
    if bottom is None:
        return starts_on_surface(cost)[0]
    along, across = (way * np.sign(way[np.abs(way).argmax()]) for way in np.linalg.eigh(cost.hessian(bottom))[1].T)
    return np.asarray(np.round(bottom - 5 * along - 2 * across, 1) + 0.0)


@np.errstate(all="ignore")
def _alpha_for(cost: Objective, start: Array) -> float:
    """The best for plain descent near the bottom, but not within a twentieth of the tipping point."""
    if (bottom := minimum_below(cost, start)) is not None and np.isfinite(hessian := cost.hessian(bottom)).all():
        gentle, steep = np.linalg.eigvalsh(hessian)
        alpha = rounded(min(2 / (gentle + steep), 1.9 / steep), 3) if gentle > 1e-9 * steep > 0 else None
        if alpha and (cost.is_quadratic or finish(descend(cost, Plain(alpha), start, _TRIAL))):
            return alpha
    return best_alpha(cost, Plain(1), start, _TRIAL)


def _beta_for(cost: Objective, start: Array, alpha: float) -> float:
    """The tenth that settles soonest. If none settles, it is the largest that does not diverge, or else 0.9."""
    runs = {tenths / 10: descend(cost, Momentum(alpha, tenths / 10), start, _TRIAL) for tenths in range(9, 0, -1)}
    return min(runs, key=lambda beta: (finish(runs[beta]) or np.inf, runs[beta].outcome is Outcome.DIVERGES))


def _steps_for(trials: list[Trajectory]) -> int:
    last = max(finish(run) or 0 for run in trials)
    return 10 * (last // 8 + 1) if last else 60
