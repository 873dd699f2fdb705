"""The example that the slopes are worked out on, and which parts of the argument hold for the runs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdmath import Outcome, SquaredError, Trajectory, descend
from gdmath.data import Convention
from gdmath.models.regression import line_of
from gdmath.studies.choices import rounded
from gdmath.verify import verified

MOST_DRAWN = 60
_FEW_STEPS = 3
_WIDEST_SWING = 6
"""A diverging run is played until its swing about the data has grown by this factor."""
_LEAST_TREND = 0.2
"""Under this correlation, the flat line is too near the best one to be seen turning."""


def reach_of(cost: SquaredError) -> float:
    """The x at the long end of the lever, which is the positive end unless that is much the shorter."""
    x = cost.x[cost.data.sample(MOST_DRAWN), 0]
    if not x.any():
        x = cost.x[:, 0]
    return float(x.max() if x.max() > -0.3 * x.min() else x.min())


@dataclass(frozen=True)
class Example:
    """One row, with x as descent sees it, and a line that passes above it."""

    row: int
    x: float
    y: float
    line: tuple[float, float]

    @classmethod
    def of(cls, cost: SquaredError) -> "Example":
        shares = cost.x[:, 0] / reach_of(cost)
        row = int(np.where(shares > 0, np.abs(shares - 0.6), np.inf).argmin())
        x, y = float(cost.x[row, 0]), float(cost.y[row])
        miss = max(1.8 * float(cost.y.std()), 1e-12 * abs(y)) if np.ptp(cost.y) else abs(y) / 2 or 1
        w = rounded(0.4 * miss / abs(x))
        b = round(y + miss - w * x, 1 - math.floor(math.log10(miss)))
        return cls(row, x, y, (w, b))

    @property
    def miss(self) -> float:
        w, b = self.line
        return w * self.x + b - self.y


def flat_line(cost: SquaredError) -> tuple[float, float]:
    """At the mean of y, where the misses cancel."""
    return 0, float(cost.y.mean())


def default_starts(cost: SquaredError) -> list[tuple[float, float]]:
    """The example's line, one that is as far below the data as that is above, and the flat one."""
    w, b = Example.of(cost).line
    mean_miss = float(np.mean(w * cost.x[:, 0] + b - cost.y))
    return [(w, b), (w, b - rounded(2 * mean_miss, 2)), flat_line(cost)]


@dataclass(frozen=True)
class Study:
    runs: tuple[Trajectory, ...]
    has_own_starts: bool

    @property
    def cost(self) -> SquaredError:
        return line_of(self.runs[0].objective)

    @property
    def convention(self) -> Convention:
        return self.cost.data.convention

    @cached_property
    def example(self) -> Example:
        return Example.of(self.cost)

    @cached_property
    def flat(self) -> Trajectory:
        """The puzzle's run. It is the last of the default ones, and otherwise takes the same α and steps."""
        run = self.runs[-1]
        if self.has_own_starts:
            run = descend(self.cost, run.optimizer, flat_line(self.cost), run.allowed)
        return verified(run)

    @cached_property
    def rows(self) -> np.ndarray:
        """Those that are drawn beside the example."""
        rows = self.cost.data.sample(MOST_DRAWN)
        return np.asarray(rows[rows != self.example.row])

    @property
    def subject(self) -> str:
        """Only in their raw units do small and big houses have short and long levers."""
        if self.cost.standardised:
            return "scaled"
        return "houses" if self.cost.data.builtin else ""

    @property
    def can_count_nudges(self) -> bool:
        """Whether x = 1 and x = 2 are in the close view, and left of the square."""
        return 2 <= self.example.x <= 3.2

    def lifted(self, share: float) -> tuple[float, float]:
        """The example's line, with b nudged by this share of the miss."""
        w, b = self.example.line
        return w, b + share * self.example.miss

    def tilted(self, share: float) -> tuple[float, float]:
        """The same for w. Where nudges cannot be counted, it is one that opens the miss by twice that share."""
        w, b = self.example.line
        nudge = share * self.example.miss
        return w + (nudge if self.can_count_nudges else 2 * nudge / self.example.x), b

    def pulled_down(self, share: float) -> tuple[float, float]:
        """The example's line, turned until the long end of the lever has dropped by this share of the miss."""
        w, b = self.example.line
        return w - share * self.example.miss / reach_of(self.cost), b

    @property
    def few_steps(self) -> int:
        return min(_FEW_STEPS, self.runs[0].steps)

    @property
    def is_unstable(self) -> bool:
        return any(run.outcome in (Outcome.DIVERGES, Outcome.CYCLES) for run in (*self.runs, self.flat))

    @np.errstate(all="ignore")
    def steps_played(self, run: Trajectory) -> int:
        """Of a run from a start. Once one diverges they all stop, so that the lines and the data share the frame."""
        ends = np.array([[self.cost.x.min(), self.cost.x.max()], [1, 1]])
        last = run.steps
        for other in self.runs:
            if other.outcome is Outcome.DIVERGES:
                swings = np.abs(other.points @ ends - self.cost.y.mean()).max(axis=1)
                too_wide = np.flatnonzero(swings > _WIDEST_SWING * max(swings[0], np.ptp(self.cost.y)))
                last = min(last, max(int(too_wide[0]), _FEW_STEPS) if too_wide.size else other.steps)
        return last

    @property
    def is_seen_to_sink(self) -> bool:
        """Whether the flat line arrives, and visibly lowers b on its way."""
        first, last = self.flat.points[[0, -1], 1]
        return self.subject == "houses" and self.ending([self.flat]) == "best" and first - last > self.cost.y.std()

    @property
    def last_visible_step(self) -> int:
        """Of the flat line's run. The steps after it move the line too little to be seen."""
        left = self.flat.costs - self.flat.costs[-1]
        return int(np.argmax(left <= 1e-3 * left[0]))

    @property
    def lines_meet(self) -> bool:
        return len(self.runs) > 1 and self.ending(self.runs) == "best"

    @property
    def has_a_puzzle(self) -> bool:
        if self.is_unstable or not np.ptp(self.cost.y):
            return False
        return bool(abs(np.corrcoef(self.cost.x[:, 0], self.cost.y)[0, 1]) >= _LEAST_TREND)

    @property
    def plays_the_starts(self) -> bool:
        """To their ends. Otherwise the puzzle's run is the one that finishes."""
        return self.has_own_starts or not self.has_a_puzzle

    @np.errstate(all="ignore")
    def ending(self, runs: Sequence[Trajectory]) -> str:
        for outcome in Outcome.DIVERGES, Outcome.CYCLES:
            if any(run.outcome is outcome for run in runs):
                return f"unstable_{outcome}"
        return "best" if all(self.cost.is_best(run.points[-1]) for run in runs) else "unfinished"
