"""From a cube in space, −1 to 1 across and 0 to 1 high, to the frame. There is no perspective."""

from dataclasses import dataclass, replace
from math import cos, radians, sin

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.viewport import between
from gdmath.objective import Array

_MOST_STRETCH = 1.55


@dataclass(frozen=True)
class Camera:
    box: Box
    """For the picture and its labels."""
    azimuth: float
    """Where the viewer stands, in degrees anticlockwise from the w axis."""
    elevation: float
    height: float
    """Of the cube, whose floor is 2 wide."""
    scale: tuple[float, float] = (1, 1)
    centre: tuple[float, float] = (0, 0)
    """Where the middle of the floor is in the frame."""
    relief: float = 1
    """1 for a lit surface, and 0 for a map."""
    cut: float = -1
    """What lies before this value of the cube's b is sliced off."""

    def fitted(self, outline: Array, room: Box) -> "Camera":
        """Scaled and placed so that these points fill `room`."""
        flat = replace(self, scale=(1, 1), centre=(0, 0)).project(outline)
        low, high = flat.min(axis=0), flat.max(axis=0)
        scale = (room.width, room.height) / (high - low)
        # The axes have no common unit, so the picture may stretch a little to fill its box.
        scale = np.minimum(scale, _MOST_STRETCH * scale.min())
        x, y = room.at(0.5, 0.5) - scale * (low + high) / 2
        return replace(self, scale=(float(scale[0]), float(scale[1])), centre=(float(x), float(y)))

    def toward(self, other: "Camera", t: float) -> "Camera":
        def mixed(a: float, b: float) -> float:
            return a + t * (b - a)

        return Camera(
            between(self.box, other.box, t),
            mixed(self.azimuth, other.azimuth),
            mixed(self.elevation, other.elevation),
            mixed(self.height, other.height),
            (mixed(self.scale[0], other.scale[0]), mixed(self.scale[1], other.scale[1])),
            (mixed(self.centre[0], other.centre[0]), mixed(self.centre[1], other.centre[1])),
            mixed(self.relief, other.relief),
            mixed(self.cut, other.cut),
        )

    def across_and_depth(self, points: Array) -> tuple[Array, Array]:
        """On the floor: to the viewer's right, and away from them."""
        x, y, turn = points[..., 0], points[..., 1], radians(self.azimuth)
        return y * cos(turn) - x * sin(turn), -x * cos(turn) - y * sin(turn)

    def on_the_floor(self, across: Array, depth: Array) -> tuple[Array, Array]:
        turn = radians(self.azimuth)
        return -across * sin(turn) - depth * cos(turn), across * cos(turn) - depth * sin(turn)

    def screen_height(self, depth: Array, rise: Array) -> Array:
        tilt = radians(self.elevation)
        return self.centre[1] + self.scale[1] * (depth * sin(tilt) + rise * (self.height * cos(tilt)))

    def across_at(self, x: Array) -> Array:
        return (x - self.centre[0]) / self.scale[0]

    def project(self, points: Array) -> Array:
        across, depth = self.across_and_depth(points)
        return np.stack([self.centre[0] + self.scale[0] * across, self.screen_height(depth, points[..., 2])], axis=-1)

    def depths_of_floor(self, across: Array) -> tuple[Array, Array]:
        """Where each line of sight enters the floor, and leaves it. The first is the greater if it misses."""
        x, y = self.on_the_floor(across, np.zeros_like(across))
        turn = radians(self.azimuth)
        enters_x, leaves_x = _crossings(x, -cos(turn), low=-1)
        enters_y, leaves_y = _crossings(y, -sin(turn), low=self.cut)
        return np.maximum(enters_x, enters_y).clip(-2, 2), np.minimum(leaves_x, leaves_y).clip(-2, 2)


def _crossings(origins: Array, way: float, low: float) -> Array:
    """Along one axis of the floor: the depths at which lines of sight pass `low` and 1, the nearer first."""
    if abs(way) <= 1e-6:
        way = 1e-6
    return np.sort([(low - origins) / way, (1 - origins) / way], axis=0)
