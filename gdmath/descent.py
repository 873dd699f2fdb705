"""A run of descent: its record, and the verdict on it."""

from functools import cached_property

from numpy.typing import ArrayLike

from gdmath.judging import judge
from gdmath.objective import Objective
from gdmath.optimizers import Optimizer
from gdmath.outcomes import Outcome, Verdict
from gdmath.record import Record


class Trajectory(Record):
    @cached_property
    def verdict(self) -> Verdict:
        return judge(self)

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome

    @property
    def has_arrived(self) -> bool:
        """Has it settled at a minimum for good, by whatever route?"""
        return self.verdict.arrival is not None


def descend(objective: Objective, optimizer: Optimizer, start: ArrayLike, steps: int) -> Trajectory:
    """Make `steps` updates, or fewer if the numbers overflow or leave the cost's domain."""
    return Trajectory.starting(objective, optimizer, start, steps)
