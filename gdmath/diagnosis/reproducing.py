"""Finds the α with which an update best leads from each logged point to the next, and says how well it does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdmath.diagnosis.mistakes import PLAIN, Update, advance
from gdmath.diagnosis.recording import Series, rounding_of
from gdmath.judging.curvature import finite_hessian
from gdmath.objective import Array, Objective
from gdmath.studies.choices import rounded

_FIRST_MOVES, _LATER_MOVES = 16, 8
"""α is fitted to these. Then every move is checked."""
_LONGEST_MOVE = 1000
"""In steps, where each must be taken singly."""
_WORK_TO_FIT, _WORK_TO_CHECK = 5 * 10**4, 2 * 10**7
"""In steps × examples, likewise."""
_MOST_GROWTH = 1e4
"""Once one parameter has flown off so far, the arithmetic of the others is mostly its rounding."""
_AT_ONCE = 200_000
_ALLOWED = 2
"""Times the bound on rounding, since α is itself fitted to rounded numbers."""


class Moves:
    """From each logged point to the next, over one step or many."""

    def __init__(self, cost: Objective, points: Series) -> None:
        self.cost, self.points = cost, points
        self.tails, self.heads, self.counts = points.values[:-1], points.values[1:], np.diff(points.steps)
        self.rounding, is_single = rounding_of(points.values)
        self.sizes = np.maximum.accumulate(np.abs(points.values))[1:]
        """Of each parameter, at its largest so far."""
        travelled = np.maximum.accumulate(np.abs(self.heads - points.values[0]))
        self._arithmetic = 1e-5 * travelled + (1.2e-7 if is_single else 1e-13) * self.counts[:, None] * self.sizes
        self.sizes = self.sizes + 10 * self.rounding[1:]

        work = np.zeros(len(self.counts)) if cost.is_quadratic else self.counts * (cost.data.rows if cost.data else 1)
        largest = self.sizes.max(axis=1)
        has_digits = largest <= _MOST_GROWTH * largest[min(3, len(largest) - 1)]
        in_reach = np.flatnonzero((cost.is_quadratic | (self.counts <= _LONGEST_MOVE)) & has_digits)
        self.checked = in_reach[np.cumsum(work[in_reach]) <= _WORK_TO_CHECK]
        later = np.geomspace(_FIRST_MOVES, max(len(self.checked), _FIRST_MOVES), _LATER_MOVES).astype(int) - 1
        chosen = self.checked[np.union1d(np.arange(_FIRST_MOVES), later)[: len(self.checked)]]
        self.sample = chosen[np.cumsum(work[chosen]) <= _WORK_TO_FIT]

    def predicted(self, update: Update, alphas: Array, rows: np.ndarray) -> Array:
        return advance(self.cost, update, alphas, self.tails[rows], self.counts[rows])

    @np.errstate(all="ignore")
    def misses_and_bounds(self, update: Update, alpha: float, rows: np.ndarray) -> tuple[Array, Array]:
        """A tail's rounding is carried to the head by the update itself."""
        tails, size, rate = self.tails[rows], self.tails.shape[1], np.array([alpha])
        (heads,) = self.predicted(update, rate, rows)
        bounds = self.rounding[1:][rows] + self._arithmetic[rows]
        for index in range(size):
            nudged = tails + np.eye(size)[index] * (self.rounding[rows] + 1e-7 * np.abs(tails))
            bounds += np.abs(advance(self.cost, update, rate, nudged, self.counts[rows])[0] - heads)
        # A wild update would magnify the rounding until anything fitted.
        bounds = np.fmin(bounds, 0.1 * self.sizes[rows] + 5 * self.rounding[rows])
        return np.nan_to_num(heads - self.heads[rows], nan=np.inf), bounds


