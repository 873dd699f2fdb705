"""Examples to learn from."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from gdmath.objective import Array, frozen


class Convention(StrEnum):
    """How the squared errors of m examples make one cost."""

    HALF_MEAN = "half_mean"
    MEAN = "mean"
    HALF_SUM = "half_sum"
    SUM = "sum"

    @property
    def is_halved(self) -> bool:
        return self.startswith("half")

    @property
    def is_averaged(self) -> bool:
        return self.endswith("mean")


@dataclass(frozen=True, eq=False)
class Dataset:
    """m examples: `x` has a column for each feature, `y` holds the targets."""

    x: Array
    y: Array
    x_names: tuple[str, ...] = ("x",)
    y_name: str = "y"
    builtin: str = ""
    """Which of our own sets this is; empty for the user's data."""
    convention: Convention = Convention.HALF_MEAN
    """It travels with the examples, so that all costs made from them agree."""
    classes: tuple[str, ...] = ("0", "1")
    """What labels of 0, 1 and so on stand for."""
    dates: tuple[int, ...] = ()
    """The columns of x that hold dates, as years with a fraction."""
    spoken_names: tuple[str, str] = ("", "")
    """For x and y, where their headers would not do."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "y", frozen(self.y))
        object.__setattr__(
            self, "x", frozen(np.reshape(self.x, (len(self.y), -1 if len(self.y) else len(self.x_names))))
        )

    @property
    def rows(self) -> int:
        return len(self.y)

    @property
    def cost_factor(self) -> int:
        """Its cost, over half the mean of the squares."""
        return (1 if self.convention.is_halved else 2) * (1 if self.convention.is_averaged else self.rows)

    @property
    def commonest_label(self) -> int:
        return int(np.bincount(self.y.astype(int)).argmax())

    def right_by_guessing(self, label: int | None = None) -> int:
        """The rows that one constant guess gets right, by default the commonest label: what a classifier must beat."""
        return int(np.count_nonzero(self.y == (self.commonest_label if label is None else label)))

    def only(self, rows: np.ndarray) -> "Dataset":
        return replace(self, x=self.x[rows], y=self.y[rows])

    def sample(self, most: int) -> np.ndarray:
        """Up to `most` rows to draw, the same ones every time, in order of x."""
        chosen = np.random.default_rng(0).permutation(self.rows)[:most]
        return chosen[np.argsort(self.x[chosen, 0], kind="stable")]


def two_houses() -> Dataset:
    """The smallest regression there is, and one whose descent has been published digit by digit."""
    return Dataset(np.array([1.0, 2.0]), np.array([300.0, 500.0]), builtin="two_houses")


def synthetic_houses() -> Dataset:
    """Thirty invented houses: size in thousands of square feet, price in thousands of dollars."""
    # RandomState's stream is fixed for all time; default_rng's may change between numpy versions.
    random = np.random.RandomState(11)
    size = np.round(np.linspace(0.6, 3.4, 30) + random.uniform(-0.08, 0.08, 30), 2)
    price = np.round(140 * size + 110 + random.normal(0, 38, 30))
    return Dataset(size, price, builtin="synthetic_houses")


def houses_in_square_feet() -> Dataset:
    """The synthetic houses as an agent would list them: sizes in the thousands."""
    houses = synthetic_houses()
    return Dataset(np.round(1000 * houses.x), houses.y, builtin="square_feet")


def island() -> Dataset:
    """Twenty invented examples of one class, ringed by thirty of the other."""
    random = np.random.RandomState(1)
    is_inside = np.arange(50) < 20
    radii = np.where(is_inside, 0.9 * np.sqrt(np.arange(0.5, 50) / 20), random.uniform(1.9, 2.5, 50))
    angles = np.where(is_inside, 2.4, 2 * np.pi / 30) * np.arange(50)
    x = np.round(radii[:, None] * np.c_[np.cos(angles), np.sin(angles)], 2)
    return Dataset(x, is_inside.astype(float), ("x₁", "x₂"), builtin="island")
