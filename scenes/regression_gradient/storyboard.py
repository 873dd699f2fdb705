from typing import Any

import numpy as np
from manim import VGroup

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdclips.stage.effects import Fly, Light, Ping
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, During, Fade, Motion, Vanish
from gdclips.stage.text import Label, Math
from gdclips.stage.viewport import padded
from gdclips.stage.views.charts import CostValue, FittedLine, Glow, KeepInView, Scatter, regression_of
from gdclips.stage.views.charts.line import Equation
from gdclips.stage.views.charts.nudge import Nudge
from gdclips.stage.views.charts.section import Section
from gdclips.stage.views.charts.squares import Squares, Strips
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import OVER_LEFT, OVER_RIGHT, SECOND_ROW, Closing, Header, rules_of
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import Replay
from gdclips.stage.views.shots import LEFT, PICTURE, RIGHT, full, linked, within
from gdclips.stage.views.surfaces import Region, Surface
from gdmath import Outcome
from gdmath.studies.sweeps import tamed

from . import formulas
from .views import SeveralRuns

DATA, SIDE = PICTURE.columns(6.9, 5.5, gap=0.3)
RESULTS = dict(zip("wb", (half.rows(1.3, 1, gap=0) for half in SIDE.rows(1, 1, gap=0.3)), strict=True))
BOWL = RIGHT.inset(left=-0.1, right=-0.3, bottom=-0.5, top=-0.3)


