"""One step of an optimizer, taken apart into the arrows that explain it."""

from dataclasses import dataclass

import numpy as np

from gdmath.descent.optimizers import AdaGrad, Adam, Momentum, Nesterov, RMSProp
from gdmath.descent.trajectory import Trajectory
from gdmath.objective import Array


@dataclass(frozen=True)
class Anatomy:
    """The step is (carried + fresh) × scaling, for each parameter."""

    carried: Array
    """What is left of earlier steps."""
    fresh: Array
    """What the slope here adds."""
    scaling: Array
    with_full_memory: Array
    """The step that AdaGrad would take, having seen the same slopes."""


@np.errstate(all="ignore")
def anatomy(run: Trajectory, step: int) -> Anatomy:
    rule = run.optimizer
    slopes = run.gradients[: step + 1]
    squares = slopes**2
    ages = np.arange(step, -1, -1)[:, None]
    weights = (ages == 0).astype(float)
    scaling = np.ones(slopes.shape[1])
    match rule:
        case Nesterov():
            weights = weights + rule.beta ** (ages + 1)
        case Momentum():
            weights = rule.beta**ages
        case AdaGrad() | RMSProp():
            scaling = 1 / (np.sqrt(remembered_squares(run, step).sum(axis=0)) + rule.epsilon)
        case Adam():
            weights = rule.beta1**ages / np.sum(rule.beta1**ages)
            mean_square = (rule.beta2**ages * squares).sum(axis=0) / np.sum(rule.beta2**ages)
            scaling = 1 / (np.sqrt(mean_square) + rule.epsilon)
    parts = -run.alpha * weights * slopes
    with_full_memory = -run.alpha * slopes[-1] / np.sqrt(squares.sum(axis=0))
    return Anatomy(parts[:-1].sum(axis=0), parts[-1], scaling, with_full_memory)


@np.errstate(over="ignore")
def remembered_squares(run: Trajectory, step: int) -> Array:
    """What each squared slope so far adds to the sum that AdaGrad or RMSProp divides by, oldest first."""
    rule, squares = run.optimizer, run.gradients[: step + 1] ** 2
    if isinstance(rule, RMSProp):
        return np.asarray((1 - rule.beta) * rule.beta ** np.arange(step, -1, -1)[:, None] * squares)
    return np.asarray(squares)
