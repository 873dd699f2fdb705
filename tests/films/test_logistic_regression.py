import numpy as np
import pytest
from oracle.logistic_regression import false_claims
from support import SAMPLES, clip_of, narration, usual_narration

from scenes.logistic_regression.study import Study

FILM = "logistic_regression"
FAULTS = SAMPLES / "faults"


def test_the_default_bears_out_what_is_said_of_the_students():
    study, said = Study(clip_of(FILM).runs[0], None), usual_narration(FILM)
    hours, passed = study.data.x[:, 0], study.data.y == 1
    chances = (1 / (1 + np.exp(-tilt * (hours - study.cut))) for tilt in study.tilts)
    cautious, bold = (np.where(passed, each, 1 - each) for each in chances)
    is_easy = cautious > 0.5

    assert np.array_equal(is_easy, bold > 0.5)
    assert hours[~is_easy].tolist() == [4.6, 2.1]
    assert cautious[list(study.pair)].round(2).tolist() == [0.8, 0.7]
    assert all(share in said["example"] for share in ("put 80% on", "this one 30%", "the other 70%"))
    assert bold[is_easy].prod() > 0.75
    assert bold.prod() < cautious.prod() < 0.005
    assert np.round([-np.log2(each).sum() for each in (cautious, bold)]).tolist() == [10, 15]
    assert np.log(bold[~is_easy]).sum() / np.log(bold).sum() > 0.95
    assert study.tilts[0] < study.run.points[-1, 0] < study.tilts[1]
    assert study.run.costs[-1] < -np.log(cautious).mean()
    assert np.array_equal(study.mistakes, ~is_easy)
    assert "never settles" in said["endless"]


@pytest.mark.parametrize("miss", [0.3, 0.6, 0.9])
def test_the_slope_of_the_loss_is_the_miss(miss):
    scores = np.log(miss / (1 - miss)) + np.array([0, 1e-6])
    before, after = -np.log(1 - 1 / (1 + np.exp(-scores)))
    assert (after - before) / 1e-6 == pytest.approx(miss, abs=1e-5)
    assert str(miss) in usual_narration(FILM)["slope"] + usual_narration(FILM)["miss"]


def test_a_bouncing_run_blames_alpha():
    said = narration(FILM, data=FAULTS / "raw_scale.csv", alpha=0.02, steps=200)
    assert "α is too large" in said["ending"]
    assert "ask" not in said


@pytest.mark.thorough
def test_an_unfinished_run_still_predicts():
    said = narration(FILM, data=FAULTS / "raw_scale.csv", alpha=0.0005, steps=200, predict="70")
    assert "isn't finished" in said["ending"]
    assert "More steps could change this" in said["prediction"]


@pytest.mark.parametrize(
    ("name", "right"), [("weak", "7 of the 11"), ("crosswise", "2 of the 4"), ("middle", "2 of the 4")]
)
def test_a_model_that_does_no_better_than_guessing_is_told_as_such(name, right):
    said = narration(FILM, data=FAULTS / f"{name}.csv")
    assert right in said["boundary"]
    assert "no better" in said["boundary"]
    assert "ask" not in said


def test_with_no_surprises_the_bold_forecast_wins(tmp_path):
    (tmp_path / "apart.csv").write_text("dose,ill\n1,1\n2,1\n3,0\n4,0\n", encoding="utf-8")
    said = narration(FILM, data=tmp_path / "apart.csv", steps=20)
    assert "upset" not in said
    assert "the cautious forecast pays more, because" in said["answer"]
    assert "no minimum" in said["ending"]
    assert "student" not in " ".join(said.values())


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(each, marks=pytest.mark.thorough) for each in range(3, 16))])
def test_its_claims_hold(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    assert false_claims(1, lambda *_, **__: {"ending": "So this α is too large."}) == ["α is too large"]


def test_a_large_table_is_carried_on_for_fewer_steps(tmp_path):
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    np.savetxt(tmp_path / "table.csv", np.c_[x, x + noise > 0], delimiter=",")
    study = Study(clip_of(FILM, data=str(tmp_path / "table.csv")).runs[0], None)

    assert len(study.endless.objective.y) == study.right
    assert 1000 < study.endless.steps < 10_000
    assert study.endless.points[-1, 0] > 3 * study.run.points[-1, 0]
