"""Runs that are stepped and judged together, against closed forms and against the same runs made one by one."""

from dataclasses import replace

import numpy as np
import pytest

from gdmath import Adam, Detail, Formula, Momentum, Outcome, Plain, VerificationError, descend
from gdmath.descent.bundle import Bundle
from gdmath.judging.fates import FURTHER, Fates, Valleys
from gdmath.studies.races import HOLD, finish


def judged(text, alphas, starts, steps, rule=None):
    cost, starts = Formula(text), np.array(starts, float).reshape(len(starts), -1)
    window = np.array([starts.min(axis=0) - 1, starts.max(axis=0) + 1])
    bundle = Bundle.of(cost, rule or Plain(1), alphas, starts, steps + (HOLD if rule else FURTHER))
    valleys = Valleys.under(cost, starts, window)
    return bundle, (Fates.of_race if rule else Fates.of_descent)(bundle, steps, valleys), valleys


def alone(bundle, row, steps):
    return descend(bundle.objective, replace(bundle.optimizer, alpha=bundle.alphas[row]), bundle.points[row, 0], steps)


@pytest.mark.parametrize("rule", [Plain(1), Momentum(1, 0.7), Adam(1)], ids=lambda rule: rule.name)
def test_each_row_is_the_run_that_descend_makes(rule):
    cost, starts = Formula("w^4 + w*b + b^2 - log(w + 3)"), np.array([[1.0, 2], [-2, 0.5]])
    bundle = Bundle.of(cost, rule, [0.01, 0.2, 5], starts, 30)
    for row in range(6):
        run, way_out = alone(bundle, row, 30), bundle.exit(row)
        bundle.verify(row, 30)
        assert bundle.points[row, : bundle.lengths[row]] == pytest.approx(run.points, rel=1e-9)
        assert (way_out and way_out.reason) == (run.exit and run.exit.reason)


def test_a_wrong_gradient_fails_the_check():
    cost = Formula("w^2")
    cost.gradient = lambda points: 3 * points
    with pytest.raises(VerificationError):
        Bundle.of(cost, Plain(1), [0.1], np.ones((1, 1)), 5).verify(0, 5)


def test_on_a_parabola_the_multiplier_decides():
    alphas = [0.001, 0.3, 0.5, 0.51, 0.9999, 1, 1.0001, 1e30]
    _, fates, _ = judged("(w - 4)^2", alphas, [7, 4], 12)
    moving = ["glides"] * 3 + ["overshoots"] * 2 + ["bounces", "flies_higher", "flies_overflow"]
    assert list(fates.cases) == moving + ["still"] * 8
    # 0.4⁶ and 0.02² are the first powers under a hundredth.
    assert list(fates.arrivals[:5]) == [-1, 6, 1, 2, -1]


@pytest.mark.parametrize(
    ("cost", "alpha", "start", "case", "arrival"),
    [
        ("abs(w)", 0.3, 1, "bounces", -1),
        ("abs(w)", 0.01, 1, "glides", -1),
        ("-w^2", 0.1, 1, "flies_downhill", -1),
        ("exp(w)", 0.5, 1, "glides", -1),
        ("sqrt(w)", 1, 1, "flies_domain", -1),
        ("max(0, w)^2", 0.8, 1, "glides", 1),
        ("cos(w)", 2.01, 3, "bounces", -1),
        ("w^2 + 0.01b^2", 1.01, (1e-9, 1), "glides", -1),
    ],
)
def test_awkward_costs(cost, alpha, start, case, arrival):
    _, fates, _ = judged(cost, [alpha], [start], 20)
    assert (fates.cases[0], fates.arrivals[0]) == (case, arrival)


@pytest.mark.parametrize("cost", ["w^4 - 3w^2 + w", "sin(3w) + 0.1w^2", "w^4", "log(1 + exp(w)) + 0.1w^2"])
def test_no_fate_contradicts_the_full_verdict(cost):
    random = np.random.default_rng(1)
    bundle, fates, valleys = judged(cost, 10 ** random.uniform(-2, 0.7, 8), random.uniform(-2, 2, 5), 30)
    allowed = {
        "glides": {Outcome.CONVERGES, Outcome.SLOW, Outcome.OVERSHOOTS},
        "overshoots": {Outcome.CONVERGES, Outcome.SLOW, Outcome.OVERSHOOTS},
        "bounces": {Outcome.CYCLES, Outcome.DRIFTS},
        "flies": {Outcome.DIVERGES},
    }
    for row, case in enumerate(fates.cases):
        verdict = alone(bundle, row, 30).verdict
        if verdict.detail is Detail.UNDECIDED:
            continue
        assert verdict.outcome in allowed[case.partition("_")[0]], row
        assert fates.arrivals[row] == (verdict.arrival or -1), row
        if verdict.arrival:
            assert valleys.minima[fates.homes[row]] == pytest.approx(verdict.minimum, abs=1e-3)


def test_a_minimum_is_local_if_the_cost_is_lower_anywhere():
    assert list(judged("w^4 - 3w^2 + w", [0.01], [-1, 1], 5)[2].are_local) == [False, True]
    assert list(judged("(w^2 - 1)^2", [0.01], [-2, 2], 5)[2].are_local) == [False, False]
    assert list(judged("w^2 - 0.01w^3", [0.01], [-2, 2], 5)[2].are_local) == [True]


@pytest.mark.parametrize("rule", [Plain(1), Momentum(1, 0.5), Adam(1)], ids=lambda rule: rule.name)
def test_a_race_is_finished_at_the_step_that_its_film_gives(rule):
    bundle, fates, _ = judged("0.1w^2 + 2b^2", [0.05, 0.2, 0.47, 0.9], [(-5, -2), (1, 3)], 100, rule)
    assert list(fates.arrivals) == [finish(alone(bundle, row, 100)) or -1 for row in range(8)]
    assert fates.arrivals.max() > 0
