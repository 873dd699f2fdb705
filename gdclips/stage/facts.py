"""What can truthfully be said of a run: the cases that choose a sentence and the values that fill it."""

import math
from functools import lru_cache

import numpy as np

from gdclips.stage.numbers import brief, count, exact
from gdmath import Outcome, SquaredError, Trajectory, steps_to_arrive

PLACEHOLDERS = (
    *("alpha", "steps", "moves", "start", "start_w", "start_b", "end", "minimum", "needed", "rows"),
    *("slope", "step", "next", "last_slope", "first_cost", "last_cost"),
)
"""The keys of `values`. Not every run has a b, a minimum, a forecast, rows or a finite first step."""

_BRISK = 20
"""A run that needs no more steps than this is not called slow in so many words."""


@lru_cache(maxsize=64)
def digits_for(run: Trajectory, index: int | None = None) -> int:
    """Four significant digits, and more when the run plays out far from zero, as from 1002 to 1000.

    With `index`, only that parameter's distance from zero counts.
    """
    target, start = run.verdict.minimum, run.points[0] if index is None else run.points[0, index]
    gap = np.abs(run.points[0] - target).max() if target is not None else 0
    extra = math.log10(max(1, np.abs(start).max() / gap)) if gap else 0
    return 4 + min(int(extra + 0.3), 6)


@lru_cache(maxsize=64)
def cost_digits(run: Trajectory) -> int:
    """Likewise for a cost that sits on a large constant."""
    target = run.verdict.minimum
    drop = abs(run.costs[0] - run.objective.cost(target)) if target is not None else 0
    return 4 + (min(int(math.log10(max(1, abs(run.costs[0]) / drop))), 6) if drop else 0)


def digits_to_tell(value: float, spread: float) -> int:
    """Three significant digits, and more where `value` is large beside the spread of its like."""
    return 3 + min(int(math.log10(max(1, abs(value) / spread))), 8)


@lru_cache(maxsize=64)
def cases(run: Trajectory) -> tuple[str, ...]:
    """From the most particular to the plain outcome, such as ('slow_endless', 'slow')."""
    outcome, detail = run.outcome.value, run.verdict.detail or _shade(run)
    return (f"{outcome}_{detail}", outcome) if detail else (outcome,)


def _shade(run: Trajectory) -> str:
    needed = steps_to_arrive(run)
    match run.outcome:
        case Outcome.CONVERGES:
            return "at_once" if needed == 1 else "late" if needed and needed > _BRISK else ""
        case Outcome.SLOW:
            return "unknown" if needed is None else "cut_short" if needed <= _BRISK else ""
        case Outcome.CYCLES:
            repeats = run.steps >= 2 and np.allclose(run.points[2], run.points[0], rtol=1e-9, atol=0)
            return "exactly" if repeats else ""
        case Outcome.DIVERGES:
            return "" if run.costs[-1] > run.costs[0] else "later"
        case _:
            return ""


def step_cases(run: Trajectory, step: int = 0) -> tuple[str, ...]:
    """What one update does: still, overflow, domain, unseen, or falls, level or rises (perhaps across)."""
    if run.exit and step == run.steps:
        return (run.exit.reason,)
    if not run.directions[step].any():
        return ("still",)
    digits = digits_for(run) - 1
    if [brief(v, digits) for v in run.points[step]] == [brief(v, digits) for v in run.points[step + 1]]:
        return ("unseen",)
    before, after = run.costs[step : step + 2]
    change = "level" if math.isclose(before, after, rel_tol=1e-12) else "falls" if after < before else "rises"
    across = np.sign(run.gradients[step]) @ np.sign(run.gradients[step + 1]) == -len(run.points[0])
    return (f"across_{change}", change) if across else (change,)


def slope_cases(run: Trajectory, step: int = 0) -> tuple[str, ...]:
    slope = run.gradients[step, 0]
    return ("positive" if slope > 0 else "negative" if slope < 0 else "flat",)


def ends_on_best_line(run: Trajectory) -> bool:
    """Arriving is relative to the start, and from far enough away that still leaves a poor line."""
    return run.has_arrived and isinstance(run.objective, SquaredError) and run.objective.is_best(run.points[-1])


def in_trouble(run: Trajectory) -> bool:
    return run.outcome in (Outcome.DIVERGES, Outcome.CYCLES) and run.verdict.detail != "noise"


@lru_cache(maxsize=64)
def values(run: Trajectory) -> dict[str, str]:
    """The placeholders of every sentence about this run."""
    digits = digits_for(run) - 1

    def point(coordinates: np.ndarray) -> str:
        written = ", ".join(brief(value, digits) for value in coordinates)
        return written if len(coordinates) == 1 else f"({written})"

    found = {
        "alpha": exact(run.alpha),
        "steps": count(run.steps),
        "moves": count(run.moves),
        "start": point(run.points[0]),
        "start_w": brief(run.points[0, 0], digits),
        "end": point(run.points[-1]),
        "slope": brief(run.gradients[0, 0]),
        "last_slope": brief(run.gradients[-1, 0]),
        "first_cost": brief(run.costs[0], cost_digits(run) - 1),
        "last_cost": brief(run.costs[-1], cost_digits(run) - 1),
    }
    if np.isfinite(run.landing(0)).all():
        found["next"] = point(run.landing(0))
        found["step"] = brief(abs(run.alpha * float(run.directions[0, 0])))
    if isinstance(cost := run.objective, SquaredError):
        found["rows"] = count(cost.data.rows)
    if len(run.points[0]) > 1:
        found["start_b"] = brief(run.points[0, -1], digits)
    if run.verdict.minimum is not None:
        found["minimum"] = point(run.verdict.minimum)
    if (needed := steps_to_arrive(run)) is not None:
        found["needed"] = count(needed if needed <= max(1000, run.steps) else float(f"{needed:.2g}"))
    return found
