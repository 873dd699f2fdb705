"""The examples, their squared misses, and what counts the steps."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    Box,
    Figure,
    FittedLine,
    Follower,
    Keys,
    Pen,
    Plot,
    Scatter,
    Value,
    Viewport,
    Window,
    inside,
    together,
)
from gdmath.objective import Array

from .bowl import TROUGH_INKS, Bowl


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


class Counter(Follower):
    """The step and α."""

    def __init__(self, at: Array, ball: Follower, say: Phrases) -> None:
        super().__init__(ball)
        self._at, self._say = at, say

    def paint(self, pen: Pen) -> None:
        pen.text(self.step_count(self._say), self._at, "text", BODY, (1, 0), has_halo=True)
        pen.text(f"α = {exact(self.run.alpha)}", self._at + (0, 0.55), "alpha", BODY, (1, 0), has_halo=True)


def paint_fast_forward(pen: Pen, at: Array) -> None:
    triangle = at + np.array([(0, -0.2), (0, 0.2), (0.3, 0)])
    pen.fill([triangle, triangle + (0.3, 0)], "text")


class BestLine(Figure):
    """A broad band, so that it can still be seen when our line lies on it."""

    def __init__(self, plot: Plot, ends: Array) -> None:
        super().__init__()
        self._plot, self._ends, self.grown = plot, ends, Value(0.0)

    def draw(self, seconds: float) -> Keys:
        return together(self.appear(0), self.grown.to(1, seconds))

    def paint(self, pen: Pen) -> None:
        first, last = self._ends
        pen.segments(self._plot.path([first, first + self.grown() * (last - first)]), "muted", 28, 0.6, "ground")


def paint_legend(pen: Pen, box: Box, say: Phrases) -> None:
    for key, ink, width, up in ("by_algebra", "muted", 28, 0.7), ("by_descent", "w", 7, 0.3):
        x, y = box.at(0.04, up)
        pen.line([(x, y), (x + 0.7, y)], ink, width, 0.6 if ink == "muted" else 1)
        pen.text(say(key), (x + 0.85, y), "text", BODY, (1, 0))
