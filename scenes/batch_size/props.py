"""The figures of this film. Most draw on the map and on the examples at once, so that the two cannot disagree."""

from dataclasses import dataclass

import numpy as np

from gdclips.narration.numbers import brief, count
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    Box,
    ContourMap,
    Figure,
    Follower,
    Keys,
    Pen,
    Scatter,
    Value,
    ease,
    evenly,
    in_turn,
    inside,
    size_to_fit,
    together,
)
from gdmath import Trajectory
from gdmath.objective import Array
from gdmath.studies.batches import batch_size, examples_seen

from .race import error_share, typical
from .study import MOST_LINKS, Study

RIVAL = "run3"
_MOST_MARKED = 300


@dataclass(frozen=True)
class Pictures:
    """The map and the examples, and the marks that several figures make on them."""

    study: Study
    ground: ContourMap
    examples: Scatter

    def arrows(self, pen: Pen, tails: Array, tips: Array, ink: str, thickness: float, opacity: float = 1) -> None:
        seen = self.ground.cropped(self.ground.locate(np.stack(np.broadcast_arrays(tails, tips), axis=-2)))
        pen.arrow(seen[:, 0], seen[:, 1], ink, thickness, opacity)

    def name(self, pen: Pen, words: str, corners: Array, ink: str, opacity: float) -> None:
        """Beyond the end of a chain."""
        tail, tip = self.ground.locate(corners[[0, -1]])
        pen.text(words, tip, ink, BODY, (0, 1.2 if tip[1] > tail[1] else -1.2), opacity, has_halo=True)

    def dots(self, pen: Pen, points: Array, ink: str, opacity: float, radius: float = 0.05) -> None:
        places = self.ground.locate(points)
        pen.dots(places[inside(places, self.ground.camera().area)], ink, radius, opacity, "marks")

    def line(self, pen: Pen, point: Array, ink: str, opacity: float, is_dashed: bool = True) -> None:
        ends = np.array(self.examples.camera().seen.x)
        line = self.examples.trace(ends, self.study.cost.predict(point, ends[:, None]))
        (pen.broken if is_dashed else pen.segments)(line, ink, 6, opacity * self.examples.shown())

    def mark(self, pen: Pen, rows: np.ndarray, ink: str, opacity: float, point: Array | None = None) -> None:
        """Rings these examples. With a point, it draws their tugs on that line instead."""
        plot, cost, rows = self.examples, self.study.cost, rows[:_MOST_MARKED]
        x, opacity = cost.data.x[rows], opacity * plot.shown()
        places, is_crowded = plot.at(x[:, 0], cost.data.y[rows]), len(rows) > MOST_LINKS
        if point is None:
            pen.ring(places[inside(places, plot.camera().area)], ink, 0.07 if is_crowded else 0.15, 4, opacity)
            return
        tugs = plot.cropped(np.stack([plot.at(x[:, 0], cost.predict(point, x)), places], axis=1))
        thickness = 0.008 if is_crowded else 0.025 if len(rows) > 8 else 0.055
        ways = np.sign(tugs[:, 1] - tugs[:, 0]) * np.minimum(np.abs(tugs[:, 1] - tugs[:, 0]), 0.07)
        pen.arrow(tugs[:, 0], tugs[:, 1] - ways, ink, thickness, opacity)


