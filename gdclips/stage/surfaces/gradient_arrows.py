"""The two slopes at a point on a surface, the gradient that they add up to, and the opposite way."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage.marks import Vector
from gdclips.stage.motion import Motion
from gdclips.stage.surfaces.surface import Surface
from gdmath import Trajectory

_REACH = 0.085
"""Of the floor's width, for the longer part."""


class GradientArrows:
    def __init__(self, surface: Surface, run: Trajectory, say: Phrases) -> None:
        self._run, here, gradient = run, run.points[0], run.gradients[0]
        size = np.ptp([surface.region.w, surface.region.b], axis=1)
        direction = gradient / (np.abs(gradient).max() or 1)
        way = _REACH * direction / (np.abs(direction / size).max() or 1)
        across, up = np.where(way < 0, -1, 1)
        self._corner = here + (way[0], 0)
        self.along_w = Vector(surface, here, self._corner, "w", 0.08).named("∂J/∂w", (0.6 * across, -up), 50)
        self.along_b = Vector(surface, here, here + (0, way[1]), "b", 0.08).named("∂J/∂b", (-across, 0), 50)
        self.uphill = Vector(surface, here, here + way, "slope", 0.1).named(say("gradient"), (-across, up), 52)
        self.downhill = Vector(surface, here, here - way, "text", 0.1).named(say("downhill"), (across, -up), 52)

    def put_tip_to_tail(self) -> Motion:
        return self.along_b.to(1.2, tail=self._corner, tip=self.uphill.tip, side=-self.along_b.side)

    def scale_by_alpha(self) -> Motion:
        return self.downhill.to(1, tip=np.nan_to_num(self._run.landing(0)))
