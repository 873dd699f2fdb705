"""One update in numbers, worked in stages, in which two minus signs become a plus."""

import numpy as np
from manim import Mobject

from gdclips.narration import facts
from gdclips.narration.numbers import SUPERSCRIPTS
from gdclips.stage.callout import Backing
from gdclips.stage.effects import Fly, bounds
from gdclips.stage.motion import Appear, AtOnce, Motion, Tween
from gdclips.stage.text import Math
from gdclips.stage.views.formulas.header import UNDER
from gdclips.stage.views.formulas.row import Morph
from gdmath import Trajectory

_LOWER = str.maketrans(SUPERSCRIPTS + "−", "-0123456789-")


def in_typst(number: str) -> str:
    """Of a number as `brief` wrote it."""
    digits, _, power = number.translate(_LOWER).partition("×10")
    return digits.replace(",", '#","') + (f" times 10^({power})" if power else "")


class SignedSum:
    """−2 − 0.2 × (−4), then −2 − (−0.8), then −2 + 0.8, and its result."""

    def __init__(self, run: Trajectory) -> None:
        values = facts.values(run)
        self._is_negative, self._result = run.gradients[0, 0] < 0, facts.distinct_landing(run)
        self._step = in_typst(values.get("step", ""))
        self._equals = "=" if facts.adds_up(run) else "approx"
        self._old, self._sign = f"[w.old: {in_typst(values['start'])}]", "[text.minus: -]"
        alpha, slope = in_typst(values["alpha"]), self._bracketed(in_typst(values["slope"].lstrip("−")))
        self.formula = self._set(f"[alpha.rate: {alpha}] times {slope}")
        self.backing = Backing(bounds(self.formula, margin=0.1))

    def _bracketed(self, size: str, ink: str = "slope") -> str:
        number = f"[{ink}.size: {size}]"
        return f"( [slope.second: -] #h(-0.2em) {number} )" if self._is_negative else number

    def _set(self, rest: str) -> Math:
        return Math(f"{self._old} {self._sign} {rest}", (0, UNDER[1] - 0.1), 72, room=10, halo=True)

    def _become(self, rest: str, run_time: float = 0.9) -> Motion:
        old, self.formula = self.formula, self._set(rest)
        self.backing.plate(bounds(old, self.formula, margin=0.1))
        return Morph(old, self.formula, run_time)

    def fill_in(self, slope: Mobject) -> Motion:
        flights = (Fly(part, slope) for part in self.formula.term("slope"))
        return AtOnce(Appear(self.backing, self.formula, during=(0, 0.4)), *flights)

    def multiply(self) -> Motion:
        return self._become(self._bracketed(self._step, "text")) if self._step else AtOnce()

    def cross_the_signs(self) -> Motion:
        """The second minus turns upright, and lands on the first."""
        if not (self._is_negative and self._step):
            return AtOnce()
        (first,), (second,) = self.formula.term("text.minus"), self.formula.term("slope.second")
        start, end = (complex(*part.get_center()[:2]) for part in (second, first))
        bar = second.points[:, :2] @ (1, 1j) - start

        def turn(t: float) -> None:
            turned = bar * 1j**t + start + t * (end - start) + 1.6j * t * (1 - t)
            second.points[:, :2] = np.column_stack([turned.real, turned.imag])

        return Tween(turn, run_time=1.1)

    def close_up(self) -> Motion:
        if not (self._is_negative and self._step):
            return AtOnce()
        self._sign = "[text.minus: +]"
        return self._become(f"[text.size: {self._step}]", 0.6)

    def conclude(self) -> Motion:
        if not self._result:
            return AtOnce()
        return self._become(f"[text.size: {self._step}] {self._equals} [w: {in_typst(self._result)}]", 0.7)
