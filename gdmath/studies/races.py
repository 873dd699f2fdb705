"""Optimizers that set off from one start, and which of them finishes first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import ARRIVED, share_remaining, step_of_entry
from gdmath.objective import Objective, ProblemError
from gdmath.studies.choices import best_alpha, rounded, starts_on_surface
from gdmath.studies.scenarios import Runs, checked_start
from gdmath.verify import verify

_HOLD = 60
_MOST_STEPS_CHOSEN = 2000


@dataclass(frozen=True)
class Entrant:
    """An optimizer's name, and those of its settings that were asked for, α perhaps among them."""

    name: str
    settings: Mapping[str, float] = field(default_factory=dict)


FIELD = tuple(map(Entrant, ("plain", "momentum", "adagrad", "rmsprop", "adam")))
"""Those that race by default."""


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
