"""What becomes of each run of a bundle. It is coarser than a verdict, and thousands take less than a second.

A bundle has more steps than are shown. The further ones tell whether a run stays, calms down or flies off.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gdmath.descent.bundle import Bundle
from gdmath.judging.curvature import stability_limit
from gdmath.judging.gradient_flow import minimum_below
from gdmath.judging.outcomes import ARRIVED
from gdmath.judging.valleys import falls_below
from gdmath.objective import Array, Objective

FURTHER = 300
"""The steps for which plain descent is followed beyond those that are shown."""
_TAIL = 60
_MOST_SEARCHES = 12
_VISIBLE = 1e-3
"""A step is looked at if it is at least this share of the run's first."""


@dataclass(frozen=True, eq=False)
class Valleys:
    """The minima that the runs make for, in order of w."""

    minima: Array
    costs: Array
    are_local: np.ndarray
    """Whether the cost is known to be lower somewhere else."""
    window: Array
    """The low and the high corner of the picture, which gives the scale."""

    @classmethod
    @np.errstate(all="ignore")
    def under(cls, cost: Objective, points: Array, window: Array) -> Self:
        """Searched for where most of the points slide to."""
        size = window[1] - window[0]
        ends = _slid(cost, points, size)
        ends = ends[np.isfinite(ends).all(axis=1)]
        _, firsts, crowds = np.unique(np.round(50 * ends / size), axis=0, return_index=True, return_counts=True)
        found: list[Array] = []
        for end in ends[firsts[np.argsort(-crowds, kind="stable")[:_MOST_SEARCHES]]]:
            bottom = minimum_below(cost, end)
            if bottom is not None and not any(np.all(np.abs(bottom - each) < 1e-3 * size) for each in found):
                found.append(bottom)
        minima = np.reshape(sorted(found, key=tuple), (-1, len(size)))
        costs, others = cost.cost(minima), cost.cost(np.vstack([minima, points, ends]))
        others = others[np.isfinite(others)]
        are_local = costs > others.min() + 1e-9 * (np.median(others) - others.min() + np.abs(costs))
        if len(size) == 1:
            are_local |= np.array([falls_below(cost, w) for (w,) in minima], bool)
        return cls(minima, costs, are_local, window)

    @np.errstate(all="ignore")
    def holding(self, cost: Objective, points: Array) -> np.ndarray:
        """The index of the valley in which each point lies, or −1."""
        if not len(self.minima):
            return np.full(len(points), -1)
        if cost.is_quadratic and len(self.minima) == 1:
            return np.zeros(len(points), int)
        size = self.window[1] - self.window[0]
        gaps = np.abs((_slid(cost, points, size)[:, None] - self.minima) / size).max(axis=-1)
        return np.where(gaps.min(axis=1) < 0.02, gaps.argmin(axis=1), -1)


def _slid(cost: Objective, points: Array, size: Array) -> Array:
    """Downhill, in steps too short to jump a valley that the picture could show."""
    if (only := cost.only_minimum()) is not None:
        return np.tile(only, (len(points), 1))
    heights, lengths = cost.cost(points), np.full(len(points), 1e-4)
    for _ in range(160):
        way = cost.gradient(points) / size
        trials = points - lengths[:, None] * size * way / np.abs(way).max(axis=1, keepdims=True)
        lower = cost.cost(trials)
        is_better = lower < heights
        points, heights = np.where(is_better[:, None], trials, points), np.where(is_better, lower, heights)
        lengths = np.where(is_better, np.minimum(1.5 * lengths, 0.015), lengths / 2)
    return points


