"""Where the camera stands, and where the words go."""

from dataclasses import astuple, dataclass, replace
from typing import Self

import numpy as np

from gdclips.stage import Layout, Region, Surface, SurfaceView, Value, Window, padded
from gdmath import Trajectory, minimum_below
from gdmath.objective import Array

from .study import RECORDED, Ravine, Study

DIMMED = 0.22
"""The strength of a map's colours, so that paths and words stand out."""


@dataclass(frozen=True)
class _Numbers:
    def toward(self, other: Self, t: float) -> Self:
        return type(self)(*(a + t * (b - a) for a, b in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class Stand(_Numbers):
    """Of a valley in the frame. Its bottom is at (`centre`, `axis`), and 1 from there it has risen by `bend`."""

    left: float
    right: float
    centre: float
    axis: float
    unit: float
    bend: float
    arrows_at: float
    arrow_unit: float
    headroom: float = 0
    """Its walls stop so much lower, to keep clear of the rules."""


@dataclass(frozen=True)
class Rows(_Numbers):
    """Of a pile in the frame. Its chain starts at `origin`, and a push of 1 is `unit` long."""

    origin: float
    unit: float
    middle: float
    top: float
    bottom: float


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._frame, safe = study, layout.frame, layout.safe
        self.safe = safe
        if layout.aspect == "16:9":
            self.column = replace(safe, left=safe.right - 4.9)
            self.scores = self.column.inset(bottom=0 if study.ravine else 1.1)
            self._map = replace(safe, right=self.column.left + (0.3 if study.ravine else -0.2))
        else:
            self.column, self.scores = safe, safe.inset(1.1, 1.1)
            self._map = safe.inset(top=2, bottom=1.2)
        self.scores = replace(self.scores, top=self.scores.bottom + 1.3)
        self.panels = safe.columns(7, 5.6, gap=0.5)
        """For the direction along the ravine, and for the one across it."""
        self.slider = replace(safe.inset(left=3.2, right=0.6), bottom=safe.bottom + 0.7)
        self.wishes = [self.panels[0].at(0.6, 0.58), self.panels[1].at(0.5, 0.93)]
        self.dial = replace(safe, left=-3.7, right=-0.1, top=safe.bottom + 0.8, bottom=safe.bottom + 0.2)
        self.morals = [self.line(0, self.compared(side).middle) for side in (0, 1)]

    def line(self, number: float, x: float | None = None) -> tuple[float, float]:
        """For a formula, by default beside the map."""
        return self.column.at(0.5, 0)[0] if x is None else x, self.safe.top - 0.35 - 0.75 * number

    def ground(self, is_a_map: bool) -> Surface:
        study, box = self._study, self.safe.inset(top=0.9)
        region = Region.of_paths(study.shown[:1])
        if is_a_map:
            ground = Surface(self.map_of(Surface(box, region)), region)
            ground.skin, ground.rings = Value(DIMMED), Value(3 * DIMMED)
        elif study.ravine:
            reach = 1.15 * np.abs(study.plain.points - study.ravine.bottom).max(axis=0)
            w, b = (study.ravine.bottom + np.outer([-1, 1], reach)).T
            region = replace(region, w=padded(w, 0), b=padded(b, 0))
            view = Surface(box, region).from_the_side(
                box.inset(bottom=-0.1, top=-0.2), -64, 50, tallness=0.2, is_equal=True
            )
            ground = Surface(view, region)
        else:
            ground = Surface(box, region)
        ground.axes = Value(float(not study.ravine))  # No place in a ravine is spoken of by its numbers.
        return ground

    def map_of(self, ground: Surface) -> SurfaceView:
        """With both paths in view, and the bottom that they make for."""
        runs = self._study.shown
        start = runs[0].points[0]
        bottom = minimum_below(runs[0].objective, start)
        points = np.vstack([start if bottom is None else bottom, *(run.points for run in runs)])
        size = max(np.ptp(points, axis=0).max(), 1e-6 * np.abs(points).max())
        margin = 0.05 * size if size > 1e-12 else 1
        w, b = np.transpose([points.min(axis=0) - margin, points.max(axis=0) + margin])
        box = self._map.inset(left=-0.9, bottom=-0.5) if self._study.ravine else self._map
        return ground.from_above(box, Window(padded(w, 0), padded(b, 0)), self._frame)

    def beside(self, ravine: Ravine, side: int) -> Stand:
        """The two valleys share their scales, and the gentle one leaves room for the rule."""
        plain, panel, axis = self._study.plain, self.panels[side], self.safe.bottom + 1.7
        reach = np.abs(ravine.shadows(plain.points[: RECORDED + 1])).max(axis=0)
        unit = min(0.72 * self.panels[0].width / reach[0], 0.34 * self.panels[1].width / reach[1])
        costs = np.multiply(ravine.curvatures, reach**2)
        bend = ravine.curvatures[side] * (self.safe.top - axis) / max(costs * (3.6, 1.65))
        centre, above = panel.at((0.8, 0.5)[side], 0)[0], axis + bend * reach[side] ** 2 + (1.3, 0)[side]
        return Stand(panel.left, panel.right, centre, axis, unit, bend, above, plain.alpha * unit)

    def gentle_alone(self, ravine: Ravine) -> Stand:
        """It holds the whole swing of a run that forgets nothing."""
        run, axis, rim = self._study.unfading, self.safe.bottom + 0.7, self.safe.top - 4.6
        reach, largest = abs(ravine.shadows(run.points[0])[0]), np.abs(run.directions @ ravine.ways[0]).max()
        bend = (rim - axis) / reach**2
        return Stand(self._frame.left, self._frame.right, 0, axis, 4.7 / reach, bend, rim + 1.45, 3.9 / largest)

    def steep_alone(self, ravine: Ravine, run: Trajectory, step: int, is_far: bool = False) -> Stand:
        """At that step, the run lands well up the wall. Each arrow is as long as its step."""
        axis, landing, reach = self.safe.bottom + 1.7, self.safe.top - 2.5, abs(ravine.shadows(run.points[step])[1])
        width, headroom = (2.8, 1.4) if is_far else (4.3, 0)
        unit, bend = width / reach, (landing - axis) / reach**2
        return Stand(self._frame.left, self._frame.right, 0, axis, unit, bend, landing, run.alpha * unit, headroom)

    def _rows(self, origin: float, unit: float, middle: float, lines_above: int) -> Rows:
        return Rows(origin, unit, middle, self.safe.top - 1.15 - 0.8 * lines_above, self.safe.bottom + 0.9)

    def recorded(self, pushes: Array, side: int) -> Rows:
        """Side by side, on one scale."""
        tips = np.cumsum(np.pad(pushes, ((0, 0), (1, 0))), axis=1)
        widths = np.maximum(np.ptp(tips, axis=1), np.abs(pushes).max(axis=1))
        unit = 11.2 / widths.sum() if widths[0] < widths[1] else 5.4 / widths[0]
        middle = (-1, 1)[side] * (6.1 - max(unit * widths[side], 4) / 2)
        return self._rows(middle - unit * (tips[side].min() + tips[side].max()) / 2, unit, middle, 1)

    def unfaded(self) -> Rows:
        return self._rows(-3.7, 9.9 / RECORDED, 0, 0)

    def alone(self, side: int) -> Rows:
        """The series of pushes that agree, or of those that flip, as large as the first can be."""
        unit = 10.4 * (1 - self._study.beta)
        return self._rows((-4.3, 0.4 - unit / 2)[side], unit, 0, 0)

    def compared(self, side: int) -> Rows:
        unit = min(3.6, 7.2 * (1 - self._study.beta))
        return self._rows((-6.1, 4.3 - unit / 2)[side], unit, (-2.9, 4.1)[side], 1)
