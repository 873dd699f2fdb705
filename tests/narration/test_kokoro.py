"""Kokoro. Its voices come from the makers' npm package, since not every mirror of Hugging Face has them."""

import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pytest
from support import record_in, sounds_in, succeed, three_beats

from gdclips.inputs.errors import InputError
from gdclips.inputs.files import cache_folder, exclusive
from gdclips.narration.cues import words_of
from gdclips.narration.sound import kokoro
from gdclips.narration.sound.downloads import DownloadError, fetched
from gdclips.narration.sound.phonemes import pronounced
from gdclips.narration.sound.readings import syllables_of
from gdclips.narration.sound.samples import RATE, resampled
from gdclips.narration.sound.voice import Voice


@pytest.mark.parametrize(
    ("words", "pinyin"),
    [
        ("步长太长了", "bu4 chang2 tai4 chang2 le5"),
        ("把它调大", "ba3 ta1 tiao2 da4"),
        ("两个对调", "liang3 ge4 dui4 diao4"),
        ("斜率为零", "xie2 lv4 wei2 ling2"),
        ("因为动量", "yin1 wei4 dong4 liang4"),
        ("量出切线", "liang2 chu1 qie1 xian4"),
        ("还得走得更远", "hai2 dei3 zou3 de5 geng4 yuan3"),
        ("就得到更新", "jiu4 de2 dao4 geng1 xin1"),
        ("每一行都平行", "mei3 yi1 hang2 dou1 ping2 xing2"),
        ("权重重来", "quan2 zhong4 chong2 lai2"),
        ("看似找得到", "kan4 si4 zhao3 de5 dao4"),
        ("取得太大就得知道", "qu3 de5 tai4 da4 jiu4 dei3 zhi1 dao4"),
        ("二乘三得六", "er4 cheng2 san1 de2 liu4"),
        ("沿方向量出向量", "yan2 fang1 xiang4 liang2 chu1 xiang4 liang4"),
        ("标准差", "biao1 zhun3 cha1"),
        ("慢慢地走的地方", "man4 man4 de5 zou3 de5 di4 fang1"),
    ],
)
def test_a_character_is_read_as_a_lecturer_would(words, pinyin):
    found = " ".join(syllable for syllable, _ in syllables_of(words))
    assert found.replace("fang5", "fang1").replace("yi4 hang", "yi1 hang").replace("yi2", "yi1") == pinyin


def test_each_word_of_mixed_chinese_has_its_place_among_the_phonemes():
    phonemes, places = pronounced("把w调大，Adam很快。", "cmn")
    sounds = [phonemes[start:end].strip() for start, end in zip(places, [*places[1:], None], strict=True)]
    assert sounds == ["pa↓", "dˈʌbəljˌuː", "tʰjau↗", "ta↘,", "ˈædəm", "xə↓n", "kʰwai↘."]


def test_affricates_are_the_single_letters_that_kokoro_learnt():
    assert pronounced("这再进", "cmn")[0].replace(" ", "") == "ꭧɤ↘ʦai↘ʨi↘n"


def test_a_capital_within_a_sentence_is_a_letter():
    assert "ˈeɪ" in pronounced("Run A wins.", "en-us")[0]
    assert "ˈeɪ" not in pronounced("A run wins.", "en-us")[0]
    assert pronounced("是A。", "cmn")[0].endswith(" ei→.")


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("jf_alpha.bin", b"", "begins with its language"),
        ("af_x.bin", b"12345", "damaged"),
        ("af_x.bin", None, "opened"),
    ],
)
def test_a_voice_that_cannot_be_used_is_named(tmp_path, name, contents, cause):
    if contents is not None:
        (tmp_path / name).write_bytes(contents)
    with pytest.raises(InputError, match=cause):
        Voice(str(tmp_path / name))


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(kokoro, "find_spec", lambda name: name != "rjieba")
    with pytest.raises(InputError, match=r'pip install "\.\[kokoro\]"'):
        Voice("af_heart")


