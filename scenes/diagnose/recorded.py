"""Figures of the recorded run. Its rows are squares, so that they are never taken for a verified run's dots."""

from itertools import pairwise

import numpy as np

from gdclips.stage import (
    BODY,
    LONG,
    SMALL,
    Figure,
    Keys,
    Pen,
    Plot,
    Scatter,
    Span,
    Value,
    ease,
    evenly,
    inside,
    width_of,
)
from gdclips.stage.shapes import distinct
from gdmath.diagnosis.recording import Series
from gdmath.models.regression import line_of
from gdmath.objective import Array, Objective

INK, HELD_OUT_INK, TWIN_INK, COPY_INK = "run3", "gap", "run1", "run5"
_SQUARE = 0.1 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_MOST_DRAWN = 600


def paint_squares(pen: Pen, places: Array, ink: str = INK, opacity: float = 1) -> None:
    corners = places.reshape(-1, 1, 2) + _SQUARE
    pen.segments(np.stack([corners, np.roll(corners, 1, axis=1)], axis=2).reshape(-1, 2, 2), ink, 3.5, opacity)


def paint_misses(pen: Pen, ends: Array, examples: int, opacity: float = 1) -> None:
    """From the truth to the prediction, with a head if there is room, so that a negative one points down."""
    if examples < 40:
        pen.arrow(ends[:, 0], ends[:, 1], "gap", 0.04, opacity)
    else:
        pen.segments(ends, "gap", 2, opacity)


def _quickening(t: float) -> float:
    return t**3


class Played(Figure):
    """`clock` is the step, as the log numbers it."""

    def __init__(self, series: Series, clock: Value[float] | None = None) -> None:
        super().__init__()
        self.series, self.clock = series, clock or Value(float(series.steps[0]))

    def play(self, rows: int | None = None, seconds: float = LONG) -> Keys:
        steps = self.series.steps[:rows]
        return self.clock.to(float(steps[-1]), seconds, _quickening if len(steps) > 60 else evenly)

    def go_to(self, row: int, seconds: float) -> Keys:
        return self.clock.to(float(self.series.steps[row]), seconds)

    @property
    def now(self) -> Array:
        steps, values = self.series.steps, self.series.values
        row = int(np.clip(np.searchsorted(steps, self.clock()), 1, len(steps) - 1))
        share = np.clip((self.clock() - steps[row - 1]) / max(steps[row] - steps[row - 1], 1), 0, 1)
        return np.asarray((1 - share) * values[row - 1] + share * values[row])

    @property
    def so_far(self) -> Series:
        return self.series[: max(int(np.searchsorted(self.series.steps, self.clock() + 1e-9)), 1)]


class Curve(Played):
    def __init__(
        self,
        chart: Plot,
        losses: Series,
        name: str,
        ink: str = INK,
        clock: Value[float] | None = None,
        where: float = 1,
    ) -> None:
        """Its name stands over it, and ends at the share `where` of its length."""
        super().__init__(_extremes(losses), clock)
        self._chart, self._name, self._ink, self._where = chart, name, ink, where
        self.named = Value(1.0)

    def play(self, rows: int | None = None, seconds: float = LONG) -> Keys:
        return self.clock.to(float(self.series.steps[:rows][-1]), seconds, evenly)

    def paint(self, pen: Pen) -> None:
        chart, drawn, view = self._chart, self.so_far, self._chart.camera()
        head = np.clip(self.clock(), *self.series.steps[[0, -1]])
        line = chart.trace(np.append(drawn.steps, head), np.append(drawn.values, self.now))
        stroke = pen.broken if self._ink == HELD_OUT_INK and len(self.series) < 80 else pen.segments
        stroke(line, self._ink, 5 if len(self.series) < 200 else 3)
        if len(self.series) <= 30:
            places = chart.at(drawn.steps, drawn.values)
            paint_squares(pen, places[inside(places, view.area)], self._ink)
        if self._name:
            done = (head - self.series.steps[0]) / max(np.ptp(self.series.steps), 1)
            strength = self.named() * ease(10 * done - 9)
            pen.text(self._name, self._place_of_its_name(), self._ink, BODY, (-1, 1), strength, has_halo=True)

    def _place_of_its_name(self) -> tuple[float, float]:
        box, values = self._chart.camera().box, self.series.values
        x, y = self._chart.at(self.series.steps, values).clip(box.at(0, 0), box.at(1, 1)).T
        end = x[0] + self._where * (x[-1] - x[0])
        if values[-1] > 2 * values[0] > 0:
            return end - 0.3, np.interp(end, x, y) + 0.1
        return end, np.interp(np.linspace(end - width_of(self._name, BODY) - 0.3, end, 60), x, y).max() + 0.15


