"""A plot: a camera on data, and the axes that go with it."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import tick_labels
from gdclips.stage.figures.figure import Figure
from gdclips.stage.figures.pen import BODY, SMALL, Pen
from gdclips.stage.layout import active_layout
from gdclips.stage.shapes import clipped, through
from gdclips.stage.text import width_of
from gdclips.stage.ticks import ticks_like
from gdclips.stage.values import SLOW, Keys, Value
from gdclips.stage.viewport import Viewport
from gdmath.objective import Array


class Plot(Figure):
    """Its horizontal axis lies at the bottom of the viewport's box. With a `y_name` it has an upright one too."""

    def __init__(
        self, viewport: Viewport, x_name: str, y_name: str = "", is_whole: bool = False, has_y_numbers: bool = True
    ) -> None:
        super().__init__()
        self.camera = Value(viewport)
        self._x_name, self._y_name, self._is_whole, self._has_y_numbers = x_name, y_name, is_whole, has_y_numbers

    def at(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.camera().place(x, y)

    def trace(self, x: ArrayLike, y: ArrayLike) -> Array:
        """The segments of the line through these data that are in view."""
        return clipped(through(self.at(x, y)), self.camera().area)

    @property
    def units(self) -> tuple[float, float]:
        """The length of 1 along each axis."""
        box, window = self.camera().box, self.camera().window
        return box.width / (window.x[1] - window.x[0]), box.height / (window.y[1] - window.y[0])

    @property
    def axis(self) -> float:
        """Its height in the frame."""
        return self.camera().box.bottom

    def look(self, viewport: Viewport, seconds: float = 0.7 * SLOW) -> Keys:
        return self.camera.to(viewport, seconds)

    def draw(self, pen: Pen) -> None:
        view, safe = self.camera(), active_layout().safe
        left = view.box.left if self._y_name else view.area.left
        right = min(view.area.right, safe.right)
        pen.line([(left, self.axis), (view.area.right, self.axis)], "muted", 2, layer="ground")
        if len(self._x_name) < 3:
            pen.text(self._x_name, (right, self.axis), "muted", BODY, (-0.8, 1), is_scenery=True)
        else:  # A long name takes the place of the last numbers, where no line can cross it.
            pen.text(self._x_name, (right + 0.12, self.axis - 0.3), "muted", side=(-1, 0), is_scenery=True)
            right -= width_of(self._x_name, SMALL) + 0.3

        ticks = self._ticks(view.seen.x, self.units[0])
        places = self.at(ticks, 0)[:, 0]
        pen.segments([[(x, self.axis), (x, self.axis - 0.08)] for x in places if x >= left], "muted", 2, layer="ground")
        for text, x in zip(tick_labels(ticks), places, strict=True):
            room = min(x - max(left - 0.4, safe.left), right - x) - width_of(text, SMALL) / 2
            pen.text(text, (x, self.axis - 0.3), "muted", opacity=room / 0.08, is_scenery=True)
        if self._y_name:
            self._draw_upright_axis(pen)

    def _ticks(self, span: tuple[float, float], unit: float) -> list[float]:
        gap = max(0.62 / unit, self._is_whole)
        widest = max((width_of(text, SMALL) for text in tick_labels(ticks_like(span, gap))), default=0)
        return ticks_like(span, max(gap, (widest + 0.35) / unit))

    def _draw_upright_axis(self, pen: Pen) -> None:
        box, window = self.camera().box, self.camera().window
        pen.line([box.at(0, 0), box.at(0, 1)], "muted", 2, layer="ground")
        pen.text(self._y_name, box.at(0, 1), "muted", side=(1, -0.5), is_scenery=True)
        if not self._has_y_numbers:
            return
        ticks = [each for each in ticks_like(window.y, 0.62 / self.units[1]) if each > window.y[0]]
        for text, y in zip(tick_labels(ticks), np.atleast_2d(self.at(0, ticks))[:, 1], strict=True):
            pen.text(text, (box.left, y), "muted", side=(-1, 0), is_scenery=True)
