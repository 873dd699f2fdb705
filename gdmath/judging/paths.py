"""The route that a run took, as a viewer would describe it. Turns too small to see do not count."""

from functools import lru_cache

import numpy as np

from gdmath.descent.trajectory import Trajectory
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.valleys import Relation, relation
from gdmath.objective import Array

_VISIBLE = 0.02
"""As a share of the path's extent."""


def _least_visible(points: Array) -> float:
    return float(_VISIBLE * np.ptp(points, axis=0).max())


def zigzags(points: Array) -> bool:
    """Does some parameter turn back at three steps in a row?"""
    moves = np.diff(points, axis=0)
    ways = np.where(np.abs(moves) > _least_visible(points), np.sign(moves), 0)
    turns = ways[:-1] * ways[1:] < 0
    return bool(np.any(turns[:-2] & turns[1:-1] & turns[2:]))


def where_they_end(first: Trajectory, second: Trajectory) -> Relation:
    """Of two runs on one cost. Unknown unless both have arrived."""
    one, other = first.verdict.minimum, second.verdict.minimum
    if one is None or other is None or not (first.has_arrived and second.has_arrived):
        return Relation.UNKNOWN
    scale = np.abs([first.points[0] - one, second.points[0] - other]).max() or np.abs([one, other]).max()
    return relation(first.objective, one, other, float(scale))


@lru_cache(maxsize=64)
@np.errstate(all="ignore")
def has_left_its_valley(run: Trajectory) -> bool:
    """Did it go uphill on some step, and end in a valley that is not the one below its start?"""
    cost, ending = run.objective, run.verdict.minimum
    if ending is None or cost.is_convex or (home := minimum_below(cost, run.points[0])) is None:
        return False
    scale = float(np.abs(run.points[0] - [home, ending]).max())
    if relation(cost, home, ending, scale) is not Relation.APART:
        return False
    lately = [minimum_below(cost, point) for point in run.extended(1).points[-2:]]
    if any(each is None or relation(cost, each, ending, scale) is Relation.APART for each in lately):
        return False
    on_the_way = cost.cost(np.linspace(run.points[:-1][:2000], run.points[1:][:2000], 40))
    return bool(np.any(np.diff(on_the_way, axis=0) > 1e-9 * np.ptp(run.costs)))


def spread_steps(run: Trajectory, most: int = 300) -> np.ndarray:
    """Steps that lie evenly over the powers of ten, from the start to the last."""
    return np.unique(np.geomspace(1, run.steps + 1, most).round().astype(int) - 1)
