"""The square on the worked example's miss, and what a nudge adds to it."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, SMALL, Figure, Pen, Value, Viewport, active_layout, ease, turned
from gdmath.objective import Array

from .props import Line
from .study import Study

_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


class Square(Figure):
    """Every length is read from the line, so the strips are as thick as the line has risen at the example."""

    def __init__(self, line: Line, study: Study, say: Phrases) -> None:
        super().__init__()
        self._line, self._example, self._say = line, study.example, say
        self.opened, self.strips, self.corner, self.stacked = (Value(0.0) for _ in range(4))
        self.knob, self.corner_named = Value("b"), Value(0.0)
        self.first_corner, self.outlined = Value(0.0), Value(0.0)
        """The side of an outline to compare the corner with, in misses, and its strength."""

    def paint(self, pen: Pen) -> None:
        plot, example = self._line.plot, self._example
        dot = plot.at(example.x, plot.y[0])
        side = plot.at(example.x, example.y + example.miss)[1] - dot[1]
        growth = self._line.above(example.x)[1] - dot[1] - side
        # A negative miss has its square on the left, where the line does not cross it.
        drawn = side + growth * (side < 0)
        square = _framed(dot + _UNIT_SQUARE * (self.opened() * drawn, drawn))
        pen.fill(square, "cost", 0.35, "ground")
        pen.line(square, "cost", 2.5, ease(4 * self.opened()), "ground")
        in_the_way = max(ease(8 * min(self.stacked(), 1 - self.stacked())), 1 - plot.axes())
        named = ease(5 * self.opened() - 4) * ease(4 * abs(drawn) - 6) * (1 - in_the_way)
        pen.text(self._say("square"), dot + drawn / 2, "text", LARGE, opacity=named)

        name = self._say("miss", when="negative" if side < 0 else "")
        strength = ease(2 * abs(drawn) - 1) * (1 - in_the_way)
        pen.text(name, dot + (-0.1 * (side > 0), drawn / 2), "gap", BODY, (-1.1 * np.sign(side), 0), strength)
        if side < 0:
            pen.line(dot + _UNIT_SQUARE * side, "cost", 2, 0.6 * ease(10 * growth), "ground")
        elif growth > 1e-3 and self.strips():
            self._paint_growth(pen, dot, side, growth)

    def _paint_growth(self, pen: Pen, dot: Array, side: float, growth: float) -> None:
        strength, knob = self.strips(), self.knob()
        upper, right = dot + (side / 2, side + growth / 2), dot + (side + growth / 2, side / 2)
        for centre, angle in (upper, 0), (right, np.pi / 2):
            _strip(pen, centre, (side, growth), angle, strength)
        pen.line([dot + (0, side), dot + (0, side + growth)], knob, 8, strength, "ball")
        thickness = self._say("thickness", when=knob)
        named = strength * ease(20 * growth) * self._line.plot.axes()
        pen.text(thickness, dot + (side + growth / 2, 0), knob, SMALL, (0, -1), named)

        pen.fill(dot + side + growth * _UNIT_SQUARE, "text", 0.85 * strength * self.corner())
        outline = side * self.first_corner()
        pen.line(dot + side + outline * _UNIT_SQUARE, "text", 1.5, self.outlined())
        beside = dot + side + (growth + self.outlined() * (outline - growth), growth / 2)
        pen.text(self._say("corner"), beside, "text", BODY, (1, 0), strength * self.corner() * self.corner_named())

        if stacked := self.stacked():
            base = np.array([dot[0] - 3.15, dot[1] - 0.35])
            for row, (centre, angle) in enumerate([(right, np.pi / 2), (upper, 0)]):
                place = base + (0, (row + 0.5) * growth + 0.06 * row)
                _strip(pen, centre + stacked * (place - centre), (side, growth), angle * (1 - stacked), strength)
            area, top = self._say("added", when=knob), base + (0, 2 * growth + 0.06)
            pen.text(area, top, "slope", BODY, (0, 1), strength * ease(8 * stacked - 7))


def _framed(corners: Array) -> Array:
    """Seen from close by, the square would run on under the captions."""
    frame = active_layout().frame.inset(-0.05, -0.05, -0.05, -0.05)
    return np.asarray(np.clip(corners, frame.at(0, 0), frame.at(1, 1)))


def _strip(pen: Pen, centre: Array, size: tuple[float, float], angle: float, strength: float) -> None:
    corners = _framed(centre + turned((_UNIT_SQUARE - 0.5) * size, angle))
    pen.fill(corners, "slope", 0.75 * strength, "ground")


class GrowingSquares(Figure):
    """The squares of as many examples under the line as fit side by side in `view`, with their strips."""

    def __init__(self, line: Line, study: Study, view: Viewport) -> None:
        super().__init__()
        self._line, self.opened = line, Value(0.0)
        (w, b), x = study.example.line, line.plot.x
        self._dots = view.place(x, line.plot.y)
        self._sides = view.place(x, w * x + b)[:, 1] - self._dots[:, 1]
        self._rows: list[int] = []
        taken = -np.inf
        for row in np.argsort(x):
            left, side = self._dots[row, 0], self._sides[row]
            if side > 0.1 and left > taken and left + side + 0.4 < view.area.right:
                self._rows.append(row)
                taken = left + side + 0.45

    def paint(self, pen: Pen) -> None:
        for row in self._rows:
            dot, side = self._dots[row], self._sides[row]
            square = dot + _UNIT_SQUARE * (self.opened() * side, side)
            pen.fill(square, "cost", 0.35, "ground")
            pen.line(square, "cost", 2.5, ease(4 * self.opened()), "ground")
            growth = max(self._line.above(self._line.plot.x[row])[1] - dot[1] - side, 0)
            pen.line([dot, dot + (0, side + growth)], "gap", 6)
            pen.dots(dot, "text", 0.11)
            _strip(pen, dot + (side / 2, side + growth / 2), (side, growth), 0, 1)
            _strip(pen, dot + (side + growth / 2, side / 2), (side, growth), np.pi / 2, 1)


class Ends(Figure):
    """Names the two ends of the miss, as `named` goes to 1 and to 2."""

    def __init__(self, line: Line, study: Study, say: Phrases) -> None:
        super().__init__()
        self._line, self._example, self.named = line, study.example, Value(0.0)
        self._names = say("predicted"), say("real", when="houses" if study.cost.data.builtin else "")

    def paint(self, pen: Pen) -> None:
        x, y, (predicted, real) = self._example.x, self._example.y, self._names
        hit, strength = self._line.above(x), ease(self.named())
        pen.dots(hit, "w", 0.135, strength)
        pen.text(predicted, hit + (0, 0.08), "w", BODY, (-1, 1), strength)
        pen.text(real, self._line.plot.at(x, y), "text", BODY, (-1.15, 0), ease(self.named() - 1))


class Risers(Figure):
    """Where the line was before its nudge. `counted` stacks up the nudges by which it has risen at x = 1 and 2."""

    def __init__(self, line: Line, study: Study, say: Phrases) -> None:
        super().__init__()
        self._line, self._study, self._say = line, study, say
        self.counted = Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, (w, b) = self._line.plot, self._study.example.line
        ends = np.array(plot.camera().window.x)
        pen.broken(plot.trace(ends, w * ends + b), "w", 2.5, 0.55)
        for x in (1, 2) if self._study.can_count_nudges else ():
            strength = ease(self.counted() - x + 1)
            foot, head = plot.at(x, w * x + b), self._line.above(x)
            stops = np.linspace(foot, head, x + 1)
            pen.arrow(stops[:-1], stops[1:], "text", 0.08, strength, "ball")
            pen.dashes([(foot[0], plot.axis), tuple(foot)], "muted", 0.7 * strength)
            pen.text(self._say("nudges", nudges=str(x)), head + (0, 0.1), "text", LARGE, (-0.6, 1), strength)
