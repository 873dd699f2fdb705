"""Standardising x in two smooth stages, while the data and the map of its cost follow."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.motion import Picture
from gdclips.stage.text import Label
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.charts.scatter import Scatter, regression_of
from gdclips.stage.views.formulas.top_rows import OVER_RIGHT
from gdclips.stage.views.surfaces.contours import OpenMap
from gdmath import SquaredError, Trajectory

_NARROWNESS = 4
"""How much taller than wide the centred rings are drawn, while the map is stretched."""


class Stretch(Picture):
    """Says by how much a map magnifies one axis beside the other."""

    def __init__(self, ground: OpenMap, say: Phrases) -> None:
        super().__init__()
        self._ground, self._say, self._label = ground, say, Label.within(OVER_RIGHT, "", 46)
        self.add(self._label)
        ground.riders.append(self)
        self.redraw()

    def redraw(self) -> None:
        ground, box = self._ground, self._ground.viewport.box
        ratio = float(box.width / np.ptp(ground.x_span) * np.ptp(ground.y_span) / box.height)
        times = brief(max(ratio, 1 / ratio), 2)
        stretched = "w" if ratio > 1 else "b"
        self._label.write(self._say("stretch", when="none" if times == "1" else stretched, times=times))


class Rescaling(Picture):
    """`centred` and `squeezed` change the data, and `unstretched` and `followed` only the two views of it."""

    def __init__(self, plot: Scatter, ground: OpenMap, scaled: Trajectory) -> None:
        super().__init__()
        self._plot, self._ground, self._data = plot, ground, regression_of(scaled).data
        self._mean, self._spread = float(self._data.x.mean()), float(self._data.x.std())
        self._reach = 1.2 * float(np.hypot(*regression_of(scaled).only_minimum())) or 1
        self.centred = self.unstretched = self.squeezed = self.followed = 0.0

    @property
    def _spread_left(self) -> float:
        """The last factor of ten is the only one that the eye can follow, so it gets most of the time."""
        return float(self._spread ** ((1 - self.squeezed) ** max(1, 0.62 * abs(np.log10(self._spread)))))

    @property
    def _cost(self) -> SquaredError:
        x = (self._data.x - self.centred * self._mean) * (self._spread_left / self._spread)
        return SquaredError(replace(self._data, x=x))

    def windows(self, aspect: float) -> tuple[Window, Window]:
        """For the data, and for a map whose box is `aspect` times as wide as it is high."""
        x = self._data.x[:, 0]
        reach = 1.3 * np.abs(x - self._mean).max()
        span = np.array(padded([*x, *(x - self._mean)], 0.06))
        # The camera goes along with a mean that is far from zero, or the dots would be one.
        if np.ptp(span) > 8 * reach:
            span = self._mean * (1 - self.centred) + np.array([-reach, reach])
        end = reach / self._spread
        heights = self._plot.home.y
        data = Window((span[0], span[1]), heights).toward(Window((-end, end), heights), self.followed)
        w, b = self._cost.only_minimum()
        half_b = self._reach * max(1, abs(self._mean) / self._spread / 3) ** (1 - self.centred)
        half_w = self._reach * aspect * (_NARROWNESS / self._spread) ** (1 - self.unstretched)
        return data, Window((w - half_w, w + half_w), (b - half_b, b + half_b))

    def redraw(self) -> None:
        plot, ground, box = self._plot, self._ground, self._ground.viewport.box
        plot.cost = self._cost
        ground.terrain.region = replace(ground.terrain.region, cost=plot.cost)
        for view, window in zip((plot, ground), self.windows(box.width / box.height), strict=True):
            view.look(view.zoomed(window)).redraw()
