"""Own words, own voice, a synthetic voice, and regenerating on an old clip's timing."""

import json
import tomllib
from xml.etree import ElementTree

import pytest
import srt
from support import (
    QUICK,
    contents,
    frame_digests,
    narration,
    record_in,
    refusal,
    sounds_in,
    sparingly,
    succeed,
    three_beats,
    write_tone,
)

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.downloads import DownloadError
from gdclips.narration.sound.voice import Voice
from gdclips.narration.timing import WrittenBeat
from gdclips.narration.voiceover import Voiceover
from gdclips.studio import lessons

VOICE = "en_US-ljspeech-medium"


@pytest.fixture
def render(tmp_path):
    return ["render", three_beats(tmp_path), "-q", "draft", "--name", "clip", "--out", tmp_path / "out"]


def script_file(folder, text):
    (folder / "script.toml").write_text(text, encoding="utf-8")
    return folder / "script.toml"


def boundaries(record):
    return [(beat["id"], beat["start_frame"], beat["end_frame"]) for beat in record["beats"]]


@pytest.mark.parametrize("lesson", sparingly(lessons.built_in(), ["learning_rate", "logistic_regression"]))
def test_a_printed_script_is_a_valid_script(lesson, tmp_path):
    printed = succeed("script", lesson, "--lang", "zh", "--toml").stdout
    assert set(tomllib.loads(printed)) == {"format", "printed", "skip", "zh"}
    assert succeed("script", lesson, "--script", script_file(tmp_path, printed), "--toml").stdout == printed


def test_a_partial_script_keeps_its_placeholders_live(tmp_path):
    own = '[en.say]\nrule = "Ours is {alpha}."\noutcome.diverges = "Boom at {alpha}!"\noutcome-2 = "Second: {end}."'
    words = narration("learning_rate", script=script_file(tmp_path, own), alpha=[0.01, 0.5, 3])
    assert [words[key] for key in ("rule", "outcome-2", "outcome-3")] == ["Ours is 0.01.", "Second: 4.", "Boom at 3!"]
    assert "crawls" in words["outcome-1"]
    overflowing = narration("learning_rate", script=script_file(tmp_path, own), alpha=[50, 1], steps=200)
    assert overflowing["outcome-1"] == "Boom at 50!"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[en.say]\nquestoin = "x"', "Did you mean 'question'? The beats are: "),
        ('[en.say]\nrule = "{alhpa}"', "Did you mean 'alpha'? The placeholders are: alpha, "),
        ('[en.say]\noutcome.cycles = "{alpha.__class__}"', "no placeholder 'alpha.__class__'"),
        ('[en.say]\noutcome.explodes = "x"', "no case 'explodes'"),
        ('[en.say]\nswep = "x"', "no beat 'swep'"),
        ('[en.say]\nlimit.parabla = "x"', "no case 'parabla'"),
        ('[en.say]\nrule = "{limit}"', "no placeholder 'limit'"),
        ('printed = 2\n[en.say]\nrule = "x"', "'printed = ...' is not as gdclips wrote it"),
        ("[en.say]\nrule = 3", "quotation marks"),
        ('[say]\nrule = "x"', "no [en.say]"),
        ("[en.say\n", "not valid TOML"),
        ('format = 2\n[en.say]\nrule = "x"', "reads format 1"),
    ],
)
def test_mistakes_in_a_script(tmp_path, text, message):
    assert message in refusal("render", "learning_rate", "--script", script_file(tmp_path, text), "--out", tmp_path)


def test_a_script_adds_a_language_and_its_text_stays_text(tmp_path):
    own = '[fr.say]\nfirst = "Un carré <b>#x</b> & $y$ -->"\n[fr.label]\ntitle = "Le titre {alpha} // #panic()"'
    lesson, script = three_beats(tmp_path), script_file(tmp_path, own)
    result = succeed("render", lesson, "--script", script, "-q", "draft", "--fps", 4, "--out", tmp_path)
    assert "still in English: chapter.all, see.written, say.second, say.third" in result.stderr
    assert record_in(tmp_path, "own.fr.draft")["title"] == "Le titre 0.1 // #panic()"
    assert "carré &lt;b&gt;#x&lt;/b&gt; &amp; $y$ --&gt;" in (tmp_path / "own.fr.draft.vtt").read_text(encoding="utf-8")


def test_pace_scales_the_reading(tmp_path):
    script = script_file(tmp_path, f'[en.say]\nsecond = "{"word " * 25}"')
    lines = [
        succeed("script", three_beats(tmp_path), "--script", script, "--pace", p, "--beats", "second") for p in (1, 2)
    ]
    assert ["0:00.0–0:10.4" in lines[0].stdout, "0:00.0–0:05.4" in lines[1].stdout] == [True, True]


