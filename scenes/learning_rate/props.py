"""The pictures that only this film needs."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    ALONG,
    BODY,
    BRISK,
    LARGE,
    QUICK,
    SMALL,
    Ball,
    CurvePlot,
    Figure,
    Keys,
    Measure,
    Pen,
    Plot,
    Value,
    ease,
    in_turn,
    together,
)
from gdmath.objective import Array

from .study import Valley

GAP_ROW, STEP_ROW = 0.85, 1.42
"""How far under the axis."""
ROWS = 5
_TARGET = 4
"""The line with one knob should pass through (1, 4)."""


def _turned(ends: Array, new_ends: Array, t: float) -> tuple[Array, Array]:
    """A stick on its way from one place to another. It swings, and does not fold up."""
    (tail, tip), (new_tail, new_tip) = ends, new_ends
    before, after = complex(*(tip - tail)), complex(*(new_tip - new_tail))
    stick = before * (after / before) ** t if before and after else before + t * (after - before)
    start = tail + t * (new_tail - tail)
    return start, start + (stick.real, stick.imag)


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
        bar = pen.line(_turned(self._model.ends_of_the_miss(), np.array([left, right]), self.moved()), "gap", 11)
        if self.moved() == 1:
            pen.dashes([right, self._ball.place], "w")
            label = pen.text(
                f"{self._say('gap')} {brief(w - _TARGET)}", (right[0], right[1] + 0.05), "gap", BODY, (-1, 1)
            )
            pen.measures.append(Measure(label, bar, plot.units[0]))


class SlopeLaidOut(Figure):
    """The triangle's rise swings down as one piece, with its units, and lies along w pointing downhill."""

    def __init__(self, plot: CurvePlot, start: float) -> None:
        super().__init__()
        self._plot, self._start = plot, start
        self.swung = Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, w = self._plot, self._start
        slope, row = plot.slope_at(w), plot.axis - GAP_ROW
        corner, top = plot.at(w + 1, plot.cost_at(w) + np.array([0, slope]))
        laid = np.c_[plot.at([w, w - slope], 0)[:, 0], [row, row]]
        tail, tip = _turned(np.array([corner, top]), laid, self.swung())
        pen.arrow(tail, tip, "slope", 0.08)
        along = (tip - tail) / abs(slope)
        across = 0.11 * np.array([-along[1], along[0]]) / np.hypot(*along)
        marks = [tail + unit * along for unit in range(int(abs(slope) - 0.5) + 1)]
        pen.segments([[each - across, each + across] for each in marks], "slope", 3)


def plumb_line(ball: Ball, below: float) -> Figure:
    """From the ball down past the axis, to the lengths that start there."""

    def paint(pen: Pen) -> None:
        (x, y), axis = ball.place, ball.plot.axis
        pen.dashes([[(x, y), (x, axis)], [(x, axis - 0.55), (x, axis - below)]], "w")

    return Figure(paint)


class Share(Figure):
    """On the gap's bar: the part that the step takes, and the part that is left."""

    def __init__(self, ball: Ball, valley: Valley, say: Phrases) -> None:
        super().__init__()
        self._ball, self._valley, self._say = ball, valley, say
        self.taken, self.left = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, valley = self._ball.plot, self._valley
        gap = self._ball.hand() - valley.bottom
        y, kept = plot.axis - GAP_ROW, valley.multiplier(valley.stops.first)
        bottom, cut, start = plot.at(valley.bottom + gap * np.array([0, kept, 1]), 0)[:, 0]
        cuts = np.linspace(bottom, start, 6)[1:-1] if kept == 0.8 else [cut]
        pen.segments([[(x, y - 0.23), (x, y + 0.23)] for x in cuts], "background", 3, layer="ball")
        pen.fill(
            [(cut, y - 0.24), (start, y - 0.24), (start, y + 0.24), (cut, y + 0.24)],
            "background",
            0.68 * self.taken(),
            "ball",
        )
        pen.text(
            self._say("new_gap"),
            ((bottom + cut) / 2 - 0.1 * np.sign(valley.gap), y - 0.6),
            "gap",
            BODY,
            opacity=self.left(),
        )


