import struct
import wave

import av
import numpy as np
import pytest
from scipy import signal

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.samples import RATE, decode, normalised, resampled

CODECS = {"wav": "pcm_s16le", "mp3": "libmp3lame", "m4a": "aac", "flac": "flac"}


def chirp(rate):
    """A second of sound with one sweep in its middle, which lines up with itself in only one place."""
    time = np.arange(rate) / rate
    return (0.5 * signal.chirp(time, 100, 1, 2000) * (abs(time - 0.5) < 0.25)).astype(np.float32)


def spiky(seconds):
    """Noise that swells like syllables, with a click that plain gain would push far past full scale."""
    time = np.arange(round(seconds * RATE)) / RATE
    noise = signal.lfilter([0.01], [1, -0.9], np.random.default_rng(0).normal(size=len(time)))
    noise *= np.sin(10 * time) ** 2
    noise[5000:5002] = 0.9
    return noise.astype(np.float32)


def write(path, channels, rate):
    layout = ["mono", "stereo"][len(channels) - 1]
    with av.open(str(path), "w") as container:
        stream = container.add_stream(CODECS[path.suffix[1:]], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), format="fltp", layout=layout)
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def lag(heard, truth):
    return signal.correlate(heard, truth).argmax() - len(truth) + 1


def stereo_lufs(samples):
    """ITU-R BS.1770, from its published coefficients. A short sound is one block."""
    shelf = [1.53512485958697, -2.69169618940638, 1.19839281085285, 1, -1.69065929318241, 0.73248077421585]
    squares = 2 * signal.sosfilt([shelf, [1, -2, 1, 1, -1.99004745483398, 0.99007225036621]], samples) ** 2
    blocks = np.array([squares[at : at + 19200].mean() for at in range(0, max(len(squares) - 19199, 1), 4800)])
    blocks = blocks[blocks > 1e-7]
    return -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())


@pytest.mark.parametrize("suffix", CODECS)
@pytest.mark.parametrize(("rate", "channels"), [(32_000, 1), (44_100, 2), (48_000, 1)])  # PyAV 19 miswrites slower mp3.
def test_every_format_decodes_in_place_and_at_its_level(tmp_path, suffix, rate, channels):
    heard = decode(write(tmp_path / f"beat.{suffix}", [chirp(rate)] * channels, rate))
    assert (heard.dtype, heard.ndim) == (np.float32, 1)
    assert abs(lag(heard, chirp(RATE))) <= 1
    assert len(heard) / RATE == pytest.approx(1, abs=0.03)
    assert heard.std() == pytest.approx(0.25, rel=0.1)


@pytest.mark.parametrize("left", [0, -1])
def test_a_dead_or_inverted_channel_costs_no_level(tmp_path, left):
    heard = decode(write(tmp_path / "beat.wav", [left * chirp(RATE), chirp(RATE)], RATE))
    assert heard.std() == pytest.approx(0.25, rel=0.01)


@pytest.mark.parametrize(("seconds", "fault"), [(0, "empty"), (1, "silent"), (301, "over 5 minutes")])
def test_useless_recordings_are_named(tmp_path, seconds, fault):
    with wave.open(str(tmp_path / "beat.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16_000 * seconds))
    with pytest.raises(InputError, match=f"beat.wav is {fault}"):
        decode(tmp_path / "beat.wav")


@pytest.mark.parametrize("suffix", CODECS)
@pytest.mark.parametrize("content", [b"", b"not a recording" * 99])
def test_damaged_recordings_are_named(tmp_path, suffix, content):
    (path := tmp_path / f"beat.{suffix}").write_bytes(content)
    with pytest.raises(InputError, match=path.name):
        decode(path)


@pytest.mark.parametrize("suffix", ["m4a", "flac"])
def test_half_a_file_is_refused(tmp_path, suffix):
    path = write(tmp_path / f"beat.{suffix}", [spiky(3)], RATE)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match=path.name):
        decode(path)


def test_resampling_keeps_pitch_and_time():
    assert np.abs(resampled(chirp(22_050), 22_050) - chirp(RATE))[13_000:35_000].max() < 0.001


@pytest.mark.parametrize("seconds", [0.3, 1.01, 8])
@pytest.mark.parametrize("level", [0.001, 1])
def test_normalising_sets_loudness_and_peak_and_moves_nothing(seconds, level):
    before = spiky(seconds) * level
    after = normalised(before)
    assert stereo_lufs(after) == pytest.approx(-16, abs=0.6)
    assert np.abs(signal.resample_poly(after, 8, 1)).max() <= 10 ** (-1 / 20)
    assert (after.dtype, len(after), lag(after, before)) == (np.float32, len(before), 0)
    assert np.array_equal(after, normalised(before))


@pytest.mark.parametrize("length", [0, RATE])
def test_silence_stays_silent(length):
    assert np.array_equal(normalised(np.zeros(length, np.float32)), np.zeros(length))


def test_a_sound_too_short_to_filter_keeps_its_length():
    assert len(normalised(np.ones(10, np.float32))) == 10


def test_a_tag_in_a_legacy_encoding_does_no_harm(tmp_path):
    def chunk(name, content):
        return name + struct.pack("<I", len(content)) + content

    form = chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, RATE, 2 * RATE, 2, 16))
    tags = chunk(b"LIST", b"INFO" + chunk(b"INAM", "录音".encode("gbk") + b"\0\0"))
    (tmp_path / "take.wav").write_bytes(chunk(b"RIFF", b"WAVE" + form + tags + chunk(b"data", b"\0\x20" * 900)))
    assert decode(tmp_path / "take.wav").tolist() == [0.25] * 900
