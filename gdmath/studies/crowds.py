"""Many runs on one cost, and where they gather."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import ARRIVED
from gdmath.objective import Array, Objective
from gdmath.studies.sweeps import Negated
from gdmath.verify import verify


@np.errstate(all="ignore")
def released(cost: Objective, alpha: float, starts: Array, steps: int) -> list[Trajectory]:
    """A verified run from each start at which the cost has a slope."""
    is_usable = np.isfinite(np.column_stack([cost.cost(starts), cost.gradient(starts)])).all(axis=1)
    runs = [descend(cost, Plain(alpha), start, steps) for start in starts[is_usable]]
    for run in runs:
        verify(run)
    return runs


@np.errstate(all="ignore")
def destinations(cost: Objective, alpha: float, starts: Array, steps: int) -> Array:
    """Where plain descent ends from each of very many starts. NaN for one that left the domain."""
    points = starts
    for _ in range(steps):
        points = points - alpha * cost.gradient(points)
    return np.where(np.isfinite(cost.cost(points))[..., None], points, np.nan)


@np.errstate(all="ignore")
def summits_between(cost: Objective, minima: Sequence[float]) -> list[float]:
    """Of a curve: the top of each ridge, where that is a level point and no pole."""
    found = []
    for left, right in pairwise(sorted(minima)):
        w = np.linspace(left, right, 2001)[:, None]
        top = minimum_below(Negated(cost), w[np.nanargmax(cost.cost(w))])
        if top is not None and left < top[0] < right and not descend(cost, Plain(1), top, 1).gradients.any():
            found.append(float(top[0]))
    return found


@dataclass(frozen=True)
class Gathering:
    """The minima at which runs have ended, the most crowded first."""

    minima: Array
    reach: float
    """How near to one counts as there."""

    @classmethod
    def of(cls, runs: Sequence[Trajectory], most: int = 6) -> "Gathering":
        cost = runs[0].objective
        ends = np.array([run.points[-1] for run in runs if not run.exit])
        reach = ARRIVED * float(np.ptp([run.points[0] for run in runs], axis=0).max())
        found = np.empty((0, len(cost.names)))
        tried = np.zeros(len(ends), bool)
        for _ in range(most):
            if tried.all():
                break
            with np.errstate(over="ignore"):
                are_near = np.abs(ends[:, None] - ends).max(axis=2) <= 2 * reach
            busiest = int((are_near & ~tried & ~tried[:, None]).sum(axis=1).argmax())
            tried |= are_near[busiest]
            end = ends[busiest]
            bottom = minimum_below(cost, end) if np.abs(end).max() < 1e30 else None
            if bottom is not None and np.abs(bottom - end).max() <= reach and cls(found, reach).index_of(bottom) < 0:
                found = np.vstack([found, bottom])
        return cls(found, reach)

    @np.errstate(all="ignore")
    def index_of(self, ends: Array) -> np.ndarray:
        """Of the nearest minimum within reach of each point, or −1."""
        if not len(self.minima):
            return np.full(ends.shape[:-1], -1)
        distances = np.abs(ends[..., None, :] - self.minima).max(axis=-1)
        return np.where(distances.min(axis=-1) <= self.reach, distances.argmin(axis=-1), -1)
