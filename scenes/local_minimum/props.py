"""The figures that only this film has."""

import numpy as np

from gdclips.narration.numbers import brief, unit_for
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    SMALL,
    Ball,
    CurvePlot,
    Figure,
    Follower,
    Measure,
    Pen,
    Style,
    Value,
    Viewport,
    ease,
    through,
)
from gdmath.objective import Array

from .shots import Point
from .study import Ridge

BASIN_INKS = "run3", "run2"
"""The shallow valley's, and the deep one's."""
FLAT = 0.003
"""The field of a keyhole through which no bend can be seen."""


class Keyhole(Figure):
    """A round magnifier on the curve at `w`, with the ball that rests there.

    `field` is 1 at the plot's own scale, and less when it magnifies. As `apart` goes to 1, it moves from its
    place on the curve to its `seat`.
    """

    def __init__(self, plot: CurvePlot, w: float, seat: Point, radius: float, name: str, slope_name: str) -> None:
        super().__init__()
        self._plot, self._w, self._name, self._slope_name = plot, w, name, slope_name
        self.seat = Value(seat)
        self.radius, self.field, self.apart = Value(radius), Value(FLAT), Value(1.0)
        self.named, self.level, self.level_named = Value(0.0), Value(0.0), Value(0.0)

    def _ground(self, radius: float) -> Array:
        """The curve from the centre to the rim on each side, counted from the centre."""
        plot, (across, up) = self._plot, np.divide(self._plot.units, self.field())
        x = np.linspace(-radius, radius, 401)
        y = up * (plot.cost_at(self._w + x / across) - plot.cost_at(self._w))
        is_inside = np.hypot(x, y) <= radius
        left, right = (int(np.argmin(np.append(side, False))) for side in (is_inside[200::-1], is_inside[200:]))
        return np.asarray(np.c_[x, y][201 - left : 200 + right])

    def paint(self, pen: Pen) -> None:
        on_curve, radius = self._plot.on_curve(self._w), self.radius()
        centre = on_curve + self.apart() * (self.seat() - on_curve)
        ground = self._ground(radius)
        first, last = (np.arctan2(x, -y) for x, y in ground[[0, -1]])
        angles = np.linspace(last, first, 60)
        rim = radius * np.c_[np.sin(angles), -np.cos(angles)]
        pen.fill(centre + np.vstack([ground, rim]), "cost", 0.1, "ground")
        pen.segments(through(centre + ground), "cost", 6)
        turn = np.linspace(0, 2 * np.pi, 121)
        pen.line(centre + radius * np.c_[np.sin(turn), np.cos(turn)], "muted", 4)
        half = np.array([0.55 * min(radius, 1.8) * self.level(), 0])
        pen.line([centre - half, centre + half], "slope", 8, min(10 * self.level(), 1))
        pen.ball(centre, "ball")
        size = LARGE if self.radius.initial > 1.5 else SMALL
        pen.text(self._name, centre + (0, 0.52 * radius), "text", size, opacity=self.named())
        pen.text(self._slope_name, centre - (0, 0.42 * radius), "slope", size, opacity=self.level_named())


class NextStep(Follower):
    """The slope where a run stands, and the step that it leads to. Both wait until the ball has landed."""

    def __init__(self, plot: CurvePlot, ball: Follower, say: Phrases) -> None:
        super().__init__(ball)
        self._plot, self._say = plot, say
        self.stepped = Value(0.0)

    @property
    def readings(self) -> tuple[str, str]:
        """The slope and the step's length. They run down to 0 together, and not into powers of ten."""
        alpha, (steepest, slope) = self.run.alpha, self.run.gradients[[0, self.steps_done], 0]
        slope_unit, step_unit = unit_for(steepest, 5), unit_for(alpha * steepest, 3)
        step = round(abs(alpha * slope) / step_unit) * step_unit
        return brief(round(slope / slope_unit) * slope_unit if step else 0), brief(step)

    def paint(self, pen: Pen) -> None:
        plot, alpha, (steepest, slope) = self._plot, self.run.alpha, self.run.gradients[[0, self.steps_done], 0]
        foot, inward = plot.on_curve(self.run.points[self.steps_done, 0]), -float(np.sign(steepest))
        written_slope, written_step = self.readings
        way = 1.3 * plot.along(slope)
        pen.line([foot - way, foot + way], "slope", 7)
        name = self._say("slope", slope=written_slope)
        pen.text(name, foot - (0.2 * inward, 0.15), "slope", LARGE, (-inward, -1))
        if not self.stepped():
            return
        arrow = pen.arrow(foot, foot - (self.stepped() * alpha * slope * plot.units[0], 0), "text", 0.08)
        # Near the bottom it moves over the ball, clear of the trail and the opposite wall.
        steepness = min(4 * slope / steepest, 1)
        at = foot + (1.5 * inward * steepness, 1.25 - 0.55 * steepness)
        text = self._say("step_of", step=written_step)
        label = pen.text(text, at, "text", LARGE, opacity=ease(20 * self.stepped() - 19))
        pen.measures.append(Measure(label, arrow, plot.units[0]))


