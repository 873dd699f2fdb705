"""The frame is shared by a map, with equal scales, and a panel for the rulers or the board."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, ContourMap, Layout, Region, SurfaceView, Window, padded
from gdmath.objective import Array
from gdmath.studies.scenarios import Runs

from .study import Study


class Shots:
    """A short cut that shows the board gives its `lanes`, and has no rule over the map."""

    def __init__(self, study: Study, layout: Layout, lanes: int) -> None:
        frame, safe = layout.frame, layout.safe
        if frame.width > 1.2 * frame.height:
            area, self.panel = replace(frame, right=0.7), replace(safe, left=0.9)
        else:
            height = max(0.76 * lanes, 2.95) + 0.25 * (frame.height - 8)
            self.panel = replace(safe, top=safe.bottom + height)
            area = replace(frame, bottom=self.panel.top + 0.1)
        box = Box(safe.left, min(area.right, safe.right), max(area.bottom, safe.bottom), safe.top)
        self.heading = replace(box, bottom=box.top - 0.85).inset(0.1, 0.1)
        """For the rule, over the map."""

        self._paths = self._points_of(study.runs, study)
        spans = [self._paths, *([self._points_of(study.turned, study)] if study.turned else [])]
        size = np.max([np.ptp(each, axis=0) for each in spans], axis=0)
        windows = [self._window(each, size) for each in spans]
        minima = () if study.goal is None else (study.goal,)
        self.region = Region(study.runs[0].objective, windows[0].x, windows[0].y, minima)
        ground = ContourMap(box, self.region)
        self.upright = ground.from_above(box if lanes else box.inset(top=0.9), windows[0], area)
        shift = np.subtract(windows[-1].centre, windows[0].centre)
        x, y = (tuple(span + by) for span, by in zip(vars(self.upright.window).values(), shift, strict=True))
        self.turned: SurfaceView = replace(self.upright, window=Window(x, y))
        whole = self.upright if study.turned else ground.from_above(safe.inset(top=0.85), windows[0])
        self.opening = replace(whole, area=frame, heights=self.upright.heights)

    @staticmethod
    def _points_of(runs: Runs, study: Study) -> Array:
        """One that flies off has a say only until it has gone twice as far as it needed to."""
        start = runs[0].points[0]
        aims = [start] if study.goal is None else [start, study.goal]
        paths = np.vstack([run.points[: study.last + 1] for run in runs])
        distances = np.abs(paths - start).max(axis=1)
        reach = np.abs(aims[-1] - start).max() or 3 * max(np.abs(start).max(), 1)
        points = np.vstack([aims, paths[distances <= 2 * reach]])
        return points if np.ptp(points, axis=0).max() > 0.01 * reach else start + np.c_[[-0.3, 0.3]] * reach

    @staticmethod
    def _window(points: Array, size: Array) -> Window:
        middle, half = (points.min(axis=0) + points.max(axis=0)) / 2, np.maximum(size, 0.3 * size.max()) / 2
        w, b = np.c_[middle - half, middle + half]
        return Window(padded(w, 0.05, 0.15), padded(b, 0.13, 0))

    def free_corner(self, radius: float) -> Array:
        """The middle of a disc in that corner of the map which is farthest from the paths."""
        corners = np.array(self.upright.box.inset(radius + 0.2, radius + 0.2, radius + 0.7, radius - 0.1).corners)
        places = self.upright.place(*self._paths.T)
        clearances = np.linalg.norm(corners[:, None] - places, axis=2).min(axis=1)
        return np.asarray(corners[clearances.argmax()])
