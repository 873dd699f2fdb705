"""One example on its way through a network, and the chain from one weight to its cost."""

from dataclasses import dataclass

import numpy as np

from gdmath.models.architectures import Network
from gdmath.models.losses import LogLoss, sigmoid
from gdmath.objective import Array


@dataclass(frozen=True)
class Journey:
    inputs: Array
    hidden: Array
    chance: float
    cost: float
    hidden_slopes: Array
    chance_slope: float
    slopes: Array
    """Of this example's cost, against each parameter."""

    @classmethod
    def of(cls, model: Network, point: Array, inputs: Array, label: float) -> "Journey":
        loss, labels = LogLoss(), np.array([label])
        nodes = model.forward(point, inputs[None])
        score = nodes.score.value
        nodes.score.send_back(loss.slope(score, labels))
        return cls(
            inputs=inputs,
            hidden=np.concatenate([each.value for each in nodes.hidden]),
            chance=float(sigmoid(score)[0]),
            cost=float(loss.value(score, labels)[0]),
            hidden_slopes=np.concatenate([each.slope for each in nodes.hidden]),
            chance_slope=float((nodes.score.slope / loss.curvature(score))[0]),
            slopes=np.concatenate([each.slope for each in nodes.parameters]),
        )


@dataclass(frozen=True)
class Chain:
    """Its four places are a weight, the hidden unit that it feeds, the chance, and the cost."""

    model: Network
    point: Array
    inputs: Array
    label: float
    unit: int
    source: int

    @classmethod
    def clearest(cls, model: Network, point: Array, examples: Array, labels: Array) -> "Chain":
        """That with the steepest slope, among the examples that are no outliers."""
        distances = np.abs(examples).max(axis=1)
        rows = np.flatnonzero(distances <= max(1.7, distances.min()))
        slopes = np.array([model.layers(Journey.of(model, point, examples[n], labels[n]).slopes)[0] for n in rows])
        row, unit, source = np.unravel_index(np.abs(slopes[..., :-1]).argmax(), slopes[..., :-1].shape)
        return cls(model, point, examples[rows[row]], float(labels[rows[row]]), int(unit), int(source))

    @property
    def index(self) -> int:
        return self.unit * (len(self.inputs) + 1) + self.source

    def journey(self, nudge: float = 0) -> Journey:
        return Journey.of(self.model, self.point + nudge * np.eye(len(self.point))[self.index], self.inputs, self.label)

    def values(self, nudge: float = 0) -> Array:
        journey = self.journey(nudge)
        return np.array([self.point[self.index] + nudge, journey.hidden[self.unit], journey.chance, journey.cost])

    @property
    def slopes(self) -> Array:
        journey = self.journey()
        return np.array([journey.slopes[self.index], journey.hidden_slopes[self.unit], journey.chance_slope, 1])

    @property
    def parts(self) -> list[tuple[float, float]]:
        """Of the first two factors: what a change is multiplied by on its way in, and the slope of the squashing."""
        journey, weight = self.journey(), self.model.layers(self.point)[1][self.unit]
        return [
            (self.inputs[self.source], 1 - journey.hidden[self.unit] ** 2),
            (weight, journey.chance * (1 - journey.chance)),
        ]

    @property
    def factors(self) -> Array:
        """By which a small change is multiplied, from each place to the next."""
        return np.asarray(self.slopes[:-1] / self.slopes[1:])
