import contextlib
import math

import numpy as np
import pytest
from hypothesis import given, settings, strategies

from gdmath import Formula, ProblemError
from gdmath.formulas.syntax import parse
from gdmath.studies import scenarios

W = 1.3
S = 1 / (1 + math.exp(-W))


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
        ("np.sin(x) + math.exp(-x)", math.sin(W) + math.exp(-W), math.cos(W) - math.exp(-W)),
        ("x.^4 - 2.*x./3;", W**4 - 2 * W / 3, 4 * W**3 - 2 / 3),
        ("max(0, 1 - w) + min(w, 2, w^2)", W, 1),
        ("np.maximum(w, 1)**2 + np.square(w) + pow(w, 3)", 2 * W**2 + W**3, 4 * W + 3 * W**2),
        ("sigmoid(θ)", S, S * (1 - S)),
        (r"-\log(\sigma(t))", -math.log(S), S - 1),
        ("np.log10(w) + log2(w)", math.log10(W) + math.log2(W), (1 / math.log(10) + 1 / math.log(2)) / W),
        (r"$\mathcal{L}(\theta) = \frac{1}{2}\left(\theta - 3\right)^{2}$", (W - 3) ** 2 / 2, W - 3),
        (r"\frac12 x \cdot \sin x", W * math.sin(W) / 2, (math.sin(W) + W * math.cos(W)) / 2),
        (r"2\pi\,\mathrm{e}^{-x} + \left|x\right|", 2 * math.pi * math.exp(-W) + W, 1 - 2 * math.pi * math.exp(-W)),
        (r"\max\{0, \sqrt{x}\}", W**0.5, 0.5 / W**0.5),
        ("3sinx + xcos(x)", 3 * math.sin(W) + W * math.cos(W), 4 * math.cos(W) - W * math.sin(W)),
        ("def f(lr): return lr**2", W**2, 2 * W),
        ("w^(1/3)", W ** (1 / 3), W ** (-2 / 3) / 3),
    ],
)
def test_formulas_as_teachers_type_them(text, cost, slope):
    formula, point = Formula(text), np.array([W])
    assert (formula.cost(point), formula.gradient(point)[0]) == pytest.approx((cost, slope))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("w^2 + 3wb", "w b"),
        ("3xy + x**2", "x y"),
        ("3 y x + x^2", "x y"),
        ("3b x + x^2", "x b"),
        ("x1^2 + 3x1x2", "x₁ x₂"),
        ("3*w_2*w_1 + w_1^2", "w₁ w₂"),
        ("θ₀² + 3θ₀θ₁", "θ₀ θ₁"),
        ("theta0^2 + 3theta0*theta1", "θ₀ θ₁"),
        (r"J(\theta_0, \theta_{1}) = \theta_0^2 + 3\theta_0\theta_{1}", "θ₀ θ₁"),
        ("L(θ) = θ[0]**2 + 3*θ[1]*θ[0]", "θ₀ θ₁"),
        ("f = @(x) x(1).^2 + 3*x(1).*x(2)", "x₁ x₂"),
        ("lambda v, u: v**2 + 3*u*v", "v u"),
        ("f(y, x) = y^2 + 3xy", "y x"),
        ("3 bias weight + weight^2", "weight bias"),
        ("m^2 + 3*m*c", "m c"),
        ("a^2 + 3ab", "a b"),
    ],
)
def test_any_two_parameters_in_their_order(text, names):
    formula = Formula(text)
    assert " ".join(map(str, formula.reading.parameters)) == names
    assert formula.gradient(np.array([2.0, 5.0])).tolist() == [19, 6]


@pytest.mark.parametrize(
    ("text", "cause", "rest"),
    [
        ("x^2 + sinn(x)", "Did you mean 'sin'", "sinn(x)"),
        ("np.epx(w) + 1", "'epx'", "epx(w) + 1"),
        ("w + ex(w)", "Did you mean 'exp'", "ex(w)"),
        ("w² + sqr w", "Did you mean 'sqrt'", "sqr w"),
        ("theta^2 + thta", "Did you mean 'theta'", "thta"),
        ("x^2 + g(x)", "as a function", "g(x)"),
        (r"\frac{1}{2} \sum x", r"'\\sum'", r"\sum x"),
        (r"1 + \sqrt[3]{x}", "higher root", r"\sqrt[3]{x}"),
        ("θ₀² + θ₁² + θ₂²", "third parameter", "θ₂²"),
        ("f(x) = a x^2", "does not list", "a x^2"),
        ("x2 + y2", "index 2", "x2 + y2"),
        ("w^2 + w1", "index 1", "w1"),
        ("u^2 + uv", "name or a product", "uv"),
        (r"\left(x - 1\right)^2 +* 3", "has '\\*'", "* 3"),
        ("max(w)", "two values", "max(w)"),
        ("1 + \theta", "lost a backslash", " heta"),
    ],
)
def test_an_error_points_at_its_place(text, cause, rest):
    with pytest.raises(ProblemError, match=cause) as caught:
        Formula(text)
    _, shown, mark = str(caught.value).split("\n")
    assert shown[mark.index("^") :] == rest


@given(
    strategies.lists(
        strategies.sampled_from([*"wxθe12.^*/+-()[]{}|,_=\\ ²₁", "sin", "max", r"\frac", "np."]), max_size=9
    )
)
@settings(max_examples=1500)
def test_any_text_is_read_or_refused(pieces):
    with contextlib.suppress(ProblemError):
        assert len(parse("".join(pieces)).parameters) <= 2


def test_a_sigmoid_keeps_its_digits_far_out():
    assert Formula("sigmoid(w)").gradient(np.array([[-200.0], [200.0]])) == pytest.approx(
        math.exp(-200), rel=1e-12, abs=0
    )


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
        ("__import__('os').system('true')", "'_'|not known"),
        ("w.real", "'.'"),
        ("tan⁻¹(w)", "atan"),
        ("w2", "index 2"),
        ("(w + 1", "closing"),
        ("", "ends"),
        ("sin w^2", "brackets"),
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
