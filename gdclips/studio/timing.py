"""How long each beat lasts, in whole frames, and how its animations are spread through it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate, pairwise

WORDS_A_MINUTE = 150
CHARACTERS_A_MINUTE = 240
HANDLE = 1.0
"""Seconds of still picture at each end of a clip, for the editor's transitions."""

IDEOGRAPH = "[\u3040-\u30ff\u3400-\u9fff]"
_BREATH = 0.35
_REST = 0.3
_MOST_STRETCH = 1.5


@dataclass
class Draft:
    """A beat as the scene wrote it: words, and the natural length in seconds of each animation."""

    id: str
    text: str
    chapter: str = ""
    poster: bool = False
    plays: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Beat:
    draft: Draft
    frames: range
    speech: range
    plays: tuple[range, ...]


def reading_seconds(text: str) -> float:
    """A number such as 0.03 is one word on the page but several aloud."""
    ideographs = len(re.findall(IDEOGRAPH, text))
    words = re.findall(r"[\w−]+(?:['’.,×⁻-]+\w+)*", re.sub(IDEOGRAPH, " ", text))
    extra = sum(0.4 * (len(word) - 1) for word in words if re.search(r"\d", word))
    return 60 * (ideographs / CHARACTERS_A_MINUTE + (len(words) + extra) * (0.7 if ideographs else 1) / WORDS_A_MINUTE)


def schedule(drafts: Sequence[Draft], fps: Fraction) -> list[Beat]:
    """Beats that tile the clip. Each lasts as long as its words or its animations need."""
    beats: list[Beat] = []
    handle = math.ceil(HANDLE * fps)
    for draft in drafts:
        start = beats[-1].frames.stop if beats else 0
        begin = start + (0 if beats else handle)
        spoken = reading_seconds(draft.text)
        length = max(math.ceil(max(spoken + _BREATH, sum(draft.plays) + _REST) * fps), len(draft.plays) + 1)
        end = begin + length + (handle if draft is drafts[-1] else 0)
        speech = range(begin, min(begin + math.ceil(spoken * fps), begin + length))
        beats.append(Beat(draft, range(start, end), speech, _spread(draft.plays, begin, length, fps)))
    return beats


def _spread(plays: Sequence[float], begin: int, length: int, fps: Fraction) -> tuple[range, ...]:
    """Each animation gets its share of the beat, slows a little to fill it, and then holds."""
    if not plays:
        return ()
    room = min(length - 1, max(len(plays), length - round(_REST * fps)))
    spare = room - len(plays)
    edges = [index + round(spare * done / sum(plays)) for index, done in enumerate(accumulate(plays, initial=0.0))]
    return tuple(
        range(begin + first, begin + min(last, first + math.ceil(_MOST_STRETCH * seconds * fps)))
        for seconds, (first, last) in zip(plays, pairwise(edges), strict=True)
    )


def chapters(beats: Sequence[Beat]) -> list[tuple[str, range]]:
    opening = [beat for beat in beats if beat.draft.chapter]
    starts = [0, *(beat.frames.start for beat in opening[1:]), beats[-1].frames.stop]
    return [(beat.draft.chapter, range(*span)) for beat, span in zip(opening, pairwise(starts), strict=False)]
