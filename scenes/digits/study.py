"""The run, the examples that the film singles out, and which parts of its argument hold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.text import shortened
from gdclips.narration.columns import Column, columns_of
from gdclips.narration.numbers import brief, count
from gdmath import Dataset, Trajectory
from gdmath.objective import Array
from gdmath.studies.multiclass import SoftmaxCost, only_falls
from gdmath.verify import verified

MIDDLE = (27, 28, 35, 36)
"""The four pixels at the centre of a digit."""
_BY_HAND = """
...++... ..-++--. ..+++... ..++++.. ...++--. ..+++++. ...++--. ..+++++. ..++++.. ..++++..
..+..+.. ..+++--. ..+..+.. .....+.. ..++.--. ..+..--. ..++---. .....++. ..+--+.. ..+--+..
..+--+.. .-.++--. .--..+.. .--..+.. ..+..+.. ..+.---. ..+.---. .--..+.. ..+--+.. ..+--+..
..+--+.. .--++--. .--.+-.. .--++... .+.--+.. ..++++.. ..+++... ...++++. ...++... ..++++..
..+--+.. .--++--. ...+.--. .--..+.. .++++++. .--..+.. ..+..+.. ...++... ...++... .--..+..
..+--+.. .--++--. ..+..--. .---.++. ....+... .---.+.. ..+--++. ...+.--. ..+--+.. .---.+..
..+..+.. .--++--. ..+..... .....++. .--.+--. .....+.. ..+..++. ..++---. ..+--+.. .....+..
...++... ...++... ..+++++. ..++++.. .--++--. ..+++... ...+++.. ..+.---. ..++++.. ..+++...
"""
"""Templates for explaining scores, before any are learned."""
_SCORES = (2.0, -0.7, 0.7, 0.4, -0.4, 0.9, 1.0, 0.1, -1.1, 0.3)
"""That they give the example, from its own class on. Even when rounded, all ten chances add up to 1."""


@dataclass(frozen=True, eq=False)
class Study:
    run: Trajectory
    cost: SoftmaxCost

    @classmethod
    def of(cls, run: Trajectory) -> "Study":
        assert isinstance(run.objective, SoftmaxCost)
        if run.exit:
            raise InputError("With this α the numbers overflow, so there is nothing to draw. Give a smaller --alpha.")
        return cls(verified(run), run.objective)

    @property
    def is_digits(self) -> bool:
        return self.cost.data.builtin == "digits"

    @property
    def kind(self) -> str:
        return "digits" if self.is_digits else "pictures" if self.cost.side else "table"

    @property
    def classes(self) -> tuple[str, ...]:
        return self.cost.data.classes

    @property
    def label(self) -> int:
        """The class that is followed."""
        return 3 if self.is_digits else 0

    @property
    def tested(self) -> Dataset:
        return self.cost.held_out if self.cost.held_out.rows else self.cost.data

    @property
    def example(self) -> Array:
        return np.asarray(self.cost.x[self.specimens[0]])

    @property
    def nudged(self) -> tuple[int, int]:
        """The first and the last column whose slopes are worked out: of a digit, a half-inked pixel and a blank one."""
        if not self.is_digits:
            return (column := int(np.abs(self.example).argmax())), column
        column = int(np.where(self.example[5:] == 0, np.abs(self.example[:-5] - 0.5), 1).argmin())
        return column, column + 5

    @cached_property
    def learned(self) -> Array:
        """The last templates, without their biases."""
        return self.cost.model.by_class(self.run.points[-1])[:, :-1]

    @cached_property
    def by_hand(self) -> Array:
        """As a point. For the user's classes, they are only made up."""
        shape = len(self.classes), self.cost.x.shape[1]
        if self.is_digits:
            marks = np.array([[*row] for row in _BY_HAND.split()]).reshape(8, 10, 8).swapaxes(0, 1).reshape(shape)
            weights = 0.2 * (marks == "+") - 0.2 * (marks == "-")
        else:
            weights = np.random.RandomState(4).uniform(0.3, 1, shape) * (-1) ** np.indices(shape).sum(axis=0)
            weights /= np.sqrt(shape[1])
        scores = np.roll(_SCORES[: shape[0]], self.label)
        return np.column_stack([weights, scores - weights @ self.example]).ravel()

    def mean(self, rows: np.ndarray | slice = slice(None)) -> Array:
        return np.asarray(self.cost.x[rows].mean(axis=0))

    def _typical_first(self, x: Array, y: Array, label: int) -> np.ndarray:
        rows = np.flatnonzero(y == label)
        likeness = x[rows] @ (self.mean(self.cost.y == label) - self.mean()) / (np.linalg.norm(x[rows], axis=1) + 1e-9)
        return rows[np.argsort(-likeness, kind="stable")]

    @cached_property
    def specimens(self) -> list[int]:
        """Rows for the opening, the example first: four unlike threes, or one of each of the user's classes."""
        x, y = self.cost.x, self.cost.y
        if not self.is_digits:
            return [int(self._typical_first(x, y, label)[0]) for label in range(len(self.classes))]
        threes = self._typical_first(x, y, self.label)
        oddities = np.linalg.norm(x[threes] - self.mean(threes), axis=1)
        chosen, legible = [int(threes[0])], threes[oddities <= np.quantile(oddities, 0.25)]
        while len(chosen) < 4:
            distances = np.linalg.norm(x[legible, None] - x[chosen], axis=2).min(axis=1)
            chosen.append(int(legible[distances.argmax()]))
        return chosen

    @cached_property
    def order(self) -> np.ndarray:
        """In which the training examples are shown being averaged, the example first."""
        rows = np.random.RandomState(0).permutation(len(self.cost.y))
        return np.append(self.specimens[0], rows[rows != self.specimens[0]])

    def misses(self, point: Array, rows: np.ndarray) -> Array:
        return self.cost.loss.slope(self.cost.model.scores(point, self.cost.x[rows]), self.cost.y[rows])

    def first_step(self, counted: float) -> Array:
        """What the first so many examples ask of the weights, on average. With all of them, it is the run's."""
        rows = self.order[: int(np.ceil(counted))]
        shares = np.minimum(counted - np.arange(len(rows)), 1) / max(counted, 1)
        return np.asarray(-self.run.alpha * (shares * self.misses(self.run.points[0], rows).T) @ self.cost.x[rows])

    def right(self, step: int) -> np.ndarray:
        return self.cost.right(self.run.points[step], self.tested)

    @property
    def is_level(self) -> bool:
        """The examples' wishes cancel, as in XOR."""
        return bool(np.abs(self.cost.model.by_class(self.run.gradients[0])[:, :-1]).max() < 1e-13)

    @property
    def is_a_difference(self) -> bool:
        """Does the first template look like its class's average, less the average of all?"""
        difference = self.mean(self.cost.y == self.label) - self.mean()
        return self.is_digits and np.corrcoef(self.first_step(len(self.order))[self.label], difference)[0, 1] > 0.9

    @property
    def training(self) -> str:
        return "bounces" if not only_falls(self.run) else "hollow" if self._zero_is_hollow() else ""

    def _zero_is_hollow(self) -> bool:
        zero = self.learned[0]
        return self.reads and np.abs(zero).argmax() in MIDDLE and bool(np.all(zero[[*MIDDLE]] < 0))

    @property
    def mistakes(self) -> list[tuple[int, int]]:
        """The first few tested rows that are wrong in the end, each with its guess."""
        guesses = self.cost.scores(self.run.points[-1], self.tested.x).argmax(axis=1)
        return [(int(row), int(guesses[row])) for row in np.flatnonzero(~self.right(-1))[:4]]

    @property
    def beats_guessing(self) -> bool:
        return bool(self.right(-1).sum() > self.tested.right_by_guessing()) and not self.is_level

    @property
    def reads(self) -> bool:
        return self.is_digits and bool(self.right(-1).mean() > 0.8)

    @property
    def strongest(self) -> tuple[int, int]:
        """The class and the column of the largest weight; of digits, the three's largest."""
        label = self.label if self.is_digits else int(self.learned.max(axis=1).argmax())
        return label, int(self.learned[label].argmax())

    @cached_property
    def right_once_slid(self) -> np.ndarray:
        return np.asarray(self.cost.scores(self.run.points[-1], slid(self.tested.x)).argmax(axis=1) == self.tested.y)

    @property
    def misread(self) -> int:
        """What the example is taken for, once it has slid."""
        return int(self.cost.model.scores(self.run.points[-1], slid(self.example)[None]).argmax())

    @property
    def is_fooled(self) -> bool:
        """Does sliding often fool it, as it does for the example, whose ink goes off the yellow and onto the blue?"""
        if not self.reads or self.right_once_slid.mean() > 0.6 or self.misread == self.label:
            return False
        change, is_yellow = (slid(self.example) - self.example) * self.learned[self.label], self.learned[self.label] > 0
        return bool(change @ is_yellow < 0 and change @ ~is_yellow < 0)

    @property
    def numbers(self) -> dict[str, str]:
        classes, columns = self.learned.shape
        return {
            "classes": count(classes),
            "columns": count(columns),
            "knobs": count(len(self.cost.names)),
            "even": brief(1 / classes, 2),
            "own_miss": brief(1 / classes - 1, 2),
            "total": count(self.tested.rows),
            "guessed": count(self.tested.right_by_guessing()),
            "first": count(self.right(1).sum()),
            "right": count(self.right(-1).sum()),
            "slid_right": count(self.right_once_slid.sum()) if self.is_digits else "",
            "heading": self.name_of(self.label),
        }

    def name_of(self, label: int) -> str:
        return shortened(self.classes[label], 30)

    def column_name(self, column: int) -> str:
        data = self.cost.data
        return columns_of(data)[0].name if len(data.x_names) == 1 else Column.of(data.x_names[column]).name


def slid(digits: Array) -> Array:
    """One pixel to the left."""
    return np.pad(digits.reshape(-1, 8)[:, 1:], ((0, 0), (0, 1))).reshape(digits.shape)
