"""The film's numbers are those of the closed forms, and its words follow the runs that it shows."""

import re

import numpy as np
import pytest
from awkward import LONGEST_FILM, faults_of
from oracle.learning_rate import false_claims
from support import clip_of, narration

from gdclips.narration.timing import schedule
from gdclips.stage import Ball
from gdclips.stage.text import Writing
from gdclips.studio.lessons import built_in
from gdclips.studio.picture.engine import rehearse
from gdclips.studio.picture.looks import in_drawing_order
from gdmath import Trajectory

ARGUMENT = {"key", "multiplier", "stack", "small", "good", "over", "limit", "past", "resolve", "steeper", "doubled"}
PARABOLAS = [({}, 2, 4), ({"cost": "5(w-3)^2"}, 10, 3), ({"cost": "(w+1)^2/4 + 2", "start": -5}, 0.5, -1)]
"""Options, and the k and bottom for which the slope is k (w − bottom)."""


def numbers_in(text):
    signed = text.replace("−", "-")
    return [float(each) for each in re.findall(r"-?\d+(?:\.\d+)?", signed)]


def is_said(number, text, rel=1e-9):
    return pytest.approx(number, rel=rel) in numbers_in(text)


def runs_in_view(**options):
    """By beat, those of the balls that can be seen at its end. The stack of gaps follows the first, even unseen."""

    def look(beat, stage):
        balls = [each for each in stage if isinstance(each, Ball)]
        found[beat.id] = [each.run for each in balls if each.shown.now] or [balls[0].run]

    found: dict[str, list[Trajectory]] = {}
    rehearse(clip_of("learning_rate", **options), look)
    return found


def multiplier_of(run, bottom):
    gaps = run.points[:2, 0] - bottom
    return gaps[1] / gaps[0]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"alpha": 0.03}, "crawls"),
        ({"alpha": 1e-9}, "crawls"),
        ({"alpha": 0.3, "steps": 2}, "6 steps"),  # 0.4⁶ is the first power under a hundredth.
        ({"alpha": 0.3}, "to the bottom"),
        ({"alpha": 0.5}, "single step"),
        ({"alpha": 0.9}, "overshoots"),
        ({"alpha": 1}, "same two points"),
        ({"alpha": 1.1}, "climbs"),
        ({"alpha": 50, "steps": 100}, "climbs"),
        ({"alpha": 50, "start": 4}, "already a minimum"),
    ],
)
def test_the_narration_follows_the_outcome(options, words):
    assert words in narration("learning_rate", **options)["outcome-1"]


@pytest.mark.parametrize("count", [*(pytest.param(count, marks=pytest.mark.thorough) for count in (1, 2, 3)), 4])
def test_the_opening_shows_each_alpha_in_the_order_given(count):
    given = dict([(0.9, "overshoots"), (0.02, "crawls"), (1.2, "climbs"), (0.3, "bottom")][:count])
    said, seen = narration("learning_rate", alpha=[*given]), runs_in_view(alpha=[*given])
    outcomes = [text for name, text in said.items() if name.startswith("outcome")]
    assert all(word in text for word, text in zip(given.values(), outcomes, strict=True))
    assert [run.alpha for run in seen["promise"]] == [*given]
    for run in seen["promise"]:
        np.testing.assert_allclose(run.points[:, 0], 4 + 3 * (1 - 2 * run.alpha) ** np.arange(len(run.points)))


@pytest.mark.thorough
def test_the_puzzle_is_of_a_climb_only_if_a_run_climbs():
    calm, wild = (narration("learning_rate", alpha=[0.3, last]) for last in (0.9, 1.1))
    assert re.search(r"\bup\b", wild["promise"])
    assert not re.search(r"\bup\b", calm["promise"])
    assert calm["resolve"] != wild["resolve"]


@pytest.mark.thorough
def test_a_good_alpha_alone_is_never_blamed():
    said, seen = narration("learning_rate", alpha=0.3), runs_in_view(alpha=0.3)
    about_it = [said[name] for name, runs in seen.items() if [run.alpha for run in runs] == [0.3]]
    assert about_it
    assert not re.search("too large|too small|smaller α|crawls", " ".join(about_it), re.IGNORECASE)


@pytest.mark.thorough
def test_beat_ids_do_not_depend_on_outcomes():
    ids = [list(narration("learning_rate", alpha=alpha)) for alpha in (0.01, 0.5, 1, 9)]
    assert all(each == ids[0] for each in ids)


@pytest.mark.parametrize(("options", "k", "bottom"), PARABOLAS)
def test_each_stop_of_the_dial_does_what_is_said_of_it(options, k, bottom):
    said, seen = narration("learning_rate", **options), runs_in_view(**options)
    runs = {name: seen[name][0] for name in ("stack", "small", "good", "over", "limit", "past", "trial")}
    found = {name: multiplier_of(run, bottom) for name, run in runs.items()}
    assert found == pytest.approx({name: 1 - k * run.alpha for name, run in runs.items()})
    assert 0 < found["stack"] < found["small"] < 1
    assert found["past"] < -1 < found["over"] < 0
    assert (found["good"], found["limit"]) == pytest.approx((0, -1))
    assert is_said(found["stack"], said["multiplier"]) and is_said(k, said["multiplier"])
    assert is_said(found["small"], said["small"])
    assert is_said(1 / k, said["good"])
    assert is_said(2 / k, said["limit"])
    (swinging,) = seen["compare"]
    assert multiplier_of(swinging, bottom) == pytest.approx(-found["small"])


