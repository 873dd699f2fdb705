"""The counts of steps beside the map, and the slider under the valleys."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Ball, Box, Dial, Figure, Pen, Value, Zone, size_to_fit
from gdmath import Outcome
from gdmath.studies.races import finish


class Scores(Figure):
    """A line for each ball that is on the map. Its count stops when it has settled."""

    def __init__(self, box: Box, balls: Sequence[Ball], say: Phrases) -> None:
        super().__init__()
        self._box, self._balls, self._say = box, balls, say

    def paint(self, pen: Pen) -> None:
        box, say = self._box, self._say
        for ball, up in zip(self._balls, (0.75, 0.25), strict=True):
            run, (x, y), shown = ball.run, box.at(0, up), ball.shown()
            settled, landed = finish(run), ball.steps_done + (ball.along == 1)
            score = f"{count(landed)}…"
            if settled is not None and landed >= settled:
                score = say("settled", settled=count(settled))
            elif landed == run.steps and run.outcome is Outcome.DIVERGES:
                score = say("never")
            ball.paint_sample(pen, (x - 0.6, y), (x - 0.12, y), shown)
            pen.text(say("name", when=run.optimizer.name), (x, y), ball.ink, BODY, (1, 0), shown)
            size = size_to_fit([score], LARGE, box.width - 2.7)
            pen.text(score, (x + 2.5, y), ball.ink, size, (1, 0), shown * ball.present())


class LimitDial(Dial):
    """For α. Its track is red past the `limit`, which moves from plain descent's to momentum's."""

    def __init__(self, track: Box, alpha: Value[float], limit: float, raised: float, say: Phrases) -> None:
        self.limit, self._raised, self._say, shown = Value(limit), raised, say, Value(1.0)
        zones = Zone(self.limit, "", "muted", shown), Zone(lambda: 2 * limit, "", "trouble", shown)
        line = replace(track, top=track.bottom)
        super().__init__(alpha, "α", 2 * limit, line, (line.left - 2.75, line.bottom), zones=zones)

    def paint(self, pen: Pen) -> None:
        limit, tick = self.limit(), np.array([(0, -0.16), (0, 0.16)])
        pen.line(self.at(self.limit.initial) + tick, "muted", 4)
        super().paint(pen)
        pen.line(self.at(limit) + tick, "trouble", 5)
        name = self._say("limit", when="plain" if limit == self.limit.initial else "momentum")
        if limit == self.limit.initial or np.isclose(limit, self._raised, atol=0):  # On the way, it is neither's.
            pen.text(f"{name} {brief(limit)}", self.at(limit) + tick[0], "trouble", BODY, (0, -1))
