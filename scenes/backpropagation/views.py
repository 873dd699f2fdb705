"""The numbers of one example in the network, the chain above it, and each hidden unit's line."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import bracketed, brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Backing, Callout
from gdclips.stage.formulas.top_rows import FIRST_ROW, SECOND_ROW
from gdclips.stage.learning.examples import Plane
from gdclips.stage.marks import Guide
from gdclips.stage.motion import Motion, Picture, set_presence
from gdclips.stage.shapes import Arrow, Shape
from gdclips.stage.text import Label
from gdclips.stage.viewport import padded
from gdmath import Network, TrainingCost
from gdmath.chain import Chain
from gdmath.objective import Array

from .wiring import Board, Edge

NUDGE = 0.1
TO_THE_COST = Edge(-1, 2, 0, 0)
INKS = "w", "text", "text", "cost"


def two_places(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + brief(value, 2)


def path_of(board: Board, chain: Chain) -> list[Edge]:
    first = next(edge for edge in board.edges if edge.index == chain.index)
    return [first, next(edge for edge in board.edges if (edge.layer, edge.source) == (1, chain.unit)), TO_THE_COST]


class Numbers(Picture):
    """They are made for the whole board, and each layer's are hidden until they are brought on."""

    def __init__(self, board: Board, chain: Chain, say: Phrases) -> None:
        super().__init__()
        self._chain, self.nudges = chain, np.zeros(4)
        """How much of the nudge has reached each place."""
        self._labels = [
            [self._label(board, layer, n) for n in range(len(nodes))] for layer, nodes in enumerate(board.layers)
        ]
        self.layers = [VGroup(*labels) for labels in self._labels]
        start, end = board.ends(path_of(board, chain)[0])
        self.weight, self._above = Callout(48, "w"), start + 0.55 * (end - start) + (0, 0.12)
        self.ending = VGroup(
            Shape("muted", 3).lines(board.ends(TO_THE_COST)),
            Shape("cost", 3, "background").discs(board.node(3), board.radius(3)),
        )
        self.names = [
            Label(say("layer", when=name), (x, y - board.radius(layer) - 0.3), 40, ink)
            for layer, name, ink in ((0, "inputs", "muted"), (2, "chance", "muted"), (3, "cost", "cost"))
            for x, y in board.node(layer, -1)[None]
        ]
        self.add(*self.layers, self.weight, self.ending, *self.names)
        for part in self.submobjects:
            set_presence(part, 0)
        self.redraw()

    def _label(self, board: Board, layer: int, index: int) -> Label:
        """Small circles have no room inside, so only the chain's unit gets its number, beside it."""
        (x, y), radius = board.node(layer, index), board.radius(layer)
        place = (x, y) if radius > 0.4 else (x + radius + 0.55, y + 0.1)
        label = Label(
            "",
            place,
            42,
            INKS[layer] if layer else "text",
            room=max(1.75 * radius, 0.9 * (radius <= 0.4)),
            halo=True,
        )
        set_presence(label, radius > 0.4 or index == self._chain.unit)
        return label

    def redraw(self) -> None:
        chain, (to_weight, to_hidden, to_chance, to_cost) = self._chain, self.nudges
        numbers = chain.inputs, chain.journey(to_hidden).hidden, chain.values(to_chance)[2:3], chain.values(to_cost)[3:]
        for labels, values in zip(self._labels, numbers, strict=True):
            for label, value in zip(labels, values, strict=True):
                label.write(two_places(value))
        self.weight.beside(two_places(chain.values(to_weight)[0]), self._above, (-0.4, 1))

    def nudge_place(self, place: int) -> Motion:
        return self.to(0.6, nudges=NUDGE * (np.arange(4) <= place))

    def weighted_sum(self) -> Label:
        """Of the chain's unit."""
        chain = self._chain
        *w, b = chain.model.layers(chain.point)[0][chain.unit]
        terms = [
            f"{two_places(weight)} × {bracketed(two_places(x))}" for weight, x in zip(w, chain.inputs, strict=True)
        ]
        total = " + ".join([*terms, two_places(b)]).replace("+ −", "− ")
        return Label.within(SECOND_ROW, f"tanh({total}) ≈ {two_places(chain.values()[1])}", 50)


class Ledger(Picture):
    """Over each place of the chain: its change after a nudge, the factors between, and under those its slope."""

    def __init__(self, board: Board, chain: Chain, say: Phrases) -> None:
        super().__init__()
        xs, top, under = board.place(np.arange(4), 0)[:, 0], FIRST_ROW.at(0, 0.45)[1], SECOND_ROW.at(0, 0.45)[1]
        middles = (xs[:-1] + xs[1:]) / 2
        changes = chain.values(NUDGE) - chain.values()
        self.changes = [
            Label(say("change", when=name, value=signed(v)), (x, top), 44, ink, room=2.1)
            for name, v, x, ink in zip(("weight", "unit", "chance", "cost"), changes, xs, INKS, strict=True)
        ]
        self.factors = [
            Label(f"×{bracketed(brief(v, 2))}", (x, top), 40, "muted", room=1.25)
            for v, x in zip(chain.factors, middles, strict=True)
        ]
        self.slopes = [
            Label(say("slope", slope=brief(v, 2)), (x, under), 44, "slope", room=2.05)
            for v, x in zip(chain.slopes, xs, strict=True)
        ]
        self.arrows = [Arrow("slope").between((x + 0.45, under), (x - 0.45, under)) for x in middles]
        self.add(*self.changes, *self.factors, *self.slopes, *self.arrows)
        for part in self.submobjects:
            set_presence(part, 0)


def slopes_on(board: Board, edges: Sequence[Edge], slopes: Array) -> VGroup:
    """On a plate near each edge's hidden unit, where there is room for that."""
    tags = VGroup()
    for edge in edges if len(board.layers[1]) <= 3 else ():
        start, end = board.ends(edge)
        x, y = start + (0.72 if edge.layer == 0 else 0.45) * (end - start)
        tag = Label(two_places(slopes[edge.index]), (x, y), 38, "slope", halo=True)
        tags.add(Backing(tag.box.inset(-0.07, -0.07, -0.04, -0.04)), tag)
    return tags


def lines_of_units(plane: Plane, cost: TrainingCost, model: Network, point: Array) -> list[Guide]:
    """Where each hidden unit's weighted sum is zero."""
    x, y = (np.array(padded(span, 0.1)) for span in (plane.x_span, plane.y_span))
    lines = []
    with np.errstate(all="ignore"):
        for w1, w2, b in model.layers(cost.in_data_units(point))[0]:
            is_steep = abs(w1) * np.ptp(x) > abs(w2) * np.ptp(y)
            ends = np.c_[-(w2 * y + b) / w1, y] if is_steep else np.c_[x, -(w1 * x + b) / w2]
            lines.append(Guide(plane, ends, width=4, broken=True))
    return lines
