"""Mobjects to pixels, with Cairo. An outline becomes a mask, which any colour or opacity can then reuse."""

from dataclasses import dataclass

import cairo
import numpy as np
from manim import VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from gdclips.inputs.errors import InputError
from gdclips.stage.layout import FRAME
from gdclips.stage.mesh import Mesh

_STROKE_UNIT = 0.01
_SAME_POINT = 1e-6


@dataclass(frozen=True, eq=False)
class Raster:
    area: cairo.RectangleInt
    layers: dict[str, cairo.ImageSurface]
    """A mask for each of the mobject's paints, by the paint's attribute; or a mesh's picture."""


def widths_of(mobject: VMobject) -> tuple[tuple[str, float | None], ...]:
    """The paints that show, from the bottom up, each with its stroke's width, or None for the fill."""
    paints = (
        ("background_stroke_rgbas", mobject.background_stroke_width),
        ("fill_rgbas", None),
        ("stroke_rgbas", mobject.stroke_width),
    )
    return tuple((name, width) for name, width in paints if width != 0 and getattr(mobject, name)[:, 3].any())


def rasterised(mobject: VMobject, size: tuple[int, int]) -> Raster:
    scale, widths = size[0] / FRAME.width, widths_of(mobject)
    points = mobject.points[: len(mobject.points) // 4 * 4, :2] * (scale, -scale) + np.divide(size, 2)
    if not (len(points) and widths):
        return Raster(cairo.RectangleInt(), {})
    low, high = points.min(axis=0), points.max(axis=0)
    if not np.isfinite(high - low).all():
        raise InputError(f"The scene drew a {type(mobject).__name__} with a point that is not finite.")
    join = LINE_JOIN_MAP[mobject.joint_type]
    # A mitred corner can reach five widths beyond its point.
    reach = 1 + max(width or 0 for _, width in widths) * _STROKE_UNIT * scale * (
        5 if join == cairo.LineJoin.MITER else 0.75
    )
    left, top = (min(max(int(value - reach), 0), limit) for value, limit in zip(low.tolist(), size, strict=True))
    right, bottom = (
        min(max(int(value + reach + 1), 0), limit) for value, limit in zip(high.tolist(), size, strict=True)
    )
    area = cairo.RectangleInt(left, top, right - left, bottom - top)
    if isinstance(mobject, Mesh):
        corners = mobject.corners() * (scale, -scale) + np.divide(size, 2) - (left, top)
        return Raster(area, {"picture": _mesh_picture(mobject, corners, area, scale)})

    layers = {}
    for name, width in widths:
        layers[name] = cairo.ImageSurface(cairo.FORMAT_A8, area.width, area.height)
        context = cairo.Context(layers[name])
        _trace(context, points - (left, top))
        if width is None:
            context.fill()
        else:
            context.set_line_join(join)
            context.set_line_cap(CAP_STYLE_MAP[mobject.cap_style])
            context.set_line_width(width * _STROKE_UNIT * scale)
            context.stroke()
    return Raster(area, layers)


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
        if (
            abs(x0 + x3 - x1 - x2) + abs(y0 + y3 - y1 - y2) + abs(x0 + x2 - 2 * x1) + abs(y0 + y2 - 2 * y1)
            < _SAME_POINT
        ):
            line(x, y)
        else:
            curve(x1, y1, x2, y2, x, y)
    if abs(start_x - x) + abs(start_y - y) < _SAME_POINT:
        close()


def _mesh_picture(mesh: Mesh, corners: np.ndarray, area: cairo.RectangleInt, scale: float) -> cairo.ImageSurface:
    """Facets are filled with hard edges, which is quick and leaves no seams. Their drawn edges are smooth."""
    picture = cairo.ImageSurface(cairo.FORMAT_ARGB32, area.width, area.height)
    fills, strokes = cairo.Context(picture), cairo.Context(picture)
    fills.set_antialias(cairo.ANTIALIAS_NONE)
    strokes.set_antialias(cairo.ANTIALIAS_FAST)
    strokes.set_line_width(max(1, mesh.facets.line_width * _STROKE_UNIT * scale))
    move, line = fills.move_to, fills.line_to
    rows = zip(corners.reshape(-1, 8).tolist(), mesh.facets.colours.tolist(), mesh.facets.edges.tolist(), strict=True)
    for quad, (fill, stroke), edges in rows:
        x0, y0, x1, y1, x2, y2, x3, y3 = quad
        move(x0, y0)
        line(x1, y1)
        line(x2, y2)
        line(x3, y3)
        fills.set_source_rgb(*fill)
        fills.fill()
        if any(edges):
            for index, is_drawn in enumerate(edges):
                if is_drawn:
                    strokes.move_to(quad[2 * index], quad[2 * index + 1])
                    strokes.line_to(quad[2 * index - 6], quad[2 * index - 5])
            strokes.set_source_rgb(*stroke)
            strokes.stroke()
    return picture
