"""What the bets leave of each forecast's stake. Stretch the ruler, and what they took is the log loss."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SLOW,
    SMALL,
    Box,
    Figure,
    Keys,
    Measure,
    Pen,
    Value,
    ease,
    ticks_like,
    together,
    width_of,
)
from gdmath import LogLoss
from gdmath.objective import Array

from .forecasts import Forecast, percent, strip
from .shots import TALL

_HALVING = float(np.log(2))
_GUTTER = 1.75
"""For the names at the left, and for the readings at the right."""
MANY = 40
"""A ruler with more halvings than these marks only the first few, and then round numbers."""


class Stakes(Figure):
    """A row for each of two rivals, and under them the ruler, or else the row of the fit."""

    def __init__(self, box: Box, forecasts: Sequence[Forecast], say: Phrases) -> None:
        super().__init__()
        self._box, self._forecasts, self._say = box.inset(_GUTTER, _GUTTER), forecasts, say
        self._study = study = forecasts[0].study
        self._most = max(study.data.rows * max(_HALVING, *map(study.cost_of, study.tilts)), 8 * _HALVING)
        self._units = {"halvings": _HALVING, "loss": 1, "mean": study.data.rows}
        self.pitch, self.stretched, self.fitted = Value(TALL), Value(0.0), Value(0.0)
        self.totalled = Value((0.0, 0.0, 1.0))
        self.unit = Value(0.0)
        """Which of the units the ruler is in."""
        self.halves, self.spanned = Value(-1.0), Value(0.0)
        """How many halvings are marked on the ruler, and how many are lit."""
        self._glow, self._lit = Value(0.0), Value((0, 0))

    def light(self, row: int, first: int = 0) -> Keys:
        """Its blocks, from this one on."""
        return together(self._lit.jump((row, first)), self._glow.pulse(SLOW / 2))

    def _x(self, losses: ArrayLike) -> Array:
        """Powers of the stake from 1 down to 0 lead smoothly to its logarithm."""
        power = max(1 - self.stretched(), 1e-9) * self._most ** -self.stretched()
        shares = np.expm1(-power * np.minimum(losses, self._most)) / np.expm1(-power * self._most)
        return np.asarray(self._box.left + self._box.width * shares)

    def _y(self, row: float) -> float:
        return self._box.bottom + (2.5 - row) * self.pitch()

    def _strength_of(self, unit: str) -> float:
        return 1 - ease(2 * abs(self.unit() - list(self._units).index(unit)))

    def paint(self, pen: Pen) -> None:
        for row, strength in enumerate([1, 1, self.fitted()]):
            if strength:
                self._paint_row(pen, row, strength)
        self._paint_ruler(pen, min(self.halves() + 1, 1) * (1 - self.fitted()))

    def _paint_row(self, pen: Pen, row: int, strength: float) -> None:
        study, forecast, box, stretched = self._study, self._forecasts[row], self._box, self.stretched()
        losses = LogLoss().value(forecast.scores(), study.data.y)[study.order]
        totals = np.append(0, np.cumsum(losses * (np.arange(len(losses)) + 1 <= forecast.counted())))
        edges, y, half = self._x(totals), self._y(row), 0.38 * self.pitch()
        good, end, solid = edges[study.easy], edges[-1], strength * (0.2 + 0.3 * stretched)
        pen.rectangle((box.left, y - half), (good, y + half), forecast.ink, solid)
        pen.rectangle((good, y - half), (end, y + half), "trouble", 1.3 * solid)
        pen.rectangle((end, y - half), (box.right, y + half), forecast.ink, 1 - ease(3 * stretched))
        joints = edges[1:-1][np.diff(edges)[1:] > 0.06]
        pen.segments([[(x, y - half), (x, y + half)] for x in joints], "background", 3, layer="ball")
        if stretched == 1 and totals[-1] > 1.001 * self._most:  # It runs on, beyond the ruler.
            pen.arrow((end - 0.9, y), (end - 0.1, y), "text", layer="ball")
        if self._lit()[0] == row:
            pen.outline(Box(edges[self._lit()[1]], end, y - half, y + half), "text", 6, self._glow(), "text")
        if not stretched and forecast.counted() % 1:
            self._paint_flight(pen, forecast, end, y)
        for index in np.flatnonzero(np.diff(edges) > 3):
            self._name_block(pen, losses[index], (edges[index : index + 2].mean(), y), self.totalled()[row])

        lost = losses[: int(forecast.counted() + 0.3)].sum()  # A bar lands before its turn is over.
        kept = percent(np.exp(-lost), self._say) if lost else "100%"
        pen.text(forecast.name, (box.left, y), forecast.ink, BODY, (-1, 0), strength)
        pen.text(kept, (box.right, y), forecast.ink, BODY, (1, 0), 1 - ease(5 * stretched))
        for name, unit in self._units.items():
            size, share = totals[-1] / unit, strength * self.totalled()[row] * self._strength_of(name)
            cost = f"J = {size:.2f}" if size < 100 else self._say("off_scale")
            label = pen.text(cost if name == "mean" else brief(size), (end, y), "text", BODY, (1, 0), share)
            if share == 1 and totals[-1] <= self._most:
                mark = pen.line([(box.left, y), (end, y)], "cost", opacity=0)
                pen.measures.append(Measure(label, mark, box.width * unit / self._most))

    def _paint_flight(self, pen: Pen, forecast: Forecast, left: float, y: float) -> None:
        """A bar leaves the plot, and its whole track is laid on what is left of the stake."""
        study, (done, share) = self._study, divmod(forecast.counted(), 1)
        row, flown = study.order[int(done)], ease(share / 0.8)
        label = study.data.y[row]
        start = forecast.plot.at(study.across[row], [1 - label, label])
        foot, far = start + flown * (np.array([(self._box.right, y), (left, y)]) - start)
        bet, width = np.exp(-LogLoss().value(forecast.scores(), study.data.y)[row]), 0.17 + 0.4 * flown
        bar = strip(foot, foot + bet * (far - foot), width)
        pen.fill(bar, forecast.ink, layer="text")
        pen.fill(strip(foot + bet * (far - foot), far, width), "background", 0.8 * flown, "text")
        pen.line(strip(foot, far, width)[[0, 1, 2, 3, 0]], "text", 3, layer="text")

    def _name_block(self, pen: Pen, loss: float, at: tuple[float, float], strength: float) -> None:
        strength *= ease(3 * self.pitch() - 3)
        chance = self._say("its_bet", size=percent(np.exp(-loss), self._say, is_fine=True))
        pen.text(chance, at, "text", BODY, (0, 0.8), strength)
        for unit in "halvings", "loss":
            text = self._say("block", when=unit, size=brief(loss / self._units[unit], 2))
            pen.text(text, at, "text", BODY, (0, -0.8), strength * self._strength_of(unit))

    def _paint_ruler(self, pen: Pen, strength: float) -> None:
        box, top = self._box, self._y(1.5)
        pen.line([(box.left, top), (box.right, top)], "muted", 2, strength)
        pen.line([(box.left, top), (float(self._x(self.spanned() * _HALVING)), top)], "text", 14, self.spanned())
        for name, unit in self._units.items():
            most, share = self._most / unit, strength * self._strength_of(name)
            ticks = np.array(ticks_like((0, most), most / (16 if name == "halvings" else 9)))
            if name == "halvings":
                ticks = np.union1d(ticks.round(), np.arange(most if most <= MANY else 6))
                ticks = ticks[ticks.clip(max=MANY) <= self.halves()]
                fractions = ["1", "1/2", "1/4", "1/8"][: len(ticks)]
                self._number(pen, "stake", fractions, self._x(unit * ticks[:4]), top - 0.95, share)
            places = self._x(unit * ticks)
            pen.segments([[(x, top), (x, top - 0.14)] for x in places], "text", 3, share)
            self._number(pen, name, [brief(each) for each in ticks], places, top - 0.38, share)

    def _number(self, pen: Pen, name: str, texts: list[str], places: Array, y: float, strength: float) -> None:
        """A line of numbers under the ruler. Those that have no room are left out."""
        pen.text(self._say(name), (self._box.left - 0.15, y), "muted", side=(-1, 0), opacity=strength)
        for text, x, room in zip(texts, places, np.diff(places, prepend=-np.inf), strict=True):
            pen.text(text, (x, y), opacity=strength * (room > width_of(text, SMALL) + 0.12))
