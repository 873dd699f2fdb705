"""α against its tipping point, the slopes under a ball, and the columns of a table."""

import math
from dataclasses import replace

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    LARGE,
    SMALL,
    STEADY,
    Ball,
    Box,
    Figure,
    Follower,
    Keys,
    Pen,
    Plot,
    Value,
    Viewport,
    Window,
    padded,
    size_to_fit,
    together,
    width_of,
)
from gdmath import Trajectory

from .lever import Floor, Tracking, rolling
from .study import Study


class Gauge(Follower):
    """α and the count of steps. Under them, `costed` shows the cost, or `tracked` a logarithmic track for α."""

    def __init__(self, box: Box, run: Value[Trajectory], limit: float, say: Phrases) -> None:
        super().__init__(run)
        self._box, self._say = box, say
        self.alpha, self.limit, self._powers = Value(run().alpha, rolling), Value(limit, rolling), Value((0.0, 1.0))
        self.costed, self.tracked = Value(0.0), Value(0.0)

    def span(self, *alphas: float, seconds: float) -> Keys:
        """The track comes to hold these."""
        low, high = math.log10(min(alphas) / 1.2), math.log10(max(alphas) * 1.2)
        return self._powers.to((math.floor(low), math.ceil(high)), seconds)

    def paint(self, pen: Pen) -> None:
        box, alpha, count = self._box, f"α = {exact(self.alpha())}", self.step_count(self._say)
        first, second, is_narrow = box.top - 0.3, box.top - 1.05, box.width < 4
        size = size_to_fit([alpha], LARGE, box.width - (0.2 if is_narrow else 2.7), "number")
        pen.text(alpha, (box.left - 0.1, first), "alpha", size, (1, 0), style="number")
        pen.text(count, (box.right + 0.1, second if is_narrow else first), "text", BODY, (-1, 0), self.present())
        if self.costed():
            cost = f"J = {brief(self.cost, 2)}"
            pen.text(cost, (box.left - 0.1, second), "cost", LARGE, (1, 0), self.costed() * self.present(), "number")
        if self.tracked():
            self._paint_track(pen, box.top - 0.86, self.tracked())

    def _paint_track(self, pen: Pen, y: float, strength: float) -> None:
        box, (low, high) = self._box, self._powers()
        left, right = box.left + 1, box.right - 1
        marks = [math.log10(self.alpha()), math.log10(self.limit()), *range(math.ceil(low), math.floor(high) + 1)]
        alpha, limit, *powers = np.interp(marks, (low, high), (left, right))
        pen.line([(left, y), (limit, y)], "muted", 8, strength)
        pen.line([(limit, y), (right, y)], "trouble", 8, strength)
        pen.segments([[(x, y - 0.1), (x, y + 0.1)] for x in powers], "muted", 2, strength, "ground")
        pen.line([(limit, y - 0.24), (limit, y + 0.18)], "trouble", 5, strength)
        pen.dots((alpha, y), "alpha", 0.12, strength)
        for power, x, side in (low, left, -1), (high, right, 1):
            text = brief(10.0**power, 1).removeprefix("1×")
            pen.text(text, (x, y), "muted", SMALL, (side, 0), strength * (power == round(power)))
        name = self._say("limit", limit=brief(self.limit(), 2))
        half = width_of(name, SMALL) / 2
        pen.text(name, (np.clip(limit, box.left + half, box.right - half), y - 0.48), "trouble", opacity=strength)


class Slope(Figure):
    """One knob's slope at the start, as an arrow that points downhill. Both are drawn to one scale."""

    def __init__(self, ball: Ball, run: Trajectory, knob: str, say: Phrases) -> None:
        super().__init__()
        self._ball, self._slopes, self._index = ball, run.gradients[0], "wb".index(knob)
        self._name = say("slope_for", knob=knob, slope=brief(self._slopes[self._index]))

    def paint(self, pen: Pen) -> None:
        place, slopes, axis = self._ball.place, self._slopes, np.eye(2)[self._index]
        ways = np.where(slopes > 0, -1, 1)
        pen.dashes([place, place + 1.2 * ways * axis], "slope", 1)
        pen.arrow(place, place - 1.2 * axis * slopes / (np.abs(slopes).max() or 1), "slope", 0.1)
        box = self._ball.plot.camera().box
        y = place[1] + ways[1] * (1.5 if self._index else -0.6)
        size = size_to_fit([self._name], BODY, box.width - 0.3)
        at = box.at(0.5, 0)[0], np.clip(y, box.bottom + 0.3, box.top - 0.3)
        pen.text(self._name, at, "slope", size, has_halo=True)


class Profile(Figure):
    """The canyon from the side, cut along w through the ball. It rises from the foot of the map, on the same w axis."""

    def __init__(self, floor: Floor, ball: Ball, say: Phrases) -> None:
        super().__init__()
        self._floor, self._ball, self._name = floor, ball, say("profile")

    def grow(self, share: float = 0.4, seconds: float = STEADY) -> Keys:
        return together(self._floor.covered.to(share, seconds), self.appear(seconds, to=bool(share)))

    def paint(self, pen: Pen) -> None:
        view, ball, share = self._floor.camera(), self._ball, self._floor.covered()
        w = np.append(np.linspace(*view.seen.x, 81), ball.w)
        costs = ball.run.objective.cost(np.c_[w, np.full_like(w, ball.point[1])])
        top = view.box.at(0, share)[1]
        *curve, place = np.c_[
            self._floor.at(w, 0)[:, 0], view.box.bottom + 0.2 + 0.85 * share * view.box.height * costs / costs.max()
        ]
        pen.plate(replace(view.area, top=top), "background", 1)
        pen.line(curve, "cost", 6)
        pen.dashes([ball.place, place], "ball", ball.present())
        pen.dots(place, "ball", 0.12, ball.present())
        pen.text(self._name, (view.area.left, view.box.bottom + 0.3), "cost", side=(1, 0), has_halo=True)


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
