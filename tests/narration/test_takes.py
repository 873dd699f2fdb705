"""One continuous recording. The takes are synthetic, so the true time of every word is known."""

import json
import re
import shutil

import av
import numpy as np
import pytest
from support import record_in, refusal, run, succeed, write_lesson

from benchmarks.rehearsals import espeak, in_a_room, rehearsal, steady_voice, write
from benchmarks.takes import script_of
from gdclips.inputs.errors import InputError
from gdclips.narration.sound.downloads import DownloadError
from gdclips.narration.sound.samples import RATE, decode
from gdclips.narration.takes import english, survey, take_file
from gdclips.narration.takes.take_file import TakeFile
from gdclips.narration.writing import sentences

BEATS = {
    "ask": "How big should each step be? Let us find out together.",
    "choose": "We start on the right wall. The learning rate is {alpha}.",
    "look": "At first there is nothing to be seen, and then, all of a sudden, a {@now}square appears.",
    "end": "That subtracts the slope, and never overshoots.",
}
BODY = """
for name in "ask", "choose", "look", "end":
    with self.beat(name, self.runs[0]) as beat:
        beat.on("now", FadeIn(Square()), run_time=0.2)
"""


def script(alpha=0.3):
    return sentences(" ".join(BEATS.values()).replace("{@now}", "").format(alpha=alpha))


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    try:
        return steady_voice("en_US-ljspeech-medium", tmp_path_factory.mktemp("voice"))
    except DownloadError as error:
        pytest.skip(f"The voice cannot be downloaded: {error}")


@pytest.fixture(scope="module")
def truth(say):
    return rehearsal(script(), say, seed=3, fluffs=3, snr=30)


@pytest.fixture(scope="module")
def recorded(truth, tmp_path_factory):
    return write(tmp_path_factory.mktemp("take") / "take.m4a", truth.samples)


@pytest.fixture
def take(recorded, tmp_path):
    return shutil.copy(recorded, tmp_path / "my take.m4a")


@pytest.fixture
def render(tmp_path):
    lesson = write_lesson(tmp_path, BODY, "\n".join(f"{key} = {json.dumps(text)}" for key, text in BEATS.items()))
    return [
        "render",
        lesson,
        "-q",
        "draft",
        "--fps",
        25,
        "--format",
        "mov",
        "--name",
        "clip",
        "--out",
        tmp_path / "out",
    ]


def sound_of(folder):
    return decode(folder / "out" / "clip.mov")


def place_of(piece, track):
    """In seconds, and how alike the two are there, up to 1."""
    size = 1 << (len(track) + len(piece)).bit_length()
    match = np.fft.irfft(np.fft.rfft(track, size) * np.conj(np.fft.rfft(piece, size)))[: len(track) - len(piece)]
    found = track[(start := int(match.argmax())) :][: len(piece)]
    return start / RATE, float(piece @ found / np.linalg.norm(piece) / np.linalg.norm(found))


