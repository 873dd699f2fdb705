"""A walker on a hilly cost: look round, take the steepest way down, repeat."""

from dataclasses import dataclass

import numpy as np
from manim import LEFT, FadeIn, FadeOut, Write

from gdclips.inputs import params
from gdclips.stage import facts
from gdclips.stage.effects import Light, Ping, Swap
from gdclips.stage.formulas import Definition, PairRule, Tally, general_rule
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Move, Replay
from gdclips.stage.surfaces import Fan, Network, Region, Surface, Track
from gdclips.stage.text import Label
from gdmath import Formula, Trajectory, scenarios

HILLS = "2 + cos(w) cos(b) + 0.1b"


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: float | None = params.alpha("The learning rate. By default, a steady one.")
    start: tuple[params.Point, ...] = params.start("W,B", "A start. By default, two neighbours.", most=2)
    steps: int | None = params.steps(None, "The number of updates. By default, enough to arrive.")
    cost: str = params.surface(HILLS)

    def runs(self) -> scenarios.Runs:
        own = self.cost != HILLS
        starts = self.start or (() if own else ((0.6, -0.3), (0.3, -0.5)))
        alpha = self.alpha or (None if own else 0.5)
        return scenarios.neighbours(Formula(self.cost, surface=True), alpha, starts, self.steps)


LAND, DESK = BODY.columns(1.35, 1, gap=0.2)
RULE, TALLY, RESULTS = DESK.rows(3, 0.7, 1.5, gap=0.2)


class Landscape(Lecture):
    def construct(self) -> None:
        self.land = Surface(BODY, Region.of_paths(self.runs, margin=0.42), self.runs)
        self.results = [self.result(run, row) for run, row in zip(self.runs, RESULTS.rows(1, 1, gap=0), strict=False)]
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
            self.play(FadeIn(self.land, Definition(cost)), run_time=0.8)
            self.play(self.land.fly(turn=28, tilt=12, run_time=5))
        with self.beat("terrain", when="hills" if self.params.cost == HILLS else ""):
            self.play(*(Light(name) for name in self.land.axes.names[:2]))
            self.play(Light(self.land.axes.names[2], ink="cost"))
            self.play(self.land.fly(box=LAND, run_time=2))

    def first_walk(self, run: Trajectory) -> None:
        self.chapter("walk")
        track, fan = Track(self.land, run), Fan(self.land, run)
        self.rule, self.tally = PairRule(RULE, run, self.label), Tally(TALLY, run, self.label)
        views = track, self.rule, self.tally
        with self.beat("look", run):
            self.play(FadeIn(track), Ping(track.ball))
            self.play(fan.spread())
        with self.beat("steepest", run):
            self.play(FadeOut(fan.others), Write(self.rule.symbols))
            self.play(FadeIn(self.rule.numbers, self.tally))
            self.play(Light(self.rule.slopes, ink="slope"), Ping(fan.steepest, ink="slope"))
        with self.beat("step", run, facts.step_cases(run)):
            self.play(FadeOut(fan.steepest), Aim(run, *views))
            self.play(Move(run, *views))
        with self.beat("outcome", run, each=True):
            self.play(Replay(run, *views, first=1, careful=3, seconds=8))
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
            self.play(Ping(*self.balls, ink="text"))
            self.play(self.land.fly(turn=14, tilt=4, run_time=4))
        self.chapter("beyond")
        rules, network = general_rule(RULE), Network(DESK.inset(top=RULE.height + 0.2))
        with self.beat("beyond"):
            self.play(FadeOut(self.rule, self.tally, *self.results), run_time=0.5)
            self.play(FadeIn(rules, lag_ratio=0.1), run_time=1.5)
            self.play(network.draw())
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(self.land.fly(turn=-14, tilt=-4))

    def result(self, run: Trajectory, row: Box) -> Label:
        text = self.label("result", run, "arrived" if run.has_arrived else "")
        return Label.within(row, text, 32, "w" if run is self.runs[0] else "text", "left")

    def compared(self) -> str:
        """Whether both runs settled, and if so whether in the same valley."""
        bottoms = [run.verdict.minimum for run in self.runs if run.has_arrived]
        if len(bottoms) < 2:
            return ""
        return "apart" if np.ptp(self.land.region.shares(np.array(bottoms)), axis=0).max() > 1e-3 else "together"
