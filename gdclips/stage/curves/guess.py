"""The question of how far to step: an arrow from the ball that cannot make up its mind."""

import numpy as np

from gdclips.stage.callout import Callout
from gdclips.stage.curves.curve import OnACurve
from gdclips.stage.motion import Motion, Picture, Tween, set_presence
from gdclips.stage.shapes import Arrow, Shape, clipped, inside
from gdmath import Trajectory, minimum_below


class Guess(Picture):
    def __init__(self, plot: OnACurve, run: Trajectory) -> None:
        super().__init__()
        self._plot, self._w = plot, run.points[0, 0]
        self._bottom = minimum_below(run.objective, run.points[0])
        self._end = plot.x_span[1 if run.gradients[0, 0] < 0 else 0]
        self._arrow, self._drop = Arrow("text", 0.07), Shape("w", 2, opacity=0.6)
        self._ghost, self._mark = Shape("w", 3.5, fill="background").set_z_index(3), Callout(64)
        self.add(self._arrow, self._drop, self._ghost, self._mark)

    def waver(self) -> Motion:
        """Short, then long, then in between."""
        return Tween(
            lambda t: self._reach(float(np.interp(t, (0, 0.1, 0.6, 1), (0, 0.08, 0.74, 0.36)))), self, run_time=2
        )

    def hope(self) -> Motion:
        """Straight for the bottom, if there is one."""
        return self.waver() if self._bottom is None else Tween(self._toward_the_bottom, self, run_time=2)

    def _toward_the_bottom(self, t: float) -> None:
        assert self._bottom is not None
        self._reach(t * (self._bottom[0] - self._w) / (self._end - self._w))

    @np.errstate(all="ignore")
    def _reach(self, share: float) -> None:
        plot = self._plot
        start, landing = plot.point_at(self._w), plot.point_at(self._w + share * (self._end - self._w))
        tip = np.array([landing[0], start[1]])
        self._arrow.between(start, tip)
        self._drop.lines(clipped([tip, landing], plot.area))
        self._ghost.discs([landing] if inside(landing, plot.area) else [], 0.15)
        self._mark.beside("?", (start + tip) / 2, (0, -1), along=(start, tip))
        set_presence(self._mark, min(1, 6 * share))
