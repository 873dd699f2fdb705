"""The examples in their plane, the network's fences among them, and the graphs of a vote and of the cost."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from gdclips.inputs.text import shortened
from gdclips.stage import BODY, Box, Figure, Follower, Live, Pen, Plot, Value, Viewport, read, rgb, through
from gdclips.stage.painting import premultiplied
from gdmath.objective import Array

from .study import Study, written

Curve = Callable[[Any], Any]
Tangent = tuple[float, str]
"""Its slope and its ink."""
CLASS_INKS = "run1", "run2"
_GRID = 120
"""Pixels across a shading. They are stretched smoothly."""


def _shading(leaning: Array, strength: ArrayLike) -> np.ndarray:
    """From −1, in the ink of class 0, to 1, in that of class 1. The first row is the top one."""
    colours = np.array([rgb(ink) for ink in CLASS_INKS]).take(leaning > 0, axis=0)
    return premultiplied(colours, np.abs(leaning) * np.where(leaning > 0, 1, 0.4) * strength)


def _grid(across: tuple[float, float], up: tuple[float, float]) -> Array:
    return np.stack(np.meshgrid(np.linspace(*across, _GRID), np.linspace(*up, _GRID)[::-1]), axis=-1)


def _disc_of_votes(across: float, up: float, bias: float) -> np.ndarray:
    grid = _grid((-1, 1), (-1, 1))
    votes = np.nan_to_num(np.tanh(grid @ (across, up) + bias))
    return _shading(votes, 0.6 * (np.hypot(*grid.T) < 1))


def _chord(unit: Array, radius: float) -> Array:
    """The ends of a unit's fence, within a circle round the origin."""
    size = np.hypot(*unit[:2])
    if not abs(unit[2]) < radius * size < np.inf:
        return np.empty((0, 2))
    way, distance = unit[:2] / size, -unit[2] / size
    along = np.sqrt(radius**2 - distance**2) * np.array([-way[1], way[0]])
    return np.asarray(distance * way + np.array([along, -along]))


def paint_examples(pen: Pen, places: ArrayLike, label: int, radius: float) -> None:
    """Discs and rings, so that colour is not the only sign."""
    if label:
        pen.dots(places, CLASS_INKS[1], radius)
    else:
        pen.ring(places, CLASS_INKS[0], 0.88 * radius, 34 * radius)


