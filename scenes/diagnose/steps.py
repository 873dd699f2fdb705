"""Their step beside ours: on the map, and from the side."""

import numpy as np

from gdclips.narration.facts import digits_to_tell
from gdclips.narration.numbers import figure
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SLOW,
    Box,
    Figure,
    Keys,
    Pen,
    Plot,
    Region,
    Span,
    Surface,
    Value,
    Viewport,
    Window,
    ease,
    inside,
    padded,
    through,
    together,
)
from gdmath.objective import Array

from .recorded import INK, paint_squares
from .shots import clear_side, label_box
from .study import Step

_MOST_COPIES = 60


class Steps(Figure):
    """Each value is how much of one part has been drawn, except the two `shares`, which multiply α."""

    def __init__(self, ground: Surface, close: Viewport, step: Step, say: Phrases) -> None:
        super().__init__()
        self._ground, self._step = ground, step
        self._names = say("our_step"), say("their_step", when="rebuilt" if step.logged is None else "")
        self._sides = self._sides_in(close)
        self.w_part, self.b_part, self.parts, self.ours, self.line = (
            Value(0.0),
            Value(0.0),
            Value(1.0),
            Value(0.0),
            Value(0.0),
        )
        self.theirs, self.their_parts, self.named, self.ring = Value(0.0), Value(0.0), Value(1.0), Value(0.0)
        self.first_turn, self.at_the_corner, self.second_turn, self.copies = (Value(0.0) for _ in range(4))
        self.our_share, self.their_share, self.our_name = Value(1.0), Value(1.0), Value(1.0)
        self.corner_ring = Value(0.0)
        self.probe, self.probing, self._cost_word = Value((0.0, 0.0)), Value(0.0), say("cost_word")

    def _arrow(self, pen: Pen, tail: Array, move: Array, ink: str, thickness: float, opacity: float = 1) -> None:
        seen = self._ground.cropped(self._ground.locate(np.array([tail, tail + move])))
        thickness *= min(self._ground.camera().box.width / 6, 1)
        pen.arrow(seen[:, 0], seen[:, 1], ink, thickness, opacity * bool(np.any(move)))

    def paint(self, pen: Pen) -> None:
        ground, step, here = self._ground, self._step, self._step.here
        ours, theirs, start = self.our_share() * step.ours, step.theirs(self.their_share()), ground.locate(step.here)
        way = step.ours / np.hypot(*step.ours)
        if self.ring():
            seen = ground.camera().seen
            pen.segments(ground.path(Region(step.cost, seen.x, seen.y).ring_through(here)), "cost", 4.5, self.ring())
            across = np.array([-way[1], way[0]]) * (1 if way[0] * way[1] >= 0 else -1)
            pen.line(start + 0.28 * np.array([way, way + across, across]), "text", 2.5, self.ring())
        if self.line():
            behind = 12 * self.theirs() * (step.heading == "backwards")
            pen.broken(ground.cropped(start + np.outer([-behind, 12 * self.line()], way)), "text", 2.5, 0.75)

        self._arrow(pen, here, self.w_part() * ours * (1, 0), "w", 0.06, self.parts())
        self._arrow(pen, here + ours * (1, 0), self.b_part() * ours * (0, 1), "b", 0.06, self.parts())
        first = theirs * ((0, 1) if step.turns[0] else (1, 0))
        pen.broken(ground.path(here + np.array([0 * first, first, theirs])), INK, 4, self.their_parts())
        self._arrow(pen, here, self.theirs() * theirs, INK, 0.1)
        self._paint_turns(pen, first, theirs - first)
        if self.copies():
            ends = ground.locate(
                here + np.outer(np.arange(1, round(self.copies() * min(step.along, _MOST_COPIES)) + 1), ours)
            )
            tick = 0.17 * np.array([-way[1], way[0]])
            pen.segments(ground.cropped(np.stack([ends - tick, ends + tick], axis=1)), "text", 3)
        self._arrow(pen, here, self.ours() * ours, "text", 0.06)
        paint_squares(pen, start)
        tips = ground.locate(here + np.array([ours, theirs]))
        if step.logged is not None and inside(tips[1], ground.camera().area):
            paint_squares(pen, tips[1], opacity=ease(10 * self.theirs() - 9) * ease(20 * self.their_share() - 19))
        self._paint_names(pen, tips)
        if self.probing():
            self._paint_probe(pen, start)

    def _paint_probe(self, pen: Pen, start: Array) -> None:
        step = self._step
        point = step.here + np.multiply(self.probe(), np.copysign(1.2, step.ours) / self._ground.units)
        place, ink = self._ground.locate(point), "b" if self.probe()[1] else "w"
        pen.line([start, place], ink, 5, self.probing())
        pen.dots(place, "text", 0.11, self.probing())
        digits = digits_to_tell(float(step.cost.cost(step.here)), float(step.ours @ step.ours) / step.alpha / 10)
        text = f"{self._cost_word} {figure(float(step.cost.cost(point)), digits)}"
        pen.text(
            text,
            start - (0.3, np.copysign(0.3, step.ours[1])),
            "text",
            BODY,
            (np.sign(step.ours[0]), -np.sign(step.ours[1]) or 1),
            self.probing(),
            has_halo=True,
        )

    def _paint_turns(self, pen: Pen, first: Array, second: Array) -> None:
        step, inks = self._step, "bw" if self._step.turns[0] else "wb"
        corner = step.here + first
        self._arrow(pen, step.here, self.first_turn() * first, inks[0], 0.075)
        if self.at_the_corner():
            pen.ring(self._ground.locate(corner), "text", 0.2, opacity=self.at_the_corner())
        if self.corner_ring():
            seen = self._ground.camera().seen
            ring = Region(step.cost, seen.x, seen.y).ring_through(corner)
            pen.segments(self._ground.path(ring), "cost", 4.5, self.corner_ring())
        self._arrow(pen, corner, self.second_turn() * second, inks[1], 0.075)

    def _paint_names(self, pen: Pen, tips: Array) -> None:
        strengths = ease(10 * self.ours() - 9) * self.our_name(), ease(10 * self.theirs() - 9)
        for name, tip, side, ink, strength in zip(
            self._names, tips, self._sides, ("text", INK), strengths, strict=True
        ):
            if inside(tip, self._ground.camera().area):
                pen.text(name, tip, ink, BODY, side, self.named() * strength, has_halo=True)

    def _sides_in(self, view: Viewport) -> list[Span]:
        step = self._step
        ours, theirs = step.ours, step.theirs()
        first = theirs * ((0, 1) if step.turns[0] else (1, 0))
        ways = [
            (0 * ours, ours * (1, 0), ours),
            (-50 * ours * (step.along < 0), 0 * ours, 50 * ours),
            (theirs, first, 0 * ours, theirs),
        ]
        lines = np.vstack([through(view.place(*(step.here + np.array(way)).T)) for way in ways])
        tips, room = view.place(*(step.here + np.array([ours, theirs])).T), view.box.inset(bottom=0.2)
        our_side = clear_side(self._names[0], tips[0], lines, room, tips[1])
        taken = through(np.array(label_box(self._names[0], tips[0], our_side).corners)[[0, 1, 2, 3, 0, 2, 1, 3]])
        return [our_side, clear_side(self._names[1], tips[1], np.vstack([lines, taken]), room, tips[0])]


