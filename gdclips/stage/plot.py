"""A plot: a camera on data, and the axes that go with it."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import tick_labels
from gdclips.stage.figure import Figure
from gdclips.stage.layout import Box, active_layout
from gdclips.stage.pen import BODY, SMALL, Pen
from gdclips.stage.shapes import clipped, through
from gdclips.stage.text import Style, width_of
from gdclips.stage.ticks import date_ticks, ticks_like
from gdclips.stage.values import CALM, Keys, Value, ease
from gdclips.stage.viewport import Span, Viewport, Window
from gdmath.objective import Array

_TICK_GAP = 0.62
"""The least, in the frame's units."""
_GUTTERS = 0.95, 0.55
"""The least room for the numbers at the left and at the bottom."""


class Plot(Figure):
    """Its horizontal axis lies at the bottom of the viewport's box. With a `y_name` it has an upright one too."""

    name_style: Style = "words"
    is_dated = False
    """Whether x is a date, in years."""
    has_halo = False
    """Round its axes' names and numbers, where a curve may run through them."""

    def __init__(
        self, viewport: Viewport, x_name: str, y_name: str = "", is_whole: bool = False, has_y_numbers: bool = True
    ) -> None:
        super().__init__()
        self.camera, self.axes = Value(viewport), Value(1.0)
        self._x_name, self._y_name, self._is_whole, self._has_y_numbers = x_name, y_name, is_whole, has_y_numbers

    @staticmethod
    def within(box: Box, window: Window) -> Viewport:
        """The viewport that fills `box`, with the numbers of both axes inside it."""
        ticks = ticks_like(window.y, _TICK_GAP * (window.y[1] - window.y[0]) / (box.height - _GUTTERS[1]))
        widest = max((width_of(text, SMALL) for text in tick_labels(ticks)), default=0)
        inner = box.inset(left=min(max(_GUTTERS[0], widest + 0.2), 0.45 * box.width), bottom=_GUTTERS[1])
        return Viewport(inner, window, inner.inset(bottom=-0.2))

    def at(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.camera().place(x, y)

    def locate(self, points: ArrayLike) -> Array:
        """The same, for points whose last axis holds x and y."""
        return self.at(*np.moveaxis(np.asarray(points, float), -1, 0))

    def cropped(self, segments: ArrayLike) -> Array:
        """What is in view of these segments of the frame."""
        return clipped(segments, self.camera().area)

    def trace(self, x: ArrayLike, y: ArrayLike) -> Array:
        """The segments of the line through these data that are in view."""
        return self.cropped(through(self.at(x, y)))

    def path(self, points: ArrayLike) -> Array:
        """The same, for points. On a surface it lies on the ground."""
        return self.trace(*np.transpose(points))

    @property
    def units(self) -> tuple[float, float]:
        """The length of 1 along each axis."""
        return self.camera().units

    def along(self, slope: float) -> Array:
        """The way that a line of this slope runs in the frame, to the right and 1 long."""
        way = np.multiply(self.units, (1, np.clip(slope, -1e100, 1e100)))
        return np.asarray(way / np.hypot(*way))

    @property
    def axis(self) -> float:
        """Its height in the frame."""
        return self.camera().box.bottom

    def look(self, viewport: Viewport, seconds: float = CALM) -> Keys:
        return self.camera.to(viewport, seconds)

    def zoom(self, x: Span | None = None, y: Span | None = None, seconds: float = CALM) -> Keys:
        """Pans and zooms to these spans of data. One that is left out stays as it is."""
        view = self.camera()
        return self.look(replace(view, window=Window(x or view.window.x, y or view.window.y)), seconds)

    def move(self, box: Box, seconds: float = CALM) -> Keys:
        """To another box of the frame, of any size."""
        view = self.camera()
        return self.look(replace(self.within(box, view.window), log=view.log), seconds)

    def draw(self) -> Keys:
        """Brings it on."""
        return self.appear(CALM)

    def paint(self, pen: Pen) -> None:
        view, strength = self.camera(), self.axes()
        left = view.box.left if self._y_name else view.area.left
        pen.line([(left, self.axis), (view.area.right, self.axis)], "muted", 2, strength, "ground")
        if self._y_name:
            pen.line([view.box.at(0, 0), view.box.at(0, 1)], "muted", 2, strength, "ground")
        self._paint_numbers(pen, "muted", strength, self.has_halo or active_layout().is_tidied)

    def _paint_numbers(self, pen: Pen, ink: str, strength: float, has_halo: bool) -> None:
        view, safe = self.camera(), active_layout().safe
        left = view.box.left if self._y_name else view.area.left
        right = min(view.area.right, safe.right)

        def write(text: str, at: ArrayLike, size: float, side: Span, share: float = 1, style: Style = "words") -> None:
            pen.text(text, at, ink, size, side, strength * min(share, 1), style, is_scenery=True, has_halo=has_halo)

        if len(self._x_name) < 3:
            write(self._x_name, (right, self.axis), BODY, (-0.8, 1), style=self.name_style)
        elif (width := width_of(self._x_name, SMALL, self.name_style)) > 0.3 * view.box.width:
            write(self._x_name, (right + 0.12, self.axis), SMALL, (-1, 1), style=self.name_style)
        else:  # A name takes the place of the last numbers, where no line can cross it.
            write(self._x_name, (right + 0.12, self.axis - 0.3), SMALL, (-1, 0), style=self.name_style)
            right -= width + 0.3

        ticks, texts = self._x_ticks()
        places = view.place(ticks, view.window.y[0])[:, 0]
        marks = [[(x, self.axis), (x, self.axis - 0.08)] for x in places if x >= left]
        pen.segments(marks, ink, 2, strength, "ground")
        for text, x in zip(texts, places, strict=True):
            room = min(x - max(left - 0.4, safe.left), right - x) - width_of(text, SMALL) / 2
            write(text, (x, self.axis - 0.3), SMALL, (0, 0), room / 0.08)
        if not self._y_name:
            return
        name = _cut_to(self._y_name, view.area.right - view.box.left, self.name_style)
        write(name, view.box.at(0, 1), SMALL, (1, -0.5), style=self.name_style)
        if self._has_y_numbers:
            ticks = self._y_ticks()
            texts = [tick_labels([each])[0] for each in ticks] if view.log > 0.5 else tick_labels(ticks)
            for text, y in zip(texts, view.place(view.window.x[0], ticks)[:, 1], strict=True):
                # While the axis bends, neither kind of number would be evenly spaced.
                share = min(ease(5 * abs(2 * view.log - 1) - 4), (safe.top - 0.2 - y) / 0.08, (y - self.axis) / 0.2)
                write(text, (view.box.left, y), SMALL, (-1, 0), share)

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        view = self.camera()
        span, unit = view.seen.x, self.units[0]
        if self.is_dated:
            return date_ticks(span, max(int(view.area.width / 2), 2))
        gap = max(_TICK_GAP / unit, self._is_whole)
        widest = max((width_of(text, SMALL) for text in tick_labels(ticks_like(span, gap))), default=0)
        ticks = ticks_like(span, max(gap, (widest + 0.35) / unit))
        return ticks, tick_labels(ticks)

    def _y_ticks(self) -> list[float]:
        view = self.camera()
        if view.log < 0.5:
            return ticks_like(view.window.y, _TICK_GAP / self.units[1])
        low, high = map(math.log10, view.window.y)
        powers = ticks_like((low, high), max(_TICK_GAP * (high - low) / view.box.height, 1))
        return [float(f"1e{power:.0f}") for power in powers]


def _cut_to(name: str, room: float, style: Style) -> str:
    """A long name would run out of a narrow plot, and into its neighbour."""
    most, cut = 28, name
    while most > 8 and width_of(cut, SMALL, style) > room:
        most -= 1
        cut = shortened(name, most)
    return cut
