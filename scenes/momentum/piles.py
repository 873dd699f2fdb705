"""Pushes as rows of arrows, and the pile that they add up to."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, RUN_INKS, Figure, Measure, Pen, Value, ease
from gdmath.objective import Array

from .shots import Rows
from .study import RECORDED, Study

PILE_INK = RUN_INKS[2]
"""Also for β, v and the run that steps by v. It is far from the pushes' green."""


class Pile(Figure):
    """A row for each push that has been `felt`. They are `joined` tip to tail, and `summed` below.

    Given a `source` for each, they wait there until they are `filed`.
    """

    def __init__(
        self, pushes: Array, rows: Rows, title: str, name: Value[str], source: Callable[[int], Array] | None = None
    ) -> None:
        super().__init__()
        self._pushes, self._title, self._name, self._source = pushes, title, name, source
        self.rows, self.felt, self.filed = Value(rows), Value(0.0), Value(0.0)
        self.joined, self.summed, self.merged, self.lit = Value(0.0), Value(0.0), Value(0.0), Value(-1.0)

    def pushes(self) -> Array:
        return self._pushes

    def level(self, row: float) -> float:
        """The sum has the last row. All meet in the middle as they are `merged`."""
        rows = self.rows()
        share = row / (len(self._pushes) + 0.2) if row < len(self._pushes) else 1
        return rows.top + (share + self.merged() * (0.75 - share)) * (rows.bottom - rows.top)

    def paint(self, pen: Pen) -> None:
        rows, joined, apart = self.rows(), self.joined(), 1 - ease(2 * self.merged() - 1)
        lengths = rows.unit * self.pushes()
        tips = rows.origin + np.cumsum(lengths)
        tails = joined * (tips - lengths) + (1 - joined) * (rows.middle - lengths / 2)
        filed, guides = self.filed() if self._source else 1, ease(4 * joined - 3) * ease(1 - 4 * self.merged())
        titled = ease(3 * filed - 2) * ease(1 - 4 * self.merged())
        pen.text(self._title, (rows.middle, rows.top + 0.78), "text", LARGE, opacity=titled)
        for row, (tail, length) in enumerate(zip(tails, lengths, strict=True)):
            ends = np.array([(tail, self.level(row)), (tail + length, self.level(row))])
            if self._source:
                ends += (1 - filed) * (self._source(row) - ends)
            start, end = ends[0], ends[0] + np.clip(self.felt() - row, 0, 1) * (ends[1] - ends[0])
            thickness = np.clip(abs(length) / 5, 0.04, 0.07 + 0.045 * filed)
            if row < RECORDED:
                pen.arrow(start, end, "slope", thickness, apart)
                pen.arrow(start, end, "text", thickness, ease(1.3 - 1.3 * abs(self.lit() - row)))
            else:  # It stands for all the older ones.
                pen.broken([start, end], "slope", 5, apart)
            if row + 1 < len(lengths):
                pen.dashes([end, (end[0], self.level(row + 1))], "muted", guides * np.clip(self.felt() - row - 1, 0, 1))
        y = self.level(len(lengths))
        pen.dashes([(rows.origin, rows.top), (rows.origin, y)], "muted", guides * self.summed())
        pen.dashes([(tips[-1], self.level(len(lengths) - 1)), (tips[-1], y)], "muted", guides * self.summed())
        self._paint_sum(pen, rows, y)

    def _paint_sum(self, pen: Pen, rows: Rows, y: float) -> None:
        length, summed = rows.unit * self.pushes().sum(), self.summed()
        pen.arrow((rows.origin, y), (rows.origin + summed * length, y), PILE_INK, 0.16)
        pen.text(self._name(), (rows.origin + length / 2, y - 0.6), PILE_INK, LARGE, opacity=ease(4 * summed - 3))


class Series(Pile):
    """Pushes of size 1, with the newest on top. Each has `faded` for so many steps, and every other one is `flipped`.

    Beside them stand their `ages`, or so many `terms` of their sum. For one more step they are all `aged`, and a new
    push is `added`, and then `absorbed`.
    """

    def __init__(self, study: Study, rows: Rows, title: str, name: Value[str], say: Phrases, is_flipping: bool) -> None:
        super().__init__(np.ones(RECORDED + 1), rows, title, name)
        self._study, self._say, self._is_flipping = study, say, is_flipping
        self.faded, self.flipped, self.ages, self.terms = Value(0.0), Value(0.0), Value(0.0), Value(0.0)
        self.aged, self.added, self.absorbed = Value(0.0), Value(0.0), Value(0.0)

    def pushes(self) -> Array:
        beta, sign, ages = self._study.beta, 1 - 2 * self.flipped(), np.arange(RECORDED + 1)
        sizes = np.cumprod(1 - (1 - beta) * (self.faded() + 1 - ages).clip(0, 1) * (ages > 0))
        sizes[-1] /= 1 - sign * beta
        return np.asarray(sizes * np.where(ages % 2, sign, 1) * (1 - (1 - beta) * self.aged()))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        study, x = self._study, self.rows().origin - 0.15
        for age in range(RECORDED + 1):
            at, sign = (x, self.level(age)), "" if age == 0 else "− " if self._is_flipping and age % 2 else "+ "
            term = sign + study.written(study.beta**age) if age < RECORDED else "…"
            pen.text(term, at, "slope", LARGE, (-1, 0), np.clip(self.terms() - age, 0, 1), "number")
            if age < RECORDED:
                words = self._say("age", when="" if age else "new", age=count(age))
                pen.text(words, at, "text", BODY, (-1, 0), self.ages() * np.clip(self.felt() - age, 0, 1))

    def _paint_sum(self, pen: Pen, rows: Rows, y: float) -> None:
        kept, added = self.pushes().sum(), self.added()
        total, tail = kept + self.absorbed(), rows.origin + rows.unit * kept
        mark = pen.arrow((rows.origin, y), (rows.origin + self.summed() * rows.unit * total, y), PILE_INK, 0.16)
        if self.aged():  # Its old size stays, for comparison.
            pen.arrow((rows.origin, y), (rows.origin + rows.unit / (1 - self._study.beta), y), PILE_INK, 0.16, 0.2)
        if self.summed() == 1:
            at = rows.origin + rows.unit * total / 2, y - 0.6
            if self._name() == "v":
                pen.math(f"[{PILE_INK}: v]", (at[0] - 0.04, at[1]), 66, -1)
            else:
                pen.text(self._name(), (at[0] + 0.1, at[1]), PILE_INK, LARGE, (-1, 0))
            size = pen.text(f"= {self._study.written(total)}", at, PILE_INK, LARGE, (1, 0))
            pen.measures.append(Measure(size, mark, rows.unit))
        pen.dashes([(tail, y), (tail, y + 0.8)], "muted", added)
        pen.arrow((tail, y + 0.8), (tail + added * rows.unit, y + 0.8), "slope", 0.115)
        pen.text(
            f"{self._say('push')} = 1", (tail + rows.unit / 2, y + 1.35), "slope", LARGE, opacity=ease(4 * added - 3)
        )
