"""The recorded line among its examples, and its misses."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    CALM,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Box,
    Guide,
    Keys,
    Plot,
    Scatter,
    Value,
    in_turn,
    together,
)
from gdmath.diagnosis.mistakes import MISSING_X
from gdmath.models.regression import line_of

from .misses import Misses
from .recorded import Line
from .shots import Places, holding_the_line
from .study import Step, Study


class Model:
    def __init__(self, study: Study, step: Step, places: Places, clock: Value[float], say: Phrases) -> None:
        self._step, self._places, steps = step, places, study.steps
        self.scatter = Scatter(places.halves[1], steps.tuning.followed, say)
        self.line = Line(self.scatter, steps.cost, steps.points, clock)
        self.home = self.scatter.camera.initial
        self.far = holding_the_line(self.home, line_of(steps.cost), steps.points.values)
        ends = np.array(self.home.seen.x)
        best = line_of(steps.cost).predict(np.asarray(study.bottom), ends[:, None])
        self.best = Guide(self.scatter, np.c_[ends, best], is_dashed=True).named(say("best"), (-1, 0.8))
        self._under_the_code = places.safe.inset(right=0.4, top=1.45 * (steps.update is MISSING_X))
        box = Plot.within(self._under_the_code.inset(right=2.6), self.home.window).box
        self.misses = Misses(box, self.scatter, self.line, step, say)

    def go_to(self, box: Box, seconds: float = CALM) -> Keys:
        return self.scatter.look(Plot.within(box, self.home.window), seconds)

    def nudge(self, index: int, seconds: float = CALM) -> Keys:
        w, b = self.line.nudges
        return together(self.line.arrows.jump(1), self.line.nudge.to((0, b) if index else (w, 0), seconds))

    def settle(self, seconds: float = QUICK) -> Keys:
        return together(self.line.nudge.to((0, 0), seconds), self.line.arrows.to(0, seconds))

    def rock(self, index: int) -> Keys:
        return in_turn(self.nudge(index, STEADY), self.line.nudge.to((0, 0), STEADY))

    def return_at_the_step(self) -> Keys:
        alone = self._places.safe.inset(right=0.4)
        ready = together(self.line.go_to(self._step.row, 0), self.line.misses.jump(0), self.go_to(alone, 0))
        return in_turn(ready, together(self.scatter.appear(), self.line.appear()))

    def make_room_for_the_code(self) -> Keys:
        return self.go_to(self._under_the_code, STEADY)

    def swing_again(self) -> Keys:
        return in_turn(self.line.nudge.to((0, 0), QUICK), self.nudge(0, SLOW))

    def level_the_misses(self, seconds: float = SLOW) -> Keys:
        """The examples and the line fade, and leave their misses behind."""
        misses = self.misses
        handed = together(misses.axes.jump(0), misses.appear(0), self.line.misses.jump(0))
        faded = together(self.scatter.leave(), self.line.leave())
        return in_turn(handed, together(faded, misses.stood.to(1, seconds), misses.axes.to(1).after(QUICK)))

    def put_the_misses_back(self) -> Keys:
        misses = self.misses
        cleared = together(misses.average.to(0, BRISK), misses.checked.to(0, BRISK), misses.axes.to(0, QUICK))
        back = together(misses.stood.to(0, CALM), together(self.scatter.appear(), self.line.appear()).after(QUICK))
        return in_turn(
            self.go_to(self._under_the_code, 0),
            together(cleared, back),
            together(self.line.misses.jump(1), misses.leave(0)),
        )

    def take_the_first_turn(self) -> Keys:
        w, b = (self._step.corner - self._step.here).tolist()
        return together(self.line.arrows.jump(0), self.line.nudge.to((w, b), LONG))