@dataclass(frozen=True, eq=False)
class Fates:
    """Each array has an entry for each run."""

    cases: np.ndarray
    """still, glides, overshoots, bounces or flies, with a finer case after an underscore. In a race, runs."""
    turns: np.ndarray
    """The first of the steps shown that goes too far, or 0."""
    homes: np.ndarray
    """The valley in which the last step shown lies, or −1."""
    arrivals: np.ndarray
    """The step from which it stays at that valley's minimum, or −1."""

    @classmethod
    @np.errstate(all="ignore")
    def of_descent(cls, bundle: Bundle, steps: int, valleys: Valleys) -> Self:
        cost = bundle.objective
        homes = _homes(bundle, steps, valleys)
        lengths = _lengths(bundle.points[:, 1:] - bundle.points[:, :-1])
        shown = _goes_too_far(bundle, slice(0, steps)) & (lengths[:, :steps] >= _VISIBLE * lengths[:, :1])
        turns = np.where(shown.any(axis=1), shown.argmax(axis=1) + 1, 0)

        tail, width = lengths[:, -_TAIL:], _lengths(valleys.window[1] - valleys.window[0])
        is_noise = tail <= 1e-9 * width
        swings = (_goes_too_far(bundle, slice(-_TAIL - 1, -1)) & ~is_noise).any(axis=1)
        shrinks = ((tail[:, 2:] < (1 - 1e-7) * tail[:, :-2]) | is_noise[:, 2:]).all(axis=1)
        grows = ((tail[:, 2:] > (1 + 1e-7) * tail[:, :-2]) & ~is_noise[:, :-2]).all(axis=1)
        # Just past the tipping point, swings also shrink: not to nothing, but to a steady bounce.
        limits = np.array([*(stability_limit(cost, each) for each in valleys.minima), np.inf])
        calms = ~swings | (shrinks & (bundle.alphas < limits[homes]))

        # On any cost but a quadratic, swings that grow may yet level off.
        is_far_off = _lengths(bundle.points[:, -1] - bundle.points[:, 0]) > 10 * width
        is_unstable = bundle.has_left | (grows & (cost.is_quadratic | is_far_off))
        only_falls = ~(np.diff(bundle.costs) > 0).any(axis=1)
        choices = {
            "still": ~bundle.directions[:, 0].any(axis=1),
            "flies_exit": bundle.lengths <= steps,
            "flies_downhill": is_unstable & only_falls & (homes < 0) & (lengths[:, steps] > lengths[:, 0]),
            "glides": turns == 0,
            "flies_higher": is_unstable & (bundle.costs[:, steps] > bundle.costs[:, 0]),
            "flies_later": is_unstable,
            "overshoots": calms,
        }
        cases = np.select(list(choices.values()), list(choices), "bounces")
        weights = [np.sqrt(np.abs(np.diag(cost.hessian(each)))) for each in valleys.minima]
        arrivals = _arrivals(bundle, steps, valleys, homes, np.array([*weights, np.ones(len(cost.names))])[homes])
        return cls(_with_exits(cases, bundle), turns, homes, arrivals)

    @classmethod
    @np.errstate(all="ignore")
    def of_race(cls, bundle: Bundle, steps: int, valleys: Valleys) -> Self:
        """The finish is a circle, as in the films of races."""
        homes = _homes(bundle, steps, valleys)
        arrivals = _arrivals(bundle, steps, valleys, homes, np.ones_like(bundle.points[:, 0]))
        choices = {
            "still": ~bundle.directions[:, 0].any(axis=1),
            "flies_exit": bundle.lengths <= steps,
            "flies_higher": bundle.costs[:, steps] > bundle.costs[:, 0],
        }
        cases = np.select(list(choices.values()), list(choices), "runs")
        return cls(_with_exits(cases, bundle), np.zeros_like(homes), homes, arrivals)


def _lengths(moves: Array) -> Array:
    """Of moves in one or two parameters."""
    return np.abs(moves[..., 0]) if moves.shape[-1] == 1 else np.hypot(moves[..., 0], moves[..., 1])


def _goes_too_far(bundle: Bundle, steps: slice) -> np.ndarray:
    """For each of those steps of each run: does the ground rise anywhere along it?"""
    points, moves = bundle.points[:, steps], -bundle.directions[:, steps] * bundle.alphas[:, None, None]
    fall = -np.einsum("...i,...i", bundle.gradients[:, steps], moves)
    rises = np.zeros(fall.shape, bool)
    for share in (1,) if bundle.objective.is_quadratic else np.arange(1, 8) / 7:
        rises |= np.einsum("...i,...i", bundle.objective.gradient(points + share * moves), moves) > 1e-9 * fall
    return rises


def _homes(bundle: Bundle, steps: int, valleys: Valleys) -> np.ndarray:
    return np.where(bundle.lengths > steps, valleys.holding(bundle.objective, bundle.points[:, steps]), -1)


def _arrivals(bundle: Bundle, steps: int, valleys: Valleys, homes: np.ndarray, weights: Array) -> np.ndarray:
    """By the worse of plain and weighted distance, as `share_remaining` measures it."""
    if not len(valleys.minima):
        return np.full(len(homes), -1)
    targets, ends = valleys.minima[homes], bundle.points[:, -1]
    # A level floor is all minimum, so a run that has come to lie on one has arrived where it lies.
    floors = np.where(homes < 0, valleys.costs.min(), valleys.costs[homes])
    is_as_low = np.abs(bundle.costs[:, -1] - floors) <= 1e-10 * (bundle.costs[:, 0] - floors)
    is_apart = (homes < 0) | (_lengths(ends - targets) > ARRIVED * _lengths(bundle.points[:, 0] - targets))
    is_on_a_floor = is_as_low & is_apart & (bundle.objective.only_minimum() is None)
    offsets = bundle.points - np.where(is_on_a_floor[:, None], ends, targets)[:, None]

    is_outside = np.zeros(bundle.costs.shape, bool)
    for distances in _lengths(offsets), _lengths(offsets * np.nan_to_num(weights, posinf=1)[:, None]):
        is_outside |= ~(distances <= ARRIVED * distances[:, :1])
    entries = np.where(is_outside.any(axis=1), len(is_outside.T) - is_outside[:, ::-1].argmax(axis=1), 0)
    # One that has burst out of a long rest will do so again.
    has_rested_before = (~is_outside).sum(axis=1) - (len(is_outside.T) - entries) >= _TAIL
    return np.where((entries <= steps) & ~has_rested_before & ((homes >= 0) | is_on_a_floor), entries, -1)


def _with_exits(cases: np.ndarray, bundle: Bundle) -> np.ndarray:
    named = cases.astype(object)
    for row in np.flatnonzero(cases == "flies_exit").tolist():
        way_out = bundle.exit(row)
        named[row] = f"flies_{way_out and way_out.reason}"
    return named
