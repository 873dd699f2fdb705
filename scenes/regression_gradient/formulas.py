"""The stages of the derivation. Terms that keep their names slide from one to the next."""

from manim import Mobject

from gdclips.stage.effects import bounds
from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Math
from gdclips.stage.views.formulas.header import LEVEL
from gdmath.data import Convention

ERROR = r"[trouble.open: \(] [trouble.f: f(x)] [trouble.rest: - y \)]"
EXPANDED = r"[trouble.open: \(] [w.weight: w] [trouble.x: x +] [b.bias: b] [trouble.rest: - y \)]"
INNER = {"w": "x", "b": "1"}
"""What the chain rule brings out, for each parameter."""
_PREFACTORS = {
    Convention.HALF_MEAN: ("1/(2m)", "1/m"),
    Convention.MEAN: ("1/m", "2/m"),
    Convention.HALF_SUM: ("1/2", ""),
    Convention.SUM: ("", "2"),
}
"""Before the sum of squares, and before the sums in its derivatives."""


def _in_the_header(source: str) -> Math:
    return Math(source, (0, LEVEL), 62, halo=True)


def model() -> Math:
    return _in_the_header("f(x) = [w: w] x + [b: b]")


def error() -> Math:
    return _in_the_header(ERROR)


class Derivation:
    def __init__(self, convention: Convention) -> None:
        before, after = _PREFACTORS[convention]
        self._before = f"[text.mean: {before}] [text.sum: sum]" if before else "[text.sum: sum]"
        self._after = f"[text.average: {after}] [text.sum: sum]" if after else "[text.sum: sum]"

    def cost(self, expanded: bool = False) -> Math:
        start = f"[cost.J: J] [text.equals: =] {self._before}"
        return _in_the_header(f'{start} {EXPANDED if expanded else ERROR} [text.square: ""^2]')

    def chain_rule(self, name: str) -> Math:
        start = f"{_slope(name)} {self._before} [slope.two: 2]"
        return _in_the_header(f"{start} {EXPANDED} [text.dot: dot] [text.inner: {INNER[name]}]")

    def result(self, name: str) -> Math:
        return _in_the_header(self._result(name))

    def kept(self, name: str, box: Box) -> Math:
        return Math(self._result(name), box.at(0, 0.5), 50, align="left", room=box.width)

    def _result(self, name: str) -> str:
        return f"{_slope(name)} {self._after} {EXPANDED} {_factor(name)}"


def struck_out(two: Mobject, fraction: Mobject) -> Shape:
    """A stroke through the 2, and another through that in the fraction's denominator."""
    above, below = bounds(two, margin=0.06), bounds(fraction)
    share = min(1, 0.9 * above.width / below.width)
    ends = (above.at(0, 0), above.at(1, 1)), (below.at(-0.05, -0.05), below.at(share, 0.36))
    return Shape("alpha", 8).lines(ends).set_z_index(-0.5)


def _slope(name: str) -> str:
    return f"[slope.by_{name}: (partial J)/(partial {name})] [text.equals: =]"


def _factor(name: str) -> str:
    return "thin [text.inner: x]" if name == "w" else ""
