"""A two-parameter cost from above: filled by height, with a ring for each level."""

from dataclasses import replace

import contourpy
import numpy as np
from manim import Animation, AnimationGroup, FadeIn, LaggedStart, VGroup

from gdclips.stage.layout import Box
from gdclips.stage.painting import Painting, premultiplied
from gdclips.stage.panel import Panel
from gdclips.stage.shapes import NOTHING, Shape, inside, through
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.relief import coloured, ramp
from gdmath.objective import Array

RINGS = 11


def rings_of(points: Array, heights: Array, levels: Array) -> list[Array]:
    """The segments of each level's contour, in the coordinates of `points`."""
    tracer = contourpy.contour_generator(points[..., 0], points[..., 1], heights)
    return [np.vstack([NOTHING, *(through(np.asarray(line)) for line in tracer.lines(level))]) for level in levels]


class ContourMap(Panel):
    """`region` is what it opens on. With `equal`, circles look round."""

    def __init__(self, box: Box, region: Region, equal: bool = True) -> None:
        super().__init__(box, region.w, region.b, "w", "b", grid=False, equal=equal)
        self.region = replace(region, w=self.x_span, b=self.y_span)
        self._least, self._ramp = self.region.least, ramp()
        self._first_range = np.ptp(self.region.shade_range(self._least))
        self.fill = Painting().set_z_index(-1.5)
        self.rings = VGroup(*(Shape("text", 1.3, opacity=0.3) for _ in range(2 * RINGS + 1)))
        self.cross = Shape("text", 2.5).set_z_index(1)
        self.add(self.fill, self.rings, self.cross)
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        self.region = region = replace(self.region, w=self.x_span, b=self.y_span)
        low, high = region.shade_range(self._least)

        def paint(width: int, height: int) -> np.ndarray:
            shades = (region.roots(width // 2 + 1, self._least, height // 2 + 1)[1].T[::-1] - low) / (high - low)
            return premultiplied(coloured(shades, self._ramp), np.isfinite(shades))

        self.fill.cover(self.area, paint)
        self._draw_rings(low, high)
        bottom = region.cost.only_minimum()
        spots = self.locate(np.reshape([bottom] if bottom is not None else region.minima, (-1, 2)))
        arms = 0.09 * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])
        self.cross.lines(spots[inside(spots, self.area), None, None] + arms)

    def _draw_rings(self, low: float, high: float) -> None:
        """Each keeps its level during a zoom. As they spread apart, new ones fade in between."""
        halvings, part = divmod(round(float(np.log2(self._first_range / (high - low))), 6), 1)
        spacing = self._first_range / RINGS / 2 ** (halvings + 1)
        numbers = np.floor(low / spacing) + 1 + np.arange(len(self.rings))
        opacities = 0.3 * np.where(numbers % 2, part, 1) * (numbers * spacing <= high)
        points, roots = self.region.roots(141, self._least)
        lines = iter(rings_of(self.locate(points), roots, spacing * numbers[opacities > 0]))
        for ring, opacity in zip(self.rings, opacities, strict=True):
            ring.lines(next(lines) if opacity else NOTHING).strength(opacity)

    def rings_at_equal_scales(self) -> VGroup:
        """The same rings, squeezed along whichever axis this map magnifies."""
        scales = np.array([self.area.width / np.ptp(self.x_span), self.area.height / np.ptp(self.y_span)])
        rings, centre = self.rings.copy().set_stroke(opacity=0.8), np.array([*self.area.at(0.5, 0.5), 0])
        return rings.stretch(scales.min() / scales.max(), int(scales.argmax()), about_point=centre)

    def draw(self) -> Animation:
        rings = LaggedStart(*map(FadeIn, [*self.rings[::-1], self.cross]), lag_ratio=0.1, run_time=1.6)
        return AnimationGroup(FadeIn(self.frame, self.fill), rings, lag_ratio=0.4)
