"""Windows on a cost curve that keep what matters in view, for any cost and any run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.viewport import Span, Viewport, Window, padded
from gdmath import Objective, Outcome, Trajectory, minimum_below
from gdmath.judging.valleys import minima_of_curve
from gdmath.objective import Array

_STEP_SHARE = 0.24
"""Of the picture's width, for a step in close-up."""
_HEADROOM = 0.16
FARTHEST = 1e100


@np.errstate(all="ignore")
def _across(runs: Sequence[Trajectory], margin: float) -> Span:
    """Starts, valleys and every run that stays near them. A run that flies off has no say."""
    cost = runs[0].objective
    featured = [float(run.points[0, 0]) for run in runs]
    for run in runs:
        if (bottom := minimum_below(cost, run.points[0])) is not None:
            featured += bottom[0], 2 * bottom[0] - run.points[0, 0]
        elif run.outcome is not Outcome.STATIONARY:
            reach = 1.5 * max(abs(run.points[0, 0]), 1)
            featured += [w for w in run.points[:12, 0] if abs(w - run.points[0, 0]) <= reach]
            featured.append(run.points[0, 0] - 0.6 * reach * np.sign(run.gradients[0, 0]))

    minima = sorted(minima_of_curve(cost), key=lambda w: abs(w - featured[0]))
    if np.ptp(featured) < 1e-9 * max(abs(featured[0]), 1e-30):
        others = [w for w in minima if not np.isclose(w, featured[0], rtol=1e-9, atol=0)]
        half = max(2, 1e-4 * abs(featured[0]))
        featured += others[:2] or [featured[0] - half, featured[0] + half]
    span = np.ptp(featured)
    nearby = [*minima[:3], *(w for run in runs if run.outcome != Outcome.DIVERGES for w in run.points[:200, 0])]
    featured += [w for w in nearby if min(featured) - 1.2 * span <= w <= max(featured) + 1.2 * span]

    w = np.linspace(*padded(featured, margin), 400)
    defined = np.isfinite(cost.cost(w[:, None]))
    return padded([*w[defined], featured[0]], 0 if defined.all() else 0.08)


@np.errstate(all="ignore")
def _heights(runs: Sequence[Trajectory], x: Span) -> tuple[Span, float]:
    """From the valleys up to the starts and the ridges between them; and the greatest height in `x`."""
    cost, w = runs[0].objective, np.linspace(*x, 400)
    heights = cost.cost(w[:, None])
    defined = np.isfinite(heights)
    # Mirrored starts only centre the view: on a lopsided cost they could be absurdly high.
    anchors = [run.points[0, 0] for run in runs] + [each for each in minima_of_curve(cost) if x[0] < each < x[1]]
    between = heights[defined & (w >= min(anchors)) & (w <= max(anchors))]
    has_valley = len(anchors) > len(runs)
    levels = np.append(between if has_valley else [], cost.cost(np.c_[anchors]))
    if not has_valley or np.ptp(levels) <= 1e-9 * np.abs(levels).max():
        levels = np.append(levels, np.percentile(heights[defined], (8, 85)) if defined.any() else [])
    low, high = padded(levels, 0)
    return (low, high), float(heights[defined].max(initial=high))


def with_walls(runs: Sequence[Trajectory], margin: float, floor: float) -> Window:
    """For a plot in a box, which shows the walls well above the starts."""
    x = _across(runs, margin)
    (low, high), tallest = _heights(runs, x)
    return Window(x, padded([low, min(tallest, low + (1 + 5.6 * margin) * (high - low))], floor, 0.03))


def whole_valley(runs: Sequence[Trajectory]) -> Window:
    """For a plot that runs to the frame's edges."""
    x = _across(runs, 0.17)
    return Window(x, padded(_heights(runs, x)[0], 0, _HEADROOM))


def every_valley(runs: Sequence[Trajectory]) -> Window:
    """With walls that rise above the ridges, and room for a name under the lowest bottom."""
    x = _across(runs, 0.32)
    return Window(x, padded(_heights(runs, x)[0], 0.16, 0.27))


