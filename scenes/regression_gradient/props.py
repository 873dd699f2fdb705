"""The examples, the line that hangs from them on springs, and the springs' pulls."""

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Figure, Follower, Pen, Plot, Value, Viewport, ease
from gdclips.stage.replay import Followed
from gdclips.stage.shapes import inside
from gdclips.stage.text import wrapped
from gdmath.objective import Array

from .study import Study, reach_of

_COILS = 6
_PULL = 0.38
"""The length of a pull's arrow, over that of its spring."""
_BEND = 2.2
"""The radius of the turning arrow."""
_NEGLIGIBLE = 1e-6
"""A pull of this share of the spread of y is written as zero."""
_LEADING = 0.37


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
        first, rest = places[:1], places[1:]
        pen.dots(rest[inside(rest, area)], "text", 0.075, self.others() * self.strength())
        pen.dots(first[inside(first, area)], "text", 0.075 + 0.06 * (1 - self.others()), self.strength())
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
            self._paint_springs(pen, bars[:1], 3 + 4 * (1 - plot.others()), self.strength())
            self._paint_springs(pen, bars[1:], 3, self.strength() * plot.others())
        pen.segments(plot.cropped(self.above(np.array(view.window.x))), "w", self._width)
        if self.pivot() and inside(pivot := self.above(0), view.area):
            pen.dashes([(pivot[0], plot.axis), tuple(pivot)], "muted", self.pivot())
            pen.dots(pivot, "b", 0.12 * self.pivot())

    def _paint_springs(self, pen: Pen, bars: Array, width: float, opacity: float) -> None:
        shares = np.r_[0, np.linspace(0.08, 0.92, 2 * _COILS + 2), 1]
        sways = self.coiled() * 0.022 * width * np.r_[0, 0, np.tile((1, -1), _COILS), 0, 0]
        bars = self.plot.cropped(bars)
        points = bars[:, :1] + shares[:, None] * (bars[:, 1:] - bars[:, :1])
        points[..., 0] += sways * np.minimum(np.abs(bars[:, 1, 1:] - bars[:, 0, 1:]) / 0.6, 1)
        pen.segments(np.stack([points[:, :-1], points[:, 1:]], axis=2), "gap", width - self.coiled(), opacity)


