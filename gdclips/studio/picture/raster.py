"""Mobjects to pixels, with Cairo. An outline becomes a mask, which any colour or opacity can then reuse."""

from dataclasses import dataclass

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from gdclips.inputs.errors import InputError
from gdclips.stage.layout import FRAME
from gdclips.stage.painting import Painting

Size = tuple[int, int]

_STROKE_UNIT = 0.01
_SAME_POINT = 1e-6


@dataclass(frozen=True, eq=False)
class Raster:
    area: cairo.RectangleInt
    layers: dict[str, cairo.ImageSurface]
    """A mask for each of the mobject's paints, by the paint's attribute; or its "picture", in full colour."""


def widths_of(mobject: VMobject) -> tuple[tuple[str, float | None], ...]:
    """The paints that show, from the bottom up, each with its stroke's width, or None for the fill."""
    paints = (
        ("background_stroke_rgbas", mobject.background_stroke_width),
        ("fill_rgbas", None),
        ("stroke_rgbas", mobject.stroke_width),
    )
    return tuple((name, width) for name, width in paints if width != 0 and getattr(mobject, name)[:, 3].any())


def _in_pixels(points: np.ndarray, size: Size) -> np.ndarray:
    scale = size[0] / FRAME.width
    return np.asarray(points[:, :2] * (scale, -scale) + (size[0] / 2, size[1] / 2))


def _area_round(mobject: object, points: np.ndarray, reach: float, size: Size) -> cairo.RectangleInt:
    low, high = points.min(axis=0), points.max(axis=0)
    if not np.isfinite(high - low).all():
        raise InputError(f"The scene drew a {type(mobject).__name__} with a point that is not finite.")
    left, top = (min(max(int(value - reach), 0), limit) for value, limit in zip(low.tolist(), size, strict=True))
    right, bottom = (min(max(int(v + reach + 1), 0), limit) for v, limit in zip(high.tolist(), size, strict=True))
    return cairo.RectangleInt(left, top, right - left, bottom - top)


def rasterised(mobject: VMobject, size: Size) -> Raster:
    scale, widths = size[0] / FRAME.width, widths_of(mobject)
    points = _in_pixels(mobject.points[: len(mobject.points) // 4 * 4], size)
    if not (len(points) and widths):
        return Raster(cairo.RectangleInt(), {})
    if isinstance(mobject, Painting):
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        pixels = mobject.brush.paint(max(1, round(right - left)), max(1, round(bottom - top)))
        return _picture(mobject, pixels, np.array([(left, top), (right, top), (left, bottom), (right, bottom)]), size)
    join = LINE_JOIN_MAP[mobject.joint_type]
    widest = max(width or 0 for _, width in widths) * _STROKE_UNIT * scale
    # A mitred corner can reach five widths beyond its point.
    area = _area_round(mobject, points, 1 + widest * (5 if join == cairo.LineJoin.MITER else 0.75), size)

    layers = {}
    for name, width in widths:
        layers[name] = cairo.ImageSurface(cairo.FORMAT_A8, area.width, area.height)
        context = cairo.Context(layers[name])
        _trace(context, points - (area.x, area.y))
        if width is None:
            context.fill()
        else:
            context.set_line_join(join)
            context.set_line_cap(CAP_STYLE_MAP[mobject.cap_style])
            context.set_line_width(width * _STROKE_UNIT * scale)
            context.stroke()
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


def rasterised_image(image: AbstractImageMobject, size: Size) -> Raster:
    straight = Image.fromarray(np.asarray(image.get_pixel_array(), np.uint8))
    pixels = np.asarray(straight.convert("RGBa"))[..., [2, 1, 0, 3]]
    return _picture(image, pixels, _in_pixels(image.points, size), size)


def _picture(mobject: object, pixels: np.ndarray, corners: np.ndarray, size: Size) -> Raster:
    """`corners` are the upper left, upper right, lower left and lower right."""
    area, (height, width) = _area_round(mobject, corners, 0, size), pixels.shape[:2]
    across, down = (corners[1] - corners[0]) / width, (corners[2] - corners[0]) / height
    if abs(across[0] * down[1] - across[1] * down[0]) < 1e-9:
        return Raster(cairo.RectangleInt(), {})
    data = np.array(pixels, order="C").data
    source = cairo.SurfacePattern(cairo.ImageSurface.create_for_data(data, cairo.FORMAT_ARGB32, width, height))
    source.set_extend(cairo.EXTEND_PAD)
    source.set_filter(cairo.FILTER_GOOD if np.hypot(*across) < 0.7 else cairo.FILTER_BILINEAR)
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, area.width, area.height)
    context = cairo.Context(picture)
    context.transform(cairo.Matrix(*across, *down, *(corners[0] - (area.x, area.y))))
    context.set_source(source)
    context.rectangle(0, 0, width, height)
    context.fill()
    return Raster(area, {"picture": picture})


def _trace(context: "cairo.Context[cairo.ImageSurface]", points: np.ndarray) -> None:
    move, line, curve, close = context.move_to, context.line_to, context.curve_to, context.close_path
    x = y = start_x = start_y = np.inf
    for x0, y0, x1, y1, x2, y2, x3, y3 in points.reshape(-1, 8).tolist():
        if abs(x0 - x) + abs(y0 - y) > _SAME_POINT:
            if abs(start_x - x) + abs(start_y - y) < _SAME_POINT:
                close()
            move(start_x := x0, start_y := y0)
        x, y = x3, y3
        # Manim stores straight lines as curves too, which Cairo strokes far more slowly.
        bend = abs(x0 + x3 - x1 - x2) + abs(y0 + y3 - y1 - y2) + abs(x0 + x2 - 2 * x1) + abs(y0 + y2 - 2 * y1)
        if bend < _SAME_POINT:
            line(x, y)
        else:
            curve(x1, y1, x2, y2, x, y)
    if abs(start_x - x) + abs(start_y - y) < _SAME_POINT:
        close()
