from typing import Any

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.text import shortened
from gdclips.narration import facts
from gdclips.narration.numbers import brief, count
from gdclips.stage.effects import Light
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, Motion, Vanish
from gdclips.stage.text import Label, Math
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.charts.scatter import note_on_scaling
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.row import Morph, Row
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    OVER_RIGHT,
    SECOND_ROW,
    Closing,
    Header,
    rules_of,
)
from gdclips.stage.views.learning.examples import DISC, RING, Labelled, Plane
from gdclips.stage.views.learning.field import Field, Mistakes
from gdclips.stage.views.learning.progress import EvenChart, LongChart, LongReplay, Readout, Trace
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import Move, Posed, Replay
from gdclips.stage.views.shots import HEADER, PICTURE, RIGHT, full, linked
from gdmath import Trajectory
from gdmath.judging.paths import spread_steps
from gdmath.models.training import training_of
from gdmath.objective import Array

from .experiment import ending, first_column_alone, has_a_boundary, sizes_of_w, without_the_overlap
from .one_mistake import OneMistake
from .views import ChanceCurve, ChancePlot, equation

SCORE = "[w.line: w] [text.x: x +] [b.line: b]"
LINE, BENT = f"[text.f: f(x) =] {SCORE}", f"[text.f: f(x) =] sigma ( {SCORE} )"
RULE = '[{ink}: {name}] <- [{ink}: {name}] - [alpha: alpha] dot op("mean") {miss}'


