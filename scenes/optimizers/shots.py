"""The map fills the frame, with equal scales. The rule lies over its top, and the step counts beside the paths."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.stage import Box, ContourMap, Layout, Region, SurfaceView, Window, padded
from gdmath import Trajectory
from gdmath.objective import Array

from .study import FIRST, WORKED, Study, rulers_of


def _window(points: Array, margin: float) -> Window:
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)
    w, b = (middle + np.c_[[-0.5, 0.5]] * np.maximum(size, 0.3 * size.max())).T
    return Window(padded(w, margin), padded(b, margin))


class Shots:
    """`close` is a view of each ravine with room for the rulers, and `race` has room for every run's card."""

    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._frame, safe = study, layout.frame, layout.safe
        self._safe, self.is_wide = safe, safe.width > 1.2 * safe.height
        window = _window(self._points_of(study.runs, study.last), 0.1)
        self.region = Region(study.runs[0].objective, window.x, window.y, () if study.goal is None else (study.goal,))
        self._ground = ContourMap(safe, self.region)

        # The rulers' numbers lie uphill of the start, so the cards and the compass go downhill.
        is_right, is_high = study.runs[0].gradients[0] > 0
        self.heading = safe.inset(bottom=safe.height - 0.8)
        self.compass = safe.left + 0.3 if is_right else safe.right - 1.9, safe.bottom + 0.3
        margins = (0.1, 2) if is_high else (0.5, 1)
        if self.is_wide:
            self.heading = replace(self.heading, left=-2.7, right=3.2)
            self.corner = safe.inset(9.85 * (not is_right), 9.85 * is_right, safe.height - 3.5).rows(1, 1, gap=0.08)
            self.panel = replace(safe, left=1.7, top=self.heading.bottom - 0.1)
            beside, self._box = safe.inset(right=4.9, top=0.95), safe.inset(3.4, 3.45, *margins)
        else:
            low = self.heading.bottom - (1.8 if safe.height > 9 else 1.05)
            self.corner = replace(safe, top=self.heading.bottom - 0.08, bottom=low).columns(1, 1, gap=0.08)
            self.panel = replace(safe, top=safe.bottom + 0.45 * safe.height)
            beside, self._box = replace(safe, bottom=self.panel.top + 0.1), replace(safe.inset(2.7, 0.2, 0.6), top=low)
        area = replace(self._frame, right=beside.right) if self.is_wide else replace(self._frame, bottom=beside.bottom)
        self.race = self._ground.from_above(beside, window, area)
        self.side = self._from_the_side() if study.turned else replace(self.race, area=self._frame)

        races = [[race[n] for n in study.finalists] for race in study.races] if study.turned else []
        self._paths = [self._points_of(runs, study.last) for runs in races]
        self._paths = self._paths or [self._points_of([study.runs[study.lead or 0]], WORKED)]
        self.close = [self._view(points, self._box, self._frame) for points in self._paths]

    def _points_of(self, runs: Sequence[Trajectory], last: int) -> Array:
        """One that flies off has a say only until it has gone twice as far as it needed to."""
        start, goal = runs[0].points[0], self._study.goal
        aims = [start] if goal is None else [start, goal]
        paths = np.vstack([run.points[: last + 1] for run in runs])
        distances = np.abs(paths - start).max(axis=1)
        reach = np.abs(aims[-1] - start).max() or 3 * max(np.abs(start).max(), 1)
        points = np.vstack([aims, paths[distances <= 2 * reach]])
        return points if np.ptp(points, axis=0).max() > 0.01 * reach else start + np.c_[[-0.3, 0.3]] * reach

    def _from_the_side(self) -> SurfaceView:
        start, goal = self._study.runs[0].points[0], self.region.minima[0]
        share = np.where(np.arange(2) == self._study.steep, 1, 0.5)
        window = _window(np.array([start, goal + share * (goal - start)]), 0.1)
        turn = -58 if self._study.steep else 32
        return self._ground.from_the_side(self._safe.inset(0, 2, -0.4, 0.7), turn, 54, window, 0.26, is_equal=True)

    def _view(self, points: Array, box: Box, area: Box) -> SurfaceView:
        """At a scale that suits both ravines, with room to spare below the points, for the ruler of w."""
        size = np.max([np.ptp(each, axis=0) for each in self._paths], axis=0)
        unit = 1 / np.max(size / (box.width, box.height))
        middle = (points.min(axis=0) + points.max(axis=0)) / 2 - (0, (size - np.ptp(points, axis=0))[1] / 2)
        w, b = (middle + np.c_[[-0.5, 0.5]] * (box.width, box.height) / unit).T
        return SurfaceView(box, Window(padded(w, 0), padded(b, 0)), area, heights=self.side.heights)

    def around(self, chain: Array) -> SurfaceView:
        """Close enough to see a pile."""
        return replace(self._ground.from_above(self._box, _window(chain, 0.08), self._frame), heights=self.side.heights)

    def ruler_unit(self, run: Trajectory) -> float:
        """The length of a slope of one, at which this run's rulers stay under the rule and inside the frame."""
        start, room = self.close[FIRST].place(*run.points[0]), replace(self._safe, top=self._box.top - 0.5)
        longest = rulers_of(run, WORKED * self._study.has_triangles).max(axis=0)
        ends = np.where(run.gradients[0] < 0, room.at(1, 1), room.at(0, 0))
        return float(np.min(np.abs(ends - start).clip(1, 4.7) / longest))

    @property
    def table(self) -> list[list[Box]]:
        """A row for the ravines and one for each finalist, each with a cell for its name."""
        rows = self._safe.inset(top=0.55).rows(4, *[1] * len(self._study.finalists), gap=0.2)
        return [row.columns(0.65, 1, 1, gap=0.2) for row in rows]

    def thumbnail(self, ravine: int) -> SurfaceView:
        box = self.table[0][1 + ravine]
        return self._view(self._paths[ravine], box.inset(0.25, 0.3, 0.25, 0.15), box)
