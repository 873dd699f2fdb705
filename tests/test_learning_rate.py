"""The lesson's words follow the run that it shows."""

import re

import pytest
from support import clip_of, narration

from gdclips.narration import facts, findings
from gdclips.narration.timing import schedule
from gdclips.stage.text import Writing
from gdclips.studio.picture.engine import rehearse


@pytest.mark.parametrize(
    ("options", "heading", "sentence"),
    [
        ({"alpha": 0.03}, "Too small", "would need about 75."),
        ({"alpha": 1e-9}, "Too small", "would need about 2.3 billion."),
        ({"alpha": 0.3, "steps": 2}, "On its way", "About 6 steps in all"),
        ({"alpha": 0.3}, "A good α", "in about 6 steps"),
        ({"alpha": 0.5}, "one step", "That one step"),
        ({"alpha": 0.9}, "Overshoots", "still closes in"),
        ({"alpha": 1}, "never settles", "same two points"),
        ({"alpha": 1.1}, "Too large", "from 4 to 318"),
        ({"alpha": 50, "steps": 100}, "Too large", "At step 78, the numbers overflow"),
        ({"alpha": 50, "start": 0}, "never moves", "already a minimum"),
    ],
)
def test_heading_and_narration_follow_the_outcome(options, heading, sentence):
    clip = clip_of("learning_rate", **options)
    (run,) = clip.runs
    assert heading in clip.words.line("label", "verdict", findings.cases(run), facts.values(run)).text
    assert sentence in narration("learning_rate", **options)["outcome-1"]


def test_a_good_alpha_alone_is_never_blamed():
    words = " ".join(narration("learning_rate", alpha=0.3).values())
    assert not re.search("too large|too small|smaller α|crawls", words, re.IGNORECASE)


def test_beat_ids_do_not_depend_on_outcomes():
    ids = [list(narration("learning_rate", alpha=alpha, start=start)) for alpha, start in ((0.1, 2), (9, 2), (1, 0))]
    assert ids[0] == ids[1] == ids[2]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_longest_request_is_still_a_clip_of_normal_length(lang):
    clip = clip_of("learning_rate", alpha=[1e-9, 0.9, 1, 50], steps=10_000, lang=lang)
    assert 40 <= schedule(rehearse(clip), clip.frame_rate)[-1].frames.stop / 30 <= 190


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_all_text_is_legible_on_a_phone(lang):
    def sizes(_, stage):
        found.extend(each.size for part in stage for each in part.get_family() if is_written(each))

    def is_written(mobject):
        return isinstance(mobject, Writing) and mobject.get_all_points().size

    found = []
    rehearse(clip_of("learning_rate", lang=lang), sizes)
    assert min(found) >= 32


def test_the_reason_for_the_tipping_point_has_the_curves_own_numbers():
    words = narration("learning_rate", cost="5(w-3)^2")
    assert "10 times the distance" in words["measure"]
    assert words["stop-1"].startswith("So at α = 0.1,")
    assert words["stop-3"].startswith("At α = 0.2,")
    assert "distance" not in " ".join(narration("learning_rate", cost="w^4 + w^2").values())
