"""Where things go: a header over all, the examples on the left, and the map on the right."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, Layout, Plot, SurfaceView, Viewport, Window, padded, round_ticks
from gdmath import Trajectory
from gdmath.objective import Array

from .study import BOUNCES_SEEN, RAW, Ruler, Study


class Places:
    """In a tall frame the map lies under the examples, and in a square one it stands alone."""

    def __init__(self, layout: Layout) -> None:
        safe, frame = layout.safe, layout.frame
        self.safe, self.has_examples = safe, layout.aspect != "1:1"
        header = replace(safe, bottom=safe.top - 1.55)
        self.alone = safe.inset(top=1.6, bottom=0.5)
        if layout.aspect == "16:9":
            self.words, self.gauge = replace(header, right=-0.2), replace(header, left=0.4)
            self.beside, self.floor = replace(self.alone, right=-0.25), replace(frame, left=0.05)
        else:
            self.words, self.gauge = header.columns(4.1, 2.9, gap=0.2)
            self.beside = replace(self.alone, bottom=self.alone.top - 3.7)
            self.floor = replace(frame, top=self.beside.bottom - 0.7 if self.has_examples else header.bottom - 0.1)
        self.under_the_gauge = replace(self.floor, top=min(self.floor.top, header.bottom - 0.1))

    def within(self, area: Box) -> Box:
        """For a plot whose ground covers that area, with room for its numbers."""
        left, top = max(area.left + 0.15, self.safe.left) + 1.05, min(area.top - 0.15, self.safe.top)
        return Box(left, self.safe.right, self.safe.bottom + 0.55, top)


class Shots:
    """Of one column. The map's windows are counted from the bottom of the bowl, so its camera keeps up with that."""

    def __init__(self, study: Study, places: Places) -> None:
        self._study, self._places = study, places
        x, y, (_, b) = study.data.x[:, 0], study.data.y, study.cost.only_minimum()
        self.far = Window(padded([*x, 0], 0.06, 0.08), padded([*y, 0, b, b - 0.22 * np.ptp([*y, 0, b])], 0.08, 0.18))
        """It holds the pivot, however far off that is."""
        has_near_pivot = np.abs(x).min() <= np.ptp(x) and np.ptp(self.far.y) < 4 * np.ptp(y)
        self.near = self.far if has_near_pivot else Window(padded(x, 0.1), padded(y, 0.6, 0.3, least=1e-3))

    @staticmethod
    def change_in(window: Window) -> float:
        """A round change of a knob that shows well there."""
        return round_ticks((0, window.y[1] - window.y[0]), 9)[1]

    def examples(self, window: Window, is_alone: bool = False, is_tall: bool = False) -> Viewport:
        """A tall plot takes the header's room too."""
        box = self._places.alone if is_alone else self._places.beside
        return Plot.within(replace(box, top=self._places.safe.top) if is_tall else box, window)

    def _map(self, area: Box, centre: Array, reach: float, root: float) -> SurfaceView:
        """Its colours run up to a height near `root` squared, at which the rings of all shots agree."""
        home = 4 * self.change_in(self.near)
        root = home * 2.0 ** round(min(np.log2(max(root / home, 1)), 300))
        window = Window(*((middle - reach, middle + reach) for middle in centre.tolist()))
        return SurfaceView(self._places.within(area), window, area, heights=(0, root**2)).evened()

    def bottom(self, window: Window) -> SurfaceView:
        """At the scale of the changes that show in that window on the examples."""
        change = self.change_in(window)
        return self._map(self._places.floor, np.zeros(2), 2.2 * change, 4 * change)

    def _holding(self, points: Array, ruler: Ruler, margin: float) -> SurfaceView:
        bowl, low, high = self._study.bowl(ruler), points.min(axis=0), points.max(axis=0)
        # Any closer, and the window's edges could not be told apart.
        reach = max(margin * (high - low).max() / 2, 1e-9 * np.abs(bowl.bottom).max()) or 1
        centre = (low + high) / 2 - bowl.bottom
        return self._map(self._places.under_the_gauge, centre, float(reach), np.sqrt(bowl.cost(points).max()))

    def whole_way(self, ruler: Ruler) -> SurfaceView:
        """From the start to the bottom."""
        return self._holding(np.array([(0, 0), self._study.bowl(ruler).bottom]), ruler, 1.25)

    def wall(self, run: Trajectory) -> SurfaceView:
        """Across the valley from the start, with as much more as a raw run needs."""
        walls = self._study.across * np.c_[[1 - BOUNCES_SEEN, 1 + BOUNCES_SEEN]]
        return self._holding(np.vstack([walls, run.points[: self._study.played(run) + 1]]), RAW, 1.02)
