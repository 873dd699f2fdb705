"""The shape of a cost, apart from any run on it: minima, level points and the limit on α."""

from typing import Literal

import numpy as np

from gdmath.objective import Array, Objective

LevelPoint = Literal["minimum", "maximum", "neither"]

_EPSILON = float(np.finfo(float).eps)
# Distances for probing along a ray, close enough together not to step over a valley.
_LADDER = np.geomspace(1e-40, 1e40, 8000)
_SCAN = np.concatenate([-np.geomspace(1e9, 1e-9, 20_000), np.geomspace(1e-9, 1e9, 20_000)])


@np.errstate(all="ignore")
def is_level(objective: Objective, point: Array) -> bool:
    """Is the slope zero, as nearly as floating-point numbers can say? (No float is exactly π.)"""
    rounding = 8 * _EPSILON * (np.abs(np.nan_to_num(objective.hessian(point), posinf=0)) @ np.abs(point))
    return bool(np.all(np.abs(objective.gradient(point)) <= rounding))


@np.errstate(all="ignore")
def kind_of_level_point(objective: Objective, point: Array) -> LevelPoint:
    """Whether the ground first rises or falls in every direction."""
    if objective.only_minimum() is not None:
        return "minimum"
    axes = np.linalg.eigh(np.nan_to_num(objective.hessian(point), posinf=0, neginf=0))[1].T
    diagonals = [a + sign * b for i, a in enumerate(axes) for b in axes[:i] for sign in (1, -1)]
    reach = (np.abs(point).max() or 0.01) * np.geomspace(1e-7, 1e7, 60)[:, None]

    def first_change(direction: Array) -> float:
        slopes = objective.gradient(point + reach * direction) @ direction
        return float(np.sign(next(iter(slopes[slopes != 0]), 0)))

    both_ways = [(first_change(each), first_change(-each)) for each in (*axes, *diagonals)]
    # A line that is level both ways is the floor of a trough, or the crest of a ridge.
    signs = {sign for pair in both_ways if any(pair) for sign in pair}
    return "minimum" if signs == {1} else "maximum" if signs == {-1} else "neither"


@np.errstate(all="ignore")
def end_of_downhill(objective: Objective, point: Array, direction: Array) -> Array | None:
    """Where the ground stops falling along a ray; None if it falls for ever or out of the domain."""
    direction = direction / np.abs(direction).max()
    distances, before = _LADDER, 0.0
    for _ in range(12):
        probes = point + distances[:, None] * direction
        falls = np.isfinite(objective.cost(probes)) & (objective.gradient(probes) @ direction < 0)
        if falls.all():
            return None
        first = int(np.argmin(falls))
        before = distances[first - 1] if first else before
        distances = np.linspace(before, distances[first], 64)
    end = _tidied(objective, probes[first], scale=max(before, np.abs(point).max(), _LADDER[0]))
    return end if np.isfinite(objective.cost(end)) else None


def _tidied(objective: Objective, point: Array, scale: float) -> Array:
    """3.0000000000000004 becomes 3, where 3 is at least as level."""
    tidy = np.array([round(float(value), 12 - int(np.ceil(np.log10(scale)))) + 0.0 for value in point])
    is_steeper = np.abs(objective.gradient(tidy)).max() > np.abs(objective.gradient(point)).max()
    return point if is_steeper and np.isfinite(objective.cost(tidy)) else tidy


@np.errstate(all="ignore")
def minimum_below(objective: Objective, point: Array) -> Array | None:
    """The bottom of the valley that holds `point`; None if downhill leads to no minimum."""
    if (known := objective.only_minimum()) is not None:
        return known
    travelled = 0.0
    for _ in range(1 if len(point) == 1 else 100):
        gradient, hessian = objective.gradient(point), objective.hessian(point)
        if is_level(objective, point) or not np.isfinite(gradient).all():
            break
        curves_up = np.isfinite(hessian).all() and np.linalg.eigvalsh(hessian)[0] > 0
        newton = curves_up and len(point) > 1
        direction = -np.asarray(np.linalg.lstsq(hessian, gradient)[0] if newton else gradient, dtype=float)
        if (lower := end_of_downhill(objective, point, direction)) is None:
            return None
        moved, point = float(np.abs(lower - point).max()), lower
        travelled += moved
        if moved <= 1e-13 * travelled:
            break
    point = np.where(np.abs(point) < _LADDER[0], 0, point)  # Slopes underflow this close to zero.
    return point if kind_of_level_point(objective, point) == "minimum" else None


@np.errstate(all="ignore")
def is_corner(objective: Objective, minimum: Array) -> bool:
    """Does the slope jump at this minimum, as that of |w| does, instead of fading to zero?"""
    nudges = (np.abs(minimum).max() or 1) * np.vstack([np.eye(len(minimum)), -np.eye(len(minimum))])
    near, nearer = (np.abs(objective.gradient(minimum + size * nudges)).max() for size in (1e-9, 1e-11))
    return not objective.is_quadratic and bool(nearer > 0.5 * near)


@np.errstate(all="ignore")
def stability_limit(objective: Objective, minimum: Array) -> float:
    """The α above which plain descent cannot settle at this minimum: 2 over its greatest curvature.

    Zero at a corner, and infinite where the bottom is flatter than any parabola.
    """
    hessian = objective.hessian(minimum)
    if is_corner(objective, minimum) or not np.isfinite(hessian).all():
        return 0.0
    curvature = float(np.linalg.eigvalsh(hessian)[-1])
    return 2 / curvature if curvature > 0 else float("inf")


@np.errstate(all="ignore")
def minima_of_curve(objective: Objective, most: int = 8) -> list[float]:
    """The minima of a one-parameter cost that lie nearest to zero, from left to right."""
    grid = _SCAN[:, None]
    slopes = objective.gradient(grid)[:, 0]
    grid, slopes = grid[slopes != 0], slopes[slopes != 0]
    dips = grid[:-1][(slopes[:-1] < 0) & (slopes[1:] > 0)]
    found = (minimum_below(objective, dip) for dip in sorted(dips, key=np.linalg.norm)[:most])
    return sorted({float(minimum[0]) for minimum in found if minimum is not None})


@np.errstate(all="ignore")
def falls_below(objective: Objective, w: float) -> bool:
    """Is a one-parameter cost lower than at `w` anywhere between −1e9 and 1e9?"""
    costs = objective.cost(np.append(_SCAN, minima_of_curve(objective))[:, None])
    here = float(objective.cost(np.array([w])))
    return bool(np.any(costs < here - 1e-9 * max(abs(here), np.abs(costs[np.isfinite(costs)]).min(), 1e-6)))
