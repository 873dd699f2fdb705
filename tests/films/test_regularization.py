import numpy as np
import pytest
from oracle.regularization import false_claims
from support import SAMPLES, clip_of, narration, usual_narration

from scenes.regularization.experiment import Params, noisy_valley
from scenes.regularization.study import Study

WAVE = SAMPLES / "faults" / "one_wave.csv"
ALWAYS = {"question", "train_on", "move", "model", "weights", "cancel", "springs", "slider", "penalty", "slope"}
ALWAYS |= {"noise", "gather", "shrink", "ask", "too_far", "takeaway"}
VALIDATED = {"held_out", "verdict", "effect", "choose"}


def test_the_default_speaks_the_numbers_of_the_polynomial_through_its_points():
    said, data = usual_narration("regularization"), noisy_valley()
    (x, fresh_x), (y, fresh_y) = np.split(data.x[:, 0], 2), np.split(data.y, 2)
    swing = np.abs(np.polyval(np.polyfit(x, x == 5.3, 5), np.linspace(0, 10, 999))).max()
    cost = np.mean((np.polyval(np.polyfit(x, y, 5), fresh_x) - fresh_y) ** 2) / 2
    assert f"about {swing:.0f} times" in said["move"]
    assert f"fallen from {cost:.1f}" in said["effect"]
    assert set(said) == ALWAYS | VALIDATED | {"swing", "why", "again"}
    assert "through every point" in said["train_on"] and "called overfitting" in said["verdict"]


def test_the_two_sums_and_b_make_the_curve_and_cancel_at_the_last_point():
    clip = clip_of("regularization", steps=1)
    study = Study.of(clip.params.study, clip.runs)
    for fit in study.best_fit(0), study.best_fit(0, moved=1):
        positive, negative = study.sums(fit)
        assert positive + negative + fit[-1] == pytest.approx(study.curve(fit))
        assert positive[-1] > 25 and abs(positive[-1] + negative[-1]) < 0.25
    assert (study.tallest, study.gap) == (10, (5.85, 10))


def test_the_curve_that_follows_the_moved_points_still_passes_through_all():
    clip = clip_of("regularization", steps=1)
    study = Study.of(clip.params.study, clip.runs)
    fit = study.best_fit(0, moved=0.5, shaken=2.3)
    assert study.fits.plain.predict(fit, study.fits.training.x) == pytest.approx(study.y(moved=0.5, shaken=2.3))


@pytest.mark.parametrize("degree", range(1, 12))
def test_a_higher_degree_trains_on_as_many_built_in_points_as_it_needs(degree):
    study = Params(degree=degree).study
    assert (study.model.degree, study.training.rows) == (degree, max(6, degree + 1))


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        ({"degree": 2}, VALIDATED),
        ({"holdout": 0}, set()),
        ({"lambda_": 0}, VALIDATED | {"why", "swing"}),
    ],
)
def test_the_argument_is_made_only_as_far_as_it_holds(options, parts):
    assert set(narration("regularization", steps=5, **options)) == ALWAYS | parts


@pytest.mark.parametrize(("options", "says"), [({"steps": 30}, "skip ahead"), ({"alpha": 2}, "never settle")])
def test_a_run_that_does_not_arrive_is_left_for_the_best_fit_in_so_many_words(options, says):
    said = narration("regularization", **options)
    assert all(says in said[beat] and "the best fit" in said[beat] for beat in ("train_on", "shrink"))


def test_modest_weights_are_not_called_huge():
    assert "huge" not in " ".join(narration("regularization", data=WAVE, steps=5).values())


def test_a_straight_line_is_not_said_to_bend():
    assert "bend" not in " ".join(narration("regularization", degree=1).values())


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(4, 40))])
def test_its_claims_hold_in_plain_loops(seed):
    assert false_claims(seed) == []


def test_a_planted_lie_is_caught():
    def lying(scene, **options):
        return {"lie": "It swings about 999 times as far."} | narration(scene, **options)

    assert false_claims(0, lying) == ["about 999 times as far"]
