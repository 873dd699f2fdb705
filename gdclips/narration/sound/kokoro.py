"""Kokoro 82M, run by ONNX Runtime. No package gives word times from the model as it is published."""

import json
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.narration.sound.downloads import digest_of, fetched
from gdclips.narration.sound.phonemes import pronounced
from gdclips.narration.sound.samples import Take, resampled

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
_MODEL, _TOKENS = "onnx/model.onnx", "tokenizer.json"
_ACCENTS = {"a": "en-us", "b": "en", "z": "cmn", "e": "es", "f": "fr", "h": "hi", "i": "it", "p": "pt-br"}
"""By the first letter of a voice's name."""
_NAME = re.compile(r"[a-z][fm]_[a-z]+")
_CHOICES = f"The voices are listed at huggingface.co/{REPOSITORY}. You may also give the path of one's .bin file."
_LICENCE = "The model and its voices are under the Apache License 2.0. eSpeak, which reads for it, is under the GPL."
_INSTALL = 'Kokoro needs more packages. In a clone of gdclips, run: pip install ".[kokoro]"'
_LENGTHS = "/encoder/Clip_output_0"
"""The node that has each phoneme's length, in frames."""
_RATE, _FRAME = 24_000, 0.025
_EARLY = 3 * _FRAME
"""Each sound is heard this long before its own frames begin, as the tests measure."""
_STYLE = 256
"""How many numbers a voice has for each length of sentence."""
_MOST_PHONEMES = 400
"""It takes 510, but hurries near that."""


def is_its_voice(name_or_path: str) -> bool:
    return name_or_path.endswith(".bin") or bool(_NAME.fullmatch(name_or_path))


def files_beside(voice: Path) -> list[Path]:
    """The model and its tokens, if the voice is in a copy of their repository."""
    files = [voice.absolute().parent.parent / remote for remote in (_MODEL, _TOKENS)]
    return files if all(path.is_file() for path in files) else []


class Kokoro:
    version = "2"
    rivals = "Kokoro has af_heart for English, and zf_xiaoxiao for Mandarin."

    def __init__(self, name_or_path: str) -> None:
        self._name, name = name_or_path, Path(name_or_path).stem
        if not _NAME.fullmatch(name) or name[0] not in _ACCENTS:
            raise InputError(
                f"gdclips cannot use the voice {name}. A voice's name begins with its language: "
                "a or b for English, z for Mandarin, or e, f, h, i or p."
            )
        self._accent = _ACCENTS[name[0]]
        self.language = self._accent[:2].replace("cm", "zh")
        if not all(map(find_spec, ("huggingface_hub", "onnx", "onnxruntime", "piper", "pinyin_to_ipa", "rjieba"))):
            raise InputError(_INSTALL)
        fetch = partial(fetched, REPOSITORY, advice=_CHOICES)
        is_a_file = name_or_path.endswith(".bin")
        voice = Path(name_or_path).expanduser() if is_a_file else fetch(f"voices/{name}.bin")
        self._styles = _styles_in(voice)
        self._model, tokens = files_beside(voice) or (fetch(_MODEL, licence=_LICENCE), fetch(_TOKENS))
        try:
            self._tokens: dict[str, int] = json.loads(tokens.read_bytes())["model"]["vocab"]
            self.identity = digest_of(self._model, tokens, voice)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{tokens} is not Kokoro's list of tokens ({error}). Download it again.") from error

    def key_of(self, sentence: str) -> str:
        return json.dumps(pronounced(sentence, self._accent))

    def speak(self, sentences: Sequence[str], pace: float, cores: int) -> Iterator[Take]:
        """The threads share one model. eSpeak is not safe among them, so it reads first."""
        readings = [pronounced(sentence, self._accent) for sentence in sentences]
        try:
            _ = self._session
            with ThreadPoolExecutor(cores) as threads:
                made = list(threads.map(partial(self._sound_of, pace), (phonemes for phonemes, _ in readings)))
        except Exception as error:  # ONNX Runtime's errors have no narrower base.
            raise InputError(f"The voice {self._name} cannot speak with {self._model} ({error}).") from error
        for (_, places), (samples, times) in zip(readings, made, strict=True):
            yield Take(resampled(samples, _RATE), times[places].tolist())

    def _sound_of(self, pace: float, phonemes: str) -> tuple[np.ndarray, np.ndarray]:
        """With the time at which each phoneme begins, and then that of the end."""
        if len(phonemes) > _MOST_PHONEMES:
            cut = _place_to_breathe(phonemes)
            (first, early), (second, late) = (self._sound_of(pace, part) for part in (phonemes[:cut], phonemes[cut:]))
            return np.r_[first, second], np.r_[early[:-1], late + len(first) / _RATE]
        is_known = np.array([each in self._tokens for each in phonemes], bool)
        tokens = [self._tokens[each] for each in phonemes if each in self._tokens]
        given = {"input_ids": np.array([[0, *tokens, 0]]), "speed": np.array([pace], np.float32)}
        samples, lengths = self._session.run(None, given | {"style": self._styles[max(len(tokens) - 1, 0)]})
        ends = _FRAME * np.cumsum(lengths.ravel(), dtype=float) - _EARLY
        return samples.ravel(), ends[np.r_[0, np.cumsum(is_known)]]

    @cached_property
    def _session(self) -> Any:
        import onnx
        import onnxruntime

        model = onnx.load(self._model)
        model.graph.output.add().name = _LENGTHS
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # So that the samples do not depend on the number of cores.
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])


def _styles_in(voice: Path) -> np.ndarray:
    try:
        styles = np.fromfile(voice, np.float32, 600 * _STYLE).reshape(-1, 1, _STYLE)
    except OSError as error:
        raise InputError(f"The voice {voice} cannot be opened ({error.strerror}). {_CHOICES}") from error
    except ValueError:
        styles = np.zeros((0, 1, _STYLE), np.float32)
    if not _MOST_PHONEMES <= len(styles) < 600 or not np.isfinite(styles).all():
        raise InputError(f"{voice} is not one of Kokoro's voices, or is damaged. {_CHOICES}")
    return styles


def _place_to_breathe(phonemes: str) -> int:
    """After the comma that is nearest to the middle, or else after a word."""
    middle = len(phonemes) // 2
    for gap in "[,;:] ", " ":
        places = [found.end() for found in re.finditer(gap, phonemes) if abs(found.end() - middle) < middle / 2]
        if places:
            return min(places, key=lambda place: abs(place - middle))
    return middle
