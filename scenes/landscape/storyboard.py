import numpy as np
from manim import Mobject

from gdclips.narration import facts, findings
from gdclips.narration.numbers import count
from gdclips.stage.effects import Light, Ping, bounds
from gdclips.stage.lecture import Lecture
from gdclips.stage.motion import Appear, Fade, Vanish
from gdclips.stage.text import Label
from gdclips.stage.theme import rgb
from gdclips.stage.views.crowd import Crowd
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.formulas.titles import Opening
from gdclips.stage.views.formulas.top_rows import (
    FIRST_ROW,
    SECOND_ROW,
    Closing,
    Header,
    rule_for,
    rules_of,
    side_by_side,
)
from gdclips.stage.views.marks import Guide, Spot
from gdclips.stage.views.replay import Move, Replay
from gdclips.stage.views.shots import PICTURE, Shot
from gdclips.stage.views.surfaces import Region, Surface, Track
from gdclips.stage.views.surfaces.fog_camera import FogCamera
from gdclips.stage.views.surfaces.gradient_arrows import GradientArrows
from gdclips.stage.views.surfaces.network import Network
from gdclips.stage.views.surfaces.surface import UNDER_A_TITLE
from gdmath import Trajectory
from gdmath.judging.paths import where_they_end
from gdmath.judging.valleys import Relation

from .experiment import HILLS, Rain
from .views import NextStep, Walker

LAND = UNDER_A_TITLE.inset(bottom=-0.1, top=-0.2)
SMALL_LAND, NETWORK = PICTURE.columns(1.45, 1)
INKS = "run1", "run3", "run2", "run4", "run5"


