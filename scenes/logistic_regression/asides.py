"""One example seen close up, beside its loss, and the boundary between two columns."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, Box, Figure, Follower, Measure, Pen, Plot, Value, Window, ease
from gdmath.models.losses import sigmoid

from .forecasts import Examples, Forecast, Rival, percent, strip

_SCORES = -2.6, 5.0
PUSH = 0.745
PUSHES = [1.66 + PUSH * count for count in range(4)]
"""Evenly spaced scores, at which a label of 0 is given 16%, 8%, 4% and 2%."""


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


class CloseUp(Miss):
    """The miss and the bar of an example labelled 0. Once `marked`, each push leaves the old bar on the curve."""

    def __init__(self, forecast: Rival, say: Phrases) -> None:
        super().__init__(forecast, forecast.study.followed, say)
        self.marked = Value(0.0)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        plot, score, tilt = self.forecast.plot, self.forecast.scores()[self.row], self.forecast.line()[0]
        for then in np.array([score, *(each for each in PUSHES if each < score - 1e-6)]):
            foot, tip = plot.at(plot.study.across[self.row] + (then - score) / tilt, [1, float(sigmoid(then))])
            size, strength = percent(float(sigmoid(-then)), self.say), 1 if then == score else 0.6 * self.marked()
            pen.fill(strip(foot, tip, 0.24), "w", strength)
            if then == score:
                pen.text(self.say("its_bar", size=size), foot, "w", BODY, (1, 1))
            else:
                named = self.marked() * ease(5 * (score - then) / PUSH - 4)
                pen.text(size, tip, "w", side=(plot.study.way, -0.7), opacity=named)


class LossPlot(Plot):
    """The loss of the example that is followed, against its score, on equal scales."""

    def __init__(self, box: Box, forecast: Forecast, marked: Value[float], say: Phrases) -> None:
        inner = self.within(box, Window(_SCORES, (0, 6))).box
        window = Window(_SCORES, (0, np.ptp(_SCORES) * inner.height / inner.width))
        super().__init__(self.within(box, window), say("score_axis"), say("loss"), is_whole=True)
        self._forecast, self._say, self.squared, self.sloped = forecast, say, Value(0.0), Value(0.0)
        self._marked = marked

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        scores, score = np.linspace(*_SCORES, 80), self._forecast.scores()[self._forecast.study.followed]
        pen.segments(self.trace(scores, np.logaddexp(0, scores)), "cost", 7)
        pen.broken(self.trace(scores, sigmoid(scores) ** 2), "muted", 4, self.squared())
        pen.text(self._say("squared"), self.at(_SCORES[1], 1), "muted", side=(-1, 1), opacity=self.squared())
        for start in (each for each in PUSHES[:-1] if each < score):
            end = min(start + PUSH, score)
            low, high = np.logaddexp(0, [start, end])
            pen.line(self.at([start, end, end], [low, low, high]), "text", 3, self._marked())
            named = self._marked() * ease(9 * (end - start) / PUSH - 8)
            pen.text(f"+{high - low:.1f}", self.at(end, low + 0.2), "cost", side=(1, 0), opacity=named)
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
