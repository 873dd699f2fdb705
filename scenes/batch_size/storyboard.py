from typing import Any

import numpy as np
from manim import LEFT, Create, FadeIn, FadeOut, VGroup, linear

from gdclips.narration.numbers import count
from gdclips.stage.charts import Batch, CostLine, FittedLine, Scatter, cost_span, data_notes, regression_of
from gdclips.stage.effects import Light, Ping, Swap, everything_but
from gdclips.stage.formulas import PairRule, Tally
from gdclips.stage.layout import BODY, RULE_BELOW, TALLY_BELOW, VIEWS, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.panel import Panel
from gdclips.stage.replay import Moment, Replay
from gdclips.stage.shapes import Shape, clipped, dashed, inside, through
from gdclips.stage.surfaces import ContourMap, Region, Track
from gdclips.stage.text import Label
from gdmath import Trajectory
from gdmath.comparisons import batch_size, close_cost, examples_seen, work_to_get_close

DATA, MAP, ASIDE = VIEWS.columns(1, 1.15, 1, gap=0.25)
LEGEND, WORK = ASIDE.rows(1.2, 3, gap=0.1)
LARGE_WORK, SCORES = BODY.columns(2.2, 1)
LOOKS = ("muted", 5), ("text", 3.2), ("w", 2.2)
"""The ink and width of each run's path and cost line."""


