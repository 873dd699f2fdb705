"""The graph of a one-parameter cost, framed round the runs on it."""

from collections.abc import Sequence

import numpy as np
from manim import AnimationGroup, Create, FadeIn

from gdclips.stage.curves.framing import with_walls
from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel
from gdclips.stage.plot import Plot
from gdclips.stage.replay import need
from gdclips.stage.shapes import Shape, clipped, through
from gdmath import Objective, Trajectory
from gdmath.judging.valleys import minima_of_curve
from gdmath.objective import Array


class OnACurve(Plot):
    """What the boxed and the open plot of a cost share."""

    cost: Objective
    fading: tuple[tuple[float, float], ...] = ()
    """How lines on it fade with height in the frame."""

    def point_at(self, w: float) -> Array:
        return self.place(w, self.cost.cost(np.array([w])))

    @np.errstate(all="ignore")
    def graph(self, bottoms: Sequence[float], samples: int) -> Array:
        """The curve's segments, sampled afresh so that it is smooth at any zoom. They meet exactly at `bottoms`."""
        w = np.linspace(*self.viewport.seen.x, samples)
        w = np.union1d(w, [each for each in bottoms if w[0] < each < w[-1]])
        segments = through(self.place(w, self.cost.cost(w[:, None])))
        heights = segments[..., 1]
        over_a_pole = (heights.min(axis=1) < self.area.bottom) & (heights.max(axis=1) > self.area.top)
        return np.asarray(segments[~over_a_pole & np.isfinite(heights).all(axis=1)])

    @np.errstate(all="ignore")
    def angle_at(self, w: float) -> float:
        """Of the tangent, in the frame."""
        box = self.viewport.box
        run_for_a_rise = box.width / np.ptp(self.x_span) * np.ptp(self.y_span) / box.height
        return float(np.arctan2(self.cost.gradient(np.array([w]))[0], run_for_a_rise))

    @np.errstate(all="ignore")
    def tangent_at(self, w: float, length: float = 2.8) -> Array:
        """Its visible segment."""
        angle = self.angle_at(w)
        half, centre = length / 2 * np.array([np.cos(angle), np.sin(angle)]), self.point_at(w)
        return clipped([centre - half, centre + half], self.area)


class CurvePlot(Panel, OnACurve):
    """The curve of the runs' cost in `box`, with both axes."""

    def __init__(
        self, box: Box, runs: Sequence[Trajectory], margin: float = 0.4, floor: float = 0.11, name: str = "J(w)"
    ) -> None:
        need(runs, 1, "CurvePlot")
        self.cost, window = runs[0].objective, with_walls(runs, margin, floor)
        super().__init__(box, window.x, window.y, "w", name)
        self.curve = Shape("cost", 5.5 if self.area.height > 3 else 4)
        self.add(self.curve)
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        self.curve.lines(clipped(self.graph(minima_of_curve(self.cost), 321), self.area))

    def draw(self) -> AnimationGroup:
        return AnimationGroup(FadeIn(self.frame), Create(self.curve, run_time=1.8), lag_ratio=0.5)
