"""What is read beside the map."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, QUICK, SMALL, Ball, Box, Figure, Keys, Pen, Value, size_to_fit, together
from gdmath import Outcome
from gdmath.studies.races import finish


def paint_card(pen: Pen, box: Box) -> None:
    pen.plate(box.inset(-0.12, -0.12, -0.05, -0.05), "background", 0.85)


class Scores(Figure):
    """A line for each ball that is on the map. Its count stops when it has settled."""

    def __init__(self, box: Box, balls: Sequence[Ball], say: Phrases) -> None:
        super().__init__()
        self._box, self._balls, self._say = box, balls, say

    def paint(self, pen: Pen) -> None:
        box, say = self._box, self._say
        paint_card(pen, box.inset(bottom=0.33 * box.height * (1 - self._balls[1].shown())))
        pen.text(say("settling"), box.at(0, 0.85), "muted", side=(1, 0))
        for ball, up in zip(self._balls, (0.52, 0.18), strict=True):
            run, (x, y), shown = ball.run, box.at(0, up), ball.shown()
            settled, landed = finish(run), ball.steps_done + (ball.along == 1)
            score = f"{count(landed)}…"
            if settled is not None and landed >= settled:
                score = count(settled)
            elif landed == run.steps and run.outcome is Outcome.DIVERGES:
                score = say("never")
            draw = pen.broken if run.optimizer.is_plain else pen.segments
            draw([[(x + 0.12, y), (x + 0.57, y)]], ball.ink, 4.5, shown)
            pen.text(say("name", when=run.optimizer.name), (x + 0.57, y), ball.ink, side=(1, 0), opacity=shown)
            size = max(size_to_fit([score], LARGE, box.width - 2.85), 28)
            pen.text(score, (box.right + 0.08, y), ball.ink, size, (-1, 0), shown * ball.present())


class Slider(Figure):
    """A setting from 0 to `top`. Past a `limit` its track is red, and a ring marks the `share` of it that is felt."""

    def __init__(
        self, box: Box, value: Value[float], name: str, ink: str, top: float, limit: tuple[float, str] | None = None
    ) -> None:
        super().__init__()
        self._box, self._value, self._name, self._ink, self._top, self._limit = box, value, name, ink, top, limit
        self.share = Value(1.0)

    def _at(self, value: float) -> tuple[float, float]:
        track = self._box.inset(0.3, 0.3)
        return track.at(value / self._top, 0)[0], track.bottom + 0.65

    def paint(self, pen: Pen) -> None:
        value, below = self._value(), np.array([0, -0.4])
        paint_card(pen, self._box)
        pen.line([self._at(0), self._at(self._top)], "muted", 8, 0.4)
        pen.text("0", self._at(0) + below, "muted")
        if self._limit:
            limit, name = self._limit
            pen.line([self._at(limit), self._at(self._top)], "trouble", 8)
            pen.line([self._at(limit) + side * below for side in (-0.35, 0.35)], "trouble", 4)
            pen.text(f"{name} {brief(limit)}", self._at(limit) + below, "trouble")
        else:
            pen.text(exact(self._top), self._at(self._top) + below, "muted")
        pen.ball(self._at(value), self._ink)
        pen.text(f"{self._name} = {exact(value)}", self._at(value) - 1.1 * below, self._ink, BODY, style="number")
        if (share := self.share()) < 1:
            pen.ring(self._at(share * value), self._ink, 0.17, 5)


class Moral(Figure):
    """Three arrows that agree, and three that argue."""

    def __init__(self, box: Box, say: Phrases) -> None:
        super().__init__()
        self._box, self._say, self._lines = box, say, Value(0.0)

    def tell(self, lines: int) -> Keys:
        return together(self.appear(), self._lines.to(lines, QUICK))

    def paint(self, pen: Pen) -> None:
        paint_card(pen, self._box)
        for line, (key, ways) in enumerate({"agree": (1, 1, 1), "argue": (1, -1, 1)}.items()):
            (x, y), shown = self._box.at(0, 0.72 - 0.44 * line), min(self._lines() - line, 1)
            middles = np.c_[x + 0.35 + 0.55 * np.arange(3), np.full(3, y)]
            halves = np.outer(ways, (0.23, 0))
            pen.arrow(middles - halves, middles + halves, "slope", 0.06, shown)
            words = self._say(key)
            size = max(size_to_fit([words], LARGE, self._box.width - 2), SMALL)
            pen.text(words, (x + 1.75, y), "text", size, (1, 0), shown)
