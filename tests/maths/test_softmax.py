"""Softmax: its published run, its verification, its verdicts, and the tables that it reads."""

from dataclasses import replace

import numpy as np
import pytest

from gdclips.inputs.errors import InputError
from gdclips.inputs.table import read_table
from gdmath import (
    Adam,
    Dataset,
    Linear,
    LinearPerClass,
    LogLoss,
    Plain,
    ProblemError,
    SoftmaxLoss,
    TrainingCost,
    VerificationError,
    descend,
    verify,
)
from gdmath.studies.multiclass import SoftmaxCost, only_falls, softmax_regression, split
from scenes.logistic_regression.experiment import students


@pytest.fixture(scope="module")
def digits():
    from sklearn.datasets import load_digits

    found = load_digits()
    return Dataset(found.data, found.target, tuple(found.feature_names), classes=tuple("0123456789"))


def blobs(rows=90, columns=3, spread=1.0):
    y = np.arange(rows) % 3
    x = y[:, None] + spread * np.random.default_rng(0).normal(size=(rows, columns))
    return Dataset(x, y, tuple(f"x{i}" for i in range(columns)), classes=tuple("abc"))


def test_the_digits_give_the_reference_run(digits):
    run = softmax_regression(digits)
    verify(run)
    cost = run.objective
    assert (run.alpha, run.steps, len(cost.names), cost.held_out.rows, run.outcome) == (1, 500, 650, 360, "slow")
    assert run.costs[[0, 1, 10, 100, 500]] == pytest.approx(
        [2.302585, 2.107395, 1.098102, 0.270314, 0.121881], abs=1e-6
    )
    assert [cost.right(run.points[step], cost.held_out).sum() for step in (1, 10, 100, 500)] == [230, 318, 338, 347]


@pytest.mark.parametrize("index", [0, 27, 64, 401, 649])
def test_one_wrong_slope_among_650_is_caught(digits, index):
    class Planted(SoftmaxCost):
        def gradient(self, points):
            return super().gradient(points) + 0.002 * (np.arange(650) == index)

    with pytest.raises(VerificationError, match="along a random direction"):
        verify(descend(Planted(*split(digits, 0.2)), Plain(1), np.zeros(650), 3))


def test_with_few_parameters_the_wrong_one_is_named():
    class Planted(TrainingCost):
        def gradient(self, points):
            return super().gradient(points) * np.where(np.arange(12) == 9, 1.01, 1)

    with pytest.raises(VerificationError, match="by w2_2"):
        verify(descend(Planted(blobs(), LinearPerClass(3), SoftmaxLoss()), Plain(0.1), np.zeros(12), 3))


@pytest.mark.parametrize("columns", [3, 30])
@pytest.mark.parametrize("alpha", [1e-9, 1, 1000, 1e200])
def test_true_slopes_pass_at_any_alpha(columns, alpha):
    verify(softmax_regression(blobs(columns=columns), alpha=alpha, steps=12))


def test_it_goes_with_batches_a_penalty_and_any_optimizer():
    cost = TrainingCost(blobs(), LinearPerClass(3), SoftmaxLoss(), penalty=2)
    run = descend(cost, Adam(0.05).in_batches(cost, size=8), np.zeros(12), 40)
    verify(run)
    assert run.costs[-1] < 0.8 * run.costs[0]


def test_two_classes_are_logistic_regression_at_twice_the_alpha():
    data = students()
    ours = descend(TrainingCost(data, LinearPerClass(2), SoftmaxLoss()), Plain(0.1), np.zeros(4), 30)
    theirs = descend(TrainingCost(data, Linear(), LogLoss()), Plain(0.2), np.zeros(2), 30)
    assert ours.costs == pytest.approx(theirs.costs)


def test_a_confident_answer_keeps_its_digits():
    scores, label = np.array([[50.0, 0, -1e4]]), np.zeros(1)
    assert SoftmaxLoss().value(scores, label) == pytest.approx(np.exp(-50), abs=0)
    assert SoftmaxLoss().slope(scores, label)[0] == pytest.approx(np.exp(-50) * np.array([-1, 1, 0]), abs=0)
    assert SoftmaxLoss().value(scores, label + 2) == pytest.approx(10_050)