class Pulls(Figure):
    """An arrow for each spring's share in the step of one knob. They even out, and gather into their mean.

    For w, `levered` sweeps out from x = 0 and multiplies each pull by its x. The mean is minus the verified slope.
    """

    def __init__(self, line: Line, study: Study, knob: str, name: str) -> None:
        super().__init__()
        self._line, self._cost, self._knob, self._name = line, study.cost, knob, name
        self._reach = reach_of(study.cost)
        self._unit = 1 if study.can_count_nudges and self._reach < 4 else self._reach / 3
        """The x at which a pull and its turning effect are drawn equally long."""
        self.grown, self.levered, self.evened, self.gathered = (Value(0.0) for _ in range(4))
        self.enlarged = Value(1.0)

    @np.errstate(all="ignore")
    def _mean(self) -> float:
        """In the units of y."""
        by_w, by_b = self._cost.gradient(self._line.point) / self._cost.data.cost_factor
        return float(np.nan_to_num(-by_w / self._unit if self._knob == "w" else -by_b))

    def _length_of_mean(self) -> float:
        return min(max(self.enlarged() * _PULL * self._mean() * float(self._line.plot.units[1]), -4), 4)

    def paint(self, pen: Pen) -> None:
        line, plot, gathered = self._line, self._line.plot, self.gathered()
        end = plot.camera().window.x[self._reach > 0] if self._knob == "w" else 0
        if gathered < 1:
            lengths = _PULL * (plot.at(plot.x, plot.y) - line.above(plot.x))[:, 1]
            if self._knob == "w":
                lengths *= self._levers(pen)
            lengths += self.evened() * (self._length_of_mean() - lengths)
            tails = line.above(plot.x + gathered * (end - plot.x))
            tips = tails + np.outer(self.grown() * lengths, (0, 1))
            pen.arrow(tails, tips, self._knob, 0.045, ease(1.6 * (1 - gathered)))
        if gathered > 0.5 and inside(tail := line.above(end), plot.camera().area):
            self._paint_mean(pen, tail, ease(2 * gathered - 1))

    def _levers(self, pen: Pen) -> Array:
        plot, swept = self._line.plot, self.levered()
        (zero, _), (tip, _) = plot.at([0, swept * self._reach], 0)
        strength, level = ease(8 * swept) * (1 - self.evened()), plot.axis + 0.25
        pen.arrow((zero, level), (tip, level), "text", 0.05, strength)
        pen.text("x", (tip, level), "text", BODY, (np.sign(self._reach), 0), strength)
        passed = np.clip(1 + 8 * (swept - np.abs(plot.x) / np.abs(plot.x).max()), 0, min(8 * swept, 1))
        return np.asarray(1 + passed * (plot.x / self._unit - 1))

    def _paint_mean(self, pen: Pen, tail: Array, strength: float) -> None:
        length = self.grown() * self._length_of_mean()
        is_zero = abs(self._mean()) <= _NEGLIGIBLE * self._cost.y.std()
        lines = wrapped(self._name, SMALL, "words", 1.5) + ["= 0"] * int(is_zero)
        is_seen = abs(length) > 0.03
        if self._knob == "b":
            seen = self._line.plot.cropped([tail, tail + (0, length)])
            pen.arrow(seen[:, 0], seen[:, 1], "b", 0.09, strength * is_seen, "ball")
            # The name stands clear of the arrow, and of a line that rises under it.
            under_its_end = self._line.above(1.1 / self._line.plot.units[0])[1]
            clearance = max(length, min(under_its_end - tail[1], 1), 0)
            first = tail + (-0.35, clearance + _LEADING * len(lines))
            first[1] = min(first[1], self._line.plot.camera().box.top - 0.6)
        else:
            neck = length - np.sign(length) * min(0.36, 0.75 * abs(length))
            angles = np.append(np.linspace(0, neck, 12), length) / _BEND
            arc = tail + _BEND * np.c_[np.sign(self._reach) * (np.cos(angles) - 1), np.sin(angles)]
            pen.line(arc[:-1], "w", 9, strength * is_seen)
            pen.arrow(arc[-2], arc[-1], "w", 0.1, strength * is_seen)
            first = np.maximum(tail + (0.12, 0), (-np.inf, self._line.plot.axis + _LEADING * len(lines)))
        for number, text in enumerate(lines):
            label = pen.text(text, first - (0, _LEADING * number), self._knob, SMALL, (1, 0), strength, has_halo=True)
            label.read_with = self


class Lever(Figure):
    """One imagined pull. As `arm` goes from 1 to 3 it slides out from the pivot, and its turning effect grows."""

    def __init__(self, line: Line, study: Study, say: Phrases) -> None:
        super().__init__()
        self._line, self._say, self.arm = line, say, Value(1.0)
        reach = reach_of(study.cost)
        self._unit = 1 if 3 <= reach < 4 else reach / 3

    def paint(self, pen: Pen) -> None:
        arm, line = self.arm(), self._line
        stops = line.above(self._unit * np.minimum(np.arange(4), arm))
        pen.line(stops, "text", 11, layer="ball")
        pen.dots(stops[1:], "text", 0.11)
        # The pull goes toward the middle of the plot, where there is room for it.
        way = -1 if line.above(3 * self._unit)[1] > line.plot.camera().box.at(0, 0.5)[1] else 1
        self._paint_pull(pen, 1, way, ease(2 * arm - 4))
        self._paint_pull(pen, arm, way, 1)

    def _paint_pull(self, pen: Pen, arm: float, way: int, strength: float) -> None:
        tail, pull = self._line.above(arm * self._unit), np.array([0, 0.8 * way])
        pen.arrow(tail, tail + pull, "b", 0.08, strength)
        stops = tail + (0.4, 0.12 * way) + np.outer(np.minimum(np.arange(4), arm), pull)
        pen.arrow(stops[:-1], stops[1:], "w", 0.08, strength)
        if arm == self.arm():
            pen.text(self._say("one_pull"), tail + pull + (0.15, 0), "b", BODY, (-1, way), strength)
            pen.text(self._say("one_turn"), stops[-1] + (0.15, -0.15 * way), "w", BODY, (1, 0), strength)
