"""How long a run of plain descent would need, and the α at which it breaks."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

import numpy as np

from gdmath.descent.optimizers import Plain
from gdmath.descent.trajectory import Trajectory, descend
from gdmath.judging.convergence_tests import never_rises
from gdmath.judging.curvature import stability_limit
from gdmath.judging.gradient_flow import downhill, minimum_below
from gdmath.judging.outcomes import ARRIVED, Outcome, share_remaining
from gdmath.objective import Array, Objective
from gdmath.studies.choices import landing_alpha

_LAST_LOOK = 20_000


@np.errstate(all="ignore")
def steps_to_arrive(run: Trajectory) -> float | None:
    """The step at which the run would arrive if it went on; None if never, or not known.

    Exact on quadratic costs and as far as the run was watched; beyond that, an estimate for curves.
    """
    verdict = run.verdict
    if verdict.arrival is not None:
        return verdict.arrival
    if verdict.minimum is None or verdict.detail or run.outcome not in (Outcome.SLOW, Outcome.OVERSHOOTS):
        return None
    if verdict.forecast is not None or not run.optimizer.is_plain:
        return verdict.forecast
    if run.objective.is_quadratic:
        return _on_a_quadratic(run, verdict.minimum)
    if run.objective.affordable_steps < _LAST_LOOK:
        return None
    longer = run.extended(verdict.watched)
    if len(verdict.minimum) == 1 and (estimate := _along_a_curve(longer, verdict.minimum)):
        return estimate
    longer = longer.extended(_LAST_LOOK)
    return longer.verdict.arrival if never_rises(longer.costs) else None


def _along_a_curve(run: Trajectory, minimum: Array) -> float | None:
    """Short steps follow the slope smoothly, so their number is the integral of dw / (α |slope|)."""
    if downhill(run.objective, run.points[-1]).shelf is not None:
        return None
    first_gap, last_gap = run.points[[0, -1], 0] - minimum[0]
    gaps = np.geomspace(last_gap, ARRIVED * np.copysign(first_gap, last_gap), 7000)
    steps = run.alpha * run.objective.gradient(minimum + gaps[:, None])[:, 0]
    if not np.all((steps / gaps > 0) & (steps / gaps < 0.1)) or abs(last_gap) <= ARRIVED * abs(first_gap):
        return None
    return float(run.steps + np.ceil(abs(float(np.trapezoid(1 / steps, gaps)))))


def _on_a_quadratic(run: Trajectory, minimum: Array) -> float | None:
    """Along each axis of the bowl, a step multiplies the gap by 1 − α × curvature."""
    curvatures, axes = np.linalg.eigh(run.objective.hessian(minimum))
    pull = run.alpha * curvatures
    decay = np.where(pull < 1, np.log1p(-pull), np.log(pull - 1))
    gaps = axes.T @ (run.points[0] - minimum)

    def has_arrived(step: int) -> bool:
        signs = np.where(pull > 1, (-1) ** (step % 2), 1)
        point = minimum + axes @ (gaps * signs * np.exp(float(step) * decay))
        return bool(share_remaining(run.objective, np.array([run.points[0], point]), minimum)[1] <= ARRIVED)

    too_few, enough = 0, 10**300
    if not has_arrived(enough):
        return None
    while enough - too_few > max(1, enough >> 40):
        middle = max(too_few + 1, int(np.sqrt(float(too_few + 1)) * np.sqrt(float(enough - 1))))
        too_few, enough = (too_few, middle) if has_arrived(middle) else (middle, enough)
    return float(enough)


@dataclass(frozen=True)
class TippingPoint:
    """The largest α that works in the valley of a start."""

    kind: Literal["parabola", "valley", "flat", "corner", "none"]
    """parabola: exact from every start. valley: nothing settles above it. flat: measured from this start."""
    alpha: float | None = None


def tipping_point(objective: Objective, start: Array) -> TippingPoint:
    minimum = minimum_below(objective, start)
    if minimum is None:
        return TippingPoint("none")
    limit = stability_limit(objective, minimum)
    if limit == 0:
        return TippingPoint("corner")
    if np.isfinite(limit):
        return TippingPoint("parabola" if objective.is_quadratic else "valley", limit)
    return TippingPoint("flat", _first_step_climbs(objective, start, minimum))


@np.errstate(all="ignore")
def _first_step_climbs(objective: Objective, start: Array, minimum: Array) -> float | None:
    """The α above which the first step ends higher than it began."""
    slope = np.abs(objective.gradient(start)).max()
    if not slope:
        return None
    falls = float(np.abs(start - minimum).max() / slope)
    climbs = falls * 1e6

    def does_climb(alpha: float) -> bool:
        run = descend(objective, Plain(alpha), start, 1)
        return run.exit is not None or bool(run.costs[1] > run.costs[0])

    if not does_climb(climbs):
        return None
    for _ in range(60):
        middle = float(np.sqrt(falls * climbs))
        falls, climbs = (falls, middle) if does_climb(middle) else (middle, climbs)
    return falls


def alphas_that(run: Trajectory, outcome: Outcome) -> list[tuple[float, float]]:
    """The ranges of α that would give this run that outcome, each end found to a thousandth of itself.

    0 and infinity stand for the ends of the search, which spans 16 powers of ten round the cost's own scale.
    """

    def works(alpha: float) -> bool:
        rule = replace(run.optimizer, alpha=alpha)
        return descend(run.objective, rule, run.points[0], run.allowed).outcome == outcome

    def edge(good: float, bad: float) -> float:
        while abs(good / bad - 1) > 1e-3:
            middle = float(np.sqrt(good) * np.sqrt(bad))
            good, bad = (middle, bad) if works(middle) else (good, middle)
        return good

    multiples = np.concatenate([np.geomspace(1e-10, 0.03, 24), np.arange(1, 60) / 20, np.geomspace(3, 1e6, 12)])
    alphas = (landing_alpha(run.objective, run.points[0]) * multiples).tolist()
    ranges = []
    for does_work, group in groupby(range(len(alphas)), key=lambda index: works(alphas[index])):
        indices = list(group)
        first, last = indices[0], indices[-1]
        if does_work:
            low = edge(alphas[first], alphas[first - 1]) if first else 0
            high = edge(alphas[last], alphas[last + 1]) if last + 1 < len(alphas) else np.inf
            ranges.append((low, high))
    return ranges
