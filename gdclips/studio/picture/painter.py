"""Draws Manim's mobjects as Manim does, but only where the frame has changed."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

import cairo
import numpy as np
from manim import ManimColor, Mobject

from gdclips.studio.picture.looks import Look, Watcher
from gdclips.studio.picture.raster import Raster

Pixels = np.ndarray[Any, np.dtype[np.uint8]]
"""Rows of premultiplied blue, green, red and alpha."""


class Painter:
    def __init__(self, size: tuple[int, int], background: str | None) -> None:
        self._size = width, height = size
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        surface = cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        self._context, self._watcher = cairo.Context(surface), Watcher(size)
        self._background = cairo.SolidPattern(*ManimColor(background).to_rgba() if background else np.zeros(4))
        self._drawn: dict[Look, Raster] | None = None
        self.needs_a_key_frame = False
        """Whether the last call removed something large. A key frame wipes the ghost that compression leaves of it."""

    def paint(self, mobjects: Iterable[Mobject], leaving_out: Container[Mobject] = ()) -> list[cairo.RectangleInt]:
        """Bring `pixels` up to date, and return the parts that were redrawn."""
        return self.draw(self._watcher.see(mobjects, leaving_out))

    def draw(self, looks: Sequence[Look]) -> list[cairo.RectangleInt]:
        """Likewise, from what a watcher has just seen."""
        before = self._drawn or {}
        by_serial = {look.serial: (look.shape, raster) for look, raster in before.items()}
        now = {}
        for look in looks:
            shape, raster = by_serial.pop(look.serial, (None, None))
            now[look] = raster if raster and shape is look.shape else Raster(look, self._size)
        damage = cairo.Region(cairo.RectangleInt(0, 0, *self._size) if self._drawn is None else _changed(before, now))
        self._drawn = now
        cleared = sum(gone.area.width * gone.area.height for _, gone in by_serial.values())
        self.needs_a_key_frame = cleared > 0.08 * self.pixels[..., 0].size
        parts = [damage.get_rectangle(index) for index in range(damage.num_rectangles())]
        if parts:
            self._clear(parts)
        for look, raster in now.items():
            if damage.contains_rectangle(raster.area) != cairo.RegionOverlap.OUT:
                raster.draw(self._context, look)
        return parts

    def _clear(self, parts: Sequence[cairo.RectangleInt]) -> None:
        context = self._context
        context.reset_clip()
        for part in parts:
            context.rectangle(part.x, part.y, part.width, part.height)
        context.clip()
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.set_source(self._background)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)


def _changed(before: dict[Look, Raster], now: dict[Look, Raster]) -> list[cairo.RectangleInt]:
    rasters = before | now
    changed = before.keys() ^ now.keys()
    serials = {look.serial for look in before} & {look.serial for look in now}
    old_order, new_order = ([look for look in each if look.serial in serials] for each in (before, now))
    changed |= {new for old, new in zip(old_order, new_order, strict=True) if old.serial != new.serial}
    return [area for look in changed if (area := rasters[look].area).width and area.height]
