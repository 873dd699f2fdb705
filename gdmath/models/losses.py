"""What one example's score costs, given its target."""

from abc import ABC, abstractmethod

import numpy as np

from gdmath.data import Dataset
from gdmath.objective import Array


def sigmoid(scores: Array) -> Array:
    return np.asarray(np.exp(-np.logaddexp(0, -scores)))


class Loss(ABC):
    classifies = False

    def factor(self, data: Dataset) -> int:
        """The cost, over the mean of the losses."""
        return 1

    @abstractmethod
    def prediction(self, scores: Array) -> Array: ...

    @abstractmethod
    def value(self, scores: Array, targets: Array) -> Array: ...

    @abstractmethod
    def slope(self, scores: Array, targets: Array) -> Array: ...

    @abstractmethod
    def curvature(self, scores: Array) -> Array: ...


class HalfSquare(Loss):
    def factor(self, data: Dataset) -> int:
        return data.cost_factor

    def prediction(self, scores: Array) -> Array:
        return scores

    def value(self, scores: Array, targets: Array) -> Array:
        return (scores - targets) ** 2 / 2

    def slope(self, scores: Array, targets: Array) -> Array:
        return scores - targets

    def curvature(self, scores: Array) -> Array:
        return np.ones_like(scores)


class LogLoss(Loss):
    """Minus the log of the chance given to the right label, 0 or 1.

    It works from the score and never from the chance, which rounds to 1 when it is confident.
    """

    classifies = True

    def prediction(self, scores: Array) -> Array:
        return sigmoid(scores)

    def value(self, scores: Array, targets: Array) -> Array:
        return np.asarray(np.logaddexp(0, (1 - 2 * targets) * scores))

    def slope(self, scores: Array, targets: Array) -> Array:
        signs = 1 - 2 * targets
        return signs * sigmoid(signs * scores)

    def curvature(self, scores: Array) -> Array:
        return sigmoid(scores) * sigmoid(-scores)
