"""A cost given as text, in one parameter or two."""

import numpy as np

from gdmath.formulas.syntax import Node, ParsedFormula, parse
from gdmath.formulas.tape import Tape
from gdmath.objective import Array, Objective, ProblemError


class Formula(Objective):
    """`Formula("(w-3)^2 + 1")`. With `surface`, it has a second parameter even if the text leaves that out.

    Its `names` are always w and b. `reading` has what the text calls them.
    """

    reading: ParsedFormula

    def __init__(self, text: str, *, surface: bool = False) -> None:
        from gdmath.formulas.symbolic import derivatives  # SymPy is slow to import, and regression never needs it.

        self.text = text
        self.reading = parse(text)
        self.tree = self.reading.tree
        self.names = ("w", "b") if surface or len(self.reading.parameters) == 2 else ("w",)
        gradient, hessian, self.is_quadratic = derivatives(self.tree, self.names, _constant_value)
        self.is_piecewise = any(map(self.tree.mentions, ("abs", "sqrt", "max", "min")))
        self._cost = Tape([self.tree], self.names)
        self._gradient = Tape(gradient, self.names)
        self._hessian = Tape(hessian, self.names)
        self._check_it_has_a_slope()

    def cost(self, points: Array) -> Array:
        return self._cost(points)[..., 0]

    def gradient(self, points: Array) -> Array:
        return self._gradient(points)

    def hessian(self, point: Array) -> Array:
        return self._hessian(point).reshape(len(point), len(point))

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
            first = next(iter(self.reading.parameters), "w")
            raise ProblemError(f"The formula does not depend on {first}, so there is nothing to descend.")


@np.errstate(all="ignore")
def _constant_value(node: Node) -> float:
    value = float(Tape([node], ())(np.empty(0))[0])
    if not abs(value) <= 1e100:
        raise ProblemError("A constant in the formula is undefined or larger than 1e100.")
    return value
