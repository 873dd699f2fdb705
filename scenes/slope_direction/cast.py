"""What appears in the film, and the moves that take several figures at once."""

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    STEADY,
    Ball,
    Equation,
    Figure,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    Tangent,
    Value,
    in_turn,
    together,
)
from gdclips.stage.framing import last_in_reach
from gdclips.stage.viewport import Span
from gdmath import Objective, Trajectory, minimum_below

from . import formulas, props
from .shots import Shots, has_room_for_a_triangle
from .study import TOO_HIGH, Study, start_of

_CLEAR_OF_ONE_ANOTHER = 0.1, 1.7, 2.2, 2.7, 3.2, 3.7, 4.8, 5.3, 5.8, 6.3, 7.6
"""Places for arrows on the curve with two valleys."""


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        first, shots = study.runs[0], self.shots

        self.is_hidden_curve, self.lit = Value(0), Value((study.start, study.start))
        self.plot = plot = props.CostPlot(shots.home, study.runs, say("cost_name"), self._cost, self._lit_in_view)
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
        self.rule, self.sign_ring = Equation(formulas.rule(say), self.heading, HEADING), Figure(self._ring_the_sign)
        self.rate = Note(f"α = {exact(first.alpha)}", self.subheading, LARGE, "alpha", style="number")
        self.sign_name = Note(self._name_the_sign, self.subheading, LARGE, "slope")
        self.derivative = Equation(formulas.derivative(say), self.subheading, LARGE)

    def _cost(self) -> Objective:
        return (self.study.hidden if self.is_hidden_curve() else self.study.runs[0]).objective

    def _lit_in_view(self) -> Span:
        """Only that, so that a close-up is drawn as finely as a wide view."""
        low, high = np.clip(self.lit(), *self.plot.camera().seen.x)
        return float(low), float(high)

    def _ring_the_sign(self, pen: Pen) -> None:
        left, right = (self.rule.place_of(name)[0] for name in ("old", "α"))
        x, y = self.rule.place_of("sign")
        pen.dots((x, y - 0.03), "text", min(0.36, (right - left) / 5), 0.2, "ground")

    def _name_the_sign(self) -> str:
        valley, slope = self.study.valley, self.plot.slope_at(self.ball.w)
        is_level = valley is not None and self.ball.w == valley.bottom
        return self.say("sign", when="flat" if is_level or not slope else "positive" if slope > 0 else "negative")

    def roll_downhill(self) -> Keys:
        valley = self.study.valley
        return self.ball.slide_to(valley.bottom, LONG) if valley else self.ring(self.ball).grow(LONG)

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
            return self.ring(self.ball).grow(LONG)
        way = choice.left if self.study.sign == "positive" else choice.right
        return in_turn(choice.left.jump(0), choice.right.jump(0), choice.appear(BRISK), way.to(1, CALM))

    def ring(self, ball: Ball) -> Spot:
        return Spot(self.plot, lambda: (ball.w, ball.cost))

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


def measure(tangent: Tangent) -> Keys:
    """Its triangle grows, if it has one, and then it is labelled."""
    return in_turn(tangent.across.to(1, BRISK), tangent.up.to(1, QUICK), tangent.named.to(1, BRISK))


def put_away(tangent: Tangent) -> Keys:
    """Only the line is left."""
    return in_turn(tangent.named.to(0, BRISK), tangent.up.to(0, BRISK), tangent.across.to(0, BRISK))


class Probe:
    """The close-up in which a nudge measures the slope."""

    def __init__(self, cast: Cast) -> None:
        assert cast.study.nudge
        self.view = cast.shots.on_the_nudge(cast.study.nudge)
        self.triangle = props.NudgeTriangle(cast.plot, cast.study.start, cast.study.nudge, cast.say)
        # On the side that the curve leaves free.
        across = -2.2 if cast.study.sign == "positive" else 2.2
        self.quotient = Equation(
            formulas.quotient(cast.say, cast.study.nudge), (across, cast.heading[1]), LARGE, room=7
        )


class FirstStep:
    """One update of a run, worked in numbers and as an arrow."""

    def __init__(self, cast: Cast, run: Trajectory) -> None:
        self.view, self.steps = cast.shots.on_the_first_step(run), cast.shots.first_steps(run)
        self._has_a_triangle = has_room_for_a_triangle(self.view, run)
        self.ball, self.tangent = cast.balls[run], cast.slope_at_the_start(run, int(self._has_a_triangle))
        self.arrow = props.StepArrow(cast.plot, run, self._has_a_triangle)
        self.overflows = "step" not in facts.values(run)
        forms = dict.fromkeys(("product", "subtracted", "simplified", "result"), ())
        self.working = Equation(forms if self.overflows else formulas.working(run), cast.subheading, LARGE)

    def scale(self) -> Keys:
        dimming = together(self.tangent.named.to(0, QUICK), self.tangent.appear(to=0.3))
        shrinking = in_turn(self.arrow.appear(BRISK), self.arrow.scaled.to(1, CALM))
        if not self._has_a_triangle:
            return together(shrinking, self.working.appear_as("product"))
        return together(dimming, shrinking, self.working.appear_as("product"))

    def swing(self) -> Keys:
        return together(self.tangent.leave(), self.arrow.swung.to(1, CALM))


class Quiz:
    """A start on a curve that the viewer has not seen."""

    def __init__(self, cast: Cast) -> None:
        self._cast, self.run = cast, cast.study.hidden
        run, plot = self.run, cast.plot
        self.ball, self.tangent = Ball(plot, run), cast.slope_at_the_start(run, base=1)
        self.arrow = props.StepArrow(plot, run, has_a_triangle=True)
        self.question = Note(cast.say("which_way"), cast.subheading, LARGE)
        self.rate = Note(f"α = {exact(run.alpha)}", cast.subheading, LARGE, "alpha", style="number")
        self.arrows = props.SlopeArrows(plot, np.array(_CLEAR_OF_ONE_ANOTHER), scale=0.2)
        deepest = minimum_below(run.objective, np.zeros(1))
        assert deepest is not None
        self.deepest = Spot(plot, (deepest[0], float(run.objective.cost(deepest))))
        self.moral = Note(cast.say("takeaway"), cast.subheading, LARGE)

    def change_the_curve(self) -> Keys:
        cast = self._cast
        changing = together(cast.is_hidden_curve.jump(1), cast.plot.look(cast.shots.in_the_dark), self.ball.appear())
        return in_turn(cast.light_only(start_of(self.run), QUICK), changing, cast.light_round(start_of(self.run), 0.4))

    def lay_the_slope_down(self) -> Keys:
        swinging = together(self.arrow.appear(0), self.arrow.scaled.to(1, CALM), self.arrow.swung.to(1, CALM))
        return together(swinging, self.tangent.leave(), in_turn(self.question.leave(BRISK), self.rate.appear()))

    def walk(self) -> Keys:
        return together(self.arrow.leave(STEADY), self.ball.step_to(self.run.steps, LONG))
