"""The current w on a cost curve: the ball, its tangent, the step on the w axis, and where it has been."""

import numpy as np
from manim import Animation, FadeIn, GrowFromCenter, VGroup

from gdclips.narration import findings
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import NOTHING, Arrow, Shape, arrowhead, clipped, dashed, distinct, inside, through
from gdclips.stage.text import Label
from gdmath import Trajectory
from gdmath.objective import Array

_MOST_HOPS = 24
_ARC = np.linspace(0, 1, 25)


class Ball(View):
    def __init__(self, plot: CurvePlot, run: Trajectory, off_chart: str = "") -> None:
        super().__init__()
        self._plot, self._run, self._off_chart = plot, run, off_chart
        self._is_large = plot.area.height > 3
        self.radius = 0.115 if self._is_large else 0.085
        self._places = plot.place(run.points[:, 0], run.costs)
        visible = inside(self._places, plot.area)
        self._marked = np.array([step for step in distinct(self._places, 0.05) if visible[step]], dtype=int)
        hops = [self._hop(step) for step in range(min(run.moves, _MOST_HOPS))]
        self._trails, self._heads = [*map(self._trail, hops)], [*map(self._head, hops)]

        ink = "trouble" if findings.in_trouble(run) else "w"
        self.trail, self.heads = Shape(ink, 2.4, opacity=0.75), Shape(fill=ink, opacity=0.9)
        self.marks = Shape(fill="w", opacity=0.85).set_z_index(2)
        self.plumb_line, self.foot = Shape("w", 2, opacity=0.8), Shape(fill="w").set_z_index(3)
        self.step = Arrow("alpha", 0.42 * self.radius).set_z_index(2)
        self.ball = Shape("w", 2, fill="ball").set_z_index(4)
        self.halo = Shape(fill="background").set_z_index(3)
        self.pointer = Shape(fill="trouble").set_z_index(4)
        self.notice = Label("", (plot.area.at(0.55, 1)[0], plot.area.top + 0.27), 28, "trouble")
        self.add(self.trail, self.heads, self.marks, self.plumb_line, self.foot, self.step)
        self.notches = Shape("w", 2)
        self.traces = VGroup(self.trail, self.heads, self.marks, self.notches)
        self.add(self.notches, self.halo, self.ball, self.pointer, self.notice)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        area, hop = self._plot.area, self._hop(moment.step)
        flown = np.column_stack([np.interp(_ARC * moment.travel, _ARC, axis) for axis in hop.T])
        here = flown[-1]
        if moment.travel >= 1 and moment.step < self._run.steps:
            here = self._places[moment.step + 1]
        is_visible = bool(inside(here, area)) and moment.position < self._run.steps + 1

        self.trail.lines(np.vstack([*self._trails[: moment.step], self._trail(flown)]))
        heads = self._heads[: moment.step + (moment.travel >= 1)]
        self.heads.polygons(np.reshape([head for head in heads if head is not None], (-1, 3, 2)))
        self.marks.discs(self._places[self._marked[self._marked <= moment.step]], 0.42 * self.radius)

        self.ball.discs([here] if is_visible else [], self.radius)
        self.halo.discs([here] if is_visible else [], self.radius + 0.035)
        foot = (here[0], area.bottom)
        self.plumb_line.lines(dashed(foot, here) if is_visible else NOTHING)
        self.foot.discs([foot] if is_visible else [], 0.45 * self.radius)
        if self._is_large:
            self._show_step(moment)
        self._show_pointer(None if is_visible else here)

    def _show_step(self, moment: Moment) -> None:
        plot = self._plot
        ends = plot.place([self._run.points[moment.step, 0], self._run.landing(moment.step)[0]], plot.y_span[0])
        tail, tip = ends.clip(plot.area.at(0, 0), plot.area.at(1, 1))
        # Just above the axis, where even a short step is not hidden by the ball's foot.
        lift, is_seen = np.array([0, 0.16]), inside(self._places[moment.step], plot.area)
        self.step.between(tail + lift, tail + lift + is_seen * moment.aim * (tip - tail))
        passed = self._places[self._marked[self._marked <= moment.step], 0]
        self.notches.lines([[(x, plot.area.bottom - 0.05), (x, plot.area.bottom + 0.07)] for x in passed])

    def _show_pointer(self, beyond: Array | None) -> None:
        """A marker at the edge, on the side where the ball is."""
        area = self._plot.area
        if beyond is None:
            self.pointer.lines(NOTHING)
        else:
            edge = beyond.clip(area.at(0, 0), area.at(1, 1))
            outward = np.sign(beyond - edge) if (beyond != edge).any() else np.array([0, 1])
            self.pointer.polygons(arrowhead(edge - outward, edge, 2.6 * self.radius))
        self.notice.write("" if beyond is None else self._off_chart)

    def _hop(self, step: int) -> Array:
        """An arc from one state to the next. The ball jumps: it does not roll through the values between."""
        run, plot = self._run, self._plot
        start = self._places[step]
        if step < run.steps:
            end = self._places[step + 1]
        else:
            end = np.array([plot.place(run.landing(step)[0], 0)[0], start[1]])
        # A hop that ends far away spends its time on the part that can be seen.
        shares = np.abs(end - start) / (plot.area.width, plot.area.height)
        seen = min(1, 1.1 / max(shares[0], np.sqrt(shares[1]), 1e-9)) if inside(start, plot.area) else 1
        t = _ARC * seen
        is_far = seen < 1 or not inside(start, plot.area)
        falls = np.clip((start[1] - end[1]) / (abs(end[0] - start[0]) + 1e-9), 0, 1)
        bend = 1 if is_far else 0.7 * falls
        return np.asarray(start + np.column_stack([t, t + bend * t * (t - 1)]) * (end - start))

    def _trail(self, arc: Array) -> Array:
        is_long = np.abs(arc[-1] - arc[0]).max() > 2.5 * self.radius
        return clipped(through(arc), self._plot.area) if is_long else NOTHING

    def _head(self, arc: Array) -> Array | None:
        """An arrowhead just short of the ball, or where the hop leaves the panel."""
        seen = clipped(through(arc), self._plot.area)
        if not len(seen) or np.abs(seen[-1, 1] - seen[0, 0]).max() < 5 * self.radius:
            return None
        tail, tip = seen[-1]
        along = (tip - tail) / np.hypot(*(tip - tail))
        gap = 1.1 * self.radius if inside(arc[-1], self._plot.area) else -0.3 * self.radius
        return arrowhead(tip - along, tip - gap * along, 1.5 * self.radius)


class Tangent(View):
    """The slope that the update on screen uses. It moves on once the ball has landed."""

    def __init__(self, plot: CurvePlot, run: Trajectory) -> None:
        super().__init__()
        self._plot = plot
        self.line = Shape("slope", 4).set_z_index(1)
        self.add(self.line)
        self.follow(Moment(run))

    def grow(self) -> Animation:
        return GrowFromCenter(self) if self.line.has_points() else FadeIn(self)

    def follow(self, moment: Moment) -> None:
        self.line.lines(self._plot.tangent_at(moment.run.points[moment.step, 0]))
