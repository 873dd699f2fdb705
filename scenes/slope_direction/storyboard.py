import numpy as np

from gdclips.narration import findings
from gdclips.stage import framing
from gdclips.stage.effects import Light, Ping
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Vanish, set_presence
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views import passages
from gdclips.stage.views.curves import Descent, OpenCurve, Probe
from gdclips.stage.views.curves.ball import Ball
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.header import AlphaReadout, Rule
from gdclips.stage.views.formulas.row import Morph
from gdclips.stage.views.formulas.signed_sum import SignedSum
from gdclips.stage.views.formulas.titles import Opening, TermName, announcement, moral
from gdclips.stage.views.replay import Replay
from gdclips.stage.views.shots import Shot, full
from gdclips.stage.views.surfaces.slicing import Slicing
from gdmath.judging.paths import has_left_its_valley
from gdmath.objective import Array

from .experiment import side_of, stops_of_a_drag
from .views import RiseOverRun, up_the_left_wall, waves_across


class SlopeDirection(Lecture):
    def construct(self) -> None:
        self.set_the_stage()
        descents = [Descent(self.plot, run, self.label) for run in self.runs]
        self.slice_the_bowl(descents[0])
        self.state_the_rule(descents[0])
        for last, descent in zip([None, *descents], descents, strict=False):
            self.start(descent, last)
            self.follow_the_slope(descent)
        self.chapter("takeaway")
        self.drag_across()
        self.hide_the_curve()
        self.conclude()

    def short(self) -> None:
        self.set_the_stage()
        self.open_on(full(self.plot, Opening(self.title.text, self.plot.cost), self.probe))
        with self.beat("short") as beat:
            beat.on("rule", self.shot(full(self.plot, self.rule, self.probe)))
        self.drag_across()
        self.conclude()

    def set_the_stage(self) -> None:
        first = self.runs[0]
        self.plot, self.rule, self.alpha = OpenCurve(self.runs, self.label("cost")), Rule(), AlphaReadout(first.alpha)
        self.plot.home = Window(padded(self.plot.home.x, 0.06), padded(self.plot.home.y, 0.13, 0.15))
        self.plot.look(self.plot.zoomed(self.plot.home))
        self.stops = stops_of_a_drag(self.runs)
        self.last_runs = list(self.runs)
        self.probe = self.probe_at(self.stops[0] if self.stops else first.points[0])
        if self.stops:  # No α is shown during the drag, so its arrow may have a length that is easy to see.
            self.drag_window = framing.between_two_walls(self.plot.home, first.objective, self.stops)
            steepest = np.abs(first.objective.gradient(np.array(self.stops))).max()
            self.probe.alpha = 0.19 * np.ptp(self.drag_window.x) / steepest

    def probe_at(self, point: Array) -> Probe:
        return Probe(self.plot, self.runs[0].alpha, point, self.label, "effect")

    def slice_the_bowl(self, descent: Descent) -> None:
        bowl, partial = Slicing(self.plot, descent.run, self.label), Rule(d="partial")
        self.chapter("question")
        title = Opening(self.title.text)
        self.open_on(Shot({}, (bowl.surface, bowl.ball, title)))
        with self.beat("question") as beat:
            beat.until("raise", bowl.turn())
            for cue, way in zip(("raise", "lower"), bowl.ways, strict=True):
                beat.on(cue, way.grow(0.5))
        with self.beat("one_parameter") as beat:
            self.play(Vanish(title, *bowl.ways), bowl.surface.fly(turn=6, run_time=2))
            beat.on("hold", bowl.mark_the_cut())
            beat.on("slice", bowl.cut(descent.ball), until="alone")
        with self.beat("plain_d") as beat:
            self.play(Appear(partial))
            beat.on("partial", Light(partial.term("slope"), ink="slope"))
            beat.on("plain", Morph(partial, self.rule, 0.6), Ping(self.rule.term("slope"), ink="slope"))

    def state_the_rule(self, descent: Descent) -> None:
        name, start = TermName(self.rule, "slope", self.label("slope_name")), descent.run.points[0]
        self.tangent = self.probe_at(self.stops[2] if self.stops else start).unaimed()
        set_presence(self.tangent.slope_name, 0)
        set_presence(self.tangent.ball, 0)
        descent.props.append(name)
        with self.beat("rule") as beat:
            beat.on("slope", Appear(name, self.tangent))
            beat.on("tangent", Drag(via(self.tangent.point, start), self.tangent, run_time=3.2))

    def start(self, descent: Descent, last: Descent | None) -> None:
        run = descent.run
        self.chapter("start", run)
        with self.beat("start", run, side_of(run), each=True) as beat:
            if last:
                shot = full(self.plot, self.rule, self.alpha, descent.ball)
                self.play(self.shot(shot), descent.ball.take_over(last.ball), run_time=2.6)
            beat.on("start", descent.mark_start(), descent.clear_props())
        if last and last.run.gradients[0, 0] > 0 > run.gradients[0, 0]:
            doubt = up_the_left_wall(self.plot, run)
            descent.props.append(doubt)
            with self.beat("ask") as beat:
                beat.on("subtracts", Ping(self.rule.term("text.minus"), ink="text"))
                beat.on("left", doubt.grow(1.6))
                beat.pause()

    def follow_the_slope(self, descent: Descent) -> None:
        run, sign = descent.run, findings.slope_cases(descent.run)
        triangle, working = RiseOverRun(self.plot, run), SignedSum(run)
        probe, window = self.probe_at(run.points[0]).unaimed(), framing.showing_a_step(self.plot.home, run)
        with self.beat("rise_over_run", run, sign, each=True, **triangle.values) as beat:
            tidy = descent.clear_props(), Vanish(self.tangent)
            self.play(*tidy, self.plot.zoom(triangle.window, run_time=0.9), triangle.tangent.grow(0.4))
            beat.on("right", triangle.run.grow(0.6))
            beat.on("rises", triangle.rise.grow())
            beat.on("sign", Ping(triangle.rise.label, ink="slope"))
        with self.beat("direction", run, (*findings.step_cases(run), *sign), each=True) as beat:
            self.play(Vanish(*triangle.all), Appear(probe, self.alpha), self.plot.zoom(window, run_time=0.9))
            self.play(working.fill_in(probe.slope_name))
            beat.on("subtract", working.multiply(), probe.to(0.9, uphill=1))
            beat.on(
                "adding",
                working.cross_the_signs(),
                probe.swing_round(),
                Ping(self.rule.term("text.minus"), ink="text", run_time=1.1),
            )
            beat.on("way", working.close_up())
            beat.pause(0.8)
        with self.beat("move", run, findings.step_cases(run), each=True) as beat:
            self.play(Vanish(probe.ball, probe.tangent), descent.keep_the_step_in_view(), run_time=0.3)
            beat.on("move", working.conclude(), descent.first_hop(), Vanish(probe, during=(0.7, 1), run_time=1.2))
            self.play(descent.mark_landing())
            beat.on("cost", descent.cost_change().grow(0.6))
            beat.pause(0.8)
        descent.props += working.formula, working.backing
        again = run is not self.runs[0] and self.runs[0].has_arrived and not has_left_its_valley(run)
        passages.run_on(self, descent, [f"{run.outcome}_again"] if again else [], has_verdict=False)

    def drag_across(self) -> None:
        if not self.stops:
            return
        right, bottom, left = self.stops
        with self.beat("drag", poster=True) as beat:
            self.probe.stand_at(bottom)
            shot = full(self.plot, self.rule, self.probe, window=self.drag_window)
            self.play(self.shot(shot, 0.7), Appear(self.probe, during=(0.3, 0.5)))
            self.play(Drag(via(bottom, right), self.probe, run_time=1.3))
            nearly_down = bottom + 0.3 * (right - bottom)
            beat.on("positive", Drag(via(right, nearly_down), self.probe), until="bottom")
            self.play(Drag(via(nearly_down, bottom), self.probe, run_time=0.8))
            beat.on("flips", Drag(via(bottom, left), self.probe, run_time=2.5))

    def hide_the_curve(self) -> None:
        """The viewer is given only what descent has, on a curve that they have not seen."""
        self.last_runs = waves_across(self.plot.home)
        run = self.last_runs[0]
        with self.beat("blind") as beat:
            self.play(self.shot(full(self.plot, self.rule), 0.7), self.plot.set_brightness(0, 0.7))
            self.plot.cost = run.objective
            self.probe = probe = Probe(self.plot, run.alpha, run.points[0], self.label, "effect").unaimed()
            set_presence(probe.slope_name, 0)
            self.play(Appear(probe))
            beat.on("tangent", Ping(probe.ball, ink="slope"))
            question = announcement(self.label("which_way"), size=60)
            beat.on("which", Appear(question))
            beat.pause(1.4)
        with self.beat("answer") as beat:
            beat.on("positive", Vanish(question), Appear(probe.slope_name))
            beat.on("left", probe.point_the_way())
            beat.on("downhill", self.plot.set_brightness(1))
            beat.pause(0.8)

    def conclude(self) -> None:
        """From either side, each ball does as its arrow says."""
        runs = self.last_runs
        probes = [Probe(self.plot, run.alpha, run.points[0], self.label).unnamed() for run in runs]
        balls = [Ball(self.plot, run).bare() for run in runs]
        with self.beat("takeaway", poster=not self.stops):
            self.play(self.shot(full(self.plot, self.rule, *probes, *balls, moral(self.label("takeaway"))), 0.5))
            self.play(Ping(self.rule.term("text.minus"), ink="text", run_time=2.6))
            walks = (Replay(run, ball, last=6, careful=0) for run, ball in zip(runs, balls, strict=True))
            self.play(Vanish(*probes, during=(0, 0.15), run_time=3), *walks, run_time=3)
