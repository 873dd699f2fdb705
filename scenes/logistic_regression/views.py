"""The chance of a 1 along one feature, and what one example's mistake costs."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Tween
from gdclips.stage.shapes import Arrow, Shape, dashed
from gdclips.stage.viewport import Span, Window, padded
from gdclips.stage.views.formulas.row import Row
from gdclips.stage.views.formulas.top_rows import FIRST_ROW
from gdclips.stage.views.learning.examples import TEXT_SIZE, Labelled, drawn_rows, with_a_note
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.replay import Posed, View
from gdmath import Dataset, LogLoss, TrainingCost
from gdmath.models.losses import sigmoid
from gdmath.objective import Array

_SCORES = (-6.2, 4)
SQUARED, LOGARITHMIC = Window(_SCORES, (-0.3, 1.6)), Window(_SCORES, (-1.2, 7.2))


class ChancePlot(Labelled):
    def __init__(self, box: Box, data: Dataset, names: tuple[str, str], say: Phrases) -> None:
        window = Window(padded(data.x[drawn_rows(data), 0], 0.08), (-0.42, 1.42))
        self._levels = Shape("muted", 1.5, opacity=0.6).set_z_index(-1)
        super().__init__(
            box,
            data,
            np.c_[data.x[:, 0], data.y],
            window,
            (names[0], with_a_note(names[1], data.rows, len(drawn_rows(data)), data.builtin, say)),
        )
        self.add(self._levels)
        self.redraw()

    def _y_ticks(self, span: Span, area: Box) -> list[float]:
        return [0, 0.5, 1]

    def redraw(self) -> None:
        super().redraw()
        self._levels.lines(
            np.vstack([dashed(left, right, 0.08, 0.1) for left, right in self.place(self.x_span, [[0], [1]])])
        )

    def part_the_classes(self, label: int, share: float) -> None:
        """From one row in the middle."""
        dots = (self.classes.rings, self.classes.discs)[label]
        dots.points_in_data[:, 1] = 0.5 + share * (label - 0.5)
        dots.redraw()

    def lift(self, label: int) -> Motion:
        return Tween(lambda t: self.part_the_classes(label, t), run_time=0.9)


class ChanceCurve(Posed):
    """With no `bend`, it is the straight line wx + b itself."""

    def __init__(self, plot: ChancePlot, cost: TrainingCost, point: Array) -> None:
        super().__init__(plot, point)
        self._plot, self.cost = plot, cost
        self.bend, self.grown, self.alarm, self.reach = 1.0, 1.0, 0.0, 0.0
        """How far it is bent and drawn, how red it is beyond 0 and 1, and how far the misses have been measured."""
        self.measured = plot.examples
        self.line, self.beyond = Shape("w", 7).set_z_index(1), Shape("trouble", 9).set_z_index(1.1)
        self.misses = Arrow("trouble").set_z_index(0.5)
        self.add(self.misses, self.line, self.beyond)
        self.redraw()

    @np.errstate(all="ignore")
    def heights(self, x: Array) -> Array:
        scores = np.nan_to_num(self.cost.scores(self.point, x[:, None])).clip(-1e6, 1e6)
        return np.asarray((1 - self.bend) * scores + self.bend * sigmoid(scores))

    def redraw(self) -> None:
        plot = self._plot
        x = np.linspace(*plot.x_span, 500)[: round(500 * self.grown)]
        y = self.heights(x)
        self.line.lines(plot.trace(x, y))
        self.beyond.lines(plot.trace(x, np.where(np.abs(y - 0.5) > 0.5, y, np.nan))).strength(self.alarm)
        measured = self.measured if self.reach else self.measured[:0]
        x, labels = measured.T
        feet, dots = plot.place(x, self.heights(x)), plot.place(x, labels)
        ways = (dots - feet) * (1 - 0.11 / np.maximum(np.abs(dots - feet)[:, 1:], 0.11))
        self.misses.thickness = 0.04 if len(x) < 80 else 0.012
        self.misses.between(feet, feet + self.reach * ways)


class ByScore(View):
    """Lets a descent on one example's score move whatever is drawn from w and b."""

    def __init__(self, parameters: Callable[[float], Array], *views: View) -> None:
        super().__init__()
        self._parameters, self._views = parameters, views

    def stand_at(self, point: Array) -> None:
        for view in self._views:
            view.stand_at(self._parameters(float(point[0])))


