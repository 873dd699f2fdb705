"""Rise over run, drawn under a tangent."""

from typing import Any

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, VGroup

from gdclips.narration.numbers import brief
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.effects import bounds
from gdclips.stage.shapes import Shape, clipped, through
from gdclips.stage.text import Tag
from gdclips.stage.ticks import round_below
from gdmath import Trajectory


class SlopeTriangle(VGroup):
    def __init__(self, plot: CurvePlot, run: Trajectory) -> None:
        super().__init__()
        w, cost, slope = run.points[0, 0], run.costs[0], run.gradients[0, 0]
        tallest = 0.36 * np.ptp(plot.y_span) / abs(slope) if slope else np.inf
        across = round_below(min(0.16 * np.ptp(plot.x_span), tallest))
        self.values: dict[str, Any] = {"across": brief(across), "rise": brief(across * abs(slope))}

        start, end = plot.place([w, w + across], [cost, cost + slope * across])
        corner = np.array([end[0], start[1]])
        self.legs = Shape("text", 2.5).lines(clipped(through([start, corner, end]), plot.area))
        self.hypotenuse = Shape("slope", 4).lines(clipped([start, end], plot.area))
        rise = ("+" if slope > 0 else "") + brief(across * slope)
        room = plot.area.inset(right=-0.5)
        self.tags = VGroup(
            Tag("+" + brief(across), (start + corner) / 2 + (0.08, 0), (0, 1 if slope < 0 else -1), plot.area, "w", 32),
            Tag(rise, (end + corner) / 2, (1, 0), room, "slope", 32),
        )
        if bounds(self.tags[0]).overlaps(bounds(self.tags[1])):
            self.tags.remove(self.tags[0])
        self.add(self.legs, self.hypotenuse, self.tags)

    def draw(self) -> Animation:
        legs = Create(self.legs) if self.legs.has_points() else FadeIn(self.legs)
        return AnimationGroup(legs, FadeIn(self.hypotenuse, self.tags), lag_ratio=0.6)
