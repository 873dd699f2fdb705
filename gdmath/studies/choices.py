"""Round starts and learning rates that suit a cost, for when the user names none."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from gdmath.descent.optimizers import Optimizer, Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.curvature import is_level
from gdmath.judging.gradient_flow import end_of_fall, minimum_below
from gdmath.judging.outcomes import ARRIVED, Outcome, share_remaining
from gdmath.judging.valleys import floor_round, minima_of_curve
from gdmath.objective import Array, Objective, ProblemError

_SHORT_TRIAL, _LONG_TRIAL = 400, 8000
_NO_START = "No start was found where the cost has a slope. Give one with --start."


def rounded(value: float, digits: int = 1) -> float:
    return float(f"{value:.{digits}g}")


@np.errstate(all="ignore")
def start_on_curve(cost: Objective, side: int = 1) -> float:
    """A start on the right (+1) or left (−1) wall of the lowest valley, or on any slope if there is none."""
    minima = minima_of_curve(cost)
    if not minima:
        return _first_usable(cost, (side * w for w in (2, 1, 0.5, -2, -1, 5, -5, 20, -20, 1e3, -1e3, 1e6)))
    bottom = min(minima, key=lambda w: (rounded(float(cost.cost(np.array([w]))), 9), abs(w)))
    left, right = floor_round(cost, bottom)
    has_a_wall = np.isfinite(right if side > 0 else left)
    if not has_a_wall:
        side = -side
    bottom = right if side > 0 else left
    offsets = np.geomspace(1e-9 * (abs(bottom) or 1), 4, 2000)
    wall = (bottom + side * offsets)[:, None]
    slopes = side * cost.gradient(wall)[:, 0]
    # Stop short of the ridge, and of any wall so much steeper than a parabola that no α suits all of it.
    bend = slopes / offsets
    usable = (slopes >= 0) & np.isfinite(cost.cost(wall)) & (bend <= 9 * max(bend[0], bend[offsets <= 1][-1]))
    usable &= bend <= (3 * bend[0] if bend[0] > 1e-6 * np.nanmax(bend[usable], initial=0) else np.inf)
    reach = 2.0 if usable.all() else min(2.0, 0.7 * offsets[np.argmin(usable)])
    places = -int(np.floor(np.log10(reach / 2.5)))
    return round(bottom + side * reach, places) + 0.0


def _has_a_slope(cost: Objective, point: Array) -> bool:
    return bool(np.isfinite([cost.cost(point), *cost.gradient(point)]).all()) and not is_level(cost, point)


@np.errstate(all="ignore")
def _first_usable(cost: Objective, candidates: Iterable[float]) -> float:
    for w in candidates:
        if _has_a_slope(cost, np.array([float(w)])):
            return float(w)
    raise ProblemError(_NO_START)


@np.errstate(all="ignore")
def starts_on_surface(cost: Objective) -> list[Array]:
    """Two neighbouring starts, high up, in different valleys if the surface has any."""
    nearest = minimum_below(cost, np.array([0.6, 0.4]))
    centre = np.round(nearest) if nearest is not None and np.abs(nearest).max() > 3 else np.zeros(2)
    grid = [centre + offset for offset in itertools.product((2.5, 1.5, 0.5, -0.5, -1.5, -2.5), repeat=2)]
    grid = [point for point in grid if _has_a_slope(cost, point)]
    valleys = [minimum_below(cost, point) for point in grid]

    def merit(pair: tuple[int, int]) -> tuple[int, bool, float]:
        found = [valley for index in pair if (valley := valleys[index]) is not None]
        apart = len(found) == 2 and not np.allclose(found[0], found[1], atol=1e-3)
        steepest = max(np.abs(cost.hessian(grid[index])).max() for index in pair)
        height = min(float(cost.cost(grid[index])) for index in pair)
        return len(found), apart, -float(steepest) if apart else height

    pairs = [(i, j) for i, j in itertools.combinations(range(len(grid)), 2) if np.abs(grid[i] - grid[j]).sum() == 1]
    if not pairs:
        raise ProblemError(_NO_START)
    return [grid[index] for index in max(pairs, key=merit)]


@np.errstate(all="ignore")
def landing_alpha(cost: Objective, start: Array) -> float:
    """The α whose first step ends at the lowest point ahead: the yardstick for all others."""
    gradient = cost.gradient(start)
    if is_level(cost, start):
        curvature = float(np.abs(cost.hessian(start)).max())
        return 1 / curvature if 0 < curvature < np.inf else 0.5
    minimum = minimum_below(cost, start)
    distance = 0.4 * (np.abs(start).max() or 1)
    if minimum is not None:
        to_minimum = np.abs(minimum - start).max()
        along_the_slope = np.abs(end_of_fall(cost, start, -gradient)[1] - start).max()
        # On a crease the slope points across it, and the ground that way rises at once.
        is_useful = 1e-6 * to_minimum < along_the_slope < 100 * to_minimum
        distance = along_the_slope if is_useful else to_minimum or distance
    return float(np.clip(distance / np.abs(gradient).max(), 1e-100, 1e100))


@np.errstate(all="ignore")
def steady_alpha(cost: Objective, starts: Iterable[Array], share: float) -> float:
    """An α that covers about `share` of the way downhill in a step, and does not climb."""
    starts = list(starts)
    first = alpha = rounded(share * min(landing_alpha(cost, start) for start in starts))
    for _ in range(6):
        runs = (descend(cost, Plain(alpha), start, 30) for start in starts)
        if not any(map(_turns_back_early, runs)):
            return alpha
        alpha = rounded(alpha * 0.6)
    return first


def _turns_back_early(run: Trajectory) -> bool:
    agreements = np.sum(run.gradients[:-1] * run.gradients[1:], axis=1)
    return bool(np.any(agreements[:12] < 0))


def _goes_home(run: Trajectory) -> bool:
    """Does it keep below its start, and end in as deep a valley as the one that it began in?"""
    home = minimum_below(run.objective, run.points[0])
    bottom = None if run.exit else minimum_below(run.objective, run.points[-1])
    if home is None or bottom is None or run.costs.max() > run.costs[0]:
        return False
    return bool(abs(run.objective.cost(home) - run.objective.cost(bottom)) <= 1e-6 * np.ptp(run.costs))


def _arrives_in_good_time(run: Trajectory) -> bool:
    bottom = minimum_below(run.objective, run.points[-1])
    assert bottom is not None
    return not np.any(share_remaining(run.objective, run.points, bottom)[-run.steps // 5 :] > ARRIVED)


@np.errstate(all="ignore")
def alpha_that_arrives(cost: Objective, starts: Sequence[Array]) -> float:
    """A steady α, if that arrives soon. Along a curved trough it takes a bolder one, and at a crease a finer.

    If none arrives, it is the one that gets lowest.
    """
    steady = steady_alpha(cost, starts, share=0.25)
    starts = [start for start in starts if minimum_below(cost, start) is not None]
    heights: dict[float, float] = {}
    for factor in (1, 2, 4, 8, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32):
        alpha = rounded(factor * steady)
        runs = [descend(cost, Plain(alpha), start, _SHORT_TRIAL) for start in starts]
        if not all(map(_goes_home, runs)):
            continue
        if all(map(_arrives_in_good_time, runs)):
            return alpha
        heights[alpha] = sum(run.extended(_LONG_TRIAL // 4).costs[-20:].max() for run in runs)
    return min(heights, key=heights.__getitem__, default=steady)


@np.errstate(all="ignore")
def best_alpha(cost: Objective, rule: Optimizer, start: Array, steps: int) -> float:
    """Of a ladder of round values, the α with which this rule gets home soonest, or else nearest."""
    home = minimum_below(cost, start)
    steady = steady_alpha(cost, [start], share=0.25)
    first_direction = descend(cost, rule, start, 0).directions[0]
    if not first_direction.any():
        return steady
    # A rule that divides by the slope needs quite another α for as long a first step.
    alike = steady * np.abs(cost.gradient(start)).max() / np.abs(first_direction).max()
    if home is None:
        return rounded(alike)

    def lateness(alpha: float) -> tuple[int, float]:
        run = descend(cost, replace(rule, alpha=alpha), start, min(steps, _SHORT_TRIAL))
        left = share_remaining(cost, run.points, home)
        if run.exit or not left.max() < 1.5 or run.costs.max() > run.costs[0]:
            return _SHORT_TRIAL + 1, np.inf
        return int(np.flatnonzero(left > ARRIVED).max(initial=0)), float(left[-10:].max())

    return min((rounded(alike * 1.5**power) for power in (0, *range(-12, 7))), key=lateness)


@np.errstate(all="ignore")
def steps_to_show(cost: Objective, alpha: float, starts: Sequence[Array]) -> int:
    """A round number, somewhat past the last arrival; or, for a run that only crawls, past most of its fall."""

    def needed(start: Array) -> int:
        run = descend(cost, Plain(alpha), start, _SHORT_TRIAL)
        if run.verdict.minimum is None or run.outcome not in (Outcome.CONVERGES, Outcome.SLOW, Outcome.OVERSHOOTS):
            return 20
        if run.verdict.arrival is None:
            run = run.extended(_LONG_TRIAL)
        has_all_but_fallen = run.costs - run.costs[-1] <= 1e-5 * np.ptp(run.costs)
        return run.verdict.arrival or max(20, int(has_all_but_fallen.argmax()))

    steps = 10 * (max(map(needed, starts)) // 7 + 1)
    return steps if steps < 200 else int(rounded(steps, 2))


@np.errstate(all="ignore")
def three_alphas(cost: Objective, start: Array, steps: int) -> tuple[float, float, float]:
    """A slow, a good and a diverging α, or the nearest to these that the cost allows."""
    yardstick = landing_alpha(cost, start)
    bottom = minimum_below(cost, start)

    def trials(multiples: Iterable[float], digits: int) -> list[Trajectory]:
        alphas = dict.fromkeys(rounded(multiple * yardstick, digits) for multiple in multiples)
        return [descend(cost, Plain(alpha), start, max(steps, 8)) for alpha in alphas]

    def distance_left(run: Trajectory) -> float:
        if bottom is None or run.exit or not run.gradients[0].any():
            return np.inf
        zigzags = np.count_nonzero(run.gradients[:3, 0] * run.gradients[1:4, 0] < 0) > 1
        left = max(ARRIVED, float(share_remaining(cost, run.points, bottom)[-2:].max()))
        return left + 0.02 if zigzags else left

    modest = (0.6, 0.5, 0.7, 0.4, 0.8, 0.3, 0.9, 0.2, 0.1)
    good = min(trials(modest, 1) + trials(modest, 2), key=distance_left)
    bold = trials((2.2, 2.5, 3, 4, 6, 10, 30), 2)
    failing = (
        run
        for wanted in (Outcome.DIVERGES, Outcome.CYCLES)
        for run in bold
        if run.outcome is wanted and run.alpha > good.alpha
    )
    return rounded(good.alpha / 10), good.alpha, next(failing, bold[0]).alpha
