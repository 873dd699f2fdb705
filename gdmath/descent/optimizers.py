"""Update rules: frozen settings, and a pure function from one point to the next.

Every rule is  new = old − α × direction,  for all parameters at once. They differ in the direction.
The conventions are PyTorch's: momentum has no (1 − β), and ε is added outside the square root.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from gdmath.objective import Array, Objective, ProblemError

State = tuple[Any, ...]
"""What a rule remembers between steps. Every rule starts from the empty tuple."""
Slopes = Callable[[Array], Array]


@dataclass(frozen=True)
class Optimizer(ABC):
    alpha: float
    name: ClassVar[str] = "own"
    formula: ClassVar[str] = ""
    """The Typst of its direction for the parameter w, which the stage shows after α."""
    rescales: ClassVar[bool] = False
    """Whether its steps keep their size however small the slope gets."""
    is_plain: ClassVar[bool] = False
    """Whether its direction is the gradient itself."""
    has_velocity: ClassVar[bool] = False
    moves_in_turn: ClassVar[bool] = False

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

    def rows(self, step: int) -> np.ndarray | None:
        """The examples behind the update from state `step`; None if it takes them all."""
        return None

    @property
    def is_noisy(self) -> bool:
        return self.rows(0) is not None

    def slopes(self, point: Array, gradient: Array, step: int) -> Array:
        """What it takes for the gradient."""
        return gradient

    def in_batches(self, objective: Objective, size: int, seed: int = 0) -> "MiniBatch":
        return MiniBatch(self.alpha, objective, size, seed, self)

    @abstractmethod
    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]: ...


@dataclass(frozen=True)
class Plain(Optimizer):
    name = "plain"
    is_plain = True

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return gradient, state


@dataclass(frozen=True)
class Momentum(Optimizer):
    name = "momentum"
    has_velocity = True
    beta: float = 0.9

    @property
    def patience(self) -> int:
        if self.beta <= 0.9:
            return 400
        return 2000 if self.beta <= 0.98 else 30_000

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
    moves_in_turn = True
    objective: Objective

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        if not gradient.any():
            return gradient, state
        return slopes_in_turn(self.objective.gradient, point, self.alpha, range(len(point))), state


def slopes_in_turn(slopes: Slopes, points: Array, alpha: Array | float, turns: Iterable[int | slice]) -> Array:
    """The parameters of each turn are moved before the next turn's slopes are taken."""
    found = np.zeros_like(points)
    for turn in turns:
        found[..., turn] = slopes(points - alpha * found)[..., turn]
    return found


@dataclass(frozen=True)
class EqualSteps(Optimizer):
    """Not gradient descent: every step is α long, whatever the slope."""

    name = "equal_steps"
    rescales = True

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        return np.sign(gradient), state


@dataclass(frozen=True)
class MiniBatch(Optimizer):
    """Any `rule`, on `size` examples at a time. Each pass takes every example once, in a new seeded order.

    Where the cost is a sum, a batch's is scaled up to all the examples, so that it too estimates the gradient.
    """

    name = "mini_batch"
    objective: Objective
    size: int
    seed: int = 0
    rule: Optimizer = Plain(1)
    """Its own α is not used."""

    @property
    def settings(self) -> dict[str, float]:
        return self.rule.settings

    def rows(self, step: int) -> np.ndarray:
        """A pass's last batch may be short."""
        if self.objective.data is None:
            raise ProblemError("Batches need a cost on examples.")
        count = self.objective.data.rows
        passes, batch = divmod(step, batches_in_a_pass(count, self.size))
        return _shuffled(count, self.seed, passes)[batch * self.size :][: self.size]

    def slopes(self, point: Array, gradient: Array, step: int) -> Array:
        return self.objective.on_rows(self.rows(step)).gradient(point)

    def direction(self, point: Array, gradient: Array, state: State) -> tuple[Array, State]:
        step, memory = state or (0, ())
        direction, memory = self.rule.direction(point, self.slopes(point, gradient, step), memory)
        return direction, (step + 1, memory)


def batches_in_a_pass(rows: int, size: int) -> int:
    return (rows + size - 1) // size


@lru_cache(maxsize=4)
def _shuffled(rows: int, seed: int, passes: int) -> np.ndarray:
    return np.random.default_rng([seed, passes]).permutation(rows)
