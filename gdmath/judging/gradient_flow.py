"""Where the ground leads from a point, if it is followed down in steps too small to jump anything."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

import numpy as np

from gdmath.judging.curvature import EPSILON, circles_round, cost_noise, finite_hessian, is_level, kind_of_level_point
from gdmath.objective import Array, Objective, frozen

# Distances for probing along a ray, close enough together not to step over a valley.
_LADDER = np.geomspace(1e-40, 1e40, 8000)
_DURATIONS = 2.0 ** np.arange(-24, 25)
_FAR = 1e30


class End(StrEnum):
    """Each but the last rests on something that was found."""

    MINIMUM = "minimum"
    LEVEL = "level"
    """A saddle, a shelf or a plateau."""
    FADES = "fades"
    """The cost sinks towards a height that it never reaches."""
    NO_FLOOR = "no_floor"
    UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class Downhill:
    end: End
    point: Array
    """As far as the ground was followed."""
    shelf: Array | None = None
    """On a curve, the first level spot on the way. Small steps never get past it."""


def minimum_below(objective: Objective, point: Array, start: Array | None = None) -> Array | None:
    """The bottom of the valley that holds `point`; None if none was found."""
    found = downhill(objective, point, start)
    return found.point if found.end is End.MINIMUM else None


def downhill(objective: Objective, point: Array, start: Array | None = None) -> Downhill:
    """If a run brought us to `point`, give its `start`.

    Far out on ground that only fades away, rounding makes a level floor. The start must then bear that floor out.
    """
    if (known := objective.only_minimum()) is not None:
        return Downhill(End.MINIMUM, known)
    if not objective.is_charted:
        return Downhill(End.FADES if objective.is_separable else End.UNKNOWN, point)
    found = _downhill(objective, tuple(point.tolist()))
    if start is not None and _is_a_trough(objective, found) and not _is_borne_out(objective, found, start):
        return replace(found, end=End.UNKNOWN)
    return found


def _is_a_trough(objective: Objective, found: Downhill) -> bool:
    return found.end is End.MINIMUM and _is_on_an_endless_floor(objective, found.point)


def _is_borne_out(objective: Objective, trough: Downhill, start: Array) -> bool:
    """A smooth cost may have troughs at several heights. Between creases, a higher floor may be a plateau."""
    first = downhill(objective, start)
    first_cost, cost = objective.cost(np.array([first.point, trough.point]))
    is_higher = cost - first_cost > 1e-6 * max(abs(first_cost), 1)
    return _is_a_trough(objective, first) and not (objective.is_piecewise and is_higher)


@lru_cache(maxsize=512)
@np.errstate(all="ignore")
def _downhill(objective: Objective, coordinates: tuple[float, ...]) -> Downhill:
    start = frozen(coordinates)
    if is_level(objective, start):
        is_minimum = kind_of_level_point(objective, start) == "minimum"
        return Downhill(End.MINIMUM if is_minimum else End.LEVEL, start)
    if not np.isfinite(objective.gradient(start)).all():
        return Downhill(End.UNKNOWN, start)
    if len(start) == 1:
        return _along_a_curve(objective, start)
    return _over_a_quadratic(objective, start) if objective.is_quadratic else _over_a_surface(objective, start)


@np.errstate(all="ignore")
def end_of_fall(objective: Objective, point: Array, direction: Array) -> tuple[Array, Array]:
    """The last place along a ray at which the ground still falls, and the first at which it does not."""
    direction = direction / np.abs(direction).max()
    distances, before = _LADDER, 0.0
    height = objective.cost(point)
    ceiling = height + 1e-6 * np.abs(height) + cost_noise(objective, point)
    for _ in range(8):
        probes = point + distances[:, None] * direction
        costs = objective.cost(probes)
        # Beyond a pole the slope points the same way, but from far higher up.
        falls = np.isfinite(costs) & (costs <= ceiling) & (objective.gradient(probes) @ direction < 0)
        if falls.all():
            return probes[-1], probes[-1]
        first = int(np.argmin(falls))
        before = distances[first - 1] if first else before
        # From one probe further back, since the last that fell may already lie in the next valley.
        distances = np.linspace(distances[max(first - 2, 0)] if first else before, distances[first], 512)
    return point + before * direction, probes[first]


def _along_a_curve(objective: Objective, start: Array) -> Downhill:
    last, beyond = end_of_fall(objective, start, -objective.gradient(start))
    shelf = _first_shelf(objective, start, last)
    distance = float(np.abs(last - start).max())
    if objective.cost(beyond) == -np.inf and abs(objective.cost(last)) > 1e300:
        return Downhill(End.NO_FLOOR, last, shelf)
    end = _tidied(objective, beyond, max(distance, abs(start[0]), _LADDER[0]))
    if distance < _LADDER[-2] and np.isfinite(objective.cost(end)) and _is_bottom(objective, end, start):
        return Downhill(End.MINIMUM, end, shelf)
    return Downhill(_far_end(objective, start, last), last, shelf)


def _is_bottom(objective: Objective, end: Array, start: Array) -> bool:
    """The slope also turns round at a pole such as that of −1/w², where the cost never levels off."""
    near, nearer = objective.cost(end + np.outer([1e-6, 1e-9], start - end))
    levels_off = near - nearer <= 0.5 * (objective.cost(start) - near) + cost_noise(objective, end)
    is_too_close_to_tell = np.abs(start - end).max() < 1e-6 * np.abs(end).max()
    return bool(levels_off or is_too_close_to_tell) and kind_of_level_point(objective, end) == "minimum"


def _first_shelf(objective: Objective, start: Array, last: Array) -> Array | None:
    distance = abs(last[0] - start[0])
    w = start[0] + np.sign(last[0] - start[0]) * _LADDER[(1e-9 * abs(start[0]) < _LADDER) & (distance > _LADDER)]
    steepness = np.abs(objective.gradient(w[:, None])[:, 0])
    for index in np.flatnonzero((steepness[1:-1] < steepness[:-2]) & (steepness[1:-1] < steepness[2:]))[:8]:
        low, high = w[index], w[index + 2]
        for _ in range(10):
            probes = np.linspace(low, high, 33)
            slopes = np.abs(objective.gradient(probes[:, None])[:, 0])
            best = int(slopes.argmin())
            low, high = probes[max(best - 1, 0)], probes[min(best + 1, 32)]
        if slopes[best] <= 1e-10 * max(steepness[index], steepness[index + 2]):
            return _tidied(objective, probes[best : best + 1], max(abs(start[0]), abs(probes[best])))
    return None


def _far_end(objective: Objective, start: Array, last: Array) -> End:
    """Judged by how much the cost would still drop if the distance so far were doubled."""
    fall = float(objective.cost(start) - objective.cost(last))
    pull = -float(objective.gradient(last) @ (last - start))
    stretch = np.abs(last - start).max() / (np.abs(start).max() or 1)
    # A logarithm is the slowest fall that has no floor.
    if stretch > 1e9 and pull > 0.5 * fall / np.log(stretch) > 0:
        return End.NO_FLOOR
    further = objective.cost(last + (last - start)) - objective.cost(last)
    has_faded = abs(pull) <= max(1e-6 * fall, EPSILON * abs(float(objective.cost(last)))) and further <= 1e-6 * fall
    return End.FADES if has_faded and further >= -1e-6 * fall else End.UNKNOWN


def _over_a_quadratic(objective: Objective, start: Array) -> Downhill:
    curvatures, axes = np.linalg.eigh(objective.hessian(start))
    slopes = axes.T @ objective.gradient(start)
    rounding = 8 * EPSILON * np.abs(curvatures).max()
    curves_up = curvatures > rounding
    if np.any(np.abs(slopes[~curves_up]) > 16 * rounding * np.abs(start).max() + 1e-14 * np.abs(slopes).max()):
        return Downhill(End.NO_FLOOR, start)
    end = start - axes[:, curves_up] @ (slopes[curves_up] / curvatures[curves_up])
    end = _tidied(objective, end, float(np.abs([start, end]).max()))
    return Downhill(End.LEVEL if curvatures[0] < -rounding else End.MINIMUM, end)


def _over_a_surface(objective: Objective, start: Array) -> Downhill:
    path = [start]
    for _ in range(40):
        path += _slide(objective, path[-1], start)
        scale = float(np.abs([start, path[-1]]).max()) or 1
        point = _tidied(objective, path[-1], scale)
        if _is_fading(objective, np.array(path), scale) and _is_on_an_endless_floor(objective, point):
            return Downhill(End.FADES, point)
        if scale > _FAR or objective.cost(point) < -1e200:
            return Downhill(_far_end(objective, start, point), point)
        is_saddle = is_level(objective, point) and not objective.is_piecewise
        lower = None if is_saddle else _way_past_a_crease(objective, point, scale)
        if lower is None:
            break
        path.append(lower)
    else:
        return Downhill(End.UNKNOWN, point)
    if _far_end(objective, start, point) is End.NO_FLOOR:
        return Downhill(End.NO_FLOOR, point)
    if kind_of_level_point(objective, point, scale) == "minimum" and not _is_remote(point, start):
        is_doubtful = _is_remote(point, start, 1e4) and _is_on_an_endless_floor(objective, point)
        return Downhill(End.UNKNOWN if is_doubtful else End.MINIMUM, point)
    return Downhill(End.LEVEL if is_saddle else End.UNKNOWN, point)


def _is_remote(point: Array, start: Array, times: float = 1e9) -> bool:
    return bool(np.abs(point).max() > times * max(np.abs(start).max(), 1))


def _is_on_an_endless_floor(objective: Objective, point: Array) -> bool:
    """Far enough along a crease or a trough that falls for ever, rounding makes it look just like one."""
    if len(point) < 2:
        return False
    circles = circles_round(objective, point, np.array([0.01, 0.1, 1, 10]) * (np.abs(point).max() or 1))
    return bool(np.all(circles.depths[:, 0] <= 1e-9 * circles.peaks))


def _is_fading(objective: Objective, path: Array, scale: float) -> bool:
    """Did the path go a long way for its last, tiny fall, and is the ground ahead no higher?"""
    heights = objective.cost(path) - objective.cost(path[-1])
    is_tiny = (heights > cost_noise(objective, path[-1])) & (heights < 1e-4 * heights[0])
    strides = path[-1] - path[is_tiny]
    is_long = np.abs(strides).max(axis=1, initial=0) > 0.02 * scale
    ahead = objective.cost(path[-1] + 3 * strides) - objective.cost(path[-1])
    return bool(np.any(is_long & (np.abs(ahead) < heights[is_tiny])))


def _slide(objective: Objective, point: Array, start: Array) -> list[Array]:
    """Flows down the quadratic that fits the ground, for as long as it fits, and then fits another."""
    path: list[Array] = []
    duration, travelled = 0.0, 0.0
    for _ in range(200):
        gradient, hessian = objective.gradient(point), finite_hessian(objective, point)
        if not gradient.any() or np.abs(point).max() > _FAR:
            break
        curvatures, axes = np.linalg.eigh(hessian)
        duration = duration or 1 / max(np.abs(curvatures).max(), np.abs(gradient).max() / (np.abs(point).max() or 1))
        times = duration * _DURATIONS[:, None]
        gains = np.where(np.abs(curvatures * times) > 1e-12, -np.expm1(-curvatures * times) / curvatures, times)
        moves = -(gains * (gradient @ axes)) @ axes.T
        surprises = objective.gradient(point + moves) - gradient - moves @ hessian
        errors = np.abs(gains * (surprises @ axes)).max(axis=1)
        lengths = np.abs(moves).max(axis=1)
        fits = (errors <= 0.2 * lengths + 4 * EPSILON * np.abs(point).max()) & (lengths < 1e3 * _FAR)
        fits &= np.isfinite(objective.cost(point + moves))
        best = len(fits) - 1 if fits.all() else int(fits.argmin()) - 1
        if best < 0:
            break
        point = point + moves[best]
        travelled += lengths[best]
        duration = float(times[best, 0])
        path.append(point)
        if _is_remote(point, start) and _is_fading(objective, np.array([start, *path]), float(np.abs(point).max())):
            break
        if lengths[best] <= 1e-14 * max(travelled, np.abs(point).max()) and (best < 24 or duration > 1e100):
            break
        if lengths[best] <= 1e-14 * travelled and curvatures[0] * duration > 30:
            break
    return path


def _way_past_a_crease(objective: Objective, point: Array, scale: float) -> Array | None:
    """Lower ground, found by looking all round: on a crease the slope points across it, not along it."""
    circles = circles_round(objective, point, scale * np.geomspace(1e-11, 0.1, 34))
    depths = circles.depths[:, 0]
    noise = cost_noise(objective, point, scale)
    lowest_further_in = np.minimum.accumulate(np.append(0, depths[:-1]))
    keeps_falling = np.logical_and.accumulate(depths <= lowest_further_in + noise)
    outermost = np.count_nonzero(keeps_falling) - 1
    if outermost < 0 or depths[outermost] >= -noise:
        return None
    way = circles.dips[outermost, 0] - point
    low, high = 0.0, 2.0
    for _ in range(12):
        shares = np.linspace(low, high, 33)
        best = int(np.nanargmin(np.append(objective.cost(point + shares[:, None] * way), np.inf)))
        low, high = shares[max(best - 1, 0)], shares[min(best + 1, 32)]
    return np.asarray(point + low * way)


def _tidied(objective: Objective, point: Array, scale: float) -> Array:
    """3.0000000000000004 becomes 3, where 3 is at least as level. At a corner, it need only be as low."""
    places = 12 - int(np.ceil(np.log10(scale)))
    tidy = frozen([round(float(value), places) + 0.0 for value in point])
    is_steeper = np.abs(objective.gradient(tidy)).max() > np.abs(objective.gradient(point)).max()
    is_as_low = objective.is_piecewise and objective.cost(tidy) <= objective.cost(point)
    return frozen(point) if is_steeper and not is_as_low and np.isfinite(objective.cost(tidy)) else tidy
