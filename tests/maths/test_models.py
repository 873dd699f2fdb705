"""Logistic regression, ridge regression and the network, against independent truth."""

import json
from dataclasses import replace
from decimal import Decimal, localcontext
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from support import SHARED_DATA, narration, refusal, traced

from gdmath import (
    Adam,
    Dataset,
    HalfSquare,
    Linear,
    LogLoss,
    Momentum,
    Network,
    Plain,
    Polynomial,
    TrainingCost,
    VerificationError,
    descend,
    verify,
)
from gdmath.data import Convention, island
from gdmath.models.chain import Chain, Journey
from gdmath.studies.classifying import logistic
from gdmath.studies.networks import network
from gdmath.studies.regularizing import Study
from scenes.logistic_regression.experiment import students
from scenes.regularization.experiment import noisy_valley

PYTORCH = json.loads((Path(__file__).with_name("reference") / "network.json").read_text())


@pytest.mark.parametrize("theirs", PYTORCH["runs"], ids=lambda each: each["rule"])
def test_a_network_matches_pytorch_for_a_hundred_steps(theirs, monkeypatch):
    monkeypatch.setattr("gdmath.descent.optimizers._shuffled", lambda *_: np.array(PYTORCH["order"]))
    cost = TrainingCost(Dataset(PYTORCH["x"], PYTORCH["y"]), Network(3), LogLoss())
    rule = Plain(0.5) if theirs["rule"] == "plain" else Adam(0.05).in_batches(cost, 4)
    run = descend(cost, rule, theirs["steps"]["0"]["point"], 100)
    verify(run)
    for key, state in theirs["steps"].items():
        step = int(key)
        np.testing.assert_allclose(run.points[step], state["point"], rtol=1e-9)
        np.testing.assert_allclose(rule.slopes(run.points[step], run.gradients[step], step), state["slopes"], rtol=1e-8)


@pytest.mark.parametrize(
    ("model", "loss"), list(product([Linear(), Polynomial(3, (0, 6)), Network(2)], [HalfSquare(), LogLoss()]))
)
@pytest.mark.parametrize("rule", [Momentum(0.02), Adam(0.02)], ids=["momentum", "adam"])
def test_model_loss_batches_and_rule_combine(model, loss, rule):
    cost = TrainingCost(students(), model, loss, standardise=True, penalty=0.1)
    run = descend(cost, rule.in_batches(cost, 7), np.linspace(-1, 1, len(cost.names)), 60)
    verify(run)
    assert run.costs[-1] < 0.8 * run.costs[0] and run.outcome != "diverges"
    x = cost.data.x
    own_units = TrainingCost(cost.data, replace(model, span=(-1, 1)) if hasattr(model, "span") else model, loss)
    assert own_units.predict(cost.in_data_units(run.points[-1]), x) == pytest.approx(cost.predict(run.points[-1], x))


@pytest.mark.parametrize("copies", [1, 30])
def test_a_wrong_slope_in_a_network_is_caught(copies):
    class Careless(LogLoss):
        def slope(self, scores, targets):
            return 1.01 * super().slope(scores, targets)

    data, model = island().only(np.tile(np.arange(50), copies)), Network(2)
    with pytest.raises(VerificationError, match="derivative"):
        verify(descend(TrainingCost(data, model, Careless()), Plain(0.1), model.random_start(2, 0), 3))


@pytest.mark.parametrize("score", [-1e6, -750, -40, -1e-9, 0.3, 40, 700])
def test_log_loss_keeps_its_digits_when_confident(score):
    with localcontext(prec=400):
        odds = (-Decimal(score)).exp()
        expected = float((1 + odds).ln()), float(-odds / (1 + odds))
    for sign, label in (1, 1.0), (-1, 0.0):
        given = np.array(sign * score), np.array(label)
        assert (LogLoss().value(*given), sign * LogLoss().slope(*given)) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="The reference data is not beside this checkout.")
def test_the_published_logistic_regression():
    data = SHARED_DATA / "ex2data1.txt"
    first = traced("logistic_regression", "--data", data, "--scale", "none", "--steps", 1)[0]["steps"][0]
    assert [first["cost"], *first["gradient"]] == pytest.approx([0.693147, -12.009217, -11.262842, -0.1], abs=5e-7)
    (run,) = traced("logistic_regression", "--data", data)
    assert (run["outcome"], run["right"]) == ("converges", 89)
    found = [run["steps"][-1]["cost"], *run["fit"]["w"], run["fit"]["b"]]
    assert found == pytest.approx([0.203498, 0.206232, 0.201472, -25.161334], abs=6e-7)
    assert "78%" in narration("logistic_regression", data=data, predict="45,85")["prediction"]


