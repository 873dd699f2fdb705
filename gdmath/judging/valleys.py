"""Minima in relation to one another: those of a whole curve, and whether two lie in one valley."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from gdmath.judging.curvature import circles_round, cost_noise, kind_of_level_point
from gdmath.judging.gradient_flow import minimum_below
from gdmath.objective import Array, Objective

_SCAN = np.concatenate([-np.geomspace(1e9, 1e-9, 20_000), np.geomspace(1e-9, 1e9, 20_000)])
_MOST_MINIMA = 8
_STRIDES = 24
"""Across the gap between two minima, when a floor is walked."""


@lru_cache(maxsize=16)
@np.errstate(all="ignore")
def minima_of_curve(objective: Objective) -> tuple[float, ...]:
    """The minima of a one-parameter cost that lie nearest to zero, from left to right. A floor counts once."""
    slopes = objective.gradient(_SCAN[:, None])[:, 0]
    grid, slopes = _SCAN[slopes != 0], slopes[slopes != 0]
    dips = list(grid[:-1][(slopes[:-1] < 0) & (slopes[1:] > 0)])
    if objective.is_piecewise and slopes.size:  # A floor that goes on for ever has a wall on one side only.
        if slopes[0] > 0 and abs(grid[0]) < 1e8:
            dips.append(grid[0])
        if slopes[-1] < 0 and abs(grid[-1]) < 1e8:
            dips.append(grid[-1])
    found = (minimum_below(objective, np.array([w])) for w in sorted(dips, key=abs)[:_MOST_MINIMA])
    return tuple(sorted({_middle(*floor_round(objective, bottom[0])) for bottom in found if bottom is not None}))


def _middle(left: float, right: float) -> float:
    """Of a floor. For one that goes on for ever, a spot near its only wall."""
    if np.isfinite(right - left):
        return (left + right) / 2
    return left + 1 if left > -np.inf else right - 1


@np.errstate(all="ignore")
def floor_round(objective: Objective, w: float) -> tuple[float, float]:
    """The ends of the level floor on which a curve's minimum lies. Both are `w` if it is a single point."""
    scale = abs(w) or 1

    def end(way: int) -> float:
        distances = scale * np.geomspace(1e-9, 1e9, 400)
        for zoom in range(10):
            is_level = objective.gradient(w + way * distances[:, None])[:, 0] == 0
            if not zoom and (is_level.all() or not is_level[0]):
                return way * np.inf if is_level[0] else w
            first = int(is_level.argmin())
            distances = np.linspace(distances[first - 1], distances[first], 64)
        places = 9 - int(np.log10(max(scale, distances[-1])))
        return round(float(w + way * distances[-1]), places) + 0.0

    return (end(-1), end(1)) if objective.is_piecewise else (w, w)


@np.errstate(all="ignore")
def falls_below(objective: Objective, w: float) -> bool:
    """Is a one-parameter cost lower than at `w` anywhere between −1e9 and 1e9?"""
    costs = objective.cost(np.append(_SCAN, minima_of_curve(objective))[:, None])
    here = float(objective.cost(np.array([w])))
    return bool(np.any(costs < here - 1e-9 * max(abs(here), np.abs(costs[np.isfinite(costs)]).min(), 1e-6)))


class Relation(StrEnum):
    TOGETHER = "together"
    ONE_FLOOR = "trough"
    """Apart, but joined by a level floor, which may be curved."""
    APART = "apart"
    UNKNOWN = "unknown"


@np.errstate(all="ignore")
def relation(objective: Objective, first: Array, second: Array, scale: float) -> Relation:
    """Of two minima that were reached from about `scale` away."""
    gap = float(np.linalg.norm(first - second))
    between = objective.cost(np.linspace(first, second, 201))
    noise = 10 * max(cost_noise(objective, each, scale) for each in (first, second))
    is_level = bool(np.ptp(between) <= noise)
    if gap <= 1e-6 * scale or (gap <= 1e-2 * scale and is_level):
        return Relation.TOGETHER
    if is_level:
        return Relation.ONE_FLOOR
    if len(first) == 1:
        return Relation.APART if np.nanmax(between) > between[[0, -1]].max() + noise else Relation.UNKNOWN
    if abs(between[0] - between[-1]) > 1e3 * noise + 1e-9 * np.ptp(between):
        return Relation.APART
    return _walk_the_floor(objective, first, second, noise + 1e-9 * np.ptp(between))


def _walk_the_floor(objective: Objective, first: Array, second: Array, noise: float) -> Relation:
    """Follows the level floor from `first`, towards `second` wherever it can, until there is no more of it."""
    stride = float(np.linalg.norm(first - second)) / _STRIDES
    visited, waiting = [first], [first]
    while waiting and len(visited) < 12 * _STRIDES:
        waiting.sort(key=lambda place: float(np.linalg.norm(place - second)))
        here = waiting.pop(0)
        if np.linalg.norm(here - second) <= stride:
            return Relation.ONE_FLOOR
        circle = circles_round(objective, here, np.array([stride]))
        for place in circle.dips[0][circle.depths[0] <= noise]:
            if np.linalg.norm(np.subtract(visited, place), axis=1).min() > 0.6 * stride:
                visited.append(place)
                waiting.append(place)
    # Circles find a floor that is a line. One that is an area may have been left unexplored.
    is_an_area = objective.is_piecewise and any(not objective.gradient(place).any() for place in visited[1:])
    is_closed = not waiting and not is_an_area and kind_of_level_point(objective, first) == "minimum"
    return Relation.APART if is_closed else Relation.UNKNOWN
