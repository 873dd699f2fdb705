"""What only this lesson draws."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.shapes import Arrow, Shape, clipped
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.surfaces import Surface
from gdmath.objective import Array


class Walker(View):
    """A ball that can be dragged, and that tells its height."""

    def __init__(self, land: Surface, point: Array, say: Phrases) -> None:
        super().__init__()
        self._land, self._point, self._say = land, point, say
        self.ball, self.height_name = Shape("background", 2.5, fill="run1").set_z_index(4), Callout(50)
        self.add(self.ball, self.height_name)
        land.riders.append(self)
        self.redraw()

    def stand_at(self, point: Array) -> None:
        if np.isfinite(self._land.locate(point)).all():
            self._point = point
            self.redraw()

    def redraw(self) -> None:
        here, height = self._land.locate(self._point), self._land.region.cost.cost(self._point)
        self.ball.discs([here], 0.15)
        self.height_name.beside(self._say("height", height=brief(float(height))), here, (-1.2, -1.6), self._land.room)


class NextStep(View):
    """The arrow of the step that is about to be taken."""

    def __init__(self, land: Surface) -> None:
        super().__init__()
        self._land, self._arrow = land, Arrow("text", 0.08).set_z_index(3.2)
        self.add(self._arrow)

    def follow(self, moment: Moment) -> None:
        start, end = self._land.locate(np.nan_to_num([moment.run.points[moment.step], moment.run.landing(moment.step)]))
        tip = start + moment.aim * (end - start)
        seen = clipped([start, tip] if moment.travel < 1 else [], self._land.area)
        self._arrow.between(seen[:, 0], seen[:, 1])
