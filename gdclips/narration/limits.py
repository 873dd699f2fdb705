"""What can be said about the largest α that works, for runs that share a start on a curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import isclose, isfinite

from gdmath import Outcome, Trajectory, stability_limit, tipping_point
from gdmath.choices import landing_alpha, rounded
from gdmath.downhill import End, downhill
from gdmath.paths import has_left_its_valley
from gdmath.zones import AT_HOME, Zone, zones


class Kind(StrEnum):
    PARABOLA = "parabola"
    VALLEY = "valley"
    FLAT = "flat"
    START = "start"
    """From this start it fails below the valley's own limit."""
    MOVED = "moved"
    """The limit is that of another valley, in which a run ended."""
    CORNER = "corner"
    NONE = "none"
    UNKNOWN = "unknown"
    PARABOLA_STILL = "parabola_still"
    VALLEY_STILL = "valley_still"
    LEVEL = "level"
    NONE_STILL = "none_still"


@dataclass(frozen=True)
class Limit:
    kind: Kind
    run: Trajectory
    """The one that it is about."""
    alpha: float | None = None
    zones: Sequence[Zone] = ()

    @cached_property
    def tour(self) -> "Tour":
        return _tour_of(self)


@dataclass(frozen=True)
class Tour:
    """The values of α at which a slider from 0 to `top` is worth stopping."""

    top: float
    stops: tuple[float, float, float]
    """Where one hop lands, where it overshoots, and where it stops settling; or the nearest that the cost allows."""
    works: float
    fails: float
    """Just below the tipping point, and above it."""
    good: float
    edge: float
    """The tipping point, or where there is none, the last stop."""

    @property
    def halfway(self) -> float:
        """One that works, but would not on a cost twice as steep."""
        return rounded(0.645 * self.works, 2)

    @property
    def small(self) -> float:
        return rounded(self.stops[0] / 10)


def _tour_of(limit: Limit) -> Tour:
    landing = landing_alpha(limit.run.objective, limit.run.points[0])
    if not (limit.zones and limit.alpha):
        first, second, third, top = (rounded(share * landing, 3) for share in (1, 1.6, 2.4, 3))
        return Tour(top, (first, second, third), second, third, rounded(0.6 * first, 2), third)
    failing = next(zone for zone in limit.zones if zone.fate not in AT_HOME)
    edge, top = failing.low, limit.zones[-1].high
    first = rounded(landing, 3) if landing < 0.9 * edge else rounded(edge / 2, 2)
    is_exact = limit.kind in (Kind.PARABOLA, Kind.PARABOLA_STILL)
    third = edge if is_exact else rounded((edge + min(failing.high, 1.3 * edge)) / 2, 3)
    stops = first, rounded(first + 0.8 * (edge - first), 3), third
    works, fails = rounded(0.93 * limit.alpha, 3), rounded(min(1.08 * limit.alpha, top), 3)
    return Tour(top, stops, works, fails, rounded(0.6 * first, 2), limit.alpha)


def limit_of(runs: Sequence[Trajectory]) -> Limit:
    first = runs[0]
    below, tip = downhill(first.objective, first.points[0]), tipping_point(first.objective, first.points[0])
    if tip.kind == "corner":
        return Limit(Kind.CORNER, first)
    if first.outcome is Outcome.STATIONARY:
        kinds = {"parabola": Kind.PARABOLA_STILL, "valley": Kind.VALLEY_STILL, "flat": Kind.LEVEL}
        measured = zones(runs, below.point) if tip.kind == "parabola" else ()
        return Limit(kinds.get(tip.kind, Kind.NONE_STILL), first, tip.alpha, measured)
    if below.end in (End.FADES, End.NO_FLOOR):
        return Limit(Kind.NONE, first)
    if below.end is not End.MINIMUM or below.shelf is not None:
        return Limit(Kind.UNKNOWN, first)

    for run in filter(has_left_its_valley, runs):
        assert run.verdict.minimum is not None
        there = stability_limit(run.objective, run.verdict.minimum)
        if there and isfinite(there):
            return Limit(Kind.MOVED, run, there, zones(runs, below.point, reaching=there))
    if not (measured := zones(runs, below.point)):
        return Limit(Kind.VALLEY, first, tip.alpha) if tip.kind == "valley" else Limit(Kind.UNKNOWN, first)
    edge = next(zone.low for zone in measured if zone.fate not in AT_HOME)
    if tip.alpha and isclose(tip.alpha, edge, rel_tol=2e-3):
        return Limit(Kind(tip.kind), first, tip.alpha, measured)
    return Limit(Kind.START, first, edge, measured)
