"""Windows on a cost curve that keep what matters in view, for any cost and any run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.stage.viewport import Span, Viewport, Window, padded
from gdmath import Outcome, Trajectory, minimum_below
from gdmath.judging.valleys import minima_of_curve

_HEADROOM = 0.16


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
