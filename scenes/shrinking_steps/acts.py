"""The figures and moves of the three parts that need a puzzle: the race, the parabola and the corner."""

import math

from gdclips.narration.numbers import brief, unit_for
from gdclips.stage import (
    BODY,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    CurvePlot,
    Figure,
    Keys,
    Note,
    Pen,
    Spot,
    Tangent,
    evenly,
    in_steps_of,
    in_turn,
    together,
)

from .cast import Cast
from .props import EndToEnd, Gap, Triangle
from .study import Puzzle


class Race:
    """The fixed stride beside descent, each in its own copy of the valley."""

    def __init__(self, cast: Cast, puzzle: Puzzle) -> None:
        self._cast, self._puzzle = cast, puzzle
        left, right = cast.shots.side_by_side(puzzle)
        self.plot = CurvePlot(left, [puzzle.rival])
        self.rival = Ball(self.plot, puzzle.rival, "run3")
        x, other, y = left.box.at(0.5, 0)[0], right.box.at(0.5, 0)[0], cast.shots.heading[1] + 0.1
        self.rival_name = Note(cast.say("stride"), (x, y), LARGE, "run3")
        self.stride = Note(f"{cast.say('step_name')} = {brief(puzzle.rival.alpha)}", (x, y - 0.9), HEADING)
        self.name = Note(cast.say("descent"), (other, y), LARGE, "ball")
        self._under_the_name = other, y - 0.9
        self.cost_name = Note(cast.say("cost"), left.box.at(0.5, 0.65), LARGE, "cost")
        self.bottoms = [Spot(plot, (puzzle.bottom, puzzle.floor)) for plot in (self.plot, cast.plot)]

    def give_the_rule(self) -> Keys:
        return together(self._cast.rule.place.jump(self._under_the_name), self._cast.rule.appear())

    def run_to(self, step: int, seconds: float) -> Keys:
        """On one clock, until descent has made all of its steps."""
        rival, last = self.rival.step_to(step, seconds), self._cast.study.run.steps
        done = round(self.rival.clock())
        if done >= last:
            return rival
        end = min(step, last)
        return together(rival, self._cast.ball.step_to(end, seconds * (end - done) / (step - done)))


