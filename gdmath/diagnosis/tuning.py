"""Whether α suited a run that follows the rule, and the run that would have done better."""

from dataclasses import dataclass

import numpy as np

from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.diagnosis.recording import Diagnosis
from gdmath.judging.forecast import steps_to_arrive
from gdmath.judging.outcomes import Detail, Outcome
from gdmath.models.regression import SquaredError
from gdmath.models.training import TrainingCost
from gdmath.objective import Array, Objective
from gdmath.studies.choices import alpha_that_arrives, rounded
from gdmath.studies.fitting import PATIENCE

MOST_STEPS = 10_000
_BRIEF = 50
"""A run that would arrive within so many steps is not called slow."""


@dataclass(frozen=True, eq=False)
class Tuning:
    diagnosis: Diagnosis
    followed: Trajectory
    """Plain descent with the α in question."""
    remedy: Trajectory | None = None


def needed(run: Trajectory) -> float:
    steps = steps_to_arrive(run)
    return np.inf if steps is None else steps


def flies_off(run: Trajectory) -> bool:
    return run.outcome in (Outcome.DIVERGES, Outcome.CYCLES) and run.verdict.detail is not Detail.DOWNHILL


def affordable(cost: Objective, steps: float) -> int:
    return int(max(min(steps, MOST_STEPS, cost.affordable_steps), 1))


def tuning_of(cost: Objective, alpha: float, start: Array, steps: int) -> Tuning:
    """A run is slow if it would need three times its steps. α is blamed only if another does far better."""
    run = descend(cost, Plain(alpha), start, affordable(cost, steps))
    is_slow = run.outcome in (Outcome.SLOW, Outcome.OVERSHOOTS) and needed(run) > max(3 * steps, _BRIEF)
    if not flies_off(run) and not is_slow:
        return Tuning(Diagnosis.HEALTHY if np.isfinite(needed(run)) else Diagnosis.UNCLEAR, run)

    better = _well_tuned(cost, start, steps)
    if isinstance(cost, TrainingCost) and not cost.standardised and needed(better) > max(PATIENCE, steps):
        scaled = _well_tuned(standardised(cost), np.zeros(len(start)), steps)
        if 10 * needed(scaled) < needed(better):
            return Tuning(Diagnosis.NEEDS_SCALING, run, scaled)
    if flies_off(run) and better.alpha < alpha and not flies_off(better):
        return Tuning(Diagnosis.ALPHA_TOO_LARGE, run, better)
    if 3 * needed(better) < needed(run):
        return Tuning(Diagnosis.ALPHA_TOO_SMALL if better.alpha > alpha else Diagnosis.ALPHA_TOO_LARGE, run, better)
    return Tuning(Diagnosis.HEALTHY if np.isfinite(needed(run)) else Diagnosis.UNCLEAR, run)


def standardised(cost: TrainingCost) -> TrainingCost:
    if isinstance(cost, SquaredError):
        return SquaredError(cost.data, standardise=True)
    return TrainingCost(cost.data, cost.model, cost.loss, standardise=True)


def _well_tuned(cost: Objective, start: Array, steps: int) -> Trajectory:
    if cost.data:  # Its cost is nowhere more curved than at zero.
        share = 0.4 if cost.standardised and cost.is_quadratic else 0.8
        alpha = rounded(share / np.linalg.eigvalsh(cost.hessian(0 * start))[-1])
    else:
        alpha = alpha_that_arrives(cost, [start])
    return descend(cost, Plain(alpha), start, affordable(cost, steps))