def test_on_two_values_of_x_the_fit_gives_each_its_own_share():
    x, y = np.repeat([2000, 2003], 4), [0, 0, 0, 1, 0, 1, 1, 1]
    run = logistic(Dataset(x, y))
    assert run.has_arrived
    assert run.objective.predict(run.points[-1], np.c_[[2000, 2003]]) == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize("seed", range(25))
def test_no_minimum_is_said_exactly_of_separable_data(seed):
    random = np.random.default_rng(seed)
    x = random.integers(0, 7, 8) * 10.0 ** random.integers(-5, 5)
    y = np.argsort(np.argsort(x + x.max() * 0.2 * random.normal(size=8))) >= 4
    is_separable = x[y].min() > x[~y].max() or x[y].max() < x[~y].min()
    assert (logistic(Dataset(x, y), steps=50).verdict.detail == "endless") == is_separable


@pytest.mark.parametrize("convention", Convention)
@pytest.mark.parametrize("penalty", [0.01, 3])
def test_descent_arrives_at_the_closed_form_of_ridge_regression(convention, penalty):
    study = Study.of(replace(noisy_valley(), convention=convention), 5)
    powers = (study.training.x / 5 - 1) ** np.arange(1, 6)
    z, y = (powers - powers.mean(axis=0)) / powers.std(axis=0), study.training.y
    w = np.linalg.solve(z.T @ z + penalty * np.eye(5), z.T @ y)
    run = study.run(penalty, study.safe_alpha(penalty))
    verify(run)
    assert run.points[-1] == pytest.approx([*w, y.mean()], rel=1e-7)
    divisor = (2 if convention.is_halved else 1) * (len(y) if convention.is_averaged else 1)
    assert run.costs[-1] == pytest.approx((np.sum((z @ w + y.mean() - y) ** 2) + penalty * w @ w) / divisor)
    shrunk = run.objective.shrinkage(run.alpha) * run.points[3] - run.alpha * study.plain.gradient(run.points[3])
    assert run.points[4, :-1] == pytest.approx(shrunk[:-1])


def test_the_polynomial_is_given_in_the_datas_own_units():
    free, _ = traced("regularization")
    data = noisy_valley()
    fitted = np.polyval([*free["fit"]["w"][::-1], free["fit"]["b"]], data.x[:, 0])
    best = np.polyval(np.polyfit(data.x[:6, 0], data.y[:6], 5), data.x[:, 0])
    assert fitted == pytest.approx(best, abs=0.05)


@pytest.mark.parametrize(
    ("hidden", "seed", "alpha", "outcome", "detail"),
    [
        (3, 2, None, "converges", "fits"),
        (3, 3, None, "stalls", "stuck"),
        (1, 0, None, "stalls", "stuck"),
        (3, 2, 1e-7, "slow", ""),
    ],
)
def test_what_becomes_of_a_network(hidden, seed, alpha, outcome, detail):
    run = network(island(), hidden, seed, alpha)
    assert (run.outcome, run.verdict.detail) == (outcome, detail)
    *units, (*v, c) = [*np.reshape(run.points[-1, : 3 * hidden], (-1, 3)), run.points[-1, 3 * hidden :]]
    scores = np.tanh(np.c_[run.objective.x, np.ones(50)] @ np.transpose(units)) @ v + c
    assert np.all((scores > 0) == island().y) == (outcome == "converges")


def test_a_stuck_seed_is_called_stuck_and_the_start_blamed():
    said = narration("backpropagation", seed=3)
    assert "stuck" in said["ending"] and "The start is to blame" in said["another"]


def test_the_chains_factors_are_what_a_tiny_nudge_finds():
    model = Network(3)
    chain = Chain.clearest(model, model.random_start(2, 5), island().x, island().y)
    point, nudge = chain.journey.point, 1e-6 * np.eye(13)[chain.index]
    ends = (Journey.of(model, point + way * nudge, chain.journey.inputs, chain.journey.label, 14) for way in (-1, 1))
    places = [
        [each.point[chain.index], each.sums[chain.unit], each.votes[chain.unit], each.score, each.cost] for each in ends
    ]
    (changes,) = np.diff(places, axis=0)
    assert chain.factors == pytest.approx(changes[1:] / changes[:-1], abs=0.02)


def test_too_much_work_is_refused(tmp_path):
    x = np.random.default_rng(0).normal(size=(20_000, 2))
    np.savetxt(tmp_path / "t.csv", np.c_[x, x[:, 0] > 0], delimiter=",")
    assert "at most 38,461 steps" in refusal(
        "trace", "backpropagation", "--data", tmp_path / "t.csv", "--steps", 100_000
    )
