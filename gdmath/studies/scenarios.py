"""The runs that the lessons show. Whatever is left out is chosen to suit the cost."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdmath.descent.optimizers import Plain, Sequential
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.curvature import stability_limit
from gdmath.judging.outcomes import Outcome
from gdmath.judging.valleys import minima_of_curve
from gdmath.objective import Array, Objective
from gdmath.studies.choices import (
    alpha_that_arrives,
    landing_alpha,
    rounded,
    start_on_curve,
    starts_on_surface,
    steady_alpha,
    steps_to_show,
    three_alphas,
)

Runs = tuple[Trajectory, ...]


def learning_rates(
    cost: Objective, alphas: Sequence[float] = (), start: ArrayLike | None = None, steps: int = 12
) -> Runs:
    """One start under several learning rates: by default a small, a good and a large one."""
    point = checked_start(cost, start_on_curve(cost) if start is None else start)
    return tuple(descend(cost, Plain(a), point, steps) for a in alphas or three_alphas(cost, point, steps))


def both_sides(cost: Objective, alpha: float | None = None, starts: Sequence[ArrayLike] = (), steps: int = 10) -> Runs:
    """One learning rate from several starts: by default the right wall of a valley, then the left."""
    points = [checked_start(cost, start) for start in starts or (start_on_curve(cost, 1), start_on_curve(cost, -1))]
    alpha = alpha or steady_alpha(cost, points, share=0.4)
    return tuple(descend(cost, Plain(alpha), point, steps) for point in points)


def at_local_minimum(
    cost: Objective, alphas: Sequence[float] = (), start: ArrayLike | None = None, steps: int = 5
) -> Runs:
    """A start exactly in the higher of two valleys, under an ordinary and a huge learning rate."""
    if start is None:
        minima = sorted(minima_of_curve(cost), key=lambda w: (float(cost.cost(np.array([w]))), abs(w)))
        start = minima[:2][-1] if minima else start_on_curve(cost)
    point = checked_start(cost, start)
    ordinary = rounded(0.3 * landing_alpha(cost, point))
    return tuple(descend(cost, Plain(a), point, steps) for a in alphas or (ordinary, rounded(100 * ordinary)))


def one_walk(cost: Objective, alpha: float | None = None, start: ArrayLike | None = None, steps: int = 10) -> Runs:
    """One steady descent on a curve."""
    return both_sides(cost, alpha, [start_on_curve(cost) if start is None else start], steps)


def neighbours(
    cost: Objective, alpha: float | None = None, starts: Sequence[ArrayLike] = (), steps: int | None = None
) -> Runs:
    """Nearby starts on a surface, followed until they have all arrived if no `steps` are given."""
    points = [checked_start(cost, start) for start in starts or starts_on_surface(cost)]
    alpha = alpha or alpha_that_arrives(cost, points)
    steps = steps or steps_to_show(cost, alpha, points)
    return tuple(descend(cost, Plain(alpha), point, steps) for point in points)


def both_orders(run: Trajectory) -> Runs:
    """A run of plain descent, and the same problem with the parameters updated one after another."""
    return run, descend(run.objective, Sequential(run.alpha, run.objective), run.points[0], run.allowed)


def with_a_contrast(run: Trajectory) -> Runs:
    """A regression, and a short one that does the opposite: fails if it works, works if it fails."""
    best = run.objective.only_minimum()
    assert best is not None
    limit = stability_limit(run.objective, best)
    alpha = rounded(1.1 * limit, 2) if run.alpha < limit else rounded(0.15 * limit)
    contrast = descend(run.objective, Plain(alpha), run.points[0], 10)
    # From near the valley's floor, an unstable run takes a while to show it.
    while (
        contrast.outcome is Outcome.DIVERGES and contrast.costs[-1] < 3 * contrast.costs[0] and contrast.allowed < 300
    ):
        contrast = contrast.extended(5)
    return run, contrast


def checked_start(cost: Objective, start: ArrayLike) -> Array:
    """The start as a vector, refused now if it is unusable, before any α is chosen from it."""
    return np.array(descend(cost, Plain(1), start, 0).points[0])
