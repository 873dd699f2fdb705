"""The step that each example would ask for by itself, as a fan of arrows from the ball."""

import numpy as np

from gdclips.stage.motion import Motion, Picture, ease, set_presence
from gdclips.stage.shapes import Arrow, clipped
from gdclips.stage.views.charts.scatter import regression_of
from gdclips.stage.views.surfaces.contours import OpenMap
from gdmath import Trajectory

MOST_PULLS = 60


class Pulls(Picture):
    """Of the first few of `rows`. They merge into the run's first step, which is the average over all of them."""

    def __init__(self, ground: OpenMap, run: Trajectory, rows: np.ndarray, ink: str = "slope") -> None:
        super().__init__()
        self._ground, self._start, self._step = ground, run.points[0], np.nan_to_num(run.landing(0))
        with np.errstate(over="ignore"):
            gradients = regression_of(run).gradients_by_example(self._start, rows[:MOST_PULLS])
            self.tips = self._start - run.alpha * gradients
        self.spread = self.merged = 0.0
        self._arrows = Arrow(ink, 0.03 if len(rows) > 8 else 0.06, opacity=0.85).set_z_index(3.1)
        self.add(self._arrows)
        ground.riders.append(self)

    def fan_out(self, run_time: float = 2.5) -> Motion:
        return self.to(run_time, spread=1)

    def merge(self, run_time: float = 1.8) -> Motion:
        return self.to(run_time, merged=1)

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        ground, count = self._ground, len(self.tips)
        tail, tips = ground.locate(self._start), ground.locate(self.tips + self.merged * (self._step - self.tips))
        shares = np.clip(self.spread * (count + 2) / 3 - np.arange(count) / 3, 0, 1)[:, None]
        arrows = np.stack([np.broadcast_to(tail, tips.shape), tail + shares * (tips - tail)], axis=1)
        seen = clipped(arrows, ground.area)
        self._arrows.between(seen[:, 0], seen[:, 1])
        set_presence(self._arrows, 1 - ease(10 * self.merged - 9))
