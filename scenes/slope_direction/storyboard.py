from manim import LEFT, RIGHT, FadeIn, FadeOut, GrowFromPoint, LaggedStart, TransformMatchingShapes, VGroup, Write

from gdclips.narration import findings
from gdclips.stage.curves import NOTES, PLOT, CurvePlot, SlopeTriangle, Walk
from gdclips.stage.effects import Light, Ping
from gdclips.stage.formulas import Definition
from gdclips.stage.layout import Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.shapes import Arrow
from gdclips.stage.text import Label, Math
from gdmath import Trajectory, minimum_below
from gdmath.paths import has_left_its_valley


class SlopeDirection(Lecture):
    def construct(self) -> None:
        self.plot = CurvePlot(PLOT, self.runs, margin=0.36)
        walks = [Walk(self.plot, run, self.label) for run in self.runs]
        self.pose_the_question(walks[0])
        morals = VGroup()
        for index, (walk, row) in enumerate(zip(walks, NOTES.rows(1, 1, 0.5), strict=False)):
            self.chapter("start", walk.run)
            with self.beat("start", walk.run, self.side_of(walk.run), each=True):
                if index:
                    self.play(walk.take_over(walks[index - 1]), morals.animate.fade(0.35))
                self.play(walk.place())
            morals.add(self.follow_the_slope(walk, row))
        self.chapter("takeaway")
        with self.beat("takeaway", poster=True):
            self.play(
                self.retitle(self.label("takeaway")),
                FadeOut(walks[-1].tangent, walks[-1].rule.working, walks[-1].tally),
            )
            self.play(FadeIn(VGroup(*(walk.ball.traces for walk in walks[:-1]))), morals.animate.set_opacity(1))
            self.play(Light(walks[-1].rule.terms.minus))
            self.play(Light(morals, ink="slope", run_time=2.5))

    def pose_the_question(self, walk: Walk) -> None:
        self.chapter("question")
        arguments = "[w: w], [b: b]", "[w: w], [b: 0]", "[w: w]"
        both, held, single = (Math("[cost: J](" + each + ")", size=170) for each in arguments)
        x = both.term("w").get_x()
        ways = [Arrow("w", 0.09).between((x + 0.2 * side, -1.3), (x + 2.6 * side, -1.3)) for side in (1, -1)]
        with self.beat("question"):
            self.play(Write(both))
            self.play(LaggedStart(*(GrowFromPoint(way, both.term("w").get_center()) for way in ways), lag_ratio=0.7))
            self.play(Light(both.term("w"), ink="w"))
        with self.beat("one_parameter"):
            self.play(FadeOut(*ways), TransformMatchingShapes(both, held))
            self.play(TransformMatchingShapes(held, single))
            self.play(FadeOut(single, target_position=self.plot.y_name, scale=0.2), run_time=0.7)
            self.play(self.plot.draw(), FadeIn(Definition(self.plot.cost)))
        with self.beat("rule"):
            self.play(Write(walk.rule.symbols))
            self.play(Light(walk.rule.terms.slope, ink="slope", run_time=4), self.plot.slide_tangent(0.15, 0.85, 4))

    def follow_the_slope(self, walk: Walk, row: Box) -> VGroup:
        run, sign = walk.run, findings.slope_cases(walk.run)
        triangle = SlopeTriangle(self.plot, run)
        left, right = row.columns(1, 2.1, gap=0.1)
        cause = Label.within(left, self.label("cause", when=sign), 38, "slope", "left")
        effect = Label.within(right, self.label("effect", when=sign), 38, align="left")
        with self.beat("rise_over_run", run, sign, each=True, **triangle.values):
            self.play(walk.tangent.grow())
            self.play(triangle.draw(), run_time=2)
            self.play(walk.fill_in_slope(), FadeIn(cause))
        with self.beat("direction", run, (*findings.step_cases(run), *sign), each=True):
            self.play(FadeOut(triangle), Light(walk.numbers.minus, walk.numbers.slope))
            self.play(Aim(run, *walk.views))
            self.play(
                FadeIn(effect, shift=0.4 * (LEFT if sign == ("positive",) else RIGHT)),
                Ping(walk.ball.step, ink="alpha"),
            )
        with self.beat("move", run, findings.step_cases(run), each=True):
            self.play(Move(run, *walk.views))
            self.play(Light(walk.tally.cost, ink="cost"))
        again = run is not self.runs[0] and self.runs[0].has_arrived and not has_left_its_valley(run)
        with self.beat("outcome", run, [f"{run.outcome}_again"] * again, each=True):
            self.play(Replay(run, *walk.views, first=1, careful=1, seconds=4))
        return VGroup(cause, effect)

    def side_of(self, run: Trajectory) -> str:
        bottom = minimum_below(run.objective, run.points[0])
        if bottom is None or not run.gradients[0].any():
            return ""
        return "right" if run.points[0, 0] > bottom[0] else "left"
