"""Every run of the film, and which parts of its argument hold for this cost."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration.facts import digits_to_tell
from gdclips.narration.numbers import brief, exact
from gdmath import Objective, Outcome, Trajectory
from gdmath.judging.curvature import is_corner, is_level
from gdmath.judging.valleys import falls_below, floor_round, minima_of_curve
from gdmath.studies.choices import rounded, start_on_curve
from gdmath.studies.crowds import released, summits_between

Runs = tuple[Trajectory, ...]
_STEPS = 300
_SETTLED = 2e-3
"""The share of its way that a run has left when it looks at rest."""
_LEAPS = 3
"""The steps that are shown of the run that starts beside the bottom."""


@dataclass(frozen=True)
class Ridge:
    """A hilltop and the valleys on its two sides, with small steps that never overshoot either."""

    shallow: float
    hilltop: float
    deep: float
    walls: tuple[float, float]
    """How far up the outer walls a run may start: the shallow valley's, and then the deep one's."""
    edges: tuple[float, float]
    """Where the two basins end, in the same order."""
    approach: Trajectory
    pushed: Runs
    """From just beside each of the three `places`."""
    parting: Runs
    """From the two sides of the hilltop."""
    trapped: Runs
    lucky: Runs

    @property
    def places(self) -> tuple[float, float, float]:
        return self.shallow, self.hilltop, self.deep

    @classmethod
    def between(cls, cost: Objective, shallow: float, deep: float, alpha: float) -> "Ridge | None":
        summits = summits_between(cost, (shallow, deep))
        if not summits or not all(_is_smooth_bottom(cost, w) for w in (shallow, deep)):
            return None
        (hilltop,) = summits
        near, far = hilltop - shallow, deep - hilltop
        wall, edge = _outer_wall(cost, shallow, hilltop)
        deep_wall, deep_edge = _outer_wall(cost, deep, hilltop)
        push = math.copysign(0.2 * min(abs(near), abs(far)), far)
        climb = min(rounded(0.9 * (wall - shallow)), wall - shallow, key=abs)
        to_shallow = [shallow + climb, shallow + 0.4 * near, hilltop - push, shallow + push]
        to_deep = [hilltop + 0.45 * far, deep + 0.85 * (deep_wall - deep), hilltop + push, deep + push]
        runs = _sliding_home(cost, alpha, to_shallow + to_deep, 4 * [shallow] + 4 * [deep])
        if not runs:
            return None
        pushed, parting = (runs[3], runs[6], runs[7]), (runs[2], runs[6])
        return cls(
            shallow, hilltop, deep, (wall, deep_wall), (edge, deep_edge), runs[0], pushed, parting, runs[:3], runs[4:6]
        )


@dataclass(frozen=True)
class Study:
    runs: Runs
    minima: tuple[float, ...]
    """The lowest that was found, and then its lower neighbour, if it has one."""
    kind: str
    """What can be said of the curve's valleys."""
    ridge: Ridge | None
    approach: Trajectory | None
    """A run whose steps fade away as it comes down to a bottom."""
    bold: Trajectory | None
    """The user's run that sits in the shallow valley with a much larger α."""
    beside: Trajectory | None
    """The same α, from just beside that bottom."""

    @classmethod
    def of(cls, runs: Runs) -> "Study":
        cost, alpha = runs[0].objective, min(run.alpha for run in runs)
        minima = _lowest_two(cost, float(runs[0].points[0, 0]))
        kind = _kind(cost, minima)
        ridge = Ridge.between(cost, minima[1], minima[0], alpha) if len(minima) == 2 else None
        approach = ridge.approach if ridge else _lone_approach(cost, minima, alpha)
        if approach and np.any(np.diff(np.abs(approach.gradients[: settling(approach), 0])) > 0):
            approach = None
        bold = beside = None
        if ridge and approach and kind == "unequal":
            boldest, near = max(runs, key=lambda run: run.alpha), ridge.hilltop - ridge.shallow
            is_trapped = abs(boldest.points[0, 0] - ridge.shallow) < 1e-9 * abs(near) and not boldest.gradients.any()
            if is_trapped and boldest.alpha >= 3 * approach.alpha:
                bold = boldest
                (beside,) = released(cost, bold.alpha, np.array([[ridge.shallow - near / 20]]), max(bold.steps, _LEAPS))
        return cls(runs, minima, kind, ridge, approach, bold, beside)

    @property
    def cost(self) -> Objective:
        return self.runs[0].objective

    @property
    def trap(self) -> Ridge | None:
        """The ridge, if it parts a worse valley from the global minimum. The whole argument needs that."""
        return self.ridge if self.kind == "unequal" and self.approach else None

    @property
    def alpha(self) -> float:
        """Of the small steps."""
        example = self.ridge.approach if self.ridge else self.approach
        return (example or self.runs[0]).alpha

    @property
    def untold(self) -> Runs:
        """The user's runs that the argument does not already show."""
        return tuple(run for run in self.runs if not (self.bold and run.alpha in (self.bold.alpha, self.alpha)))

    @property
    def overshoots_both(self) -> bool:
        """Does the run from beside the bottom clear the hill, then the deep valley, and never come back?"""
        if not (self.ridge and self.beside and self.beside.steps >= _LEAPS):
            return False
        ridge, run = self.ridge, self.beside
        first, second = (run.points[1:3, 0] - ridge.hilltop) / (ridge.deep - ridge.hilltop)
        steepens = np.all(np.diff(np.abs(run.gradients[: _LEAPS + 1, 0])) > 0)
        climbs = run.costs[3] > run.costs[2] > height(self.cost, ridge.hilltop)
        return bool(0 < first < 1 < second and steepens and climbs and run.outcome is Outcome.DIVERGES)

    @property
    def numbers(self) -> dict[str, str]:
        found = {"small": exact(self.alpha)}
        if self.kind == "floor":
            left, right = floor_round(self.cost, self.minima[0])
            found |= {"left": brief(left), "right": brief(right)}
        return found

    def written_cost(self, w: float) -> str:
        """With the digits that tell the two valleys apart."""
        low, high = (height(self.cost, each) for each in self.minima)
        value = height(self.cost, w)
        return brief(value if abs(value) > 1e-9 * (high - low) else 0, digits_to_tell(value, 3 * (high - low)))


