"""The fences that the film opens with, the weight that it follows, and what training came to."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.numbers import count
from gdmath import Dataset, Detail, Linear, LogLoss, Network, Plain, TrainingCost, Trajectory, descend
from gdmath.models.chain import Chain
from gdmath.models.losses import softplus
from gdmath.models.training import training_of
from gdmath.objective import Array
from gdmath.studies.networks import network, rises
from gdmath.verify import verified

_NOT_A_PLANE = "This lesson draws a plane, so it takes two --x columns. For one, see logistic_regression."
_MOST_DRAWN = 300
_MOST_ROWS_TRIED_AGAIN = 2000
_OTHER_STARTS = 3
_FIRM = 3
"""The size of a weight that is set by hand."""


def written(number: float) -> str:
    return f"{round(number, 2) + 0:.2f}".replace("-", "−")


@dataclass(frozen=True)
class Study:
    run: Trajectory
    cost: TrainingCost
    data: Dataset
    model: Network
    rows: np.ndarray
    """Those that are drawn."""
    chain: Chain
    line: Array
    """One straight boundary, fitted by logistic regression."""

    @classmethod
    def of(cls, run: Trajectory, hidden: int) -> "Study":
        cost, model = training_of(run.objective), Network(hidden)
        data = cost.data
        if data.x.shape[1] != 2:
            raise InputError(_NOT_A_PLANE)
        rows = np.union1d(data.sample(_MOST_DRAWN), [data.y.argmin(), data.y.argmax()])
        chain = Chain.clearest(model, run.points[0], cost.x[rows], data.y[rows])
        straight = TrainingCost(data, Linear(), LogLoss(), standardise=True)
        line = verified(descend(straight, Plain(1), np.zeros(3), 300)).points[-1]
        return cls(run, cost, data, model, rows, chain, line)

    def right(self, point: Array) -> int:
        return self.data.rows - self.cost.mistakes(point)

    @cached_property
    def placed(self) -> str:
        """How the fences of the opening got there."""
        if self.data.builtin and self.model.hidden >= 3:
            return "by_hand"
        return "at_random" if self.ending in ("overflow", "bounces", "no_better") else "trained"

    @cached_property
    def fences(self) -> Array:
        """The parameters of the opening."""
        if self.placed != "by_hand":
            return np.asarray(self.run.points[-1 if self.placed == "trained" else 0])
        hidden = self.model.hidden
        units = map(self._facing_the_island, np.arange(hidden) / hidden)
        return np.concatenate([*units, np.full(hidden, _FIRM), [_FIRM * (1.45 - hidden)]])

    def _facing_the_island(self, turn: float) -> Array:
        angle, distance = 2 * np.pi * turn + 3.64, 0.79 if self.model.hidden == 3 else 1
        return np.asarray(_FIRM * np.array([-np.cos(angle), -np.sin(angle), distance]))

    @cached_property
    def nearest(self) -> int:
        """The unit whose fence is shown first: the one that passes nearest the middle."""
        units = self.model.layers(self.fences)[0]
        return int((np.abs(units[:, 2]) / np.hypot(*units[:, :2].T)).round(6).argmin())

    def alone(self, unit: Array | None = None) -> Array:
        """The opening's parameters with only the first fence voting, or with another in its place."""
        units, last = self.model.layers(self.fences.copy())
        if unit is not None:
            units[self.nearest] = unit
        return np.append(units, _FIRM * np.eye(len(last))[self.nearest])

    @cached_property
    def tries(self) -> list[Array]:
        """Single lines: one that goes right round the island, or else the fitted one."""
        if self.placed == "by_hand":
            return [self.alone(self._facing_the_island(turn)) for turn in np.linspace(0, 1, 37)]
        return [self.alone(self.line)]

    @cached_property
    def ending(self) -> str:
        right = self.right(self.run.points[-1])
        if self.run.exit:
            return "overflow"
        if right == self.data.rows and self.data.builtin:
            units, last = self.model.layers(self.run.points[-1])
            return "reversed" if np.any((units[:, 2] < 0) & (last[:-1] < 0)) else "all_right_island"
        if right == self.data.rows:
            return "all_right"
        if rises(self.run):
            return "bounces"
        return "better" if right > self.data.right_by_guessing() else "no_better"

    def luckier(self, seed: int) -> Trajectory | None:
        """A run from one of the next seeds that does clearly better, if this one is stuck."""
        run, rows = self.run, self.data.rows
        if run.verdict.detail is not Detail.STUCK or rises(run) or rows > _MOST_ROWS_TRIED_AGAIN:
            return None
        enough = self.right(run.points[-1]) + max(2, 0.05 * rows)
        seeds = range(seed + 1, seed + 1 + _OTHER_STARTS) if enough <= rows else ()
        others = (network(self.data, self.model.hidden, each, run.alpha, run.steps) for each in seeds)
        return next((each for each in others if self.right(each.points[-1]) >= enough), None)

    @cached_property
    def direction(self) -> str:
        return "negative" if self.chain.slope < 0 else "positive" if self.chain.slope else ""

    def loss(self, score: Array) -> Array:
        """Of the followed example."""
        return softplus((1 - 2 * self.chain.journey.label) * score)

    @cached_property
    def numbers(self) -> dict[str, str]:
        given, steepness, _, _ = self.chain.factors
        return {
            "knobs": count(len(self.cost.names)),
            "input": f"{given:g}".replace("-", "−"),
            "steepness": f"{steepness:g}",
            "chance": f"{self.chain.journey.chance:.0%}",
            "right": count(self.right(self.run.points[-1])),
            "line_right": count(self.right(self.alone(self.line))),
            "guessed": count(self.data.right_by_guessing()),
            "rises": count(rises(self.run)),
        }
