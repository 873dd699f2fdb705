"""What only a model with two knobs can show: its line, its bowl, and a ball behind each curve."""

from collections.abc import Sequence
from dataclasses import replace

from gdclips.narration.numbers import count, tick_labels
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    CALM,
    LARGE,
    LONG,
    QUICK,
    SMALL,
    STEADY,
    Box,
    Figure,
    FittedLine,
    Keys,
    Note,
    Pen,
    Scatter,
    Value,
    Viewport,
    Window,
    padded,
    together,
    width_of,
)
from gdclips.stage.ticks import ticks_like

from .bowl import Bowl, TiedBall
from .charts import Curve
from .shots import Shots
from .study import Study, decimal


class Inside:
    def __init__(self, study: Study, shots: Shots, say: Phrases, healthy: Curve, curves: Sequence[Curve]) -> None:
        self._study, self._shots, self._say, self._healthy = study, shots, say, healthy
        self.bowl = Bowl(shots.bowl, study)
        self.side_on = self.bowl.beside(shots.beside, shots.right)
        self.balls = {curve: TiedBall(self.bowl, curve) for curve in curves}
        self.hand = Curve(healthy.chart, study.healthy, 0, "cost")
        self.held_ball = TiedBall(self.bowl, self.hand)

        self.scatter = Scatter(shots.model, study.healthy, say)
        self.scatter.camera = Value(_with_room_for_numbers(shots.model, self.scatter.camera().window))
        self.line = FittedLine(self.scatter, self.hand)
        x, y = shots.readings
        self.tilt = Note(say("tilt"), (x + 0.8, y), LARGE, "w", (1, 0))
        self.height = Note(say("height"), (x + 3.8, y), LARGE, "b", (1, 0))
        self.reach = Value(0.0)
        """Of the step's arrow, as a share of the first step of the run that climbs."""
        self.step, self.progress = Figure(self._paint_step), Figure(self._paint_progress)

    def _paint_step(self, pen: Pen) -> None:
        here, there = self._study.climber.points[:2]
        tail = self.held_ball.place
        across = self.bowl.locate(self._study.in_the_bowl(here + self.reach() * (there - here)))[0]
        pen.line([tuple(tail), (across - 0.1, tail[1])], "background", 14, 0.5)
        pen.arrow(tail, (across, tail[1]), "text", 0.08)

    def _paint_progress(self, pen: Pen) -> None:
        done, body = self._healthy.steps_done, self._shots.body
        pen.text(self._say("step_count", step=count(done)), body.at(0, 0.15), "muted", LARGE, (1, 0))
        pen.text(f"J = {decimal(self._study.run.costs[done], 2)}", body.at(0, 0.04), "cost", LARGE, (1, 0))
        bottom = self.bowl.at(0, 0)
        pen.ring(bottom, "text", 0.24)
        pen.text(self._say("lowest"), bottom + (0, -0.25), "text", BODY, (0, -1), has_halo=True)

    def show_the_model(self) -> Keys:
        held = self.hand.take_in_hand(self._study.healthy.points[0], 0), self.held_ball.tied.jump(0)
        return together(*held, self.line.misses.jump(0), self.scatter.appear(STEADY))

    def try_setting(self, index: int, seconds: float = STEADY) -> Keys:
        return self.hand.slide_to(self._study.tries[index], seconds)

    def show_the_bowl(self) -> Keys:
        """The scatter gains room at its foot, where the name of its axis now goes."""
        window = self.scatter.camera.initial.window
        narrow = _with_room_for_numbers(self._shots.model_beside, Window(window.x, padded(window.y, 0.1, 0)))
        narrow = replace(narrow, area=narrow.box.inset(bottom=0.11 * narrow.box.height))
        shown = together(self.bowl.appear(STEADY), self.held_ball.appear(STEADY))
        return together(self.scatter.look(narrow, STEADY), shown.after(QUICK))

    def put_the_model_away(self) -> Keys:
        return together(*(each.leave() for each in (self.scatter, self.line, self.tilt, self.height)))

    def show(self, curve: Curve) -> Keys:
        others = (ball for each, ball in self.balls.items() if each is not curve)
        return together(*(each.leave() for each in (*others, self.held_ball, self.step)), self.balls[curve].appear())

    def look_back(self) -> Keys:
        """To the picture in which the healthy run seemed to have finished."""
        healthy = self._healthy
        back = healthy.chart.look(self._shots.beside), healthy.clock.to(healthy.last, CALM)
        shown = together(self.bowl.appear(STEADY).after(QUICK), self.balls[healthy].appear().after(CALM))
        return together(*back, shown)

    def walk_round(self, step: int) -> Keys:
        healthy = self._healthy
        gone = healthy.chart.leave(), healthy.leave(), self.balls[healthy].tied.to(0, QUICK)
        view = self.bowl.lengthwise(self._shots.body, step)
        return together(*gone, healthy.step_to(step), self.bowl.look(view, 2 * LONG))

    def creep(self) -> Keys:
        return self._healthy.clock.to(self._study.run.steps, LONG, _gathering_speed)


def _with_room_for_numbers(box: Box, window: Window) -> Viewport:
    """A plot's own margin is too narrow for such as 4.9998."""
    low, high = window.y
    widest = max(width_of(text, SMALL) for text in tick_labels(ticks_like(window.y, (high - low) / 9)))
    return Scatter.within(box.inset(left=max(widest - 0.7, 0)), window)


def _gathering_speed(t: float) -> float:
    """At a steady beat, all that can be seen of the creeping would be over at once."""
    return t * t * t