class BatchSize(Lecture):
    def construct(self) -> None:
        first = self.runs[0]
        self.contours = ContourMap(MAP, Region.of_paths(self.runs, margin=0.15))
        self.plot = Scatter(DATA, first, self.label)
        self.work, self.notes = self.work_panel(WORK), data_notes(first, self.label)
        self.looks = dict(zip(self.runs, LOOKS[-len(self.runs) :], strict=True))
        self.on_show, self.last_path = VGroup(), VGroup()

        self.pose_the_question()
        for run, row in zip(self.runs, LEGEND.rows(1, 1, 1, gap=0), strict=False):
            self.try_out(run, row)
        self.count_the_work()
        self.look_at_the_noise()

    def pose_the_question(self) -> None:
        self.chapter("question")
        large = Scatter(BODY.inset(2, 2), self.runs[0], self.label)
        sweep, glow = large.light_every_example()
        with self.beat("question", self.runs[0]):
            self.play(large.draw(), FadeIn(self.notes))
            self.play(sweep, run_time=3)
            self.play(FadeOut(glow))
        with self.beat("views"):
            self.play(large.glide_to(self.plot))
            self.play(self.contours.draw())
            self.play(FadeIn(self.work), Light(self.work.x_name, run_time=2))

    def try_out(self, run: Trajectory, row: Box) -> None:
        kind, look = self.kind_of(run), self.looks[run]
        self.chapter("kind", run, kind)
        swatch, name = row.inset(left=0.3).columns(1, 6, gap=0.15)
        entry = VGroup(
            Shape(*look).lines([swatch.at(0, 0.5), swatch.at(1, 0.5)]),
            Label.within(name, self.name_of(run), 30, look[0], "left"),
        )
        track = Track(self.contours, run, ink=look[0], width=look[1])
        batch, cost = Batch(self.plot), CostLine(self.work, run, examples_seen(run), *look)
        line, tally = FittedLine(self.plot, run, bare=True), Tally(TALLY_BELOW, run, self.label)
        rule = PairRule(RULE_BELOW, run, self.label)
        views = batch, line, track, cost, rule, tally

        with self.beat("choose", run, kind, each=True, size=count(batch_size(run))):
            self.play(FadeOut(self.on_show), self.last_path.animate.fade(0.6), run_time=0.4)
            self.play(FadeIn(*views), FadeIn(entry, shift=0.3 * LEFT), Ping(track.ball), run_time=0.8)
            self.play(Replay(run, *views, last=min(4, run.moves), careful=4))
        with self.beat("result", run, [f"{kind}_{run.outcome}"], each=True):
            self.play(Replay(run, *views, first=4, careful=0, seconds=6))
        self.on_show = VGroup(batch, line, rule, tally, track.ball, track.marks, track.casing, track.pointer)
        self.last_path = VGroup(track.path)

    def count_the_work(self) -> None:
        self.chapter("compare")
        panel = self.work_panel(LARGE_WORK)
        lines = [CostLine(panel, run, examples_seen(run), *look) for run, look in self.looks.items()]
        left, right = panel.place(panel.x_span, close_cost(self.runs[0]))
        goal = Shape("cost", 2.5).lines(dashed(left, right, 0.1))
        close = sorted(((work, run) for run in self.runs if (work := work_to_get_close(run))), key=lambda each: each[0])
        scores = VGroup()
        for (run, (ink, _)), row in zip(self.looks.items(), SCORES.rows(1, 1, 1), strict=False):
            work = work_to_get_close(run)
            score = self.label("score", when="close" if work else "", work=count(work or 0))
            above, below = row.rows(1, 1, gap=0.05)
            scores.add(VGroup(Label.within(above, self.name_of(run), 34, ink), Label.within(below, score, 46, ink)))

        with self.beat("work"):
            self.play(FadeOut(*everything_but(self, self.title, self.notes)), run_time=0.4)
            for line, run in zip(lines, self.runs, strict=True):
                line.follow(Moment(run, run.moves - 1, 1, 1))
            self.play(FadeIn(panel, *lines), run_time=0.7)
            self.play(Create(goal), run_time=2.5)
        (fewest, best), (most, worst) = (close[0], close[-1]) if close else ((0, self.runs[0]), (0, self.runs[0]))
        values: dict[str, Any] = {
            "least": count(fewest),
            "most": count(most),
            "best": self.name_of(best, "spoken"),
            "worst": self.name_of(worst, "spoken"),
        }
        with self.beat("scores", when="differ" if fewest < most else "one" if close else "", poster=True, **values):
            self.play(FadeIn(scores, shift=0.3 * LEFT, lag_ratio=0.3))
            for run in dict.fromkeys((best, worst)):
                self.play(Light(scores[self.runs.index(run)], run_time=2))
        self.on_show = VGroup(panel, goal, scores, *lines)

    def look_at_the_noise(self) -> None:
        """Each run's last steps, on maps of one scale."""
        endings = [run.points[-max(1, min(40, run.steps // 8)) :] for run in self.runs]
        steady = [each for each, run in zip(endings, self.runs, strict=True) if run.outcome != "diverges"]
        region = Region.round_minimum(self.runs[0].objective, np.vstack(steady or [self.runs[0].points[:1]]))
        columns = BODY.columns(*[1] * len(self.runs), gap=0.3) if len(self.runs) > 1 else [BODY.inset(3, 3)]
        maps, trails = VGroup(), []
        for (run, (ink, _)), ending, column in zip(self.looks.items(), endings, columns, strict=True):
            top, below = column.rows(0.5, 5)
            maps.add(ground := ContourMap(below, region), Label.within(top, self.name_of(run), 34, ink))
            places = ground.locate(ending)
            trail = Shape("w", 2.2).lines(clipped(through(places), ground.area))
            trails.append(
                VGroup(trail, Shape(fill="w").discs(places[inside(places, ground.area)], 0.04)).set_z_index(2)
            )
        with self.beat("noise"):
            self.play(Swap(self.on_show, maps))
            self.play(*(Create(trail, lag_ratio=0, rate_func=linear) for trail in trails), run_time=4)
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Ping(*(trail[1] for trail in trails)), run_time=2)

    def work_panel(self, box: Box) -> Panel:
        most = min(10 * regression_of(self.runs[0]).data.rows, max(examples_seen(run)[-1] for run in self.runs) or 1)
        return Panel(box, (0, most), cost_span(self.runs), self.label("work"), "J", whole_x=True)

    def name_of(self, run: Trajectory, key: str = "kind") -> str:
        return self.label(key, run, self.kind_of(run), size=count(batch_size(run)))

    def kind_of(self, run: Trajectory) -> str:
        return "all" if batch_size(run) == regression_of(run).data.rows else "one" if batch_size(run) == 1 else "some"
