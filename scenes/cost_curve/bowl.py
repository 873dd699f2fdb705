"""The cost over w and b. Seen from the side, it has the same heights as a chart."""

import numpy as np

from gdclips.stage import Ball, Box, Pen, Region, Surface, SurfaceView, Value, Viewport, active_layout, through
from gdmath import Objective
from gdmath.objective import Array

from .charts import Curve
from .study import Study

_REACH = 1.05
"""Of the floor, in radii of the rim."""


class _UnitBowl(Objective):
    """Any line's cost, in the units of `Study.in_the_bowl`. However narrow the valley, a grid resolves this."""

    names = ("across", "along")

    def cost(self, points: Array) -> Array:
        return np.asarray(points[..., 0] ** 2 + points[..., 1] ** 2)

    def gradient(self, points: Array) -> Array:
        return 2 * points

    def only_minimum(self) -> Array:
        return np.zeros(2)


class RoundBowl(Surface):
    """It opens as seen from one end of the valley, from where it looks round."""

    def __init__(self, box: Box, study: Study) -> None:
        self.study = study
        region = Region(_UnitBowl(), (-_REACH, _REACH), (-_REACH, _REACH))
        view = SurfaceView(Box(0, 1, 0, 1), region.window, active_layout().frame, rise=0.85, tilt=66)
        angles = np.linspace(0, 2 * np.pi, 60)
        rim = np.c_[np.cos(angles), np.sin(angles)]
        super().__init__(view.fitted(np.vstack([rim, rim]), np.repeat([0, 1], len(rim)), box), region)
        self.axes = Value(0.0)

    def beside(self, chart: Viewport, box: Box) -> SurfaceView:
        bottom, rim = chart.place(0, [self.study.least, self.study.ceiling])[:, 1].tolist()
        floor = Box(box.left, box.right, bottom - box.width / 2, bottom + box.width / 2)
        return SurfaceView(floor, self.region.window, active_layout().frame, rise=rim - bottom, tilt=90)


class TiedBall(Ball):
    """It leaps from place to place at the height of its curve's head. `tied` shows a line between the two."""

    def __init__(self, bowl: RoundBowl, curve: Curve) -> None:
        super().__init__(bowl, curve)
        self._bowl, self._curve, self.tied = bowl, curve, Value(1.0)
        self.sloped = Value(0.0)

    def _places(self, points: Array, costs: Array | float) -> Array:
        study = self._bowl.study
        return self._bowl.at_height(study.in_the_bowl(points), study.height(costs))

    @property
    def place(self) -> Array:
        return self._places(self.point, self._curve.cost)

    def paint(self, pen: Pen) -> None:
        if grown := self.tied():
            tip = self.place + grown * (self._curve.head - self.place)
            pen.broken([[self.place, tip]], "text", 2.5, 0.8 * self.present())
        pen.dots(self.place, "background", 0.185, self.present(), "marks")
        if strength := self.sloped() * self.present():
            self._paint_tangent(pen, strength)
        super().paint(pen)

    def _paint_tangent(self, pen: Pen, strength: float) -> None:
        """Where the ball last landed."""
        study, step = self._bowl.study, self.steps_done
        spot, height = study.in_the_bowl(self.run.points[step]), study.height(self.run.costs[step])
        here = self._bowl.at_height(spot, height)
        way = self._bowl.at_height(spot + (1, 0), height + 2 * spot[0]) - here
        way *= 0.9 / np.hypot(*way)
        pen.line([here - way, here + way], "background", 13, 0.7 * strength)
        pen.line([here - way, here + way], "slope", 7, strength)

    def _paint_path(self, pen: Pen, strength: float) -> None:
        run, done = self.run, self.steps_done
        steps = np.unique(np.r_[: min(done, 400) + 1, np.linspace(0, done, 200).astype(int)])
        steps = steps[self._bowl.study.height(np.abs(run.costs[steps])) <= self._bowl.camera().heights[1]]
        way = through(np.vstack([self._places(run.points[steps], np.abs(run.costs[steps])), self.place]))
        pen.segments(way, "background", 7, 0.5 * strength)
        pen.segments(way, "text", 3.5, strength)
