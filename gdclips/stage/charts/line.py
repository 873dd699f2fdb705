"""The line that descent is fitting: its errors, its equation and what it predicts."""

from typing import Any

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, UpdateFromAlphaFunc, VGroup

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.stage.charts.scatter import Scatter, regression_of
from gdclips.stage.layout import Box
from gdclips.stage.replay import Moment, Rider, View
from gdclips.stage.shapes import NOTHING, Shape, arrowhead, clipped, dashed, inside
from gdclips.stage.text import Label, Tag
from gdclips.stage.ticks import round_ticks
from gdclips.stage.viewport import padded
from gdmath import Trajectory
from gdmath.objective import Array


@np.errstate(all="ignore")
def line_of(run: Trajectory, point: Array) -> str:
    """In the data's own units: f(x) = 125x + 139. A term too small to change any digit of f is left out."""
    cost = regression_of(run)
    x, y, (w, b) = cost.data.x, cost.data.y, cost.in_data_units(point)
    if not np.isfinite([w, b]).all():
        return ""
    digits = 1 + max(facts.digits_to_tell(np.abs(each).max(), np.ptp(each) or np.inf) for each in (x, y))
    tilt = abs(w) * np.abs(x).max()
    dust = 0.1**digits / 2 * min(np.ptp(y) or np.inf, max(tilt, abs(b)))
    if tilt <= dust:
        return f"f(x) = {brief(b, digits)}"
    intercept = f" {'−' if b < 0 else '+'} {brief(abs(b), digits)}" if abs(b) > dust else ""
    return f"f(x) = {brief(w, digits)}x{intercept}"


class Equation(View):
    """The formula of the line that is drawn."""

    def __init__(self, box: Box, run: Trajectory) -> None:
        super().__init__()
        self.label = Label.within(box, line_of(run, run.points[-1]), 48, style="number")
        self.add(self.label)

    def follow(self, moment: Moment) -> None:
        has_left_the_record = moment.position > moment.run.steps
        self.label.write(line_of(moment.run, moment.run.points[-1] if has_left_the_record else moment.point))


class FittedLine(Rider):
    """The current line and, unless `bare`, its errors and faint copies of the first lines tried."""

    def __init__(self, plot: Scatter, run: Trajectory, moment: Moment | None = None, bare: bool = False) -> None:
        super().__init__(plot, moment or Moment(run))
        self._plot = plot
        self._earlier = np.unique(np.geomspace(1, run.steps + 1, 14).astype(int) - 1)
        self.ghosts = Shape("w", 1.6, opacity=0.22)
        self.errors = Shape("trouble", 2.2 if len(plot.places) < 60 else 1, opacity=0.8)
        self.line, self.pointer = Shape("w", 5).set_z_index(1), Shape(fill="trouble")
        self.add(*[] if bare else [self.ghosts, self.errors], self.line, self.pointer)
        self.subject = self.line
        self.redraw()

    def redraw(self) -> None:
        moment, plot, area = self.moment, self._plot, self._plot.area
        self._feet = plot.heights_of(moment.point, plot.examples[:, 0])
        self.errors.lines(clipped(np.stack([plot.places, self._feet], axis=1), area))
        self.line.lines(segment := plot.segment_of(moment.point))
        passed = moment.run.points[self._earlier[self._earlier < moment.position]] if self.ghosts in self else ()
        self.ghosts.lines(np.vstack([NOTHING, *map(plot.segment_of, passed)]))
        edge = area.at(0.5, 1 if self._feet[0, 1] > area.top else 0)
        self.pointer.polygons(np.empty((0, 3, 2)) if len(segment) else arrowhead(area.at(0.5, 0.5), edge, 0.3))

    def draw(self) -> Animation:
        return AnimationGroup(Create(self.line) if self.line.has_points() else FadeIn(self.pointer))

    def squares(self, most: int = 8) -> tuple[Animation, VGroup]:
        """A square on each error, opening sideways: the animation, and what it leaves."""
        area, every = self._plot.area, -(-len(self._feet) // most)
        points, feet = self._plot.places[::every], self._feet[::every]
        sides = np.abs(feet - points)[:, ::-1] * np.where(points[:, :1] < area.at(0.5, 0)[0], 1, -1)
        shapes = VGroup(*(Shape("trouble", 1, "trouble").set_fill(opacity=0.16) for _ in points))

        def widen(_: object, t: float) -> None:
            corners = np.stack([points, feet, feet + t * sides, points + t * sides], axis=1)
            for shape, square in zip(shapes, corners.clip(area.at(0, 0), area.at(1, 1)), strict=True):
                shape.polygons(square)

        return UpdateFromAlphaFunc(shapes, widen, run_time=1.6), shapes


class KeepInView(View):
    """Zooms the data's plot in or out, so that the line is never off it. Put it before the line among the views."""

    def __init__(self, plot: Scatter) -> None:
        super().__init__()
        self._plot = plot

    def follow(self, moment: Moment) -> None:
        plot = self._plot
        plot.look(plot.zoomed(plot.window_with(moment.point)))


class Prediction(VGroup):
    """Reads the last line at a round x: up to the line, then across to the axis."""

    def __init__(self, plot: Scatter, run: Trajectory) -> None:
        super().__init__()
        known, (low, high) = plot.examples[:, 0], padded(plot.examples[:, 0], 0)
        choices = [x for x in round_ticks((low, high), 14) if x not in known] or [(low + high) / 2]
        x = np.array([min(choices, key=lambda x: abs(x - (0.42 * low + 0.58 * high)))])
        with np.errstate(all="ignore"):
            y = plot.cost.predict(run.points[-1], x[:, None])[0]
        spot, area = plot.heights_of(run.points[-1], x)[0], plot.area
        self.values: dict[str, Any] = {"x": brief(x[0], 12)}
        self.is_visible = bool(inside(spot, area))
        if self.is_visible:
            self.values["y"] = brief(y, facts.digits_to_tell(y, np.ptp(plot.y_span)))
            route = [dashed((spot[0], area.bottom), spot, 0.08), dashed(spot, (area.left, spot[1]), 0.08)]
            text = f"f({self.values['x']}) ≈ {self.values['y']}"
            side = (1, -1 if plot.cost.in_data_units(run.points[-1])[0] >= 0 else 1)
            self.route = Shape("text", 3.5).lines(np.vstack(route)).set_z_index(3)
            self.dot = Shape("background", 2, "text").discs([spot], 0.1).set_z_index(4)
            self.tag = Tag(text, spot + 0.25 * np.array([0, side[1]]), side, area, "text", 40, "number")
            self.add(self.route, self.dot, self.tag)

    def draw(self) -> Animation:
        return AnimationGroup(Create(self.route, run_time=2), FadeIn(self.dot, self.tag), lag_ratio=0.8)
