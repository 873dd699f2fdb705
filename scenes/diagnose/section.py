"""The cost along the line of our step, seen from the side."""

from dataclasses import replace

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SLOW,
    Box,
    Keys,
    Pen,
    Plot,
    Value,
    Viewport,
    Window,
    ease,
    in_turn,
    inside,
    padded,
    through,
    together,
)
from gdclips.stage.shapes import clipped
from gdmath.objective import Array

from .recorded import INK, TWIN_INK, paint_squares
from .study import Step


class Section(Plot):
    """With one knob, it is the cost's graph. As `risen` goes to 1, its line on a `map` swings level, and it rises."""

    has_halo = True

    def __init__(
        self, box: Box, step: Step, say: Phrases, shows_theirs: bool, map: Viewport | None, twin: float
    ) -> None:
        """`twin` is the length of the twin run's step, in lengths of ours."""
        self._step, self._say, self._shows_theirs, self._map = step, say, shows_theirs, map
        self._unit = float(np.copysign(np.linalg.norm(step.ours), step.ours[0]))
        self._origin = float(step.here[0]) if len(step.here) == 1 else 0
        lowest = step.lowest_ahead or 2
        ahead = min(1.2 * lowest, 4) if step.along < 0 else 1.8 * lowest
        near = [0, 1, step.along * shows_theirs, min(lowest, ahead), ahead, -0.1 * ahead]
        if step.along < 0:
            near.append(1.6 * step.along)
        self._box, self._twin, self._near = box, twin, near
        super().__init__(self._showing(box, near), "w" if len(step.here) == 1 else say("along"), say("cost"))
        self.tangent, self.ours, self.theirs, self.uphill, self.lowest = (Value(0.0) for _ in range(5))
        self.traced, self.risen, self.our_share, self.our_name, self.named = (Value(1.0) for _ in range(5))
        self.twin, self.level = Value(0.0), Value(0.0)

    def _showing(self, box: Box, lengths: list[float]) -> Viewport:
        heights = self._step.costs_along(np.array(lengths))
        across = padded(self._origin + self._unit * np.array(lengths), 0.14)
        return self.within(box, Window(across, padded(heights[np.abs(heights) < 1e200], 0.18, 0.3)))

    def show_both_walls(self) -> Keys:
        return self.look(self._showing(self._box, [*self._near, self._step.lowest_ahead or 0, self._twin]), SLOW)

    def come_back(self, box: Box) -> Keys:
        return self.look(self._showing(box, self._near))

    def redo_the_landings(self) -> Keys:
        steps = self.theirs, self.twin
        back, again = (together(*(each.to(share, seconds) for each in steps)) for share, seconds in ((0.6, 1), (1, 2)))
        return in_turn(back, again)

    def draw(self) -> Keys:
        return together(self.appear(), self.traced.jump(0), self.traced.to(1, SLOW))

    def _place(self, lengths: Array | float, height: float | None = None) -> Array:
        step, t = self._step, self.risen()
        place = self.at(self._origin + self._unit * lengths, step.costs_along(lengths) if height is None else height)
        if self._map is None or t == 1:
            return place
        level = self.at(self._origin + self._unit * lengths, float(step.costs_along(0.0)))
        on_the_map = self._map.place(*(step.here + np.multiply.outer(lengths, step.ours)).T)
        swung, lifted = min(2 * t, 1), ease(2 * t - 1)
        return np.asarray((1 - swung) * on_the_map + swung * level + lifted * (place - level))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        step, start = self._step, self._place(0.0)
        x = np.linspace(*self.camera().seen.x, 241)[: round(241 * self.traced())]
        curve = through(self._place((x - self._origin) / self._unit))
        under_its_name = replace(self.camera().area, top=self.camera().box.top - 0.6)
        pen.segments(clipped(curve, under_its_name), "cost", 5)
        way = self.along(float(step.cost.gradient(step.here) @ step.ours) / self._unit)
        tangent = start + np.outer([-1.5, 1.5], self.tangent() * way)
        pen.segments(self.cropped(tangent), "slope", 6, bool(self.tangent()))
        if self.uphill():
            tip = start + 1.7 * self.uphill() * way * np.sign(way[1])
            pen.arrow(start, tip, "slope", 0.09)
            side = (-np.sign(way[0] * way[1]), 0.6)
            pen.text(self._say("uphill"), tip, "slope", BODY, side, ease(4 * self.uphill() - 3), has_halo=True)
        if step.lowest_ahead:
            bottom = self._place(step.lowest_ahead)
            pen.ring(bottom, "text", 0.14, 3, self.lowest())
            pen.text(self._say("lowest_here"), bottom - (0, 0.16), "text", BODY, (0, -1), self.lowest(), has_halo=True)
        if self.twin():
            self._paint_step(pen, self._twin, self.twin(), TWIN_INK, "twin", 1)
            left, right = self._place(step.along), self._place(self._twin)
            pen.broken([[left, left + self.level() * (right - left) * (1, 0)]], "text", 3, bool(self.level()))
        if self._shows_theirs:
            self._paint_step(pen, step.along, self.theirs(), INK, "their_step", 1)
        self._paint_step(pen, self.our_share(), self.ours(), "text", "our_step", self.our_name())
        paint_squares(pen, start)

    def _paint_step(self, pen: Pen, length: float, grown: float, ink: str, name: str, is_named: float) -> None:
        """Along the line, and then up or down to the cost."""
        start, area, level = self._place(0.0), self.camera().area, float(self._step.costs_along(0.0))
        turn, landing = self._place(length * ease(grown / 0.6), level), np.nan_to_num(self._place(length), nan=start[1])
        end = turn + ease((grown - 0.6) / 0.4) * (landing - turn)
        if not grown or (self.risen() == 1 and not inside(turn, area)):
            return
        pen.arrow(start, turn, ink, 0.11 if ink == INK else 0.065)
        pen.dashes(self.cropped([turn, end]), ink, 1)
        pen.dots(end[None][inside(end[None], area)], ink, 0.12, ease(5 * grown - 3))
        outward = float(np.sign(landing[0] - start[0]))
        at, side = (end, (-outward, 0.9)) if landing[1] > start[1] + 0.3 else (turn, (outward, 0.9))
        text = self._say(name, when="rebuilt" if self._step.logged is None else "")
        strength = self.named() * is_named * ease(10 * grown - 9) * ease(10 * self.risen() - 9)
        pen.text(text, at, ink, BODY, side, strength, has_halo=True)