class Section(Plot):
    """The cost along the line of our step. With one knob, that is the cost's own graph."""

    has_halo = True

    def __init__(self, box: Box, step: Step, say: Phrases, shows_theirs: bool) -> None:
        self._step, self._say, self._shows_theirs = step, say, shows_theirs
        self._unit = float(np.copysign(np.linalg.norm(step.ours), step.ours[0]))
        self._origin = float(step.here[0]) if len(step.here) == 1 else 0
        lowest = min(step.lowest_ahead or 2, 1.5 if step.along < 0 else np.inf)
        lengths = np.array([0, 1, step.along * shows_theirs, lowest, 1.8 * lowest, -0.15 * lowest])
        heights = step.costs_along(lengths)
        heights = heights[np.abs(heights) < 1e200]
        across = padded(self._origin + self._unit * lengths, 0.12)
        window = Window(across, padded(heights, 0.22, 0.3))
        super().__init__(self.within(box, window), "w" if len(step.here) == 1 else say("along"), say("cost"))
        self.traced = Value(1.0)
        self.tangent, self.ours, self.theirs, self.uphill, self.lowest = (Value(0.0) for _ in range(5))
        self.our_share, self.their_share, self.named, self.our_name = (Value(1.0) for _ in range(4))

    def draw(self) -> Keys:
        return together(self.appear(), self.traced.jump(0), self.traced.to(1, SLOW))

    def _place(self, lengths: Array | float) -> Array:
        return self.at(self._origin + self._unit * lengths, self._step.costs_along(lengths))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        step, area, start = self._step, self.camera().area, self._place(0.0)
        x = np.linspace(*self.camera().seen.x, 241)[: round(241 * self.traced())]
        pen.segments(self.trace(x, step.costs_along((x - self._origin) / self._unit)), "cost", 5)
        way = self.along(float(step.cost.gradient(step.here) @ step.ours) / self._unit)
        up = way * np.sign(way[1])
        pen.segments(
            self.cropped(start + np.outer([-1.3, 1.3], self.tangent() * way)), "slope", 5, bool(self.tangent())
        )
        pen.arrow(start, start + 1.45 * up, "slope", 0.07, self.uphill())
        if step.lowest_ahead:
            bottom = self._place(step.lowest_ahead)
            pen.ring(bottom, "text", 0.14, 3, self.lowest())
            pen.text(self._say("lowest_here"), bottom - (0, 0.16), "text", BODY, (0, -1), self.lowest(), has_halo=True)
        moves = [(self.our_share(), self.ours(), "text", "our_step", 0.06)]
        if self._shows_theirs:
            moves.insert(0, (step.along * self.their_share(), self.theirs(), INK, "their_step", 0.1))
        for length, grown, ink, name, thickness in moves:
            landing = np.nan_to_num(self._place(length), nan=start[1])
            turn = np.array([start[0] + ease(grown / 0.6) * (landing[0] - start[0]), start[1]])
            end = np.array([turn[0], start[1] + ease((grown - 0.6) / 0.4) * (landing[1] - start[1])])
            if grown and inside(turn, area):
                pen.arrow(start, turn, ink, thickness)
                pen.dashes(self.cropped([turn, end]), ink)
                pen.dots(end[None][inside(end[None], area)], ink, 0.11, ease(5 * grown - 3))
                outward = float(np.sign(landing[0] - start[0]))
                at, side = (end, (-outward, 0.7)) if landing[1] > start[1] + 0.3 else (turn, (outward * 0.9, 1.2))
                text = self._say(name, when="rebuilt" if step.logged is None else "")
                pen.text(
                    text,
                    at,
                    ink,
                    BODY,
                    side,
                    self.named() * ease(10 * grown - 9) * (ink == INK or self.our_name()),
                    has_halo=True,
                )
        paint_squares(pen, start)
