"""A synthetic voice. Piper is optional and under the GPL, so it is imported only here, and late."""

import hashlib
import json
import os
import re
from contextlib import suppress
from functools import cached_property
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path

from gdclips.inputs.errors import InputError
from gdclips.studio.notation import sentences
from gdclips.studio.sound.samples import RATE, Samples, resampled
from gdclips.studio.sound.spoken import family, spoken

if TYPE_CHECKING:
    from piper import PiperVoice

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_CHOICES = f"Name a voice from huggingface.co/{_REPOSITORY}, such as en_US-ljspeech-medium, or an .onnx file."
_INSTALL = 'A synthetic voice needs Piper (GPL). In a clone of gdclips, run: pip install ".[voice]"'
_PAUSE_SECONDS = 0.35


class DownloadError(InputError):
    """A voice that could not be fetched."""


class Voice:
    def __init__(self, name_or_path: str) -> None:
        self.name = name_or_path
        try:
            self._version = metadata.version("piper-tts")
            self._model, self._config = _files(name_or_path)
            config = json.loads(self._config.read_bytes())
            # A home-trained voice names only its eSpeak language, where Mandarin is 'cmn'.
            code = config["language"]["code"] if "language" in config else config["espeak"]["voice"]
            self.language = family(code).replace("cmn", "zh")
            self._phonemes = config.get("phoneme_type", "espeak")
            self.identity = hashlib.sha256(self._model.read_bytes() + self._config.read_bytes()).hexdigest()
        except ImportError as error:
            raise InputError(_INSTALL) from error
        except (OSError, json.JSONDecodeError, UnicodeError, LookupError, TypeError) as error:
            raise InputError(
                f"The voice {name_or_path} needs a Piper .onnx file with its .onnx.json beside it ({error})."
            ) from error

    def say(self, text: str, lang: str, pace: float = 1) -> Samples:
        if family(lang) != self.language:
            raise InputError(
                f"The voice {self.name} speaks '{self.language}', but the narration is in '{lang}'. "
                f"Choose a voice for '{lang}' from huggingface.co/{_REPOSITORY}."
            )
        pause = np.zeros(round(_PAUSE_SECONDS * RATE / pace), np.float32)
        takes = [self._cached(sentence, pace) for sentence in sentences(spoken(text, lang))]
        return np.concatenate([part for take in takes for part in (pause, take)][1:] or [pause[:0]])

    def _cached(self, sentence: str, pace: float) -> Samples:
        """Piper never says a sentence the same way twice, so the first take is kept."""
        key = hashlib.sha256(json.dumps([self.identity, self._version, sentence, float(pace)]).encode())
        folder = Path(os.environ.get("GDCLIPS_CACHE") or user_cache_path("gdclips")) / "speech"
        entry = folder / key.hexdigest()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "lock"):
                stored = entry.read_bytes() if entry.exists() else b""
                checksum, take = stored[:32], stored[32:]
                if hashlib.sha256(take).digest() != checksum:
                    take = self._synthesised(sentence, pace).tobytes()
                    (folder / "partial").write_bytes(hashlib.sha256(take).digest() + take)
                    (folder / "partial").replace(entry)
        except OSError as error:
            raise InputError(f"Cannot keep speech in {folder} ({error}). Set GDCLIPS_CACHE.") from error
        return np.frombuffer(take, np.float32)

    def _synthesised(self, sentence: str, pace: float) -> Samples:
        # ONNX Runtime would otherwise report its use to Microsoft.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        if self._phonemes == "pinyin" and not find_spec("sentence_stream"):  # Piper finds out only after a download.
            raise InputError(self._install_advice())
        try:
            from piper import SynthesisConfig

            config = self._piper.config
            # Piper rounds each phoneme up to whole frames, which blunts the scale. The power makes up for it.
            length_scale = config.length_scale / pace**1.3
            # Scaling each sentence to its own peak would make their levels uneven.
            style = SynthesisConfig(length_scale=length_scale, normalize_audio=False)
            chunks = [chunk.audio_float_array for chunk in self._piper.synthesize(sentence, style)]
            samples = resampled(np.concatenate(chunks), config.sample_rate)
        except ImportError as error:
            raise InputError(self._install_advice()) from error
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise InputError(f"The voice {self.name} cannot say '{sentence}' ({error}). {_CHOICES}") from error
        audible = np.flatnonzero(np.abs(samples) >= 0.01 * np.abs(samples).max())
        return samples[max(audible[0] - RATE // 100, 0) : audible[-1] + RATE // 50]

    def _install_advice(self) -> str:
        if self._phonemes == "espeak":
            return _INSTALL
        return f'The voice {self.name} needs more of Piper. Run: pip install "piper-tts[{self.language}]"'

    @cached_property
    def _piper(self) -> "PiperVoice":
        from piper import PiperVoice

        return PiperVoice.load(self._model, self._config, download_dir=self._model.parent)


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
