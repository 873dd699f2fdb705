from dataclasses import replace

import numpy as np
import pytest
from oracle.cost_curve import false_claims
from support import clip_of, narration

from gdmath import verify

OF_THE_TAIL = {"tail", "log_scale", "factor", "why", "creep"}
GENTLEST = (3.5 - np.sqrt(11.25)) / 2
"""The lesser curvature of the two houses' cost."""


def study_of(**options):
    clip = clip_of("cost_curve", **options)
    return clip.params.study(clip.runs)


def test_the_healthy_run_is_the_published_one():
    study = study_of()
    assert study.healthy is study.run
    assert study.rows[-1] == ("10,000", "0.00000675", "199.993", "100.012")


def test_the_tail_shrinks_by_the_gentlest_curvature():
    said = narration("cost_curve")
    assert said.keys() >= OF_THE_TAIL
    assert f"every 1,000 steps cut it to {100 * (1 - 0.01 * GENTLEST) ** 2000:.0f} percent" in said["factor"]


def test_the_runs_with_the_wrong_sign_add_the_slope():
    for run in study_of().bugs:
        verify(run)
        assert run.points[1] == pytest.approx(run.alpha * np.array([-650, -400]))


def test_a_height_in_the_bowl_is_the_cost():
    study = study_of(start="50,300")
    squares = np.sum(study.in_the_bowl(study.healthy.points) ** 2, axis=1)
    assert squares == pytest.approx(study.height(study.healthy.costs))


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ({"alpha": 0.8, "steps": 10}, "divergence"),
        ({"steps": 3}, "not enough"),
        ({"start": "200,100", "steps": 5}, "never moves"),
        ({"alpha": 0.3, "steps": 2000}, "has converged"),
        ({"steps": 300}, "does not prove convergence"),
    ],
)
def test_no_tail_is_magnified_where_none_is_hidden(options, outcome):
    said = narration("cost_curve", **options)
    assert outcome in said["outcome"]
    assert not OF_THE_TAIL & said.keys()


def test_several_columns_have_no_bowl(tmp_path):
    x = np.random.default_rng(0).normal(size=(30, 2))
    np.savetxt(tmp_path / "wide.csv", np.c_[x, x @ (2, 3) + 5], delimiter=",")
    said = narration("cost_curve", data=tmp_path / "wide.csv", x=[1, 2], y=3)
    assert "3 knobs" in said["unveil"]
    assert not any(word in text for text in said.values() for word in ("bowl", "ball", "house"))


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(each, marks=pytest.mark.thorough) for each in range(3, 30))]
)
def test_its_claims_hold_in_a_plain_loop(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught(monkeypatch):
    kind = type(study_of())
    truthful = kind.of
    monkeypatch.setattr(kind, "of", lambda run: replace(truthful(run), climber=truthful(run).crawler))
    assert "it climbs" in false_claims(0)
