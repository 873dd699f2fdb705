"""A two-parameter cost from above."""

from dataclasses import replace

import contourpy
import numpy as np
from manim import Animation, AnimationGroup, FadeIn, LaggedStart, VGroup

from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel
from gdclips.stage.shapes import NOTHING, Shape, inside, through
from gdclips.stage.surfaces.region import Region
from gdmath.objective import Array


class ContourMap(Panel):
    def __init__(self, box: Box, region: Region, equal: bool = True) -> None:
        super().__init__(box, region.w, region.b, "w", "b", grid=False, equal=equal)
        self.region = region = replace(region, w=self.x_span, b=self.y_span)
        points, costs = region.grid(181)
        bottom = region.cost.only_minimum()
        least = np.nanmin(costs) if bottom is None else region.cost.cost(bottom)
        # The root of a bowl's height is a cone, which a grid resolves smoothly even in a narrow canyon.
        heights = np.sqrt(np.maximum(costs - least, 0))
        places = self.locate(points)
        tracer = contourpy.contour_generator(places[..., 0], places[..., 1], heights)
        self.rings, count = VGroup(), 11 if self.area.height > 2.5 else 6
        for share in np.append(0.4, np.arange(1, count + 1)) / count:
            lines = tracer.lines(share * np.nanpercentile(heights, 98))
            ring = Shape("cost", 2, opacity=0.95 - 0.6 * share**0.7)
            self.rings.add(ring.lines(np.vstack([NOTHING, *(through(np.asarray(line)) for line in lines)])))
        self.cross = Shape("text", 2.5).set_z_index(1)
        spots = self.locate(np.reshape([bottom] if bottom is not None else region.minima, (-1, 2)))
        self.cross.lines(
            spots[inside(spots, self.area), None, None] + 0.09 * np.array([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]])
        )
        self.add(self.rings, self.cross)

    def locate(self, points: Array) -> Array:
        return self.place(points[..., 0], points[..., 1])

    def rings_at_equal_scales(self) -> VGroup:
        """The same rings, squeezed along whichever axis this map magnifies."""
        scales = np.array([self.area.width / np.ptp(self.x_span), self.area.height / np.ptp(self.y_span)])
        rings, centre = self.rings.copy(), np.array([*self.area.at(0.5, 0.5), 0])
        return rings.stretch(scales.min() / scales.max(), int(scales.argmax()), about_point=centre)

    def draw(self) -> Animation:
        rings = LaggedStart(*map(FadeIn, [*self.rings[::-1], self.cross]), lag_ratio=0.2, run_time=1.6)
        return AnimationGroup(FadeIn(self.frame), rings, lag_ratio=0.4)
