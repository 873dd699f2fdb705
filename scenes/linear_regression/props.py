"""The examples, their squared misses, and the update rule."""

import numpy as np

from gdclips.narration.numbers import count, exact, tick_labels
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    SMALL,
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
    width_of,
)
from gdclips.stage.shapes import inside
from gdclips.stage.ticks import round_ticks

from .bowl import TROUGH_INKS, Bowl


class Examples(Scatter):
    """As `singled` goes to 1, only those that have joined the bowl's cost stay lit. `glow` rings them all."""

    def __init__(self, box: Box, bowl: Bowl, say: Phrases) -> None:
        super().__init__(box, bowl.study.run, say)
        self._bowl, self.singled, self.glow = bowl, Value(0.0), Value(0.0)

    def view(self, box: Box, window: Window) -> Viewport:
        """With room at the left for numbers of many digits."""
        labels = (text for most in (5, 12) for text in tick_labels(round_ticks(window.y, most)))
        widest = max((width_of(text, SMALL) for text in labels), default=0)
        return self.within(box.inset(left=max(widest - 0.7, 0)), window)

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
        side = plot.units[1] * np.sqrt(2 * study.run.costs[0] / study.cost.data.cost_factor)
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


class Rule(Follower):
    """Both updates. As a row's value in `summed` goes to 1, its slope is written out over all the examples."""

    def __init__(self, box: Box, ball: Follower) -> None:
        super().__init__(ball)
        self._box, self.summed = box, (Value(0.0), Value(0.0))

    def paint(self, pen: Pen) -> None:
        cost = self.run.objective
        assert cost.data
        share = {"half_mean": "1/m", "mean": "2/m", "half_sum": "", "sum": "2"}[cost.data.convention]
        weights = ("z_i" if cost.standardised else "x_i"), ""
        for name, weight, summed, up in zip("wb", weights, self.summed, (0.75, 0.25), strict=True):
            slope = f"[slope: (partial J)/(partial {name})]"
            if summed() > 0.5:
                slope = f"[slope: {share} sum] [gap: (f(x_i) - y_i)] thin {weight}"
            source = f"[{name}: {name}] <- [{name}: {name}] - [alpha: alpha] thin {slope}"
            pen.math(source, self._box.at(0.01, up), BODY, 1, abs(2 * summed() - 1), self._box.width)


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
