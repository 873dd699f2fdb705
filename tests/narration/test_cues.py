"""Animations fire on their words."""

import json
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
import srt
from hypothesis import given
from hypothesis import strategies as st
from support import clip_of, frames_at, narration, record_in, succeed, write_lesson

from gdclips.inputs.notation import Notation
from gdclips.narration.cues import CUE, Line, words_of
from gdclips.narration.sound.downloads import DownloadError
from gdclips.narration.sound.voice import Voice
from gdclips.narration.timing import Play, Speech, WrittenBeat, schedule
from gdclips.stage.text import Label, Math
from gdclips.stage.theme import THEMES, using
from gdclips.studio.picture.engine import rehearse
from gdmath.names import Name


@pytest.mark.parametrize(
    ("marked", "word"),
    [("It is {@x}steep, here.", "steep,"), ("({@x}w = 2)", "(w"), ("这里的{@x}斜率是 4。", "斜"), ("End{@x}", "End")],
)
def test_a_mark_names_the_word_after_it(marked, word):
    line = Line.marked(marked)
    assert line.text == CUE.sub("", marked)
    assert words_of(line.text)[line.cues["x"]] == word


def plays_of(cues, *plays):
    """In a beat of five words, which are said on the second."""
    script = [
        WrittenBeat("before", ""),
        WrittenBeat("beat", "a b c d e", cues, plays=list(plays)),
        WrittenBeat("z", ""),
    ]
    beat = schedule(script, Fraction(10), spoken={"beat": Speech(5, [0, 1, 2, 3, 4])})[1]
    return [(play.start - beat.frames.start, play.stop - beat.frames.start) for play in beat.plays]


def test_a_play_starts_just_before_its_word_and_keeps_its_length():
    assert plays_of({"x": 1, "y": 3}, Play(0.5, "x"), Play(1, "y")) == [(9, 14), (29, 39)]


def test_a_play_ends_on_its_word_although_the_next_starts_later():
    assert plays_of({"x": 2, "y": 4}, Play(0.5, until="x"), Play(1, "y")) == [(0, 19), (39, 49)]


def test_a_cue_that_a_sentence_leaves_out_falls_between_the_others():
    plays = plays_of({"x": 1, "z": 3}, Play(0.5, "x"), Play(0.5, "y"), Play(0.5, "z"))
    assert [start for start, _ in plays] == [9, 19, 29]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_built_in_sentence_has_the_cues_that_its_beat_waits_for(lang):
    clip = clip_of("learning_rate", lang=lang)
    lacking = []
    for beat in rehearse(clip):
        key = beat.id.partition("-")[0]
        wanted = {play.cue for play in beat.plays} - {""}
        assert wanted <= beat.cues.keys()
        for case, template in clip.words.entries["say"][key].items():
            # Elsewhere the storyboard waits for other cues, or for none.
            is_played_otherwise = {
                "promise": case != "climbs",
                "compare": case == "plainly",
            }.get(key)
            if not is_played_otherwise and f"say.{key}.{case}" not in clip.lesson.cut.retired:
                lacking += [f"{key}.{case}: {cue}" for cue in wanted - set(CUE.findall(template))]
    assert lacking == []


VOICE = "en_US-ljspeech-medium"
BODY = """
with self.beat("beat") as beat:
    beat.on("now", FadeIn(Square(3, color=WHITE, fill_opacity=1)), run_time=0.2)
"""
WORDS = 'beat = "At first there is nothing here to be seen at all. Then, all of a sudden, a {@now}square is there."'


@pytest.mark.parametrize("voice", [[], ["--voice", VOICE]], ids=["estimated", "spoken"])
def test_the_picture_the_record_and_the_captions_agree_on_a_words_frame(tmp_path, voice):
    try:
        if voice:
            Voice(VOICE)
    except DownloadError as error:
        pytest.skip(f"The voice cannot be downloaded: {error}")
    succeed("render", write_lesson(tmp_path, BODY, WORDS), "-q", "draft", "--name", "clip", "--out", tmp_path, *voice)
    (beat,) = record_in(tmp_path)["beats"]
    words = {word["text"]: word["frame"] for word in beat["words"]}
    assert beat["cues"] == [{"name": "now", "frame": words["square"]}]
    assert " ".join(word["text"] for word in beat["words"]) == beat["text"]
    before, after = frames_at(tmp_path / "clip.mp4", [words["square"] - 3, words["square"] + 2])
    assert before[240, 427].max() < 40 < 200 < after[240, 427].min()
    second = list(srt.parse((tmp_path / "clip.srt").read_text()))[1]
    assert second.content.startswith("Then")
    assert second.start.total_seconds() == pytest.approx(words["Then,"] / 15, abs=0.002)


def test_one_notation_value_changes_sentences_labels_and_formulas():
    theta = Notation(w=Name("θ"), alpha=Name("η"))
    values = {"start": "2", "alpha": "0.1"}
    line = clip_of("learning_rate").words.line("say", "choose", [], values, theta)
    assert (line.text, line.cues) == ("Start at θ = 2, with η = 0.1.", {"start": 2, "alpha": 6})
    plain, expected = Label("w").get_all_points(), Math("theta - eta").get_all_points()
    with using(THEMES["dark"], theta):
        assert np.array_equal(Math("w - alpha").get_all_points(), expected)
        assert not np.array_equal(Label("w").get_all_points(), plain)


def test_a_users_sentence_needs_no_cues(tmp_path):
    (tmp_path / "words.toml").write_text(f"[en.say]\nrule = {json.dumps('Here is the rule.')}\n")
    assert narration("learning_rate", script=tmp_path / "words.toml")["rule"] == "Here is the rule."


@given(st.permutations(["a", "b", "c", "d"]), st.integers(0, 4))
def test_animations_keep_their_order_whatever_that_of_the_cues(names, kept):
    cues = {name: 3 * place for place, name in enumerate(names[:kept])}
    plays = [Play(1, cue="a", until="b"), Play(0.5, cue="c"), Play(2, until="d"), Play(1)]
    (beat,) = schedule([WrittenBeat("beat", "word " * 12, cues=cues, plays=plays)], Fraction(30))
    assert all(beat.plays) and beat.plays[-1].stop <= beat.frames.stop
    assert all(first.stop <= second.start for first, second in pairwise(beat.plays))
