"""Which runs the page holds: every α from every start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gdclips.export.explore.ground import SampledCost
from gdclips.narration import facts
from gdmath import Trajectory, descend, verify
from gdmath.objective import Array
from gdmath.studies import grids
from gdmath.studies.choices import rounded

SIZES = {"curve": (80, [60], 60), "map": (50, [7, 6], 200), "race": (31, [8, 6], 150)}
"""The most values of α, starts along each parameter, and steps. With these a page is usually just within its size."""


@dataclass(frozen=True)
class Grid:
    settings: list[float]
    """Each α; in a race, each factor by which all are multiplied."""
    starts: Array
    steps: int
    digits: int
    is_a_race: bool

    @classmethod
    def around(cls, runs: Sequence[Trajectory], ground: SampledCost, is_a_race: bool) -> "Grid":
        first = runs[0]
        if len(ground.spans) == 1:
            kind = "curve"
        elif is_a_race:
            kind = "race"
        else:
            kind = "map"
        alphas, lattice, most_steps = SIZES[kind]
        settings = grids.factors_around_one(alphas) if is_a_race else grids.alphas_around(runs, alphas)
        starts = grids.starts_within(first, ground.spans, lattice)
        starts = starts[ground.holds(starts) | np.all(starts == first.points[0], axis=1)]
        steps = min(first.allowed, most_steps)
        digits = max(facts.digits_for(first), facts.cost_digits(first))
        if is_a_race:
            digits -= 1
        return cls(settings, starts, steps, digits, is_a_race)

    def first_setting(self, run: Trajectory) -> int:
        return self.settings.index(1 if self.is_a_race else run.alpha)

    def first_start(self, run: Trajectory) -> int:
        return int(np.abs(self.starts - run.points[0]).sum(axis=1).argmin())

    def run(self, model: Trajectory, setting: float, start: Array) -> Trajectory:
        alpha = setting
        if self.is_a_race:
            alpha = model.alpha if setting == 1 else rounded(setting * model.alpha, 2)
        run = descend(model.objective, replace(model.optimizer, alpha=alpha), start, self.steps)
        verify(run)
        return run
