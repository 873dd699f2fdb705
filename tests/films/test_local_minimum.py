import numpy as np
import pytest
from oracle.local_minimum import false_claims
from support import clip_of, narration

from scenes.local_minimum.study import Study

PUZZLE = {"keyhole", "reveal", "heights", "trap", "restarts"}
PUSH = {"beyond", "hilltop", "basins"}
ESCAPE = {"ask", "still", "beside"}


def study_of(**options):
    return Study.of(tuple(clip_of("local_minimum", **options).runs))


def test_the_default_has_the_places_and_leaps_of_its_closed_form():
    study = study_of()
    assert study.trap.places == pytest.approx((-2, 0, 3))
    assert [study.written_cost(w) for w in (-2, 3)] == ["12.7", "2.25"]
    assert study.approach.gradients[0, 0] == pytest.approx(-2.8 * -5.8 * -0.8)
    assert study.beside.points[:3, 0] == pytest.approx([-2.1, 1.113, 20.727], abs=1e-3)
    said = narration("local_minimum")
    assert set(said) >= PUZZLE | PUSH | ESCAPE | {"thrown"}
    assert "from 0.03 to 3." in said["ask"]


def test_an_alpha_that_would_zigzag_is_not_used_for_the_small_steps():
    ridge = study_of(alpha=[0.1]).ridge
    assert ridge.approach.alpha < 1 / 15
    for run in (*ridge.pushed, *ridge.trapped, *ridge.lucky):
        steps = np.diff(run.points[:20, 0])
        assert np.all(steps * steps[0] >= 0)


@pytest.mark.parametrize(
    ("options", "kept", "words"),
    [
        ({"start": "4"}, PUZZLE | PUSH, "hoping for"),
        ({"cost": "(w^2-1)^2"}, PUSH, "equally deep"),
        ({"cost": "w^2"}, set(), "just one minimum"),
        ({"cost": "w^3 - 3w"}, set(), "only local"),
        ({"cost": "w"}, set(), "no valley"),
    ],
)
def test_passages_are_left_out_where_they_do_not_hold(options, kept, words):
    said = narration("local_minimum", **options)
    assert set(said) & (PUZZLE | PUSH | ESCAPE) == kept
    assert words in said["valleys"]
    assert "outcome-1" in said


def test_a_run_that_is_not_thrown_out_gets_its_own_ending():
    said = narration("local_minimum", alpha=[0.03, 0.15])
    assert "thrown" not in said
    assert "closes in" in said["outcome"]


@pytest.mark.parametrize("seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(3, 30))])
def test_its_claims_hold_in_plain_numpy(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lie(said):
        return said | {"valleys": "" if "equally deep" in said["valleys"] else "equally deep"}

    assert false_claims(0, lie) == ["the valleys' depths"]