def _extremes(losses: Series) -> Series:
    """A long curve keeps the lowest and the highest row of each stretch, so that no spike is lost."""
    if len(losses) <= _MOST_DRAWN:
        return losses
    edges = np.linspace(0, len(losses), _MOST_DRAWN // 2 + 1).astype(int)
    stretches = [(start, losses.values[start:end]) for start, end in pairwise(edges)]
    rows = [start + each(values) for start, values in stretches for each in (np.argmin, np.argmax)]
    return losses[np.unique([0, *rows, len(losses) - 1])]


class Route(Played):
    """The logged points on a map. Across steps that the log skips, the line is only a guide."""

    def __init__(self, ground: Plot, points: Series, name: str, place: Array, side: Span) -> None:
        """Its name stands on that side of a place in the frame."""
        rows = np.r_[: min(len(points), 300), np.geomspace(1, len(points), 300).astype(int) - 1]
        super().__init__(points[np.unique(rows)])
        self._ground, self._name, self._place, self._side = ground, name, place, side
        self.named = Value(0.0)

    def paint(self, pen: Pen) -> None:
        ground, made = self._ground, self.so_far
        line = ground.path(np.vstack([made.values, self.now]))
        pen.segments(line, "background", 7, 0.5)
        stroke = pen.segments if np.diff(self.series.steps[:300]).max() == 1 else pen.broken
        stroke(line, INK, 3.5)
        places = ground.locate(made.values)
        places = places[inside(places, ground.camera().area)]
        if len(places):
            paint_squares(pen, np.vstack([places[distinct(places, 0.22)], places[-1]]))
            pen.text(self._name, self._place, INK, BODY, self._side, self.named(), has_halo=True)


class Line(Played):
    """The recorded line among the examples. `nudge` moves it off the log, and `arrows` shows each prediction's move."""

    def __init__(self, plot: Scatter, cost: Objective, points: Series, clock: Value[float] | None = None) -> None:
        super().__init__(points, clock)
        self._plot, self._cost = plot, line_of(cost)
        self.nudge, self.misses, self.arrows = Value((0.0, 0.0)), Value(0.0), Value(0.0)
        self.measured = Value(1.0)
        """How far the misses have grown, one after another."""
        self.inputs = self._cost.scaled(plot.x[:, None])[:, 0]
        self.near, self.far, self.least = Value(0.0), Value(0.0), Value(0.0)
        """Rings round the predictions whose x is the smallest in size, the largest in size, and the lowest."""

    @property
    def point(self) -> Array:
        return np.asarray(self.now + self.nudge())

    @property
    def nudges(self) -> tuple[float, float]:
        """Of w and of b, which move the line by about a sixth of the plot's height."""
        rise = float(np.ptp(self._plot.camera.initial.window.y)) / 6
        return 1.8 * rise / float(np.abs(self._cost.x).max()), rise

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        plot, point = self._plot, self.point
        ends, x = np.array(plot.camera().seen.x), plot.x[:: max(len(plot.x) // 40, 1)]

        def heights(point: Array, x: Array) -> Array:
            return self._cost.predict(point, x[:, None])

        dots, hits = plot.at(plot.x, plot.y), plot.at(plot.x, heights(point, plot.x))
        if self.misses():
            grown = np.clip(4 * self.measured() - np.linspace(0, 3, len(dots)), 0, 1)[:, None]
            misses = plot.cropped(np.stack([dots, dots + grown * (hits - dots)], axis=1))
            paint_misses(pen, misses, len(dots), self.misses())
        if self.arrows() and any(self.nudge()):
            pen.segments(plot.trace(ends, heights(self.now, ends)), INK, 3, 0.5 * self.arrows())
            moves = plot.cropped(np.stack([plot.at(x, heights(self.now, x)), plot.at(x, heights(point, x))], axis=1))
            pen.arrow(moves[:, 0], moves[:, 1], "w" if self.nudge()[0] else "b", 0.04, self.arrows())
        pen.segments(plot.trace(ends, heights(point, ends)), INK, 7)
        rows = np.abs(self.inputs).argmin(), np.abs(self.inputs).argmax(), self.inputs.argmin()
        for row, strength in zip(rows, (self.near(), self.far(), self.least()), strict=True):
            if inside(hits[row], plot.camera().area):
                pen.ring(hits[row], "w", 0.26, opacity=strength * self.arrows())


def cross(chart: Plot, step: int, name: str) -> Figure:
    """Where the losses stop being numbers."""

    def paint(pen: Pen) -> None:
        box = chart.camera().box
        x = chart.at(step, chart.camera().window.y[1])[0]
        pen.broken([[(x, box.bottom), (x, box.top - 0.1)]], "trouble", 4)
        pen.text(name, (x, box.at(0, 0.3)[1]), "trouble", SMALL, (-1, 0), has_halo=True)

    return Figure(paint)
