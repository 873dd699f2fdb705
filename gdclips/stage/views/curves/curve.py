"""The graph of a one-parameter cost, framed round the runs on it."""

from collections.abc import Sequence

import numpy as np

from gdclips.stage.shapes import clipped, through
from gdclips.stage.views.plot import Plot
from gdmath import Objective
from gdmath.objective import Array


class OnACurve(Plot):
    """What the boxed and the open plot of a cost share."""

    cost: Objective
    fading: tuple[tuple[float, float], ...] = ()
    """How lines on it fade with height in the frame."""

    def point_at(self, w: float) -> Array:
        return self.place(w, self.cost.cost(np.array([w])))

    @np.errstate(all="ignore")
    def graph(self, bottoms: Sequence[float], samples: int) -> Array:
        """The curve's segments, sampled afresh so that it is smooth at any zoom. They meet exactly at `bottoms`."""
        w = np.linspace(*self.viewport.seen.x, samples)
        w = np.union1d(w, [each for each in bottoms if w[0] < each < w[-1]])
        segments = through(self.place(w, self.cost.cost(w[:, None])))
        heights = segments[..., 1]
        over_a_pole = (heights.min(axis=1) < self.area.bottom) & (heights.max(axis=1) > self.area.top)
        return np.asarray(segments[~over_a_pole & np.isfinite(heights).all(axis=1)])

    @np.errstate(all="ignore")
    def angle_at(self, w: float) -> float:
        """Of the tangent, in the frame."""
        box = self.viewport.box
        run_for_a_rise = box.width / np.ptp(self.x_span) * np.ptp(self.y_span) / box.height
        return float(np.arctan2(self.cost.gradient(np.array([w]))[0], run_for_a_rise))

    @np.errstate(all="ignore")
    def tangent_at(self, w: float, length: float = 2.8) -> Array:
        """Its visible segment."""
        angle = self.angle_at(w)
        half, centre = length / 2 * np.array([np.cos(angle), np.sin(angle)]), self.point_at(w)
        return clipped([centre - half, centre + half], self.area)
