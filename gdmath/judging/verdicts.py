"""What became of a run. It is followed past its last step, and nothing is claimed without evidence.

Each finding below returns a verdict if it sees its evidence, and otherwise None. If none does,
the run is followed further, and in the end is called undecided.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gdmath.descent.record import Record
from gdmath.judging import convergence_tests
from gdmath.judging.convergence_tests import quarters, sizes
from gdmath.judging.curvature import finite_hessian, kind_of_level_point, stability_limit
from gdmath.judging.gradient_flow import Downhill, End, downhill, minimum_below
from gdmath.judging.outcomes import ARRIVED, Detail, Outcome, Verdict, share_remaining, step_of_entry
from gdmath.judging.progress import by_progress
from gdmath.judging.valleys import Relation, relation
from gdmath.objective import Array

HORIZONS = (400, 2000, 30_000)
"""The further steps after which the evidence is weighed."""

_ROUNDING = 1e-11
_SOON = 60
_REST = 20
_NOISY_HORIZON = 600


@dataclass(frozen=True, eq=False)
class _Watch:
    run: Record
    longer: Record
    """The same run, carried on."""

    @property
    def future(self) -> Array:
        return self.longer.points[self.run.steps :]

    @property
    def future_costs(self) -> Array:
        return self.longer.costs[self.run.steps :]

    @property
    def is_long_enough(self) -> bool:
        return len(self.future) > self.run.optimizer.patience

    @cached_property
    def below(self) -> Downhill:
        """From the last recorded point."""
        return downhill(self.run.objective, self.run.points[-1], self.run.points[0])

    @cached_property
    def ahead(self) -> Downhill:
        """From the last point watched."""
        return downhill(self.run.objective, self.longer.points[-1], self.run.points[0])

    @cached_property
    def minimum(self) -> Array | None:
        return self.below.point if self.below.end is End.MINIMUM else None

    @cached_property
    def travelled(self) -> float:
        return float(sizes(self.run.points - self.run.points[0]).max())

    @cached_property
    def has_only_fallen(self) -> bool:
        """So far, without a bounce or a jump across a valley's bottom."""
        run = self.run
        return convergence_tests.never_rises(run.costs) and not convergence_tests.reversals(run.gradients[-2:]).any()


@np.errstate(all="ignore")
def judge(run: Record) -> Verdict:
    if not run.objective.is_charted:
        return by_progress(run)
    if not run.directions.any():
        kind = Detail(kind_of_level_point(run.objective, run.points[0]))
        if kind is Detail.MINIMUM:
            return Verdict(Outcome.STATIONARY, kind, run.points[0], arrival=0)
        return Verdict(Outcome.STATIONARY, kind)
    if run.exit:
        return Verdict(Outcome.DIVERGES, Detail.DOWNHILL if _plunges(run) else Detail(run.exit.reason))
    if run.optimizer.is_noisy:
        return _amid_noise(run)

    longer = run
    for horizon in HORIZONS:
        longer = longer.extended(run.steps + horizon - longer.steps)
        watch = _Watch(run, longer)
        findings = [_breaks_down] if longer.exit else _FINDINGS
        for finding in findings:
            if verdict := finding(watch):
                return replace(verdict, watched=longer.steps - run.steps)
        if longer.exit or horizon > run.objective.affordable_steps:
            break
    watched = longer.steps - run.steps
    if _cannot_settle(watch):
        return Verdict(Outcome.CYCLES, Detail.ERRATIC, watch.minimum, watched=watched)
    return Verdict(Outcome.SLOW, Detail.UNDECIDED, watch.minimum, watched=watched)


def _cannot_settle(watch: _Watch) -> bool:
    """A model's one minimum may throw it out, and its cost keep jumping, while one parameter still drifts."""
    run = watch.run
    if watch.minimum is None or not (run.objective.is_convex and run.optimizer.is_plain):
        return False
    return convergence_tests.keeps_rising(watch.future_costs) and run.alpha > stability_limit(
        run.objective, watch.minimum
    )


def _plunges(run: Record) -> bool:
    """Did it overflow on its way down?"""
    if run.exit is None or run.exit.reason != "overflow":
        return False
    last_costs = np.append(run.costs[-3:], run.objective.cost(run.exit.point))
    last_costs = last_costs[~np.isnan(last_costs)]
    return bool(last_costs[-1] < min(run.costs[0], -1e30) and np.all(np.diff(last_costs) < 0))


