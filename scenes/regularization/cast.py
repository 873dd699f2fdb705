"""What appears in the film, and the moves that take several figures at once."""

from functools import partial

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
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
    in_turn,
    together,
)
from gdmath import Trajectory
from gdmath.data import Convention

from .curves import SPRING, TRAINING, CostReading, DataPlot, Fit, Points, Shapes, Swing
from .panels import Bars, Dial, Tradeoff
from .shots import Shots
from .study import Study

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
        self.dial = Dial(study, band, shots.panel)
        self.fit = fit = Fit(plot, study, self.dial.value)
        self.points, self.fresh = Points(fit, False), Points(fit, True)
        self.cost, self.fresh_cost = CostReading(fit, False, band, say), CostReading(fit, True, band, say)
        self.swing, self.stir, self.shapes = Swing(fit, 0, "trouble"), Swing(fit, fit.penalty, "text"), Shapes(fit)
        self.bars = Bars(shots.tall_bars, fit, self.dial, say("weight"), shots.has_icons)
        self.chart = Tradeoff(shots.chart, study, self.dial, say("cost_name"))
        self.picture = plot, fit, self.points

        self.ring = Spot(plot, lambda: self._place_of(study.row), TRAINING)
        b = study.best_fit(0)[-1]
        self.level = Guide(plot, [(study.x[0], b), (study.x[-1], b)], "b", 4, is_dashed=True).named("b", (1, 0))
        self.names, self.strip = Figure(self._name_the_rivals), Figure(self._paint_the_strip)
        self.bottom = Spot(self.chart, (self.dial.share(study.chosen), study.fresh_cost(study.best_fit(study.chosen))))

        middle = band.at(0.5, 0.5)
        self.title = Note(say("title"), middle, HEADING)
        self.overfitting = Note(say("overfitting"), band.at(0.55, 0.5), HEADING, "trouble")
        self.moral = Note(
            say("moral", when="free" if study.has_fresh and not study.chosen else ""), middle, HEADING, room=9
        )
        self.rule = Equation(self._forms(), shots.rule.at(0.5, 0.5), room=shots.rule.width)
        self.formula = Equation(self._forms(), middle, first="cost", room=7.6)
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
        charge = Term("+"), math(of_squares, "lambda"), math("sum", "sum"), math("[w: w_j^2]", "square")
        new, old = (math("[w: w_j]", "new"), Term("←")), math("[w: w_j]", "old")
        step = Term("−"), Term("α"), Term("×")
        slope = Term(self.say("slope_name"), "slope", "slope", is_a_word=True)
        pull = Term("+"), math(of_slope, "lambda"), math("[w: w_j]", "square")
        factor = (
            math(r"\( 1 - [alpha: alpha]", "one"),
            math(of_slope, "lambda"),
            Term(")", name="close", is_joined=True),
        )
        return {
            "rule": (*new, old, *step, slope),
            "cost": cost,
            "charged": (*cost, *charge),
            "pulled": (*new, old, *step, Term("("), slope, *pull, Term(")", is_joined=True)),
            "gathered": (*new, *factor, old, *step, slope),
        }

    def _place_of(self, row: int) -> tuple[float, float]:
        return self.study.fits.training.x[row, 0], self.study.y(self.fit.moved())[row]

    def _count_the_steps(self, pen: Pen) -> None:
        band = self.shots.band
        pen.text(f"α = {exact(self.fit.run.alpha)}", band.at(1, 0.77), "alpha", BODY, (-1, 0))
        pen.text(self.fit.step_count(self.say), band.at(1, 0.27), "muted", SMALL, (-1, 0))

    def _name_the_rivals(self, pen: Pen) -> None:
        """Each is named on the side that faces away from the other."""
        study = self.study
        fits = (study.best_fit(penalty, self.fit.moved()) for penalty in (0, self.fit.penalty()))
        loose, tied = (self.plot.at(study.x[study.far], study.curve(each)[study.far]) for each in fits)
        way = 1 if loose[1] > tied[1] else -1
        pen.text(self.say("loose"), loose, "trouble", BODY, (-0.3, way))
        pen.text(self.say("tied"), tied - (0, 0.32 * way), "text", BODY, (-0.3, -way))

    def _paint_the_strip(self, pen: Pen) -> None:
        y, box = self.study.fits.training.y, self.plot.camera().box
        low, high = self.plot.at(0, [y.min(), y.max()])[:, 1]
        pen.plate(Box(box.left, box.right, low, high), TRAINING, 0.22)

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

    def play(self, run: Trajectory, seconds: float) -> Keys:
        """The first steps show the trend, and the many that follow get as long again."""
        early = Replay(run, self.fit, last=max(run.steps // 20, min(run.steps // 2, 5)), seconds=seconds / 2)
        rest = self.fit.clock.to(run.steps, seconds / 2, lambda t: t**2.5)
        return together(self.counter.appear(), in_turn(early, rest))

    def start_over(self) -> Keys:
        """The curve fades, since a slide could be taken for a descent."""
        fit, bars = self.fit, self.bars
        swap = together(fit.is_tied.jump(True), fit.let_go(), bars.grown.jump(1), fit.present.to(1, QUICK))
        return in_turn(together(fit.present.to(0, QUICK), bars.grown.to(0, QUICK)), swap)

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
        return self.bars.frame(self.shots.bars, self.study.largest_weight(penalty), seconds)

    def bring_back_the_shapes(self) -> Keys:
        shapes = self.shapes
        return together(shapes.merged.jump(0), shapes.cancelled.jump(0), shapes.appear(STEADY))

    def turn_to(self, penalty: float, seconds: float) -> Keys:
        return self.dial.value.to(penalty, seconds)

    def lay_out_the_chart(self) -> Keys:
        slide = self.dial.level.to(self.shots.chart.bottom, STEADY)
        return in_turn(
            together(self.bars.leave(), self.turn_to(self.study.stiffest, QUICK)), slide, self.chart.appear()
        )

    def trace(self, seconds: float) -> Keys:
        return together(self.turn_to(0, seconds), self.chart.reached.to(0, seconds))
