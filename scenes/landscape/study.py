"""The runs, what they show, and which parts of the argument hold for them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.narration import findings
from gdclips.narration.numbers import brief, unit_for
from gdclips.stage import Region, padded
from gdmath import Outcome, Trajectory
from gdmath.judging.paths import has_left_its_valley, where_they_end
from gdmath.judging.valleys import Relation
from gdmath.objective import Array

from .experiment import MISFIT, Params, Rain

RIDGE = 0.17
"""The w that parts the two valleys of the bump's cost, at any positive b."""
_FLOOR = (-4.6, 4.6), (0, 1.4)
_WIDEST_FLOOR = (-6, 6), (-0.9, 2.1)


@dataclass(frozen=True)
class Tilt:
    """The ground within `reach` of the first start, where it is as good as a plane."""

    gradient: Array
    reach: float

    @classmethod
    @np.errstate(all="ignore")
    def under(cls, run: Trajectory, size: float) -> "Tilt | None":
        """Nothing on level ground, or at a crease, which no magnification flattens."""
        gradient, angles = run.gradients[0], np.linspace(0, 2 * np.pi, 16, endpoint=False)
        ways = np.c_[np.cos(angles), np.sin(angles)]
        for reach in size * np.geomspace(1e-2, 1e-7, 11):
            rates = (run.objective.cost(run.points[0] + reach * ways) - run.costs[0]) / reach
            if np.abs(rates - ways @ gradient).max() < 0.02 * np.hypot(*gradient):
                return cls(gradient, float(reach))
        return None

    @property
    def steepest(self) -> float:
        return float(np.hypot(*self.gradient))

    @property
    def uphill(self) -> Array:
        return self.gradient / self.steepest

    def rounded(self, rate: float) -> float:
        """All rates are compared, so they are given to the same place."""
        unit = unit_for(0.3 * self.steepest, 2)
        return round(rate / unit) * unit

    def written(self, rate: float) -> str:
        return brief(self.rounded(rate)) if self.is_mixed else brief(rate, 2)

    @property
    def drops(self) -> list[str]:
        """Along w and along b."""
        return [self.written(abs(slope)) for slope in self.gradient]

    @property
    def is_mixed(self) -> bool:
        """Whether the best direction beats the steeper knob by enough to see."""
        return bool(np.abs(self.uphill).max() < 0.96)

    @property
    def steeper(self) -> int:
        return int(np.abs(self.gradient).argmax())

    @property
    def contest(self) -> str:
        return "even" if len(set(self.drops)) == 1 else ""


@dataclass(frozen=True)
class Study:
    runs: tuple[Trajectory, ...]
    region: Region
    has_a_model: bool
    """The cost is the bump's, and it starts among the data."""
    plays_every_step: bool

    @classmethod
    def of(cls, params: Params, runs: tuple[Trajectory, ...]) -> "Study":
        cost = runs[0].objective
        has_a_model = params.cost == MISFIT and all(_are_inside(Region(cost, *_FLOOR), run.points[0]) for run in runs)
        region = _floor_under(runs) if has_a_model else Region.of_paths(runs, 0.4)
        return cls(runs, region, has_a_model, params.steps is not None)

    @property
    def setting(self) -> str:
        return "model" if self.has_a_model else "formula"

    @cached_property
    def tilt(self) -> Tilt | None:
        return Tilt.under(self.runs[0], float(min(np.ptp(self.region.w), np.ptp(self.region.b))))

    @property
    def footing(self) -> str:
        if self.tilt:
            return "tile"
        return "rough" if self.runs[0].gradients[0].any() else "level"

    @cached_property
    def rain(self) -> Rain:
        return Rain(self.runs[0], *np.transpose([self.region.w, self.region.b]))

    @cached_property
    def relation(self) -> Relation:
        return where_they_end(*self.runs) if len(self.runs) == 2 else Relation.UNKNOWN

    def steps_in_view(self, run: Trajectory) -> int:
        return int(np.append(_are_inside(self.region, run.points[1:]), False).argmin())

    def leaves_the_view(self, run: Trajectory) -> bool:
        return self.steps_in_view(run) < run.moves

    def last_step(self, run: Trajectory) -> int:
        """That is played."""
        wanted = run.steps if self.plays_every_step else run.verdict.arrival or run.steps
        return min(wanted, self.steps_in_view(run))

    @property
    def first_step(self) -> tuple[str, ...]:
        run = self.runs[0]
        return findings.step_cases(run) if self.steps_in_view(run) or not run.steps else ("far",)

    @property
    def walks_on(self) -> bool:
        """Whether there is enough of a walk to talk over."""
        return self.last_step(self.runs[0]) > 3 and self.footing != "level"

    def descends(self, run: Trajectory) -> bool:
        """Does it go downhill all the way, in view, to the bottom of the valley where it began?"""
        arrives = run.outcome is Outcome.CONVERGES and not self.leaves_the_view(run)
        return arrives and _never_climbs(run) and not has_left_its_valley(run)

    def hump_of(self, run: Trajectory) -> str:
        if not (self.has_a_model and self.descends(run)):
            return ""
        return "tall" if run.points[-1, 0] < 0 else "short"

    @property
    def ends_in_the_clear(self) -> bool:
        """Whether the fog lifts during the first walk. One that goes astray needs the map's numbers to its end."""
        return self.walks_on and self.descends(self.runs[0])

    @property
    def steps_in_fog(self) -> int:
        return 2 if self.ends_in_the_clear else self.last_step(self.runs[0])

    @property
    def territories(self) -> str:
        """Empty if there are none to show."""
        if self.rain.case == "several" and self.are_divided and all(map(_never_climbs, self.rain.runs)):
            return "divided"
        return self.rain.case

    def ending(self, run: Trajectory) -> str:
        """Where this is empty, the shared sentence for its outcome is said."""
        if self.leaves_the_view(run):  # The shared sentences would quote costs and places that are not seen.
            has_climbed = np.nanmax(run.costs) > run.costs[0]
            return "flies" if run.outcome is Outcome.DIVERGES and has_climbed else "gone"
        if run is self.runs[0]:
            return self.hump_of(run) or ("bottom" if self.descends(run) else "")
        if self.is_trapped:
            return "trapped"
        return "" if self.relation is Relation.UNKNOWN else self.relation

    @property
    def is_trapped(self) -> bool:
        return [self.hump_of(run) for run in self.runs] == ["tall", "short"]

    @property
    def are_divided(self) -> bool:
        """Whether a ridge keeps the two runs apart."""
        return self.relation is Relation.APART and all(map(self.descends, self.runs))

    @property
    def glimpse(self) -> str:
        """What the short cut can say of the runs."""
        if len(self.runs) == 1:
            return "alone"
        return "apart" if self.are_divided else ""


def _floor_under(runs: tuple[Trajectory, ...]) -> Region:
    """The bump's usual floor, widened for the first swings of a run that overshoots it."""
    cost = runs[0].objective
    near = (
        run.points[np.logical_and.accumulate(_are_inside(Region(cost, *_WIDEST_FLOOR), run.points))] for run in runs
    )
    points = np.vstack(list(near))
    corners = np.vstack([np.transpose(_FLOOR), points - 0.02, points + 0.02])
    return Region(cost, padded(corners[:, 0], 0), padded(corners[:, 1], 0))


def _never_climbs(run: Trajectory) -> bool:
    return bool(np.all(np.diff(run.costs) <= 1e-9 * np.ptp(run.costs)))


def _are_inside(region: Region, points: Array) -> np.ndarray:
    return np.asarray((np.abs(region.shares(points) - 0.5) <= 0.5).all(axis=-1))
