"""Mobjects to pixels, with Cairo. An outline becomes a mask, which any colour or opacity can then reuse."""

from dataclasses import dataclass

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.inputs.errors import InputError
from gdclips.stage.layout import FRAME
from gdclips.stage.painting import Painting
from gdclips.studio.picture.outlines import Size, in_pixels, ink, lay, picture_of, pixels_wide, widths_of


@dataclass(frozen=True, eq=False)
class Raster:
    area: cairo.RectangleInt
    layers: dict[str, cairo.ImageSurface]
    """A mask for each of the mobject's paints, by the paint's attribute; or its "picture", in full colour."""


def _area_round(mobject: object, points: np.ndarray, reach: float, size: Size) -> cairo.RectangleInt:
    low, high = points.min(axis=0), points.max(axis=0)
    if not np.isfinite(high - low).all():
        raise InputError(f"The scene drew a {type(mobject).__name__} with a point that is not finite.")
    left, top = (min(max(int(value - reach), 0), limit) for value, limit in zip(low.tolist(), size, strict=True))
    right, bottom = (min(max(int(v + reach + 1), 0), limit) for v, limit in zip(high.tolist(), size, strict=True))
    return cairo.RectangleInt(left, top, right - left, bottom - top)


def rasterised(mobject: VMobject, size: Size) -> Raster:
    points, widths = in_pixels(mobject.points[: len(mobject.points) // 4 * 4], size), widths_of(mobject)
    if not (len(points) and widths):
        return Raster(cairo.RectangleInt(), {})
    if isinstance(mobject, Painting):
        return rasterised_image(mobject, size)
    widest = pixels_wide(max(width or 0 for _, width in widths), size)
    # A mitred corner can reach five widths beyond its point.
    is_mitred = LINE_JOIN_MAP[mobject.joint_type] == cairo.LineJoin.MITER
    area = _area_round(mobject, points, 1 + widest * (5 if is_mitred else 0.75), size)

    layers = {}
    for name, width in widths:
        layers[name] = cairo.ImageSurface(cairo.FORMAT_A8, area.width, area.height)
        ink(cairo.Context(layers[name]), mobject, points - (area.x, area.y), width, size)
        if stops := vars(mobject).get("fading"):
            _fade(layers[name], area.y, stops, size)
    return Raster(area, layers)


def _fade(mask: cairo.ImageSurface, top: int, stops: tuple[tuple[float, float], ...], size: Size) -> None:
    heights, shares = np.transpose(stops[::-1])
    y = (size[1] / 2 - top - np.arange(mask.get_height())) * FRAME.width / size[0]
    weights = np.round(256 * np.interp(y, heights, shares)).astype(np.uint16)
    if count := np.flatnonzero(weights < 256).max(initial=-1) + 1 if mask.get_width() else 0:
        mask.flush()
        rows = np.frombuffer(mask.get_data(), np.uint8).reshape(-1, mask.get_stride())[:count]
        rows[:] = rows * weights[:count, None] >> 8
        mask.mark_dirty()


def rasterised_image(image: Painting | AbstractImageMobject, size: Size) -> Raster:
    pixels, corners = picture_of(image, size)
    area = _area_round(image, corners, 0, size)
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, area.width, area.height)
    lay(cairo.Context(picture), pixels, corners - (area.x, area.y))
    return Raster(area, {"picture": picture})