class RegressionGradient(Lecture):
    def construct(self) -> None:
        self.pose_the_question()
        self.label_one_example()
        self.gather_the_squares()
        self.chapter("by_w")
        tilt = self.nudge("w", "tilt")
        self.apply_the_chain_rule(tilt)
        self.chapter("by_b")
        self.do_the_same_for_b(self.nudge("b", "lift", Appear(self.again())))
        self.put_numbers_in()
        self.chapter("convex")
        self.raise_the_bowl()
        self.descend_from_every_side()
        self.conclude()

    def short(self) -> None:
        self.pose_the_question("short")
        for name in "wb":
            nudge, formula = Nudge(self.plot, self.line, name), self.derivation.result(name)
            with self.beat(f"short_{name}", when=self.convention) as beat:
                self.play(
                    self.shot(full(self.plot, self.line, formula, window=self.window)), self.line.measure_errors()
                )
                beat.on("nudge", nudge.make())
                self.play(nudge.read(0), nudge.read(-1))
                beat.on("average", Light(formula))
                self.play(Vanish(*nudge.marks), nudge.undo())

    def pose_the_question(self, key: str = "question") -> None:
        self.run = run = self.runs[0]
        self.region, self.convention = Region.of_bowl(self.runs), regression_of(run).data.convention
        self.derivation = formulas.Derivation(self.convention)
        self.plot = Scatter(PICTURE, run, self.label, as_seen=True)
        self.line, self.window = FittedLine(self.plot, run, bare=True), self.plot.window_holding(run.points[0])
        self.plot.home = self.window
        self.chapter("cost")
        self.open_on(full(self.plot, Opening(self.title.text), self.line))
        start, along_w, equation = run.points[0], self.section(RIGHT, 0), Equation(OVER_LEFT, run, scaled_name="x")
        along_w.is_secret = True
        reach = np.array([0.3 * np.ptp(along_w.panel.x_span), 0])
        with self.beat(key) as beat:
            self.play(self.line.measure_errors(0.8))
            self.play(self.shot(linked(self.plot, along_w.panel, self.line, along_w, equation)))
            way = via(start, start + reach, start - reach / 2, start)
            beat.until("steep", Drag(way, self.line, along_w, equation))
            self.play(along_w.touch())
            beat.pause(0.6)

    def section(self, box: Box, index: int) -> Section:
        """The cost along w or b, from the start to beyond its lowest point."""
        start, slope = self.run.points[0], self.run.gradients[0, index]
        to_the_bottom = -slope / self.run.objective.hessian(start)[index, index]
        span = padded([start[index] - 0.8 * to_the_bottom, start[index] + 2.4 * to_the_bottom], 0, least=1e-6)
        return Section(box, self.run, index, span, self.label)

    def label_one_example(self) -> None:
        plot = self.plot
        predictions = plot.cost.predict(self.run.points[0], plot.examples[:, :1])
        misses = np.abs(predictions - plot.examples[:, 1])
        candidates = max(2, 9 * len(predictions) // 10)
        chosen = int(misses[:candidates].argmax())
        (x, y), f = plot.examples[chosen], predictions[chosen]
        up = 1 if y > f else -1
        digits = facts.digits_to_tell(y, np.ptp(plot.y_span))
        plumb = Guide(plot, [(x, plot.y_span[0]), (x, min(f, y))], "muted", broken=True).named(
            f"x = {brief(x)}", (1, 0)
        )
        truth = Spot(plot, (x, y), radius=0.13, solid=True).named(f"y = {brief(y, digits)}", (0, 1.3 * up), 48)
        guess = Spot(plot, (x, f), "w", 0.13, solid=True).named(f"f(x) = {brief(f, digits)}", (-1, -up), 48)
        gap = Vector(plot, (x, y), (x, f), "trouble").named(self.label("error", error=brief(f - y)), (-1, 0), 50)
        self.example = (x, y), (x, f)
        self.formula, model = formulas.error(), formulas.model()
        ring = Spot(plot, (x, y), radius=0.25)
        with self.beat("example", self.run, findings.of_data(self.run)) as beat:
            self.play(
                self.shot(full(plot, self.line)), Fade(plot.dots, to=0.15), ring.grow(), self.line.to(0.4, reach=0)
            )
            beat.on("x", plumb.grow())
            beat.on("y", truth.grow(0.5))
            beat.on("f", guess.grow(0.5), Appear(model))
        with self.beat("errors") as beat:
            beat.on("error", gap.grow(), Vanish(model, during=(0, 0.4)), Appear(self.formula, during=(0.5, 1)))
            beat.on("every", Vanish(ring, plumb, truth, guess, gap), Appear(plot.dots), self.line.measure_errors())

    def become(self, formula: Math, run_time: float = 1.2) -> Motion:
        old, self.formula = self.formula, formula
        return Morph(old, formula, run_time)

    def gather_the_squares(self) -> None:
        with self.beat("squares", self.run, self.convention) as beat:
            later = "cost.J", "text.equals", "text.mean", "text.sum"
            self.play(self.plot.move(DATA, run_time=0.8), self.become(self.derivation.cost().without(*later), 0.8))
            squares = Squares(self.plot, self.line, SIDE, f"J = {facts.values(self.run)['first_cost']}")
            self.play(squares.to(1.4, opened=1))
            beat.on("average", squares.to(2.2, gathered=1), Appear(*self.formula.term("text.sum")))
            beat.on("half", squares.to(0.8, halved=1), Appear(*self.formula.term(*later)))
        with self.beat("expand") as beat:
            beat.on("write", self.become(self.derivation.cost(expanded=True)))
            beat.on(
                "where",
                Vanish(squares),
                self.plot.move(PICTURE, run_time=1),
                Light(self.formula.term("w"), ink="w"),
                Light(self.formula.term("b"), ink="b"),
            )

    def nudge(self, name: str, key: str, *with_it: Motion) -> Nudge:
        nudge = Nudge(self.plot, self.line, name)
        with self.beat(key, **nudge.values) as beat:
            self.play(self.line.to(0.4, reach=0), Fade(self.plot.dots, to=0.15), *with_it)
            beat.on("raise", nudge.make())
            beat.on("near", nudge.read(0))
            beat.on("far", nudge.read(-1))
        return nudge

    def apply_the_chain_rule(self, tilt: Nudge) -> None:
        (x, y), (_, f) = self.example
        start, shrinks = self.run.points[0], bool((f - y) * x < 0)
        bar, dot = Vector(self.plot, (x, y), (x, f), "trouble"), Spot(self.plot, (x, y), radius=0.13, solid=True)
        nudge = np.array([0.12 * abs(f - y) / (abs(x) or np.inf), 0])
        with self.beat("square") as beat:
            self.play(Vanish(*tilt.marks), tilt.undo(0.8), bar.grow(), dot.grow())
            self.play(self.plot.move(DATA, run_time=1))
            strips = Strips(SIDE, self.plot.locate(self.example).clip(-4, 4), shrinks, self.label)
            beat.on("square", strips.to(1.6, lifted=1))
        with self.beat("strips", when="shrinks" if shrinks else "") as beat:
            changes = Drag(via(start, start + nudge), self.line), bar.to(tip=np.array([x, f + nudge[0] * x]))
            beat.on("changes", AtOnce(*changes, strips.to(widened=1), run_time=2.6))
            beat.on("long", Light(strips.side_name, ink="trouble"))
            beat.on("thick", strips.to(0.6, measured=1))
            self.play(strips.to(0.6, summed=1))
        with self.beat("chain_w", when=self.convention, poster=True) as beat:
            hidden = "slope", "text.equals", "text.dot", "text.inner"
            self.play(self.become(self.derivation.chain_rule("w").without(*hidden)))
            (two,), (inner,) = self.formula.term("slope.two"), self.formula.term("text.inner")
            beat.on("two", Fly(two, strips.label, 1.2))
            beat.on("x", Fly(inner, strips.width_name, 1.2), Appear(*self.formula.term("text.dot")))
            beat.on("slope", Appear(*self.formula.term("slope.by_w", "text.equals")))
        self.cancel("w", Vanish(strips, bar, dot), Drag(via(start + nudge, start), self.line))

    def again(self) -> Math:
        self.formula = self.derivation.cost(expanded=True)
        return self.formula

    def do_the_same_for_b(self, lift: Nudge) -> None:
        with self.beat("chain_b") as beat:
            self.play(self.become(self.derivation.chain_rule("b").without("text.inner")))
            beat.on("one", Fly(self.formula.term("text.inner")[0], lift.arrows[-1].label, 1.4))
        self.cancel("b", Vanish(*lift.marks), lift.undo())

    def cancel(self, name: str, *tidying: Motion) -> None:
        """The twos are struck out; or if the cost has no half, the one that there is lights up."""
        two = self.formula.term("slope.two")
        strokes = formulas.struck_out(two, self.formula.term("text.mean")) if self.convention.is_halved else VGroup()
        with self.beat(f"cancel_{name}", when=self.convention) as beat:
            self.play(Appear(strokes) if self.convention.is_halved else Light(two, ink="slope"), run_time=0.8)
            beat.on("left", Vanish(strokes, during=(0, 0.3)), self.become(self.derivation.result(name)))
            beat.on(
                "keep",
                self.become(self.derivation.kept(name, RESULTS[name][0]), 1),
                During(0, 0.4, *tidying, run_time=1),
            )

    def put_numbers_in(self) -> None:
        run, glow = self.run, Glow(self.plot)
        ways = [_way_down(slope) for slope in run.gradients[0]]
        sections = self.section(LEFT, 0), self.section(RIGHT, 1)
        values = [
            Label.within(RESULTS[name][1], f"= {brief(slope)}", 56, "slope", style="number")
            for name, slope in zip("wb", run.gradients[0], strict=True)
        ]
        with self.beat("numbers", run, "standardised" if regression_of(run).standardised else "") as beat:
            self.play(Appear(self.plot.dots), self.line.measure_errors(0.6), glow.sweep(2.2))
            beat.on("both", Appear(*values), Vanish(glow))
        self.header = Header(run, self.label)
        advice: dict[str, Any] = {
            f"for_{name}": self.label(f"advice_{name}", when=way) for name, way in zip("wb", ways, strict=True)
        }
        with self.beat("advice", run, **advice) as beat:
            self.play(self.shot(linked(sections[0].panel, sections[1].panel, *sections), 0.8))
            self.play(*(section.touch() for section in sections))
            for name, section, cell in zip("wb", sections, (OVER_LEFT, OVER_RIGHT), strict=True):
                beat.on(name, Appear(Label.within(cell, advice[f"for_{name}"], 54)), section.way_down().grow(0.6))
            beat.pause(0.5)
        cost, few = CostValue(SECOND_ROW, run), min(6, run.moves)
        has_fallen = run.costs[min(few, run.steps)] < 0.9 * run.costs[0]
        with self.beat("few_steps", run, "falls" if has_fallen else "") as beat:
            self.play(self.shot(full(self.plot, self.line, self.header, cost)))
            beat.on(
                "steps",
                Replay(run, KeepInView(self.plot), self.line, cost, self.header, last=few, careful=0),
                run_time=3,
            )

    def raise_the_bowl(self) -> None:
        self.bowl, self.header = Surface(BOWL, self.region, self.runs), Header(self.run, self.label)
        self.bowl.look_from(turn=-18, tilt=8)
        if self.run.outcome is Outcome.DIVERGES:
            self.line.stand_at(self.run.points[0])
        with self.beat("bowl"):
            self.play(self.shot(within(LEFT, self.plot, self.line, self.header, self.bowl), 1.3))
            self.play(self.bowl.fly(turn=14, run_time=4.5))

    def descend_from_every_side(self) -> None:
        first, alone, plot = self.run, "alone" if len(self.runs) == 1 else "", self.plot
        field = SeveralRuns(self.bowl, self.line, plot, self.runs)
        with self.beat("starts", first, alone, starts=str(len(self.runs))) as beat:
            plot.home = plot.window_with(*(run.points[0] for run in self.runs))
            rewind = Drag(via(self.line.point, first.points[0]), self.line, run_time=0.8)
            self.play(Appear(*field.all), rewind, self.line.to(0.5, reach=0), plot.zoom(plot.home, run_time=0.8))
            self.play(Ping(*(track.ball for track in field.tracks)))
            beat.pause(0.6)
        ending = (alone or "together") if all(map(findings.ends_on_best_line, self.runs)) else ""
        with self.beat("arrive", first, ending):
            self.play(field.descend(6, self.header))

    def conclude(self) -> None:
        field = SeveralRuns(self.bowl, self.line, self.plot, tamed(self.runs))
        closing = Closing(self.label("takeaway"), rules_of(self.run))
        with self.beat("takeaway"):
            rewind = Drag(via(self.line.point, self.run.points[0]), self.line, run_time=1)
            self.play(self.shot(within(LEFT, self.plot, closing, self.bowl, *field.all)), rewind)
            self.play(field.descend(5))


def _way_down(slope: float) -> str:
    if slope < 0:
        return "raise"
    return "lower" if slope > 0 else "keep"
