"""Where the camera stands, and where the words go."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, Layout, Region, Surface, SurfaceView, Value, Window, padded
from gdmath import Trajectory, minimum_below

from .study import RECORDED, Split, Study


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._frame, safe = study, layout.frame, layout.safe
        self.safe, self.is_wide = safe, layout.aspect == "16:9"
        if self.is_wide:
            column = replace(safe, left=safe.right - 4.3).inset(bottom=1.2)
            self.rules, self.dial, self.scores = column.rows(2, 1.8, 1.6, gap=0.3)
            self._map = replace(safe, right=column.left - 0.2)
        elif layout.aspect == "1:1":
            top, self._map = safe.rows(1.7, 5.3, gap=0.2)
            self.scores, self.rules = top.columns(1, 1, gap=0.3)
            self.dial = self.scores
        else:
            self.rules, self._map, self.dial, self.scores = safe.rows(2.1, 6.4, 1.5, 1.7, gap=0.3)
        self.panels = safe.columns(7, 5.6, gap=0.5)
        """For the direction along the valley, and for the one across it."""
        self.low_axis, self.high_axis = safe.bottom + 2, safe.top - 0.29 * safe.height
        self.wide_dial = Box(-3.5, 3.5, safe.bottom, safe.bottom + 1.3)
        self.rows = replace(safe, top=self.high_axis - 0.95).inset(bottom=0.85)
        """From the newest arrow down to the sum of them all."""
        left, right = self.panels
        self.titles = [(panel.at(0.5, 0)[0], self.high_axis - 0.3) for panel in self.panels]
        self.wishes = [left.at(0.62, 0.6), right.at(0.5, 0.95)]
        y = self.rows.at(0, 0.4)[1] if study.beta == 0.5 else self.rows.bottom - 0.52
        self.gains = [(left.left + (2 if study.beta == 0.5 else 1), y), (right.left + 1.5, y)]
        """Where the chains leave room."""

    def line(self, number: int, is_on_the_map: bool = True) -> tuple[float, float]:
        """For the rules and the settings. Away from the map, they stand over the gentle valley."""
        if is_on_the_map:
            return self.rules.at(0.5, 0.83 - 0.34 * number)
        return -2.3 if self._study.ravine else 0, self.safe.top - 0.35 - 0.72 * number

    def ground(self, is_a_map: bool) -> Surface:
        study, box = self._study, self.safe.inset(top=0.9)
        region = Region.of_paths(study.shown[:1])
        if is_a_map:
            return Surface(self.map_of(Surface(box, region), *study.shown), region)
        if not (study.ravine and study.split):
            return Surface(box, region)
        reach = 1.15 * np.abs(study.plain.points - study.split.centre).max(axis=0)
        w, b = (study.split.centre + np.outer([-1, 1], reach)).T
        region = replace(region, w=padded(w, 0), b=padded(b, 0))
        view = Surface(box, region).from_the_side(box.inset(bottom=-0.95), -52, 58, tallness=0.24, is_equal=True)
        ground = Surface(view, region)
        ground.axes = Value(0.0)  # The two cuts show its directions.
        return ground

    def map_of(self, ground: Surface, *runs: Trajectory) -> SurfaceView:
        """With these paths in view, and the bottom that they make for."""
        start = runs[0].points[0]
        bottom = minimum_below(runs[0].objective, start)
        points = np.vstack([start if bottom is None else bottom, *(run.points for run in runs)])
        size = max(np.ptp(points, axis=0).max(), 1e-6 * np.abs(points).max())
        margin = 0.05 * size if size > 1e-12 else 1
        w, b = np.transpose([points.min(axis=0) - margin, points.max(axis=0) + margin])
        return ground.from_above(self._map, Window(padded(w, 0), padded(b, 0)), self._frame)

    def axes(self, split: Split) -> tuple[float, list[float]]:
        """The length of 1 in both panels, and where the centre of the split stands in each."""
        along, across = np.abs(split.shadows(self._study.plain.points[: RECORDED + 1])).max(axis=0)
        left, right = self.panels
        shares = (0.72, 0.8) if self._study.ravine else (0.42, 0.5)
        unit = min(shares[0] * left.width / along, 0.34 * right.width / across)
        return unit, [left.at(shares[1], 0)[0], right.at(0.5, 0)[0]]

    def stand(self, axis: float) -> tuple[float, float]:
        """The height of the valleys' axis, and the length of 1 in cost. The gentle one leaves room for the rule."""
        study, is_high = self._study, axis == self.high_axis
        if not (study.ravine and study.split):
            return axis, 0
        gentle, steep = np.multiply(study.ravine, study.split.shadows(study.plain.points[0]) ** 2) / 2
        return axis, float((self.safe.top - axis) / max((1.05 if is_high else 1.65) * steep, 3.2 * gentle))
