"""How the size of α decides whether descent crawls, lands or flies off."""

from dataclasses import dataclass

from manim import (
    DOWN,
    LEFT,
    FadeIn,
    FadeOut,
    GrowFromPoint,
    LaggedStart,
    Mobject,
    ReplacementTransform,
    VGroup,
    VMobject,
    Write,
)

from gdclips.inputs import params
from gdclips.narration import findings
from gdclips.narration.findings import Cost
from gdclips.narration.limits import limit_of
from gdclips.narration.numbers import brief, exact
from gdclips.stage.charts import CostChart, cost_span
from gdclips.stage.curves import NOTES, PLOT, AlphaRuler, Ball, CurvePlot, Walk
from gdclips.stage.effects import Light, Ping, Swap, everything_but
from gdclips.stage.formulas import INLINE_RULE, Definition
from gdclips.stage.layout import BODY, CORNER, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.text import Align, Label, Math
from gdmath import Formula, Outcome, Trajectory, scenarios
from gdmath.zones import AT_HOME


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default: slow, good and too large.", most=4)
    start: params.Point | None = params.start("W", "Where every run starts. By default, right of the minimum.")
    steps: int = params.steps(12)
    cost: str = params.curve("w^2")

    def runs(self) -> scenarios.Runs:
        return scenarios.learning_rates(Formula(self.cost), self.alpha, self.start, self.steps)


HEADINGS, CURVES, CHARTS = BODY.rows(0.85, 2.5, 2.2, gap=0.08)


