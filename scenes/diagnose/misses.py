"""The misses of the recorded line, stood side by side so that they can be averaged."""

from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SLOW,
    Box,
    Keys,
    Pen,
    Plot,
    Scatter,
    Value,
    Viewport,
    Window,
    ease,
    inside,
    padded,
    together,
)
from gdmath.models.regression import line_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded

from .recorded import Line, paint_misses
from .study import Step


class Misses(Plot):
    """As `stood` goes to 1, they slide onto one level. As `weighted` does, each is multiplied by its x.

    `average` is how much of their average has been drawn, and `checked` shows the measured slope beside it.
    """

    has_halo = True

    def __init__(self, box: Box, scatter: Scatter, line: Line, step: Step, say: Phrases) -> None:
        self._scatter, self._line, self._cost, self._say = scatter, line, line_of(step.cost), say
        self._x = line.inputs
        misses, across = self._misses(step.here), scatter.camera.initial.window.x
        plain, weighted = (Window(across, padded([0, *each], 0.16, 0.2)) for each in (misses, misses * self._x))
        both = Window(across, padded([*plain.y, *weighted.y], 0))
        self._plain, self._weighted = Viewport(box, plain, box), Viewport(box, weighted, box)
        if np.ptp(both.y) < 3.5 * min(np.ptp(plain.y), np.ptp(weighted.y)):
            self._weighted = Viewport(box, both, box)
        self._shares_a_scale = self._weighted.window == both
        self._measured = self._cost.gradient(step.here)
        super().__init__(self._plain, "x", " ")
        self.stood, self.weighted, self.average, self.checked = (Value(0.0) for _ in range(4))
        self.example = Value(1.0)

    def _misses(self, point: Array) -> Array:
        return np.asarray(self._cost.predict(point, self._scatter.x[:, None]) - self._scatter.y)

    def make_room(self) -> Keys:
        """For the weighted bars, so that they can be seen to grow."""
        return self.look(self._weighted) if self._shares_a_scale else together()

    def close_in_on(self, point: Array, weighted: bool = True) -> Keys:
        """On the plain misses that it began with, and on the weighted ones of the line at that point."""
        heights = padded([*self._plain.window.y, *(1.25 * weighted * self._misses(point) * self._x)], 0)
        self._weighted = replace(self._plain, window=Window(self._plain.window.x, heights))
        return self.look(self._weighted, SLOW)

    def weigh(self, share: int, seconds: float = SLOW) -> Keys:
        view = self._weighted if share or self._shares_a_scale else self._plain
        return together(self.weighted.to(share, seconds), self.look(view, seconds))

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        scatter, point, t, box = self._scatter, self._line.point, self.weighted(), self.camera().box
        misses = self._misses(point)
        among = np.stack([scatter.at(scatter.x, scatter.y), scatter.at(scatter.x, scatter.y + misses)], axis=1)
        here = np.stack([self.at(scatter.x, 0), self.at(scatter.x, misses * (1 + t * (self._x - 1)))], axis=1)
        flown = np.array([ease(1.5 * self.stood() - late) for late in np.linspace(0, 0.5, len(misses))])[:, None, None]
        bars = (1 - flown) * among + flown * here.clip(box.at(0, 0), box.at(1, 1))
        paint_misses(pen, bars, len(misses))
        pen.segments(self.trace(self.camera().window.x, [0, 0]), "muted", 2, self.axes(), "ground")
        for name, strength in (self._say("miss"), 1 - 2 * t), (self._say("miss_times_x"), 2 * t - 1):
            pen.text(name, box.at(0, 1), "gap", BODY, (1, -0.6), self.axes() * ease(strength), has_halo=True)
        self._paint_example(pen, misses, here)
        self._paint_average(pen, float(np.mean(misses * (1 + t * (self._x - 1)))))

    def _paint_example(self, pen: Pen, misses: Array, bars: Array) -> None:
        """The working for the bar whose x is furthest from zero."""
        row, t = int(np.abs(self._x).argmax()), self.weighted()
        miss, x = rounded(misses[row], 3), rounded(self._x[row], 3)
        text = f"{brief(miss)} × {brief(x)}" if x >= 0 else f"{brief(miss)} × ({brief(x)})"
        tip, box = bars[row, 1], self.camera().box
        if self.example() and inside(tip, box):
            side = (-1.1 if tip[0] > box.at(0.5, 0)[0] else 1.1, 0)
            pen.text(text, tip, "gap", BODY, side, self.example() * ease(5 * t - 4), "number", has_halo=True)

    def _paint_average(self, pen: Pen, level: float) -> None:
        box, strength, height = self.camera().box, self.average(), self.at(0, level)[1]
        if not strength or not box.bottom - 0.1 < height < box.top + 0.1:
            return
        pen.broken([[(box.left, height), (box.left + strength * box.width, height)]], "slope", 6)
        number, shown = brief(level, 2) if abs(level) > 1e-9 else "0", ease(3 * strength - 2)
        pen.text(self._say("average", value=number), (box.right, height), "slope", BODY, (1, 0), shown)
        measured = self._say("measured", value=brief(self._measured[int(self.weighted() < 0.5)], 2))
        pen.text(measured, (box.right, height - 0.6), "text", BODY, (1, 0), shown * self.checked())
