"""Windows on a map, and views that draw nothing but move the camera with a run."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.replay import Moment, View
from gdmath import Trajectory

_FARTHEST = 1e100


def around(points: ArrayLike, margin: float, home: Window, keep_shape: bool = True) -> Window:
    """Close round these points, with the proportions of `home`; or `home` itself, if floats cannot show them."""
    corners = np.reshape(points, (-1, 2))
    if not np.all(np.abs(corners) < _FARTHEST):
        return home
    whole, centre = np.ptp([home.x, home.y], axis=1), (corners.min(axis=0) + corners.max(axis=0)) / 2
    shares = np.ptp(corners, axis=0) / whole
    half = (0.5 + margin) * whole * np.maximum(shares, shares.max() * (1 if keep_shape else 0.02))
    if np.any(half <= 1e-7 * np.abs(centre)) or shares.max() < 1e-12:
        return home
    return Window((centre[0] - half[0], centre[0] + half[0]), (centre[1] - half[1], centre[1] + half[1]))


def including(window: Window, points: ArrayLike, margin: float = 0.06) -> Window:
    corners = np.reshape(points, (-1, 2))
    corners = corners[(np.abs(corners) < _FARTHEST).all(axis=1)]
    if not len(corners):
        return window
    w, b = (padded(each, margin) if np.ptp(each) else each for each in corners.T)
    return Window(padded([*window.x, *w], 0), padded([*window.y, *b], 0))


class PullBack(View):
    """The camera rises as far as it must to keep these runs in view."""

    def __init__(self, plot: Plot, *runs: Trajectory) -> None:
        super().__init__()
        self._plot, self._from = plot, plot.viewport.window
        spans = np.array([self._from.x, self._from.y])
        factors = np.ones(max(run.steps for run in runs) + 1)
        for run in runs:
            with np.errstate(over="ignore"):
                needed = (2.05 * np.abs(run.points - spans.mean(axis=1)) / np.ptp(spans, axis=1)).max(axis=1)
            needed[(np.abs(run.costs) > _FARTHEST) | (needed > 1e40 / np.ptp(spans, axis=1).max())] = 1
            factors[: len(needed)] = np.maximum(factors[: len(needed)], needed)
        self._factors = np.maximum.accumulate(factors)

    def follow(self, moment: Moment) -> None:
        spare = (float(np.interp(moment.position, np.arange(len(self._factors)), self._factors)) - 1) / 2
        self._plot.look(self._plot.zoomed(Window(padded(self._from.x, spare), padded(self._from.y, spare))))
