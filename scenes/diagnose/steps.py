"""Their step beside ours, on the map."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    Figure,
    Pen,
    Region,
    Span,
    Surface,
    Value,
    Viewport,
    ease,
    inside,
    through,
)
from gdmath.objective import Array

from .recorded import INK, paint_squares
from .shots import clear_side, label_box
from .study import Step
from .tables import signed

OTHER_INK = "run1"
_MOST_COPIES = 60


class Steps(Figure):
    """Each value is how much of one part has been drawn, except `our_share`, which multiplies α.

    Each knob is first `nudged` by the same amount. As `stretched` goes to 1, the two nudges become the legs of our step.
    """

    def __init__(self, ground: Surface, close: Viewport, step: Step, say: Phrases) -> None:
        super().__init__()
        self._ground, self._step, self._say = ground, step, say
        self._names = say("our_step"), say("their_step", when="rebuilt" if step.logged is None else "")
        self._sides = self._sides_in(close)
        self.nudged, self.stretched, self.legs = (Value(0.0), Value(0.0)), Value(0.0), Value(1.0)
        self.ours, self.line, self.ring, self.theirs, self.their_legs, self.other = (Value(0.0) for _ in range(6))
        self.first_turn, self.corner, self.second_turn, self.copies = (Value(0.0) for _ in range(4))
        self.our_share, self.our_name, self.named = Value(1.0), Value(1.0), Value(1.0)

    def _arrow(self, pen: Pen, tail: Array, move: Array, ink: str, thickness: float, opacity: float = 1) -> None:
        seen = self._ground.cropped(self._ground.locate(np.array([tail, tail + move])))
        pen.arrow(seen[:, 0], seen[:, 1], ink, thickness, opacity * bool(np.any(move)))

    def _contour(self, pen: Pen, point: Array, strength: float) -> None:
        if strength:
            seen = self._ground.camera().seen
            pen.segments(
                self._ground.path(Region(self._step.cost, seen.x, seen.y).ring_through(point)), "cost", 4.5, strength
            )

    def paint(self, pen: Pen) -> None:
        ground, step, here = self._ground, self._step, self._step.here
        ours, theirs, start = self.our_share() * step.ours, step.theirs(), ground.locate(step.here)
        way = step.ours / np.hypot(*step.ours)
        across = np.array([-way[1], way[0]]) * (1 if way[0] * way[1] >= 0 else -1)
        self._contour(pen, here, self.ring())
        pen.line(start + 0.3 * np.array([way, way + across, across]), "text", 2.5, self.ring())
        if self.line():
            behind = 16 * self.theirs() * (step.heading == "backwards")
            pen.broken(ground.cropped(start + np.outer([-behind, 16 * self.line()], way)), "text", 2.5, 0.75)
        if self.legs():
            self._paint_legs(pen, ours)

        first = theirs * ((0, 1) if step.turns[0] else (1, 0))
        pen.broken(ground.path(here + np.array([0 * first, first, theirs])), INK, 4, self.their_legs())
        self._arrow(pen, here, self.theirs() * theirs, INK, 0.11)
        self._paint_turns(pen, first, theirs - first)
        if self.copies():
            made = np.arange(1, round(self.copies() * min(step.along, _MOST_COPIES)) + 1)
            ends = ground.locate(here + np.outer(made, ours))
            pen.segments(ground.cropped(np.stack([ends - 0.17 * across, ends + 0.17 * across], axis=1)), "text", 3)
        self._arrow(pen, here, self.other() * step.other, OTHER_INK, 0.11)
        self._arrow(pen, here, self.ours() * ours, "text", 0.065)
        paint_squares(pen, start)
        tips = ground.locate(here + np.array([ours, theirs, step.other]))
        if step.logged is not None and inside(tips[1], ground.camera().area):
            paint_squares(pen, tips[1], opacity=ease(10 * self.theirs() - 9))
        self._paint_names(pen, tips)

    def _paint_legs(self, pen: Pen, ours: Array) -> None:
        step, t, strength = self._step, self.stretched(), self.legs()
        length = min(0.4 * np.abs(step.ours).max(), 0.2 * (step.lowest_ahead or 9) * np.hypot(*step.ours))
        nudges = np.diag(np.copysign(length, step.ours))
        outward = np.copysign(1, step.ours)
        for index, (knob, nudged) in enumerate(zip("wb", self.nudged, strict=True)):
            tail = step.here + index * t * ours * (1, 0)
            leg = (1 - t) * nudged() * nudges[index] + t * np.diag(ours)[index]
            self._arrow(pen, tail, leg, knob, 0.07, strength)
            change = float(step.cost.cost(step.here + nudged() * nudges[index]) - step.cost.cost(step.here))
            text = f"{self._say('cost_word')} {'+' * (change > 0)}{brief(change, 2)}"
            tip, side = self._ground.locate(tail + leg), (outward[0], 0.4 * index * outward[1])
            shown = strength * ease(5 * nudged()) * ease(1 - 4 * t)
            pen.text(text, tip + (0.1 * outward[0], 0), "text", LARGE, side, shown, has_halo=True)
            side = (outward[0], 0) if index else (0, -outward[1])
            shown = strength * ease(4 * t - 3) * self.our_name()
            pen.text(signed(ours[index]), self._ground.locate(tail + leg / 2), knob, LARGE, side, shown, has_halo=True)

    def _paint_turns(self, pen: Pen, first: Array, second: Array) -> None:
        step, inks = self._step, "bw" if self._step.turns[0] else "wb"
        self._arrow(pen, step.here, self.first_turn() * first, inks[0], 0.08)
        self._contour(pen, step.here + first, self.corner())
        pen.ring(self._ground.locate(step.here + first), "text", 0.2, opacity=self.corner())
        self._arrow(pen, step.here + first, self.second_turn() * second, inks[1], 0.08)

    def _paint_names(self, pen: Pen, tips: Array) -> None:
        ours = self.our_name() * (1 - self.legs()) * ease(10 * self.ours() - 9)
        strengths = ours, ease(10 * self.theirs() - 9), ease(10 * self.other() - 9)
        names, inks = (*self._names, self._say("other_step")), ("text", INK, OTHER_INK)
        for name, tip, side, ink, strength in zip(names, tips, self._sides, inks, strengths, strict=True):
            if inside(tip, self._ground.camera().area):
                pen.text(name, tip, ink, BODY, side, self.named() * strength, has_halo=True)

    def _sides_in(self, view: Viewport) -> list[Span]:
        """Of each tip, for its name."""
        step = self._step
        lines, room = step.lines_in(view.place), view.box.inset(bottom=0.2)
        tips = view.place(*(step.here + np.array([step.ours, step.theirs(), step.other])).T)
        ours = clear_side(self._names[0], tips[0], lines, room, tips[1])
        taken = through(np.array(label_box(self._names[0], tips[0], ours).corners)[[0, 1, 2, 3, 0, 2, 1, 3]])
        theirs = clear_side(self._names[1], tips[1], np.vstack([lines, taken]), room, tips[0])
        other = clear_side(
            self._say("other_step"),
            tips[2],
            np.vstack([lines, [[view.place(*step.here), tips[2]]]]),
            room.inset(-9, -9, -9, -9),
            tips[0],
        )
        return [ours, theirs, other]
