"""The curve taken apart: its shapes, and the two sums that they make."""

import numpy as np

from gdclips.narration.numbers import brief, unit_for
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, SMALL, Box, Figure, Pen, Value, ease, through, width_of

from .curves import NEGATIVE, POSITIVE, Fit, ink_of

SIGNS = POSITIVE, NEGATIVE


class Shapes(Figure):
    """They are `drawn` in a row and `weighted`. They have `flown` to the plot in turn, and are `merged` by sign."""

    def __init__(self, fit: Fit, row: Box) -> None:
        super().__init__()
        self._fit, self._cells = fit, row.columns(*[1] * fit.study.fits.model.degree, gap=0)
        self.drawn, self.weighted, self.flown = Value(0.0), Value(0.0), Value(0.0)
        self.merged = {ink: Value(0.0) for ink in SIGNS}

    def paint(self, pen: Pen) -> None:
        plot, study, fit, count = self._fit.plot, self._fit.study, self._fit.point, len(self._cells)
        sums = dict(zip(SIGNS, study.sums(fit), strict=True))
        for index, (cell, shape, weight) in enumerate(zip(self._cells, study.shapes.T, fit, strict=False)):
            ink, factor = ink_of(weight), f"× {brief(weight, 2)}"
            drawn, weighted, flown = (ease(count * each() - index) for each in (self.drawn, self.weighted, self.flown))
            merged, in_the_row = self.merged[ink](), ease(1 - 5 * flown)
            across, up = np.linspace(0.2, 0.8, len(shape)), 0.25 + 0.5 * (shape - shape.min()) / np.ptp(shape)
            icon = np.c_[cell.left + across * cell.width, cell.bottom + up * cell.height]
            landed = plot.at(study.x, (1 - merged) * weight * shape + merged * sums[ink])
            places = (icon + flown * (landed - icon))[: 2 + int(drawn * len(icon))]
            pieces = plot.cropped(through(places)) if flown == 1 else through(places)
            pen.segments(pieces, ink if weighted else "text", 5, 10 * drawn)
            pen.math(f"x^{index + 1}" if index else "x", cell.at(0.5, 0.87), LARGE, opacity=drawn * in_the_row)
            if width_of(factor, BODY) < cell.width:
                pen.text(factor, cell.at(0.5, 0.1), ink, BODY, opacity=weighted * in_the_row)
            if study.has_large_weights and count < 6:
                pen.text(factor, landed[-1], ink, SMALL, (1, 0), ease(5 * flown - 4) * ease(1 - 5 * merged))


class Balance(Figure):
    """The two sums at one `x`, as arrows and as numbers. `met` brings copies of them together, and `lifted` adds b."""

    def __init__(self, fit: Fit, say: Phrases) -> None:
        super().__init__()
        self._fit, self._say, self.x = fit, say, Value(fit.study.tallest)
        self.grown, self.totalled = (Value(0.0), Value(0.0)), Value(0.0)
        self.met, self.lifted = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, study, x = self._fit.plot, self._fit.study, self.x()
        sums, unit = study.sums(self._fit.point), unit_for(np.abs(study.sums(study.best_fit(0))).max() or 1, 3)
        heights = [unit * np.round(np.interp(x, study.x, each) / unit) for each in sums]
        pen.dashes(plot.at(study.x[[0, -1]], 0), "muted")
        for column, (ink, each, height, grown) in enumerate(zip(SIGNS, sums, heights, self.grown, strict=True)):
            pen.arrow(plot.at(x, 0), plot.at(x, grown() * height), ink, 0.08, 4 * grown())
            self._write(pen, column, f"{'+' * int(height > 0)}{brief(height, 3)}", ink, ease(3 * grown() - 2))
            if self.met() and self.lifted() < 1:
                copy = each + self.met() * (sums.sum(axis=0) - each) + self.lifted() * self._fit.point[-1]
                pen.segments(plot.trace(study.x, copy), "text", 7, self.met())
        self._write(pen, 2, f"= {brief(sum(heights), 3)}", "text", self.totalled())

    def _write(self, pen: Pen, column: int, number: str, ink: str, opacity: float) -> None:
        x, top = self._fit.plot.camera().box.at((0.17, 0.44, 0.645)[column], 1)
        pen.text(number, (x, top - 0.35), ink, LARGE, opacity=opacity)
        name = self._say("sum", when=("positive", "negative", "left")[column])
        pen.text(name, (x, top - 0.9), ink, opacity=opacity)