def round_a_start(home: Window, run: Trajectory, below: float = 0.25) -> Window:
    """Three times as close, with the start in the middle and that share of the height `below` it."""
    half, height = np.ptp(home.x) / 6, np.ptp(home.y) / 3.6
    w, cost = run.points[0, 0], run.costs[0]
    return Window((w - half, w + half), (cost - below * height, cost + (1 - below) * height))


def one_wall(run: Trajectory) -> Window:
    """From the start down to the bottom and a little beyond, unless the run swings wider than that."""
    whole, bottom = whole_valley([run]), minimum_below(run.objective, run.points[0])
    if bottom is None or bottom[0] == run.points[0, 0]:
        return whole
    start = run.points[0, 0]
    x = padded([start + 0.25 * (start - bottom[0]), bottom[0] + 0.25 * (bottom[0] - start)], 0.02)
    return including(Window(x, padded([run.objective.cost(bottom), run.costs[0]], 0.13, 0.2)), run, (0, 1))


def including(window: Window, run: Trajectory, steps: ArrayLike) -> Window:
    """Widened until these states of the run are inside."""
    steps = np.minimum(steps, run.steps)
    is_drawable = np.maximum(np.abs(run.points[steps, 0]), np.abs(run.costs[steps])) < FARTHEST
    if not is_drawable.any():
        return window
    w, costs = run.points[steps[is_drawable], 0], run.costs[steps[is_drawable]]
    (left, right), (low, high) = window.x, window.y
    middle, low = (left + right) / 2, min(low, float(costs.min()))
    spare = max(0, 1.5 * np.abs(w - middle).max() - (right - left) / 2)
    if run.outcome is not Outcome.DIVERGES or run.costs[-1] < run.costs[0] or not np.any(steps):
        x = min(left, 1.2 * w.min() - 0.2 * middle), max(right, 1.2 * w.max() - 0.2 * middle)
    else:  # It will come down on the other side next.
        x = left - spare, right + spare
    return Window(x, (low, max(high, float(costs.max() + _HEADROOM * (costs.max() - low)))))


def close_up(home: Window, run: Trajectory, step: int = 0) -> Window:
    """One step, large. A step that is large already, or too small for floats to show, keeps the wide view."""
    ends, costs = run.points[step : step + 2, 0], run.costs[step : step + 2]
    width = np.ptp(ends) / _STEP_SHARE
    has_digits = width > 1e-10 * np.abs(ends).max() and np.ptp(costs) > 1e-11 * np.abs(costs).max()
    if len(ends) < 2 or width > 0.6 * np.ptp(home.x) or not has_digits:
        return including(home, run, [step, step + 1])
    window = _pushed_in(home, Window(padded(ends, (1 / _STEP_SHARE - 1) / 2), padded(costs, 0.3, 0.45)), 0.5)
    # Off centre, so that the curve climbs past the formula and not through it.
    aside = 0.2 * float(np.sign(run.gradients[step, 0]))
    return Window(padded(window.x, aside, -aside), window.y)


def showing_a_step(home: Window, run: Trajectory) -> Window:
    """As wide as it can be while the first step is seen."""
    is_short = np.ptp(run.points[:2]) < 0.06 * np.ptp(home.x)
    return close_up(home, run) if is_short else home


def between_two_walls(home: Window, cost: Objective, points: Sequence[Array]) -> Window:
    """Round these points of one valley, if they take up only a corner of `home`."""
    if np.ptp(points) > 0.45 * np.ptp(home.x):
        return home
    return Window(padded(points, 0.3), padded(cost.cost(np.array(points)), 0.13, 0.4))


