"""All examples, a few, or one at a time: noise against work done."""

from dataclasses import dataclass
from typing import Any

from manim import LEFT, FadeIn, FadeOut, VGroup

from gdclips.inputs import params
from gdclips.inputs.options import option, whole
from gdclips.stage.charts import Batch, CostLine, FittedLine, Scatter, cost_span, data_notes, regression_of
from gdclips.stage.effects import Light, Ping
from gdclips.stage.formulas import PairRule, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.numbers import count
from gdclips.stage.panel import Panel
from gdclips.stage.replay import Replay
from gdclips.stage.shapes import Shape
from gdclips.stage.surfaces import ContourMap, Region, Track
from gdclips.stage.text import Label
from gdmath import Trajectory, comparisons, scenarios, synthetic_houses
from gdmath.comparisons import batch_size, examples_seen, work_to_get_close


@dataclass(frozen=True)
class Params(params.DataParameters):
    batch_size: tuple[int, ...] = option(
        whole(1, 10**6), "N", "Examples in a step. By default: all, a few, one.", (), most=3
    )
    seed: int = option(whole(0, 2**32), "N", "Decides the order of the examples.", 0)
    alpha: float | None = params.alpha("The learning rate of every run.")
    start: params.Point | None = params.start("W,B", "The start. By default 0,0 on your own data.")
    steps: int | None = params.steps(None, "The number of updates. By default, 30 passes over the data.")

    def runs(self) -> scenarios.Runs:
        data, start = self.dataset(synthetic_houses), self.start or (None if self.data else (-60, 260))
        return comparisons.batch_sizes(data, self.batch_size, self.alpha, start, self.steps, self.scale, self.seed)


DATA, MAP, ASIDE = VIEWS.columns(1, 1.15, 1, gap=0.25)
LEGEND, WORK = ASIDE.rows(1.2, 3, gap=0.1)
LOOKS = ("muted", 5), ("text", 2.8), ("w", 1.8)
"""The ink and width of each run's path and cost line."""


class BatchSize(Lecture):
    def construct(self) -> None:
        first = self.runs[0]
        self.contours = ContourMap(MAP, Region.of_paths(self.runs, margin=0.15))
        self.plot = Scatter(DATA, first, self.label)
        work = min(10 * regression_of(first).data.rows, max(examples_seen(run)[-1] for run in self.runs) or 1)
        self.work = Panel(WORK, (0, work), cost_span(self.runs), self.label("work"), "J", whole_x=True)
        self.on_show = VGroup()

        self.pose_the_question()
        rows = LEGEND.rows(1, 1, 1, gap=0)
        entries = [self.try_out(*each) for each in zip(self.runs, rows, LOOKS[-len(self.runs) :], strict=False)]
        self.compare(entries)

    def pose_the_question(self) -> None:
        self.chapter("question")
        large = Scatter(BODY.inset(2, 2), self.runs[0], self.label)
        sweep, glow = large.light_every_example()
        with self.beat("question", self.runs[0]):
            self.play(large.draw(), FadeIn(data_notes(self.runs[0], self.label)))
            self.play(sweep, run_time=3)
            self.play(FadeOut(glow))
        with self.beat("views"):
            self.play(large.glide_to(self.plot))
            self.play(self.contours.draw())
            self.play(FadeIn(self.work), Light(self.work.x_name, run_time=2))

    def try_out(self, run: Trajectory, row: Box, look: tuple[str, float]) -> VGroup:
        size, kind = count(batch_size(run)), self.kind_of(run)
        self.chapter("kind", run, kind)
        swatch, name = row.inset(left=0.3).columns(1, 6, gap=0.15)
        entry = VGroup(
            Shape(*look).lines([swatch.at(0, 0.5), swatch.at(1, 0.5)]),
            Label.within(name, self.label("kind", run, kind, size=size), 30, look[0], "left"),
        )
        track = Track(self.contours, run, ink=look[0], width=look[1])
        batch, cost = Batch(self.plot), CostLine(self.work, run, examples_seen(run), *look)
        line, tally = FittedLine(self.plot, run, bare=True), Tally(TALLY_BELOW, run, self.label)
        rule = PairRule(RULE_BELOW, run, self.label)
        views = batch, line, track, cost, rule, tally

        with self.beat("choose", run, kind, each=True, size=size):
            self.play(FadeOut(self.on_show), run_time=0.4)
            self.play(FadeIn(*views), FadeIn(entry, shift=0.3 * LEFT), Ping(track.ball), run_time=0.8)
            self.play(Replay(run, *views, last=min(4, run.moves), careful=4))
        with self.beat("result", run, [f"{kind}_{run.outcome}"], each=True):
            self.play(Replay(run, *views, first=4, careful=0, seconds=6))
        self.on_show = VGroup(batch, line, rule, tally, track.ball)
        return entry

    def compare(self, entries: list[VGroup]) -> None:
        self.chapter("compare")
        close = sorted(((work, run) for run in self.runs if (work := work_to_get_close(run))), key=lambda each: each[0])
        case = ""
        values: dict[str, Any] = {}
        if close:
            (least, best), (most, worst) = close[0], close[-1]
            case = "differ" if least < most else "one"
            sizes = {"best": batch_size(best), "worst": batch_size(worst), "least": least, "most": most}
            values = {key: count(value) for key, value in sizes.items()}
        with self.beat("work", when=case, poster=True, **values):
            self.play(Light(self.work, run_time=3))
            for _, run in close[:1] + close[1:][-1:]:
                self.play(Light(entries[self.runs.index(run)], run_time=2))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(self.contours, run_time=3))

    def kind_of(self, run: Trajectory) -> str:
        return "all" if batch_size(run) == regression_of(run).data.rows else "one" if batch_size(run) == 1 else "some"
