"""A nudge on its way along linked number lines, and the factor by which each link multiplies it."""

import numpy as np

from gdclips.narration.numbers import bracketed
from gdclips.stage import BODY, LARGE, Box, Figure, Pen, Value, ease
from gdmath.models.chain import Chain
from gdmath.objective import Array

from .diagram import ink_of
from .fences import STEEPNESS_INK
from .study import written


def inks_of(chain: Chain) -> tuple[str, ...]:
    """Of its factors."""
    return "text", STEEPNESS_INK, ink_of(chain.factors[2]), "gap"


class Ribbon(Figure):
    """The lines share one scale, with a tick for each nudge. `reached` counts the links that it has crossed."""

    def __init__(self, chain: Chain, both: list[Chain], xs: Array, box: Box, row: float) -> None:
        super().__init__()
        self._chain, self._xs, self._box, self._row = chain, xs, box, row
        self._changes, *others = (np.cumprod([1, *each.factors]) for each in (chain, *both))
        low, high = min(np.min(others), 0), np.max(others)
        self._unit = (box.height - 0.3) / (high - low)
        self._zero = box.bottom + 0.15 - low * self._unit
        self.size, self.reached, self.told, self.multiplied = (Value(0.0) for _ in range(4))
        self.strength, self.ahead = Value(1.0), Value(1.0)
        """Of the ribbon, and of the lines that it has yet to reach."""

    def _edge(self, along: float) -> tuple[float, float]:
        link = min(int(along), 3)
        (left, right), (before, after) = self._xs[link : link + 2], self._changes[link : link + 2]
        change = before + ease(along - link) * (after - before)
        return left + (along - link) * (right - left), self._zero + self.size() * self._unit * change

    def paint(self, pen: Pen) -> None:
        box, reached, strength = self._box, self.reached(), self.strength()
        ticks = [y for y in self._zero + self._unit * np.arange(-9, 10) if box.bottom < y < box.top]
        for station, x in enumerate(self._xs):
            line = [[(x, box.bottom), (x, box.top)], *([(x - 0.12, y), (x + 0.12, y)] for y in ticks)]
            pen.segments(line, "muted", 2, max(3 * (reached - station + 1), self.ahead(), station < 3), "ground")
        edge = [self._edge(along) for along in np.linspace(0, reached, 81)]
        floor = [(edge[-1][0], self._zero), (edge[0][0], self._zero)]
        pen.fill([*edge, *floor], "text", 0.14 * strength, "ground")
        pen.line(edge, "text", 3, 0.6 * strength, "ground")
        pen.line(floor, "muted", 2, strength, "ground")
        for along in dict.fromkeys([*range(int(reached) + 1), reached]):
            x, y = self._edge(along)
            pen.arrow((x, self._zero), (x, y), "cost" if along == 4 else "text", 0.1, strength)
        self._paint_factors(pen)

    def _paint_factors(self, pen: Pen) -> None:
        chain, xs, row, multiplied = self._chain, self._xs, self._row, self.multiplied()
        for link, (factor, ink) in enumerate(zip(chain.factors, inks_of(chain), strict=True)):
            told, middle = ease(self.told() - link), (xs[link] + xs[link + 1]) / 2
            pen.text(bracketed(written(factor)), (middle, row), ink, LARGE, opacity=told, style="number")
            # Each × begins beside its factor, and ends between two of them.
            sign = middle - 0.95 + ease(multiplied) * (xs[link] - middle + 0.95), row
            pen.text("×", sign, size=LARGE, opacity=told * (1 if link else 1 - 2 * multiplied), style="number")
        result = f"{'=' if chain.multiplies_out else '≈'} {written(chain.slope)}"
        pen.text(result, (xs[4] - 0.55, row), "slope", LARGE, (1, 0), 2 * multiplied - 1, "number")

    def paint_names(self, pen: Pen, names: list[str]) -> None:
        """Of the factors, and of the nudge."""
        for link, (name, ink) in enumerate(zip(names[1:], inks_of(self._chain), strict=True)):
            place = self._xs[link : link + 2].mean(), self._row + 0.58
            pen.text(name, place, ink, opacity=ease(self.told() - link))
        place = self._xs[0] + 0.15, self._zero + self._unit / 2
        pen.text(names[0], place, "text", BODY, (1, 0), min(self.size(), 1) * (2 * self.strength() - 1))
