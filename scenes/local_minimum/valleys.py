"""The figures and moves that need a hilltop between two valleys."""

from collections.abc import Sequence

from gdclips.narration.numbers import exact
from gdclips.stage import (
    BRISK,
    CALM,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    Box,
    Dial,
    Figure,
    Guide,
    Keys,
    Vector,
    in_turn,
    together,
)
from gdmath import Trajectory

from .cast import Cast
from .props import BASIN_INKS, FLAT, Basins, Keyhole, downhill, inset, tag, tangent_under
from .study import Ridge, height


class Valleys:
    """Lists of three are in the order shallow, hilltop, deep."""

    def __init__(self, cast: Cast, ridge: Ridge) -> None:
        self._cast, self.ridge = cast, ridge
        plot, say, shots, study = cast.plot, cast.say, cast.shots, cast.study
        way, sides = 1 if ridge.deep > ridge.shallow else -1, (-1, 1, -1)
        level, names = say("slope", slope="0"), [say("run", number=number) for number in "123"]
        self.keyholes = [
            Keyhole(plot, w, shots.keyhole(way * (n - 1)), shots.keyhole_radius, names[n], level)
            for n, w in enumerate(ridge.places)
        ]
        self.balls = [Ball(plot, run, is_dotted=True) for run in ridge.pushed]
        self.tangents = [tangent_under(ball, plot) for ball in self.balls]
        self.sums = [
            tag(plot, w, "α × 0 = 0", "text", side, "number") for w, side in zip(ridge.places, sides, strict=True)
        ]
        self.numbers = [
            tag(plot, w, name, "text", side) for w, name, side in zip(ridge.places, names, sides, strict=True)
        ]
        self.downhill = [downhill(plot, float(run.points[0, 0])) for run in ridge.pushed]
        self.basins = Basins(plot, ridge)
        self.parting = [
            Ball(plot, run, ink, is_dotted=True) for run, ink in zip(ridge.parting, BASIN_INKS, strict=True)
        ]
        self.trapped = [Ball(plot, run, BASIN_INKS[0], is_dotted=True) for run in ridge.trapped]
        self.lucky = [Ball(plot, run, BASIN_INKS[1], is_dotted=True) for run in ridge.lucky]

        high, low = height(study.cost, ridge.shallow), height(study.cost, ridge.deep)
        self.level = Guide(plot, [(ridge.shallow, high), (ridge.deep, high)], "text", is_dashed=True)
        self.drop = Vector(plot, (ridge.deep, high), (ridge.deep, low + 0.08 * (high - low)))

    @property
    def costs(self) -> list[Figure]:
        cast = self._cast
        return [
            tag(cast.plot, w, cast.say("cost_is", value=cast.study.written_cost(w)), "text")
            for w in (self.ridge.shallow, self.ridge.deep)
        ]

    def close_the_first_keyhole(self) -> Keys:
        """It closes in round the ball, as the rest of the curve goes dark."""
        plot, first = self._cast.plot, self.keyholes[0]
        middle = self._cast.shots.keyhole(0)[1] + 0.3
        opened = together(first.apart.jump(0), first.field.jump(1), first.radius.jump(4), first.seat.jump((0, middle)))
        closing = together(first.appear(STEADY), first.radius.to(2.8, CALM), plot.leave(STEADY))
        return in_turn(opened, closing, self._cast.ball.leave(0), first.apart.to(1, CALM))

    def line_up(self, seconds: float = CALM) -> Keys:
        return together(
            *(
                together(
                    each.apart.to(1, seconds),
                    each.seat.to(each.seat.initial, seconds),
                    each.radius.to(each.radius.initial, seconds),
                )
                for each in self.keyholes
            )
        )

    def magnify(self, seconds: float = CALM) -> Keys:
        return together(*(each.field.to(FLAT, seconds) for each in self.keyholes))

    def show_the_slopes(self) -> Keys:
        return in_turn(*(together(each.level.to(1, QUICK), each.level_named.to(1, QUICK)) for each in self.keyholes))

    def widen(self, number: int) -> Keys:
        """Until the bend shows."""
        each = self.keyholes[number]
        return together(each.level_named.to(0, QUICK), each.field.to(0.55, LONG if number < 2 else SLOW))

    def put_in_place(self, seconds: float = SLOW) -> Keys:
        radius = 0.42 * self._cast.shots.keyhole_radius
        return together(
            *(
                together(
                    each.apart.to(0, seconds),
                    each.field.to(1, seconds),
                    each.radius.to(radius, seconds),
                    each.named.to(0, BRISK),
                    each.level_named.to(0, BRISK),
                )
                for each in self.keyholes
            )
        )

    def rest_the_balls(self) -> Keys:
        return together(*(ball.take_in_hand(w, 0) for ball, w in zip(self.balls, self.ridge.places, strict=True)))

    def push(self) -> Keys:
        return together(*(ball.slide_to(ball.run.points[0], CALM) for ball in self.balls))

    def release(self, *balls: Ball, seconds: float = LONG) -> Keys:
        return in_turn(together(*(ball.let_go() for ball in balls)), self._cast.settle(*balls, seconds=seconds))

    def push_again(self, *balls: Ball) -> Keys:
        homes = (ball.take_in_hand(ball.run.points[-1], 0) for ball in balls)
        pushes = (ball.slide_to(ball.run.points[0]) for ball in balls)
        return in_turn(together(*homes), together(*pushes), self.release(*balls, seconds=SLOW))

    def dye_alone(self) -> Keys:
        """The basins come back without their arrows, which leaves room for the costs."""
        return together(self.basins.marked.jump(0), self.basins.appear(STEADY))

    def start_again(self) -> Keys:
        return together(*(in_turn(ball.go_back(ball.run.points[0]), ball.trail.jump(1)) for ball in self.trapped))

    def product(self, bold: Trajectory) -> Figure:
        return tag(self._cast.plot, self.ridge.shallow, f"{exact(bold.alpha)} × 0 = 0", "text", style="number")

    def whereabouts(self) -> Figure:
        """For when the camera has drawn back too far to show them."""
        return inset(self._cast.plot, self._cast.shots.wide, self.ridge)

    def dial(self, bold: Trajectory) -> Dial:
        y = self._cast.shots.subheading[1] - 0.1
        return Dial(self._cast.alpha, "α", bold.alpha, Box(-3.6, 1.4, y, y), (1.8, y))


def one_by_one(figures: Sequence[Figure]) -> Keys:
    return in_turn(*(figure.appear() for figure in figures))


def without_trails(balls: Sequence[Ball]) -> Keys:
    return together(*(ball.trail.to(0, QUICK) for ball in balls))