class Plane(Plot):
    """The island is a map without axes. A user's table has its own."""

    name_style = "plain"
    has_halo = True

    def __init__(self, view: Viewport, study: Study, knobs: Follower) -> None:
        data = study.data
        across, up = (shortened(name, 20) for name in data.x_names)
        super().__init__(view, across, up)
        self._study, self.knobs, self.is_dated = study, knobs, 0 in data.dates
        self.shaded, self.marked, self.first, self.others = (Value(0.0) for _ in range(4))
        self.swollen = Value(0.0), Value(0.0)
        """Of the examples of each class, as they are named."""
        self._disc = lru_cache(study.model.hidden)(_disc_of_votes)  # A unit changes only in training.
        self._middle, self._half = np.array(view.window.centre), np.ptp([view.window.x, view.window.y], axis=1) / 2

    @property
    def units_in_view(self) -> Array:
        """Each hidden unit's weights and bias, for inputs that run from −1 to 1 across the window."""
        units = self._study.model.layers(self.knobs.point)[0]
        middle, corner = self._study.cost.scaled(np.array([self._middle, self._middle + self._half]))
        return np.column_stack([units[:, :2] * (corner - middle), units @ np.append(middle, 1)])

    def crossing(self, share: float, unit: int) -> tuple[Array, float]:
        """A place on a walk over a unit's fence, as `share` goes from −1 to 1, and its sum there."""
        *weights, bias = self.units_in_view[unit]
        size = np.hypot(*weights) or 1
        total = share * min(2.4, 0.8 * size)
        return self._middle + self._half * np.array(weights) * (total - bias) / size**2, total

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        study, view, point = self._study, self.camera(), self.knobs.point
        if not study.data.builtin:
            super().paint(pen)
        grid = _grid(view.seen.x, view.seen.y)
        scores = np.nan_to_num(study.cost.scores(point, grid.reshape(-1, 2))).reshape(_GRID, _GRID).clip(-1e9, 1e9)
        pen.picture(view.area, lambda width, height: _shading(np.tanh(scores / 2), 0.34), self.shaded())
        edges = contourpy.contour_generator(grid[..., 0], grid[..., 1], scores).lines(0)
        pieces = [through(self.locate(np.asarray(edge))) for edge in edges]
        pen.segments(np.vstack([np.empty((0, 2, 2)), *pieces]), CLASS_INKS[1], 3, self.shaded(), "ground")
        for index, unit in enumerate(self.units_in_view):
            strength = self.first() if index == study.nearest else self.others()
            fence = self.path(self._middle + self._half * _chord(unit, 9))
            pen.segments(fence, "text", min(4, 12 / study.model.hidden), strength, "ground")

        places, labels = self.locate(study.data.x[study.rows]), study.data.y[study.rows]
        radius = 0.115 * min(50 / len(places), 1) ** 0.4 * min(view.box.height / 6.5, 1) ** 0.5
        is_wrong = study.cost.on_rows(study.rows).wrong(point)
        pen.ring(places[is_wrong], "trouble", 1.8 * radius, 36 * radius, self.marked())
        for label, swollen in enumerate(self.swollen):
            paint_examples(pen, places[labels == label], label, radius * (1 + 0.5 * swollen()))

    @np.errstate(all="ignore")
    def paint_unit(self, pen: Pen, index: int, centre: Array, radius: float, opacity: float) -> None:
        """One unit's votes over the middle of the plane, as a disc."""
        unit, (x, y) = self.units_in_view[index], centre
        pixels = self._disc(*unit)
        pen.picture(Box(x - radius, x + radius, y - radius, y + radius), lambda width, height: pixels, opacity)
        pen.segments(centre + radius * _chord(unit, 1), "text", 3, opacity, "ground")


class Graph(Figure):
    """A curve on equal scales, with a dot at `x`. `measured` draws a `tangent` there."""

    def __init__(self, box: Box, curve: Curve, x: Live[float], names: tuple[str, str], tangent: Tangent = (0, "text")):
        super().__init__()
        self._box, self._curve, self._x, self._names, self._tangent = box, curve, x, names, tangent
        self.measured = Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, x, (slope, ink), grown = self._box, read(self._x), self._tangent, self.measured()
        reach = max(2.4, abs(x) + 1.1)
        xs, y = np.linspace(-reach, reach, 81), self._curve(x)
        low, high = self._curve(xs).min() - 0.4, self._curve(xs).max() + 0.3
        unit = min(box.width / 2 / reach, box.height / (high - low))

        def at(x: ArrayLike, y: ArrayLike) -> Array:
            return np.asarray(box.at(0.5, 0.5) + unit * np.stack([x, np.subtract(y, (low + high) / 2)], axis=-1))

        pen.segments([at([-reach, reach], [0, 0]), at([0, 0], [low, high])], "muted", 2, layer="ground")
        pen.text(self._names[0], at(reach, 0), "muted", side=(-0.6, -0.8))
        pen.text(self._names[1], at(0, high), "muted", side=(-1, 0))
        if self._curve is np.tanh:
            pen.dashes([at([-reach, reach], [level, level]) for level in (-1, 1)], "muted")
            for text, across, level in ("+1", -1, 1), ("−1", 1, -1), ("tanh", -1, -1):
                pen.text(text, at(across * reach, level), "muted", side=(-0.6 * across, 1.2 * level))
        pen.line(at(xs, self._curve(xs)), "text", 5)
        pen.ball(at(x, y), "text")
        ends = at(x + grown * np.array([-1.1, 1.1]), y + slope * grown * np.array([-1.1, 1.1]))
        pen.line(ends, ink, 6, grown)
        pen.text(written(slope), ends[1], ink, BODY, (1, 0), 2 * grown - 1, "number")
