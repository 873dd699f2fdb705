"""What appears in the film, and the moves that take several figures at once."""

import math

from gdclips.narration.numbers import brief, count, exact, unit_for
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
    SMALL,
    STEADY,
    Ball,
    CurvePlot,
    Equation,
    Figure,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Tangent,
    Term,
    Value,
    in_steps_of,
    in_turn,
    together,
)
from gdclips.stage.formulas import Form
from gdclips.stage.values import evenly
from gdmath import Objective

from .props import Blend, EndToEnd, Gap, Rider, Triangle
from .shots import Shots
from .study import WORKED, Puzzle, Study


class Cast:
    """For any request."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_close: bool = False) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, puzzle = self.shots, study.puzzle
        view = shots.close if is_close else shots.side_by_side(puzzle)[1] if puzzle else shots.whole
        self.straightened = Value(0.0)
        self.plot = CurvePlot(view, [study.run], cost=self._cost)
        self.ball = Rider(self.plot, study.walk)
        self.triangles = [Triangle(self.plot, study.walk, step, shots.shelf, say) for step in range(WORKED)]

        self.title = Note(title, shots.heading, HEADING)
        self.rule = Equation(self._forms(), shots.aside if is_close else shots.heading, HEADING, room=6.4)
        self.rate = Note(f"α = {exact(study.run.alpha)}", self._under_the_rule, LARGE, "alpha")
        self.counter = Note(self._step_count, shots.counter, SMALL, "muted", (shots.side, 0))

    def _cost(self) -> Objective:
        cost, puzzle, share = self.study.run.objective, self.study.puzzle, self.straightened()
        return Blend(cost, puzzle.corner.objective, share) if puzzle and share else cost

    def _under_the_rule(self) -> tuple[float, float]:
        x, y = self.rule.place()
        return x, y - 0.95

    def _step_count(self) -> str:
        return self.say("step_count", step=count(self.ball.steps_done))

    def _forms(self) -> dict[str, Form]:
        say, numbers = self.say, self.study.numbers
        alpha, times = Term("α"), Term("×")
        slope = Term(say("slope_name"), "slope", "slope", is_a_word=True)
        step = Term(say("step_name"), is_a_word=True), Term("=")
        gap = Term("×", name="of"), Term(say("gap_name"), "gap", is_a_word=True)
        bend = Term(numbers.get("bend", ""), "slope", "slope")
        return {
            "rule": (Term("w", name="new"), Term("←"), Term("w", name="old"), Term("−"), alpha, times, slope),
            "step": (*step, alpha, times, slope),
            "gap": (*step, alpha, times, bend, *gap),
            "numbers": (*step, Term(exact(self.study.run.alpha), "alpha", "α"), times, bend, *gap),
            "share": (*step, Term(numbers.get("share", "")), *gap),
        }

    def moral(self) -> Note:
        return Note(self.say("moral", when="puzzle" if self.study.puzzle else ""), self._under_the_rule, LARGE, room=7)

    def go_in_close(self) -> Keys:
        return together(self.plot.look(self.shots.close, SLOW), self.rule.place.to(self.shots.aside, SLOW))

    def draw_back(self) -> Keys:
        view = self.plot.look(self.shots.whole, STEADY)
        return together(view, self.rule.place.to(self.shots.heading, STEADY), self.start_again())

    def start_again(self) -> Keys:
        return self.ball.go_back(self.study.start)

    def take(self, step: int, seconds: float) -> Keys:
        """The rise tips over, and the ball follows it."""
        return in_turn(self.triangles[step].tip_over(seconds / 2), self.ball.step_to(step + 1, seconds / 2))

    def work(self, steps: range, seconds: float) -> Keys:
        """From the triangle to the landing, with so long for each."""
        moves = (in_turn(self.triangles[step].build(0.3 * seconds), self.take(step, 0.7 * seconds)) for step in steps)
        return in_turn(*moves)

    def line_up(self) -> Keys:
        """The first goes farthest, so it leaves first."""
        return together(*(each.shelved.to(1, CALM).after(0.15 * n) for n, each in enumerate(self.triangles)))

    def light_the_bases(self) -> Keys:
        return together(*(_pulse(each.base_lit, QUICK) for each in self.triangles))

    def light_the_rises(self) -> Keys:
        return in_turn(*(_pulse(each.rise_lit, BRISK) for each in self.triangles))

    def run_on(self) -> Keys:
        """From the last triangle to the end of the run."""
        return Replay(self.study.run, self.ball, first=WORKED, seconds=SLOW)

    def play_it_all(self) -> Keys:
        run = self.study.run
        return self.plot.follow(self.ball, run, self.shots.whole, run.steps, LONG)


def _pulse(value: Value[float], seconds: float) -> Keys:
    return in_turn(value.to(1, seconds), value.to(0, seconds))


class Race:
    """The fixed stride beside descent, each in its own copy of the valley."""

    def __init__(self, cast: Cast, puzzle: Puzzle) -> None:
        self._cast, self._puzzle = cast, puzzle
        left, right = cast.shots.side_by_side(puzzle)
        self.plot = CurvePlot(left, [puzzle.rival])
        self.rival = Ball(self.plot, puzzle.rival, "run2")
        (x, y), (other, _) = left.box.at(0.5, 1), right.box.at(0.5, 1)
        self.rival_name = Note(cast.say("stride"), (x, y + 0.8), LARGE, "run2")
        self.name = Note(cast.say("descent"), (other, y + 0.8), LARGE, "ball")
        self.cost_name = Note(cast.say("cost"), left.box.at(0.5, 0.6), BODY, "cost")
        rule = Term("w", name="new"), Term("←"), Term("w"), Term("−"), Term("α"), Term("×")
        slope = Term(cast.say("slope_name"), "slope", is_a_word=True)
        self.rule = Equation({"rule": (*rule, slope)}, (other - 0.6 * cast.shots.side, y - 0.05), BODY, room=4.4)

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
        self.tangent = Tangent(plot, ball, say("slope_name"))
        self.ratios = Figure(self._paint_ratios)
        self.row = EndToEnd(plot, cast.study.walk, puzzle, say)
        self.magnification = Note(self._magnification, shots.line(1), LARGE)
        self.distance = Note(self._distance, shots.line(2), LARGE, "gap")
        self.total = Note(self._total, shots.line(1), LARGE)
        self.depth, self.all_laid = puzzle.steps_to_leave(0.01), puzzle.steps_to_leave(0.001)

    def _paint_ratios(self, pen: Pen) -> None:
        for triangle in self._cast.triangles[1:]:
            foot, _, top = triangle.on_the_shelf()
            words = f"× {self._cast.study.numbers['kept']}"
            pen.text(words, ((foot[0] + top[0]) / 2, top[1]), "slope", BODY, (0, 1))

    def _magnification(self) -> str:
        times = self._cast.plot.units[0] / self._cast.shots.close.units[0]
        return self._cast.say("magnified", times=brief(times, 2))

    def _distance(self) -> str:
        ball = self._cast.ball
        return self._cast.say("gap", size=brief(abs(ball.w - self._puzzle.bottom), 2))

    def _total(self) -> str:
        return self._cast.say("total", size=brief(self.row.covered, 4))

    def slide(self, share: float, seconds: float = STEADY) -> Keys:
        """To this share of the first gap."""
        return self._cast.ball.slide_to(self._puzzle.bottom + share * self._puzzle.gap, seconds)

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

    def lay_the_rest(self) -> Keys:
        return in_turn(self.row.laid.to(WORKED, QUICK, evenly), self.row.laid.to(self.all_laid, LONG, evenly))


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

    def bounce(self) -> Keys:
        return self.ball.step_to(len(self.triangles) + 8, 2 * SLOW)
