"""The film's runs, and which parts of its argument hold for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdmath import Outcome, Trajectory, fit, steps_to_arrive
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.studies.scaling import Bowl, limit_of

LOPSIDED = 5
"""One knob dominates if it has this many times the leverage of the other."""
BOUNCES_SEEN = 3.3
"""A run that flies off is followed until it is this many times as far up the wall as it began."""


@dataclass(frozen=True)
class Ruler:
    """It counts x from `pivot`, in multiples of `unit`. Both are in the table's own units."""

    name: str
    unit: float = 1
    pivot: float = 0
    clarity: float = 1
    """Of its name, which does not hold on the way to another ruler."""

    def toward(self, other: "Ruler", t: float) -> "Ruler":
        unit, pivot = self.unit ** (1 - t) * other.unit**t, self.pivot + t * (other.pivot - self.pivot)
        return Ruler((self if t < 0.5 else other).name, unit, pivot, max(1 - 20 * t, 20 * t - 19, 0))

    def read(self, x: ArrayLike) -> Array:
        return np.asarray(np.subtract(x, self.pivot) / self.unit)


RAW, TENFOLD = Ruler("raw"), Ruler("tenfold", 0.1)
HUNDREDS, THOUSANDS, ACRES = Ruler("hundreds", 100), Ruler("thousands", 1000), Ruler("acres", 43_560)


class Study:
    def __init__(self, runs: Sequence[Trajectory]) -> None:
        *self.raw, self.scaled = runs
        self.cost = line_of(self.raw[0].objective)
        self.data, self.limit = self.cost.data, limit_of(self.cost)
        self.is_of_houses, self.has_several = bool(self.data.builtin), self.data.x.shape[1] > 1
        self.leverages = np.append(np.sqrt(np.mean(self.data.x**2, axis=0)), 1)
        """How far a change of 1 in each knob typically moves a prediction. The last is b's."""
        self.mean, self.spread = float(self.data.x[:, 0].mean()), float(self.data.x[:, 0].std())
        self.divided, self.standard = Ruler("divided", self.spread), Ruler("standard", self.spread, self.mean)
        is_to_one_side = self.data.x[:, 0].min() * self.data.x[:, 0].max() >= 0
        self.is_slanted = is_to_one_side and abs(self.mean) > 1.5 * self.spread
        typical = self.mean if is_to_one_side else float(np.copysign(self.leverages[0], self.mean))
        self.arm = rounded(typical, 1 + (abs(self.mean) > 4 * self.spread))
        """A round x among the examples, at which to measure the lever."""

    def bowl(self, ruler: Ruler) -> Bowl:
        w, b = self.cost.only_minimum()
        bottom = np.array([w * ruler.unit, b + w * ruler.pivot])
        return Bowl(bottom, float(ruler.read(self.mean)), self.spread / ruler.unit)

    def cost_in(self, ruler: Ruler) -> SquaredError:
        return SquaredError(replace(self.data, x=ruler.read(self.data.x)))

    def descent_in(self, ruler: Ruler, alpha: float | None = None, steps: int | None = None) -> Trajectory:
        return fit(self.cost_in(ruler).data, alpha, steps=steps, scale="none")[0]

    @property
    def steep(self) -> str:
        """The knob to which the cost is far more sensitive, if there is one."""
        leverage = 1 if self.has_several else self.leverages[0]
        return "w" if leverage > LOPSIDED else "b" if leverage < 1 / LOPSIDED else ""

    @property
    def slopes(self) -> str:
        """That knob, if its slope is also far the greater at the start."""
        w, b = np.abs(self.raw[0].gradients[0])
        return self.steep if (w > LOPSIDED * b if self.steep == "w" else b > LOPSIDED * w) else ""

    @cached_property
    def across(self) -> Array:
        """From the start to the foot of its wall, in the raw bowl."""
        bottom = self.cost.only_minimum()
        steepest = np.linalg.eigh(self.cost.hessian(bottom))[1][:, -1]
        return np.asarray(steepest * (steepest @ bottom))

    def side_of(self, run: Trajectory) -> str:
        """Where its α lies, against the tipping point."""
        share = run.alpha / self.limit
        return "over" if share > 1.3 else "just_over" if share > 1 else "just_under" if share > 0.7 else "under"

    def fate(self, run: Trajectory) -> str:
        """Of a raw run, where it is one side of the dilemma."""
        if run.outcome is Outcome.DIVERGES and run.steps and np.all(np.diff(run.costs[:7]) > 0):
            return "climbs"
        if not self.steep or run.outcome is not Outcome.SLOW or run.steps < 20:
            return ""
        end, bottom, knob = run.points[-1], self.cost.only_minimum(), "wb".index(self.steep)
        is_down = abs(run.gradients[-1, knob]) < 0.02 * abs(run.gradients[0, knob])
        return "stuck" if is_down and np.abs(end).max() < 0.05 * abs(bottom[1 - knob]) else ""

    def played(self, run: Trajectory) -> int:
        """The steps worth watching."""
        if run in self.raw and self.fate(run) == "climbs":
            gaps = np.abs(run.points[:7] - self.across).max(axis=1)
            return max(int(np.sum(gaps <= BOUNCES_SEEN * gaps[0])) - 1, 1)
        return run.verdict.arrival or run.steps

    @property
    def is_seen_from_the_side(self) -> bool:
        """Every raw run does little but bounce along w."""
        return self.steep == "w" and all(map(self.fate, self.raw))

    @property
    def is_a_dilemma(self) -> bool:
        """The last raw run is stuck, and even the boldest safe α would need thousands of steps."""
        run = self.raw[-1]
        return self.fate(run) == "stuck" and self.cost.elongation > 100 and steps_to_arrive(run) is not None

    def about(self, case: str = "") -> tuple[str, ...]:
        """Our own houses have sentences of their own, and so have tables of several columns."""
        kind = "houses" if self.is_of_houses else "several" if self.has_several else "column"
        return f"{case}_{kind}", case, kind

    @property
    def numbers(self) -> dict[str, str]:
        return {
            "arm": brief(abs(self.arm)),
            "steep": self.steep,
            "gentle": "w" if self.steep == "b" else "b",
            "limit": brief(self.limit, 2),
            "scaled_limit": brief(limit_of(line_of(self.scaled.objective)), 2),
            "spread": brief(self.spread),
            "ratio": brief(self.cost.elongation, 2),
            "scaled_ratio": brief(line_of(self.scaled.objective).elongation, 2),
            "leverage": brief(self.leverages.max() / self.leverages.min(), 2),
        }