@pytest.mark.parametrize(("kind", "fps"), [("mp4", "29.97"), ("mov", "24"), ("webm", "25")])
def test_beats_stretch_to_their_recordings_and_sound_starts_with_them(render, tmp_path, kind, fps):
    write_tone(tmp_path / "voice" / "first.mp3", 0.6, 32_000)
    write_tone(tmp_path / "voice" / "Second.m4a", 6, 48_000, "stereo")
    write_tone(tmp_path / "voice" / "third.FLAC", 1, 96_000)
    succeed(*render, "--audio", tmp_path / "voice", "--format", kind, "--fps", fps)
    record = record_in(tmp_path / "out")
    starts = [beat["speech_frame"] / record["fps"] for beat in record["beats"]]
    sounds = sounds_in(tmp_path / "out" / f"clip.{kind}")
    assert [start for start, _ in sounds] == pytest.approx(starts, abs=0.01)
    assert starts[2] - starts[1] == pytest.approx(6.35, abs=0.08)
    cues = list(srt.parse((tmp_path / "out" / "clip.srt").read_text(encoding="utf-8")))
    assert cues[-1].start.total_seconds() == pytest.approx(starts[2], abs=0.001)


def test_missing_and_unmatched_recordings_are_named(render, tmp_path):
    write_tone(tmp_path / "voice" / "secnod.wav", 1)
    assert "Name each after its beat: first, second, third" in refusal(*render, "--audio", tmp_path / "voice")
    write_tone(tmp_path / "voice" / "first.wav", 1)
    notices = succeed(*render, "--audio", tmp_path / "voice").stderr
    assert "secnod.wav: no beat has that id. Did you mean 'second'?" in notices
    assert "silent: second, third" in notices


def test_an_old_recording_never_plays_over_new_numbers(render, tmp_path):
    for name in "first", "second":
        write_tone(tmp_path / "voice" / f"{name}.wav", 1)
    command = [*render[:-1], tmp_path / "elsewhere", "--audio", tmp_path / "voice", "--alpha", 0.2]
    succeed(*render, "--audio", tmp_path / "voice")
    message = refusal(*command)
    assert ("α = 0.1" in message, "α = 0.2" in message, "  second" in message, "  first" in message) == (1, 1, 1, 0)
    write_tone(tmp_path / "voice" / "second.wav", 1.2)
    succeed(*command)


def test_the_synthetic_voice_fills_in_where_there_is_no_recording(render, tmp_path):
    try:
        Voice(VOICE)
    except DownloadError as error:
        pytest.skip(f"The voice cannot be downloaded: {error}")
    write_tone(tmp_path / "voice" / "second.wav", 5)
    succeed(*render, "--audio", tmp_path / "voice", "--voice", VOICE)
    starts = [beat["speech_frame"] / 15 for beat in record_in(tmp_path / "out")["beats"]]
    first, second, third = sounds_in(tmp_path / "out" / "clip.mp4", gap=0.3)
    assert second == pytest.approx((starts[1], starts[1] + 5), abs=0.02)
    assert [first[0], third[0]] == pytest.approx(starts[::2], abs=0.15)


def test_a_new_alpha_drops_into_the_old_edit(tmp_path):
    command = ["render", "learning_rate", "--beats", "..promise", "-q", "draft", "--name", "clip", "--out", tmp_path]
    succeed(*command, "--alpha", 0.3, "--fps", 5)
    old = record_in(tmp_path)
    succeed(*command, "--alpha", 0.9, "--timing", tmp_path / "clip.json")
    new = record_in(tmp_path)
    assert (boundaries(new), new["fps"], new["runs"][0]["outcome"]) == (boundaries(old), 5, "overshoots")
    assert len(frame_digests(tmp_path / "clip.mp4")) == old["frames"]
    pickups = (tmp_path / "clip.pickups.md").read_text(encoding="utf-8")
    assert "- old: It drops neatly to the bottom.\n- new: It overshoots, but zigzags its way in." in pickups
    assert "`question`" not in pickups

    before = contents(tmp_path)
    assert "only the new clip has outcome-2" in refusal(
        *command, "--alpha", 1, "--alpha", 2, "--timing", tmp_path / "clip.json"
    )
    assert contents(tmp_path) == before


def test_pickups_hold_only_the_sentence_that_changed(render, tmp_path):
    succeed(*render)
    for _ in range(2):  # The second time nothing changes, but the sentence has still not been recorded.
        succeed(*render, "--alpha", 0.2, "--timing", tmp_path / "out" / "clip.json")
    assert (tmp_path / "out" / "clip.pickups.md").read_text(encoding="utf-8").splitlines()[2:] == [
        "## `second` 0:02.3–0:05.5 (00:00:02:05)",
        "",
        "- old: We take α = 0.1.",
        "- new: We take α = 0.2.",
    ]


