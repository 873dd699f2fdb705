import numpy as np

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief, count, exact
from gdclips.stage.effects import Light
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, During, Vanish
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.charts import (
    CostChart,
    CostLine,
    CostValue,
    FittedLine,
    KeepInView,
    Scatter,
    cost_span,
    regression_of,
)
from gdclips.stage.views.charts.wall import Wall, steps_to_climb
from gdclips.stage.views.formulas.listing import Listing, Log
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import OVER_LEFT, Closing, Header
from gdclips.stage.views.marks import Spot
from gdclips.stage.views.replay import Moment, Move, Replay
from gdclips.stage.views.shots import LEFT, PICTURE, RIGHT, full, linked, within
from gdmath import Outcome, Trajectory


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
        self.show_why()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        self.cost = cost = CostLine(self.chart, self.run)
        self.open_on(linked(self.plot, self.chart, Opening(self.title.text), self.line, cost))
        with self.beat("short", self.run):
            self.play(
                self.shot(linked(self.plot, self.chart, self.header, self.line, cost)), self.line.measure_errors()
            )
            views = self.camera_on_data, self.line, cost, self.header
            self.play(Replay(self.run, *views, last=self.early, careful=0, seconds=4))
        self.try_the_opposite()
        self.conclude()

    def set_the_stage(self) -> None:
        self.run, self.contrast = self.runs
        run = self.run
        self.early = min(100 if run.moves >= 300 else max(1, run.moves // 3), run.moves)
        self.plot = Scatter(LEFT, run, self.label)
        self.line = FittedLine(self.plot, run, bare=True)
        self.header = Header(run, self.label)
        self.camera_on_data = KeepInView(self.plot)
        self.plot.home = self.plot.window_with(run.points[0])
        self.chart = CostChart(PICTURE, (0, 1.04 * self.early), cost_span([run], self.early), self.label)
        self.cost_value = CostValue(OVER_LEFT, run)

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
        cases = *findings.of_data(run), "standardised" if cost.standardised else cost.data.builtin
        with self.beat("setting", run, cases) as beat:
            beat.on("on", self.shot(within(LEFT, self.plot, listing, self.line)))
            beat.on("alpha", Appear(self.header.alpha))
        with self.beat("slopes", run) as beat:
            beat.on("pass", listing.light(1))
            self.play(self.line.measure_errors(), Appear(self.cost_value))
        with self.beat("update", run) as beat:
            self.play(listing.light(2))
            beat.on("b", listing.light(3), Move(run, self.camera_on_data, self.line, self.cost_value))
            beat.on("cost", listing.light(4), Light(self.cost_value, ink="cost"))

    def print_the_log(self) -> None:
        run = self.run
        rows = [*np.round(self.early * np.array([0, 0.15, 0.4, 1])), run.steps // 2, run.steps]
        self.rows = np.unique(np.minimum(rows, run.steps)).astype(int)
        self.log = Log(RIGHT, run, self.label, self.rows)
        views = self.camera_on_data, self.line, self.header, self.log
        with self.beat("log", run):
            self.play(
                self.shot(within(LEFT, self.plot, *views[1:], window=self.plot.viewport.window), 0.7),
                Appear(self.header.alpha),
            )
            self.play(Replay(run, *views, first=1, last=self.early, careful=0, seconds=4))
        with self.beat("outcome", run) as beat:
            beat.until("result", Replay(run, *views, first=self.early, careful=0, evenly=True))
            self.play(Light(*self.log.last_parameters, run_time=2.5))

    def plot_the_log(self) -> None:
        run, chart = self.run, self.chart
        self.cost = CostLine(chart, run)
        self.spots = [self.spot_at(step) for step in self.rows[self.rows <= self.early]]
        with self.beat("early", run, findings.of_cost(run), early=count(self.early)) as beat:
            self.play(
                self.log.leave_only_the_costs(), Vanish(self.plot, self.line, self.header.counter, *self.header.rules)
            )
            landings = (During(0.55 + 0.08 * n, 0.68 + 0.08 * n, spot.grow(2.4)) for n, spot in enumerate(self.spots))
            self.play(Appear(chart, during=(0.1, 0.4)), self.log.fly_to(chart, 2.4), *landings)
            beat.on("here", Vanish(self.log), Replay(run, self.cost, last=self.early, careful=0, seconds=2.5))

    def spot_at(self, step: int) -> Spot:
        cost = float(self.run.costs[step])
        return Spot(self.chart, (step, cost), "cost", 0.1, solid=True).named(
            brief(cost, facts.cost_digits(self.run) - 1), (1, 1)
        )

    def pan_into_the_tail(self) -> None:
        run, chart = self.run, self.chart
        late = min(max(self.early, run.moves // 10), max(run.steps - 1, 0))
        across = 0, 1.04 * run.moves
        tail = Window(padded([late, run.moves], 0, 0.04), padded(np.minimum(run.costs[late:], 1e300), 0.16, least=1e-3))
        with self.beat("rest", run, findings.of_tail(run, late)) as beat:
            self.play(Vanish(*self.spots))
            self.cost.follow(Moment(run, run.moves - 1, 1, 1))
            self.play(chart.zoom(across, cost_span([run], run.steps), run_time=2.5))
            beat.pause()
        with self.beat("tail", run, findings.of_tail(run, late)) as beat:
            self.play(chart.zoom(tail, run_time=3))
            steps = np.unique(np.linspace(late, run.steps, 5).astype(int)[[0, 1, 2, 4]])
            beat.on("scale", Light(chart.y_ticks, ink="cost"))
            for spot in map(self.spot_at, steps):
                self.play(spot.grow(0.4))
            beat.pause(1.2)

    def try_the_opposite(self) -> None:
        """The first run's curve stays, and no camera moves, so that the two can be compared."""
        run, chart = self.contrast, self.chart
        self.last = last = steps_to_climb(run, 5)
        self.line = FittedLine(self.plot, run)
        self.header = Header(run, self.label)
        self.other_cost = CostLine(chart, run)
        self.cost.follow(Moment(self.run, self.run.moves - 1, 1, 1))
        highest = min(max(run.costs[: last + 1].max(), self.run.costs[:2].max()), 1e300)
        self.window = Window((0, max(2.4 * last, 4)), padded([0, highest], 0.16, 0.17))
        data = self.plot.window_holding(*run.points[: last + 1])
        places = (self.run, 1 if self.run.outcome is Outcome.DIVERGES else 2 * last), (run, (3 * last) // 4)
        self.names = [self.name_of(each, min(step, each.steps)) for each, step in places]
        with self.beat("opposite", run, "larger" if run.alpha > self.run.alpha else "") as beat:
            both = self.header, self.line, self.cost, self.other_cost
            self.play(self.shot(full(chart, self.cost, window=self.window), 1.8), self.names[0].grow(1.8))
            self.play(self.shot(linked(self.plot, chart, *both, self.names[0], window=self.window, left_window=data)))
            beat.pause()
        with self.beat("contrast", run, findings.of_cost(run), poster=True):
            views = self.line, self.other_cost, self.header
            for step in range(min(last, 6)):
                self.play(Move(run, *views, step=step, run_time=0.3), Appear(self.ghost_of(run, step), run_time=0.3))
                self.play(self.names[1].grow(0.6))
            self.play(Replay(run, *views, first=6, last=last, careful=0, seconds=2))

    def show_why(self) -> None:
        run = self.contrast
        if run.outcome is not Outcome.DIVERGES or run.steps < 2 or np.any(np.diff(run.costs[: self.last + 1]) <= 0):
            return
        wall = Wall(LEFT, run, self.label, self.last)
        with self.beat("reason", run) as beat:
            both = self.header, self.cost, self.other_cost, *self.names
            self.play(self.shot(linked(wall.panel, self.chart, wall, *both, window=self.window)))
            replay = Replay(run, wall, self.other_cost, self.header, last=self.last, careful=4, every_step=True)
            beat.on("jump", replay, run_time=8)

    def ghost_of(self, run: Trajectory, step: int) -> FittedLine:
        ghost = FittedLine(self.plot, run, bare=True)
        ghost.stand_at(run.points[min(step, run.steps)])
        ghost.line.set_stroke(width=2.5).strength(0.35)
        return ghost

    def conclude(self) -> None:
        chart, closing = self.chart, Closing(self.label("takeaway"), [])
        shot = full(chart, closing, self.cost, self.other_cost, *self.names, window=self.window)
        with self.beat("takeaway"):
            self.play(self.shot(shot, 1.6))
            goes_on = self.run.moves > 2.5 * self.window.x[1]
            self.play(chart.zoom(padded(self.window.x, 0, 1.5 if goes_on else 0), run_time=5))

    def name_of(self, run: Trajectory, step: int) -> Spot:
        ink, side = ("trouble", (1.4, -0.4)) if findings.in_trouble(run) else ("cost", (0.3, 1.3))
        return Spot(self.chart, (step, run.costs[step]), ink, 0).named(
            f"α = {exact(run.alpha)}", side, 52, style="number"
        )