class Walker(Follower):
    """A run's ball and the last `memory` steps of its trail, with its line and the batch that it is reading."""

    def __init__(self, pictures: Pictures, run: Trajectory, ink: str = RIVAL, dash: float = 0.16) -> None:
        super().__init__(run)
        self._dash = dash
        self._pictures, self.ink, self._is_full = pictures, ink, not run.optimizer.is_noisy
        self.memory, self.trail, self.landings = Value(1e4), Value(1.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        pictures, run, done, strength = self._pictures, self.run, self.steps_done, self.present()
        ground, ink = pictures.ground, self.ink
        pictures.dots(pen, run.points[: done + 1], ink if strength else "muted", self.landings())
        pictures.line(pen, self.point, ink, strength, not self._is_full)
        rows = run.optimizer.rows(max(int(np.ceil(self.clock() - 1e-9)) - 1, 0))
        if rows is not None:
            pictures.mark(pen, rows, ink, strength)

        recent = run.points[max(done - int(self.memory()), 0) : done + 1]
        recent = np.vstack([recent[:300], recent[300:][::-20][::-1]])
        trail = self.trail() * ground.shown()
        self.stroke(pen, ground.path([*recent, self.point]), trail)
        pictures.dots(pen, recent, ink, trail)
        place = ground.locate(self.point)
        if inside(place, ground.camera().area):
            pen.ball(place, ink, strength * ground.shown())

    def stroke(self, pen: Pen, ends: Array, opacity: float) -> None:
        if self._is_full:
            pen.segments(ends, self.ink, 4.5, opacity)
        else:
            pen.broken(ends, self.ink, 4.5, opacity, self._dash)


class Key(Figure):
    """It names the walkers, and while it is `counting`, tells how many examples each has read."""

    def __init__(self, box: Box, walkers: list[Walker], say: Phrases) -> None:
        super().__init__()
        self._box, self._walkers, self._say, self.counting = box, walkers, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        for number, walker in enumerate(self._walkers):
            (x, y), ink, run = self._box.at(0, 0.65 - 0.6 * number), walker.ink, walker.run
            name = self._say("batches", size=count(batch_size(run))) if number else self._say("all")
            read = self._say("read", read=count(examples_seen(run)[walker.steps_done]))
            walker.stroke(pen, np.array([[(x - 0.3, y), (x + 0.2, y)]]), 1)
            pen.text(name, (x + 0.3, y), ink, BODY, (1, 0), has_halo=True)
            size = size_to_fit([read], BODY, self._box.width - 3.3)
            pen.text(read, (x + 3, y), ink, size, (1, 0), self.counting(), has_halo=True)


class Tug(Figure):
    """One example moves the line, first by `lifted` and then by `tilted`, and those two moves make an arrow."""

    def __init__(self, pictures: Pictures, ball: Follower, say: Phrases) -> None:
        super().__init__()
        self._pictures, self._ball, self._say = pictures, ball, say
        self._rows = np.array([pictures.study.asked])
        (self._arrow,) = pictures.study.arrows(pictures.study.start, self._rows)
        self.pulled, self.lifted, self.tilted, self.joined, self.named, self.measured = (Value(0.0) for _ in range(6))
        self.pivot, self.lit = Figure(self._paint_pivot), Value(0.0)

    def _paint_pivot(self, pen: Pen) -> None:
        """Where the line's height is b. It rides on the tugged line while that is shown, and else on the ball's."""
        cost, plot = self._pictures.study.cost, self._pictures.examples
        b = self._ball.point[1] + self._arrow[1] * self.lifted() * self.shown()
        box, pivot = plot.camera().box, plot.at(cost.data.x.mean() if cost.standardised else 0, b)
        if not inside(pivot, box.inset(-0.01, -0.01)):
            return
        x, y = pivot
        pen.dashes([[(x, y), (x, min(box.bottom + 0.6, y))], [(x, y), (box.left, y)]], "b", 1)
        pen.fill(pivot + np.array([(0, 0), (-0.17, -0.3), (0.17, -0.3)]), "b", layer="ball")
        down = np.array([0, -0.4 if y > box.at(0, 0.5)[1] else 0.4])
        pen.text(self._say("pivot"), pivot + down + (0.1, 0), "b", BODY, (1, 0), self.named(), has_halo=True)
        pen.ring(pivot - (0, 0.17), "b", 0.35, 4, self.lit())
        pen.text(f"b = {brief(b, 3)}", pivot + 2.2 * down + (0.1, 0), "b", BODY, (1, 0), self.measured(), has_halo=True)

    def paint(self, pen: Pen) -> None:
        pictures, start, arrow = self._pictures, self._pictures.study.start, self._arrow
        corner = start + arrow * (0, self.lifted())
        tip = corner + arrow * (self.tilted(), 0)
        pictures.mark(pen, self._rows, "gap", 1)
        pictures.mark(pen, self._rows, "gap", self.pulled(), start)
        pictures.line(pen, tip, "gap", min(5 * self.lifted(), 1))
        left, up = -np.sign(arrow[0]) or 1, np.sign(arrow[1]) or 1
        for name, ends, side, share in (
            ("b", (start, corner), (1.3 * left, 0), self.lifted()),
            ("w", (corner, tip), (0, 1.1 * up), self.tilted()),
        ):
            pictures.arrows(pen, *ends, name, 0.06)
            middle = pictures.ground.locate(np.mean(ends, axis=0))
            pen.text(name, middle, name, BODY, side, ease(4 * share - 3), has_halo=True)
        pictures.arrows(pen, start, start + self.joined() * arrow, "gap", 0.08)


def _cuts(rows: int) -> np.ndarray:
    """Where one link of a chain ends and the next begins."""
    return np.linspace(0, rows, min(rows, MOST_LINKS) + 1).round().astype(int)


class Chain(Figure):
    """Every example's arrow from the ball: `fanned` out, `joined` as it shrinks to its share, and `spanned`."""

    def __init__(self, pictures: Pictures, ball: Follower, name: str, is_built: bool = False) -> None:
        super().__init__()
        self._pictures, self._ball, self._name = pictures, ball, name
        self.fanned, self.joined, self.spanned = (Value(float(is_built)) for _ in range(3))
        self.links, self.named, self.traced = Value(1.0), Value(0.0), Value(0.0)
        self.tilts, self.heights = Value(0.0), Value(0.0)
        """The strengths of the arrows' parts along w and along b."""

    def trace(self, seconds: float) -> Keys:
        """Each link lights in turn, with its example."""
        return together(self.traced.jump(0), self.traced.to(1, seconds, evenly))

    def paint(self, pen: Pen) -> None:
        pictures, study, point = self._pictures, self._pictures.study, self._ball.point
        cuts = _cuts(len(study.rows))
        corners = study.chain(point, study.rows)[cuts]
        turns = np.linspace(0, 1, len(cuts) - 1)[:, None]
        fanned, joined = (np.clip(5 * share() - 4 * turns, 0, 1) for share in (self.fanned, self.joined))
        ways = np.diff(corners, axis=0) * (len(study.rows) / np.diff(cuts)[:, None]) ** (1 - joined)
        tails = point + joined * (corners[:-1] - point)
        pictures.arrows(
            pen, tails, tails + fanned * ways, "gap", 0.04, self.links() * (1 - 0.7 * max(self.tilts(), self.heights()))
        )
        for name, part, share in ("w", (1, 0), self.tilts()), ("b", (0, 1), self.heights()):
            pictures.arrows(pen, tails + ways - ways * part, tails + ways, name, 0.04, share)
        if 0 < self.traced() < 1:
            link = int(self.traced() * len(ways))
            pictures.arrows(pen, tails[link], tails[link] + ways[link], "text", 0.07)
            pictures.mark(pen, study.in_order(point, study.rows)[cuts[link] : cuts[link + 1]], "gap", 1)
        drawn = study.cost.data.sample(_MOST_MARKED)
        pictures.mark(pen, drawn[: round(self.fanned() * len(drawn))], "gap", 0.8 * self.links(), point)

        pictures.arrows(pen, point, point + self.spanned() * (corners[-1] - point), "ball", 0.085)
        pictures.name(pen, self._name, corners, "ball", self.named())


class Guess(Figure):
    """A batch's links are `picked` in the whole chain, `grown` into a chain of their own, and `spanned` by a guess."""

    def __init__(self, pictures: Pictures, point: Array, rows: np.ndarray, name: str) -> None:
        super().__init__()
        study, self._pictures, self._point, self._name = pictures.study, pictures, point, name
        self._rows, cuts = study.in_order(point, rows), _cuts(len(rows))
        places = np.argsort(study.in_order(point, study.rows))[self._rows]
        self._homes = study.chain(point, study.rows)[places[cuts[:-1]]]
        self._corners = study.chain(point, rows)[cuts]
        self.picked, self.grown, self.spanned = Value(1.0), Value(0.0), Value(0.0)

    def build(self, seconds: float) -> Keys:
        return in_turn(self.appear(BRISK), self.grown.to(1, 0.65 * seconds), self.spanned.to(1, 0.35 * seconds))

    def paint(self, pen: Pen) -> None:
        pictures, point, corners, grown = self._pictures, self._point, self._corners, self.grown()
        pictures.mark(pen, self._rows, RIVAL, self.picked())
        pictures.mark(pen, self._rows, RIVAL, self.picked(), point)
        tails = self._homes + grown * (corners[:-1] - self._homes)
        ways = np.diff(corners, axis=0) * (len(self._rows) / len(pictures.study.rows)) ** (1 - grown)
        pictures.arrows(pen, tails, tails + ways, RIVAL, 0.055, self.picked())
        pen.ring(pictures.ground.locate(tails + ways / 2), RIVAL, 0.17, 4, self.picked() * (1 - ease(3 * grown)))
        if self.spanned():
            tip = point + self.spanned() * (corners[-1] - point)
            pen.broken(pictures.ground.path([point, tip]), RIVAL, 5)
            pictures.dots(pen, tip[None], RIVAL, 1, 0.09)
            pictures.name(pen, self._name, corners, RIVAL, self.picked() * ease(4 * self.spanned() - 3))


class Cloud(Figure):
    """Where many batches would land. `stop` counts along the sizes of its dial, and `ghost` keeps the first width."""

    def __init__(self, pictures: Pictures, box: Box, say: Phrases) -> None:
        super().__init__()
        self._pictures, self._box, self._say = pictures, box, say
        self.stop = Value(float(pictures.study.stops.index(pictures.study.size)))
        self.filled, self.measured, self.ghost, self.dial = (Value(0.0) for _ in range(4))

    def paint(self, pen: Pen) -> None:
        pictures, study, stop = self._pictures, self._pictures.study, self.stop()
        before, after = study.clouds[[int(stop), int(np.ceil(stop))]]
        guesses = (before + stop % 1 * (after - before))[: round(self.filled() * len(before))]
        pictures.dots(pen, guesses, RIVAL, 0.85)
        size = round(np.interp(stop, range(len(study.stops)), study.stops))
        batch = study.draws[len(guesses) // 30, :size] if size < len(study.rows) else study.rows
        pictures.mark(pen, batch, RIVAL, 1)
        self._paint_width(pen)

        strength, y = self.dial(), self._box.at(0, 0.2)[1]
        places = np.linspace(self._box.at(0.42, 0)[0], self._box.right - 0.4, len(study.stops))
        pen.text(self._say("dial"), (places[0] - 0.3, y), RIVAL, BODY, (-1, 0), strength, has_halo=True)
        pen.line([(places[0], y), (places[-1], y)], "text", 5, 0.6 * strength)
        pen.dots([(x, y) for x in places], "text", 0.06, strength, "marks")
        for x, size in zip(places, study.stops, strict=True):
            pen.text(count(size), (x, y + 0.45), "text", BODY, opacity=strength, has_halo=True)
        pen.dots((np.interp(stop, range(len(places)), places), y), RIVAL, 0.15, strength)
        named = strength * (1 - ease(4 * stop))
        pen.text(self._say("stochastic"), (places[0], y - 0.6), RIVAL, BODY, opacity=named, has_halo=True)

    def _paint_width(self, pen: Pen) -> None:
        """A bar under the cloud, in proportion to a guess's typical distance from the full step."""
        study, ground = self._pictures.study, self._pictures.ground
        single = typical(study.start + study.arrows(study.start, study.rows) - study.landing)
        halves = [1.15 * single * ground.units[0] * error_share(size, len(study.rows)) for size in study.stops]
        x, y = ground.locate(study.landing)[0], ground.camera().box.bottom + 0.7
        now, first = np.interp(self.stop(), range(len(halves)), halves), halves[study.stops.index(study.size)]
        for half, ink, opacity in (first, "muted", self.ghost()), (now, RIVAL, self.measured()):
            left, right = max(x - half, self._box.left), x + half
            ends = [((end, y - 0.13), (end, y + 0.13)) for end in (x - half, right) if end >= left]
            pen.segments([((left, y), (right, y)), *ends], ink, 6, opacity)
        pen.text(self._say("noise"), (x, y - 0.1), RIVAL, BODY, (0, -1), self.measured(), has_halo=True)
