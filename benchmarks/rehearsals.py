"""Seeded takes whose true times are known: a script read with false starts, retakes and asides, in a room."""

import json
import random
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, pairwise
from pathlib import Path

import av
import numpy as np

from gdclips.narration.cues import words_of
from gdclips.narration.sound.samples import RATE, Samples, Take, decode
from gdclips.narration.sound.spoken import spoken
from gdclips.narration.sound.voice import Voice

Speaker = Callable[[str], Take]
ASIDES = ("Oh, sorry, let me try that again.", "Hang on, somebody is at the door.", "No, that was not very good.")


@dataclass(frozen=True)
class Rehearsal:
    samples: Samples
    starts: list[list[float]]
    """Of the words of each sentence, in the attempt that should be kept."""
    ends: list[float]
    retaken: list[int]


def rehearsal(
    sentences: Sequence[str], say: Speaker, seed: int, fluffs: int = 5, snr: float = 20, asides: Sequence[str] = ASIDES
) -> Rehearsal:
    chance, parts, starts, ends = random.Random(seed), [np.zeros(RATE, np.float32)], [], []
    retaken = sorted(chance.sample(range(len(sentences)), min(fluffs, len(sentences))))

    def add(samples: Samples, least: float, most: float) -> float:
        began = sum(map(len, parts)) / RATE
        parts.extend((samples, np.zeros(round(chance.uniform(least, most) * RATE), np.float32)))
        return began

    for number, sentence in enumerate(sentences):
        take = say(sentence)
        if number in retaken:
            is_whole = chance.random() < 0.4
            add(take.samples[: None if is_whole else int(chance.uniform(0.3, 0.7) * len(take.samples))], 0.4, 1.2)
            if asides and chance.random() < 0.5:
                add(say(chance.choice(asides)).samples, 0.5, 4)
        began = add(take.samples, 0.25, 1.1)
        starts.append([began + each for each in take.starts] or [began])
        ends.append(began + take.seconds)
    return Rehearsal(in_a_room(np.concatenate(parts), seed, snr), starts, ends, retaken)


def steady_voice(name: str, folder: Path) -> Speaker:
    """A Piper voice without its randomness, so that a seed decides the whole take."""
    from huggingface_hub import hf_hub_download

    locale, speaker, quality = name.split("-")
    remote = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    Voice(name)  # Fetches it, or says why it cannot.
    model, settings = (
        Path(hf_hub_download("rhasspy/piper-voices", remote + end, local_files_only=True)) for end in ("", ".json")
    )
    config = json.loads(settings.read_bytes())
    config["inference"] |= {"noise_scale": 0, "noise_w": 0}
    shutil.copyfile(model, folder / f"{name}.onnx")
    (folder / f"{name}.onnx.json").write_text(json.dumps(config))
    return partial(Voice(str(folder / f"{name}.onnx")).say, lang="en")


def espeak(voice: str, lang: str, folder: Path) -> Speaker:
    """It does not tell the times of its words."""

    def say(text: str) -> Take:
        subprocess.run(
            ["espeak-ng", "-v", voice, "-s", "155", "-w", folder / "said.wav", "--", spoken(text, lang)], check=True
        )
        return trimmed(decode(folder / "said.wav"))

    return say


def flite(voice: str, folder: Path) -> Speaker:
    """It tells when each phone ends, and a word on its own tells how many phones that has."""

    def phones(text: str) -> list[tuple[str, float]]:
        listing = subprocess.check_output(
            ["flite", "-voice", voice, "-psdur", "-t", text, folder / "said.wav"], text=True
        )
        return [(name, float(end)) for name, end in re.findall(r"(\w+):([\d.]+)", listing)]

    @cache
    def length(word: str) -> int:
        return sum(name != "pau" for name, _ in phones(spoken(word, "en")))

    def say(text: str) -> Take:
        firsts = list(accumulate(map(length, words_of(text)), initial=0))
        timed = phones(spoken(text, "en"))
        starts = [start for (_, start), (name, _) in pairwise(timed) if name != "pau"]
        samples = decode(folder / "said.wav")[int(starts[0] * RATE) : int(timed[-2][1] * RATE)]
        return Take(samples, [starts[first] - starts[0] for first in firsts[:-1]] if firsts[-1] == len(starts) else ())

    return say


def trimmed(samples: Samples) -> Take:
    audible = np.flatnonzero(np.abs(samples) > 0.03 * np.abs(samples).max())
    return Take(samples[max(audible[0] - RATE // 100, 0) : audible[-1] + RATE // 20])


def in_a_room(dry: Samples, seed: int, snr: float) -> Samples:
    """Its echo dies away in 0.4 s and has a tenth of the direct sound's power. Its noise is pink, `snr` dB down."""
    random_, size = np.random.default_rng(seed), 1 << (len(dry) + RATE).bit_length()
    echo = random_.normal(size=RATE // 2) * 10 ** (-3 * np.arange(RATE // 2) / (0.4 * RATE))
    echo *= np.sqrt(0.1 / np.sum(echo**2))
    echo[0] = 1
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(echo, size))[: len(dry)]
    pink = np.fft.rfft(random_.normal(size=size)) / np.sqrt(np.fft.rfftfreq(size, 1 / RATE).clip(80))
    noise = np.fft.irfft(pink)[: len(dry)]
    mixed = wet + noise / noise.std() * dry[dry != 0].std() * 10 ** (-snr / 20)
    return np.asarray(0.5 * mixed / np.abs(mixed).max(), np.float32)


def write(path: Path, samples: Samples, times: int = 1) -> Path:
    with av.open(str(path), "w") as file:
        stream = file.add_stream("aac" if path.suffix == ".m4a" else "pcm_s16le", RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        for number in range(times):
            frame = av.AudioFrame.from_ndarray(samples[None], "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, number * len(samples)
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    return path
