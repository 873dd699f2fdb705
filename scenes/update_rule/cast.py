"""The film's figures, and the moves that take more than one of them."""

import numpy as np

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    Figure,
    FittedLine,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Region,
    Replay,
    Scatter,
    Spot,
    Surface,
    SurfaceView,
    Value,
    definition_of,
    in_turn,
    inside,
    together,
)
from gdmath import Objective
from gdmath.objective import Array

from .listing import Listing
from .props import Leg, RightAngle, Slice, Slope, Step, heading
from .shots import Places, Shots, ring_round_the_start
from .study import Orders, Study, first_steps


class Cast:
    """What every request has: the listings, the ground, and a ball at the start."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, run = study, say, study.together
        self.places = places = Places(layout)
        self.title = Note(title, layout.safe.at(0.5, 0.9), HEADING)
        names = say("together"), say("take_turns")
        self.together, self.take_turns = Listing(names, places.middle), Listing(names, places.middle)
        self.listings = self.together, self.take_turns
        self.rate = Note(say("rate", value=exact(run.alpha)), places.rate, side=(1, 0), room=99)
        self.moral = Note(say("simultaneous"), (places.rate[0], places.alone[1] - 3.2), LARGE, side=(1, 0))

        self.angle, framed = Value(0.0), [study.framed]
        self._room = places.map if study.cost.data else places.safe
        self.ground = Surface(places.surface_in(self._room), Region.of_bowl(framed), framed, self.cost)
        self.ground.rings = Value(1.5)
        corner = self._room.left + (0.6 if study.cost.data else 1.9), self._room.bottom + 0.5
        self.compass = Figure(lambda pen: self.ground.paint_compass(pen, corner))
        self.ground.axes = Value(0.0)
        self.shots = Shots(study, self.ground, places)
        self.ball = Ball(self.ground, run, "text")
        self.risen = Value(0.0)
        self._definition = definition_of(study.cost, self._room.width - 0.2, BODY)
        self.height, self.formula = Figure(self._paint_height), Figure(self._paint_formula)
        self.ring = Guide(self.ground, ring_round_the_start(study, self.shots.overview), "cost", 5)
        self.start = Spot(self.ground, study.start).named(say("start_name"), tuple(-heading(study)))
        self.model: tuple[Figure, ...] = ()
        if study.cost.data:
            scatter = Scatter(places.column.inset(bottom=0.8, top=0.8), run, say)
            self.model = scatter, FittedLine(scatter, self.ball)

    def orders(self) -> Orders:
        """The first steps, on the ground as it is now turned."""
        return first_steps(self.study.together, self.angle())

    def cost(self) -> Objective:
        return self.orders().together.objective

    def _paint_height(self, pen: Pen) -> None:
        foot = self.ground.at_height(self.ball.point, self.ground.camera().heights[0])
        pen.line([foot, foot + self.risen() * (self.ball.place - foot)], "text", 5)
        pen.dots(foot, "text")
        pen.text(self.say("cost_word"), (foot + self.ball.place) / 2, "text", BODY, (1.2, 0), has_halo=True)

    def _paint_formula(self, pen: Pen) -> None:
        box = self._room.inset(0.1, 0.1)
        if self._definition:
            pen.math(self._definition, (box.at(0.5, 0)[0], box.top - 0.35), BODY, room=box.width)

    def start_on_the_map(self) -> None:
        """For the short cut, before anything is played."""
        self.together.place, self.together.named = Value(self.places.alone), Value(1.0)
        self.ground.camera, self.ground.axes = Value(self.shots.close), Value(1.0)

    def read_through(self) -> Keys:
        """Each listing's first two lines, and then its last two."""
        return together(*(in_turn(each.light(0, 1), each.light(2, 3).after(SLOW)) for each in self.listings))

    def stand_side_by_side(self) -> Keys:
        apart = self.together.place.to(self.places.left, CALM), self.take_turns.place.to(self.places.right, CALM)
        return together(*apart, self.take_turns.appear(QUICK).after(CALM - BRISK))

    def stack_listings(self) -> Keys:
        """While they are out of sight."""
        stacked = self.together.place.jump(self.places.upper), self.take_turns.place.jump(self.places.lower)
        return together(*stacked, *(each.unlight() for each in self.listings))

    def flatten(self) -> Keys:
        """From the surface to its map, whose numbers take over from the compass."""
        ground, shots = self.ground, self.shots
        flight = ground.look(shots.unbounded if self.study.ground == "bowl" else shots.overview, LONG)
        return in_turn(
            flight, together(ground.camera.jump(shots.overview), self.compass.leave(), ground.axes.to(1, QUICK))
        )

    def make_room(self, shot: SurfaceView, *beside: Figure) -> Keys:
        """The map draws back to this shot, and these come in beside it."""
        return together(self.ground.look(shot, CALM), *(each.appear().after(STEADY) for each in beside))

    def turn_a_knob(self, axis: int) -> Keys:
        """Towards the middle of the ground, and back."""
        start, middle = self.study.start, self.ground.region.window.centre
        there = start + np.eye(2)[axis] * (middle - start)
        if axis:
            there[1] += 0.3 * (middle[1] - start[1])
        return self._there_and_back(there, CALM)

    def dip_to_the_bottom(self) -> Keys:
        bottom = self.study.together.verdict.minimum
        return self._there_and_back(self.study.start if bottom is None else bottom, LONG + STEADY)

    def _there_and_back(self, point: Array, seconds: float) -> Keys:
        return in_turn(self.ball.slide_to(point, seconds / 2), self.ball.slide_to(self.study.start, seconds / 2))

    def attend_to(self, listing: Listing) -> Keys:
        others = [each for each in self.listings if each is not listing]
        return together(listing.appear(), *(together(each.appear(to=0.45), each.unlight()) for each in others))


