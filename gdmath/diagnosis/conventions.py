"""How a log's own losses and slopes compare with those of the cost, which tells a sum from a mean."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdmath.data import Convention
from gdmath.diagnosis.mistakes import advance
from gdmath.diagnosis.recording import Series
from gdmath.diagnosis.reproducing import Reproduction
from gdmath.models.regression import SquaredError
from gdmath.objective import Array, Objective

_TOLERANCE = 0.15
"""In a logarithm. The nearest two factors differ by 0.29."""


def factors_of(cost: Objective) -> list[float]:
    """By which its usual variants differ from it: with or without the half, and summed or averaged."""
    if not cost.data:
        return [1]
    if not isinstance(cost, SquaredError):
        return [1, cost.data.rows]
    return [1, *(replace(cost.data, convention=each).cost_factor / cost.data.cost_factor for each in Convention)]


def times(cost: Objective, factor: float) -> Objective | None:
    """The variant that is this many times the cost."""
    if factor == 1 or not isinstance(cost, SquaredError):
        return cost if factor == 1 else None
    variants = (replace(cost.data, convention=each) for each in Convention)
    data = next((each for each in variants if np.isclose(each.cost_factor, factor * cost.data.cost_factor)), None)
    return SquaredError(data, standardise=cost.standardised) if data else None


def nearest(ratios: Array, factors: Sequence[float], tolerance: float = _TOLERANCE) -> tuple[float, float] | None:
    """How widely the ratios scatter round the factor that they stand for, and that factor."""
    logs = np.log(ratios[np.isfinite(ratios)].clip(1e-300))
    if not logs.size:
        return None
    scatter, factor = min(((np.median(np.abs(logs - np.log(each))), each) for each in factors), key=lambda it: it[0])
    return (scatter, factor) if abs(np.median(logs) - np.log(factor)) < tolerance and scatter < 0.5 else None


@np.errstate(all="ignore")
def factors_in(logged: Series | None, found: Reproduction, is_a_slope: bool = False) -> list[float]:
    """Of logged losses, or of b's logged slopes. A loop may log either before its update, and the point after it."""
    if logged is None:
        return []
    moves, rows = found.moves, found.moves.sample
    cost, points = moves.cost, moves.points
    (before,) = advance(cost, found.update, np.array([found.alpha]), moves.tails[rows], moves.counts[rows] - 1)

    def true_at(places: Array) -> Array:
        return cost.gradient(places)[:, -1] if is_a_slope else cost.cost(places)

    matches = []
    for places, at in (points.values[np.r_[0, rows + 1]], np.r_[0, rows + 1]), (before, rows + 1):
        given, true = logged.at(points.steps[at]), true_at(places)
        # Near the bottom, the rounding of a point can change its cost many times over.
        is_sure = np.abs(true_at(places + moves.rounding[at]) / true - 1) < 0.05
        is_sure &= np.abs(true) > 1e-9 * np.abs(true[0])
        matches.append(nearest((given / true)[is_sure & (given != 0)], factors_of(cost)))
    # One step's growth can pass for a factor. So all that fit are kept, and a sum's comes last.
    fitting = sorted(each for each in matches if each)
    factors = [factor for scatter, factor in fitting if scatter <= 2 * fitting[0][0] + 0.05]
    return sorted(dict.fromkeys(factors), key=lambda factor: factor > 2)
