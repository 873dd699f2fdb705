"""From a cube in space, −1 to 1 across and 0 to 1 high, to a box in the frame."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gdclips.stage.layout import Box
from gdmath.objective import Array

_DISTANCE = 14.0
_MOST_STRETCH = 1.3


@dataclass(frozen=True, eq=False)
class Camera:
    box: Box
    azimuth: float
    """Where the viewer stands, in degrees anticlockwise from the w axis."""
    elevation: float
    height: float
    """Of the cube, whose floor is 2 wide."""
    outline: Array
    """The points that must stay in the box."""
    gutter: float
    """Room for labels at the left."""

    eye = np.array([0, 0, _DISTANCE])

    @cached_property
    def _rotation(self) -> Array:
        turn, tilt = np.radians([self.azimuth, self.elevation])
        right = np.array([-np.sin(turn), np.cos(turn), 0])
        toward = np.array([np.cos(turn) * np.cos(tilt), np.sin(turn) * np.cos(tilt), np.sin(tilt)])
        return np.asarray(np.diag([1, 1, self.height]) @ np.array([right, np.cross(toward, right), toward]).T)

    def swung(self, turn: float, tilt: float) -> "Camera":
        return replace(self, azimuth=self.azimuth + turn, elevation=self.elevation + tilt)

    def turned(self, points: Array) -> Array:
        """As (right, up, toward the viewer)."""
        return np.asarray(points @ self._rotation)

    def _flattened(self, points: Array) -> Array:
        seen = self.turned(points)
        return seen[..., :2] * _DISTANCE / (_DISTANCE - seen[..., 2:])

    @cached_property
    def _fit(self) -> tuple[Array, Array]:
        outline = self._flattened(self.outline)
        low, high = outline.min(axis=0), outline.max(axis=0)
        room = self.box.inset(left=self.gutter, right=0.3, bottom=0.4, top=0.3)
        scale = (room.width, room.height) / (high - low)
        # The axes have no common unit, so the picture may stretch a little to fill its box.
        scale = np.minimum(scale, _MOST_STRETCH * scale.min())
        return scale, room.at(0.5, 0.5) - scale * (low + high) / 2

    def project(self, points: Array) -> Array:
        scale, shift = self._fit
        return self._flattened(points) * scale + shift