class Landscape(Lecture):
    def construct(self) -> None:
        self.pose_the_question()
        self.name_the_axes()
        self.chapter("walk")
        self.find_the_gradient()
        self.take_a_step()
        self.walk_on()
        self.lift_the_fog()
        for run in self.runs[1:]:
            self.start_again(run)
        self.name_the_minima()
        self.let_it_rain()
        self.chapter("beyond")
        self.generalise()
        self.conclude()

    def short(self) -> None:
        self.pose_the_question()
        arrows = self.arrows
        with self.beat("short", self.run) as beat:
            self.play(self.shot(Shot({}, (self.land, self.track, self.header))))
            beat.on("gradient", arrows.uphill.grow())
            beat.on("opposite", arrows.downhill.grow())
            self.play(Vanish(arrows.uphill, arrows.downhill))
            views = self.fog_camera, self.track, self.header
            self.play(Replay(self.run, *views, last=self.run.verdict.arrival, careful=0, seconds=3))
            self.play(self.fog_camera.turn(0, 0))
        self.conclude()

    def pose_the_question(self) -> None:
        self.run = run = self.runs[0]
        is_ours = self.params.cost == HILLS
        region = Region.of_paths(self.runs, margin=0.5)
        if is_ours and not self.params.start and all(each.has_arrived for each in self.runs):
            region = Region(run.objective, (-5, 5), (-3.6, 4), region.minima)
        self.land = Surface(LAND, region, self.runs, facing=282 if is_ours else None, is_round=True)
        self.fog_camera, self.header = FogCamera(self.land, run.points[0]), Header(run, self.label)
        self.track, self.arrows = Track(self.land, run, ink=INKS[0]), GradientArrows(self.land, run, self.label)
        self.tracks = [self.track]
        self.chapter("question")
        self.land.look_from(turn=-28)
        self.open_on(Shot({}, (self.land, self.track, Opening(self.title.text, None if is_ours else run.objective))))
        with self.beat("question"):
            self.play(self.land.fly(turn=28, run_time=5.5))

    def name_the_axes(self) -> None:
        land, here = self.land, self.run.points[0]
        self.reach = np.diag(0.075 * np.ptp([land.region.w, land.region.b], axis=1))
        self.walker = Walker(land, here, self.label)
        self.ways = [
            Guide(land, here + np.outer(np.linspace(-0.8, 1.1, 31), way), name, 4)
            for name, way in zip("wb", self.reach, strict=True)
        ]
        self.way_names = [
            Spot(land, here + 1.1 * way, name, 0).named(name, side, 60)
            for name, way, side in zip("wb", self.reach, ((1, 0), (1, 0.5)), strict=True)
        ]
        with self.beat("terrain", self.run, "hills" if self.params.cost == HILLS else "") as beat:
            for name, way, way_name in zip("wb", self.ways, self.way_names, strict=True):
                beat.on(name, way.grow(), way_name.grow())
            beat.on("cost", Appear(self.walker))

    def find_the_gradient(self) -> None:
        arrows, here = self.arrows, self.run.points[0]
        with self.beat("look", self.run) as beat:
            self.play(self.shot(Shot({}, (self.land, self.walker, *self.ways, *self.way_names)), 0.4))
            for name, way in zip("wb", self.reach, strict=True):
                beat.on(name, Drag(via(here, here + 0.8 * way, here - 0.6 * way, here), self.walker, run_time=3.6))
        with self.beat("arrows", self.run):
            self.play(Vanish(self.walker, *self.way_names), Appear(self.track), Fade(*self.ways, to=0.25), run_time=0.3)
            self.play(arrows.along_w.grow(1))
            self.play(arrows.along_b.grow(1))
        with self.beat("gradient", self.run) as beat:
            self.play(arrows.put_tip_to_tail(), Vanish(*self.ways))
            beat.on("gradient", arrows.uphill.grow(0.7))
            beat.pause()
        if self.run.gradients[0].any():
            with self.beat("sweep"):
                self.play(Vanish(arrows.along_w, arrows.along_b, arrows.uphill.label), run_time=0.3)
                self.play(arrows.try_every_way(5.5))
        with self.beat("steepest", self.run) as beat:
            self.play(Vanish(arrows.along_w, arrows.along_b, arrows.trial), Appear(arrows.uphill.label))
            beat.on("opposite", arrows.downhill.grow(1.2))
            beat.on("rule", Appear(*self.header.rules))
            beat.on("minus", *(Ping(rule.term("text.minus"), ink="text", run_time=0.7) for rule in self.header.rules))
            names = self.names_of_the_slopes()
            beat.on("slopes", Appear(*names))
            beat.pause(0.8)
        self.leaving: list[Mobject] = [*names]

    def names_of_the_slopes(self) -> list[Label]:
        places = ((bounds(rule.term("slope")).at(0.5, 0)[0], SECOND_ROW.at(0, 0.5)[1]) for rule in self.header.rules)
        return [
            Label(self.label("slope_along", name=name), place, 46, name, halo=True)
            for name, place in zip("wb", places, strict=True)
        ]

    def take_a_step(self) -> None:
        run, arrows = self.run, self.arrows
        with self.beat("step", run, findings.step_cases(run)) as beat:
            self.play(Vanish(arrows.uphill, *self.leaving), Appear(self.header.alpha))
            beat.on("scales", arrows.scale_by_alpha(), self.fog_camera.take_in(run.landing(0)))
            beat.on("step", Move(run, self.track, self.header))
            self.play(Vanish(arrows.downhill))

    def walk_on(self) -> None:
        run, views = self.run, (self.fog_camera, self.track, NextStep(self.land), self.header)
        with self.beat("outcome", run, each=True) as beat:
            self.play(self.fog_camera.turn(min(0.8, self.land.fog.closeness), 1, run.points[min(1, run.steps)], 0.8))
            beat.until("result", Replay(run, *views, first=1, last=run.verdict.arrival, careful=3, seconds=6))
            self.play(Ping(self.track.ball))

    def lift_the_fog(self) -> None:
        if self.run.has_arrived:
            with self.beat("ask"):
                self.play(self.land.fly(turn=-6, run_time=2.5))
        with self.beat("lift", when=self.compared()) as beat:
            self.play(self.fog_camera.turn(0, 0, run_time=3.5))
            beat.pause(0.6)

    def start_again(self, run: Trajectory) -> None:
        self.chapter("again")
        track = Track(self.land, run, second=True, ink="run3")
        self.tracks.append(track)
        starts = self.land.region.shares(np.array([each.points[0] for each in self.runs]))
        gap = np.abs(np.diff(starts, axis=0)).max()
        with self.beat("again", run, "nearby" if gap < 0.25 else ""):
            self.play(Appear(track), Ping(track.ball, ink="run3"), Vanish(self.header.counter))
        with self.beat("outcome", run, self.compared(), each=True):
            self.play(
                Replay(run, track, self.header, last=run.verdict.arrival, careful=0, seconds=4.5),
                Appear(self.header.counter),
            )

    def name_the_minima(self) -> None:
        ends = [(run, track) for run, track in zip(self.runs, self.tracks, strict=True) if run.has_arrived]
        ends = ends[: 1 if self.compared() is Relation.TOGETHER else 2]
        self.names = [
            Spot(self.land, run.points[-1], track.ink, 0).named(
                self.label("minimum", run, last_cost=facts.cost_at_the_bottom(run)), (0, -1.3), 52, "text"
            )
            for run, track in ends
        ]
        heading = Label.within(FIRST_ROW, self.label("minima", when=("none", "one", "two")[len(ends)]), 60)
        starts = [Spot(self.land, track.moment.run.points[0], track.ink) for track in self.tracks]
        with self.beat("minima", when=self.compared(), poster=True) as beat:
            self.play(self.shot(Shot({}, (self.land, *self.tracks)), 0.6))
            self.play(*(name.grow() for name in self.names), Appear(heading))
            beat.on("lowest", self.land.fly(turn=-8, tilt=-4, run_time=2.5))
            beat.on("start", *(start.grow() for start in starts))
        self.leaving = [*self.names, *starts, heading]

    def let_it_rain(self) -> None:
        land = self.land
        low, high = np.transpose([land.region.w, land.region.b])
        rain = Rain(self.run, low, high)
        inks = rain.inks_of_valleys(self.runs, INKS)
        balls = Crowd(land, rain.runs, ["text"] * len(rain.runs), 0.1, has_trails=True)
        with self.beat("rain", when=rain.case) as beat:
            self.play(Vanish(*self.tracks, *self.leaving), self.land.fly(tilt=6, run_time=1))
            self.play(balls.rain(1.5))
            beat.on("go", balls.release(5))
        if len(rain.gathering.minima):
            colours = np.array([*((*rgb(ink), 1) for ink in inks), (*rgb("cost"), 0)])
            home_inks = [inks[home] if home >= 0 else "muted" for home in rain.homes]
            starts = Crowd(land, rain.runs, home_inks, 0.12, has_trails=True)
            starts.progress = 1
            with self.beat("basins", when=rain.case, valleys=count(len(inks))) as beat:
                self.play(Vanish(balls), starts.to(0.4, progress=1))
                self.play(starts.to(2.2, progress=0))
                beat.on("land", land.dye(colours[rain.basins()], 2))
                self.play(land.fly(turn=8, run_time=2))

    def generalise(self) -> None:
        network, note = Network(NETWORK.inset(bottom=0.6)), Label(self.label("weights"), NETWORK.at(0.5, 0.06), 44, "w")
        rules = side_by_side([rule_for("w_1"), rule_for("w_2"), rule_for("w_3"), "dots.c"], FIRST_ROW, 48)
        with self.beat("beyond") as beat:
            self.play(self.shot(Shot({}, (self.land, *rules))), self.land.fly(box=SMALL_LAND, run_time=1.5))
            self.play(network.to(2, wired=1), Appear(note))
            beat.on("networks", Light(note, ink="w"))

    def conclude(self) -> None:
        tracks = [Track(self.land, run, second=bool(n), ink=INKS[n]) for n, run in enumerate(self.runs)]
        closing = Closing(self.label("takeaway"), rules_of(self.run))
        last = max(run.verdict.arrival or run.moves for run in self.runs)
        with self.beat("takeaway"):
            self.play(
                self.shot(Shot({}, (self.land, closing, *tracks))),
                self.land.wash(),
                self.land.fly(box=UNDER_A_TITLE.inset(top=0.2), run_time=1.2),
            )
            pairs = zip(self.runs, tracks, strict=True)
            self.play(*(Replay(run, track, last=last, careful=0, seconds=4) for run, track in pairs))

    def compared(self) -> Relation:
        return where_they_end(*self.runs) if len(self.runs) == 2 else Relation.UNKNOWN
