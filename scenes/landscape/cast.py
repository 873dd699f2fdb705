"""The film's figures, and the moves that need coordinates."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count, exact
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
from .props import Compass, Crowd, Depth, Knobs, Meter, Territories
from .shots import RIM, Shots
from .study import RIDGE, Study, Tilt
from .tile import Balance, Drop, Gauge, Legs, Tile, Trial

INKS = "ball", "run3", "run1", "run2", "run6"
CLEAR, AROUND_THE_BALL = 14, 2.6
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
        self.compass = Compass(land, self.ball, say("gradient"))
        self.formula = Figure(lambda pen: pen.math(definition_of(run.objective, layout.safe.width), shots.formula))

        self.data = Data(shots.data_alone)
        self.bumps = [Bump(self.data, ball, is_dashed=ball is not self.ball) for ball in self.balls]
        self.bump = self.bumps[0]
        self.post = Post(self.bump, land, shots.post, say("cost_word"))
        self.floor = Floor(land, say("stretched", times=brief(self.wide.units[1] / self.wide.units[0], 2)))
        self.ridge = Guide(land, np.linspace((RIDGE, 0.1), (RIDGE, 1.4), 20), "text", is_dashed=True)
        self.ridge.named(say("ridge"), (0, 1))
        self.local_minimum = Spot(land, study.runs[-1].points[-1], "text").named(say("local"), (0.3, 1.6))
        self.depths = [Depth(land, ball, say) for ball in self.balls]
        self.meter = Meter(self.ball, study.last_step(run), *shots.meter, say)
        self.knobs = Knobs(shots.knobs)
        self.bearings = Figure(self._paint_bearings)

        self.floors = [self.floor] if study.has_a_model else []

        step, gradient = (
            Term(say("step_word"), name="step", is_a_word=True),
            Term(say("gradient"), "slope", "gradient", is_a_word=True),
        )
        terms = step, Term("="), Term("−"), Term("α", "alpha", is_joined=True), Term("×"), gradient
        self.rule = Equation({"rule": terms}, (shots.rule.at(0.5, 1)[0], shots.heading[1]), room=shots.rule.width)
        self.counted = Value(0)
        """The index of the ball whose steps are counted, or −1."""
        self.readings = Figure(self._paint_readings)

    def _lit(self) -> tuple[np.ndarray, float]:
        return self.ball.point, self.fog() / self.land.units[0]

    def _paint_readings(self, pen: Pen) -> None:
        x, y = self.shots.readings
        rate = f"α = {exact(self.study.runs[0].alpha)}"
        if self.counted() < 0:
            pen.text(rate, (x, y), "alpha", SMALL)
            return
        steps = count(self.balls[self.counted()].steps_done)
        pen.text(rate, (x - 0.1, y), "alpha", SMALL, (-1, 0))
        pen.text(self.say("step_count", step=steps), (x + 0.1, y), "muted", SMALL, (1, 0))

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

    def ring_round(self, ball: Ball) -> Spot:
        return Spot(self.land, lambda: ball.point, ball.ink)

    def open_the_map(self) -> Keys:
        land = self.land
        # Only a walk that goes astray is described by its coordinates.
        numbers = land.axes.jump(float(not self.study.descends(self.ball.run)))
        ready = together(land.camera.jump(self.map), self.fog.jump(0.1), land.rings.jump(1), numbers)
        return in_turn(ready, together(land.appear(CALM), self.fog.to(AROUND_THE_BALL, CALM)))

    def return_to_the_start(self) -> Keys:
        return in_turn(self.ball.slide_to(self.start, SLOW), self.ball.let_go())

    def close_the_fog(self, radius: float) -> Keys:
        return together(self.land.dark.to(1, QUICK), self.fog.to(radius, SLOW), self.land.axes.to(0))

    def lift_the_fog(self) -> Keys:
        clearing = in_turn(self.fog.to(CLEAR, SLOW), self.land.dark.to(0, BRISK))
        # The model would cross the rule and the landscape on its way to the corner.
        figures = [self.data, self.bump] if self.study.has_a_model else []
        away = together(*(figure.leave() for figure in figures))
        moved = in_turn(away, self.data.camera.jump(self.shots.data_in_the_corner), self.inset().after(CALM))
        return together(
            self.land.look(self.wide, SLOW),
            clearing.after(QUICK),
            moved,
            self.meter.leave(),
            self.bearings.leave(),
            self.land.axes.to(1).after(SLOW),
            *(each.appear().after(SLOW) for each in self.floors),
        )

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

    def follow(self, first: int, last: int) -> Keys:
        """The first walk with the camera close behind, if it is a short and steady one."""
        if not self._is_followed:
            return self.walk(first=first, last=last)
        steps = range(first + 1, last + 1)
        return in_turn(*(together(self.ball.step_to(step), self.close_in(step)) for step in steps))

    def close_in(self, step: int) -> Keys:
        return self.land.look(self.shots.at_the_heels(self.map, step), STEADY) if self._is_followed else Keys()

    def pull_back(self) -> Keys:
        return (
            self.land.look(replace(self.map, area=self.shots.at_the_heels(self.map, 0).area), SLOW)
            if self._is_followed
            else Keys()
        )

    @property
    def _is_followed(self) -> bool:
        study, run = self.study, self.study.runs[0]
        return study.walks_on and study.descends(run) and study.last_step(run) <= _MOST_STEADY_STEPS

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
        self.gauge = Gauge(self.trial, tilt, shots.side, shots.unit, say)
        self.legs = Legs(self.tile, say)
        self.balance = Balance(tilt, shots.side, say)
        self.view = shots.close_up(cast.land, tilt)
        self.radius = RIM * shots.unit

        self.useful, self.wasted = self._notes((say("useful"), "run1"), (say("wasted"), "trouble"))

    def _notes(self, *lines: tuple[str, str]) -> list[Note]:
        x, y = self._cast.shots.side.at(0.42, 0.9)
        return [Note(text, (x, y - 0.75 * row), BODY, ink) for row, (text, ink) in enumerate(lines)]

    @property
    def numbers(self) -> dict[str, str]:
        tilt, say = self.tilt, self._cast.say
        w, b = tilt.gradient
        ways = {"way_w": -w, "way_b": -b, "level_w": b, "level_b": -w}
        return {name: say("heading", when="forward" if way > 0 else "back") for name, way in ways.items()} | {
            "drop_w": tilt.drops[0],
            "drop_b": tilt.drops[1],
            "slope_w": tilt.written(w),
            "slope_b": tilt.written(b),
            "best": tilt.written(tilt.steepest),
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
        unit = float(np.clip(self.tilt.steepest * cast.map.units[0], 0.01, 1.2 * cast.shots.unit))
        there = cast.shots.tile_from_above(cast.map.place(*cast.start), unit)
        return together(self.tile.camera.to(there, CALM), self.tile.size.to(0.03, CALM), self.legs.drawn.to(0, QUICK))
