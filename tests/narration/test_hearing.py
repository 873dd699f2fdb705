"""A recording is never put under a picture that it contradicts, and what was plainly said is not dropped."""

import json
import re
from dataclasses import replace

import av
import numpy as np
import pytest
from support import refusal, succeed, write_lesson, write_tone

from benchmarks.rehearsals import in_a_room, rehearsal, steady_voice, write
from gdclips.narration.sound.downloads import DownloadError
from gdclips.narration.takes import survey
from gdclips.narration.takes.take_file import TakeFile

BEATS = {
    "start": "We start on the right wall. Your turn.",
    "choose": "The learning rate is {alpha}.",
    "move": "Each step then changes w by a little.",
    "end": "So the steps shorten by themselves.",
}
SAID = [
    *("We start on the right wall.", "Your turn.", "The learning rate is 0.5."),
    *("Each step then changes w by a little.", "So the steps shorten by themselves."),
]


def voice(name, folder):
    try:
        return steady_voice(name, folder)
    except DownloadError as error:
        pytest.skip(f"The voice cannot be downloaded: {error}")


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    return voice("en_US-ljspeech-medium", tmp_path_factory.mktemp("voice"))


@pytest.fixture
def record(say, tmp_path):
    """A take of the script, in which some sentences are said otherwise."""

    def record(name="take.wav", seed=1, only=None, **others):
        said = only or [others.get(f"s{n}", text) for n, text in enumerate(SAID)]
        return write(tmp_path / name, rehearsal(said, say, seed, fluffs=0, snr=30).samples)

    return record


@pytest.fixture
def render(tmp_path):
    body = f"for name in {list(BEATS)}:\n    with self.beat(name, self.runs[0]):\n        self.add(Dot())"
    lesson = write_lesson(tmp_path, body, "\n".join(f'{key} = "{text}"' for key, text in BEATS.items()))
    return lambda alpha=0.5: ["render", lesson, "-q", "draft", "--fps", 1, "--out", tmp_path / "out", "--alpha", alpha]


def ledger(folder):
    return json.loads((folder / "gdclips-recordings.json").read_text(encoding="utf-8"))


def test_a_take_that_says_it_all_gets_no_notice_of_doubt(render, record):
    notices = succeed(*render(), "--audio", record()).stderr
    assert "sentences found: 5; other stretches dropped: 0.\n" in notices
    assert not re.search("misread|other words|Nothing of", notices)


def test_a_wrong_number_in_a_folder_is_stopped_and_can_be_overruled(render, say, tmp_path):
    (folder := tmp_path / "voice").mkdir()
    write(folder / "choose.wav", in_a_room(np.pad(say("The learning rate is 0.7.").samples, 9600), 0, 30))
    message = refusal(*render(), "--audio", folder)
    assert "'0.7' for 0.5" in message
    assert not (folder / "gdclips-recordings.json").exists()
    (folder / "choose.cuts.txt").write_text(re.search(r"choose\.1 .*", message)[0])
    assert "Not using" not in succeed(*render(), "--audio", folder).stderr


def test_another_symbol_is_stopped_and_the_right_command_then_works(render, record):
    take = record(s3="Each step then changes θ by a little.")
    assert "'θ' for w" in refusal(*render(), "--audio", take)
    assert "silent" not in succeed(*render(), "--audio", take, "--notation", "theta").stderr


def test_an_opposite_is_stopped(render, record):
    assert "'left' for right" in refusal(*render(), "--audio", record(s0="We start on the left wall."))


@pytest.fixture
def hard_of_hearing(monkeypatch, tmp_path):
    """The second listening only ever doubts, as it often does in Mandarin."""

    def checked(sound, cuts, script, *_):
        return {n: replace(cut, doubts=[("it", cut.starts[-1])] * ("rate" in script[n])) for n, cut in cuts.items()}

    monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(survey, "checked", checked)


def test_a_doubt_is_listed_with_its_time_and_not_entered_as_right(render, record, tmp_path, hard_of_hearing):
    take = record()
    notices = succeed(*render(0.6), "--audio", take).stderr
    assert re.search(r"listen to them: 'it' in choose\.1 \(0:0\d\.\d\d of take\.wav\)", notices)
    assert "To listen to" in (tmp_path / "out" / "own.draft.takes.md").read_text(encoding="utf-8")
    assert [key.split()[-1] for key, text in ledger(tmp_path).items() if "0.6" in str(text)] == ["used"]

    succeed(*render(0.5), "--audio", take)  # This is what it says, and it fits better than the earlier words.
    assert "recorded: The learning rate is 0.5." in refusal(*render(0.9), "--audio", take)


