"""The figures and moves that find the multiplier, where the slope is a multiple of the gap."""

import math
from collections.abc import Callable

from gdclips.narration.numbers import brief, exact
from gdclips.stage import (
    ALONG,
    CALM,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Equation,
    Figure,
    Keys,
    Length,
    Note,
    Plot,
    Tangent,
    Viewport,
    holding,
    in_turn,
    together,
)
from gdmath import Trajectory
from gdmath.studies.choices import rounded

from . import formulas
from .cast import Cast
from .dials import TippingDial, dial_top
from .gaps import GapStack, Share
from .model import Height, MissIntoGap, OneKnobModel
from .overshoot import Overshoot, cost_reading, landing_slope
from .props import GAP_ROW, STEP_ROW, plumb_line
from .study import Valley


class Argument:
    def __init__(self, cast: Cast, valley: Valley) -> None:
        self.cast, self.valley, self.stops = cast, valley, valley.stops
        plot, ball, say, layout = cast.plot, cast.ball, cast.say, cast.layout

        def named(key: str) -> Callable[[float], str]:
            return lambda length: f"{say(key)} {brief(length)}"

        def slope() -> float:
            return cast.plot.slope_at(ball.hand())

        self.gap = Length(plot, valley.bottom, lambda: ball.w - valley.bottom, GAP_ROW, "gap", named("gap"))
        self.slope = Length(plot, valley.bottom, slope, STEP_ROW, "slope", named("slope_name"))
        self.step = Length(
            plot,
            ball.hand,
            lambda: -cast.alpha() * slope(),
            STEP_ROW,
            "text",
            lambda way: named("step_name")(abs(way)),
            True,
        )
        self.plumb_line = plumb_line(ball, STEP_ROW)
        self.share = Share(ball, valley, say)
        forms = self._forms = formulas.derivation(valley, say, cast.alpha, cast.steepness)
        self.working = self.working_from("slope")
        self.relation = Equation({"slope": forms["slope"]}, (0, cast.heading[1] - 1))
        self.reason = Equation(forms, (layout.safe.left + 4.9, cast.heading[1]), first="strips")
        under = 0, cast.heading[1] - 0.85
        self.alpha_first = Note(f"α = {exact(self.stops.first)}", under, LARGE, "alpha", style="number")
        self.alpha_trial = Note(f"α = {exact(self.stops.trial)}", (0, under[1] - 1), LARGE, "alpha", style="number")
        self.first_gap = Length(plot, valley.bottom, valley.gap, GAP_ROW, "gap", named("gap"))
        self.alpha_past = Note(f"α = {exact(self.stops.past)}", cast.heading, LARGE, "alpha", style="number")

        self.model_plot = Plot(cast.shots.model, "x", "y", is_whole=True)
        self.model = OneKnobModel(self.model_plot, ball, say)
        self.rise = Tangent(plot, cast.study.example, base=1)
        self.height = Height(self.model, plot, ball, say)
        self.miss_into_gap = MissIntoGap(self.model, ball, say)

        self.dial = TippingDial(cast.alpha, layout, cast.top, valley, say)
        self.stack = self.stack_over(dial_top(layout) + 0.8)
        self.cost_reading = cost_reading(ball, valley, say, under)
        self.landing_slope, self.overshoot = landing_slope(ball, say), Overshoot(plot, ball, valley, say)
        self.tangent = Tangent(plot, ball, say("slope_name"))
        self.ghost = Figure(
            lambda pen: pen.segments(plot.graph(cast.study.example.objective)[::2], "cost", 2.5, 0.5, "ground")
        )
        self.of_the_steeper_valley = self.tangent, self.ghost, self.relation, self.alpha_trial

    def _multiplier(self) -> float:
        return self.valley.multiplier(self.cast.alpha(), self.cast.steepness())

    def working_from(self, form: str) -> Equation:
        return Equation(self._forms, self.cast.heading, first=form)

    def stack_over(self, floor: float) -> Figure:
        return GapStack(self.cast.plot, self.cast.ball, self.valley, self._multiplier, floor, self.cast.say)

    def turn_to(self, alpha: float, seconds: float = CALM) -> Keys:
        return self.cast.alpha.to(alpha, seconds)

    def start_again(self) -> Keys:
        return self.cast.ball.go_back(self.valley.start)

    def run_away(self, alpha: float, jumps: int, each: float, steepness: float = 1) -> Keys:
        cast = self.cast
        run = cast.study.run_at(alpha, self.valley.start, steepness)
        return cast.plot.follow(cast.ball, run, cast.shots.one_jump, jumps, jumps * each)

    def go_in_on_the_square(self) -> Keys:
        model = self.model
        cleared = model.area.to(0, QUICK), model.named.to(0, QUICK), self.model_plot.leave(), self.miss_into_gap.leave()
        closer = self.model_plot.look(self.cast.shots.on_the_square, STEADY)
        beside = self.cast.plot.look(self.cast.shots.beside_the_square, STEADY), self.cast.plot.ruled.to(0, QUICK)
        return together(model.before.jump(self.valley.start), *cleared, closer, *beside)

    def come_back_to_the_gap(self) -> Keys:
        ball, plot = self.cast.ball, self.cast.plot
        closer = plot.look(self.cast.shots.on_the_share, STEADY)
        return together(ball.slide_to(self.valley.start, STEADY), closer, plot.ruled.to(1))

    def if_in_view(self) -> tuple[Figure, ...]:
        """Where no model has come between, the gap and its formula stay as they are."""
        return () if self.cast.study.has_a_model else (self.working, self.gap, self.plumb_line)

    def make_room_for_the_stack(self) -> Keys:
        return together(
            self.cast.plot.look(self.cast.shots.on_the_stack, SLOW),
            self.cast.plot.curve.to(0, QUICK),
            self.cast.ball.leave(STEADY),
            self.gap.leave(STEADY),
            self.stack.appear(STEADY),
        )

    def halve_the_tipping_point(self) -> Keys:
        return together(self.dial.steepness.jump(2), self.dial.band.jump(0), self.dial.appear())

    def sail_past(self, gaps: float) -> Keys:
        """The step that is too long stops when it has come so many gaps: 1 over the bottom, 2 as high as it began."""
        whole = 1 - self.valley.multiplier(self.stops.past)
        return self.cast.ball.step_to(ALONG * _before_easing(gaps / whole), CALM)

    def look_at_one_jump(self) -> Keys:
        cast = self.cast
        return cast.plot.look(holding(cast.shots.one_jump, cast.study.run_at(self.stops.past, self.valley.start), 1))

    def land(self) -> Keys:
        ball = self.cast.ball
        return in_turn(ball.step_to(ALONG, QUICK), ball.step_to(1, QUICK), self.overshoot.conclude())

    def back_to_the_valley(self, view: Viewport) -> Keys:
        """The curve waits until its walls are clear of the formula."""
        plot = self.cast.plot
        return together(plot.look(view, STEADY), plot.curve.to(1, STEADY / 2).after(STEADY / 2))

    def trace_the_near_wall(self) -> Keys:
        """Past the bottom, and lighting the way as it goes."""
        beyond = self.valley.bottom - 2
        return together(self.cast.ball.slide_to(beyond, LONG), self.cast.light(self.valley.start - beyond, 0, LONG))

    def nudge(self, is_tiny: bool = False) -> Keys:
        return self.cast.ball.slide_to(self.valley.start + (0.16 if is_tiny else 0.35), CALM)

    def go_in_close(self) -> Keys:
        cast = self.cast
        walk = together(
            cast.ball.take_in_hand(self.valley.start, SLOW), cast.plot.look(cast.shots.on_the_gap, LONG).after(STEADY)
        )
        return in_turn(walk, together(cast.start.jump(self.valley.start), cast.alpha.jump(self.stops.first)))

    def charted_runs(self) -> dict[str, Trajectory]:
        """The last has the crawler's multiplier with its sign changed, so its cost falls just as slowly."""
        say, stops = self.cast.say, self.stops
        alphas = {say("too_small"): stops.small, say("too_large"): stops.past, say("just_right"): stops.good}
        near_the_edge = rounded(stops.edge - stops.small, 6)
        alphas[f"α = {exact(near_the_edge)}"] = near_the_edge
        return {name: self.cast.study.run_at(alpha, self.valley.start) for name, alpha in alphas.items()}


def _before_easing(share: float) -> float:
    return 0.5 - math.sin(math.asin(1 - 2 * share) / 3)
