from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdmath import (
    Dataset,
    Formula,
    Function,
    Plain,
    ProblemError,
    Sequential,
    SquaredError,
    descend,
    stability_limit,
    steps_to_arrive,
    tipping_point,
    two_houses,
)

PARABOLA = Formula("w^2")
HOUSES = SquaredError(two_houses())


@pytest.mark.parametrize("alpha", [0.03, 0.3, 0.9, 1.1])
def test_a_parabola_follows_its_closed_form(alpha):
    run = descend(PARABOLA, Plain(alpha), 2, 20)
    w = 2 * (1 - 2 * alpha) ** np.arange(21)
    np.testing.assert_allclose(np.column_stack([run.points, run.costs, run.gradients]), np.c_[w, w**2, 2 * w])


# From the gradient-descent lab of Andrew Ng's Machine Learning Specialization, week 1.
@pytest.mark.parametrize(
    ("alpha", "row", "published"),
    [
        (0.01, 0, "7.93e4 -650.0 -400.0 6.500 4.00000"),
        (0.01, 1000, "3.41 -0.3712 0.6007 194.9 108.228"),
        (0.01, 5000, "9.95e-3 -0.02004 0.03243 199.7 100.444"),
        (0.01, 9000, "2.90e-5 -1.082e-3 1.751e-3 200.0 100.024"),
        (0.8, 0, "2.58e5 -650.0 -400.0 520.0 320.000"),
        (0.8, 1, "7.82e5 1130 700.0 -384.0 -240.000"),
        (0.8, 9, "5.60e9 9.572e4 5.916e4 -4.845e4 -2.99567e4"),
    ],
)
def test_every_published_digit(alpha, row, published):
    run = descend(HOUSES, Plain(alpha), (0, 0), row + 1)
    ours = run.costs[row + 1], *run.gradients[row], *run.points[row + 1]
    for value, text in zip(ours, published.split(), strict=True):
        assert Decimal(value).quantize(Decimal(text)) == Decimal(text)


def test_the_published_start_and_end():
    run = descend(HOUSES, Plain(0.01), (0, 0), 10_000)
    assert run.costs[0] == 85_000
    assert run.points[-1].round(4).tolist() == [199.9929, 100.0116]


def test_sequential_updates_are_another_algorithm():
    assert descend(HOUSES, Plain(0.1), (0, 0), 1).points[1].tolist() == [65, 40]
    assert descend(HOUSES, Sequential(0.1, HOUSES), (0, 0), 1).points[1].tolist() == [65, 30.25]
    assert round(stability_limit(HOUSES, HOUSES.only_minimum()), 4) == 0.5836
    assert descend(HOUSES, Plain(0.8), (0, 0), 50).outcome == "diverges"


@given(st.integers(0, 10_000), st.integers(1, 4), st.booleans())
def test_squared_error_agrees_with_the_rows_and_lstsq(seed, features, standardise):
    random = np.random.default_rng(seed)
    x, y = random.normal(3, 2, (20, features)), random.normal(5, 4, 20)
    cost = SquaredError(Dataset(x, y), standardise=standardise)
    seen = (x - x.mean(axis=0)) / x.std(axis=0) if standardise else x
    design, point = np.c_[seen, np.ones(20)], random.normal(size=features + 1)
    errors = design @ point - y
    assert cost.cost(point) == pytest.approx(errors @ errors / 40)
    np.testing.assert_allclose(cost.gradient(point), design.T @ errors / 20, atol=1e-10)
    np.testing.assert_allclose(cost.hessian(point), design.T @ design / 20, atol=1e-10)
    best = np.linalg.lstsq(np.c_[x, np.ones(20)], y)[0]
    np.testing.assert_allclose(cost.in_data_units(cost.only_minimum()), best, atol=1e-10)


@pytest.mark.parametrize("steps", [12, 10_000])
@pytest.mark.parametrize(
    ("alpha", "outcome"),
    [
        (1e-300, "slow"),
        (1e-9, "slow"),
        (0.3, "converges"),
        (0.5, "converges"),
        (0.9, "overshoots"),
        (0.999999, "overshoots"),
        (1, "cycles"),
        (1.000001, "diverges"),
        (50, "diverges"),
        (1e308, "diverges"),
    ],
)
def test_outcomes_on_a_parabola(alpha, outcome, steps):
    run = descend(PARABOLA, Plain(alpha), 2, steps)
    assert run.outcome == outcome
    assert np.isfinite(np.c_[run.points, run.costs, run.gradients]).all()


