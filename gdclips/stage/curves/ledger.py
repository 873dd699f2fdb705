"""The first steps of a run as a table of α × slope, with their lengths side by side as bars."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import exact, figure
from gdclips.narration.words import Phrases
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.layout import Box
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label, width_of
from gdmath import Trajectory

_SIZE = 30


class Ledger(View):
    """Each bar lifts off the w axis as the ball moves, so it is seen to be that very step."""

    ROWS = 6

    def __init__(self, box: Box, plot: CurvePlot, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        with np.errstate(over="ignore"):
            slopes = np.abs(run.gradients[: min(run.moves, self.ROWS), 0])
            lengths = run.alpha * slopes
        is_ordinary = lengths.min() >= 0.01 and slopes.max() < 1000 and run.alpha <= 1

        def write(value: float, digits: int) -> str:
            # With equal decimals, a smaller number never looks longer.
            return f"{value:.3f}" if is_ordinary else figure(value, digits)

        self._table = [
            (exact(run.alpha), "×", write(slope, 4), "=", write(length, 3) if length < np.inf else say("overflow"))
            for slope, length in zip(slopes, lengths, strict=True)
        ]
        headings = "α", "", say("steepness"), "", say("length")
        widths = [
            max(width_of(heading, _SIZE), *(width_of(text, _SIZE, "number") for text in column)) + 0.12
            for heading, column in zip(headings, zip(*self._table, strict=True), strict=True)
        ]
        centres = box.left + np.cumsum(widths) - np.array(widths) / 2
        top, *levels = (row.at(0, 0.5)[1] for row in box.rows(*[1] * (self.ROWS + 1), gap=0))
        inks = "alpha", "text", "slope", "text", "text"
        self.columns = [
            VGroup(
                Label(heading, (x, top), _SIZE, "muted"),
                *(Label("", (x, y), _SIZE, ink, style="number") for y in levels),
            )
            for heading, x, ink in zip(headings, centres, inks, strict=True)
        ]
        self.alphas, self.slopes, self.lengths = self.columns[::2]

        left = box.left + sum(widths) + 0.1
        finite = np.nan_to_num(lengths, posinf=1e308)
        reaches = max(0.1, box.right - left) * (finite / (finite.max() or 1))
        self._homes = [np.array([(left, y), (left + reach, y)]) for reach, y in zip(reaches, levels, strict=False)]
        on_axis = [[run.points[step, 0], run.landing(step)[0]] for step in range(len(slopes))]
        self._origins = plot.place(np.sort(on_axis), plot.y_span[0]).clip(plot.area.at(0, 0), plot.area.at(1, 1))
        self.bars = Shape(fill="alpha")
        self.add(*self.columns, self.bars)

    def follow(self, moment: Moment) -> None:
        outlines = []
        for step, (texts, origin, home) in enumerate(zip(self._table, self._origins, self._homes, strict=True)):
            arrived = min(max(moment.position - step, 0), 1)
            for column, text in zip(self.columns, texts, strict=True):
                column[step + 1].write(text if arrived == 1 else "")
            if arrived:
                start, end = origin + arrived * (home - origin)
                half = np.array([0, 0.025 + 0.085 * arrived])
                outlines.append([start - half, end - half, end + half, start + half])
        self.bars.polygons(np.reshape(outlines, (-1, 4, 2)))
