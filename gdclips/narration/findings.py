"""What can truthfully be said of a run. Each finding is measured, and its value is the case of a sentence."""

import math
from enum import StrEnum
from functools import lru_cache

import numpy as np

from gdclips.narration.facts import digits_for
from gdclips.narration.numbers import brief
from gdmath import Detail, Outcome, Trajectory, minimum_below, steps_to_arrive
from gdmath.judging.paths import has_left_its_valley

_BRISK = 20
"""A run that needs no more steps than this is not called slow in so many words."""


class Shade(StrEnum):
    """What the narration adds to an outcome."""

    NONE = ""
    AT_ONCE = "at_once"
    LANDS = "lands"
    LATE = "late"
    CUT_SHORT = "cut_short"
    UNKNOWN = "unknown"
    ELSEWHERE = "elsewhere"
    EXACTLY = "exactly"
    JITTERS = "jitters"
    VISITS = "visits"
    LATER = "later"
    UNEVENLY = "unevenly"
    EDGE = "edge"


@lru_cache(maxsize=64)
def cases(run: Trajectory) -> tuple[str, ...]:
    """From the most particular to the plain outcome, such as ('slow_endless', 'slow')."""
    if run.verdict.detail is Detail.UNDECIDED:
        return (Detail.UNDECIDED,)  # No sentence about a slow run is known to hold.
    finer = _shade(run) or run.verdict.detail
    if finer in (Shade.JITTERS, Detail.ROUNDING):  # Each goes with more than one outcome.
        return finer, run.outcome
    return (f"{run.outcome}_{finer}", run.outcome) if finer else (run.outcome,)


def _shade(run: Trajectory) -> Shade:
    verdict, needed = run.verdict, steps_to_arrive(run)
    if verdict.detail is Detail.BURSTS:
        return Shade.NONE if verdict.reached is None else Shade.VISITS
    if verdict.detail is Detail.DOMAIN and not run.exit:
        return Shade.EDGE
    if verdict.jitter and not has_left_its_valley(run):
        return Shade.JITTERS
    if verdict.detail:
        return Shade.NONE
    if run.outcome is Outcome.DIVERGES:
        return _manner_of_flight(run)
    if has_left_its_valley(run):
        return Shade.ELSEWHERE
    match run.outcome:
        case Outcome.CONVERGES:
            if needed == 1:
                return Shade.AT_ONCE
            if not run.directions[verdict.arrival :].any():
                return Shade.LANDS
            return Shade.LATE if needed and needed > _BRISK else Shade.NONE
        case Outcome.SLOW:
            if needed is None:
                return Shade.UNKNOWN
            return Shade.CUT_SHORT if needed <= _BRISK else Shade.NONE
        case Outcome.CYCLES:
            there_and_back = run.extended(200).points[::2]
            return Shade.EXACTLY if np.ptp(there_and_back, axis=0).max() <= 1e-9 * _reach(run) else Shade.NONE
    return Shade.NONE


def _reach(run: Trajectory) -> float:
    return float(np.abs(run.points - run.points[0]).max())


@np.errstate(all="ignore")
def _manner_of_flight(run: Trajectory) -> Shade:
    if run.costs[-1] <= run.costs[0]:
        return Shade.LATER
    jumps = np.hypot.reduce(np.abs(run.directions[run.steps // 2 :]), axis=1)
    return Shade.NONE if np.all(np.diff(jumps) > 0) else Shade.UNEVENLY


class Step(StrEnum):
    STILL = "still"
    OVERFLOW = "overflow"
    DOMAIN = "domain"
    UNSEEN = "unseen"
    FALLS = "falls"
    LEVEL = "level"
    RISES = "rises"


def step_cases(run: Trajectory, step: int = 0) -> tuple[str, ...]:
    """What one update does; with 'across_' before it too, if it jumps the bottom of its valley."""
    if run.exit and step == run.steps:
        return (Step(run.exit.reason),)
    if not run.directions[step].any():
        return (Step.STILL,)
    digits = digits_for(run) - 1
    here, there = run.points[step : step + 2]
    if [brief(value, digits) for value in here] == [brief(value, digits) for value in there]:
        return (Step.UNSEEN,)
    before, after = run.costs[step : step + 2]
    if math.isclose(before, after, rel_tol=1e-15):
        change = Step.LEVEL
    elif after < before:
        change = Step.FALLS
    else:
        change = Step.RISES
    bottom = minimum_below(run.objective, here)
    turns_round = np.all(np.sign(run.gradients[step]) * np.sign(run.gradients[step + 1]) < 0)
    across = turns_round and bottom is not None and np.all(np.sign(here - bottom) != np.sign(there - bottom))
    return (f"across_{change}", change) if across else (change,)


class Slope(StrEnum):
    POSITIVE = "positive"
    NEGATIVE = "negative"
    FLAT = "flat"


def slope_cases(run: Trajectory, step: int = 0) -> tuple[Slope]:
    slope = run.gradients[step, 0]
    if slope > 0:
        return (Slope.POSITIVE,)
    if slope < 0:
        return (Slope.NEGATIVE,)
    return (Slope.FLAT,)


def ends_on_best_line(run: Trajectory) -> bool:
    """Arriving is relative to the start, and from far enough away that still leaves a poor line."""
    return run.has_arrived and run.objective.is_best(run.points[-1])


def in_trouble(run: Trajectory) -> bool:
    fails = run.outcome in (Outcome.DIVERGES, Outcome.CYCLES, Outcome.STALLS, Outcome.DRIFTS)
    return fails and run.verdict.detail not in (Detail.NOISE, Detail.BURSTS)


class Cost(StrEnum):
    RISES = "rises"
    BOUNCES = "bounces"
    """Up and down, but lower in the end."""
    FALLS = "falls"
    LEVEL = "level"
    """To the eye."""


@np.errstate(all="ignore")
def of_cost(run: Trajectory) -> Cost:
    bottom = run.verdict.minimum
    in_view = np.ptp(np.append(run.costs, run.objective.cost(bottom) if bottom is not None else run.costs[0]))
    visible = max(1e-6 * in_view, 1e-13 * np.abs(run.costs).max())
    has_fallen = run.costs[0] - run.costs[-1] > visible
    if np.any(np.diff(run.costs) > visible) or (run.verdict.detail is Detail.OVERFLOW and not run.steps):
        return Cost.BOUNCES if has_fallen else Cost.RISES
    return Cost.FALLS if has_fallen else Cost.LEVEL


def of_data(run: Trajectory) -> tuple[str, ...]:
    """Of a regression. The user's own columns can be named, if they have a header."""
    cost = run.objective
    if not cost.data or cost.data.builtin or cost.data.y_name == "y":
        return ()
    return ("named_scaled", "named") if cost.standardised else ("named",)