def test_a_recording_that_cannot_be_heard_is_named(render, tmp_path):
    write_tone(tmp_path / "voice" / "choose.wav", 2)
    assert "Listen to: choose.1 (choose.wav)" in succeed(*render(), "--audio", tmp_path / "voice").stderr


def test_cuts_are_tied_to_their_take(render, record, tmp_path):
    (tmp_path / "take.cuts.txt").write_text("end none")
    succeed(*render(), "--audio", record())
    assert "take.wav has changed since these lines" in refusal(*render(), "--audio", record(seed=2))


def test_a_cut_that_points_at_another_sentence_is_named(render, record, say, tmp_path):
    truth = rehearsal(SAID, say, 1, fluffs=0, snr=30)
    (tmp_path / "take.cuts.txt").write_text(f"end {truth.starts[3][0]:.2f} {truth.ends[3]:.2f}")
    notices = succeed(*render(), "--audio", record()).stderr
    assert "points at move.1: Each step then" in notices
    assert "under the script's captions: end.1" in notices


def test_pickups_that_are_given_first_are_named(render, record):
    pickups = record("pickups.wav", only=SAID[2:3])
    assert f"Nothing of {pickups} is used" in succeed(*render(), "--audio", pickups, "--audio", record()).stderr


def test_a_sentence_that_only_grows_is_a_new_one(render, record):
    take = record(s2="The learning rate is 3.")
    succeed(*render(3), "--audio", take)
    assert "recorded: The learning rate is 3.\n" in refusal(*render(3.3), "--audio", take)
    pickups = record("pickups.wav", only=["The learning rate is 3.3."])
    assert "silent" not in succeed(*render(3.3), "--audio", take, "--audio", pickups).stderr


@pytest.mark.parametrize(
    "said",
    ["So the steps, um, shorten by themselves.", "So, uh, the steps shorten, er, by themselves."],
)
def test_a_hesitation_loses_no_sentence(render, record, said):
    assert "silent" not in succeed(*render(), "--audio", record(s4=said)).stderr


@pytest.mark.parametrize(
    "said", ["And each step then alters w by just a little bit.", "Every single step then changes w somewhat."]
)
def test_slightly_other_words_are_kept_and_named(render, record, said):
    notices = succeed(*render(), "--audio", record(s3=said)).stderr
    assert "silent" not in notices
    assert "under the script's captions: move.1 (0:0" in notices


@pytest.mark.thorough
def test_a_sentence_of_two_words_in_a_voice_that_fits_the_model_badly(tmp_path):
    say = voice("en_GB-cori-high", tmp_path)
    for seed in range(3):
        path = write(tmp_path / f"{seed}.m4a", rehearsal(SAID, say, seed, fluffs=0).samples)
        assert len(TakeFile(path, "own", {"all": " ".join(SAID)}, "en").cuts) == 5


def test_a_unit_may_be_read_in_any_way(record):
    script = "Here is Price ($) against Size (sq ft), for 30 examples. So the steps shorten by themselves."
    said = ["Here is price in dollars against size in square feet, for 30 examples.", SAID[4]]
    assert len(TakeFile(record(only=said), "own", {"all": script}, "en").cuts) == 2


def test_a_clipped_take_is_named_and_not_accused(render, say, tmp_path):
    samples = rehearsal(SAID, say, 1, fluffs=0, snr=30).samples
    take = write(tmp_path / "take.m4a", np.clip(30 * samples, -1, 1))
    assert "is clipped" in succeed(*render(), "--audio", take).stderr


@pytest.mark.parametrize(
    ("suffix", "container", "codec"),
    [("aac", "adts", "aac"), ("opus", "ogg", "libopus"), ("webm", "webm", "libopus"), ("qta", "mov", "aac")],
)
def test_a_folder_takes_what_phones_record(render, tmp_path, suffix, container, codec):
    (tmp_path / "voice").mkdir()
    with av.open(str(tmp_path / "voice" / f"end.{suffix}"), "w", format=container) as file:
        stream = file.add_stream(codec, 48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.sin(np.arange(48_000, dtype=np.float32) / 9)[None] / 9, "fltp", "mono")
        frame.sample_rate, frame.pts = 48_000, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])
    assert "silent: start, choose, move\n" in succeed(*render(), "--audio", tmp_path / "voice").stderr
