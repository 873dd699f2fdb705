"""A ruler for each knob, with its slope laid against it, and what the rulers do to the first step."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Box, Figure, Follower, Measure, Pen, Plot, Value, ease, inside, turned, width_of
from gdmath import Trajectory
from gdmath.objective import Array

from .study import rulers_of

_ROW = 1.35
"""The height of a ruler, with its slope above and its numbers below."""
_THICK = 0.4


class Rulers(Follower):
    """As `folded` goes from k to k + 1, the slope stands on the ruler's end, and the long side becomes the ruler.

    Room is kept for `triangles` such steps. Otherwise the rulers follow the racer, as far as step `last`.
    As `evened` goes to 1, the shorter ruler is magnified to look like the longer. `rated` shows α over each.
    """

    def __init__(self, box: Box, racer: Follower, last: int, triangles: int, say: Phrases) -> None:
        super().__init__(racer)
        self._box, self._say = box.inset(left=0.6, right=0.1), say
        self._lengths = rulers_of(self.run, last)
        self.slopes, self.ruled, self.evened = Value(0.0), Value(0.0), Value(0.0)
        self.divided, self.folded, self.rated, self.spread = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

        first, spare = self._lengths[0], box.height - 2 * _ROW
        rises = np.abs(self.run.gradients[1 : triangles + 1] / first).max(axis=0, initial=0.001)
        self._first = min(self._box.width / (self._lengths / first).max(), spare / rises.sum() if triangles else np.inf)
        """How long the longer of the first rulers is drawn."""
        self._rises, self._spare = rises * self._first, spare

    def _origin(self, knob: int) -> Array:
        """The rows move apart to make room for the triangles."""
        rises = self.spread() * self._rises
        between = min(self._spare - rises.sum(), 0.7)
        first = self._box.top - (self._spare - rises.sum() - between) / 2 - rises[0] - 0.35
        return np.array([self._box.left, first - knob * (_ROW + between + rises[1])])

    def paint(self, pen: Pen) -> None:
        stage = min(max(self.folded(), self.steps_done - 1), len(self._lengths) - 1)
        done, first = int(stage), self._lengths[0]
        slopes = np.abs(self.run.objective.gradient(self.point))
        for knob, ink in enumerate("wb"):
            unit = self._first / first.max() * (first.max() / first[knob]) ** self.evened()
            origin, ruler = self._origin(knob), self._lengths[done, knob]
            pen.text(ink, origin, ink, LARGE, (-1, 0))
            self._paint_ruler(pen, origin, ink, unit * ruler, unit * self._lengths[: done + 1, knob].max())
            self._paint_slope(pen, origin, ink, unit * ruler, unit * slopes[knob], stage - done)
            self._paint_numbers(pen, origin, ink, slopes[knob], ruler)

    def _paint_ruler(self, pen: Pen, origin: Array, ink: str, length: float, longest: float) -> None:
        (x, y), ruled = origin, self.ruled()
        pen.plate(Box(x, x + ruled * longest, y - _THICK, y), ink, 0.25 * ruled)
        pen.rectangle((x, y - _THICK), (x + ruled * length, y), ink, min(5 * ruled, 1))
        ticks = [[(x + n / 8 * length, y), (x + n / 8 * length, y - (0.14 if n % 2 else 0.24))] for n in range(1, 8)]
        pen.segments(ticks, "background", 2, ruled)

    def _paint_slope(self, pen: Pen, origin: Array, ink: str, ruler: float, slope: float, share: float) -> None:
        stood, drawn, laid = (ease(3 * share - phase) for phase in range(3))
        upright = stood * (1 - laid)
        slope = self.slopes() * min(slope, self._box.width)
        bar = np.array(Box(0, slope, 0.05, 0.35).corners) - (0, 0.35 * upright)
        pen.fill(origin + (upright * ruler, 0) + turned(bar, upright * np.pi / 2), "slope", 1 - self.rated())
        if drawn:
            angle = np.arctan2(slope, ruler) * (1 - laid)
            tip = origin + turned((drawn * np.hypot(ruler, slope), 0), angle)
            pen.line([origin, tip], ink, 7, layer="ball")
            pen.rectangle(origin - (0, _THICK), origin + (np.hypot(ruler, slope), 0), ink, 5 * laid - 4)

    def _paint_numbers(self, pen: Pen, origin: Array, ink: str, slope: float, ruler: float) -> None:
        (left, y), say, divided = origin - (0.14, 0.73), self._say, self.divided()
        before = (1 - 2 * self.rated()) * self.slopes()
        top, bottom = say("slope", slope=brief(slope)), say("ruler", size=brief(ruler))
        sign = left + width_of(top, BODY) + 0.15
        x = left + 2.8 + divided * (sign + 0.45 - left - 2.8)
        pen.text(top, (left, y), "slope", BODY, (1, 0), before)
        pen.text(bottom, (x, y), ink, BODY, (1, 0), before * self.ruled())
        for text, at in ("÷", sign), ("= 1", x + width_of(bottom, BODY) + 0.15):
            pen.text(text, (at, y), "text", BODY, (1, 0), 4 * divided - 3)
        rate = say("rate", rate=brief(self.run.alpha / ruler, 2))
        pen.text(rate, (left, y), "text", BODY, (1, 0), -before)


class FirstStep(Figure):
    """The plain rule's step, and its parts along w and b. As `swung` goes to 1, it becomes that of `run`."""

    def __init__(self, plot: Plot, run: Trajectory, plain_alpha: float | None) -> None:
        super().__init__()
        self._plot, self._start, self._ruled = plot, run.points[0], run.points[1] - run.points[0]
        alpha = plain_alpha or np.hypot(*self._ruled) / np.hypot(*run.gradients[0])
        self._plain = -alpha * run.gradients[0]
        self.grown, self.swung, self.parts = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, swung, parts = self._plot, self.swung(), self.parts()
        step = self.grown() * (self._plain + swung * (self._ruled - self._plain))
        tail, turn, tip, old = plot.locate(self._start + np.array([(0, 0), (step[0], 0), step, self._plain]))
        for end, ink, opacity in (old, "muted", 0.7 * swung), (tip, "text", 1):
            seen = plot.cropped([tail, end])
            pen.arrow(seen[:, 0], seen[:, 1], ink, 0.08, opacity)
        sides = (0, -1.2 * np.sign(step[1])), (np.sign(step[0]), 0)
        for knob, ends in enumerate(((tail, turn), (turn, tip))):
            mark = pen.segments(plot.cropped(ends), "wb"[knob], 7, parts)
            if inside(ends, plot.camera().area).all():
                text, middle = brief(abs(step[knob])), np.mean(ends, axis=0)
                label = pen.text(text, middle, "wb"[knob], BODY, sides[knob], parts, has_halo=True)
                pen.measures.append(Measure(label, mark, plot.units[knob], knob))
