"""The data, the bump that is fitted to them, and its cost as a post."""

import numpy as np

from gdclips.stage import BODY, LARGE, Ball, Box, Figure, Follower, Pen, Plot, Surface, Value, Viewport, ease
from gdmath.objective import Array

from .experiment import bump, humps

X = np.linspace(-6, 6, 25)
_SAMPLES = 5, 11
"""The points whose squares come first. At the default start, the curve is under one and over the other."""
_TALLEST_POST = 2.6
"""The cost that fills the post's box."""


class Data(Plot):
    """As `swept` goes from 0 to 1, a swell runs along the points."""

    def __init__(self, viewport: Viewport) -> None:
        super().__init__(viewport, "")
        self.swept = Value(0.0)

    def paint(self, pen: Pen) -> None:
        box = self.camera().box
        pen.line(self.at(self.camera().window.x, 0), "muted", 2, layer="ground")
        swell = bump(X, 20 * self.swept() - 10, 0.8)
        for place, extra in zip(self.at(X, humps(X)), swell, strict=True):
            pen.dots(place, "text", (0.03 + 0.005 * box.width) * (1 + extra))


class Bump(Follower):
    """The model at a ball's setting. Its other values show its knobs, and its misses."""

    def __init__(self, data: Data, ball: Ball, is_dashed: bool = False) -> None:
        super().__init__(ball)
        self._data, self._ink, self._is_dashed = data, ball.ink, is_dashed
        self.w_knob, self.b_knob, self.misses = Value(0.0), Value(0.0), Value(0.0)

    def miss_ends(self) -> tuple[Array, Array]:
        return self._data.at(X, humps(X)), self._data.at(X, bump(X, *self.point))

    def paint(self, pen: Pen) -> None:
        (w, b), x, present = self.point, np.linspace(-6, 6, 161), self.present()
        if self.misses():
            points, guesses = self.miss_ends()
            ends = np.stack([points, points + self.misses() * (guesses - points)], axis=1)
            pen.segments(ends, "gap", 2 + 0.3 * self._data.camera().box.width, present)
        curve = self._data.at(x, bump(x, w, b))
        pen.fill(curve, self._ink, 0.12 * present, "ground")
        (pen.broken if self._is_dashed else pen.segments)(np.stack([curve[:-1], curve[1:]], 1), self._ink, 6, present)
        foot, peak = self._data.at(w, [0, b])
        below = foot - (0, 0.42)
        pen.text("w", below, "w", LARGE, opacity=self.w_knob())
        pen.arrow(below + [(-0.35, 0), (0.35, 0)], below + [(-1, 0), (1, 0)], "w", 0.05, self.w_knob())
        pen.arrow(foot, peak, "b", 0.06, self.b_knob())
        pen.text("b", peak, "b", LARGE, (0, 1), self.b_knob())


class Post(Figure):
    """Two misses are `squared`, and then all are `stacked` into a post. That is then `planted` on the floor."""

    def __init__(self, model: Bump, land: Surface, box: Box, name: str) -> None:
        super().__init__()
        self._model, self._land, self._box, self._name = model, land, box, name
        self.squared, self.stacked, self.named, self.planted = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, model, t = self._box, self._model, self.planted()
        height = box.height * model.cost / _TALLEST_POST
        if self.stacked() < 1:
            self._paint_squares(pen, height)
            return
        ends = np.array([box.at(0.5, 0), (box.at(0.5, 0)[0], box.bottom + height)])
        if t:
            ends += t * (self._land.at_height([model.point] * 2, np.array([0, model.cost])) - ends)
        half = np.array([(1 - t) * box.width / 2 + t * 0.07, 0])
        pen.rectangle(ends[0] - half, ends[1] + half, "cost")
        pen.dots(ends[0], "text", 0.09, t)
        pen.text(self._name, ends[1] + (0, 0.1), "cost", BODY, (0, 1), self.named(), has_halo=True)

    def _paint_squares(self, pen: Pen, height: float) -> None:
        """Each becomes a slab whose share of the post is its share of their area."""
        points, guesses = self._model.miss_ends()
        sides, box = np.abs(points - guesses)[:, 1], self._box
        levels = box.bottom + height * np.r_[np.cumsum(sides[::-1] ** 2)[::-1], 0] / np.sum(sides**2)
        for index, side in enumerate(sides):
            x, low = np.minimum(points[index], guesses[index])
            # In a wave, so that only a few are squares at any time.
            turn = 8 * self.stacked() - 6 * (1 - index / len(sides))
            grown = self.squared() if index in _SAMPLES else ease(2 * turn)
            if not grown:
                continue
            left, right = sorted([x, x + (-1 if index == _SAMPLES[0] else 1) * grown * side])
            square = np.array([(left, low), (right, low + side)])
            slab = np.array([(box.left, levels[index + 1]), (box.right, levels[index])])
            t = ease((turn - 0.5) / 1.5)
            (left, low), (right, top) = square + t * (slab - square)
            pen.rectangle((left, low), (right, top), "gap", 0.25 * (1 - t))
            pen.rectangle((left, low), (right, top), "cost", t**3)
            pen.line([(left, low), (right, low), (right, top), (left, top), (left, low)], "gap", 1.5, 0.7 * (1 - t))


class Floor(Figure):
    """The (w, b) plane under the landscape. As `tried` goes to 1, a post rises at every crossing."""

    def __init__(self, land: Surface) -> None:
        super().__init__()
        self._land = land
        self.tried, self.posts = Value(0.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        points, costs = self._land.region.grid(25, 11)
        feet = self._land.at_height(points, 0)
        lines = np.vstack([feet[::2, [0, -1]], feet[[0, -1], ::2].swapaxes(0, 1)])
        pen.segments(lines, "muted", 1.6, 0.45, "floor")
        grown = (2 * self.tried() - np.linspace(0, 1, len(points))[:, None] + 0 * costs).clip(0, 1)
        tops = self._land.at_height(points, grown * costs)[grown > 0]
        pen.segments(np.stack([feet[grown > 0], tops], axis=1), "cost", 2, 0.3 * self.posts(), "ground")
        pen.dots(tops, "cost", 0.045, self.posts(), "ground")
