"""The examples, their squared misses, the update rule and its sums."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    Box,
    Figure,
    FittedLine,
    Follower,
    Pen,
    Plot,
    Scatter,
    Value,
    Viewport,
    Window,
    ease,
)
from gdclips.stage.shapes import inside
from gdclips.stage.values import Live, read
from gdmath.models.regression import line_of
from gdmath.objective import Array

from .bowl import TROUGH_INKS, Bowl

FORMULA = 70
"""The size of a formula while it is being read."""


class Examples(Scatter):
    """As `singled` goes to 1, only those that have joined the bowl's cost stay lit. `glow` rings them all."""

    def __init__(self, box: Box, bowl: Bowl, say: Phrases) -> None:
        super().__init__(box, bowl.study.run, say)
        self._bowl, self.singled, self.glow = bowl, Value(0.0), Value(0.0)

    def view(self, box: Box, window: Window) -> Viewport:
        """Lines end at its axes."""
        view = self.within(box, window)
        return replace(view, area=view.box)

    def paint(self, pen: Pen) -> None:
        Plot.paint(self, pen)
        data, rows, singled = self._bowl.study.cost.data, self._bowl.study.order, self.singled()
        places = self.at(data.x[rows, 0], data.y[rows])
        radius = np.clip((30 / len(rows)) ** 0.3, 0.5, 1.5) * (0.045 + 0.005 * self.camera().box.width)
        is_seen = inside(places, self.camera().area)
        pen.dots(places[is_seen], "text", radius, 1 - 0.85 * singled)
        pen.ring(places[is_seen][: int(self.glow() * len(rows))], "gap", 1.9 * radius, 3)
        if singled:
            pen.dots(places[is_seen & (np.arange(len(rows)) < self._bowl.joined())], "text", radius, singled)


class Pair(Figure):
    """The two examples whose troughs are drawn, each in its trough's colour and with its miss."""

    def __init__(self, line: FittedLine, bowl: Bowl) -> None:
        super().__init__()
        self._line, self._study, self.second = line, bowl.study, Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, data, rows = self._line.plot, self._study.cost.data, self._study.order[:2]
        x, y = data.x[rows, 0], data.y[rows]
        dots, hits = plot.at(x, y), plot.at(x, self._line.predict(x))
        for dot, hit, ink, strength in zip(dots, hits, TROUGH_INKS, (1, self.second()), strict=True):
            pen.segments(plot.cropped([dot, hit]), "gap", 7, strength)
            pen.dots(dot, ink, 0.14, strength)


class Squares(Figure):
    """A square on each miss. They are `gathered` into their mean at `at`, `halved`, and `stood` on the floor."""

    def __init__(self, line: FittedLine, bowl: Bowl, at: tuple[float, float], say: Phrases) -> None:
        super().__init__()
        self._line, self._bowl, self._at, self._say = line, bowl, at, say
        self.grown, self.gathered, self.halved, self.stood = Value(0.0), Value(0.0), Value(0.0), Value(0.0)
        self.named = Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, study, gathered = self._line.plot, self._bowl.study, self.gathered()
        unit = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
        side = plot.units[1] * np.sqrt(2 * self._line.cost / study.cost.data.cost_factor)
        mean = self._at + (unit - 0.5) * side * (1 - self.halved() / 2, 1)
        if gathered < 1:
            dots, hits = plot.at(plot.x, plot.y), plot.at(plot.x, self._line.predict(plot.x))
            rises = (hits - dots)[:, 1]
            sizes = np.c_[self.grown() * np.abs(rises), np.abs(rises)]
            squares = np.minimum(dots, hits)[:, None] + unit * sizes[:, None]
            for square in squares + gathered * (mean - squares):
                pen.fill(square, "cost", min(0.3, 2.5 / len(squares)), "ground")
                pen.line([*square, square[0]], "cost", 1.5, min(0.7, 20 / len(squares)), "ground")
            return
        foot, head = self._bowl.on_the_floor(study.start), self._bowl.locate(study.start)
        post = foot - (0.035, 0) + unit * (0.07, head[1] - foot[1])
        pen.fill(mean + self.stood() * (post - mean), "cost", 0.9)
        pen.text(self._say("cost"), np.add(self._at, (0, side / 2)), "cost", LARGE, (0, 1.2), self.named())