class GapStack(Figure):
    """A row for each step of the ball's run, as long as the gap after that step. It shares the ball's clock."""

    def __init__(
        self, plot: CurvePlot, ball: Ball, valley: Valley, multiplier: Callable[[], float], floor: float, say: Phrases
    ) -> None:
        """Its rows share the room between the axis and `floor`."""
        super().__init__()
        self._ball, self._valley, self._multiplier, self._say = ball, valley, multiplier, say
        self._plot, self._floor = plot, floor

    @property
    def _pitch(self) -> float:
        return float(np.clip((self._ball.plot.axis - 0.6 - self._floor) / ROWS, 0.33, 0.7))

    def row(self, number: float) -> float:
        return self._ball.plot.axis - 0.6 - (number + 0.5) * self._pitch

    def paint(self, pen: Pen) -> None:
        ball, valley, plot = self._ball, self._valley, self._plot
        middle = plot.at(valley.bottom, 0)[0]
        way, half = np.sign(valley.gap), 0.39 * self._pitch
        roomy = min((self._pitch - 0.42) / 0.06, 1)
        size = BODY if self._pitch > 0.5 else SMALL
        lowest = min(ball.clock(), ROWS - 1) + 0.5
        pen.dashes([(middle, self.row(-0.6)), (middle, self.row(lowest))], "muted")
        pen.text(self._say("bottom"), (middle, plot.axis - 0.08), "muted", side=(0, 1), opacity=1 - plot.curve())
        ends = plot.at(ball.run.points[:ROWS, 0], 0)[:, 0]
        strength = ball.present()
        for number in range(min(ball.steps_done + 2, len(ends))):
            end, y, opacity = ends[number], self.row(number), strength if number else 1
            if number > ball.steps_done:  # It comes down out of the row above, as the ball moves along.
                end = ends[number - 1] + ball.along * (end - ends[number - 1])
                y = self.row(number - 1 + ease(3 * (ball.clock() - ball.steps_done)))
            pen.rectangle((middle, y - half), (end, y + half), "gap", opacity)
            pen.dots((end, y), ball.ink, 0.62 * half + 0.03, opacity)
            if number <= ball.steps_done:
                text, away = self._name(number), -np.sign(end - middle) if abs(end - middle) > 0.01 else -way
                pen.text(text, (middle + 0.12 * away, y), "text", size, (away, 0), opacity * (roomy if number else 1))

    def _name(self, row: int) -> str:
        factor = brief(self._multiplier())
        if not row:
            return self._say("first_gap")
        return f"× ({factor})" if self._multiplier() < 0 else f"× {factor}"


def cost_reading(ball: Ball, say: Phrases, at: tuple[float, float]) -> Figure:
    """Of the ball's height. It waits while the ball rises or falls."""

    def paint(pen: Pen) -> None:
        text = f"{say('cost_word')} {brief(float(ball.run.costs[ball.steps_done]))}"
        pen.text(text, at, "cost", LARGE, opacity=(ALONG + 0.05 - ball.clock() + ball.steps_done) / 0.05)

    return Figure(paint)


def landing_slope(ball: Ball, say: Phrases) -> Figure:
    """The tangent where the ball last landed, and how steep it is."""

    def paint(pen: Pen) -> None:
        run, plot, step = ball.run, ball.plot, ball.steps_done
        slope = float(run.gradients[step, 0])
        way = np.multiply(plot.units, (1, slope))
        way *= 1.1 / np.hypot(*way)
        foot, inward = plot.at(run.points[step, 0], run.costs[step]), -np.sign(slope)
        pen.line([foot - way, foot + way], "slope", 9)
        text = f"{say('slope_name')} {brief(slope)}"
        pen.text(text, foot + (0.2 * inward, 0.05), "slope", BODY, (inward, 1))

    return Figure(paint)


class Overshoot(Figure):
    """One step that is too long, with a ghost that rolls along the ground beneath it."""

    def __init__(self, plot: CurvePlot, ball: Ball, valley: Valley, say: Phrases) -> None:
        super().__init__()
        self._plot, self._ball, self._valley, self._say = plot, ball, valley, say
        self.downhill, self.ghost, self.level, self.higher = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def conclude(self) -> Keys:
        return together(self.higher.to(1, BRISK), self.ghost.to(0, BRISK))

    def paint(self, pen: Pen) -> None:
        ball, plot, valley = self._ball, self._plot, self._valley
        start, way = plot.on_curve(valley.start), np.sign(valley.gap)
        down = -way * np.multiply(plot.units, (1, plot.slope_at(valley.start)))
        down *= 1.7 / np.hypot(*down)
        pen.arrow(start, start + self.downhill() * down, "slope", 0.08)
        pen.text(
            self._say("downhill"), start + 0.8 * down + (0.3 * way, 0), "slope", BODY, (way, -0.6), self.downhill()
        )

        here = np.array([ball.place[0], start[1]])
        pen.arrow(start, here, "text", 0.08)
        under = plot.on_curve(ball.w)
        pen.dashes([here, under], "text", 0.6 * self.ghost())
        for radius, ink in (0.15, "text"), (0.11, "background"):
            pen.dots(under, ink, radius, self.ghost())
        mirror = plot.on_curve(valley.bottom - valley.gap)
        pen.dots(mirror, "text", 0.08, self.level())
        pen.text(
            self._say("same_height"),
            mirror - (0.05 * way, 0.05),
            size=BODY,
            side=(-way, -1),
            opacity=self.level() * (1 - self.higher()),
        )
        if self.higher():
            pen.arrow(here, ball.place - (0, 0.16), "trouble", 0.08, self.higher())
            pen.text(
                self._say("higher"),
                (here + ball.place) / 2 - (0.1 * way, 0.2),
                "trouble",
                BODY,
                (-way, 0),
                self.higher(),
            )
