"""A number on a track, such as α."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdclips.narration.numbers import exact
from gdclips.stage.figure import Figure
from gdclips.stage.layout import Box
from gdclips.stage.pen import LARGE, SMALL, Pen
from gdclips.stage.text import width_of
from gdclips.stage.values import Live, Value, read


@dataclass(frozen=True)
class Zone:
    """A stretch of a dial, which begins where the one before it ends."""

    end: Callable[[], float]
    name: str
    ink: str
    shown: Value[float]


class Dial(Figure):
    """It runs from 0 to `top`, along the middle of `track`. Its reading starts at the point `reading`.

    With a `least`, it goes by powers of ten above that.
    """

    def __init__(
        self,
        value: Value[float],
        name: str,
        top: float,
        track: Live[Box],
        reading: Live[tuple[float, float]],
        marks: Callable[[], Sequence[float]] = tuple,
        zones: Sequence[Zone] = (),
        ink: str = "alpha",
        size: float = LARGE,
        least: float = 0,
    ) -> None:
        super().__init__()
        self.value, self._name, self._top, self._track, self._reading = value, name, top, track, reading
        self._marks, self._zones, self._ink, self._size, self._least = marks, zones, ink, size, least

    def share(self, value: float) -> float:
        if self._least:
            return math.log1p(value / self._least) / math.log1p(self._top / self._least)
        return value / self._top

    def value_at(self, share: float) -> float:
        if self._least:
            return self._least * math.expm1(share * math.log1p(self._top / self._least))
        return share * self._top

    def at(self, value: float) -> tuple[float, float]:
        return read(self._track).at(min(self.share(value), 1), 0.5)

    def reading(self) -> str:
        return f"{self._name} = {exact(self.value())}"

    def paint(self, pen: Pen) -> None:
        # Zero is on no scale of powers, so the way to it is dashed.
        first = self.at(10 * self._least)
        if self._least:
            pen.dashes([self.at(0), first], "muted", 1)
        pen.line([first, self.at(self._top)], "muted", 8, 0.4)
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
        pen.ball(self.at(self.value()), self._ink)
        pen.text(self.reading(), read(self._reading), self._ink, self._size, (1, 0), style="number")
