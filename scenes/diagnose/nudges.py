"""How the slopes are measured: each knob is nudged, and the contours that it crosses are counted."""

import contourpy
import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, LONG, Figure, Keys, Pen, Region, Surface, Value, Viewport, ease, evenly

from .study import Step
from .tables import signed

_MOST_CONTOURS = 150
"""On either side of the start."""


class Nudges(Figure):
    """`made` is how much of each knob's nudge has been made, and `pair` lights two neighbouring contours."""

    def __init__(self, ground: Surface, close: Viewport, step: Step, say: Phrases) -> None:
        super().__init__()
        self._ground, self._close, self._step, self._say = ground, close, step, say
        self.made, self.named, self.pair = (Value(0.0), Value(0.0)), Value(1.0), Value(0.0)

    def make(self, index: int) -> Keys:
        return self.made[index].to(1, LONG, evenly)

    def paint(self, pen: Pen) -> None:
        self._paint_contours(pen)
        outward = np.copysign(1, self._step.ours)
        apart, start = self._say("apart", value=brief(self._step.drop)), self._ground.locate(self._step.here)
        pen.text(apart, start + (0.8 * outward[0], 0), "text", LARGE, (outward[0], 0), self.pair(), has_halo=True)
        for index, made in enumerate(self.made):
            if made():
                self._paint_nudge(pen, index, made())

    @np.errstate(all="ignore")
    def _paint_contours(self, pen: Pen) -> None:
        """As the camera closes in, two more fade in between each pair."""
        ground, step, seen = self._ground, self._step, self._ground.camera().seen
        triplings, part = divmod(max(round(np.log(self._close.units[0] / ground.units[0]) / np.log(3), 6), 0), 1)
        points, costs = Region(step.cost, seen.x, seen.y).grid(61)
        heights = (costs - step.cost.cost(step.here)) / (step.drop * 3**triplings)
        tracer = contourpy.contour_generator(points[..., 0], points[..., 1], heights)
        for number in range(-_MOST_CONTOURS, _MOST_CONTOURS):
            lit, strength = self.pair() * (number in (0, -1)), ease(1 - 1.5 * part) if number % 3 else 1
            for line in tracer.lines(number) if strength else ():
                path = ground.path(np.asarray(line))
                pen.segments(path, "cost", 2 + 4 * lit, strength * (0.6 + 0.4 * lit), "ground")

    def _paint_nudge(self, pen: Pen, index: int, made: float) -> None:
        step, knob, outward = self._step, "wb"[index], np.copysign(1, self._step.ours)
        nudge, change = step.nudges[index], float(step.changes[index])
        start, middle, head, tip = self._ground.locate(step.here + np.outer([0, 0.5, made, 1], nudge))
        pen.arrow(start, head, knob, 0.07)
        contours = abs(change) / step.drop
        crossed = np.arange(1, int(made * contours + 0.05) + 1) / contours
        pen.dots(start + np.outer(crossed, tip - start), "text", 0.085, self.named())

        side = (-1.15 * outward[0], 0) if index else (0, -1.3 * outward[1])
        strength = self.named() * ease(8 * made)
        pen.text(f"{knob} {signed(nudge[index])}", middle, knob, BODY, side, strength, has_halo=True)
        if len(crossed) or made == 1:
            so_far = brief(abs(change) if made == 1 else len(crossed) * step.drop, step.digits)
            text = self._say("cost_changes", when="falls" if change <= 0 else "rises", value=so_far)
            place = tip + (0.15 * outward[0], -0.25 * index * outward[1])
            pen.text(text, place, "text", BODY, (outward[0], 0), self.named(), has_halo=True)
