"""Names the minima in view on a curve, and knows which of them is the lowest."""

from itertools import pairwise
from typing import Any

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.effects import bounds
from gdclips.stage.shapes import Shape, clipped, dashed, inside
from gdclips.stage.text import Tag
from gdmath import Trajectory
from gdmath.valleys import falls_below, floor_round, minima_of_curve


class Valleys(VGroup):
    def __init__(self, plot: CurvePlot, say: Phrases) -> None:
        super().__init__()
        self._plot = plot
        everywhere = minima_of_curve(plot.cost)
        in_view = [w for w in everywhere if inside(plot.point_at(w), plot.area)]
        self._minima = sorted(in_view, key=lambda w: -plot.point_at(w)[1])
        is_local = [falls_below(plot.cost, w) for w in self._minima]
        left, right = floor_round(plot.cost, everywhere[0]) if len(everywhere) == 1 else (0, 0)
        self.values: dict[str, Any] = {"left": brief(left), "right": brief(right)} if np.isfinite(right - left) else {}
        if left < right:
            self.kind = "floor" if self.values else "floor_endless"
        elif len(everywhere) < 2:
            self.kind = "none" if not everywhere else "one_local" if any(is_local) else "one"
        else:
            self.kind = "many" if all(is_local) or len(in_view) < 2 else "unequal" if any(is_local) else "equal"

        self.spots, self.tags = VGroup(*map(plot.spot, self._minima)), VGroup()
        for w, local in zip(self._minima, is_local, strict=True):
            name = say("minimum", when="local" if local else "global")
            tag = Tag(name, plot.point_at(w) - (0, 0.1), (0, -1), plot.area, size=28)
            if not any(bounds(tag).overlaps(bounds(other)) for other in self.tags):
                self.tags.add(tag)
        self.add(self.spots, self.tags)

    def level_places(self) -> VGroup:
        """A flat tangent at each minimum in view, and at each summit between two of them."""
        minima = sorted(self._minima)
        between = (np.linspace(left, right, 2001) for left, right in pairwise(minima))
        summits = [w[np.nanargmax(self._plot.cost.cost(w[:, None]))] for w in between]
        spots = [spot for spot in map(self._plot.point_at, (*minima, *summits)) if inside(spot, self._plot.area)]
        half = np.array([0.5, 0])
        return VGroup(
            *(Shape("slope", 4).lines(clipped([spot - half, spot + half], self._plot.area)) for spot in spots)
        )

    def place_of(self, w: float) -> str:
        """local, global, or nothing if `w` is not at a minimum."""
        ends = (floor_round(self._plot.cost, minimum) for minimum in self._minima)
        if not any(np.isclose(np.clip(w, *each), w, rtol=1e-9, atol=0) for each in ends):
            return ""
        return "local" if falls_below(self._plot.cost, w) else "global"

    def below(self, run: Trajectory) -> tuple[str, VGroup | None]:
        """What lies below the valley in which a run ends, and a measure of the drop to a deeper one in view."""
        if not run.has_arrived or run.verdict.minimum is None:
            return "not_in_a_valley", None
        if not falls_below(self._plot.cost, run.verdict.minimum[0]):
            return "nothing_lower", None
        here = self._plot.point_at(run.verdict.minimum[0])
        deeper = [spot for spot in map(self._plot.point_at, self._minima) if spot[1] < here[1] - 1e-6]
        if not deeper:
            return "lower_ground", None
        above = np.array([deeper[-1][0], here[1]])
        level = Shape("muted", 2.5).lines(dashed(here, above, 0.1))
        gap = Shape("text", 2.5).lines([[above, deeper[-1]], [np.add(above, (-0.12, 0)), np.add(above, (0.12, 0))]])
        return "lower_valley", VGroup(level, gap, Shape(fill="text").discs([deeper[-1]], 0.07).set_z_index(2))
