"""The verdict on a run whose cost has no known minimum, as a network's has not. It speaks only of what was seen."""

import numpy as np

from gdmath.descent.record import Record
from gdmath.judging import convergence_tests
from gdmath.judging.convergence_tests import keeps_rising
from gdmath.judging.outcomes import Detail, Outcome, Verdict, step_of_entry

FITTED = 0.02
"""A model fits once its cost stays under this share of where it began, with no example wrong."""
_LEVELLED = 0.15
_AT_REST = 1e-4
_LEAST_WATCH, _MOST_WATCH = 400, 3000


def by_progress(run: Record) -> Verdict:
    if run.exit:
        return Verdict(Outcome.DIVERGES, Detail(run.exit.reason))
    if run.objective.is_separable:
        return Verdict(Outcome.SLOW, Detail.ENDLESS)
    if run.objective.is_convex and not run.directions.any():
        return Verdict(Outcome.STATIONARY, Detail.MINIMUM, run.points[0], arrival=0)
    mistakes = run.objective.mistakes(run.points[-1])
    is_low = run.costs <= FITTED * run.costs[0]
    if is_low[-1] and not mistakes:
        last_high = int(np.flatnonzero(~is_low).max(initial=0))
        return Verdict(Outcome.CONVERGES, Detail.FITS, arrival=last_high + 1)

    watched = int(max(_LEAST_WATCH, min(run.steps, run.objective.affordable_steps, _MOST_WATCH)))
    longer = run.extended(watched)
    costs = longer.costs[run.steps :]
    if len(costs) <= watched:
        return Verdict(Outcome.SLOW, Detail.UNDECIDED)
    if keeps_rising(costs):
        return Verdict(Outcome.CYCLES, Detail.NOISE if run.optimizer.is_noisy else Detail.ERRATIC, watched=watched)
    if run.objective.is_convex and (verdict := _at_the_bottom(run, longer)):
        return verdict
    # Tiny steps also leave the cost level, so the slope must have faded too.
    slopes = convergence_tests.sizes(run.gradients)
    has_levelled = np.ptp(costs) <= _LEVELLED * costs[0] and slopes[-1] <= 0.05 * slopes.max()
    stays_wrong = 0 < 0.98 * mistakes <= run.objective.mistakes(longer.points[-1])
    if has_levelled and stays_wrong and not run.objective.is_convex:
        return Verdict(Outcome.STALLS, Detail.STUCK, spot=run.points[-1], watched=watched)
    is_falling = costs[-1] < costs[0] and run.costs[-1] < run.costs[0]
    return Verdict(Outcome.SLOW, Detail.NONE if is_falling else Detail.UNDECIDED, watched=watched)


def _at_the_bottom(run: Record, longer: Record) -> Verdict | None:
    """On a convex cost, a run that has come to rest with no slope left is at a minimum."""
    bottom, watched = longer.points[-1], longer.steps - run.steps
    distances, slopes = convergence_tests.sizes(longer.points - bottom), convergence_tests.sizes(longer.gradients)
    if not (distances[-watched // 2] < _AT_REST * distances[0] and slopes[-1] < _AT_REST * slopes[0]):
        return None
    entry = step_of_entry(distances / distances[0])
    if entry <= run.steps:
        return Verdict(Outcome.CONVERGES, minimum=bottom, arrival=entry, watched=watched)
    return Verdict(Outcome.SLOW, minimum=bottom, forecast=entry, watched=watched)
