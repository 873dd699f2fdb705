"""Lengths, arrows, rings and lines at places in the data."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.figure import Figure
from gdclips.stage.pen import BODY, SMALL, Measure, Pen
from gdclips.stage.plot import Plot
from gdclips.stage.shapes import inside
from gdclips.stage.text import width_of
from gdclips.stage.values import BRISK, STEADY, Keys, Live, Value, ease, read, together
from gdmath.objective import Array

_RING = 0.24


class Length(Figure):
    """A bar or an arrow in the horizontal axis's own units, `below` that axis. Its label ends in its length."""

    def __init__(
        self,
        plot: Plot,
        start: Live[float],
        length: Live[float],
        below: float,
        ink: str,
        label: Callable[[float], str] | None = None,
        is_an_arrow: bool = False,
    ) -> None:
        super().__init__()
        self._plot, self._start, self._length, self._below = plot, start, length, below
        self._ink, self._label, self._is_an_arrow = ink, label, is_an_arrow
        self.grown, self.named = Value(1.0), Value(1.0)

    def grow(self, seconds: float = STEADY) -> Keys:
        """Its label waits until it has its full length."""
        hidden = together(self.grown.jump(0), self.named.jump(0), self.appear(0))
        return together(hidden, self.grown.to(1, seconds), self.named.to(1, BRISK).after(seconds))

    def paint(self, pen: Pen) -> None:
        start, length, y = read(self._start), read(self._length), self._plot.axis - self._below
        left, right = self._plot.at([start, start + self.grown() * length], 0)[:, 0]
        if self._is_an_arrow:
            mark = pen.arrow((left, y), (right, y), self._ink, 0.09)
        else:
            mark = pen.rectangle((left, y - 0.23), (right, y + 0.23), self._ink)
        if not (self._label and self.named()):
            return
        text, middle = self._label(length), (left + right) / 2
        if self._is_an_arrow:
            label = pen.text(text, (middle, y), self._ink, BODY, (0, -1.25), self.named())
        elif width_of(text, SMALL) < abs(right - left) - 0.1:
            label = pen.text(text, (middle, y), "background", opacity=self.named(), style="plain")
        else:
            label = pen.text(text, (max(left, right), y), self._ink, SMALL, (1, 0), self.named(), "plain")
        pen.measures.append(Measure(label, mark, self._plot.units[0]))


class Mark(Figure):
    """It stands at places in the data of any plot or surface, and follows the camera."""

    def __init__(self, ground: Plot, ink: Live[str]) -> None:
        super().__init__()
        self._ground, self._ink, self.grown = ground, ink, Value(1.0)
        self._words: Live[str] = ""
        self._side: tuple[float, float] = (0, 1)

    def named(self, words: Live[str], side: tuple[float, float] = (0, 1)) -> Self:
        self._words, self._side = words, side
        return self

    def grow(self, seconds: float = STEADY) -> Keys:
        return together(self.grown.jump(0), self.appear(0), self.grown.to(1, seconds))

    def _write(self, pen: Pen, place: Array) -> None:
        """Its label waits until it has nearly its full size."""
        if self._words and inside(place, self._ground.camera().area):
            strength = ease(10 * self.grown() - 9)
            pen.text(read(self._words), place, read(self._ink), BODY, self._side, strength, has_halo=True)


class Vector(Mark):
    """An arrow, which is named beyond its tip."""

    def __init__(self, ground: Plot, tail: Live[ArrayLike], tip: Live[ArrayLike], ink: Live[str] = "text") -> None:
        super().__init__(ground, ink)
        self._tail, self._tip = tail, tip

    def paint(self, pen: Pen) -> None:
        tail, tip = self._ground.locate(np.array([read(self._tail), read(self._tip)]))
        seen = self._ground.cropped([tail, tail + self.grown() * (tip - tail)])
        pen.arrow(seen[:, 0], seen[:, 1], read(self._ink), 0.07)
        self._write(pen, tip)


class Spot(Mark):
    """A ring round a point."""

    def __init__(self, ground: Plot, point: Live[ArrayLike], ink: Live[str] = "text") -> None:
        super().__init__(ground, ink)
        self._point = point

    def paint(self, pen: Pen) -> None:
        place = self._ground.locate(np.asarray(read(self._point)))
        if inside(place, self._ground.camera().area):
            pen.ring(place, read(self._ink), _RING * self.grown())
        self._write(pen, place + _RING * np.array(self._side))


class Guide(Mark):
    """A line through points, which is drawn from its first and named at its last."""

    def __init__(
        self, ground: Plot, points: Live[ArrayLike], ink: Live[str] = "text", width: float = 3, is_dashed: bool = False
    ) -> None:
        super().__init__(ground, ink)
        self._points, self._width, self._is_dashed = points, width, is_dashed

    def paint(self, pen: Pen) -> None:
        pieces = self._ground.path(np.asarray(read(self._points)))
        if not len(pieces):
            return
        starts, ways = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
        lengths = np.hypot(*ways.T)
        left_to_draw = self.grown() * lengths.sum() - np.cumsum(lengths) + lengths
        shares = (left_to_draw / np.maximum(lengths, 1e-12)).clip(0, 1)
        drawn = np.stack([starts, starts + shares[:, None] * ways], axis=1)[shares > 0]
        (pen.broken if self._is_dashed else pen.segments)(drawn, read(self._ink), self._width)
        self._write(pen, pieces[-1, 1])
