"""The figures and moves that belong to one passage of the film."""

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import exact
from gdclips.stage import (
    BRISK,
    CALM,
    LARGE,
    LONG,
    QUICK,
    STEADY,
    Ball,
    Equation,
    Keys,
    Note,
    Spot,
    Tangent,
    in_turn,
    together,
)
from gdmath import Trajectory, minimum_below

from . import formulas, props
from .cast import Cast
from .shots import has_room_for_a_triangle
from .study import start_of

_CLEAR_OF_ONE_ANOTHER = 0.1, 1.7, 2.2, 2.7, 3.2, 3.7, 4.8, 5.3, 5.8, 6.3, 7.6
"""Places for arrows on the curve with two valleys."""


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