class LearningRate(Lecture):
    def construct(self) -> None:
        self.plot = CurvePlot(PLOT, self.runs)
        walks = [Walk(self.plot, run, self.label) for run in self.runs]
        rows = NOTES.rows(*[1] * max(3, len(walks)), gap=0)
        headings = [
            self.heading(run, row.columns(1, 1.7, gap=0.15), "left") for run, row in zip(self.runs, rows, strict=False)
        ]

        self.pose_the_question(walks[0])
        for index, (walk, (alpha, verdict)) in enumerate(zip(walks, headings, strict=True)):
            self.chapter("run", walk.run)
            if index == 0:
                self.work_through_a_step(walk, alpha)
            else:
                self.start_again(walk, walks[index - 1], alpha)
            self.run_on(walk, verdict)
        self.conclude(*self.compare())

    def pose_the_question(self, walk: Walk) -> None:
        self.chapter("question")
        self.start, guesses = self.plot.ball_at(walk.run.points[0, 0]), self.plot.step_guesses(walk.run)
        VGroup(self.plot, self.start, guesses).shift(self.plot.to_centre)
        with self.beat("question"):
            self.play(self.plot.draw(), FadeIn(Definition(self.plot.cost)))
            self.play(FadeIn(self.start, shift=0.6 * DOWN), run_time=0.6)
            arrows = (GrowFromPoint(guess, self.start.get_center()) for guess in guesses)
            self.play(LaggedStart(*arrows, lag_ratio=0.6), run_time=2.4)
        with self.beat("rule"):
            self.play(FadeOut(guesses), run_time=0.3)
            self.play(VGroup(self.plot, self.start).animate.shift(-self.plot.to_centre), run_time=0.7)
            self.play(Write(walk.rule.symbols))
            self.play(Light(walk.rule.terms.slope, ink="slope", run_time=1))
            self.play(Light(walk.rule.terms.alpha, ink="alpha", run_time=2))

    def work_through_a_step(self, walk: Walk, alpha: Mobject) -> None:
        run = walk.run
        with self.beat("choose", run, each=True):
            self.play(walk.place())
            self.remove(self.start)
            self.play(FadeIn(alpha, shift=0.3 * LEFT), Light(walk.numbers.alpha, ink="alpha"))
        with self.beat("slope", run, findings.slope_cases(run)):
            self.play(walk.tangent.grow())
            self.play(walk.fill_in_slope())
        with self.beat("step", run, findings.step_cases(run)):
            self.play(Aim(run, *walk.views))
            self.play(Light(walk.rule.product, ink="alpha"), Ping(walk.ball.step, ink="alpha"))
        with self.beat("move", run, findings.step_cases(run)):
            self.play(Move(run, *walk.views))
            self.play(Light(walk.tally.cost, ink="cost"))

    def start_again(self, walk: Walk, last: Walk, alpha: Mobject) -> None:
        with self.beat("choose", walk.run, "again", each=True):
            self.play(walk.take_over(last))
            self.play(walk.appear(), FadeIn(alpha, shift=0.3 * LEFT))
            self.play(Light(walk.numbers.alpha, ink="alpha"))
        with self.beat("first_step", walk.run, findings.step_cases(walk.run), each=True):
            self.play(Aim(walk.run, *walk.views))
            self.play(Move(walk.run, *walk.views))

    def run_on(self, walk: Walk, verdict: Mobject) -> None:
        with self.beat("outcome", walk.run, each=True):
            self.play(Replay(walk.run, *walk.views, first=1, careful=1, seconds=4))
            self.play(FadeIn(verdict, shift=0.3 * LEFT), Light(verdict), Ping(walk.ball.ball))

    def compare(self) -> tuple[VGroup, list[VGroup]]:
        """A column for each run. Returns what the ruler will replace, and the columns' headings."""
        self.chapter("compare")
        equal, longest = [1] * len(self.runs), max(run.moves for run in self.runs)
        cells = list(zip(*(row.columns(*equal, gap=0.3) for row in (HEADINGS, CURVES, CHARTS)), strict=True))
        if len(self.runs) == 1:
            cells = [(HEADINGS, *BODY.inset(top=HEADINGS.height).columns(1, 1))]
        headings, plots, balls, charts = [], [], [], []
        for run, (top, middle, bottom) in zip(self.runs, cells, strict=True):
            headings.append(self.heading(run, top.rows(1, 1, gap=0.05), "centre"))
            plots.append(CurvePlot(middle, self.runs, name="J"))
            balls.append(Ball(plots[-1], run))
            charts.append(CostChart(bottom, run, self.label("step"), (0, longest), cost_span(self.runs)))

        rule = Math(INLINE_RULE, CORNER.at(1, 0.5), align="right")
        with self.beat("compare", when="alone" if len(self.runs) == 1 else ""):
            self.play(FadeOut(*everything_but(self, self.title, self.plot.curve)), run_time=0.4)
            curves = (ReplacementTransform(self.plot.curve.copy(), plot.curve) for plot in plots)
            self.remove(self.plot.curve)
            self.play(*curves, run_time=0.9)
            self.play(FadeIn(*(plot.frame for plot in plots), *balls, *headings, rule), run_time=0.6)
            self.play(FadeIn(*charts), run_time=0.8)
        with self.beat("read_costs", when=self.what_the_costs_do(), poster=True):
            runs = zip(self.runs, balls, charts, strict=True)
            self.play(*(Replay(run, *views, careful=0, seconds=4, last=longest) for run, *views in runs))
            rising = [
                chart for run, chart in zip(self.runs, charts, strict=True) if findings.of_cost(run) is Cost.RISES
            ]
            self.play(Light(*rising, ink="trouble") if rising else Light(*charts, ink="cost"), run_time=2)
        return VGroup(*charts) if len(self.runs) > 1 else VGroup(*charts, *plots, *balls), headings

    def conclude(self, charts: VGroup, headings: list[VGroup]) -> None:
        self.chapter("tipping_point")
        limit = limit_of(self.runs)
        focus: VMobject = charts
        with self.beat("limit", limit.run, limit.kind, limit=brief(limit.alpha or 0)):
            if limit.alpha and limit.zones:
                box = CHARTS if len(self.runs) > 1 else BODY.inset(top=HEADINGS.height)
                ruler = AlphaRuler(box, limit.alpha, limit.zones, [run.alpha for run in self.runs], self.label)
                focus = VGroup(*(each for each, z in zip(ruler.zones, limit.zones, strict=True) if z.fate in AT_HOME))
                self.play(Swap(charts, VGroup(ruler.zones, ruler.ticks)))
                self.play(FadeIn(ruler.limit), FadeIn(ruler.marks, shift=0.4 * DOWN, lag_ratio=0.1))
                self.play(Light(focus, ink="cost"))
                self.play(Light(ruler.zones[-1], ink="trouble"))
            else:
                self.play(Light(charts, ink="cost", run_time=4))
        moral = "still" if self.runs[0].outcome is Outcome.STATIONARY else limit.kind
        with self.beat("takeaway", when=moral):
            self.play(self.retitle(self.label("takeaway", when=moral)))
            good: list[VMobject] = [
                each for run, each in zip(self.runs, headings, strict=True) if run.outcome is Outcome.CONVERGES
            ]
            self.play(*(Light(each, ink="cost", run_time=3) for each in good or [focus]))

    def heading(self, run: Trajectory, boxes: list[Box], align: Align) -> VGroup:
        ink = "trouble" if findings.in_trouble(run) else "text"
        alpha = Label.within(boxes[0], f"α = {exact(run.alpha)}", 38, "alpha", align, "number")
        return VGroup(alpha, Label.within(boxes[1], self.label("verdict", run), 34, ink, align))

    def what_the_costs_do(self) -> str:
        seen = set(map(findings.of_cost, self.runs))
        return seen.pop() if len(seen) == 1 else "mixed_rising" if Cost.RISES in seen else "mixed"
