"""What a step is made of, drawn on the map: the slopes, a ruler for each knob, and momentum's pile."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    Figure,
    Follower,
    Mark,
    Measure,
    Pen,
    Plot,
    Value,
    ease,
    inside,
    ticks_like,
    turned,
    width_of,
)
from gdmath import Objective, Trajectory
from gdmath.objective import Array

from .props import Racer
from .study import rulers_of

_THICK = 0.4


class Rulers(Follower):
    """They stand at the racer's start and point downhill along the axes, with `unit` for a slope of one.

    As `folded` goes from k to k + 1, each new slope stands on its ruler's end, and the long side becomes the ruler.
    Otherwise they follow the racer. `divided` shows each slope over its ruler, and `rated` shows α over it.
    """

    def __init__(self, plot: Plot, ground: Callable[[], Objective], racer: Racer, unit: float, say: Phrases) -> None:
        super().__init__(racer)
        self._plot, self._ground, self._carry, self.unit, self._say = plot, ground, racer.carry, unit, say
        self._lengths = rulers_of(self.run, min(self.run.steps, 1000))
        self._tick = float(np.diff(ticks_like((0, 5 / unit), 0.3 / unit))[0]) * unit
        self.slopes, self.ruled, self.folded, self.named = Value(0.0), Value(0.0), Value(0.0), Value(0.0)
        self.divided, self.rated = Value(0.0), (Value(0.0), Value(0.0))

    def paint(self, pen: Pen) -> None:
        points = self._carry(np.array([self.run.points[0], self.point]))
        (origin, place), (first, downhill) = self._plot.locate(points), -self._ground().gradient(points)
        done, share = divmod(min(max(self.folded(), np.ceil(self.clock() - 1e-9) - 1), len(self._lengths) - 1), 1)
        # The first rulers are read from the ground, so that they change with it.
        lengths = np.vstack([np.abs(first), self._lengths[1 : int(done) + 1]]) if done else np.abs([first])
        ways = np.diag(np.where(first < 0, -1.0, 1.0))
        for knob, ink in enumerate("wb"):
            along, out, ruler = ways[knob], -ways[1 - knob], self.unit * lengths[-1, knob]
            arrow = self.slopes() * self.unit * downhill * np.abs(along)
            pen.arrow(place, place + arrow, "slope", 0.1, self.present(), "text")
            if share:
                ruler = self._paint_triangle(pen, (origin, along, out), (place, arrow), ink, ruler, share)
            if done:
                pen.fill(_strip(origin, along, out, self.unit * lengths[:, knob].max()), ink, 0.3 * self.ruled())
            self.paint_ruler(pen, (origin, along, out), ink, self.ruled() * ruler)
            tip = origin + max(self.ruled() * ruler, np.hypot(*arrow) * (not done), 0.2) * along + 0.22 * out
            if inside(tip, self._plot.camera().area) and not share and not self.clock():
                pen.text(ink, tip, ink, LARGE, tuple(along), self.named(), has_halo=True)
            self._paint_numbers(pen, (origin, along, out), knob, abs(downhill[knob]), lengths[-1, knob])

    def paint_ruler(self, pen: Pen, pose: tuple[Array, ...], ink: str, length: float) -> None:
        origin, along, out = pose
        pen.fill(_strip(origin, along, out, length), ink)
        marks = origin + np.c_[np.arange(self._tick, min(length, 15) - 0.02, self._tick)] * along
        pen.segments(np.stack([marks, marks + 0.65 * _THICK * out], axis=1), "background", 2.5)

    def _paint_triangle(
        self, pen: Pen, pose: tuple[Array, ...], slope: tuple[Array, Array], ink: str, ruler: float, share: float
    ) -> float:
        """Gives the length that the ruler has come to."""
        (origin, along, out), (place, arrow) = pose, slope
        stood, drawn, laid = (ease(3 * share - phase) for phase in range(3))
        size, tail = np.hypot(*arrow), place + stood * (origin + ruler * along - place)
        swing = np.angle(complex(*out) * complex(*arrow).conjugate())
        pen.arrow(tail, tail + turned(arrow, stood * swing), "slope", 0.1, 1 - 3 * laid, "ball")
        side, angle = np.hypot(ruler, size), np.arctan2(size, ruler) * (1 - laid)
        pen.line([origin, origin + drawn * side * (np.cos(angle) * along + np.sin(angle) * out)], ink, 8)
        if size > 1:
            upper, lower = tail + size / 2 * out, tail + 0.7 * size * out - 0.4 * ruler * along
            for length, at, way, colour, shown in (size, upper, along, "slope", stood), (side, lower, out, ink, drawn):
                opacity = min(5 * shown - 4, 1 - 5 * laid) * self.named()
                pen.text(brief(length / self.unit), at, colour, BODY, tuple(way), opacity, has_halo=True)
        return float(ruler + ease(4 * laid - 3) * (side - ruler))

    def _paint_numbers(self, pen: Pen, pose: tuple[Array, ...], knob: int, slope: float, ruler: float) -> None:
        """In a row beside the ruler of w, and in a column beside that of b."""
        (origin, along, out), say, rated, ink = pose, self._say, self.rated[knob](), "wb"[knob]
        # Each fades only while there is room for it, since the row closes up without its first term.
        top, answer = (say("slope", slope=brief(slope)), "slope", self.slopes() - 9 * self.folded()), "= 1"
        if rated:
            top, answer = (f"α {brief(self.run.alpha)}", "text", 2 * rated - 1), f"= {brief(self.run.alpha / ruler, 2)}"
        divided = max(2 * rated - 1, self.divided())
        texts = top, (say("ruler", size=brief(ruler)), ink, 5 * self.ruled() - 4), (answer, "text", divided)
        widths = [width_of(text, BODY) + gap for (text, _, _), gap in zip(texts, (0.5, 0.15, 0), strict=True)]
        widths[0] *= ease(top[2] + 1)
        for line, (text, colour, opacity) in enumerate(texts):
            if knob:
                at, side = origin + 0.72 * out + (0, 0.55 * (along[1] + 1 - line)), (out[0], 0)
            else:
                at, side = origin + 0.72 * out + (sum(widths[:line]) - (along[0] < 0) * sum(widths) - 0.14, 0), (1, 0)
            pen.text(text, at, colour, BODY, side, opacity * self.named(), has_halo=True)
            if line == 1:
                left = at[0] - (side[0] < 0) * (widths[1] + 0.13) + 0.18
                pen.text("÷", (left, at[1]), "text", BODY, (-1, 0), divided * self.named(), has_halo=True)


def _strip(origin: Array, along: Array, out: Array, length: float) -> Array:
    return np.asarray(origin + np.array([(0, 0.06), (length, 0.06), (length, _THICK), (0, _THICK)]) @ [along, out])


class FirstStep(Figure):
    """The plain rule's step. As `swung` goes to 1, it becomes that of `run`, whose `parts` along w and b are drawn."""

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
        for end, ink, opacity in (old, "muted", 0.7 * swung * (1 - parts)), (tip, "text", 1):
            seen = plot.cropped([tail, end])
            pen.arrow(seen[:, 0], seen[:, 1], ink, 0.08, opacity)
        is_cramped = np.hypot(*(tip - tail)) < 0.8  # The two numbers would meet.
        sides = (-np.sign(step[0]) * is_cramped, np.sign(step[1])), (np.sign(step[0]), 0)
        for knob, ends in enumerate(((tail, turn), (turn, tip))):
            mark = pen.segments(plot.cropped(ends), "text", 3, 0.6 * parts, "ground")
            if inside(ends, plot.camera().area).all():
                text, middle = f"{'wb'[knob]}: {brief(abs(step[knob]))}", np.mean(ends, axis=0)
                label = pen.text(text, middle, "text", BODY, sides[knob], parts, has_halo=True)
                pen.measures.append(Measure(label, mark, plot.units[knob], knob))


class Pile(Mark):
    """The past slopes' shares of one step, tip to tail along `chain`. `summed` draws the step."""

    def __init__(self, plot: Plot, chain: Array, goal: Array, say: Phrases) -> None:
        super().__init__(plot, "slope")
        self.chain, self._goal, self._say, self.summed = chain, goal, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        places, summed = self._ground.locate(self.chain), self.summed()
        ways = np.diff(places, axis=0)
        for n, (tail, way) in enumerate(zip(places, ways, strict=False)):
            drawn = ease(self.grown() * len(ways) - n)
            pen.arrow(tail, tail + drawn * way, "slope", 0.08, 0.45 + 0.55 * n / (len(ways) - 1))
        step = places[-1] - places[0]
        pen.arrow(places[0], places[0] + summed * step, "text", 0.1, layer="ball")
        pen.broken(self._ground.path([self.chain[-1], self._goal]), "muted", 3, summed)
        side = 1.2 * np.sign(step[0]), 1.5
        pen.text(self._say("term", when="step"), places[-1], "text", BODY, side, summed, has_halo=True)
