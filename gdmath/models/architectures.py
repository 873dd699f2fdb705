"""What turns parameters and an example into a score. A model knows nothing of losses, batches or optimizers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gdmath.models.nodes import Node
from gdmath.objective import Array


class Model(ABC):
    is_linear = False
    """In its parameters."""
    has_one_score = True
    """For each example. Otherwise `scores` has a column for each class."""

    def inputs(self, x: Array) -> Array:
        """The columns that it works on, from the data's own."""
        return x

    @abstractmethod
    def names(self, inputs: int) -> tuple[str, ...]:
        """Of its parameters. Weights begin with w, and the others with b."""

    @abstractmethod
    def scores(self, point: Array, inputs: Array) -> Array: ...

    @abstractmethod
    def gradient(self, point: Array, inputs: Array, slopes_at: Callable[[Array], Array]) -> Array:
        """Summed over the examples. `slopes_at` gives each example's slope against its own score."""

    @abstractmethod
    def unscaled(self, point: Array, shift: Array, spread: Array) -> Array:
        """The parameters that do the same on the data's own columns, if these were for (inputs − shift) / spread."""


class Linear(Model):
    """w·x + b"""

    is_linear = True

    def names(self, inputs: int) -> tuple[str, ...]:
        return ("w", "b") if inputs == 1 else (*(f"w{i + 1}" for i in range(inputs)), "b")

    def scores(self, point: Array, inputs: Array) -> Array:
        """Of several points at once, if need be."""
        return np.asarray(point[..., :-1] @ inputs.T + point[..., -1:])

    def gradient(self, point: Array, inputs: Array, slopes_at: Callable[[Array], Array]) -> Array:
        slopes = slopes_at(self.scores(point, inputs))
        return np.concatenate([slopes @ inputs, slopes.sum(axis=-1, keepdims=True)], axis=-1)

    def unscaled(self, point: Array, shift: Array, spread: Array) -> Array:
        w = point[:-1] / spread
        return np.append(w, point[-1] - w @ shift)


@dataclass(frozen=True)
class Polynomial(Linear):
    """A weight for each power of one column, which is first mapped from `span` to between −1 and 1."""

    degree: int
    span: tuple[float, float] = (-1, 1)

    def inputs(self, x: Array) -> Array:
        low, high = self.span
        mapped = (2 * x[..., :1] - low - high) / (high - low)
        return np.cumprod(np.repeat(mapped, self.degree, axis=-1), axis=-1, dtype=float)

    def unscaled(self, point: Array, shift: Array, spread: Array) -> Array:
        mapped = np.polynomial.Polynomial(np.roll(super().unscaled(point, shift, spread), 1), domain=self.span)
        coefficients = mapped.convert().coef
        return np.roll(np.pad(coefficients, (0, self.degree + 1 - len(coefficients))), -1)


@dataclass(frozen=True)
class LinearPerClass(Model):
    """A score w·x + b for each class. Each class's weights come in turn, and then its b."""

    classes: int
    is_linear = True
    has_one_score = False

    def names(self, inputs: int) -> tuple[str, ...]:
        names = []
        for label in range(self.classes):
            names += [f"w{label}_{i + 1}" for i in range(inputs)]
            names.append(f"b{label}")
        return tuple(names)

    def by_class(self, point: Array) -> Array:
        return point.reshape(self.classes, -1)

    def scores(self, point: Array, inputs: Array) -> Array:
        rows = self.by_class(point)
        # Transposed, so that each class's scores lie together in memory. Sums over the classes are then much faster.
        return np.asarray((rows[:, :-1] @ inputs.T).T + rows[:, -1])

    def gradient(self, point: Array, inputs: Array, slopes_at: Callable[[Array], Array]) -> Array:
        slopes = slopes_at(self.scores(point, inputs))
        return np.column_stack([slopes.T @ inputs, slopes.sum(axis=0)]).ravel()

    def unscaled(self, point: Array, shift: Array, spread: Array) -> Array:
        return np.concatenate([Linear().unscaled(row, shift, spread) for row in self.by_class(point)])


@dataclass(frozen=True)
class Pass:
    """A network's nodes, after the examples have gone forward through it."""

    parameters: list[Node]
    inputs: list[Node]
    hidden: list[Node]
    score: Node


@dataclass(frozen=True)
class Network(Model):
    """One layer of tanh units, and a weighted sum of them. Each unit's weights come in turn, and then its b."""

    hidden: int

    def names(self, inputs: int) -> tuple[str, ...]:
        sources_by_unit = [inputs] * self.hidden + [self.hidden]
        names = []
        for unit, sources in enumerate(sources_by_unit, 1):
            names += [f"w{unit}{i + 1}" for i in range(sources)]
            names.append(f"b{unit}")
        return tuple(names)

    def layers(self, point: Array) -> tuple[Array, Array]:
        """A row for each hidden unit, and the last unit's."""
        return point[: -self.hidden - 1].reshape(self.hidden, -1), point[-self.hidden - 1 :]

    def random_start(self, inputs: int, seed: int) -> Array:
        """Units that began alike would stay alike."""
        # RandomState's stream is fixed for all time.
        return np.random.RandomState(seed).uniform(-1, 1, len(self.names(inputs))).round(2)

    def forward(self, point: Array, inputs: Array) -> Pass:
        parameters = [Node(value) for value in point]
        given = [Node(column) for column in inputs.T]
        unused = iter(parameters)

        def weighted_sum(sources: Sequence[Node]) -> Node:
            products = [next(unused) * source for source in sources]
            return sum(products, start=next(unused))

        hidden = [weighted_sum(given).tanh() for _ in range(self.hidden)]
        return Pass(parameters, given, hidden, weighted_sum(hidden))

    def scores(self, point: Array, inputs: Array) -> Array:
        """Without nodes, which is quicker. So `verify` also holds the nodes' slopes against another calculation."""
        units, last = self.layers(point)
        return np.asarray(np.tanh(inputs @ units[:, :-1].T + units[:, -1]) @ last[:-1] + last[-1])

    def gradient(self, point: Array, inputs: Array, slopes_at: Callable[[Array], Array]) -> Array:
        nodes = self.forward(point, inputs)
        nodes.score.send_back(slopes_at(nodes.score.value))
        return np.array([each.slope.sum() for each in nodes.parameters])

    def unscaled(self, point: Array, shift: Array, spread: Array) -> Array:
        units, last = self.layers(point)
        return np.concatenate([*(Linear().unscaled(unit, shift, spread) for unit in units), last])
