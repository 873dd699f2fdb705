"""Rise over run, drawn under a tangent."""

from typing import Any

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, VGroup

from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.effects import bounds
from gdclips.stage.numbers import brief
from gdclips.stage.panel import round_below
from gdclips.stage.shapes import Shape, clipped, through
from gdclips.stage.text import Tag
from gdmath import Trajectory


class SlopeTriangle(VGroup):
    def __init__(self, plot: CurvePlot, run: Trajectory) -> None:
        super().__init__()
        w, cost, slope = run.points[0, 0], run.costs[0], run.gradients[0, 0]
        tallest = 0.36 * np.ptp(plot.y_span) / abs(slope) if slope else np.inf
        across = round_below(min(0.16 * np.ptp(plot.x_span), tallest))
        self.values: dict[str, Any] = {"across": brief(across), "rise": brief(across * abs(slope))}

        # It always reads from left to right, and always lies on the uphill side.
        left = w - across * (slope < 0)
        ends = np.array([left, left + across])
        start, end = plot.place(ends, cost + slope * (ends - w))
        corner = np.array([start[0], end[1]] if slope < 0 else [end[0], start[1]])
        self.legs = Shape("text", 2.5).lines(clipped(through([start, corner, end]), plot.area))
        self.hypotenuse = Shape("slope", 4).lines(clipped([start, end], plot.area))
        flat, upright = (end, start) if slope < 0 else (start, end)
        rise = ("+" if slope > 0 else "") + brief(across * slope)
        room = plot.area.inset(right=-0.5)
        self.tags = VGroup(
            Tag("+" + brief(across), (flat + corner) / 2, (0, -1), plot.area, "w", 32),
            Tag(rise, (upright + corner) / 2, (-1 if slope < 0 else 1, 0), room, "slope", 32),
        )
        if bounds(self.tags[0]).overlaps(bounds(self.tags[1])):
            self.tags.remove(self.tags[0])
        self.add(self.legs, self.hypotenuse, self.tags)

    def draw(self) -> Animation:
        legs = Create(self.legs) if self.legs.has_points() else FadeIn(self.legs)
        return AnimationGroup(legs, FadeIn(self.hypotenuse, self.tags), lag_ratio=0.6)