def test_a_model_a_loss_and_labels_must_agree():
    for model, loss in (Linear(), SoftmaxLoss()), (LinearPerClass(3), LogLoss()), (LinearPerClass(2), SoftmaxLoss()):
        with pytest.raises(ProblemError):
            TrainingCost(blobs(), model, loss)


def test_verdicts():
    xor = Dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], ("a", "b"))
    assert softmax_regression(xor, 0, steps=5).outcome == "stationary"
    assert softmax_regression(blobs(spread=3)).outcome == "converges"
    assert softmax_regression(blobs(spread=3), steps=2).outcome == "slow"
    assert softmax_regression(blobs(spread=3), alpha=50).outcome == "cycles"


def test_the_default_alpha_is_lowered_until_the_cost_only_falls():
    noise = np.random.default_rng(1).normal(size=(90, 1))
    run = softmax_regression(replace(blobs(columns=40), x=noise + 0.01 * blobs(columns=40).x), steps=100)
    assert run.alpha < 1
    assert only_falls(run)


def test_a_constant_column_changes_nothing_and_the_fit_is_in_the_datas_units():
    data = blobs()
    wider = replace(data, x=np.c_[1000 * data.x + 5, np.full(90, 0.1)], x_names=tuple("pqrs"))
    plain, run = (softmax_regression(each, steps=20) for each in (data, wider))
    verify(run)
    assert run.costs == pytest.approx(plain.costs)
    fit = run.objective.summary(run.points[-1])["fit"]
    assert wider.x @ np.transpose(fit["w"]) + fit["b"] == pytest.approx(run.objective.scores(run.points[-1], wider.x))


def test_every_fifth_is_held_out_unless_that_takes_a_whole_class():
    rows = np.arange(50)
    assert split(Dataset(rows, rows % 3), 0.2)[1].x[:, 0].tolist() == [*range(0, 50, 5)]
    assert split(Dataset(rows, rows % 3), 0)[1].rows == 0
    assert np.bincount(split(Dataset(rows, rows % 5), 0.2)[1].y.astype(int)).tolist() == [2] * 5
    assert split(Dataset([1, 2], [0, 1]), 0.2)[0].rows == 2


def read(tmp_path, text, **how):
    (tmp_path / "t.csv").write_text(text.replace(" ", "\n"), encoding="utf-8")
    return read_table(tmp_path / "t.csv", several=True, **how)[0]


@pytest.mark.parametrize(
    ("text", "x", "classes", "y"),
    [
        ("id,a,kind,k 1,5,oak,0 2,6,Ash,0 3,7,ash,0 4,8,elm,0", "a k", "Ash elm oak", [2, 0, 0, 1]),
        ("label,a,b 10,1,0 9,0,1 2,1,1", "a b", "2 9 10", [2, 1, 0]),
        ("x,y,side 1,2,0 2,1,1 3,3,2", "x y", "0 1 2", [0, 1, 2]),
        ("age,lens 1,soft 2,none 3,hard 4,soft", "age", "none hard soft", [2, 0, 1, 2]),
        ("a,class 1,p NA,q 3,r 4,", "a", "p r", [0, 1]),
    ],
)
def test_a_table_of_several_classes(tmp_path, text, x, classes, y):
    data = read(tmp_path, text)
    assert (data.x_names, data.classes, data.y.tolist()) == (tuple(x.split()), tuple(classes.split()), y)


def test_a_table_to_hold_out_has_the_training_tables_classes(tmp_path):
    training = read(tmp_path, "a,class 1,p 2,q 3,r")
    assert read(tmp_path, "class,a R,1 r,1", like=training).y.tolist() == [2, 2]
    with pytest.raises(InputError, match="'s', which is not a class"):
        read(tmp_path, "a,class 1,p 2,s", like=training)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,class " + " ".join(f"{n},c{n}" for n in range(11)), "11 different values.*from 2 to 10 classes"),
        ("a,class 1,p 2,p", "only one label"),
        ("a,sex,lived 1,f,0 2,m,1 3,f,1 4,m,0", "Choose the classes with --y"),
    ],
)
def test_tables_that_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
