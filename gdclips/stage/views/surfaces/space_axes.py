"""Three small named arrows in a corner, which tell how a surface's axes lie."""

from dataclasses import replace

import numpy as np
from manim import VGroup

from gdclips.stage.callout import Callout
from gdclips.stage.layout import SAFE
from gdclips.stage.motion import ease, set_presence
from gdclips.stage.shapes import Arrow
from gdclips.stage.views.surfaces.projection import Camera


class SpaceAxes(VGroup):
    def __init__(self, is_at_the_top: bool) -> None:
        super().__init__()
        self._level = 1.35 if is_at_the_top else SAFE.bottom + 0.3
        self._arrows = [Arrow(ink, 0.04).set_z_index(1) for ink in ("w", "b", "cost")]
        self._names = [Callout(44, minor=True) for _ in self._arrows]
        self.add(*self._arrows, *self._names)

    def look(self, camera: Camera) -> None:
        ways = replace(camera, scale=(0.7, 0.7), centre=(0, 0), height=1.3).project(np.eye(3))
        corner = np.array([max(camera.box.left, SAFE.left) + 0.3, self._level])
        origin = corner - 1.3 * np.minimum(ways.min(axis=0), 0)
        for arrow, label, name, way in zip(self._arrows, self._names, "wbJ", ways, strict=True):
            arrow.between(origin, origin + way)
            label.beside(name, origin + way, way / (np.hypot(*way) or 1))
        # Seen from the front, J would lie on top of b, and up is up anyway.
        for part in self._arrows[2], self._names[2]:
            set_presence(part, ease(np.abs(ways[:2, 0]).min() / 0.07 - 3))
