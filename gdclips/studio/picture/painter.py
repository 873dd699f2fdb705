"""Draws Manim's mobjects with Cairo as Manim does, but only where the frame has changed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import cairo
import numpy as np
from manim import ManimColor, Mobject, PMobject, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP
from manim.mobject.types.image_mobject import AbstractImageMobject

from gdclips.inputs.errors import InputError
from gdclips.stage.layout import FRAME
from gdclips.stage.mesh import Facets, Mesh

Pixels = np.ndarray[Any, np.dtype[np.uint8]]
"""Rows of premultiplied blue, green, red and alpha."""

_STROKE_UNIT = 0.01


@dataclass(frozen=True)
class _Drawn:
    """A mobject as it was last drawn."""

    mobject: VMobject
    shape: bytes
    style: tuple[object, ...]
    path: cairo.Path
    extent: tuple[float, float, float, float]
    area: cairo.RectangleInt


def in_drawing_order(mobjects: Iterable[Mobject]) -> list[VMobject]:
    def family(mobject: Mobject) -> Iterator[Mobject]:
        if len(mobject.points):
            yield mobject
        for child in mobject.submobjects:
            yield from family(child)

    members = [member for mobject in mobjects for member in family(mobject)]
    last_of_each = list(dict.fromkeys(reversed(members)))[::-1]
    for each in last_of_each:
        if isinstance(each, AbstractImageMobject | PMobject):
            raise InputError(f"The scene shows a {type(each).__name__}, but gdclips draws vector mobjects only.")
    return sorted((m for m in last_of_each if isinstance(m, VMobject)), key=lambda m: m.z_index)


class Painter:
    def __init__(self, size: tuple[int, int], background: str | None) -> None:
        width, height = size
        self.pixels: Pixels = np.zeros((height, width, 4), np.uint8)
        self._context = cairo.Context(
            cairo.ImageSurface.create_for_data(self.pixels.data, cairo.FORMAT_ARGB32, width, height)
        )
        self._scale = width / FRAME.width
        self._to_pixels = cairo.Matrix(self._scale, 0, 0, -self._scale, width / 2, height / 2)
        self._whole = cairo.RectangleInt(0, 0, width, height)
        self._background = ManimColor(background).to_rgba() if background else np.zeros(4)
        self._drawn: dict[int, _Drawn] | None = None
        self._stills: dict[tuple[Facets, bytes], cairo.ImageSurface] = {}

    def paint(self, mobjects: Iterable[Mobject]) -> list[range]:
        """Bring `pixels` up to date, and return the rows that were redrawn."""
        context, before = self._context, self._drawn or {}
        context.reset_clip()
        context.set_matrix(self._to_pixels)
        now = {id(each): self._described(each, before.get(id(each))) for each in in_drawing_order(mobjects)}
        damage = cairo.Region(self._whole if self._drawn is None else _changed_areas(before, now))
        damage.intersect(self._whole)
        self._drawn = now
        parts = [damage.get_rectangle(index) for index in range(damage.num_rectangles())]
        if not parts:
            return []

        context.new_path()
        context.identity_matrix()
        for part in parts:
            context.rectangle(part.x, part.y, part.width, part.height)
        context.clip()
        context.set_operator(cairo.OPERATOR_SOURCE)
        context.set_source_rgba(*self._background)
        context.paint()
        context.set_operator(cairo.OPERATOR_OVER)
        context.set_matrix(self._to_pixels)
        for drawn in now.values():
            if damage.contains_rectangle(drawn.area) != cairo.RegionOverlap.OUT:
                self._draw(drawn)
        return [range(part.y, part.y + part.height) for part in parts]

    def _described(self, mobject: VMobject, old: _Drawn | None) -> _Drawn:
        shape = mobject.points.tobytes()
        widths = mobject.stroke_width, mobject.background_stroke_width
        paints = mobject.fill_rgbas, mobject.stroke_rgbas, mobject.background_stroke_rgbas
        facets = mobject.facets if isinstance(mobject, Mesh) else None
        style = (facets, *widths, mobject.joint_type, mobject.cap_style, *(paint.tobytes() for paint in paints))
        if old and old.shape == shape:
            if old.style == style:
                return old
            path, extent = old.path, old.extent
        else:
            path, extent = self._traced(mobject)
        # A mitred corner can reach five widths beyond its point.
        is_mitred = LINE_JOIN_MAP[mobject.joint_type] == cairo.LineJoin.MITER
        reach = max(widths) * _STROKE_UNIT * (5 if is_mitred else 1)
        left, top = self._to_pixels.transform_point(extent[0] - reach, extent[3] + reach)
        right, bottom = self._to_pixels.transform_point(extent[2] + reach, extent[1] - reach)
        area = cairo.RectangleInt(int(left) - 2, int(top) - 2, int(right - left) + 5, int(bottom - top) + 5)
        return _Drawn(mobject, shape, style, path, extent, area)

    def _traced(self, mobject: VMobject) -> tuple[cairo.Path, tuple[float, float, float, float]]:
        points = mobject.points[: len(mobject.points) // 4 * 4, :2]
        if not np.isfinite(points).all():
            raise InputError(f"The scene drew a {type(mobject).__name__} with a point that is not finite.")
        context, curves = self._context, points.reshape(-1, 8).tolist()
        context.new_path()
        x = y = start_x = start_y = np.inf
        for x0, y0, x1, y1, x2, y2, x3, y3 in curves:
            if abs(x0 - x) + abs(y0 - y) > 1e-6:
                if abs(start_x - x) + abs(start_y - y) < 1e-6:
                    context.close_path()
                context.move_to(start_x := x0, start_y := y0)
            context.curve_to(x1, y1, x2, y2, x := x3, y := y3)
        if abs(start_x - x) + abs(start_y - y) < 1e-6:
            context.close_path()
        left, bottom, right, top = np.clip(context.path_extents(), -100, 100).tolist()
        return context.copy_path(), (left, bottom, right, top)

    def _draw(self, drawn: _Drawn) -> None:
        context, mobject = self._context, drawn.mobject
        if isinstance(mobject, Mesh):
            self._draw_mesh(mobject, drawn)
            return
        context.new_path()
        context.append_path(drawn.path)
        context.set_line_join(LINE_JOIN_MAP[mobject.joint_type])
        context.set_line_cap(CAP_STYLE_MAP[mobject.cap_style])
        for rgbas, width in (
            (mobject.background_stroke_rgbas, mobject.background_stroke_width),
            (mobject.fill_rgbas, None),
            (mobject.stroke_rgbas, mobject.stroke_width),
        ):
            if width == 0 or not rgbas[:, 3].any():
                continue
            context.set_source(_pattern(mobject, rgbas))
            if width is None:
                context.fill_preserve()
            else:
                context.set_line_width(width * _STROKE_UNIT)
                context.stroke_preserve()

    def _draw_mesh(self, mesh: Mesh, drawn: _Drawn) -> None:
        """While the camera rests, a surface is a still image."""
        area, key = drawn.area, (mesh.facets, drawn.shape)
        if key not in self._stills:
            image = cairo.ImageSurface(cairo.FORMAT_ARGB32, area.width, area.height)
            corners = mesh.corners() * (self._scale, -self._scale) + self._to_pixels.transform_point(0, 0)
            _fill_facets(cairo.Context(image), corners - (area.x, area.y), mesh.facets, self._scale)
            self._stills = dict([*self._stills.items()][-3:]) | {key: image}
        self._context.save()
        self._context.identity_matrix()
        self._context.set_source_surface(self._stills[key], area.x, area.y)
        self._context.paint_with_alpha(mesh.fill_rgbas[0, 3])
        self._context.restore()


def _fill_facets(
    context: "cairo.Context[cairo.ImageSurface]", corners: np.ndarray, facets: Facets, scale: float
) -> None:
    # Each facet grows by a fraction of a pixel, or the background would show through the seams.
    outward = corners - corners.mean(axis=1, keepdims=True)
    grown = corners + 0.7 * outward / np.maximum(np.hypot(*outward.T).T, 1e-9)[..., None]
    context.set_line_width(facets.line_width * _STROKE_UNIT * scale)
    move, line, paint = context.move_to, context.line_to, context.set_source_rgb
    rows = zip(grown.tolist(), corners.tolist(), facets.colours.tolist(), facets.edges.tolist(), strict=True)
    for (a, b, c, d), true, (fill, stroke), edges in rows:
        move(*a)
        line(*b)
        line(*c)
        line(*d)
        paint(*fill)
        context.fill()
        if any(edges):
            for index, is_drawn in enumerate(edges):
                if is_drawn:
                    move(*true[index])
                    line(*true[index - 3])
            paint(*stroke)
            context.stroke()


def _changed_areas(before: dict[int, _Drawn], now: dict[int, _Drawn]) -> list[cairo.RectangleInt]:
    areas = [drawn.area for key, drawn in before.items() if now.get(key) is not drawn]
    areas += [drawn.area for key, drawn in now.items() if before.get(key) is not drawn]
    old_order, new_order = [key for key in before if key in now], [key for key in now if key in before]
    return areas + [now[new].area for old, new in zip(old_order, new_order, strict=True) if old != new]


def _pattern(mobject: VMobject, rgbas: np.ndarray) -> cairo.Pattern:
    if len(rgbas) == 1:
        return cairo.SolidPattern(*rgbas[0].tolist())
    start, end = mobject.get_gradient_start_and_end_points()
    gradient = cairo.LinearGradient(*start[:2], *end[:2])
    for offset, rgba in zip(np.linspace(0, 1, len(rgbas)), rgbas, strict=True):
        gradient.add_color_stop_rgba(offset, *rgba)
    return gradient
