"""The graph of a one-parameter cost, framed round the runs on it."""

from collections.abc import Sequence

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, UpdateFromAlphaFunc, VGroup

from gdclips.stage.curves.framing import with_walls
from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel
from gdclips.stage.plot import Plot
from gdclips.stage.replay import need
from gdclips.stage.shapes import Arrow, Shape, clipped, inside, through
from gdmath import Objective, Trajectory
from gdmath.objective import Array
from gdmath.valleys import minima_of_curve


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
    def tangent_at(self, w: float, length: float = 2.8) -> Array:
        """Its visible segment."""
        box = self.viewport.box
        run_for_a_rise = box.width / np.ptp(self.x_span) * np.ptp(self.y_span) / box.height
        angle = np.arctan2(self.cost.gradient(np.array([w]))[0], run_for_a_rise)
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

    def spot(self, w: float, ink: str = "text") -> Shape:
        """A small ring on the curve."""
        centre = self.point_at(w)
        ring = Shape(ink, 2.5, fill="background").discs([centre] if inside(centre, self.area) else [], 0.06)
        return ring.set_z_index(1)

    def ball_at(self, w: float) -> Shape:
        return Shape("w", 2, fill="ball").discs([self.point_at(w)], 0.115).set_z_index(4)

    def slide_tangent(self, start: float, end: float, run_time: float = 3) -> Animation:
        """A tangent rides the curve between two shares of the plot's width, and is gone."""
        line = Shape("slope", 4).set_z_index(1)

        def ride(_: object, t: float) -> None:
            w = np.interp(start + t * (end - start), (0, 1), self.x_span)
            line.lines(self.tangent_at(float(w), 2.2)).strength(min(1, 30 * t, 30 * (1 - t)))

        return UpdateFromAlphaFunc(line, ride, run_time=run_time, remover=True)

    def step_guesses(self, run: Trajectory) -> VGroup:
        """Three arrows from the start, short to long: the steps that it might take."""
        start = self.place(run.points[0, 0], run.costs[0])
        way = 1 if run.gradients[0, 0] < 0 else -1
        room = self.area.right - start[0] if way > 0 else start[0] - self.area.left
        rise = 0.42 if start[1] < self.area.at(0, 0.7)[1] else -0.42
        tips = [start + np.array([way * share * room, row * rise]) for row, share in enumerate((0.14, 0.42, 0.7))]
        return VGroup(*(Arrow("text").between((start[0] + 0.2 * way, tip[1]), tip) for tip in tips))

    def draw(self) -> AnimationGroup:
        return AnimationGroup(FadeIn(self.frame), Create(self.curve, run_time=1.8), lag_ratio=0.5)
