"""Optimizers that set off from one start, tuned by one search, and which of them finishes first."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdmath.descent.optimizers import OPTIMIZERS, Optimizer, State
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import ARRIVED, step_of_entry
from gdmath.objective import Array, Objective, ProblemError
from gdmath.studies.choices import rounded, starts_on_surface, steady_alpha
from gdmath.studies.scenarios import Runs, checked_start

HOLD = 60
"""The steps beyond a race for which a finisher must also stay."""
_TRIAL = 150, 1000
"""The search runs for as long as the race, within these bounds."""
_DECADE = 10, 11, 12, 13, 15, 16, 18, 20, 22, 24, 27, 30, 33, 36, 39, 43, 47, 51, 56, 62, 68, 75, 82, 91
"""Two-digit numbers, each about a tenth above the last."""
_BETAS = 0.1, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99
_FARTHEST = 1.25
"""In starting distances from the minimum. A leap far beyond that, and back, can save a step by luck."""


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
    """From one start. An entrant's α is its own, or else from `alphas` (one for all, or one each).

    With no α, that is searched for, together with any β that is left out.
    """
    entrants = entrants or FIELD
    if len(alphas) not in (0, 1, len(entrants)):
        raise ProblemError(f"Give one alpha for all, or one for each of the {len(entrants)} optimizers.")
    point = checked_start(cost, starts_on_surface(cost)[0] if start is None else start)
    runs = []
    for index, entrant in enumerate(entrants):
        shared = {"alpha": alphas[index % len(alphas)]} if alphas else {}
        rule = tuned(cost, Entrant(entrant.name, {**shared, **entrant.settings}), point, steps)
        runs.append(descend(cost, rule, point, steps))
    return tuple(runs)


@np.errstate(all="ignore")
def tuned(cost: Objective, entrant: Entrant, start: Array, steps: int) -> Optimizer:
    """Its rule, with the α and β that get it soonest to the minimum below the start, or else lowest.

    With no minimum to aim for, β is the usual one, and the first step is as long as a steady plain one.
    """
    rule = replace(OPTIMIZERS[entrant.name](1), **entrant.settings)
    if "alpha" in entrant.settings:
        return rule
    first, home = descend(cost, rule, start, 0), minimum_below(cost, start)
    pull = math.hypot(*first.directions[0])
    if home is None or not pull or np.array_equal(home, start):
        scale = math.hypot(*first.gradients[0]) / pull if pull else 1
        return replace(rule, alpha=rounded(scale * steady_alpha(cost, [start], share=0.25)))

    choices = {"alpha": _alphas_up_to(3 * math.dist(start, home) / pull)}
    choices |= {key: _BETAS for key in rule.settings if key.startswith("beta")}
    choices |= {key: (value,) for key, value in entrant.settings.items() if key in choices}
    trials = dict(zip(choices, np.array([*itertools.product(*choices.values())]).T, strict=True))
    best = _best_trial(cost, rule, trials, start, home, int(np.clip(steps, *_TRIAL)))
    return replace(rule, **{key: float(values[best]) for key, values in trials.items()})


def _alphas_up_to(most: float) -> tuple[float, ...]:
    """Four decades of round values."""
    power = math.floor(math.log10(np.clip(most, 1e-100, 1e100)))
    ladder = [float(f"{digits}e{each}") for each in range(power - 5, power) for digits in _DECADE]
    return tuple(alpha for alpha in ladder if alpha <= max(most, 1e-100))[-4 * len(_DECADE) :]


def _best_trial(
    cost: Objective, rule: Optimizer, trials: Mapping[str, Array], start: Array, home: Array, steps: int
) -> int:
    """All run at once, each in a row of its own. Of equals, the first is taken."""
    columns: dict[str, Any] = {key: values[:, None] for key, values in trials.items()}
    alphas = columns.pop("alpha")
    rule, points = replace(rule, **columns), np.tile(start, (len(alphas), 1))
    state: State = ()
    last_outside, farthest = np.zeros((2, len(alphas)))
    highest, distance = np.full(len(alphas), -np.inf), math.dist(start, home)
    for step in range(1, steps + HOLD + 1):
        direction, state = rule.direction(points, cost.gradient(points), state)
        points = points - alphas * direction
        offsets = (points - home) / distance
        remaining = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        last_outside[~(remaining <= ARRIVED)] = min(step, steps)
        farthest = np.maximum(farthest, remaining)
        if step > steps:
            highest = np.maximum(highest, cost.cost(points))
    strays = ~(farthest <= _FARTHEST)
    return int(np.lexsort([np.where(last_outside < steps, 0, highest), last_outside, strays])[0])


@dataclass(frozen=True, eq=False)
class Finish:
    step: int
    minimum: Array


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def finish_of(run: Trajectory) -> Finish | None:
    """From when it is at a minimum for the rest of a race. Passing through does not count.

    It goes by plain distance, so the finish is a circle, which does not depend on the way that the axes point.
    """
    if not run.directions.any():
        return Finish(0, run.points[0]) if run.has_arrived else None
    longer = run.extended(HOLD)
    # So close to a minimum, rounding can make the ground seem level. Then the start shows where it is.
    below = (minimum_below(run.objective, point, run.points[0]) for point in longer.points[[-1, 0]])
    minimum = next((each for each in below if each is not None), None)
    if longer.exit or minimum is None:
        return None
    distances = np.hypot.reduce(np.abs(longer.points - minimum), axis=1)
    remaining = distances / distances[0]
    entry = step_of_entry(remaining)
    # One that has burst out of a long rest will do so again.
    has_rested_before = np.count_nonzero(remaining[:entry] <= ARRIVED) >= HOLD
    if entry > run.steps or (has_rested_before and not run.has_arrived):
        return None
    return Finish(entry, minimum)


def finish(run: Trajectory) -> int | None:
    """The step at which it finishes, if it does."""
    found = finish_of(run)
    return found.step if found else None


def winners(runs: Sequence[Trajectory]) -> list[Trajectory]:
    steps = [step for step in map(finish, runs) if step is not None]
    return [run for run in runs if steps and finish(run) == min(steps)]
