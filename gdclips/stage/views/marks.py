"""Things drawn at places in the data, on any plot or surface. They follow its camera, and `grow` draws them."""

from typing import Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, ease, set_presence
from gdclips.stage.shapes import NOTHING, Arrow, Shape, clipped, dashed, inside, through
from gdclips.stage.text import Style
from gdmath.objective import Array


class Ground(Protocol):
    riders: list[Picture]

    @property
    def area(self) -> Box: ...

    @property
    def room(self) -> Box: ...

    def locate(self, points: ArrayLike) -> Array: ...


class Mark(Picture):
    def __init__(self, ground: Ground, ink: str) -> None:
        super().__init__()
        self.ground, self.ink, self.grown = ground, ink, 0.0
        self.label, self.words, self.side = Callout(44, ink), "", np.array([0.0, 1.0])
        self.add(self.label)
        ground.riders.append(self)

    def named(
        self, words: str, side: ArrayLike = (0, 1), size: float = 44, ink: str = "", style: Style = "words"
    ) -> Self:
        self.remove(self.label)
        self.label, self.words, self.side = Callout(size, ink or self.ink, style), words, np.array(side, float)
        return self.add(self.label)

    def grow(self, run_time: float = 0.8) -> Motion:
        return self.to(run_time, grown=1)

    def grown_already(self) -> Self:
        self.grown = 1
        self.redraw()
        return self

    def _write(self, point: Array, side: ArrayLike, along: ArrayLike | None = None) -> None:
        is_in_view = bool(inside(point, self.ground.area.inset(-0.05, -0.05, -0.05, -0.05)))
        self.label.beside(self.words if is_in_view else "", point, side, self.ground.room, along)
        set_presence(self.label, ease(3 * self.grown - 2))


class Vector(Mark):
    """An arrow. Its name goes beside its middle, on the side given if it has one."""

    def __init__(self, ground: Ground, tail: ArrayLike, tip: ArrayLike, ink: str, thickness: float = 0.07) -> None:
        super().__init__(ground, ink)
        self.tail, self.tip = np.array(tail, float), np.array(tip, float)
        self.arrow = Arrow(ink, thickness).set_z_index(3.2)
        self.add(self.arrow)

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        tail, tip = self.ground.locate([self.tail, self.tip])
        seen = clipped([tail, tail + self.grown * (tip - tail)], self.ground.area)
        self.arrow.between(seen[:, 0], seen[:, 1])
        start, end = seen[0] if len(seen) else (tail, tail)
        self._write((start + end) / 2 + 0.05 * self.side, self.side, (start, end))


class Spot(Mark):
    """A ring round a point, a dot on it, or with no `radius` only its name."""

    def __init__(
        self, ground: Ground, point: ArrayLike, ink: str = "text", radius: float = 0.22, solid: bool = False
    ) -> None:
        super().__init__(ground, ink)
        self.point, self._radius = np.array(point, float), radius
        self.ring = (Shape("background", 2.5, fill=ink) if solid else Shape(ink, 3.5)).set_z_index(3.6)
        self.add(self.ring)

    def redraw(self) -> None:
        place = self.ground.locate(self.point)
        is_shown = self._radius and self.grown and inside(place, self.ground.area)
        self.ring.discs([place] if is_shown else [], self._radius * self.grown)
        around = np.outer([-1, 1], self.side) * max(self._radius, 0.15)
        self._write(place, self.side * (1 + 1.2 * self._radius), place + around)


class Guide(Mark):
    """A line through points, drawn from its first. Its name goes beside the middle of what is in view."""

    def __init__(
        self, ground: Ground, points: ArrayLike, ink: str = "text", width: float = 3, broken: bool = False
    ) -> None:
        super().__init__(ground, ink)
        self.points_in_data, self._is_broken = np.array(points, float), broken
        self.line = Shape(ink, width).faded(getattr(ground, "fading", ())).set_z_index(1.2)
        self.add(self.line)

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        pieces = clipped(through(self.ground.locate(self.points_in_data)), self.ground.area)
        starts, ways = pieces[:, 0], pieces[:, 1] - pieces[:, 0]
        lengths = np.hypot(*ways.T)
        left_to_draw = self.grown * lengths.sum() - np.cumsum(lengths) + lengths
        shares = np.nan_to_num(left_to_draw / lengths).clip(0, 1)
        drawn = np.stack([starts, starts + shares[:, None] * ways], axis=1)[shares > 0]
        if self._is_broken:
            is_curved = len(pieces) > 20
            drawn = drawn[::2] if is_curved else np.vstack([NOTHING, *(dashed(a, z, 0.09, 0.1) for a, z in drawn)])
        self.line.lines(drawn)
        middle = pieces[len(pieces) // 2] if len(pieces) else np.full((2, 2), 99.0)
        self._write(middle.mean(axis=0), self.side, middle)
