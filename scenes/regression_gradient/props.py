"""The examples, and the line that hangs from them on springs."""

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import SMALL, Followed, Follower, Pen, Plot, Value, Viewport, inside
from gdmath.objective import Array

from .study import Study

_COILS = 6
_SPACING = 0.15
"""Between the few examples, as a share of the range of x."""


def _spaced(x: Array) -> np.ndarray:
    chosen = [0]
    for row in np.argsort(x):
        if np.abs(x[chosen] - x[row]).min() > _SPACING * np.ptp(x):
            chosen.append(int(row))
    return np.isin(np.arange(len(x)), chosen)


class Examples(Plot):
    """Its x is the one that descent works with, so a change of w turns the line about this axis's zero."""

    name_style = "plain"

    def __init__(self, view: Viewport, study: Study, say: Phrases) -> None:
        cost, data = study.cost, study.cost.data
        x_name, y_name = (say("size"), say("price")) if data.builtin else (data.x_names[0], data.y_name)
        x_name = say("scaled_name", x_name=shortened(x_name, 18)) if cost.standardised else shortened(x_name, 28)
        super().__init__(view, x_name, shortened(y_name, 20))
        rows = np.append(study.example.row, study.rows)
        self.x, self._y, self._miss = cost.x[rows, 0], cost.y[rows], study.example.miss
        """The worked example comes first."""
        self.others, self.dragged = Value(1.0), Value(0.0)
        """The strength of the other examples, and how far that one has been dragged up, in misses."""
        self.crowd = Value(1.0)
        """The strength of those others that are not among a few, well spaced, whose springs can be told apart."""
        self.is_spaced = _spaced(self.x)
        self.strength = Value(1.0)
        """Of all the examples."""
        is_a_sample = len(rows) < data.rows
        self._note = say("note", when="sampled", drawn=count(len(rows)), rows=count(data.rows)) if is_a_sample else ""

    @property
    def y(self) -> Array:
        return np.append(self._y[0] + self.dragged() * self._miss, self._y[1:])

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        area, places = self.camera().area, self.at(self.x, self.y)
        first, rest, is_spaced = places[:1], places[1:], self.is_spaced[1:]
        strength, is_seen = self.others() * self.strength(), inside(rest, area)
        pen.dots(rest[is_seen & is_spaced], "text", 0.12 - 0.045 * self.crowd(), strength)
        pen.dots(rest[is_seen & ~is_spaced], "text", 0.075, strength * self.crowd())
        pen.dots(first[inside(first, area)], "text", 0.075 + 0.05 * (1 - self.others() * self.crowd()), self.strength())
        pen.text(self._note, (area.right, area.bottom + 0.2), "muted", SMALL, (-1, 1), self.others())


class Line(Follower):
    """`misses` grows a bar from each example, and `coiled` winds it into a spring."""

    def __init__(self, plot: Examples, run: Followed, width: float = 7) -> None:
        super().__init__(run)
        self.plot, self._width = plot, width
        self.misses, self.coiled = Value(0.0), Value(0.0)
        self.strength, self.pivot = Value(1.0), Value(0.0)
        """Of the springs, and of the mark at x = 0."""

    @np.errstate(all="ignore")
    def above(self, x: Array | float) -> Array:
        """The line's places in the frame."""
        w, b = self.point
        return self.plot.at(x, np.nan_to_num(w * np.asarray(x) + b))

    def paint(self, pen: Pen) -> None:
        plot, view = self.plot, self.plot.camera()
        dots, hits = plot.at(plot.x, plot.y), self.above(plot.x)
        if self.misses():
            bars = np.stack([dots, dots + self.misses() * (hits - dots)], axis=1)
            rest, is_spaced, strength = bars[1:], plot.is_spaced[1:], self.strength() * plot.others()
            self._paint_springs(pen, bars[:1], 7 - 4 * plot.others() * plot.crowd(), self.strength())
            self._paint_springs(pen, rest[is_spaced], 7 - 4 * plot.crowd(), strength)
            self._paint_springs(pen, rest[~is_spaced], 3, strength * plot.crowd())
        pen.segments(plot.cropped(self.above(np.array(view.window.x))), "w", self._width)
        if self.pivot() and inside(pivot := self.above(0), view.area):
            pen.dashes([(pivot[0], plot.axis), tuple(pivot)], "muted", self.pivot())
            pen.dots(pivot, "b", 0.12 * self.pivot())

    def _paint_springs(self, pen: Pen, bars: Array, width: float, opacity: float) -> None:
        shares = np.r_[0, np.linspace(0.08, 0.92, 2 * _COILS + 2), 1]
        sways = self.coiled() * 0.03 * (width - 1.5) * np.r_[0, 0, np.tile((1, -1), _COILS), 0, 0]
        bars = self.plot.cropped(bars)
        points = bars[:, :1] + shares[:, None] * (bars[:, 1:] - bars[:, :1])
        points[..., 0] += sways * np.minimum(np.abs(bars[:, 1, 1:] - bars[:, 0, 1:]) / 0.6, 1)
        pen.segments(np.stack([points[:, :-1], points[:, 1:]], axis=2), "gap", width - self.coiled(), opacity)
