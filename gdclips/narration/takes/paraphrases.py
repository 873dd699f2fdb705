"""Finds a sentence that was said in slightly other words, in what is left over between its neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from gdclips.narration.cues import reading_seconds, words_of
from gdclips.narration.takes.attempts import as_words
from gdclips.narration.takes.cuts import Cut, Span
from gdclips.narration.takes.grammar import Grammar
from gdclips.narration.takes.levels import RATE, Levels
from gdclips.narration.takes.listening import listen

_MOST_MISSING = 3
"""In a row. Where more are, the reader has skipped them, as in a file of pickups."""
_MOST_STRETCHES = 8
_LEAST_HEARD = 0.5
"""The share of a sentence's letters that must be in words that are heard."""
_MOST_OF_THE_SCRIPT = 0.2
"""That may be missing. A take that is hardly understood will be refused, and searching it would take minutes."""
_FEW_WORDS = 2
_LEEWAY = 1.5
"""A single word may score this much less than a sentence must."""
_LENGTHS = 0.6, 1.9
"""Against the time that this reader would take over the script's words."""


def paraphrases(
    sound: np.ndarray, levels: Levels, cuts: Mapping[int, Cut], script: Sequence[str], lang: str, least_score: float
) -> dict[int, Cut]:
    found: dict[int, Cut] = {}
    if len(script) - len(cuts) > max(_MOST_MISSING, _MOST_OF_THE_SCRIPT * len(script)):
        return found
    left_over = levels.stretches_outside([span for cut in cuts.values() for span in cut.spans])
    paces = [(cut.span[1] - cut.span[0]) / reading_seconds(script[n]) for n, cut in cuts.items()]
    pace = float(np.median(paces or [1]))
    for is_missing, group in groupby(range(len(script)), lambda n: n not in cuts):
        missing = list(group)
        if not is_missing or len(missing) > _MOST_MISSING:
            continue
        after = cuts[missing[0] - 1].span[1] if missing[0] else 0
        before = cuts[missing[-1] + 1].span[0] if missing[-1] + 1 in cuts else np.inf
        for n in missing:
            free = [each for each in left_over if after < sum(each) / 2 < before][-_MOST_STRETCHES:]
            windows = list(_windows(free, pace * reading_seconds(script[n])))
            tried = [_tried(sound, window, script[n], lang, least_score) for window in windows]
            # Of two that do equally well, the later is the reader's last attempt.
            share, cut = max(reversed(tried), key=lambda each: each[0], default=(0, None))
            if share < _LEAST_HEARD:
                is_the_only_place = len(missing) == len(free) == len(windows) == 1
                cut = _by_its_place(windows[0], script[n]) if is_the_only_place else None
            if cut:
                start, end = cut.span
                edges = (
                    max(levels.into_the_pause(start + 0.1, start - 0.2), after),
                    levels.into_the_pause(end - 0.2, min(end + 0.2, before)),
                )
                found[n], after = replace(cut, spans=[edges]), edges[1]
    return found


def _windows(stretches: Sequence[Span], seconds: float) -> Iterator[Span]:
    """Each run of stretches that could be the sentence, the longer first."""
    for first, (start, _) in enumerate(stretches):
        for _, end in reversed(stretches[first:]):
            if _LENGTHS[0] * seconds <= end - start <= _LENGTHS[1] * seconds + 0.5:
                yield start, end


def _by_its_place(window: Span, text: str) -> Cut | None:
    """A sentence of a word or two gives too little to go by. It is used as a loose one, and so named."""
    count = len(words_of(text))
    if count > _FEW_WORDS:
        return None
    return Cut([window], np.linspace(*window, count, endpoint=False).tolist(), [], is_loose=True)


def _tried(sound: np.ndarray, window: Span, text: str, lang: str, least_score: float) -> tuple[float, Cut | None]:
    """The share of the sentence that is heard there, and its cut."""
    start, end = window
    piece, written = sound[round(start * RATE) : round(end * RATE)], words_of(text)
    grammar = Grammar([text], lang, is_loose=True)
    heard = as_words(listen(piece, Levels(piece), grammar, throughout=True), grammar)
    words = [word for _, word in heard if word.fit >= least_score - _LEEWAY]
    if not words:
        return 0, None
    share = sum(len(written[index]) for index in {word.index for word in words}) / sum(map(len, written))
    known = {0: 0.1, len(written): end - start} | {word.index: word.start for word in words}
    indices = sorted(known)
    starts = np.maximum.accumulate(np.interp(range(len(written)), indices, [known[index] for index in indices]))
    misread = [(written[word.index], word.instead) for word in words if word.instead and word.fit >= least_score]
    return share, Cut([window], (start + starts).tolist(), misread, is_loose=True)
