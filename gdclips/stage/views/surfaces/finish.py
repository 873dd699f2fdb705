"""The finish of a race on a map, and a camera that closes in on it with the leader."""

import numpy as np

from gdclips.stage.viewport import Window
from gdclips.stage.views.marks import Guide
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.surfaces.contours import OpenMap
from gdmath import Trajectory
from gdmath.judging.outcomes import ARRIVED, share_remaining
from gdmath.objective import Array


def finish_ring(ground: OpenMap, run: Trajectory, minimum: Array) -> Guide:
    """Inside it, a run from this start counts as being at the minimum."""
    angles, size = np.linspace(0, 2 * np.pi, 97), np.abs(run.points[0] - minimum).max()
    ways = size * np.column_stack([np.cos(angles), np.sin(angles)])
    shares = share_remaining(run.objective, np.vstack([run.points[0], minimum + ways]), minimum)[1:]
    return Guide(ground, minimum + ARRIVED * ways / shares[:, None], width=4)


class CloseIn(View):
    """It keeps all the rest of `run` in view, down to a few times the width of the ring."""

    def __init__(self, ground: OpenMap, run: Trajectory, minimum: Array, last: int) -> None:
        super().__init__()
        self._ground, self._spans, self._minimum = ground, np.array([ground.x_span, ground.y_span]), minimum[:, None]
        reach = self._spans - self._minimum
        with np.errstate(all="ignore"):
            offsets = run.points[: last + 1] - minimum
            needed = np.nan_to_num(offsets / np.where(offsets < 0, reach[:, 0], reach[:, 1])).max(axis=1)
        ahead = np.maximum.accumulate(needed[::-1])[::-1]
        # Smoothed, since a camera that jerks with every swing is hard to watch.
        log_sizes = np.pad(np.log(np.clip(2.2 * ahead, 0.09, 1)), (11, 0), "edge")
        self._log_sizes = np.convolve(log_sizes, np.ones(12) / 12, "valid")

    def follow(self, moment: Moment) -> None:
        size = np.exp(np.interp(moment.position, np.arange(len(self._log_sizes)), self._log_sizes))
        centred = np.ptp(self._spans, axis=1)[:, None] * (-0.5, 0.5)
        reach = centred + size * (self._spans - self._minimum - centred)
        (left, right), (bottom, top) = self._minimum + size * reach
        self._ground.look(self._ground.zoomed(Window((left, right), (bottom, top))))
