import numpy as np
import pytest
from oracle.update_rule import false_claims
from support import clip_of, narration

from scenes.update_rule.study import Study, first_steps


def study_of(**options):
    return Study(*clip_of("update_rule", **options).runs)


def test_the_default_speaks_the_slopes_of_its_bowl():
    said = narration("update_rule")
    assert "that slope is 7." in said["slope"]
    assert "and gets 5." in said["slope"]
    assert "2.9 instead of 5" in said["difference"]
    assert "a cost of 0.61," in said["lowest"]
    assert {"why", "swap", "askew", "untilted"} <= said.keys()


def test_the_three_orders_land_apart():
    assert study_of().orders.landings == pytest.approx(np.array([(0.9, -0.5), (0.9, 0.13), (1.35, -0.5)]))


@pytest.mark.parametrize("options", [{}, {"cost": "2(w-1)^2 - 1.5(w-1)b + b^2", "start": "3,-1", "alpha": 0.2}])
def test_the_landings_merge_once_the_ovals_are_turned(options):
    study = study_of(**options)
    assert study.untilting
    assert np.ptp(first_steps(study.together, study.untilting).landings, axis=0) == pytest.approx(0, abs=1e-12)


def test_a_bowl_along_the_axes_leaves_out_the_swap_and_the_turn():
    said = narration("update_rule", cost="w^2 + 3b^2", start="2,1", alpha=0.1)
    assert "the very same spot" in said["difference"]
    assert "keeps its shape" in said["why"]
    assert not {"swap", "untilted"} & said.keys()


@pytest.mark.parametrize(
    ("options", "obstacle"),
    [
        ({"start": "0,0"}, "flat"),
        ({"alpha": 1e-9}, "tiny"),
        ({"cost": "w - ln(w) + b^2", "start": "3,1", "alpha": 7}, "undefined"),
        ({"cost": "exp(w b)", "start": "3,3", "alpha": 1}, "huge"),
    ],
)
def test_a_first_step_that_cannot_be_drawn_is_named(options, obstacle):
    assert study_of(**options).obstacle == obstacle


def test_a_step_that_climbs_is_not_shown_as_the_way_down():
    study = study_of(alpha=0.8)
    assert (study.right_angle, study.untilting, study.endings) == ("", 0, "fails_works")


def test_a_table_is_spoken_of_in_its_own_words(tmp_path):
    table = tmp_path / "marks.csv"
    table.write_text("hours,mark\n1,50\n2,58\n3,71\n4,77\n", encoding="utf-8")
    said = narration("update_rule", data=str(table), scale="zscore")
    assert "predicts mark from hours" in said["map"]
    assert "standardised" in said["why"]
    assert "house" not in " ".join(said.values())


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(3, 40))])
def test_no_claim_is_false(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    lies = {"difference": "It lands somewhere else, on the very same spot, and that slope is 1234."}
    assert len(false_claims(0, lambda *_, **__: lies)) == 2
