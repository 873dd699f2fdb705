"""A two-parameter cost from above: filled by height, with a ring for each level and a cross on each minimum."""

from dataclasses import replace

import contourpy
import numpy as np
from manim import VGroup

from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture
from gdclips.stage.painting import Painting, premultiplied
from gdclips.stage.shapes import NOTHING, Shape, inside, through
from gdclips.stage.surfaces.region import Region
from gdclips.stage.viewport import Viewport
from gdclips.stage.views.surfaces.relief import coloured, ramp
from gdmath.objective import Array

RINGS = 11


def rings_of(points: Array, heights: Array, levels: Array) -> list[Array]:
    """The segments of each level's contour, in the coordinates of `points`."""
    tracer = contourpy.contour_generator(points[..., 0], points[..., 1], heights)
    return [np.vstack([NOTHING, *(through(np.asarray(line)) for line in tracer.lines(level))]) for level in levels]


class Terrain(Picture):
    """`softness` is the width over which it fades out, at the top."""

    def __init__(self, region: Region, softness: float = 0) -> None:
        super().__init__()
        self.region, self._softness = region, softness
        self._least, self._ramp = region.least, ramp()
        self._first_range = np.ptp(region.shade_range(self._least))
        self.fill = Painting().set_z_index(-1.5)
        self.rings = VGroup(*(Shape("text", 1.5, opacity=0.3).set_z_index(-1) for _ in range(4 * RINGS)))
        self.cross = Shape("text", 3.5).set_z_index(1)
        self.add(self.fill, self.rings, self.cross)

    def cover(self, viewport: Viewport) -> None:
        area, seen, least = viewport.area, viewport.seen, self._least
        self.region = region = replace(self.region, w=seen.x, b=seen.y)
        low, high = region.shade_range(least)

        def paint(width: int, height: int) -> np.ndarray:
            shades = (region.roots(width // 4 + 2, least, height // 4 + 2)[1].T[::-1] - low) / (high - low)
            return premultiplied(coloured(shades, self._ramp), np.isfinite(shades) * self._edges(area, *shades.shape))

        self.fill.cover(area, paint)
        self._draw_rings(viewport, low, high)
        bottom = region.cost.only_minimum()
        minima = region.minima if bottom is None else [bottom]
        spots = viewport.place(*np.reshape(minima, (-1, 2)).T)
        arms = 0.13 * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])
        self.cross.lines(spots[inside(spots, area.inset(top=0.7 * self._softness)), None, None] + arms)

    def _edges(self, area: Box, rows: int, columns: int) -> Array:
        if not self._softness:
            return np.ones((rows, columns))
        from_the_top = np.linspace(0, area.height, rows)[:, None] / self._softness
        return np.broadcast_to(from_the_top.clip(0, 1), (rows, columns))

    def _draw_rings(self, viewport: Viewport, low: float, high: float) -> None:
        """Each keeps its level during a zoom. As they spread apart, new ones fade in between."""
        halvings, part = divmod(round(float(np.log2(self._first_range / (high - low))), 6), 1)
        spacing = self._first_range / RINGS / 2 ** (halvings + 1)
        numbers = np.floor(low / spacing) + 1 + np.arange(len(self.rings))
        opacities = 0.32 * np.where(numbers % 2, part, 1) * (numbers * spacing <= 1.8 * high - 0.8 * low)
        points, roots = self.region.roots(141, self._least)
        places = viewport.place(points[..., 0], points[..., 1])
        lines = iter(rings_of(places, roots, spacing * numbers[opacities > 0]))
        top = viewport.area.top
        for ring, opacity in zip(self.rings, opacities, strict=True):
            ring.lines(next(lines) if opacity else NOTHING).strength(opacity)
            ring.faded(((top, 0), (top - self._softness, 1)) if self._softness else ())
