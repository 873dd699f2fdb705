"""One example seen close up, beside its loss, and the boundary between two columns."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Box, Figure, Follower, Measure, Pen, Plot, Value, Window, ease
from gdmath.models.losses import sigmoid, softplus

from .forecasts import Examples, Forecast, Rival

_SCORES = -2.6, 3.4


class Miss(Figure):
    """One example's miss, with its sign."""

    def __init__(self, forecast: Rival, row: int, say: Phrases) -> None:
        super().__init__()
        self.forecast, self.row, self.say = forecast, row, say

    def paint(self, pen: Pen) -> None:
        plot = self.forecast.plot
        (x, y), chance = plot.examples[self.row], float(sigmoid(self.forecast.scores()[self.row]))
        tip, dot = plot.at(x, [chance, y])
        mark, strength = pen.segments(plot.cropped([tip, dot]), "gap", 7), ease(8 * (dot[1] - plot.axis))
        plot.paint_examples(pen, [self.row], strength)
        text = self.say("its_miss", when="one" * int(y), chance=f"{chance:.2f}", size=f"{1 - round(chance, 2):.2f}")
        label = pen.text(text, (tip + dot) / 2, "gap", BODY, (1.05 * plot.study.way * (1 - 2 * y), 0), strength)
        if strength == 1 and not y:
            pen.measures.append(Measure(label, mark, plot.units[1], axis=1))


class LossPlot(Plot):
    """The loss of the example that is followed, against its score. Its tangent rises by the slope over a run of 1."""

    def __init__(self, box: Box, forecast: Forecast, say: Phrases) -> None:
        super().__init__(self.within(box, Window(_SCORES, (0, 3.7))), say("score_axis"), say("loss"), is_whole=True)
        self._forecast, self._say, self.sloped = forecast, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        scores, score = np.linspace(*_SCORES, 80), self._forecast.scores()[self._forecast.study.followed]
        pen.segments(self.trace(scores, softplus(scores)), "cost", 7)
        loss, slope, shown = float(softplus(score)), float(sigmoid(score)), self.sloped()
        place, corner, top = self.at([score, score + 1, score + 1], [loss, loss, loss + slope])
        pen.line([place, corner], "text", 3, shown)
        pen.text("1", (place + corner) / 2, side=(0, -0.8), opacity=shown)
        pen.line([corner, top], "slope", 9, shown)
        pen.line([2 * place - top, top], "slope", 4, shown, "ball")
        above = np.maximum(place + (-0.2, 0.5), (self.camera().box.left + 2.5, self.at(0, 1.1)[1]))
        pen.text(self._say("slope", slope=f"{slope:.2f}"), above, "slope", BODY, (-1, 0), shown)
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