def _breaks_down(watch: _Watch) -> Verdict | None:
    """It overflows or leaves the domain later on. After a long wander, rounding may have decided that."""
    run, longer = watch.run, watch.longer
    assert longer.exit
    costs = watch.future_costs
    distances = sizes(watch.future - run.points[0])
    is_direct = len(costs) <= _SOON or convergence_tests.never_rises(costs)
    if not (is_direct or (convergence_tests.grows_steadily(distances, 1) and _breaks_down_when_nudged(longer))):
        return None
    if longer.exit.reason == "domain":
        return Verdict(Outcome.DIVERGES, Detail.DOMAIN, forecast=longer.moves)
    if _plunges(longer) and _is_going_down(watch):
        return Verdict(Outcome.DIVERGES, Detail.DOWNHILL)
    return _flies_off(run)


def _breaks_down_when_nudged(run: Record) -> bool:
    """Within a step of the same time. Otherwise it is chaos, and rounding decides the ending."""
    nudged = run.restarted(run.points[0] * (1 + 1e-12), run.steps + 2)
    return bool(nudged.exit) and nudged.steps >= run.steps - 1


def _flies_off(run: Record) -> Verdict:
    return Verdict(Outcome.DIVERGES, minimum=minimum_below(run.objective, run.points[0]))


def _is_going_down(watch: _Watch) -> bool:
    """Already, in the steps recorded, and with no valley in its way."""
    costs = watch.run.costs
    return bool(costs[-1] <= costs[-2:][0] and costs[-1] <= costs[0]) and watch.minimum is None


def _on_a_quadratic(watch: _Watch) -> Verdict | None:
    """Along each axis of a bowl, plain descent multiplies the gap by 1 − α × curvature: nothing is in doubt."""
    run, minimum = watch.run, watch.minimum
    if not (run.objective.is_quadratic and run.optimizer.is_plain) or minimum is None:
        return None
    curvatures, axes = np.linalg.eigh(run.objective.hessian(minimum))
    gaps = np.abs((watch.future[-1] - minimum) @ axes)
    has_a_gap = gaps > 1e-14 * np.abs([minimum, watch.future[-1]]).max()
    pull = run.alpha * curvatures[has_a_gap].max(initial=0)
    if pull > 2 * (1 + _ROUNDING):
        return Verdict(Outcome.DIVERGES, minimum=minimum)
    if pull > 2 * (1 - _ROUNDING):
        return Verdict(Outcome.CYCLES, minimum=minimum)
    return _closing_in(watch, minimum, share_remaining(run.objective, watch.longer.points, minimum))


def _settles(watch: _Watch) -> Verdict | None:
    run, longer = watch.run, watch.longer
    if watch.ahead.end is not End.MINIMUM or not watch.is_long_enough:
        return None
    minimum = watch.ahead.point
    remaining = share_remaining(run.objective, longer.points, minimum)
    remaining[1:][_is_on_the_floor(longer, minimum)[1:]] = 0
    _, second, third, last = (each.max() for each in quarters(remaining[run.steps :]))
    is_stable = run.optimizer.is_plain and run.alpha < stability_limit(run.objective, minimum)
    is_inside = max(third, last) <= ARRIVED
    if last <= 0.5 * ARRIVED or last < third <= second:
        stays = is_inside and (
            convergence_tests.is_not_speeding_up(watch.future) or last <= min(0.5 * ARRIVED, 1.2 * third)
        )
    else:
        stays = is_inside and convergence_tests.repeats(watch.future)
    # Below the limit on α, a run may still be closing in on a wider bounce rather than on the minimum.
    dies_down = is_stable and np.log(third / last) > 0.9 * np.log(second / third) > 1e-9
    if remaining[run.steps :].max() > 1.5 * ARRIVED and _bursts_out(watch):
        return None
    if not (stays or dies_down):
        return None
    verdict = _closing_in(watch, minimum, remaining)
    is_there = remaining[: run.steps + 1] <= ARRIVED
    if verdict and _stays_by_luck(longer, last):
        verdict = replace(verdict, detail=Detail.ROUNDING) if verdict.arrival else replace(verdict, forecast=None)
    elif verdict and verdict.forecast and not _can_be_forecast(longer, minimum, remaining):
        verdict = replace(verdict, forecast=None)
    if stays and is_there.any() and convergence_tests.keeps_bouncing(watch.future, slack=0.02):
        verdict = verdict if verdict and verdict.arrival else Verdict(Outcome.CYCLES, minimum=minimum)
        jitter = float(np.ptp(quarters(watch.future)[-1], axis=0).max() / 2)
        return replace(verdict, reached=int(is_there.argmax()), jitter=jitter)
    return verdict


