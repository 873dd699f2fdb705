"""The recorded line among its examples, and its misses."""

from dataclasses import replace

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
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
        self._left, right = places.safe.columns(1, 1.45, gap=0.5)
        self.heading = replace(right, left=right.left + 0.3, bottom=right.top - 1.6)
        """Over the misses, for the formulas of their averages."""
        is_explained = steps.update is MISSING_X
        self.misses = Misses(right.inset(right=1.45, top=1.75 * is_explained), self.scatter, self.line, step, say)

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
        alone = self._places.safe.inset(1.2, 1.4)
        ready = together(self.line.go_to(self._step.row, 0), self.line.misses.jump(0), self.go_to(alone, 0))
        return in_turn(ready, together(self.scatter.appear(), self.line.appear()))

    def stand_the_misses(self) -> Keys:
        return in_turn(self.go_to(self._left, STEADY), together(self.misses.appear(), self.misses.stood.to(1, SLOW)))

    def take_the_first_turn(self) -> Keys:
        w, b = (self._step.corner - self._step.here).tolist()
        return together(self.line.arrows.jump(0), self.line.nudge.to((w, b), LONG))
