"""What appears in the film, and the moves that take several figures at once."""

import numpy as np

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    STEADY,
    Ball,
    Box,
    CurvePlot,
    Equation,
    Figure,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Tangent,
    Value,
    in_turn,
    last_in_reach,
    together,
)
from gdmath import Objective, Trajectory

from . import formulas, props
from .shots import Shots
from .study import TOO_HIGH, Study


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        first, shots = study.runs[0], self.shots

        self.is_hidden_curve, self.lit = Value(0), Value((study.start, study.start))
        self.plot = plot = CurvePlot(shots.home, study.runs, say("cost_name"), self._cost, self.lit)
        plot.has_halo = True
        self.balls = {run: Ball(plot, run) for run in study.runs}
        self.ball = self.balls[first]
        self.tangent = Tangent(plot, self.ball, say("slope_name"), base=int(shots.has_a_triangle))
        self.coordinates, self.choice = props.Coordinates(plot, self.ball, say), props.Choice(self.ball)
        self.model = props.Model(shots.model, self.ball, say)
        self.climbers = [props.Climber(plot, climb, first) for climb in study.climbs]

        valley, view = study.valley, shots.on_the_valley
        span = (valley.left, valley.right) if valley else view.window.x
        places, scale = props.arrow_places(first, view, np.linspace(*span, 13))
        self.arrow, self.arrows = props.SlopeArrows(plot, self.ball, scale), props.SlopeArrows(plot, places, scale)

        self.heading, self.subheading = (0, layout.safe.top - 0.42), (0, layout.safe.top - 1.3)
        self.title, self.question = Note(title, self.heading, HEADING), Note(say("which_way"), self.heading, HEADING)
        self.rule, self.sign_box = Equation(formulas.rule(say), self.heading, HEADING), Figure(self._box_the_sign)
        self.rate = Note(f"α = {exact(first.alpha)}", self.subheading, LARGE, "alpha", style="number")
        self.sign_name = Note(self._name_the_sign, self.subheading, LARGE, "slope")
        self.derivative = Equation(formulas.derivative(say), self.subheading, LARGE)

    def _cost(self) -> Objective:
        return (self.study.hidden if self.is_hidden_curve() else self.study.runs[0]).objective

    def _box_the_sign(self, pen: Pen) -> None:
        left, right = (self.rule.place_of(name)[0] for name in ("old", "α"))
        x, y = self.rule.place_of("sign")
        half = min(0.32, (right - left) / 4.8)
        pen.plate(Box(x - half, x + half, y - 0.36, y + 0.32), "text", 0.18)

    def _name_the_sign(self) -> str:
        valley, slope = self.study.valley, self.plot.slope_at(self.ball.w)
        is_level = valley is not None and self.ball.w == valley.bottom
        return self.say("sign", when="flat" if is_level or not slope else "positive" if slope > 0 else "negative")

    def roll_downhill(self) -> Keys:
        valley = self.study.valley
        return self.ball.slide_to(valley.bottom, LONG) if valley else self.ball.ring().grow(LONG)

    def light_only(self, w: float, seconds: float = STEADY) -> Keys:
        """All of the curve goes out."""
        return together(self.lit.jump((w, w)), self.plot.faint.jump(0), self.plot.dark.to(1, seconds))

    def light_round(self, w: float, reach: float | None = None) -> Keys:
        reach = reach or float(np.ptp(self.shots.home.window.x)) / 22
        return in_turn(self.lit.jump((w, w)), self.lit.to((w - reach, w + reach)))

    def make_room_for_the_model(self) -> Keys:
        leaving = together(self.title.leave(), self.ball.leave(), self.coordinates.leave())
        dimming = together(self.lit.jump((TOO_HIGH, TOO_HIGH)), self.plot.dark.to(1, CALM))
        moving = together(dimming, self.plot.look(self.shots.beside_the_model))
        return in_turn(together(leaving, moving), self.ball.hand.jump(TOO_HIGH), self.model.appear())

    def turn_the_knob(self, w: float, seconds: float) -> Keys:
        """The ball traces the curve as it goes."""
        return together(self.ball.slide_to(w, seconds), self.lit.to((w, TOO_HIGH), seconds))

    def go_to_the_valley(self) -> Keys:
        return together(self.plot.look(self.shots.on_the_valley), self.ball.slide_to(self.study.first_arrow, CALM))

    def point_downhill(self) -> Keys:
        choice = self.choice
        if self.study.sign == "flat":
            return self.ball.ring().grow(LONG)
        way = choice.left if self.study.sign == "positive" else choice.right
        return in_turn(choice.left.jump(0), choice.right.jump(0), choice.appear(BRISK), way.to(1, CALM))

    def slope_at_the_start(self, run: Trajectory, base: int = 0) -> Tangent:
        """It stays there when the ball moves on."""
        return Tangent(self.plot, run, self.say("slope_name"), base)

    def counter(self, run: Trajectory, ball: Ball) -> Note:
        def text() -> str:
            return self.say("progress", run, done=count(ball.steps_done))

        return Note(text, self.subheading, BODY)

    def walk(self, *runs: Trajectory, first: int = 1) -> Keys:
        """From step `first`, to as far as a camera can follow."""
        walks = []
        for run in runs:
            last = last_in_reach(self.shots.home.window, run)
            walks.append(Replay(run, self.balls[run], first=min(first, last), last=last, seconds=LONG))
        return together(*walks)
