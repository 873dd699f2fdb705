import numpy as np
from manim import LEFT, FadeIn, FadeOut, VGroup, Write

from gdclips.narration import findings
from gdclips.stage.effects import Light, Ping, Swap, bounds
from gdclips.stage.formulas import Definition, PairRule, Tally, general_rule
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.surfaces import Fan, Network, Region, Surface, Track
from gdclips.stage.text import Label, Tag
from gdmath import Trajectory
from gdmath.paths import where_they_end
from gdmath.valleys import Relation

from .experiment import HILLS

LAND, DESK = BODY.columns(1.35, 1, gap=0.2)
RULE, TALLY, RESULTS = DESK.rows(3, 0.7, 1.5, gap=0.2)
KEY = Box(4.2, 6.3, 1.7, 2.8).rows(1, 1)


class Landscape(Lecture):
    def construct(self) -> None:
        self.land = Surface(BODY, Region.of_paths(self.runs, margin=0.5), self.runs)
        self.results = [self.result(run, row) for run, row in zip(self.runs, RESULTS.rows(1, 1, gap=0), strict=False)]
        self.track = Track(self.land, self.runs[0])
        self.survey()
        self.first_walk(self.runs[0])
        for run in self.runs[1:]:
            self.second_walk(run)
        self.generalise()

    def survey(self) -> None:
        self.chapter("question")
        cost = self.land.region.cost
        self.land.look_from(turn=-28, tilt=-12)
        with self.beat("question"):
            self.play(FadeIn(self.land, self.track, Definition(cost)), run_time=0.8)
            self.play(self.land.fly(turn=28, tilt=12, run_time=4.5))
            self.play(Ping(self.track.ball))
        with self.beat("terrain", when="hills" if self.params.cost == HILLS else ""):
            self.play(*(Light(name) for name in self.land.axes.names[:2]))
            self.play(Light(self.land.axes.names[2], ink="cost"))

    def first_walk(self, run: Trajectory) -> None:
        self.chapter("walk")
        track, fan = self.track, Fan(self.land, run)
        self.rule, self.tally = PairRule(RULE, run, self.label), Tally(TALLY, run, self.label)
        views = track, self.rule, self.tally
        key = VGroup(
            *(
                Label.within(row, self.label("way", when=ink), 40, ink)
                for ink, row in zip(("trouble", "slope"), KEY, strict=True)
            )
        )
        with self.beat("look", run):
            self.play(fan.spread(), run_time=3.5)
            self.play(FadeIn(key, lag_ratio=0.5), run_time=2)
        with self.beat("steepest", run):
            self.play(FadeOut(fan.others, key), Ping(fan.steepest, ink="slope"))
            self.play(FadeOut(fan.steepest, run_time=0.2), self.land.fly(box=LAND, run_time=1.2))
            self.play(FadeIn(steepest := Fan(self.land, run).drawn().steepest, run_time=0.3), Write(self.rule.symbols))
            self.play(*(Light(formula.term("slope"), ink="slope") for formula in self.rule.formulas))
        with self.beat("step", run, findings.step_cases(run)):
            self.play(FadeIn(self.rule.numbers, self.tally))
            self.play(FadeOut(steepest), Aim(run, *views))
            self.play(Move(run, *views))
        with self.beat("outcome", run, each=True):
            for step in range(1, min(3, run.moves)):
                self.play((fan := Fan(self.land, run, step)).spread(), run_time=0.8)
                self.play(FadeOut(fan, run_time=0.4), Move(run, *views, step=step, run_time=0.7))
            self.play(Replay(run, *views, first=3, careful=0, seconds=3.5))
            self.play(FadeIn(self.results[0], shift=0.3 * LEFT), Ping(track.ball))
        self.balls = [track.ball]

    def second_walk(self, run: Trajectory) -> None:
        self.chapter("again")
        track = Track(self.land, run, second=True)
        old = self.rule, self.tally
        self.rule, self.tally = PairRule(RULE, run, self.label), Tally(TALLY, run, self.label)
        gap = np.abs(np.diff(self.land.region.shares(np.array([each.points[0] for each in self.runs])), axis=0)).max()
        with self.beat("again", run, "nearby" if gap < 0.25 else ""):
            self.play(Swap(old[0], self.rule), Swap(old[1], self.tally))
            self.play(FadeIn(track), Ping(track.ball, ink="text"))
        with self.beat("outcome", run, self.compared(), each=True):
            self.play(Replay(run, track, self.rule, self.tally, careful=1, seconds=6))
            self.play(FadeIn(self.results[1], shift=0.3 * LEFT), Ping(track.ball, ink="text"))
        self.balls.append(track.ball)

    def generalise(self) -> None:
        with self.beat("minima", when=self.compared(), poster=True):
            self.play(FadeOut(self.rule.numbers, self.tally), self.land.fly(turn=14, tilt=4, run_time=2.5))
            tags = VGroup()
            for run, ball in zip(self.runs, self.balls, strict=True):
                if run.has_arrived and ball.has_points():
                    tag = Tag(self.label("minimum"), ball.get_center()[:2] - (0, 0.12), (0, -1), LAND, size=28)
                    if not any(bounds(tag).overlaps(bounds(other)) for other in tags):
                        tags.add(tag)
            self.play(FadeIn(tags), Ping(*self.balls, ink="text"), run_time=2)
            self.play(Light(*self.results, run_time=2.5))
        self.chapter("beyond")
        rules, network = general_rule(RULE), Network(DESK.inset(top=RULE.height + 0.2))
        with self.beat("beyond"):
            self.play(FadeOut(self.rule.symbols, tags, *self.results), run_time=0.5)
            self.play(FadeIn(rules, lag_ratio=0.1), run_time=1.5)
            self.play(network.draw())
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(self.land.fly(turn=-14, tilt=-4))

    def result(self, run: Trajectory, row: Box) -> Label:
        text = self.label("result", run, "arrived" if run.has_arrived else "")
        return Label.within(row, text, 32, "w" if run is self.runs[0] else "text", "left")

    def compared(self) -> Relation:
        return where_they_end(*self.runs) if len(self.runs) == 2 else Relation.UNKNOWN
