"""Plain descent, momentum, AdaGrad, RMSProp and Adam race from one start."""

from dataclasses import dataclass

from manim import DOWN, FadeIn, FadeOut, Mobject, VGroup

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import one_of, option
from gdclips.stage import facts
from gdclips.stage.effects import Light, Ping, Swap, everything_but
from gdclips.stage.formulas import Definition, OptimizerRule, Tally
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.numbers import count
from gdclips.stage.replay import Replay
from gdclips.stage.surfaces import ContourMap, Region, Surface, Track
from gdclips.stage.text import Label
from gdmath import Formula, Trajectory, comparisons, scenarios
from gdmath.optimizers import OPTIMIZERS


@dataclass(frozen=True)
class Params(params.Parameters):
    optimizer: tuple[str, ...] = option(
        one_of(OPTIMIZERS), "NAME", f"{', '.join(OPTIMIZERS)}. By default all.", (), most=5
    )
    surface: str | None = option(one_of(comparisons.SURFACES), "|".join(comparisons.SURFACES), "By default the ravine.")
    cost: str | None = params.surface(None)
    alpha: tuple[float, ...] = params.alpha("One learning rate for all, or one for each optimizer.", most=5)
    start: params.Point | None = params.start("W,B", "The start of every run.")
    steps: int = params.steps(150)

    def runs(self) -> scenarios.Runs:
        if self.cost and self.surface:
            raise InputError("Give either --cost or --surface, since each defines the cost.")
        if self.cost:
            return comparisons.race(
                Formula(self.cost, surface=True), self.optimizer, self.alpha, self.start, self.steps
            )
        named = comparisons.SURFACES[self.surface or "ravine"]
        alphas, start = self.alpha or [named.alpha], self.start or named.start
        return comparisons.race(Formula(named.formula), self.optimizer, alphas, start, self.steps)


MAP, DESK = BODY.columns(1.05, 1, gap=0.3)
NAME, RULE, TALLY = DESK.rows(0.6, 4.2, 0.6, gap=0.1)


class Optimizers(Lecture):
    def construct(self) -> None:
        self.region = Region.of_paths(self.runs, margin=0.14)
        self.contours = ContourMap(MAP, self.region)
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
            self.play(land.fly(tilt=30, run_time=1.5))
            self.play(FadeOut(land, start), run_time=0.4)
            self.play(self.contours.draw())
            self.play(FadeIn(mark := Track(self.contours, self.runs[0])), Ping(mark.ball))
        return [mark]

    def introduce(self, run: Trajectory, last: list[Mobject]) -> list[Mobject]:
        self.chapter("optimizer", run, run.optimizer.name)
        name = Label.within(NAME, self.name_of(run), 48)
        track, rule, tally = (
            Track(self.contours, run),
            OptimizerRule(RULE, run, self.label),
            Tally(TALLY, run, self.label),
        )
        with self.beat("idea", run, run.optimizer.name, each=True):
            self.play(FadeOut(*last), run_time=0.4)
            self.play(FadeIn(name, rule, shift=0.2 * DOWN), FadeIn(track, tally), run_time=0.8)
            self.play(Light(rule.lines[1:-1] or rule.lines[-1], run_time=2))
            self.play(Light(rule.lines[-1].term("slope"), ink="slope"))
        with self.beat("result", run, "arrived" if run.has_arrived and run.verdict.arrival else "", each=True):
            self.play(Replay(run, track, rule, tally, careful=1, seconds=5))
        return [name, track, rule, tally]

    def race(self) -> None:
        self.chapter("race")
        across = len(self.runs) + 1 if len(self.runs) < 3 else 3
        rows = BODY.rows(*[1] * (len(self.runs) // across + 1), gap=0.12)
        *cells, board = [cell for row in rows for cell in row.columns(*[1] * across, gap=0.3)][: len(self.runs) + 1]
        maps, tracks, names = VGroup(), [], VGroup()
        for run, cell in zip(self.runs, cells, strict=True):
            top, below = cell.rows(0.35, cell.height - 0.4, gap=0.05)
            names.add(Label.within(top, self.name_of(run), 32))
            maps.add(contours := ContourMap(below, self.region, equal=False))
            tracks.append(Track(contours, run, width=2.2))

        longest = max(self.runs, key=lambda run: run.moves)
        last, clock = longest.moves, Tally(board.inset(left=1.2), longest, self.label)
        clock.remove(clock.cost)
        with self.beat("race", when="alone" if len(self.runs) == 1 else ""):
            self.play(FadeOut(*everything_but(self, self.title, self.definition)), run_time=0.4)
            self.play(FadeIn(maps, names, *tracks, clock), run_time=0.7)
            replays = (
                Replay(run, track, last=last, careful=0, evenly=True)
                for run, track in zip(self.runs, tracks, strict=True)
            )
            self.play(*replays, Replay(longest, clock, last=last, careful=0, evenly=True))

        ranked = sorted((run for run in self.runs if run.has_arrived), key=lambda run: run.verdict.arrival or 0)
        winners = [run for run in ranked if run.verdict.arrival == ranked[0].verdict.arrival]
        case = "alone" if len(self.runs) == 1 else "nobody" if not winners else "tie" if winners[1:] else "winner"
        winner = (winners or self.runs)[0]
        with self.beat("winner", winner, case, poster=True, name=self.name_of(winner)):
            self.play(Swap(clock, self.standings(board, [*ranked, *(run for run in self.runs if run not in ranked)])))
            for run in winners:
                index = self.runs.index(run)
                self.play(Light(names[index], ink="w", run_time=2), Ping(tracks[index].ball))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(self.definition, ink="cost", run_time=3))

    def standings(self, box: Box, runs: list[Trajectory]) -> VGroup:
        table = VGroup()
        for run, row in zip(
            runs, box.inset(left=0.4, top=max(0.1, box.height / 2 - 1.3)).rows(*[1] * 5, gap=0), strict=False
        ):
            left, right = row.columns(1, 1, gap=0.1)
            result = self.label("place", run, "arrived" if run.has_arrived else "", at=count(run.verdict.arrival or 0))
            ink = "w" if run.has_arrived else "trouble" if facts.in_trouble(run) else "muted"
            table.add(
                Label.within(left, self.name_of(run), 30, align="left"), Label.within(right, result, 30, ink, "right")
            )
        return table

    def name_of(self, run: Trajectory) -> str:
        return self.label("name", when=run.optimizer.name)