@pytest.mark.parametrize(("options", "k", "bottom"), PARABOLAS)
def test_an_alpha_that_worked_fails_in_a_valley_twice_as_steep(options, k, bottom):
    said, seen = narration("learning_rate", **options), runs_in_view(**options)
    (before,), (after,) = seen["trial"], seen["doubled"]
    assert before.alpha == after.alpha
    assert 1 / k < before.alpha < 2 / k
    assert multiplier_of(after, bottom) == pytest.approx(1 - 2 * k * after.alpha)
    assert is_said(before.alpha, said["trial"])
    assert is_said(2 * k, said["steeper"])
    assert is_said(1 - 2 * k * after.alpha, said["doubled"])
    assert is_said(1 / k, said["halved"])
    assert multiplier_of(seen["halved"][0], bottom) == pytest.approx(-1)


@pytest.mark.parametrize(
    ("options", "slope"),
    [({}, 6), ({"start": 2}, -4), pytest.param({"cost": "w^4", "start": 2}, 32, marks=pytest.mark.thorough)],
)
def test_the_step_that_is_worked_out_is_alpha_times_the_slope(options, slope):
    said, (run,) = narration("learning_rate", **options), runs_in_view(**options)["step"]
    assert run.points[1, 0] - run.points[0, 0] == pytest.approx(-run.alpha * slope)
    assert is_said(slope, said["slope"])
    assert is_said(run.alpha, said["step"]) and is_said(run.alpha * abs(slope), said["step"], 5e-3)


@pytest.mark.thorough
@pytest.mark.parametrize(("start", "valley"), [(-1.9, 0), (2, 2)])
def test_of_two_valleys_it_measures_the_one_below_the_start_and_claims_nothing_exactly(start, valley):
    bottom = np.sort(np.roots([4, 0, -6, 1]))[valley]
    k = 12 * bottom**2 - 6
    options = {"cost": "w^4-3w^2+w", "start": start}
    said, seen = narration("learning_rate", **options), runs_in_view(**options)
    assert "close_up" in said and "model" not in said
    assert is_said(k, said["key"], 5e-3) and is_said(2 / k, said["limit"], 5e-3)
    assert all("about" in said[name] for name in ("key", "good", "limit"))
    assert "roughly" in said["multiplier"] and "close to the bottom" in said["trial"]
    assert "one valley" in said["outcome-2"]
    assert multiplier_of(seen["limit"][0], bottom) == pytest.approx(-1, abs=0.05)


@pytest.mark.parametrize(
    ("options", "moral"),
    [
        ({"cost": "abs(w)"}, "corner"),
        ({"cost": "exp(w)"}, "place to stop"),
        pytest.param({"cost": "w^4"}, "settle", marks=pytest.mark.thorough),
        ({"start": 4}, "no slope"),
    ],
)
def test_without_a_parabola_below_the_start_there_is_no_multiplier(options, moral):
    said = narration("learning_rate", **options)
    assert not ARGUMENT & said.keys()
    assert not re.search("multiplier|tipping point", " ".join(said.values()))
    assert moral in said["takeaway"]


def test_the_model_with_one_knob_is_shown_only_for_its_own_cost():
    usual, other = (narration("learning_rate", **options).keys() for options in ({}, {"cost": "5(w-3)^2"}))
    assert other >= ARGUMENT
    assert usual - other == {"model", "trace", "same", "strips"}


@pytest.mark.thorough
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_longest_request_is_still_a_film_of_normal_length(lang):
    clip = clip_of("learning_rate", alpha=[1e-9, 0.9, 1, 50], steps=10_000, lang=lang)
    assert 40 <= schedule(rehearse(clip), clip.frame_rate)[-1].frames.stop / 30 <= LONGEST_FILM


@pytest.mark.thorough
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_all_text_is_legible_on_a_phone(lang):
    def sizes(_, stage):
        drawn = in_drawing_order(stage).keys()
        texts = (each for part in stage for each in part.get_family() if isinstance(each, Writing))
        found.extend(each.size for each in texts if drawn & set(each.get_family()))

    found: list[float] = []
    rehearse(clip_of("learning_rate", lang=lang), sizes)
    assert min(found) >= 32


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.thorough) for n in range(1, 14))])
def test_claims_hold_against_plain_loops(seed):
    assert false_claims(seed) == []


@pytest.mark.parametrize(
    ("beat", "lie"),
    [
        ("limit", "When α reaches 0.9, the multiplier is minus 1."),
        pytest.param("multiplier", "It multiplies the gap by 1 minus 2 α, or 0.7.", marks=pytest.mark.thorough),
        pytest.param("good", "At 0.4, a single step lands on the bottom.", marks=pytest.mark.thorough),
        pytest.param("doubled", "Now the multiplier works out to −1.2.", marks=pytest.mark.thorough),
    ],
)
def test_a_planted_lie_is_caught(beat, lie):
    assert lie in false_claims(0, lambda said: said | {beat: lie})


@pytest.mark.thorough
def test_a_number_on_the_scale_makes_way_for_a_step_that_runs_through_it():
    assert faults_of(built_in()["learning_rate"], {"cost": ["5(w-3)^2"], "start": ["1"], "alpha": [7]}) == []
