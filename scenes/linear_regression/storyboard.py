import numpy as np

from gdclips.narration import facts, findings
from gdclips.stage.effects import Fly, Ping
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, AtOnce, During, Motion, Vanish, set_presence
from gdclips.stage.text import Label, Math
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.charts import Equation, Glow, Prediction, Rate, regression_of
from gdclips.stage.views.charts.section import Section
from gdclips.stage.views.charts.squares import Squares
from gdclips.stage.views.dragging import Drag, Way, along, via
from gdclips.stage.views.fitting import Fitting, try_some_lines
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, OVER_RIGHT, Closing, Header, rules_of
from gdclips.stage.views.marks import Guide, Spot
from gdclips.stage.views.replay import Move, Replay
from gdclips.stage.views.shots import HEADER, LEFT, PICTURE, RIGHT, full, linked, within
from gdclips.stage.views.surfaces import Handle, PullBack, Region, Surface, Track, including, ring_through
from gdclips.stage.views.surfaces.fog_camera import FogCamera
from gdclips.stage.views.surfaces.step_arrows import StepArrows
from gdmath.objective import Array
from gdmath.studies.sweeps import tamed

from .experiment import creeps

BOWL = RIGHT.inset(left=-0.1, right=-0.3, bottom=-0.6, top=0)
MODEL = "f(x) = [w: w] {x} + [b: b]"


