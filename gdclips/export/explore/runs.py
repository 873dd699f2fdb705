"""One rule's runs as the page holds them: their numbers, and what became of each."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from gdclips.export.explore.grid import Grid
from gdclips.export.explore.packing import packed
from gdmath import Objective, Optimizer
from gdmath.descent.bundle import Bundle
from gdmath.judging.curvature import kind_of_level_point
from gdmath.judging.fates import FURTHER, Fates, Valleys
from gdmath.studies.races import HOLD

_VERIFIED = 24
"""So many runs of a page pass the checks that a film's do. All are made by the same lines of code."""


@dataclass(frozen=True)
class Runs:
    """The first axis of each array is that of the starts, and the second that of α."""

    numbers: np.ndarray
    """By column and then by step, packed."""
    findings: dict[str, np.ndarray]

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, cost: Objective, rule: Optimizer, grid: Grid, valleys: Valleys) -> Self:
        alphas, steps = grid.alphas(rule), grid.steps
        bundle = Bundle.of(cost, rule, alphas, grid.starts, steps + (HOLD if grid.is_a_race else FURTHER))
        for row in np.linspace(0, len(bundle.alphas) - 1, max(_VERIFIED // len(grid.rules), 2), dtype=int):
            bundle.verify(row, steps)
        fates = (Fates.of_race if grid.is_a_race else Fates.of_descent)(bundle, steps, valleys)

        shown = np.s_[:, : steps + 1]
        columns = [bundle.points[shown], bundle.costs[shown][..., None]]
        if grid.construction != "race":
            columns.append(bundle.directions[shown])
        if grid.construction == "gaps":
            columns.append(bundle.points[shown] - _bottoms(bundle, fates, valleys)[:, None])
        lengths = np.minimum(bundle.lengths, steps + 1)
        values = np.nan_to_num(np.concatenate(columns, axis=-1).swapaxes(1, 2), posinf=0, neginf=0)
        numbers = packed(values, grid.digits) * (np.arange(steps + 1) < lengths[:, None, None])

        cases = fates.cases.reshape(len(grid.starts), -1).copy()
        for index in np.flatnonzero(cases[:, 0] == "still"):
            cases[index] = f"still_{kind_of_level_point(cost, grid.starts[index])}"
        findings = {"length": lengths, "turn": fates.turns, "home": fates.homes, "arrival": fates.arrivals}
        by_start = {name: each.reshape(cases.shape) for name, each in findings.items()}
        return cls(numbers.reshape(*cases.shape, *numbers.shape[1:]), {"fate": cases, **by_start})

    def told(self, starts: list[int]) -> dict[str, Any]:
        return {name: each[starts].tolist() for name, each in self.findings.items()}


def _bottoms(bundle: Bundle, fates: Fates, valleys: Valleys) -> np.ndarray:
    """From which gaps are measured: that of the valley in which a run ends, or else starts. NaN if there is none."""
    first = valleys.holding(bundle.objective, bundle.points[:, 0])
    has_settled = (fates.homes >= 0) & np.isin(fates.cases, ("glides", "overshoots"))
    return np.asarray(np.vstack([valleys.minima, [np.nan]])[np.where(has_settled, fates.homes, first)])
