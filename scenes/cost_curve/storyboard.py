import numpy as np

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief, count, exact
from gdclips.stage.charts import (
    CostChart,
    CostLine,
    CostValue,
    Equation,
    FittedLine,
    KeepInView,
    KeepUp,
    Scatter,
    cost_span,
    regression_of,
)
from gdclips.stage.effects import Light
from gdclips.stage.formulas.listing import Listing, Log
from gdclips.stage.formulas.titles import Opening
from gdclips.stage.formulas.top_rows import OVER_LEFT, OVER_RIGHT, Closing, Header, rules_of
from gdclips.stage.lecture import Lecture
from gdclips.stage.marks import Spot
from gdclips.stage.motion import Appear, During, Vanish
from gdclips.stage.replay import Moment, Move, Replay, View
from gdclips.stage.shots import LEFT, PICTURE, RIGHT, full, linked, within
from gdclips.stage.viewport import Window, padded
from gdmath import Trajectory


class CostCurve(Lecture):
    def construct(self) -> None:
        self.pose_the_question()
        self.read_the_code()
        self.chapter("log")
        self.print_the_log()
        self.chapter("curve")
        self.plot_the_log()
        self.pan_into_the_tail()
        self.chapter("warning")
        self.try_the_opposite()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        cost = CostLine(self.chart, self.run)
        self.open_on(linked(self.plot, self.chart, Opening(self.title.text), self.line, cost))
        with self.beat("short", self.run):
            self.play(self.shot(linked(self.plot, self.chart, self.header, self.line, cost)))
            self.play(
                Replay(
                    self.run, self.camera_on_data, self.line, cost, self.header, last=self.early, careful=0, seconds=4
                )
            )
        self.try_the_opposite()
        self.conclude()

    def set_the_stage(self) -> None:
        self.run, self.contrast = self.runs
        run = self.run
        self.early = min(100 if run.moves >= 300 else max(1, run.moves // 3), run.moves)
        self.plot = Scatter(LEFT, run, self.label)
        self.line, self.header, self.camera_on_data = (
            FittedLine(self.plot, run),
            Header(run, self.label),
            KeepInView(self.plot),
        )
        self.plot.home = self.plot.window_with(run.points[0])
        self.chart = CostChart(PICTURE, (0, 1.04 * self.early), cost_span([run]), self.label)
        self.readouts: list[View] = [
            CostValue(OVER_RIGHT, run),
            *([Equation(OVER_LEFT, run)] if len(run.points[0]) == 2 else []),
        ]

    def pose_the_question(self) -> None:
        self.set_the_stage()
        self.listing = Listing(RIGHT, self.run)
        self.chapter("code")
        self.open_on(within(LEFT, self.plot, Opening(self.title.text), self.listing))
        with self.beat("question"):
            for line in 1, 2, 3, 4, 1, 2, 3, 4, 0:
                self.play(self.listing.light(line), run_time=0.6)

    def read_the_code(self) -> None:
        run, listing, cost = self.run, self.listing, regression_of(self.run)
        with self.beat("setting", run, "standardised" if cost.standardised else cost.data.builtin) as beat:
            beat.on("on", self.shot(within(LEFT, self.plot, listing, self.line, *self.readouts)))
            beat.on("alpha", Appear(self.header.alpha))
        with self.beat("slopes", run):
            self.play(listing.light(1))
            self.play(Appear(listing.slopes))
        views = self.camera_on_data, self.line, *self.readouts
        with self.beat("update", run) as beat:
            self.play(listing.light(2))
            beat.on("b", listing.light(3), Move(run, *views))
            beat.on("cost", listing.light(4), Light(self.readouts[0], ink="cost"))

    def print_the_log(self) -> None:
        run = self.run
        self.rows = np.unique(
            np.minimum([*np.round(self.early * np.array([0, 0.1, 0.2, 0.4, 1])), run.steps], run.steps)
        ).astype(int)
        self.log = Log(RIGHT, run, self.label, self.rows)
        views = self.camera_on_data, self.line, *self.readouts, self.header, self.log
        with self.beat("log", run):
            self.play(
                self.shot(within(LEFT, self.plot, *views[1:], window=self.plot.viewport.window)),
                Appear(self.header.alpha),
            )
            self.play(Replay(run, *views, first=1, last=self.early, careful=0, seconds=4))
            self.play(Replay(run, *views, first=self.early, careful=0, seconds=1.5))
        with self.beat("outcome", run) as beat:
            self.play(Light(*self.log.costs, ink="cost", run_time=2))
            beat.on("result", Light(self.log.parameters, run_time=2))

    def plot_the_log(self) -> None:
        run, chart = self.run, self.chart
        self.cost = CostLine(chart, run)
        digits, seen = facts.cost_digits(run) - 1, self.rows[self.rows <= self.early]
        self.spots = [
            Spot(chart, (step, run.costs[step]), "cost", 0.1, True).named(brief(float(run.costs[step]), digits), (1, 1))
            for step in seen
        ]
        with self.beat("early", run, findings.of_cost(run), early=count(self.early)) as beat:
            self.play(
                self.log.leave_only_the_costs(), Vanish(self.plot, self.line, *self.readouts, self.header.counter)
            )
            landings = (During(0.55 + 0.08 * n, 0.68 + 0.08 * n, spot.grow(2.4)) for n, spot in enumerate(self.spots))
            self.play(Appear(chart, during=(0, 0.3)), self.log.fly_to(chart, 2.4), *landings)
            beat.on("here", Vanish(self.log), Replay(run, self.cost, last=self.early, careful=0, seconds=2.5))

    def pan_into_the_tail(self) -> None:
        run, chart = self.run, self.chart
        late = min(max(self.early, run.moves // 10), max(run.steps - 1, 0))
        across = 0, 1.04 * run.moves
        tail = Window(padded([late, run.moves], 0, 0.04), padded(np.minimum(run.costs[late:], 1e300), 0.16, least=1e-3))
        with self.beat("rest", run, findings.of_tail(run, late)) as beat:
            self.play(Vanish(*self.spots))
            self.cost.follow(Moment(run, run.moves - 1, 1, 1))
            self.play(chart.zoom(across, run_time=2.5))
            beat.pause()
        with self.beat("tail", run, findings.of_tail(run, late), poster=True) as beat:
            self.play(chart.zoom(tail, run_time=3))
            beat.on("scale", Light(chart.y_ticks, ink="cost"))

    def try_the_opposite(self) -> None:
        run, chart = self.contrast, self.chart
        self.line, self.header, self.other_cost = (
            FittedLine(self.plot, run),
            Header(run, self.label),
            CostLine(chart, run),
        )
        window = Window((0, 1.08 * run.moves), cost_span([run]))
        with self.beat("opposite", run, "larger" if run.alpha > self.run.alpha else "") as beat:
            self.play(self.shot(linked(self.plot, chart, self.header, self.line, self.other_cost, window=window), 1.6))
            beat.pause()
        with self.beat("contrast", run, findings.of_cost(run)):
            views = self.camera_on_data, self.line, KeepUp(chart), self.other_cost, self.header
            self.play(Replay(run, *views, careful=4, seconds=7))

    def conclude(self) -> None:
        chart, last = self.chart, max(2, min(self.early, 40))
        lines = [CostLine(chart, run) for run in self.runs]
        window = Window((0, 1.04 * last), cost_span(self.runs))
        with self.beat("takeaway"):
            self.play(
                self.shot(full(chart, Closing(self.label("takeaway"), rules_of(self.run)), *lines, window=window), 1.4)
            )
            self.play(
                *(
                    Replay(run, line, last=last, careful=0, seconds=4, evenly=True)
                    for run, line in zip(self.runs, lines, strict=True)
                ),
                *(During(0.2, 0.4, self.name_of(run, window).grow(4)) for run in self.runs),
            )

    def name_of(self, run: Trajectory, window: Window) -> Spot:
        """At the last point that is well inside the picture."""
        is_inside = (run.costs < 0.85 * window.y[1]) & (np.arange(run.steps + 1) <= 0.15 * window.x[1])
        step = int(np.flatnonzero(is_inside).max(initial=0))
        ink = "trouble" if findings.in_trouble(run) else "cost"
        return Spot(self.chart, (step, run.costs[step]), ink, 0).named(
            f"α = {exact(run.alpha)}", (1.3, 1 if ink == "cost" else -0.3), 52, style="number"
        )
