"""Views that draw nothing, but move a plot's camera with a run."""

from functools import lru_cache

import numpy as np

from gdclips.stage import framing
from gdclips.stage.motion import ease
from gdclips.stage.viewport import Window
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.replay import Moment, View
from gdmath import Trajectory


class Chase(View):
    """The camera pulls back with a run, so that the ball never leaves the picture."""

    def __init__(self, plot: OpenCurve, first: int = 0) -> None:
        super().__init__()
        self._plot, self._from, self._first = plot, plot.viewport.window, first

    def follow(self, moment: Moment) -> None:
        last = max(_last_drawable(moment.run), self._first)
        states = (_between(self._first, min(moment.step + ahead, last)) for ahead in (0, 1))
        before, after = (framing.including(self._from, moment.run, each) for each in states)
        # In step with the ball, and not by equal factors, which would leave it behind on a long jump.
        x, y = (1 - moment.travel) * np.array([before.x, before.y]) + moment.travel * np.array([after.x, after.y])
        self._plot.look(self._plot.zoomed(Window((x[0], x[1]), (y[0], y[1]))))


@lru_cache(maxsize=8)
def _last_drawable(run: Trajectory) -> int:
    return int(np.searchsorted(np.maximum.accumulate(np.abs(run.costs)), framing.FARTHEST)) - 1


def _between(first: int, last: int) -> np.ndarray:
    """Enough states to find the widest, the last two among them."""
    return np.union1d(np.linspace(first, last, 200).astype(int), max(last - 1, first))


class CloseIn(View):
    """The camera closes in on the bottom as the run does."""

    def __init__(self, plot: OpenCurve, run: Trajectory, first: int, last: int) -> None:
        super().__init__()
        self._plot, self._from = plot, plot.viewport.window
        self._first: float = first
        self._last: float = last
        self._to = framing.on_arrival(plot.home, run, first)
        is_in_view = (self._to.x[0] < run.points[: last + 1, 0]) & (run.points[: last + 1, 0] < self._to.x[1])
        if framing.on_small_swings(plot.home, run):  # It must be there before they have died down.
            self._first = max(first, int(np.flatnonzero(~is_in_view).max(initial=0)) + 0.8)
            self._last = self._first + 1.2

    def follow(self, moment: Moment) -> None:
        share = ease((moment.position - self._first) / max(self._last - self._first, 1))
        self._plot.look(self._plot.zoomed(self._from.toward(self._to, share)))
