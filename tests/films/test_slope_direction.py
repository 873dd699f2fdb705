import numpy as np
import pytest
from oracle import slope_direction as oracle
from support import clip_of, narration

from scenes.slope_direction.study import Study


def said(**options):
    return narration("slope_direction", **options)


@pytest.fixture(scope="module")
def study():
    return Study.of(clip_of("slope_direction").runs, has_a_model=True)


def test_the_default_numbers_are_those_of_one_house():
    words = said()
    assert "with w at 6, we miss by 2" in words["model"]
    assert "by 0.01, and the cost rises by about 0.04" in words["probe"]
    assert "is 4, and multiplying by α makes that 1," in words["direction-1"]
    assert "is −6, and multiplying by α makes that −1.5," in words["direction-2"]
    assert "moves to 5," in words["move-1"]
    assert "moves to 2.5," in words["move-2"]
    assert "the slope is −2." in words["blind"]
    assert {"add", "add_again", "ask", "drag", "both"} <= set(words)


def test_adding_the_slope_makes_the_gap_half_as_large_again(study):
    assert [climb.points[:, 0].tolist() for climb in study.climbs] == [[6, 7, 8.5], [1, -0.5]]
    assert [(-climb.costs).tolist() for climb in study.climbs] == [[4, 9, 20.25], [9, 20.25]]


def test_the_hidden_run_settles_on_the_right_and_leaves_a_deeper_valley_behind(study):
    def cost(w):
        return 0.08 * (w - 1) ** 2 * (w - 7) ** 2 + 0.56 * w

    path = oracle.walk(cost, 5, 0.25, study.hidden.steps)
    assert study.hidden.points[:, 0] == pytest.approx(path)
    left, right = np.linspace(0, 5, 501), np.linspace(5, 9, 401)
    assert path[-1] == pytest.approx(right[cost(right).argmin()], abs=0.02)
    assert cost(left).min() < cost(path[-1]) - 3


@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        ({"start": ["4"]}, {"probe", "add", "ask", "both"}),
        ({"start": ["7", "5"]}, {"ask", "both"}),
        ({"steps": 1}, {"add_again", "both"}),
        ({"alpha": 1.5}, {"both"}),
        ({"cost": "w"}, {"model", "valley", "ask", "drag", "both"}),
    ],
)
def test_what_does_not_hold_is_left_out(options, left_out):
    assert not left_out & set(said(**options))


def test_a_step_that_raises_the_cost_is_blamed_on_alpha():
    assert "higher than it began. This α is too large." in said(alpha=1.5)["move-1"]


def test_a_second_start_on_the_same_wall_is_not_called_the_other_side():
    assert "another start" in said(start=["7", "5"])["start-2"]


@pytest.mark.parametrize("seed", [*range(5), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(5, 40))])
def test_its_claims_hold(seed):
    assert oracle.false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def swap_sides(words):
        return words | {"add": words["add"].replace("to the left", "to the right")}

    assert any("its way" in claim for claim in oracle.false_claims(0, swap_sides))
