"""The numbers of one example in the network, the squashing, and each hidden unit's line."""

from collections.abc import Iterable
from itertools import cycle

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture, set_presence
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Align, Label
from gdclips.stage.viewport import Viewport, Window, padded
from gdclips.stage.views.learning.examples import Plane
from gdclips.stage.views.marks import Guide
from gdmath import Network, TrainingCost
from gdmath.models.chain import Chain
from gdmath.objective import Array

from .wiring import Board, Edge

TO_THE_COST = Edge(-1, 2, 0, 0)
_ENDS: tuple[tuple[str, int, Align], ...] = ("1", 1, "right"), ("−1", -1, "left")
INKS = "w", "text", "text", "cost"


def two_places(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")


def path_of(board: Board, chain: Chain) -> list[Edge]:
    first = next(edge for edge in board.edges if edge.index == chain.index)
    return [first, next(edge for edge in board.edges if (edge.layer, edge.source) == (1, chain.unit)), TO_THE_COST]


class Numbers(Picture):
    """One example's values in the circles, and then its slopes. Each part is hidden until it is brought on."""

    def __init__(self, board: Board, chain: Chain, say: Phrases) -> None:
        super().__init__()
        self._board, self._unit, journey = board, chain.unit, chain.journey()
        values = journey.inputs, journey.hidden, np.array([journey.chance]), np.array([journey.cost])
        self.values = [self._layer(layer, each, INKS[layer] if layer else "text") for layer, each in enumerate(values)]
        slopes = {1: journey.hidden_slopes, 2: np.array([journey.chance_slope]), 3: np.ones(1)}
        self.slopes = {layer: self._layer(layer, each, "slope") for layer, each in slopes.items()}
        start, end = board.ends(path_of(board, chain)[0])
        above = start + 0.55 * (end - start) + (0, 0.15)
        self.weight = Callout(48, "w").beside(two_places(chain.values()[0]), above, (-0.4, 1))
        self.weight_slope = Callout(48, "slope").beside(brief(chain.slopes[0]), above, (-0.4, 1))
        last = Shape("cost", 3, "background").discs(board.node(3), board.radius(3))
        self.ending = VGroup(Shape("muted", 3).lines(board.ends(TO_THE_COST)), last)
        self.names: list[Label] = []
        for layer, name, ink in (0, "inputs", "muted"), (2, "chance", "muted"), (3, "cost", "cost"):
            x, y = board.node(layer, -1)
            self.names.append(Label(say("layer", when=name), (x, y - board.radius(layer) - 0.3), 40, ink))
        self.add(*self.values, *self.slopes.values(), self.weight, self.weight_slope, self.ending, *self.names)
        for part in self.submobjects:
            set_presence(part, 0)

    def _layer(self, layer: int, values: Iterable[float], ink: str) -> VGroup:
        """Small circles have no room inside, so only the chain's unit gets its number, beside it."""
        radius, labels = self._board.radius(layer), VGroup()
        for index, value in enumerate(values):
            x, y = self._board.node(layer, index)
            if radius > 0.4:
                labels.add(Label(two_places(value), (x, y), 44, ink, room=1.75 * radius, halo=True))
            elif index == self._unit:
                labels.add(Label(two_places(value), (x + radius + 0.6, y + 0.2), 44, ink, halo=True))
        return labels


class Squash(Picture):
    """The curve of tanh. Each unit's weighted sum rises or sinks onto it."""

    def __init__(self, box: Box, hidden: Array, say: Phrases) -> None:
        super().__init__()
        self._view, self._hidden, self.risen = Viewport(box, Window((-3, 3), (-1, 1)), box), hidden, 0.0
        sums, place = np.linspace(-3, 3, 60), self._view.place
        axes = Shape("muted", 2).lines([place([-3, 3], 0), place(0, [-1, 1])])
        ends = (Label(text, tuple(place(0, y) + (0.2 * -y, 0)), 36, "muted", align) for text, y, align in _ENDS)
        self.dots = Shape("background", 2, "text").set_z_index(2)
        name = Label(say("squash"), (box.at(0.5, 0)[0], box.bottom - 0.5), 40, "muted")
        self.add(axes, Shape("text", 5).lines(through(place(sums, np.tanh(sums)))), *ends, name, self.dots)
        self.redraw()

    def redraw(self) -> None:
        sums = np.arctanh(self._hidden.clip(-0.995, 0.995))
        self.dots.discs(self._view.place(sums, self.risen * self._hidden), 0.12)


def lines_of_units(plane: Plane, cost: TrainingCost, model: Network, point: Array) -> list[Guide]:
    """Where each hidden unit's weighted sum is zero."""
    x, y = (np.array(padded(span, 0.1)) for span in (plane.x_span, plane.y_span))
    lines = []
    with np.errstate(all="ignore"):
        units = model.layers(cost.in_data_units(point))[0]
        for (w1, w2, b), ink in zip(units, cycle(("text", "run2", "run6", "run4"))):
            is_steep = abs(w1) * np.ptp(x) > abs(w2) * np.ptp(y)
            ends = np.c_[-(w2 * y + b) / w1, y] if is_steep else np.c_[x, -(w1 * x + b) / w2]
            lines.append(Guide(plane, ends, ink, width=5))
    return lines
