"""A voice of Piper, which is under the GPL."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import chdir
from functools import cached_property
from importlib import metadata
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.cues import words_of
from gdclips.narration.sound.downloads import digest_of, fetched
from gdclips.narration.sound.phonemes import places_of
from gdclips.narration.sound.samples import Take, resampled
from gdclips.narration.sound.spoken import family

if TYPE_CHECKING:
    from piper import AudioChunk, PiperVoice

_REPOSITORY = "rhasspy/piper-voices"
_NAME = re.compile(r"(([a-z]{2,3})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)")
_CHOICES = f"Name a voice from huggingface.co/{_REPOSITORY}, such as en_US-ljspeech-medium, or an .onnx file."
_INSTALL = 'A synthetic voice needs Piper (GPL). In a clone of gdclips, run: pip install ".[voice]"'
_LICENCE = "Each voice has a licence of its own, in the MODEL_CARD beside it."


def is_its_voice(name_or_path: str) -> bool:
    return name_or_path.endswith(".onnx") or bool(_NAME.fullmatch(name_or_path))


class Piper:
    rivals = f"Piper's are at huggingface.co/{_REPOSITORY}."

    def __init__(self, name_or_path: str) -> None:
        self.name = name_or_path
        try:
            self.version = metadata.version("piper-tts")
            self._model, self._config = _files(name_or_path)
            config = json.loads(self._config.read_bytes())
            # A home-trained voice names only its eSpeak language, where Mandarin is 'cmn'.
            code = config["language"]["code"] if "language" in config else config["espeak"]["voice"]
            self.language = family(code).replace("cmn", "zh")
            self._phonemes = config.get("phoneme_type", "espeak")
            self.identity = digest_of(self._model, self._config)
        except ImportError as error:
            raise InputError(_INSTALL) from error
        except (OSError, json.JSONDecodeError, UnicodeError, LookupError, TypeError) as error:
            raise InputError(
                f"The voice {name_or_path} needs a Piper .onnx file with its .onnx.json beside it ({error})."
            ) from error

    def key_of(self, sentence: str) -> str:
        return sentence

    def speak(self, sentences: Sequence[str], pace: float, cores: int) -> Iterator[Take]:
        """One at a time, since Piper itself shares a sentence among the cores."""
        return (self._sound_of(sentence, pace) for sentence in sentences)

    def _sound_of(self, sentence: str, pace: float) -> Take:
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
        return Take(samples, starts)

    def _word_starts(self, sentence: str, chunks: "Sequence[AudioChunk]") -> list[float]:
        """In samples."""
        if not all(chunk.phoneme_alignments for chunk in chunks):
            return []
        heard = [each for chunk in chunks for each in chunk.phoneme_alignments or ()]
        times = np.cumsum([0, *(each.num_samples for each in heard)])
        alone = [[*chain(*self._piper.phonemize(word))] for word in words_of(sentence)]
        return [float(times[place]) for place in places_of(alone, [each.phoneme for each in heard])]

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


def _files(voice: str) -> tuple[Path, Path]:
    if not (name := _NAME.fullmatch(voice)):
        model = Path(voice).expanduser()
        return model, Path(f"{model}.json")
    locale, language, speaker, quality = name.groups()
    remote = f"{language}/{locale}/{speaker}/{quality}/{voice}.onnx"
    return fetched(_REPOSITORY, remote, _CHOICES, _LICENCE), fetched(_REPOSITORY, f"{remote}.json", _CHOICES)
