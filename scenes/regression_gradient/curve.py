"""The cost against b, on which the cost's slope can be seen apart from the line's own tilt."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import SMALL, Box, Pen, Plot, Value, Window, padded

from .props import Line
from .study import Study


class CostCurve(Plot):
    """w is held at the example's. `factor` scales the cost, and `downhill` grows an arrow against the slope."""

    def __init__(self, box: Box, line: Line, study: Study, say: Phrases) -> None:
        self._line, self._cost, self._name = line, study.cost, say("slope_for", when="b")
        w, b = study.example.line
        self._best = float(np.mean(study.cost.y - w * study.cost.x[:, 0]))
        reach = abs(b - self._best) + 0.6 * study.example.miss
        self._b = self._best + reach * np.linspace(-1, 1, 61)
        self._costs = np.array([study.cost.cost(np.array([w, each])) for each in self._b])
        window = Window(padded(self._b, 0.04, 0.04), (0, 1.25 * float(self._costs.max())))
        super().__init__(self.within(box, window), "b", say("cost"), has_y_numbers=False)
        self.tangent, self.factor, self.downhill = Value(0.0), Value(1.0), Value(0.0)
        self.compared = Value(0.0)
        """The strength of the unscaled curve, and of the two lowest points."""

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        point, factor = self._line.point, self.factor()
        pen.segments(self.trace(self._b, factor * self._costs), "cost", 6)
        if compared := self.compared():
            pen.broken(self.trace(self._b, self._costs), "cost", 2.5, 0.6 * compared)
            lowest = self.at(self._best, self._costs.min() * np.array([0, factor, 1]))
            pen.dashes(lowest[::2], "text", compared)
            pen.dots(lowest[1:], "text", 0.08, compared)
        here = self.at(point[1], factor * self._cost.cost(point))
        slope = factor * self._cost.gradient(point)[1]
        along = np.multiply((1, slope), self.units)
        along *= 1.2 * self.tangent() / np.hypot(*along)
        pen.segments(self.cropped([here - along, here + along]), "slope", 7, self.tangent())
        pen.text(self._name, self.camera().box.at(0.5, 0.8), "slope", SMALL, opacity=self.tangent())
        pen.dots(here, "b", 0.14)
        pen.arrow(here, here - (np.sign(slope) * self.downhill(), 0), "b", 0.08, self.downhill())
