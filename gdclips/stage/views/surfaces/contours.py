"""Maps of a two-parameter cost: one in a box with axes, and one that runs to the frame's edges."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import tick_labels
from gdclips.stage.callout import Callout
from gdclips.stage.layout import FRAME, SAFE, Box
from gdclips.stage.motion import ease, set_presence
from gdclips.stage.surfaces.region import Region
from gdclips.stage.text import Labels, Tick, width_of
from gdclips.stage.ticks import ticks_like
from gdclips.stage.viewport import Viewport, Window
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.shots import HEADER, PICTURE
from gdclips.stage.views.surfaces.cameras import around
from gdclips.stage.views.surfaces.terrain import Terrain
from gdmath import Objective

_TICK_SIZE = 36
_GUTTERS = 0.85, 0.45
"""At the left and at the bottom, for the ticks."""


class OpenMap(Plot):
    """While `is_equal`, w and b have one scale, so that angles are true. `note` tells of its units."""

    fading = ((HEADER.bottom + 0.05, 0), (HEADER.bottom - 0.2, 1))

    def __init__(self, region: Region, is_equal: bool = False, note: str = "") -> None:
        self.is_equal, self.note = is_equal, note
        super().__init__(self.fitted(PICTURE, region.window))
        self.home = region.window
        self.terrain = Terrain(region, softness=0.55)
        self._across, self._up = Labels(_TICK_SIZE, halo=True), Labels(_TICK_SIZE, align="left", halo=True)
        self._w, self._b = Tick("", size=46, align="right", halo=True), Tick("", size=46, align="left", halo=True)
        self._note = Callout(34, "muted", minor=True)
        self.add(self.terrain, self._across, self._up, self._w, self._b, self._note)
        self.redraw()

    @property
    def cost(self) -> Objective:
        return self.terrain.region.cost

    def fitted(self, box: Box, window: Window) -> Viewport:
        left = FRAME.left if box.left < PICTURE.left + 0.01 else box.left
        right = FRAME.right if box.right > PICTURE.right - 0.01 else box.right + 0.05
        inner = box.inset(left=_GUTTERS[0], bottom=_GUTTERS[1], top=0.2)
        return Viewport(inner, self._shaped(window, inner), Box(left, right, FRAME.bottom, HEADER.bottom + 0.1))

    def zoomed(self, window: Window) -> Viewport:
        return replace(self.viewport, window=self._shaped(window, self.viewport.box))

    def around(self, points: ArrayLike, margin: float) -> Window:
        """Close round these points, without changing the ratio of its two scales."""
        return around(points, margin, self.home, keep_shape=not self.is_equal)

    def _shaped(self, window: Window, box: Box) -> Window:
        if not self.is_equal:
            return window
        return window.evened(float(np.ptp(window.x) / np.ptp(window.y)) * box.height / box.width)

    @property
    def room(self) -> Box:
        return self.viewport.box.inset(top=-0.15)

    def redraw(self) -> None:
        self.terrain.cover(self.viewport)
        box = self.viewport.box
        left = box.left - _GUTTERS[0] + 0.08
        if self.area.left > FRAME.left:
            left += 0.15
        level = SAFE.bottom + 0.2
        self._w.put("w →", (box.right - 0.05, level + 0.03))
        self._b.put("↑ b", (left, box.top - 0.1))
        self._note.beside(self.note, box.at(1, 0), (-1, 1), box, along=(box.at(0.5, 0), box.at(1, 0)))

        unit = np.ptp(self.x_span) / box.width
        widest = max(width_of(text, _TICK_SIZE) for text in tick_labels(ticks_like(self.x_span, 1.5 * unit)) or [""])
        ticks = ticks_like(self.x_span, max(1.5, widest + 0.7) * unit)
        spots = [(text, (x, level)) for text, x in zip(tick_labels(ticks), self.place(ticks, 0)[:, 0], strict=True)]
        for label in self._across.write(spots):
            set_presence(label, ease(min(self._w.box.left - 0.15 - label.box.right, label.box.left - left) / 0.05))
        ticks = ticks_like(self.y_span, 1.1 * np.ptp(self.y_span) / box.height)
        spots = [(text, (left, y)) for text, y in zip(tick_labels(ticks), self.place(0, ticks)[:, 1], strict=True)]
        for label in self._up.write(spots):
            set_presence(label, ease(min(box.top - 0.5 - label.anchor[1], label.anchor[1] - level - 0.35) / 0.05))
