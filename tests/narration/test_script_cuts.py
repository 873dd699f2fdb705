"""A script can skip a beat, add one, and put in a pause."""

from itertools import pairwise

import numpy as np
import pytest
import srt
from pptx import Presentation
from support import clip_of, frames_at, record_in, refusal, sounds_in, succeed, write_lesson, write_tone

from gdclips.narration.cues import Line
from gdclips.narration.recordings import stem_of_sentence
from gdclips.narration.sound.room import with_pauses
from gdclips.narration.sound.samples import RATE, Take

WORDS = 'red = "It is red."\ngreen = "Now it is green. It {@moves}moves."\nblue = "And blue comes last."'
LESSONS = {
    "of figures": """
from gdclips.stage import Figure
squares = [Figure(lambda pen, x=x: pen.rectangle((x - 2, -2), (x + 2, 2), "text")) for x in (-4.5, 0, 4.5)]
self.open_with(squares[0])
with self.beat("red"):
    pass
self.chapter("middle")
with self.beat("green") as beat:
    beat.on("moves", squares[1].appear())
with self.beat("blue") as beat:
    beat.then(squares[2].appear(0.3).after(1.2))
""",
    "of Manim": """
squares = [Square(4, color=WHITE, fill_opacity=1).shift(x * RIGHT) for x in (-4.5, 0, 4.5)]
self.add(squares[0])
with self.beat("red"):
    pass
self.chapter("middle")
with self.beat("green") as beat:
    beat.on("moves", FadeIn(squares[1]))
with self.beat("blue") as beat:
    self.wait(1.2)
    self.play(FadeIn(squares[2]), run_time=0.3)
""",
}


@pytest.fixture
def render(tmp_path):
    """Gives the beats of the clip that a script makes."""

    def rendered(script, *options, kind="of figures", name="clip", lang="en"):
        lesson = write_lesson(tmp_path, LESSONS[kind], WORDS + '\n[en.chapter]\nmiddle = "The middle"')
        (tmp_path / "script.toml").write_text(script, encoding="utf-8")
        given = "-q", "draft", "--fps", 10, "--name", name, "--out", tmp_path, "--script", tmp_path / "script.toml"
        rendered.notices = succeed("render", lesson, *given, "--lang", lang, *options).stderr
        return {beat["id"]: beat for beat in record_in(tmp_path, name)["beats"]}

    return rendered


def middle_square(video, frames):
    return [frame[240, 427, 0] for frame in frames_at(video, list(frames))]


def frames_of(beat):
    return range(beat["start_frame"], beat["end_frame"])


@pytest.mark.parametrize("kind", LESSONS)
def test_what_a_skipped_beat_brings_fades_in_during_the_next(render, tmp_path, kind):
    beats = render('skip = ["green"]', kind=kind)
    assert list(beats) == ["red", "blue"]
    assert [each["title"] for each in record_in(tmp_path)["chapters"]] == ["The middle"]
    start = beats["blue"]["start_frame"]
    levels = middle_square(tmp_path / "clip.mp4", range(start - 1, start + 10))
    assert levels[0] < 30
    assert levels[-1] > 225
    assert all(-4 < after - before < 50 for before, after in pairwise(levels))


def test_a_beat_is_drawn_again_once_the_one_before_it_is_no_longer_skipped(render, tmp_path):
    render('skip = ["green"]')
    beats = render("skip = []")
    assert middle_square(tmp_path / "clip.mp4", frames_of(beats["blue"])[:1])[0] > 225


@pytest.mark.parametrize("kind", LESSONS)
def test_an_added_beat_holds_the_picture_and_has_live_numbers(render, tmp_path, kind):
    beats = render('[en.add]\ngreen = "Mind that α is {alpha}."\n"green+" = "More."', "--alpha", 0.25, kind=kind)
    assert list(beats) == ["red", "green", "green+", "green++", "blue"]
    assert beats["green+"]["text"] == "Mind that α is 0.25."
    assert min(middle_square(tmp_path / "clip.mp4", frames_of(beats["green+"]))) > 225
    assert "Mind that α is 0.25." in (tmp_path / "clip.srt").read_text(encoding="utf-8")


def test_a_pause_puts_off_the_words_their_cues_and_their_caption(render, tmp_path):
    before = render("")["green"]
    after = render('[en.say]\ngreen = "Now it is green. {@pause 2} It {@moves}moves."')["green"]
    assert after["text"] == before["text"]
    assert [b["frame"] - a["frame"] for a, b in zip(before["words"], after["words"], strict=True)] == [0] * 4 + [20] * 2
    assert after["cues"][0]["frame"] - before["cues"][0]["frame"] == 20
    assert len(frames_of(after)) - len(frames_of(before)) == 20
    _, first, second, _ = srt.parse((tmp_path / "clip.srt").read_text(encoding="utf-8"))
    assert (first.content, second.content) == ("Now it is green.", "It moves.")
    assert (second.start - first.end).total_seconds() > 1.5


