from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdmath import Dataset, Formula, Function, Plain, VerificationError, descend, fit, verify


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
@pytest.mark.parametrize("wrong", [lambda w: w, lambda w: -2 * w, lambda w: 2.02 * w, lambda w: 0 * w])
def test_a_wrong_gradient_is_caught_at_any_scale(wrong, scale):
    run = descend(Function(lambda w: w**2, lambda w: [wrong(w)]), Plain(0.1), 2 * scale, 5)
    with pytest.raises(VerificationError, match="derivative by w"):
        verify(run)


def test_a_wrong_second_partial_is_caught():
    cost = Function(lambda w, b: 1e6 * w**2 + b**2, lambda w, b: [2e6 * w, b], ("w", "b"))
    with pytest.raises(VerificationError, match="derivative by b"):
        verify(descend(cost, Plain(1e-7), (1, 1), 5))


def test_a_step_that_breaks_the_rule_is_caught():
    run = descend(Formula("w^2"), Plain(0.1), 2, 5)
    with pytest.raises(VerificationError, match="Step 1 "):
        verify(replace(run, optimizer=Plain(0.11)))
    with pytest.raises(VerificationError, match="recorded costs"):
        verify(replace(run, costs=run.costs * 1.001))


@given(st.integers(-9, 9), st.integers(-9, 12), st.sampled_from([0, 1, 1e4]), st.sampled_from(["none", "auto"]))
def test_badly_scaled_data_raises_no_false_alarm(x_power, y_power, offset, scale):
    random = np.random.default_rng(x_power + 9)
    x = random.normal(offset, 1, 30)
    data = Dataset(x * 10.0**x_power, (x + random.normal(size=30)) * 10.0**y_power + 1e5 * offset)
    for run in fit(data, starts=[(0, 0), (-1e6, 250)], steps=200, scale=scale):
        assert verify(run) is None


@pytest.mark.parametrize("alpha", [0.01, 0.4, 3])
@pytest.mark.parametrize(
    "cost", ["w^2 - 6w + 9", "1 - cos(w)", "ln(1 + w^2)", "1e9 + w^2", "|w|", "w^3", "sin(w) + 0.5w", "w - ln(w)"]
)
def test_cancellation_kinks_and_edges_raise_no_false_alarm(cost, alpha):
    assert verify(descend(Formula(cost), Plain(alpha), 2, 400)) is None
