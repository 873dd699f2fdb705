"""A cost given as text, in w or in w and b."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gdmath.objective import Array, Objective, ProblemError
from gdmath.syntax import Node, parse

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "neg": np.negative,
    "ln": np.log,
    "atan": np.arctan,
}
_Evaluator = Callable[[Array], Any]


class Formula(Objective):
    """`Formula("(w-3)^2 + 1")`. With `surface`, b is a parameter even if the text leaves it out."""

    def __init__(self, text: str, *, surface: bool = False) -> None:
        from gdmath.symbolic import derivatives  # SymPy is slow to import, and regression never needs it.

        self.text = text
        self.tree = parse(text)
        self.names = ("w", "b") if surface or self.tree.mentions("b") else ("w",)
        gradient, hessian, self.is_quadratic = derivatives(self.tree, self.names, _constant_value)
        self._cost = _compile(self.tree)
        self._gradient = [_compile(partial) for partial in gradient]
        self._hessian = [_compile(entry) for entry in hessian]
        self._check_it_has_a_slope()

    def cost(self, points: Array) -> Array:
        return np.asarray(self._cost(points), dtype=float)

    def gradient(self, points: Array) -> Array:
        return _evaluate_all(self._gradient, points)

    def hessian(self, point: Array) -> Array:
        return _evaluate_all(self._hessian, point).reshape(len(point), len(point))

    @np.errstate(all="ignore")
    def _check_it_has_a_slope(self) -> None:
        reach = np.geomspace(1e-9, 1e9, 2000)
        values = np.concatenate([-reach, reach])
        shuffled = np.random.default_rng(0).permutation(values)
        probes = np.column_stack([values, shuffled])[:, : len(self.names)]
        defined = np.isfinite(self.cost(probes))
        if not defined.any():
            raise ProblemError("The formula has no finite value anywhere that was tried, from −1e9 to 1e9.")
        if not self.tree.mentions("w") or not np.nan_to_num(self.gradient(probes[defined])).any():
            raise ProblemError("The formula does not depend on w, so there is nothing to descend.")


def _compile(node: Node) -> _Evaluator:
    if node.head in ("w", "b"):
        index = "wb".index(node.head)
        return lambda points: points[..., index]
    if not node.operands:
        value = getattr(np, node.head) if node.head in ("pi", "e") else float(node.head)
        return lambda points: value
    operation = _OPERATIONS.get(node.head) or getattr(np, node.head)
    first, *others = map(_compile, node.operands)
    if others:
        return lambda points: operation(first(points), others[0](points))
    return lambda points: operation(first(points))


def _evaluate_all(evaluators: list[_Evaluator], points: Array) -> Array:
    values = np.empty((*points.shape[:-1], len(evaluators)))
    for index, evaluate in enumerate(evaluators):
        values[..., index] = evaluate(points)
    return values


@np.errstate(all="ignore")
def _constant_value(node: Node) -> float:
    value = float(_compile(node)(np.empty(0)))
    if not abs(value) <= 1e100:
        raise ProblemError("A constant in the formula is undefined or larger than 1e100.")
    return value
