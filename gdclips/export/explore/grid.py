"""Which runs the page holds: each rule, with every α, from every start."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from gdclips.export.explore.ground import SampledCost
from gdclips.inputs.params import Construction
from gdclips.narration import facts
from gdmath import Optimizer, Trajectory
from gdmath.objective import Array
from gdmath.studies import grids
from gdmath.studies.choices import rounded

SIZES = {
    "curve": (80, [60], 60),
    "map": (40, [7, 6], 200),
    "race": (21, [9, 7], 150),
    "momentum": (30, [7, 5], 100),
}
"""The most values of α, starts along each parameter, and steps. With these a page is usually within its size."""
_BETAS = 0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95


@dataclass(frozen=True)
class Grid:
    rules: list[Optimizer]
    """The racers, or momentum with each β, or plain descent alone."""
    settings: list[float]
    """Each α; in a race, each factor by which all are multiplied."""
    starts: Array
    """The lesson's own is the first."""
    steps: int
    digits: int
    construction: Construction

    @classmethod
    def around(cls, runs: Sequence[Trajectory], ground: SampledCost, construction: Construction) -> Self:
        first = runs[0]
        kind = construction if construction in SIZES else "curve" if len(ground.spans) == 1 else "map"
        alphas, lattice, most_steps = SIZES[kind]
        digits = max(facts.digits_for(first), facts.cost_digits(first))
        if construction == "race":
            rules, settings, digits = [run.optimizer for run in runs], grids.factors_around_one(alphas), digits - 1
        elif construction == "momentum":
            rule: Any = runs[-1].optimizer
            rules = [replace(rule, beta=beta) for beta in sorted({*_BETAS, rule.beta})]
            # Momentum stays stable up to 1 + β times plain descent's limit.
            settings, digits = grids.alphas_around(runs, alphas, reach=2), digits - 1
        else:
            rules, settings = [first.optimizer], grids.alphas_around(runs, alphas)

        starts = grids.starts_within(first, ground.spans, lattice)
        starts = np.vstack([first.points[:1], starts[ground.holds(starts) & np.any(starts != first.points[0], axis=1)]])
        return cls(rules, settings, starts, min(first.allowed, most_steps), digits, construction)

    @property
    def is_a_race(self) -> bool:
        return self.construction in ("race", "momentum")

    def alphas(self, rule: Optimizer) -> list[float]:
        if self.construction != "race":
            return self.settings
        return [rule.alpha if factor == 1 else rounded(factor * rule.alpha, 2) for factor in self.settings]

    def with_starts(self, level: Array, size: Array) -> Self:
        """With those starts after the lesson's own, in place of any that would be drawn on top of them."""
        own, others = self.starts[:1], self.starts[1:]
        level = level[np.abs((level - own) / size).max(axis=1) > 1e-9]
        is_clear = (np.abs((others[:, None] - level) / size).max(axis=2) > 0.008 * len(size) ** 2).all(axis=1)
        return replace(self, starts=np.vstack([own, level, others[is_clear]]))
