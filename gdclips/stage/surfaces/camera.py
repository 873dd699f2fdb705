"""A viewport that can turn and tilt. There is no perspective."""

from dataclasses import dataclass, replace
from math import cos, radians, sin
from typing import Self

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.shapes import turned
from gdclips.stage.values import ease
from gdclips.stage.viewport import Span, Viewport, zoomed
from gdmath.objective import Array

_FULLY_SOLID = 16
"""The tilt from which the ground ends at its window and its ceiling, and is lit."""


@dataclass(frozen=True)
class SurfaceView(Viewport):
    """Its box is the floor as seen from above, and it turns and tilts about the middle of that."""

    heights: Span = (0, 1)
    """The costs at the floor and at the ceiling. Colours run between them."""
    rise: float = 0
    """From floor to ceiling, in the frame's units."""
    turn: float = 0
    tilt: float = 0
    """In degrees from straight above."""
    stretch: float = 1
    stretched_at: float = 0
    """The floor is drawn out along the line of sight of this turn, so that one can see into a narrow bowl."""

    @property
    def solidity(self) -> float:
        """0 for a map, and 1 for a surface."""
        return ease(self.tilt / _FULLY_SOLID)

    @property
    def centre(self) -> tuple[float, float]:
        return self.box.at(0.5, 0.5)

    @np.errstate(all="ignore")
    def shares(self, costs: Array) -> Array:
        """Of the way from floor to ceiling."""
        return np.asarray((costs - self.heights[0]) / (self.heights[1] - self.heights[0]))

    @property
    def _turning(self) -> Array:
        stretched = turned(np.eye(2), radians(self.stretched_at)) * (1, self.stretch)
        return turned(stretched, radians(self.turn - self.stretched_at)).T

    def across_and_depth(self, points: Array) -> tuple[Array, Array]:
        """On the floor: to the viewer's right, and away from them."""
        offsets = (self.place(points[..., 0], points[..., 1]) - self.centre) @ self._turning.T
        return offsets[..., 0], offsets[..., 1]

    def on_the_floor(self, across: Array, depth: Array) -> tuple[Array, Array]:
        """The reverse, as offsets along w and b in the frame's units."""
        (a, b), (c, d) = np.linalg.inv(self._turning).tolist()
        return a * across + b * depth, c * across + d * depth

    def parameters(self, x: Array, y: Array) -> Array:
        """At these offsets."""
        planes = np.empty((2, *x.shape))  # With each parameter in one piece, numpy is several times faster.
        for plane, centre, offset, unit in zip(planes, self.window.centre, (x, y), self.units, strict=True):
            np.multiply(offset, 1 / unit, out=plane, dtype=float)
            plane += centre
        return np.moveaxis(planes, 0, -1)

    def up(self, depth: Array, shares: Array) -> Array:
        """Height in the frame."""
        tilt = radians(self.tilt)
        return self.centre[1] + depth * cos(tilt) + shares * (self.rise * sin(tilt))

    def project(self, points: Array, costs: Array | float) -> Array:
        across, depth = self.across_and_depth(points)
        shares = self.shares(np.asarray(costs)).clip(-1e6, 1e6) if self.tilt else np.zeros(())
        return np.stack([self.centre[0] + across, self.up(depth, shares)], axis=-1)

    def fitted(self, points: Array, costs: Array, room: Box) -> Self:
        """Scaled and placed so that these points of the ground fill `room`."""
        places = self.project(points, costs)
        low, high = places.min(axis=0), places.max(axis=0)
        scale = float(np.min((room.width, room.height) / (high - low)))
        x, y = (room.at(0.5, 0.5) + scale * (self.centre - (low + high) / 2)).tolist()
        across, up = scale * self.box.width / 2, scale * self.box.height / 2
        return replace(self, box=Box(x - across, x + across, y - up, y + up), rise=scale * self.rise)

    def toward(self, other: Viewport, t: float) -> Self:
        assert isinstance(other, SurfaceView)
        names = "rise", "turn", "tilt", "stretch", "stretched_at"
        numbers = {name: getattr(self, name) + t * (getattr(other, name) - getattr(self, name)) for name in names}
        view = replace(super().toward(other, t), **numbers)
        if self.solidity == other.solidity:
            return replace(view, heights=zoomed(self.heights, other.heights, t))
        # A surface keeps its ceiling until it spreads out into the map's own area.
        spread = (view.solidity - self.solidity) / (other.solidity - self.solidity)
        flatter, steeper = (self, other) if self.solidity < other.solidity else (other, self)
        area = flatter.area if view.solidity < 1 else view.area
        return replace(
            view, heights=zoomed(self.heights, other.heights, spread), area=area, stretched_at=steeper.stretched_at
        )
