"""What is drawn on a run whose steps are too long."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    ALONG,
    BODY,
    BRISK,
    LARGE,
    Ball,
    CurvePlot,
    Figure,
    Keys,
    Pen,
    Value,
    together,
)

from .study import Valley


def cost_reading(ball: Ball, valley: Valley, say: Phrases, at: tuple[float, float]) -> Figure:
    """Of the ball's height. It waits while the ball rises or falls."""
    floor, start = ball.run.objective.cost(np.array([[valley.bottom], [valley.start]]))
    digits = 3 + int(np.log10(max(abs(floor) / (start - floor), 1)))  # On a high floor, the first few never change.

    def paint(pen: Pen) -> None:
        text = f"{say('cost_word')} {brief(float(ball.run.costs[ball.steps_done]), digits)}"
        pen.text(text, at, "cost", LARGE, opacity=(ALONG + 0.05 - ball.clock() + ball.steps_done) / 0.05)

    return Figure(paint)


def landing_slope(ball: Ball, say: Phrases) -> Figure:
    """The tangent where the ball last landed, and how steep it is."""

    def paint(pen: Pen) -> None:
        run, plot, step = ball.run, ball.plot, ball.steps_done
        slope = float(run.gradients[step, 0])
        way = np.multiply(plot.units, (1, slope))
        way *= 1.1 / np.hypot(*way)
        foot, inward = plot.at(run.points[step, 0], run.costs[step]), -np.sign(slope)
        pen.line([foot - way, foot + way], "slope", 9)
        text = f"{say('slope_name')} {brief(slope)}"
        pen.text(text, foot + (0.2 * inward, 0.05), "slope", BODY, (inward, 1))

    return Figure(paint)


class Overshoot(Figure):
    """One step that is too long, with a ghost that rolls along the ground beneath it."""

    def __init__(self, plot: CurvePlot, ball: Ball, valley: Valley, say: Phrases) -> None:
        super().__init__()
        self._plot, self._ball, self._valley, self._say = plot, ball, valley, say
        self.downhill, self.ghost, self.level, self.higher = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def conclude(self) -> Keys:
        return together(self.higher.to(1, BRISK), self.ghost.to(0, BRISK))

    def paint(self, pen: Pen) -> None:
        ball, plot, valley = self._ball, self._plot, self._valley
        start, way = plot.on_curve(valley.start), np.sign(valley.gap)
        down = -way * np.multiply(plot.units, (1, plot.slope_at(valley.start)))
        down *= 1.7 / np.hypot(*down)
        pen.arrow(start, start + self.downhill() * down, "slope", 0.08)
        pen.text(
            self._say("downhill"), start + 0.8 * down + (0.3 * way, 0), "slope", BODY, (way, -0.6), self.downhill()
        )

        here = np.array([ball.place[0], start[1]])
        pen.arrow(start, here, "text", 0.08)
        under = plot.on_curve(ball.w)
        pen.dashes([here, under], "text", 0.6 * self.ghost())
        for radius, ink in (0.15, "text"), (0.11, "background"):
            pen.dots(under, ink, radius, self.ghost())
        mirror = plot.on_curve(valley.bottom - valley.gap)
        pen.dots(mirror, "text", 0.08, self.level())
        pen.text(
            self._say("same_height"),
            mirror - (0.05 * way, 0.05),
            size=BODY,
            side=(-way, -1),
            opacity=self.level() * (1 - self.higher()),
        )
        if self.higher():
            pen.arrow(here, ball.place - (0, 0.16), "trouble", 0.08, self.higher())
            pen.text(
                self._say("higher"),
                (here + ball.place) / 2 - (0.1 * way, 0.2),
                "trouble",
                BODY,
                (-way, 0),
                self.higher(),
            )
