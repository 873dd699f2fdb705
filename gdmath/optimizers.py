"""Update rules: frozen settings, and a pure function from one point to the next.

Every rule is  new = old − α × direction,  for all parameters at once. They differ in the direction.
The conventions are PyTorch's: momentum has no (1 − β), and ε is added outside the square root.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from gdmath.objective import Array, Objective, ProblemError
from gdmath.regression import SquaredError

State = tuple[Any, ...]
"""What a rule remembers between steps. Every rule starts from the empty tuple."""


@dataclass(frozen=True)
class Optimizer(ABC):
    alpha: float
    name: ClassVar[str]
    rescales: ClassVar[bool] = False
    """Whether its steps keep their size however small the slope gets."""

    def __post_init__(self) -> None:
        if not 0 < self.alpha < float("inf"):
            raise ProblemError(f"The learning rate must be a positive number, not {self.alpha}.")

    @property
    def settings(self) -> dict[str, float]:
        """Its constants besides α."""
        return {name: value for name, value in vars(self).items() if name.startswith(("beta", "epsilon"))}

    @property
    def patience(self) -> int:
        """The steps for which a run must be watched before it can be trusted to stay where it is."""
        return 400

    @abstractmethod
    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]: ...


@dataclass(frozen=True)
class Plain(Optimizer):
    name = "plain"

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return gradient, state


@dataclass(frozen=True)
class Momentum(Optimizer):
    name = "momentum"
    beta: float = 0.9

    @property
    def patience(self) -> int:
        return 400 if self.beta <= 0.9 else 2000 if self.beta <= 0.98 else 30_000

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        (velocity,) = state or (0,)
        velocity = self.beta * velocity + gradient
        return velocity, (velocity,)


@dataclass(frozen=True)
class Nesterov(Momentum):
    """It steps by the velocity that the next update would have, if the slope stayed as it is."""

    name = "nesterov"

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        velocity, state = super().direction(point, gradient, state)
        return gradient + self.beta * velocity, state


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    name = "adagrad"
    epsilon: float = 1e-8

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        (squares,) = state or (0,)
        squares = squares + gradient**2
        return gradient / (np.sqrt(squares) + self.epsilon), (squares,)


@dataclass(frozen=True)
class RMSProp(Optimizer):
    name = "rmsprop"
    rescales = True
    beta: float = 0.9
    epsilon: float = 1e-8

    @property
    def patience(self) -> int:
        return 2000 if self.beta <= 0.9 else 30_000

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        (squares,) = state or (0,)
        squares = self.beta * squares + (1 - self.beta) * gradient**2
        return gradient / (np.sqrt(squares) + self.epsilon), (squares,)


@dataclass(frozen=True)
class Adam(Optimizer):
    name = "adam"
    rescales = True
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8

    @property
    def patience(self) -> int:
        """At rest, its average of squared slopes fades over thousands of steps, until it bursts out."""
        return 30_000

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        velocity, squares, step = state or (0, 0, 1)
        velocity = self.beta1 * velocity + (1 - self.beta1) * gradient
        squares = self.beta2 * squares + (1 - self.beta2) * gradient**2
        mean, mean_square = velocity / (1 - self.beta1**step), squares / (1 - self.beta2**step)
        return mean / (np.sqrt(mean_square) + self.epsilon), (velocity, squares, step + 1)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    each.name: each for each in (Plain, Momentum, Nesterov, AdaGrad, RMSProp, Adam)
}


@dataclass(frozen=True)
class Sequential(Optimizer):
    """Not gradient descent: each parameter's slope is taken after those before it have moved."""

    name = "sequential"
    objective: Objective

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        moved, slopes = point.copy(), gradient.copy()
        for index in range(1, len(point) if gradient.any() else 0):
            moved[index - 1] -= self.alpha * slopes[index - 1]
            slopes[index] = self.objective.gradient(moved)[index]
        return slopes, state


@dataclass(frozen=True)
class EqualSteps(Optimizer):
    """Not gradient descent: every step is α long, whatever the slope."""

    name = "equal_steps"
    rescales = True

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return np.sign(gradient), state


@dataclass(frozen=True)
class MiniBatch(Optimizer):
    """Plain descent on `size` examples at a time. Each pass takes every example once, in a new seeded order.

    Where the cost is a sum, a batch's is scaled up to all the examples, so that it too estimates the gradient.
    """

    name = "mini_batch"
    objective: SquaredError
    size: int
    seed: int = 0

    @property
    def steps_a_pass(self) -> int:
        return -(-self.objective.data.rows // self.size)

    def rows(self, step: int) -> np.ndarray:
        """The examples behind the update from state `step`. A pass's last batch may be short."""
        passes, batch = divmod(step, self.steps_a_pass)
        return _shuffled(self.objective.data.rows, self.seed, passes)[batch * self.size :][: self.size]

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        (step,) = state or (0,)
        return self.objective.gradients_by_example(point, self.rows(step)).mean(axis=0), (step + 1,)


@lru_cache(maxsize=4)
def _shuffled(rows: int, seed: int, passes: int) -> np.ndarray:
    return np.random.default_rng([seed, passes]).permutation(rows)
