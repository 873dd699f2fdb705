"""The numbers of a run as its sentences give them."""

import math
from functools import lru_cache

import numpy as np

from gdclips.inputs.dates import as_a_date, is_in_the_calendar
from gdclips.narration.columns import columns_of
from gdclips.narration.numbers import brief, count, exact
from gdmath import Dataset, Trajectory, steps_to_arrive
from gdmath.objective import Array

PLACEHOLDERS = (
    *("alpha", "steps", "moves", "start", "start_w", "start_b", "end", "minimum", "needed", "rows", "x_name", "y_name"),
    *("slope", "step", "next", "last_slope", "first_cost", "last_cost"),
)
"""Those of `values` offered to users. Not every run has a b, a minimum, a forecast, data or a finite first step."""

_DUST = 1e-9
"""A number this small, beside the change that led to it, is what rounding left of a zero."""


@lru_cache(maxsize=64)
def digits_for(run: Trajectory, index: int | None = None) -> int:
    """Four significant digits, and more when the run plays out far from zero, as from 1002 to 1000.

    With `index`, only that parameter's distance from zero counts.
    """
    target = run.verdict.minimum
    start = run.points[0] if index is None else run.points[0, index]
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
def values(run: Trajectory) -> dict[str, str]:
    """The placeholders of every sentence about this run."""
    digits = digits_for(run) - 1

    is_dust = run.has_arrived and abs(run.costs[-1]) < _DUST * (run.costs[0] - run.costs[-1])
    end = np.where(np.abs(run.points[-1]) < _DUST * np.abs(run.points[0]), 0, run.points[-1])

    found = {
        "alpha": exact(run.alpha),
        "steps": count(run.steps),
        "moves": count(run.moves),
        "start": _written(run.points[0], digits),
        "start_w": brief(run.points[0, 0], digits),
        "end": _written(end, digits) if run.verdict.spot is None else place(run, run.verdict.spot),
        "slope": brief(run.gradients[0, 0]),
        "last_slope": brief(run.gradients[-1, 0]),
        "first_cost": brief(run.costs[0], cost_digits(run) - 1),
        "last_cost": brief(0 if is_dust else run.costs[-1], cost_digits(run) - 1),
    }
    if np.isfinite(run.landing(0)).all():
        found["next"] = _written(run.landing(0), digits)
        found["step"] = brief(abs(run.alpha * float(run.directions[0, 0])))
    if data := run.objective.data:
        found["rows"] = count(data.rows)
        found["x_name"], found["y_name"] = (column.name for column in columns_of(data))
    if len(run.points[0]) > 1:
        found["start_b"] = brief(run.points[0, -1], digits)
    if run.verdict.minimum is not None:
        found["minimum"] = place(run, run.verdict.minimum)
    if (needed := steps_needed(run)) is not None:
        found["needed"] = count(needed)
    if run.verdict.forecast is not None:
        found["later"] = count(run.verdict.forecast)
    if run.verdict.reached is not None:
        found |= {"reached": count(run.verdict.reached), "jitter": brief(run.verdict.jitter, 2)}
    found["watched"] = count(run.verdict.watched)
    return found


def input_value(data: Dataset, x: float, column: int = 0) -> str:
    """With all its digits, or as a date if the column holds those."""
    if column in data.dates and is_in_the_calendar(x):
        return as_a_date(x, with_time=float(np.ptp(data.x[:, column])) < 7 / 365)
    return exact(x)


def place(run: Trajectory, point: Array) -> str:
    """Somewhere on the run's way, without the dust of rounding."""
    is_dust = np.abs(point) < _DUST * np.abs(point - run.points[0])
    return _written(np.where(is_dust, 0, point), digits_for(run) - 1)


def _written(point: Array, digits: int) -> str:
    text = ", ".join(brief(value, digits) for value in point)
    return text if len(point) == 1 else f"({text})"


def steps_needed(run: Trajectory) -> float | None:
    """As it is spoken: a forecast of thousands has two digits."""
    needed = steps_to_arrive(run)
    return needed if needed is None or needed <= max(1000, run.steps) else int(float(f"{needed:.2g}"))


def distinct_landing(run: Trajectory) -> str:
    """Where the first step lands, with as many digits as tell it from the start; nothing if it overflows."""
    spoken = values(run)
    if spoken.get("next") != spoken["start"] or not run.directions[0].any():
        return spoken.get("next", "")
    texts = (brief(run.landing(0)[0], digits) for digits in range(4, 11))
    return next((text for text in texts if text != spoken["start"]), spoken["start"])


def adds_up(run: Trajectory) -> bool:
    """Is the first update exact, in the digits that are spoken?"""
    spoken = values(run)
    if "next" not in spoken:
        return False
    steps = run.alpha * _read(spoken["slope"]), math.copysign(_read(spoken["step"]), run.gradients[0, 0])
    return all(math.isclose(_read(spoken["start"]) - step, _read(distinct_landing(run))) for step in steps)


def _read(written: str) -> float:
    """A number as `brief` wrote it."""
    digits = written.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))
    return float(digits.replace("×10", "e"))
