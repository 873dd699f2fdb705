import numpy as np
import pytest
from oracle.optimizers import false_claims
from support import clip_of, narration, usual_narration

from scenes.optimizers.study import TURNED, pile_of, rulers_of, study_of

RACE = {"fair", "race", "winner"}
RULERS = {"slopes", "ruler", "divide"}
TRIANGLES = {"grow", "again", "stride"}
TESTS = {"rival", "ask", "lost", "why", "wish", "table"}


def test_the_default_speaks_its_counts():
    said = usual_narration("optimizers")
    # At α = 0.47, w keeps 0.906 of its gap at each step, and b's gap is by then a tenth of w's.
    assert np.hypot(5 * 0.906**46, 2 * 0.88**46) < 0.01 * np.hypot(5, 2) < 5 * 0.906**45
    assert "takes 46 steps" in said["question"]
    assert "mostly moves b" in said["slopes"]
    assert said["tried-4"].endswith("both rulers shrink.")
    assert said["lost"].endswith("takes 68 steps.")
    assert said["tried-2"].endswith("takes 12 steps.")
    assert said["tried-5"].endswith("takes 26 steps.")
    assert said["verdict"].startswith("Adam wins neither")


@pytest.mark.parametrize(("n", "beta"), [(1, 0.5), (4, 0.7)])
def test_a_pile_is_its_faded_slopes_and_ends_where_the_step_does(n, beta):
    clip = clip_of("optimizers")
    run = study_of(clip.params, clip.runs).races[TURNED][n]
    step, chain = pile_of(run, np.zeros(2))
    weights = np.diff(chain, axis=0) / -run.gradients[: step + 1]
    assert weights[:-1] / weights[1:] == pytest.approx(beta)
    assert weights.min() > 0
    assert chain[[0, -1]] == pytest.approx(run.points[step : step + 2])


def test_adagrads_rulers_grow_by_pythagoras():
    (run,) = clip_of("optimizers", optimizer="adagrad").runs
    rulers = rulers_of(run, 5)
    assert rulers[0] == pytest.approx([1, 8])
    assert rulers[1:] == pytest.approx(np.hypot(rulers[:-1], run.gradients[1:6]))


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        ({"optimizer": ["plain", "adagrad"]}, RULERS | TRIANGLES | TESTS),
        ({"optimizer": ["plain", "adagrad"], "steps": 3}, RULERS | {"idea-1", "idea-2", "result-1", "result-2"}),
        ({"optimizer": ["plain", "adagrad"], "cost": "w^2+b^2", "start": "2,1"}, RULERS | TRIANGLES | {"idea-1"}),
        ({"optimizer": ["plain", "nesterov"]}, {"idea-1", "idea-2"}),
        ({"optimizer": "adagrad", "start": "0,0"}, {"idea-1"}),
        ({"optimizer": "plain", "alpha": 7}, {"idea-1", "result-1"}),
    ],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, parts):
    assert set(narration("optimizers", **options)) == {"question", "takeaway"} | parts | (
        set() if parts >= TESTS else RACE
    )


def test_only_the_rules_that_were_asked_for_are_spoken_of():
    text = " ".join(narration("optimizers", optimizer=["adam", "plain"]).values()).lower()
    assert not [word for word in ("momentum", "adagrad", "rmsprop", "both ideas") if word in text]


def test_a_rule_that_races_itself_is_told_apart_and_no_search_is_claimed():
    said = narration("optimizers", optimizer=["momentum:beta=0.5", "momentum: β = 0.9"])
    assert said["idea-2"].endswith("Momentum, β = 0.9.")
    assert said["winner"].startswith("Momentum, β = 0.5 wins")
    assert "search" not in said["fair"]


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.thorough) for n in (0, *range(2, 24)))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        return narration(scene, **options) | {"lie": "It settles in 99."}

    assert false_claims(1, lying) == ["settles in 99"]
