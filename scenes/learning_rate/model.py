"""The line with one knob, whose squared miss is the valley."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    QUICK,
    Ball,
    CurvePlot,
    Figure,
    Keys,
    Measure,
    Pen,
    Plot,
    Value,
    in_turn,
)
from gdmath.objective import Array

from .props import swung

_TARGET = 4
"""The line with one knob should pass through (1, 4)."""


class OneKnobModel(Figure):
    """The line f(x) = wx, the point that it misses, and the square of that miss."""

    def __init__(self, plot: Plot, ball: Ball, say: Phrases) -> None:
        super().__init__()
        self._plot, self._ball, self._say = plot, ball, say
        self.line, self.point, self.miss, self.square = Value(0.0), Value(0.0), Value(0.0), Value(0.0)
        self.named, self.area, self._noted = Value(1.0), Value(1.0), Value(0.0)
        self.before, self.strips, self.divided = Value(0.0), Value(0.0), Value(0.0)
        """`before` is the w from which it has been nudged, if it has."""

    def pulse(self) -> Keys:
        """Marks the two heights at x = 1."""
        return in_turn(self._noted.to(1, QUICK), self._noted.to(0, QUICK).after(4))

    def ends_of_the_miss(self) -> Array:
        return self._plot.at(1, [_TARGET, self._ball.w])

    def paint(self, pen: Pen) -> None:
        plot, w = self._plot, self._ball.w
        box, reach = plot.camera().box, self.line() * plot.camera().window.x[1]
        pen.segments(plot.trace([0, reach], [0, w * reach]), "w", 6, self.named())
        names = np.array(box.at(1, 0)) + np.array([[-2.9, 1.12], [-2.9, 0.48]])
        pen.text("f(x) = w x", names[0], size=LARGE, side=(1, 0), opacity=self.line() * self.named(), style="number")
        unless_noted = self.line() * self.named() * (1 - self._noted())
        pen.text(f"w = {brief(w)}", names[1], "w", LARGE, (1, 0), unless_noted, "number")

        target, hit = self.ends_of_the_miss()
        miss, unit = w - _TARGET, plot.units[1]
        self._paint_square(pen, target, miss * unit, unit)
        bar = pen.line([target, target + self.miss() * (hit - target)], "gap", 9, bool(self.miss()))
        pen.dots(target, "text", 0.11, self.point())
        pen.dashes([plot.at(1, 0), target], "text", 0.5 * self.point() * self.named())
        pen.dots(hit, "w", 0.11, self._noted())
        pen.text(f"w = {brief(w)}", hit + (0.35, 0), "w", LARGE, (1, 1), self._noted(), "number")
        pen.text(str(_TARGET), target, size=LARGE, side=(-1.4, 0), opacity=self._noted(), style="number")
        side = (0.85, -1.2) if miss >= 0 else (-0.9, 1.2)
        label = pen.text(
            f"{self._say('miss')} {brief(miss)}", target, "gap", BODY, side, (self.miss() - 0.9) * 10 * self.area()
        )
        if self.miss() == 1:
            pen.measures.append(Measure(label, bar, unit, axis=1))

    def _paint_square(self, pen: Pen, corner: Array, side: float, unit: float) -> None:
        inner = (self.before() - _TARGET) * unit if self.before() else side
        pen.rectangle(corner, corner + (self.square() * abs(inner), inner), "cost", 0.42 * bool(self.square()))
        middle, fits = corner + (abs(inner) / 2, inner / 2), (abs(inner) - 0.95) * 5
        pen.text(
            brief((side / unit) ** 2),
            middle,
            size=LARGE,
            opacity=min(self.square() ** 4 * self.area(), fits, side),
            style="number",
        )
        if inner != side or self.strips():
            self._paint_strips(pen, corner, inner, side, unit)

    def _paint_strips(self, pen: Pen, corner: Array, inner: float, side: float, unit: float) -> None:
        """As the nudge shrinks away they narrow to two lines, whose lengths add up to the slope."""
        thickness = side - inner
        drawn = max(thickness, 0.07 * self.strips())
        pen.rectangle(corner + (0, inner), corner + (inner, inner + drawn), "slope", 0.9)
        pen.rectangle(corner + (inner, 0), corner + (inner + drawn, inner), "slope", 0.9)
        valley, w, gap = self._ball.plot, self.before(), inner / unit
        length = f"{self._say('gap')} {brief(gap)}"
        halfway = valley.at(w + 1, valley.cost_at(w) + gap)
        pen.text(f"2 × {brief(gap)}", halfway + (0.15, 0), "slope", LARGE, (1, 0), self.divided(), "number")
        slope = f"{self._say('slope_name')} {brief(2 * gap)}"
        pen.text(slope, (valley.on_curve(w)[0], halfway[1]), "slope", LARGE, (-1, 0.4), self.divided())
        pen.rectangle(corner + (inner, inner), corner + (side, side), "slope", 0.25)
        far = corner + (side, side)
        pen.line([far + (-thickness, 0.1), far + (0, 0.1)], "w", 7, bool(thickness))
        pen.text(self._say("nudge"), far + (-thickness / 2, 0.1), "w", BODY, (0, 1), min(thickness / 0.1, 1))
        pen.text(length, corner + (inner * 0.5, inner), "text", BODY, (0, -1), self.strips())
        pen.text(length, corner + (inner, inner * 0.45), "text", BODY, (-1, 0), self.strips())


class Height(Figure):
    """The cost: a copy of the square, which becomes a post from the axis up to the ball."""

    def __init__(self, model: OneKnobModel, plot: CurvePlot, ball: Ball, say: Phrases) -> None:
        super().__init__()
        self._model, self._plot, self._ball, self._say, self.grown = model, plot, ball, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, w, t = self._plot, self._ball.w, self.grown()
        foot, top = plot.at(w, 0), plot.on_curve(w)
        low, high = self._model.ends_of_the_miss()
        square = np.array([low, high + (abs(high[1] - low[1]), 0)])
        corners = square + t * (np.array([foot - (0.06, 0), top + (0.06, 0)]) - square)
        post = pen.rectangle(corners[0], corners[1], "cost", 0.42 + 0.58 * t)
        if t == 1:
            text = f"{self._say('cost_word')} {brief(round(float(plot.cost_at(w)), 2))}"
            label = pen.text(text, (plot.on_curve(_TARGET)[0], plot.camera().box.at(0, 0.8)[1]), "cost", LARGE)
            pen.measures.append(Measure(label, post, plot.units[1], axis=1))


class MissIntoGap(Figure):
    """The miss swings over from the model, and lies down along w between the bottom and the ball."""

    def __init__(self, model: OneKnobModel, ball: Ball, say: Phrases) -> None:
        super().__init__()
        self._model, self._ball, self._say, self.moved = model, ball, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, w = self._ball.plot, self._ball.w
        left, right = plot.at([_TARGET, w], 0)
        bar = pen.line(swung(self._model.ends_of_the_miss(), np.array([left, right]), self.moved()), "gap", 11)
        if self.moved() == 1:
            pen.dashes([right, self._ball.place], "w")
            label = pen.text(
                f"{self._say('gap')} {brief(w - _TARGET)}", (right[0], right[1] + 0.05), "gap", BODY, (-1, 1)
            )
            pen.measures.append(Measure(label, bar, plot.units[0]))
