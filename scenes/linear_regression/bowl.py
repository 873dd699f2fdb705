"""The bowl, and what is drawn on it and under it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage import (
    SMALL,
    Ball,
    Box,
    Figure,
    Pen,
    Region,
    Surface,
    SurfaceView,
    Value,
    Window,
    active_layout,
    ease,
    padded,
    through,
)
from gdmath import Function, Objective
from gdmath.objective import Array

from .study import RIM, Study

TROUGH_INKS = "run1", "run3"
_FLOOR = 1.2
"""Its radius, in units of `Study.reach`."""
_RIDGE_AT, _RIDGE_WIDTH, _RIDGE_HEIGHT = 0.1, 0.18, 0.5
DIPS = -0.25, 0.44
"""On either side of the imagined ridge. These are all shares of the bowl's radius or height."""


class Bowl(Surface):
    """The cost of the first `joined` examples. Its floor is at a cost of zero, so that heights are costs.

    As `feared` goes to 1, an imagined ridge parts it into two dips. `caveat` goes under its side views.
    """

    def __init__(self, box: Box, study: Study, caveat: str) -> None:
        self.study, self.box, self.joined = study, box, Value(float(len(study.order)))
        w, b = study.ring(RIM).T
        self.region, self._caveat = Region(study.cost, padded(w, 0.04), padded(b, 0.04)), caveat
        super().__init__(self.side_view(), self.region, cost=self._ground)
        self.axes, self.feared = Value(0.0), Value(0.0)

    def _ground(self) -> Objective:
        cost, view = self.study.cost_of_first(self.joined()), self.camera.initial
        if not (height := self.feared() * _RIDGE_HEIGHT * view.heights[1]):
            return cost
        best, radius = self.study.best, view.across_and_depth(self.sideways(1))[0]
        rates = view.across_and_depth(best + np.eye(2))[0] / radius / _RIDGE_WIDTH

        def off_the_ridge(w: Array, b: Array) -> Array:
            return np.asarray(rates[0] * (w - best[0]) + rates[1] * (b - best[1]) - _RIDGE_AT / _RIDGE_WIDTH)

        def ridged(w: Array, b: Array) -> Array:
            return np.asarray(cost.cost(np.stack([w, b], axis=-1)) + height * np.exp(-(off_the_ridge(w, b) ** 2)))

        def slopes(w: Array, b: Array) -> list[ArrayLike]:
            off, own = off_the_ridge(w, b), cost.gradient(np.stack([w, b], axis=-1))
            return [own[..., knob] - 2 * height * off * np.exp(-(off**2)) * rates[knob] for knob in (0, 1)]

        return Function(ridged, slopes, ("w", "b"))

    def sideways(self, share: ArrayLike) -> Array:
        """The line this share of the way from the bottom to the rim, on the viewer's right."""
        rim = self.study.ring(RIM)
        rightmost = rim[self.camera.initial.across_and_depth(rim)[0].argmax()]
        return np.asarray(self.study.best + np.multiply.outer(share, rightmost - self.study.best))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        view = replace(self.camera(), window=self.region.window)
        at = view.project(self.study.ring(RIM), 0)[:, 0].min() - 0.4, self.box.at(0, 0.03)[1]
        pen.text(self._caveat, at, "muted", SMALL, (1, 0), ease(view.tilt / 10 - 4))

    def _levels(self, view: SurfaceView) -> list[tuple[float, float]]:
        """A map needs more rings, for some to close in so narrow a valley. They hold during a zoom."""
        if view.solidity > 0.5:
            return super()._levels(view)
        doublings, part = divmod(float(np.log2(view.heights[1] ** 0.5 / 20)), 1)
        return [(number * 2**doublings, 1 - part * (number % 2)) for number in range(1, 41)]

    def side_view(self, box: Box | None = None) -> SurfaceView:
        """The valley lies broadside, with the start on the far wall."""
        study, rim = self.study, self.study.ring(RIM)
        top = float(study.cost.cost(rim[0]))
        view = SurfaceView(Box(0, 1, 0, 1), self.region.window, active_layout().frame, heights=(0, top), tilt=56)
        turns = [each for each in (45, -45, 135, -135) if study.correlation * np.tan(np.radians(each)) > -0.3]
        turn = max(turns, key=lambda each: float(replace(view, turn=each).across_and_depth(study.start)[1]))
        across, depth = (float(np.ptp(each)) for each in replace(view, turn=turn).across_and_depth(rim))
        stretch = float(np.clip(0.48 * across / depth, 1, 6))
        view = replace(view, turn=turn, stretch=stretch, stretched_at=turn, rise=0.6 * across)
        return self._fitted(view, box or self.box)

    def _fitted(self, view: SurfaceView, box: Box) -> SurfaceView:
        outline = np.vstack([self.study.ring(RIM), self.study.ring(_FLOOR)])
        return view.fitted(outline, np.repeat([view.heights[1], 0], len(outline) // 2), box)

    def facing(self, knob: int, box: Box) -> SurfaceView:
        """Square to the slices along this knob, and lower, so that a tangent is not nearly upright."""
        view = self.side_view()
        across, depth = view.across_and_depth(self.study.turned(self.study.best, knob, 1))
        turn = view.turn - float(np.degrees(np.arctan(depth / across)))
        return self._fitted(replace(view, turn=turn, tilt=76, rise=0.55 * view.rise), box)

    def as_a_map(self, window: Window | None = None, is_beside: bool = False) -> SurfaceView:
        """To scale, and coloured out to its edges: those of the frame, or of the bowl's side of it."""
        layout = active_layout()
        box, area = layout.safe.inset(top=0.1, bottom=0.05), layout.frame
        if is_beside:
            box, area = replace(box, left=self.box.left + 0.2).inset(top=1.3), replace(area, left=self.box.left + 0.1)
        view = self.from_above(box, window, area, percentile=100)
        return replace(view, heights=(0, view.heights[1]))

    def map_of(self, points: Array, margin: float = 0.2) -> SurfaceView:
        w, b = points.T
        return self.as_a_map(Window(padded(w, margin), padded(b, margin)), is_beside=True)

    def drawn_back(self, point: Array) -> SurfaceView:
        """Far enough for the bowl to hold this point."""
        view, study = self.side_view(), self.study
        scale = max(float(np.hypot(*study.offsets(point))) / study.reach, 1)
        w, b = (padded(span, (scale - 1) / 2) for span in (view.window.x, view.window.y))
        top = float(study.cost.cost(study.line(RIM * scale, 0)))
        return replace(view, window=Window(w, b), heights=(0, top))

    def on_the_floor(self, points: Array) -> Array:
        return self.at_height(points, 0)


def paint_floor(pen: Pen, bowl: Bowl) -> None:
    """A grid along w and b, and an arrow for each knob."""
    study, strength = bowl.study, ease(2 * bowl.camera().solidity - 1)
    grid = np.stack(np.meshgrid(np.linspace(-0.1, 1.1, 241), np.linspace(-0.1, 1.1, 25)), axis=-1)
    points = bowl.region.points(np.vstack([grid, grid[..., ::-1]]))
    is_inside = np.linalg.norm(study.offsets(points), axis=-1) < _FLOOR * study.reach
    ends = np.array([row[inside][[0, -1]] for row, inside in zip(points, is_inside, strict=True) if inside.any()])
    pen.segments(bowl.on_the_floor(ends.reshape(-1, 2, 2)), "muted", 1.4, 0.3 * strength, "floor")
    pen.line(bowl.on_the_floor(study.ring(_FLOOR)), "muted", 1.6, 0.45 * strength, "floor")
    bowl.paint_compass(pen, (bowl.box.right - 2.3, bowl.box.bottom + 0.25), strength)


def paint_post(pen: Pen, bowl: Bowl, ball: Ball) -> None:
    foot = bowl.on_the_floor(ball.point)
    pen.line([foot, ball.place], "cost", 7)
    pen.dots(foot, "text", 0.08)


class Tries(Figure):
    """A dot at the cost of each of the first `count` lines tried."""

    def __init__(self, bowl: Bowl) -> None:
        super().__init__()
        self._bowl, self.count = bowl, Value(1.0)

    def paint(self, pen: Pen) -> None:
        points = self._bowl.study.tries[: int(self.count())]
        places, depths = self._bowl.locate(points), self._bowl.camera().across_and_depth(points)[1]
        is_bold = (depths > 0) | (np.arange(len(points)) < 12)
        pen.dots(places[is_bold], "cost", 0.07, layer="marks")
        pen.dots(places[~is_bold], "cost", 0.05, 0.5, "marks")


class Trough(Figure):
    """The cost of one example. Its `sides` grow from the lines that pass through that example."""

    def __init__(self, bowl: Bowl, number: int) -> None:
        super().__init__()
        self._bowl, self._number, self.sides = bowl, number, Value(0.0)

    def paint(self, pen: Pen) -> None:
        study, ink = self._bowl.study, TROUGH_INKS[self._number]
        misses, along = np.meshgrid(np.linspace(-1, 1, 25) * 1.05 * self.sides(), np.linspace(-0.9, 0.9, 7))
        heights = study.cost.data.cost_factor * (misses * study.reach) ** 2 / 2
        ribs = self._bowl.at_height(study.in_trough(self._number, misses, along), heights)
        near, far = ribs[0], ribs[-1]
        for strip, miss in enumerate(misses[0, 1:]):
            corners = [near[strip], near[strip + 1], far[strip + 1], far[strip]]
            pen.fill(corners, ink, 0.26 - 0.14 * abs(miss), "ground")
        pen.segments(np.vstack([through(rib) for rib in ribs[1:-1]]), ink, 1.6, 0.4, "ground")
        pen.line([*near, *far[::-1], near[0]], ink, 3, 0.9, "ground")
        pen.line([near[12], far[12]], ink, 7)


class String(Figure):
    """Taut between two points of the ground. Where the ground breaks through it, that is marked.

    `layered` parts the sag under it into each example's share.
    """

    def __init__(self, bowl: Bowl, ends: Array, other_ends: Array | None = None) -> None:
        super().__init__()
        self._bowl, self._ends, self._other_ends = bowl, ends, ends if other_ends is None else other_ends
        self.grown, self.slid, self.layered = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        first, last = self._ends + self.slid() * (self._other_ends - self._ends)
        ground = self._bowl.locate(np.linspace(first, last, 61))
        string = np.linspace(ground[0], ground[-1], 61)
        if self.layered():
            self._paint_layers(pen, string, ground, last - first)
        drawn = 1 + int(60 * self.grown())
        ground, string, ends = ground[:drawn], string[:drawn], ground[[0, -1]]
        ink = "trouble" if np.any(ground[:, 1] > string[:, 1] + 0.01) else "text"
        if ink == "trouble":
            pen.fill([*np.maximum(ground, string), *string[::-1]], ink, 0.75, "ground")
        else:
            pen.segments(np.stack([string, ground], axis=1)[::4], ink, 2, 0.45 * (1 - self.layered()))
        pen.line(ground, ink, 4)
        pen.line(string, "text", 8)
        pen.dots(ends, "text", 0.11)

    def _paint_layers(self, pen: Pen, string: Array, ground: Array, change: Array) -> None:
        """An example's sag goes as the square of how much its miss changes from end to end."""
        study = self._bowl.study
        sags = study.weights(self._bowl.joined()) * (change[0] * study.cost.x[study.order, 0] + change[1]) ** 2
        shares = np.r_[0, np.cumsum(sags[sags > 0])] / sags.sum()
        edges = string + shares[:, None, None] * (ground - string)
        for number, (upper, lower) in enumerate(pairwise(edges)):
            ink = TROUGH_INKS[number] if number < 2 else "text"
            strength = 0.9 if number < 2 else 0.25 + 0.35 * (number % 2)
            pen.fill([*upper, *lower[::-1]], ink, strength * self.layered(), "ground")
