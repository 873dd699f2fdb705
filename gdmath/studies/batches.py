"""Runs that differ in how many examples a step reads."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdmath.data import Dataset
from gdmath.descent.optimizers import MiniBatch, Plain, batches_in_a_pass
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.models.regression import line_of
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
    if not alpha:
        # A single example can be much steeper than the average of all.
        steepest = 1 + np.sum(cost.x**2, axis=1).max()
        alpha = rounded(min(full.alpha / 2, 1 / steepest / data.cost_factor), 2)
    middling = min(max(data.rows // 8, 2), 32)
    runs = []
    for size in sizes or dict.fromkeys((data.rows, middling, 1)):
        optimizer = MiniBatch(alpha, cost, size, seed) if size < data.rows else Plain(alpha)
        count = steps or min(_PASSES * batches_in_a_pass(data.rows, size), _MOST_STEPS_CHOSEN)
        runs.append(descend(cost, optimizer, full.points[0], count))
    return tuple(runs)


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


def close_cost(run: Trajectory) -> float:
    """The cost after nine tenths of its possible fall."""
    least = run.objective.cost(np.asarray(run.objective.only_minimum()))
    return float(least + 0.1 * (run.costs[0] - least))


def work_to_get_close(run: Trajectory) -> int | None:
    """The examples seen when the cost is first below `close_cost`."""
    close = np.flatnonzero(run.costs < close_cost(run))
    return int(examples_seen(run)[close[0]]) if close.size else None
