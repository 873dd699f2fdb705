"""The checks that a trajectory must pass before it is shown."""

import numpy as np

from gdmath.descent import Trajectory
from gdmath.objective import Array, Objective
from gdmath.optimizers import MiniBatch, State

_RUNG = 3.7
_CLEAN_RUNGS = 8
_GRADIENT_SAMPLES = 12


class VerificationError(Exception):
    """A trajectory contradicts its own cost or rule."""


@np.errstate(all="ignore")
def verify(run: Trajectory) -> None:
    """Raise VerificationError unless costs, steps and gradients all agree with one another."""
    if not np.allclose(run.costs, run.objective.cost(run.points), rtol=1e-9, atol=0):
        raise VerificationError("The recorded costs are not the costs of the recorded points.")

    state: State = ()
    directions = np.empty_like(run.points[1:])
    for step in range(run.steps):
        directions[step], state = run.optimizer.direction(run.points[step], run.gradients[step], state)
    follows = (directions == run.directions[:-1]) & (run.points[:-1] - run.alpha * directions == run.points[1:])
    if not follows.all():
        raise VerificationError(f"Step {follows.all(axis=1).argmin() + 1} does not follow the update rule.")

    for step in np.unique(np.geomspace(1, run.steps + 1, _GRADIENT_SAMPLES).round().astype(int) - 1):
        if isinstance(run.optimizer, MiniBatch) and run.costs[step] < 1e200:
            _verify_batch(run.optimizer, step, run.points[step], run.directions[step])
        for index, name in enumerate(run.objective.names):
            claimed = run.gradients[step, index]
            low, high = _slope_range(run.objective, run.points[step], index)
            if not low <= claimed <= high:
                raise VerificationError(
                    f"At step {step} the derivative by {name} is given as {claimed:.6g}, "
                    f"but the cost itself slopes by about {(low + high) / 2:.6g}."
                )


def _verify_batch(optimizer: MiniBatch, step: int, point: Array, claimed: Array) -> None:
    """A batch's cost is a parabola in each parameter, so a central difference is exact at any width."""
    rows = optimizer.rows(step)
    x, y = np.c_[optimizer.objective.x[rows], np.ones(len(rows))], optimizer.objective.data.y[rows]
    size, reach = np.max(np.abs(x) @ np.abs(point) + np.abs(y)), np.abs(x).max(axis=0)
    nudges = size / np.where(reach, reach, 1)
    below, above = (np.mean(((point + way * np.diag(nudges)) @ x.T - y) ** 2, axis=1) / 2 for way in (-1, 1))
    claimed = claimed / optimizer.objective.data.cost_factor
    if np.any(np.abs((above - below) / (2 * nudges) - claimed) > 1e-9 * size * np.where(reach, reach, 1)):
        raise VerificationError(f"At step {step} the slopes used are not those of the batch's own cost.")


def _slope_range(objective: Objective, point: Array, index: int) -> tuple[float, float]:
    """Bounds on one partial derivative, from costs alone.

    No fixed nudge suits both x near 1e-7 and y near 1e9. So try a ladder of them, and take the
    first at which the change in cost has grown with the nudge rung after rung: rounding never does.
    """
    value = point[index]
    # A nudge is lost in any sum with a much larger term, such as w x + b with b near 1e9.
    weights = np.sqrt(np.abs(np.diag(objective.hessian(point))))
    terms = np.append(np.abs(point) * weights, np.sqrt(np.abs(objective.cost(point)))) / weights[index]
    largest = np.max(terms[np.isfinite(terms)], initial=0) if objective.is_quadratic else 0
    nudges = max(abs(value) * 1e-13, largest * 1e-13, 1e-60) * _RUNG ** np.arange(200)
    probes = np.tile(point, (2, len(nudges), 1))
    probes[..., index] += np.outer([-1, 1], nudges)
    changes = objective.cost(probes) - objective.cost(point)
    growth = np.diff(np.log(np.abs(changes).max(axis=0)))
    windows = np.lib.stride_tricks.sliding_window_view(growth, _CLEAN_RUNGS)
    clean = np.flatnonzero(np.isfinite(windows).all(axis=1) & (windows.min(axis=1) > 0.8 * np.log(_RUNG)))
    if not clean.size:  # The cost is constant here, as far as floats can tell.
        return -np.inf, np.inf

    rung = clean[0] + _CLEAN_RUNGS
    slopes = changes / (probes[..., index] - value)
    left_and_right = slopes[:, rung]
    margin = 1e-3 * np.abs(left_and_right).max() + 2 * abs(left_and_right.mean() - slopes[:, rung - 1].mean())
    return float(left_and_right.min() - margin), float(left_and_right.max() + margin)
