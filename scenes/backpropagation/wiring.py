"""The network as circles and lines. A line is as thick as its weight is large, and broken if that is negative."""

from dataclasses import dataclass

import numpy as np
from manim import VGroup

from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Tween
from gdclips.stage.shapes import Shape, dashed
from gdclips.stage.viewport import Viewport, Window
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.replay import Posed
from gdmath import Network
from gdmath.objective import Array

COMPACT, WHOLE = Window((-0.25, 2.25), (0, 1)), Window((-0.3, 3.3), (0, 1))
"""Inputs stand at 0, hidden units at 1, the chance at 2 and the cost at 3."""


@dataclass(frozen=True)
class Edge:
    index: int
    """Of its weight among the parameters."""
    layer: int
    source: int
    target: int


class Board(Plot):
    """Where the nodes stand. The unit `first` is at the top."""

    def __init__(self, box: Box, model: Network, first: int) -> None:
        super().__init__(Viewport(box, WHOLE, box))
        count = model.hidden
        ranks = (np.arange(count) - first) % count
        self.layers = [
            np.array([(0, 0.72), (0, 0.28)]),
            np.c_[np.ones(count), 1 - (ranks + 0.5) / count],
            np.array([(2, 0.5)]),
            np.array([(3, 0.5)]),
        ]
        self.edges = [Edge(3 * unit + source, 0, source, unit) for unit in range(count) for source in (0, 1)]
        self.edges += [Edge(3 * count + unit, 1, unit, 0) for unit in range(count)]

    def radius(self, layer: int) -> float:
        usual = min(0.56, 0.16 * self.area.width / np.ptp(self.x_span))
        return float(min(usual, 0.42 * self.area.height / len(self.layers[layer])))

    def node(self, layer: int, index: int = 0) -> Array:
        return self.locate(self.layers[layer][index])

    def ends(self, edge: Edge) -> Array:
        """From rim to rim."""
        start, end = self.node(edge.layer, edge.source), self.node(edge.layer + 1, edge.target)
        way = (end - start) / np.hypot(*(end - start))
        return np.array([start + way * self.radius(edge.layer), end - way * self.radius(edge.layer + 1)])


def _broken_if_negative(value: float, start: Array, end: Array) -> Array:
    return dashed(start, end, 0.14, 0.22) if value < 0 else np.array([start, end])


class Wiring(Posed):
    """`built` goes up to 2 as the layers come on. Edges outside `focus` fade by `dimming`.

    A layer's share of `green` turns its edges from weights into `slopes`.
    """

    def __init__(self, board: Board, point: Array) -> None:
        super().__init__(board, point)
        self._board, self.built, self.dimming = board, 2.0, 0.0
        self.focus: list[Edge] = []
        self.green, self.slopes = np.zeros(2), np.zeros_like(point)
        self._overlays = [Shape("slope", 3) for _ in board.edges]
        self.lines = [Shape("w", 3) for _ in board.edges]
        self.circles = [Shape("text", 3, "background").set_z_index(1) for _ in range(3)]
        self.add(VGroup(*self.lines, *self._overlays), *self.circles)
        self.redraw()

    def redraw(self) -> None:
        board = self._board
        steepest = np.abs(self.slopes[[edge.index for edge in board.edges]]).max() or 1
        for edge, line, overlay in zip(board.edges, self.lines, self._overlays, strict=True):
            start, end = board.ends(edge)
            share = np.clip(self.built - edge.layer, 0, 1)
            end = start + share * (end - start)
            green = self.green[edge.layer]
            dimming = 0 if edge in self.focus else self.dimming

            weight = float(np.nan_to_num(self.point[edge.index]))
            line.stroke_width = 1.5 + 13 * np.tanh(abs(weight) / 3)
            line.lines(_broken_if_negative(weight, start, end) if share else [])
            line.strength((0.9 - 0.7 * dimming) * (1 - green))

            slope = self.slopes[edge.index] / steepest
            reached = end + green * (start - end)
            overlay.stroke_width = 1.5 + 11 * abs(slope)
            overlay.lines(_broken_if_negative(slope, end, reached) if green else [])
        for layer, circles in enumerate(self.circles):
            size = np.clip(3 * (self.built - layer) + 1, 0, 1)
            circles.discs(board.locate(board.layers[layer]) if size else [], size * board.radius(layer))


class Pulses(Shape):
    """Beads that run along edges."""

    def __init__(self, board: Board, ink: str) -> None:
        super().__init__("background", 2, ink)
        self._board = board
        self.set_z_index(3)

    def along(self, edges: list[Edge], backward: bool = False, run_time: float = 1) -> Motion:
        def run(t: float) -> None:
            start, end = np.swapaxes([self._board.ends(edge) for edge in edges], 0, 1)
            share = 1 - t if backward else t
            self.discs(start + share * (end - start) if 0 < t < 1 else [], 0.14)

        return Tween(run, self, run_time=run_time)