class LogisticRegression(Lecture):
    def construct(self) -> None:
        self.meet_the_examples()
        self.bend_a_line()
        self.turn_the_knobs()
        self.chapter("cost")
        mistake = OneMistake(self, self.plot, self.curve)
        mistake.pick_an_example(self.naming, self.names)
        mistake.try_squared_error()
        mistake.try_log_loss()
        self.chapter("descent")
        self.write_the_rule()
        self.descend()
        self.read_the_result()
        self.take_the_overlap_away()
        self.conclude()

    def short(self) -> None:
        self.meet_the_examples(briefly=True)
        with self.beat("short") as beat:
            self.play(self.shot(full(self.plot)), self.plot.lift(0), self.plot.lift(1))
            self.curve.bend = self.curve.grown = 0
            self.play(self.curve.to(0.7, grown=1))
            beat.on(
                "bend",
                self.curve.to(1.2, bend=1, point=self.shape(2.5, 0)),
                Appear(Math(BENT, HEADER.at(0.5, 0.5), 66)),
            )
        self.prepare_the_run()
        self.conclude()

    def meet_the_examples(self, briefly: bool = False) -> None:
        (self.run,) = self.runs
        self.cost = training_of(self.run.objective)
        data = self.cost.data
        if data.x.shape[1] > 2:
            raise InputError("This lesson draws one or two --x columns. For more, use trace.")
        self.whose = data.builtin or ("two" if data.x.shape[1] == 2 else "")
        if data.builtin:
            no, yes = self.label("fail"), self.label("pass")
            axes = self.label("hours"), self.label("chance")
        else:
            no, yes = (shortened(each, 16) for each in data.classes)
            axes = data.x_names[0], data.y_name
        self.names: dict[str, Any] = {"no": no, "yes": yes}
        # Where the labels are 1 and 2, "a one" would be taken for the wrong class.
        is_numbered = any(map(str.isdigit, no + yes)) and (no, yes) != ("0", "1")
        self.naming = "numbered" if is_numbered else self.whose
        self.plot, self.by_hand = ChancePlot(PICTURE, data, axes, self.label), first_column_alone(data)
        self.way = 1 if self.by_hand.x[data.y == 1].mean() >= 0 else -1
        self.curve = ChanceCurve(self.plot, self.by_hand, self.shape(0.6, 0.5))
        for label in 0, 1:
            self.plot.part_the_classes(label, 0)
        self.chapter("question")
        self.open_on(full(self.plot, Opening(self.title.text)))
        rings, discs = self.plot.classes.rings, self.plot.classes.discs
        with self.beat("question", self.run, self.whose, **self.names) as beat:
            outer_ring, outer_disc = (0, -1) if self.way > 0 else (-1, 0)
            one = Spot(self.plot, discs.points_in_data[outer_disc], DISC).named(yes, (0, 1), 48, style="plain")
            zero = Spot(self.plot, rings.points_in_data[outer_ring], RING).named(no, (0, -1), 48, style="plain")
            beat.on("yes", one.grow())
            beat.on("no", zero.grow())
        if briefly:
            return
        with self.beat("labels", self.run, self.naming, **self.names) as beat:
            beat.on("one", self.plot.lift(1), one.to(0.9, point=one.point + (0, 0.5)))
            beat.on("zero", self.plot.lift(0), zero.to(0.9, point=zero.point - (0, 0.5)))

    def shape(self, steepness: float, score: float, at: float = 0) -> Array:
        """The parameters that give this score `at` a standardised x."""
        return np.array([self.way * steepness, score - self.way * steepness * at])

    def bend_a_line(self) -> None:
        line, self.model = (Math(each, FIRST_ROW.at(0.5, 0.4), 66) for each in (LINE, BENT))
        self.curve.bend = self.curve.grown = 0
        score = Label.within(SECOND_ROW, self.label("score_name"), 44, "muted")
        with self.beat("line") as beat:
            self.play(self.shot(full(self.plot, line), 0.7), self.curve.to(1.4, grown=1))
            beat.on("beyond", self.curve.to(0.6, alarm=1))
            self.play(self.plot.zoom(padded(self.plot.home.x, 1.6), run_time=2))
        with self.beat("sigmoid") as beat:
            beat.on(
                "bend",
                self.curve.to(3.2, bend=1),
                Morph(line, self.model),
                Appear(score, during=(0.6, 1), run_time=1.2),
            )
            self.curve.alarm = 0

    def turn_the_knobs(self) -> None:
        # With b held, the curve turns about x = 0; on standardised columns, that is the middle.
        pivot = 0 if self.cost.standardised else float(np.clip(self.by_hand.scaled(np.zeros(1))[0], -3, 3))
        gentle = self.curve.point
        steep = self.shape(2.5, gentle[0] * pivot + gentle[1], pivot)
        placed = self.shape(2.5, 0 if pivot else -1)
        with self.beat("knobs") as beat:
            self.play(self.plot.zoom(self.plot.home, run_time=1))
            beat.on("w", Light(self.model.term("w"), ink="w", run_time=2), Drag(via(gentle, steep), self.curve))
            beat.on(
                "b",
                Light(self.model.term("b"), ink="b", run_time=2),
                Drag(via(steep, placed), self.curve),
            )

    def prepare_the_run(self) -> None:
        run, is_flat = self.run, self.whose != "two"
        self.header = Header(run, self.label)
        self.ground: Labelled = self.plot if is_flat else Plane(PICTURE, self.cost.data, self.label)

    def model_of(self, run: Trajectory) -> Posed:
        cost = training_of(run.objective)
        if isinstance(self.ground, Plane):
            return Field(self.ground, cost, run.points[0])
        self.curve.cost, self.curve.point, self.curve.reach = cost, run.points[0], 1
        self.curve.measured = self.plot.examples if run is self.run else np.c_[cost.data.x, cost.data.y]
        self.curve.redraw()
        return self.curve

    def write_the_rule(self) -> None:
        self.prepare_the_run()
        for_b = Math(RULE.format(ink="b", name="b", miss="([trouble: f(x) - y])"), FIRST_ROW.at(0.5, 0.5), 52)
        for_w = Math(RULE.format(ink="w", name="w", miss="([trouble: (f(x) - y)] x)"), SECOND_ROW.at(0.5, 0.4), 52)
        with self.beat("rule") as beat:
            poor = self.curve.to(1, reach=0, point=self.shape(0.3, -1.8))
            self.play(self.shot(full(self.plot, self.curve)), poor, Appear(self.plot.classes))
            self.curve.measured = self.plot.examples
            beat.on("pulls", self.curve.to(1, reach=1))
            beat.on("b", Appear(for_b), self.pull(1))
            beat.on("w", Appear(for_w), self.pull(0))
            beat.on("same", Light(for_b.term("trouble"), for_w.term("trouble"), ink="trouble"))
        start = "zeros" if not self.run.points[0].any() else "given"
        scaling = Label.within(SECOND_ROW, note_on_scaling(self.run, self.label), 40, "muted")
        with self.beat("start", self.run, (f"{start}_{self.whose}", start)) as beat:
            self.play(Drag(via(self.curve.point, np.zeros(2)), self.curve, run_time=1.6), Vanish(for_b, for_w))
            self.fit = self.model_of(self.run)
            self.play(self.shot(full(self.ground, self.fit, self.header, scaling), 0.8))

    def pull(self, index: int) -> Drag:
        """A long step of one parameter, for the curve that is moved by hand."""
        here = self.curve.point
        step = -5 * self.by_hand.gradient(here) * np.eye(2)[index]
        return Drag(via(here, here + step), self.curve, run_time=1.4)

    def cost_readout(self, run: Trajectory, box: Box) -> Readout:
        return Readout(
            box, lambda point: self.label("cost_now", value=brief(float(run.objective.cost(point)))), run.points[0]
        )

    def descend(self) -> None:
        run, steps = self.run, spread_steps(self.run)
        self.last = max(run.verdict.arrival or run.moves, 1)
        heights = padded([0, min(run.costs.max(), 4 * run.costs[0] + 1)], 0.16, 0.2)
        chart = LongChart(RIGHT, self.last, heights, (self.label("log_steps"), self.label("average")))
        trace = Trace(chart, run, steps, run.costs[steps], "cost")
        cost = self.cost_readout(run, OVER_RIGHT)
        views = self.fit, trace, cost, self.header
        with self.beat("descend", run, "" if ending(run) == "even" else self.whose) as beat:
            self.play(self.shot(linked(self.ground, chart, *views)))
            self.play(Move(run, *views))
            beat.on("repeat", LongReplay(run, *views, first=1, last=self.last, seconds=5))
        with self.beat("ending", run, ending(run), poster=True) as beat:
            beat.on("result", Light(cost))

    def read_the_result(self) -> None:
        run, end, data = self.run, self.run.points[-1], self.cost.data
        if not has_a_boundary(run):
            return
        self.marks = Mistakes(self.ground, self.cost, end)
        *w, b = self.cost.in_data_units(end)
        formula, right = equation(np.array(w), b), count(data.rows - self.cost.mistakes(end))
        edge = -b / w[0] if w[0] else np.inf
        is_seen = len(w) == 1 and self.plot.x_span[0] < edge < self.plot.x_span[1]
        cases = (f"edge_{self.whose}", "edge") if is_seen else self.whose
        with self.beat("boundary", run, cases, right=right, edge=self.written(edge) if is_seen else "") as beat:
            self.play(Replay(run, self.fit, first=self.last, careful=0), run_time=0.3)
            self.play(
                self.shot(full(self.ground, self.fit, formula)), *([self.fit.to(0.5, reach=0)] if len(w) == 1 else [])
            )
            beat.on("edge", self.draw_the_edge(edge, w[0] > 0) if is_seen else Light(formula))
            beat.on("right", Appear(self.marks, Label.within(SECOND_ROW, self.label("right", right=right), 44)))
            beat.pause(1.2)
        if self.params.predict:
            self.predict(np.array(self.params.predict), formula)

    def draw_the_edge(self, edge: float, rises: bool) -> Motion:
        line, reach = Guide(self.plot, [(edge, -0.3), (edge, 1.3)], broken=True), 0.1 * np.ptp(self.plot.x_span)
        way = reach if rises else -reach
        one = Vector(self.plot, (edge, 1.16), (edge + way, 1.16), DISC, 0.05).named(self.guess("one"), size=40)
        zero = Vector(self.plot, (edge, 0.5), (edge - way, 0.5), RING, 0.05).named(self.guess("zero"), size=40)
        return AtOnce(line.grow(), one.grow(), zero.grow())

    def guess(self, label: str) -> str:
        return self.label("guess", when=(f"{label}_{self.naming}", label), **self.names)

    def written(self, x: float) -> str:
        if 0 in self.cost.data.dates:
            return facts.input_value(self.cost.data, x)
        digits = facts.digits_to_tell(x, float(np.ptp(self.plot.x_span)))
        return brief(x, digits - 1 if self.cost.data.builtin else digits)

    def in_percent(self, chance: float) -> str:
        case = ""
        if chance < 0.001:
            case = "under"
        elif chance > 0.999:
            case = "over"
        return self.label("percent", when=case, value=brief(100 * chance, 3 if chance > 0.99 else 2))

    def predict(self, x: Array, formula: Row) -> None:
        data, home = self.cost.data, self.ground.home
        chance = float(self.cost.predict(self.run.points[-1], x[None])[0])
        point = np.append(x, chance) if len(x) == 1 else x
        is_outside = bool(np.any((x < data.x.min(axis=0)) | (x > data.x.max(axis=0))))
        margin = 0.08 if is_outside else 0
        window = Window(padded([*home.x, point[0]], margin), padded([*home.y, point[1]], margin))
        percent = self.in_percent(chance)
        reading = Spot(self.ground, point, "text", 0.13, solid=True).named(percent, (-1, 1), 52)
        inputs = (facts.input_value(data, value, column) for column, value in enumerate(x))
        values: dict[str, Any] = {"x": ", ".join(inputs), "percent": percent} | self.names
        with self.beat("prediction", self.run, "outside" if is_outside else self.whose, **values) as beat:
            self.play(self.shot(full(self.ground, self.fit, formula, window=window), 0.6))
            if len(x) == 1:
                beat.on("x", Guide(self.ground, [(x[0], window.y[0]), tuple(point)], broken=True).grow())
            beat.on("chance", reading.grow())
            beat.pause(0.6)

    def take_the_overlap_away(self) -> None:
        found = without_the_overlap(self.run, self.ground.rows) if ending(self.run) == "arrived" else None
        if found is None:
            if ending(self.run) == "separable":
                self.chapter("separable")
                self.grow_without_end(self.run, self.fit)
            return
        kept, run = found
        self.chapter("separable")
        labels = self.cost.data.y[self.ground.rows]
        with self.beat("ask") as beat:
            self.play(self.shot(full(self.ground, self.fit, self.marks), 0.6))
            overlap = self.ground.keep_only(kept, labels)
            self.add(overlap)
            beat.on("remove", Vanish(overlap, self.marks, run_time=1.2))
            beat.on("again", Drag(via(self.fit.point, 0 * self.fit.point), self.fit, run_time=1.5))
            beat.pause(0.8)
        self.grow_without_end(run, self.model_of(run))
        self.ground.keep_only(np.ones(len(kept), bool), labels)

    def grow_without_end(self, run: Trajectory, fit: Posed) -> None:
        steps, header = spread_steps(run), Header(run, self.label)
        sizes = sizes_of_w(run, steps)
        heights, names = padded([0, sizes.max()], 0.16, 0.2), (self.label("step"), self.label("size"))
        chart = EvenChart(RIGHT, run.steps, heights, names)
        views = fit, Trace(chart, run, steps, sizes, "w"), header, self.cost_readout(run, OVER_LEFT)
        fit.stand_at(run.points[0])
        with self.beat("endless", run, self.whose) as beat:
            self.play(self.shot(linked(self.ground, chart, *views)))
            beat.until("none", Replay(run, *views, careful=0, seconds=6))
            beat.pause(0.6)

    def conclude(self) -> None:
        run, closing = self.run, Closing(self.label("takeaway"), rules_of(self.run))
        with self.beat("takeaway", run):
            self.play(Vanish(self.curve, run_time=0.3))
            self.fit = self.model_of(run)
            self.play(self.shot(full(self.ground, self.fit, closing)))
            self.play(Replay(run, self.fit, last=run.verdict.arrival or None, careful=0, seconds=4.5))
