import numpy as np
import pytest
from oracle.backpropagation import false_claims, nudged_slopes
from support import SAMPLES, clip_of, narration, sparingly, usual_narration

from scenes.backpropagation.study import Study

FAULTS = SAMPLES / "faults"


def study_of(hidden=3, **options):
    return Study.of(clip_of("backpropagation", hidden=hidden, **options).runs[0], hidden)


def test_the_default_speaks_its_numbers():
    said = usual_narration("backpropagation")
    assert "three lines" in said["question"] and "all 13 knobs" in said["weights"]
    assert "1.26 times" in said["nudge"] and "steepness is 0.73," in said["steepness"]
    assert "opposite way" in said["next_weight"] and "lowers the cost" in said["factors"]
    assert "all 50 dots are right" in said["ending"] and "another" not in said


def test_the_trained_fences_vote_as_the_hand_placed_ones_do():
    study = study_of()
    for point in study.fences, study.run.points[-1]:
        units, last = study.model.layers(point)
        assert np.all(units[:, 2] > 0) and np.all(last[:-1] > 0)
    assert "negative weight" not in usual_narration("backpropagation")["ending"]


@pytest.mark.thorough
def test_a_fence_that_votes_the_other_way_is_explained():
    assert "a negative weight turns its vote around" in narration("backpropagation", seed=150007)["ending"]


def test_every_slope_on_screen_is_what_a_nudge_finds():
    study = study_of(steps=1)
    chain, cost = study.chain, study.cost
    slopes = nudged_slopes(study.run.points[0], cost.x, cost.y)[:, study.rows[chain.row]]
    assert chain.journey.slopes == pytest.approx(slopes, abs=0.01)
    written = slice(3 * chain.unit, 3 * chain.unit + 3)  # The rest are only drawn, as arrows.
    assert chain.journey.slopes[written] == pytest.approx(slopes[written], abs=0.005)
    assert chain.factors == pytest.approx([1.26, 0.73, -0.57, 0.67])
    assert chain.multiplies_out


@pytest.mark.parametrize("hidden", range(3, 9))
def test_the_hand_placed_fences_hold_the_island_and_no_single_one_does(hidden):
    study = study_of(hidden, steps=1)
    assert study.right(study.fences) == 50
    assert max(map(study.right, study.tries)) < 40


def test_fences_are_placed_by_hand_only_where_they_can_close():
    assert "by hand" not in narration("backpropagation", hidden=2, steps=3)["weights"]


@pytest.mark.parametrize("name", sparingly(["ring", "nearly_all_right"], ["nearly_all_right"]))
@pytest.mark.parametrize("seed", sparingly([2, 227], [2]))
def test_the_default_alpha_never_raises_the_cost_and_a_near_miss_is_not_stuck(name, seed):
    study = study_of(data=FAULTS / f"{name}.csv", seed=seed)
    assert np.all(np.diff(study.run.costs) <= 0)
    assert study.ending in ("better", "all_right")
    assert study.right(study.run.points[-1]) < 23 or not study.luckier(seed)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shape", ["xor", "moons"])
def test_nor_does_it_on_other_shapes(shape, seed, tmp_path):
    random = np.random.default_rng(seed)
    angles, labels = random.uniform(0, np.pi, 600), np.arange(600) % 2
    moons = (1 - 2 * labels[:, None]) * (np.c_[np.cos(angles), np.sin(angles)] - (0.5, 0.25))
    tables = {
        "xor": [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]],
        "moons": np.c_[moons + random.normal(0, 0.3, (600, 2)), labels],
    }
    np.savetxt(tmp_path / "t.csv", tables[shape], delimiter=",", header="east,north,wet", comments="")
    assert np.all(np.diff(study_of(data=tmp_path / "t.csv", y="wet", seed=seed).run.costs) <= 1e-12)


def test_a_model_that_only_guesses_is_told_as_such():
    assert "no better than always guessing" in narration("backpropagation", steps=5)["ending"]


@pytest.mark.parametrize("seed", sparingly(range(30), range(3)))
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        said = narration(scene, **options)
        return said | {"nudge": "It moves by 7 times the nudge.", "lie": "We cross this last link 99 times."}

    assert false_claims(0, lying) == ["last link 99 times", "the nudge"]
