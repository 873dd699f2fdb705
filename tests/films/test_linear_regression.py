import numpy as np
import pytest
from oracle import linear_regression as oracle
from support import narration

from gdmath import fit, synthetic_houses
from scenes.linear_regression.study import Study

HOUSES = synthetic_houses()
X, Y = HOUSES.x[:, 0], HOUSES.y


def said(**options):
    return narration("linear_regression", **options)


def test_the_default_makes_the_whole_argument_with_the_best_lines_numbers():
    words, (w, b) = said(), np.polyfit(X, Y, 1)
    assert {"ridge", "trough", "slice", "arrow", "crawl", "others"} <= set(words)
    assert f"about {w:.0f} thousand dollars more" in words["meaning"]
    assert f"about {2.5 * w + b:.0f} thousand dollars" in words["prediction"]
    assert "outside" not in words


def test_a_prediction_beyond_the_data_comes_with_a_warning():
    assert "from 0.55 to 3.4" in said(predict=6)["outside"]


def test_the_short_cut_warns_only_of_a_prediction_beyond_the_data():
    assert "6 is outside the data" in said(predict=6, short=True)["short_outside"]
    assert "short_outside" not in said(predict=2, short=True)


def test_an_unfinished_line_is_neither_called_best_nor_interpreted():
    words = said(steps=3, alpha=0.05)
    assert not {"crawl", "forward", "others", "meaning"} & set(words)
    assert "shouldn't rely" in words["prediction"]


def test_a_run_that_diverges_is_tried_again():
    words = said(alpha=1)
    assert "divergence" in words["outcome"]
    assert "retry" in words
    assert "crawl" not in words


def test_the_troughs_are_the_costs_of_single_houses_and_average_to_the_bowl():
    study = Study(fit(HOUSES, starts=[(100, 400)])[0], 300)
    w, b = point = study.in_trough(0, 0.5, 0.3)
    halved_squares = (w * X + b - Y)[study.order] ** 2 / 2
    assert halved_squares[0] == pytest.approx((0.5 * study.reach) ** 2 / 2)
    for count in 1, 2, 17, 30:
        assert study.cost_of_first(count).cost(point) == pytest.approx(halved_squares[:count].mean())
    assert study.cost_of_first(2).cost(study.crossing) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 24))])
def test_its_claims_hold_against_a_plain_loop(seed):
    assert oracle.false_claims(seed) == []


def test_a_planted_lie_is_caught():
    x, y, options = oracle.request(3)
    words = oracle.spoken(x, y, options) | {"line": "We've landed right on top of it."}
    assert oracle.false_in(words, x, y, options) == [f"line: {words['line']}"]


def test_few_steps_do_not_standardise_the_houses():
    said = narration("linear_regression", steps=3)
    assert "standard" not in said["map"]
    assert "square feet" in said["prediction"]


def test_a_line_that_is_not_yet_the_best_is_never_said_to_have_arrived():
    said = narration("linear_regression", steps=3, scale="zscore")
    assert "most of the way" in said["outcome"]
    assert "hasn't settled" in said["line"]
