"""Plain descent, momentum, AdaGrad, RMSProp and Adam race from one start."""

from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import one_of, option
from gdmath import Formula, Trajectory, comparisons, descend, scenarios
from gdmath.optimizers import OPTIMIZERS
from gdmath.paths import zigzags


@dataclass(frozen=True)
class Params(params.Parameters):
    optimizer: tuple[str, ...] = option(
        one_of(OPTIMIZERS), "NAME", f"{', '.join(OPTIMIZERS)}. By default all.", (), most=5
    )
    surface: str | None = option(one_of(comparisons.SURFACES), "|".join(comparisons.SURFACES), "By default the ravine.")
    cost: str | None = params.surface(None)
    alpha: tuple[float, ...] = params.alpha("One learning rate for all, or one for each optimizer.", most=5)
    start: params.Point | None = params.start("W,B", "The start of every run.")
    steps: int = params.steps(150)

    def runs(self) -> scenarios.Runs:
        if self.cost and self.surface:
            raise InputError("Give either --cost or --surface, since each defines the cost.")
        if self.cost:
            return comparisons.race(
                Formula(self.cost, surface=True), self.optimizer, self.alpha, self.start, self.steps
            )
        named = comparisons.SURFACES[self.surface or "ravine"]
        alphas, start = self.alpha or [named.alpha], self.start or named.start
        if named.tuned and not self.alpha:
            cost, rules = Formula(named.formula), {rule.name: rule for rule in named.tuned}
            return tuple(descend(cost, rules[name], start, self.steps) for name in self.optimizer or rules)
        return comparisons.race(Formula(named.formula), self.optimizer, alphas, start, self.steps)


def first_impression(run: Trajectory, steps: int) -> tuple[str, str]:
    """How a run's first steps look, and the percentage of the way to its minimum that they cover."""
    points, minimum = run.points[: steps + 1], run.verdict.minimum
    assert minimum is not None
    covered = 1 - np.linalg.norm(points[-1] - minimum) / np.linalg.norm(points[0] - minimum)
    lengths, share = np.linalg.norm(np.diff(points, axis=0), axis=1), f"{100 * covered:.0f}"
    if not 0.01 < covered < 0.99:
        return "", share
    if zigzags(points):
        return ("early_zigzags" if zigzags(points[steps // 3 :]) else "early_calms"), share
    return ("early_fades" if lengths[-1] < 0.5 * lengths[steps // 5] else "early"), share
