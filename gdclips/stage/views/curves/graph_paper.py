"""Faint rulings that are fixed to the data. Without them, a parabola looks the same at every zoom."""

import math

import numpy as np

from gdclips.stage.motion import Picture, ease, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.viewport import Span, Viewport

_CLOSEST = 0.5
"""Rulings fade out as they come this near each other."""


class GraphPaper(Picture):
    def __init__(self) -> None:
        super().__init__()
        self._uprights, self._levels = _coarse_and_fine(), _coarse_and_fine()
        self.add(*self._uprights, *self._levels)

    def rule(self, viewport: Viewport) -> None:
        area, seen = viewport.area, viewport.seen
        for shape, (values, presence) in zip(self._uprights, _rulings(seen.x, area.width), strict=True):
            shape.lines([[(x, area.bottom), (x, area.top)] for x in viewport.place(values, seen.y[0])[:, 0]])
            set_presence(shape, presence)
        for shape, (values, presence) in zip(self._levels, _rulings(seen.y, area.height), strict=True):
            shape.lines([[(area.left, y), (area.right, y)] for y in viewport.place(seen.x[0], values)[:, 1]])
            set_presence(shape, presence)


def _coarse_and_fine() -> list[Shape]:
    return [Shape("grid", 1.3, opacity=0.9).set_z_index(-2) for _ in range(2)]


def _rulings(span: Span, length: float) -> list[tuple[np.ndarray, float]]:
    """A coarse set, and the finer one between its lines. Spacings run 1, 5, 10, 50, so each divides the next."""
    unit = (span[1] - span[0]) / length
    power = 10.0 ** math.floor(math.log10(_CLOSEST * unit))
    fine, coarse = (5 * power, 10 * power) if 5 * power >= _CLOSEST * unit else (10 * power, 50 * power)
    counts = math.ceil(span[0] / fine) + np.arange(math.floor((span[1] - span[0]) / fine) + 1.0)
    counts = counts[counts * fine <= span[1]]
    is_coarse = counts % round(coarse / fine) == 0
    return [(counts[is_coarse] * fine, 1), (counts[~is_coarse] * fine, ease(fine / unit / _CLOSEST - 1))]
