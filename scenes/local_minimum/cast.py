"""What appears in the film for any cost, and the moves that take several figures at once."""

from gdclips.narration import findings
from gdclips.narration.numbers import bracketed, brief, count, exact, unit_for
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    STEADY,
    Ball,
    CurvePlot,
    Equation,
    Figure,
    Form,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    Term,
    Value,
    Vector,
    Viewport,
    holding,
    in_steps_of,
    in_turn,
    rule_terms,
    together,
)
from gdmath import Trajectory

from .props import NextStep, named_tangent, tag, tangent_under
from .shots import Shots
from .study import Study, height, settling


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, is_wide = self.shots, layout.aspect == "16:9"
        self._size = HEADING if is_wide else LARGE
        self.plot = CurvePlot(shots.wide, study.runs)
        self.title, self.moral = Note(title, shots.heading, self._size), self.heading("moral")
        self.ball = Ball(self.plot, study.approach or study.runs[0])
        self.next_step = NextStep(self.plot, self.ball, say)
        self.alpha = Value(study.alpha, in_steps_of(unit_for(max(run.alpha for run in study.runs), 2)))
        self.rule = Equation(self._forms(), shots.heading, self._size)
        self.runners = {run: self.runner(run) for run in study.runs}
        kinds = {"unequal": ("global", "local"), "equal": ("global", "global"), "one": ("global",)}
        self.names = [
            tag(self.plot, w, say("minimum", when=kind), "text")
            for w, kind in zip(study.minima, kinds.get(study.kind, ("local", "local")), strict=False)
        ]

    def _forms(self) -> dict[str, Form]:

        rate = Term(lambda: exact(self.alpha()), "alpha", "α")
        slope = Term(self.say("slope_name"), "slope", "slope", is_a_word=True)
        return {
            "symbols": rule_terms(slope),
            "rate": rule_terms(slope, rate),
            "worked": rule_terms(Term(lambda: bracketed(self.next_step.readings[0]), "slope", "slope"), rate),
            "zero": rule_terms(Term("0", "slope", "slope"), rate),
        }

    def open_close_up(self) -> None:
        self.plot.camera = Value(self.shots.close)

    def hand_over(self, ball: Ball) -> Keys:
        """It takes the place of the ball that never moved."""
        return ball.take_in_hand(self.study.runs[0].points[0], 0)

    def tangent(self, run: Trajectory, step: int) -> Figure:
        return named_tangent(self.plot, float(run.points[step, 0]), self.say, 1 if step else -1)

    def tangent_under(self, ball: Ball) -> Figure:
        return tangent_under(ball, self.plot)

    def working(self, run: Trajectory, step: int) -> Figure:
        """How the length of this step comes about."""
        return Note(self._product(run, step, self.shots.wide), self.shots.subheading, LARGE)

    def _product(self, run: Trajectory, step: int, view: Viewport) -> str:
        left, right = view.seen.x
        case = "" if left < run.points[step + 1, 0] < right else "beyond"
        steepness = abs(run.gradients[step, 0])
        length = brief(run.alpha * steepness)
        return self.say("product", when=case, alpha=exact(run.alpha), steepness=brief(steepness), step=length)

    def arrow(self, run: Trajectory, step: int) -> Vector:
        """The step that comes after this one, cut short where it would leave even the farthest view."""
        (here, there), level = run.points[step : step + 2, 0], run.costs[step]
        left, right = self.shots.far(run, 2).seen.x
        return Vector(self.plot, (here, level), (min(max(there, left), right), level), "trouble")

    def step_ahead(self, run: Trajectory, step: int) -> Keys:
        """Its arrow, with the working under it."""
        here, level = run.points[step, 0], run.costs[step]
        words = self._product(run, step, self.shots.far(run, step))
        name = Note(words, lambda: (0, self.plot.at(here, level)[1] - 0.5), LARGE, "trouble")
        return together(self.arrow(run, step).grow(CALM), name.appear())

    def heading(self, key: str) -> Figure:
        return Note(self.say(key), self.shots.heading, self._size)

    def runner(self, run: Trajectory) -> Ball:
        """It turns red only after its first step, since the colour would give the ending away."""
        is_doomed = findings.in_trouble(run)
        ball: Ball = Ball(self.plot, run, lambda: "trouble" if is_doomed and ball.clock() > 1 else "ball")
        return ball

    def counter(self, ball: Ball) -> Figure:
        return Note(lambda: self.say("after", done=count(ball.steps_done)), self.shots.subheading, BODY)

    def ring(self, w: float, ink: str = "text") -> Spot:
        return Spot(self.plot, (w, height(self.study.cost, w)), ink)

    def knob_name(self) -> Figure:
        """The ball's w, on the axis under it."""

        def paint(pen: Pen) -> None:
            place = self.ball.place
            foot = place[0], self.plot.axis
            pen.dashes([[tuple(place), foot]], "w")
            pen.dots(foot, "w", 0.09)
            pen.text("w", foot, "w", LARGE, (-1, 0.8))

        return Figure(paint)

    def cost_name(self) -> Figure:
        """Beside the start of the approach, outside the valley."""
        run = self.ball.run
        outward = 1 if run.gradients[0, 0] >= 0 else -1
        w = float(run.points[0, 0])
        return Note(
            self.say("cost"), lambda: self.plot.on_curve(w) + (0.3 * outward, -0.3), LARGE, "cost", (outward, 0)
        )

    def settle(self, *balls: Ball, seconds: float = LONG) -> Keys:
        """On one clock, until the slowest looks at rest."""
        last = max(settling(ball.run) for ball in balls)
        return together(*(Replay(ball.run, ball, last=last, seconds=seconds) for ball in balls))

    def wait_at_the_bottom(self) -> Keys:
        """In place of the ball that the viewer last saw there."""
        return together(self.ball.take_in_hand(self.ball.run.points[-1], 0), self.ball.appear())

    def rewind(self) -> Keys:
        ball = self.ball
        back = ball.slide_to(ball.run.points[0], STEADY)
        return in_turn(together(back, ball.appear()), ball.let_go(), ball.trail.jump(1))

    def settle_from(self, step: int) -> Keys:
        run = self.ball.run
        return Replay(run, self.ball, first=step, last=max(settling(run), step + 1), seconds=LONG)

    def come_to_rest(self) -> Keys:
        return self.ball.step_to(self.ball.run.steps, QUICK)

    def look_at(self, run: Trajectory, seconds: float = STEADY) -> Keys:
        """The wide view, drawn back if need be to hold the run's start."""
        return self.plot.look(holding(self.shots.wide, run, 0), seconds)

    def play(self, ball: Ball) -> Keys:
        run = ball.run
        return self.plot.follow(ball, run, holding(self.shots.wide, run, 0), run.steps, LONG)

    def circle(self, ball: Ball) -> Keys:
        return ball.ring(ball.ink).grow(LONG)
