from manim import DOWN, FadeIn, FadeOut, Mobject, VGroup

from gdclips.narration import findings
from gdclips.narration.numbers import count
from gdclips.stage.effects import Light, Ping, Swap, everything_but
from gdclips.stage.formulas import Definition, OptimizerRule, Tally
from gdclips.stage.layout import BODY
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Replay
from gdclips.stage.surfaces import ContourMap, Race, Region, Surface, Track
from gdclips.stage.text import Label
from gdmath import Trajectory, scenarios
from gdmath.comparisons import compare_races, finish, ranked, rematch, winners

MAP, DESK = BODY.columns(1.05, 1, gap=0.3)
NAME, RULE, TALLY = DESK.rows(0.6, 4.2, 0.6, gap=0.1)


class Optimizers(Lecture):
    def construct(self) -> None:
        self.region = Region.of_paths(self.runs, margin=0.14)
        self.contours = ContourMap(MAP, self.region, equal=False)
        self.definition = Definition(self.region.cost)
        last = self.survey()
        for run in self.runs:
            last = self.introduce(run, last)
        self.race()

    def survey(self) -> list[Mobject]:
        self.chapter("question")
        land = Surface(BODY, self.region, self.runs)
        start = Track(land, self.runs[0])
        land.look_from(turn=-22, tilt=-8)
        with self.beat("question", when="" if self.params.cost else self.params.surface or "ravine"):
            self.play(FadeIn(land, start, self.definition), run_time=0.7)
            self.play(land.fly(turn=22, tilt=8, run_time=4.5))
        with self.beat("map", self.runs[0]):
            self.play(land.fly(box=DESK, run_time=1.2))
            self.play(self.contours.draw())
            self.play(FadeIn(mark := Track(self.contours, self.runs[0])), Ping(mark.ball))
        return [mark, land, start]

    def introduce(self, run: Trajectory, last: list[Mobject]) -> list[Mobject]:
        self.chapter("optimizer", run, run.optimizer.name)
        name, rule = Label.within(NAME, self.name_of(run), 48), OptimizerRule(RULE, run, self.label)
        track, tally = Track(self.contours, run), Tally(TALLY, run, self.label)
        with self.beat("idea", run, run.optimizer.name, each=True):
            self.play(FadeOut(*last), run_time=0.4)
            self.play(FadeIn(name, rule.lines, shift=0.2 * DOWN, lag_ratio=0.1), FadeIn(track))
            self.play(Light(rule.lines[1:-1] or rule.lines[-1], run_time=2))
            self.play(FadeIn(rule.note, *rule.rows, tally))
        with self.beat("result", run, findings.of_path(run), each=True):
            self.play(Replay(run, track, rule, tally, last=finish(run) or run.moves, careful=0, seconds=4))
            self.play(Light(tally.counter), Ping(track.ball))
        return [name, track, rule, tally]

    def race(self) -> None:
        self.chapter("race")
        race, again = Race(BODY, self.region, self.runs, self.label), rematch(self.runs)
        alone = "alone" if len(self.runs) == 1 else ""
        tracks, clock, running = race.heat(self.runs, seconds=4.5)
        with self.beat("race", when=alone):
            self.play(FadeOut(*everything_but(self, self.title, self.definition)), run_time=0.4)
            self.play(FadeIn(race, tracks, clock), run_time=0.5)
            self.play(running)
        standings = self.announce("winner", race, self.runs, clock, alone)

        old, (tracks, clock, running) = tracks, race.heat(again, seconds=3)
        with self.beat("rematch", when="smaller" if again[0].alpha < self.runs[0].alpha else "larger"):
            self.play(FadeOut(old, standings), FadeIn(tracks, clock), run_time=0.5)
            self.play(running)
        self.announce("rematch_winner", race, again, clock, alone)
        with self.beat("takeaway", when=compare_races(self.runs, again), name=self.name_of(ranked(again)[0])):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(self.definition, ink="cost", run_time=2.5))

    def announce(self, key: str, race: Race, runs: scenarios.Runs, clock: Mobject, alone: str) -> VGroup:
        first, standings = winners(runs), race.standings(runs)
        best = (first or runs)[0]
        step = count(finish(best) or 0)
        case = alone or ("nobody" if not first else "tie" if first[1:] else "winner")
        with self.beat(key, best, case, poster=key == "winner", name=self.name_of(best), needed=step):
            self.play(Swap(clock, standings))
            for run in first[:2]:
                self.play(Light(race.names[runs.index(run)], ink="w"))
        return standings

    def name_of(self, run: Trajectory) -> str:
        return self.label("name", when=run.optimizer.name)