class LinearRegression(Lecture):
    def construct(self) -> None:
        self.meet_the_data()
        self.draw_a_line()
        self.chapter("cost")
        self.map_the_lines()
        self.tilt_and_lift()
        self.go_round_a_ring()
        self.raise_the_bowl()
        self.chapter("step")
        self.take_one_step()
        self.chapter("descent")
        self.descend("repeat", first=1)
        self.chapter("prediction")
        self.read_the_line()
        self.conclude()

    def short(self) -> None:
        self.meet_the_data()
        with self.beat("short") as beat:
            beat.on("point", self.shot(self.fit.both(self.header, self.track)), self.fit.line.measure_errors())
        self.descend("short_repeat", first=0)
        self.conclude()

    def meet_the_data(self) -> None:
        (self.run,) = self.runs
        run, region, cost = self.run, Region.of_bowl(self.runs), regression_of(self.run)
        self.fit = fit = Fitting(run, self.label, region, is_equal=cost.standardised)
        if cost.data.builtin:
            fit.plot.home = fit.plot.window_holding(run.points[0])
        self.bowl = Surface(BOWL, region, self.runs, facing=238 if run.gradients[0, 1] > 0 else None)
        self.header = Header(run, self.label)
        self.track = Track(fit.ground, run)
        self.whose = "houses" if cost.data.builtin else ""
        self.chapter("question")
        self.open_on(full(fit.plot, Opening(self.title.text)))
        with self.beat("question", run, self.whose) as beat:
            glow = Glow(fit.plot, ink="text")
            self.play(glow.sweep(2.5))
            self.play(Vanish(glow))
            beat.on("which", Appear(fit.line, during=(0, 0.15)), try_some_lines(fit.plot, fit.line, 3))

    def draw_a_line(self) -> None:
        run, fit, is_scaled = self.run, self.fit, regression_of(self.run).standardised
        source = MODEL.format(x="z") + ", quad z = (x - mu) slash sigma" if is_scaled else MODEL.format(x="x")
        left, right = FIRST_ROW.columns(1, 1.05, gap=0.3)
        model = Math(source, left.at(0.5, 0.5), 54, room=LEFT.width)
        convention = regression_of(run).data.convention
        definition = Label.within(right, self.label("definition", when=convention), 48)
        with self.beat("first_line", run, "standardised" if is_scaled else "") as beat:
            self.play(self.shot(fit.data_alone(fit.line, model)))
            beat.on("start", Appear(fit.equation), Ping(fit.line.line))
        with self.beat("errors", run, convention) as beat:
            beat.on("misses", fit.line.measure_errors())
            squares = Squares(fit.plot, fit.line, PICTURE, "")
            beat.on("cost", Appear(definition), squares.to(1.5, opened=1))
            beat.on("value", Appear(fit.cost))

    def map_the_lines(self) -> None:
        self.handle = Handle(self.fit.ground, self.run.points[0], facts.digits_for(self.run) - 1)
        with self.beat("map", self.run) as beat:
            set_presence(self.fit.ground.terrain.cross, 0)
            self.play(self.shot(self.fit.both()), run_time=2)
            beat.on("point", Appear(self.handle), Ping(self.handle.ball))
            beat.pause(0.5)

    def tilt_and_lift(self) -> None:
        start, ground = self.run.points[0], self.fit.ground
        spans = np.array([ground.x_span, ground.y_span])
        moves = np.diag(0.2 * np.ptp(spans, axis=1) * np.where(start > spans.mean(axis=1), -1, 1))
        for key, move in zip(("tilt", "lift"), moves, strict=True):
            with self.beat(key):
                self.play(self.drag(via(start, start + move, start), 3.8, *(start + moves)))

    def drag(self, way: Way, run_time: float, *also: Array) -> Motion:
        """The data's plot draws back, if the line would leave it on this way, or `also` at these points."""
        fit, points = self.fit, [*(way(t) for t in np.linspace(0, 1, 25)), *also]
        camera = During(0, 0.15, fit.plot.zoom(fit.plot.window_holding(*points)))
        return AtOnce(camera, Drag(way, *fit.views[1:], self.handle), run_time=run_time)

    def go_round_a_ring(self) -> None:
        fit, start, bottom = self.fit, self.run.points[0], regression_of(self.run).only_minimum()
        points = ring_through(self.run.objective, start)
        ring = Guide(fit.ground, points, width=4.5).named(self.label("same_cost"), (0, -1))
        best = Spot(fit.ground, bottom, radius=0.25).named(self.label("best"), (1, 1))
        with self.beat("ring") as beat:
            self.play(ring.grow(1.2), Vanish(self.handle.readings), fit.ground.zoom(including(fit.ground.home, points)))
            beat.on("round", self.drag(along(points), 5))
        with self.beat("cross") as beat:
            self.play(Vanish(ring), Appear(fit.ground.terrain.cross), fit.ground.zoom(fit.ground.home, run_time=0.4))
            beat.until("cross", self.drag(via(start, bottom), 3))
            self.play(best.grow(0.5))
        self.leaving = best, self.handle

    def raise_the_bowl(self) -> None:
        run, bowl = self.run, self.bowl
        with self.beat("bowl", run):
            self.play(self.drag(via(regression_of(run).only_minimum(), run.points[0]), 1))
            self.play(bowl.rise_from(self.fit.ground, self.leaving, Track(bowl, run), run_time=4))
        with self.beat("ask") as beat:
            fog_camera = FogCamera(bowl, run.points[0], is_lit=False)
            beat.on("see", fog_camera.turn(0, 3.2))
            beat.pause(0.4)
        self.along_w = Section(RIGHT, run, 0, bowl.region.w, self.label)
        self.along_b = Section(RIGHT, run, 1, bowl.region.b, self.label)
        panel = self.along_w.panel
        panel.look(panel.zoomed(Window(bowl.region.w, padded(bowl.heights, 0))))
        with self.beat("slice") as beat:
            self.play(fog_camera.turn(0, 0, run_time=0.8))
            beat.on("slice", bowl.slice_into(panel, run.points[0, 1], self.along_w, run_time=3.5))

    def take_one_step(self) -> None:
        run, fit, glow = self.run, self.fit, Glow(self.fit.plot)
        arrows, along_w, along_b = StepArrows(fit.ground, run, self.label), self.along_w, self.along_b
        for_w, for_b = self.close_ups()
        with self.beat("batch", run) as beat:
            self.play(along_w.panel.zoom(for_w), Vanish(fit.cost))
            beat.on("all", glow.sweep())
            self.play(along_w.touch())
        with self.beat("aim_w", run) as beat:
            self.play(Vanish(glow), Appear(self.header.rules[0]))
            self.play(along_w.step_arrow().grow(1.2))
            beat.on("alpha", Appear(self.header.alpha), Fly(arrows.working(0, OVER_RIGHT), along_w.label, 1.2))
            beat.pause()
        with self.beat("aim_b", run) as beat:
            shot = linked(fit.plot, along_b.panel, along_b, fit.line, fit.equation, self.header, window=for_b)
            self.play(self.shot(shot, 0.7), Appear(self.header.alpha, self.header.rules[0]))
            self.play(along_b.touch(0.7))
            self.play(Fly(arrows.working(1, OVER_RIGHT), along_b.label), along_b.step_arrow().grow())
            beat.pause(1.2)
        with self.beat("one_step", run, findings.step_cases(run)) as beat:
            fit.ground.is_equal |= self.has_one_scale
            self.play(self.shot(fit.both(self.header, self.track, window=arrows.close_up(0.3)), 0.7))
            self.play(arrows.along_w.grow(0.6), During(0.5, 1, arrows.along_b.grow(1.2)))
            beat.on("step", Move(run, *fit.views, self.track, self.header, run_time=2.5))
            self.play(Vanish(arrows.along_w, arrows.along_b))

    @property
    def has_one_scale(self) -> bool:
        """Whether w and b are alike enough in size to be drawn so, which makes angles true."""
        return bool(0.2 < np.ptp(self.bowl.region.w) / np.ptp(self.bowl.region.b) < 5)

    def close_ups(self) -> list[Window]:
        """Of the cost along w and along b, round the start."""
        run, region = self.run, self.bowl.region
        halves = 0.12 * np.ptp([region.w, region.b], axis=1)
        halves = np.full(2, halves.min()) if self.has_one_scale else halves
        heights = padded([0, 2 * run.costs[0]], 0.14, 0)
        return [
            Window((start - half, start + half), heights) for start, half in zip(run.points[0], halves, strict=True)
        ]

    def descend(self, key: str, first: int) -> None:
        run, fit = self.run, self.fit
        last = max(run.verdict.arrival or run.moves, 1)
        with self.beat(key, run, ["creeps"] if creeps(run) else []):
            window = including(Region.of_paths(self.runs).window, run.points[:2])
            self.play(fit.ground.zoom(window, run_time=1.5 if first else 0.8))
            views = PullBack(fit.ground, run), *fit.views, self.track, self.header
            self.play(Replay(run, *views, first=first, last=last, careful=first, seconds=7 if first else 5))
        if first:
            with self.beat("outcome", run, poster=True) as beat:
                beat.on("result", Ping(self.track.ball))
                beat.on("later", Replay(run, *views, first=last, careful=0, seconds=2))

    def read_the_line(self) -> None:
        run, fit, end = self.run, self.fit, self.run.points[-1]
        arrived = "arrived" if findings.ends_on_best_line(run) else "short"
        equation = Equation(HEADER, run, as_seen=False, size=72)
        equation.stand_at(end)
        fit.plot.home = Window(fit.plot.home.x, padded(fit.plot.cost.data.y, 0.25))
        cases = [f"{arrived}_scaled", arrived] if regression_of(run).standardised else [arrived]
        with self.beat("line", run, cases):
            self.play(self.shot(fit.data_alone(fit.line, equation), 1.5), fit.line.to(0.6, reach=0))
        if arrived == "arrived":
            rate = Rate(fit.plot, end)
            kind = "dated" if fit.plot.cost.data.dates else self.whose
            with self.beat("meaning", run, (f"{rate.case}_{kind}", rate.case), **rate.values) as beat:
                beat.on("across", rate.run.grow())
                beat.on("rise", rate.rise.grow())
        self.predict(arrived, equation)

    def predict(self, arrived: str, equation: Equation) -> None:
        fit, reading = self.fit, Prediction(self.fit.plot, self.run.points[-1], self.params.predict)
        cases = (f"{arrived}_{self.whose}", arrived) if reading.is_usable else "off_chart"
        with self.beat("prediction", self.run, cases, **reading.values) as beat:
            if not reading.is_usable:
                self.play(Ping(fit.line.line, ink="trouble"))
                return
            self.play(self.shot(full(fit.plot, fit.line, equation, window=reading.window)))
            beat.on("x", reading.up.grow(1.2))
            beat.on("y", reading.over.grow(), reading.spot.grow())
            beat.pause(1.2)
        if reading.is_outside:
            ends = [(float(x), reading.window.y[0]) for x in fit.plot.examples[[0, -1], 0]]
            known = Guide(fit.plot, ends, "cost", 12)
            with self.beat("outside", self.run, **reading.values):
                self.play(known.named(self.label("known")).grow(1.5))

    def conclude(self) -> None:
        (run,), fit = tamed(self.runs), self.fit
        ball, closing = Track(self.bowl, run), Closing(self.label("takeaway"), rules_of(run))
        self.bowl.stand_up()
        with self.beat("takeaway", run, "" if run is self.run else "tamed"):
            shot = within(
                LEFT, fit.plot, fit.line, closing, self.bowl, ball, window=fit.plot.window_holding(run.points[0])
            )
            rewind = Drag(via(fit.line.point, run.points[0]), fit.line, run_time=1.2)
            self.play(self.shot(shot), rewind, fit.line.measure_errors())
            camera, line = fit.views[:2]
            views = [line, ball] if run.has_arrived else [camera, line, ball]
            self.play(Replay(run, *views, last=run.verdict.arrival or None, careful=0, seconds=4.5))
