"""What appears in the film, and the moves that take several figures at once."""

from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    SMALL,
    STEADY,
    CurvePlot,
    Equation,
    Form,
    Keys,
    Layout,
    Note,
    Replay,
    Tangent,
    Term,
    Value,
    in_turn,
    rule_terms,
    together,
)
from gdmath import Objective

from .props import Blend, RidingBall, Triangle
from .shots import Shots
from .study import WORKED, Study


class Cast:
    """For any request."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_close: bool = False) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, puzzle = self.shots, study.puzzle
        view = shots.close if is_close else shots.side_by_side(puzzle)[1] if puzzle else shots.whole
        self.straightened = Value(0.0)
        self.plot = CurvePlot(view, [study.run], cost=self._cost)
        self.ball = RidingBall(self.plot, study.walk)
        self.triangles = [Triangle(self.plot, study.walk, step, shots.shelf, say) for step in range(WORKED)]
        self.can_count_the_slope = study.is_worked and shots.stretch == 1 and 0.6 < shots.close.units[0] < 2
        self.tangent = Tangent(self.plot, self.ball, say("slope_name"), base=int(self.can_count_the_slope))

        self.title = Note(title, shots.heading, HEADING)
        self.rule = Equation(self._forms(), shots.aside if is_close else shots.heading, HEADING, room=6.4)
        self.ring = self.ball.ring()
        self.rate = Note(f"α = {exact(study.run.alpha)}", self._under_the_rule, LARGE, "alpha")
        self.counter = Note(lambda: self.ball.step_count(say), shots.counter, SMALL, "muted", (shots.side, 0))

    def _cost(self) -> Objective:
        cost, puzzle, share = self.study.run.objective, self.study.puzzle, self.straightened()
        return Blend(cost, puzzle.corner.objective, share) if puzzle and share else cost

    def _under_the_rule(self) -> tuple[float, float]:
        x, y = self.rule.place()
        return x, y - 0.95

    def _forms(self) -> dict[str, Form]:
        say, numbers = self.say, self.study.numbers
        alpha, times = Term("α"), Term("×")
        slope = Term(say("slope_name"), "slope", "slope", is_a_word=True)
        step = Term(say("step_name"), name="step", is_a_word=True), Term("=")
        gap = Term("×", name="of"), Term(say("gap_name"), "gap", is_a_word=True)
        bend = Term(numbers.get("bend", ""), "slope", "slope")
        return {
            "rule": rule_terms(slope),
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

    def point_at_the_ball(self) -> Keys:
        return in_turn(self.ring.grow(), self.ring.leave().after(QUICK))

    def point_meanwhile(self, *terms: str, after: float) -> Keys:
        return self.rule.point_at(*terms, seconds=STEADY).after(after)

    def count_the_slope(self) -> Keys:
        """On a base of 1, if that fits the picture."""
        tangent = self.tangent
        return in_turn(tangent.across.to(1, QUICK), tangent.up.to(1, QUICK), tangent.named.to(1, BRISK))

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
        return together(*(each.base_lit.pulse(QUICK) for each in self.triangles))

    def light_the_rises(self) -> Keys:
        moves = (together(each.rise_lit.pulse(BRISK), each.slope_named.to(1, BRISK)) for each in self.triangles)
        return in_turn(*moves)

    def run_on(self) -> Keys:
        """From the last triangle to the end of the run."""
        return Replay(self.study.run, self.ball, first=WORKED, seconds=SLOW)

    def play_it_all(self) -> Keys:
        run = self.study.run
        return self.plot.follow(self.ball, run, self.shots.whole, run.steps, LONG)
