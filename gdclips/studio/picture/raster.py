"""One shape as pixels. While it moves it is drawn directly; at rest, from masks that any colour can reuse."""

import math
from typing import Any

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import LINE_JOIN_MAP

from gdclips.inputs.errors import InputError
from gdclips.studio.picture.looks import Look
from gdclips.studio.picture.outlines import Size, fading, ink, lay, outline_of, pattern, pixels_wide, widths_of
from gdclips.studio.picture.vectors import draw_outline


class Raster:
    def __init__(self, look: Look, size: Size) -> None:
        mobject = look.mobject
        self._size, self._is_new = size, True
        self._kept: dict[float | None, cairo.ImageSurface] = {}
        """A mask for each width of stroke, and under None the fill's, or the picture."""
        reach = 0.0
        if look.picture:
            self._points = look.picture[1]
        elif isinstance(mobject, VMobject):
            self._points = outline_of(mobject, size)
            # A mitred corner can reach five widths beyond its point.
            is_mitred = LINE_JOIN_MAP[mobject.joint_type] == cairo.LineJoin.MITER
            widest = pixels_wide(max(mobject.stroke_width, mobject.background_stroke_width), size)
            reach = 1 + widest * (5 if is_mitred else 0.75)
        self.area = _area_round(mobject, self._points, reach, size) if len(self._points) else cairo.RectangleInt()

    def draw(self, context: "cairo.Context[Any]", look: Look) -> None:
        mobject, area, is_new = look.mobject, self.area, self._is_new
        self._is_new = False
        if look.picture:
            opacity = look.presence * (mobject.fill_rgbas[0, 3] if isinstance(mobject, VMobject) else 1)
            if is_new and opacity == 1:
                lay(context, *look.picture)
            elif opacity:
                context.set_source_surface(self._picture(look.picture[0]), area.x, area.y)
                context.paint_with_alpha(opacity)
        elif isinstance(mobject, VMobject) and is_new:
            draw_outline(context, mobject, look.presence, self._points, self._size)
        elif isinstance(mobject, VMobject):
            for name, width in widths_of(mobject):
                context.set_source(pattern(mobject, getattr(mobject, name) * (1, 1, 1, look.presence), self._size))
                context.mask_surface(self._mask(mobject, width), area.x, area.y)

    def _blank(self, width: float | None, kind: cairo.Format) -> "cairo.Context[Any]":
        self._kept[width] = cairo.ImageSurface(kind, self.area.width, self.area.height)
        context = cairo.Context(self._kept[width])
        context.translate(-self.area.x, -self.area.y)
        return context

    def _picture(self, pixels: np.ndarray) -> cairo.ImageSurface:
        if not self._kept:
            lay(self._blank(None, cairo.FORMAT_ARGB32), pixels, self._points)
        return self._kept[None]

    def _mask(self, mobject: VMobject, width: float | None) -> cairo.ImageSurface:
        if width not in self._kept:
            context = self._blank(width, cairo.FORMAT_A8)
            context.set_source(fading(mobject, np.ones(4), self._points, self._size))
            ink(context, mobject, self._points, width, self._size)
        return self._kept[width]


def _area_round(mobject: object, points: np.ndarray, reach: float, size: Size) -> cairo.RectangleInt:
    x, y = points.T
    low, high = (x.min(), y.min()), (x.max(), y.max())
    if not math.isfinite(sum(high) - sum(low)):
        raise InputError(f"The scene drew a {type(mobject).__name__} with a point that is not finite.")
    left, top = (min(max(int(value - reach), 0), limit) for value, limit in zip(low, size, strict=True))
    right, bottom = (min(max(int(value + reach + 1), 0), limit) for value, limit in zip(high, size, strict=True))
    return cairo.RectangleInt(left, top, right - left, bottom - top)
