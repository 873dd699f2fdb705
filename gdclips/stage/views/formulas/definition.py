"""A cost formula's tree as Typst. Only known names and numbers reach the source, never the user's text."""

from manim import VGroup

from gdclips.stage.layout import Box
from gdclips.stage.text import Math
from gdmath import Objective
from gdmath.formulas.syntax import Node

_LEAVES = {"w": "[w: w]", "b": "[b: b]", "pi": "pi", "e": "e"}
_SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(5)


def definition_within(box: Box, cost: Objective | None) -> VGroup:
    """On one line, in the middle of `box`. A sum that is too long trails off."""
    if not (cost and cost.reading):
        return VGroup()
    line = f"[cost: J({', '.join(cost.names)})] ="
    for term in _terms(cost.reading.tree):
        if not _fits(f"{line} {term}", box, 32):
            line += " dots.c"
            break
        line += f" {term}"
    return VGroup(Math(line, box.at(0.5, 0.5), 54, room=box.width, halo=True))


def _fits(source: str, box: Box, size: float) -> bool:
    return bool(Math(f"{source} dots.c", size=size).width < box.width - 0.05)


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
