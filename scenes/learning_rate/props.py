"""What carries a length to the rows under the axis."""

import numpy as np

from gdclips.stage import (
    Ball,
    CurvePlot,
    Figure,
    Pen,
    Value,
)
from gdmath.objective import Array

GAP_ROW, STEP_ROW = 0.85, 1.42
"""How far under the axis."""


def swung(ends: Array, new_ends: Array, t: float) -> tuple[Array, Array]:
    """A stick on its way from one place to another. It swings, and does not fold up."""
    (tail, tip), (new_tail, new_tip) = ends, new_ends
    before, after = complex(*(tip - tail)), complex(*(new_tip - new_tail))
    stick = before * (after / before) ** t if before and after else before + t * (after - before)
    start = tail + t * (new_tail - tail)
    return start, start + (stick.real, stick.imag)


class SlopeLaidOut(Figure):
    """The triangle's rise swings down as one piece, with its units, and lies along w pointing downhill."""

    def __init__(self, plot: CurvePlot, start: float) -> None:
        super().__init__()
        self._plot, self._start = plot, start
        self.swung = Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, w = self._plot, self._start
        slope, row = plot.slope_at(w), plot.axis - GAP_ROW
        corner, top = plot.at(w + 1, plot.cost_at(w) + np.array([0, slope]))
        laid = np.c_[plot.at([w, w - slope], 0)[:, 0], [row, row]]
        tail, tip = swung(np.array([corner, top]), laid, self.swung())
        pen.arrow(tail, tip, "slope", 0.08)
        along = (tip - tail) / abs(slope)
        across = 0.11 * np.array([-along[1], along[0]]) / np.hypot(*along)
        marks = [tail + unit * along for unit in range(int(abs(slope) - 0.5) + 1)]
        pen.segments([[each - across, each + across] for each in marks], "slope", 3)


def plumb_line(ball: Ball, below: float) -> Figure:
    """From the ball down past the axis, to the lengths that start there."""

    def paint(pen: Pen) -> None:
        (x, y), axis = ball.place, ball.plot.axis
        pen.dashes([[(x, y), (x, axis)], [(x, axis - 0.55), (x, axis - below)]], "w")

    return Figure(paint)
