"""What the bets leave of each forecast's stake. Stretch the ruler, and what they took is the log loss."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import SLOW, Box, Figure, Keys, Measure, Pen, Value, ease, ticks_like, together
from gdmath import LogLoss
from gdmath.objective import Array

from .forecasts import Forecast, percent
from .shots import TALL

_HALVING = float(np.log(2))
_GUTTER = 1.62
"""For the names at the left, and for the readings at the right."""


class Stakes(Figure):
    """A row for each of two rivals, and under them the ruler, or else the row of the fit."""

    def __init__(self, box: Box, forecasts: Sequence[Forecast], counted: Value[float], say: Phrases) -> None:
        super().__init__()
        self._box, self._forecasts, self._counted, self._say = box.inset(_GUTTER, _GUTTER), forecasts, counted, say
        self._study = study = forecasts[0].study
        self._most = max(study.data.rows * max(_HALVING, *map(study.cost_of, study.tilts)), 8 * _HALVING)
        self.pitch, self.halves, self.stretched, self.averaged, self.fitted = Value(TALL), *map(Value, [0.0] * 4)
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

    def paint(self, pen: Pen) -> None:
        for row, strength in enumerate([1, 1, self.fitted()]):
            if strength:
                self._paint_row(pen, row, strength)
        self._paint_ruler(pen, 1 - self.averaged())

    def _paint_row(self, pen: Pen, row: int, strength: float) -> None:
        study, forecast, box, stretched = self._study, self._forecasts[row], self._box, self.stretched()
        losses = LogLoss().value(forecast.scores(), study.data.y)[study.order]
        totals = np.append(0, np.cumsum(losses * (self._counted() - np.arange(len(losses))).clip(0, 1)))
        edges, y, half = self._x(totals), self._y(row), 0.38 * self.pitch()
        good, end, solid = edges[study.easy], edges[-1], strength * (0.22 + 0.78 * stretched)
        pen.rectangle((box.left, y - half), (good, y + half), "cost", solid)
        pen.rectangle((good, y - half), (end, y + half), "trouble", solid)
        pen.rectangle((end, y - half), (box.right, y + half), forecast.ink, 1 - ease(3 * stretched))
        joints = edges[1:-1][np.diff(edges)[1:] > 0.06]
        pen.segments([[(x, y - half), (x, y + half)] for x in joints], "background", 3, layer="ball")
        if stretched == 1 and totals[-1] > 1.001 * self._most:  # It runs on, beyond the ruler.
            pen.arrow((end - 0.9, y), (end - 0.1, y), "background", layer="ball")
        if self._lit()[0] == row:
            pen.outline(Box(edges[self._lit()[1]], end, y - half, y + half), "text", 6, self._glow(), "text")
        pen.text(forecast.name, (box.left - 0.05, y), forecast.ink, side=(-1, 0), opacity=strength)

        def write(text: str, x: float, ink: str, share: float) -> None:
            label = pen.text(text, (x, y), ink, side=(1, 0), opacity=strength * share)
            if self.averaged() == 1 and share and totals[-1] <= self._most:
                mark = pen.line([(box.left, y), (end, y)], "cost", opacity=0)
                pen.measures.append(Measure(label, mark, box.width * len(losses) / self._most))

        cost, averaged = totals[-1] / len(losses), self.averaged()
        kept = percent(np.exp(-totals[-1]), self._say) if totals[-1] else "100%"
        write(kept, box.right, forecast.ink, 1 - ease(5 * stretched))
        write(brief(totals[-1] / _HALVING), end, "text", ease(5 * stretched - 4) - ease(2 * averaged))
        reading = f"J = {cost:.2f}" if cost < 100 else self._say("off_scale")
        write(reading, end, "cost", ease(2 * averaged - 1))

    def _paint_ruler(self, pen: Pen, strength: float) -> None:
        box, top, most = self._box, self._y(1.5), self._most / _HALVING
        before, after = strength * (1 - ease(5 * self.stretched())), strength * ease(5 * self.stretched() - 4)
        numbered = ticks_like((0, most), max(1, most / 10))
        marks = self._x(
            _HALVING * np.union1d(np.arange(min(self.halves(), most) // 1 + 1), numbered[: 99 * (after > 0)])
        )
        pen.line([(box.left, top), (box.right, top)], "muted", 2, strength)
        pen.segments([[(x, top), (x, top - 0.14)] for x in marks], "text", 3, strength)
        for name, share in ("stake", before), ("halvings", after):
            pen.text(self._say(name), (box.left - 0.2, top - 0.38), "muted", side=(-1, 0), opacity=share)
        pen.text("0", (box.right, top - 0.38), "muted", opacity=before)
        for count, text in enumerate(["1", "1/2", "1/4", "1/8"]):
            share = before * np.clip(self.halves() - count + 1, 0, 1)
            pen.text(text, (float(self._x(count * _HALVING)), top - 0.38), "text", opacity=share)
        for halvings in numbered:
            pen.text(brief(halvings), (float(self._x(halvings * _HALVING)), top - 0.38), "text", opacity=after)