def height(cost: Objective, w: float) -> float:
    return float(cost.cost(np.array([w])))


def settling(run: Trajectory) -> int:
    """The step from which it looks at rest."""
    left = np.abs(run.points[:, 0] - run.points[-1, 0])
    return max(int(np.argmax(left <= _SETTLED * left[0])), 1)


def _lowest_two(cost: Objective, start: float) -> tuple[float, ...]:
    minima = minima_of_curve(cost)
    if len(minima) < 2:
        return minima

    def rank(w: float) -> tuple[float, float]:
        return rounded(height(cost, w), 12), abs(w - start)

    lowest = minima.index(min(minima, key=rank))
    neighbours = [w for index, w in enumerate(minima) if abs(index - lowest) == 1]
    return minima[lowest], min(neighbours, key=rank)


def _kind(cost: Objective, minima: Sequence[float]) -> str:
    if not minima:
        return "none"
    are_global = [not falls_below(cost, w) for w in minima]
    if len(minima) == 2:
        return "equal" if all(are_global) else "unequal" if are_global[0] else "many"
    left, right = floor_round(cost, minima[0])
    if left < right:
        return "floor" if math.isfinite(right - left) else "floor_endless"
    return "one" if are_global[0] else "one_local"


def _is_smooth_bottom(cost: Objective, w: float) -> bool:
    point = np.array([w])
    return is_level(cost, point) and not is_corner(cost, point) and floor_round(cost, w) == (w, w)


@np.errstate(all="ignore")
def _outer_wall(cost: Objective, bottom: float, hilltop: float) -> tuple[float, float]:
    """Away from the hilltop: where the wall is as high as that or stops steepening, and where it stops rising."""
    w = bottom + (bottom - hilltop) * np.linspace(0, 8, 4001)[1:]
    rises = np.sign(bottom - hilltop) * cost.gradient(w[:, None])[:, 0]
    is_rising = rises > 0
    is_usable = is_rising & (np.diff(rises, prepend=0) > 0) & (cost.cost(w[:, None]) < height(cost, hilltop))
    wall, edge = (w[max(int(np.argmin(np.append(holds, False))) - 1, 0)] for holds in (is_usable, is_rising))
    return float(wall), float(edge)


@np.errstate(all="ignore")
def _sliding_home(cost: Objective, alpha: float, starts: Sequence[float], homes: Sequence[float]) -> Runs:
    """Runs that reach these bottoms without overshooting: with this α if it does that, or else a smaller. Or none."""
    w = np.linspace(min(*starts, *homes), max(*starts, *homes), 400)
    sharpest = float(np.abs(np.gradient(cost.gradient(w[:, None])[:, 0], w)).max())
    if not 0 < sharpest < math.inf:
        return ()
    for each in alpha, rounded(0.5 / sharpest), rounded(0.9 / sharpest):
        runs = released(cost, each, np.c_[list(starts)], _STEPS)
        if len(runs) == len(starts) and all(map(_slides_to, runs, homes)):
            return tuple(runs)
    return ()


def _slides_to(run: Trajectory, home: float) -> bool:
    left = (run.points[:, 0] - home) / (run.points[0, 0] - home)
    return bool(not run.exit and left.min() > -1e-6 and left[1] > 0.2 and left[-1] < 1e-4)


def _lone_approach(cost: Objective, minima: Sequence[float], alpha: float) -> Trajectory | None:
    if len(minima) != 1 or not _is_smooth_bottom(cost, minima[0]):
        return None
    return next(iter(_sliding_home(cost, alpha, [start_on_curve(cost)], minima)), None)
