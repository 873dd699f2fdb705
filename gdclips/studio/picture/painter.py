"""Draws Manim's mobjects as Manim does, but only where the frame has changed."""

import zlib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import cairo
import numpy as np
from manim import ManimColor, Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.inputs.errors import InputError
from gdclips.stage.motion import presence_of
from gdclips.studio.picture.outlines import pattern, widths_of
from gdclips.studio.picture.raster import Raster, rasterised, rasterised_image

Pixels = np.ndarray[Any, np.dtype[np.uint8]]
"""Rows of premultiplied blue, green, red and alpha."""


@dataclass(frozen=True, eq=False)
class _Drawn:
    """A mobject as it was last drawn."""

    shape: tuple[object, ...]
    colours: tuple[object, ...]
    raster: Raster
    paints: list[cairo.Pattern]
    opacity: float = 1
    """Of a picture."""


def in_drawing_order(mobjects: Iterable[Mobject]) -> dict[Mobject, float]:
    """Each that has points, with its presence: families in order, then by z_index.

    One that is on stage twice is drawn in its last place.
    """
    found: dict[Mobject, float] = {}
    waiting = [(each, 1.0) for each in mobjects][::-1]
    while waiting:
        mobject, presence = waiting.pop()
        if not (presence := presence * presence_of(mobject)):
            continue
        waiting += [(each, presence) for each in reversed(mobject.submobjects)]
        if len(mobject.points) and isinstance(mobject, VMobject | AbstractImageMobject):
            found.pop(mobject, None)
            found[mobject] = presence
        elif len(mobject.points) and isinstance(mobject, PMobject):
            raise InputError(f"The scene shows a {type(mobject).__name__}, but gdclips draws no point clouds.")
    return {each: found[each] for each in sorted(found, key=attrgetter("z_index"))}


class Painter:
    def __init__(self, size: tuple[int, int], background: str | None) -> None:
        self._size = width, height = size
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        surface = cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        self._context = cairo.Context(surface)
        self._background = cairo.SolidPattern(*ManimColor(background).to_rgba() if background else np.zeros(4))
        self._drawn: dict[Mobject, _Drawn] | None = None
        self.cleared = 0.0
        """The share of the frame from which the last call removed something."""

    def paint(self, mobjects: Iterable[Mobject], leaving_out: Container[Mobject] = ()) -> list[range]:
        """Bring `pixels` up to date, and return the rows that were redrawn."""
        context, before = self._context, self._drawn or {}
        order = {each: share for each, share in in_drawing_order(mobjects).items() if each not in leaving_out}
        now = {each: self._described(each, presence, before.get(each)) for each, presence in order.items()}
        damage = cairo.Region(cairo.RectangleInt(0, 0, *self._size) if self._drawn is None else _changed(before, now))
        self._drawn = now
        gone = (before[each].raster.area for each in before.keys() - now.keys())
        self.cleared = sum(area.width * area.height for area in gone) / self.pixels[..., 0].size
        parts = [damage.get_rectangle(index) for index in range(damage.num_rectangles())]
        if not parts:
            return []

        context.reset_clip()
        for part in parts:
            context.rectangle(part.x, part.y, part.width, part.height)
        context.clip()
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.set_source(self._background)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        for drawn in now.values():
            area = drawn.raster.area
            if damage.contains_rectangle(area) == cairo.RegionOverlap.OUT:
                continue
            if picture := drawn.raster.layers.get("picture"):
                context.set_source_surface(picture, area.x, area.y)
                context.paint_with_alpha(drawn.opacity)
            for paint, mask in zip(drawn.paints, drawn.raster.layers.values(), strict=False):
                context.set_source(paint)
                context.mask_surface(mask, area.x, area.y)
        return [range(part.y, part.y + part.height) for part in parts]

    def _described(self, mobject: Mobject, presence: float, old: _Drawn | None) -> _Drawn:
        if isinstance(mobject, VMobject):
            return self._outlined(mobject, presence, old)
        assert isinstance(mobject, AbstractImageMobject)
        shape = mobject.points.tobytes(), zlib.crc32(mobject.get_pixel_array().tobytes())
        if old and (old.shape, old.opacity) == (shape, presence):
            return old
        raster = old.raster if old and old.shape == shape else rasterised_image(mobject, self._size)
        return _Drawn(shape, (), raster, [], presence)

    def _outlined(self, mobject: VMobject, presence: float, old: _Drawn | None) -> _Drawn:
        state = mobject.__dict__
        shape = (
            mobject.points.tobytes(),
            mobject.stroke_width,
            mobject.background_stroke_width,
            mobject.joint_type,
            mobject.cap_style,
            state.get("brush"),
            state.get("fading"),
        )
        rgbas = mobject.fill_rgbas, mobject.stroke_rgbas, mobject.background_stroke_rgbas
        colours = presence, *(each.tobytes() for each in rgbas)
        if old and old.shape == shape:
            if old.colours == colours:
                return old
            is_reusable = "picture" in old.raster.layers or [*old.raster.layers] == [n for n, _ in widths_of(mobject)]
        else:
            is_reusable = False
        raster = old.raster if old and is_reusable else rasterised(mobject, self._size)
        paints = [
            pattern(mobject, state[name] * (1, 1, 1, presence), self._size)
            for name in raster.layers
            if name != "picture"
        ]
        return _Drawn(shape, colours, raster, paints, presence * mobject.fill_rgbas[0, 3])


def _changed(before: dict[Mobject, _Drawn], now: dict[Mobject, _Drawn]) -> list[cairo.RectangleInt]:
    changed = set(before.values()) ^ set(now.values())
    if list(before) != list(now):
        old_order, new_order = [each for each in before if each in now], [each for each in now if each in before]
        changed |= {now[new] for old, new in zip(old_order, new_order, strict=True) if old is not new}
    return [drawn.raster.area for drawn in changed if drawn.raster.area.width and drawn.raster.area.height]
