"""What appears in the film, and the moves that take several figures at once."""

from functools import partial

import numpy as np

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    QUICK,
    SLOW,
    SMALL,
    STEADY,
    Box,
    Equation,
    Figure,
    Form,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    Term,
    evenly,
    in_turn,
    together,
)
from gdmath import Trajectory
from gdmath.data import Convention

from .curves import SPRING, TRAINING, CostReading, DataPlot, Fan, Fit, Points, Swing
from .experiment import valley
from .panels import Bars, Dial, Ledger, Parabola, Shapes, Tradeoff
from .shots import Shots
from .study import SHAKES, Study

_FACTORS = {
    Convention.HALF_MEAN: ("1/(2 m)", "{}/(2 m)", "{}/m"),
    Convention.MEAN: ("1/m", "{}/m", "(2 {})/m"),
    Convention.HALF_SUM: ("1/2", "{}/2", "{}"),
    Convention.SUM: ("", "{}", "2 {}"),
}
"""Of the squared misses, of the squared weights, and of a weight in its slope."""


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, band = self.shots, self.shots.band
        self.plot = plot = DataPlot(shots.alone(shots.close), study)
        self.dial = Dial(study, band, shots.panel, say)
        self.fit = fit = Fit(plot, study, self.dial.value)
        self.points, self.fresh = Points(fit, False), Points(fit, True)
        self.cost, self.fresh_cost = CostReading(fit, False, band, say), CostReading(fit, True, band, say)
        self.swing, self.stir = Swing(fit, 0, "trouble"), Swing(fit, fit.penalty, "text")
        self.fan, self.calm_fan = Fan(fit, 0, "trouble"), Fan(fit, fit.penalty, "text")
        self.bars = Bars(shots.tall_bars, fit, self.dial, say("weight"), shots.has_icons)
        self.shapes, self.chart = Shapes(fit, self.bars, say), Tradeoff(shots.chart, study, self.dial, say)
        self.ledger = Ledger(shots.beside.inset(0.2, 0.3, 0.2, 0.5), study, say)
        self.parabola = Parabola(shots.beside.inset(0.3, 0.5, top=0.3), self.bars, say("cost_of", when="penalty"))
        self.picture = plot, fit, self.points

        self.ring = Spot(plot, lambda: self._place_of(study.row), TRAINING)
        b = study.best_fit(0)[-1]
        self.level = Guide(plot, [(study.x[0], b), (study.x[-1], b)], "b", 4, is_dashed=True).named("b", (1, 0))
        self.pattern = Guide(plot, np.c_[study.x, valley(study.x)], TRAINING, 5, is_dashed=True)
        self.names = Figure(self._name_the_rivals)
        self.bottom = Spot(self.chart, (self.dial.share(study.chosen), study.fresh_cost(study.best_fit(study.chosen))))

        middle = band.at(0.5, 0.5)
        self.title = Note(say("title"), middle, HEADING)
        self.overfitting = Note(say("overfitting"), band.at(0.55, 0.5), HEADING, "trouble")
        self.underfitting = Note(say("underfitting"), lambda: plot.camera().box.at(0.55, shots.clear), LARGE, "trouble")
        self.moral = Note(
            say("moral", when="free" if study.has_fresh and not study.chosen else ""), middle, HEADING, room=9
        )
        self.rule = Equation(self._forms(), shots.rule.at(0.5, 0.5), room=shots.rule.width)
        self.formula = Equation(self._forms(), band.at(0.5, 0.42), 68, "cost", room=8.6)
        self.name = Note(say("regularization"), band.at(1, 0.5), BODY, SPRING, (-1, 0))
        self.stiffness = Note(self.dial.reading, band.at(0, 0.5), BODY, SPRING, (1, 0))
        self.counter = Figure(self._count_the_steps)

    def _forms(self) -> dict[str, Form]:
        factors = _FACTORS[self.study.fits.training.convention]
        of_misses, of_squares, of_slope = (each.format(f"[{SPRING}: lambda]") for each in factors)

        def math(source: str, name: str) -> Term:
            return Term(source, name=name, is_math=True)

        def word(key: str, ink: str) -> Term:
            return Term(self.say(key), ink, key, is_a_word=True)

        miss = Term(self.say("miss") + "²", "gap", "miss", is_a_word=True)
        cost = Term("J"), Term("="), math(f"{of_misses} sum", "mean"), miss
        share, square = math(of_squares, "lambda"), math("w_j^2", "square")
        pull = math(of_slope, "pull"), math("w_j", "pulled")
        knob, new, step = self.say("knob"), (math("w_j", "new"), Term("←")), (Term("−"), Term("α"), Term("×"))
        before, after = (Term(knob, name=name, is_a_word=True) for name in ("old", "new"))
        less, usual = (Term("−", name="less"), Term("α", name="rate")), (*step, word("usual_slope", "slope"))
        factor = math(r"\( 1", "one"), *less, pull[0], Term(")", name="close", is_joined=True)
        return {
            "rule": (after, Term("←"), before, *step, word("slope_name", "slope")),
            "cost": cost,
            "charged": (*cost, Term("+"), share, math("sum", "sum"), square),
            "single": (share, square),
            "derived": (share, square, Term(f" {self.say('has_slope')} ", "muted", is_a_word=True), *pull),
            "pulled": (*new, math("w_j", "old"), *less, *pull, *usual),
            "gathered": (*new, *factor, pull[1], *usual),
        }

    def _place_of(self, row: int) -> tuple[float, float]:
        return self.study.fits.training.x[row, 0], self.fit.y[row]

    def _count_the_steps(self, pen: Pen) -> None:
        band = self.shots.band
        pen.text(f"α = {exact(self.fit.run.alpha)}", band.at(1, 0.77), "alpha", BODY, (-1, 0))
        pen.text(self.fit.step_count(self.say), band.at(1, 0.27), "muted", SMALL, (-1, 0))

    def _name_the_rivals(self, pen: Pen) -> None:
        for row, (name, ink) in enumerate({"loose": "trouble", "tied": "text"}.items()):
            x, y = self.plot.camera().box.at(0.12, self.shots.clear) - np.array([0, 0.6 * row])
            pen.line([(x, y), (x + 0.4, y)], ink, 6)
            pen.text(self.say(name), (x + 0.4, y), ink, BODY, (1, 0))

    def lever(self, outer: int, inner: int, end: int) -> tuple[list[Spot], Guide, Figure]:
        """Rings on the close pair, the line through it, and the gap."""
        x = self.study.fits.training.x[:, 0]

        def line() -> list[tuple[float, float]]:
            (start, y), (_, next_y) = self._place_of(outer), self._place_of(inner)
            return [(start, y), (x[end], y + (next_y - y) * (x[end] - start) / (x[inner] - start))]

        def gap(pen: Pen) -> None:
            box, (left, right) = self.plot.camera().box, sorted(self.plot.at(x[[inner, end]], 0)[:, 0])
            pen.plate(Box(left, right, box.bottom, box.top), "muted", 0.13)
            pen.text(self.say("unchecked"), ((left + right) / 2, box.top), size=BODY, side=(0, 1))

        rings = [Spot(self.plot, partial(self._place_of, row), TRAINING) for row in (outer, inner)]
        return rings, Guide(self.plot, line, TRAINING, 5, is_dashed=True), Figure(gap)

    def look_at(self, *rows: int) -> Keys:
        data = self.study.fits.training
        return self.plot.look(self.shots.close_up(data.x[list(rows), 0], data.y[list(rows)]))

    def shake(self, seconds: float) -> Keys:
        """Each shake leaves its best fit behind."""
        counts = (each.to(SHAKES + 1, seconds, evenly) for each in (self.fit.shaken, self.fan.counted))
        return together(self.fit.shaken.jump(0), self.fan.counted.jump(0), self.fan.appear(0), *counts)

    def play(self, run: Trajectory, seconds: float) -> Keys:
        """The first steps show the trend, and the many that follow get as long again."""
        early = Replay(run, self.fit, last=max(run.steps // 20, min(run.steps // 2, 5)), seconds=seconds / 2)
        rest = self.fit.clock.to(run.steps, seconds / 2, lambda t: t**2.5)
        return together(self.counter.appear(), in_turn(early, rest))

    def start_over(self) -> Keys:
        """The curve fades, since a slide could be taken for a descent."""
        fit, bars = self.fit, self.bars
        swap = together(fit.is_tied.jump(True), fit.let_go(), bars.grown.jump(1), fit.present.to(1, QUICK))
        return in_turn(together(fit.present.to(0, QUICK), bars.grown.to(0, QUICK), self.show_the_pulls(0)), swap)

    def show_the_pulls(self, share: float) -> Keys:
        return together(self.bars.pulls.to(share, QUICK), self.bars.tugs.to(share, QUICK))

    def move_the_point(self, seconds: float = SLOW) -> Keys:
        return self.fit.moved.to(1, seconds)

    def put_it_back(self, seconds: float = STEADY) -> Keys:
        numbers = self.swing.measured.to(0, BRISK), self.swing.move_measured.to(0, BRISK)
        return together(*numbers, self.fit.moved.to(0, seconds))

    def wiggle(self, seconds: float = CALM) -> Keys:
        """Back, and out again."""
        return in_turn(self.put_it_back(seconds), self.move_the_point(seconds))

    def make_room_for_the_bars(self) -> Keys:
        hidden = together(self.bars.axes.jump(0), self.bars.grown.jump(0), self.bars.apart.jump(0))
        return together(hidden, self.plot.look(self.shots.shared(self.shots.close), CALM))

    def frame_the_bars(self, penalty: float, seconds: float = SLOW) -> Keys:
        """Once there are springs, their pulls need room too."""
        return self.bars.frame(self.shots.bars, (1.4 if penalty else 1) * self.study.largest_weight(penalty), seconds)

    def turn_to(self, penalty: float, seconds: float) -> Keys:
        return self.dial.value.to(penalty, seconds)

    def lay_out_the_chart(self) -> Keys:
        slide = in_turn(self.bars.leave(), self.dial.level.to(self.shots.chart.bottom, STEADY))
        return in_turn(together(slide, self.turn_to(0, SLOW)), self.chart.appear())

    def trace_to(self, penalty: float) -> Keys:
        return together(self.turn_to(penalty, SLOW), self.chart.reached.to(self.dial.share(penalty), SLOW))
