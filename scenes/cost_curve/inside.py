"""What only a model with two knobs can show: its line, its bowl, and a ball behind each curve."""

from collections.abc import Sequence
from dataclasses import replace

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    QUICK,
    STEADY,
    Figure,
    FittedLine,
    Keys,
    Note,
    Pen,
    Scatter,
    Value,
    Window,
    padded,
    together,
)

from .bowl import RoundBowl, TiedBall
from .charts import Curve
from .shots import Shots
from .study import Study


class Inside:
    def __init__(self, study: Study, shots: Shots, say: Phrases, healthy: Curve, curves: Sequence[Curve]) -> None:
        self._study, self._shots = study, shots
        self.bowl = RoundBowl(shots.right, study)
        self.side_on = self.bowl.beside(shots.beside, shots.right)
        self.balls = {curve: TiedBall(self.bowl, curve) for curve in curves}
        self.hand = Curve(healthy.chart, study.healthy, 0, "cost")
        self.held_ball = TiedBall(self.bowl, self.hand)

        self.scatter = Scatter(shots.model, study.healthy, say)
        self.line = FittedLine(self.scatter, self.hand)
        x, y = shots.readings
        self.tilt = Note(lambda: f"w = {brief(self.hand.point[0])}", (x + 0.8, y), BODY, "w", (1, 0))
        self.height = Note(lambda: f"b = {brief(self.hand.point[1])}", (x + 4, y), BODY, "b", (1, 0))
        corner = shots.right.left + 1, shots.band.at(0, 0.5)[1]
        self.cost = Note(lambda: f"{say('cost')} = {brief(self.hand.cost)}", corner, BODY, "cost", (1, 0))
        self.reach = Value(0.0)
        """Of the step's arrow, as a share of the first step of the run that climbs."""
        self.step = Figure(self._paint_step)

    def _paint_step(self, pen: Pen) -> None:
        here, there = self._study.climber.points[:2]
        tail = self.held_ball.place
        across = self.bowl.locate(self._study.in_the_bowl(here + self.reach() * (there - here)))[0]
        pen.line([tuple(tail), (across - 0.1, tail[1])], "background", 14, 0.5)
        pen.arrow(tail, (across, tail[1]), "text", 0.08)

    def show_the_model(self) -> Keys:
        held = self.hand.take_in_hand(self._study.healthy.points[0], 0), self.held_ball.tied.jump(0)
        return together(*held, self.line.misses.jump(0), self.scatter.appear(STEADY))

    def try_setting(self, index: int, seconds: float = STEADY) -> Keys:
        return self.hand.slide_to(self._study.tries[index], seconds)

    def show_the_bowl(self) -> Keys:
        """The scatter gains room at its foot, where the name of its axis now goes."""
        window = self.scatter.camera.initial.window
        narrow = Scatter.within(self._shots.model_beside, Window(window.x, padded(window.y, 0.1, 0)))
        narrow = replace(narrow, area=narrow.box.inset(bottom=0.11 * narrow.box.height))
        shown = together(self.bowl.appear(STEADY), self.held_ball.appear(STEADY), self.cost.appear(STEADY))
        return together(self.scatter.look(narrow, STEADY), shown.after(QUICK))

    def put_the_model_away(self) -> Keys:
        return together(*(each.leave() for each in (self.scatter, self.line, self.tilt, self.height, self.cost)))

    def show(self, curve: Curve) -> Keys:
        others = (ball for each, ball in self.balls.items() if each is not curve)
        return together(*(each.leave() for each in (*others, self.held_ball, self.step)), self.balls[curve].appear())
