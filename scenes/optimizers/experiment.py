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


def first_impression(run: Trajectory, steps: int) -> str:
    """What a run's first steps are seen to do, if that is what its rule is known for."""
    points, minimum = run.points[: steps + 1], run.verdict.minimum
    if minimum is None or not np.linalg.norm(points[-1] - minimum) < np.linalg.norm(points[0] - minimum):
        return ""
    moves = np.diff(points, axis=0)
    lengths, turns_back = np.linalg.norm(moves, axis=1), np.any(np.sum(moves[:4] * moves[1:5], axis=1) < 0)
    match run.optimizer.name:
        case "plain" if zigzags(points[steps // 3 :]):
            return "early_zigzags"
        case "momentum" if turns_back and not zigzags(points[steps // 2 :]):
            return "early_calms"
        case "adagrad" if lengths[-1] < 0.3 * lengths[0]:
            return "early_fades"
        case "adam" if not zigzags(points) and lengths[-1] > 0.3 * lengths[0]:
            return "early_glides"
    return ""
