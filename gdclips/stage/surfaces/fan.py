"""Arrows all round a point on a surface: the ways that a walker could go."""

import numpy as np
from manim import Animation, LaggedStart, UpdateFromAlphaFunc

from gdclips.stage.motion import Picture
from gdclips.stage.shapes import Arrow
from gdclips.stage.surfaces.surface import Surface
from gdclips.stage.theme import colour
from gdmath import Trajectory
from gdmath.objective import Array


class Fan(Picture):
    """Arrows all round one point of a run: red ones climb, green ones fall, and the steepest is the gradient's."""

    def __init__(self, surface: Surface, run: Trajectory, step: int = 0, spokes: int = 12) -> None:
        super().__init__()
        gradient = run.gradients[step]
        angles = np.arctan2(-gradient[1], -gradient[0]) + np.linspace(0, 2 * np.pi, spokes, endpoint=False)
        reach = 0.16 * min(np.ptp(surface.region.w), np.ptp(surface.region.b))
        ways = np.c_[np.cos(angles), np.sin(angles)]
        tails, tips = (surface.locate(run.points[step] + share * reach * ways) for share in (0.2, 1))
        climbs = ways @ gradient / (np.abs(gradient).max() or 1)
        inks = np.where(np.abs(climbs) < 1e-6, "text", np.where(climbs > 0, "trouble", "slope"))
        # A spoke that leaves the picture gets no length.
        self._ends = np.where(np.isfinite(tails + tips)[:, None], np.stack([tails, tips], axis=1), 0)
        self._arrows = [Arrow(ink, 0.035) for ink in inks]
        self.add(*self._arrows).set_z_index(3)
        for arrow in self._arrows:
            arrow.set_stroke(colour("background"), 2, background=True)
        self.steepest, self.others = self[0], self[1:]

    def drawn(self) -> "Fan":
        for arrow, (tail, tip) in zip(self._arrows, self._ends, strict=True):
            arrow.between(tail, tip)
        return self

    def spread(self) -> Animation:
        def grown(arrow: Arrow, tail: Array, tip: Array) -> Animation:
            return UpdateFromAlphaFunc(arrow, lambda _, t: arrow.between(tail, tail + t * (tip - tail)))

        return LaggedStart(*map(grown, self._arrows, self._ends[:, 0], self._ends[:, 1]), lag_ratio=0.3, run_time=2.6)
