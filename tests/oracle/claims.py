"""One seeded case: what gdclips says of it, held against the far future and the known valleys."""

import random
from dataclasses import dataclass, field

import numpy as np

from gdclips.narration import findings
from gdmath import Formula, descend, steps_to_arrive
from gdmath.descent.optimizers import OPTIMIZERS
from gdmath.judging.paths import has_left_its_valley, where_they_end
from gdmath.studies.races import finish, winners
from oracle.costs import FADES, NO_FLOOR, a_cost
from oracle.loop import RULES, far_path

WITH_SETTINGS = 10_000
"""From this seed on, the optimizers have other settings than the usual."""
FAR = 60_000


@dataclass
class Report:
    request: str
    is_ordinary: bool
    said: str
    false: list[str] = field(default_factory=list)

    def hold(self, is_true, claim):
        if not is_true:
            self.false.append(claim)


def with_settings(rule, chance):
    rule = "nesterov" if rule == "plain" else rule
    choices = {"beta": [0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999], "epsilon": [1e-12, 1e-8, 1e-6, 1e-3]}
    return rule, {key: chance.choice(choices[key.rstrip("12")]) for key in OPTIMIZERS[rule](1).settings}


@np.errstate(all="ignore")
def examine(seed, far=FAR):
    chance = random.Random(seed)
    cost, rule = a_cost(chance), RULES[seed % 5]
    start, other = (np.array([round(chance.uniform(-3, 3), 1) for _ in range(cost.size)]) for _ in range(2))
    if cost.family == "saddle" and chance.random() < 0.4:
        start[1] = 0
    alpha = float(f"{10 ** chance.uniform(-2.5, 1.5 if chance.random() < 0.3 else 0):.2g}")
    steps = chance.choice([1, 3, 12, 12, 30, 30, 150, 150, 1000])
    formula = Formula(cost.text, surface=cost.size == 2)

    rule, settings = (rule, {}) if seed < WITH_SETTINGS else with_settings(rule, chance)

    def run_of(name, start):
        return descend(formula, OPTIMIZERS[name](alpha, **settings if name == rule else {}), start, steps)

    run = run_of(rule, start)
    request = f"{cost.text} | {rule} {settings} α={alpha} from {start.tolist()}, {steps} steps"
    report = Report(request, alpha <= 1 and cost.family != "kinked", str(findings.cases(run)[0]))
    if run.outcome == "stationary":
        report.hold(np.abs(cost.gradient(start)).max() < 1e-12, "level")
        report.hold((cost.gap(start) < 1e-9) == run.has_arrived, "a minimum, or not")
        return report
    path = far_path(cost, rule, alpha, run.points, steps + far, **settings)
    for check in (arrives, bounces, goes_nowhere, goes_away, keeps_its_valley):
        check(report, cost, run, path, has_overflowed=len(path) <= steps + far)
    ends_in_that_valley(report, cost, run, run_of(rule, other))
    if seed % 8 == 0:
        has_that_winner(report, cost, [run_of(each, start) for each in RULES], steps)
    return report


def distances(path, point):
    return np.hypot.reduce(np.abs(path - point), axis=1)


def same_valley(first, second):
    return not isinstance(first, str) and not isinstance(second, str) and np.allclose(first, second, atol=1e-6)


def arrives(report, cost, run, path, has_overflowed):
    verdict, needed = run.verdict, steps_to_arrive(run)
    if verdict.minimum is None:
        return
    gaps = distances(path, verdict.minimum)
    report.hold(cost.gap(verdict.minimum) <= 1e-3 * gaps[0], "that is a minimum")
    if needed is not None:
        report.hold(not has_overflowed, "it arrives")
        entry = int(np.ceil(1.02 * needed)) if needed > run.steps else needed
        end = run.steps + 1 if verdict.detail == "rounding" else None  # Then nothing is said of the future.
        # On a level floor, any spot is as good as another.
        strays = path[entry:end][gaps[entry:end] > 0.0102 * gaps[0]][::97]
        report.hold(all(cost.gap(point) <= 0.0102 * gaps[0] for point in strays), f"it stays from step {needed}")
        if cost.size == 1 and 1 <= needed < len(path) and "abs" not in cost.text:
            report.hold(gaps[int(0.98 * needed) - 1 :].max() > 0.0098 * gaps[0], f"it needs {needed} steps")
    if run.outcome == "overshoots":
        sides = np.sum((path[:-1] - verdict.minimum) * (path[1:] - verdict.minimum), axis=1)
        report.hold(np.count_nonzero(sides < 0) >= 2, "it overshoots back and forth")
        last = run.steps if verdict.detail == "rounding" else -1
        report.hold(not has_overflowed and cost.gap(path[last]) < 0.5 * gaps[: run.steps + 1].max(), "it closes in")
    if run.outcome == "slow" and not verdict.detail:
        report.hold(cost.cost(path[run.steps]) <= cost.cost(path[0]) + 1e-12, "it heads downhill")
    if report.said == "converges_lands":
        report.hold(gaps[needed:].max() <= 1e-9 * gaps[0] or cost.gap(path[needed]) == 0, "it lands on the minimum")


