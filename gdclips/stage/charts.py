"""Examples with the line that is fitted to them, and cost against step."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.words import Phrases
from gdclips.stage.ball import Ball
from gdclips.stage.layout import Box
from gdclips.stage.pen import BODY, Pen
from gdclips.stage.plot import Plot
from gdclips.stage.replay import Followed, Follower
from gdclips.stage.shapes import inside
from gdclips.stage.values import SLOW, Keys, Live, Value, read
from gdclips.stage.viewport import Span, Window, padded
from gdmath import Dataset, Trajectory
from gdmath.models.regression import line_of
from gdmath.objective import Array

MOST_DRAWN = 300
_MOST_GHOSTS = 8


class Scatter(Plot):
    """y against the first x, in the data's own units. `dots` is the share of the examples that have appeared."""

    name_style = "plain"

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        cost = line_of(run.objective)
        data, rows = cost.data, cost.data.sample(MOST_DRAWN)
        self.x, self.y = data.x[rows, 0], data.y[rows]
        """Of the examples that are drawn, in order of x."""
        self.is_dated, self.dots = 0 in data.dates, Value(1.0)
        names = (say("size", when=data.builtin), say("price")) if data.builtin else _headers(data)
        # A line turns about x = 0, so that is in view if it is near.
        is_near_zero = np.abs(self.x).min() <= np.ptp(self.x)
        across = padded([*self.x, 0], 0, 0.08) if is_near_zero else padded(self.x, 0.06)
        levels = padded(self.y, 0)
        start = cost.predict(run.points[0], data.x[rows[[0, -1]]])
        near = [y for y in start if abs(y - np.mean(levels)) <= 2.2 * np.ptp(levels)]
        super().__init__(self.within(box, Window(across, padded([*levels, *near], 0.1, 0.16))), *names)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        places = self.at(self.x, self.y)[: round(self.dots() * len(self.x))]
        radius = 0.075 * np.clip((30 / len(self.x)) ** 0.3, 0.5, 1.5)
        pen.dots(places[inside(places, self.camera().area)], "text", radius)


def _headers(data: Dataset) -> tuple[str, str]:
    """A table without any takes the spoken names."""
    x, y = data.x_names[0], data.y_name
    if (x, y) == ("x", "y"):
        x, y = data.spoken_names[0] or x, data.spoken_names[1] or y
    return shortened(x, 28), shortened(y, 28)


class FittedLine(Follower):
    """`misses` grows a bar from each example to the line, and `squares` a square on each bar.

    `ghosts` is the strength of the lines of the first few steps.
    """

    def __init__(self, plot: Scatter, run: Followed, ink: Live[str] = "w") -> None:
        super().__init__(run)
        self.plot, self._ink = plot, ink
        self.misses, self.squares, self.ghosts = Value(1.0), Value(0.0), Value(1.0)

    @np.errstate(all="ignore")
    def predict(self, x: Array, point: Array | None = None) -> Array:
        return line_of(self.run.objective).predict(self.point if point is None else point, x[:, None])

    def paint(self, pen: Pen) -> None:
        plot, ink, strength = self.plot, read(self._ink), self.present()
        ends = np.array(plot.camera().seen.x)
        for point in self.run.points[: min(self.steps_done + (self.along > 0), _MOST_GHOSTS)]:
            faintness = 0.3 * self.ghosts() * strength * (1 - self.held())
            pen.segments(plot.trace(ends, self.predict(ends, point)), ink, 2.5, faintness, "ground")
        dots, hits = plot.at(plot.x, plot.y), plot.at(plot.x, self.predict(plot.x))
        if self.squares():
            area, sides = plot.camera().area, self.squares() * np.abs(hits - dots)[:, ::-1]
            corners = np.stack([dots, hits, hits + sides, dots + sides], axis=1)
            for square in corners.clip(area.at(0, 0), area.at(1, 1)):
                pen.fill(square, "cost", min(0.3, 0.9 / np.sqrt(len(corners)) ** 1.4) * strength, "ground")
        if self.misses():
            bars = np.stack([dots, dots + self.misses() * (hits - dots)], axis=1)
            pen.segments(plot.cropped(bars), "gap", 4.5 if len(bars) < 50 else 2, strength)
        pen.segments(plot.trace(ends, self.predict(ends)), ink, 7, strength)


def cost_span(runs: Sequence[Trajectory]) -> Span:
    """From zero, or the lowest cost if that is less, to a little over the highest start."""
    lowest = min(0, *(run.costs.min() for run in runs))
    return padded([lowest, *(run.costs[0] for run in runs)], 0, 0.15)


class CostChart(Plot):
    def __init__(self, box: Box, across: Span, costs: Span, say: Phrases) -> None:
        super().__init__(self.within(box, Window(across, costs)), say("steps_taken"), say("cost"), is_whole=True)

    def bend(self, costs: Span, seconds: float = SLOW) -> Keys:
        """Its upright axis turns into a logarithmic one, over these costs."""
        view = self.camera()
        return self.look(replace(view, window=Window(view.window.x, costs), log=1), seconds)


class CostLine(Follower):
    """A run's cost against its steps. If it follows a ball, `tied` is the strength of a line between the two.

    Its name stands at its head while there is room, and then over the share of it that `where` gives.
    """

    def __init__(self, chart: Plot, run: Followed, ink: Live[str] = "cost", name: str = "", where: float = 0.5) -> None:
        super().__init__(run)
        self._chart, self._ink, self._name, self._where = chart, ink, name, where
        self._ball = run if isinstance(run, Ball) else None
        self.named, self.tied = Value(0.0), Value(1.0)

    def paint(self, pen: Pen) -> None:
        chart, done, ink = self._chart, self.steps_done, read(self._ink)
        area = chart.camera().area
        spaced = np.r_[np.linspace(0, done, min(done, 200) + 1), np.geomspace(1, max(done, 1), 100)]
        steps = np.unique(spaced.round().astype(int).clip(0, done))
        x, y = np.append(steps, done + self.risen), np.append(self.run.costs[steps], self.cost)
        pen.segments(chart.trace(x, y), ink, 5)
        *places, head = chart.at(x, y)
        dots = np.array(places if done < 30 else [places[0], places[-1]])
        pen.dots(dots[inside(dots, area)], ink, 0.065)
        if self._ball and inside(head, area):
            pen.dashes([self._ball.place, head], ink, 0.7 * self.tied())
        if head[0] < chart.camera().box.at(0.55, 0)[0]:
            pen.text(self._name, head + (0.08, 0), ink, BODY, (1, 0.3), self.named())
        else:
            x, y = np.transpose(places)
            start = x[0] + self._where * (x[-1] - x[0])
            pen.text(
                self._name,
                (start, np.interp(start, x, y).clip(y[x >= start].max()) + 0.06),
                ink,
                BODY,
                (0.9, 1),
                self.named(),
            )
