"""Every run that the film shows, and which parts of its argument hold for them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gdclips.narration import findings
from gdclips.narration.numbers import brief, exact, unit_for
from gdmath import Formula, Plain, Trajectory, descend, minimum_below
from gdmath.studies.choices import rounded
from gdmath.studies.sweeps import Negated
from gdmath.verify import verified

SIZE, PRICE = 1, 4
ONE_HOUSE = f"(w-{PRICE})^2"
"""The squared miss of f(x) = wx, on one house of that size and price."""
TOO_HIGH, TOO_LOW = 6.0, 1.0
"""The values of w at which that model is shown."""
TWO_VALLEYS = "0.08(w-1)^2(w-7)^2 + 0.56w"
"""At w = 5 its slope is −2, which leads away from the deeper valley."""


@dataclass(frozen=True)
class Nudge:
    size: float
    change: float
    """In the cost, to the digits that are spoken."""


@dataclass(frozen=True)
class Walls:
    """The slope is negative from `left` to the bottom, and positive from there to `right`."""

    left: float
    bottom: float
    right: float


@dataclass(frozen=True)
class Study:
    runs: tuple[Trajectory, ...]
    has_a_model: bool
    nudge: Nudge | None
    valley: Walls | None
    climbs: tuple[Trajectory, ...]
    """Runs that add the slope: from the first start, and from the second if its slope has the other sign."""
    hidden: Trajectory
    """On the curve of the closing question."""

    @classmethod
    def of(cls, runs: tuple[Trajectory, ...], has_a_model: bool) -> Self:
        climbs = []
        if first := _climb(runs[0], steps=2):
            climbs.append(first)
            if _are_opposite(runs) and (second := _climb(runs[1], steps=1)):
                climbs.append(second)
        hidden = verified(descend(Formula(TWO_VALLEYS), Plain(0.25), 5, 6))
        return cls(runs, has_a_model, _nudge(runs[0]), _valley(runs), tuple(climbs), hidden)

    @property
    def start(self) -> float:
        return start_of(self.runs[0])

    @property
    def sign(self) -> str:
        return sign_of(self.runs[0])

    @property
    def first_arrow(self) -> float:
        """Where the slope is first drawn as an arrow: on the valley's right wall, from which it is then dragged."""
        valley = self.valley
        if not valley or (valley.bottom + valley.right) / 2 <= self.start <= valley.right:
            return self.start
        return (valley.bottom + 2 * valley.right) / 3

    def side_of(self, run: Trajectory) -> str:
        if run is self.runs[0]:
            return "first"
        return "other_side" if self._share_a_valley() else ""

    def _share_a_valley(self) -> bool:
        """From opposite sides."""
        if not (self.valley and _are_opposite(self.runs)):
            return False
        bottom = minimum_below(self.runs[1].objective, self.runs[1].points[0])
        return bottom is not None and self._is_the_bottom(bottom[0])

    def _is_the_bottom(self, w: float) -> bool:
        valley = self.valley
        return valley is not None and abs(w - valley.bottom) < 0.01 * (valley.right - valley.left)

    @property
    def both_settle(self) -> bool:
        if not (self._share_a_valley() and all(run.has_arrived and run.steps > 1 for run in self.runs)):
            return False
        return all(self._is_the_bottom(run.points[-1, 0]) for run in self.runs)

    @property
    def numbers(self) -> dict[str, str]:
        numbers = {"house_size": exact(SIZE), "house_price": exact(PRICE)}
        numbers |= {"tried": exact(TOO_HIGH), "miss": exact(TOO_HIGH * SIZE - PRICE)}
        if nudge := self.nudge:
            numbers |= {"nudge": brief(nudge.size), "change": brief(abs(nudge.change))}
            numbers["ratio"] = brief(nudge.change / nudge.size)
        return numbers


def start_of(run: Trajectory) -> float:
    return float(run.points[0, 0])


def slope_of(run: Trajectory) -> float:
    return float(run.gradients[0, 0])


def sign_of(run: Trajectory) -> str:
    return findings.slope_cases(run)[0]


def _are_opposite(runs: tuple[Trajectory, ...]) -> bool:
    return {sign_of(run) for run in runs} == {"positive", "negative"}


@np.errstate(all="ignore")
def _climb(run: Trajectory, steps: int) -> Trajectory | None:
    """As many of these steps as raise the cost, by enough for floats to show and by little enough to frame."""
    climb = descend(Negated(run.objective), run.optimizer, run.points[0], min(steps, run.allowed))
    w, costs = climb.points[:, 0], -climb.costs
    rises = np.diff(costs)
    is_shown = (rises > 1e-9 * np.abs(costs[:-1])) & (np.abs(np.diff(w)) > 1e-9 * np.abs(w[:-1]))
    is_shown &= (rises < 1e30) & (rises <= 20 * rises[:1])
    # A step that leaps a hilltop would not be seen to climb.
    is_shown &= np.sign(climb.gradients[1:, 0]) == np.sign(climb.gradients[0, 0])
    shown = int(np.argmin(np.append(is_shown, False)))
    return verified(climb.restarted(run.points[0], shown)) if shown else None


@np.errstate(all="ignore")
def _nudge(run: Trajectory) -> Nudge | None:
    """The largest power of ten, from a hundredth of w or so, over which the curve looks straight."""
    start, slope = start_of(run), slope_of(run)
    for size in unit_for(max(abs(start), 1)) / 10.0 ** np.arange(8):
        offsets = size * np.array([1, -3, 3])
        changes = run.objective.cost(start + offsets[:, None]) - run.costs[0]
        has_digits = abs(changes[0]) > max(1e-10 * abs(run.costs[0]), 1e-30)
        if has_digits and np.allclose(changes / offsets, slope, rtol=0.02, atol=0):
            return Nudge(rounded(size), rounded(changes[0], 2 if abs(changes[0]) < 100 else 3))
    return None


@np.errstate(all="ignore")
def _valley(runs: tuple[Trajectory, ...]) -> Walls | None:
    """Round the bottom below the first start, as wide as the starts if its walls reach that far."""
    cost = runs[0].objective
    if (found := minimum_below(cost, runs[0].points[0])) is None:
        return None
    bottom = float(found[0])
    farthest = max(abs(start_of(run) - bottom) for run in runs)
    if farthest <= 1e-6 * abs(bottom):
        return None
    for reach in farthest / 1.5 ** np.arange(8):
        w = bottom + reach * np.linspace(-1, 1, 400)[:, None]
        slopes = cost.gradient(w)[:, 0]
        has_walls = np.all(slopes[:200] < 0) and np.all(slopes[200:] > 0) and np.isfinite(cost.cost(w)).all()
        # One wall's arrows must not dwarf the other's.
        if has_walls and 0.25 < -slopes.min() / slopes.max() < 4:
            return Walls(float(bottom - reach), bottom, float(bottom + reach))
    return None
