import numpy as np
from manim import DOWN, UP, FadeIn, ReplacementTransform, VGroup

from gdclips.narration import findings
from gdclips.narration.numbers import count
from gdclips.stage.charts import CostChart, cost_span, data_notes, regression_of
from gdclips.stage.effects import Light, Swap
from gdclips.stage.formulas import Listing, Log
from gdclips.stage.layout import BODY, Box
from gdclips.stage.lecture import Lecture
from gdclips.stage.replay import Aim, Moment, Move, Replay
from gdclips.stage.viewport import Span, padded
from gdmath import Trajectory

CODE, BELOW = BODY.rows(2.0, 3.5, gap=0.15)
LEFT, RIGHT = BELOW.columns(1, 1, gap=0.6)


class CostCurve(Lecture):
    def construct(self) -> None:
        run, contrast = self.runs
        self.listing = Listing(CODE, run, self.label)
        self.log = Log(BELOW, run, self.label)
        self.print_the_log(run, self.read_the_code(run))
        self.show_the_opposite(contrast, *self.plot_the_cost(run))

    def read_the_code(self, run: Trajectory) -> Listing:
        self.chapter("code")
        listing = Listing(BODY.inset(top=0.5, bottom=0.7), run, self.label)
        home = listing.code.get_center()
        with self.beat("question"):
            self.play(FadeIn(listing.code.scale(1.3).center(), shift=0.1 * DOWN, lag_ratio=0.05), run_time=3)
        with self.beat(
            "setting", run, "standardised" if regression_of(run).standardised else regression_of(run).data.builtin
        ):
            self.play(listing.code.animate.scale(1 / 1.3).move_to(home))
            self.play(FadeIn(listing.results, data_notes(run, self.label, drawn=False)))
        with self.beat("slopes", run):
            self.play(Aim(run, listing, run_time=0.4))
            self.play(Light(listing.slopes, ink="slope", run_time=2))
        with self.beat("update", run):
            self.play(Move(run, listing, run_time=4.5))
        return listing

    def print_the_log(self, run: Trajectory, large: Listing) -> None:
        self.chapter("log")
        for view in self.listing, self.log:
            view.follow(Moment(run, aim=1, travel=1))
        with self.beat("log", run):
            self.play(ReplacementTransform(large, self.listing))
            self.play(FadeIn(self.log, shift=0.3 * UP), run_time=0.5)
            self.play(Replay(run, self.listing, self.log, first=1, careful=1, seconds=7, evenly=True))
        with self.beat("outcome", run):
            self.play(Light(self.log.costs, ink="cost", run_time=1.6))
            self.play(Light(self.log.others[:-2] or self.log.costs, ink="slope"))
            self.play(Light(self.log.others[-2:]))

    def plot_the_cost(self, run: Trajectory) -> tuple[CostChart, CostChart]:
        self.chapter("curve")
        early = 100 if run.moves >= 300 else max(1, run.moves // 3)
        late = min(max(early, run.moves // 10), max(run.steps - 1, 0))
        heading = self.label("first", run, early=count(early))
        large, first = (self.chart(box, run, (0, early), cost_span([run]), heading) for box in (BELOW, LEFT))
        tail_costs = padded(np.minimum(run.costs[late:], 1e300), 0.08, least=1e-3)
        second = self.chart(RIGHT, run, (late, run.moves), tail_costs, self.label("tail", late=count(late)))
        with self.beat("early", run, findings.of_cost(run), early=count(early)):
            self.play(Swap(self.log, large))
            self.play(Replay(run, large, self.listing, last=early, careful=0, seconds=4))
        with self.beat("tail", run, findings.of_tail(run, late), poster=True):
            first.follow(Moment(run, early - 1, 1, 1))
            self.play(Swap(large, VGroup(first, second)))
            self.play(Light(first.panel.y_ticks, ink="cost"), Light(second.panel.y_ticks, ink="cost"))
            self.play(Replay(run, second, self.listing, first=late, careful=0, seconds=3, evenly=True))
        return first, second

    def show_the_opposite(self, run: Trajectory, first: CostChart, tail: CostChart) -> None:
        self.chapter("warning")
        costs = padded([0, *np.minimum(run.costs, 1e300)], 0.05)
        chart = self.chart(RIGHT, run, (0, run.moves), costs, self.label("contrast", run))
        listing = Listing(CODE, run, self.label)
        with self.beat("contrast", run, findings.of_cost(run)):
            self.play(Swap(tail, chart), Swap(self.listing, listing))
            self.play(Replay(run, chart, listing, careful=0, seconds=3.5))
            self.play(Light(chart.line, ink="trouble" if findings.in_trouble(run) else "cost", run_time=2.5))
        with self.beat("takeaway"):
            self.play(self.retitle(self.label("takeaway")))
            self.play(Light(first if findings.in_trouble(run) else chart, ink="cost", run_time=3))

    def chart(self, box: Box, run: Trajectory, steps: tuple[int, int], costs: Span, heading: str) -> CostChart:
        return CostChart(box, run, self.label("step"), steps, costs, heading)
