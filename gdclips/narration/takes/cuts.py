"""Where a sentence lies in a recording, and what was heard in it. Times are seconds in the recording."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from gdclips.narration.cues import words_of
from gdclips.narration.takes.attempts import Word
from gdclips.narration.takes.levels import Levels

Span = tuple[float, float]

_LONGEST_PAUSE = 0.9


@dataclass(frozen=True)
class Cut:
    spans: list[Span]
    starts: list[float]
    """Of each written word."""
    misread: list[tuple[str, str]] = field(default_factory=list)
    """Numbers, symbols and opposites: as written, and as heard."""
    doubts: list[tuple[str, float]] = field(default_factory=list)
    """Those that may have been misread, and when each comes."""
    is_loose: bool = False
    """Whether it was said in other words, or was not heard at all and is here on the user's word."""

    @property
    def span(self) -> Span:
        return self.spans[0][0], self.spans[-1][1]

    @property
    def is_sure(self) -> bool:
        return not (self.misread or self.doubts or self.is_loose)

    def vouched_for(self) -> "Cut":
        """By the user, who has listened to it."""
        return replace(self, misread=[], doubts=[])


def cut_of(heard: Sequence[Word], text: str, everything: Sequence[Word], levels: Levels) -> Cut:
    """Its edges lie in pauses, and short of any other of the script's words."""
    words = [_first_word(heard, levels), *heard[1:]]
    breaks = [n for n, (a, b) in enumerate(pairwise(words), 1) if b.is_resumed or b.start - a.end > _LONGEST_PAUSE]
    spans = []
    for first, stop in pairwise([0, *breaks, len(words)]):
        start, end = words[first].start, words[stop - 1].end
        before = max((word.end for word in everything if word.start < start), default=0)
        after = min((word.start for word in everything if word.end > end), default=np.inf)
        opening = levels.into_the_pause(start - 0.02, max(start - 0.3, before - 0.08))
        spans.append((opening, levels.into_the_pause(end - 0.05, min(end + 0.4, after - 0.03))))
    starts = np.interp(range(len(words_of(text))), [word.index for word in words], [word.start for word in words])
    return Cut(spans, starts.tolist())


def _first_word(words: Sequence[Word], levels: Levels) -> Word:
    """A word as slight as 'a' may be heard within an aside, a pause before its sentence."""
    first, second = words[0], words[:2][-1]
    is_apart = first.end - first.start < 0.5 and second.start - first.end > 0.35
    around = [(max(first.start - 0.4, 0), first.start - 0.1), (first.end + 0.1, second.start - 0.3)]
    if is_apart and np.any(levels.covered(around) & levels.is_loud):
        first = replace(first, start=second.start - 0.05, end=second.start)
    return replace(first, start=levels.onset(first.start) or first.start)
