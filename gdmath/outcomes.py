"""What became of a run. Every test is a ratio, so units of w and J never matter."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from gdmath.objective import Array, Objective
from gdmath.optimizers import MiniBatch, Plain
from gdmath.terrain import kind_of_level_point, minimum_below, stability_limit

if TYPE_CHECKING:
    from gdmath.descent import Trajectory

ARRIVED = 0.01
"""A run has arrived once it stays within this share of its starting distance from the minimum."""

_LOOK_AHEAD = 600
_SETTLED = 50
_ROUNDING = 1e-11


class Outcome(StrEnum):
    STATIONARY = "stationary"
    CONVERGES = "converges"
    SLOW = "slow"
    OVERSHOOTS = "overshoots"
    CYCLES = "cycles"
    DIVERGES = "diverges"


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Outcome
    detail: str = ""
    """stationary: minimum, maximum, neither. slow: endless. cycles: noise. diverges: overflow, domain, downhill."""
    minimum: Array | None = None
    """The bottom of the valley in which the run ends."""
    arrival: int | None = None
    """The step from which it stays there."""


@np.errstate(all="ignore")
def judge(run: "Trajectory") -> Verdict:
    if not run.directions.any():
        kind = kind_of_level_point(run.objective, run.points[0])
        if kind == "minimum":
            return Verdict(Outcome.STATIONARY, kind, run.points[0], arrival=0)
        return Verdict(Outcome.STATIONARY, kind)
    if run.exit:
        has_no_floor = run.exit.reason == "overflow" and run.costs[-1] < min(run.costs[0], -1e30)
        return Verdict(Outcome.DIVERGES, "downhill" if has_no_floor else run.exit.reason)

    minimum = minimum_below(run.objective, run.points[-1])
    if minimum is None:
        return _without_a_minimum(run)

    remaining = share_remaining(run.objective, run.points, minimum)
    gaps = (run.points - minimum) / np.abs(run.points - minimum).max()
    crosses = np.sum(gaps[:-1] * gaps[1:], axis=1) < 0
    is_noisy = isinstance(run.optimizer, MiniBatch)
    if remaining[-1] <= ARRIVED and _stays(run, minimum):
        arrival = int(np.flatnonzero(~(remaining <= ARRIVED))[-1]) + 1
        zigzags = np.count_nonzero(crosses[:arrival]) >= 2 and not is_noisy
        return Verdict(Outcome.OVERSHOOTS if zigzags else Outcome.CONVERGES, "", minimum, arrival)
    if is_noisy:
        return _amid_noise(run, minimum)
    falls_steadily = not crosses[-1:].any() and np.all(np.diff(run.costs) <= _ROUNDING * np.abs(run.costs[1:]))
    if falls_steadily and _is_stable(run, minimum):
        return Verdict(Outcome.SLOW, "", minimum)
    outcome = _fate(run, minimum, bool(falls_steadily))
    # Momentum's cost can rise and fall while it is still on its way in.
    return Verdict(Outcome.SLOW if outcome is Outcome.OVERSHOOTS and not crosses.any() else outcome, "", minimum)


@np.errstate(all="ignore")
def share_remaining(objective: Objective, points: Array, minimum: Array) -> Array:
    """Each point's distance from the minimum, as a share of the first point's.

    It is the worse of two measures: plain distance, which sees a parameter that the cost barely
    feels, and distance weighted by curvature, which sees a small parameter that matters much.
    """
    shares = []
    for weights in (1.0, np.sqrt(np.abs(np.diag(objective.hessian(minimum))))):
        distances = np.hypot.reduce(np.abs(points - minimum) * weights, axis=1)
        shares.append(distances / distances[0])
    return np.asarray(np.fmax(*shares))


def _is_stable(run: "Trajectory", minimum: Array) -> bool:
    """Known in advance for plain descent only. Other rules are judged by watching them."""
    return isinstance(run.optimizer, Plain) and run.alpha < stability_limit(run.objective, minimum) * (1 - _ROUNDING)


def _stays(run: "Trajectory", minimum: Array) -> bool:
    """Is the run settled, or only coasting through?"""
    if _is_stable(run, minimum):
        return True
    future = run.extended(_LOOK_AHEAD if isinstance(run.optimizer, Plain) else _SETTLED)
    remaining = share_remaining(run.objective, future.points, minimum)[run.steps :]
    return future.exit is None and bool(remaining.max() <= ARRIVED)


def _fate(run: "Trajectory", minimum: Array, falls_steadily: bool) -> Outcome:
    """A few steps cannot tell a wide bounce from an escape, so let the run go on and watch."""
    future, objective, is_plain = run.extended(_LOOK_AHEAD), run.objective, isinstance(run.optimizer, Plain)
    beyond_limit = run.alpha > stability_limit(objective, minimum) * (1 + _ROUNDING)
    if future.exit or (is_plain and objective.is_quadratic and beyond_limit):
        return Outcome.DIVERGES
    if falls_steadily:
        return Outcome.SLOW

    bottom = minimum_below(objective, future.points[-1])
    remaining = share_remaining(objective, future.points, minimum if bottom is None else bottom)[run.steps :]
    tail = remaining[_LOOK_AHEAD // 2 :]
    if is_plain:
        growth = tail[2:] / tail[:-2] - 1  # Two steps apart, a bounce is back on the same side.
        grows = np.all(growth > _ROUNDING)
        shrinks = tail.max() <= ARRIVED or (bottom is not None and _is_stable(run, bottom) and np.all(growth < 0))
    else:  # Swings last many steps, so compare their heights.
        heights = remaining[1:].reshape(-1, _SETTLED).max(axis=1)
        grows = np.all(np.diff(heights) > 0) and heights[-1] > 2 * heights[0]
        shrinks = heights.min() <= ARRIVED or heights[-1] < 0.8 * heights[len(heights) // 2]
    if grows and future.costs[-1] > run.costs[0]:
        return Outcome.DIVERGES
    return Outcome.OVERSHOOTS if shrinks else Outcome.CYCLES


def _amid_noise(run: "Trajectory", minimum: Array) -> Verdict:
    """A run started at the minimum shows how far the noise alone throws it."""
    cost, probe = run.objective.cost, run.restarted(minimum, _LOOK_AHEAD)
    least = cost(minimum)
    noise = probe.costs - least
    if (
        probe.exit
        or noise[-100:].max() > 1e4 * noise[:100].max()
        or run.costs[-1] > 1e4 * max(run.costs[0], noise.max())
    ):
        return Verdict(Outcome.DIVERGES, "", minimum)
    scatter, gaps = np.abs(probe.points - minimum).max(axis=0), np.abs(run.points[[0, -1]] - minimum)
    is_within_noise = np.all(gaps[1] <= np.maximum(1.5 * scatter, ARRIVED * gaps[0]))
    return Verdict(Outcome.CYCLES, "noise", minimum) if is_within_noise else Verdict(Outcome.SLOW, "", minimum)


def _without_a_minimum(run: "Trajectory") -> Verdict:
    steepness = np.abs(run.gradients).max(axis=1)
    if steepness[-1] < steepness[-2:][0] or steepness[-1] == 0:
        return Verdict(Outcome.SLOW, "endless")
    return Verdict(Outcome.DIVERGES, "" if run.costs[-1] > run.costs[0] else "downhill")
