import json
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from support import frames_at, record_in, refusal, sounds_in, succeed, three_beats

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.downloads import DownloadError
from gdclips.narration.sound.samples import RATE
from gdclips.narration.sound.voice import Voice

NAME = "en_US-ljspeech-medium"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def voice():
    try:
        return Voice(NAME)
    except DownloadError as error:
        pytest.skip(str(error))


@pytest.fixture
def copy(voice, tmp_path):
    """The same voice, as files of the user's own."""
    for suffix in ("onnx", "onnx.json"):
        remote = f"en/en_US/ljspeech/medium/{NAME}.{suffix}"
        source = huggingface_hub.hf_hub_download("rhasspy/piper-voices", remote, local_files_only=True)
        (tmp_path / f"mine.{suffix}").write_bytes(Path(source).read_bytes())
    return tmp_path / "mine.onnx"


@pytest.fixture
def offline(monkeypatch):
    download, attempts = huggingface_hub.hf_hub_download, []

    def local_only(*where, local_files_only=False):
        if not local_files_only:
            attempts.append(where)
            raise ConnectionError
        return download(*where, local_files_only=True)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", local_only)
    return attempts


def test_speech_starts_at_once_and_pauses_between_sentences(voice):
    speech = voice.say("Take one step. Then look again.", "en").samples
    loud = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max()) / RATE
    assert speech.dtype == np.float32
    assert 1.5 < len(speech) / RATE < 4
    assert loud[0] < 0.1
    assert 0.3 < np.diff(loud).max() < 0.8


def test_symbols_are_said_as_their_words(voice):
    assert np.array_equal(voice.say("α = −3.", "en").samples, voice.say("alpha equals minus 3.", "en").samples)


def test_pace_is_a_speed(voice):
    line = "Each update subtracts the slope, scaled by the learning rate, and then the cost goes down."
    assert len(voice.say(line, "en").samples) / len(voice.say(line, "en", 1.5).samples) == pytest.approx(1.5, rel=0.15)


def test_an_unchanged_sentence_needs_neither_piper_nor_the_network(voice, offline, monkeypatch):
    both = voice.say("Step once. Step twice.", "en").samples
    monkeypatch.setitem(sys.modules, "piper", None)
    last = Voice(NAME).say("Step twice.", "en", 1.0).samples
    assert len(last) > RATE / 4
    assert np.array_equal(both[-len(last) :], last)
    assert not offline


@pytest.mark.parametrize("kept", [0, 20_000])
def test_a_damaged_entry_is_redone(voice, cache, kept):
    voice.say("Go downhill.", "en")
    entry = max(cache.glob("*/*"), key=lambda path: path.stat().st_size)
    entry.write_bytes(entry.read_bytes()[:kept])
    redone = voice.say("Go downhill.", "en").samples
    assert len(redone) > RATE / 2
    assert np.array_equal(redone, voice.say("Go downhill.", "en").samples)


def test_identity_follows_the_files_not_the_name(voice, copy):
    assert Voice(str(copy)).identity == voice.identity
    config = Path(f"{copy}.json")
    config.write_bytes(config.read_bytes().replace(b"0.667", b"0.5"))
    assert Voice(str(copy)).identity != voice.identity


def test_a_damaged_model_is_named_and_borrows_no_speech(voice, copy):
    voice.say("Hello.", "en")
    copy.write_bytes(b"not a model")
    with pytest.raises(InputError, match=r"mine\.onnx cannot say"):
        Voice(str(copy)).say("Hello.", "en")


def test_the_wrong_language_is_refused(voice):
    with pytest.raises(InputError, match="speaks 'en', but the narration is in 'zh'"):
        voice.say("梯度下降。", "zh")


@pytest.mark.parametrize(
    ("name", "way_out"),
    [("amy", f"such as {NAME}"), ("gone.onnx", "json beside it"), ("en_US-nobody-low", "your connection")],
)
def test_a_voice_that_cannot_be_had_names_the_way_out(offline, name, way_out):
    with pytest.raises(InputError, match=way_out):
        Voice(name)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda _: metadata.distribution("not-installed").version)
    with pytest.raises(InputError, match=r'pip install "\.\[voice\]"'):
        Voice(NAME)


def test_a_pinyin_voice_is_told_what_piper_needs_for_it(copy):
    settings = json.loads(Path(f"{copy}.json").read_bytes()) | {"phoneme_type": "pinyin", "language": {"code": "zh_CN"}}
    Path(f"{copy}.json").write_text(json.dumps(settings))
    with pytest.raises(InputError, match=r"piper-tts\[zh\]"):
        Voice(str(copy)).say("你好。", "zh")


def test_other_libraries_logs_stay_off_stdout():
    code = "import logging, gdclips.studio.picture; logging.getLogger('httpx').info('HTTP Request')"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2]) == b""


def test_each_word_has_a_start_and_a_sentence_starts_where_the_sound_does(voice):
    take = voice.say("The slope is 0.12. Now stop.", "en")
    assert len(take.starts) == 6
    assert np.all(np.diff(take.starts) > 0)
    assert take.starts[4] - take.starts[3] > 2 * (take.starts[3] - take.starts[2])
    before, after = (take.samples[round((take.starts[4] + lead) * RATE) :][: RATE // 10] for lead in (-0.2, 0.05))
    assert np.abs(after).max() > 5 * np.abs(before).max()


def test_descriptions_are_spoken_over_a_picture_that_waits(voice, tmp_path):
    options = three_beats(tmp_path), "-q", "draft", "--fps", "4", "--out", tmp_path, "--voice", NAME
    succeed("render", *options)
    succeed("render", *options, "--describe")
    plain, described = (record_in(tmp_path, stem)["beats"] for stem in ("own.draft", "own.described.draft"))
    extra = {beat["id"]: beat for beat in described if "+" in beat["id"]}
    assert [beat["text"] for beat in described if beat["id"] not in extra] == [beat["text"] for beat in plain]

    beat, video = extra["second+described"], tmp_path / "own.described.draft.mp4"
    start, stop = beat["start_frame"], beat["end_frame"]
    assert plain[1]["picture"] in beat["text"] and "α = 0.1" in beat["text"]
    before, *during = frames_at(video, [start - 1, start, stop - 1])
    assert all(np.abs(frame - before).mean() < 0.5 for frame in during)
    assert sum(end - begin for begin, end in sounds_in(video) if start / 4 <= begin < stop / 4) > 1


def test_descriptions_need_a_voice(tmp_path):
    assert "--voice" in refusal("render", three_beats(tmp_path), "--describe", "--out", tmp_path)
