"""The two pictures that stand beside the forecasts: one example's loss, and the boundary between two columns."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Box, Follower, Pen, Plot, Value, Window
from gdmath.models.losses import sigmoid

from .forecasts import Examples, Forecast

_SCORES = -2.2, 4.2


class LossPlot(Plot):
    """The loss of the example that is followed, against its score, on equal scales."""

    def __init__(self, box: Box, forecast: Forecast, say: Phrases) -> None:
        inner = self.within(box, Window(_SCORES, (0, 6))).box
        window = Window(_SCORES, (0, np.ptp(_SCORES) * inner.height / inner.width))
        super().__init__(self.within(box, window), say("score_axis"), say("loss"), is_whole=True)
        self._forecast, self._say, self.squared, self.sloped = forecast, say, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        scores, score = np.linspace(*_SCORES, 80), self._forecast.scores()[self._forecast.study.followed]
        pen.segments(self.trace(scores, np.logaddexp(0, scores)), "cost", 7)
        pen.broken(self.trace(scores, sigmoid(scores) ** 2), "muted", 4, self.squared())
        pen.text(self._say("squared"), self.at(_SCORES[1], 1), "muted", side=(-1, 1), opacity=self.squared())
        slope, place = float(sigmoid(score)), self.at(score, np.logaddexp(0, score))
        ends = place + np.outer([-1.3, 1.3], self.along(slope))
        pen.segments(self.cropped(ends), "slope", 6, self.sloped(), "ball")
        text, box = self._say("slope", slope=f"{slope:.2f}"), self.camera().box
        above = np.maximum(place + (-0.2, 0.5), (box.left + 2.5, self.at(0, 1.7)[1]))
        pen.text(text, above, "slope", BODY, (-1, 0), self.sloped())
        pen.dots(place, "text", 0.13, layer="text")


def paint_boundary(pen: Pen, plane: Examples, descent: Follower) -> None:
    """The line on which the chance is a half, between dashed ones for 10% and 90%."""
    window = plane.camera().window
    centre, size = np.array(window.centre), np.ptp([window.x, window.y], axis=1)
    middle, *beside = plane.study.cost.scores(descent.point, centre + size * np.array([[0, 0], [1, 0], [0, 1]]))
    rise = np.array(beside) - middle
    if not 1e-6 < (steepness := np.hypot(*rise)) < 1e100:
        return
    way = rise / steepness
    for score in -np.log(9), 0, np.log(9):
        ends = way * (score - middle) / steepness + np.outer([-1, 1], (way[1], -way[0]))
        (pen.broken if score else pen.segments)(plane.path(centre + size * ends), "w", 3 if score else 7)
