import math

import numpy as np
import pytest

from gdmath import Formula, ProblemError, scenarios

W = 1.3


@pytest.mark.parametrize(
    ("text", "cost", "slope"),
    [
        ("w^2", W**2, 2 * W),
        ("(w-3)**2 + 1", (W - 3) ** 2 + 1, 2 * (W - 3)),
        ("2w^2", 2 * W**2, 4 * W),
        ("w² − 3×w", W**2 - 3 * W, 2 * W - 3),
        ("w⁻¹", 1 / W, -1 / W**2),
        ("-w^2", -(W**2), -2 * W),
        ("2^-w", 2**-W, -math.log(2) * 2**-W),
        ("½w²", W**2 / 2, W),
        ("1/2w^2", W**2 / 2, W),
        ("w^4 - 3w^2 + w", W**4 - 3 * W**2 + W, 4 * W**3 - 6 * W + 1),
        ("sin(w) + 0.1w^2", math.sin(W) + 0.1 * W**2, math.cos(W) + 0.2 * W),
        ("sin^2(w)", math.sin(W) ** 2, math.sin(2 * W)),
        ("J(w) = e^w + exp(2w)", math.exp(W) + math.exp(2 * W), math.exp(W) + 2 * math.exp(2 * W)),
        ("f(x) = X ln x", W * math.log(W), math.log(W) + 1),
        ("sqrt(w) + pi w", math.sqrt(W) + math.pi * W, 0.5 / math.sqrt(W) + math.pi),
        ("abs(w - 2) + 2|w|", 2 + W, 1),
        ("（w－1）(w+1)", W**2 - 1, 2 * W),
        ("eˣ", math.exp(W), math.exp(W)),
        ("w^½", W**0.5, 0.5 / W**0.5),
        ("1½w", 1.5 * W, 1.5),
        ("1e-2w", W / 100, 0.01),
        ("w^(1/3)", W ** (1 / 3), W ** (-2 / 3) / 3),
    ],
)
def test_formulas_as_teachers_type_them(text, cost, slope):
    formula, point = Formula(text), np.array([W])
    assert (formula.cost(point), formula.gradient(point)[0]) == pytest.approx((cost, slope))


def test_a_surface_has_exact_second_derivatives():
    formula = Formula("J(w, b) = w^2 b + 3wb")
    assert formula.gradient(np.array([2.0, 5.0])).tolist() == [35, 10]
    assert formula.hessian(np.array([2.0, 5.0])).tolist() == [[10, 7], [7, 0]]


def test_simplifying_does_not_widen_the_domain():
    with np.errstate(all="ignore"):
        assert np.isnan(Formula("exp(ln(w))").cost(np.array([-1.0])))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9^9^9^9", "larger than 1e100"),
        ("w^9^9", "exponent"),
        ("(w-w+9)^(w/w+w/w)^99^99", "larger than|exponent"),
        ("((w+w)^99)^99", "too large"),
        ("foo(w)", "'foo'"),
        ("__import__('os').system('true')", "'__import__'"),
        ("w.real", "'real'"),
        ("tan⁻¹(w)", "atan"),
        ("(w[0]-1)^2+(w[1]-4)^2", "index 0"),
        ("x(1)^2 + x(2)^2", "index 1"),
        ("w2", "operator"),
        ("(w + 1", "closing"),
        ("", "ends"),
        ("sin w^2", "brackets"),
        ("x + w", "both w and x"),
        ("3", "does not depend on w"),
        ("w/0", "no finite value"),
        ("w+" * 200 + "w", "limit is 200"),
        ("(" * 90 + "w" + ")" * 90, "deep"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ProblemError, match=cause):
        Formula(text)


@pytest.mark.parametrize("text", ["w^2", "5(w-3)^2", "1e-7w^2", "(w-1000)^2", "w - ln(w)", "exp(w^2)", "cosh(w)"])
def test_default_learning_rates_are_slow_good_and_diverging(text):
    assert [run.outcome for run in scenarios.learning_rates(Formula(text))] == ["slow", "converges", "diverges"]


def test_default_starts_are_on_both_sides():
    right, left = scenarios.both_sides(Formula("(w-3)^2 + 1"))
    assert np.all(np.diff(right.points[:, 0]) < 0)
    assert np.all(np.diff(left.points[:, 0]) > 0)


def test_the_higher_of_two_minima_holds_under_any_alpha():
    higher = max(np.roots([4, 0, -6, 1]))
    for run in scenarios.at_local_minimum(Formula("w^4 - 3w^2 + w"), alphas=(0.1, 1e6)):
        assert run.outcome == "stationary"
        assert run.points[:, 0].tolist() == pytest.approx([higher] * 6, rel=1e-12)


def test_a_nested_formula_is_differentiated_rightly():
    value, slope = W, 1
    for _ in range(22):
        value, slope = math.sin(W * value), math.cos(W * value) * (value + W * slope)
    formula = Formula("sin(w*" * 22 + "w" + ")" * 22)
    assert (formula.cost(np.array([W])), formula.gradient(np.array([W]))[0]) == pytest.approx((value, slope))


def test_a_deeply_nested_formula_has_the_slope_of_the_chain_rule():
    value, slope = 0.1, 1.0
    for _ in range(19):
        value = np.tanh(0.1 + value)
        slope = (1 - value**2) * (1 + slope)
    formula = Formula("tanh(w+" * 19 + "w" + ")" * 19)
    assert formula.gradient(np.array([0.1]))[0] == pytest.approx(slope, rel=1e-12)
