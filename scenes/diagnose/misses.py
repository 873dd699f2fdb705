"""The misses of the recorded line, stood side by side so that they can be averaged."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SLOW,
    SMALL,
    Box,
    Keys,
    Pen,
    Plot,
    Scatter,
    Value,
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
    """As `stood` goes to 1, they fly here from among the examples. As `weighted` does, each is multiplied by its x.

    `averages` are the strengths of the levels that give the slopes for w and for b.
    """

    has_halo = True

    def __init__(self, box: Box, scatter: Scatter, line: Line, step: Step, say: Phrases) -> None:
        self._scatter, self._line, self._cost, self._say = scatter, line, line_of(step.cost), say
        self._box = box
        self._x = self._cost.scaled(scatter.x[:, None])[:, 0]
        misses, across = self._misses(step.here), scatter.camera.initial.window.x
        plain, weighted = (Window(across, padded([0, *each], 0.22, 0.3)) for each in (misses, misses * self._x))
        both = Window(across, padded([*plain.y, *weighted.y], 0))
        self._plain, self._weighted = self.within(box, plain), self.within(box, weighted)
        if np.ptp(both.y) < 3.5 * min(np.ptp(plain.y), np.ptp(weighted.y)):
            self._weighted = self.within(box, both)
        self._shares_a_scale = self._weighted.window == both
        self._w_is_above = np.mean(misses * self._x) > np.mean(misses)
        super().__init__(self._plain, "x", " ")
        self.example = Value(1.0)
        self.stood, self.weighted, self.averages = Value(0.0), Value(0.0), (Value(0.0), Value(0.0))

    def _misses(self, point: Array) -> Array:
        return np.asarray(self._cost.predict(point, self._scatter.x[:, None]) - self._scatter.y)

    def make_room(self) -> Keys:
        """For the weighted bars, so that they can be seen to grow."""
        return self.look(self._weighted) if self._shares_a_scale else together()

    def close_in_on(self, point: Array, weighted: bool = True) -> Keys:
        """On the plain misses that it began with, and on the weighted ones of the line at that point."""
        heights = padded([*self._plain.window.y, *(1.25 * weighted * self._misses(point) * self._x)], 0)
        self._weighted = self.within(self._box, Window(self._plain.window.x, heights))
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
        # From the right, so that none crosses another.
        flown = np.array([ease(2 * self.stood() - late) for late in np.linspace(1, 0, len(misses))])[:, None, None]
        bars = (1 - flown) * among + flown * here.clip(box.at(0, 0), box.at(1, 1))
        paint_misses(pen, bars[flown[:, 0, 0] > 0], len(misses))
        pen.segments(self.trace(self.camera().window.x, [0, 0]), "muted", 2, layer="ground")
        for name, strength in (self._say("miss"), 1 - 2 * t), (self._say("miss_times_x"), 2 * t - 1):
            pen.text(name, box.at(0, 1), "gap", BODY, (1, -0.6), ease(strength), has_halo=True)
        self._paint_example(pen, misses, here)
        self._paint_averages(pen, self._cost.gradient(point) / self._cost.data.cost_factor)

    def _paint_example(self, pen: Pen, misses: Array, bars: Array) -> None:
        """The working for the bar whose x is furthest from zero."""
        row, t = int(np.abs(self._x).argmax()), self.weighted()
        miss, x = rounded(misses[row], 3), rounded(self._x[row], 3)
        text = f"{brief(miss)} × {brief(x)}" if x >= 0 else f"{brief(miss)} × ({brief(x)})"
        tip, box = bars[row, 1], self.camera().box
        if self.example() and inside(tip, box):
            side = (-1.1 if tip[0] > box.at(0.5, 0)[0] else 1.1, 0)
            pen.text(text, tip, "gap", BODY, side, self.example() * ease(5 * t - 4), "number", has_halo=True)

    def _paint_averages(self, pen: Pen, slopes: Array) -> None:
        """Their numbers stand beside the bars, and part if the two levels meet."""
        box, (for_w, for_b) = self.camera().box, slopes
        levels = np.array([for_b + self.weighted() * (for_w - for_b), for_b])
        heights, strengths = self.at(0, levels)[:, 1], [each() for each in self.averages]
        strengths[1] *= ease(1 - 3 * self.weighted())  # It is not the average of the weighted bars.
        parting = min(strengths) * max(0.55 - abs(heights[0] - heights[1]), 0) / 2
        lifts = np.array([1, -1]) * parting * (1 if self._w_is_above else -1)
        for knob, level, height, lift, strength in zip("wb", levels, heights, lifts, strengths, strict=True):
            if strength and box.bottom - 0.1 < height < box.top + 0.1:
                pen.broken([[(box.left, height), (box.left + strength * box.width, height)]], knob, 5)
                text = brief(rounded(level, 2), 2) if abs(level) > 1e-9 else "0"
                pen.text(text, (box.right, height + lift), knob, BODY, (1, 0), ease(3 * strength - 2), "number")
        pen.text(self._say("average"), box.at(1, 1), "muted", SMALL, (0.7, -0.6), ease(3 * max(strengths) - 2))
