"""A camera that stays with the ball on a surface in fog."""

from dataclasses import replace

import numpy as np

from gdclips.stage.motion import AtOnce, Motion, Tween, ease, set_presence
from gdclips.stage.shapes import inside
from gdclips.stage.views.replay import View
from gdclips.stage.views.surfaces.surface import Surface
from gdmath.objective import Array


class FogCamera(View):
    def __init__(self, surface: Surface, point: Array, is_lit: bool = True) -> None:
        """Unless it `is_lit`, the air is clear until it is turned."""
        super().__init__()
        self._surface = surface
        surface.fog = replace(surface.fog, focus=point, closeness=is_lit, thickness=is_lit)
        set_presence(surface.axes, not is_lit)
        surface.redraw()

    def stand_at(self, point: Array) -> None:
        if np.isfinite(self._surface.locate(point)).all():
            self._surface.fog = replace(self._surface.fog, focus=point)
            self._surface.redraw()

    def turn(self, closeness: float, thickness: float, focus: Array | None = None, run_time: float = 2) -> Motion:
        surface, start = self._surface, self._surface.fog
        ends = np.array([start.focus, start.focus if focus is None else focus])

        def change(t: float) -> None:
            # The camera is back before the fog has gone, so that the land never reaches the header.
            near = start.closeness + ease(1.5 * t) * (closeness - start.closeness)
            thick = start.thickness + ease(1.4 * t - 0.4) * (thickness - start.thickness)
            surface.fog = replace(surface.fog, closeness=near, thickness=thick)
            set_presence(surface.axes, ease(1 - 5 * max(near, thick)))
            self.stand_at(np.array([1 - ease(t), ease(t)]) @ ends)
            surface.redraw()

        return Tween(change, run_time=run_time, eased=False)

    def take_in(self, point: Array) -> Motion:
        """Draws back, if this point is beyond the clearing."""
        surface = self._surface
        here, there = surface.locate([surface.fog.focus, np.nan_to_num(point)])
        is_seen = inside(there, surface.area.inset(top=0.3)) and surface.fog.clearness(there - here) > 0.2
        return AtOnce() if is_seen else self.turn(0, 0.6, run_time=1)
