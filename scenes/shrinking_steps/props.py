"""The triangle that makes a step, the gap that steps cover, and the valley that straightens."""

import math

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    QUICK,
    SMALL,
    Ball,
    Box,
    CurvePlot,
    Figure,
    Follower,
    Keys,
    Measure,
    Pen,
    Value,
    ease,
    in_turn,
    together,
    turned,
    width_of,
)
from gdmath import Objective, Trajectory
from gdmath.objective import Array

from .study import WORKED, Puzzle

_BAR_DEPTH, _BAR_HALF = 0.85, 0.23
"""Of the bar's middle under the axis, and half its thickness."""


class Triangle(Follower):
    """Under the tangent at one step. Its rise is as long as the step, so with equal scales its base is α."""

    def __init__(self, plot: CurvePlot, run: Trajectory, step: int, shelf: Box, say: Phrases) -> None:
        super().__init__(run)
        self._plot, self._step, self._shelf, self._say = plot, step, shelf, say
        self.across, self.up = Value(0.0), Value(0.0)
        self.slid, self.tipped, self.shelved = Value(0.0), Value(0.0), Value(0.0)
        self.rise_named, self.step_named, self.slope_named = Value(0.0), Value(0.0), Value(0.0)
        self.base_lit, self.rise_lit = Value(0.0), Value(0.0)
        self.marked = Value(1.0)
        """The strength of the arrow that its rise has become."""

    def build(self, seconds: float) -> Keys:
        return together(self.appear(0), in_turn(self.across.to(1, seconds / 2), self.up.to(1, seconds / 2)))

    def tip_over(self, seconds: float) -> Keys:
        return in_turn(self.slid.to(1, 0.4 * seconds), self.tipped.to(1, 0.6 * seconds))

    def light_the_sides(self) -> Keys:
        return in_turn(self.base_lit.pulse(QUICK), self.rise_lit.pulse(QUICK))

    def clear_away(self) -> Keys:
        """At once, to be built again."""
        stages = self.shown, self.across, self.up, self.slid, self.tipped, self.shelved, self.slope_named
        return together(self.marked.jump(1), *(stage.jump(0) for stage in stages))

    def _sides(self, step: int) -> tuple[float, float]:
        """In the frame. The base points uphill."""
        (across, up), slope = self._plot.units, float(self.run.gradients[step, 0])
        length = self.run.alpha * across
        return math.copysign(length * across / up, slope), length * abs(slope)

    def on_the_shelf(self) -> Array:
        """Its foot, corner and top, in a row with the others."""
        shelf, (base, rise) = self._shelf, self._sides(self._step)
        slot, tallest = shelf.width / WORKED, max(self._sides(step)[1] for step in range(WORKED))
        scale = min((slot - 0.15) / abs(base), shelf.height / tallest, 1.5)
        foot = shelf.left + slot * (self._step + 0.5) - scale * base / 2, shelf.bottom
        return np.asarray(foot + scale * np.array([(0, 0), (base, 0), (base, rise)]))

    def paint(self, pen: Pen) -> None:
        run, step, (base, rise) = self.run, self._step, self._sides(self._step)
        foot = self._plot.at(run.points[step, 0], run.costs[step])
        corners = foot + np.array([(0, 0), (base, 0), (base, rise)])
        if self.slid():
            self._paint_step(pen, foot, base, rise)
        if shelved := self.shelved():
            # It gets to the shelf's height early, and so passes under the rule.
            corners += (shelved, 1 - (1 - shelved) ** 3) * (self.on_the_shelf() - corners)
        self._paint_sides(pen, corners)
        if self.slope_named():
            slope = brief(run.gradients[step, 0])
            words = self._say("slope", slope=slope)
            fits = width_of(words, SMALL) < self._shelf.width / WORKED - 0.25
            pen.text(words if fits else slope, corners[:2].mean(axis=0), "slope", SMALL, (0, -1.1), self.slope_named())

    def _paint_sides(self, pen: Pen, corners: Array) -> None:
        foot, corner, top = corners
        risen = corner + self.up() * (top - corner)
        pen.fill([foot, corner, risen], "slope", 0.16 * self.up())
        pen.line([foot, top], "slope", 4, ease(3 * self.across()))
        pen.line([foot, foot + self.across() * (corner - foot)], "alpha", 8 + 8 * self.base_lit(), bool(self.across()))
        pen.line([corner, risen], "slope", 8 + 8 * self.rise_lit(), bool(self.up()))
        base, rise = top - foot
        is_inside = rise > 0.55 and abs(base) > 1.1
        if math.isclose(*self._plot.units, rel_tol=1e-3) and abs(base) > 0.4 and (is_inside or not self.shelved()):
            at, side = (foot + (0.72 * base, -0.06), (0, 1)) if is_inside else (foot + (base / 2, 0), (0, -1))
            pen.text("α", at, "alpha", BODY, side, ease(3 * self.across() - 2), has_halo=True)
        if self.rise_named():
            words, middle = self._say("rise"), (corner + top) / 2
            pen.text(words, middle, "slope", BODY, (np.sign(base), 0), self.rise_named(), has_halo=True)

    def _paint_step(self, pen: Pen, foot: Array, base: float, rise: float) -> None:
        tipped = self.tipped()
        tail = foot + ((1 - self.slid()) * base, 0)
        tip = tail + turned((0, rise), math.copysign(tipped * math.pi / 2, base))
        pen.line([tail, tip], "slope", 8, 1 - tipped)
        pen.arrow(tail, tip, "text", 0.08, tipped * self.marked())
        if self.step_named():
            pen.text(self._say("step_name"), (tail + tip) / 2 + (0, 0.06), "text", BODY, (0, 1), self.step_named())