class LossPlot(TallPanel):
    def __init__(self, box: Box, say: Phrases) -> None:
        super().__init__(box, SQUARED.x, SQUARED.y, say("score"), say("its_cost"), size=TEXT_SIZE)


class LossCurve(Posed):
    """The cost of one example whose label is 1, against its score. `blend` turns squared error into log loss."""

    def __init__(self, plot: LossPlot, curve: ChanceCurve, x: float, say: Phrases) -> None:
        super().__init__(plot, curve.point)
        self._plot, self._cost, self._x, self._say = plot, curve.cost, x, say
        self.blend, self.touch, self._lowest = 0.0, 0.0, np.inf
        self.line, self.former = Shape("cost", 6).set_z_index(1), Shape("muted", 3).set_z_index(0.5)
        self.tangent, self.ball = Shape("slope", 6).set_z_index(2), Shape("background", 3, "ball").set_z_index(3)
        self.slope, self.tag = Callout(44, "slope"), Callout(40, "muted", minor=True)
        self.add(self.former, self.line, self.tangent, self.ball, self.slope, self.tag)
        self.subject = self.ball
        self.redraw()

    def _heights(self, scores: Array, blend: float) -> Array:
        return (1 - blend) * sigmoid(-scores) ** 2 + blend * LogLoss().value(scores, np.ones_like(scores))

    def redraw(self) -> None:
        plot = self._plot
        score = self._cost.scores(self.point, np.array([[self._x]]))
        self._lowest = min(self._lowest, score[0] - 1.2 * self.touch)
        scores = np.linspace(self._lowest, _SCORES[1], 200)  # Only as far as the ball has been.
        self.line.lines(plot.trace(scores, self._heights(scores, self.blend)))
        self.former.lines(plot.trace(scores, self._heights(scores, 0)))
        self.tag.beside(self._say("squared") if self.blend == 1 else "", plot.place(-3.6, 1), (0, -1), plot.area)
        miss = LogLoss().slope(score, np.ones(1))
        slope = float((miss * (self.blend + (1 - self.blend) * 2 * LogLoss().curvature(score)))[0])
        here = np.array([score[0], self._heights(score, self.blend)[0]])
        self.ball.discs([plot.locate(here)], 0.15)
        ends = here + np.outer([-1, 1], [1, slope]) * 1.3 * self.touch
        self.tangent.lines(plot.trace(*ends.T) if self.touch else [])
        is_settled = self.touch == 1 and self.blend in (0, 1)
        reading = self._say("slope", slope=brief(slope, 2)) if is_settled else ""
        self.slope.beside(reading, plot.locate(here) + (0.1, 0.15), (0.8, 1), plot.area)


def equation(w: Array, b: float) -> Row:
    pieces = [("f(x) = σ(", "text")]
    features = [" x"] if len(w) == 1 else [" x₁", " x₂"]
    terms = [(weight, "w", feature) for weight, feature in zip(w, features, strict=True)]
    terms.append((b, "b", ")"))
    for n, (value, ink, after) in enumerate(terms):
        minus, plus = (" − ", " + ") if n else ("−", "")
        sign = minus if value < 0 else plus
        pieces += [(sign, "text"), (brief(abs(value)), ink), (after, "text")]
    return Row(FIRST_ROW.at(0.5, 0.5), 62, room=FIRST_ROW.width).write([each for each in pieces if each[0]])
