"""Anything that shows data through a viewport. It can move, pan and zoom, and what rides on it follows."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, ease, presence_of
from gdclips.stage.shapes import Shape, clipped, through
from gdclips.stage.viewport import Span, Viewport, Window
from gdmath.objective import Array


class Plot(Picture):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.riders: list[Picture] = []
        self.home = viewport.window
        """The window that it opened with."""
        self._viewport = viewport
        # Manim's own shift and scale move these corners too, and so tell us where the plot has gone.
        self._corners = Shape(fill="background", opacity=0).lines(_diagonal(viewport.box))
        self._corners_as_set = self._corners.points.tobytes()
        self.add(self._corners)

    @property
    def viewport(self) -> Viewport:
        if self._corners.points.tobytes() != self._corners_as_set:
            (left, bottom, _), (right, top, _) = self._corners.points[[0, -1]].tolist()
            old, box = self._viewport, Box(left, right, bottom, top)
            margins = (_sides(old.area) - _sides(old.box)) * box.width / old.box.width
            area = Box(*(margins + _sides(box)).tolist())
            self._set(Viewport(box, old.window, area))
        return self._viewport

    def _set(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._corners_as_set = self._corners.lines(_diagonal(viewport.box)).points.tobytes()

    @property
    def area(self) -> Box:
        return self.viewport.area

    @property
    def x_span(self) -> Span:
        return self.viewport.window.x

    @property
    def y_span(self) -> Span:
        return self.viewport.window.y

    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.viewport.place(x, y)

    def locate(self, points: ArrayLike) -> Array:
        """The same, for points whose last axis holds x and y."""
        return self.place(*np.moveaxis(np.asarray(points, float), -1, 0))

    @property
    def room(self) -> Box:
        """For callouts."""
        return self.area

    def trace(self, x: ArrayLike, y: ArrayLike) -> Array:
        """The visible segments of the line through these data."""
        return clipped(through(self.place(x, y)), self.area)

    def fitted(self, box: Box, window: Window) -> Viewport:
        """The viewport with which it would fill `box`, labels included."""
        return Viewport(box, window, box)

    def zoomed(self, window: Window) -> Viewport:
        return replace(self.viewport, window=window)

    def look(self, viewport: Viewport) -> Self:
        """Jumps there."""
        if viewport != self.viewport:
            self._set(viewport)
            self.redraw()
            for rider in filter(presence_of, self.riders):
                rider.redraw()
        return self

    def zoom(self, x: Span | Window | None = None, y: Span | None = None, run_time: float = 1.5) -> "Travel":
        """Pans and zooms to these spans of data, or to a window. What is left out stays as it is."""
        window = x if isinstance(x, Window) else Window(x or self.x_span, y or self.y_span)
        return Travel(self, self.zoomed(window), run_time)

    def move(self, box: Box, window: Window | None = None, run_time: float = 1.3) -> "Travel":
        """To another box of the frame, of any size."""
        return Travel(self, self.fitted(box, window or self.viewport.window), run_time)


class Travel(Motion):
    def __init__(self, plot: Plot, to: Viewport, run_time: float) -> None:
        super().__init__(run_time=run_time)
        self._plot, self._from, self._to = plot, plot.viewport, to

    def begin(self) -> None:
        self._from = self._plot.viewport

    def draw(self, t: float) -> None:
        if self._from != self._to:
            self._plot.look(self._from.toward(self._to, ease(t)) if t < 1 else self._to)


def _sides(box: Box) -> Array:
    return np.array([box.left, box.right, box.bottom, box.top])


def _diagonal(box: Box) -> list[tuple[float, float]]:
    return [box.at(0, 0), box.at(1, 1)]
