"""The ground at one point: whether it is level, whether it is a minimum, and the limit on α there."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdmath.objective import Array, Objective

LevelPoint = Literal["minimum", "maximum", "neither"]

EPSILON = float(np.finfo(float).eps)
_JITTER = np.random.default_rng(0).uniform(-1, 1, (24, 64))
_ANGLES = np.linspace(0, 2 * np.pi, 256, endpoint=False)
_DIPS = 4
_UNDERFLOW = 1e-100


def finite_hessian(objective: Objective, point: Array) -> Array:
    """With zero for any entry that is infinite or undefined, as at a corner."""
    return np.nan_to_num(objective.hessian(point), posinf=0, neginf=0)


@np.errstate(all="ignore")
def is_level(objective: Objective, point: Array) -> bool:
    """Is the slope zero, as nearly as floating-point numbers can say? (No float is exactly π.)"""
    if not point.any():  # Zero is exact, and with many parameters the Hessian is slow.
        return not objective.gradient(point).any()
    rounding = 8 * EPSILON * (np.abs(finite_hessian(objective, point)) @ np.abs(point))
    return bool(np.all(np.abs(objective.gradient(point)) <= rounding))


@np.errstate(all="ignore")
def cost_noise(objective: Objective, point: Array, scale: float = 0) -> float:
    """A change in cost that rounding alone could cause, for a point reached from `scale` away."""
    nudges = 1e-13 * np.maximum(np.abs(point), scale) * np.resize(_JITTER, (len(_JITTER), len(point)))
    costs = objective.cost(np.vstack([point, point + nudges]))
    costs = costs[np.isfinite(costs)]
    return float(8 * (np.ptp(costs) + EPSILON * np.abs(costs).max())) if costs.size else np.inf


@dataclass(frozen=True, eq=False)
class Circles:
    """The cost round a point, on circles of several radii. Heights are counted from the centre's."""

    dips: Array
    """On each circle, the lowest places of its deepest few dips, the lowest first."""
    depths: Array
    """Their heights."""
    peaks: Array
    """The greatest height on each circle."""


@np.errstate(all="ignore")
def circles_round(objective: Objective, point: Array, radii: Array) -> Circles:
    """Dips are found to the last digit, because a crease or a narrow trough crosses a circle at one point only.

    With more than two parameters, the circles lie in the plane in which the cost curves up least.
    """
    plane = np.eye(2) if len(point) == 2 else _axes_at(objective, point)[:2]

    def survey(angles: Array) -> tuple[Array, Array]:
        places = point + radii[:, None, None, None] * (np.stack([np.cos(angles), np.sin(angles)], axis=-1) @ plane)
        return places, np.nan_to_num(objective.cost(places) - objective.cost(point), nan=np.inf)

    heights = survey(_ANGLES[None, None])[1][:, 0]
    is_dip = (heights <= np.roll(heights, 1, axis=1)) & (heights < np.roll(heights, -1, axis=1))
    deepest = np.argsort(np.where(is_dip, heights, np.inf), axis=1)[:, :_DIPS]
    angles = _ANGLES[deepest][..., None]
    window = _ANGLES[1] * np.linspace(-1, 1, 33)
    for zoom in range(11):
        tried = angles + window / 16**zoom
        angles = np.take_along_axis(tried, survey(tried)[1].argmin(axis=-1)[..., None], axis=-1)
    places, depths = (each[:, :, 0] for each in survey(angles))
    depths[:, 1:][~np.take_along_axis(is_dip, deepest, axis=1)[:, 1:]] = np.inf
    order = depths.argsort(axis=1)
    dips = np.take_along_axis(places, order[..., None], axis=1)
    return Circles(dips, np.take_along_axis(depths, order, axis=1), heights.max(axis=1))


def _axes_at(objective: Objective, point: Array) -> Array:
    _, axes = np.linalg.eigh(finite_hessian(objective, point))
    return np.asarray(axes.T)


@np.errstate(all="ignore")
def kind_of_level_point(objective: Objective, point: Array, scale: float = 0) -> LevelPoint:
    """A minimum may be part of a level floor, and a maximum part of a level crest."""
    if objective.only_minimum() is not None:
        return "minimum"
    if len(point) == 1:
        return _kind_on_a_curve(objective, point)
    scale = scale or float(np.abs(point).max()) or 1
    if _is_lowest_nearby(objective, point, scale):
        return "minimum"
    # A point that is all but the origin gives no scale, and probes as small as it are lost in the cost's rounding.
    is_a_bowl = scale < 1e-6 and np.linalg.eigvalsh(finite_hessian(objective, point))[0] > 0
    if is_a_bowl and _is_lowest_nearby(objective, point, 1):
        return "minimum"
    return "maximum" if _is_lowest_nearby(_UpsideDown(objective), point, scale) else "neither"


def _kind_on_a_curve(objective: Objective, point: Array) -> LevelPoint:
    reach = (abs(point[0]) or 0.01) * np.geomspace(1e-7, 1e7, 2000)[:, None]

    def first_slope(way: int) -> float:
        slopes = way * objective.gradient(point + way * reach)[:, 0]
        return float(next(iter(slopes[np.abs(slopes) > 0]), 0))

    slopes = [first_slope(1), first_slope(-1)]
    if objective.is_piecewise and max(map(abs, slopes)) > _UNDERFLOW:
        slopes = [slope for slope in slopes if slope]  # A floor may have only one wall, as a hinge's does.
    if min(slopes) > 0:
        return "minimum"
    return "maximum" if max(slopes) < 0 else "neither"


def _is_lowest_nearby(objective: Objective, point: Array, scale: float) -> bool:
    """Going outward, the ground must close round the point, or else keep a level floor between walls."""
    radii = scale * np.geomspace(1e-7, 1e3, 34)
    circles = circles_round(objective, point, radii)
    noise = cost_noise(objective, point, scale) + 1e-11 * np.where(circles.peaks < 1e300, np.abs(circles.peaks), 0)
    has_floor = False
    for radius, depths, peak, margin in zip(radii, circles.depths, circles.peaks, noise, strict=True):
        if peak > 1e300 and not has_floor:
            return False
        if depths[0] > margin:
            return True
        if depths[0] < -margin:
            return has_floor and bool(radius > 0.03 * scale)  # That far off, it is another valley.
        if peak > margin:
            # A trough that only fades into underflow is level one way, and rises the other.
            if depths[1] > margin and radius > 1e-3 * scale and not objective.is_piecewise:
                return False
            has_floor = True
    return has_floor


class _UpsideDown(Objective):
    def __init__(self, objective: Objective) -> None:
        self._objective, self.is_piecewise = objective, objective.is_piecewise

    def cost(self, points: Array) -> Array:
        return -self._objective.cost(points)

    def gradient(self, points: Array) -> Array:
        return -self._objective.gradient(points)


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
