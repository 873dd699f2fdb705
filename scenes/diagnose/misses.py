"""The misses of the recorded line, stood side by side so that they can be averaged."""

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
    Window,
    ease,
    inside,
    padded,
    together,
)
from gdmath.models.regression import line_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded

from .recorded import Line
from .study import Step


class Misses(Plot):
    """As `stood` goes to 1, they fly here from among the examples. As `weighted` does, each is multiplied by its x.

    `averages` are the strengths of the levels that give the slopes for w and for b.
    """

    has_halo = True

    def __init__(self, box: Box, scatter: Scatter, line: Line, step: Step, say: Phrases) -> None:
        self._scatter, self._line, self._cost, self._say = scatter, line, line_of(step.cost), say
        self._x = self._cost.scaled(scatter.x[:, None])[:, 0]
        misses, across = self._misses(step.here), scatter.camera.initial.window.x
        plain, weighted = (Window(across, padded([0, *each], 0.1, 0.3)) for each in (misses, misses * self._x))
        both = Window(across, padded([*plain.y, *weighted.y], 0))
        share_a_scale = np.ptp(both.y) < 3.5 * min(np.ptp(plain.y), np.ptp(weighted.y))
        self._views = [self.within(box, both if share_a_scale else each) for each in (plain, weighted)]
        super().__init__(self._views[0], "x", " ")
        self.stood, self.weighted, self.averages = Value(0.0), Value(0.0), (Value(0.0), Value(0.0))

    def _misses(self, point: Array) -> Array:
        return np.asarray(self._cost.predict(point, self._scatter.x[:, None]) - self._scatter.y)

    def weigh(self, share: int, seconds: float = SLOW) -> Keys:
        return together(self.weighted.to(share, seconds), self.look(self._views[share], seconds))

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
        pen.segments(bars[flown[:, 0, 0] > 0], "gap", float(np.clip(170 / len(misses), 2, 10)))
        pen.segments(self.trace(self.camera().window.x, [0, 0]), "muted", 2, layer="ground")
        for name, strength in (self._say("miss"), 1 - 2 * t), (self._say("miss_times_x"), 2 * t - 1):
            pen.text(name, box.at(0, 1), "gap", BODY, (1, -0.6), ease(strength), has_halo=True)

        for_w, for_b = self._cost.gradient(point) / self._cost.data.cost_factor
        levels = for_b + t * (for_w - for_b), for_b
        for knob, level, strength, side in zip("wb", levels, self.averages, (-1, 1), strict=True):
            left, right = self.at(self.camera().window.x, level)
            if strength() and inside(left, box.inset(-0.1, -0.1)):
                pen.broken([[left, left + strength() * (right - left)]], knob, 5)
                text = self._say("average", value=brief(rounded(level, 2), 2) if abs(level) > 1e-9 else "0")
                pen.text(text, left, knob, BODY, (1, side), ease(3 * strength() - 2), has_halo=True)