def paint_rule(pen: Pen, box: Box, size: float = LARGE, lowered: Live[float] = 0) -> None:
    for name, down in zip("wb", (0.4, 0.4 + 0.8 * size / LARGE), strict=True):
        slope = f"[slope: partial J slash partial {name}]"
        source = f"[{name}: {name}] <- [{name}: {name}] - [alpha: alpha] thin {slope}"
        pen.math(source, (box.left + 0.05, box.top - down - read(lowered)), size, 1, room=box.width - 0.1)


class Sum(Follower):
    """One knob's slope, as a sum. Copies of the misses are `picked` out, and `poured` into its value.

    For w, each is as wide as its x is large.
    """

    def __init__(self, box: Box, line: FittedLine, knob: int, name: str) -> None:
        super().__init__(line)
        self._box, self._line, self._knob, self._name = box, line, knob, name
        self.picked, self.poured = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        cost, box, poured = line_of(self.run.objective), self._box, self.poured()
        share = {"half_mean": "1/m", "mean": "2/m", "half_sum": "", "sum": "2"}[cost.data.convention]
        weight = "" if self._knob else "thin z_i" if cost.standardised else "thin x_i"
        source = f"[slope: (partial J)/(partial {'wb'[self._knob]})] = {share} sum [gap: (f(x_i) - y_i)] {weight}"
        pen.math(source, (box.left + 0.05, box.top - 0.7), FORMULA, 1, room=box.width - 0.1)
        at = np.array([box.left + 0.9, box.top - 1.8])
        value = brief(float(self.run.gradients[self.steps_done, self._knob]))
        words = f"= {self._name} ≈ {value}" if self._name else f"≈ {value}"
        pen.text(words, at, "slope", BODY, (1, 0), ease(4 * poured - 3))
        if poured < 1:
            self._paint_misses(pen, at + (1, 0))

    def _paint_misses(self, pen: Pen, goal: Array) -> None:
        plot, cost = self._line.plot, line_of(self.run.objective)
        sizes = np.abs(plot.x - cost.data.x.mean() * cost.standardised)
        widths = np.full(len(sizes), 0.07) if self._knob else 0.22 * sizes / sizes.max()
        bars = np.stack([plot.at(plot.x, plot.y), plot.at(plot.x, self._line.predict(plot.x))], axis=1)
        bars = bars.clip(plot.camera().area.at(0, 0), plot.camera().area.at(1, 1))
        corners = bars[:, [0, 1, 1, 0]] + self.picked() * widths[:, None, None] * np.outer([-1, -1, 1, 1], (0.5, 0))
        for bar, delay in zip(corners, np.linspace(1, 0, len(corners)), strict=True):
            pen.fill(bar + ease(2 * self.poured() - delay) * (goal - bar), "slope", 0.7 * self.picked())


class Counter(Follower):
    """The step and α."""

    def __init__(self, at: tuple[float, float], ball: Follower, say: Phrases) -> None:
        super().__init__(ball)
        self._at, self._say = np.array(at), say

    def paint(self, pen: Pen) -> None:
        pen.text(self._say("step_count", step=count(self.steps_done)), self._at, "text", BODY, (1, 0), has_halo=True)
        pen.text(f"α = {exact(self.run.alpha)}", self._at + (0, 0.55), "alpha", BODY, (1, 0), has_halo=True)


def paint_fast_forward(pen: Pen, at: tuple[float, float]) -> None:
    triangle = at + np.array([(0, -0.2), (0, 0.2), (0.3, 0)])
    pen.fill([triangle, triangle + (0.3, 0)], "text")
