"""Every run and finding that the film shows, and how much of its argument holds for this cost."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gdclips.narration.findings import cases, of_cost, step_cases
from gdclips.narration.numbers import brief, exact
from gdmath import Outcome, Trajectory, minimum_below, tipping_point
from gdmath.judging.valleys import minima_of_curve
from gdmath.studies import scenarios
from gdmath.studies.choices import landing_alpha, rounded
from gdmath.studies.sweeps import varied

BOWL = "(w-4)^2"
STEPS = 12
"""Of a run on the dial."""
_CRAWL = 0.85
"""A run crawls if each step leaves more than this share of the slope."""
_NEARLY = 0.06
"""How far from a parabola's the slopes may be, over the whole reach of a runaway."""


@dataclass(frozen=True)
class Stops:
    """The values of α at which the dial stops."""

    first: float
    small: float
    good: float
    landing: float
    over: float
    edge: float
    past: float
    trial: float
    """It works, but would not in a valley twice as steep."""


@dataclass(frozen=True)
class Valley:
    """Where the slope is `curvature` times the gap: exactly, or nearly once we have gone in close."""

    bottom: float
    curvature: float
    start: float
    is_exact: bool
    is_close_up: bool
    stops: Stops

    @property
    def gap(self) -> float:
        return self.start - self.bottom

    @property
    def exactness(self) -> str:
        return "" if self.is_exact else "nearly"

    @property
    def share(self) -> str:
        """Of the gap, that the first α takes."""
        return "fifth" if self.is_exact and self.multiplier(self.stops.first) == 0.8 else ""

    def multiplier(self, alpha: float, steepness: float = 1) -> float:
        return round(1 - steepness * self.curvature * alpha, 9 if self.is_exact else 3) or 0.0

    @property
    def samples(self) -> tuple[float, ...]:
        """Three places, each nearer the bottom, and then one to its left."""
        shares = (1, 2 / 3, 1 / 3) if rounded(self.gap / 3) == round(self.gap / 3, 12) else (1, 0.5, 0.25)
        gaps = [rounded(share * self.gap, 3) for share in shares]
        return *(self.bottom + gap for gap in gaps), self.bottom - abs(gaps[1])


@dataclass(frozen=True)
class Study:
    runs: scenarios.Runs
    example: Trajectory
    """Its first step is the one that is worked out."""
    valley: Valley | None
    has_a_model: bool
    """Whether the cost is that of the line with one knob."""

    @classmethod
    def of(cls, runs: scenarios.Runs, is_ours: bool) -> "Study":
        first = runs[0]
        valley = _valley_of(runs)
        alpha = rounded(0.2 * landing_alpha(first.objective, first.points[0]))
        example = varied(first, valley.stops.first if valley and not valley.is_close_up else alpha, steps=STEPS)
        has_a_model = is_ours and valley is not None and 1 <= valley.gap <= 3.5 and valley.is_exact
        return cls(runs, example, valley, has_a_model)

    def run_at(self, alpha: float, start: float, steepness: float = 1) -> Trajectory:
        """The user's own, if it is one of those."""
        own = (
            run for run in self.runs if (run.alpha, self.start, 1) == (alpha, start, steepness) and run.steps > STEPS
        )
        return next(own, None) or varied(self.runs[0], alpha, (start,), STEPS, steepness)

    @property
    def count(self) -> str:
        return str(len(self.runs))

    @property
    def foot(self) -> float:
        """Of the slope below the start, as far as the opening follows it."""
        bottom = minimum_below(self.example.objective, self.example.points[0])
        return float((self.example.points[min(2, self.example.steps)] if bottom is None else bottom)[0])

    @property
    def climber(self) -> Trajectory:
        return next(run for run in self.runs if manner(run) == "climbs")

    def rank_of(self, run: Trajectory) -> tuple[str, ...]:
        number = self.runs.index(run) + 1
        if len(self.runs) == 1:
            return ()
        return (f"n{number}_last", f"n{number}") if run is self.runs[-1] else (f"n{number}",)

    def outcome_of(self, run: Trajectory) -> tuple[str, ...]:
        """A climb is the more striking after a run that did not climb. Of several valleys, none is "the" bottom."""
        is_a_surprise = any(manner(each) != "climbs" for each in self.runs[: self.runs.index(run)])
        case = f"briefly_{manner(run)}"
        if manner(run) in ("drops", "lands") and len(minima_of_curve(run.objective)) > 1:
            return f"{case}_in_one", case
        return (f"{case}_instead", case) if is_a_surprise else (case,)

    def is_over_at_once(self, run: Trajectory) -> bool:
        """Long before the finding about it has been said."""
        return not manner(run) and run.steps <= 2

    def has_shown(self, alpha: float) -> bool:
        """As a run that crawls."""
        return any(run.alpha == alpha and manner(run) == "crawls" for run in self.runs)

    @property
    def by_name(self) -> dict[str, Trajectory]:
        return {f"α = {exact(run.alpha)}": run for run in self.runs}

    @property
    def feel(self) -> str:
        """Of the slope at the start."""
        if self.can_count_the_slope:
            return "feel_up" if self.slope > 0 else "feel_counted"
        return "feel" if self.slope else "feel_flat"

    @property
    def start(self) -> float:
        return float(self.runs[0].points[0, 0])

    @property
    def slope(self) -> float:
        return float(self.example.gradients[0, 0])

    @property
    def can_count_the_slope(self) -> bool:
        """Whether one unit along w, and the slope laid out along w, both fit the picture."""
        valley = self.valley
        if not valley or valley.is_close_up:
            return False
        return 1.5 <= abs(valley.gap) <= 6 and 0.5 <= valley.curvature <= 2.5

    @property
    def puzzle(self) -> str:
        if len(self.runs) == 1:
            return "alone"
        return "climbs" if any(manner(run) == "climbs" for run in self.runs) else ""

    @property
    def first_step(self) -> str:
        return step_cases(self.example)[-1]

    @property
    def trend(self) -> str:
        """Of the runs' costs."""
        seen = set(map(of_cost, self.runs))
        if len(seen) == 1:
            return seen.pop()
        return "mixed_rising" if {"rises", "falls"} <= seen else "mixed"

    @property
    def obstacle(self) -> str:
        """Why there is no valley to argue about."""
        first = self.runs[0]
        if first.outcome is Outcome.STATIONARY:
            return "still"
        kind = tipping_point(first.objective, first.points[0]).kind
        return kind if kind in ("corner", "none") else ""

    @property
    def numbers(self) -> dict[str, str]:
        """As they are spoken."""
        found = {"slope": brief(self.slope), "size": brief(abs(self.slope)), "rate": exact(self.example.alpha)}
        found["step"] = brief(abs(self.example.alpha * self.slope))
        if not (valley := self.valley):
            return found
        stops, k = valley.stops, valley.curvature
        found |= {"k": exact(k), "double": exact(2 * k), "share": brief(k * stops.first)}
        found |= {name: exact(alpha) for name, alpha in vars(stops).items()}
        found |= {f"{name}_factor": brief(valley.multiplier(alpha)) for name, alpha in vars(stops).items()}
        found["doubled_factor"] = brief(valley.multiplier(stops.trial, 2))
        found["gap_1"] = brief(valley.gap)
        return found


