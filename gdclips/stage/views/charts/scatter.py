"""The examples as points, and what must be said of them."""

from dataclasses import replace

import numpy as np
from manim import Animation, FadeIn

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.panel import TallPanel
from gdmath import SquaredError, Trajectory
from gdmath.models.regression import line_of
from gdmath.objective import Array

MOST_DRAWN = 300
_TEXT_SIZE = 36


def regression_of(run: Trajectory) -> SquaredError:
    return line_of(run.objective)


def note_on_scaling(run: Trajectory, say: Phrases) -> str:
    return say("note", when="standardised") if run.objective.standardised else ""


class Scatter(TallPanel):
    """y against the first x: in the data's own units, or `as_seen` by descent."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases, as_seen: bool = False) -> None:
        self.run, cost = run, regression_of(run)
        data = cost.data
        if data.builtin:
            x_name, y_name = say("size", when=data.builtin), say("price")
        else:
            x_name, y_name = data.x_names[0], data.y_name
        if as_seen and cost.standardised:
            cost, x_name = SquaredError(replace(data, x=cost.x, dates=())), say("scaled_name", run)
        self.cost, self.rows = cost, data.sample(MOST_DRAWN)
        x = cost.data.x[:, 0]
        has_few_rows = data.rows <= 4
        # A line turns about x = 0, so that is in view if it is near.
        is_near_zero = np.abs(x).min() <= (1 if has_few_rows else 0.35) * np.ptp(x)
        reach = [*x, 0] if is_near_zero else x
        x_span = padded(reach, 0.1, 0.25) if has_few_rows else padded(reach, 0.03, 0.06)
        levels = padded(data.y, 0)
        start = cost.predict(run.points[0], cost.data.x[self.rows[[0, -1]]])
        near = [y for y in start if abs(y - np.mean(levels)) <= 2.2 * np.ptp(levels)]
        if data.rows > MOST_DRAWN:
            sampled = say("note", when="sampled", drawn=count(MOST_DRAWN), rows=count(data.rows))
            y_name = f"{shortened(y_name, 16)} · {sampled}"
        self._y_name = y_name
        self._note = say("note", when="synthetic_houses") if data.builtin and data.rows > 2 else ""
        super().__init__(
            box,
            x_span,
            padded([*levels, *near], 0.16),
            x_name,
            y_name,
            style="plain",
            size=_TEXT_SIZE,
            dated=0 in cost.data.dates,
        )
        self.radius = 0.075 * np.clip((40 / len(self.rows)) ** 0.3, 0.5, 1.8)
        self.dots = Shape(fill="text").set_z_index(2)
        self.add(self.dots)
        self.redraw()

    def _write_names(self, left: float, right: float) -> None:
        """In a narrow plot the note would lie across the data."""
        has_note = self._note and self.area.width > 9
        self.names = self.names[0], f"{self._y_name} · {self._note}" if has_note else self._y_name
        super()._write_names(left, right)

    @property
    def examples(self) -> Array:
        return np.column_stack([self.cost.data.x[self.rows, 0], self.cost.data.y[self.rows]])

    @property
    def places(self) -> Array:
        return self.locate(self.examples)

    def redraw(self) -> None:
        super().redraw()
        self.dots.discs(self.places[inside(self.places, self.area)], self.radius)

    def draw(self) -> Animation:
        return FadeIn(self)

    def window_with(self, *points: Array) -> Window:
        """The examples, and the middles of these lines."""
        with np.errstate(all="ignore"):
            middles = np.nan_to_num([self.cost.predict(point, self.cost.data.x.mean(axis=0)) for point in points])
        heights = middles.clip(-1e100, 1e100) * 1.15 - 0.15 * np.mean(self.home.y)
        low, high = padded([*self.home.y, *heights], 0)
        margin = 0.09 * (high - low)  # However far the line is, the examples keep clear of the edges.
        y = self.cost.data.y
        return Window(self.home.x, (min(low, y.min() - margin), max(high, y.max() + margin)))

    def window_holding(self, *points: Array) -> Window:
        """The examples, and all of these lines that passes over them."""
        ends = self.cost.data.x[self.rows[[0, -1]]]
        heights = np.ravel([self.cost.predict(point, ends) for point in points]).clip(-1e100, 1e100)
        needed = padded([*heights, *self.examples[:, 1]], 0.16)
        return Window(self.home.x, padded([*self.home.y, *needed], 0))

    @np.errstate(all="ignore")
    def heights_of(self, point: Array, x: Array) -> Array:
        """Where a fit passes over these rows of features, in the frame."""
        return self.place(x[:, 0], np.nan_to_num(self.cost.predict(point, x), nan=1e300))

    def segment_of(self, point: Array) -> Array:
        return clipped(self.heights_of(point, np.c_[list(self.x_span)]), self.area)


class Glow(Picture):
    """Lights some of the examples, one after another; by default all."""

    def __init__(self, plot: Scatter, rows: np.ndarray | None = None, ink: str = "slope") -> None:
        super().__init__()
        self._plot, self.lit = plot, 0.0
        self.rows = plot.rows if rows is None else rows
        self._discs = Shape("background", 1.5, fill=ink).set_z_index(2.5)
        self.add(self._discs)
        plot.riders.append(self)

    def sweep(self, run_time: float = 1.8) -> Motion:
        return self.to(run_time, lit=1)

    def redraw(self) -> None:
        plot = self._plot
        places = plot.place(plot.cost.data.x[self.rows[:MOST_DRAWN], 0], plot.cost.data.y[self.rows[:MOST_DRAWN]])
        places = places[: int(np.ceil(self.lit * len(places)))]
        self._discs.discs(places[inside(places, plot.area)], (1.5 if len(self.rows) > 8 else 2) * plot.radius)
