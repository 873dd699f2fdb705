"""A number on a track, such as α."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdclips.narration.numbers import exact
from gdclips.stage.figure import Figure
from gdclips.stage.layout import Box
from gdclips.stage.pen import LARGE, SMALL, Pen
from gdclips.stage.text import width_of
from gdclips.stage.values import Value


@dataclass(frozen=True)
class Zone:
    """A stretch of a dial, which begins where the one before it ends."""

    end: Callable[[], float]
    name: str
    ink: str
    shown: Value[float]


class Dial(Figure):
    """It runs from 0 to `top`, along the middle of `track`. Its reading stands at `reading`."""

    def __init__(
        self,
        value: Value[float],
        name: str,
        top: float,
        track: Box,
        reading: tuple[float, float],
        marks: Callable[[], Sequence[float]],
        zones: Sequence[Zone] = (),
    ) -> None:
        super().__init__()
        self.value, self._name, self._top, self._track, self._reading = value, name, top, track, reading
        self._marks, self._zones = marks, zones

    def at(self, value: float) -> tuple[float, float]:
        return self._track.at(min(value / self._top, 1), 0.5)

    def paint(self, pen: Pen) -> None:
        pen.line([self.at(0), self.at(self._top)], "muted", 8, 0.4)
        taken = -math.inf
        for mark in self._marks():
            (x, y), half = self.at(mark), width_of(exact(mark), SMALL) / 2
            pen.line([(x, y - 0.12), (x, y + 0.12)], "muted", 3)
            if x - half > taken + 0.1:
                pen.text(exact(mark), (x, y - 0.4), "muted")
                taken = x + half
        start = 0.0
        for zone in self._zones:
            (left, y), (right, _), start = self.at(start), self.at(zone.end()), zone.end()
            pen.line([(left + 0.03, y), (right - 0.03, y)], zone.ink, 8, zone.shown())
            if width_of(zone.name, SMALL) < right - left:
                pen.text(zone.name, ((left + right) / 2, y + 0.42), zone.ink, opacity=zone.shown())
        pen.ball(self.at(self.value()), "alpha")
        pen.text(f"{self._name} = {exact(self.value())}", self._reading, "alpha", LARGE, (1, 0), style="number")
