"""A run of descent: its record, and the verdict on it."""

from functools import cached_property

from numpy.typing import ArrayLike

from gdmath.descent.optimizers import Optimizer
from gdmath.descent.record import Record
from gdmath.judging.outcomes import Outcome, Verdict
from gdmath.judging.verdicts import judge
from gdmath.objective import Objective
from gdmath.sketch import sketch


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

    def __repr__(self) -> str:
        return f"<{self.optimizer.name}, α = {self.alpha:g}, {self.steps:,} steps: {self.outcome}>"

    def _repr_html_(self) -> str:
        return sketch(self, self.verdict)


def descend(objective: Objective, optimizer: Optimizer, start: ArrayLike, steps: int) -> Trajectory:
    """Make `steps` updates, or fewer if the numbers overflow or leave the cost's domain."""
    return Trajectory.starting(objective, optimizer, start, steps)
