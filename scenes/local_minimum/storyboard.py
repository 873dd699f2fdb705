from collections import Counter
from itertools import pairwise

import numpy as np

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief, count
from gdclips.stage import framing
from gdclips.stage.effects import Ping
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, During, Vanish, set_presence
from gdclips.stage.theme import RUN_INKS
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views import passages
from gdclips.stage.views.crowd import Crowd
from gdclips.stage.views.curves import Ball, Descent, OpenCurve, Probe, Valleys
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.header import AlphaReadout, Rule
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import CURVE_RULE, Closing
from gdclips.stage.views.marks import Guide, Spot
from gdclips.stage.views.replay import Move, Replay
from gdclips.stage.views.shots import full
from gdmath import Outcome, Trajectory
from gdmath.studies.crowds import released

from .experiment import TWO_VALLEYS, Release

_BALLS = 15


class LocalMinimum(Lecture):
    def construct(self) -> None:
        self.release_the_balls()
        self.name_the_valleys()
        self.chapter("stuck")
        descents = [Descent(self.plot, run, self.label) for run in self.runs]
        self.multiply_by_zero(descents[0])
        for last, descent in pairwise(descents):
            self.try_another_alpha(descent, last)
        self.chapter("nudge")
        self.nudge_off_the_hilltop()
        self.nudge_in_the_valley()
        self.chapter("beyond")
        self.look_beyond()
        self.colour_the_basins()
        self.conclude()

    def short(self) -> None:
        self.release_the_balls("short")
        self.name_the_valleys()
        self.conclude()

    def release_the_balls(self, case: str = "") -> None:
        self.plot = plot = OpenCurve(self.runs, self.label("cost"))
        plot.home = framing.every_valley(self.runs)
        self.open_on(full(plot, Opening(self.title.text, None if self.params.cost == TWO_VALLEYS else plot.cost)))
        self.basins: list[Guide] = []
        self.valleys, self.rule = Valleys(plot, self.label), Rule()
        self.release = release = Release.along(self.runs[0], plot.places_along(_BALLS), self.valleys.minima)
        self.alpha, balls = AlphaReadout(self.runs[0].alpha), [*release.runs, *release.on_hilltops]
        self.crowd = Crowd(plot, balls, ["ball"] * len(balls), 0.15)
        self.chapter("question")
        with self.beat("question", when=case) as beat:
            self.play(self.crowd.rain(1.5 if case else 3))
            beat.on("descent", self.shot(full(plot, self.rule, self.crowd)))
            beat.pause()
        valleys = count(len(release.gathering.minima))
        with self.beat("gather", release.runs[0], release.case, valleys=valleys):
            self.play(self.crowd.release(5), During(0.7, 0.85, *(tally.grow() for tally in self.tallies()), run_time=5))
        if release.on_hilltops and not case:
            rings = [Spot(plot, self.valleys.on_the_curve(run.points[0, 0]), radius=0.3) for run in release.on_hilltops]
            with self.beat("stays") as beat:
                self.play(*(ring.grow() for ring in rings))
                beat.on("hilltop", Ping(*(ring.ring for ring in rings)))

    def tallies(self) -> list[Spot]:
        """Balls that end together look like one."""
        homes = Counter(home for home in self.release.homes.tolist() if home >= 0)
        places = {
            self.valleys.on_the_curve(self.release.gathering.minima[home, 0]): n for home, n in homes.most_common(3)
        }
        return [Spot(self.plot, place, "w", 0).named(f"× {balls}", (0, 2), 50) for place, balls in places.items()]

    def name_the_valleys(self) -> None:
        with self.beat("valleys", when=self.valleys.kind, poster=True, **self.valleys.values) as beat:
            for kind, names in self.valleys.names.items():
                beat.on(kind, Appear(self.crowd), *(name.grow() for name in names))

    def multiply_by_zero(self, descent: Descent) -> None:
        run, plot, place = descent.run, self.plot, self.valleys.place_of(descent.run.points[0, 0])
        is_in_the_deepest = self.valleys.minima[-1:] == [run.points[0, 0]]
        self.aside = 0.11 * np.ptp(plot.home.x) * np.array([-1 if is_in_the_deepest else 1])
        self.probe = probe = Probe(plot, run.alpha, run.points[0], self.label).unaimed()
        set_presence(probe.tangent, 0)
        with self.beat("start", run, place) as beat:
            shot = full(plot, self.rule, self.alpha, probe, window=framing.round_a_start(plot.home, run, 0.2))
            self.play(self.shot(shot), Appear(probe, during=(0, 0.3)), run_time=1.8)
            beat.on("start", plot.mark(run.points[0, 0], facts.values(run)["start"]))
        with self.beat("slopes", when="settles" if place else "") as beat:
            if place:
                self.play(Drag(via(run.points[0], run.points[0] + self.aside), probe, run_time=1))
            beat.on("slope", Appear(probe.tangent))
            beat.on("step", probe.point_the_way())
            if place:
                beat.on("back", Drag(via(run.points[0] + self.aside, run.points[0]), probe, run_time=3.5))
        self.work_it_out(descent, "step", each=False)

    def try_another_alpha(self, descent: Descent, last: Descent) -> None:
        run, plot = descent.run, self.plot
        self.probe = Probe(plot, run.alpha, run.points[0], self.label).unaimed()
        with self.beat("choose", run, "larger" if run.alpha > last.run.alpha else "again", each=True) as beat:
            shot = full(plot, self.rule, self.alpha, self.probe, window=framing.round_a_start(plot.home, run, 0.2))
            self.play(self.shot(shot, 0.5), Appear(self.probe, during=(0, 0.1), run_time=0.5))
            beat.on("alpha", self.alpha.turn_to(run.alpha, 2.2))
        if run.outcome is Outcome.STATIONARY:
            for neighbour in released(plot.cost, run.alpha, run.points[:1] - 0.11 * self.aside, 1):
                self.move_a_neighbour(run, neighbour)
        self.work_it_out(descent, "first_step", each=True)

    def move_a_neighbour(self, run: Trajectory, neighbour: Trajectory) -> None:
        """A ball just beside the resting one shows what this α does where there is a slope."""
        plot, ball = self.plot, Ball(self.plot, neighbour).bare()
        for part in ball.ball, ball.glow, ball.traces.marks:
            part.recolour("run3")
        ball.traces.recolour("run3")
        step = abs(neighbour.landing(0) - neighbour.points[0])[0]
        landing = Spot(plot, (neighbour.points[-1, 0], neighbour.costs[-1]), "run3", 0)
        landing.named(self.label("step_of", step=brief(step, 2)), (0.6, 1.6), 50)
        with self.beat("neighbour", run, "leaps" if step > abs(self.aside[0]) else "", each=True) as beat:
            self.play(Appear(ball), Ping(ball.ball, ink="run3"))
            taller = Window(plot.home.x, padded(plot.home.y, -0.1, 0.3))
            beat.on("moves", plot.zoom(framing.including(taller, neighbour, (0, 1)), run_time=1))
            self.play(Move(neighbour, ball, run_time=1.4))
            self.play(landing.grow(0.4))

    def work_it_out(self, descent: Descent, key: str, each: bool) -> None:
        run, working = descent.run, descent.working()
        is_moving = run.outcome is not Outcome.STATIONARY
        with self.beat(key, run, findings.step_cases(run), each=each) as beat:
            self.play(Ping(self.probe.ball, run_time=0.7))
            beat.on("alpha", working.multiply(self.alpha, self.probe.slope_name))
            beat.on("step", working.subtract(), self.probe.point_the_way(0.5))
            ball_appears = [Appear(descent.ball)] if is_moving else []
            self.play(working.conclude(), *ball_appears)
        if is_moving:
            descent.props.append(self.probe)
            passages.run_on(self, descent)
            return
        with self.beat("outcome", run, ["stationary_again"] if each else [], each=True):
            self.play(Replay(run, descent.counter, careful=0, seconds=2), Ping(self.probe.ball))

    def nudge(self, key: str, w: float, by: float) -> None:
        if (run := self.release.nudged(w, by)) is None:
            return
        plot, ball = self.plot, Ball(self.plot, run).bare()
        probe = Probe(plot, run.alpha, np.array([w]), self.label).unaimed()
        with self.beat(key) as beat:
            shot = full(plot, self.rule, self.alpha, probe, window=framing.round_a_start(plot.home, run, 0.5))
            self.play(
                self.shot(shot),
                self.alpha.turn_to(run.alpha),
                plot.unmark(),
                Appear(probe, during=(0.1, 0.3)),
                run_time=1.6,
            )
            beat.on("level", Ping(probe.ball))
            beat.on("nudge", Drag(via(probe.point, run.points[0]), probe, run_time=1.2))
            beat.pause(0.7)
        end = run.landing(run.moves - 1)
        is_back = abs(end[0] - w) < 0.02 * abs(by)
        elsewhere = "valley" if self.release.gathering.index_of(end) >= 0 else ""
        with self.beat(f"{key}_result", run, "back" if is_back else elsewhere):
            last = min(run.verdict.arrival or run.moves, run.moves)
            camera = [] if is_back else [During(0, 0.5, plot.zoom(plot.home, run_time=4))]
            self.play(probe.point_the_way(0.4))
            set_presence(ball.ball, 0)
            set_presence(ball.glow, 0)
            self.play(*camera, Replay(run, ball, probe, last=last, careful=0, evenly=not is_back), run_time=4)

    def nudge_off_the_hilltop(self) -> None:
        if self.release.on_hilltops:
            w = self.release.on_hilltops[0].points[0, 0]
            self.nudge("hilltop", w, 0.11 * (self.valleys.minima[-1] - w))

    def nudge_in_the_valley(self) -> None:
        start = self.runs[0].points[0, 0]
        if self.valleys.minima:
            w = min(self.valleys.minima, key=lambda each: abs(each - start))
            ridges = [run.points[0, 0] - w for run in self.release.on_hilltops]
            self.nudge("valley", w, 0.25 * min(ridges, key=abs, default=0.4 * np.ptp(self.plot.home.x)))

    def look_beyond(self) -> None:
        run = self.runs[0]
        ending, drop = self.valleys.below(run, self.label("lower"))
        probe = Probe(self.plot, run.alpha, run.points[-1], self.label).unaimed()
        with self.beat("beyond", run, ending) as beat:
            self.play(self.shot(full(self.plot, self.rule, probe), 0.9), Appear(probe, during=(0, 0.2), run_time=0.9))
            for mark in drop:
                self.play(mark.grow())
            beat.on("feels", Vanish(*drop), self.plot.set_brightness(0.12))
            beat.pause(0.5)

    def colour_the_basins(self) -> None:
        release = self.release
        self.crowd = Crowd(self.plot, release.runs, [*map(ink_of, release.homes)], 0.15)
        stretches = release.basins(self.plot.places_along(300))
        self.basins = [Guide(self.plot, points, ink_of(home), 7) for home, points in stretches]
        with self.beat("basins", when=release.case) as beat:
            self.play(self.shot(full(self.plot, self.rule, self.crowd)), self.plot.set_brightness(1), self.crowd.rain())
            beat.on("valley", self.crowd.release(2.6), *(basin.grow(2) for basin in self.basins))

    def conclude(self) -> None:
        plot, closing = self.plot, Closing(self.label("takeaway"), [CURVE_RULE])
        half = np.array([0.06 * np.ptp(plot.home.x), 0])
        summits = [run.points[0, 0] for run in self.release.on_hilltops]
        groups = {"deep": self.valleys.minima[-1:], "shallow": self.valleys.minima[:-1], "hilltop": summits}
        with self.beat("takeaway") as beat:
            self.play(self.shot(full(plot, closing, self.crowd, *self.basins)))
            for cue, places in groups.items():
                spots = [self.valleys.on_the_curve(w) for w in places]
                levels = [Guide(plot, [spot - half, spot + half], "slope", 8) for spot in spots]
                for level in levels[:1]:
                    level.named(self.label("slope", slope="0"), (0, 1 if cue == "hilltop" else -1), 48)
                balls = [Spot(plot, spot, "ball", 0.15, solid=True) for spot in spots if cue == "hilltop"]
                beat.on(cue, Appear(closing), *(each.grow(0.6) for each in (*levels, *balls)))
            beat.pause(1)


def ink_of(home: int) -> str:
    return RUN_INKS[(home + 1) % len(RUN_INKS)] if home >= 0 else "muted"
