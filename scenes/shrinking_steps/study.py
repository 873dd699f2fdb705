"""Every run and finding that the film shows, and how much of its argument holds for this request."""

import math
from dataclasses import dataclass

import numpy as np

from gdclips.narration.numbers import brief
from gdmath import Formula, Plain, Trajectory, descend, minimum_below
from gdmath.descent.optimizers import EqualSteps
from gdmath.studies.choices import rounded
from gdmath.studies.sweeps import varied

WORKED = 3
"""The steps that get a triangle."""
_FOLLOWED = 45
"""Steps: enough to cross all but a thousandth of the gap, at the smallest share."""
_SHARES = 0.149, 0.801
"""Of the gap. Outside these, the steps are too alike or too few to be laid end to end."""


@dataclass(frozen=True)
class Puzzle:
    """A valley in which descent slows down, while a fixed stride bounces."""

    bottom: float
    floor: float
    """The cost there."""
    rival: Trajectory
    corner: Trajectory
    """Descent with the same α, in the V whose slope makes it take the rival's steps."""
    starts_alike: bool
    share: float | None
    """Of the gap, that every step covers. Only a parabola has one."""

    @property
    def gap(self) -> float:
        return float(self.rival.points[0, 0]) - self.bottom

    @property
    def crossing(self) -> int:
        """The rival's first step over the bottom."""
        return math.ceil(abs(self.gap) / self.rival.alpha)

    def steps_to_leave(self, remainder: float) -> int:
        """Until about this share of the gap is left."""
        assert self.share
        return round(math.log(remainder) / math.log(1 - self.share))


@dataclass(frozen=True)
class Study:
    run: Trajectory
    walk: Trajectory
    """The same run, carried on for as long as the argument follows it."""
    bottom: float | None
    is_worked: bool
    """Whether its first steps can be drawn as triangles, in one picture."""
    trend: str
    """Of the lengths of those steps: shrink, grow, same or nothing."""
    puzzle: Puzzle | None

    @classmethod
    def of(cls, run: Trajectory) -> "Study":
        found = minimum_below(run.objective, run.points[0])
        bottom = None if found is None else float(found[0])
        if not _can_be_worked(run, bottom):
            return cls(run, run, bottom, False, "", None)
        walk = run if run.steps >= _FOLLOWED else varied(run, steps=_FOLLOWED)
        trend = _trend(run)
        puzzle = _puzzle(walk, bottom) if trend == "shrink" and bottom is not None else None
        return cls(run, walk, bottom, True, trend, puzzle)

    @property
    def start(self) -> float:
        return float(self.run.points[0, 0])

    @property
    def slope(self) -> float:
        return float(self.run.gradients[0, 0])

    def has_eased_in(self, puzzle: Puzzle, step: int) -> bool:
        """By this step, or by its last if that comes sooner."""
        w = self.run.points[min(step, self.run.steps), 0]
        return bool(abs(w - puzzle.bottom) < 0.05 * abs(puzzle.gap))

    @property
    def numbers(self) -> dict[str, str]:
        """As they are spoken and written."""
        if not (self.puzzle and (share := self.puzzle.share)):
            return {}
        return {
            "bend": brief(share / self.run.alpha),
            "share": f"{brief(100 * share)}%",
            "kept": f"{brief(100 - 100 * share)}%",
        }


@np.errstate(all="ignore")
def _can_be_worked(run: Trajectory, bottom: float | None) -> bool:
    if run.steps < WORKED:
        return False
    points, costs = run.points[: WORKED + 1, 0], run.costs[: WORKED + 1]
    lengths = np.abs(np.diff(points))
    rise = lengths[0] * abs(run.gradients[0, 0])
    has_digits = lengths[0] > 1e-5 * np.abs(points).max() and 1e-8 * np.abs(costs).max() < rise < 1e50
    stays_near = lengths.max() <= 3 * lengths[0] and costs.max() - costs[0] <= rise
    return bool(has_digits and stays_near and (bottom is None or lengths[0] <= 3 * abs(points[0] - bottom)))


@np.errstate(all="ignore")
def _trend(run: Trajectory) -> str:
    slopes = np.abs(run.gradients[:WORKED, 0])
    ratios = slopes[1:] / slopes[:-1]
    if np.all((ratios > 0.01) & (ratios < 0.98)):
        return "shrink"
    if np.all(ratios > 1.02):
        return "grow"
    return "same" if np.all(np.abs(ratios - 1) <= 0.02) else ""


def _puzzle(walk: Trajectory, bottom: float) -> Puzzle | None:
    cost, start = walk.objective, walk.points[0]
    gap, first = abs(float(start[0]) - bottom), abs(walk.alpha * float(walk.gradients[0, 0]))
    lengths = np.abs(np.diff(walk.points[:, 0]))
    keeps_slowing = np.all(np.diff(lengths) <= 1e-9 * first)
    left = (walk.points[:, 0] - bottom) / (start[0] - bottom)
    closes_in = left.min() > -1e-9 and left[-1] < 0.1
    if walk.exit or not (keeps_slowing and closes_in and 0.099 * gap < first < gap):
        return None

    # A stride that divides the gap would land on the bottom by luck.
    starts_alike = gap / first < 6 and 0.15 < gap / first % 1 < 0.85
    stride = first if starts_alike else rounded(gap / 2.5, 2)
    rival = descend(cost, EqualSteps(stride), start, _FOLLOWED)
    floor = float(cost.cost(np.array([bottom])))
    straight = Formula(f"{stride / walk.alpha!r} * abs(w - ({bottom!r})) + ({floor!r})")
    corner = descend(straight, Plain(walk.alpha), start, _FOLLOWED)
    if rival.exit or not np.allclose(rival.points, corner.points, rtol=0, atol=1e-6 * gap):
        return None

    can_be_magnified = walk.costs[0] - floor > 1e-5 * abs(floor) and gap > 1e-3 * abs(bottom)
    has_a_share = cost.is_quadratic and _SHARES[0] < first / gap < _SHARES[1] and can_be_magnified
    return Puzzle(bottom, floor, rival, corner, starts_alike, first / gap if has_a_share else None)