@pytest.mark.parametrize(
    ("marked", "text", "pauses"),
    [
        ("{@pause 1} One two.", "One two.", {0: 1}),
        ("One {@pause 0,5} {@Pause 1s}two.", "One two.", {1: 1.5}),
        ("One two {@pause 2}.", "One two.", {2: 2}),
        ("先看这里。{@pause 2秒}再看", "先看这里。再看", {4: 2}),
    ],
)
def test_a_pause_as_people_type_it(marked, text, pauses):
    assert Line.marked(marked) == Line(text, {}, pauses)


def test_a_recording_is_parted_in_the_gap_between_its_words():
    word = np.sin(np.arange(RATE // 2, dtype=np.float32) / 10)
    take = Take(np.concatenate([word, np.zeros(RATE // 10, np.float32), word]))
    paused = with_pauses(take, {1: 2}, guesses=[0, 0.8]).samples
    assert np.array_equal(paused, np.concatenate([word, np.zeros(RATE * 21 // 10), word]))


def test_all_three_work_with_recordings_and_an_old_timing(render, tmp_path):
    script = 'skip = "green"\n[fr.say]\nred = "{@pause 2} Rouge."\nblue = "Bleu."\n[fr.add]\nblue = "Un. Deux."'
    for name in "red", "green", "blue", stem_of_sentence("blue+", "Deux."), stem_of_sentence("blue+", "Trois."):
        write_tone(tmp_path / "voice" / f"{name}.wav", 1)
    beats = render(script, "--audio", tmp_path / "voice", lang="fr")
    assert "No recording, so silent: blue+.1\n" in render.notices
    assert "Not using" not in render.notices
    words = [beats["red"]["words"][0], beats["blue"]["words"][0], beats["blue+"]["words"][1]]
    assert words[0]["frame"] == 30
    assert [start for start, _ in sounds_in(tmp_path / "clip.mp4")] == pytest.approx(
        [word["frame"] / 10 for word in words], abs=0.11
    )
    again = render(script, "--timing", tmp_path / "clip.json", "--alpha", 0.2, name="again", lang="fr")
    assert [*map(frames_of, again.values())] == [*map(frames_of, beats.values())]


@pytest.mark.parametrize("kind", LESSONS)
def test_under_an_old_timing_a_skipped_beat_keeps_its_time(render, tmp_path, kind):
    before = render("", kind=kind, name="old")
    after = render('skip = ["green"]', "--timing", tmp_path / "old.json", kind=kind)
    assert [*map(frames_of, after.values())] == [*map(frames_of, before.values())]
    assert (after["green"]["text"], "silent holds: green" in render.notices) == ("", True)
    levels = middle_square(tmp_path / "clip.mp4", frames_of(after["green"]))
    assert levels[0] < 40 < 225 < levels[-1]


def test_slides_and_excerpts_follow(render, tmp_path):
    render('skip = ["red"]\n[en.add]\nblue = "The end."', "--format", "pptx", "--beats", "red..blue+")
    notes = [slide.notes_slide.notes_text_frame.text for slide in Presentation(tmp_path / "clip.pptx").slides]
    assert notes == ["Now it is green. It moves.", "And blue comes last.", "The end."]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('skip = ["qestion"]', "Did you mean 'question'?"),
        ("skip = 3", "needs a list of beats"),
        ('[en.say]\nskip = ["why"]', "move skip to the top"),
        ('[en.add]\nwhy = "It is {alhpa}."', "'why+': there is no placeholder 'alhpa'"),
        ('[en.add]\nwhi = "So."', "Did you mean 'why'?"),
        ('[en.say]\nwhy = "So. {@pause long}"', "needs a number of seconds"),
        ('[en.say]\nwhy = "So. {@pause 1e9}"', "up to 60"),
    ],
)
def test_mistakes_are_named(tmp_path, script, message):
    (tmp_path / "script.toml").write_text(script, encoding="utf-8")
    assert message in refusal("script", "shrinking_steps", "--script", tmp_path / "script.toml")


def test_a_printed_script_keeps_what_is_skipped_and_added(tmp_path):
    (tmp_path / "a.toml").write_text('skip = ["dive"]\n[en.add]\nwhy = "Mine."', encoding="utf-8")
    succeed("script", "shrinking_steps", "--script", tmp_path / "a.toml", "--toml", "--output", tmp_path / "b.toml")
    words = clip_of("shrinking_steps", script=tmp_path / "b.toml").words
    assert (words.skipped, words.added) == (("dive",), {"why": "Mine."})
