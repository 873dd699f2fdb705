"""The film's figures, and the moves that need coordinates."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    QUICK,
    SLOW,
    SMALL,
    STEADY,
    Ball,
    Equation,
    Figure,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    Surface,
    Term,
    Value,
    Vector,
    definition_of,
    in_turn,
    together,
)
from gdmath import Trajectory

from .model import Bump, Data, Floor, Post
from .props import Crowd, GradientArrows, Knobs, Reading, Territories
from .shots import Shots
from .study import RIDGE, Study, Tilt
from .tile import Drop, Gauge, Legs, Tile, Trial

INKS = "ball", "run3", "run1", "run2", "run6"
CLEAR, AROUND_THE_BALL = 14, 2.8
"""Radii of the gap in the fog, in the frame's units."""
_MOST_STEADY_STEPS = 45


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, run = self.shots, study.runs[0]
        self.start = tuple(run.points[0].tolist())
        self.title = Note(title, shots.heading, HEADING if layout.aspect == "16:9" else LARGE)

        self.fog = Value(float(CLEAR))
        self.land = land = Surface(shots.whole, study.region, study.runs, lit=self._lit)
        self.wide = shots.wide(land)
        land.camera = Value(self.wide)
        self.map = shots.on_the_walk(land)
        self.balls = [Ball(land, each, INKS[index], is_dashed=index > 0) for index, each in enumerate(study.runs)]
        self.ball = self.balls[0]
        self.arrows = GradientArrows(land, self.ball, say("gradient"))
        self.formula = Figure(lambda pen: pen.math(definition_of(run.objective, layout.safe.width), shots.formula))

        self.data = Data(shots.data_alone)
        self.bumps = [Bump(self.data, ball, is_dashed=ball is not self.ball) for ball in self.balls]
        self.bump = self.bumps[0]
        self.post = Post(self.bump, land, shots.post, say("cost_word"))
        self.floor = Floor(land)
        self.ridge = Guide(land, np.linspace((RIDGE, 0.1), (RIDGE, 1.4), 20), "text", is_dashed=True)
        self.ridge.named(say("ridge"), (0, 1))
        self.local_minimum = Spot(land, study.runs[-1].points[-1], "text").named(say("local"), (0.3, 1.6))
        self.depths = [Reading(land, ball, say) for ball in self.balls]
        self.meter = Reading(land, self.ball, say, shots.meter)
        self.knobs = Knobs(shots.knobs)
        self.bearings = Figure(self._paint_bearings)

        step, gradient = (
            Term(say("step_word"), name="step", is_a_word=True),
            Term(say("gradient"), "slope", "gradient", is_a_word=True),
        )
        terms = step, Term("="), Term("−"), Term("α", "alpha", is_joined=True), Term("×"), gradient
        self.rule = Equation({"rule": terms}, (shots.rule.at(0.5, 1)[0], shots.heading[1]), room=shots.rule.width)
        self.readings = Note(f"α = {exact(run.alpha)}", shots.readings, BODY, "alpha")

    def _lit(self) -> tuple[np.ndarray, float]:
        return self.ball.point, self.fog() / self.land.units[0]

    def _paint_bearings(self, pen: Pen) -> None:
        """They stand in for the map's numbers."""
        corner = np.array(self.shots.main.at(0.06, 0.03))
        for name, way in zip("wb", np.eye(2), strict=True):
            pen.arrow(corner, corner + 0.7 * way, name, 0.03, 1 - self.land.axes())
            pen.text(name, corner + 0.7 * way, name, SMALL, tuple(way), 1 - self.land.axes())

    def improve_the_fit(self) -> Keys:
        """Part of the way to the tall hump, so that the answer is not given away."""
        return self.ball.slide_to(np.add(self.start, 0.55 * np.subtract((-2.5, 0.8), self.start)), SLOW)

    def turn_knob(self, w: float = 0, b: float = 0) -> Keys:
        """Up by so much, down, and back, though never off the floor."""
        low, high = np.transpose([self.study.region.w, self.study.region.b])
        stops = (np.add(self.start, np.outer([1, -0.7, 0], (w, b)))).clip(low, high)
        return in_turn(*(self.ball.slide_to(stop) for stop in stops))

    def nudge(self, ball: Ball) -> Keys:
        """Out along each knob, and back to where it had come to rest."""
        rest = ball.run.points[self.study.last_step(ball.run)]
        stops = rest + np.array([(0.7, 0), (0, 0), (0, 0.3), (0, 0)])
        return in_turn(ball.take_in_hand(rest, 0), *(ball.slide_to(stop) for stop in stops))

    def small_model(self) -> list[Figure]:
        """For a cut that opens with the model already beside its landscape."""
        self.data.camera, self.bump.misses = Value(self.shots.data_in_the_corner), Value(1.0)
        return [self.data, self.bump, self.floor] if self.study.has_a_model else []

    def inset(self, index: int = 0) -> Keys:
        """The model at this ball's setting, if there is a model."""
        if not self.study.has_a_model:
            return Keys()
        others = (bump.leave() for bump in self.bumps if bump is not self.bumps[index])
        return together(self.data.appear(), self.bumps[index].appear(), self.bumps[index].misses.jump(1), *others)

    def open_the_map(self) -> Keys:
        land = self.land
        # Only a walk that goes astray is described by its coordinates.
        numbers = land.axes.jump(float(not self.study.descends(self.ball.run)))
        ready = together(land.camera.jump(self.map), self.fog.jump(0.1), land.rings.jump(1), numbers)
        return in_turn(ready, together(land.appear(CALM), self.fog.to(AROUND_THE_BALL, CALM)))

    def keep_up(self) -> Keys:
        """The map slides, at the same scale, so that the first step ends in the middle of it."""
        if not self.study.ends_in_the_clear:
            return Keys()
        x, y = np.subtract((0.3, self.shots.middle[1] - 0.75), self.map.place(*self.ball.run.points[1])).tolist()
        return self.land.look(replace(self.map, box=self.map.box.inset(left=x, right=-x, bottom=y, top=-y)), CALM)

    def return_to_the_start(self) -> Keys:
        return in_turn(self.ball.slide_to(self.start, SLOW), self.ball.let_go())

    def close_the_fog(self, radius: float) -> Keys:
        return together(self.land.dark.to(1, QUICK), self.fog.to(radius, SLOW), self.land.axes.to(0))

    def lift_the_fog(self) -> Keys:
        clearing = in_turn(self.fog.to(CLEAR, SLOW), self.land.dark.to(0, BRISK))
        mapping = together(self.arrows.leave(), self.bearings.leave())
        if self.study.has_a_model and all(map(self.study.descends, self.study.runs)):
            return together(mapping, self.land.look(self.shots.near(self.wide), SLOW), clearing.after(QUICK))
        floor = self.floor.appear() if self.study.has_a_model else Keys()
        axes = together(self.land.axes.to(1), floor).after(SLOW)
        return together(mapping, self.land.look(self.wide, SLOW), clearing.after(QUICK), axes)

    def walk(self, index: int = 0, first: int = 0, last: int | None = None) -> Keys:
        """At a steady beat, unless there are too many steps. An arrow shows the step that leaves the picture."""
        ball, run = self.balls[index], self.study.runs[index]
        leaves = last is None and self.study.leaves_the_view(run)
        last = self.study.last_step(run) if last is None else last
        if last - first > _MOST_STEADY_STEPS:
            steps: Keys = Replay(run, ball, first=first, last=last)
        else:
            steps = ball.step_to(last, min(STEADY * max(last - first, 1), 2 * SLOW))
        return in_turn(steps, self._way_out(run, last).grow()) if leaves else steps

    def _way_out(self, run: Trajectory, step: int) -> Figure:
        here, region = run.points[step], self.study.region
        way = -run.gradients[step] / np.abs(run.gradients[step] / np.ptp([region.w, region.b], axis=1)).max()
        return Vector(self.land, here, here + 0.12 * way, "trouble")

    def crowd(self) -> Crowd:
        """It readies the landscape's dye too."""
        rain = self.study.rain
        inks = rain.inks_of_valleys(self.study.runs, INKS)
        self.land.dye = Territories(self.study.region, rain, inks)
        return Crowd(self.land, rain, inks)


