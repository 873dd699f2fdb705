from manim import DOWN, LEFT, Create, FadeIn, FadeOut, VGroup, Write

from gdclips.narration import findings
from gdclips.narration.numbers import exact
from gdclips.stage.curves import NOTES, PLOT, CurvePlot, Valleys, Walk
from gdclips.stage.effects import Light, Ping
from gdclips.stage.formulas import Definition
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.text import Label


class LocalMinimum(Lecture):
    def construct(self) -> None:
        self.plot = CurvePlot(PLOT, self.runs, margin=0.3, floor=0.2)
        self.valleys = Valleys(self.plot, self.label)
        walks = [Walk(self.plot, run, self.label) for run in self.runs]
        self.survey()
        self.chapter("stuck")
        self.work_through_a_step(walks[0])
        for index, (walk, row) in enumerate(zip(walks, NOTES.rows(1, 1, 1, gap=0), strict=False)):
            left, right = row.columns(1, 1.7, gap=0.15)
            alpha = Label.within(left, f"α = {exact(walk.run.alpha)}", 38, "alpha", "left", "number")
            verdict = Label.within(right, self.label("verdict", walk.run), 34, align="left")
            if index:
                self.change_alpha(walk, walks[index - 1], alpha)
            with self.beat("outcome", walk.run, [f"{walk.run.outcome}_again"] * bool(index), each=True):
                self.play(Replay(walk.run, *walk.views, first=1, careful=0, seconds=2))
                self.play(FadeIn(verdict if index else VGroup(alpha, verdict), shift=0.3 * LEFT), Ping(walk.ball.ball))
        self.look_beyond(walks[-1])

    def survey(self) -> None:
        self.chapter("question")
        self.start = self.plot.ball_at(self.runs[0].points[0, 0])
        picture = VGroup(self.plot, self.valleys, self.start).shift(self.plot.to_centre)
        with self.beat("question"):
            self.play(self.plot.draw(), FadeIn(Definition(self.plot.cost)))
            self.play(FadeIn(self.valleys.spots), FadeIn(self.start, shift=0.6 * DOWN))
        with self.beat("valleys", when=self.valleys.kind, **self.valleys.values):
            for tag in self.valleys.tags:
                self.play(FadeIn(tag), run_time=1.5)
            self.play(picture.animate.shift(-self.plot.to_centre), run_time=0.8)

    def work_through_a_step(self, walk: Walk) -> None:
        run = walk.run
        with self.beat("start", run, self.valleys.place_of(run.points[0, 0])):
            self.play(Write(walk.rule.symbols))
            self.play(walk.place())
            self.remove(self.start)
        with self.beat("slopes"):
            self.play(self.plot.slide_tangent(0.04, 0.96, run_time=5))
        with self.beat("slope", run, findings.slope_cases(run)):
            self.play(walk.tangent.grow())
            self.play(walk.fill_in_slope())
        with self.beat("step", run, findings.step_cases(run)):
            self.play(Aim(run, *walk.views))
            self.play(Light(walk.rule.product, ink="alpha"))
        with self.beat("move", run, findings.step_cases(run)):
            self.play(Move(run, *walk.views))
            self.play(Light(walk.numbers.new, walk.numbers.old, ink="w"), Ping(walk.ball.ball))

    def change_alpha(self, walk: Walk, last: Walk, alpha: Label) -> None:
        with self.beat("choose", walk.run, "larger" if walk.run.alpha > last.run.alpha else "again", each=True):
            self.play(walk.take_over(last))
            self.play(walk.appear(), FadeIn(alpha, shift=0.3 * LEFT))
            self.play(Light(walk.numbers.alpha, ink="alpha"))
        with self.beat("first_step", walk.run, findings.step_cases(walk.run), each=True):
            self.play(Aim(walk.run, *walk.views))
            self.play(Move(walk.run, *walk.views))

    def look_beyond(self, walk: Walk) -> None:
        self.chapter("beyond")
        ending, drop = self.valleys.below(walk.run)
        with self.beat("beyond", walk.run, ending, poster=True):
            if drop:
                self.play(Create(drop[0]), run_time=1.5)
                self.play(FadeIn(drop[1:]), Ping(drop[2], ink="text"))
            self.play(Ping(walk.ball.ball), Light(walk.numbers.slope, ink="slope", run_time=2.5))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(*(FadeOut(each) for each in (drop, walk.tangent) if each), run_time=0.4)
            self.play(
                FadeIn(self.valleys.level_places(), lag_ratio=0.5),
                Light(walk.rule.terms.slope, ink="slope"),
                run_time=3,
            )
