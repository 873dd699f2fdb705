from manim import FadeIn, FadeOut, VGroup, Write

from gdclips.narration import findings
from gdclips.narration.numbers import brief
from gdclips.stage.curves import DESK, PLOT, CurvePlot, Ledger, Walk
from gdclips.stage.effects import Light, Ping
from gdclips.stage.formulas import Definition
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay

LEDGER = DESK.inset(top=3.1)


class ShrinkingSteps(Lecture):
    def construct(self) -> None:
        (run,) = self.runs
        plot = CurvePlot(PLOT, self.runs, margin=0.14)
        walk, ledger = Walk(plot, run, self.label, LEDGER), Ledger(LEDGER, plot, run, self.label)
        views = *walk.views, ledger

        self.chapter("question")
        guesses = VGroup(*plot.step_guesses(run)[::-1], plot.ball_at(run.points[0, 0]))
        VGroup(plot, guesses).shift(plot.to_centre)
        with self.beat("question"):
            self.play(plot.draw(), FadeIn(Definition(plot.cost)), run_time=2)
            self.play(FadeIn(guesses, lag_ratio=0.7), run_time=2.5)
            self.play(FadeOut(guesses), run_time=0.5)
            self.play(plot.animate.shift(-plot.to_centre))
            self.play(Write(walk.rule.symbols))
        with self.beat("fix_alpha", run):
            self.play(walk.place())
            self.play(Light(walk.numbers.alpha, ink="alpha", run_time=2.5))

        self.chapter("steps")
        with self.beat("slope", run, findings.slope_cases(run)):
            self.play(walk.tangent.grow())
            self.play(walk.fill_in_slope())
        with self.beat("step", run, findings.step_cases(run)):
            self.play(Aim(run, *walk.views))
            self.play(Light(walk.rule.product, ink="alpha"), Ping(walk.ball.step, ink="alpha"))
        with self.beat("keep"):
            self.play(FadeIn(ledger), run_time=0.5)
            self.play(Move(run, *views, run_time=2))
        with self.beat(
            "second", run, findings.of_lengths(run, 2), second_slope=brief(run.gradients[min(1, run.steps), 0])
        ):
            if run.moves > 1:
                self.play(Aim(run, *views, step=1, run_time=1.5))
                self.play(Move(run, *views, step=1, run_time=1.8))
                self.play(Light(ledger.bars, ink="alpha", run_time=2))
        with self.beat("more", run, findings.of_lengths(run, Ledger.ROWS)):
            self.play(Replay(run, *views, first=2, last=min(Ledger.ROWS, run.moves), careful=Ledger.ROWS))
        with self.beat("outcome", run, ["eases"] * findings.eases_in(run)):
            self.play(Replay(run, *views, first=Ledger.ROWS, careful=0, seconds=4))
            self.play(Ping(walk.ball.ball))

        self.chapter("why")
        with self.beat("why", run, findings.of_lengths(run, Ledger.ROWS), poster=True):
            self.play(Light(ledger.alphas, ink="alpha", run_time=2))
            self.play(Light(ledger.slopes, ink="slope", run_time=2))
            self.play(Light(ledger.lengths, ledger.bars, run_time=2))
        with self.beat("takeaway", run, findings.of_lengths(run, Ledger.ROWS)):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(walk.rule.terms.slope, ink="slope", run_time=3))
