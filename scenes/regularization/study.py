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
        shapes, influence = fits.plain.scaled(x[:, None]), fits.influence(0, drawn)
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

    def best_fit(self, penalty: float, moved: float = 0, shaken: float = 0) -> Array:
        """`moved` is the share of its move that the point has made, and `shaken` counts through the shakes."""
        fit, responses = _solved(self, penalty)
        return np.asarray(fit + _shares(moved, shaken) @ responses)

    @np.errstate(all="ignore")
    def curve(self, fit: Array) -> Array:
        return np.asarray(np.nan_to_num(self.shapes @ fit[:-1] + fit[-1]))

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

    def penalty_on(self, fit: Array) -> float:
        return float(self.tied.objective.cost(fit) - self.free.objective.cost(fit))

    def fresh_cost(self, fit: Array) -> float:
        return self._without_dust(self.fits.on_held_out.cost(fit)) if self.has_fresh else 0

    @np.errstate(all="ignore")
    def _without_dust(self, cost: Array) -> float:
        unit = unit_for(self.fits.training.cost_factor * self.size**2, 6)
        return float(np.round(cost / unit) * unit)

    def _fresh_at(self, penalty: float) -> float:
        return self.fresh_cost(self.best_fit(penalty))

    def largest_weight(self, penalty: float) -> float:
        return float(np.abs(self.best_fit(penalty)[:-1]).max())

    @property
    def wildest_weight(self) -> float:
        """Without springs, under any of the changes."""
        fit, responses = _solved(self, 0)
        return max(self.largest_weight(0), float(np.abs(fit + responses)[:, :-1].max()))

    @property
    def has_fresh(self) -> bool:
        return bool(self.fits.held_out.rows)

    @property
    def stiffest(self) -> float:
        return max(self.penalty, float(10 ** np.ceil(np.log10(100 * self.fits.training.rows))))

    @cached_property
    def chosen(self) -> float:
        """The λ that the fresh points like best."""
        return min(0, self.fits.best_penalty, self.stiffest, key=self._fresh_at) if self.has_fresh else self.penalty

    @property
    def is_exact(self) -> bool:
        return self.fits.model.degree + 1 == self.fits.training.rows

    @property
    def is_jumpy(self) -> bool:
        return self.gain(0) >= 2

    def is_steadied_by(self, penalty: float) -> bool:
        return self.is_jumpy and self.gain(penalty) < min(0.8, self.gain(0) / 4)

    @cached_property
    def lever(self) -> tuple[int, int, int] | None:
        """The rows of a close pair that has the moved point, and of the far end of a gap beside it, with the swing."""
        x = self.fits.training.x[:, 0]
        for rows in (self.drawn, self.drawn[::-1]) if self.is_exact and self.is_jumpy else ():
            for outer, inner, end in zip(rows, rows[1:], rows[2:], strict=False):
                has_the_swing = min(x[inner], x[end]) < self.x[self.far] < max(x[inner], x[end])
                is_close = abs(x[inner] - x[outer]) < abs(x[end] - x[inner]) / 4
                if has_the_swing and is_close and self.row in (outer, inner):
                    return outer, inner, end
        return None

    @cached_property
    def has_giants(self) -> bool:
        """Weighted shapes that dwarf the data, and nearly cancel."""
        w = self.best_fit(0)[:-1]
        is_cancelled = np.abs(self.shapes @ w.clip(0)).max() > 3 * np.abs(self.shapes @ w).max()
        return bool(is_cancelled and np.abs(self.shapes * w).max() > 3 * self.size)

    @property
    def do_the_weights_swing(self) -> bool:
        change = self.best_fit(0, 1) - self.best_fit(0)
        return self.has_giants and self.is_jumpy and np.abs(change).max() > 5 * abs(self.move)

    @property
    def do_they_collapse(self) -> bool:
        return self.has_giants and self.largest_weight(self.penalty) < self.largest_weight(0) / 4

    @property
    def is_a_bargain(self) -> bool:
        """Weak springs end the giants, whose penalty dwarfs the whole cost of the small weights."""
        giants, small = self.penalty_on(self.best_fit(0)), self.tied.objective.cost(self.best_fit(self.penalty))
        is_weak = self.penalty < 0.2 * self.fits.training.rows
        return bool(self.is_exact and self.do_they_collapse and is_weak and giants > 10 * small)

    @property
    def verdict(self) -> str:
        if self._fresh_at(0) <= 1.5 * self.training_cost(self.best_fit(0)):
            return "holds"
        of_bad_misses = self.fits.training.cost_factor * (0.2 * self.size) ** 2 / 2
        return "overfits" if self._fresh_at(0) > max(1.5 * self._fresh_at(self.chosen), of_bad_misses) else "unclear"

    @property
    def effect(self) -> str:
        """Of the penalty, on the fresh points' cost."""
        before, after = self._fresh_at(0), self._fresh_at(self.penalty)
        if self.is_a_bargain and after < before / 4:
            return "rescued"
        return "falls" if after < 0.9 * before else "rises" if after > 1.1 * before else "level"

    @property
    def has_a_valley(self) -> bool:
        return self._fresh_at(self.chosen) < 0.8 * min(self._fresh_at(0), self._fresh_at(self.stiffest))

    @property
    def shrinks_a_little(self) -> bool:
        return 0.8 < training_of(self.tied.objective).shrinkage(self.tied.alpha) < 1

    @property
    def numbers(self) -> dict[str, str]:
        degree = self.fits.model.degree
        return {
            "held": count(self.fits.held_out.rows),
            "degree": count(degree),
            "knobs": count(degree + 1),
            "times": brief(self.gain(0), 2),
            "penalty": exact(self.penalty),
            "chosen": exact(self.chosen),
            "trained": brief(self.training_cost(self.best_fit(0)), 2),
            "before": brief(self._fresh_at(0), 2),
            "after": brief(self._fresh_at(self.penalty), 2),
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
    influence = study.fits.influence(penalty, np.arange(study.fits.training.rows))
    return study.fits.cost(penalty).only_minimum(), study.changes @ influence
