"""A walker on a hilly cost: look round, take the steepest way down, repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdmath import Formula, Trajectory
from gdmath.objective import Array
from gdmath.studies import scenarios
from gdmath.studies.crowds import Gathering, destinations, released

HILLS = "1.2 + exp(-(w^2+(b-2)^2)/2) - 0.85exp(-((w+2)^2+b^2)/3) - 0.6exp(-((w-2.2)^2+b^2)/2) + 0.01(w^2+b^2)"
_RAIN_STEPS = 400


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, two neighbours.", most=2)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to arrive.")
    cost: str = params.surface(HILLS)

    def runs(self) -> scenarios.Runs:
        own = self.cost != HILLS
        starts = self.start or (() if own else ((-0.5, 1.6), (0.6, 1.6)))
        alpha = self.alpha or (None if own else 0.5)
        return scenarios.neighbours(Formula(self.cost, surface=True), alpha, starts, self.steps)


class Rain:
    """Runs like `run` from all over a rectangle, given by two corners, and the valleys in which they end."""

    def __init__(self, run: Trajectory, low: Array, high: Array) -> None:
        self._run, self._low, self._size = run, low, high - low
        # Evenly but in no rows, as the seeds of a sunflower lie.
        seeds = np.sqrt(np.arange(0.5, 60) / 60) * np.exp(2.39996j * np.arange(60))
        starts = low + (0.5 + 0.45 * np.c_[seeds.real, seeds.imag]) * self._size
        self.runs = released(run.objective, run.alpha, starts, _RAIN_STEPS) or [run]
        self.gathering = Gathering.of(self.runs, most=5)
        self.homes = self.gathering.index_of(np.array([each.landing(each.moves - 1) for each in self.runs]))

    @property
    def case(self) -> str:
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
