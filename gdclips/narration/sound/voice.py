"""A synthetic voice, of Kokoro or of Piper. Both are optional, so their libraries are imported late."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cache
from itertools import accumulate
from typing import Protocol

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.cues import WORD, estimated_starts, words_of
from gdclips.narration.sound import kokoro, piper
from gdclips.narration.sound.cache import is_remembered, remembered
from gdclips.narration.sound.samples import RATE, Take
from gdclips.narration.sound.spoken import family, spoken
from gdclips.narration.writing import sentences

_PAUSE_SECONDS = 0.35
_CHOICES = "Name one of Kokoro's, such as af_heart, or one of Piper's, such as en_US-ljspeech-medium."


class Engine(Protocol):
    language: str
    identity: str
    """A digest of its files."""
    version: str
    rivals: str
    """Where to find voices for other languages."""

    def key_of(self, sentence: str) -> str:
        """All of the sentence that decides its sound."""

    def speak(self, sentences: Sequence[str], pace: float, cores: int) -> Iterator[Take]: ...


class Voice:
    def __init__(self, name_or_path: str, helper: Executor | None = None) -> None:
        """With a `helper`, the model is loaded there, and its memory is given back when that ends."""
        self.name, self._helper = name_or_path, helper
        self._engine: Engine
        if kokoro.is_its_voice(name_or_path):
            self._engine = kokoro.Kokoro(name_or_path)
        elif piper.is_its_voice(name_or_path):
            self._engine = piper.Piper(name_or_path)
        else:
            raise InputError(f"'{name_or_path}' is not the name of a voice. {_CHOICES}")
        self.identity = self._engine.identity

    def prepare(
        self, texts: Iterable[str], lang: str, pace: float, cores: int, progress: Callable[[int, int], None]
    ) -> None:
        """Makes the sentences that are not in the cache, on so many cores at once."""
        wanted = dict.fromkeys(sentence for text in texts for sentence in self._sentences(text, lang))
        # Sentences of a length keep all the cores busy.
        missing = sorted((each for each in wanted if not is_remembered("speech", self._key(each, pace))), key=len)
        for start in range(0, len(missing), 3 * cores):
            progress(start, len(missing))
            batch = missing[start : start + 3 * cores]
            for sentence, made in zip(batch, self._made(batch, pace, cores), strict=True):
                remembered("speech", self._key(sentence, pace), made.__bytes__)

    def say(self, text: str, lang: str, pace: float = 1) -> Take:
        pause = np.zeros(round(_PAUSE_SECONDS * RATE / pace), np.float32)
        parts, starts = [pause[:0]], []
        for sentence in self._sentences(text, lang):
            take = self._cached(sentence, pace)
            starts += [sum(map(len, parts)) / RATE + start for start in take.starts]
            parts += take.samples, pause
        # One written word, such as 0.5 or =, may be several spoken ones.
        ends = [found.start() for found in WORD.finditer(text)] if starts else []
        said_before = (min(len(words_of(spoken(text[:end], lang))), len(starts) - 1) for end in ends)
        return Take(np.concatenate(parts[:-1] or parts), list(accumulate((starts[n] for n in said_before), max)))

    def _sentences(self, text: str, lang: str) -> list[str]:
        if family(lang) != self._engine.language:
            raise InputError(
                f"The voice {self.name} speaks '{self._engine.language}', but the narration is in '{lang}'. "
                f"Choose a voice for '{lang}'. {self._engine.rivals}"
            )
        return sentences(spoken(text, lang))

    def _key(self, sentence: str, pace: float) -> str:
        engine = self._engine
        parts = [engine.identity, engine.version, engine.key_of(sentence), float(pace), "timed"]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def _cached(self, sentence: str, pace: float) -> Take:
        """It is kept after its words' times. Piper never says a sentence the same way twice, and Kokoro is slow."""
        take = remembered("speech", self._key(sentence, pace), lambda: self._made([sentence], pace, 1)[0])
        starts, samples = np.split(np.frombuffer(take, np.float32), [len(words_of(sentence))])
        return Take(samples, starts.tolist())

    def _made(self, batch: Sequence[str], pace: float, cores: int) -> list[bytes]:
        if self._helper:
            return self._helper.submit(_made_by, self.name, batch, pace, cores).result()
        # ONNX Runtime would otherwise report its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        return [*map(_packed, batch, self._engine.speak(batch, pace, cores))]


_loaded = cache(Voice)


def _made_by(voice: str, batch: Sequence[str], pace: float, cores: int) -> list[bytes]:
    return _loaded(voice)._made(batch, pace, cores)


def _packed(sentence: str, take: Take) -> bytes:
    """Without its silent ends."""
    audible = np.flatnonzero(np.abs(take.samples) >= 0.01 * np.abs(take.samples).max())
    first = max(audible[0] - RATE // 100, 0)
    samples = take.samples[first : audible[-1] + RATE // 50]
    starts = [max(each - first / RATE, 0) for each in take.starts] or estimated_starts(sentence, len(samples) / RATE)
    return np.concatenate([starts, samples], dtype=np.float32).tobytes()
