"""The current w on a cost curve: the ball, its tangent, the step on the w axis, and where it has been."""

import numpy as np
from manim import Animation, FadeIn, GrowFromCenter, VGroup

from gdclips.narration import findings
from gdclips.stage.motion import Motion, Tween, set_presence
from gdclips.stage.replay import need
from gdclips.stage.shapes import NOTHING, Arrow, Shape, arrowhead, dashed, inside
from gdclips.stage.text import Label
from gdclips.stage.views.curves.curve import OnACurve
from gdclips.stage.views.curves.hops import Hops, hop
from gdclips.stage.views.replay import Moment, Rider
from gdmath import Trajectory
from gdmath.objective import Array

LANE = 0.24
"""How far above the axis a step is drawn."""


class Ball(Rider):
    """`off_chart` is what to say while it is out of view."""

    def __init__(self, plot: OnACurve, run: Trajectory, off_chart: str = "") -> None:
        need([run], 1, "Ball")
        super().__init__(plot, Moment(run))
        self._plot, self._off_chart = plot, off_chart
        self._carried_from: tuple[float, float] | None = None
        self._carried = 1.0
        self._is_large = plot.area.height > 3
        if plot.fading:
            self.radius = 0.17
        else:
            self.radius = 0.115 if self._is_large else 0.085
        self.traces = Hops(plot, self.radius, "trouble" if findings.in_trouble(run) and not plot.fading else "text")
        self.plumb_line = Shape("w", 2, opacity=0.8)
        self.step = Arrow("text", 0.4 * self.radius).set_z_index(2)
        self.glow = Shape(fill="w", opacity=0.18).set_z_index(3)
        self.ball = self.subject = Shape("background", 2.5, fill="ball").set_z_index(4)
        self.pointer = Shape(fill="trouble").set_z_index(4)
        self.notice = Label("", size=28, ink="trouble")
        self.on_the_axis = VGroup(self.plumb_line, self.step)
        self.add(self.traces, self.on_the_axis, self.glow, self.ball, self.pointer, self.notice)
        self.redraw()

    def bare(self) -> "Ball":
        """Without its step, and with its plumb line hidden until that is made to appear."""
        set_presence(self.on_the_axis.remove(self.step), 0)
        return self

    def take_over(self, last: "Ball", run_time: float = 1) -> Motion:
        """It starts out where the last ball lies, and is carried to its own start."""
        run, state = last.moment.run, last.moment.state
        self._carried_from = run.points[state, 0], run.costs[state]

        def carry(t: float) -> None:
            self._carried = t
            for part in last.ball, last.glow:
                set_presence(part, 0)
            set_presence(self, 1)
            self.redraw()

        return Tween(carry, self, run_time=run_time)

    @property
    def centre(self) -> Array:
        moment, run = self.moment, self.moment.run
        if self._carried_from and self._carried < 1:
            area, start = self._plot.viewport.box, self._plot.place(run.points[0, 0], run.costs[0])
            source, start = np.clip([self._plot.place(*self._carried_from), start], area.at(0, 0), area.at(1, 1))
            return np.asarray(source + self._carried * (start - source))
        if moment.travel >= 1 and moment.step < run.steps:
            return self._plot.place(run.points[moment.step + 1, 0], run.costs[moment.step + 1])
        return np.asarray(hop(self._plot, run, np.array([moment.step]), np.array([moment.travel]))[0, 0])

    def redraw(self) -> None:
        moment, area, here = self.moment, self._plot.area, self.centre
        is_visible = bool(inside(here, area)) and moment.position < moment.run.steps + 1
        self.traces.draw(moment)
        self.ball.discs([here] if is_visible else [], self.radius)
        self.glow.discs([here] if is_visible else [], 1.75 * self.radius)
        self.plumb_line.lines(dashed((here[0], area.bottom), here, 0.06, 0.1) if is_visible else NOTHING)
        if self._is_large:
            self._show_step(moment)
        self._show_pointer(None if is_visible else here)

    def _show_step(self, moment: Moment) -> None:
        run, area = moment.run, self._plot.area
        ends = self._plot.place([run.points[moment.step, 0], run.landing(moment.step)[0]], 0)[:, 0]
        tail, tip = np.nan_to_num(ends).clip(area.left, area.right)
        self.step.between((tail, area.bottom + LANE), (tail + moment.aim * (tip - tail), area.bottom + LANE))

    def _show_pointer(self, beyond: Array | None) -> None:
        """A marker at the edge, on the side where the ball is."""
        area = self._plot.viewport.box
        if beyond is None:
            self.pointer.lines(NOTHING)
        else:
            edge = np.nan_to_num(beyond).clip(area.at(0, 0), area.at(1, 1))
            outward = np.sign(np.nan_to_num(beyond) - edge) if (beyond != edge).any() else np.array([0, 1])
            self.pointer.polygons(arrowhead(edge - outward, edge, 2.6 * self.radius))
        self.notice.put("" if beyond is None else self._off_chart, (area.at(0.55, 1)[0], area.top + 0.27))


class Tangent(Rider):
    """The slope that the update on screen uses. It moves on once the ball has landed."""

    def __init__(self, plot: OnACurve, run: Trajectory, length: float = 2.8) -> None:
        super().__init__(plot, Moment(run))
        self._plot, self.length = plot, length
        self.line = self.subject = Shape("slope", 8 if plot.fading else 4).faded(plot.fading).set_z_index(1)
        self.add(self.line)
        self.redraw()

    def grow(self) -> Animation:
        return GrowFromCenter(self) if self.line.has_points() else FadeIn(self)

    def redraw(self) -> None:
        self.line.lines(self._plot.tangent_at(self.moment.run.points[self.moment.step, 0], self.length))
