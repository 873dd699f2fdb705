"""What a stretch of a run's points shows. Each test is passed only well above rounding noise."""

import numpy as np

from gdmath.judging.curvature import EPSILON
from gdmath.objective import Array

_LONGEST_PERIOD = 64


def sizes(vectors: Array) -> Array:
    return np.asarray(np.abs(vectors).max(axis=-1))


def quarters(values: Array) -> list[Array]:
    """Of one even length, so that a bounce is cut at the same phase in each."""
    length = len(values) // 8 * 2
    return np.split(values[len(values) - 4 * length :], 4)


def reversals(moves: Array) -> np.ndarray:
    """For each pair of moves, whether the second goes back on the first."""
    unit = moves / np.where(sizes(moves) > 0, sizes(moves), 1)[:, None]
    return np.asarray(np.sum(unit[:-1] * unit[1:], axis=1) < 0)


def never_rises(costs: Array) -> bool:
    return bool(np.all(np.diff(costs) <= 1e-11 * np.abs(costs[1:])))


def is_not_speeding_up(points: Array) -> bool:
    """In any parameter, however slight its motion: that is how a run leaves a saddle."""
    *_, before, last = (np.abs(each).max(axis=0) for each in quarters(np.diff(points, axis=0)))
    return bool(np.all(last <= 1.01 * before + 4 * EPSILON * np.abs(points[-1])))


def is_at_rest(points: Array, travelled: float) -> bool:
    second_half = points[len(points) // 2 :]
    return bool(travelled and np.ptp(second_half, axis=0).max() <= 1e-7 * travelled and is_not_speeding_up(points))


def repeats(vectors: Array) -> bool:
    """Do the last of them come round again and again, to nine digits?"""
    last = vectors[-4 * _LONGEST_PERIOD :]
    tolerance = 1e-9 * max(np.ptp(last, axis=0).max(), 1e-3 * sizes(last).max())
    return any(sizes(last[lag:] - last[:-lag]).max() <= tolerance for lag in range(1, _LONGEST_PERIOD + 1))


def keeps_bouncing(points: Array, slack: float) -> bool:
    """Is it going to and fro over the same ground, as widely in its last quarter as in its second?"""
    _, second, *later = quarters(points)
    low, high = second.min(axis=0), second.max(axis=0)
    width = float((high - low).max())
    if width <= 1e-9 * sizes(second).max() or width == 0:
        return False
    paths = [sizes(np.diff(each, axis=0)).sum() for each in (second, *later)]
    shifts = [np.abs([each.min(axis=0) - low, each.max(axis=0) - high]).max() for each in later]
    return bool(min(paths) > 4 * width and max(shifts) <= slack * width and min(paths) > (1 - slack) * max(paths))


def grows_steadily(distances: Array, factor: float) -> bool:
    """Does each quarter reach `factor` times as far as the one before?"""
    reaches = np.array([each.max() for each in quarters(distances)])
    return bool(np.all(reaches[1:] > factor * reaches[:-1]))


def keeps_going(points: Array) -> bool:
    """Is it still making its way in one direction, with no sign of stopping?"""
    _, *legs = (each[-2] - each[0] for each in quarters(points))
    lengths = sizes(np.array(legs))
    return bool(not reversals(np.array(legs)).any() and lengths[-1] >= 0.5 * lengths[0] > 0)


def keeps_rising(costs: Array) -> bool:
    """At more than one step in five."""
    return bool(np.mean(np.diff(costs) > 1e-3 * costs[1:]) > 0.2)
