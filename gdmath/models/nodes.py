"""Backpropagation, whole. Each node keeps its value and its slope, so that both can be drawn.

A value may be an array, with an entry for each example. Its slope then has one too.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

Number = Any
"""A float, or an array of them."""


class Node:
    def __init__(self, value: Number, links: Sequence[tuple["Node", Number]] = ()) -> None:
        self.value = value
        self.links = links
        """The nodes that it was made from, each with the factor by which a small change there arrives here."""
        self.slope: Number = 0.0
        """Of the cost, against this value."""

    def __add__(self, other: "Node") -> "Node":
        return Node(self.value + other.value, [(self, 1), (other, 1)])

    def __mul__(self, other: "Node") -> "Node":
        return Node(self.value * other.value, [(self, other.value), (other, self.value)])

    def tanh(self) -> "Node":
        squashed = np.tanh(self.value)
        return Node(squashed, [(self, 1 - squashed**2)])

    def send_back(self, slope: Number) -> None:
        """The chain rule. A node hands its slope on once all that it feeds have added to it."""
        self.slope = slope
        for node in reversed(self._in_order({})):
            for source, factor in node.links:
                source.slope = source.slope + factor * node.slope

    def _in_order(self, found: dict["Node", None]) -> dict["Node", None]:
        """Each after those that it was made from."""
        for source, _ in self.links:
            if source not in found:
                source._in_order(found)
        found[self] = None
        return found