class Basins(Figure):
    """Arrows along the axis that give the step's direction, and the ground dyed by the valley that they lead to."""

    def __init__(self, plot: CurvePlot, ridge: Ridge) -> None:
        super().__init__()
        self._plot, self._ridge = plot, ridge
        self.marked, self.dyed, self.parted = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, ridge, area = self._plot, self._ridge, self._plot.camera().area
        for bottom, edge, ink in zip((ridge.shallow, ridge.deep), ridge.edges, BASIN_INKS, strict=True):
            edge = float(np.clip(edge, *plot.camera().seen.x))
            outline = plot.on_curve(np.linspace(ridge.hilltop, edge, 160))
            corners = [(outline[0, 0], plot.axis), *outline, (outline[-1, 0], plot.axis)]
            ground = np.clip(corners, area.at(0, 0), area.at(1, 1))
            pen.fill(ground, "background", self.dyed(), "ground")  # The curve's own wash would muddy the dye.
            pen.fill(ground, ink, 0.26 * self.dyed(), "ground").faded(((area.top, 1), (plot.axis, 0.12)))
            for end in ridge.hilltop, edge:
                self._paint_arrows(pen, bottom, end, ink)
        top = plot.on_curve(ridge.hilltop)
        if self.parted():
            pen.broken([[top, top + self.parted() * ((top[0], plot.axis) - top)]], "text", 4)

    def _paint_arrows(self, pen: Pen, bottom: float, end: float, ink: str) -> None:
        """Over one wall of a valley. They sweep in from the left."""
        plot, area = self._plot, self._plot.camera().area
        count = max(round(abs(end - bottom) * plot.units[0] / 0.95), 1)
        for w in bottom + (end - bottom) * (np.arange(count) + 0.5) / count:
            middle = np.array([plot.on_curve(w)[0], plot.axis + 0.55])
            grown = ease(5 * self.marked() - 4 * (middle[0] - area.left) / area.width)
            half = np.array([-0.29 * grown * np.sign(plot.slope_at(w)), 0])
            if grown and abs(middle[0]) < area.right - 1.45:
                pen.arrow(middle - half, middle + half, "text", 0.08, 1 - self.dyed())
                pen.arrow(middle - half, middle + half, ink, 0.08, self.dyed())


def tangent_under(ball: Ball, plot: CurvePlot) -> Figure:
    def paint(pen: Pen) -> None:
        foot, way = plot.on_curve(ball.w), 0.8 * plot.along(plot.slope_at(ball.w))
        pen.line([foot - way, foot + way], "slope", 8)

    return Figure(paint)


def inset(plot: CurvePlot, view: Viewport, ridge: Ridge) -> Figure:
    """The two valleys as `view` showed them, in a bubble over the place to which they have shrunk."""

    def paint(pen: Pen) -> None:
        foot, radius = plot.on_curve(ridge.hilltop), 0.25 * view.box.height
        centre = foot + (0, radius + 0.35)
        w, turn = np.linspace(*ridge.walls, 120), np.linspace(0, 2 * np.pi, 121)
        curve = view.place(w, plot.cost_at(w))
        curve = curve - (curve.min(axis=0) + curve.max(axis=0)) / 2
        pen.line(centre + 0.92 * radius * curve / np.hypot(*curve.T).max(), "cost", 6)
        pen.line(centre + radius * np.c_[np.sin(turn), np.cos(turn)], "muted", 4)
        pen.line([foot, foot + (0, 0.35)], "muted", 4)

    return Figure(paint)


def named_tangent(plot: CurvePlot, w: float, say: Phrases, side: int) -> Figure:
    """Its slope is written under it, or with a `side` of 1, over its lower end."""

    def paint(pen: Pen) -> None:
        foot, slope = plot.on_curve(w), plot.slope_at(w)
        way = plot.along(slope)
        pen.line([foot - way, foot + way], "slope", 7)
        aside = -float(np.sign(slope)) if side > 0 else 0
        pen.text(say("slope", slope=brief(slope)), foot + (0, 0.25 * side), "slope", LARGE, (aside, side))

    return Figure(paint)


def downhill(plot: CurvePlot, w: float) -> Figure:
    """The direction of the step, over the ball. It is level, as every step's arrow is."""

    def paint(pen: Pen) -> None:
        tail = plot.on_curve(w) + (0, 0.6)
        pen.arrow(tail, tail - (0.8 * np.sign(plot.slope_at(w)), 0), "text", 0.08)

    return Figure(paint)


def tag(plot: CurvePlot, w: float, text: str, ink: str, side: int = -1, style: Style = "words") -> Figure:
    """Words under a valley, or with a `side` of 1, over a hilltop."""
    size = LARGE if plot.camera().area.width > 9 else BODY
    return Figure(lambda pen: pen.text(text, plot.on_curve(w) + (0, 0.2 * side), ink, size, (0, side), style=style))
