"""The part of the (w, b) plane that a picture covers, chosen from the runs."""

from collections.abc import Sequence
from dataclasses import dataclass

import contourpy
import numpy as np

from gdclips.stage.replay import need
from gdclips.stage.viewport import Span, Window, padded
from gdmath import Objective, Outcome, Trajectory, minimum_below
from gdmath.objective import Array


@dataclass(frozen=True)
class Region:
    cost: Objective
    w: Span
    b: Span
    minima: tuple[Array, ...] = ()
    """Those that the runs make for."""

    @classmethod
    def of_paths(cls, runs: Sequence[Trajectory], margin: float = 0.25) -> "Region":
        """Close round the paths and the minima that they make for."""
        need(runs, 2, "Region")
        featured = _featured(runs)
        w, b = featured.T
        minima = tuple(run.verdict.minimum for run in runs if run.verdict.minimum is not None)
        least = 0.4 * np.ptp(featured, axis=0).max() if runs[0].objective.only_minimum() is None else 0
        return cls(runs[0].objective, _at_least(padded(w, margin), least), _at_least(padded(b, margin), least), minima)

    @classmethod
    def of_bowl(cls, runs: Sequence[Trajectory], zoom: bool = False) -> "Region":
        """Centred on the one minimum, with the whole rim in view unless the paths would be lost. A map may `zoom`."""
        cost = runs[0].objective
        bottom = cost.only_minimum()
        if bottom is None or len(bottom) != 2:
            return cls.of_paths(runs)
        hessian, depth = cost.hessian(bottom), rim_height(runs) - cost.cost(bottom)
        across = np.sqrt(2 * depth / np.diag(hessian))
        with np.errstate(all="ignore"):
            whole = across / np.sqrt(1 - hessian[0, 1] ** 2 / hessian[0, 0] / hessian[1, 1])
        close = np.maximum(1.25 * np.abs(_featured(runs) - bottom).max(axis=0), 0.8 * across)
        shows_the_rim = np.all(whole < (1.5 if zoom else 8) * close)
        reach = 1.03 * whole if shows_the_rim else close
        w, b = (bottom + np.outer([-1, 1], reach)).T
        return cls(cost, padded(w, 0), padded(b, 0))

    @property
    def window(self) -> Window:
        return Window(self.w, self.b)

    @np.errstate(all="ignore")
    def shares(self, points: Array) -> Array:
        """Points as fractions of the region's width and depth."""
        low, high = np.transpose([self.w, self.b])
        return np.asarray(np.nan_to_num((points - low) / (high - low), nan=1e6).clip(-1e6, 1e6))

    def points(self, shares: Array) -> Array:
        low, high = np.transpose([self.w, self.b])
        return np.asarray(low + shares * (high - low))

    @np.errstate(all="ignore")
    def grid(self, columns: int, rows: int | None = None) -> tuple[Array, Array]:
        """Points and their costs, with w along the first axis. Undefined costs are NaN."""
        planes = np.empty((2, columns, rows or columns))
        planes[0], planes[1] = np.linspace(*self.w, columns)[:, None], np.linspace(*self.b, rows or columns)
        points = np.moveaxis(planes, 0, -1)
        costs = self.cost.cost(points)
        return points, np.where(np.isfinite(costs), costs, np.nan)

    @property
    def least(self) -> float:
        """The height from which rings and colours are counted."""
        bottom = self.cost.only_minimum()
        if bottom is not None:
            return float(self.cost.cost(bottom))
        inside = [each for each in self.minima if np.all((self.shares(each) >= 0) & (self.shares(each) <= 1))]
        return float(np.nanmin([*self.grid(141)[1].ravel(), *map(self.cost.cost, inside)]))

    def roots(self, columns: int, least: float, rows: int | None = None) -> tuple[Array, Array]:
        """The root of a bowl's height is a cone, which a grid resolves smoothly even in a narrow canyon."""
        points, costs = self.grid(columns, rows)
        return points, np.sign(costs - least) * np.sqrt(np.abs(costs - least))

    @np.errstate(all="ignore")
    def ring_through(self, point: Array) -> Array:
        """The contour that passes nearest to the point, at its cost."""
        points, costs = self.grid(201)
        lines = contourpy.contour_generator(points[..., 0], points[..., 1], costs).lines(float(self.cost.cost(point)))
        rings = [np.asarray(line) for line in lines] or [np.array([point, point])]
        return min(rings, key=lambda ring: np.hypot(*(ring - point).T).min())

    def shade_range(self, least: float, percentile: float = 85) -> Span:
        """The roots that get the deepest and the palest colour."""
        roots = self.roots(41, least)[1]
        roots = roots[np.isfinite(roots)] if np.isfinite(roots).any() else np.array([0.0, 1.0])
        return padded([roots.min(), np.percentile(roots, percentile)], 0)


def rim_height(runs: Sequence[Trajectory]) -> float:
    """A cost a little above the highest start: where a bowl is cut off."""
    cost = runs[0].objective
    bottom = cost.only_minimum()
    assert bottom is not None
    least = float(cost.cost(bottom))
    depth = max(float(run.costs[0]) for run in runs) - least
    climbs = any(run.outcome is Outcome.DIVERGES for run in runs)
    if not depth > 1e-12 * least:
        depth = least or 1
    return least + (3 if climbs else 1.3) * depth


def _featured(runs: Sequence[Trajectory]) -> Array:
    """A run that flies off has a say only until it has gone a few times as far as it needed to."""
    found = []
    for run in runs:
        start, bottom = run.points[0], minimum_below(run.objective, run.points[0])
        reach = np.abs(start - bottom).max() if bottom is not None else 0
        reach = reach or max(np.abs(start).max(), 1)
        is_near = np.abs(run.points - start).max(axis=1) <= (2.5 if run.outcome is Outcome.DIVERGES else 6) * reach
        found.append(run.points[is_near])
        if bottom is not None and np.any(bottom != start):
            found.append(bottom[None])
        else:
            found.append(start + np.c_[[-0.5, 0.5]] * reach)
    return np.vstack(found)


def _at_least(span: Span, width: float) -> Span:
    return padded(span, max(0, width / (span[1] - span[0]) - 1) / 2)