def _can_be_forecast(run: Record, minimum: Array, remaining: Array) -> bool:
    """Rounding may decide how wide a burst from rest is, and when a long spell of bouncing stops."""
    has_rested = np.logical_or.accumulate(remaining < 1e-4 * ARRIVED)
    if run.optimizer.rescales and remaining[has_rested].max(initial=0) > 0.25 * ARRIVED:
        return False
    step = step_of_entry(remaining)
    if step <= _SOON or convergence_tests.never_rises(run.costs):
        return True
    nudged = run.restarted(run.points[0] * (1 + 1e-12), run.steps)
    return abs(step_of_entry(share_remaining(run.objective, nudged.points, minimum)) - step) <= 0.005 * step


def _stays_by_luck(run: Record, remaining: float) -> bool:
    """A rule that rescales its slopes blows up the least trace of one.

    So rounding decides whether it finds a slope of exactly zero to rest on, and how far its first burst goes.
    """
    has_vanished = np.any(run.gradients.any(axis=0) & (run.gradients[-1] == 0))
    is_curved = np.nan_to_num(run.objective.hessian(run.points[-1])).any()
    return run.optimizer.rescales and bool((has_vanished and is_curved) or remaining > 0.15 * ARRIVED)


def _is_on_the_floor(run: Record, minimum: Array) -> np.ndarray:
    """Anywhere on a level floor is as good as the spot where the run ends."""
    is_as_low = np.isclose(run.costs, run.objective.cost(minimum), rtol=1e-12, atol=0)
    return np.asarray(run.objective.is_piecewise & is_as_low & ~run.gradients.any(axis=1))


def _closing_in(watch: _Watch, minimum: Array, remaining: Array) -> Verdict | None:
    """For a run that is known to end at `minimum`: what it has done so far."""
    run, gaps = watch.run, watch.longer.points - minimum
    entry = step_of_entry(remaining)
    crossings = convergence_tests.reversals(gaps[: entry + 1]) & (remaining[1 : entry + 1] > 0)
    swings = np.count_nonzero(crossings) >= 2
    if entry <= run.steps:
        return Verdict(Outcome.OVERSHOOTS if swings else Outcome.CONVERGES, minimum=minimum, arrival=entry)

    # If it is yet to be thrown further out, rounding may decide where it lands and when.
    valleys = None if watch.minimum is None else relation(run.objective, watch.minimum, minimum, float(sizes(gaps[0])))
    is_direct = valleys in (Relation.TOGETHER, Relation.ONE_FLOOR)
    is_direct = is_direct and remaining[run.steps :].max() <= 1.5 * remaining[: run.steps + 1][-_SOON:].max()
    is_smooth = convergence_tests.never_rises(watch.future_costs)
    if not (is_direct or is_smooth or entry <= run.steps + _SOON or run.objective.is_quadratic):
        return None
    forecast = entry if entry < len(remaining) else None
    if swings and crossings[: run.steps + 1].any() and is_direct:
        return Verdict(Outcome.OVERSHOOTS, minimum=minimum, forecast=forecast)
    if run.costs[-1] <= run.costs[0] and (is_direct or is_smooth):
        return Verdict(Outcome.SLOW, minimum=minimum, forecast=forecast)
    return Verdict(Outcome.SLOW, Detail.UNDECIDED, watch.minimum)


