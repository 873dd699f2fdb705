"""Joins one beat's sentences, from whichever takes have them, into its sound."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.narration.cues import estimated_starts, reading_seconds, word_at, words_of
from gdclips.narration.sentence_file import SentenceFile
from gdclips.narration.sound.room import laid_out
from gdclips.narration.sound.samples import RATE, Take
from gdclips.narration.takes.cuts import Cut, Span
from gdclips.narration.takes.take_file import TakeFile

Source = TakeFile | SentenceFile

_GAP = 0.15
"""Between two cuts, which have a little of their own pauses too."""
_LONGEST_GAP_KEPT = 0.2


@dataclass(frozen=True)
class Part:
    """A sentence of a beat, and where it was read, if anywhere."""

    text: str
    take: Source | None = None
    cut: Cut | None = None


@dataclass
class _Piece:
    take: Source
    span: Span
    at: float
    """In the beat."""


class Splicer:
    def __init__(self, beats: Iterable[Sequence[Part]]) -> None:
        pieces = [piece for parts in beats for piece in _arranged(parts)[0]]
        self._sounds: dict[tuple[Source, Span], Take] = {}
        for take in {piece.take for piece in pieces}:
            spans = [piece.span for piece in pieces if piece.take is take]
            start, end = take.quiet
            samples = take.samples_of([*spans, (start, end)])
            # Takes are brought to one level, so that a pickup does not stand out within its beat.
            gain = 0.05 / (np.concatenate([samples[span] for span in spans]).std() or 1)
            room = gain * samples[start, end]
            self._sounds |= {(take, span): Take(gain * samples[span], room=room) for span in spans}

    def sound_of(self, text: str, parts: Sequence[Part]) -> Take:
        pieces, starts, seconds = _arranged(parts)
        placed = [(round(piece.at * RATE), self._sounds[piece.take, piece.span]) for piece in pieces]
        if len(starts) != len(words_of(text)):  # A stray mark is a word of the beat, but of no sentence.
            places = np.cumsum([0, *map(len, words_of(text))])[:-1]
            starts = [starts[word_at(" ".join(part.text for part in parts), place)] for place in places]
        return Take(laid_out(placed, round(seconds * RATE)), starts, placed[-1][1].room)


def _arranged(parts: Sequence[Part]) -> tuple[list[_Piece], list[float], float]:
    """The pieces, the start of each word, and the length of it all."""
    pieces: list[_Piece] = []
    starts: list[float] = []
    now, may_go_on = -_GAP, False
    for part in parts:
        if not (part.take and part.cut):
            starts += [now + _GAP + each for each in estimated_starts(part.text, reading_seconds(part.text))]
            now, may_go_on = now + _GAP + reading_seconds(part.text), False
            continue
        for number, (start, end) in enumerate(part.cut.spans):
            last = pieces[-1] if may_go_on else None
            if last and last.take is part.take and abs(start - last.span[1]) < _LONGEST_GAP_KEPT and end > last.span[1]:
                last.span = last.span[0], end
            else:
                pieces.append(_Piece(part.take, (start, end), now + _GAP))
            piece, may_go_on = pieces[-1], True
            now = piece.at + end - piece.span[0]
            own = _starts_within(part.cut, number)
            starts += [max(piece.at + each - piece.span[0], 0) for each in own]
    return pieces, starts, now


def _starts_within(cut: Cut, number: int) -> list[float]:
    """Of the words of one span. The first and last spans also get any words that lie beyond them."""
    edges = [-np.inf, *(start for start, _ in cut.spans[1:]), np.inf]
    return [start for start in cut.starts if edges[number] <= start < edges[number + 1]]
