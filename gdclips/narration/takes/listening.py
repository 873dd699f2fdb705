"""Runs the recogniser over a recording, a stretch at a time, so that memory does not grow with its length."""

import math
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdclips.narration.takes.grammar import Grammar, Meaning
from gdclips.narration.takes.levels import FRAMES, Levels, in_frames

_STRETCH = 45 * FRAMES
_LATE = 0.045
"""The recogniser hears words begin this much early."""
_SETTINGS = {"lm": None, "dict": None, "bestpath": False, "maxhmmpf": -1, "loglevel": "FATAL", "lw": 1.0, "topn": 2}


@dataclass(frozen=True)
class Heard:
    meaning: Meaning
    start: float
    end: float
    score: float
    """The logarithm of how well it fits, beside the best that any phones would."""


def listen(sound: np.ndarray, levels: Levels, grammar: Grammar, throughout: bool = False) -> Iterator[Heard]:
    """Unless `throughout`, long silences are passed over."""
    decoder, state = _decoder(grammar), 0
    ends = [(each, 1, 1.0) for each in range(grammar.states) if each != 1]
    arcs = [arc if arc[3] else arc[:3] for arc in grammar.arcs] + ends
    for frames in _stretches(levels, throughout):
        # Each stretch takes the script up where the last one left it.
        decoder.add_fsg("script", decoder.create_fsg("script", state, 1, arcs))
        decoder.activate_search("script")
        decoder.start_utt()
        decoder.process_raw(_as_recorded(sound, frames), full_utt=True)
        decoder.end_utt()
        state = 0
        for segment in decoder.seg() or ():
            if (name := segment.word.partition("(")[0]) in grammar.meanings:
                first, last = frames[np.minimum([segment.start_frame, segment.end_frame], len(frames) - 1)]
                score = 1000 * math.log(max(segment.ascore, 1e-300))
                yield Heard(grammar.meanings[name], first / FRAMES + _LATE, (last + 1) / FRAMES + _LATE, score)
                state = grammar.after[name]


def _decoder(grammar: Grammar) -> Any:
    from pocketsphinx import Decoder, get_model_path

    beam = grammar.odds.beam
    # On Windows it cannot open a path that is not ASCII, as that of a user's folder may be.
    with chdir(get_model_path("en-us")):
        decoder = Decoder(**_SETTINGS, hmm="en-us", beam=beam, pbeam=beam, wbeam=beam**0.84)
    for name, sounds in grammar.dictionary.items():
        for number, phones in enumerate(sounds, 1):
            decoder.add_word(name if number == 1 else f"{name}({number})", phones, update=False)
    return decoder


def _stretches(levels: Levels, throughout: bool) -> Iterator[np.ndarray]:
    """The numbers of the frames in which there is sound, with a little of each pause. They part in pauses."""
    frames = np.flatnonzero(levels.near_sound | throughout)
    while len(frames):
        cut = len(frames)
        if cut > 1.3 * _STRETCH:
            later = frames[_STRETCH // 2 : _STRETCH]
            cut = _STRETCH // 2 + int(np.argmin(levels.smoothed[later]))
        yield frames[:cut]
        frames = frames[cut:]


def _as_recorded(sound: np.ndarray, frames: np.ndarray) -> bytes:
    """At a usual level. The faint hiss is because the recogniser cannot take digital silence."""
    samples = in_frames(sound)[frames].ravel().astype(np.float32)
    samples *= 2000 / (samples.std() or 1)
    hiss = np.random.default_rng(0).normal(0, 2, len(samples))
    return bytes((samples + hiss).clip(-32767, 32767).astype(np.int16))
