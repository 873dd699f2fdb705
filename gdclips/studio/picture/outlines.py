"""Mobjects in Cairo's terms, for the pixels of a video and the vectors of a page alike."""

import math
from itertools import pairwise
from typing import Any

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from gdclips.stage.layout import FRAME
from gdclips.stage.painting import Painting

Size = tuple[int, int]

_STROKE_UNIT = 0.01
_SAME_POINT = 1e-6


def widths_of(mobject: VMobject) -> tuple[tuple[str, float | None], ...]:
    """The paints that show, from the bottom up, each with its stroke's width, or None for the fill."""
    paints = (
        ("background_stroke_rgbas", mobject.background_stroke_width),
        ("fill_rgbas", None),
        ("stroke_rgbas", mobject.stroke_width),
    )
    return tuple((name, width) for name, width in paints if width != 0 and getattr(mobject, name)[:, 3].any())


def _pixels_to_a_unit(size: Size) -> float:
    """The frame's shorter side is 8 units long, whatever its shape."""
    return size[0] / FRAME.width if size[0] > size[1] else size[0] / FRAME.height


def in_pixels(points: np.ndarray, size: Size) -> np.ndarray:
    scale = _pixels_to_a_unit(size)
    return np.asarray(points[:, :2] * (scale, -scale) + (size[0] / 2, size[1] / 2))


def outline_of(mobject: VMobject, size: Size) -> np.ndarray:
    return in_pixels(mobject.points[: len(mobject.points) // 4 * 4], size)


def pixels_wide(stroke_width: float, size: Size) -> float:
    return stroke_width * _STROKE_UNIT * _pixels_to_a_unit(size)


def pattern(mobject: VMobject, rgbas: np.ndarray, size: Size) -> cairo.Pattern:
    if len(rgbas) == 1:
        return cairo.SolidPattern(*rgbas[0].tolist())
    gradient = cairo.LinearGradient(*in_pixels(np.array(mobject.get_gradient_start_and_end_points()), size).flat)
    for offset, rgba in zip(np.linspace(0, 1, len(rgbas)), rgbas, strict=True):
        gradient.add_color_stop_rgba(offset, *rgba)
    return gradient


def fading(mobject: VMobject, rgba: np.ndarray, points: np.ndarray, size: Size) -> cairo.Pattern:
    """One colour, which fades out toward the top of the frame if the mobject does."""
    if stops := vars(mobject).get("fading"):
        heights, shares = np.transpose(stops)
        rows = in_pixels(np.c_[heights, heights], size)[:, 1]
        if shares[-1] < 1 or np.any(points[:, 1] < rows[-1]):
            gradient = cairo.LinearGradient(0, 0, 0, size[1])
            for row, share in zip(rows, shares, strict=True):
                gradient.add_color_stop_rgba(row / size[1], *rgba * (1, 1, 1, share))
            return gradient
    return cairo.SolidPattern(*rgba.tolist())


def ink(context: "cairo.Context[Any]", mobject: VMobject, points: np.ndarray, width: float | None, size: Size) -> None:
    """Fills the outline through these pixels, or strokes it if there is a `width`."""
    _trace(context, points)
    if width is None:
        context.fill()
        return
    context.set_line_join(LINE_JOIN_MAP[mobject.joint_type])
    context.set_line_cap(CAP_STYLE_MAP[mobject.cap_style])
    context.set_line_width(pixels_wide(width, size))
    context.stroke()


def picture_of(mobject: Painting | AbstractImageMobject, size: Size) -> tuple[np.ndarray, np.ndarray]:
    """Its premultiplied BGRA, and its upper left, upper right, lower left and lower right corners."""
    points = in_pixels(mobject.points, size)
    if isinstance(mobject, Painting):
        (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
        pixels = mobject.brush.paint(max(1, round(right - left)), max(1, round(bottom - top)))
        return pixels, np.array([(left, top), (right, top), (left, bottom), (right, bottom)])
    straight = Image.fromarray(np.asarray(mobject.get_pixel_array(), np.uint8))
    return np.asarray(straight.convert("RGBa"))[..., [2, 1, 0, 3]], points


def lay(context: "cairo.Context[Any]", pixels: np.ndarray, corners: np.ndarray) -> None:
    """Stretches a picture between its corners."""
    height, width = pixels.shape[:2]
    across, down = (corners[1] - corners[0]) / width, (corners[2] - corners[0]) / height
    if abs(across[0] * down[1] - across[1] * down[0]) < 1e-9:
        return
    data = np.array(pixels, order="C").data
    source = cairo.SurfacePattern(cairo.ImageSurface.create_for_data(data, cairo.FORMAT_ARGB32, width, height))
    source.set_extend(cairo.EXTEND_PAD)
    source.set_filter(cairo.FILTER_GOOD if np.hypot(*across) < 0.7 else cairo.FILTER_BILINEAR)
    context.save()
    context.transform(cairo.Matrix(*across, *down, *corners[0]))
    context.set_source(source)
    context.rectangle(0, 0, width, height)
    context.fill()
    context.restore()


def _trace(context: "cairo.Context[Any]", points: np.ndarray) -> None:
    if not len(points):
        return
    start, first, second, end = np.ascontiguousarray(points).view(complex).reshape(-1, 4).T
    breaks = np.flatnonzero(np.abs(start[1:] - end[:-1]) > _SAME_POINT) + 1
    # Manim stores straight lines as curves too, which Cairo strokes far more slowly.
    is_straight = np.abs(start + end - first - second) + np.abs(start + second - 2 * first) < _SAME_POINT
    curves = points.reshape(-1, 8)
    if is_straight.all():
        pieces = curves[:, 6:].tolist()
    else:
        pieces = curves[:, 2:].tolist()
        for index in np.flatnonzero(is_straight):
            del pieces[index][:4]  # Its two handles.
    line, curve = context.line_to, context.curve_to
    starts = points[::4][[0, *breaks]].tolist()
    for (x, y), (begin, stop) in zip(starts, pairwise([0, *breaks.tolist(), len(pieces)]), strict=True):
        context.move_to(x, y)
        for piece in pieces[begin:stop]:
            if len(piece) == 2:
                line(*piece)
            else:
                curve(*piece)
        if math.dist((x, y), pieces[stop - 1][-2:]) < _SAME_POINT:
            context.close_path()
