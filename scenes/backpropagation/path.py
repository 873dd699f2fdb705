"""Under the followed path: a nudge going forward, the product of its factors, and the slopes coming back."""

import numpy as np

from gdclips.narration.numbers import bracketed
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, HEADING, LARGE, Box, Figure, Pen, Value, ease
from gdmath.models.chain import Chain
from gdmath.objective import Array

from .diagram import ink_of, pill
from .study import written

_LINKS = "input", "steepness", "weight", "miss"


def inks_of(chain: Chain) -> tuple[str, ...]:
    """Of its factors."""
    return "text", "run3", ink_of(chain.factors[2]), "gap"


class Ribbon(Figure):
    """Number lines on one scale, of which a `span` is shown. `reached` counts the links that the nudge has crossed."""

    def __init__(self, chain: Chain, xs: Array, box: Box, say: Phrases) -> None:
        super().__init__()
        self._xs, self._box, self._name = xs, box, say("link", when="nudge")
        self._changes = np.cumprod([1, *chain.factors])
        self._unit = (box.height - 0.3) / np.ptp([0, *self._changes])
        self._zero = box.top - 0.15 - self._changes.max() * self._unit
        self.size, self.reached, self.span = Value(0.0), Value(0.0), Value((0.0, 4.0))

    def _edge(self, along: float) -> tuple[float, float]:
        change = np.interp(int(along) + ease(along % 1), range(5), self._changes)
        return np.interp(along, range(5), self._xs), self._zero + self.size() * self._unit * change

    def paint(self, pen: Pen) -> None:
        box, reached, (first, last) = self._box, self.reached(), self.span()
        ticks = [y for y in self._zero + self._unit * np.arange(-9, 10) if box.bottom < y < box.top]
        for station, x in enumerate(self._xs):
            line = [[(x, box.bottom), (x, box.top)], *([(x - 0.12, y), (x + 0.12, y)] for y in ticks)]
            pen.segments(line, "muted", 2, 1 + min(station - first, last - station), "ground")
        edge = [self._edge(along) for along in np.linspace(first, reached, 81)]
        floor = [(edge[-1][0], self._zero), (edge[0][0], self._zero)]
        pen.fill([*edge, *floor], "text", 0.14, "ground")
        pen.line([*edge, *floor], "muted", 3, layer="ground")
        for along in {*range(int(np.ceil(first)), int(reached) + 1), reached}:
            x, y = self._edge(along)
            pen.arrow((x, self._zero), (x, y), "cost" if along == 4 else "text", 0.1)
        # The name would be in the way of the arrow as that moves on.
        place = self._xs[0] + 0.15, self._zero + self._unit / 2
        pen.text(self._name, place, "text", BODY, (1, 0), self.size() * (1 - 20 * reached))


class Product(Figure):
    """A row of factors, of which some are `told`, each under its link. Given `say`, it names them."""

    def __init__(self, chain: Chain, xs: Array, row: float, say: Phrases | None = None) -> None:
        super().__init__()
        self._chain, self._xs, self._row, self._say = chain, xs, row, say
        self.told, self.multiplied = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        chain, xs, row, multiplied = self._chain, self._xs, self._row, self.multiplied()
        for link, (factor, ink) in enumerate(zip(chain.factors, inks_of(chain), strict=True)):
            told, middle = ease(self.told() - link), xs[link : link + 2].mean()
            pen.text(bracketed(written(factor)), (middle, row), ink, LARGE, opacity=told, style="number")
            pen.text("×", (xs[link], row), size=LARGE, opacity=multiplied * (link > 0), style="number")
            if self._say:
                pen.text(self._say("link", when=_LINKS[link]), (middle, row + 0.58), ink, opacity=told)
        result = f"{'=' if chain.multiplies_out else '≈'} {written(chain.slope)}"
        pen.text(result, (xs[4] - 0.55, row), "slope", LARGE, (1, 0), 2 * multiplied - 1, "number")


class Slopes(Figure):
    """Each is the one before it times a factor: for the score, the vote and the sum, and then for the unit's knobs."""

    def __init__(self, chain: Chain, xs: Array, box: Box, say: Phrases) -> None:
        super().__init__()
        self._chain, self._xs, self._box, self._say = chain, xs, box, say
        self.found, self.asked, self.ringed = Value(0.0), Value(0.0), Value(0.0)
        """How many are found; the question mark for the bias; and a ring round the slope for the sum."""

    def paint(self, pen: Pen) -> None:
        chain, journey, say, box = self._chain, self._chain.journey, self._say, self._box
        unit, other = chain.unit, 1 - chain.source
        steps = [  # What it is for, its station, its row, the factor and the slope.
            ("score", 3, 0, journey.miss, journey.miss),
            ("vote", 2, 0, chain.factors[2], journey.vote_slopes[unit]),
            ("sum", 1, 0, chain.factors[1], journey.sum_slopes[unit]),
            ("weight", 0, 0, chain.factors[0], chain.slope),
            ("neighbour", 0, 1, journey.inputs[other], journey.slopes[3 * unit + other]),
            ("bias", 0, 2, 1, journey.sum_slopes[unit]),
        ]
        pen.text(say("slopes"), box.at(0.62, 0.3), "slope", HEADING)
        pen.line(np.tile(pill((self._xs[1], box.top), 0.4, 0.38), (2, 1)), "text", 5, self.ringed())
        for turn, (name, station, row, factor, slope) in enumerate(steps):
            (x, start), y = self._xs[station : station + 2], box.at(0, 1 - row / 2)[1]
            begun, done = ease(3 * (self.found() - turn)), ease(4 * (self.found() - turn) - 3)
            tail, ink = start - (0 if row else 0.8), inks_of(chain)[station]
            pen.line([(start, box.top - 0.36), (start, y)], "slope", 6, begun * (row > 0))
            pen.arrow((tail, y), (tail + begun * (x + 0.8 - tail), y), "slope", 0.07, begun)
            times = {"score": written(factor), "bias": "× 1"}.get(name, f"× {bracketed(written(factor))}")
            pen.text(times, ((x + 0.8 + tail) / 2, y - 0.55), ink, BODY, opacity=begun, style="number")
            pen.text(say("link", when=_LINKS[station]), ((x + start) / 2, y - 1), ink, opacity=begun * (station > 0))
            asked = self.asked() * (name == "bias")
            pen.fill(pill((x, y), 0.33, 0.38), "slope", max(done, asked))
            pen.text(say("for", when=name), (x, y + 0.63), "slope", opacity=max(done, asked))
            pen.text(written(slope) if done else "?", (x, y), "background", LARGE, (0, 0), done or asked, "number")
