"""A cost formula's tree as Typst. Only known names and numbers reach the source, never the user's text."""

from gdclips.stage.pen import SMALL
from gdclips.stage.text import width_of_math
from gdmath import Objective
from gdmath.formulas.syntax import Node

_LEAVES = {"w": "[w: w]", "b": "[b: b]", "pi": "pi", "e": "e"}
_SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(5)


def definition_of(cost: Objective, room: float, size: float = SMALL) -> str:
    """J(w) = …, for `Math`; nothing unless the cost was given as a formula. A sum too long for `room` trails off."""
    if not cost.reading:
        return ""
    line = f"[cost: J({', '.join(cost.names)})] ="
    for term in _terms(cost.reading.tree):
        if width_of_math(f"{line} {term} dots.c", size) >= room - 0.05:
            return f"{line} dots.c"
        line += f" {term}"
    return line


def _terms(node: Node) -> list[str]:
    if node.head not in ("+", "-"):
        return [_written(node)[0]]
    source, binding = _written(node.operands[1])
    return [*_terms(node.operands[0]), f"{node.head} {source if binding >= _PRODUCT else f'({source})'}"]


def _written(node: Node) -> tuple[str, int]:
    """The source, and how tightly it binds."""

    def operand(index: int, at_least: int) -> str:
        source, binding = _written(node.operands[index])
        return source if binding >= at_least else f"({source})"

    match node.head:
        case "+" | "-":
            return f"{operand(0, _SUM)} {node.head} {operand(1, _PRODUCT)}", _SUM
        case "neg":
            return f"-{operand(0, _PRODUCT)}", _SIGNED
        case "*":
            left, right = operand(0, _SIGNED), operand(1, _PRODUCT)
            needs_dot = right[0].isdigit() or "slash" in left + right
            return f"{left} {'dot' if needs_dot else ''} {right}", _SIGNED if left[0] == "-" else _PRODUCT
        case "/":
            left = operand(0, _SIGNED)
            return f"{left} slash {operand(1, _POWER)}", _SIGNED if left[0] == "-" else _PRODUCT
        case "^":
            return f"{operand(0, _ATOM)}^({operand(1, _SUM)})", _POWER
        case "abs" | "sqrt":
            return f"{node.head}({operand(0, _SUM)})", _ATOM
    if node.operands:
        arguments = ", ".join(operand(index, _SUM) for index in range(len(node.operands)))
        return f'op("{node.head}")({arguments})', _POWER
    if node.head in _LEAVES:
        return _LEAVES[node.head], _ATOM
    digits, _, power = node.head.partition("e")
    digits = ("0" + digits if digits[0] == "." else digits).rstrip(".")
    return (f"{digits} times 10^({int(power)})", _PRODUCT) if power else (digits, _ATOM)
