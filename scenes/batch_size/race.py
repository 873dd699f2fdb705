"""The full batch and its rivals, from one start with one α, and what can be said of their walk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gdmath import Plain, Trajectory, descend
from gdmath.models.regression import SquaredError, line_of
from gdmath.objective import Array
from gdmath.studies.batches import a_few, batch_size, line_above, steady_alpha

TAIL = 40
"""The steps for which the walkers are watched once the full batch is at rest."""
_PATIENCE = 3000
_NEAR = 0.1
"""Of the start's distance from the bottom."""


def length(ways: Array) -> Array:
    return np.asarray(np.hypot(ways[..., 0], ways[..., 1]))


def typical(ways: Array) -> float:
    """The root of their mean squared length."""
    return float(np.sqrt(np.mean(length(ways) ** 2)))


def error_share(size: int, rows: int) -> float:
    """A batch's typical error, over a single example's. No example is drawn twice, so it beats 1/√size."""
    return float(np.sqrt((rows - size) / (rows - 1) / size))


def fits_exactly(cost: SquaredError) -> bool:
    y = cost.data.y
    misses = cost.predict(cost.only_minimum(), cost.data.x) - y
    return bool(np.abs(misses).max() <= 1e-6 * np.ptp(y) + 1e-14 * np.abs(y).max())


@dataclass(frozen=True)
class Race:
    walkers: tuple[Trajectory, ...]
    """The full batch, and then its rivals, from the largest batch to the smallest."""
    seed: int
    shown: int
    """The steps of the race itself. The walkers go on for longer."""
    rest: int | None
    """The step from which the full batch lies still, even in close-up."""
    trouble: str
    """Why the film's argument cannot be made of it, if it cannot."""

    @classmethod
    def of(cls, runs: Sequence[Trajectory], are_sizes_given: bool, steps: int | None) -> Self:
        cost = line_of(runs[0].objective)
        given = {batch_size(run) for run in runs if run.optimizer.is_noisy and are_sizes_given}
        sizes = sorted(given or {a_few(cost.data.rows)}, reverse=True)
        seed = max(getattr(run.optimizer, "seed", 0) for run in runs)
        return cls._between(cost, sizes, runs[0].alpha, runs[0].points[0], seed, steps)

    def made_safe(self) -> Self:
        """The same batch sizes, with the scaling, the α and the start that suit the examples."""
        cost, sizes = SquaredError(self.cost.data, standardise=True), [batch_size(run) for run in self.walkers[1:]]
        return self._between(cost, sizes, steady_alpha(cost, sizes[-1]), line_above(cost.data), self.seed, None)

    @classmethod
    @np.errstate(all="ignore")
    def _between(
        cls, cost: SquaredError, sizes: list[int], alpha: float, start: Array, seed: int, steps: int | None
    ) -> Self:
        bottom, rows = cost.only_minimum(), cost.data.rows
        gaps = _gaps(cost, alpha, start, max(steps or 0, _PATIENCE))
        kick = alpha * typical(cost.gradients_by_example(bottom, np.arange(rows))) * error_share(sizes[0], rows)
        rest = _first(gaps <= (1e-3 * gaps[0] if fits_exactly(cost) else min(0.1 * kick, 0.01 * gaps[0])))
        shown = steps or (30 if rest is None else (_first(gaps <= _NEAR * gaps[0]) or 0) + 3)
        rules = [Plain(alpha), *(Plain(alpha).in_batches(cost, size, seed) for size in sizes)]
        walkers = tuple(descend(cost, rule, start, max(shown, rest or 0) + TAIL) for rule in rules)

        away = [length(run.points - bottom) for run in walkers]
        too_far = 2 * max(gaps[0], cost.data.y.std())
        thrown = min(_first(each > too_far) or np.inf for each in away)
        trouble = ""
        if cost.cost(start) <= 2 * cost.cost(bottom) or not gaps[0]:
            trouble = "near"
        elif thrown <= shown:
            trouble = "thrown"
        elif rest is None:
            trouble = "slow"
        elif thrown < np.inf or max(each[-TAIL:].mean() for each in away) > 0.4 * gaps[0]:
            trouble = "wild"
        return cls(walkers, seed, int(min(shown, thrown, *(run.steps for run in walkers))), rest, trouble)

    @property
    def full(self) -> Trajectory:
        return self.walkers[0]

    @property
    def cost(self) -> SquaredError:
        return line_of(self.full.objective)

    @property
    def down(self) -> int:
        """The steps in which the full batch gets near the bottom."""
        gaps = length(self.full.points - self.cost.only_minimum())
        return _first(gaps <= _NEAR * gaps[0]) or self.shown

    @property
    def finish(self) -> str:
        """How the race stands when it is stopped."""
        bottom = self.cost.only_minimum()
        gaps = [length(run.points[: self.shown + 1] - bottom) for run in self.walkers]
        full, *rivals = (_first(each <= _NEAR * each[0]) for each in gaps)
        if full is None:
            return "under_way"
        is_level = all(each is not None and abs(each - full) <= max(0.3 * full, 2) for each in rivals)
        is_smooth = self.full.alpha * np.linalg.eigvalsh(self.cost.hessian(bottom))[-1] <= 1
        return "keeps_up" if is_level and is_smooth else "otherwise"


def _gaps(cost: SquaredError, alpha: float, start: Array, steps: int) -> Array:
    """The full batch's distance from the bottom at each step, in closed form."""
    curvatures, axes = np.linalg.eigh(cost.hessian(start))
    kept = (1 - alpha * curvatures) ** np.arange(steps + 1)[:, None]
    return length(kept * ((start - cost.only_minimum()) @ axes))


def _first(holds: np.ndarray) -> int | None:
    return int(holds.argmax()) if holds.any() else None
