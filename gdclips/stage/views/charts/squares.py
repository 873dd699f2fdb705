"""Errors as squares: all of them, gathered into the cost, and one, grown by two strips."""

import math

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture, ease, set_presence
from gdclips.stage.shapes import Arrow, Shape
from gdclips.stage.views.charts.line import FittedLine
from gdclips.stage.views.charts.scatter import Scatter
from gdmath.objective import Array

_MOST = 40
_UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def _tile(ink: str, opacity: float) -> Shape:
    return Shape(ink, 2, ink).set_fill(opacity=opacity)


class Squares(Picture):
    """They open on the errors, and fly into `box` to become one large square. It, or half of it, is the cost."""

    def __init__(self, plot: Scatter, line: FittedLine, box: Box, cost: str) -> None:
        super().__init__()
        self.opened = self.gathered = self.halved = 0.0
        self._plot, self._box, self._text = plot, box, cost
        every = math.ceil(len(plot.rows) / _MOST)
        area = plot.area
        self._dots, self._feet = plot.places[::every], line.feet[::every].clip(area.at(0, 0), area.at(1, 1))
        self._side = 0.6 * box.height
        self._share = 0.5 if plot.cost.data.convention.is_halved else 1
        self._tiles = [_tile("trouble", 0.1) for _ in self._dots]
        self._half, self.label = _tile("cost", 0.85).set_z_index(2), Callout(54, "cost", "number")
        self.add(*self._tiles, self._half, self.label)

    def redraw(self) -> None:
        corner, area = np.array(self._box.at(0.5, 0.55)) - self._side / 2, self._plot.area
        for number, (tile, dot, foot) in enumerate(zip(self._tiles, self._dots, self._feet, strict=True)):
            side = abs(dot[1] - foot[1])
            opens_to_the_right = dot[0] < area.at(0.5, 0)[0]
            left = dot[0] if opens_to_the_right else dot[0] - self.opened * side
            on_its_error = (left, min(dot[1], foot[1])) + _UNIT * (self.opened * side, side)
            share = ease(2 * self.gathered - number / len(self._tiles))
            tile.polygons(on_its_error + share * (corner + self._side * _UNIT - on_its_error))
            set_presence(tile, 1 - share * (1 - min(1, 4 / len(self._tiles))))
        self._half.polygons(corner + self._side * _UNIT * (1, self.halved * self._share))
        set_presence(self._half, self.halved)
        self.label.beside(self._text, corner + (self._side / 2, -0.1), (0, -1), self._box)
        set_presence(self.label, self.halved)


class Strips(Picture):
    """The square on one error is lifted into `box`. Its side then changes a little, and so its area by two strips."""

    def __init__(self, box: Box, bar: Array, shrinks: bool, say: Phrases) -> None:
        """`bar` has the ends of the error, in the frame."""
        super().__init__()
        self.lifted = self.widened = self.measured = self.summed = 0.0
        self._box, self._say, self._shrinks = box, say, shrinks
        self._from = bar[0, 0] - np.ptp(bar[:, 1]), bar[:, 1].min(), np.ptp(bar[:, 1])
        self._square, self.strips = _tile("trouble", 0.25), _tile("slope", 0.65).set_z_index(1)
        self.side_name, self.width_name, self.label = Callout(46, "trouble"), Callout(42), Callout(46, "slope")
        self._ruler = Arrow("text", 0.04)
        self.add(self._ruler, self._square, self.strips, self.side_name, self.width_name, self.label)
        self.redraw()

    def redraw(self) -> None:
        in_the_box = (*self._box.at(0.02, 0.16), 2.9)
        left, bottom, side = np.add(self._from, self.lifted * np.subtract(in_the_box, self._from))
        corner = np.array([left, bottom])
        width = 0.36 * self.widened
        inner = side - width if self._shrinks else side
        gap = 0.15 * self.widened if self._shrinks else 0
        self._square.polygons(corner + inner * _UNIT)
        strips = [
            corner + (inner + gap, 0) + _UNIT * (width, inner),
            corner + (0, inner + gap) + _UNIT * (inner, width),
        ]
        edge = inner + gap + width
        self.strips.polygons(strips if width else np.empty((0, 4, 2)))
        self.side_name.beside(self._say("side"), corner + (side / 2, 0), (0, -1), self._box)
        self._ruler.between(corner + (edge + 0.45, side / 2), corner + (edge, side / 2))
        self.width_name.beside(self._say("width"), corner + (edge + 0.1, side / 2 + 0.1), (1, 1), self._box)
        self.label.beside(self._say("strips"), corner + (side / 2 + 0.9, edge), (0, 1), self._box)
        set_presence(self.side_name, ease(4 * self.lifted - 3))
        for part, share in (self.width_name, self.measured), (self._ruler, self.measured), (self.label, self.summed):
            set_presence(part, share)
