"""At the bottom of a valley the slope is zero, so nothing moves, whatever α is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.inputs import params
from gdmath import Formula, Trajectory
from gdmath.objective import Array
from gdmath.studies import scenarios
from gdmath.studies.choices import steady_alpha
from gdmath.studies.crowds import Gathering, destinations, released, summits_between

TWO_VALLEYS = "w^4/4 - w^3/3 - 3w^2 + 18"
_STEPS = 200


@dataclass(frozen=True)
class Params(params.Parameters):
    alpha: tuple[float, ...] = params.alpha("A learning rate. By default, a small and a huge one.", most=3)
    start: params.Point | None = params.start("W", "The start. By default, exactly in the higher valley.")
    steps: int = params.steps(8)
    cost: str = params.curve(TWO_VALLEYS)

    def runs(self) -> scenarios.Runs:
        alphas = self.alpha or ((0.1, 3) if self.cost == TWO_VALLEYS and not self.start else ())
        return scenarios.at_local_minimum(Formula(self.cost), alphas, self.start, self.steps)


@dataclass(frozen=True)
class Release:
    """Balls let go all along a stretch of the curve, and one on each hilltop."""

    runs: list[Trajectory]
    on_hilltops: list[Trajectory]
    gathering: Gathering

    @classmethod
    def along(cls, first: Trajectory, starts: Array, minima: Sequence[float]) -> "Release":
        """With the lesson's own α, if that settles every ball without a jump."""
        cost, summits = first.objective, np.array(summits_between(first.objective, minima))
        gap = np.ptp(starts) / (2 * len(starts))
        starts = np.c_[[w for w in starts if np.all(np.abs(w - summits) > gap)]]
        runs = released(cost, first.alpha, starts, _STEPS)
        if not all(map(_slides_to_rest, runs)):
            runs = released(cost, steady_alpha(cost, [run.points[0] for run in runs], 0.5), starts, _STEPS)
        return cls(runs, released(cost, runs[0].alpha, summits.reshape(-1, 1), _STEPS), Gathering.of(runs))

    @property
    def homes(self) -> np.ndarray:
        """The index of the minimum at which each ball ends, or −1."""
        return self.gathering.index_of(np.array([run.landing(run.moves - 1) for run in self.runs]))

    @property
    def case(self) -> str:
        if min(self.homes) < 0:
            return ""
        return "one" if len(self.gathering.minima) == 1 else "several"

    def basins(self, w: Array) -> list[tuple[int, Array]]:
        """Each stretch of the curve over these w that leads to one minimum, with that minimum's index."""
        cost = self.runs[0].objective
        homes = self.gathering.index_of(destinations(cost, self.runs[0].alpha, w[:, None], _STEPS))
        cuts = np.flatnonzero((np.diff(homes) != 0) | (np.diff(w) > 4 * np.median(np.diff(w)))) + 1
        stretches = zip(homes[[0, *cuts]], np.split(np.c_[w, cost.cost(w[:, None])], cuts), strict=True)
        return [(int(home), points) for home, points in stretches if home >= 0 and len(points) > 3]

    def nudged(self, w: float, by: float) -> Trajectory | None:
        return next(iter(released(self.runs[0].objective, self.runs[0].alpha, np.array([[w + by]]), _STEPS)), None)


def _slides_to_rest(run: Trajectory) -> bool:
    slopes = np.abs(run.gradients[:, 0])
    is_lively = slopes[1:] > 1e-3 * slopes.max()
    turns_round = np.diff(np.sign(run.gradients[:, 0])) != 0
    return not (run.exit or is_lively[-1] or np.any(is_lively & turns_round))
