"""What only this lesson draws."""

from typing import Any

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.stage.ticks import round_below
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.curves import OpenCurve
from gdclips.stage.views.marks import Guide, Vector
from gdmath import Function, Trajectory
from gdmath.studies.crowds import released


class RiseOverRun:
    """From the ball, a round distance to the right, and then up or down to the tangent."""

    def __init__(self, plot: OpenCurve, run: Trajectory) -> None:
        (w,), cost, (slope,) = run.points[0], run.costs[0], run.gradients[0]
        across = round_below(min(0.2 * np.ptp(plot.home.x), 0.7 * np.ptp(plot.home.y) / (abs(slope) or 1e-300)))
        corner, end = (w + across, cost), (w + across, cost + slope * across)
        self.values: dict[str, Any] = {"across": brief(across), "rise": brief(abs(slope * across))}
        behind = w - 0.6 * across, cost - 0.6 * slope * across
        self.tangent = Guide(plot, [behind, end], "slope", 8)
        self.run = Vector(plot, (w, cost), corner, "muted", 0.035).named(
            f"+{brief(across)}", (0, -1 if slope >= 0 else 1), 52
        )
        plus = "+" if slope > 0 else ""
        self.rise = Vector(plot, corner, end, "slope", 0.06).named(plus + brief(slope * across), (1, 0), 52)
        self.all = self.tangent, self.run, self.rise
        heights = np.array([cost, end[1], cost - 0.3 * slope * across])
        half = max(0.39 * np.ptp(plot.home.x), 2 * across)
        tall = max(0.78 * np.ptp(plot.home.y), 1.15 * np.ptp(heights))
        middle = (heights.min() + heights.max()) / 2 + 0.06 * tall
        centre = w + across / 2 - 0.42 * half * np.sign(slope)  # So the curve climbs past the formula.
        self.window = Window((centre - half, centre + half), (middle - tall / 2, middle + tall / 2))


@np.errstate(all="ignore")
def up_the_left_wall(plot: OpenCurve, run: Trajectory) -> Vector:
    """An arrow with a question mark, which stops short of the header."""
    w = run.points[0, 0] - np.linspace(0, 0.1, 40) * np.ptp(plot.home.x)
    costs = plot.cost.cost(w[:, None])
    last = np.flatnonzero(costs - run.costs[0] <= 0.27 * np.ptp(plot.home.y))[-1]
    return Vector(plot, (w[0], costs[0]), (w[last], costs[last]), "trouble", 0.1).named("?", (-1, -1), 70)


def waves_across(window: Window) -> list[Trajectory]:
    """Two runs on another cost that fits the same window. They start on either side of a valley."""
    (left, right), (low, high) = window.x, padded(window.y, -0.16, -0.34)
    middle, height, rate = (low + high) / 2, (high - low) / 2, 3 * np.pi / (right - left)
    bottom = (left + right) / 2
    cost = Function(
        lambda w: middle - height * np.cos(rate * (w - bottom)),
        lambda w: [height * rate * np.sin(rate * (w - bottom))],
    )
    return released(cost, 0.7 / (height * rate**2), bottom + np.array([[1.9], [-1.6]]) / rate, 8)
