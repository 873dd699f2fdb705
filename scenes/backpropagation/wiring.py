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
    """As `opened` goes to 1, the parts that are spoken of make room for numbers, and with `widened` so do the rest.

    As `pulled` goes to 1, the followed path moves to its `stations`.
    """

    def __init__(self, study: Study, box: Box, stations: Array) -> None:
        self.hidden, self.unit = study.model.hidden, study.chain.unit
        self.box = Value(astuple(box))
        self.opened, self.widened, self.pulled = Value(0.0), Value(0.0), Value(0.0)
        self.inputs, self.sums, self.votes, self.knobs = (
            [Part(kind, number) for number in range(many)]
            for kind, many in (("input", 2), ("sum", self.hidden), ("vote", self.hidden), ("knob", 4 * self.hidden + 1))
        )
        self.nodes = [*self.inputs, *self.sums, *self.votes, SCORE, COST]
        self.feeds = dict(zip(self.sums, self.votes, strict=True)) | dict.fromkeys(self.votes, SCORE) | {SCORE: COST}
        """The next node on the way to the cost."""
        self.multiplies: dict[Part, Part] = {}
        """For each weight. The other knobs are biases."""
        unused = iter(self.knobs)
        for target, sources in [*((each, self.inputs) for each in self.sums), (SCORE, self.votes)]:
            for source in sources:
                self.multiplies[knob := next(unused)] = source
                self.feeds[knob] = target
            self.feeds[next(unused)] = target

        *weights, self.bias = self.knobs[3 * self.unit : 3 * self.unit + 3]
        self.weight, self.neighbour = weights[study.chain.source], weights[1 - study.chain.source]
        self.last_knobs = self.knobs[3 * self.hidden :]
        self.path = self.trip(self.weight)
        self._stations = dict(zip(self.path, stations, strict=True)) | {self.neighbour: stations[0] - (0, 0.75)}

    def trip(self, part: Part) -> list[Part]:
        """From there to the cost."""
        return [part] if part == COST else [part, *self.trip(self.feeds[part])]

    def unit_of(self, part: Part) -> int | None:
        if part.kind == "knob":
            return self.unit_of(self.multiplies.get(part, SCORE) if part in self.last_knobs else self.feeds[part])
        return part.number if part.kind in ("sum", "vote") else None

    def room(self, part: Part) -> float:
        """For its number, from 0 to 1. Of many units, only the followed one has any."""
        if self.unit_of(part) in (None, self.unit):
            return self.opened()
        return self.opened() * (self.hidden <= 3) * (1 if self.feeds[part] == SCORE else self.widened())

    def _heights(self) -> Array:
        """Of the units' rows."""
        height, hidden = Box(*self.box()).height, self.hidden
        extra = self.opened() * max(_ROW - height / hidden, 0) * (hidden > 3)
        return np.asarray(
            height / hidden + extra * np.where(np.arange(hidden) == self.unit, 1, -1 / max(hidden - 1, 1))
        )

    def _scale(self, part: Part) -> float:
        unit, scale = self.unit_of(part), Box(*self.box()).width / 6.3
        return float(min(scale, 1.6) if unit is None else min(scale, self._heights()[unit] / _ROW, 1.15))

    def radius(self, part: Part) -> float:
        usual = max({"vote": 0.6, "knob": 0.13}.get(part.kind, 0.28) * self._scale(part), 0.06)
        return usual + self.room(part) * ((0.25 if part.kind == "knob" else _NODE) - usual)

    def at(self, part: Part) -> Array:
        place = self._in_the_diagram(part)
        return np.asarray(place + self.pulled() * (self._stations.get(part, place) - place))

    def _in_the_diagram(self, part: Part) -> Array:
        box = Box(*self.box())
        if part in self.multiplies:
            share = 0.5 if part in self.last_knobs else 0.67
            return (1 - share) * self.at(self.multiplies[part]) + share * self._target(part)
        if part.kind == "knob":
            target = self.feeds[part]
            return self._target(part) - (0, self.radius(target) + self.radius(part) + 0.1 * self._scale(part))
        x, y = box.at(COLUMNS[part.kind], 0.5)
        if part.kind == "input":
            y += (0.17 - 0.34 * part.number) * box.height
        elif (unit := self.unit_of(part)) is not None:
            y = box.top - self._heights()[:unit].sum() - self._heights()[unit] / 2
        return np.array([x, y + 0.25 * self.opened()])

    def _target(self, knob: Part) -> Array:
        """The next weight rides on its link as that is pulled."""
        target = self.feeds[knob]
        return self.at(target) if self.multiplies.get(knob) in self.path else self._in_the_diagram(target)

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