def test_the_clip_says_each_last_attempt_whole_and_follows_its_words(render, take, truth, tmp_path):
    before = take.read_bytes()
    assert "sentences found: 6" in succeed(*render, "--alpha", 0.3, "--audio", take).stderr
    track, recording = sound_of(tmp_path), decode(take)
    frames = iter(word["frame"] for beat in record_in(tmp_path / "out")["beats"] for word in beat["words"])
    errors = []
    for starts, end in zip(truth.starts, truth.ends, strict=True):
        place, likeness = place_of(recording[int(starts[0] * RATE) : int(end * RATE)], track)
        assert likeness > 0.985  # Another attempt would have other noise and echoes, and a clipped one a part missing.
        errors += [next(frames) / 25 - (place + start - starts[0]) for start in starts]
    assert np.percentile(np.abs(errors), 90) < 0.15
    assert len(track) / RATE < sum(end - starts[0] for starts, end in zip(truth.starts, truth.ends, strict=True)) + 7
    assert take.read_bytes() == before

    # The room is heard throughout, at one level, and nothing clicks.
    levels = 20 * np.log10(track[RATE // 10 : len(track) // 2400 * 2400 - RATE // 10].reshape(-1, 2400).std(axis=1))
    assert levels.min() > np.percentile(levels, 15) - 6
    assert np.abs(np.diff(track)).max() < 1.5 * np.abs(np.diff(recording)).max() * track.max() / recording.max()

    report = (tmp_path / "out" / "clip.takes.md").read_text(encoding="utf-8")
    assert len(re.findall("a false start at|another reading of", report)) == len(truth.retaken)


def test_a_new_alpha_needs_only_its_sentence_and_keeps_the_cuts(render, take, say, tmp_path, monkeypatch):
    succeed(*render, "--alpha", 0.3, "--audio", take)
    old = record_in(tmp_path / "out")
    again = [*render, "--alpha", 0.25, "--timing", tmp_path / "out" / "clip.json", "--audio", take]
    with monkeypatch.context() as patch:
        patch.setattr(survey, "listen", None)  # It has been listened to already.
        message = refusal(*again)
    assert "recorded: The learning rate is 0.3.\n    now:      The learning rate is 0.25." in message

    pickups = write(tmp_path / "pickups.wav", 0.3 * rehearsal(script(0.25)[3:4], say, 1, fluffs=1, snr=30).samples)
    succeed(*again, "--audio", pickups)
    assert [b["end_frame"] for b in record_in(tmp_path / "out")["beats"]] == [b["end_frame"] for b in old["beats"]]
    assert "Nothing" in (tmp_path / "out" / "clip.pickups.md").read_text(encoding="utf-8")
    heard = TakeFile(tmp_path / "out" / "clip.mov", "own", {"all": " ".join(script(0.25))}, "en")
    assert [cut.misread for cut in heard.cuts.values()] == [[]] * 6
    spans = [cut.spans[0] for cut in heard.cuts.values()][2:4]
    kept, picked_up = (sound_of(tmp_path)[int(start * RATE) : int(end * RATE)].std() for start, end in spans)
    assert picked_up == pytest.approx(kept, rel=0.35)


def test_a_wrong_number_is_heard_on_first_use_and_can_be_overruled(render, take, tmp_path):
    message = refusal(*render, "--alpha", 0.25, "--audio", take)
    assert "point three' for 0.25" in message
    (tmp_path / "my take.cuts.txt").write_text(re.search(r"choose\.2 .*", message)[0])
    succeed(*render, "--alpha", 0.25, "--audio", take)


def test_other_words_and_a_missing_beat_are_named_and_leave_their_neighbours_alone(say, tmp_path, render):
    said = [*script()[:2], "Here is something that I would much rather talk about today.", script()[4]]
    truth = rehearsal(said, say, 5, fluffs=0)
    notices = succeed(*render, "--alpha", 0.3, "--audio", write(tmp_path / "take.wav", truth.samples)).stderr
    start = float(re.search(r"silent: choose \(in other words at 0:([\d.]+)–.*\), end\n", notices)[1])
    assert start == pytest.approx(truth.starts[2][0], abs=0.3)
    start = float(re.search(r"look\.1 +0:([\d.]+)", (tmp_path / "out" / "clip.takes.md").read_text("utf-8"))[1])
    assert truth.starts[3][0] - 0.35 < start < truth.starts[3][0]


def test_a_reader_may_go_back_to_the_last_comma(say, tmp_path):
    sentence, pause = script()[4], np.zeros(RATE // 2, np.float32)
    whole = say(sentence)
    comma, fluff = (int((whole.starts[index] - 0.03) * RATE) for index in (8, 12))
    samples = in_a_room(np.concatenate([pause, whole.samples[:fluff], pause, whole.samples[comma:], pause]), 0, 30)
    (cut,) = TakeFile(write(tmp_path / "take.wav", samples), "own", {"look": sentence}, "en").cuts.values()
    assert len(cut.spans) == 2
    assert sum(end - start for start, end in cut.spans) == pytest.approx(whole.seconds, abs=0.7)


@pytest.mark.parametrize("kind", ["another lesson", "music", "silence"])
def test_what_is_no_take_of_this_script_is_refused(render, say, tmp_path, kind):
    others = "Drop balls all along this curve.", "A local minimum is only the lowest point nearby.", script()[0]
    time = np.arange(RATE // 4) / RATE
    notes = [np.sin(2 * np.pi * 220 * 2 ** (note / 12) * time) * np.exp(-6 * time) for note in [0, 4, 7, 12, 9, 5] * 6]
    sounds = {"music": 0.3 * np.concatenate(notes), "silence": np.zeros(RATE)}
    samples = sounds[kind] if kind in sounds else rehearsal(others, say, 0, fluffs=0).samples
    message = refusal(*render, "--audio", write(tmp_path / "take.wav", samples.astype(np.float32)))
    assert ("is silent" if kind == "silence" else "does not sound like this script") in message


def test_a_take_past_the_limit_is_refused(render, take, monkeypatch):
    monkeypatch.setattr(take_file, "LONGEST_MINUTES", 0.1)
    assert "minutes long" in refusal(*render, "--alpha", 0.7, "--audio", take)


@pytest.mark.parametrize("line", ["end 0:01.5 0:03", "own/END.1:  1,5 - 3.0s  # better", "end, 1.5, 3"])
def test_a_cut_can_be_corrected(render, take, tmp_path, line):
    (tmp_path / "my take.cuts.txt").write_text(f"\ufeff# mine\n\nask none\nother/rule 1 2\n{line}\n", encoding="utf-8")
    assert "silent: ask" in succeed(*render, "--alpha", 0.3, "--audio", take, "--beats", "ask,end").stderr
    start = record_in(tmp_path / "out")["beats"][1]["speech_frame"] / 25
    assert place_of(decode(take)[int(1.6 * RATE) : int(2.9 * RATE)], sound_of(tmp_path)) == pytest.approx(
        (start + 0.1, 1), abs=0.02
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("edn 1 2", "Did you mean 'end'"),
        ("end 2", "two times"),
        ("end.3 1 2", "from 1 to 1"),
        ("end 9:00 9:02", "beyond"),
    ],
)
def test_a_mistaken_correction_is_explained(render, take, tmp_path, line, message):
    (tmp_path / "my take.cuts.txt").write_text(line)
    assert message in refusal(*render, "--alpha", 0.3, "--audio", take)


def test_in_a_folder_too_animations_fire_on_the_readers_words(render, say, tmp_path):
    reading = say(script()[4])
    (tmp_path / "voice").mkdir()
    write(tmp_path / "voice" / "look.wav", in_a_room(np.pad(reading.samples, (3 * RATE, 0)), 0, 30))
    succeed(*render, "--audio", tmp_path / "voice", "--beats", "look")
    (beat,) = record_in(tmp_path / "out")["beats"]
    assert (beat["cues"][0]["frame"] - beat["speech_frame"]) / 25 == pytest.approx(3 + reading.starts[-2], abs=0.15)


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="eSpeak NG is not installed.")
@pytest.mark.thorough
def test_a_course_takes_a_take_for_each_language(render, take, tmp_path):
    chinese = [
        "每一步该迈多大呢？",
        "我们从右边出发，学习率是 0.3。",
        "忽然出现了一个方块。",
        "减去斜率，就不会迈过头。",
    ]
    words = "".join(f'{key} = "{text}"\n' for key, text in zip(BEATS, chinese, strict=True))
    with (tmp_path / "own.toml").open("a", encoding="utf-8") as file:
        file.write(f'[zh.label]\ntitle = "课"\n[zh.say]\n{words}')
    truth = rehearsal(chinese, espeak("cmn-latn-pinyin", "zh", tmp_path), 2, fluffs=1, snr=30, asides=())
    write(tmp_path / "zh.wav", truth.samples)
    course = tmp_path / "course.toml"
    clip = '[[clip]]\nscene = "own.py"\nname = "c"\nalpha = 0.3\nquality = "draft"\nfps = 2\nlang = ["en", "zh"]\n'
    course.write_text(clip + 'audio = { en = ["my take.m4a"], zh = "zh.wav" }')
    succeed("build", course)
    cuts = re.findall(r"\.1 +0:([\d.]+)", (tmp_path / "media" / "c.zh.takes.md").read_text(encoding="utf-8"))
    assert [float(each) for each in cuts] == pytest.approx([starts[0] - 0.15 for starts in truth.starts], abs=0.2)
    with av.open(str(tmp_path / "media" / "c.mp4")) as file:
        assert file.streams.audio
    assert succeed("build", course, "--dry-run").stdout.count("up to date") == 2
    (tmp_path / "zh.cuts.txt").write_text("end none")
    assert "c.zh: would build (audio file changed)" in succeed("build", course, "--dry-run").stdout
    course.write_text(clip + 'audio = { en = "zh.wav", zh = "my take.m4a" }')
    (tmp_path / "zh.cuts.txt").unlink()
    (tmp_path / "gdclips-recordings.json").unlink()
    assert run("build", course).output.count("does not sound like this script") == 2


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="eSpeak NG is not installed.")
@pytest.mark.thorough
def test_a_short_mandarin_script_is_not_found_by_chance_in_another_lessons_take(tmp_path):
    say = espeak("cmn-latn-pinyin+f2", "zh", tmp_path)
    other = write(tmp_path / "other.wav", rehearsal(script_of("shrinking_steps", "zh"), say, 30, asides=()).samples)
    texts = {"ask": "每一步该迈多大呢？", "look": "忽然出现了一个方块。", "end": "减去斜率，就不会迈过头。"}
    with pytest.raises(InputError, match="does not sound like this script"):
        TakeFile(other, "lesson", texts, "zh")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("0.03", ["zero point zero three", "point oh three"]),
        ("2030", ["two thousand thirty", "two thousand and thirty", "twenty thirty"]),
        ("minus 105", ["minus one hundred five", "negative a hundred and five"]),
    ],
)
def test_a_number_may_be_read_in_any_usual_way(written, said):
    assert set(said) <= {" ".join(words) for words in english.readings(written)}
