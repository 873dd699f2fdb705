from typing import Any

import numpy as np

from gdclips.narration.numbers import count
from gdclips.stage.charts import (
    CostChart,
    CostLine,
    FittedLine,
    Glow,
    KeepInView,
    Scatter,
    cost_span,
    note_on_scaling,
    regression_of,
)
from gdclips.stage.effects import Ping
from gdclips.stage.formulas.titles import Opening
from gdclips.stage.formulas.top_rows import (
    FIRST_ROW,
    OVER_LEFT,
    SECOND_ROW,
    Closing,
    Header,
    rule_for,
    side_by_side,
)
from gdclips.stage.lecture import Lecture
from gdclips.stage.marks import Guide, Spot, Vector
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.replay import Moment, Move, Replay
from gdclips.stage.shots import PICTURE, Shot, full
from gdclips.stage.surfaces import OpenMap, PullBack, Region, Track, around, including, ring_through
from gdclips.stage.surfaces.pulls import Pulls
from gdclips.stage.text import Label
from gdclips.stage.theme import RUN_INKS
from gdclips.stage.viewport import Window
from gdmath import Detail, Outcome, Plain, Trajectory, descend
from gdmath.comparisons import batch_size, close_cost, examples_seen, work_to_get_close
from gdmath.sweeps import varied

from .views import Batch, rows_of

MINI_BATCH = [rule_for(name, cost="J_B") for name in "wb"]
_LONG_AFTER, _LAST_STEPS = 200, 30
DATA, MAP = PICTURE.columns(4.9, 7.5, gap=0.3)


