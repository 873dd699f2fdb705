"""The bowl, and what is drawn on it and under it."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Ball, Box, Figure, Pen, Region, Surface, SurfaceView, Value, Window, ease, padded
from gdclips.stage.layout import active_layout
from gdclips.stage.shapes import through
from gdmath.objective import Array

from .study import RIM, Study

TROUGH_INKS = "run1", "run3"
_FLOOR = 1.2
"""Its radius, in units of `Study.reach`."""


class Bowl(Surface):
    """The cost of the first `joined` examples. Its floor is at a cost of zero, so that heights are costs."""

    def __init__(self, box: Box, study: Study) -> None:
        self.study, self.box, self.joined = study, box, Value(float(len(study.order)))
        w, b = study.ring(RIM).T
        region = Region(study.cost, padded(w, 0.04), padded(b, 0.04))
        super().__init__(box, region, cost=lambda: study.cost_of_first(self.joined()))
        self.axes = Value(0.0)

    def _first_view(self, box: Box) -> SurfaceView:
        return self.side_view()

    def side_view(self, swing: float = 0) -> SurfaceView:
        """The valley lies broadside, with the start on the far wall."""
        study, rim = self.study, self.study.ring(RIM)
        top = float(study.cost.cost(rim[0]))
        view = SurfaceView(Box(0, 1, 0, 1), self.region.window, active_layout().frame, heights=(0, top), tilt=56)
        turns = [each for each in (45, -45, 135, -135) if study.correlation * np.tan(np.radians(each)) > -0.3]
        turn = max(turns, key=lambda each: float(replace(view, turn=each).across_and_depth(study.start)[1]))
        across, depth = (float(np.ptp(each)) for each in replace(view, turn=turn).across_and_depth(rim))
        stretch = float(np.clip(0.48 * across / depth, 1, 6))
        view = replace(view, turn=turn + swing, stretch=stretch, stretched_at=turn, rise=0.6 * across)
        outline = np.vstack([rim, study.ring(_FLOOR)])
        return view.fitted(outline, np.repeat([top, 0], len(rim)), self.box)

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
    (w, far_w), (b, far_b) = bowl.camera().window.x, bowl.camera().window.y
    ways = bowl.on_the_floor(np.array([(far_w, b), (w, far_b)])) - bowl.on_the_floor(np.array([w, b]))
    ways *= 0.85 / np.hypot(*ways.T)[:, None]
    corner = np.add((bowl.box.right - 1.35, bowl.box.bottom + 0.55), -ways.sum(axis=0) / 3)
    for name, way in zip("wb", ways, strict=True):
        pen.arrow(corner, corner + way, name, 0.045, strength)
        pen.text(name, corner + 1.28 * way, name, BODY, opacity=strength, has_halo=True)


def paint_slope(pen: Pen, ball: Ball, say: Phrases) -> None:
    """The steepest one, where the ball last landed."""
    slope = float(np.hypot(*ball.run.gradients[ball.steps_done]))
    pen.text(say("slope", slope=brief(slope, 2)), ball.place + (0.25, 0.3), "text", BODY, (1, 0), has_halo=True)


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
    """A straight line between two points of the ground, with the gap below it."""

    def __init__(self, bowl: Bowl) -> None:
        super().__init__()
        self._bowl, self.grown, self.slid = bowl, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        bowl, slid = self._bowl, self.slid()
        ends = bowl.study.in_trough(0, [0.95, -0.7 - 0.3 * slid], [0.3 - 0.6 * slid, 0.3 + 0.3 * slid])
        ground = bowl.locate(np.linspace(ends[0], ends[1], 41))
        string = np.linspace(ground[0], ground[-1], 41)
        drawn = 1 + int(40 * self.grown())
        pen.line(ground[:drawn], "text", 3, 0.7)
        pen.segments(np.stack([string, ground], axis=1)[:drawn:3], "text", 2, 0.45)
        pen.line(string[:drawn], "text", 8)
        pen.dots(ground[[0, -1]], "text", 0.11)


class Slice(Figure):
    """The bowl cut through the start along one knob. `touched` grows the tangent there."""

    def __init__(self, bowl: Bowl, knob: int) -> None:
        super().__init__()
        self._bowl, self._knob, self.touched = bowl, knob, Value(0.0)

    @property
    def swing(self) -> float:
        """Of the camera, to see the cut more from its side."""
        study, view = self._bowl.study, self._bowl.side_view()
        across, depth = view.across_and_depth(study.turned(study.best, self._knob, 1))
        return float(-np.copysign(32, across * depth))

    def paint(self, pen: Pen) -> None:
        bowl, study, ink = self._bowl, self._bowl.study, "wb"[self._knob]
        way = study.turned(study.start, self._knob, 1) - study.start
        points = study.start + np.linspace(-2.3, 2.3, 300)[:, None] * way
        curve = bowl.locate(points[bowl.cost_at(points) <= bowl.camera().heights[1]])
        pen.fill(curve, ink, 0.16, "ground")
        pen.line(curve, ink, 5)
        nudges = np.outer([-0.3, 0.12], way) * np.copysign(self.touched(), study.run.gradients[0, self._knob])
        tangent = bowl.at_height(study.start + nudges, study.run.costs[0] + nudges @ study.run.gradients[0])
        pen.line(tangent, "background", 16, self.touched())
        pen.line(tangent, "slope", 10, self.touched())


class Steepest(Figure):
    """On the map: the start's ring, a move for each knob in proportion to its slope, and their sum."""

    def __init__(self, bowl: Bowl, ring_name: str) -> None:
        super().__init__()
        self._bowl, self._ring_name = bowl, ring_name
        self.along_w, self.along_b, self.summed = Value(0.0), Value(0.0), Value(0.0)
        study, slopes = bowl.study, bowl.study.run.gradients[0]
        self._radius = float(np.hypot(*study.offsets(study.start))) / study.reach
        self._move = np.zeros(2)
        if study.has_a_slope:  # It ends short of the lowest point in its direction.
            way = slopes / np.hypot(*slopes)
            self._move = -0.8 * slopes / (way @ study.cost.hessian(study.start) @ way)

    def close_up(self, box: Box) -> SurfaceView:
        middle, half = self._bowl.study.start + 0.3 * self._move, 1.0 * np.hypot(*self._move)
        w, b = (padded([each - half, each + half], 0) for each in middle)
        return self._bowl.from_above(box, Window(w, b))

    def paint(self, pen: Pen) -> None:
        bowl, start = self._bowl, self._bowl.study.start
        tail, tip = bowl.locate([start, start + self._move])
        corner, down = np.array([tip[0], tail[1]]), (tip - tail) / np.hypot(*(tip - tail))
        level, tilt = bowl.study.offsets(start)
        angles = np.arctan2(tilt, level) + np.pi * np.linspace(-1, 1, 401) ** 3
        ring = bowl.study.line(self._radius * np.cos(angles), self._radius * np.sin(angles))
        pen.segments(bowl.path(ring), "cost", 7)
        pen.text(self._ring_name, tail - 0.25 * down, "text", BODY, tuple(-down), has_halo=True)
        pen.arrow(tail, tail + self.along_w() * (corner - tail), "w", 0.08)
        pen.arrow(corner, corner + self.along_b() * (tip - corner), "b", 0.08)
        pen.arrow(tail, tail + self.summed() * (tip - tail), "text", 0.1)
        aside = np.array([-down[1], down[0]])
        aside *= -np.copysign(1, aside @ (corner - tail))
        pen.line(tail + 0.42 * np.array([down, down + aside, aside]), "text", 3.5, self.summed())
