"""A run's shadow in one direction, and the pile of its slopes in that direction."""

from collections.abc import Callable, Sequence

import numpy as np

from gdclips.stage import BODY, LARGE, Ball, Figure, Measure, Pen, Value, ease, inside, through, turned
from gdmath.objective import Array

from .shots import Shots
from .study import FLIPS, RECORDED, Split, Study

_STEPS = np.arange(-1.0, RECORDED + 1, dtype=np.float64)


class Valleys(Figure):
    """Two lines on the map. They are `lifted` into their panels, and there the cost has `risen` over them."""

    def __init__(self, balls: Sequence[Ball], study: Study, split: Split, shots: Shots, names: list[str]) -> None:
        super().__init__()
        self._balls, self._split, self._shots, self._names = balls, split, shots, names
        self._curvatures = study.ravine or (0, 0)
        self._unit, self._centres = shots.axes(split)
        self.lifted, self.risen, self.stand = (
            Value(0.0),
            Value(0.0),
            Value(shots.stand(shots.low_axis if study.ravine else shots.high_axis)),
        )
        self.followed = Value(0)

    @property
    def _ball(self) -> Ball:
        return self._balls[self.followed()]

    def at(self, side: int, shadows: Array, standing: Array | None = None) -> Array:
        """In the frame, at the height of the cost at `standing`, or else at its own."""
        plot, t, (axis, tallness) = self._ball.plot, self.lifted(), self.stand()
        centre = (1 - t) * plot.locate(self._split.centre) + t * np.array([self._centres[side], axis])
        unit = (1 - t) * plot.units[0] + t * self._unit
        heights = self._curvatures[side] / 2 * (shadows if standing is None else standing) ** 2
        offsets = np.stack([unit * shadows, self.risen() * tallness * heights], axis=-1)
        return np.asarray(centre + turned(offsets, self._angle(side)))

    def _angle(self, side: int) -> float:
        w, b = self._split.ways[side]
        return float((1 - self.lifted()) * np.arctan2(b, w))

    def hop(self, side: int, step: int) -> Array:
        """The two ends of that step of plain descent."""
        ends = self._split.shadows(self._balls[0].run.points[step : step + 2])[:, side]
        return self.at(side, ends, ends[[0, 0]])

    def paint(self, pen: Pen) -> None:
        for side, ink in enumerate(self._split.knobs or (self._ball.ink, self._ball.ink)):
            self._paint_ground(pen, side, ink)
            self._paint_shadow(pen, side, ink)

    def _paint_ground(self, pen: Pen, side: int, ink: str) -> None:
        panel, t = self._shots.panels[side], self.lifted()
        shadows = (np.linspace(panel.left, panel.right, 241) - self._centres[side]) / self._unit
        line, curve = self.at(side, shadows, 0 * shadows), self.at(side, shadows)
        pen.line(line[[0, -1]], ink, 3, 1 - 0.4 * t)
        if risen := self.risen():
            top = self._shots.safe.top + 0.25
            outline = np.vstack([line[0], np.minimum(curve, (np.inf, top)), line[-1]])
            pen.fill(outline, "cost", 0.14 * risen, "ground").faded(((top, 0), (top - 1, 1), (line[0, 1], 0.4)))
            pen.segments(through(curve[curve[:, 1] < top]), "cost", 5, min(4 * risen, 1))
        place = line[0] + (t / 2 + (1 - t) * (0.66, 0.22)[side]) * (line[-1] - line[0])
        below = turned((0, -1), self._angle(side))
        pen.text(self._names[side], place + 0.1 * below, ink, BODY, tuple(below), has_halo=True)

    def _paint_shadow(self, pen: Pen, side: int, ink: str) -> None:
        ball, risen, strength = self._ball, self.risen(), self._ball.present()
        shadows = self._split.shadows(np.vstack([ball.run.points[: ball.steps_done + 1], ball.point]))[:, side]
        # As on any curve, it moves across first, and then up or down to the cost.
        standing = np.append(shadows[:-1], np.sqrt(np.dot((1 - ball.risen, ball.risen), shadows[-2:] ** 2)))
        places, turns = self.at(side, shadows, standing), self.at(side, shadows[1:], shadows[:-1])
        pen.arrow(places[:-1], turns, ink, 0.035, 0.7 * strength * risen)
        pen.dashes(np.stack([turns, places[1:]], axis=1), ink, 0.7 * strength * risen)
        pen.dots(places[:-1], ink, 0.055, strength)
        pen.dashes([ball.place, places[-1]], "text", strength * (1 - ease(5 * self.lifted())))
        if inside(places[-1], self._shots.safe.inset(-0.5, -0.5, -0.5, -0.5)):
            pen.ball(places[-1], ink, strength)


