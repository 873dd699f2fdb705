"""Training a network: chooses α and the number of steps where the user has not."""

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.progress import FITTED
from gdmath.models.architectures import Network
from gdmath.models.losses import LogLoss
from gdmath.models.training import MOST_WORK, TrainingCost
from gdmath.studies.fitting import round_count

_STEPS_OF_A_NETWORK = 2000


def network(data: Dataset, hidden: int, seed: int, alpha: float | None = None, steps: int | None = None) -> Trajectory:
    """On standardised columns, from a seeded start. Without `steps`, it stops soon after it fits."""
    model = Network(hidden)
    cost = TrainingCost(data, model, LogLoss(), standardise=True)
    start = model.random_start(data.x.shape[1], seed)
    most = min(_STEPS_OF_A_NETWORK, round_count(MOST_WORK / 10 / cost.work))
    cost.refuse_too_many(steps or most)
    alpha = alpha or _alpha_that_only_falls(cost.sampled(), start)
    run = descend(cost, Plain(alpha), start, steps or 100)
    while not steps and run.allowed < most and not run.exit and run.costs[-1] > 0.7 * FITTED * run.costs[0]:
        run = run.extended(100)
    return run


def _alpha_that_only_falls(cost: TrainingCost, start: ArrayLike) -> float:
    trials = (descend(cost, Plain(alpha), start, 300) for alpha in (1, 0.5, 0.2))
    return next((run.alpha for run in trials if np.all(np.diff(run.costs) <= 0)), 0.1)
