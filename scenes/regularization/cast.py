"""What appears in the film, and the moves that take several figures at once."""

import numpy as np

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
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
    rule_terms,
    together,
)
from gdmath import Trajectory
from gdmath.data import Convention

from .curves import SPRING, TRAINING, CostReading, DataPlot, Fan, Fit, Points, Swing
from .experiment import valley
from .panels import Bars, Parabola, PenaltyDial, Tradeoff
from .parts import Balance, Shapes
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
        self.dial = PenaltyDial(study, band, shots.panel, say)
        self.fit = fit = Fit(plot, study, self.dial.value)
        self.points, self.held_out = Points(fit, False), Points(fit, True)
        self.cost, self.validation_cost = CostReading(fit, False, band, say), CostReading(fit, True, band, say)
        self.swing, self.stir = Swing(fit, 0, "trouble"), Swing(fit, fit.penalty, "text")
        self.fan, self.calm_fan = Fan(fit, 0, "trouble"), Fan(fit, fit.penalty, "text")
        self.shapes, self.balance = Shapes(fit, shots.row), Balance(fit, say)
        self.bars = Bars(shots.bars, fit, self.dial, say("weight"))
        self.chart = Tradeoff(shots.chart, study, self.dial, say)
        self.parabola = Parabola(shots.beside.inset(0.3, 0.5, top=0.3), self.bars.pulls, say("cost_of", when="penalty"))
        self.picture = plot, fit, self.points

        self.ring = Spot(plot, lambda: self._place_of(study.row), TRAINING)
        self.neighbour = Spot(plot, lambda: self._place_of(study.neighbour or 0), TRAINING)
        b = study.best_fit(0)[-1]
        self.level = Guide(plot, [(study.x[0], b), (study.x[-1], b)], "b", 4, is_dashed=True).named("b", (1, 0))
        self.pattern = Guide(plot, np.c_[study.x, valley(study.x)], "run5", 5, is_dashed=True)
        self.names, self.gap = Figure(self._name_the_rivals), Figure(self._shade_the_gap)
        self.bottom = Spot(self.chart, self.chart.lowest)

        middle = band.at(0.5, 0.5)
        self.title = Note(say("title"), middle, HEADING)
        self.overfitting = Note(say("overfitting"), band.at(0.55, 0.5), HEADING, "trouble")
        self.underfitting = Note(say("underfitting"), lambda: plot.camera().box.at(0.55, shots.clear), LARGE, "trouble")
        self.too_slack = Note(say("overfitting"), shots.chart.at(0.1, 0.83), BODY, "trouble", (1, 0))
        self.too_stiff = Note(say("underfitting"), shots.chart.at(1, 0.83), BODY, "trouble", (-1, 0))
        moral = say("moral", when="free" if study.has_validation and not study.chosen else "")
        self.moral = Note(moral, middle, HEADING, room=9)
        rule = rule_terms(Term(say("slope_name"), "slope", is_a_word=True))
        self.rule = Equation({"rule": rule}, shots.rule.at(0.5, 0.5), room=shots.rule.width)
        self.formula = Equation(self._forms(), band.at(0.5, 0.42), 68, "cost", room=8.6)
        self.name = Note(say("regularization"), band.at(1, 0.5), BODY, SPRING, (-1, 0))
        self.stiffness = Note(self.dial.reading, band.at(0, 0.5), BODY, SPRING, (1, 0))
        self.counter = Figure(self._count_the_steps)

    def _forms(self) -> dict[str, Form]:
        factors = _FACTORS[self.study.fits.training.convention]
        of_misses, of_squares, of_slope = (each.format(f"[{SPRING}: lambda]") for each in factors)

        def math(source: str, name: str) -> Term:
            return Term(source, name=name, is_math=True)

        miss = Term(self.say("miss") + "²", "gap", "miss", is_a_word=True)
        cost = Term("J"), Term("="), math(f"{of_misses} sum", "mean"), miss
        share, square = math(of_squares, "lambda"), math("w_j^2", "square")
        pull = math(of_slope, "pull"), math("w_j", "pulled")
        new, less = (math("w_j", "new"), Term("←")), (Term("−", name="less"), Term("α", name="rate"))
        usual = Term("−"), Term("α"), Term("×"), Term(self.say("usual_slope"), "slope", "usual", is_a_word=True)
        opening, closing = (math(f"stretch(paren.{side}, size: #200%)", side) for side in "lr")
        factor = opening, Term("1"), *less, pull[0], closing
        return {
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

    def _shade_the_gap(self, pen: Pen) -> None:
        box, (left, right) = self.plot.camera().box, self.plot.at(self.study.gap, 0)[:, 0]
        pen.plate(Box(left, right, box.bottom, box.top - 1.25), "muted", 0.13)
        pen.text(self.say("unchecked"), (left, box.bottom), size=BODY, side=(1, 1))

    def shake(self, seconds: float) -> Keys:
        """Each shake leaves its best fit behind."""
        counts = (each.to(SHAKES + 1, seconds, evenly) for each in (self.fit.shaken, self.fan.counted))
        return together(self.fit.shaken.jump(0), self.fan.counted.jump(0), self.fan.appear(0), *counts)

    def play(self, run: Trajectory, seconds: float) -> Keys:
        """The first steps show the trend, and the many that follow get as long again."""
        early = Replay(run, self.fit, last=max(run.steps // 20, min(run.steps // 2, 5)), seconds=seconds / 2)
        rest = self.fit.clock.to(run.steps, seconds / 2, lambda t: t**2.5)
        return together(self.counter.appear(), in_turn(early, rest))

    def flatten(self, seconds: float) -> Keys:
        """Every weight shrinks in proportion, down to the start of the run with the penalty."""
        return together(self.fit.is_tied.jump(True), self.fit.clock.jump(0), self.fit.held.to(0, seconds))

    def move_the_point(self, seconds: float = SLOW) -> Keys:
        return self.fit.moved.to(1, seconds)

    def put_it_back(self, seconds: float = STEADY) -> Keys:
        numbers = self.swing.measured.to(0, BRISK), self.swing.move_measured.to(0, BRISK)
        return together(*numbers, self.fit.moved.to(0, seconds))

    def wiggle(self, seconds: float = CALM) -> Keys:
        """Back, and out again."""
        return in_turn(self.put_it_back(seconds), self.move_the_point(seconds))

    def bring_the_bars(self) -> Keys:
        return in_turn(self.plot.look(self.shots.shared(self.shots.close)), self.bars.appear())

    def turn_to(self, penalty: float, seconds: float) -> Keys:
        return self.dial.value.to(penalty, seconds, evenly)

    def lay_out_the_chart(self) -> Keys:
        box = self.shots.chart
        slide = self.dial.track.to((box.left, box.right, box.bottom), CALM)
        return in_turn(self.bars.leave(), together(self.plot.look(self.shots.narrow), slide), self.chart.appear())

    def trace_to(self, penalty: float) -> Keys:
        return together(self.turn_to(penalty, SLOW), self.chart.reached.to(self.dial.share(penalty), SLOW, evenly))