def manner(run: Trajectory) -> str:
    """In a word, if what it does is plain. Otherwise it is left to the findings."""
    finding = cases(run)[0]
    if run.outcome is Outcome.DIVERGES and finding in ("diverges", "diverges_overflow") and run.steps:
        return "climbs" if np.all(np.diff(run.costs[:4]) > 0) else ""
    if finding == "slow":
        slopes = run.gradients[:, 0]
        if not np.all(slopes * slopes[0] > 0):
            return ""
        return "crawls" if not run.steps or slopes[1] / slopes[0] > _CRAWL else "walks"
    return {"converges": "drops", "converges_at_once": "lands", "overshoots": "zigzags"}.get(finding, "")


@np.errstate(all="ignore")
def _valley_of(runs: scenarios.Runs) -> Valley | None:
    cost, start = runs[0].objective, runs[0].points[0]
    found = minimum_below(cost, start)
    if found is None or runs[0].outcome is Outcome.STATIONARY:
        return None
    if tipping_point(cost, start).kind not in ("parabola", "valley"):
        return None
    bottom, true_curvature = float(found[0]), float(cost.hessian(found)[0, 0])
    curvature, gap = rounded(true_curvature, 3), float(start[0]) - bottom
    if not 1e-4 <= curvature <= 1e4:  # The film's sums would need powers of ten.
        return None

    def is_nearly_a_parabola(gap: float) -> bool:
        gaps = gap * np.array([-3, -2, -1, -0.3, 0.3, 1, 2, 3])
        return bool(np.all(np.abs(cost.gradient(bottom + gaps[:, None])[:, 0] / gaps / curvature - 1) < _NEARLY))

    is_close_up = not is_nearly_a_parabola(gap)
    if is_close_up:
        power = math.floor(math.log10(abs(gap)))
        nearer = (math.copysign(unit * 10.0**each, gap) for each in range(power, power - 5, -1) for unit in (3, 1))
        gap = next((each for each in nearer if abs(each) < abs(gap) and is_nearly_a_parabola(each)), 0)
    depth = float(cost.cost(found + gap) - cost.cost(found))
    if abs(gap) <= 1e-6 * abs(bottom) or not 1e-100 < abs(gap) < 1e100 or depth <= 1e-9 * abs(cost.cost(found)):
        return None
    is_exact = cost.is_quadratic and math.isclose(curvature, true_curvature) and len(exact(1 / curvature)) <= 6
    stops = _stops(curvature, is_exact, [run.alpha for run in runs])
    return Valley(bottom, curvature, bottom + gap if is_close_up else float(start[0]), is_exact, is_close_up, stops)


def _stops(curvature: float, is_exact: bool, alphas: list[float]) -> Stops:
    """The user's own α, wherever one does what that stop is there to show."""

    def stop(usual: float, suits: Callable[[float], bool] = lambda multiplier: False) -> float:
        return next((each for each in alphas if suits(1 - curvature * each)), rounded(usual / curvature, 2))

    landing, edge = (share / curvature if is_exact else rounded(share / curvature, 3) for share in (1, 2))
    return Stops(
        first=stop(0.2),
        small=stop(0.06, lambda multiplier: _CRAWL < multiplier <= 0.999),
        good=stop(0.6, lambda multiplier: 0.1 <= multiplier <= 0.7),
        landing=landing,
        over=stop(1.8, lambda multiplier: -0.93 <= multiplier <= -0.2),
        edge=edge,
        past=stop(2.2, lambda multiplier: -1.45 <= multiplier <= -1.08),
        trial=stop(1.2),
    )
