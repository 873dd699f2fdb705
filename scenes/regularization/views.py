"""The polynomial among its examples, its weights as bars, and the slider for λ."""

from collections.abc import Callable, Sequence

import numpy as np

from gdclips.narration.numbers import exact, tick_labels
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, Tween
from gdclips.stage.shapes import Arrow, Shape, clipped
from gdclips.stage.text import Label
from gdclips.stage.viewport import Span, padded
from gdclips.stage.views.learning.examples import RING, TEXT_SIZE, Dots, with_a_note
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.replay import Posed, View
from gdmath.objective import Array
from gdmath.studies.regularizing import Study

from .experiment import settled

LAMBDA = "run1"
"""Its ink."""
_MOST_DRAWN = 150


class Measurements(TallPanel):
    def __init__(self, box: Box, study: Study, fit: Array, say: Phrases) -> None:
        """It has room for this `fit`, within reason."""
        sets = study.training, study.held_out
        training, held_out = (np.c_[each.x, each.y][each.sample(_MOST_DRAWN)] for each in sets)
        x, y = np.vstack([training, held_out]).T
        data = study.training
        names = data.x_names[0], with_a_note(data.y_name, data.rows + study.held_out.rows, len(x), data.builtin, say)
        swings = study.plain.predict(fit, np.linspace(*study.model.span, 100)[:, None]).clip(*padded(y, 0.5))
        super().__init__(
            box,
            padded(x, 0.04),
            padded([*y, *swings], 0.08, 0.17),
            *names,
            style="plain",
            size=TEXT_SIZE,
            dated=bool(data.dates),
        )
        self.training = Dots(self, training, "text", crowd=len(x))
        self.held_out = Dots(self, held_out, RING, True, len(x))
        self.add(self.training, self.held_out)


class Curve(Posed):
    """`reach` measures its misses of the held-out examples, and `pull` those of the training ones."""

    def __init__(self, plot: Measurements, study: Study, point: Array) -> None:
        super().__init__(plot, point)
        self._plot, self._study, self.reach, self.pull = plot, study, 0.0, 0.0
        self.pulls = Shape("text", 5 if study.training.rows < 40 else 1.5).set_z_index(0.5)
        self.line = Shape("w", 7).set_z_index(1)
        self.misses = Shape("trouble", 5 if study.held_out.rows < 40 else 1.5).set_z_index(0.5)
        self.add(self.misses, self.pulls, self.line)
        self.redraw()

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        plot, predict = self._plot, self._study.plain.predict
        x = np.linspace(*self._study.model.span, 240)
        self.line.lines(plot.trace(x, predict(self.point, x[:, None])))
        for bars, dots, share in (self.misses, plot.held_out, self.reach), (self.pulls, plot.training, self.pull):
            measured = dots.points_in_data if share else dots.points_in_data[:0]
            x, y = measured.T
            ends = y + share * (predict(self.point, x[:, None]) - y)
            bars.lines(clipped(np.stack([plot.place(x, y), plot.place(x, ends)], axis=1), plot.area))