@pytest.mark.parametrize(
    ("cost", "alpha", "start", "outcome", "detail"),
    [
        ("w^2", 5, 0, "stationary", "minimum"),
        ("w^4", 5, 0, "stationary", "minimum"),
        ("cos(w)", 100, np.pi, "stationary", "minimum"),
        ("cos(w)", 0.1, 0, "stationary", "maximum"),
        ("w^2 - abs(w)", 0.1, 0, "stationary", "maximum"),
        ("w^3", 0.1, 0, "stationary", "neither"),
        ("w^2 - b^2", 0.1, (0, 0), "stationary", "neither"),
        ("w^2 - b^2", 0.1, (1, 0), "stalls", "saddle"),
        ("w^2 + 0.00001b^2", 0.3, (2, 2), "slow", ""),
        ("abs(w)", 0.3, 2, "cycles", ""),
        ("1 - cos(w)", 2.5, 1, "cycles", ""),
        ("w^2 + 0b", 0.3, (2, 1), "converges", ""),
        ("exp(w) + b^2", 0.3, (0, 1), "slow", "endless"),
        ("w^3", 0.1, -1, "diverges", "downhill"),
        ("w", 0.1, 2, "diverges", "downhill"),
        ("exp(w)", 0.1, 2, "slow", "endless"),
        ("ln(w)", 1, 2, "diverges", "domain"),
        ("w^4 - 3w^2", 1, 3, "diverges", "overflow"),
    ],
)
def test_outcomes_elsewhere(cost, alpha, start, outcome, detail):
    verdict = descend(Formula(cost), Plain(alpha), start, 30).verdict
    assert (verdict.outcome, verdict.detail) == (outcome, detail)


def test_a_flat_cost_is_not_convergence():
    size = np.linspace(900, 4000, 40)
    run = descend(SquaredError(Dataset(size, 130 * size + 70_000)), Plain(1e-7), (0, 0), 1500)
    assert run.costs[-1] == pytest.approx(run.costs[-100], rel=1e-4)
    assert run.outcome == "slow"


@given(
    st.sampled_from([1e-6, 0.03, 0.3, 0.5, 0.7, 0.95, 1, 1.05, 3]),
    st.integers(-12, 12),
    st.integers(-12, 12),
    st.integers(-3, 3),
)
def test_rescaling_does_not_change_the_outcome(alpha, w_power, cost_power, centre):
    wide, tall = 10.0**w_power, 10.0**cost_power
    rescaled = Formula(f"{tall} (w/{wide} - ({centre}))^2")
    run = descend(rescaled, Plain(alpha * wide**2 / tall), (centre + 2) * wide, 12)
    assert run.outcome == descend(PARABOLA, Plain(alpha), 2, 12).outcome


@given(st.floats(0.01, 0.99), st.integers(0, 1000))
def test_below_the_limit_the_cost_never_rises_and_above_it_the_run_diverges(share, seed):
    random = np.random.default_rng(seed)
    cost = SquaredError(Dataset(random.normal(2, 1, 9), random.normal(size=9)))
    limit = stability_limit(cost, cost.only_minimum())
    assert np.all(np.diff(descend(cost, Plain(share * limit), (5, 5), 30).costs) <= 1e-12)
    assert descend(cost, Plain(limit / share), (5, 5), 30).outcome == "diverges"


@pytest.mark.parametrize("alpha", [1e-9, 0.03, 0.95])
def test_steps_to_arrive_matches_the_closed_form(alpha):
    needed = np.log(0.01) / np.log(abs(1 - 2 * alpha))
    assert steps_to_arrive(descend(PARABOLA, Plain(alpha), 2, 3)) == pytest.approx(np.ceil(needed), rel=1e-6)


@pytest.mark.parametrize(("cost", "start"), [(Formula("w^4 + w^2"), 1), (HOUSES, (0, 0))])
def test_steps_to_arrive_matches_a_long_run(cost, start):
    arrival = descend(cost, Plain(0.0005), start, 70_000).verdict.arrival
    assert steps_to_arrive(descend(cost, Plain(0.0005), start, 3)) == pytest.approx(arrival, rel=0.002)


@pytest.mark.parametrize(
    ("cost", "kind", "alpha"),
    [("5(w-3)^2", "parabola", 0.2), ("1 - cos(w)", "valley", 2), ("w^4", "flat", 1 / 8), ("|w|", "corner", None)],
)
def test_tipping_points(cost, kind, alpha):
    tip = tipping_point(Formula(cost), np.array([2.0]))
    assert (tip.kind, tip.alpha) == (kind, pytest.approx(alpha))


def test_plain_functions_work_in_any_number_of_parameters():
    bowl = Function(lambda p, q, r: p**2 + q**2 + (r - 1) ** 2, lambda p, q, r: [2 * p, 2 * q, 2 * r - 2], tuple("pqr"))
    verdict = descend(bowl, Plain(0.3), (1, 2, 3), 20).verdict
    assert (verdict.outcome, verdict.minimum.tolist()) == ("converges", pytest.approx([0, 0, 1]))


def test_a_trajectory_is_read_only():
    run = descend(PARABOLA, Plain(0.1), 2, 3)
    for array in run.points, run.costs, run.gradients:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


@pytest.mark.parametrize(("cost", "start", "cause"), [("ln(w)", -1, "undefined"), ("exp(w)", 1e9, "overflows")])
def test_an_unusable_start_is_explained(cost, start, cause):
    with pytest.raises(ProblemError, match=cause):
        descend(Formula(cost), Plain(0.1), start, 3)
