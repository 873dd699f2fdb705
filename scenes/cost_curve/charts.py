"""Charts of cost against step, and what is drawn on them."""

import math
from itertools import pairwise

import numpy as np

from gdclips.narration.numbers import brief, count, tick_labels
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SMALL,
    Box,
    Figure,
    Follower,
    Keys,
    Pen,
    Plot,
    Value,
    Viewport,
    active_layout,
    ease,
    inside,
    size_to_fit,
    ticks_like,
    width_of,
)
from gdmath import Trajectory

from .study import decimal

GUTTER = 1.3
"""For the numbers at a chart's left."""


class Chart(Plot):
    """Its names stand outside it, clear of a curve that climbs. `marks` shows its grid and words, and
    `costs` the share of that for the upright axis's own, which charts on one scale need only once.
    """

    def __init__(self, viewport: Viewport, say: Phrases) -> None:
        super().__init__(viewport, say("steps_taken"), say("cost"))
        self.marks, self.costs = Value(1.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        box = self.camera().box
        pen.line([box.at(0, 1), box.at(0, 0), box.at(1, 0)], "muted", 2, self.axes(), "ground")
        if strength := self.marks():
            self._paint_steps(pen, box, strength)
            self._paint_costs(pen, box, strength)

    def _paint_steps(self, pen: Pen, box: Box, strength: float) -> None:
        window = self.camera().window
        widest = max(width_of(text, SMALL) for text in ("8000", *tick_labels([round(window.x[1])])))
        ticks = ticks_like(window.x, max((widest + 0.4) / self.units[0], 1))
        for text, x in zip(tick_labels(ticks), self.at(ticks, window.y[0])[:, 0], strict=True):
            pen.line([(x, box.bottom), (x, box.bottom - 0.08)], "muted", 2, strength, "ground")
            pen.text(text, (x, box.bottom - 0.3), "muted", opacity=strength)
        pen.text(self._x_name, (box.at(0.5, 0)[0], box.bottom - 0.72), "muted", opacity=strength)

    def _paint_costs(self, pen: Pen, box: Box, strength: float) -> None:
        view = self.camera()
        pen.text(self._y_name, (box.left + 0.05, box.top + 0.4), "cost", SMALL, (-1, 0), strength * self.costs())
        if view.log < 0.2:
            ticks = ticks_like(view.window.y, 0.85 / self.units[1])
            self._mark(pen, ticks, tick_labels(ticks), strength * (1 - 5 * view.log))
            return
        low, high = map(math.log10, view.window.y)
        powers = ticks_like((low, high), max(0.36 * (high - low) / box.height, 1))
        ticks = [float(f"1e{power:.0f}") for power in powers]
        self._mark(pen, ticks, [*map(_power_of_ten, ticks)], strength * min(5 * view.log - 1, 1))

    def _mark(self, pen: Pen, ticks: list[float], texts: list[str], strength: float) -> None:
        """While the axis bends, each number waits until it is clear of the one above."""
        view = self.camera()
        box, heights = view.box, self.at(view.window.x[0], ticks)[:, 1]
        room = box.left - active_layout().safe.left - 0.18
        size = size_to_fit(texts, SMALL, room)
        for text, y, gap in zip(texts, heights, np.diff(heights, append=np.inf), strict=False):
            pen.line([(box.left, y), (box.right, y)], "grid", 2, strength, "floor")
            pen.text(text, (box.left, y), "muted", size, (-1, 0), strength * self.costs() * ease((gap - 0.26) / 0.08))


def _power_of_ten(value: float) -> str:
    if 1e-5 <= value < 1e6:
        return count(value) if value >= 1 else decimal(value)
    return brief(value).removeprefix("1×")


class Curve(Follower):
    """A run's cost, up to step `last`. `ghost` shows what is still to come, and `cursor` reads along it."""

    def __init__(self, chart: Chart, run: Trajectory, last: int, ink: str, name_lift: float = 0.42) -> None:
        super().__init__(run)
        self.chart, self.last, self.ink, self._name_lift = chart, last, ink, name_lift
        self.ghost, self.named, self.dotted, self.cursor = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    @property
    def cost(self) -> float:
        """A run with the wrong sign descends the negated cost."""
        return abs(super().cost)

    @property
    def head(self) -> np.ndarray:
        return self.chart.at(self.steps_done + self.risen, self.cost)

    def play(self, seconds: float) -> Keys:
        return self.step_to(self.last, seconds)

    def _up_to(self, last: int) -> tuple[np.ndarray, np.ndarray]:
        spaced = np.r_[np.linspace(0, last, min(last, 300) + 1), np.geomspace(1, max(last, 1), 150)]
        steps = np.unique(spaced.round().astype(int).clip(0, last))
        return steps, np.abs(self.run.costs[steps])

    def paint(self, pen: Pen) -> None:
        chart, view = self.chart, self.chart.camera()
        if self.ghost():
            pen.segments(chart.trace(*self._up_to(self.last)), self.ink, 4, 0.35 * self.ghost(), "ground")
        steps, costs = self._up_to(self.steps_done)
        drawn = chart.trace(np.append(steps, self.steps_done + self.risen), np.append(costs, self.cost))
        pen.segments(drawn, self.ink, 7, self.present())
        if inside(self.head, view.area.inset(-0.01, -0.01)):
            pen.dots(self.head, self.ink, 0.08, self.present())
        if self.dotted():
            pen.dots(chart.at(steps[:11], costs[:11]), self.ink, 0.1, self.dotted())
        if 0 < (share := self.cursor()) < 1:
            step = round(share * self.steps_done)
            x, y = chart.at(step, self.run.costs[step])
            strength = min(10 * share, 10 - 10 * share)
            strength *= y <= view.box.top
            pen.dashes([[(x, chart.axis), (x, y)], [(view.box.left, y), (x, y)]], "text", min(strength, 0.7))
            pen.dots((x, y), "text", 0.11, strength)
        if self.named():
            self._write_alpha(pen, view.box)

    def _write_alpha(self, pen: Pen, box: Box) -> None:
        """At the curve's end."""
        text = f"α = {decimal(self.run.alpha, 6)}"
        half = width_of(text, BODY, "number") / 2
        x, y = self.chart.at(self.last, abs(self.run.costs[self.last]))
        y = min(y + self._name_lift, box.top + 0.3) if x > box.right - 0.01 else box.top + 0.3
        x = min(max(x, box.left + half + 0.1), box.right - half)
        pen.text(text, (x, y), self.ink, BODY, opacity=self.named(), style="number")


def staircase(chart: Chart, run: Trajectory, steps: list[int], factor: float, built: Value[float]) -> Figure:
    """Equal drops between equally spaced steps. `built` is the share of them that is drawn."""

    def paint(pen: Pen) -> None:
        corners = chart.at(steps, run.costs[steps])
        for index, (here, there) in enumerate(pairwise(corners)):
            strength, turn = ease(built() * (len(steps) - 1) - index), (there[0], here[1])
            pen.line([here, turn], "muted", 3, strength)
            pen.arrow(turn, there, "text", 0.045, strength)
            pen.text(f"×{brief(factor)}", (turn[0] - 0.25, turn[1]), "text", SMALL, (0, 1), strength, "number")

    return Figure(paint)


def first_drop(chart: Chart, run: Trajectory, last: int, name: str) -> Figure:
    def paint(pen: Pen) -> None:
        steps = np.arange(last + 1)
        pen.segments(chart.trace(steps, run.costs[steps]), "text", 9)
        x, y = chart.at(last, (run.costs[0] + run.costs[last]) / 2)
        pen.text(name, (x + 0.1, y), "text", BODY, (1, 0))

    return Figure(paint)


def bracket(chart: Chart, first: int, run: Trajectory, name: str, named: Value[float]) -> Figure:
    """Round the tail."""

    def paint(pen: Pen) -> None:
        (left, y), (right, _) = chart.at([first, run.steps], run.costs[-1])
        box = Box(left, right, y - 0.1, y + 0.16)
        pen.outline(box, "text")
        pen.text(name, box.at(0.5, 1), "text", BODY, (0, 1), named())

    return Figure(paint)
