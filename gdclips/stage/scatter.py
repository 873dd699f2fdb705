"""The data, and the line that descent is fitting to it."""

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, UpdateFromAlphaFunc, VGroup, linear

from gdclips.stage import facts
from gdclips.stage.layout import CORNER, Box
from gdclips.stage.numbers import brief, count
from gdclips.stage.panel import Panel, padded, round_ticks
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import NOTHING, Shape, arrowhead, clipped, dashed, inside
from gdclips.stage.text import Label, Tag
from gdclips.stage.words import Phrases
from gdmath import SquaredError, Trajectory
from gdmath.objective import Array

MOST_DRAWN = 300


def regression_of(run: Trajectory) -> SquaredError:
    assert isinstance(run.objective, SquaredError)
    return run.objective


def data_notes(run: Trajectory, say: Phrases, drawn: bool = True) -> VGroup:
    """What the viewer must know of the data: that it is invented, scaled, or drawn only in part."""
    if not isinstance(cost := run.objective, SquaredError):
        return VGroup()
    notes = [say("note", when=cost.data.builtin)] if cost.data.builtin else []
    notes += [say("note", when="standardised")] * cost.standardised
    if drawn and cost.data.rows > MOST_DRAWN:
        notes.append(say("note", when="sampled", drawn=count(MOST_DRAWN), rows=count(cost.data.rows)))
    rows = CORNER.rows(*[1] * len(notes), gap=0.04) if notes else []
    return VGroup(
        *(Label.within(row, note, 26, "muted", "right") for row, note in zip(rows, notes, strict=True))
    )


def line_of(run: Trajectory) -> str:
    """The last line, in the data's own units: f(x) = 125x + 139."""
    cost = regression_of(run)
    with np.errstate(all="ignore"):
        w, b = cost.in_data_units(run.points[-1])
    digits = facts.digits_to_tell(np.abs(cost.data.y).max(), np.ptp(cost.data.y) or np.inf) + 1
    digits = max(digits, facts.digits_to_tell(np.abs(cost.data.x).max(), np.ptp(cost.data.x)) + 1)
    if not np.isfinite([w, b]).all():
        return ""
    return f"f(x) = {brief(w, digits)} x {'−' if b < 0 else '+'} {brief(abs(b), digits)}"


class Scatter(Panel):
    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        self.cost = regression_of(run)
        data = self.cost.data
        self.examples = data.sample(MOST_DRAWN)
        x_span, levels = padded(data.x[:, 0], 0.07 if data.rows > 4 else 0.4), padded(data.y, 0)
        start = self.cost.predict(run.points[0], np.c_[list(padded(data.x[:, 0], 0))])
        near = [y for y in start if abs(y - np.mean(levels)) <= 2.2 * np.ptp(levels)]
        names = (say("size"), say("price")) if data.builtin else (data.x_names[0], data.y_name)
        super().__init__(box, x_span, padded([*levels, *near], 0.08), *names, style="plain")
        self.places = self.place(*self.examples.T)
        self.radius = (0.07 if self.area.width > 4 else 0.05) * np.clip(
            (50 / len(self.places)) ** 0.3, 0.5, 1.2
        )
        self.dots = Shape(fill="text").discs(self.places, self.radius).set_z_index(2)
        self.add(self.dots)

    def draw(self) -> Animation:
        return AnimationGroup(FadeIn(self.frame), self._sweep(self.dots, self.radius), lag_ratio=0.5)

    def light_every_example(self) -> tuple[Animation, Shape]:
        """The animation, and the glow that it leaves."""
        glow = Shape(fill="slope", opacity=0.9).set_z_index(2.5)
        return self._sweep(glow, 1.5 * self.radius), glow

    def _sweep(self, shape: Shape, radius: float) -> Animation:
        ordered = self.places[np.argsort(self.places[:, 0], kind="stable")]

        def reveal(_: object, t: float) -> None:
            shape.discs(ordered[: int(np.ceil(t * len(ordered)))], radius)

        return UpdateFromAlphaFunc(shape, reveal, rate_func=linear, run_time=1.8, introducer=True)

    @np.errstate(all="ignore")
    def heights_of(self, point: Array, x: Array) -> Array:
        """Where a line passes over these x, in the frame."""
        return self.place(x, np.nan_to_num(self.cost.predict(point, x[:, None]), nan=1e300))

    def segment_of(self, point: Array) -> Array:
        return clipped(self.heights_of(point, np.array(self.x_span)), self.area)


