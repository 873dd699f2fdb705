"""Training a network: chooses α and the number of steps where the user has not."""

import numpy as np

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.outcomes import Outcome
from gdmath.judging.progress import FITTED
from gdmath.models.architectures import Network
from gdmath.models.losses import LogLoss
from gdmath.models.training import MOST_WORK, TrainingCost
from gdmath.objective import Array
from gdmath.studies.fitting import round_count

_STEPS_OF_A_NETWORK = 2000
_STAGE = 100
"""In steps."""
_ALPHAS = 1, 0.5, 0.2, 0.1, 0.05, 0.02
_LAST_RESORT = 0.01


def network(data: Dataset, hidden: int, seed: int, alpha: float | None = None, steps: int | None = None) -> Trajectory:
    """On standardised columns, from a seeded start. Without `steps`, it stops soon after it fits.

    Without `alpha`, it is the first run whose cost never rises, and is not about to bounce.
    """
    model = Network(hidden)
    cost = TrainingCost(data, model, LogLoss(), standardise=True)
    start = model.random_start(data.x.shape[1], seed)
    for trial in () if alpha else _ALPHAS:
        run = _trained(cost, trial, start, steps, stops_at_a_rise=True)
        if not rises(run) and run.outcome is not Outcome.CYCLES:
            return run
    return _trained(cost, alpha or _LAST_RESORT, start, steps)


def rises(run: Trajectory) -> int:
    """The number of steps that raised the cost by more than rounding could."""
    return int(np.count_nonzero(np.diff(run.costs) > 1e-12 * run.costs[:-1]))


def _trained(
    cost: TrainingCost, alpha: float, start: Array, steps: int | None, stops_at_a_rise: bool = False
) -> Trajectory:
    most = steps or min(_STEPS_OF_A_NETWORK, round_count(MOST_WORK / 10 / cost.work))
    cost.refuse_too_many(most)
    run = descend(cost, Plain(alpha), start, min(_STAGE, most))
    while run.allowed < most and not run.exit:
        fits = run.costs[-1] <= 0.7 * FITTED * run.costs[0]
        if (fits and not steps) or (stops_at_a_rise and rises(run)):
            break
        stage = run.allowed if steps else _STAGE
        run = run.extended(min(stage, most - run.allowed))
    return run