class BatchSize(Lecture):
    def construct(self) -> None:
        self.pose_the_question()
        self.show_every_pull()
        for run in self.runs:
            self.choose(run)
            self.run_on(run)
        self.chapter("compare")
        self.count_the_work()
        self.look_at_the_noise()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        run, pulls = self.runs[-1], self.pulls
        self.open_on(self.both(Opening(self.title.text), Track(self.ground, run), window=self.close_up))
        with self.beat("short") as beat:
            self.play(pulls.fan_out(), Glow(self.plot).sweep(2.5))
            beat.on("average", pulls.merge(), self.true_step.grow(1.8))
        self.choose(run)
        self.conclude()

    def set_the_stage(self) -> None:
        first, cost = self.runs[0], regression_of(self.runs[0])
        self.ground = OpenMap(
            Region.of_paths(self.runs, margin=0.12), cost.standardised, note_on_scaling(first, self.label)
        )
        self.plot = Scatter(PICTURE, first, self.label)
        self.plot.home = self.plot.window_with(first.points[0])
        self.inks = dict(zip(self.runs, RUN_INKS, strict=False))
        self.tracks = {run: Track(self.ground, run, ink=ink, width=3.5) for run, ink in self.inks.items()}
        start, true = first.points[0], descend(cost, Plain(first.alpha), first.points[0], 1)
        self.pulls = Pulls(self.ground, true, cost.data.sample(60))
        self.true_step = Vector(self.ground, start, true.landing(0), "text", 0.08).named(
            self.label("true", first), (1, 1)
        )
        self.close_up = around([start, *self.pulls.tips], 0.1, self.ground.home)
        self.line = FittedLine(self.plot, first, bare=True)

    def both(self, *others: Any, window: Window | None = None) -> Shot:
        viewports = {
            self.plot: self.plot.fitted(DATA, self.plot.home),
            self.ground: self.ground.fitted(MAP, window or self.ground.home),
        }
        return Shot(viewports, (self.line, *others))

    def pose_the_question(self) -> None:
        self.set_the_stage()
        first = self.runs[0]
        self.chapter("question")
        self.open_on(full(self.plot, Opening(self.title.text), self.line))
        with self.beat("question", first) as beat:
            beat.on("all", Glow(self.plot).sweep(3), self.line.measure_errors(3))
            beat.pause(0.5)
        self.ball = Spot(self.ground, first.points[0], "ball", 0.15, solid=True).grown_already()
        with self.beat("views") as beat:
            self.play(self.shot(self.both(self.ball), 1.5))
            beat.on("ball", Ping(self.ball.ring))
            beat.on("closer", self.ground.zoom(self.close_up, run_time=2))

    def show_every_pull(self) -> None:
        glow = Glow(self.plot)
        with self.beat("pulls"):
            self.play(self.pulls.fan_out(4), glow.sweep(4))
        with self.beat("average", self.runs[0]) as beat:
            beat.on("average", self.pulls.merge(2.2))
            self.play(self.true_step.grow(0.5), Vanish(glow))

    def choose(self, run: Trajectory) -> None:
        kind, ink, track = self.kind_of(run), self.inks[run], self.tracks[run]
        self.chapter("kind", run, kind)
        self.line, self.batch = FittedLine(self.plot, run, True, ink), Batch(self.plot, run, ink, self.label)
        self.header = Header(run, self.label, () if kind == "all" else MINI_BATCH)
        self.header.remove(self.header.counter)
        self.heading = Label.within(OVER_LEFT, self.name_of(run), 50, ink, "left")
        pulls = Pulls(self.ground, run, rows_of(run, 0, self.plot), ink)
        step = Vector(self.ground, run.points[0], np.nan_to_num(run.landing(0)), ink, 0.09)
        with self.beat("choose", run, kind, each=True, size=count(batch_size(run))) as beat:
            self.play(
                self.shot(
                    self.both(self.header, self.heading, self.batch, track, self.true_step, window=self.close_up), 1.3
                )
            )
            beat.on("pick", self.batch.glow.sweep(1), *[pulls.fan_out(1)] * (kind != "all"))
            beat.on("average", pulls.merge(1.2) if kind != "all" else Ping(self.true_step.label))
            self.play(step.grow(0.4), Fade(self.true_step, to=0 if kind == "all" else 0.55))
            self.play(Move(run, self.line, track, self.header, self.batch, run_time=1))
        self.step = step

    def run_on(self, run: Trajectory) -> None:
        earlier = [
            track.leave_only_the_trail()
            for track in self.tracks.values()
            if track.moment.position > 1 and track is not self.tracks[run]
        ]
        with self.beat("result", run, [f"{self.kind_of(run)}_{run.outcome}"], each=True):
            self.play(
                Vanish(self.step, self.true_step),
                self.ground.zoom(self.ground.home, run_time=1),
                *earlier,
            )
            views = (
                PullBack(self.ground, run),
                KeepInView(self.plot),
                self.line,
                self.tracks[run],
                self.header,
                self.batch,
            )
            self.play(Replay(run, *views, first=1, careful=0, seconds=5.5, every_step=True))

    def count_the_work(self) -> None:
        works = {run: work_to_get_close(run) for run in self.runs}
        most = (
            max(1.2 * max(work or 0 for work in works.values()), 1)
            if any(works.values())
            else max(examples_seen(run)[-1] for run in self.runs) or 1
        )
        chart = CostChart(PICTURE, (0, most), cost_span(self.runs), self.label, "work")
        lines = {run: CostLine(chart, run, ink, examples_seen(run)) for run, ink in self.inks.items()}
        level = close_cost(self.runs[0])
        goal = Guide(chart, [(0, level), (most, level)], broken=True).named(self.label("goal"), (0, 1))
        start, bottom = self.runs[0].points[0], np.asarray(self.runs[0].objective.only_minimum())
        ring = Guide(
            self.ground,
            ring_through(self.runs[0].objective, bottom + 0.1**0.5 * (start - bottom)),
            width=5,
            broken=True,
        )
        key = self.key()
        with self.beat("work") as beat:
            self.play(
                self.shot(
                    full(
                        self.ground,
                        *self.tracks.values(),
                        *key,
                        window=including(self.ground.home, ring.points_in_data),
                    ),
                    1.4,
                ),
                *(track.leave_only_the_trail(1) for track in self.tracks.values()),
            )
            beat.on("nine", ring.named(self.label("goal"), (1, -1)).grow(1.5))
            beat.pause()

        close = sorted((run for run in self.runs if works[run]), key=lambda run: works[run] or 0)
        best, worst = (close[0], close[-1]) if close else (self.runs[0],) * 2
        values: dict[str, Any] = {"least": count(works[best] or 0), "most": count(works[worst] or 0)}
        values |= {"best": self.name_of(best, "spoken"), "worst": self.name_of(worst, "spoken")}
        with self.beat(
            "scores", when="differ" if works[best] != works[worst] else "one" if close else "", poster=True, **values
        ) as beat:
            self.play(self.shot(full(chart, *lines.values(), *key, goal.grown_already()), 0.7), Appear(*key))
            for run in dict.fromkeys([*close, *self.runs]):
                seen = examples_seen(run)
                crossing = int(np.searchsorted(seen, works[run] or most))
                replay = Replay(run, lines[run], last=min(crossing, run.moves), careful=0, evenly=True)
                beat.on("worst" if run is worst and run is not best else "", replay, run_time=1.3)
                if works[run]:
                    mark = Spot(chart, (seen[crossing], run.costs[crossing]), self.inks[run], 0.13, solid=True)
                    self.play(mark.named(count(seen[crossing]), (0.3, -1.2), 52).grow(0.4))
            beat.pause(0.6)

    def look_at_the_noise(self) -> None:
        """Close up, and long after they have arrived: from the largest batch to the smallest."""
        runs = [
            run if run.outcome is Outcome.DIVERGES else varied(run, steps=max(run.steps, _LONG_AFTER))
            for run in self.runs
        ]
        tracks = [
            Track(self.ground, run, ink=ink, width=2.5, name=self.name_of(run))
            for run, ink in zip(runs, RUN_INKS, strict=False)
        ]
        firsts = [max(run.steps - _LAST_STEPS, 0) for run in runs]
        bottom = np.asarray(runs[0].objective.only_minimum())
        endings = np.vstack(
            [
                bottom,
                *(
                    run.points[first:]
                    for run, first in zip(runs, firsts, strict=True)
                    if run.outcome is not Outcome.DIVERGES
                ),
            ]
        )
        window = around([*endings, *(2 * bottom - endings)], 0.02, self.ground.home)
        rules = side_by_side(MINI_BATCH, FIRST_ROW)
        with self.beat("noise") as beat:
            self.play(self.shot(full(self.ground, *self.tracks.values(), *rules)))
            beat.on(
                "zoom",
                self.ground.zoom(window, run_time=3),
                Vanish(*self.tracks.values(), during=(0.2, 0.6), run_time=3),
            )
        for run, shown, track, first in sorted(
            zip(self.runs, runs, tracks, firsts, strict=True), key=lambda each: -batch_size(each[0])
        ):
            track.since = first
            case = (
                "rests"
                if shown.has_arrived
                else f"{self.kind_of(run)}_wanders"
                if shown.verdict.detail is Detail.NOISE
                else ""
            )
            earlier = [each.leave_only_the_trail(0.9) for each in tracks if each.moment.position]
            with self.beat("jitter", run, case, each=True, name=self.name_of(run, "spoken")):
                track.follow(Moment(shown, first))
                self.play(Appear(track), *earlier, run_time=0.3)
                self.play(
                    Replay(shown, track, first=first, careful=0, evenly=True), run_time=1.5 if shown.has_arrived else 4
                )

    def conclude(self) -> None:
        tracks = [Track(self.ground, run, ink=ink, width=3.5) for run, ink in self.inks.items()]
        closing = Closing(self.label("takeaway"), [])
        with self.beat("takeaway"):
            self.play(self.shot(full(self.ground, closing, *self.key(), *tracks), 1.3))
            self.play(
                *(
                    Replay(run, track, last=min(40, run.moves), careful=0, seconds=4.5, every_step=True)
                    for run, track in zip(self.runs, tracks, strict=True)
                )
            )

    def key(self) -> list[Label]:
        cells = SECOND_ROW.columns(*[1] * len(self.runs))
        return [
            Label.within(cell, self.name_of(run), 48, self.inks[run])
            for run, cell in zip(self.runs, cells, strict=True)
        ]

    def name_of(self, run: Trajectory, key: str = "kind") -> str:
        return self.label(key, run, self.kind_of(run), size=count(batch_size(run)))

    def kind_of(self, run: Trajectory) -> str:
        return "all" if batch_size(run) == regression_of(run).data.rows else "one" if batch_size(run) == 1 else "some"
