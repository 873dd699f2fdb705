"""A cost formula's tree as Typst. Only known names and numbers reach the source, never the user's text."""

from gdmath import Formula, Objective
from gdmath.syntax import Node

_LEAVES = {"w": "[w: w]", "b": "[b: b]", "pi": "pi", "e": "e"}
_SUM, _SIGNED, _PRODUCT, _POWER, _ATOM = range(5)


def definition(cost: Objective) -> str:
    """Such as J(w) = w^2."""
    name = f"[cost: J({', '.join(cost.names)})]"
    return f"{name} = {_written(cost.tree)[0]}" if isinstance(cost, Formula) else name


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
        return f'op("{node.head}")({operand(0, _SUM)})', _POWER
    if node.head in _LEAVES:
        return _LEAVES[node.head], _ATOM
    digits, _, power = node.head.partition("e")
    digits = ("0" + digits if digits[0] == "." else digits).rstrip(".")
    return (f"{digits} times 10^({int(power)})", _PRODUCT) if power else (digits, _ATOM)
