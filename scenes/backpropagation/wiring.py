"""The parts of the network's diagram, what feeds what, and where each part stands."""

from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from gdclips.stage import Box, Value, ease
from gdmath.objective import Array

from .study import Study


class Part(NamedTuple):
    kind: str
    number: int = 0


SCORE, COST = Part("score"), Part("cost")
COLUMNS = {"input": 0, "sum": 0.385, "vote": 0.6, "score": 0.83, "cost": 1}
"""As shares of the diagram's width."""
_NODE = 0.55
"""The radius that holds a number."""
_ROW = 1.9
"""The height that holds a unit with its numbers."""


class Wiring:
    """Once `opened`, the followed unit has room for numbers. Once `pulled`, its path lies along the `stations`."""

    def __init__(self, study: Study, box: Box, stations: Array) -> None:
        self.hidden, self.unit = study.model.hidden, study.chain.unit
        self.box = Value(astuple(box))
        self.opened, self.pulled = Value(0.0), Value(0.0)
        self.inputs, self.sums, self.votes, self.knobs = (
            [Part(kind, number) for number in range(many)]
            for kind, many in (("input", 2), ("sum", self.hidden), ("vote", self.hidden), ("knob", 4 * self.hidden + 1))
        )
        self.nodes = [*self.inputs, *self.sums, *self.votes, SCORE, COST]
        self.feeds = dict(zip(self.sums, self.votes, strict=True)) | dict.fromkeys(self.votes, SCORE) | {SCORE: COST}
        """The next node on the way to the cost."""
        self.feeds |= {knob: node for node in [*self.sums, SCORE] for knob in self.knobs_of(node)}
        self.multiplies = dict(zip(self.knobs_of(SCORE), self.votes, strict=False))
        """For each weight. The other knobs are biases."""
        for node in self.sums:
            self.multiplies |= zip(self.knobs_of(node), self.inputs, strict=False)

        *weights, self.bias = self.knobs_of(self.sums[self.unit])
        self.weight, self.neighbour = weights[study.chain.source], weights[1 - study.chain.source]
        self.path = self.trip(self.weight)
        self.stations = dict(zip(self.path, stations, strict=True))
        self.stations[self.knobs_of(SCORE)[self.unit]] = stations[2:4].mean(axis=0)
        self._pulled_to = self.stations | {self.neighbour: stations[0] - (0, 0.65)}
        self._laid_out_for: object = None
        self._places: dict[Part, Array] = {}
        self._radii: dict[Part, float] = {}

    def knobs_of(self, node: Part) -> list[Part]:
        """Its weights, and then its bias."""
        return self.knobs[3 * self.hidden :] if node == SCORE else self.knobs[3 * node.number :][:3]

    def trip(self, part: Part) -> list[Part]:
        """From there to the cost."""
        return [part] if part == COST else [part, *self.trip(self.feeds[part])]

    def _unit_of(self, part: Part) -> int | None:
        if part.kind == "knob":
            return self._unit_of(self.multiplies.get(part, SCORE) if self.feeds[part] == SCORE else self.feeds[part])
        return part.number if part.kind in ("sum", "vote") else None

    def room(self, part: Part) -> float:
        """For its number, from 0 to 1."""
        return self.opened() * (self._unit_of(part) in (None, self.unit) and part != self.knobs[-1])

    def _heights(self) -> Array:
        """Of the units' rows."""
        is_followed = np.arange(self.hidden) == self.unit
        shares = 1 + self.opened() * is_followed * max(self.hidden - 3, 0) / 2
        return np.asarray(Box(*self.box()).height * shares / shares.sum())

    def _scale(self, part: Part) -> float:
        unit, scale = self._unit_of(part), Box(*self.box()).width / 6.3
        return float(min(scale, 1.6 if unit is None else min(self._heights()[unit] / _ROW, 1.15)))

    def _lay_out(self) -> None:
        """In most frames the parts stay where they were, and each is asked for many times."""
        state = self.box(), self.opened(), self.pulled()
        if state != self._laid_out_for:
            parts = [*self.nodes, *self.knobs]
            self._radii = {part: self._radius(part) for part in parts}
            self._places = {part: self._place(part) for part in parts}
            self._laid_out_for = state

    def radius(self, part: Part) -> float:
        self._lay_out()
        return self._radii[part]

    def at(self, part: Part) -> Array:
        self._lay_out()
        return self._places[part].copy()

    def _radius(self, part: Part) -> float:
        scale = self._scale(self.sums[-1] if part == self.knobs[-1] else part)  # All beads are alike.
        usual = max({"vote": 0.6, "knob": 0.13}.get(part.kind, 0.28) * scale, 0.06)
        return usual + self.room(part) * ((0.25 if part.kind == "knob" else _NODE) - usual)

    def _place(self, part: Part) -> Array:
        place = self._in_the_diagram(part)
        return np.asarray(place + self.pulled() * (self._pulled_to.get(part, place) - place))

    def _in_the_diagram(self, part: Part) -> Array:
        if part.kind == "knob":
            target, source = self.feeds[part], self.multiplies.get(part)
            end = self._in_the_diagram(target)
            if source is None:
                stalk = 0.35 * self._scale(target) * (1 - 0.8 * self.room(part))
                return end - (0, self._radii[target] + stalk + self._radii[part])
            stagger = 0.15 * (source.number % 2 - 0.5) * (1 - self.opened())  # So that the arrows clear one another.
            share = (0.5 if target == SCORE else 0.65) + stagger
            return (1 - share) * self._in_the_diagram(source) + share * end
        box = Box(*self.box())
        x, y = box.at(COLUMNS[part.kind], 0.5)
        if part.kind == "input":
            y += (0.17 - 0.34 * part.number) * box.height
        elif (unit := self._unit_of(part)) is not None:
            y = box.top - self._heights()[:unit].sum() - self._heights()[unit] / 2
        return np.array([x, y + 0.1])

    def link(self, source: Part, target: Part) -> Array:
        """Points along it. That from a sum to its vote is itself drawn as the S."""
        start, end = self.ends(source, target)
        way: Array = np.linspace(start, end, 25)
        if source.kind == "sum":
            way[:, 1] += 0.45 * self.radius(source) * np.tanh(np.linspace(-4, 4, 25)) * ease(np.ptp(way[:, 0]))
        return way

    def ends(self, source: Part, target: Part) -> Array:
        """Of the wire between them, from rim to rim."""
        start, end = self.at(source), self.at(target)
        way = (end - start) / np.hypot(*(end - start))
        return np.array([start + self.radius(source) * way, end - self.radius(target) * way])
