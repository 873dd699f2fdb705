"""Which way is down? A bump is fitted to two humps, by feeling the slopes of its cost and stepping against them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdmath import Formula, Trajectory
from gdmath.objective import Array
from gdmath.studies import scenarios
from gdmath.studies.crowds import Gathering, destinations, released

MISFIT = "b^2 - 2b(exp(-(w+2.5)^2/4) + 0.75exp(-(w-2.5)^2/4)) + 1.5654"
"""The sum of the squared misses of `bump` on `humps`, up to a constant factor."""
_STARTS = (-0.77, 0.925), (0.7, 0.925)
"""At the first, the slopes are 0.6 and 0.8, so the steepest is 1. The second is just across the ridge."""
_RAIN_STEPS, _DROPS = 300, 40


def bump(x: Array, w: float, b: float) -> Array:
    return np.asarray(b * np.exp(-((x - w) ** 2) / 2))


def humps(x: Array) -> Array:
    return bump(x, -2.5, 1) + bump(x, 2.5, 0.75)


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, two neighbours.", most=2)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to arrive.")
    cost: str = params.surface(MISFIT)

    construction = "basins"

    def runs(self) -> scenarios.Runs:
        is_ours = self.cost == MISFIT
        starts = self.start or (_STARTS if is_ours else ())
        alpha = self.alpha or (0.4 if is_ours else None)
        return scenarios.neighbours(Formula(self.cost, surface=True), alpha, starts, self.steps)


class Rain:
    """Runs like `run` from all over a rectangle, given by two corners, and the valleys in which they end."""

    def __init__(self, run: Trajectory, low: Array, high: Array) -> None:
        self._run, self._low, self._size = run, low, high - low
        # Evenly but in no rows: a lattice on the golden ratio.
        numbers = np.arange(0.5, _DROPS)
        starts = low + (0.05 + 0.9 * np.c_[numbers / _DROPS, numbers * 0.618034 % 1]) * self._size
        self.runs = released(run.objective, run.alpha, starts, _RAIN_STEPS) or [run]
        self.gathering = Gathering.of(self.runs, most=5)
        self.homes = self.gathering.index_of(np.array([each.landing(each.moves - 1) for each in self.runs]))

    @property
    def case(self) -> str:
        """Empty unless nearly all of them come to rest in valleys."""
        if np.mean(self.homes >= 0) < 0.9:
            return ""
        if len(self.gathering.minima) > 1:
            return "several"
        return "one" if min(self.homes) == 0 else ""

    def inks_of_valleys(self, walks: Sequence[Trajectory], inks: Sequence[str]) -> list[str]:
        """The `walks` have the first inks, and a valley takes that of the first to end in it."""
        taken: dict[int, str] = {}
        for walk, ink in zip(walks, inks, strict=False):
            end = walk.verdict.minimum if walk.has_arrived else None
            if end is not None and (valley := int(self.gathering.index_of(end))) >= 0:
                taken.setdefault(valley, ink)
        spare = (ink for ink in inks if ink not in taken.values())
        return [taken.get(valley) or next(spare) for valley in range(len(self.gathering.minima))]

    def basins(self, size: int = 120) -> np.ndarray:
        """For a grid of starts, the index of the minimum at which each ends, or −1."""
        shares = np.stack(np.meshgrid(*[np.linspace(0, 1, size)] * 2, indexing="ij"), axis=-1)
        ends = destinations(self._run.objective, self._run.alpha, self._low + shares * self._size, _RAIN_STEPS)
        return self.gathering.index_of(ends)
