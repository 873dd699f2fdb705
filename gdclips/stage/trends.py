"""The shape of a run, as measured: each function gives the case of the sentence that describes it."""

import numpy as np

from gdmath import Outcome, Trajectory, steps_to_arrive


def of_cost(run: Trajectory) -> str:
    """rises, bounces (up and down, but lower in the end), falls, or level (to the eye)."""
    visible = 1e-6 * np.abs(run.costs).max()
    has_fallen = run.costs[0] - run.costs[-1] > visible
    if np.any(np.diff(run.costs) > visible) or (run.verdict.detail == "overflow" and not run.steps):
        return "bounces" if has_fallen else "rises"
    return "falls" if has_fallen else "level"


def of_tail(run: Trajectory, first: int) -> str:
    """Of the cost from step `first` on."""
    if of_cost(run) in ("rises", "bounces"):
        return "rises"
    drop = run.costs[first] - run.costs[-1]
    if drop <= 1e-4 * np.abs(run.costs[first]):
        return "flat_arrived" if run.has_arrived else "flat_short"
    return "falls_little" if drop < 0.05 * (run.costs[0] - run.costs[-1]) else "falls"


def of_lengths(run: Trajectory, steps: int) -> str:
    """Of the first steps on a curve."""
    slopes = np.abs(run.gradients[: min(steps, run.moves), 0])
    change = np.diff(slopes)
    if len(slopes) < 2 or not slopes[0]:
        return "no_more" if slopes[0] else "still"
    if np.all(np.abs(change) < 0.005 * slopes[0]):
        return "same"
    return "shrink" if np.all(change <= 0) else "grow" if np.all(change >= 0) else "vary"


def of_path(run: Trajectory) -> str:
    """Whether it swings, zigzags or fades, where that adds to its outcome."""
    if not run.verdict.arrival and run.outcome not in (Outcome.SLOW, Outcome.CYCLES):
        return ""
    with np.errstate(all="ignore"):
        moves = np.diff(run.points[: (run.verdict.arrival or run.steps) + 1], axis=0)
        lengths, turns = np.linalg.norm(moves, axis=1), np.count_nonzero(moves[:-1] * moves[1:] < 0, axis=0).max()
    if run.has_arrived:
        return "arrived_swinging" if turns >= 8 else "arrived"
    if run.outcome is Outcome.CYCLES:
        ends_low = run.costs[-10:].max() - run.costs.min() < 0.1 * (run.costs[0] - run.costs.min())
        return "cycles_late" if ends_low else ""
    if run.verdict.detail == "endless" or lengths[-1] >= 0.2 * lengths[0]:
        return ""
    return "slow_zigzag" if turns >= 3 else "slow_fading"


def b_is_stuck(run: Trajectory) -> bool:
    """The cost has gone flat while b has come less than a twentieth of its way."""
    if run.outcome is not Outcome.SLOW or run.verdict.minimum is None or steps_to_arrive(run) is None:
        return False
    is_flat = run.costs[run.steps // 2] - run.costs[-1] < 0.01 * (run.costs[0] - run.costs[-1])
    return bool(is_flat and abs(run.points[-1, -1]) < 0.05 * abs(run.verdict.minimum[-1]))
