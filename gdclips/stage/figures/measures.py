"""Marks that stand for a number. Each is drawn and labelled from one value, so the two cannot disagree."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.stage.figures.curve import Curve
from gdclips.stage.figures.figure import Figure
from gdclips.stage.figures.pen import BODY, SMALL, Measure, Pen
from gdclips.stage.figures.plot import Plot
from gdclips.stage.text import width_of
from gdclips.stage.values import STEADY, Keys, Value, together

Number = Callable[[], float]


class Length(Figure):
    """A bar or an arrow in the horizontal axis's own units, `below` that axis. Its label ends in its length."""

    def __init__(
        self,
        plot: Plot,
        start: Number,
        length: Number,
        below: float,
        ink: str,
        label: Callable[[float], str] | None = None,
        is_an_arrow: bool = False,
    ) -> None:
        super().__init__()
        self._plot, self._start, self._length, self._below = plot, start, length, below
        self._ink, self._label, self._is_an_arrow = ink, label, is_an_arrow
        self.grown, self.named = Value(1.0), Value(1.0)

    def grow(self, seconds: float = STEADY) -> Keys:
        """Its label waits until it has its full length."""
        hidden = together(self.grown.jump(0), self.named.jump(0), self.appear(0))
        return together(hidden, self.grown.to(1, seconds), self.named.to(1, 0.3).after(seconds))

    def draw(self, pen: Pen) -> None:
        start, length, y = self._start(), self._length(), self._plot.axis - self._below
        left, right = self._plot.at([start, start + self.grown() * length], 0)[:, 0]
        if self._is_an_arrow:
            mark = pen.arrow((left, y), (right, y), self._ink, 0.09)
        else:
            mark = pen.rectangle((left, y - 0.23), (right, y + 0.23), self._ink)
        if not (self._label and self.named()):
            return
        text, middle = self._label(length), (left + right) / 2
        if self._is_an_arrow:
            label = pen.text(text, (middle, y), self._ink, BODY, (0, -1.25), self.named())
        elif width_of(text, SMALL) < abs(right - left) - 0.1:
            label = pen.text(text, (middle, y), "background", opacity=self.named(), style="plain")
        else:
            label = pen.text(text, (max(left, right), y), self._ink, SMALL, (1, 0), self.named(), "plain")
        pen.measures.append(Measure(label, mark, self._plot.units[0]))


class Tangent(Figure):
    """The slope of a curve at w. With a `run` along w, it can grow the triangle that measures the slope."""

    def __init__(self, curve: Curve, w: Number, name: str = "", run: float = 0) -> None:
        super().__init__()
        self._curve, self._w, self._name, self._run = curve, w, name, run
        self.across, self.up, self.named = Value(0.0), Value(0.0), Value(0.0)

    def measured(self, share: float = 1) -> Keys:
        """At once."""
        return together(self.across.jump(share), self.up.jump(share), self.named.jump(share))

    def draw(self, pen: Pen) -> None:
        plot, w = self._curve.plot, self._w()
        slope, foot = self._curve.slope(w), self._curve.at(w)
        way = np.multiply(plot.units, (1, slope))
        way /= np.hypot(*way)
        rise = slope * self._run
        corner, top = plot.at(w + self._run, self._curve.cost_at(w) + np.array([0, rise]))
        reach = max(1.1, self.across() * (float(np.hypot(*(top - foot))) + 0.3))
        pen.line([foot - 1.1 * way, foot + reach * way], "slope", 5)
        text = f"{self._name} {brief(slope)}"
        if not self._run or not self.across():
            outward = 1 if slope >= 0 else -1
            lift = max(plot.axis + 0.8 - foot[1], 0)  # Clear of the axis's numbers, and then of the curve.
            at = foot + ((0.25 + 2 * lift) * outward, lift - 0.2)
            pen.text(text, at, "slope", BODY, (outward, -0.6), self.named())
            return

        run = pen.line([foot, foot + self.across() * (corner - foot)], "text", 3)
        under = (0.3, -1 if rise >= 0 else 1)
        one = pen.text(brief(self._run), (foot + corner) / 2, side=under, opacity=(self.across() - 0.99) * 100)
        pen.measures.append(Measure(one, run, plot.units[0]))
        risen = corner + self.up() * (top - corner)
        pen.fill([foot, corner, risen], "slope", 0.22 * self.up())
        upright = pen.line([corner, risen], "slope", 7, opacity=bool(self.up()))
        if self._run == 1 and plot.units[1] > 0.18 and abs(rise) < 20:
            heights = corner[1] + np.sign(rise) * plot.units[1] * np.arange(1, int(abs(self.up() * rise) + 1e-9) + 1)
            pen.segments([[(corner[0] - 0.09, y), (corner[0] + 0.09, y)] for y in heights], "slope", 3)
        label = pen.text(text, (corner + top) / 2 + (0.06, 0), "slope", BODY, (1, 0), self.named())
        pen.measures.append(Measure(label, upright, plot.units[1] * self._run, axis=1))
