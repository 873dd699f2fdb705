"""What a figure draws with. Places are in the frame's units, and text sizes in pixels at 1080p."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from gdclips.stage.layout import PIXEL, Box, active_layout
from gdclips.stage.painting import Painting
from gdclips.stage.shapes import (
    NOTHING,
    Arrow,
    Shape,
    bounds,
    clipped,
    dashed,
    dashed_along,
    inside,
    set_presence,
    through,
)
from gdclips.stage.text import Align, Label, Math, Style, Writing, width_of, wrapped
from gdmath.objective import Array

SMALL, BODY, LARGE, HEADING = 38, 46, 58, 78
"""The text sizes."""
Layer = Literal["floor", "pixels", "ground", "marks", "ball", "text"]
_DEPTHS = {"floor": -4, "pixels": -3, "ground": -2, "marks": 1, "ball": 3, "text": 5}
_GAP = 0.14
"""Between a label and the place that it names."""


@dataclass(frozen=True)
class Measure:
    """A length that was drawn with a number on it, for `check` to compare."""

    label: Label
    mark: Shape
    unit: float
    """The length of 1, in the frame."""
    axis: int = 0


@dataclass(frozen=True)
class Written:
    """A text where the pen put it."""

    writing: Writing
    box: Box
    ink: str
    opacity: float
    put: Callable[[ArrayLike], object]
    at: ArrayLike

    def move(self, up: float) -> None:
        self.put(np.add(self.at, (0, up)))


class Pen:
    """Mobjects are slow to make, so it draws on the same ones each time."""

    def __init__(self) -> None:
        self._kept: dict[object, Any] = {}
        self.clear()

    def clear(self) -> None:
        self.drawn: list[Mobject] = []
        self.measures: list[Measure] = []
        self.written: list[Written] = []
        self.balls: list[Box] = []
        self._lines: Array | None = None
        self._counts: Counter[object] = Counter()

    @property
    def lines(self) -> Array:
        """The segments of all that could cross a text."""
        if self._lines is None:
            shapes = (each for each in self.drawn if isinstance(each, Shape) and each.z_index >= 0)
            self._lines = np.vstack([NOTHING, *(each.points[:, :2].reshape(-1, 4, 2)[:, ::3] for each in shapes)])
        return self._lines

    def _next(self, kind: object) -> tuple[object, int]:
        self._counts[kind] += 1
        return kind, self._counts[kind]

    def _shape(self, kind: type[Shape], ink: str, width: float, opacity: float, layer: Layer) -> Any:
        key = self._next((kind, ink, bool(width), layer))
        if key not in self._kept:
            shape = Arrow(ink) if kind is Arrow else Shape(ink) if width else Shape(fill=ink)
            self._kept[key] = shape.set_z_index(_DEPTHS[layer])
        shape = self._kept[key]
        shape.stroke_width, shape.fading = width, None
        self._add(shape, opacity)
        return shape

    def _add(self, mobject: Mobject, opacity: float) -> None:
        if opacity > 0:
            set_presence(mobject, min(opacity, 1))
            self.drawn.append(mobject)

    def segments(
        self, ends: ArrayLike, ink: str, width: float = 3, opacity: float = 1, layer: Layer = "marks"
    ) -> Shape:
        """Straight pieces, each from one end to another. Widths are Manim's."""
        shape: Shape = self._shape(Shape, ink, width, opacity, layer)
        return shape.lines(clipped(ends, _drawable()))

    def line(self, points: ArrayLike, ink: str, width: float = 3, opacity: float = 1, layer: Layer = "marks") -> Shape:
        return self.segments(through(points), ink, width, opacity, layer)

    def dashes(self, ends: ArrayLike, ink: str, opacity: float = 0.7) -> Shape:
        """For a guide. It lies behind the rest."""
        pieces = [dashed(start, end, 0.05, 0.08) for start, end in clipped(ends, _drawable())]
        return self.segments(np.vstack([np.empty((0, 2, 2)), *pieces]), ink, 2, opacity, "ground")

    def broken(self, ends: ArrayLike, ink: str, width: float = 3, opacity: float = 1, dash: float = 0.16) -> Shape:
        """A dashed line along pieces that meet, for a guess or a rival."""
        return self.segments(dashed_along(clipped(ends, _drawable()), dash, 0.13), ink, width, opacity)

    def fill(self, corners: ArrayLike, ink: str, opacity: float = 1, layer: Layer = "marks") -> Shape:
        """One polygon, or several with the same number of corners."""
        shape: Shape = self._shape(Shape, ink, 0, opacity, layer)
        box = _drawable()
        return shape.polygons(np.clip(corners, box.at(0, 0), box.at(1, 1)))

    def rectangle(self, corner: ArrayLike, opposite: ArrayLike, ink: str, opacity: float = 1) -> Shape:
        (left, bottom), (right, top) = np.asarray(corner), np.asarray(opposite)
        return self.fill([(left, bottom), (right, bottom), (right, top), (left, top)], ink, opacity)

    def plate(self, box: Box, ink: str, opacity: float, layer: Layer = "ground") -> Shape:
        """Behind text, to point at it."""
        return self.fill(box.corners, ink, opacity, layer)

    def outline(self, box: Box, ink: str, width: float = 3, opacity: float = 1, layer: Layer = "marks") -> Shape:
        return self.line([*box.corners, box.at(0, 0)], ink, width, opacity, layer)

    def arrow(
        self,
        tail: ArrayLike,
        tip: ArrayLike,
        ink: str,
        thickness: float = 0.06,
        opacity: float = 1,
        layer: Layer = "marks",
    ) -> Shape:
        """One, or one for each row."""
        shape: Arrow = self._shape(Arrow, ink, 0, opacity, layer)
        shape.thickness = thickness
        ends = clipped(np.stack([np.reshape(tail, (-1, 2)), np.reshape(tip, (-1, 2))], axis=1), _drawable())
        return shape.between(ends[:, 0], ends[:, 1])

    def dots(
        self, centres: ArrayLike, ink: str, radius: float = 0.06, opacity: float = 1, layer: Layer = "ball"
    ) -> Shape:
        shape: Shape = self._shape(Shape, ink, 0, opacity, layer)
        places = np.reshape(centres, (-1, 2))
        return shape.discs(places[np.abs(places).max(axis=1, initial=0) < 20], radius)

    def ring(self, centres: ArrayLike, ink: str, radius: float = 0.22, width: float = 3.5, opacity: float = 1) -> Shape:
        shape: Shape = self._shape(Shape, ink, width, opacity, "marks")
        places = np.reshape(centres, (-1, 2))
        return shape.discs(places[inside(places, _drawable())], radius)

    def picture(self, box: Box, paint: Callable[[int, int], np.ndarray], opacity: float = 1) -> None:
        """`paint` gives its pixels, for a width and a height. It is called later, so it must read no values."""
        key = self._next(Painting)
        if key not in self._kept:
            self._kept[key] = Painting().set_z_index(_DEPTHS["pixels"])
        self._add(self._kept[key].cover(box, paint), opacity)

    def ball(self, centre: ArrayLike, ink: str, opacity: float = 1) -> Shape:
        for radius in 0.34, 0.27, 0.21:
            self.dots(centre, ink, radius, 0.1 * opacity, "ground")
        if opacity > 0.5:
            self.balls += [Box(x - 0.17, x + 0.17, y - 0.17, y + 0.17) for x, y in np.reshape(centre, (-1, 2))]
        return self.dots(centre, ink, 0.15, opacity)

    def text(
        self,
        words: str,
        at: ArrayLike,
        ink: str = "text",
        size: float = SMALL,
        side: tuple[float, float] = (0, 0),
        opacity: float = 1,
        style: Style = "words",
        is_scenery: bool = False,
        has_halo: bool = False,
    ) -> Label:
        """On that `side` of the place, such as (1, 0) for its right. It is kept inside the safe area."""
        key = self._next((Label, size, style, has_halo))
        if key not in self._kept:
            self._kept[key] = Label("", size=size, style=style, halo=has_halo).set_z_index(_DEPTHS["text"])
        label: Label = self._kept[key]
        safe = active_layout().safe
        across, up = min(width_of(words, size, style), safe.width) / 2, size * PIXEL / 2
        x, y = np.asarray(at, float).tolist()
        x, y = x + side[0] * (across + _GAP), y + side[1] * (up + _GAP)
        if not is_scenery:
            x = min(max(x, safe.left + across + 0.02), safe.right - across - 0.04)
            y = min(max(y, safe.bottom + up + 0.02), safe.top - up - 0.04)
        centre = x, y
        label.room, label.is_scenery, label.read_with = safe.width - 0.05, is_scenery, None
        self._add(label, opacity)
        label.put(words, centre, ink)
        if opacity > 0 and words.strip():
            put = partial(label.put, words, ink=ink)
            self.written.append(Written(label, label.box, ink, min(opacity, 1), put, centre))
        return label

    def paragraph(
        self,
        words: str,
        at: ArrayLike,
        ink: str = "text",
        size: float = BODY,
        side: tuple[float, float] = (0, 0),
        style: Style = "words",
        room: float | None = None,
        opacity: float = 1,
    ) -> None:
        """Text that wraps to fit `room`, or else the safe area. Further lines go below the first."""
        for number, line in enumerate(wrapped(words, size, style, room or active_layout().safe.width - 0.1)):
            below = np.subtract(at, (0, 1.3 * number * size * PIXEL))
            self.text(line, below, ink, size, side, opacity, style)

    def math(
        self,
        source: str,
        at: ArrayLike,
        size: float = LARGE,
        side: float = 0,
        opacity: float = 1,
        room: float | None = None,
    ) -> Math:
        """A formula that does not change. `side` is 1 for the right of the place, and -1 for its left."""
        room = room or active_layout().safe.width - 0.1
        key = self._next((Math, source, size, side, room))
        if key not in self._kept:
            align: Align = "left" if side > 0 else "right" if side < 0 else "centre"
            self._kept[key] = Math(source, size=size, align=align, room=room).set_z_index(_DEPTHS["text"])
        formula: Math = self._kept[key]
        self._add(formula, opacity)
        formula.put(at)
        if opacity > 0:
            self.written.append(Written(formula, bounds(formula), "text", min(opacity, 1), formula.put, at))
        return formula


def size_to_fit(texts: Iterable[str], size: int, room: float, style: Style = "words") -> int:
    """That size, or a smaller one at which the widest of these fits `room`."""
    widest = max((width_of(text, size, style) for text in texts), default=0)
    return int(size * room / widest) if widest > max(room, 0) else size


def _drawable() -> Box:
    return active_layout().frame.inset(-1, -1, -1, -1)