class WeightPlot(TallPanel):
    def __init__(self, box: Box, degree: int, largest: float, say: Phrases) -> None:
        self._degree, heights = degree, padded([-largest, largest], 0.16)
        super().__init__(box, (0.4, degree + 0.6), heights, say("power"), say("weight"), grid=False, size=TEXT_SIZE)

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        powers = range(1, self._degree + 1, 1 + self._degree // 10)
        return list(powers), list(map(str, powers))


class Bars(Posed):
    """`ghost` outlines earlier weights, `squared` opens each bar into a square, and `pull` draws arrows."""

    def __init__(self, plot: WeightPlot, point: Array) -> None:
        super().__init__(plot, point)
        self._plot = plot
        self.ghost = 0 * point
        self.squared = self.pull = self.push = 0.0
        self.demand: Callable[[Array], Array] = np.zeros_like
        """The examples' pull on each weight, on the scale on which the penalty's is minus the weight."""
        self.pushes = Arrow("slope", 0.07).set_z_index(1)
        self.squares, self.arrows = Shape("w", 3, "w", opacity=0.3), Arrow(LAMBDA, 0.07).set_z_index(1)
        self.bars = Shape(fill="w", opacity=0.9)
        self.outline = Shape("w", 1.5, opacity=0.5)
        self.zero = Shape("muted", 2)
        self.add(self.squares, self.outline, self.bars, self.zero, self.arrows, self.pushes)
        self.redraw()

    def _corners(self, point: Array) -> Array:
        heights = np.nan_to_num(point[:-1]).clip(*self._plot.y_span)
        x = np.arange(1, len(point))[:, None] + 0.33 * np.array([-1, 1, 1, -1])
        return self._plot.place(x, heights[:, None] * (0, 0, 1, 1))

    def redraw(self) -> None:
        corners, area = self._corners(self.point), self._plot.area
        feet, tips = corners[:, :2].mean(axis=1), corners[:, 2:].mean(axis=1)
        sides = self.squared * np.abs(tips - feet)[:, 1:]
        across = (feet[:, :1] + sides * np.array([-0.5, 0.5, 0.5, -0.5])).clip(area.left, area.right)
        self.bars.polygons(corners).strength(0.9 * (1 - self.squared) * (1 - 0.55 * self.pull))
        squares = np.stack([across, corners[..., 1]], axis=-1)
        self.squares.polygons(squares if self.squared else squares[:0]).strength(self.squared)
        self.arrows.between(tips, tips + 0.5 * self.pull * (feet - tips))
        ends = (self.point + 0.5 * self.push * self.demand(self.point))[:-1].clip(*padded(self._plot.y_span, -0.12))
        self.pushes.between(tips, self._plot.place(np.arange(1, len(self.point)), ends) if self.push else tips)
        self.outline.polygons(self._corners(self.ghost))
        self.zero.lines(self._plot.place(self._plot.x_span, 0))


class PenaltySlider(Picture):
    """Each of its stops is a finished run. Between two, the pictures glide, and the numbers wait."""

    def __init__(self, box: Box, study: Study, penalties: Sequence[float]) -> None:
        super().__init__()
        self._study, self._penalties, self._stop = study, list(penalties), 0
        name, self._track = box.columns(2.4, 3.8, gap=0.2)
        self.value = Label.within(name, "", 52, LAMBDA, "left", "number")
        self.place = self.explored = 0.0
        """Among the stops: where it is, and the furthest that it has been."""
        self.riders: list[Picture] = []
        self.knob = Shape("background", 4, LAMBDA).set_z_index(2)
        self.add(Shape("muted", 5).lines([self._track.at(0, 0.5), self._track.at(0.95, 0.5)]), self.knob, self.value)
        self._stand(0)

    def point_at(self, stop: int) -> Array:
        return np.asarray(settled(self._study, self._penalties[stop]).points[-1])

    def _stand(self, place: float) -> None:
        self.knob.discs([self._track.at(0.95 * place / (len(self._penalties) - 1), 0.5)], 0.16)
        self.value.write(f"λ = {exact(self._penalties[round(place)])}")
        self.place, self.explored = place, max(place, self.explored)
        for rider in self.riders:
            rider.redraw()

    def slide(self, penalty: float, pictures: Sequence[View], numbers: Sequence[View], run_time: float) -> Motion:
        start, end = self._stop, self._penalties.index(penalty)
        self._stop = end

        def turn(t: float) -> None:
            place = start + t * (end - start)
            below, above = self.point_at(int(np.floor(place))), self.point_at(int(np.ceil(place)))
            for view in pictures:
                view.stand_at(below + place % 1 * (above - below))
            for view in numbers:
                view.stand_at(self.point_at(round(place)))
            self._stand(place)

        return Tween(turn, run_time=run_time)


class ChoicePlot(TallPanel):
    """The held-out cost at each of the slider's stops, as far as that has been."""

    def __init__(
        self, box: Box, penalties: Sequence[float], costs: Sequence[float], slider: PenaltySlider, say: Phrases
    ) -> None:
        self._penalties, self._costs, self._slider = penalties, costs, slider
        spans = padded([0, len(costs) - 1], 0.04), padded([0, max(costs)], 0.2, 0.4)
        super().__init__(box, *spans, "λ", say("held_out_name"), size=TEXT_SIZE)
        self.line, self.ball = Shape(RING, 6).set_z_index(1), Shape("background", 3, LAMBDA).set_z_index(2)
        self.add(self.line, self.ball)
        slider.riders.append(self)
        self.redraw()

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        powers = [n for n, each in enumerate(self._penalties) if n > 2 and f"{each:e}".startswith("1.0000")]
        stops = [0, *powers[::2]]
        return list(stops), [tick_labels([self._penalties[n]])[0] for n in stops]

    def _y_ticks(self, span: Span, area: Box) -> list[float]:
        return super()._y_ticks((0, span[1]), area)

    def redraw(self) -> None:
        super().redraw()
        stops, slider = np.arange(len(self._costs)), self._slider
        reached = np.append(stops[stops < slider.explored], slider.explored)
        self.line.lines(self.trace(reached, np.interp(reached, stops, self._costs)))
        self.ball.discs([self.place(slider.place, np.interp(slider.place, stops, self._costs))], 0.14)
