"""Evaluates formulas' trees together, working out each shared part once."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from gdmath.formulas.syntax import Node
from gdmath.models.losses import sigmoid
from gdmath.objective import Array

ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
}
_OPERATIONS: dict[str, Callable[..., Any]] = ARITHMETIC | {
    "ln": np.log,
    "atan": np.arctan,
    "max": np.maximum,
    "min": np.minimum,
    "sigmoid": sigmoid,
}


class Tape:
    """A row of slots: the parameters, then the constants and the result of each operation in turn."""

    def __init__(self, trees: Sequence[Node], names: Sequence[str]) -> None:
        self._slots: dict[tuple[str, tuple[int, ...]], int] = {(name, ()): n for n, name in enumerate(names)}
        self._values: list[Any] = [None] * len(names)
        self._operations: list[tuple[int, Callable[..., Any], int, int | None]] = []
        seen: dict[int, int] = {}
        self._results = [self._record(tree, seen) for tree in trees]

    def _record(self, node: Node, seen: dict[int, int]) -> int:
        # By identity, since comparing two trees would walk every shared part again.
        if id(node) not in seen:
            key = node.head, tuple(self._record(operand, seen) for operand in node.operands)
            if key not in self._slots:
                self._slots[key] = self._new_slot(*key)
            seen[id(node)] = self._slots[key]
        return seen[id(node)]

    def _new_slot(self, head: str, operands: tuple[int, ...]) -> int:
        slot = len(self._values)
        if operands:
            operation = _OPERATIONS.get(head) or getattr(np, head)
            self._operations.append((slot, operation, operands[0], operands[1] if operands[1:] else None))
            self._values.append(None)
        else:
            self._values.append(np.float64(getattr(np, head) if head in ("pi", "e") else head))
        return slot

    def __call__(self, points: Array) -> Array:
        """The last axis of `points` holds the parameters, and that of the result has an entry for each tree."""
        columns, values = points.T, self._values.copy()
        for index in range(len(columns)):
            values[index] = columns[index]
        for slot, operation, first, second in self._operations:
            values[slot] = operation(values[first]) if second is None else operation(values[first], values[second])
        results = np.empty((*points.shape[:-1], len(self._results)))
        for index, slot in enumerate(self._results):
            results.T[index] = values[slot]
        return results
