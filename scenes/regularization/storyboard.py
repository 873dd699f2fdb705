from functools import partial
from typing import Any

import numpy as np
from manim import Mobject

from gdclips.narration.numbers import brief, count, exact
from gdclips.stage.effects import Light
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, During, Fade, Motion, Vanish
from gdclips.stage.text import Label, Math
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, OVER_LEFT, OVER_RIGHT, SECOND_ROW, Header, rule_for
from gdclips.stage.views.learning.examples import RING
from gdclips.stage.views.learning.progress import LongChart, LongReplay, Readout, Trace
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.shots import PICTURE, RIGHT, full, linked
from gdmath import Objective
from gdmath.data import Convention
from gdmath.models.training import training_of
from gdmath.objective import Array
from gdmath.studies.regularizing import Study

from .experiment import change, fate, held_out_cost, settled
from .views import LAMBDA, Bars, ChoicePlot, Curve, Measurements, PenaltySlider, WeightPlot

PENALTIES = {
    Convention.HALF_MEAN: ("({} slash 2 m)", "{} slash m"),
    Convention.MEAN: ("({} slash m)", "2 {} slash m"),
    Convention.HALF_SUM: ("({} slash 2)", "{}"),
    Convention.SUM: ("{}", "2 {}"),
}
"""What multiplies Σw² in the cost, and so what multiplies w in its slope."""
CENTRE = FIRST_ROW.at(0.5, 0.5)


