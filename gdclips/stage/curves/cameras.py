"""Views that draw nothing, but move a plot's camera with a run."""

import numpy as np

from gdclips.stage.curves import framing
from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.motion import ease
from gdclips.stage.replay import Moment, View
from gdclips.stage.viewport import Viewport, Window


class Chase(View):
    """The camera pulls back with a run, so that the ball never leaves the picture."""

    def __init__(self, plot: OpenCurve, first: int = 0) -> None:
        super().__init__()
        self._plot, self._from, self._first = plot, plot.viewport.window, first

    def follow(self, moment: Moment) -> None:
        last = int(np.searchsorted(np.maximum.accumulate(np.abs(moment.run.costs)), framing.FARTHEST)) - 1
        states = (_between(self._first, min(moment.step + ahead, max(last, self._first))) for ahead in (0, 1))
        before, after = (framing.including(self._from, moment.run, each) for each in states)
        # In step with the ball, and not by equal factors, which would leave it behind on a long jump.
        x, y = (1 - moment.travel) * np.array([before.x, before.y]) + moment.travel * np.array([after.x, after.y])
        viewport = self._plot.viewport
        self._plot.look(Viewport(viewport.box, Window((x[0], x[1]), (y[0], y[1])), viewport.area))


def _between(first: int, last: int) -> np.ndarray:
    """Enough states to find the widest, the last two among them."""
    return np.union1d(np.linspace(first, last, 200).astype(int), max(last - 1, first))


class CloseIn(View):
    """The camera closes in on the bottom as the run does."""

    def __init__(self, plot: OpenCurve, first: int, last: int) -> None:
        super().__init__()
        self._plot, self._from, self._first, self._last = plot, plot.viewport.window, first, last

    def follow(self, moment: Moment) -> None:
        share = ease((moment.position - self._first) / max(self._last - self._first, 1))
        window = self._from.toward(framing.on_arrival(self._plot.home, moment.run), share)
        self._plot.look(self._plot.zoomed(window))