def bounces(report, cost, run, path, has_overflowed):
    verdict, last = run.verdict, path[-5000:]
    if verdict.jitter:
        report.hold(cost.gap(path[verdict.reached]) <= 0.0102 * distances(path[:1], verdict.minimum)[0], "gets there")
        report.hold(0.5 < np.ptp(last, axis=0).max() / 2 / verdict.jitter < 2, f"jitters by {verdict.jitter}")
    if run.outcome != "cycles":
        return
    report.hold(not has_overflowed, "it never flies off")
    if verdict.detail == "bursts":
        start_gap = distances(path[:1], verdict.minimum)[0]
        report.hold(np.ptp(path[run.steps :], axis=0).max() > 0.002 * start_gap, "it is thrown out")
        return
    watched = path[run.steps : run.steps + verdict.watched + 1]
    # Chaos parts this path from gdclips's own, and either may hold a rare, wide burst that is no part of the claim.
    both = watched, run.extended(verdict.watched).points[run.steps :]
    width = min(np.ptp(each[len(each) // 2 :], axis=0).max() for each in both)
    report.hold(np.ptp(last, axis=0).max() > 0.3 * width, "never settles")
    report.hold(distances(last, path[0]).max() < 3 * distances(watched, path[0]).max() + 1, "it stays in bounds")
    if report.said == "cycles_exactly":
        report.hold(distances(path[::2], path[0]).max() < 1e-6, "between the same two points")


def goes_nowhere(report, cost, run, path, has_overflowed):
    travelled = distances(path[: run.steps + 1], path[0]).max()
    if run.outcome == "stalls":
        report.hold(
            not has_overflowed and distances(path[run.steps :], path[run.steps]).max() < 0.04 * travelled, "stalls"
        )
        report.hold(cost.gap(run.verdict.spot) > 1e-6, "it is no minimum")
    if run.verdict.detail == "endless":
        is_level = np.abs(cost.gradient(path[-1])).max() < 1e-6
        report.hold(cost.valley(path[run.steps]) == FADES or is_level, "downhill leads to no minimum")
        report.hold(cost.gap(path[-1]) > 1e-6 and not has_overflowed, "it reaches no minimum")


def goes_away(report, cost, run, path, has_overflowed):
    reach = distances(path, path[0])
    early, late = (np.array([cost.cost(point) for point in part]) for part in (path[:2000], path[-2000:]))
    goes_on = has_overflowed or reach[-100:].max() > 1.3 * reach[: len(path) // 3].max() or reach.max() > 1e12
    if run.outcome == "drifts":
        report.hold(goes_on and reach[-1] > 1000, "it drifts away")
        report.hold(not has_overflowed and np.abs(late).max() <= 2 * np.abs(early).max() + 1, "its cost is bounded")
    if run.outcome == "diverges":
        report.hold(goes_on, "it flies off")
    if run.verdict.detail == "downhill":
        report.hold(has_overflowed or not late.max() >= early.min(), "it keeps going down")
        report.hold(cost.valley(path[run.steps]) == NO_FLOOR or run.exit, "there is no floor")
    if report.said == "diverges":
        jumps = distances(np.diff(path[: run.steps + 2], axis=0), 0)
        report.hold(jumps[-1] > jumps[-2:][0] and early[run.steps] > early[0], "jumps and cost grow")


def keeps_its_valley(report, cost, run, path, has_overflowed):
    shown = path[: (run.verdict.arrival or run.steps) + 1]
    is_home = same_valley(cost.valley(path[0]), cost.valley(shown[-1]))
    if has_left_its_valley(run):
        report.hold(not is_home, "it left its valley")
    elif run.has_arrived and cost.size == 1 and not isinstance(cost.valley(path[0]), str):
        report.hold(is_home, "(silent about leaving its valley)")


def ends_in_that_valley(report, cost, run, other):
    said = where_they_end(run, other)
    if said != "unknown":
        is_same = same_valley(cost.valley(run.points[-1]), cost.valley(other.points[-1]))
        report.hold(is_same == (said != "apart"), f"{said} from the run from {other.points[0]}")


def has_that_winner(report, cost, runs, steps):
    """The winner stays near a minimum from its step on, and no other run is there as soon."""

    def is_there(run, rule, step, share):
        path = far_path(cost, rule, run.alpha, run.extended(60).points, steps + 60, **run.optimizer.settings)
        if len(path) <= steps + 60 or not np.isfinite(gap := cost.gap(path[-1])):
            return False
        ring = share * (distances(path[:1], path[-1])[0] + gap)
        is_in_one_valley = all(same_valley(cost.valley(point), cost.valley(path[-1])) for point in path[step:])
        return is_in_one_valley and all(cost.gap(point) <= ring for point in path[step:])

    if (first := winners(runs)) and (step := finish(first[0])):
        for run, rule in zip(runs, RULES, strict=True):
            if run in first:
                report.hold(is_there(run, rule, step, 0.0105), f"{rule} wins at step {step}")
            elif cost.size == 1 and "abs" not in cost.text:
                report.hold(not is_there(run, rule, step, 0.009), f"{rule} is behind at step {step}")
