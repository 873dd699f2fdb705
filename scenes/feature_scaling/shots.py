"""Where things go: a header over all, and under it one picture, or the examples beside the map."""

from dataclasses import replace

import numpy as np

from gdclips.stage import Box, Layout, Plot, SurfaceView, Viewport, Window, padded, round_ticks
from gdmath.objective import Array

from .study import Ruler, Study


class Shots:
    """In a tall frame the map lies under the examples, and in a square one it stands alone.

    The map's windows are counted from the bottom of the bowl, so its camera keeps up with that.
    """

    def __init__(self, study: Study, layout: Layout) -> None:
        safe, frame = layout.safe, layout.frame
        self._study, self.safe, self.has_examples = study, safe, layout.aspect != "1:1"
        header = replace(safe, bottom=safe.top - 1.55)
        self.alone = safe.inset(top=1.7, bottom=0.5)
        if layout.aspect == "16:9":
            self.words, self.gauge = replace(header, right=-0.2), replace(header, left=0.4)
            self.beside, self._floor = replace(self.alone, right=-0.25), replace(frame, left=0)
        else:
            self.words, self.gauge = header.columns(4.1, 2.9, gap=0.2)
            self.beside = replace(self.alone, bottom=self.alone.top - 3.6)
            self._floor = replace(frame, top=self.beside.bottom - 0.7 if self.has_examples else self.alone.top)
        self.under_the_gauge = replace(self._floor, top=min(self._floor.top, self.alone.top))
        self.wide = replace(frame, top=self.alone.top)

        x, y, b = study.data.x[:, 0], study.data.y, study.cost.only_minimum()[-1]
        self.far = Window(padded([*x, 0], 0.06, 0.08), padded([*y, 0, b, b - 0.22 * np.ptp([*y, 0, b])], 0.08, 0.24))
        """It holds the pivot, however far off that is."""
        has_near_pivot = np.abs(x).min() <= np.ptp(x) and np.ptp(self.far.y) < 4 * np.ptp(y)
        self.near = self.far if has_near_pivot else Window(padded(x, 0.1), padded(y, 0.6, 0.4, least=1e-3))

    def within(self, area: Box) -> Box:
        """For a plot in that area, with room for its numbers."""
        left, top = max(area.left + 0.15, self.safe.left) + 1.05, min(area.top, self.safe.top)
        return Box(left, self.safe.right, self.safe.bottom + 0.55, top)

    @staticmethod
    def change_in(window: Window) -> float:
        """A round change of a knob that shows well there."""
        return round_ticks((0, window.y[1] - window.y[0]), 10)[1]

    @staticmethod
    def _plot(box: Box, window: Window) -> Viewport:
        """Its lines stop short of the upright axis's name."""
        view = Plot.within(box, window)
        return replace(view, area=view.area.inset(top=0.36))

    def examples(self, window: Window, is_alone: bool = False, is_tall: bool = False) -> Viewport:
        """A tall plot takes the header's room too."""
        box = self.alone if is_alone else self.beside
        return self._plot(replace(box, top=self.safe.top) if is_tall else box, window)

    def side(self, points: Array, unit: float = 1) -> Viewport:
        """Both walls, as high as these points of the raw bowl."""
        foot, top = self._study.across[0], self._study.cost.cost(points).max()
        reach = np.abs(points[:, 0] - foot).max()
        window = Window(padded([unit * (foot - reach), unit * (foot + reach)], 0.2), padded([0, top], 0.04, 0.22))
        return self._plot(self.alone.inset(bottom=-0.5), window)

    def _map(self, area: Box, centre: Array, reach: float, root: float) -> SurfaceView:
        """Its colours run up to a height near `root` squared, at which the rings of all shots agree."""
        box, home = self.within(area), 4 * self.change_in(self.near)
        root = home * 2.0 ** round(min(np.log2(max(root / home, 1)), 300))
        window = Window(*((middle - reach, middle + reach) for middle in centre.tolist()))
        return SurfaceView(box, window, replace(area, left=box.left, bottom=box.bottom), heights=(0, root**2)).evened()

    def bottom(self, window: Window) -> SurfaceView:
        """At the scale of the changes that show in that window on the examples."""
        return self._map(self._floor, np.zeros(2), 2.2 * self.change_in(window), 4 * self.change_in(window))

    def holding(self, points: Array, ruler: Ruler, margin: float, is_wide: bool = False) -> SurfaceView:
        bowl, low, high = self._study.bowl(ruler), points.min(axis=0), points.max(axis=0)
        # Any closer, and the window's edges could not be told apart.
        reach = max(margin * (high - low).max() / 2, 1e-9 * np.abs(bowl.bottom).max()) or 1
        area, root = self.wide if is_wide else self.under_the_gauge, np.sqrt(bowl.cost(points).max())
        return self._map(area, (low + high) / 2 - bowl.bottom, float(reach), root)

    def whole_way(self, ruler: Ruler) -> SurfaceView:
        """From the start to the bottom."""
        return self.holding(np.array([(0, 0), self._study.bowl(ruler).bottom]), ruler, 1.4)
