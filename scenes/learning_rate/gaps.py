"""The share of the gap that a step takes, and the gaps of a whole run."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    SMALL,
    Ball,
    CurvePlot,
    Figure,
    Pen,
    Value,
    ease,
)

from .props import GAP_ROW
from .study import Valley

ROWS = 5


class Share(Figure):
    """On the gap's bar: the part that the step takes, and the part that is left."""

    def __init__(self, ball: Ball, valley: Valley, say: Phrases) -> None:
        super().__init__()
        self._ball, self._valley, self._say = ball, valley, say
        self.taken, self.left = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, valley = self._ball.plot, self._valley
        gap = self._ball.hand() - valley.bottom
        y, kept = plot.axis - GAP_ROW, valley.multiplier(valley.stops.first)
        bottom, cut, start = plot.at(valley.bottom + gap * np.array([0, kept, 1]), 0)[:, 0]
        cuts = np.linspace(bottom, start, 6)[1:-1] if kept == 0.8 else [cut]
        pen.segments([[(x, y - 0.23), (x, y + 0.23)] for x in cuts], "background", 3, layer="ball")
        pen.fill(
            [(cut, y - 0.24), (start, y - 0.24), (start, y + 0.24), (cut, y + 0.24)],
            "background",
            0.68 * self.taken(),
            "ball",
        )
        pen.text(
            self._say("new_gap"),
            ((bottom + cut) / 2 - 0.1 * np.sign(valley.gap), y - 0.6),
            "gap",
            BODY,
            opacity=self.left(),
        )


class GapStack(Figure):
    """A row for each step of the ball's run, as long as the gap after that step. It shares the ball's clock."""

    def __init__(
        self, plot: CurvePlot, ball: Ball, valley: Valley, multiplier: Callable[[], float], floor: float, say: Phrases
    ) -> None:
        """Its rows share the room between the axis and `floor`."""
        super().__init__()
        self._ball, self._valley, self._multiplier, self._say = ball, valley, multiplier, say
        self._plot, self._floor = plot, floor

    @property
    def _pitch(self) -> float:
        return float(np.clip((self._ball.plot.axis - 0.6 - self._floor) / ROWS, 0.33, 0.7))

    def row(self, number: float) -> float:
        return self._ball.plot.axis - 0.6 - (number + 0.5) * self._pitch

    def paint(self, pen: Pen) -> None:
        ball, valley, plot = self._ball, self._valley, self._plot
        middle = plot.at(valley.bottom, 0)[0]
        way, half = np.sign(valley.gap), 0.39 * self._pitch
        roomy = min((self._pitch - 0.42) / 0.06, 1)
        size = BODY if self._pitch > 0.5 else SMALL
        lowest = min(ball.clock(), ROWS - 1) + 0.5
        pen.dashes([(middle, self.row(-0.6)), (middle, self.row(lowest))], "muted")
        pen.text(self._say("bottom"), (middle, plot.axis - 0.08), "muted", side=(0, 1), opacity=1 - plot.curve())
        ends = plot.at(ball.run.points[:ROWS, 0], 0)[:, 0]
        strength = ball.present()
        for number in range(min(ball.steps_done + 2, len(ends))):
            end, y, opacity = ends[number], self.row(number), strength if number else 1
            if number > ball.steps_done:  # It comes down out of the row above, as the ball moves along.
                end = ends[number - 1] + ball.along * (end - ends[number - 1])
                y = self.row(number - 1 + ease(3 * (ball.clock() - ball.steps_done)))
            pen.rectangle((middle, y - half), (end, y + half), "gap", opacity)
            pen.dots((end, y), ball.ink, 0.62 * half + 0.03, opacity)
            if number <= ball.steps_done:
                text, away = self._name(number), -np.sign(end - middle) if abs(end - middle) > 0.01 else -way
                pen.text(text, (middle + 0.12 * away, y), "text", size, (away, 0), opacity * (roomy if number else 1))

    def _name(self, row: int) -> str:
        factor = brief(self._multiplier())
        if not row:
            return self._say("first_gap")
        return f"× ({factor})" if self._multiplier() < 0 else f"× {factor}"
