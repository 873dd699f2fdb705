"""What appears in the film for any cost, and the moves that take several figures at once."""

import math

from gdclips.narration import findings
from gdclips.narration.numbers import brief, count, exact, unit_for
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    RUN_INKS,
    SLOW,
    STEADY,
    Ball,
    Equation,
    Figure,
    Keys,
    Layout,
    Length,
    Note,
    Pen,
    Span,
    Value,
    Viewport,
    Walk,
    holding,
    in_steps_of,
    in_turn,
    together,
)
from gdmath import Trajectory
from gdmath.studies.choices import rounded

from . import formulas
from .props import GAP_ROW, SlopeLaidOut, plumb_line
from .ruled_plot import RuledPlot
from .shots import JUMPS, Shots
from .study import Study, Valley, manner


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.layout, self.say = study, layout, say
        self.shots = Shots(study, layout)
        self.alpha = Value(study.example.alpha, in_steps_of(unit_for(self.top, 4)))
        self.start, self.steepness = Value(study.start), Value(1.0, in_steps_of(0.01))
        self.inks = inks_of(study.runs)

        self.seen = Value(0.0), Value(0.0)
        """How far to the left and to the right of the start the ground is lit."""
        self.plot = RuledPlot(self.shots.wide, study.runs, cost=lambda: self.run().objective, lit=self._lit)
        walk = Walk(self.plot, self.run, say, self._ink, base=int(study.can_count_the_slope))
        self.ball, self.tangent = walk.ball, walk.tangent
        self.ball.hand.between = in_steps_of(unit_for(study.valley.gap if study.valley else self.reach, 3))
        self.runners = {run: Ball(self.plot, run, self.inks[run]) for run in study.runs}
        self.plot.balls += self.ball, *self.runners.values()

        self.heading = 0, layout.safe.top - 0.45 - 0.1 * max(layout.safe.height - 7.2, 0)
        self.title = Note(title, self.heading, HEADING)
        self.rule = Equation(formulas.rule(say, study.example.alpha), self.heading, HEADING)
        self.start_name, self.names = Figure(self._name_the_start), [*map(self._name_of, study.runs)]
        self.cost_name = Figure(self._name_the_cost)
        self.laid_out = SlopeLaidOut(self.plot, study.start)
        self.plumb_line = plumb_line(self.ball, GAP_ROW)
        self.shrunk = Value(0.0 if study.can_count_the_slope else 1.0)
        self.step = Length(self.plot, self.start, self._step, GAP_ROW, "text", self._sum, is_an_arrow=True)

    @property
    def top(self) -> float:
        """Of the dial."""
        valley = self.study.valley
        return 1.25 * valley.stops.edge if valley else 1.1 * max(run.alpha for run in self.study.runs)

    @property
    def reach(self) -> float:
        left, right = self.shots.wide.window.x
        return right - left

    @property
    def overview(self) -> Viewport:
        """With the run that climbs as far as it is shown again."""
        wide = self.shots.wide
        if self.study.puzzle != "climbs":
            return wide
        return holding(wide, self.study.climber, self.shots.jumps_in_proportion(self.study.climber))

    def run(self) -> Trajectory:
        return self.study.run_at(self.alpha(), self.start(), self.steepness())

    def _ink(self) -> str:
        """A run keeps its colour, wherever the dial comes back to it."""
        valley = self.study.valley
        if valley and valley.multiplier(self.alpha(), self.steepness()) < -1.01:
            # Until the steeper valley's run begins, its colour would give the answer away.
            return "trouble" if self.steepness() == 1 or self.ball.clock() else "ball"
        own = (ink for run, ink in self.inks.items() if run.alpha == self.alpha() and self.steepness() == 1)
        return next(own, "ball") if self.alpha() != self.study.example.alpha else "ball"

    def _lit(self) -> Span:
        return self.study.start - self.seen[0](), self.study.start + self.seen[1]()

    def light(self, left: float, right: float, seconds: float = STEADY) -> Keys:
        return together(self.seen[0].to(left, seconds), self.seen[1].to(right, seconds))

    def feel_underfoot(self) -> Keys:
        return together(self.plot.dark.to(1), self.light(self.reach / 30, self.reach / 30))

    def give_the_rate(self) -> Keys:
        """Unless the whole rule already stands there."""
        return self.rule.turn_into("value", QUICK) if self.study.can_count_the_slope else together()

    def _step(self) -> float:
        example = self.study.example
        return -self.study.slope * (1 + self.shrunk() * (example.alpha - 1))

    def _sum(self, length: float) -> str:
        size = abs(self.study.slope)
        equals = "=" if math.isclose(rounded(size, 3), size) else "≈"
        return f"{exact(self.study.example.alpha)} × {brief(size)} {equals} {brief(abs(length))}"

    def _outward(self, w: float) -> float:
        return 1 if self.plot.slope_at(w) >= 0 else -1

    def _name_the_start(self, pen: Pen) -> None:
        start, outward = self.study.start, self._outward(self.study.start)
        pen.text(self.say("start_name"), self.plot.on_curve(start) + (0.25 * outward, -0.1), "w", BODY, (outward, -0.6))

    def _name_the_cost(self, pen: Pen) -> None:
        """Beside the curve above the start, or else in a corner that the curve leaves free."""
        plot, safe, start, name = self.plot, self.layout.safe, self.study.start, self.say("cost")
        w = start + 0.075 * self.reach * self._outward(start)
        outward = self._outward(w)
        x, y = plot.on_curve(w).tolist()
        places = [(safe.at(0, 0.85), (1.0, 0.0)), (safe.at(0, 0.97), (1, 0)), (safe.at(1, 0.97), (-1, 0))]
        if y - plot.on_curve(start)[1] > 0.7:  # Any lower, and the start's name would be in the way.
            places.insert(0, ((x + 0.2 * outward, y - 0.1), (outward, -0.6)))
        at, side = next((each for each in places if plot.is_clear_for(name, *each)), places[0])
        pen.text(name, at, "cost", BODY, side)

    def _name_of(self, run: Trajectory) -> Figure:
        """In a row across the top, each after a ball of its colour, unless the three usual places are free."""
        number, runs = self.study.runs.index(run), self.study.runs
        text, ink = f"α = {exact(run.alpha)}", self.inks[run]
        manners = [manner(each) for each in runs]
        valley = self.study.valley
        is_usual = len(set(manners)) == len(runs) and set(manners) <= {"crawls", "drops", "climbs"}

        def paint(pen: Pen) -> None:
            if is_usual and valley and not valley.is_close_up and self.study.example.objective.is_quadratic:
                at, side = self._head_of(run, valley)
            else:
                at, side = self.layout.safe.at(0.5 + 0.2 * (number - (len(runs) - 1) / 2), 0.96), (0, 0)
            pen.text(text, at, ink, LARGE if len(text) < 11 else BODY, side, style="number")

        return Figure(paint)

    def _head_of(self, run: Trajectory, valley: Valley) -> tuple[tuple[float, float], tuple[float, float]]:
        way = 1 if valley.gap > 0 else -1
        if manner(run) == "crawls":
            x, y = self.plot.on_curve(float(run.points[min(run.steps, 6), 0]))
            return (x + 0.5 * way, max(y - 0.2, self.plot.axis + 0.45)), (way, 0)
        if manner(run) == "drops":
            x, y = self.plot.at(valley.bottom, (run.costs[0] + run.objective.cost(run.verdict.minimum)) / 2)  # type: ignore[arg-type]
            return (x - 0.6 * way, y), (0, 0)
        x, y = self.plot.at(valley.bottom, run.costs[0])
        return (x, y), (0, 1)

    def runners_up_to(self, run: Trajectory) -> list[Ball]:
        return list(self.runners.values())[: self.study.runs.index(run) + 1]

    def show(self, run: Trajectory) -> Keys:
        """In the opening. Its steps are counted unless its sentence is a plain one."""
        ball = self.runners[run]
        if not manner(run):
            return together(
                self.counter(ball).appear(), self.plot.follow(ball, run, self.shots.wide, run.steps, 2 * SLOW)
            )
        if manner(run) == "climbs":
            return self.plot.follow(ball, run, self.shots.wide, JUMPS, JUMPS * CALM)
        return self.plot.follow(ball, run, self.shots.wide, run.steps, SLOW)

    def show_again(self, run: Trajectory) -> Keys:
        ball, jumps = self.runners[run], self.shots.jumps_in_proportion(run)
        return in_turn(ball.go_back(self.study.start, QUICK), self.plot.follow(ball, run, self.shots.wide, jumps, SLOW))

    def counter(self, ball: Ball) -> Figure:
        at = 0, self.layout.safe.top - 0.35
        return Note(lambda: self.say("after", done=count(ball.steps_done)), at, BODY, ball.ink)

    def slide_down_to_the_foot(self) -> Keys:
        return together(self.ball.take_in_hand(self.study.start, 0), self.ball.slide_to(self.study.foot, LONG))

    def moral(self, line: str, case: str = "") -> Figure:
        height = self.layout.safe.top - (0.35 if line == "moral" else 0.9)
        return Note(self.say(line, when=case), (self.shots.beside_the_chart.box.at(0.54, 0)[0], height), BODY)


def inks_of(runs: tuple[Trajectory, ...]) -> dict[Trajectory, str]:
    """The first run that is in trouble is red."""
    troubled = next((run for run in runs if findings.in_trouble(run)), None)
    others = iter(RUN_INKS)
    return {run: "trouble" if run is troubled else next(others) for run in runs}
