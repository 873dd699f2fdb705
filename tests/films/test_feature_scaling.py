import numpy as np
import pytest
from oracle.feature_scaling import false_claims
from support import SAMPLES, clip_of, narration, usual_narration

from gdclips.studio.picture.inspection import inspect
from gdmath.studies.scaling import limit_of
from scenes.feature_scaling.study import ACRES, RAW, THOUSANDS, Study


@pytest.fixture(scope="module")
def study():
    return Study(clip_of("feature_scaling").runs)


def table(folder, header, *columns):
    np.savetxt(folder / "table.csv", np.transpose(columns), delimiter=",", header=header, comments="")
    return folder / "table.csv"


def test_the_default_speaks_its_closed_forms(study):
    said, x = usual_narration("feature_scaling"), study.data.x[:, 0]
    assert f"about {x.std():.0f} square feet" in said["shorten"]
    assert "7 steps" in said["arrive"]
    assert 0.5**7 < 0.01 < 0.5**6
    gentlest = np.linalg.svd(np.c_[x, np.ones(30)], compute_uv=False)[1] ** 2 / 30
    assert f"about {np.log(100) / (4e-7 * gentlest) / 1e6:.0f} million steps" in said["dilemma"]


def test_what_is_said_of_the_houses_without_a_placeholder(study):
    first = study.descent_in(THOUSANDS)
    explosion, limit = study.descent_in(RAW, first.alpha, 1), limit_of(first.objective)
    assert 8e5 < limit / study.limit < 1e6
    assert first.alpha < limit / 5
    assert first.has_arrived
    assert explosion.costs[1] > 1e9 * explosion.costs[0]
    assert ACRES.read(study.arm) < 1 / 20
    assert 2 < study.divided.read(study.arm) < 3
    assert (THOUSANDS.read(study.arm), study.arm) == (2, 2000)
    w, b = study.descent_in(ACRES, study.scaled.alpha, 100).points[-1] / study.bowl(ACRES).bottom
    assert w < 0.05 < 1 < b


def test_the_rings_are_level_lines_of_the_real_cost_under_every_ruler(study):
    for ruler in RAW, ACRES, study.divided, study.standard, RAW.toward(study.standard, 0.7):
        cost = study.cost_in(ruler)
        bowl = study.bowl(ruler)
        assert bowl.sharpness == pytest.approx(2 / limit_of(cost))
        assert bowl.bottom == pytest.approx(cost.only_minimum())
        assert cost.cost(bowl.ring(100)) - cost.cost(bowl.bottom) == pytest.approx(100**2 / 2)
        assert bowl.gradient(bowl.ring(100)) == pytest.approx(2 * cost.gradient(bowl.ring(100)), abs=1e-5)


def test_tiny_numbers_make_b_the_sensitive_knob():
    said = narration("feature_scaling", data=SAMPLES / "faults" / "tiny.csv")
    assert "so little leverage" in said["map"]
    assert "steep slope is the one for b" in said["slopes"]
    assert "safe for b is hopelessly slow for w" in said["dilemma"]


def test_a_column_that_is_already_standard_has_no_canyon_and_no_dilemma(tmp_path):
    said = narration("feature_scaling", data=table(tmp_path, "x,y", [-1.2, 0, 1.3], [1, 2, 4]))
    assert not {"dilemma", "slant", "ask"} & set(said)
    assert not any("canyon" in text for text in said.values())


@pytest.mark.parametrize(
    ("options", "left_out"),
    [({"alpha": 1}, {"dilemma", "choose-2", "outcome-2"}), ({"steps": 3}, {"dilemma", "same_line"})],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, left_out):
    assert set(usual_narration("feature_scaling")) - set(narration("feature_scaling", **options)) == left_out


@pytest.fixture
def several(tmp_path):
    z = np.random.default_rng(0).normal(size=(3, 30))
    data = table(tmp_path, "area,dose,price", 900 * np.sign(z[0]), 0.01 * np.sign(z[1]), z.sum(axis=0) + 5)
    return {"data": data, "x": ["area", "dose"], "steps": 200}


def test_several_columns_are_told_by_their_leverage(several):
    said = narration("feature_scaling", **several)
    assert "area has about 90,000 times the leverage of the knob for dose" in said["lever"]


@pytest.mark.thorough
@pytest.mark.parametrize("short", [False, True])
def test_and_their_clip_is_clean(several, short):
    assert inspect(clip_of("feature_scaling", **several, short=short))[1] == []


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 48))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        return narration(scene, **options) | {"lie": "With so little leverage, 3 steps bring us there."}

    assert false_claims(0, lying) == ["With so little leverage", "3 steps bring us"]
