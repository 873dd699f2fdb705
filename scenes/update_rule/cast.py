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
    Value,
    Window,
    definition_of,
    in_turn,
    together,
)
from gdmath import Objective, fit, synthetic_houses
from gdmath.objective import Array

from .listing import Listing
from .props import Leg, RightAngle, Slice, Slope, Step, heading
from .shots import Places, Shots, ring_through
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
        self.ground = Surface(places.surface, Region.of_bowl(framed), framed, self.cost)
        self.ground.rings = Value(1.5)
        self.shots = Shots(study, self.ground, places)
        self.ball = Ball(self.ground, run, "text")
        self.risen = Value(0.0)
        self._definition = definition_of(study.cost, places.map.width - 0.2)
        self.height, self.formula = Figure(self._paint_height), Figure(self._paint_formula)
        self.ring = Guide(self.ground, ring_through(study.cost, study.start, self.shots.whole.seen), "cost", 5)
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
        box = self.places.map.inset(0.1, 0.1)
        if self._definition:
            pen.math(self._definition, (box.at(0.5, 0)[0], box.top - 0.35), BODY, room=box.width)

    def start_on_the_map(self) -> None:
        """For the short cut, before anything is played."""
        self.together.place, self.together.named = Value(self.places.alone), Value(1.0)
        self.ground.camera = Value(self.shots.close)

    def read_through(self) -> Keys:
        """Each listing's first two lines, and then its last two."""
        return together(*(in_turn(each.light(0, 1), each.light(2, 3).after(SLOW)) for each in self.listings))

    def stand_side_by_side(self) -> Keys:
        apart = self.together.place.to(self.places.left, CALM), self.take_turns.place.to(self.places.right, CALM)
        return together(*apart, self.take_turns.appear(QUICK).after(CALM - BRISK))

    def make_room(self) -> Keys:
        """The second listing goes round the first, and not through it."""
        places, second = self.places, self.take_turns.place
        down_and_across = in_turn(second.to(places.lower_right), second.to(places.lower))
        return together(self.title.leave(), self.together.place.to(places.upper), down_and_across)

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
        self.together = Step(ground, lambda: cast.orders().together, say("together"), way * (0.55, 1.25))
        self.w_first = Step(ground, lambda: cast.orders().w_first, say("w_first"), way * (1, -1))
        self.b_first = Step(ground, lambda: cast.orders().b_first, say("b_first"), way * (-1.3, 1.25))
        self.all = self.together, self.w_first, self.b_first
        self.landed = self.all if study.difference == "apart" else self.all[:2]
        self.spot, self.landing = Spot(ground, study.start), Spot(ground, study.together.points[1])
        self.bottom = Spot(ground, study.together.points[-1], "cost")
        self.legs = Leg(ground, study, 0), Leg(ground, study, 1)

        slopes = study.together.gradients[0]
        self.slope_w = Slope(ground, study, 0, lambda: (study.start, slopes[0]), say)
        self.slope_b = Slope(ground, study, 1, lambda: (study.start, slopes[1]), say)
        self.slid = Value(1.0)
        """The probe's way from the start to the corner."""
        self.probe = Slope(ground, study, 1, lambda: (self._probed(), cast.cost().gradient(self._probed())[1]), say)
        view = cast.shots.slice_in(cast.places.column.inset(bottom=0.3, top=1.2))
        self.slice = Slice(view, study, cast.cost, self._probed, say)
        self.cut = Figure(self._paint_cut)

        self.ring = Guide(ground, ring_through(study.cost, study.start, cast.shots.close.seen), "cost", 4)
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
        if strength := self.slice.bottom():
            across = np.array([*seen.x, w])
            best = b - cost.gradient(np.c_[across, [b] * 3])[:, 1] / cost.hessian(self._probed())[1, 1]
            pen.broken(ground.trace(across[:2], best[:2]), "cost", 3.5, strength)
            pen.dots(ground.at(w, best[2]), "cost", 0.11, strength)

    def measure_both(self) -> Keys:
        return together(self.slope_w.grow(), self.slope_b.grow())

    def move_together(self) -> Keys:
        return together(self._cast.ball.leave(BRISK), self.together.land())

    def straighten(self) -> Keys:
        return together(self.w_first.straight.to(1, CALM), self.b_first.straight.to(1, CALM))

    def run_on(self, *paths: Ball) -> Keys:
        last = self._cast.shots.last_step
        return Replay(self._cast.study.together, *paths, first=1, last=last, seconds=LONG + STEADY)


class Houses:
    """A line through made-up houses, whose best height depends on its tilt."""

    def __init__(self, layout: Layout, say: Phrases) -> None:
        data = synthetic_houses()
        (run,) = fit(data, steps=1, scale="none")
        self._best, self._mean_size = np.asarray(run.objective.only_minimum()), float(data.x.mean())
        box = layout.safe.inset(0.6, 0.6)
        scatter = Scatter(box, run, say)
        scatter.camera = Value(scatter.within(box, Window((0, 3.7), (-50, 800))))
        self._line = line = FittedLine(scatter, run)

        def paint_height(pen: Pen) -> None:
            place = scatter.at(0, line.point[1])
            pen.dots(place, "b", 0.13)
            pen.text("b", place + (0.1, 0.25), "b", LARGE, (1, 1))

        self.figures = scatter, line, Figure(paint_height)

    def fit(self) -> Keys:
        return self._line.take_in_hand(self._best, 0)

    def steepen(self) -> Keys:
        return self._line.slide_to(self._best + (50, 0), SLOW)

    def lower(self) -> Keys:
        """To the best b for the steeper tilt."""
        return self._line.slide_to(self._best + (50, -50 * self._mean_size), SLOW)
