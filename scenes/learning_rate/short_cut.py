"""The cast of the short cut: the user's own runs on the dial, over the stack of gaps if the cost is a parabola."""

from gdclips.stage import BRISK, LONG, QUICK, SLOW, STEADY, Equation, Figure, Keys, in_turn, round_ticks, together
from gdmath import Trajectory

from . import formulas
from .argument import Argument
from .cast import Cast
from .dials import dial, dial_top
from .gaps import ROWS
from .shots import JUMPS
from .study import manner


class ShortCut:
    def __init__(self, cast: Cast) -> None:
        self._cast, valley = cast, cast.study.valley
        largest = max(run.alpha for run in cast.study.runs)
        self.figures: tuple[Figure, ...]
        if valley and valley.is_exact and largest <= cast.top:
            argument = Argument(cast, valley)
            self.kind, self.view = "argued", cast.shots.over_the_stack
            self.figures = argument.stack_over(dial_top(cast.layout)), argument.working_from("numbers"), argument.dial
        else:
            marks = tuple(round_ticks((0, 1.1 * largest), 4))
            self.kind, self.view = "", cast.shots.over_the_dial
            rule = Equation(formulas.rule(cast.say, largest), cast.heading, first="symbols")
            self.figures = rule, dial(cast.alpha, cast.layout, 1.1 * largest, lambda: marks)

    def first_steps(self) -> Keys:
        return (
            self._cast.ball.step_to(ROWS - 1, SLOW).after(QUICK)
            if self.kind
            else self._cast.alpha.jump(self._cast.study.runs[0].alpha)
        )

    def turn_to(self, run: Trajectory) -> Keys:
        cast = self._cast
        back = together(cast.ball.go_back(cast.study.start, BRISK), cast.plot.look(self.view, BRISK))
        return in_turn(back, cast.alpha.to(run.alpha, STEADY))

    def play(self, run: Trajectory) -> Keys:
        return self._cast.plot.follow(
            self._cast.ball, run, self.view, JUMPS if manner(run) == "climbs" else run.steps, LONG
        )
