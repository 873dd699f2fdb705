"""How the slopes are measured: each knob is nudged, and the contours that it crosses are counted."""

import contourpy
import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import LARGE, LONG, Figure, Keys, Pen, Region, Surface, Value, ease, evenly
from gdmath.objective import Array

from .study import Step
from .tables import signed

_MOST_CONTOURS = 90
"""On either side of the start."""


class Nudges(Figure):
    """`made` is how much of each knob's nudge has been made, and `pair` lights two neighbouring contours."""

    def __init__(self, ground: Surface, step: Step, say: Phrases) -> None:
        super().__init__()
        self._ground, self._step, self._say = ground, step, say
        self.made, self.named, self.pair = (Value(0.0), Value(0.0)), Value(1.0), Value(0.0)

    def make(self, index: int) -> Keys:
        return self.made[index].to(1, LONG, evenly)

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        ground, step, seen = self._ground, self._step, self._ground.camera().seen
        level = float(step.cost.cost(step.here))
        points, costs = Region(step.cost, seen.x, seen.y).grid(21)
        tracer = contourpy.contour_generator(points[..., 0], points[..., 1], (costs - level) / step.drop)
        for number in range(-_MOST_CONTOURS, _MOST_CONTOURS):
            for line in tracer.lines(number):
                lit = self.pair() * (number in (0, -1))
                pen.segments(ground.path(np.asarray(line)), "cost", 2 + 4 * lit, 0.45 + 0.55 * lit, "ground")
        outward = np.copysign(1, step.ours)
        apart, place = self._say("apart", value=brief(step.drop)), ground.locate(step.here) + (0.6 * outward[0], 0)
        pen.text(apart, place, "text", LARGE, (outward[0], 0), self.pair(), has_halo=True)
        for index, (nudge, made, change) in enumerate(zip(step.nudges, self.made, step.changes, strict=True)):
            self._paint_crossings(pen, index, nudge, made(), change)

    def _paint_crossings(self, pen: Pen, index: int, nudge: Array, made: float, change: float) -> None:
        step, contours = self._step, abs(change) / self._step.drop
        crossed = np.arange(1, int(made * contours + 0.02) + 1)
        pen.dots(self._ground.locate(step.here + np.outer(crossed / contours, nudge)), "text", 0.075, self.named())
        so_far = change if made == 1 else np.copysign(len(crossed) * step.drop, change)
        text = f"{self._say('cost_word')} {signed(so_far) if so_far else brief(0)}"
        outward = np.copysign(1, step.ours)
        side, strength = (outward[0], 0), self.named() * ease(10 * made)
        tip, middle = self._ground.locate(step.here + np.outer([1, 0.5], nudge))
        pen.text(
            text, tip + (0.15 * outward[0], -0.25 * index * outward[1]), "text", LARGE, side, strength, has_halo=True
        )
        knob, side = "wb"[index], (-1.2 * outward[0], 0) if index else (0, -1.2 * outward[1])
        pen.text(knob, middle, knob, LARGE, side, strength, has_halo=True)
