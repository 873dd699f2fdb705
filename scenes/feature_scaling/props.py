"""The header's readings, the slopes under a ball, the canyon from the side, and the columns of a table."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    Ball,
    Box,
    Figure,
    Follower,
    Pen,
    Plot,
    Value,
    Viewport,
    Window,
    padded,
    size_to_fit,
    width_of,
)
from gdmath import Trajectory
from gdmath.objective import Array

from .lever import Tracking, rolling
from .study import Ruler, Study


class Rows(Figure):
    """Two lines of the header, either of which may be empty."""

    def __init__(self, box: Box, texts: Callable[[], list[str]], size: int = LARGE) -> None:
        super().__init__()
        self._box, self._texts, self._size = box, texts, size

    def paint(self, pen: Pen) -> None:
        box, texts = self._box, self._texts()
        size = max(size_to_fit(texts, self._size, box.width - 0.2), 26)
        for text, down in zip(texts, (0.33, 1.1), strict=False):
            pen.text(text, (box.left - 0.1, box.top - down), "text", size, (1, 0))


class Gauge(Follower):
    """α and the count of steps. Under them, `costed` shows the cost, or `limited` the tipping point."""

    def __init__(self, box: Box, run: Value[Trajectory], limit: Callable[[], float], say: Phrases) -> None:
        super().__init__(run)
        self._box, self._limit, self._say = box, limit, say
        self.alpha, self.costed, self.limited = Value(run().alpha, rolling), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, alpha, count = self._box, f"α = {exact(self.alpha())}", self.step_count(self._say)
        left, first, second, is_narrow = box.left - 0.1, box.top - 0.33, box.top - 1.1, box.width < 4
        size = size_to_fit([alpha], LARGE, box.width - (0.2 if is_narrow else 2.7), "number")
        pen.text(alpha, (left, first), "alpha", size, (1, 0), style="number")
        counted = self.present() * (self.steps_done > 0)
        pen.text(count, (box.right + 0.1, second if is_narrow else first), "text", BODY, (-1, 0), counted)
        if strength := self.costed() * self.present():
            cost = float(self.run.objective.cost(self.point))  # Of the line as drawn, even in the middle of a step.
            pen.text(f"J = {brief(cost, 2)}", (left, second), "cost", LARGE, (1, 0), strength, "number")
        if self.limited():
            is_past = self.alpha() > self._limit()
            text = self._say("limit", when="past" if is_past else "", limit=brief(self._limit(), 2))
            size = size_to_fit([text], BODY + 4, box.width - 0.1)
            pen.text(text, (left, second), "trouble" if is_past else "text", size, (1, 0), self.limited())


class Slope(Figure):
    """One knob's slope at the start, as an arrow that points downhill. Both are drawn to one scale."""

    def __init__(self, ball: Ball, run: Trajectory, knob: str, say: Phrases) -> None:
        super().__init__()
        self._ball, self._slopes, self._index = ball, run.gradients[0], "wb".index(knob)
        self._name = say("slope_for", knob=knob, slope=brief(abs(self._slopes[self._index])))

    def paint(self, pen: Pen) -> None:
        place, slopes, axis = self._ball.place, self._slopes, np.eye(2)[self._index]
        ways, box = np.where(slopes > 0, -1, 1), self._ball.plot.camera().box
        arrow = -1.3 * axis * slopes / (np.abs(slopes).max() or 1)
        pen.arrow(place, place + self.shown() * arrow, "slope", 0.14)
        half = width_of(self._name, LARGE) / 2 + 0.2
        x = np.clip(place[0], box.left + half, box.right - half)
        y = np.clip(
            place[1] + ways[1] * (max(abs(arrow[1]) + 0.45, 0.85) if self._index else -0.85),
            box.bottom + 0.4,
            box.top - 0.4,
        )
        pen.plate(Box(x - half, x + half, y - 0.36, y + 0.36), "background", 0.9, "marks")
        pen.text(self._name, (x, y), "slope", LARGE)


class Side(Plot):
    """The valley from the side: the cost along w, with b as the run now has it."""

    def __init__(self, view: Viewport, run: Follower, ruler: Value[Ruler], say: Phrases) -> None:
        super().__init__(view, "w", say("cost"))
        self._run, self._ruler = run, ruler

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        unit, cost = self._ruler().unit, self._run.run.objective.cost
        # Sampled in the table's own units too, since the valley may be thinner than a pixel.
        w = np.sort(np.outer([1, unit / 30, unit / 1000], np.linspace(*self.camera().seen.x, 161)), axis=None)
        pen.segments(self.trace(w, cost(np.c_[w / unit, np.full_like(w, self._run.point[1])])), "cost", 7)


class Hopper(Ball):
    """A ball on that side view, which hops as it would with w alone."""

    @property
    def place(self) -> Array:
        return self.plot.at(self.w, self.cost)

    def _paint_path(self, pen: Pen, strength: float) -> None:
        self._paint_hops(pen, strength)


class Columns(Plot):
    """The columns with the most and the least leverage, as rows of dots on one axis. b's input is always 1."""

    def __init__(self, box: Box, study: Study, say: Phrases) -> None:
        data, order = study.data, np.argsort(-study.leverages, kind="stable").tolist()
        shown = [index for index in order if index in order[:3] + order[-2:]]
        name = say("knobs_shown", drawn=str(len(shown)), knobs=str(len(order))) if len(order) > len(shown) else ""
        super().__init__(Viewport(box, Window((0, 1), (0, 1)), box), "")
        self._note, self._names = name, [shortened([*data.x_names, ""][index], 20) for index in shown]
        self._x = np.c_[data.x[data.sample(80)], np.ones(min(data.rows, 80))][:, shown]
        self._means, self._spreads = np.append(data.x.mean(axis=0), 0)[shown], np.append(data.x.std(axis=0), 1)[shown]
        self.centred, self.divided, self.levers = Value(0.0), Value(0.0), Value(0.0)
        self.camera = Tracking(self.camera(), self._holding_all)

    def _numbers(self) -> np.ndarray:
        return np.asarray((self._x - self.centred() * self._means) / self._spreads ** self.divided())

    def _holding_all(self, view: Viewport) -> Viewport:
        return replace(view, window=Window(padded([0, *self._numbers().ravel()], 0.06), (0, len(self._names))))

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box, rows = self.camera().box, len(self._names)
        pen.dashes(self.at(0, [0, rows]), "b")
        for row, (name, column) in enumerate(zip(self._names, self._numbers().T, strict=True)):
            places = self.at(column, rows - row - 0.72)
            pen.segments(self.at([0, np.median(column)], rows - row - 0.72), "muted", 10, self.levers())
            pen.dots(places, "w" if name else "b", 0.07)
            at = box.left + 0.7, places[0, 1] + 0.36
            pen.text(name or "b", at, side=(1, 0), style="plain" if name else "words", has_halo=True)
        pen.text(self._note, (box.at(0.5, 0)[0], self.axis - 0.8), "muted")
