import numpy as np
import pytest
from oracle.momentum import false_claims
from support import clip_of, narration, refusal, traced, usual_narration

from scenes.momentum.study import Study

ALWAYS = {
    *("ground", "zigzag", "question", "record", "history", "invent", "pile", "stale", "fade", "steady", "flipping"),
    *("gain", "update", "formula", "again", "race", "takeaway"),
}
VALLEYS = {"split", "valleys", "dilemma"}
LIMITS = {"ask", "beyond", "limit"}
TURNED = "0.05(w+b)^2 + (w-b)^2"


def test_the_runs_are_those_of_dive_into_deep_learning():
    plain, momentum = clip_of("momentum", alpha=0.6, steps=20).runs
    assert momentum.points[-1] == pytest.approx([0.007188, 0.002553], abs=5e-7)
    assert plain.points[-1, 1] == pytest.approx(-1673.365109, abs=5e-7)
    plain, _ = clip_of("momentum", alpha=0.4, steps=20).runs
    assert plain.points[-1, 0] == pytest.approx(-0.943467, abs=5e-7)


def test_the_default_speaks_its_closed_forms():
    said = usual_narration("momentum")
    assert set(said) == ALWAYS | VALLEYS | LIMITS | {"dial", "finish"}
    assert 0.905**46 * 5 < 0.01 * np.hypot(5, 2) < 0.905**45 * 5
    assert "in just 16 steps" in said["finish"]
    assert "takes 46" in said["finish"]
    assert "moves out to 0.75" in said["limit"]


def test_the_pushes_are_minus_the_first_slopes_of_plain_descent():
    along, across = Study(*clip_of("momentum").runs).pushes
    assert along == pytest.approx(0.905 ** np.arange(6))
    assert across == pytest.approx(-8 * (-0.9) ** np.arange(6))


def test_a_turned_ravine_is_split_along_its_principal_directions():
    study = Study(*clip_of("momentum", cost=TURNED).runs)
    assert np.abs(study.ravine.ways) == pytest.approx(np.full((2, 2), 0.5**0.5))
    assert study.ravine.curvatures == pytest.approx((0.2, 4))
    assert (study.plain.alpha, study.beta, study.ravine.knobs) == (0.475, 0.5, "")


@pytest.mark.parametrize(
    ("options", "parts", "says"),
    [
        ({"alpha": 0.6}, {"finish"}, "survives an α"),
        ({"beta": 0}, VALLEYS | {"finish"}, "it's a tie"),
        ({"beta": 0.9}, VALLEYS | {"finish"}, "it doesn't pay"),
        ({"steps": 3}, {"outcome"}, "Imagine a ravine"),
        ({"start": "0,0"}, {"outcome"}, "never moves"),
        ({"cost": "0.1w^2 + 2b^2 + 0.001w^4", "start": "-5,-2", "alpha": 0.45}, {"finish"}, "Imagine a ravine"),
    ],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, parts, says):
    said = narration("momentum", **options)
    assert set(said) == ALWAYS | parts
    assert says in " ".join(said.values())


@pytest.mark.parametrize("beta", [1, -0.1])
def test_beta_is_from_0_to_below_1(beta):
    assert "--beta needs a number from 0 to below 1" in refusal("trace", "momentum", "--beta", beta)


def test_trace_gives_both_runs():
    assert len(traced("momentum")) == 2


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 40))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        return narration(scene, **options) | {"lie": "Momentum takes 2."}

    assert false_claims(0, lying) == ["Momentum takes 2"]