def test_a_copy_of_a_record_keeps_its_pickups(render, tmp_path):
    record, listed = tmp_path / "out" / "clip.json", tmp_path / "out" / "clip.pickups.md"
    succeed(*render)
    (tmp_path / "first.json").write_bytes(record.read_bytes())
    succeed(*render, "--alpha", 0.2, "--timing", record)
    waiting = listed.read_text(encoding="utf-8")
    (tmp_path / "copy.json").write_bytes(record.read_bytes())
    succeed(*render, "--timing", tmp_path / "copy.json")
    assert listed.read_text(encoding="utf-8") == waiting
    succeed(*render, "--alpha", 0.3, "--timing", tmp_path / "first.json")
    assert listed.read_text(encoding="utf-8") == waiting.replace("α = 0.2", "α = 0.3")


def test_pickups_stay_listed_until_recorded_or_removed(render, tmp_path):
    listed = tmp_path / "out" / "clip.pickups.md"

    def lines(*options):
        succeed(*render, "--timing", tmp_path / "out" / "clip.json", *options)
        return [line for line in listed.read_text(encoding="utf-8").splitlines() if line.startswith("- ")]

    succeed(*render)
    reworded = ["--script", script_file(tmp_path, '[en.say]\nthird = "Done."')]
    ending = ["- old: The end.", "- new: Done."]
    lines("--alpha", 0.2)
    assert lines("--alpha", 0.2, *reworded) == ["- old: We take α = 0.1.", "- new: We take α = 0.2.", *ending]
    assert lines("--alpha", 0.3, *reworded) == ["- old: We take α = 0.1.", "- new: We take α = 0.3.", *ending]
    write_tone(tmp_path / "voice" / "second.wav", 1)
    assert lines("--alpha", 0.3, *reworded, "--audio", tmp_path / "voice") == ending
    listed.unlink()
    assert lines("--alpha", 0.3, *reworded) == []


@pytest.mark.parametrize(
    ("lesson", "entry", "beat"),
    [
        ("feature_scaling", "outcome.slow", "outcome-2"),
        ("optimizers", "tried.overshoots", "tried-2"),
        ("landscape", "outcome.converges", "outcome-2"),
        ("linear_regression", "outcome.converges", "outcome"),
        ("learning_rate", "rule.slow", "rule"),
    ],
)
def test_a_sentence_for_an_outcome_is_used_whatever_finer_case_applies(tmp_path, lesson, entry, beat):
    assert narration(lesson, script=script_file(tmp_path, f'[en.say]\n{entry} = "Mine."'))[beat] == "Mine."


def test_pasted_control_characters_are_dropped(render, tmp_path):
    succeed(*render, "--timeline", "--script", script_file(tmp_path, '[en.say]\nfirst = "A\\b squ\\u0000are."'))
    assert ElementTree.parse(tmp_path / "out" / "clip.xml").findtext(".//marker/comment") == "A square."


def test_two_renders_cannot_both_claim_a_recording(tmp_path):
    write_tone(tmp_path / "voice" / "first.wav", 1)
    english, chinese = [WrittenBeat("first", "A square.")], [WrittenBeat("first", "一个方块。")]
    one, other = (Voiceover([tmp_path / "voice"], "own", beats, beats, "fr") for beats in (english, chinese))
    one.remember()
    with pytest.raises(InputError, match="recorded: A square"):
        other.remember()


def test_speech_that_cannot_fit_writes_nothing(render, tmp_path):
    succeed(*render)
    timed = [*render[:-1], tmp_path / "new", "--timing", tmp_path / "out" / "clip.json"]
    assert "'third' needs" in refusal(*timed, "--script", script_file(tmp_path, f'[en.say]\nthird = "{"word " * 30}"'))
    write_tone(tmp_path / "voice" / "second.wav", 9)
    assert "'second' needs 9.00 s" in refusal(*timed, "--audio", tmp_path / "voice")
    write_tone(tmp_path / "voice" / "second.wav", 47 / 15 + 0.02)
    message = refusal(*timed, "--audio", tmp_path / "voice")
    assert "needs 3.16 s and has 3.13 s. Either trim second.wav" in message
    assert "--script" not in message
    assert "Drop --fps" in refusal(*timed, "--fps", 25)
    assert not (tmp_path / "new").exists()


def test_an_edited_record_sets_cue_times(tmp_path):
    beats = [{"id": name, "start_frame": a, "end_frame": b} for name, a, b in (("first", 0, 9), ("second", 9, 50))]
    cues = {"format": 1, "fps": 4, "frames": 60, "beats": [*beats, {"id": "third", "start_frame": 50, "end_frame": 60}]}
    command = ["render", three_beats(tmp_path), *QUICK, "--out", tmp_path, "--timing", tmp_path / "cues.json"]
    (tmp_path / "cues.json").write_text(json.dumps(cues))
    succeed(*command)
    assert boundaries(record_in(tmp_path)) == boundaries(cues)
    cues["beats"][1]["start_frame"] = 12
    (tmp_path / "cues.json").write_text(json.dumps(cues))
    assert "'second' runs from 12 to 50" in refusal(*command)
