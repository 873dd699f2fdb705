import numpy as np
import pytest
from oracle.landscape import false_claims
from support import clip_of, narration

ARGUMENT = {"sweep", "best", "level", "wasted", "balance", "steepest"}


def test_the_default_cost_is_the_misfit_of_the_bump_at_the_points_that_are_drawn():
    cost, x = clip_of("landscape").runs[0].objective, np.linspace(-6, 6, 25)
    data = np.exp(-((x + 2.5) ** 2) / 2) + 0.75 * np.exp(-((x - 2.5) ** 2) / 2)
    for w, b in (-0.77, 0.925), (-2.5, 1), (2.5, 0.75), (3.5, 1.3):
        squares = (b * np.exp(-((x - w) ** 2) / 2) - data) ** 2
        assert cost.cost(np.array([w, b])) == pytest.approx(squares.sum() / (2 * np.sqrt(np.pi)), abs=1e-3)


def test_the_default_runs_have_round_slopes_and_end_in_the_two_valleys():
    first, second = clip_of("landscape").runs
    assert first.gradients[0] == pytest.approx([0.6, 0.8], abs=1e-3)
    assert [*first.points[-1], *second.points[-1]] == pytest.approx([-2.493, 1.001, 2.487, 0.752], abs=2e-3)


def test_the_default_makes_the_whole_argument():
    said = narration("landscape")
    assert "back along w, the tile drops by 0.6" in said["look"]
    assert "b is steeper" in said["sweep"]
    assert not any(character.isdigit() for beat in ARGUMENT for character in said[beat])
    assert "tall hump" in said["outcome-1"]
    assert "short hump" in said["outcome-2"]
    assert "a territory of its own" in said["basins"]


@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        ({"cost": "w^2 + b^2", "start": ["3,0.1"]}, {*ARGUMENT, "misfit", "local", "again"}),
        ({"cost": "w^2 - b^2", "start": ["0,0"]}, {*ARGUMENT, "look", "gradient", "walk", "basins"}),
        ({"cost": "abs(w) + abs(b)", "start": ["0,1"]}, {*ARGUMENT, "look", "gradient"}),
        ({"alpha": 50}, {"walk", "basins"}),
    ],
    ids=["one steep knob", "level ground", "a crease", "a runaway"],
)
def test_what_does_not_hold_is_left_out(options, left_out):
    assert left_out.isdisjoint(narration("landscape", **options))


def test_no_number_is_quoted_of_a_run_that_leaves_the_picture():
    said = narration("landscape", alpha=1.5)["outcome-1"]
    assert "outside our picture" in said
    assert not any(map(str.isdigit, said))


def test_a_run_that_is_cut_short_is_not_said_to_fit():
    said = narration("landscape", steps=3)
    assert "hump" not in said["outcome-1"] + said["outcome-2"]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 16))])
def test_claims_hold_against_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    lie = "The ground drops by 70 along w, and by 90 along b."
    assert false_claims(0, lambda said: said | {"look": lie}) == [lie]
