"""One sentence's recording. Its name holds a digest of its words, so it can never be used for others."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from gdclips.narration.cues import estimated_starts
from gdclips.narration.recordings import corrections_of
from gdclips.narration.sound.room import quietest
from gdclips.narration.sound.samples import RATE, Samples, decode
from gdclips.narration.takes.cuts import Cut, Span
from gdclips.narration.takes.hearing import can_hear, cuts_in

_ROOM = RATE // 8
_MARGIN = 0.15
"""Seconds that are kept round the sound."""


class SentenceFile:
    def __init__(self, path: Path, text: str, lang: str) -> None:
        self.path, self._samples = path, decode(path)
        start = quietest(self._samples, _ROOM)
        has_a_silence = self._samples[start : start + _ROOM].std() < 0.1 * self._samples.std()
        self.quiet = start / RATE, (start + _ROOM * int(has_a_silence)) / RATE
        (heard,) = cuts_in(self._samples, text, lang)
        cut = heard or self._unheard(text, is_loose=can_hear(lang))
        self.cut = cut.vouched_for() if corrections_of(path).is_file() else cut

    def _unheard(self, text: str, is_loose: bool) -> Cut:
        """All of it, but for the silence at each end."""
        levels = np.abs(self._samples)
        first, last = np.flatnonzero(levels >= 0.1 * np.percentile(levels, 99.5))[[0, -1]] / RATE
        span = max(first - _MARGIN, 0), min(last + _MARGIN, len(levels) / RATE)
        return Cut([span], [first + each for each in estimated_starts(text, last - first)], is_loose=is_loose)

    def samples_of(self, spans: Iterable[Span]) -> dict[Span, Samples]:
        return {(start, end): self._samples[round(start * RATE) : round(end * RATE)] for start, end in spans}
