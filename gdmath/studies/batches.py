"""Runs that differ in how many examples a step reads."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import MiniBatch, Plain, batches_in_a_pass
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded
from gdmath.studies.fitting import Scale, fit
from gdmath.studies.scenarios import Runs

_PASSES = 30
_MOST_STEPS_CHOSEN = 2000


def batch_sizes(
    data: Dataset,
    sizes: Sequence[int] = (),
    alpha: float | None = None,
    start: ArrayLike | None = None,
    steps: int | None = None,
    scale: Scale = "auto",
    seed: int = 0,
) -> Runs:
    """One start and one α. Without `steps`, each run makes 30 passes over the data, or 2,000 steps if fewer."""
    starts = [] if start is None else [start]
    full = fit(data, alpha, starts, steps or _PASSES, scale)[0]
    cost = line_of(full.objective)
    alpha = alpha or steady_alpha(cost, 1)
    runs = []
    for size in sizes or dict.fromkeys((data.rows, a_few(data.rows), 1)):
        optimizer = MiniBatch(alpha, cost, size, seed) if size < data.rows else Plain(alpha)
        count = steps or min(_PASSES * batches_in_a_pass(data.rows, size), _MOST_STEPS_CHOSEN)
        runs.append(descend(cost, optimizer, full.points[0], count))
    return tuple(runs)


def a_few(rows: int) -> int:
    """A mini-batch that suits so many examples."""
    return min(max(rows // 8, 2), 32, rows - 1)


def steady_alpha(cost: SquaredError, size: int) -> float:
    """One that no batch of this size can make unstable. A few examples can be much steeper than the average of all."""
    steepest = 1 + np.sort(np.sum(cost.x**2, axis=1))[-size:].mean()
    return rounded(rounded(1 / steepest) / cost.data.cost_factor, 2)


def line_above(data: Dataset) -> Array:
    """A start that is wrong for every example in the same way: a level line, at a round height above them all."""
    spread = np.ptp(data.y) or abs(data.y[0]) or 1
    unit = 10 ** np.floor(np.log10(spread / 2))
    return np.append(np.zeros(data.x.shape[1]), np.ceil((data.y.max() + spread / 4) / unit) * unit)


def batch_size(run: Trajectory) -> int:
    rows = run.optimizer.rows(0)
    return _rows_of(run) if rows is None else len(rows)


def _rows_of(run: Trajectory) -> int:
    return run.objective.data.rows if run.objective.data else 1


def examples_seen(run: Trajectory) -> np.ndarray:
    """The work done by each step."""
    rows, size = _rows_of(run), batch_size(run)
    passes, batches = np.divmod(np.arange(run.steps + 1), batches_in_a_pass(rows, size))
    return np.asarray(passes * rows + batches * size)