class Steps:
    """The figures of the first step, where there is one to draw."""

    def __init__(self, cast: Cast) -> None:
        study, ground, say = cast.study, cast.ground, cast.say
        self._cast, way = cast, heading(study)
        self.together = Step(ground, lambda: cast.orders().together, say("together"), way * (0.55, 1.25), say)
        self.w_first = Step(ground, lambda: cast.orders().w_first, say("w_first"), way * (1, -1), say)
        self.b_first = Step(ground, lambda: cast.orders().b_first, say("b_first"), way * (-1.3, 1.25), say)
        self.all = self.together, self.w_first, self.b_first
        self.landed = self.all if study.difference == "apart" else self.all[:2]
        self.spot, self.landing = Spot(ground, study.start), Spot(ground, study.together.points[1])
        self.bottom = Spot(ground, study.together.points[-1]).named(say("minimum"), (0, 1))
        self.merged = Spot(ground, lambda: cast.orders().landings[0]).named(say("all_three"), tuple(way * (0.5, 1)))
        self.legs = Leg(ground, study, 0), Leg(ground, study, 1)

        slopes = study.together.gradients[0]
        self.slope_w = Slope(ground, study, 0, lambda: (study.start, slopes[0]), say)
        self.slope_b = Slope(ground, study, 1, lambda: (study.start, slopes[1]), say)
        self.slid = Value(1.0)
        """The probe's way from the start to the corner."""
        self.probe = Slope(ground, study, 1, lambda: (self._probed(), cast.cost().gradient(self._probed())[1]), say)
        view = cast.shots.slice_in(cast.places.column.inset(bottom=0.3, top=1.2))
        self.slice = Slice(view, study, cast.cost, self._probed, say)
        self.cut, self.valley = Figure(self._paint_cut), Value(0.0)

        self.ring = Guide(ground, ring_round_the_start(study, cast.shots.square), "cost", 5)
        self.right_angle = RightAngle(ground, study, say)
        self.paths = Ball(ground, study.together, "text"), Ball(ground, study.in_turn, "run3")

    def _probed(self) -> Array:
        study = self._cast.study
        return study.start + self.slid() * (study.corner - study.start)

    def _paint_cut(self, pen: Pen) -> None:
        """Where the slice is taken. On a bowl, its lowest point runs along the valley's floor."""
        ground, cost, (w, b) = self._cast.ground, self._cast.cost(), self._probed()
        seen = ground.camera().seen
        pen.segments(ground.trace([w, w], seen.y), "cost", 4, 1, "ground")
        if strength := self.valley():
            across = np.array([*seen.x, w])
            best = b - cost.gradient(np.c_[across, [b] * 3])[:, 1] / cost.hessian(self._probed())[1, 1]
            pen.broken(ground.trace(across[:2], best[:2]), "cost", 3.5, strength)
            pen.dots(ground.at(w, best[2]), "cost", 0.11, strength)
            # Its name stands just past the end of w's move, where no slice is taken.
            study = self._cast.study
            past = study.corner + (0.3 * study.step[0], 0)
            place = ground.at(past[0], study.best_b(past))
            if inside(place, ground.camera().box):
                pen.text(self._cast.say("best_b"), place + (0, 0.2), "cost", BODY, (0, 1), strength, has_halo=True)

    def measure_both(self) -> Keys:
        return together(self.slope_w.grow(), self.slope_b.grow())

    def is_long_to_say(self, axis: int) -> bool:
        """Of a slope at the start, such as one with a power of ten."""
        study = self._cast.study
        return len(study.written(study.together.gradients[0, axis])) > 5

    def point_at_the_start(self) -> Keys:
        return in_turn(self.spot.grow(), self.spot.leave())

    def set_aside(self, slope: Slope) -> Keys:
        return slope.appear(to=0.45)

    def move_together(self) -> Keys:
        return together(self._cast.ball.leave(BRISK), self.together.land())

    def straighten(self) -> Keys:
        return together(self.w_first.straight.to(1, CALM), self.b_first.straight.to(1, CALM))

    def name_all(self, strength: float) -> Keys:
        return together(*(step.named.to(strength, STEADY) for step in self.all))

    def hand_over(self) -> Keys:
        """From the first steps to the balls that carry on from there."""
        return together(*(ball.clock.jump(1) for ball in self.paths))

    def run_on(self, *paths: Ball) -> Keys:
        last = self._cast.shots.last_step
        return Replay(self._cast.study.together, *paths, first=1, last=last, seconds=LONG + STEADY)
