"""How long each beat lasts, in whole frames, and how its animations are spread through it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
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


def handles(drafts: Sequence[Draft], draft: Draft, fps: Fraction) -> tuple[int, int]:
    """The still frames before and after a beat."""
    frames = math.ceil(HANDLE * fps)
    return frames * (draft is drafts[0]), frames * (draft is drafts[-1])


def schedule(
    drafts: Sequence[Draft],
    fps: Fraction,
    pace: float = 1,
    spoken: Mapping[str, float] = {},
    fixed: Mapping[str, int] = {},
) -> list[Beat]:
    """Beats that tile the clip. Each lasts as long as its words or its animations need.

    `spoken` gives measured seconds of speech in place of estimates, and `fixed` imposes lengths in frames.
    """
    beats: list[Beat] = []
    for draft in drafts:
        start, (before, after) = beats[-1].frames.stop if beats else 0, handles(drafts, draft, fps)
        speech = spoken.get(draft.id, reading_seconds(draft.text) / pace)
        needed = math.ceil(max(speech + _BREATH, sum(draft.plays) / max(pace, 1) + _REST) * fps)
        length = fixed[draft.id] - before - after if draft.id in fixed else max(needed, len(draft.plays) + 1)
        begin = start + before
        said = range(begin, begin + min(math.ceil(speech * fps), length))
        beats.append(Beat(draft, range(start, begin + length + after), said, _spread(draft.plays, begin, length, fps)))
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


def excerpt(beats: Sequence[Beat], chosen: slice) -> list[Beat]:
    """The same frames, counted from the first chosen beat, which opens the chapter that it is in."""
    kept = list(beats[chosen])
    offset = kept[0].frames.start

    def moved(frames: range) -> range:
        return range(frames.start - offset, frames.stop - offset)

    titles = [title for title, span in chapters(beats) if offset in span]
    kept[0] = replace(kept[0], draft=replace(kept[0].draft, chapter="".join(titles)))
    return [Beat(beat.draft, moved(beat.frames), moved(beat.speech), tuple(map(moved, beat.plays))) for beat in kept]


def chapters(beats: Sequence[Beat]) -> list[tuple[str, range]]:
    opening = [beat for beat in beats if beat.draft.chapter]
    starts = [0, *(beat.frames.start for beat in opening[1:]), beats[-1].frames.stop]
    return [(beat.draft.chapter, range(*span)) for beat, span in zip(opening, pairwise(starts), strict=False)]
