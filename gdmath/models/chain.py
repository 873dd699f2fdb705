"""One example on its way through a network and back, as it would be worked on a blackboard."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdmath.models.architectures import Network
from gdmath.models.losses import LogLoss, sigmoid
from gdmath.objective import Array

_OUTLIER = 2
"""In standard deviations."""


@dataclass(frozen=True, eq=False)
class Journey:
    """Each number is rounded before the next is made from it, so that every sum adds up as it is written."""

    point: Array
    label: int
    inputs: Array
    sums: Array
    votes: Array
    score: float
    chance: float
    cost: float
    miss: float
    """It is also the cost's slope for the score."""
    steepness: Array
    """Of tanh, at each sum."""
    vote_slopes: Array
    sum_slopes: Array
    slopes: Array
    """For each parameter."""

    @classmethod
    def of(cls, model: Network, point: Array, inputs: Array, label: int, decimals: int = 2) -> "Journey":
        def rounded(numbers: ArrayLike) -> Array:
            return np.asarray(np.round(np.asarray(numbers), decimals))

        units, last = model.layers(point)
        inputs = rounded(inputs)
        sums = rounded(units @ np.append(inputs, 1))
        votes = rounded(np.tanh(sums))
        score = rounded(last @ np.append(votes, 1))
        chance = float(rounded(sigmoid(score)))
        cost = float(rounded(LogLoss().value(score, np.array(label))))

        miss, steepness = chance - label, rounded(1 - votes**2)
        vote_slopes = rounded(miss * last[:-1])
        sum_slopes = rounded(vote_slopes * steepness)
        slopes = rounded(np.append(np.outer(sum_slopes, np.append(inputs, 1)), miss * np.append(votes, 1)))
        forward = inputs, sums, votes, float(score), chance, cost
        return cls(point, label, *forward, miss, steepness, vote_slopes, sum_slopes, slopes)


@dataclass(frozen=True)
class Chain:
    """From a weight, through a hidden unit's sum and its vote, to the score and the cost."""

    journey: Journey
    row: int
    unit: int
    source: int
    """The input that the weight multiplies."""

    @classmethod
    def clearest(cls, model: Network, point: Array, examples: Array, labels: Array) -> "Chain":
        """Among the examples that are no outliers."""
        distances = np.abs(examples).max(axis=1)
        rows = np.flatnonzero(distances <= max(_OUTLIER, distances.min())).tolist()
        journeys = {row: Journey.of(model, point, examples[row], int(labels[row])) for row in rows}
        weights = list(np.ndindex(model.hidden, examples.shape[1]))
        return max((cls(journeys[row], row, *weight) for row in rows for weight in weights), key=cls._clarity)

    def _clarity(self) -> tuple[float, ...]:
        """It is best if a nudge survives, and each link visibly does something to it."""
        given, steepness, weight, _ = self.factors
        is_varied = steepness < 0.8 and np.abs(self.journey.inputs).min() > 0.4
        return abs(self.slope) > 0.1, self.multiplies_out, weight < 0, is_varied, given > 0, abs(self.slope)

    @property
    def index(self) -> int:
        """Of the weight, among the parameters."""
        return self.unit * (len(self.journey.inputs) + 1) + self.source

    @property
    def factors(self) -> Array:
        """By which a small change is multiplied, from each place to the next."""
        journey = self.journey
        next_weight = journey.point[self.unit - len(journey.votes) - 1]
        return np.array([journey.inputs[self.source], journey.steepness[self.unit], next_weight, journey.miss])

    @property
    def slope(self) -> float:
        return float(self.journey.slopes[self.index])

    @property
    def multiplies_out(self) -> bool:
        """Whether the factors give the same two decimals all at once as they do one by one."""
        return bool(abs(self.factors.prod() - self.slope) < 0.005)