class Regularization(Lecture):
    def construct(self) -> None:
        self.meet_the_examples()
        self.build_the_curve()
        if self.study.held_out.rows:
            self.chapter("overfit")
            self.train_for_a_while()
            self.train_on()
        else:
            self.train_on_all()
        self.chapter("penalty")
        self.look_at_the_weights()
        self.charge_for_them()
        self.shrink_them()
        self.chapter("slider")
        self.turn_up_the_penalty()
        if self.study.held_out.rows:
            self.compare_the_penalties()
            self.conclude(self.choice)
        else:
            self.conclude(self.weights, self.bars)

    def short(self) -> None:
        self.set_the_stage()
        self.curve.stand_at(self.loose)
        self.curve.reach = 1
        self.bars.stand_at(self.loose)
        self.open_on(full(self.plot, self.curve, Opening(self.title.text)))
        with self.beat("short", self.run, fate(self.study, self.free), **self.values) as beat:
            beat.on("curve", Drag(via(self.run.points[0], self.loose), self.curve, run_time=3))
        self.turn_up_the_penalty()
        self.conclude(self.weights, self.bars)

    def set_the_stage(self) -> None:
        self.study: Study = self.params.study
        study, self.run = self.study, self.runs[0]
        self.penalty = training_of(self.runs[-1].objective).penalty or study.best_penalty
        self.free = settled(study, 0)
        self.loose = self.free.points[-1]
        self.plot = Measurements(PICTURE, study, self.loose, self.label)
        self.curve = Curve(self.plot, study, self.run.points[0])
        self.weights = WeightPlot(RIGHT, study.model.degree, np.abs(self.loose[:-1]).max(), self.label)
        self.bars = Bars(self.weights, self.run.points[0])
        self.in_cost, self.in_slope = (
            each.format(f"[{LAMBDA}.penalty: lambda]") for each in PENALTIES[study.training.convention]
        )
        shrink = rf"[text.open: \( 1 -] [alpha.factor: alpha] thin {self.in_slope} [text.close: \)]"
        step = "[text.minus: -] [alpha.rate: alpha] thin [slope.rate: g_j]"
        self.rule = Math(
            f"[w.new: w_j] [text.arrow: <-] {shrink} [w.old: w_j] {step}", CENTRE, 62, room=FIRST_ROW.width
        )
        self.values: dict[str, Any] = {"held": count(study.held_out.rows), "degree": str(study.model.degree)}

    def meet_the_examples(self) -> None:
        self.set_the_stage()
        plot = self.plot
        plot.held_out.shown = 0
        plot.held_out.redraw()
        self.chapter("question")
        self.open_on(full(plot, Opening(self.title.text)))
        with self.beat("question", self.run, self.study.training.builtin) as beat:
            plot.training.shown = 0.3
            self.play(plot.training.to(2, shown=1))
            beat.on(
                "curve",
                Appear(self.curve, during=(0, 0.2)),
                Drag(via(self.run.points[0], self.loose), self.curve, run_time=3),
            )
        if not self.study.held_out.rows:
            return
        ring = plot.held_out.points_in_data[len(plot.held_out.points_in_data) // 2]
        with self.beat("held_out", self.run, **self.values) as beat:
            self.play(Vanish(self.curve))
            beat.on("more", plot.held_out.to(1.2, shown=1))
            beat.on("name", Spot(plot, ring, RING).named(self.label("held_out"), (1, -1), 48).grow())

    def build_the_curve(self) -> None:
        degree, start = self.study.model.degree, self.run.points[0]
        terms = [f"[w: w_({n})] z_({n})" for n in dict.fromkeys((1, min(2, degree), degree))]
        if degree > 3:
            terms.insert(-1, "dots.c")
        model = Math(f"f(x) = {' + '.join(terms)} + [b: b]", CENTRE, 58, room=FIRST_ROW.width)
        scaling = Label.within(SECOND_ROW, self.label("scaling"), 40, "muted")
        self.curve.stand_at(start)
        size, home = 0.2 * np.ptp(self.plot.y_span), self.weights.home
        close = Window(home.x, (-1.6 * size, 1.6 * size))
        with self.beat("model", self.run, **self.values) as beat:
            self.play(
                self.shot(linked(self.plot, self.weights, self.curve, self.bars, model, scaling, window=close), 1.2)
            )
            beat.on("powers", Light(model, run_time=1.5))
            nudged = [start + size * np.eye(degree + 1)[min(power, degree) - 1] for power in (1, 2, 3)]
            beat.on("each", Drag(via(start, *nudged, start), self.curve, self.bars, run_time=5))

    def train_for_a_while(self) -> None:
        run, study = self.run, self.study
        steps, held_out = study.history(run)
        self.turn = study.turning_point(run) if fate(study, run) == "overfits" else None
        self.halt = max(self.turn, 1) if self.turn is not None else min(10, run.moves // 2)
        early = min(3, run.steps)
        highest = max(held_out[early], held_out[-1], run.costs[early])
        top = min(highest, 3 * max(held_out[0], run.costs[0]))
        self.chart = LongChart(
            RIGHT, run.moves, padded([0, top], 0.3, 0.35), (self.label("log_steps"), self.label("cost"))
        )
        traces = Trace(self.chart, run, steps, run.costs[steps], "text"), Trace(self.chart, run, steps, held_out, RING)
        left, right = OVER_RIGHT.columns(1, 1, gap=0.1)
        training = Readout(left, partial(self.reading_of, "training", study.plain), run.points[0], "text", 42)
        self.held_out = Readout(right, partial(self.reading_of, "held_out", study.on_held_out), run.points[0], RING, 42)
        self.views = self.curve, *traces, training, self.held_out, Header(run, self.label, [rule_for("w_j")])
        at_pause = study.on_held_out.cost(run.points[min(self.halt, run.steps)])
        is_better = fate(study, run) != "unstable" and change(held_out[0], float(at_pause)) == "falls"
        with self.beat("early", run, "better" if is_better else "") as beat:
            self.play(self.shot(linked(self.plot, self.chart, *self.views)), self.curve.to(1, reach=1))
            beat.on("descend", LongReplay(run, *self.views, last=self.halt, seconds=6))

    def train_on(self) -> None:
        run, case = self.run, fate(self.study, self.run)
        with self.beat("ask") as beat:
            beat.on("rings", Light(self.held_out, ink=RING))
            beat.pause(0.8)
        with self.beat("train_on", run, case):
            self.play(LongReplay(run, *self.views, first=self.halt, seconds=7.5))
        values: dict[str, Any] = {
            "lowest": brief(self.study.history(run)[1].min(), 2),
            "last": brief(np.nan_to_num(held_out_cost(self.study, run)), 2),
        }
        with self.beat("verdict", run, case, poster=True, **self.values | values) as beat:
            if self.turn is not None:
                lowest = np.log10(self.turn + 1), self.study.history(run)[1].min()
                end = np.log10(run.steps + 1), held_out_cost(self.study, run)
                beat.on("lowest", Spot(self.chart, lowest, RING, 0.18).named(values["lowest"]).grow())
                beat.on("last", Spot(self.chart, end, RING, 0.18).named(values["last"], (-1, -0.5)).grow())
            ink = "trouble" if self.turn is not None else "text"
            beat.on("name", Appear(Label.within(OVER_LEFT, self.label("verdict", run, case), 52, ink)))
            beat.pause(0.8)

    def train_on_all(self) -> None:
        """With nothing held out, the film cannot say whether the curve overfits."""
        run, self.halt = self.run, 0
        cost = Readout(OVER_RIGHT, partial(self.reading_of, "training", self.study.plain), run.points[0], "text", 42)
        views = self.curve, self.bars, cost, Header(run, self.label, [rule_for("w_j")])
        case = "unstable" if fate(self.study, run) == "unstable" else "on_all"
        with self.beat("train_on", run, case, poster=True):
            self.play(self.shot(linked(self.plot, self.weights, *views, window=self.weights.home)))
            self.play(LongReplay(run, *views, seconds=7.5))

    def look_at_the_weights(self) -> None:
        w = self.loose[:-1]
        are_opposed = w.min() < 0 < w.max() and min(-w.min(), w.max()) > 2 * self.study.training.y.std()
        case = "" if self.study.held_out.rows else "on_all"
        if fate(self.study, self.run) == "overfits":
            case = "opposed" if are_opposed else "overfits"
        early, home = self.free.points[min(self.halt, self.free.steps)], self.weights.home
        largest = np.abs(early[:-1]).max()
        close = Window(home.x, padded([-largest, largest], 0.4))
        self.bars.stand_at(early)
        with self.beat("weights", self.run, case) as beat:
            rewind = Drag(via(self.curve.point, early), self.curve, run_time=1)
            self.play(self.shot(linked(self.plot, self.weights, self.curve, self.bars, window=close)), rewind)
            replay = LongReplay(self.free, self.curve, self.bars, first=self.halt, seconds=5)
            beat.on("grow", replay, During(0.45, 0.85, self.weights.zoom(home), run_time=replay.run_time))

    def charge_for_them(self) -> None:
        cost = Math(f"[cost: J] = [cost: J_0] + {self.in_cost} thin sum [w.squares: w_j^2]", CENTRE, 62)
        note = Label.within(SECOND_ROW, self.label("misfit"), 40, "muted")
        with self.beat("penalty") as beat:
            beat.on("add", Appear(cost, note), self.curve.to(0.5, reach=0), Fade(self.plot.held_out, to=0.25))
            beat.on("squares", Light(cost.term("w"), ink="w"), self.bars.to(1.2, squared=1))
            beat.on("lambda", Light(cost.term(LAMBDA), ink=LAMBDA))
        self.leaving = cost, note

    def shrink_them(self) -> None:
        start = "[w.new: w_j] [text.arrow: <-] [w.old: w_j] [text.minus: -] [alpha.rate: alpha]"
        extra = Math(
            f"{start} ( [slope.rate: g_j] + {self.in_slope} dot [w.extra: w_j] )", CENTRE, 62, room=FIRST_ROW.width
        )
        note = Label.within(SECOND_ROW, self.label("old_slope"), 40, "muted")
        with self.beat("slope") as beat:
            self.play(self.bars.to(0.6, squared=0))
            beat.on("extra", self.bars.to(1.5, pull=1))
            beat.on("update", Vanish(*self.leaving))
            self.play(Appear(extra, note), Light(extra.term("w.extra", LAMBDA), ink=LAMBDA))
            beat.on("gather", Morph(extra, self.rule, 1.6))
        alpha = min(self.runs[-1].alpha, self.study.safe_alpha(self.penalty))
        factor = self.study.cost(self.penalty).shrinkage(alpha)
        # Enough digits to tell the factor from 1.
        shortfall = max(1 - factor, 1e-9)
        digits = int(np.clip(2 - np.floor(np.log10(shortfall)), 2, 10))
        written = brief(factor, digits)
        working = Label.within(
            SECOND_ROW, self.label("factor", penalty=exact(self.penalty), rate=exact(alpha), factor=written), 46
        )
        flat = np.append(0.1 * self.loose[:-1], self.loose[-1])
        self.bars.demand = lambda point: -self.study.plain.gradient(point) / ((1 - factor) / alpha)
        balance = settled(self.study, self.penalty).points[-1]
        with self.beat("shrink") as beat:
            self.play(Vanish(note))
            beat.on("factor", Light(self.rule.term("text.open", "text.close"), ink=LAMBDA), Appear(working))
            beat.on("alone", Drag(via(self.loose, flat), self.curve, self.bars, run_time=2))
            closer = Window(self.weights.x_span, padded(np.outer([-1, 1], [*flat[:-1], *balance[:-1]]), 0.3))
            beat.on(
                "training", self.curve.to(0.6, pull=1), self.weights.zoom(closer, run_time=1), self.bars.to(1, push=1)
            )
            beat.on("back", Drag(via(flat, balance), self.curve, self.bars, run_time=2))
            beat.pause(1.2)

    def turn_up_the_penalty(self) -> None:
        study = self.study
        self.stops = sorted({0, self.penalty, *study.penalties})
        self.slider = PenaltySlider(OVER_RIGHT, study, self.stops)
        self.bars.ghost = self.loose
        judged = ("held_out_cost", study.on_held_out) if study.held_out.rows else ("training", study.plain)
        ink = RING if study.held_out.rows else "text"
        self.reading = Readout(OVER_LEFT, partial(self.reading_of, *judged), self.loose, ink)
        self.sliding = self.curve, self.slider, self.reading
        with self.beat("slider") as beat:
            self.play(
                self.shot(linked(self.plot, self.weights, self.bars, self.rule, *self.sliding), 1.5),
                Drag(via(self.curve.point, self.loose), self.curve, self.bars, run_time=1.5),
                self.bars.to(0.5, pull=0, push=0),
                self.curve.to(1.5, pull=0, reach=1),
                Appear(self.plot.held_out),
            )
            beat.on("turn", self.slide_to(self.penalty, 4.5))

    def compare_the_penalties(self) -> None:
        self.costs = [held_out_cost(self.study, settled(self.study, each)) for each in self.stops]
        self.choice = ChoicePlot(RIGHT, self.stops, self.costs, self.slider, self.label)
        here = self.stops.index(self.penalty)
        before, after = brief(self.costs[0], 2), brief(self.costs[here], 2)
        case = change(self.costs[0], self.costs[here])
        with self.beat("effect", self.run, case, penalty=exact(self.penalty), before=before, after=after) as beat:
            self.play(self.shot(linked(self.plot, self.choice, self.rule, *self.sliding)))
            beat.on("before", self.mark(0))
            beat.on("after", self.mark(here))
        if here + 1 < len(self.stops):
            case = change(self.costs[here], self.costs[-1])
            with self.beat("too_far", self.run, case, after=brief(self.costs[-1], 2)) as beat:
                beat.on("further", self.slide_to(self.stops[-1], 4), until="result")
                self.play(self.mark(len(self.stops) - 1))

    def mark(self, stop: int) -> Motion:
        inward = 0
        if stop == 0:
            inward = 1
        elif stop == len(self.stops) - 1:
            inward = -1
        cost = self.costs[stop]
        return Spot(self.choice, (stop, cost), RING, 0.18).named(brief(cost, 2), (inward, 1)).grow()

    def reading_of(self, name: str, cost: Objective, point: Array) -> str:
        value = float(cost.cost(point))
        return self.label("reading", when=name, value=brief(value, 2) if np.isfinite(value) else self.label("overflow"))

    def slide_to(self, penalty: float, run_time: float) -> Motion:
        return self.slider.slide(penalty, (self.curve, self.bars), (self.reading,), run_time)

    def conclude(self, right: Plot, *others: Mobject) -> None:
        study, best, case = self.study, self.penalty, "on_all"
        if study.held_out.rows:
            best, case = min(0, study.best_penalty, key=lambda each: held_out_cost(study, settled(study, each))), ""
        closing = Label.within(FIRST_ROW, self.label("takeaway"), 58)
        with self.beat("takeaway", when=case) as beat:
            self.play(self.shot(linked(self.plot, right, closing, *others, *self.sliding), 0.7))
            self.play(self.slide_to(best, 3))
            beat.pause(0.6)
