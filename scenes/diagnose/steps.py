"""Their step beside ours, on the map."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    LARGE,
    Figure,
    Keys,
    Pen,
    Region,
    Span,
    Surface,
    Value,
    Viewport,
    ease,
    in_turn,
    inside,
    through,
    together,
)
from gdmath.objective import Array

from .recorded import INK, paint_squares
from .shots import clear_side, label_box
from .study import Step
from .tables import signed

QUIZ_INKS = "run2", "run1"
_MOST_COPIES = 60


def redrawn(drawn: Value[float]) -> Keys:
    return in_turn(drawn.to(0, BRISK), drawn.to(1, CALM))


class Steps(Figure):
    """Each value is how much of one part has been drawn, except `our_share`, which multiplies α."""

    def __init__(self, ground: Surface, step: Step, say: Phrases) -> None:
        super().__init__()
        self._ground, self._step = ground, step
        self._names = say("our_step"), say("their_step", when="rebuilt" * (step.logged is None)), "A", "B"
        self._sides: Value[tuple[Span, ...]] = Value(((0.0, 1.0),) * 4)
        self.grown_legs, self.legs, self.rate = (Value(0.0), Value(0.0)), Value(1.0), Value(0.0)
        self.ours, self.line, self.ring, self.theirs, self.their_legs = (Value(0.0) for _ in range(5))
        self.first_turn, self.corner, self.second_turn, self.copies, self.matched = (Value(0.0) for _ in range(5))
        self.others = Value(0.0), Value(0.0)
        self.our_share, self.our_name, self.named = Value(1.0), Value(1.0), Value(1.0)

    def name_them_in(self, view: Viewport, step: Step | None = None, with_the_others: bool = False) -> Keys:
        """Each name takes a side of its tip that is free in that view. Theirs is not seen with the others."""
        step, room = step or self._step, view.box.inset(bottom=0.2)
        tips = view.place(*(step.here + np.array([step.ours, step.theirs(), *step.others])).T)
        lines, sides = step.lines_in(view.place), []
        if with_the_others:
            lines = np.vstack([lines[[2, -1]], [[view.place(*step.here), tips[2]]]])
        for index, rival in enumerate(tips[[2 if with_the_others else 1, 0, 0, 0]]):
            name, tip = self._names[index], tips[index]
            sides.append(clear_side(name, tip, lines, room, rival))
            if not (with_the_others and index == 1):
                taken = np.array(label_box(name, tip, sides[-1]).corners)
                lines = np.vstack([lines, through(taken[[0, 1, 2, 3, 0, 2, 1, 3]])])
        return self._sides.jump(tuple(sides))

    def show_the_legs(self) -> Keys:
        emptied = together(self.legs.jump(1), *(each.jump(0) for each in self.grown_legs))
        return in_turn(emptied, *(each.to(1) for each in self.grown_legs))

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
        if self.matched():
            knob = "wb"[int(np.abs(ours - theirs).argmin())]
            pen.broken(ground.path(here + theirs + np.outer([0, self.matched()], ours - theirs)), knob, 4)
        self._paint_turns(pen, first, theirs - first)
        if self.copies():
            made = np.arange(1, round(self.copies() * min(step.along, _MOST_COPIES)) + 1)
            ends = ground.locate(here + np.outer(made, ours))
            pen.segments(ground.cropped(np.stack([ends - 0.17 * across, ends + 0.17 * across], axis=1)), "text", 3)
        for other, grown, ink in zip(step.others, self.others, QUIZ_INKS, strict=True):
            self._arrow(pen, here, grown() * other, ink, 0.11)
        self._arrow(pen, here, self.ours() * ours, "text", 0.065)
        paint_squares(pen, start)
        tips = ground.locate(here + np.array([ours, theirs, *step.others]))
        if step.logged is not None and inside(tips[1], ground.camera().area):
            paint_squares(pen, tips[1], opacity=ease(10 * self.theirs() - 9))
        self._paint_names(pen, tips)
        rate, middle = step.rate_at(self.our_share()), (start + tips[0]) / 2
        pen.text(rate, middle + 0.2 * across, "alpha", LARGE, tuple(across), self.rate(), has_halo=True)

    def _paint_legs(self, pen: Pen, ours: Array) -> None:
        step, outward = self._step, np.copysign(1, self._step.ours)
        for index, (knob, grown) in enumerate(zip("wb", self.grown_legs, strict=True)):
            tail, leg = step.here + index * ours * (1, 0), np.diag(ours)[index]
            self._arrow(pen, tail, grown() * leg, knob, 0.07, self.legs())
            side = (outward[0], 0) if index else (0, -outward[1])
            shown = self.legs() * ease(10 * grown() - 9) * self.our_name()
            pen.text(
                signed(ours[index], step.digits),
                self._ground.locate(tail + leg / 2),
                knob,
                LARGE,
                side,
                shown,
                has_halo=True,
            )

    def _paint_turns(self, pen: Pen, first: Array, second: Array) -> None:
        step, inks = self._step, "bw" if self._step.turns[0] else "wb"
        self._arrow(pen, step.here, self.first_turn() * first, inks[0], 0.08)
        self._contour(pen, step.here + first, self.corner())
        pen.ring(self._ground.locate(step.here + first), "text", 0.2, opacity=self.corner())
        self._arrow(pen, step.here + first, self.second_turn() * second, inks[1], 0.08)

    def _paint_names(self, pen: Pen, tips: Array) -> None:
        ours, theirs, *others = (ease(10 * each() - 9) for each in (self.ours, self.theirs, *self.others))
        strengths = ours * self.our_name() * (1 - self.legs()), theirs, *others
        inks, sides = ("text", INK, *QUIZ_INKS), self._sides()
        for name, tip, side, ink, strength in zip(self._names, tips, sides, inks, strengths, strict=True):
            if inside(tip, self._ground.camera().area):
                size = LARGE if ink in QUIZ_INKS else BODY
                pen.text(name, tip, ink, size, side, self.named() * strength, has_halo=True)
