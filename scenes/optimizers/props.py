"""The ground, the runs on it, and their step counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    SMALL,
    Box,
    Figure,
    Follower,
    Pen,
    Plot,
    Surface,
    SurfaceView,
    Value,
    inside,
    size_to_fit,
)
from gdmath import Trajectory
from gdmath.objective import Array
from gdmath.studies.races import finish

_MOST_LANDINGS = 1000


class Ravine(Surface):
    """Its rings go on above the ceiling, so that they fill the frame whichever way it is turned."""

    def _levels(self, view: SurfaceView) -> list[tuple[float, float]]:
        levels = super()._levels(view)
        (spacing, odd), higher = levels[0], range(len(levels) + 1, 40 * (view.solidity < 1))
        return levels + [(n * spacing, (odd if n % 2 else 1) * (1 - view.solidity)) for n in higher]


@dataclass(frozen=True)
class Livery:
    """What tells one rule from the others, all through the film."""

    name: str
    ink: str
    corners: int
    """Of its marker, which stands on one of them if this is negative."""

    def mark(self, pen: Pen, place: Array, opacity: float = 1, radius: float = 0.17) -> None:
        angles = 2 * np.pi * (np.arange(abs(self.corners)) + 0.5 * (self.corners > 0)) / self.corners
        outline = np.c_[np.sin(angles), -np.cos(angles)] * radius * (1 + 3 / self.corners**2)
        pen.fill(place + 1.25 * outline, "background", opacity, "ball")
        pen.fill(place + outline, self.ink, opacity, "ball")


class Racer(Follower):
    """`carry` takes its path along as the ground turns. As `is_past` goes to 1, only a thin trail is left."""

    def __init__(
        self, plot: Plot, run: Trajectory, livery: Livery, carry: Callable[[Array], Array] = np.asarray
    ) -> None:
        super().__init__(run)
        self._plot, self.livery, self.carry = plot, livery, carry
        self.is_past, self.trail = Value(0.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        ink, past, present = self.livery.ink, self.is_past(), self.present()
        early, late = np.split(self.run.points[: self.steps_done + 1], [_MOST_LANDINGS])
        way = self.carry(np.vstack([early, late[:: 1 + len(late) // _MOST_LANDINGS], self.point]))
        line, places = self._plot.path(way), self._plot.locate(way)
        is_seen = inside(places, self._plot.camera().area)
        pen.segments(line, ink, 4.5 - 2.3 * past, (1 - 0.2 * past) * present * self.trail())
        pen.dots(places[is_seen][:100], ink, 0.055, (1 - past) * present * self.trail(), "marks")
        if is_seen[-1]:  # A dimmed marker would only muddy the one that it lies on.
            self.livery.mark(pen, places[-1], (1 - past) * present * (2 * self.shown() - 1))

    def counted(self, last: int) -> int | None:
        """Its steps so far, up to its finish. None once a race of `last` steps has ended without one."""
        end = finish(self.run)
        if end is None and self.clock() >= min(last, max(self.run.steps, 1)):
            return None
        return self.steps_done if end is None else min(self.steps_done, end)


class Card(Figure):
    """A racer's name, steps and settings. A low one shows the settings only until the racer sets off."""

    def __init__(self, box: Box, racer: Racer, settings: str, before: int | None, last: int, say: Phrases) -> None:
        super().__init__()
        self._box, self._racer, self._settings, self._before = box, racer, settings, before
        self._last, self._say, self.named = last, say, Value(1.0)

    def paint(self, pen: Pen) -> None:
        box, racer, say, named = self._box, self._racer, self._say, 2 * self.named() - 1
        livery, is_tall, steps = racer.livery, box.height > 1.6, racer.counted(self._last)
        row = min(box.height / (2.05 + is_tall), 0.62)

        def write(text: str, line: int, size: int, ink: str, opacity: float = 1, indent: float = 0) -> None:
            size = size_to_fit([text], size, box.width - 0.35 - indent)
            pen.text(text, (box.left + indent, box.top - (line + 0.55) * row), ink, size, (1, 0), opacity)

        lines = 2 + (is_tall and bool(self._settings))
        pen.plate(
            box.inset(bottom=box.height - (lines + 0.05) * row - 0.12 * (lines < 2 + is_tall)), "background", 0.85
        )
        livery.mark(pen, np.array([box.left + 0.3, box.top - 0.55 * row]), radius=0.14)
        write(say("unnamed"), 0, BODY, livery.ink, -named, 0.45)
        write(livery.name, 0, BODY, livery.ink, named, 0.45)
        if is_tall or not racer.clock():
            write(self._settings, 1 + is_tall, SMALL, "text", named)
        if is_tall or racer.clock():
            text = say("unfinished") if steps is None else say("steps", made=count(steps))
            if self._before:
                text = f"{count(self._before)} → {text if racer.clock() else '?'}"
            write(text, 1, LARGE if is_tall else SMALL, "text" if steps == finish(racer.run) else "muted")


class Row(Figure):
    """One rule's steps, as a bar under each ravine. A bar as wide as its cell is `most` steps long."""

    def __init__(self, cells: Sequence[Box], racers: Sequence[Racer], most: int, say: Phrases) -> None:
        super().__init__()
        self._cells, self._racers, self._most, self._say = cells, racers, most, say

    def paint(self, pen: Pen) -> None:
        (head, *cells), livery = self._cells, self._racers[0].livery
        livery.mark(pen, np.add(head.at(0, 0.5), (0.2, 0)))
        pen.text(livery.name, np.add(head.at(0, 0.5), (0.35, 0)), livery.ink, BODY, (1, 0))
        counts = [racer.counted(self._most) for racer in self._racers]
        steps = [self._most if each is None else each for each in counts]
        for cell, made, length in zip(cells, counts, steps, strict=True):
            left, y = cell.left + 0.12, cell.at(0, 0.5)[1]
            right = left + (cell.width - 1.15) * length / self._most * (made is not None)
            pen.rectangle((left, y - 0.22), (right, y + 0.22), livery.ink)
            text = self._say("unfinished") if made is None else count(made)
            pen.text(text, (right, y), livery.ink, LARGE, (1, 0))