class CloseUp:
    """The figures of the argument on the tile."""

    def __init__(self, cast: Cast, tilt: Tilt) -> None:
        self._cast, self.tilt = cast, tilt
        shots, say = cast.shots, cast.say
        self.tile = Tile(tilt, shots.tile_from_the_side(tilt, shots.middle))
        self.drops = [Drop(self.tile, knob) for knob in (0, 1)]
        self.trial = Trial(self.tile, self.drops[tilt.steeper].way)
        self.legs = Legs(self.tile, say)
        self.gauge = Gauge(self.trial, self.legs, tilt, shots.side, 0.87 * shots.unit, say)
        self.view = shots.close_up(cast.land, tilt)
        self.radius = self.tile.camera.initial.box.width / 2

        self.useful, self.wasted = self._notes((say("useful"), "run1"), (say("wasted"), "trouble"))

    def _notes(self, *lines: tuple[str, str]) -> list[Note]:
        x, y = self._cast.shots.side.at(0.42, 0.9)
        return [Note(text, (x, y - 0.75 * row), BODY, ink) for row, (text, ink) in enumerate(lines)]

    @property
    def numbers(self) -> dict[str, str]:
        tilt, say = self.tilt, self._cast.say
        w, b = tilt.gradient
        ways = {"way_w": -w, "way_b": -b}
        return {name: say("heading", when="forward" if way > 0 else "back") for name, way in ways.items()} | {
            "drop_w": tilt.drops[0],
            "drop_b": tilt.drops[1],
            "steeper": "wb"[tilt.steeper],
        }

    def dim_the_drops(self) -> list[Keys]:
        """The gauge takes over their numbers."""
        return [together(drop.appear(to=0.8), drop.measured.to(0, QUICK)) for drop in self.drops]

    def make_room_for_the_gauge(self) -> Keys:
        shots = self._cast.shots
        return self.tile.camera.to(shots.tile_from_the_side(self.tilt, shots.beside_the_gauge), CALM)

    def look_from_above(self, is_alone: bool = False) -> Keys:
        shots = self._cast.shots
        centre = shots.middle if is_alone else shots.beside_the_gauge
        return self.tile.camera.to(shots.tile_from_above(centre, shots.unit), SLOW)

    def shrink_into_the_map(self) -> Keys:
        """The tile dwindles to a spot under the ball, while its arrows go to their places on the map."""
        cast = self._cast
        unit = float(np.clip(self.tilt.steepest * cast.map.units[0], 0.01, 1.5 * cast.shots.unit))
        there = cast.shots.tile_from_above(cast.map.place(*cast.start), unit)
        return together(self.tile.camera.to(there, CALM), self.tile.size.to(0.03, CALM), self.legs.drawn.to(0, QUICK))