class RidingBall(Ball):
    """In hand, it stays on a curve that changes under it."""

    plot: CurvePlot

    @property
    def cost(self) -> float:
        return float(self.plot.cost_at(self.w)) if self.held() else super().cost


class Blend(Objective):
    """A `share` of the way from one curve to another."""

    def __init__(self, first: Objective, second: Objective, share: float) -> None:
        self._first, self._second, self._share = first, second, share
        self.names = first.names

    def cost(self, points: Array) -> Array:
        return (1 - self._share) * self._first.cost(points) + self._share * self._second.cost(points)

    def gradient(self, points: Array) -> Array:
        return (1 - self._share) * self._first.gradient(points) + self._share * self._second.gradient(points)


def _bar(pen: Pen, plot: CurvePlot, ends: tuple[float, float], ink: str, words: str, named: float) -> None:
    """Under the axis, with its words inside it if they fit. Words that end in a digit give its length."""
    (left, right), y = plot.at(ends, 0)[:, 0], plot.axis - _BAR_DEPTH
    mark = pen.rectangle((left, y - _BAR_HALF), (right, y + _BAR_HALF), ink)
    if named and words and width_of(words, SMALL) < abs(right - left) - 0.1:
        label = pen.text(words, ((left + right) / 2, y), "background", opacity=named, style="plain")
        if words[-1].isdigit():
            pen.measures.append(Measure(label, mark, plot.units[0]))


class Gap(Follower):
    """From a ball to the bottom. As `taken` goes to 1, the part that its next step covers turns white."""

    def __init__(self, plot: CurvePlot, ball: Ball, puzzle: Puzzle, say: Phrases, numbers: dict[str, str]) -> None:
        super().__init__(ball)
        self._plot, self._ball, self._puzzle, self._say, self._numbers = plot, ball, puzzle, say, numbers
        self.taken, self.named, self.rest_named = Value(0.0), Value(1.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, bottom, share = self._plot, self._puzzle.bottom, self._puzzle.share or 0
        here = self.w if self.held() else float(self.run.points[self.steps_done, 0])
        there = here + self.taken() * share * (bottom - here)
        ball = self._ball.place
        pen.dashes(np.array([ball, (ball[0], plot.axis)]), "gap")
        if not self.taken():
            _bar(pen, plot, (bottom, here), "gap", self._say("gap", size=brief(abs(here - bottom))), self.named())
            return
        _bar(pen, plot, (bottom, there), "gap", self._numbers["kept"], self.rest_named())
        # The ball uses up the white part as it moves.
        _bar(pen, plot, (there, self.w), "text", self._numbers["share"], self.taken() == 1 and not self.along)


class EndToEnd(Figure):
    """The steps of a run drop from its trail onto the gap. `laid` counts them, and `lit` marks those to come."""

    def __init__(self, plot: CurvePlot, run: Trajectory, puzzle: Puzzle, say: Phrases) -> None:
        super().__init__()
        self._plot, self._run, self._puzzle, self._say = plot, run, puzzle, say
        self.laid, self.lit = Value(0.0), Value(0.0)

    @property
    def covered(self) -> float:
        """By the steps that have landed."""
        return abs(float(self._run.points[int(self.laid()), 0] - self._run.points[0, 0]))

    def paint(self, pen: Pen) -> None:
        plot, run, laid = self._plot, self._run, self.laid()
        w, bottom = run.points[:, 0], self._puzzle.bottom
        left = self._say("gap", size=brief(abs(w[int(laid)] - bottom)))
        _bar(pen, plot, (bottom, w[int(laid)]), "gap", left, laid % 1 < 0.6)
        waiting = np.arange(math.ceil(laid), run.steps)[:12]
        ends = plot.at(np.c_[w[waiting], w[waiting + 1]], run.costs[waiting, None])
        pen.segments(ends, "text", 8, self.lit())
        seams, row = [], plot.axis - _BAR_DEPTH
        for step in range(math.ceil(laid)):
            (start, height), (end, _) = plot.at(w[step : step + 2], run.costs[step])
            if laid >= step + 1:
                _bar(pen, plot, (w[step], w[step + 1]), "text", brief(abs(w[step + 1] - w[step])), step < WORKED)
                seams += [[(end, row - _BAR_HALF), (end, row + _BAR_HALF)]] * int(abs(end - start) > 0.05)
            else:
                fallen = ease(laid - step)
                y, half = height + fallen * (row - height), 0.04 + fallen**4 * (_BAR_HALF - 0.04)
                pen.rectangle((start, y - half), (end, y + half), "text")
        pen.segments(np.reshape(seams, (-1, 2, 2)), "background", 3, layer="ball")
