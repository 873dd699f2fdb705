"""A race: the runs on the map, a magnified view of the finish, and a board of their step counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Box, Figure, Follower, Pen, Plot, Value, inside, size_to_fit, turned, width_of
from gdmath import Trajectory
from gdmath.judging.outcomes import ARRIVED
from gdmath.objective import Array
from gdmath.studies.races import finish

from .study import TURN

_MOST_LANDINGS = 1000


@dataclass(frozen=True)
class Livery:
    """What tells one rule from the others, all through the film."""

    name: str
    step: str
    settings: str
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

    def __init__(self, plot: Plot, run: Trajectory, livery: Livery, carry: Callable[[Array], Array]) -> None:
        super().__init__(run)
        self._plot, self.livery, self._carry = plot, livery, carry
        self.is_past = Value(0.0)

    def paint(self, pen: Pen) -> None:
        ink, past, present = self.livery.ink, self.is_past(), self.present()
        early, late = np.split(self.run.points[: self.steps_done + 1], [_MOST_LANDINGS])
        way = self._carry(np.vstack([early, late[:: 1 + len(late) // _MOST_LANDINGS], self.point]))
        line, places = self._plot.path(way), self._plot.locate(way)
        is_seen = inside(places, self._plot.camera().area)
        pen.segments(line, ink, 4.5 - 2.3 * past, (1 - 0.3 * past) * present)
        pen.dots(places[is_seen][:100], ink, 0.055, (1 - past) * present, "marks")
        if is_seen[-1]:  # A dimmed marker would only muddy the one that it lies on.
            self.livery.mark(pen, places[-1], (1 - past) * present * (2 * self.shown() - 1))


class Loupe(Figure):
    """The finish circle, magnified at `centre`, with those racers that are near it."""

    RADIUS = 0.95
    _CIRCLE = 0.55

    def __init__(self, plot: Plot, goal: Array, racers: Sequence[Racer], centre: Array, say: Phrases) -> None:
        super().__init__()
        self._plot, self._goal, self._racers, self._centre, self._say = plot, goal, racers, centre, say
        self._reach = ARRIVED * np.hypot(*(racers[0].run.points[0] - goal))

    def paint(self, pen: Pen) -> None:
        centre, place = self._centre, self._plot.locate(self._goal)
        way = (centre - place) / np.hypot(*(centre - place))
        pen.ring(place, "text", self._reach * self._plot.units[0], 2.5)
        pen.line([place + 0.1 * way, centre - self.RADIUS * way], "muted", 2)
        pen.dots(centre, "background", self.RADIUS, layer="marks")
        pen.ring(centre, "muted", self.RADIUS, 2)
        pen.dots(centre, "text", self._CIRCLE, 0.1, "marks")
        pen.ring(centre, "text", self._CIRCLE)
        for racer in sorted(self._racers, key=lambda each: each.shown()):
            offset = (racer.point - self._goal) / self._reach * self._CIRCLE
            if np.hypot(*offset) < self.RADIUS - 0.1:
                racer.livery.mark(pen, centre + offset, racer.shown() * racer.present(), 0.14)
        step = max(self._racers, key=lambda each: each.steps_done).step_count(self._say)
        pen.text(step, centre + np.array([0, self.RADIUS]), "text", SMALL, (0, 1), has_halo=True)


class Lane:
    """One rule's place on the board. `bars` has the strength of a bar for each of its racers."""

    def __init__(self, racers: Sequence[Racer]) -> None:
        self.racers, self.livery = racers, racers[0].livery
        self.shown, self.lit, self.named = Value(0.0), Value(1.0), Value(1.0)
        self.bars = [Value(0.0) for _ in racers]


class Board(Figure):
    """Each bar counts its racer's steps, up to `last`, and stops when that racer has finished."""

    def __init__(self, box: Box, lanes: Sequence[Lane], last: int, say: Phrases) -> None:
        super().__init__()
        self._box, self._lanes, self._last, self._say = box, lanes, last, say
        self.settings, self.has_icons = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, total = self._box, sum(lane.shown() for lane in self._lanes)
        pitch = min(box.height / max(total, 1), 2)
        rows = 1 + len(self._lanes[0].racers)
        row = float(np.clip(pitch / (rows + 0.2), 0.36, 0.58))
        margin = (box.height - pitch * total) / 2
        pen.plate(box.inset(-0.15, -0.2, margin, margin), "background", 0.9)  # The film opens with it over the map.
        top = box.top - margin - (pitch - row * rows) / 2
        for lane in self._lanes:
            opacity = lane.lit() * max(4 * lane.shown() - 3, 0)  # It waits until the others have made room.
            self._paint_name(pen, lane, top - row / 2, opacity)
            settings = lane.livery.settings
            size = size_to_fit([settings], SMALL, box.width - 0.6, "number")
            pen.text(settings, (box.left + 0.4, top - 1.55 * row), "text", size, (1, 0), opacity * self.settings())
            for number, (racer, bar) in enumerate(zip(lane.racers, lane.bars, strict=True)):
                y = top - (1.55 + 0.9 * number) * row
                self._paint_bar(pen, racer, y, 0.3 * row, opacity * bar() * (1 - self.settings()))
                self._paint_icon(pen, y, number * TURN, opacity * bar() * self.has_icons())
            top -= pitch * lane.shown()

    def _paint_name(self, pen: Pen, lane: Lane, y: float, opacity: float) -> None:
        box, livery, named = self._box, lane.livery, lane.named()
        livery.mark(pen, np.array([box.left + 0.2, y]), opacity)
        at = box.left + 0.4, y
        pen.text(self._say("unnamed"), at, livery.ink, BODY, (1, 0), opacity * (1 - 2 * named))
        pen.text(livery.name, at, livery.ink, BODY, (1, 0), opacity * (2 * named - 1), "plain")
        if width_of(livery.name, BODY, "plain") + width_of(livery.step, SMALL) < box.width - 0.75:
            at = box.right + 0.1, y
            pen.text(livery.step, at, "text", SMALL, (-1, 0), opacity * (2 * named - 1))

    def _paint_bar(self, pen: Pen, racer: Racer, y: float, half: float, opacity: float) -> None:
        end, ink, left = finish(racer.run), racer.livery.ink, self._box.left + 0.55
        steps = min(racer.clock(), self._last if end is None else end, racer.run.steps)
        has_finished = end is not None and racer.clock() >= end
        room = self._box.right - left - width_of(count(self._last), SMALL) - 0.25
        right, opacity = left + room * steps / self._last, opacity * racer.present()
        pen.plate(Box(left, right + 0.02, y - half, y + half), ink, opacity * (1 if has_finished else 0.4))
        if end is None and racer.clock() >= min(self._last, max(racer.run.steps, 1)):
            pen.text(self._say("unfinished"), (left, y), "text", SMALL, (1, 0), opacity, has_halo=True)
        else:
            pen.text(count(int(steps)), (right, y), ink, SMALL, (1, 0), opacity)

    def _paint_icon(self, pen: Pen, y: float, angle: float, opacity: float) -> None:
        """A small ravine, lying as it did in that race."""
        around = np.linspace(0, 2 * np.pi, 25)
        ring = turned(np.c_[0.22 * np.cos(around), 0.07 * np.sin(around)], angle)
        pen.line(ring + np.array([self._box.left + 0.22, y]), "cost", 3, opacity)
