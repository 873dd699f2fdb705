"""A surface that has a given curve as its slice at b = 0."""

import numpy as np
from manim import Mobject

from gdclips.narration.words import Phrases
from gdclips.stage.motion import Motion
from gdclips.stage.surfaces.region import Region
from gdclips.stage.viewport import padded
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.surfaces.surface import UNDER_A_TITLE, Surface
from gdmath import Plain, Trajectory, descend
from gdmath.studies.sweeps import Widened


class Slicing:
    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases) -> None:
        self._plot, window = plot, plot.home
        half, start = np.ptp(window.x) / 2, np.append(run.points[0], 0)
        cost = Widened(run.objective, np.ptp(window.y) / half**2)
        runs = [descend(cost, Plain(run.alpha), start, 1)]
        region = (
            Region(cost, padded(window.x, 0.08), (-half, half)) if cost.only_minimum() is None else Region.of_bowl(runs)
        )
        self.surface = Surface(UNDER_A_TITLE, region, runs, facing=290)
        self.ball = Spot(self.surface, start, "ball", 0.17, solid=True).grown_already()
        reach = np.array([0.11 * np.ptp(region.w), 0])
        self.ways = [
            Vector(self.surface, start, start + sign * reach, "text", 0.08).named("?", (0.4 * sign, 1), 60)
            for sign in (1, -1)
        ]
        along = np.column_stack([np.linspace(*region.w, 120), np.zeros(120)])
        self._edge = Guide(self.surface, along, width=6).named("b = 0", (0, -1), 52, style="number")

    def turn(self) -> Motion:
        return self.surface.fly(turn=-12, run_time=2)

    def mark_the_cut(self) -> Motion:
        return self._edge.grow(1.2)

    def cut(self, ball: Mobject) -> Motion:
        return self.surface.slice_into(self._plot, 0, ball, run_time=3)
