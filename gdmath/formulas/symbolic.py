"""Exact derivatives of a formula's tree, by SymPy."""

import math
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any

import sympy

from gdmath.formulas.syntax import Node
from gdmath.formulas.tape import ARITHMETIC
from gdmath.objective import ProblemError

MAX_EXPONENT = 100


def _function(name: str, derivative: Callable[[Any], Any]) -> Any:
    """One of which SymPy knows only the derivative."""
    return type(name, (sympy.Function,), {"fdiff": lambda self, argindex=1: derivative(self.args[0])})


def _choice(name: str, way: int) -> Any:
    """The larger of two values, or with `way` at −1 the smaller. In a tie each has half the say, as in PyTorch."""

    def derivative(self: Any, argindex: int = 1) -> Any:
        return (1 + way * _FUNCTIONS["sign"](self.args[argindex - 1] - self.args[2 - argindex])) / 2

    return type(name, (sympy.Function,), {"fdiff": derivative})


# SymPy's own bring in complex parts and delta functions, and nested, they take exponential time to reason about them.
_FUNCTIONS: dict[str, Any] = {
    "sign": _function("sign", lambda _: sympy.S.Zero),
    "abs": _function("abs", lambda x: _FUNCTIONS["sign"](x)),
    "sin": _function("sin", lambda x: _FUNCTIONS["cos"](x)),
    "cos": _function("cos", lambda x: -_FUNCTIONS["sin"](x)),
    "tan": _function("tan", lambda x: 1 + _FUNCTIONS["tan"](x) ** 2),
    "atan": _function("atan", lambda x: 1 / (1 + x**2)),
    "sinh": _function("sinh", lambda x: _FUNCTIONS["cosh"](x)),
    "cosh": _function("cosh", lambda x: _FUNCTIONS["sinh"](x)),
    "tanh": _function("tanh", lambda x: 1 - _FUNCTIONS["tanh"](x) ** 2),
    "sigmoid": _function("sigmoid", lambda x: _FUNCTIONS["sigmoid"](x) * _FUNCTIONS["sigmoid"](-x)),
    "log2": _function("log2", lambda x: 1 / (x * math.log(2))),
    "log10": _function("log10", lambda x: 1 / (x * math.log(10))),
    "max": _choice("max", 1),
    "min": _choice("min", -1),
}
_TO_SYMPY = ARITHMETIC | _FUNCTIONS | {"ln": sympy.log}
_FROM_SYMPY = {"Add": "+", "Mul": "*", "Pow": "^"}


def derivatives(
    tree: Node, names: tuple[str, ...], value_of: Callable[[Node], float]
) -> tuple[list[Node], list[Node], bool]:
    """The gradient, the Hessian row by row, and whether that is constant."""
    variables = sympy.symbols(names)

    def convert(node: Node) -> Any:
        if node.head in names:
            return sympy.Symbol(node.head)
        if not any(map(node.mentions, names)):
            return constant(node)
        operands = [convert(operand) for operand in node.operands]
        if node.head == "^" and not operands[1].has(*variables):
            operands[1] = exponent(_from_sympy(operands[1]))
        expression = (_TO_SYMPY.get(node.head) or getattr(sympy, node.head))(*operands)
        if any(max(abs(each.p), each.q) > 10**4 for each in expression.atoms(sympy.Rational)):
            raise ProblemError("The formula's powers are too large to compute with.")
        return expression if expression.has(*variables) else constant(_from_sympy(expression))

    def constant(node: Node) -> Any:
        # An opaque symbol, so that SymPy never sets out to expand a number such as 9^9^9.
        return sympy.Symbol(repr(value_of(node)))

    def exponent(node: Node) -> Any:
        value = value_of(node)
        if abs(value) > MAX_EXPONENT:
            raise ProblemError(f"The formula has the exponent {value:g}; the limit is {MAX_EXPONENT}.")
        return sympy.Integer(int(value)) if value.is_integer() else sympy.Float(value)

    cost = convert(tree)
    gradient = [cost.diff(variable) for variable in variables]
    hessian = [partial.diff(variable) for partial in gradient for variable in variables]
    has_corners = any(map(tree.mentions, ("abs", "max", "min")))
    is_quadratic = not has_corners and not any(entry.has(*variables) for entry in hessian)
    return [*map(_from_sympy, gradient)], [*map(_from_sympy, hessian)], is_quadratic


@lru_cache(maxsize=4096)
def _from_sympy(expression: Any) -> Node:
    """Equal parts become one node: written out in full, a nested formula's derivatives are enormous."""
    if expression.is_Symbol:
        return Node(expression.name)
    if expression.is_number:
        return Node(repr(float(expression)) if expression.is_real else "nan")
    head = _FROM_SYMPY.get(type(expression).__name__, type(expression).__name__)
    operands = [_from_sympy(argument) for argument in expression.args]
    if len(operands) == 1:
        return Node(head, (operands[0],))
    return reduce(lambda left, right: Node(head, (left, right)), operands)