@dataclass(frozen=True, eq=False)
class Reproduction:
    moves: Moves
    update: Update
    alpha: float

    @cached_property
    def _on_the_sample(self) -> tuple[Array, Array]:
        return self.moves.misses_and_bounds(self.update, self.alpha, self.moves.sample)

    @cached_property
    @np.errstate(all="ignore")
    def excess(self) -> Array:
        """For each move of the sample, its worst miss over what rounding could explain."""
        misses, bounds = self._on_the_sample
        return np.asarray(np.abs(misses / bounds).max(axis=1) / _ALLOWED)

    @cached_property
    @np.errstate(all="ignore")
    def first_failure(self) -> int | None:
        """The first move that rounding cannot explain."""
        moves = self.moves
        failures = moves.sample[self.excess > 1]
        earlier = moves.checked[moves.checked < failures[0]] if failures.size else moves.checked
        rest = np.setdiff1d(earlier, moves.sample, assume_unique=True)
        for start in range(0, len(rest), at_once := _AT_ONCE // moves.tails.shape[1]):
            rows = rest[start : start + at_once]
            misses, bounds = moves.misses_and_bounds(self.update, self.alpha, rows)
            if (failed := rows[(np.abs(misses) > _ALLOWED * bounds).any(axis=1)]).size:
                return int(failed[0])
        return int(failures[0]) if failures.size else None

    @property
    def is_exact(self) -> bool:
        return bool(self.excess.max() <= 1) and self.first_failure is None

    @cached_property
    @np.errstate(all="ignore")
    def misses(self) -> Array:
        """On the sample, as shares of each parameter's size."""
        return np.asarray((self._on_the_sample[0] / self.moves.sizes[self.moves.sample]).clip(-1e6, 1e6))

    @property
    def misfit(self) -> float:
        return float(np.linalg.norm(self.misses))

    @property
    def share_unexplained(self) -> float:
        """Of the movement."""
        moves = self.moves
        movement = ((moves.heads - moves.tails) / moves.sizes)[moves.sample]
        return self.misfit / max(float(np.linalg.norm(movement)), 1e-300)

    @property
    def misses_by_chance(self) -> bool:
        """Noise jumps about from move to move. The misses of a rule that is only nearly right follow a pattern."""
        misses = self.misses[:_FIRST_MOVES]
        following = (misses[1:] * misses[:-1]).sum() / max((misses**2).sum(), 1e-300)
        return len(misses) >= 6 and -0.8 < following < 0.5

    def with_alpha(self, alpha: float) -> "Reproduction":
        return Reproduction(self.moves, self.update, alpha)

    def allows(self, alpha: float) -> bool:
        """Would that α reproduce the run as well?"""
        other = self.with_alpha(alpha)
        if self.excess.max() <= 1:
            return bool(other.excess.max() <= 1)
        return other.misfit**2 < self.misfit**2 * (1 + 12 / self.misses.size)

    @property
    def pins_its_alpha(self) -> bool:
        """A run that has arrived by its second row, or hardly moves, would do the same with other α."""
        return not any(self.allows(self.alpha * factor) for factor in (1.05, 1 / 1.05))

    def as_typed(self, factor: float = 1) -> tuple[float, int]:
        """α over `factor`, in the fewest digits that it allows; and their number."""
        digits = next((count for count in range(1, 7) if self.allows(rounded(self.alpha / factor, count) * factor)), 7)
        return rounded(self.alpha / factor, digits), digits


@np.errstate(all="ignore")
def reproductions(moves: Moves, update: Update = PLAIN) -> list[Reproduction]:
    """The best first. Over an even number of steps, two α can lead to the same points."""
    rows = moves.sample
    heads, sizes = moves.heads[rows], moves.sizes[rows]
    earlier = np.abs(moves.tails[rows]).max(axis=1) + moves.rounding[rows].max(axis=1)

    def misfit(alphas: Array) -> Array:
        reached = moves.predicted(update, alphas, rows)
        # Falling short of a run that explodes always misses by its whole size, so the powers of ten count too.
        powers = np.log((np.abs(reached).max(axis=-1) + earlier) / (np.abs(heads).max(axis=-1) + earlier))
        return np.asarray(np.log1p(((reached - heads) / sizes) ** 2).sum(axis=(1, 2)) + 1e-4 * (powers**2).sum(axis=1))

    ladder = _ladder(moves)
    heights = np.r_[np.inf, np.nan_to_num(misfit(ladder), nan=np.inf), np.inf]
    dips = np.flatnonzero((heights[1:-1] < heights[:-2]) & (heights[1:-1] <= heights[2:]))
    dips = dips[np.argsort(heights[dips + 1])][: 3 if moves.counts[rows].min() > 1 else 1]
    found = []
    for dip in dips if dips.size else [0]:
        low, high = ladder[max(dip - 1, 0)], ladder[min(dip + 1, len(ladder) - 1)]
        found.append(_refined(Reproduction(moves, update, _least(misfit, low, high))))
    return sorted(found, key=lambda each: (each.excess.max() > 1, each.misfit))


def _refined(rough: Reproduction) -> Reproduction:
    """With the most weight on the rows that have the most digits, if it then misses by no more than their rounding."""
    moves, rows = rough.moves, rough.moves.sample
    if rough.share_unexplained > 0.3 and rough.excess.max() > 3:
        return rough
    bounds = moves.misses_and_bounds(rough.update, rough.alpha, rows)[1]

    def misfit(alphas: Array) -> Array:
        misses = (moves.predicted(rough.update, alphas, rows) - moves.heads[rows]) / bounds
        return np.asarray((misses**4).sum(axis=(1, 2)))

    fine = rough.with_alpha(_least(misfit, rough.alpha / 1.03, rough.alpha * 1.03))
    return fine if fine.excess.max() <= 1 else rough


def _ladder(moves: Moves) -> Array:
    """Of α to try: round the size that the first moves suggest, and closely round the tipping point."""
    cost, rows = moves.cost, moves.sample[:3]
    lengths = np.abs(moves.heads - moves.tails)[rows].max(axis=1) / moves.counts[rows]
    guesses = lengths / np.abs(cost.gradient(moves.tails[rows])).max(axis=1)
    alphas = np.outer(guesses[np.isfinite(guesses) & (guesses > 0)][:1], np.geomspace(1e-3, 1e3, 49)).ravel()
    curvature = np.abs(np.linalg.eigvalsh(finite_hessian(cost, moves.points.values[moves.sample[-1] + 1]))).max()
    if curvature and moves.counts[rows].max() > 1:
        alphas = np.r_[alphas, np.r_[np.geomspace(1e-5, 1e3, 49), np.linspace(0.5, 2.5, 51)] / curvature]
    return np.unique(alphas) if alphas.size else np.geomspace(1e-9, 1e3, 97)


def _least(misfit: Callable[[Array], Array], low: float, high: float) -> float:
    while high / low > 1 + 1e-7:
        alphas = np.geomspace(low, high, 25)
        best = int(np.nan_to_num(misfit(alphas), nan=np.inf).argmin())
        low, high = alphas[max(best - 1, 0)], alphas[min(best + 1, len(alphas) - 1)]
    return float(np.sqrt(low) * np.sqrt(high))
