"""The best fit for any λ and for a moved point, and which parts of the argument hold."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gdclips.narration.numbers import brief, count, exact, unit_for
from gdmath import Outcome, Trajectory
from gdmath.models.training import training_of
from gdmath.objective import Array
from gdmath.studies import regularizing
from gdmath.studies.choices import rounded

_MOST_DRAWN = 200
SHAKES = 7
"""How many times all the points are moved at random."""


@dataclass(frozen=True, eq=False)
class Study:
    fits: regularizing.Study
    free: Trajectory
    tied: Trajectory
    """The runs without the penalty and with it."""
    penalty: float
    x: Array
    """Where curves are drawn."""
    shapes: Array
    """A column for each standardised power of `x`."""
    size: float
    """Of the data: the range of y."""
    drawn: np.ndarray
    """The training rows that are drawn, in order of x."""
    row: int
    """The one that sways the curve most. It is moved by `move`, and the curve swings farthest at x[far]."""
    move: float
    far: int

    @classmethod
    def of(cls, fits: regularizing.Study, runs: tuple[Trajectory, ...]) -> "Study":
        x, drawn = np.linspace(*fits.model.span, 161), fits.training.sample(_MOST_DRAWN)
        shapes, influence = fits.plain.scaled(x[:, None]), fits.influence(0, fits.inputs[drawn])
        sway = np.abs(influence[:, :-1] @ shapes.T + influence[:, -1:])
        index, far = map(int, np.unravel_index(sway.argmax(), sway.shape))
        size = float(np.ptp(fits.training.y)) or 1.0
        # The other way would undo some of the noise, and might happen to calm the curve.
        way = 1 if influence[index, :-1] @ fits.plain.only_minimum()[:-1] >= 0 else -1
        penalty, move = training_of(runs[-1].objective).penalty, way * rounded(0.1 * size)
        return cls(fits, runs[0], runs[-1], penalty, x, shapes, size, drawn, int(drawn[index]), move, far)

    @cached_property
    def changes(self) -> Array:
        """Of the training rows' y: the one point's move, and then each shake."""
        rows = self.fits.training.rows
        shakes = np.random.RandomState(12).uniform(-1, 1, (SHAKES, rows))
        return np.vstack([self.move * (np.arange(rows) == self.row), abs(self.move) * shakes])

    @cached_property
    def changed_inputs(self) -> Array:
        return np.asarray(self.changes @ self.fits.inputs)

    def best_fit(self, penalty: float, moved: float = 0, shaken: float = 0) -> Array:
        """`moved` is the share of its move that the point has made, and `shaken` counts through the shakes."""
        fit, responses = _solved(self, penalty)
        return np.asarray(fit + _shares(moved, shaken) @ responses)

    @np.errstate(all="ignore")
    def curve(self, fit: Array) -> Array:
        return np.asarray(np.nan_to_num(self.shapes @ fit[:-1] + fit[-1]))

    def sums(self, fit: Array) -> Array:
        """Two curves: the shapes with positive weights added up, and those with negative ones."""
        return np.array([self.shapes @ fit[:-1].clip(0), self.shapes @ fit[:-1].clip(None, 0)])

    def y(self, moved: float, shaken: float = 0) -> Array:
        """Of the training rows."""
        return np.asarray(self.fits.training.y + _shares(moved, shaken) @ self.changes)

    def gain(self, penalty: float) -> float:
        """The curve's greatest swing, over the point's move."""
        return float(np.abs(self.curve(_solved(self, penalty)[1][0]) / self.move).max())

    @np.errstate(all="ignore")
    def training_cost(self, fit: Array, y: Array | None = None) -> float:
        misses = self.fits.plain.x @ fit[:-1] + fit[-1] - (self.fits.training.y if y is None else y)
        return self._without_dust(self.fits.training.cost_factor * np.mean(misses**2) / 2)

    def validation_cost(self, fit: Array) -> float:
        return self._without_dust(self.fits.on_held_out.cost(fit)) if self.has_validation else 0

    @np.errstate(all="ignore")
    def _without_dust(self, cost: Array) -> float:
        unit = unit_for(self.fits.training.cost_factor * self.size**2, 6)
        return float(np.round(cost / unit) * unit)

    def _validation_at(self, penalty: float) -> float:
        return self.validation_cost(self.best_fit(penalty))

    def span_for(self, weight: float) -> tuple[float, float]:
        """Of an axis for weights up to this size."""
        reach = 1.15 * max(weight, 0.01 * self.size)
        return -reach, reach

    def largest_weight(self, penalty: float) -> float:
        return float(np.abs(self.best_fit(penalty)[:-1]).max())

    @property
    def has_validation(self) -> bool:
        return bool(self.fits.held_out.rows)

    @property
    def stiffest(self) -> float:
        return max(self.penalty, float(10 ** np.ceil(np.log10(100 * self.fits.training.rows))))

    @cached_property
    def chosen(self) -> float:
        """The λ with the lowest validation cost."""
        if not self.has_validation:
            return self.penalty
        return min(0, self.fits.best_penalty, self.stiffest, key=self._validation_at)

    @property
    def is_exact(self) -> bool:
        return self.fits.model.degree + 1 == self.fits.training.rows

    @property
    def is_jumpy(self) -> bool:
        return self.gain(0) >= 2

    def is_steadied_by(self, penalty: float) -> bool:
        return self.is_jumpy and self.gain(penalty) < min(0.8, self.gain(0) / 4)

    @cached_property
    def tallest(self) -> float:
        """The x of the training point at which the sums are largest."""
        x = self.fits.training.x[self.drawn, 0]
        return float(x[np.abs(np.interp(x, self.x, self.sums(self.best_fit(0))[0])).argmax()])

    @cached_property
    def gap(self) -> tuple[float, float]:
        """The stretch without training points in which the curve swings farthest."""
        x, far = self.fits.training.x[:, 0], self.x[self.far]
        return x[x < far].max(initial=self.x[0]), x[x > far].min(initial=self.x[-1])

    @cached_property
    def neighbour(self) -> int | None:
        """A row at which every shape is nearly as high as at the moved one, if the curve must hit both."""
        differences = np.abs(self.fits.plain.x - self.fits.plain.x[self.row]).max(axis=1)
        nearest = int(differences.argsort()[1])
        return nearest if self.is_exact and differences[nearest] < 0.3 else None

    def _cancels(self, fit: Array) -> bool:
        positive, negative = (np.interp(self.tallest, self.x, each) for each in self.sums(fit))
        return bool(abs(positive) > max(3 * self.size, 5 * abs(positive + negative)))

    @cached_property
    def has_large_weights(self) -> bool:
        """Weighted shapes that dwarf the data, and nearly cancel."""
        fit = self.best_fit(0)
        return self._cancels(fit) and bool(np.abs(self.shapes * fit[:-1]).max() > 3 * self.size)

    @property
    def do_the_weights_swing(self) -> bool:
        moved = self.best_fit(0, 1)
        is_far = np.abs(moved - self.best_fit(0)).max() > 5 * abs(self.move)
        return bool(self.has_large_weights and self.is_jumpy and is_far and self._cancels(moved))

    @property
    def are_weak_springs_enough(self) -> bool:
        """They end the large weights, and give up little of the fit."""
        flat, tied, free = (self.training_cost(self.best_fit(each)) for each in (self.stiffest, self.penalty, 0))
        is_weak = self.penalty < 0.2 * self.fits.training.rows and tied - free < 0.1 * flat
        return self.has_large_weights and is_weak and self.largest_weight(self.penalty) < self.largest_weight(0) / 4

    @property
    def verdict(self) -> str:
        cost = self._validation_at(0)
        if cost <= 1.5 * self.training_cost(self.best_fit(0)):
            return "holds"
        of_bad_misses = self.fits.training.cost_factor * (0.2 * self.size) ** 2 / 2
        return "overfits" if cost > max(1.5 * self._validation_at(self.chosen), of_bad_misses) else "unclear"

    @property
    def effect(self) -> str:
        """Of the penalty, on the validation points' cost."""
        before, after = self._validation_at(0), self._validation_at(self.penalty)
        if self.are_weak_springs_enough and self.is_exact and after < before / 4:
            return "rescued"
        return "falls" if after < 0.9 * before else "rises" if after > 1.1 * before else "level"

    @property
    def has_a_valley(self) -> bool:
        return self._validation_at(self.chosen) < 0.8 * min(self._validation_at(0), self._validation_at(self.stiffest))

    @property
    def shrinks_a_little(self) -> bool:
        return 0.8 < training_of(self.tied.objective).shrinkage(self.tied.alpha) < 1

    @property
    def numbers(self) -> dict[str, str]:
        degree = self.fits.model.degree
        return {
            "held": count(self.fits.held_out.rows),
            "degree": count(degree),
            "parameters": count(degree + 1),
            "times": brief(self.gain(0), 2),
            "penalty": exact(self.penalty),
            "chosen": exact(self.chosen),
            "trained": brief(self.training_cost(self.best_fit(0)), 2),
            "before": brief(self._validation_at(0), 2),
            "after": brief(self._validation_at(self.penalty), 2),
        }


def fate(run: Trajectory) -> str:
    if run.outcome in (Outcome.DIVERGES, Outcome.CYCLES):
        return "unstable"
    return "arrived" if run.has_arrived or run.outcome is Outcome.STATIONARY else "unfinished"


def _shares(moved: float, shaken: float) -> Array:
    """Of each change. One shake gives way to the next, and after the last the points are back at rest."""
    return np.append(moved, np.maximum(1 - np.abs(shaken - np.arange(1, SHAKES + 1)), 0))


@lru_cache(maxsize=1024)
def _solved(study: Study, penalty: float) -> tuple[Array, Array]:
    """The best fit, and how far each change moves it."""
    return study.fits.best_fit(penalty), study.fits.influence(penalty, study.changed_inputs)
