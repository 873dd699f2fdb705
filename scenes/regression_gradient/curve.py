"""The cost against b, on which the cost's slope can be seen apart from the line's own tilt."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import SMALL, Box, Pen, Plot, Value, Window, padded

from .props import Line
from .study import Study


class CostAlongB(Plot):
    """w is held at the example's."""

    def __init__(self, box: Box, line: Line, study: Study, say: Phrases) -> None:
        self._line, self._cost, self._name = line, study.cost, say("slope_for", when="b")
        w, b = study.example.line
        best = float(np.mean(study.cost.y - w * study.cost.x[:, 0]))
        reach = abs(b - best) + 0.6 * study.example.miss
        self._b = best + reach * np.linspace(-1, 1, 61)
        self._costs = np.array([study.cost.cost(np.array([w, each])) for each in self._b])
        window = Window(padded(self._b, 0.04, 0.04), (0, 1.25 * float(self._costs.max())))
        super().__init__(self.within(box, window), "b", say("cost"), has_y_numbers=False)
        self.tangent = Value(0.0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        point, strength = self._line.point, self.tangent()
        pen.segments(self.trace(self._b, self._costs), "cost", 6)
        here = self.at(point[1], self._cost.cost(point))
        along = 1.2 * strength * self.along(self._cost.gradient(point)[1])
        pen.segments(self.cropped([here - along, here + along]), "slope", 7, strength)
        pen.text(self._name, here + (-0.1, 0.1), "slope", SMALL, (-1, 1), strength)
        pen.dots(here, "b", 0.14)