@np.errstate(all="ignore")
def on_arrival(home: Window, run: Trajectory, first: int = 1) -> Window:
    """Round the bottom, with all that is left of the run from step `first` on."""
    bottom = run.verdict.minimum
    if bottom is None or not run.steps:
        return home
    if swings := on_small_swings(home, run):
        return swings
    first = min(max(first, 1), run.steps)
    reach = max(1.35 * np.abs(run.points[first:] - bottom).max(), 0.12 / first * np.ptp(home.x))
    if reach > 0.4 * np.ptp(home.x):
        return including(home, run, np.arange(run.steps + 1))
    walls = run.objective.cost(bottom + np.c_[[0, -0.7, 0.7]] * reach)
    heights = np.append(run.costs[first:], walls[np.isfinite(walls)])
    return _pushed_in(home, Window((bottom[0] - reach, bottom[0] + reach), padded(heights, 0, _HEADROOM)), 0)


@np.errstate(all="ignore")
def on_small_swings(wide: Window, run: Trajectory) -> Window | None:
    """Round the valley's floor, if the run swings across it by too little to see in `wide`."""
    bottom = run.verdict.minimum
    if bottom is None or run.exit:
        return None
    gaps = run.points[:, 0] - bottom[0]
    crossings = np.flatnonzero(gaps[:-1] * gaps[1:] < 0)
    reach = 1.5 * np.abs(gaps[crossings[0] + 1 :]).max() if len(crossings) > 2 else 0
    if not 1e-4 * np.ptp(wide.x) < reach < 0.3 * np.ptp(wide.x):
        return None
    heights = run.objective.cost(bottom + np.c_[[0, -0.8, 0.8]] * reach)
    return Window((bottom[0] - reach, bottom[0] + reach), padded(heights[np.isfinite(heights)], 0, _HEADROOM))


def _pushed_in(home: Window, wanted: Window, share_below: float) -> Window:
    """Widened until it has the proportions of `home`, so that slopes keep their angles, if that takes little."""
    stretch = np.ptp(wanted.y) / np.ptp(home.y) / wanted.times_wider_than(home)
    wider, taller = np.clip([stretch, 1 / stretch], 1, (1.45, 4)) - 1
    return Window(padded(wanted.x, wider / 2), padded(wanted.y, share_below * taller, (1 - share_below) * taller))


def after_one_step(home: Window, run: Trajectory) -> Window:
    """Closer to the bottom, by as much as the first step was. Slopes keep their angles."""
    bottom = run.verdict.minimum
    if bottom is None or not run.steps or run.points[0, 0] == bottom[0]:
        return home
    share = np.clip((run.points[1, 0] - bottom[0]) / (run.points[0, 0] - bottom[0]), -1, 1)
    if share < 0.3:
        return including(home, run, (0, 1, 2))
    centre = np.array([[bottom[0]], [run.objective.cost(bottom)]])
    (left, right), (low, high) = centre + 0.93 * share * (np.array([home.x, home.y]) - centre)
    return including(Window((left, right), (low, high)), run, np.arange(1, 6))


def holding(view: Viewport, run: Trajectory, step: int) -> Viewport:
    """Drawn back, if need be, until the run is in view up to this step."""
    window = view.window
    w, costs = run.points[: step + 1, 0], run.costs[: step + 1]
    middle, half = np.mean(window.x), np.ptp(window.x) / 2
    wider = max(np.abs(w - middle).max() / (0.88 * half), 1)
    low = window.y[0] if costs.min() >= window.y[0] else padded([costs.min(), window.y[1]], 0.05)[0]
    x: Span = window.x if wider == 1 else (float(middle - wider * half), float(middle + wider * half))
    return replace(view, window=Window(x, (float(low), max(window.y[1], float(costs.max())))))


def last_in_reach(window: Window, run: Trajectory) -> int:
    """The last step that a camera could follow it to."""
    is_near = np.abs(run.points[:, 0] - run.points[0, 0]) < 1e9 * np.ptp(window.x)
    is_near &= np.abs(run.costs - run.costs[0]) < 1e72 * np.ptp(window.y)
    return int(np.argmin(np.append(is_near, False))) - 1
