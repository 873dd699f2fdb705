"""Many flat quadrilaterals as one mobject. Manim's Surface makes each a mobject, and is far slower."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape
from gdmath.objective import Array


@dataclass(frozen=True, eq=False)
class Facets:
    """From the farthest to the nearest."""

    corners: Array
    """Four for each, as shares of the mesh's bounding box."""
    colours: Array
    """For each, the RGB of its fill and of its edges."""
    edges: np.ndarray
    """Which of its four edges are drawn."""
    line_width: float = 0.9

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Mesh(Shape):
    """Its points are its bounding box and its fill is its opacity, so it fades and moves as any mobject does."""

    facets = Facets(np.empty((0, 4, 2)), np.empty((0, 2, 3)), np.empty((0, 4), bool))

    def __init__(self, opacity: float = 1) -> None:
        super().__init__(fill="cost", opacity=opacity)

    def cover(self, corners: Array, colours: Array, edges: np.ndarray) -> Self:
        if not len(corners):
            return self.curves([])
        low, high = corners.min(axis=(0, 1)) - 0.02, corners.max(axis=(0, 1)) + 0.02
        self.facets = Facets((corners - low) / (high - low), colours, edges)
        box = Box(low[0], high[0], low[1], high[1])
        return self.polygons([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])

    def corners(self) -> Array:
        low, high = self.points[:, :2].min(axis=0), self.points[:, :2].max(axis=0)
        return np.asarray(low + self.facets.corners * (high - low))
