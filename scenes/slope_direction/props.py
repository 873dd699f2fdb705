"""The figures that only this film needs."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Ball, CurvePlot, Figure, Measure, Pen, Plot, Value, Viewport, ease, turned
from gdmath import Trajectory
from gdmath.objective import Array

from .study import PRICE, SIZE, Nudge, slope_of, start_of

_THICK = 0.085
_HOUSE = np.array([(-1, -1), (1, -1), (1, 0.3), (1.4, 0.3), (0, 1.5), (-1.4, 0.3), (-1, 0.3)])


def _paint_flipping(pen: Pen, tails: Array, lengths: Array, flipped: float, thickness: float = _THICK) -> None:
    """Level arrows that swing over the top to point the other way. A slope is green, and a step is white."""
    across, up = turned((1, 0), np.pi * flipped)
    tips = tails + np.c_[lengths * across, 0.45 * np.abs(lengths) * up]
    white = ease(3 * flipped - 1)
    pen.arrow(tails, tips, "slope", thickness, float(white < 1))
    pen.arrow(tails, tips, "text", thickness, white)


class Model(Plot):
    """One house, the line that prices it at the ball's w, its miss and the square of that."""

    def __init__(self, view: Viewport, ball: Ball, say: Phrases) -> None:
        super().__init__(view, say("house_size"), say("house_price"), is_whole=True)
        self._ball, self._say = ball, say
        self.house, self.line, self.miss, self.square = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        w, box = self._ball.w, self.camera().box
        house, guess = self.at(SIZE, PRICE), self.at(SIZE, w * SIZE)
        guides = np.array([[(box.left, house[1]), house], [(house[0], box.bottom), house]])
        pen.dashes(guides, "muted", 0.7 * self.house())
        pen.fill(house + 0.24 * self.house() * _HOUSE, "text", self.house(), "ball")

        sizes = np.array([0, self.line() * min(2.3, 7 / w)])
        pen.segments(self.trace(sizes, w * sizes), "w", 6, float(self.line() > 0))
        pen.dots(guess, "w", 0.1, ease(4 * self.line() - 3))
        pen.text(self._say("guess"), box.at(0.62, 0.955), "w", BODY, opacity=self.line())

        knob = f"w = {w:.1f}".removesuffix(".0")
        pen.text(knob, box.at(0.62, 0.865), "w", BODY, (1, 0), ease(4 * self.line() - 3), "number")

        side, middle = abs(guess[1] - house[1]), (house + guess) / 2
        bar = pen.line([house, house + self.miss() * (guess - house)], "gap", 9, float(self.miss() > 0))
        pen.rectangle(house, guess + (self.square() * side, 0), "cost", 0.3 * self.square())
        named = ease(10 * self.miss() - 9) * (1 - ease(4 * self.square()))
        miss = f"{self._say('miss')} {brief(abs(w * SIZE - PRICE))}"
        label = pen.text(miss, middle + (0.08, 0), "gap", BODY, (1, 0), named)
        pen.measures.append(Measure(label, bar, self.units[1], axis=1))
        has_room = ease(4 * self.square() - 3) * ease(3 * (side - 1))
        pen.text(brief(round(self._ball.cost, 1)), middle + (side / 2, 0), "text", LARGE, opacity=has_room)


class Coordinates(Figure):
    """Guides from the ball to both axes, and what they read at the start."""

    def __init__(self, plot: CurvePlot, ball: Ball, say: Phrases) -> None:
        super().__init__()
        self._plot, self._ball, self._say = plot, ball, say
        self.to_w, self.to_cost, self.w_named, self.cost_named = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        place, spoken = self._ball.place, facts.values(self._ball.run)
        foot, side = np.array([place[0], self._plot.axis]), np.array([self._plot.camera().box.left, place[1]])
        pen.broken([[place, place + self.to_w() * (foot - place)]], "w", 3, 0.8 * self.to_w())
        pen.broken([[place, place + self.to_cost() * (side - place)]], "cost", 3, 0.8 * self.to_cost())
        pen.text(f"w = {spoken['start']}", foot + (0.1, 0.1), "w", LARGE, (1, 1), self.w_named(), "number")
        cost = f"{self._say('cost_name')} {spoken['first_cost']}"
        pen.text(cost, side + (0.2, 0.15), "cost", LARGE, (1, 1), self.cost_named())


class Choice(Figure):
    """An arrow to either side of a ball."""

    def __init__(self, ball: Ball) -> None:
        super().__init__()
        self._ball, self.left, self.right = ball, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        for way, grown in (-1, self.left()), (1, self.right()):
            tail = self._ball.place + (0.35 * way, 0)
            pen.arrow(tail, tail + (1.4 * way * grown, 0), "text", _THICK, grown)


