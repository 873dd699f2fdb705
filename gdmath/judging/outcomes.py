"""What can become of a run. Every test is a ratio, so units of w and J never matter."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from gdmath.objective import Array, Objective

ARRIVED = 0.01
"""A run has arrived once it stays within this share of its starting distance from the minimum."""


class Outcome(StrEnum):
    STATIONARY = "stationary"
    CONVERGES = "converges"
    SLOW = "slow"
    OVERSHOOTS = "overshoots"
    CYCLES = "cycles"
    STALLS = "stalls"
    DRIFTS = "drifts"
    DIVERGES = "diverges"


class Detail(StrEnum):
    """docs/commands.md says what each means, and with which outcome it goes."""

    NONE = ""
    MINIMUM = "minimum"
    MAXIMUM = "maximum"
    NEITHER = "neither"
    ROUNDING = "rounding"
    ENDLESS = "endless"
    UNDECIDED = "undecided"
    NOISE = "noise"
    BURSTS = "bursts"
    ERRATIC = "erratic"
    SADDLE = "saddle"
    FLAT = "flat"
    OVERFLOW = "overflow"
    DOMAIN = "domain"
    DOWNHILL = "downhill"
    FITS = "fits"
    STUCK = "stuck"


@dataclass(frozen=True, eq=False)
class Verdict:
    outcome: Outcome
    detail: Detail = Detail.NONE
    minimum: Array | None = None
    """The bottom of the valley in which the run ends, or from which it flies off."""
    arrival: int | None = None
    """The step from which it stays there."""
    forecast: int | None = None
    """The step, beyond those recorded, at which it was seen to arrive, burst out again or leave the domain."""
    reached: int | None = None
    """The step at which it got to the minimum, for a run that does not lie still there."""
    jitter: float = 0
    """How far to either side it then keeps bouncing, if that is close enough to count as there."""
    spot: Array | None = None
    """Where it stalls."""
    watched: int = 0
    """For how many further steps it was followed."""


@np.errstate(all="ignore")
def share_remaining(objective: Objective, points: Array, minimum: Array) -> Array:
    """Each point's distance from the minimum, as a share of the first point's.

    It is the worse of two measures: plain distance, which sees a parameter that the cost barely
    feels, and distance weighted by curvature, which sees a small parameter that matters much.
    """
    shares = []
    for weights in (1.0, np.sqrt(np.abs(np.diag(objective.hessian(minimum))))):
        distances = np.hypot.reduce(np.abs(points - minimum) * weights, axis=1)
        shares.append(distances / distances[0])
    return np.asarray(np.fmax(*shares))


def step_of_entry(remaining: Array) -> int:
    """The step from which the shares remaining all count as arrived. A NaN does not."""
    is_inside = remaining <= ARRIVED
    return int(np.flatnonzero(~is_inside)[-1]) + 1