@pytest.fixture(scope="module")
def voices():
    folder = cache_folder() / "kokoro-js"
    folder.mkdir(parents=True, exist_ok=True)
    with exclusive(folder / "package", quietly=True):
        if not (folder / "package").exists():
            packing = ["npm", "pack", "kokoro-js@1.2.1"]
            if not shutil.which("npm") or subprocess.run(packing, cwd=folder, capture_output=True).returncode:
                pytest.skip("Kokoro's voices cannot be fetched.")
            with tarfile.open(next(folder.glob("*.tgz"))) as archive:
                archive.extractall(folder, filter="data")
    try:
        Voice(str(folder / "package" / "voices" / "af_heart.bin"))
    except DownloadError as error:
        pytest.skip(str(error))
    return folder / "package" / "voices"


def aligned(samples, words):
    """When each word begins, by another recogniser."""
    from pocketsphinx import Decoder

    decoder = Decoder(samprate=16_000, loglevel="FATAL")
    decoder.set_align_text(" ".join(words))
    decoder.start_utt()
    sound = np.pad(resampled(samples, RATE, 16_000), 8000)
    decoder.process_raw((20_000 * sound).astype(np.int16).tobytes(), full_utt=True)
    decoder.end_utt()
    return np.array([each.start_frame / 100 - 0.5 for each in decoder.seg() if each.word[0] not in "<[("])


@pytest.mark.thorough
def test_its_word_times_are_those_of_the_sound(voices):
    text = "Each step takes the slope under the ball, scales it by the learning rate, and moves that far downhill."
    take = Voice(str(voices / "af_heart.bin")).say(text, "en")
    errors = take.starts - aligned(take.samples, [word.strip(",.").lower() for word in words_of(text)])
    assert abs(np.median(errors)) < 0.03
    assert np.abs(errors).max() < 0.12


@pytest.mark.thorough
def test_and_in_mandarin_a_word_after_a_pause_begins_with_its_sound(voices):
    text = "先看斜率，再乘学习率，走一步，落到谷底。"
    take = Voice(str(voices / "zf_xiaoxiao.bin")).say(text, "zh")
    loudness = np.abs(take.samples[: len(take.samples) // 480 * 480]).reshape(-1, 480).max(axis=1)
    loud = np.flatnonzero(loudness > 0.03 * loudness.max()) / 100
    onsets = loud[1:][np.diff(loud) > 0.06]
    for index in (n for n, word in enumerate(words_of(text)) if word in "再走"):
        assert np.abs(onsets - take.starts[index]).min() < 0.08


@pytest.mark.thorough
def test_the_samples_do_not_depend_on_the_cores_and_a_long_sentence_is_whole(voices, tmp_path, monkeypatch):
    texts, takes = ["One step.", "Then " + "one more step down the hill, " * 14 + "and stop."], []
    for cores in 1, 2:
        monkeypatch.setenv("GDCLIPS_CACHE", str(tmp_path / str(cores)))
        voice = Voice(str(voices / "af_heart.bin"))
        voice.prepare(texts[: 3 - cores], "en", 1, cores, lambda done, total: None)
        takes.append(voice.say(texts[0], "en").samples)
        if cores == 1:
            long = voice.say(texts[1], "en")
    assert np.array_equal(*takes)
    assert np.diff(long.starts).min() > 0
    assert 0.2 < long.seconds - long.starts[-1] < 1


@pytest.mark.thorough
def test_a_clip_is_spoken_from_a_folder_of_the_models_files(voices, tmp_path):
    for remote in "onnx/model.onnx", "tokenizer.json":
        (tmp_path / remote).parent.mkdir(exist_ok=True)
        (tmp_path / remote).symlink_to(fetched(kokoro.REPOSITORY, remote, ""))
    (tmp_path / "voices").mkdir()
    voice = Path(shutil.copy(voices / "bm_george.bin", tmp_path / "voices"))
    succeed("render", three_beats(tmp_path), "--voice", voice, "-q", "draft", "--name", "clip", "--out", tmp_path)
    assert len(sounds_in(tmp_path / "clip.mp4")) >= 3
    assert "bm_george" in json.dumps(record_in(tmp_path)["request"])