class Parabola:
    """For a valley in which every step covers one share of the gap."""

    def __init__(self, cast: Cast, puzzle: Puzzle) -> None:
        self._cast, self._puzzle = cast, puzzle
        plot, ball, say, shots = cast.plot, cast.ball, cast.say, cast.shots
        # On its way, the ball stops only where the gap and the slope are both short numbers.
        ball.hand.between = in_steps_of(4 * unit_for(puzzle.gap, 3))
        self.gap = Gap(plot, ball, puzzle, say, cast.study.numbers)
        self.tangent = Tangent(plot, cast.study.walk, say("slope_name"))
        self.tangent.hand.between = ball.hand.between
        self.level = Note(say("slope", slope="0"), self._over_the_bottom, BODY, "slope")
        self.ratios = Figure(self._paint_ratios)
        self.row = EndToEnd(plot, cast.study.walk, puzzle, say)
        self.magnification = Note(self._magnification, shots.line(1), LARGE)
        self.distance = Note(self._distance, shots.line(2), LARGE, "gap")
        self.total = Note(self._total, shots.line(1), LARGE)
        self.depth = puzzle.steps_to_leave(0.01)

    def _paint_ratios(self, pen: Pen) -> None:
        for triangle in self._cast.triangles[1:]:
            foot, _, top = triangle.on_the_shelf()
            words = f"× {self._cast.study.numbers['kept']}"
            pen.text(words, ((foot[0] + top[0]) / 2, top[1]), "slope", BODY, (0, 1))

    def _over_the_bottom(self) -> tuple[float, float]:
        x, y = self._cast.plot.on_curve(self._puzzle.bottom)
        return x - 0.3 * self._cast.shots.side, y + 0.85

    def _magnification(self) -> str:
        times = self._cast.plot.units[0] / self._cast.shots.close.units[0]
        return self._cast.say("magnified", times=brief(times))

    def _distance(self) -> str:
        ball = self._cast.ball
        return self._cast.say("gap", size=brief(abs(ball.w - self._puzzle.bottom), 2))

    def _total(self) -> str:
        return self._cast.say("total", size=brief(self.row.covered, 5))

    def slide(self, share: float, seconds: float = STEADY) -> Keys:
        """The ball and its tangent, to this share of the first gap."""
        w = self._puzzle.bottom + share * self._puzzle.gap
        return together(self._cast.ball.slide_to(w, seconds), self.tangent.slide_to(w, seconds))

    def read_the_slope(self) -> Keys:
        """At the start."""
        tangent = self.tangent
        return together(tangent.take_in_hand(self._cast.study.start, 0), tangent.named.jump(1), tangent.appear())

    def step(self, step: int, seconds: float) -> Keys:
        return in_turn(self._cast.ball.step_to(step, seconds), self.gap.taken.jump(0))

    def magnify(self, step: int, seconds: float) -> Keys:
        """Until the ball, after so many steps, stands where it began."""
        times = self._puzzle.gap / (float(self._cast.study.walk.points[step, 0]) - self._puzzle.bottom)
        view = self._cast.shots.magnified(self._puzzle, times)
        return in_turn(self._cast.plot.look(view, 0.8 * seconds), self.gap.taken.to(1, 0.2 * seconds))

    def dive(self, first: int) -> Keys:
        """A step and a closer look in turn, ever faster."""
        steps = range(first, self.depth + 1)
        weights = [1 / math.sqrt(number + 1) for number in range(len(steps))]
        halves = [LONG * weight / sum(weights) for weight in weights]
        return in_turn(*(in_turn(self.step(n, t), self.magnify(n, t)) for n, t in zip(steps, halves, strict=True)))

    def lay_until(self, remainder: float, seconds: float) -> Keys:
        """That share of the gap is left. The ball goes on with the steps that the dive did not take."""
        last = self._puzzle.steps_to_leave(remainder)
        return together(self.row.laid.to(last, seconds, evenly), self._cast.ball.step_to(last, seconds))


class Corner:
    """The valley with straight sides."""

    def __init__(self, cast: Cast, puzzle: Puzzle) -> None:
        self._cast, self._puzzle = cast, puzzle
        self.ball = Ball(cast.plot, puzzle.corner)
        steps = range(puzzle.crossing + 1)
        self.triangles = [Triangle(cast.plot, puzzle.corner, step, cast.shots.shelf, cast.say) for step in steps]

    def straighten(self) -> Keys:
        cast = self._cast
        bending = together(
            cast.straightened.to(1, SLOW),
            cast.plot.look(cast.shots.on_the_corner(self._puzzle), SLOW),
            cast.rule.place.to(cast.shots.heading, SLOW),
        )
        swap = together(cast.ball.leave(0), self.ball.appear(0))
        return in_turn(cast.ball.take_in_hand(cast.study.start, 0), bending, swap)

    def relax(self) -> Keys:
        cast = self._cast
        bending = together(cast.straightened.to(0, SLOW), cast.go_in_close())
        return in_turn(bending, cast.ball.let_go(), *(each.clear_away() for each in cast.triangles))

    def walk_down(self) -> Keys:
        """Over the corner, and one step back."""
        moves = (
            in_turn(each.build(QUICK), each.tip_over(QUICK), self.ball.step_to(step + 1, QUICK))
            for step, each in enumerate(self.triangles)
        )
        return in_turn(*moves)

    def bounce(self, steps: int) -> Keys:
        """Until it has made so many since the last triangle."""
        return self.ball.step_to(len(self.triangles) + steps, 2 * SLOW)