def _comes_to_rest(watch: _Watch) -> Verdict | None:
    """Where there is no minimum. Plain descent only creeps up to a shelf, so that counts if it stays short of one."""
    run, longer, ahead = watch.run, watch.longer, watch.ahead
    if not watch.is_long_enough:
        return None
    if ahead.shelf is not None and run.optimizer.is_plain and _creeps_up_to(ahead.shelf, watch):
        spot, detail = ahead.shelf, Detail.SADDLE
    elif convergence_tests.is_at_rest(watch.future, watch.travelled):
        spot = longer.points[-1]
        has_no_slope = sizes(longer.gradients[-1]) <= 1e-6 * sizes(longer.gradients).max()
        is_at_a_minimum = ahead.end is End.MINIMUM and sizes(ahead.point - spot) <= ARRIVED * watch.travelled
        if is_at_a_minimum or not has_no_slope or _stays_by_luck(longer, 0):
            return None
        curvatures = np.linalg.eigvalsh(finite_hessian(run.objective, spot))
        is_saddle = curvatures[0] * watch.travelled < -1e-4 * sizes(longer.gradients).max()
        detail = Detail.SADDLE if is_saddle else Detail.FLAT
    else:
        return None
    if sizes(watch.future - spot).max() <= ARRIVED * watch.travelled:
        return Verdict(Outcome.STALLS, detail, spot=spot)
    if watch.minimum is None and run.costs[-1] <= run.costs[0]:
        return Verdict(Outcome.SLOW, Detail.ENDLESS)
    return Verdict(Outcome.SLOW, Detail.NONE if watch.has_only_fallen else Detail.UNDECIDED, watch.minimum)


def _creeps_up_to(shelf: Array, watch: _Watch) -> bool:
    gaps = np.abs(watch.future[:, 0] - shelf[0])
    on_the_way = np.linspace(watch.future[-1], shelf, 200)[:-1]
    steps = watch.run.alpha * np.abs(watch.run.objective.gradient(on_the_way))
    return bool(np.all(np.diff(gaps) <= 0) and np.all(steps < np.abs(on_the_way - shelf)))


def _bounces(watch: _Watch) -> Verdict | None:
    run, future = watch.run, watch.future
    is_regular = convergence_tests.keeps_bouncing(future, slack=1e-3) and convergence_tests.repeats(future)
    if not (is_regular or (len(future) > HORIZONS[-1] and convergence_tests.keeps_bouncing(future, slack=0.25))):
        return None
    if watch.minimum is not None:
        if not is_regular and _could_rest_at(watch.minimum, run):
            return None  # Sooner or later, as rounding decides, a run that never repeats may drop in.
        is_inside = share_remaining(run.objective, watch.longer.points, watch.minimum) <= ARRIVED
        if is_inside[run.steps :].all():
            return None
    if watch.has_only_fallen and not convergence_tests.reversals(run.directions[-2:]).any():
        return Verdict(Outcome.SLOW, minimum=watch.minimum)
    return Verdict(Outcome.CYCLES, Detail.NONE if is_regular else Detail.ERRATIC, watch.minimum)


def _could_rest_at(minimum: Array, run: Record) -> bool:
    nudge = 1e-6 * (run.points[0] - minimum)
    probe = run.restarted(minimum + nudge, HORIZONS[0])
    return not run.optimizer.rescales and bool(sizes(probe.gradients[-1]) <= 0.5 * sizes(probe.gradients).max())


def _bursts_out(watch: _Watch) -> Verdict | None:
    """It is at a minimum when the record ends, or has rested at one before, and is thrown out later."""
    run, minimum = watch.run, watch.minimum
    if minimum is None:
        return None
    is_inside = share_remaining(run.objective, watch.longer.points, minimum) <= ARRIVED
    departures = np.flatnonzero(is_inside[:-1] & ~is_inside[1:]) + 1
    entries = (np.flatnonzero(~is_inside[:-1] & is_inside[1:]) + 1)[: len(departures)]
    # A burst follows a rest. The departures within it come thick and fast, as do those of a run still swinging in.
    rests = departures - entries >= _REST
    later = departures > run.steps
    if not later.any():
        return None
    if (rests & ~later).any() and np.count_nonzero(rests & later) >= 2:
        return Verdict(Outcome.CYCLES, Detail.BURSTS, minimum, forecast=int(departures[rests & later][0]))
    now = int(later.argmax())
    if entries[now] < run.steps and rests[now] and watch.is_long_enough:
        return Verdict(Outcome.CYCLES, Detail.BURSTS, minimum, forecast=int(departures[now]), reached=int(entries[now]))
    return None


def _drifts(watch: _Watch) -> Verdict | None:
    """The same moves over and over, which carry it along while the same costs come round."""
    run, future = watch.run, watch.future
    moves = np.diff(future, axis=0)
    gets_somewhere = sizes(future[-1] - future[-257]) > 8 * sizes(moves[-256:]).max()
    _, second, _, last = quarters(watch.future_costs)
    is_bounded = abs(last.mean() - second.mean()) <= 0.1 * np.ptp(last) + 1e-9 * np.ptp(watch.longer.costs)
    if not (gets_somewhere and is_bounded and np.ptp(watch.longer.costs) > 0 and convergence_tests.repeats(moves)):
        return None
    is_under_way = (run.points[-1] - run.points[0]) @ (future[-1] - future[0]) > 0
    passes_valleys = convergence_tests.reversals(run.objective.gradient(np.linspace(future[-3], future[-1], 200))).any()
    return Verdict(Outcome.DRIFTS) if is_under_way and passes_valleys else None


