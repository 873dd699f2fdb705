"""A run's shadow in one direction of a ravine, with the valley that it walks in."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Ball, Figure, Pen, Value, ease, inside, through, turned
from gdmath.objective import Array

from .piles import PILE_INK
from .shots import Shots, Stand
from .study import Ravine


class Valley(Figure):
    """A line on the map. It is `lifted` to its `stand`, and there the cost has `risen` over it.

    The ball that is `followed` leaves its `hops`, and may carry arrows: its `push`, what is `kept` of its last `pile`,
    and their sum. Plain descent's hops may stay as a `rival`.
    """

    def __init__(self, balls: Sequence[Ball], ravine: Ravine, side: int, shots: Shots, name: str) -> None:
        super().__init__()
        self._balls, self._ravine, self._side, self._safe, self._name = balls, ravine, side, shots.safe, name
        self.ink = ravine.knobs[side] if ravine.knobs else "text"
        self.stand: Value[Stand] = Value(shots.beside(ravine, side))
        self.lifted, self.risen, self.followed, self.hops = Value(0.0), Value(0.0), Value(0), Value(1.0)
        self.push, self.kept, self.pile, self.rival = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    @property
    def _ball(self) -> Ball:
        return self._balls[self.followed()]

    @property
    def _angle(self) -> float:
        w, b = self._ravine.ways[self._side]
        return float((1 - self.lifted()) * np.arctan2(b, w))

    def _at(self, shadows: Array, standing: Array) -> Array:
        """In the frame, at the height of the cost at `standing`."""
        plot, t, stand = self._ball.plot, self.lifted(), self.stand()
        centre = (1 - t) * plot.locate(self._ravine.bottom) + t * np.array([stand.centre, stand.axis])
        unit = (1 - t) * plot.units[0] + t * stand.unit
        offsets = np.stack([unit * shadows, self.risen() * stand.bend * standing**2], axis=-1)
        return np.asarray(centre + turned(offsets, self._angle))

    def hop(self, step: int) -> Array:
        """The two ends of that step of plain descent."""
        ends = self._ravine.shadows(self._balls[0].run.points[step : step + 2])[:, self._side]
        return self._at(ends, ends[[0, 0]])

    def paint(self, pen: Pen) -> None:
        stand, t = self.stand(), self.lifted()
        shadows = (np.linspace(stand.left, stand.right, 241) - stand.centre) / stand.unit
        line, curve = self._at(shadows, 0 * shadows), self._at(shadows, shadows)
        pen.line(line[[0, -1]], self.ink, 3, 1 - 0.4 * t)
        if risen := self.risen():
            top = self._safe.top + 0.4 - stand.headroom
            outline = np.vstack([line[0], np.minimum(curve, (np.inf, top)), line[-1]])
            pen.fill(outline, "cost", 0.16 * risen, "ground").faded(((top, 0), (top - 1, 1), (line[0, 1], 0.4)))
            pen.segments(through(curve[curve[:, 1] < top]), "cost", 5, min(4 * risen, 1))
        place = line[0] + (t / 2 + (1 - t) * (0.9, 0.27)[self._side]) * (line[-1] - line[0])
        below = turned((0, -1), self._angle)
        pen.text(
            self._name, place + 0.1 * below, self.ink, BODY, tuple(below), 1 - ease(12 * t * (1 - t)), has_halo=True
        )
        self._paint_hops(pen, self._balls[0], "trouble", self.rival())
        ball, strength = self._ball, self._ball.present()
        place = self._paint_hops(pen, ball, self.ink, strength * self.hops())
        pen.dashes([ball.place, place], "text", strength * (1 - ease(5 * self.lifted())))
        if inside(place, self._safe.inset(-0.5, -0.5, -0.5, -0.5)):
            pen.ball(place, self.ink, strength)

    def _paint_hops(self, pen: Pen, ball: Ball, ink: str, strength: float) -> Array:
        """Gives the place that they have reached."""
        walked = np.vstack([ball.run.points[: ball.steps_done + 1], ball.point])
        shadows = self._ravine.shadows(walked)[:, self._side]
        # As on any curve, a hop goes across first, and then up or down to the cost. Without hops, the ball rolls.
        fallen = ball.risen if self.hops() else 1
        standing = np.append(shadows[:-1], np.sqrt(np.dot((1 - fallen, fallen), shadows[-2:] ** 2)))
        places, turns = self._at(shadows, standing), self._at(shadows[1:], shadows[:-1])
        pen.arrow(places[:-1], turns, ink, 0.045, 0.8 * strength * self.risen())
        pen.dashes(np.stack([turns, places[1:]], axis=1), ink, 0.7 * strength * self.risen())
        pen.dots(places[:-1], ink, 0.055, strength)
        return np.asarray(places[-1])

    def paint_arrows(self, pen: Pen, say: Phrases, pile_name: str) -> None:
        ball, stand = self._ball, self.stand()
        run, way = ball.run, self._ravine.ways[self._side]
        steps = np.minimum([ball.steps_done, ball.steps_done + 1], run.steps - 1)
        push, pile = (
            -stand.arrow_unit * np.dot((1 - ball.along, ball.along), slopes[steps] @ way)
            for slopes in (run.gradients, run.directions)
        )
        shadow = self._ravine.shadows(ball.point)[self._side]
        (x, y), low, high = self._at(shadow, shadow), stand.arrows_at, stand.arrows_at + 0.7
        pen.dashes([(x, y), (x, low + 0.7 * self.push())], "text", max(self.push(), self.pile()))
        pen.arrow((x, high), (x + push, high), "slope", 0.12, self.push())
        pen.text(say("push"), (x + push / 2, high + 0.22), "slope", LARGE, (0, 1), self.push(), has_halo=True)
        pen.arrow((x, low), (x + pile, low), PILE_INK, 0.13, self.pile())
        middle = x + pile / 2 + 0.2 * np.tanh(5 * pile)
        pen.text(pile_name, (middle, low - 0.55), PILE_INK, LARGE, opacity=self.pile(), has_halo=True)
        pen.dashes([(x + push, high), (x + push, low)], "text", self.kept())
        pen.arrow((x + push, low), (x + push + self.kept() * (pile - push), low), PILE_INK, 0.09, 0.7 * self.kept())
        pen.text(say("old_v"), (x + push - 0.8, low - 0.55), PILE_INK, LARGE, opacity=self.kept())
