"""Update rules: frozen settings, and a pure function from one point to the next."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from gdmath.objective import Array, Objective, ProblemError

State = tuple[Array, ...]
"""What a rule remembers between steps. Every rule starts from the empty tuple."""


@dataclass(frozen=True)
class Optimizer(ABC):
    alpha: float

    def __post_init__(self) -> None:
        if not 0 < self.alpha < float("inf"):
            raise ProblemError(f"The learning rate must be a positive number, not {self.alpha}.")

    @abstractmethod
    def update(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]: ...

    def slopes_used(self, point: Array, gradient: Array) -> Array:
        """The partial derivatives that enter the update from `point`."""
        return gradient


@dataclass(frozen=True)
class Plain(Optimizer):
    """Gradient descent: all parameters move at once, by the gradient at the old point."""

    def update(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return point - self.alpha * gradient, state


@dataclass(frozen=True)
class Sequential(Optimizer):
    """A different algorithm: each parameter sees the new values of those before it."""

    objective: Objective

    def update(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return point - self.alpha * self.slopes_used(point, gradient), state

    def slopes_used(self, point: Array, gradient: Array) -> Array:
        moved, slopes = point.copy(), gradient.copy()
        for index in range(1, len(point)):
            moved[index - 1] -= self.alpha * slopes[index - 1]
            slopes[index] = self.objective.gradient(moved)[index]
        return slopes
