"""What each learning rate does from one start on a curve, measured by trying them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

import numpy as np

from gdmath.choices import landing_alpha
from gdmath.descent import Trajectory
from gdmath.objective import Array, Objective
from gdmath.outcomes import Detail, Outcome
from gdmath.paths import has_left_its_valley
from gdmath.terrain import stability_limit
from gdmath.valleys import floor_round

_STEPS = 600
_NARROWEST = 0.03
"""As a share of the whole range. Narrower zones are lumped together."""


class Fate(StrEnum):
    SLIDES_IN = "slides_in"
    ZIGZAGS_IN = "zigzags_in"
    ELSEWHERE = "elsewhere"
    UNSETTLED = "unsettled"
    FLIES_OFF = "flies_off"
    MIXED = "mixed"


AT_HOME = (Fate.SLIDES_IN, Fate.ZIGZAGS_IN)


@dataclass(frozen=True)
class Zone:
    fate: Fate
    low: float
    high: float


def zones(runs: Sequence[Trajectory], minimum: Array, reaching: float = 0) -> list[Zone]:
    """From zero to half as far again as the first α that fails to settle at `minimum`, the runs' own valley.

    They also pass `reaching`, and no zone contradicts a run: one beyond the range counts as in the last.
    Empty if no α was found to settle, or none to fail.
    """
    cost, start = runs[0].objective, runs[0].points[0]
    own = [run.alpha for run in runs]
    limit = stability_limit(cost, minimum)
    if cost.is_quadratic:
        edges = 0, limit / 2, limit, 1.5 * limit
        return list(map(Zone, (*AT_HOME, Fate.FLIES_OFF), edges, edges[1:]))

    wide = np.union1d(landing_alpha(cost, start) * np.geomspace(0.02, 1000, 500), own)
    fails = ~np.isin(_fates(cost, start, minimum, wide), AT_HOME)
    if fails[0] or not fails.any():
        return []
    failing = wide[fails.argmax()]
    top = max(1.5 * failing, 1.1 * reaching, *(1.1 * alpha for alpha in own if alpha < 3 * failing))
    alphas = np.union1d(np.linspace(0, top, 301)[1:], [failing, *wide[wide < top]])
    found = _measured(cost, start, minimum, alphas)
    for run in runs:
        index = next((index for index, zone in enumerate(found) if run.alpha <= zone.high), -1)
        if found[index].fate not in _possible_fates(run):
            found[index] = replace(found[index], fate=Fate.MIXED)
    return _lumped(found, top)


def _measured(cost: Objective, start: Array, minimum: Array, alphas: Array) -> list[Zone]:
    fates = _fates(cost, start, minimum, alphas)
    changes = np.flatnonzero(fates[:-1] != fates[1:])
    low, high = alphas[changes], alphas[changes + 1]
    rows = np.arange(len(changes))
    for _ in range(2):
        tried = np.linspace(low, high, 17, axis=1)
        differs = _fates(cost, start, minimum, tried.ravel()).reshape(tried.shape) != fates[changes, None]
        first = np.maximum(differs.argmax(axis=1), 1)
        low, high = tried[rows, first - 1], tried[rows, first]
    limit = stability_limit(cost, minimum)
    edges = [0.0, *np.where(np.abs(low / limit - 1) < 2e-3, limit, low).tolist(), float(alphas[-1])]
    return list(map(Zone, map(Fate, fates[[0, *changes + 1]]), edges, edges[1:]))


@np.errstate(all="ignore")
def _fates(cost: Objective, start: Array, minimum: Array, alphas: Array) -> np.ndarray:
    path = np.full((_STEPS + 1, len(alphas), 1), start[0])
    for step in range(_STEPS):
        path[step + 1] = path[step] - alphas[:, None] * cost.gradient(path[step])
    w = path[..., 0]
    reach = abs(start[0] - minimum[0])
    gaps = w - w.clip(*floor_round(cost, minimum[0]))
    lately = np.abs(gaps[-200::2])
    is_closing = np.all(np.diff(lately, axis=0) < -1e-9 * lately[1:], axis=0) & (lately[-1] < reach)
    is_home = (is_closing | (lately[-1] < 1e-6 * reach)) & (alphas < stability_limit(cost, minimum))
    is_home &= _only_falls(cost, path[-1], minimum)
    crosses = np.any(gaps * np.sign(gaps[0]) < -1e-6 * reach, axis=0)

    nudge = 1e-4 * reach
    is_dip = (cost.gradient(path[-1] - nudge)[:, 0] < 0) & (cost.gradient(path[-1] + nudge)[:, 0] > 0)
    is_elsewhere = is_dip & (np.abs(w[-1] - w[-2]) < nudge) & (lately[-1] > 1e-2 * reach)
    drop = cost.cost(start) - cost.cost(minimum)
    has_flown = ~(np.abs(cost.cost(path[-1]) - cost.cost(start)) < 1e6 * drop)
    tests = is_home & ~crosses, is_home, has_flown, is_elsewhere
    return np.select(tests, (*AT_HOME, Fate.FLIES_OFF, Fate.ELSEWHERE), Fate.UNSETTLED)


def _only_falls(cost: Objective, points: Array, minimum: Array) -> np.ndarray:
    """From each point to the minimum, and steeply enough for a run to get anywhere."""
    on_the_way = np.linspace(points, minimum, 40)[:-1]
    is_downhill = np.all(cost.gradient(on_the_way) * (on_the_way - minimum) >= 0, axis=(0, 2))
    return np.asarray(is_downhill | np.isclose(points, minimum, rtol=1e-9, atol=0)[:, 0])


def _possible_fates(run: Trajectory) -> tuple[Fate, ...]:
    if run.outcome is Outcome.DIVERGES:
        return (Fate.FLIES_OFF,)
    if run.outcome in (Outcome.CYCLES, Outcome.STALLS, Outcome.DRIFTS):
        return (Fate.UNSETTLED,)
    if has_left_its_valley(run):
        return (Fate.ELSEWHERE,)
    return tuple(Fate) if run.verdict.detail is not Detail.NONE or run.outcome is Outcome.SLOW else AT_HOME


def _lumped(found: list[Zone], top: float) -> list[Zone]:
    """The zones that settle at home come first and stay as they are, since the tipping point is their end."""
    home = next((index for index, zone in enumerate(found) if zone.fate not in AT_HOME), len(found))
    if not 0 < home < len(found):
        return []
    rest = [
        replace(zone, fate=Fate.MIXED) if zone.high - zone.low < _NARROWEST * top else zone for zone in found[home:]
    ]
    groups = [list(group) for _, group in groupby([*found[:home], *rest], key=lambda zone: zone.fate)]
    return [Zone(group[0].fate, group[0].low, group[-1].high) for group in groups]
