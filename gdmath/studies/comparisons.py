"""The runs of the lessons that go beyond plain descent: scaling, batch sizes and optimizers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import OPTIMIZERS, MiniBatch, Plain, batches_in_a_pass
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.curvature import stability_limit
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import ARRIVED, share_remaining, step_of_entry
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Objective, ProblemError
from gdmath.studies.choices import best_alpha, rounded, starts_on_surface
from gdmath.studies.fitting import Scale, fit
from gdmath.studies.scenarios import Runs, checked_start
from gdmath.verify import verify

_PASSES = 30
_HOLD = 60
_MOST_STEPS_CHOSEN = 2000


@dataclass(frozen=True)
class Entrant:
    """An optimizer's name, and those of its settings that were asked for, α perhaps among them."""

    name: str
    settings: Mapping[str, float] = field(default_factory=dict)


FIELD = tuple(map(Entrant, ("plain", "momentum", "adagrad", "rmsprop", "adam")))
"""Those that race by default."""


def raw_and_scaled(data: Dataset, alphas: Sequence[float] = (), steps: int | None = None) -> Runs:
    """Runs on the raw columns, by default just above and just below the limit on α, then one on standardised ones."""
    raw = SquaredError(data)
    limit = stability_limit(raw, raw.only_minimum())
    alphas = alphas or (rounded(1.1 * limit, 2), rounded(0.25 * limit))
    on_raw = (fit(data, alpha, steps=steps, scale="none")[0] for alpha in alphas)
    return *on_raw, fit(data, steps=steps, scale="zscore")[0]


def batch_sizes(
    data: Dataset,
    sizes: Sequence[int] = (),
    alpha: float | None = None,
    start: ArrayLike | None = None,
    steps: int | None = None,
    scale: Scale = "auto",
    seed: int = 0,
) -> Runs:
    """One start and one α. Without `steps`, each run makes 30 passes over the data, or 2,000 steps if fewer."""
    starts = [] if start is None else [start]
    full = fit(data, alpha, starts, steps or _PASSES, scale)[0]
    cost = line_of(full.objective)
    if not alpha:
        # A single example can be much steeper than the average of all.
        steepest = 1 + np.sum(cost.x**2, axis=1).max()
        alpha = rounded(min(full.alpha / 2, 1 / steepest / data.cost_factor), 2)
    middling = min(max(data.rows // 8, 2), 32)
    runs = []
    for size in sizes or dict.fromkeys((data.rows, middling, 1)):
        optimizer = MiniBatch(alpha, cost, size, seed) if size < data.rows else Plain(alpha)
        count = steps or min(_PASSES * batches_in_a_pass(data.rows, size), _MOST_STEPS_CHOSEN)
        runs.append(descend(cost, optimizer, full.points[0], count))
    return tuple(runs)


def batch_size(run: Trajectory) -> int:
    rows = run.optimizer.rows(0)
    return _rows_of(run) if rows is None else len(rows)


def _rows_of(run: Trajectory) -> int:
    return run.objective.data.rows if run.objective.data else 1


def examples_seen(run: Trajectory) -> np.ndarray:
    """The work done by each step."""
    rows, size = _rows_of(run), batch_size(run)
    passes, batches = np.divmod(np.arange(run.steps + 1), batches_in_a_pass(rows, size))
    return np.asarray(passes * rows + batches * size)


def close_cost(run: Trajectory) -> float:
    """The cost after nine tenths of its possible fall."""
    least = run.objective.cost(np.asarray(run.objective.only_minimum()))
    return float(least + 0.1 * (run.costs[0] - least))


def work_to_get_close(run: Trajectory) -> int | None:
    """The examples seen when the cost is first below `close_cost`."""
    close = np.flatnonzero(run.costs < close_cost(run))
    return int(examples_seen(run)[close[0]]) if close.size else None


def race(
    cost: Objective, entrants: Sequence[Entrant], alphas: Sequence[float], start: ArrayLike | None, steps: int
) -> Runs:
    """From one start. An entrant's α is its own, or else from `alphas` (one for all, or one each), or else its best."""
    entrants = entrants or FIELD
    if len(alphas) not in (0, 1, len(entrants)):
        raise ProblemError(f"Give one alpha for all, or one for each of the {len(entrants)} optimizers.")
    point = checked_start(cost, starts_on_surface(cost)[0] if start is None else start)
    runs = []
    for entrant, alpha in zip(entrants, np.broadcast_to(alphas or 1.0, len(entrants)).tolist(), strict=True):
        rule = replace(OPTIMIZERS[entrant.name](alpha), **entrant.settings)
        if not alphas and "alpha" not in entrant.settings:
            rule = replace(rule, alpha=best_alpha(cost, rule, point, steps))
        runs.append(descend(cost, rule, point, steps))
    return tuple(runs)


@lru_cache(maxsize=64)
def finish(run: Trajectory) -> int | None:
    """The step from which it is at a minimum for the rest of a race. Passing through does not count."""
    if not run.directions.any():
        return run.verdict.arrival
    longer = run.extended(_HOLD)
    minimum = None if longer.exit else minimum_below(run.objective, longer.points[-1])
    if minimum is None:
        return None
    remaining = share_remaining(run.objective, longer.points, minimum)
    entry = step_of_entry(remaining)
    if entry > run.steps:
        return None
    has_rested_before = np.count_nonzero(remaining[:entry] <= ARRIVED) >= _HOLD
    return run.verdict.arrival if has_rested_before else entry


def ranked(runs: Sequence[Trajectory]) -> list[Trajectory]:
    """Those that finished, earliest first, and then the rest in their own order."""
    return sorted(runs, key=lambda run: np.inf if (step := finish(run)) is None else step)


def winners(runs: Sequence[Trajectory]) -> list[Trajectory]:
    best = finish(ranked(runs)[0])
    return [run for run in runs if best is not None and finish(run) == best]


class Rematch(StrEnum):
    """What two races, with different α, show."""

    DIFFERS = "differs"
    SAME = "same"
    NOTHING = ""


def compare_races(first: Sequence[Trajectory], second: Sequence[Trajectory]) -> Rematch:
    before, after = ({runs.index(run) for run in winners(runs)} for runs in (first, second))
    if len(first) < 2 or not (before and after):
        return Rematch.NOTHING
    if len(before | after) == 1:
        return Rematch.SAME
    return Rematch.NOTHING if before & after else Rematch.DIFFERS


@lru_cache(maxsize=2)
def rematch(runs: Runs) -> Runs:
    """The same race with every α scaled: by the first factor that changes the winner, or else halved."""

    def scaled(factor: float, steps: int) -> Runs:
        rules = (replace(run.optimizer, alpha=rounded(factor * run.alpha, 2)) for run in runs)
        return tuple(descend(runs[0].objective, rule, runs[0].points[0], steps) for rule in rules)

    trial = min(runs[0].allowed, _MOST_STEPS_CHOSEN)
    factors = (each for each in (0.5, 0.25, 2, 4) if compare_races(runs, scaled(each, trial)) is Rematch.DIFFERS)
    again = scaled(next(factors, 0.5), runs[0].allowed)
    for run in again:  # These are shown too, though they are not among the clip's own runs.
        verify(run)
    return again
