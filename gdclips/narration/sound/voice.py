"""A synthetic voice. Piper is optional and under the GPL, so it is imported only here, and late."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import chdir, suppress
from difflib import SequenceMatcher
from functools import cache, cached_property, partial
from importlib import metadata
from importlib.util import find_spec
from itertools import accumulate, chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.cues import WORD, estimated_starts, words_of
from gdclips.narration.sound.cache import remembered
from gdclips.narration.sound.samples import RATE, Samples, Take, resampled
from gdclips.narration.sound.spoken import family, spoken
from gdclips.narration.writing import sentences

if TYPE_CHECKING:
    from piper import AudioChunk, PiperVoice

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_CHOICES = f"Name a voice from huggingface.co/{_REPOSITORY}, such as en_US-ljspeech-medium, or an .onnx file."
_INSTALL = 'A synthetic voice needs Piper (GPL). In a clone of gdclips, run: pip install ".[voice]"'
_PAUSE_SECONDS = 0.35


class DownloadError(InputError):
    """A voice that could not be fetched."""


class Voice:
    def __init__(self, name_or_path: str, helper: Executor | None = None) -> None:
        """With a `helper`, the model is loaded there, and its memory is given back when that ends."""
        self.name, self._helper = name_or_path, helper
        try:
            self._version = metadata.version("piper-tts")
            self._model, self._config = _files(name_or_path)
            config = json.loads(self._config.read_bytes())
            # A home-trained voice names only its eSpeak language, where Mandarin is 'cmn'.
            code = config["language"]["code"] if "language" in config else config["espeak"]["voice"]
            self.language = family(code).replace("cmn", "zh")
            self._phonemes = config.get("phoneme_type", "espeak")
            with self._model.open("rb") as file:
                identity = hashlib.file_digest(file, "sha256")
            identity.update(self._config.read_bytes())
            self.identity = identity.hexdigest()
        except ImportError as error:
            raise InputError(_INSTALL) from error
        except (OSError, json.JSONDecodeError, UnicodeError, LookupError, TypeError) as error:
            raise InputError(
                f"The voice {name_or_path} needs a Piper .onnx file with its .onnx.json beside it ({error})."
            ) from error

    def say(self, text: str, lang: str, pace: float = 1) -> Take:
        if family(lang) != self.language:
            raise InputError(
                f"The voice {self.name} speaks '{self.language}', but the narration is in '{lang}'. "
                f"Choose a voice for '{lang}' from huggingface.co/{_REPOSITORY}."
            )
        pause = np.zeros(round(_PAUSE_SECONDS * RATE / pace), np.float32)
        parts, starts = [pause[:0]], []
        for sentence in sentences(spoken(text, lang)):
            take = self._cached(sentence, pace)
            starts += [sum(map(len, parts)) / RATE + start for start in take.starts]
            parts += take.samples, pause
        # One written word, such as 0.5 or =, may be several spoken ones.
        ends = [found.start() for found in WORD.finditer(text)] if starts else []
        said_before = (min(len(words_of(spoken(text[:end], lang))), len(starts) - 1) for end in ends)
        return Take(np.concatenate(parts[:-1] or parts), list(accumulate((starts[n] for n in said_before), max)))

    def _cached(self, sentence: str, pace: float) -> Take:
        """Piper never says a sentence the same way twice, so the first take is kept, after its words' times."""
        key = hashlib.sha256(json.dumps([self.identity, self._version, sentence, float(pace), "timed"]).encode())
        take = remembered("speech", key.hexdigest(), partial(self._made, sentence, pace))
        starts, samples = np.split(np.frombuffer(take, np.float32), [len(words_of(sentence))])
        return Take(samples, starts.tolist())

    def _made(self, sentence: str, pace: float) -> bytes:
        if self._helper:
            return self._helper.submit(_made_by, self.name, sentence, pace).result()
        return np.concatenate(self._synthesised(sentence, pace), dtype=np.float32).tobytes()

    def _synthesised(self, sentence: str, pace: float) -> tuple[list[float], Samples]:
        # ONNX Runtime would otherwise report its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        if self._phonemes == "pinyin" and not find_spec("sentence_stream"):  # Piper finds out only after a download.
            raise InputError(self._install_advice())
        try:
            from piper import SynthesisConfig
            from piper.phonemize_espeak import ESPEAK_DATA_DIR

            config = self._piper.config
            # Piper rounds each phoneme up to whole frames, which blunts the scale. The power makes up for it.
            length_scale = config.length_scale / pace**1.3
            # Scaling each sentence to its own peak would make their levels uneven.
            style = SynthesisConfig(length_scale=length_scale, normalize_audio=False)
            # On Windows, eSpeak crashes on a path that is not ASCII, as that of a user's folder may be.
            with chdir(ESPEAK_DATA_DIR.parent):
                chunks = list(self._piper.synthesize(sentence, style, include_alignments=True))
                starts = [each / config.sample_rate for each in self._word_starts(sentence, chunks)]
            samples = resampled(np.concatenate([chunk.audio_float_array for chunk in chunks]), config.sample_rate)
        except ImportError as error:
            raise InputError(self._install_advice()) from error
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise InputError(f"The voice {self.name} cannot say '{sentence}' ({error}). {_CHOICES}") from error
        audible = np.flatnonzero(np.abs(samples) >= 0.01 * np.abs(samples).max())
        first = max(audible[0] - RATE // 100, 0)
        samples = samples[first : audible[-1] + RATE // 50]
        if not starts:
            return estimated_starts(sentence, len(samples) / RATE), samples
        return [max(each - first / RATE, 0) for each in starts], samples

    def _word_starts(self, sentence: str, chunks: "Sequence[AudioChunk]") -> list[float]:
        """In samples. Spaces among the phonemes do not mark words, so each word's own phonemes are looked for."""
        if not all(chunk.phoneme_alignments for chunk in chunks):
            return []
        heard = [each for chunk in chunks for each in chunk.phoneme_alignments or ()]
        times = np.cumsum([0, *(each.num_samples for each in heard)])
        alone = [[*chain(*self._piper.phonemize(word)), " "] for word in words_of(sentence)]
        blocks = SequenceMatcher(None, [*chain(*alone)], [each.phoneme for each in heard], False).get_matching_blocks()
        matched = np.array([(a + n, b + n) for a, b, size in blocks for n in range(max(size, 1))])
        places = np.interp(np.cumsum([0, *map(len, alone[:-1])]), matched[:, 0], matched[:, 1])
        return [float(times[round(place)]) for place in places]

    def _install_advice(self) -> str:
        if self._phonemes == "espeak":
            return _INSTALL
        return f'The voice {self.name} needs more of Piper. Run: pip install "piper-tts[{self.language}]"'

    @cached_property
    def _piper(self) -> "PiperVoice":
        from piper import PiperVoice
        from piper.phonemize_espeak import ESPEAK_DATA_DIR

        return PiperVoice.load(
            self._model,
            self._config,
            espeak_data_dir=ESPEAK_DATA_DIR.name,
            download_dir=self._model.parent.absolute(),
            include_alignments=True,
        )


_loaded = cache(Voice)


def _made_by(voice: str, sentence: str, pace: float) -> bytes:
    return _loaded(voice)._made(sentence, pace)


def _files(voice: str) -> tuple[Path, Path]:
    if voice.endswith(".onnx"):
        model = Path(voice).expanduser()
        return model, Path(f"{model}.json")
    if not (name := _NAME.fullmatch(voice)):
        raise InputError(f"'{voice}' is not the name of a voice. {_CHOICES}")
    locale, language, speaker, quality = name.groups()
    remote = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
    return _fetched(remote), _fetched(f"{remote}.json")


def _fetched(remote: str) -> Path:
    from huggingface_hub import hf_hub_download

    # A voice that is already here needs no network, and does not change under a course.
    with suppress(OSError):
        return Path(hf_hub_download(_REPOSITORY, remote, local_files_only=True))
    try:
        return Path(hf_hub_download(_REPOSITORY, remote))
    except Exception as error:  # Each of the client's transports has its own errors.
        raise DownloadError(
            f"Could not download {Path(remote).name} ({type(error).__name__}). "
            f"Check the name and your connection. {_CHOICES}"
        ) from error
