"""The checks that a trajectory must pass before it is shown."""

from collections.abc import Callable, Iterator
from weakref import WeakSet

import numpy as np

from gdmath.descent.optimizers import State
from gdmath.descent.trajectory import Trajectory
from gdmath.judging.paths import spread_steps
from gdmath.objective import Array, Objective

_RUNG = 3.7
_RUNGS = 20, 30, 200
"""The ladder is climbed in stages, since most costs need only its foot."""
_CLEAN_RUNGS = 8
_GRADIENT_SAMPLES = 12
_MOST_PROBED_SINGLY = 60
"""Parameters. Beyond that, the cost is probed along a few directions, each of which moves them all."""

_Probe = tuple[str, float, tuple[float, float]]
"""Which derivative it is, its value as given, and the bounds that the costs put on it."""


class VerificationError(Exception):
    """A trajectory contradicts its own cost or rule."""


_passed: "WeakSet[Trajectory]" = WeakSet()


def verified(run: Trajectory) -> Trajectory:
    """The same run, once it has passed."""
    if run not in _passed:
        verify(run)
    return run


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

    for step in spread_steps(run, _GRADIENT_SAMPLES):
        point, gradient = run.points[step], run.gradients[step]
        rows = run.optimizer.rows(step)
        if rows is not None and run.costs[step] < 1e200:
            slopes = run.optimizer.slopes(point, gradient, step)
            _verify_slopes(run.objective.on_rows(rows), point, slopes, step, "the batch's own cost")
        _verify_slopes(run.objective, point, gradient, step, "the cost itself")
    _passed.add(run)


def _verify_slopes(objective: Objective, point: Array, slopes: Array, step: int, whose: str) -> None:
    is_large = len(point) > _MOST_PROBED_SINGLY
    # One direction takes few probes, so it can afford more rows.
    sample = objective if is_large and objective.affordable_steps > 10 else objective.sampled()
    if sample is not objective:
        # Too many rows to probe: the slopes are those of its own method, and that is checked on a sample.
        if not np.array_equal(slopes, objective.gradient(point)):
            raise VerificationError(f"At step {step} the slopes used are not those of {whose}.")
        objective, slopes = sample, sample.gradient(point)
    probes = [_along_a_direction(objective, point, slopes, step)] if is_large else _singly(objective, point, slopes)
    for what, given, (low, high) in probes:
        if not low <= given <= high:
            raise VerificationError(
                f"At step {step} the derivative {what} is given as {given:.6g}, "
                f"but {whose} slopes by about {(low + high) / 2:.6g}."
            )


def _singly(objective: Objective, point: Array, slopes: Array) -> Iterator[_Probe]:
    sizes = np.maximum(np.abs(point), _largest_terms(objective, point))
    for index, name in enumerate(objective.names):
        least = max(1e-13 * sizes[index], objective.least_nudge)
        yield f"by {name}", slopes[index], _slope_range(objective.cost, point, index, least)


def _along_a_direction(objective: Objective, point: Array, slopes: Array, seed: int) -> _Probe:
    """It moves every parameter, and is another at each step."""
    least = max(1e-13 * np.abs(point).max(), objective.least_nudge)
    direction = np.random.default_rng(seed).choice([-1.0, 1.0], len(point))
    bounds = _slope_range(lambda distances: objective.cost(point + distances * direction), np.zeros(1), 0, least)
    return "along a random direction", slopes @ direction, bounds


def _slope_range(cost: Callable[[Array], Array], point: Array, index: int, least: float) -> tuple[float, float]:
    """Bounds on one partial derivative, from costs alone.

    No fixed nudge suits both x near 1e-7 and y near 1e9. So try a ladder of them, and take the
    first at which the change in cost has grown with the nudge rung after rung: rounding never does.
    """
    value = point[index]
    probes = np.tile(point, (2, _RUNGS[-1], 1))
    probes[..., index] += np.outer([-1, 1], least * _RUNG ** np.arange(_RUNGS[-1]))
    changes = np.empty((2, 0))
    for count in _RUNGS:
        changes = np.hstack([changes, cost(probes[:, changes.shape[1] : count]) - cost(point)])
        growth = np.diff(np.log(np.abs(changes).max(axis=0)))
        windows = np.lib.stride_tricks.sliding_window_view(growth, _CLEAN_RUNGS)
        clean = np.flatnonzero(np.isfinite(windows).all(axis=1) & (windows.min(axis=1) > 0.8 * np.log(_RUNG)))
        if clean.size:
            break
    else:  # The cost is constant here, as far as floats can tell.
        return -np.inf, np.inf

    rung = clean[0] + _CLEAN_RUNGS
    slopes = changes / (probes[:, :count, index] - value)
    left_and_right = slopes[:, rung]
    margin = 1e-3 * np.abs(left_and_right).max() + 2 * abs(left_and_right.mean() - slopes[:, rung - 1].mean())
    return float(left_and_right.min() - margin), float(left_and_right.max() + margin)


def _largest_terms(objective: Objective, point: Array) -> Array:
    """In each parameter's units. A nudge is lost in a sum with a much larger term, as in w x + b with b near 1e9."""
    if not objective.is_convex and not objective.is_quadratic:
        return np.zeros(len(point))
    weights = np.sqrt(np.abs(np.diag(objective.hessian(0 * point))))
    terms = np.append(np.abs(point) * weights, np.sqrt(np.abs(objective.cost(point)))) / weights[:, None]
    return np.asarray(np.max(terms, axis=1, where=np.isfinite(terms), initial=0))
