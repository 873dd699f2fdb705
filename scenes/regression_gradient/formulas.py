"""The stages of the derivation. Terms that keep their names slide from one to the next."""

from gdclips.stage.formulas.header import LEVEL
from gdclips.stage.layout import Box
from gdclips.stage.text import Math

ERROR = r"[trouble.open: \(] [trouble.f: f(x)] [trouble.rest: - y \)]"
EXPANDED = r"[trouble.open: \(] [w.weight: w] [trouble.x: x +] [b.bias: b] [trouble.rest: - y \)]"
INNER = {"w": "x", "b": "1"}
"""What the chain rule brings out, for each parameter."""


def _in_the_header(source: str) -> Math:
    return Math(source, (0, LEVEL), 62, halo=True)


def model() -> Math:
    return _in_the_header("f(x) = [w: w] x + [b: b]")


def error() -> Math:
    return _in_the_header(ERROR)


def cost(expanded: bool = False) -> Math:
    start = "[cost.J: J] [text.equals: =] [text.mean: 1/(2m)] [text.sum: sum]"
    return _in_the_header(f'{start} {EXPANDED if expanded else ERROR} [text.square: ""^2]')


def chain_rule(name: str) -> Math:
    start = f"{_slope(name)} [text.mean: 1/(2m)] [text.sum: sum] [slope.two: 2]"
    return _in_the_header(f"{start} {EXPANDED} [text.dot: dot] [text.inner: {INNER[name]}]")


def result(name: str) -> Math:
    return _in_the_header(f"{_slope(name)} [text.average: 1/m] [text.sum: sum] {EXPANDED} {_factor(name)}")


def kept(name: str, box: Box) -> Math:
    source = f"{_slope(name)} [text.average: 1/m] [text.sum: sum] {EXPANDED} {_factor(name)}"
    return Math(source, box.at(0, 0.5), 50, align="left", room=box.width)


def _slope(name: str) -> str:
    return f"[slope.by_{name}: (partial J)/(partial {name})] [text.equals: =]"


def _factor(name: str) -> str:
    return "thin [text.inner: x]" if name == "w" else ""
