import numpy as np
import pytest
from oracle.batch_size import false_claims
from support import clip_of, narration, usual_narration

from scenes.batch_size.race import Race
from scenes.batch_size.study import Study

JITTER = {"noise", "kick", "wander", "ask", "calm", "schedule"}
RETRY = {"trouble", "retry"}


def study_of(**options):
    request = clip_of("batch_size", **options)
    return Study(Race.of(request.runs, "batch_size" in options, request.params.steps))


def test_the_default_runs_keep_their_outcomes():
    assert [run.outcome for run in clip_of("batch_size").runs] == ["converges", "cycles", "cycles"]


def test_the_clouds_width_is_that_of_drawing_without_replacement():
    assert np.sqrt((18 / 12) / (27 / 3)) == pytest.approx(0.4, abs=0.01)
    said = usual_narration("batch_size")["dial"]
    assert "from 3 to 12 takes four times the work, and still leaves about 40% of the noise" in said
    study = study_of()
    _, few, more, _ = np.linalg.norm(study.clouds - study.landing, axis=(1, 2))
    assert more / few == pytest.approx(0.4, abs=0.05)


def test_the_chain_ends_on_the_full_step_and_closes_at_the_bottom():
    study = study_of()
    assert study.chain(study.start, study.rows)[-1] == pytest.approx(study.start + 0.3 * (study.bottom - study.start))
    assert study.chain(study.bottom, study.rows)[-1] == pytest.approx(study.bottom)
    assert study.chain(study.start, study.batch(0))[-1] == pytest.approx(study.race.walkers[1].points[1])


def test_each_smaller_alpha_starts_where_the_last_one_ended():
    study = study_of()
    for runs in study.stages, study.schedule:
        assert [run.alpha for run in runs] == [0.3, 0.1, 0.03]
        assert np.array_equal([run.points[0] for run in runs[1:]], [run.points[-1] for run in runs[:-1]])


def test_the_full_batch_is_never_said_to_lose():
    said = usual_narration("batch_size")["race"]
    assert "10% of the work" in said
    assert "about as many steps" in said


def test_every_size_that_is_given_walks():
    _, *rivals = study_of(batch_size=[1, 10, 5]).race.walkers
    assert [run.optimizer.size for run in rivals] == [10, 5, 1]


@pytest.mark.parametrize(
    ("options", "trouble"),
    [({"alpha": 3}, "thrown"), ({"alpha": 1e-6}, "slow"), ({"start": "104,388"}, "near"), ({"steps": 3}, "")],
)
def test_a_race_that_cannot_carry_the_argument_is_run_again(options, trouble):
    race = study_of(**options).race
    assert (race.trouble, race.made_safe().trouble) == (trouble, "")


def test_a_table_of_ones_own_starts_at_zero(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{x},{3 * x + 20 + x % 3}\n" for x in range(12)))
    assert not np.any([run.points[0] for run in clip_of("batch_size", data=tmp_path / "t.csv").runs])
    said = narration("batch_size", data=tmp_path / "t.csv")
    assert "all agree that it should go up" in said["pulls"]
    assert not set(said) & RETRY


def test_a_perfect_fit_has_no_jitter_to_explain(tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{x},{3 * x + 1}\n" for x in range(12)))
    said = narration("batch_size", data=tmp_path / "t.csv")
    assert "nothing tugs at all" in said["loop"]
    assert not set(said) & (JITTER | RETRY)
    assert set(usual_narration("batch_size")) - set(said) == JITTER


@pytest.mark.parametrize("seed", [0, 4, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(5, 30))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(*_, **__):
        lie = "Going from 3 to 12 takes four times the work, and still leaves about 25% of the noise."
        return {"tug": usual_narration("batch_size")["tug"], "lie": lie}

    assert false_claims(0, lying) == ["25% of the noise"]