class FittedLine(View):
    """The current line, its errors, and faint copies of the first lines tried."""

    def __init__(self, plot: Scatter, run: Trajectory, moment: Moment | None = None) -> None:
        super().__init__()
        self._plot = plot
        steps = np.unique(np.geomspace(1, run.steps + 1, 14).astype(int) - 1)
        self._earlier = [(step, plot.segment_of(run.points[step])) for step in steps]
        self.ghosts = Shape("w", 1.6, opacity=0.22)
        self.errors = Shape("trouble", 2.2 if len(plot.places) < 60 else 1, opacity=0.8)
        self.line, self.pointer = Shape("w", 5).set_z_index(1), Shape(fill="trouble")
        self.add(self.ghosts, self.errors, self.line, self.pointer)
        self.follow(moment or Moment(run))

    def follow(self, moment: Moment) -> None:
        self.moment, plot, area = moment, self._plot, self._plot.area
        self._feet = plot.heights_of(moment.point, plot.examples[:, 0])
        self.errors.lines(clipped(np.stack([plot.places, self._feet], axis=1), area))
        self.line.lines(segment := plot.segment_of(moment.point))
        self.ghosts.lines(
            np.vstack([NOTHING, *(each for step, each in self._earlier if step < moment.position)])
        )
        edge = area.at(0.5, 1 if self._feet[0, 1] > area.top else 0)
        self.pointer.polygons(
            np.empty((0, 3, 2)) if len(segment) else arrowhead(area.at(0.5, 0.5), edge, 0.3)
        )

    def draw(self) -> Animation:
        return AnimationGroup(Create(self.line) if self.line.has_points() else FadeIn(self.pointer))

    def squares(self, most: int = 40) -> tuple[Animation, VGroup]:
        """A square on each error, opening sideways: the animation, and what it leaves."""
        area, every = self._plot.area, -(-len(self._feet) // most)
        points, feet = self._plot.places[::every], self._feet[::every]
        sides = np.abs(feet - points)[:, ::-1] * np.where(points[:, :1] < area.at(0.5, 0)[0], 1, -1)
        shapes = VGroup(*(Shape("trouble", 1, "trouble").set_fill(opacity=0.09) for _ in points))

        def widen(_: object, t: float) -> None:
            corners = np.stack([points, feet, feet + t * sides, points + t * sides], axis=1)
            for shape, square in zip(shapes, corners.clip(area.at(0, 0), area.at(1, 1)), strict=True):
                shape.polygons(square)

        return UpdateFromAlphaFunc(shapes, widen, run_time=1.6), shapes


class Prediction(VGroup):
    """Reads the last line at a round x: up to the line, then across to the axis."""

    def __init__(self, plot: Scatter, run: Trajectory) -> None:
        super().__init__()
        known, (low, high) = plot.examples[:, 0], padded(plot.examples[:, 0], 0)
        choices = [x for x in round_ticks((low, high), 14) if x not in known] or [(low + high) / 2]
        x = np.array([min(choices, key=lambda x: abs(x - (0.35 * low + 0.65 * high)))])
        with np.errstate(all="ignore"):
            y = plot.cost.predict(run.points[-1], x[:, None])[0]
        spot, area = plot.heights_of(run.points[-1], x)[0], plot.area
        self.values = {"x": brief(x[0], 12)}
        self.is_visible = bool(inside(spot, area))
        if self.is_visible:
            self.values["y"] = brief(y, facts.digits_to_tell(y, np.ptp(plot.y_span)))
            route = [dashed((spot[0], area.bottom), spot, 0.08), dashed(spot, (area.left, spot[1]), 0.08)]
            text = f"f({self.values['x']}) = {self.values['y']}"
            side = (-1 if plot.cost.in_data_units(run.points[-1])[0] >= 0 else 1, 1)
            self.route = Shape("slope", 3.5).lines(np.vstack(route)).set_z_index(3)
            self.dot = Shape("background", 2, "slope").discs([spot], 0.1).set_z_index(4)
            self.tag = Tag(text, spot, side, area, "slope", 40, "number")
            self.add(self.route, self.dot, self.tag)

    def draw(self) -> Animation:
        return AnimationGroup(Create(self.route, run_time=2), FadeIn(self.dot, self.tag), lag_ratio=0.8)