def _runs_away(watch: _Watch) -> Verdict | None:
    run, future, costs = watch.run, watch.future, watch.future_costs
    distances = sizes(future - run.points[0])
    climbs = convergence_tests.grows_steadily(costs - costs.min(), 1) and costs[-2:].max() > run.costs.max()
    if climbs and convergence_tests.grows_steadily(distances, 2 if run.objective.is_quadratic else 100):
        return _flies_off(run)
    if not _is_going_down(watch) or watch.ahead.shelf is not None or watch.below.shelf is not None:
        return None
    if _is_on_a_ridge(watch.longer):
        return None
    if watch.ahead.end is End.NO_FLOOR and convergence_tests.keeps_going(future) and costs[-1] < costs[0]:
        return Verdict(Outcome.DIVERGES, Detail.DOWNHILL)
    if watch.ahead.end is watch.below.end is End.FADES and quarters(costs)[-1].max() <= costs[0]:
        return Verdict(Outcome.SLOW, Detail.ENDLESS)
    return None


def _is_on_a_ridge(run: Record) -> bool:
    """The ground falls away beside it, but with no slope that way, the run will never leave."""
    is_idle = ~run.gradients.any(axis=0)
    return bool(np.any(finite_hessian(run.objective, run.points[-1]).diagonal()[is_idle] < 0))


def _is_on_its_way(watch: _Watch) -> Verdict | None:
    """This says only what was seen, so there is no need to wait for the end."""
    run, longer = watch.run, watch.longer
    if len(watch.future) <= HORIZONS[1] or not convergence_tests.never_rises(run.costs):
        return None
    if watch.minimum is not None and share_remaining(run.objective, run.points, watch.minimum)[-1] <= ARRIVED:
        return None
    is_last_look = len(watch.future) > HORIZONS[-1]
    is_far_off = watch.minimum is not None and share_remaining(run.objective, longer.points, watch.minimum)[-1] > 0.1
    only_crawls = is_far_off and convergence_tests.never_rises(longer.costs)
    return Verdict(Outcome.SLOW, minimum=watch.minimum) if is_last_look or only_crawls else None


_FINDINGS = (_on_a_quadratic, _settles, _comes_to_rest, _bursts_out, _bounces, _drifts, _runs_away, _is_on_its_way)


def _amid_noise(run: Record) -> Verdict:
    """A run started at the minimum shows how far the noise alone throws it."""
    minimum = minimum_below(run.objective, run.points[-1])
    assert minimum is not None
    probe = run.restarted(minimum, _NOISY_HORIZON)
    noise = probe.costs - run.objective.cost(minimum)
    explodes = noise[-100:].max() > 1e4 * noise[:100].max() > 0
    if probe.exit or explodes or run.costs[-1] > 1e4 * max(run.costs[0], noise.max()):
        return Verdict(Outcome.DIVERGES, minimum=minimum)

    remaining = share_remaining(run.objective, run.extended(_NOISY_HORIZON).points, minimum)
    scatter = share_remaining(run.objective, np.vstack([run.points[0], probe.points]), minimum)[1:].max()
    if remaining[-_NOISY_HORIZON // 2 :].max() <= ARRIVED and scatter <= 0.7 * ARRIVED:
        entry = step_of_entry(remaining)
        if entry <= run.steps:
            return Verdict(Outcome.CONVERGES, minimum=minimum, arrival=entry)
        return Verdict(Outcome.SLOW, minimum=minimum, forecast=entry)
    reach = np.abs(probe.points - minimum).max(axis=0)
    first_gap, last_gap = np.abs(run.points[[0, -1]] - minimum)
    if np.all(last_gap <= np.maximum(1.5 * reach, ARRIVED * first_gap)) and not scatter <= 0.7 * ARRIVED:
        return Verdict(Outcome.CYCLES, Detail.NOISE, minimum)
    return Verdict(Outcome.SLOW, minimum=minimum)
