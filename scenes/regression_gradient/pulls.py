"""What the springs do to the line. A pull is a straight arrow, and a turning effect is a curved one."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Box, Figure, Pen, Value, ease
from gdmath.objective import Array

from .props import Line
from .study import Study, reach_of

_TURN_INK = "run3"
_PULL = 0.5
"""The length of a pull's arrow, over that of its spring."""


def _paint_arcs(pen: Pen, tails: Array, lengths: Array, bends: Array | float, width: float, strength: float) -> None:
    """Each sets off upward, or downward if its length is negative, and curves left by its bend, in radians a unit."""
    necks = lengths - np.sign(lengths) * np.minimum(0.035 * width, 0.7 * np.abs(lengths))
    along = np.c_[np.outer(necks, np.linspace(0, 1, 12)), lengths]
    angles = along * np.reshape(bends, (-1, 1))
    across = -along * np.sin(angles / 2) * np.sinc(angles / (2 * np.pi))
    arcs = tails[:, None] + np.stack([across, along * np.sinc(angles / np.pi)], axis=2)
    pen.segments(np.stack([arcs[:, :-2], arcs[:, 1:-1]], axis=2), _TURN_INK, width, strength)
    pen.arrow(arcs[:, -2], arcs[:, -1], _TURN_INK, 0.011 * width, strength)


class Pulls(Figure):
    """An arrow for each spring. As `levered` goes to 1, each is scaled by its x and bends toward the pivot."""

    def __init__(self, line: Line, study: Study) -> None:
        super().__init__()
        self._line, self._reach = line, abs(reach_of(study.cost))
        self.grown, self.levered = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, levered = self._line.plot, self.levered()
        is_drawn = plot.is_spaced | (plot.crowd() > 0.5)
        x, y = plot.x[is_drawn], plot.y[is_drawn]
        tails = self._line.above(x)
        lengths = self.grown() * _PULL * (plot.at(x, y) - tails)[:, 1]
        lengths *= 1 + levered * (2 * np.abs(x) / self._reach - 1)
        changed, thickness = ease(4 * levered), 0.1 - 0.045 * plot.crowd()
        pen.arrow(tails, tails + np.outer(lengths, (0, 1)), "b", thickness, 1 - changed, "ball")
        _paint_arcs(pen, tails, lengths, 0.4 * levered * np.sign(x), 5, changed)


class Lever(Figure):
    """One imagined pull, `arm` lengths from the pivot. Its turning effect is drawn at the end of the line."""

    def __init__(self, line: Line, study: Study, say: Phrases) -> None:
        super().__init__()
        self._line, self._say, self._reach = line, say, reach_of(study.cost)
        self._unit = 1 if 3 <= self._reach < 4 else self._reach / 3.4
        self.arm, self.turning, self.measured = Value(1.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        arm, line, outward = self.arm(), self._line, np.sign(self._reach)
        stops = line.above(self._unit * np.minimum(np.arange(4), arm))
        pen.line(stops, "text", 11, layer="ball")
        pen.dots(stops[1:], "text", 0.11)
        start, way = stops[0] - (0, 0.35), stops[-1] - stops[0] - (0.2 * outward, 0)
        pen.arrow(start, start + self.measured() * way, "text", 0.05, ease(8 * self.measured()))
        pen.text("x", start + way / 2, "text", LARGE, (0, -1), ease(2 * self.measured() - 1))
        tip = stops[-1] - (0, 1.1)
        pen.arrow(stops[-1], tip, "b", 0.1)
        pen.text(self._say("one_pull"), tip + (-0.15 * outward, 0.1), "b", BODY, (-outward, 0))

        end, length = line.above(np.array([1.05 * self._reach])), 0.75 * arm * self.turning()
        _paint_arcs(pen, end, np.array([-length]), 0.55 * outward, 10, ease(4 * self.turning()))
        under = end[0] - (0.3 * outward, 0.85 * length + 0.1)
        under[1] = max(under[1], line.plot.axis + 1.2)
        pen.text(self._say("one_turn"), under, _TURN_INK, BODY, (-0.8 * outward, -1), ease(4 * self.turning() - 3))


class Gauge(Figure):
    """Two bars on one fixed scale: all that would raise a knob, and all that would lower it. Every row counts."""

    def __init__(self, box: Box, line: Line, study: Study, knob: str, say: Phrases) -> None:
        super().__init__()
        self._box, self._line, self._cost, self._knob = box, line, study.cost, knob
        self._name, self._slope = say("turn" if knob == "w" else "pull"), say("slope_for", when=knob)
        self._study, self.grown, self.balanced = study, Value(0.0), Value(0.0)

    def totals(self, point: Array) -> Array:
        (w, b), x = point, self._cost.x[:, 0]
        shares = (self._cost.y - w * x - b) * (x if self._knob == "w" else 1)
        return np.array([shares[shares > 0].sum(), -shares[shares < 0].sum()])

    def paint(self, pen: Pen) -> None:
        box, ink = self._box, _TURN_INK if self._knob == "w" else "b"
        most = max(self.totals(point).max() for point in self._study.flat.points[:20])
        lengths = self.grown() * (box.width - 0.9) * np.minimum(self.totals(self._line.point) / most, 1)
        pen.text(self._name, (box.left + 0.45, box.top - 0.25), ink, BODY, (1, 0))
        beside = box.left + 0.7 + lengths.max(), box.top - 0.98
        if box.right - beside[0] > 3.6:
            pen.text(f"{self._slope} = 0", beside, "slope", BODY, (1, 0), self.balanced())
        for length, way in zip(lengths, (1, -1), strict=True):
            start = np.array([box.left + 0.6, box.top - 0.98 + 0.25 * way])
            pen.rectangle(start - (0, 0.16), start + (length, 0.16), ink, 0.9)
            tail = start - (0.3, 0.2 * way)
            if self._knob == "b":
                pen.arrow(tail, tail + (0, 0.42 * way), ink, 0.06)
            else:
                _paint_arcs(pen, np.array([tail + (0.15, 0)]), np.array([0.6 * way]), 2.4, 5, 1)
