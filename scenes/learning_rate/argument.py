"""The figures and moves that find the multiplier, where the slope is a multiple of the gap."""

import math
from collections.abc import Callable

from gdclips.narration.numbers import brief, exact
from gdclips.stage import (
    BODY,
    LARGE,
    QUICK,
    SLOW,
    SMALL,
    STEADY,
    Box,
    Curve,
    Dial,
    Equation,
    Figure,
    Keys,
    Layout,
    Length,
    Pen,
    Plot,
    Tangent,
    Value,
    Zone,
    in_turn,
    together,
)
from gdclips.stage.figures.ball import ALONG
from gdclips.stage.text import width_of
from gdmath import Trajectory

from . import formulas, props
from .cast import Cast, words
from .props import GAP_ROW, STEP_ROW
from .study import Valley


class Argument:
    def __init__(self, cast: Cast, valley: Valley, form: str = "slope") -> None:
        self.cast, self.valley, self.stops = cast, valley, valley.stops
        plot, ball, say, layout = cast.plot, cast.ball, cast.say, cast.layout

        def named(key: str, sign: int = 1) -> Callable[[float], str]:
            return lambda length: f"{say(key)} {brief(sign * length)}"

        def slope() -> float:
            return -cast.curve.slope(ball.hand())

        self.gap = Length(plot, lambda: valley.bottom, lambda: ball.w - valley.bottom, GAP_ROW, "gap", named("gap"))
        self.slope = Length(plot, lambda: valley.bottom, lambda: -slope(), STEP_ROW, "slope", named("slope_name"))
        self.step = Length(
            plot, ball.hand, lambda: cast.alpha() * slope(), STEP_ROW, "text", named("step_name", -1), True
        )
        self.plumb_line = props.plumb_line(ball, STEP_ROW)
        self.share = props.Share(ball, valley, say)
        forms = formulas.derivation(valley, say, cast.alpha, cast.steepness)
        self.working = Equation(forms, cast.heading, first=form)
        self.relation = Equation({"slope": forms["slope"]}, (0, cast.heading[1] - 1))
        self.reason = Equation(forms, (layout.safe.right - 3.9, -0.7), first="strips")
        under = 0, cast.heading[1] - 0.85
        self.alpha_first = words(f"α = {exact(self.stops.first)}", under, LARGE, "alpha", "number")
        self.alpha_trial = words(f"α = {exact(self.stops.trial)}", (0, under[1] - 1), LARGE, "alpha", "number")
        self.first_gap = Length(plot, lambda: valley.bottom, lambda: valley.gap, GAP_ROW, "gap", named("gap"))
        self.alpha_past = words(f"α = {exact(self.stops.past)}", cast.heading, LARGE, "alpha", "number")

        self.model_plot = Plot(cast.shots.model, "x", "y", is_whole=True)
        self.model = props.OneKnobModel(self.model_plot, ball, say)
        self.height = props.Height(self.model, ball, say)
        self.miss_into_gap = props.MissIntoGap(self.model, ball, say)

        self.edge = Value(self.stops.edge)
        """Where the tipping point is marked."""
        self.zones = {name: Value(0.0) for name in ("slides_in", "zigzags_in", "flies_off")}
        ends: list[Callable[[], float]] = [lambda: self.edge() / 2, self.edge, lambda: cast.top]
        zones = [
            Zone(end, say("zone", when=name), ink, shown)
            for end, ink, (name, shown) in zip(ends, ("text", "text", "trouble"), self.zones.items(), strict=True)
        ]
        self.dial = dial(cast, cast.top, self._marks, zones)
        self.flag = Figure(self._draw_flag)
        self.band, self.halving, self.scale = Value(0.0), Value(0.0), Figure(self._draw_scale)
        floor = dial_top(layout) + (0 if form == "numbers" else 0.8)
        self.stack = props.GapStack(ball, valley, self._multiplier, floor, say)
        self.cost_reading = props.cost_reading(ball, say, under)
        self.landing_slope, self.overshoot = props.landing_slope(ball, say), props.Overshoot(ball, valley, say)
        self.tangent = Tangent(cast.curve, lambda: ball.w, say("slope_name"))
        self.ghost = Curve(plot, lambda: cast.study.example.objective, is_a_ghost=True)
        self.of_the_steeper_valley = self.tangent, self.ghost, self.relation, self.alpha_trial

    def _multiplier(self) -> float:
        return self.valley.multiplier(self.cast.alpha(), self.cast.steepness())

    def _marks(self) -> tuple[float, ...]:
        edge = self.edge()
        return (0, self.stops.landing, edge) if edge == self.stops.edge else (0, edge / 2, edge, self.stops.edge)

    def _draw_scale(self, pen: Pen) -> None:
        """The multiplier's own numbers, over those of α, and the band in which a run settles."""
        (left, y), (right, _) = self.dial.at(0), self.dial.at(self.edge())
        pen.rectangle((left, y), (right, y + 0.72), "text", 0.16 * self.band())
        pen.text(self.cast.say("multiplier"), (self.cast.layout.safe.left - 0.1, y + 1), size=BODY, side=(1, 0))
        for multiplier, x in (1, left), (0, (left + right) / 2), (-1, right):
            pen.line([(x, y + 0.12), (x, y + 0.72)], "muted", 2)
            pen.text(brief(multiplier), (x, y + 1), size=BODY, style="number")
        if self.halving():
            old = self.dial.at(self.stops.edge)[0]
            pen.dashes([(old, y + 0.12), (old, y + 1)], "text")
            pen.arrow((old, y + 1), (old + self.halving() * (right + 0.5 - old), y + 1), "trouble")

    def _draw_flag(self, pen: Pen) -> None:
        x, y = self.dial.at(self.edge())
        pen.line([(x, y - 0.16), (x, y + 0.55)], "trouble", 5)
        way, clear = -1 if self.edge() == self.stops.edge else 1, width_of(exact(self.edge()), SMALL) / 2
        pen.text(self.cast.say("tipping_point"), (x + way * clear, y - 0.4), "trouble", side=(way, 0))

    def turn_to(self, alpha: float, seconds: float = 0.8 * SLOW) -> Keys:
        return self.cast.alpha.to(alpha, seconds)

    def start_again(self) -> Keys:
        return self.cast.ball.go_back(self.valley.start)

    def run_away(self, alpha: float, jumps: int, each: float, steepness: float = 1) -> Keys:
        cast = self.cast
        run = cast.study.run_at(alpha, self.valley.start, steepness)
        return cast.jump(cast.ball, run, cast.shots.one_jump, 0, jumps, each)

    def go_in_on_the_square(self) -> Keys:
        model = self.model
        cleared = model.area.to(0, QUICK), model.named.to(0, QUICK), self.model_plot.leave(), self.miss_into_gap.leave()
        closer = self.model_plot.look(self.cast.shots.on_the_square, STEADY)
        return together(model.before.jump(self.valley.start), *cleared, closer)

    def come_back_to_the_gap(self) -> Keys:
        """After the square, the valley fades in where it is wanted. Otherwise the camera goes there."""
        cast, seconds = self.cast, 0 if self.cast.study.has_a_model else STEADY
        return together(
            cast.ball.slide_to(self.valley.start, seconds), cast.plot.look(cast.shots.on_the_share, seconds)
        )

    def if_in_view(self) -> tuple[Figure, ...]:
        """Where no model has come between, the gap and its formula stay as they are."""
        return () if self.cast.study.has_a_model else (self.working, self.gap, self.plumb_line)

    def make_room_for_the_stack(self) -> Keys:
        return together(
            self.cast.plot.look(self.cast.shots.on_the_stack, SLOW),
            self.cast.curve.leave(STEADY),
            self.cast.ball.leave(STEADY),
            self.gap.leave(STEADY),
            self.stack.appear(STEADY),
        )

    def halve_the_tipping_point(self) -> Keys:
        return together(self.edge.jump(self.stops.edge / 2), self.dial.appear(), self.scale.appear())

    def times_of_crossing(self) -> tuple[float, float]:
        """On the ball's clock, when the step past the tipping point is over the bottom, and as high as it began."""
        whole = 1 - self.valley.multiplier(self.stops.past)
        bottom, mirror = (ALONG * _before_easing(gaps / whole) for gaps in (1, 2))
        return bottom, mirror

    def go_in_close(self) -> Keys:
        cast = self.cast
        walk = together(
            cast.ball.take_in_hand(self.valley.start, SLOW), cast.plot.look(cast.shots.on_the_gap, 3).after(1)
        )
        return in_turn(walk, together(cast.start.jump(self.valley.start), cast.alpha.jump(self.stops.first)))

    def three_runs(self) -> dict[str, Trajectory]:
        alphas = {"too_small": self.stops.small, "too_large": self.stops.past, "just_right": self.stops.good}
        return {self.cast.say(key): self.cast.study.run_at(alpha, self.valley.start) for key, alpha in alphas.items()}


def dial_top(layout: Layout) -> float:
    """Above it there is room for other things."""
    return layout.safe.bottom + (1.2 if layout.aspect == "16:9" else 1.55)


def dial(cast: Cast, top: float, marks: Callable[[], tuple[float, ...]], zones: list[Zone] | None = None) -> Dial:
    """Along the foot of the frame. Its reading stands beside it, or above it where the frame is narrow."""
    safe = cast.layout.safe
    y = safe.bottom + 0.62
    is_wide = cast.layout.aspect == "16:9"
    track = Box(safe.left + (3.2 if is_wide else 0.2), safe.right - 0.1, y, y)
    reading = (safe.left - 0.1, y if is_wide else y + 0.62)
    return Dial(cast.alpha, "α", top, track, reading, marks, zones or ())


def _before_easing(share: float) -> float:
    return 0.5 - math.sin(math.asin(1 - 2 * share) / 3)
