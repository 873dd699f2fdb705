"""The cost over w and b. Seen from the side, it has the same heights as a chart."""

import numpy as np

from gdclips.stage import Ball, Box, Pen, Region, Surface, SurfaceView, Value, Viewport, Window
from gdclips.stage.layout import active_layout
from gdclips.stage.shapes import through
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


class Bowl(Surface):
    """It opens as seen from one end of the valley, from where it looks round."""

    def __init__(self, box: Box, study: Study) -> None:
        self.study = study
        super().__init__(box, Region(_UnitBowl(), (-_REACH, _REACH), (-_REACH, _REACH)))
        self.axes = Value(0.0)

    def _first_view(self, box: Box) -> SurfaceView:
        return self._view(box, radius=1, length=1, rise=0.85, turn=0, tilt=66)

    def beside(self, chart: Viewport, box: Box) -> SurfaceView:
        bottom, rim = chart.place(0, [self.study.least, self.study.ceiling])[:, 1].tolist()
        floor = Box(box.left, box.right, bottom - box.width / 2, bottom + box.width / 2)
        return SurfaceView(floor, self.region.window, active_layout().frame, rise=rim - bottom, tilt=90)

    def lengthwise(self, box: Box, step: int) -> SurfaceView:
        """With equal scales for w and b, and cut off a little above the run's height at this step."""
        radius = 1.3 * float(np.sqrt(self.study.height(self.study.run.costs[step])))
        length = self.study.cost.elongation
        return self._view(box, radius, length, rise=0.22 * length, turn=74, tilt=27)

    @staticmethod
    def _view(box: Box, radius: float, length: float, rise: float, turn: float, tilt: float) -> SurfaceView:
        span = -_REACH * radius, _REACH * radius
        floor, frame = Box(0, 1, 0, length), active_layout().frame
        view = SurfaceView(floor, Window(span, span), frame, heights=(0, radius**2), rise=rise, turn=turn, tilt=tilt)
        angles = np.linspace(0, 2 * np.pi, 60)
        rim = radius * np.c_[np.cos(angles), np.sin(angles)]
        return view.fitted(np.vstack([rim, rim]), np.repeat([0, radius**2], len(rim)), box)


class TiedBall(Ball):
    """It leaps from place to place at the height of its curve's head. `tied` shows a line between the two."""

    def __init__(self, bowl: Bowl, curve: Curve) -> None:
        super().__init__(bowl, curve)
        self._bowl, self._curve, self.tied = bowl, curve, Value(1.0)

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
        super().paint(pen)

    def _paint_path(self, pen: Pen, strength: float) -> None:
        run, done = self.run, self.steps_done
        steps = np.unique(np.r_[: min(done, 400) + 1, np.linspace(0, done, 200).astype(int)])
        steps = steps[self._bowl.study.height(np.abs(run.costs[steps])) <= self._bowl.camera().heights[1]]
        way = through(np.vstack([self._places(run.points[steps], np.abs(run.costs[steps])), self.place]))
        pen.segments(way, "background", 7, 0.5 * strength)
        pen.segments(way, "text", 3.5, strength)
