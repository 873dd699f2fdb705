from typing import Any

from manim import Mobject

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage import framing
from gdclips.stage.effects import Light, Ping
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, During, Motion, Vanish, set_presence
from gdclips.stage.views.curves import Ball, Chase, Descent, OpenCurve, Probe
from gdclips.stage.views.curves.measures import Steepness, StepArrow
from gdclips.stage.views.curves.probe import Landed
from gdclips.stage.views.curves.step_list import BESIDE_LEDGER, ROWS, StepList
from gdclips.stage.views.formulas.header import AlphaReadout, Rule
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.titles import Opening, announcement, moral
from gdclips.stage.views.replay import Move, Replay
from gdclips.stage.views.shots import full, within

from .experiment import bounces, with_equal_steps


class ShrinkingSteps(Lecture):
    def construct(self) -> None:
        self.bounce()
        self.pose_the_question()
        self.fix_alpha()
        self.chapter("steps")
        self.keep_the_first_step()
        self.keep_the_second_step()
        self.ask_for_the_third()
        self.keep_the_rest(first=3)
        self.run_on()
        self.chapter("why")
        self.read_the_ledger()
        self.conclude()

    def short(self) -> None:
        self.bounce()
        self.fix_alpha("short")
        self.keep_the_rest(first=0)
        self.conclude("_short")

    def bounce(self) -> None:
        (self.run,) = self.runs
        self.plot = OpenCurve(self.runs, self.label("cost"))
        equal = with_equal_steps(self.run)
        self.equal, self.rule = Ball(self.plot, equal), Rule()
        self.chapter("question")
        self.open_on(full(self.plot, Opening(self.title.text, self.plot.cost), self.equal))
        with self.beat("question", when="bounces" if bounces(equal) else "") as beat:
            beat.until("bounce", Replay(equal, Chase(self.plot), self.equal, last=2, careful=2))
            self.play(Replay(equal, Chase(self.plot), self.equal, first=2, careful=0, evenly=True), run_time=3.2)

    def pose_the_question(self) -> None:
        with self.beat("ask") as beat:
            equal = self.equal.moment.run
            window = framing.on_arrival(self.plot.home, equal, 2)
            if equal.verdict.minimum is None:
                window = framing.including(window, equal, range(equal.steps + 1))
            close = full(self.plot, self.equal, self.rule, window=window)
            self.play(self.shot(close, 1.5))
            beat.until("turn", Replay(equal, self.equal, first=max(equal.moves - 2, 0), careful=0, evenly=True))
            self.play(Appear(announcement(self.label("ask"))))
            self.play(Replay(equal, self.equal, first=max(equal.moves - 4, 0), careful=0, evenly=True), run_time=2.6)

    def fix_alpha(self, key: str = "fix_alpha") -> None:
        self.plot.home = framing.one_wall(self.run)
        self.descent, self.ledger = Descent(self.plot, self.run, self.label), StepList(self.plot, self.run, self.label)
        self.ball, self.alpha = self.descent.ball, AlphaReadout(self.run.alpha)
        with self.beat(key, self.run) as beat:
            self.play(
                self.shot(full(self.plot, self.ball, self.rule, self.alpha), 1.8), self.ball.take_over(self.equal, 1.8)
            )
            beat.on("never", Light(self.alpha, ink="alpha"))
            beat.on("start", self.descent.mark_start())

    def open_the_list(self, *kept: Mobject) -> Motion:
        old, self.rule = self.rule, Rule(BESIDE_LEDGER.at(0.56, 0)[0], room=3.7)
        shot = within(BESIDE_LEDGER, self.plot, self.ball, self.ledger, old, self.rule, *kept)
        return AtOnce(
            self.shot(shot),
            During(0, 0.6, Morph(old, self.rule)),
            Vanish(self.ball.on_the_axis),
            self.plot.unmark(),
            run_time=1,
        )

    def measure(self, step: int) -> tuple[Steepness, StepArrow]:
        """The slope's triangle, and the arrow that its upright side becomes."""
        step = min(step, self.run.steps)
        triangle = Steepness(self.plot, self.run, self.label, step)
        if not step:
            self.across = triangle.across
        triangle.across = self.across  # All have one width, so that their heights can be compared.
        for entry in self.ledger.entries:
            entry.across = self.across
        arrow = StepArrow(self.plot, self.run, self.label, step)
        return (triangle.briefly(), arrow.unnamed()) if step else (triangle, arrow)

    def take(self, step: int, *measures: Mobject) -> Motion:
        """The ball hops, and leaves the triangle and the step behind for the list."""
        left_behind = During(0, 0.01, self.entry(step, 0.1, sloped=1, stepped=1))
        return AtOnce(left_behind, Vanish(*measures, during=(0.6, 1)), self.hop(step))

    def entry(self, step: int, run_time: float, **stages: float) -> Motion:
        """Nothing, for a step that the run did not make."""
        return AtOnce(*(each.to(run_time, **stages) for each in self.ledger.entries[step : step + 1]))

    def hop(self, step: int, run_time: float = 1) -> Motion:
        if step >= self.run.moves:
            return AtOnce()
        views = [self.ball, self.ledger] if step else [self.ball]  # The list opens after the first step.
        return Move(self.run, Chase(self.plot, step), *views, step=step, run_time=run_time)

    def keep_the_first_step(self) -> None:
        run, (triangle, arrow) = self.run, self.measure(0)
        with self.beat("slope", run, findings.slope_cases(run)) as beat:
            beat.on("slope", triangle.grow(), Light(self.rule.term("slope"), ink="slope", run_time=0.9))
            beat.on("value", triangle.show_name())
        with self.beat("arrow", run, findings.slope_cases(run), size=brief(abs(run.gradients[0, 0]))) as beat:
            beat.on("arrow", arrow.swing_down_from(triangle))
        with self.beat("step", run, findings.step_cases(run)) as beat:
            working = self.descent.working()
            beat.on("alpha", arrow.scale_by_alpha(1.8), working.multiply(self.alpha, triangle.label))
            beat.on("step", arrow.show_name())
            beat.pause(0.6)
        with self.beat("keep") as beat:
            self.play(self.take(0, triangle, arrow, self.alpha))
            self.play(self.open_the_list(*self.ledger.entries[:1]))
            beat.on("keep", self.entry(0, 1.6, carried=1))

    def keep_the_second_step(self) -> None:
        run, (triangle, arrow) = self.run, self.measure(1)
        slope = brief(run.gradients[min(1, run.steps), 0])
        with self.beat("second", run, findings.of_lengths(run, 2), second_slope=slope) as beat:
            self.play(self.plot.zoom(framing.after_one_step(self.plot.home, run), run_time=0.9))
            beat.on("slope", triangle.grow(0.6), triangle.show_name())
            beat.on("same", arrow.swing_down_from(triangle), run_time=0.9)
            beat.on("step", arrow.scale_by_alpha(0.9), arrow.show_name(), self.entry(1, 0.5, asked=1, answered=1))
            self.play(self.take(1, triangle, arrow), run_time=1.3)
            self.play(self.entry(1, 1.1, carried=1))

    def ask_for_the_third(self) -> None:
        if len(self.ledger.entries) < 3:
            return
        run, (triangle, arrow) = self.run, self.measure(2)
        slope = run.gradients[2, 0]
        values: dict[str, Any] = {"third_slope": brief(slope), "third": brief(abs(run.alpha * slope))}
        with self.beat("guess", run, **values) as beat:
            beat.on("slope", triangle.grow(0.6), triangle.show_name())
            beat.on("how", arrow.swing_down_from(triangle), self.entry(2, 0.5, asked=1))
            beat.pause(1.2)
        with self.beat("third", run, **values) as beat:
            self.play(arrow.scale_by_alpha())
            beat.on("third", arrow.show_name(), self.entry(2, 0.3, answered=1))
            self.play(self.take(2, triangle, arrow), run_time=1.2)
            self.play(self.entry(2, 1, carried=1))

    def keep_the_rest(self, first: int) -> None:
        with self.beat("more", self.run, findings.of_lengths(self.run, ROWS), poster=True):
            if not first:
                self.play(self.open_the_list())
            for step in range(min(first, max(len(self.ledger.entries), 2)), min(ROWS, self.run.moves)):
                self.play(self.entry(step, 0.4, sloped=1, stepped=1))
                self.play(self.hop(step, 0.5))
                self.play(self.entry(step, 0.7, carried=1))

    def run_on(self) -> None:
        self.descent.done = min(ROWS, self.run.moves)
        eases_in = findings.eases_in(self.run)
        with self.beat("outcome", self.run, ["eases"] if eases_in else []) as beat:
            onward = Replay(self.run, self.ball, self.ledger, first=self.descent.done, careful=0)
            beat.until("result", onward if eases_in else self.descent.run_on(self.ledger))
            if further := self.descent.fast_forward(self.ledger):
                beat.on("more", further, until="needed")
            self.play(Ping(self.ball.ball))

    def read_the_ledger(self) -> None:
        with self.beat("why", self.run, findings.of_lengths(self.run, ROWS)) as beat:
            for cue, ink in ("alpha", "alpha"), ("slope", "slope"), ("steps", "text"):
                beat.on(cue, self.ledger.single_out(ink))
            beat.pause(0.6)

    def conclude(self, cut: str = "") -> None:
        run, probe = self.run, Probe(self.plot, self.run.alpha, self.run.points[0], self.label)
        rule, ball = Rule(), Ball(self.plot, run).bare()
        set_presence(probe.ball, 0)
        lengths = findings.of_lengths(run, ROWS)
        with self.beat("takeaway", run, (lengths + cut, lengths)) as beat:
            shot = full(self.plot, self.rule, rule, AlphaReadout(run.alpha), ball)
            self.play(self.shot(shot, 1.4), Morph(self.rule, rule, 1.4), ball.take_over(self.ball, 1.4))
            self.play(Appear(probe))
            steps = Replay(run, Chase(self.plot), ball, Landed(probe), last=min(6, run.moves), careful=6)
            beat.on(
                "flattens",
                steps,
                Appear(moral(self.label("takeaway")), during=(0.3, 0.4), run_time=5),
                run_time=3 if cut else 5,
            )
