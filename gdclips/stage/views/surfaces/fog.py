"""Standing close to a point on a surface, with all but its surroundings hidden."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.views.surfaces.projection import Camera
from gdmath.objective import Array

_CENTRE = np.array([0, -0.6])
_MAGNIFICATION = 2.55
_CLEARING = np.array([5.6, 3.2])
"""Half its width and height, in the thickest fog."""


@dataclass(frozen=True)
class Fog:
    focus: Array = field(default_factory=lambda: np.zeros(2))
    closeness: float = 0
    thickness: float = 0
    """Both start from 0. At 1 the camera is closest, and the fog leaves most of a frame clear."""

    def brought_close(self, camera: Camera, focus_in_cube: Array) -> Camera:
        if not self.closeness:
            return camera
        factor, spot = _MAGNIFICATION**self.closeness, camera.project(focus_in_cube)
        x, y = spot + self.closeness * (_CENTRE - spot) + factor * (camera.centre - spot)
        return replace(camera, scale=(factor * camera.scale[0], factor * camera.scale[1]), centre=(x, y))

    @property
    def _radii(self) -> Array:
        """As the camera draws back, so does the clearing: it covers the same ground."""
        return np.asarray(_CLEARING * _MAGNIFICATION ** (0.3 * (self.closeness - 1)) / max(self.thickness, 1e-3))

    def clearness(self, offsets: Array) -> Array:
        """From 1 to 0, for places in the frame that are counted from the focus."""
        if not self.thickness:
            return np.ones(offsets.shape[:-1])
        return _clearness(*np.moveaxis(offsets / self._radii, -1, 0))

    def over(
        self, box: Box, centre: Array, paint: Callable[[Box, int, int], np.ndarray]
    ) -> tuple[Box, Callable[[int, int], np.ndarray]]:
        """The part of `box` that can be seen, and its pixels."""
        if not self.thickness:
            return box, lambda width, height: paint(box, width, height)
        (left, bottom), (right, top) = np.clip([centre - self._radii, centre + self._radii], box.at(0, 0), box.at(1, 1))
        seen = Box(left, right, bottom, top)

        def misted(width: int, height: int) -> np.ndarray:
            across = (np.linspace(left, right, width // 2 + 1) - centre[0]) / self._radii[0]
            up = (np.linspace(top, bottom, height // 2 + 1) - centre[1]) / self._radii[1]
            dusk = 1 - 0.42 * min(self.thickness, 1)  # So that arrows and names stand out.
            clearness = _clearness(across.astype(np.float32), up.astype(np.float32)[:, None])
            in_256ths = (256 * dusk * clearness).astype(np.uint16)
            by_channel = in_256ths.repeat(4).reshape(*in_256ths.shape, 4)
            return np.asarray((paint(seen, len(across), len(up)) * by_channel) >> 8, np.uint8)

        return seen, misted


def _clearness(across: Array, up: Array) -> Array:
    """In radii of the clearing."""
    share = (2.2 - 2.2 * np.sqrt(across**2 + up**2)).clip(0, 1)
    return np.asarray(share * share * (3 - 2 * share))