class NudgeTriangle(Figure):
    """A nudge to w, and the change in cost that it makes."""

    def __init__(self, plot: CurvePlot, start: float, nudge: Nudge, say: Phrases) -> None:
        super().__init__()
        self._plot, self._start, self._nudge, self._say = plot, start, nudge, say
        self.across, self.up = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, nudge = self._plot, self._nudge
        foot, top = plot.on_curve(self._start + np.array([0, nudge.size]))
        corner = np.array([top[0], foot[1]])
        risen = corner + self.up() * (top - corner)
        base = pen.line([foot, foot + self.across() * (corner - foot)], "w", 7)
        upright = pen.line([corner, risen], "cost", 7, float(self.up() > 0))
        pen.fill([foot, corner, risen], "slope", 0.18 * self.up())
        pen.ring(foot + self.across() * (risen - foot), "ball", 0.15, opacity=self.across())

        text, side = f"{self._say('nudge')} {brief(nudge.size)}", (0, -1.5 * np.sign(nudge.change))
        at = (foot + corner) / 2 + (0.35, 0)
        label = pen.text(text, at, "w", LARGE, side, ease(10 * self.across() - 9))
        pen.measures.append(Measure(label, base, plot.units[0]))
        text = f"{self._say('change')} {brief(nudge.change)}"
        label = pen.text(text, (corner + top) / 2 + (0.1, 0), "cost", LARGE, (1, 0), ease(10 * self.up() - 9))
        pen.measures.append(Measure(label, upright, plot.units[1], axis=1))


class _Mirrored(Plot):
    """Puts a negated cost where the cost itself lies on `plot`."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot.camera(), "")
        self.camera = plot.camera

    def at(self, x: ArrayLike, y: ArrayLike) -> Array:
        return super().at(x, np.negative(y))


class Climber(Ball):
    """Follows a run on the negated cost. It turns red as it first rises, and lights the curve that it has crossed."""

    def __init__(self, plot: CurvePlot, climb: Trajectory, cost_run: Trajectory) -> None:
        super().__init__(_Mirrored(plot), climb, lambda: "trouble" if self.clock() > 0.8 else "ball")
        self._curve, self._cost = plot, cost_run.objective

    def paint(self, pen: Pen) -> None:
        done, w = self.steps_done, self.run.points[:, 0]
        reached = w[done] + self.risen * (self.w - w[done])
        if reached != w[0]:
            pen.segments(self._curve.graph(self._cost, (w[0], reached)), "cost", 5)
        super().paint(pen)


class SlopeArrows(Figure):
    """A level arrow on the curve at each of these places, `scale` times as long as the slope there."""

    def __init__(self, plot: CurvePlot, places: Array | Ball, scale: float) -> None:
        super().__init__()
        self._plot, self._places, self._scale = plot, places, scale
        self.grown, self.flipped = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, places = self._plot, self._places
        w = np.array([places.w]) if isinstance(places, Ball) else places
        tails = plot.on_curve(w)
        lengths = self.grown() * self._scale * plot.units[0] * np.array([plot.slope_at(each) for each in w])
        _paint_flipping(pen, tails, lengths, self.flipped(), _THICK if len(w) == 1 else 0.065)
        pen.dots(tails, "cost", 0.06, self.grown(), "marks")


class StepArrow(Figure):
    """The slope's rise shrinks by α, swings down to lie along w, and is flipped by the minus sign."""

    def __init__(self, plot: CurvePlot, run: Trajectory, has_a_triangle: bool) -> None:
        super().__init__()
        self._plot, self._run, self._has_a_triangle = plot, run, has_a_triangle
        self.scaled, self.swung, self.flipped = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, run, swung, flipped = self._plot, self._run, self.swung(), self.flipped()
        foot, (across, up) = plot.on_curve(start_of(run)), plot.units
        size = slope_of(run) * (1 + self.scaled() * (run.alpha - 1))
        length = float(np.clip(size * across, -30, 30))
        if swung < 1 and self._has_a_triangle:
            # Up turns to the right, and down to the left, by the same quarter turn.
            tail = foot + ((1 - swung) * across, 0)
            reach = size * (up + swung * (across - up))
            pen.arrow(tail, tail + turned((reach, 0), np.pi / 2 * (1 - swung)), "slope", _THICK)
        elif swung:
            _paint_flipping(pen, foot[None], np.array([swung * length]), flipped)


@np.errstate(all="ignore")
def arrow_places(run: Trajectory, view: Viewport, w: Array) -> tuple[Array, float]:
    """Those of `w` at which the curve is in view, and a scale at which the longest arrow is easy to see."""
    costs, slopes = run.objective.cost(w[:, None]), np.abs(run.objective.gradient(w[:, None])[:, 0])
    low, high = view.window.y
    is_seen = (low <= costs) & (costs < low + 0.8 * (high - low)) & np.isfinite(slopes)
    steepest = float(slopes[is_seen].max(initial=0)) or 1
    return w[is_seen], 0.163 * float(np.ptp(view.window.x)) / steepest