class Piles(Figure):
    """A row for each slope, with the newest on top. Each is `felt` where its ball stands, and is then `filed`.

    Once `joined`, they run tip to tail, and each is multiplied by `kept` for every step that it has `aged`. As `ideal`
    goes to 1, they take one length, and a dashed line stands for all the older ones.
    """

    def __init__(self, study: Study, shots: Shots, name: str, hop: Callable[[int, int], Array] | None) -> None:
        super().__init__()
        self._study, self._shots, self._name, self._hop = study, shots, name, hop
        self.felt, self.filed, self.aged = Value(0.0), Value(0.0), Value(0.0)
        self.joined, self.kept, self.ideal, self.factors = Value(0.0), Value(1.0), Value(0.0), Value(0.0)
        self.summed, self.counted, self.lit = ([Value(first), Value(first)] for first in (0.0, 0.0, -1.0))
        arrows = study.arrows
        scale = study.plain.alpha * shots.axes(study.split)[0] if study.split else np.inf
        self._real = arrows * min(scale, 5 / np.abs(np.cumsum(arrows, axis=1)).max())
        self._unit = min(2.4, 5.2 * (1 - study.beta))

    def _level(self, row: float) -> float:
        return self._shots.rows.at(0, 1 - row / (RECORDED + 1.2))[1]

    def _lengths(self, side: int) -> tuple[Array, Array]:
        """Of the arrows, oldest first, and their ages. The first stands for the rest, and the last is still to come."""
        ideal, beta, signs = self.ideal(), self._study.beta, FLIPS if side else np.ones(RECORDED)
        equal = self._unit * np.r_[signs[-1] / (1 + beta if side else 1 - beta), signs, signs[0]]
        ages = self.aged() - _STEPS
        lengths = (1 - ideal) * np.r_[0, self._real[side], 0] + ideal * equal
        return lengths * self.kept() ** ages.clip(0) * (self.felt() - _STEPS).clip(0, 1), ages

    def _origin(self, side: int) -> float:
        """It keeps each chain in the middle of its panel."""
        real = np.r_[0, np.cumsum(self._real[side, ::-1])]
        ideal = 0 if side else self._unit / (1 - self._study.beta) + 0.8
        width = (1 - self.ideal()) * (real.min() + real.max()) + self.ideal() * ideal
        return float(self._shots.panels[side].at(0.5, 0)[0] - width / 2)

    def paint(self, pen: Pen) -> None:
        for side in 0, 1:
            self._paint_chain(pen, side)
            self._paint_sum(pen, side)
        for age in range(RECORDED + 1):
            factor = f"× {self._study.written(self._study.beta**age)}" if age < RECORDED else "…"
            at = self._shots.panels[0].right - 0.85, self._level(age)
            pen.text(factor, at, "text", side=(1, 0), opacity=self.factors(), style="number")

    def _paint_chain(self, pen: Pen, side: int) -> None:
        (lengths, ages), joined = self._lengths(side), self.joined()
        chained = self._origin(side) + lengths.sum() - np.cumsum(lengths)
        tails = joined * chained + (1 - joined) * (self._shots.panels[side].at(0.5, 0)[0] - lengths / 2)
        for step, (tail, length, age) in enumerate(zip(tails, lengths, ages, strict=True), -1):
            y = self._level(np.clip(age, 0, RECORDED))
            ends, felt = np.array([(tail, y), (tail + length, y)]), np.clip(self.felt() - step, 0, 1)
            unfiled = np.clip(step + 1 - self.filed(), 0, 1)
            if self._hop and step < RECORDED and felt and unfiled:
                start, end = self._hop(side, step)
                ends += unfiled * (np.array([start, start + felt * (end - start)]) - ends)
            glow = ease(1 - abs(self.lit[side]() - age))
            if step < 0:
                pen.broken([ends], "slope", 5, self.ideal())
            elif felt:
                pen.arrow(ends[0], ends[1], "slope", 0.065 + 0.045 * glow)
                below = ends[1, 0], self._level(np.clip(age + 1, 0, RECORDED))
                pen.dashes([ends[1], below], "muted", ease(4 * joined - 3))

    def _paint_sum(self, pen: Pen, side: int) -> None:
        origin, total, summed = self._origin(side), self._lengths(side)[0].sum(), self.summed[side]()
        top, y, end = self._level(-0.5), self._shots.rows.bottom, origin + total
        pen.dashes([(origin, top), (origin, y)], "muted", self.joined())
        pen.dashes([(end, self._level(RECORDED)), (end, y)], "muted", summed)
        mark = pen.arrow((origin, y), (origin + summed * total, y), "run2", 0.11)
        at, counted = (origin + total / 2, y - 0.52), self.counted[side]()
        pen.text(self._name, at, "run2", BODY, opacity=ease(3 * summed - 2) * (1 - self.ideal()))
        size = self._study.written(abs(total) / self._unit) if counted else ""
        pen.measures.append(
            Measure(pen.text(size, at, "run2", LARGE, opacity=counted, style="number"), mark, self._unit)
        )
