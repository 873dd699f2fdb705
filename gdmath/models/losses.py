"""What one example's score costs, given its target."""

from abc import ABC, abstractmethod

import numpy as np

from gdmath.data import Dataset
from gdmath.objective import Array


def sigmoid(scores: Array) -> Array:
    small = np.exp(-np.abs(scores))  # It cannot overflow.
    return np.asarray(np.where(scores < 0, small, 1) / (1 + small))


def softplus(scores: Array) -> Array:
    """ln(1 + e^score). NumPy's logaddexp takes several times as long."""
    return np.asarray(np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores))))


def softmax(scores: Array) -> Array:
    """Each e^score as a share of their total, along the last axis."""
    amounts = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))


class Loss(ABC):
    classifies = False
    takes_one_score = True

    def factor(self, data: Dataset) -> int:
        """The cost, over the mean of the losses."""
        return 1

    @abstractmethod
    def prediction(self, scores: Array) -> Array: ...

    @abstractmethod
    def value(self, scores: Array, targets: Array) -> Array: ...

    @abstractmethod
    def slope(self, scores: Array, targets: Array) -> Array: ...

    def curvature(self, scores: Array) -> Array:
        """Of a loss that takes one score."""
        raise NotImplementedError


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
        return softplus((1 - 2 * targets) * scores)

    def slope(self, scores: Array, targets: Array) -> Array:
        signs = 1 - 2 * targets
        return signs * sigmoid(signs * scores)

    def curvature(self, scores: Array) -> Array:
        return sigmoid(scores) * sigmoid(-scores)


class SoftmaxLoss(Loss):
    """Log loss for any number of classes, with a column of scores for each. The labels are 0, 1, 2 and so on.

    It works from the wrong classes' chances, since the right one's rounds to 1 when it is confident.
    """

    classifies = True
    takes_one_score = False

    def prediction(self, scores: Array) -> Array:
        return softmax(scores)

    def value(self, scores: Array, targets: Array) -> Array:
        right, highest = _right_cells(targets), scores.max(axis=1)
        behind = highest - scores[right]
        rivals = np.exp(scores - highest[:, None])
        rivals[right] = 0
        return np.asarray(behind + np.log1p(np.expm1(-behind) + rivals.sum(axis=1)))

    def slope(self, scores: Array, targets: Array) -> Array:
        """The misses: each chance, less 1 for the right class."""
        misses, right = softmax(scores), _right_cells(targets)
        misses[right] = 0
        misses[right] = -misses.sum(axis=1)
        return misses


def _right_cells(targets: Array) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(len(targets)), targets.astype(int)
