"""What one recording holds: where each sentence is best read, and what else there is. It is worked out only once."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from gdclips.inputs.files import digest, digest_of
from gdclips.narration.cues import words_of
from gdclips.narration.sound.cache import remembered
from gdclips.narration.takes.attempts import Attempt, Word, attempts
from gdclips.narration.takes.grammar import Grammar
from gdclips.narration.takes.levels import FRAMES, Levels
from gdclips.narration.takes.listening import listen

Span = tuple[float, float]

_LONGEST_PAUSE = 0.9
_WORST_SCORE = -6
_WORSE_THAN_THE_TAKE, _WORSE_THAN_THE_SAME_WORDS = 2.5, 1.3
"""Scores differ from voice to voice. An attempt that is this far below its like was some other words."""


@dataclass(frozen=True)
class Cut:
    """One sentence. Times are seconds in the recording."""

    spans: list[Span]
    starts: list[float]
    """Of each written word."""
    wrong_numbers: list[tuple[str, str]] = field(default_factory=list)
    """As written, and as heard."""


@dataclass(frozen=True)
class Dropped:
    span: Span
    sentence: int | None
    """That at which it was an attempt, if any."""
    is_whole: bool


@dataclass(frozen=True)
class Survey:
    cuts: list[Cut | None]
    """For each sentence."""
    dropped: list[Dropped]
    on_script: float
    """The share of its sound that is whole sentences of the script."""
    quiet: Span
    mix: list[float]
    """The weight of each channel."""


def survey(
    identity: str, sound: Callable[[], tuple[np.ndarray, list[float]]], script: Sequence[str], lang: str
) -> Survey:
    """`sound` gives the samples and their mix, unless this `identity` has been surveyed for this script before."""
    code = [digest(path) for path in sorted(Path(__file__).parent.glob("*.py"))]
    key = digest_of([identity, list(script), lang, code])

    def surveyed() -> bytes:
        samples, mix = sound()
        return json.dumps(asdict(_survey(samples, mix, script, lang))).encode()

    found = json.loads(remembered("takes", key, surveyed))
    cuts = [Cut(**each) if each else None for each in found.pop("cuts")]
    dropped = [Dropped(**each) for each in found.pop("dropped")]
    return Survey(cuts, dropped, **found)


def _survey(sound: np.ndarray, mix: list[float], script: Sequence[str], lang: str) -> Survey:
    grammar, levels = Grammar(script, lang), Levels(sound)
    tried = _credible(attempts(listen(sound, levels, grammar), grammar))

    # The last whole attempt, but one with the right numbers before any other.
    whole = [each for each in tried if each.is_whole]
    kept = {each.sentence: each for each in sorted(whole, key=lambda each: not each.wrong_numbers)}
    words = sorted({word for each in tried for word in each.words}, key=lambda word: word.start)
    cuts = [_cut(kept[n], text, words, levels) if n in kept else None for n, text in enumerate(script)]
    on_script = _covered(levels, [(each.words[0].start, each.words[-1].end) for each in whole])
    unbroken = [each for each in tried if each.is_whole or not any(word.is_resumed for word in each.words)]
    dropped = _dropped(levels, [span for cut in cuts if cut for span in cut.spans], unbroken)
    share = float(np.sum(on_script & levels.is_loud) / max(np.sum(levels.is_loud), 1))
    return Survey(cuts, list(dropped), share, levels.quietest(), mix)


def _credible(tried: Sequence[Attempt]) -> list[Attempt]:
    best: dict[int, float] = {}
    for each in filter(lambda each: each.is_whole, tried):
        best[each.sentence] = max(each.score, best.get(each.sentence, -np.inf))
    least = max(_WORST_SCORE, np.percentile([*best.values()] or [0], 75) - _WORSE_THAN_THE_TAKE)
    return [
        each for each in tried if each.score >= max(least, best.get(each.sentence, least) - _WORSE_THAN_THE_SAME_WORDS)
    ]


def _cut(attempt: Attempt, text: str, everything: Sequence[Word], levels: Levels) -> Cut:
    words, written = [_first_word(attempt.words, levels), *attempt.words[1:]], words_of(text)
    breaks = [n for n, (a, b) in enumerate(pairwise(words), 1) if b.is_resumed or b.start - a.end > _LONGEST_PAUSE]
    spans = []
    for first, stop in pairwise([0, *breaks, len(words)]):
        start, end = words[first].start, words[stop - 1].end
        before = max((word.end for word in everything if word.start < start), default=0)
        after = min((word.start for word in everything if word.end > end), default=np.inf)
        opening = levels.into_the_pause(start - 0.02, max(start - 0.3, before - 0.08))
        spans.append((opening, levels.into_the_pause(end - 0.05, min(end + 0.4, after - 0.03))))
    starts = np.interp(range(len(written)), [word.index for word in words], [word.start for word in words])
    return Cut(spans, starts.tolist(), [(written[word.index], word.instead) for word in attempt.wrong_numbers])


def _first_word(words: Sequence[Word], levels: Levels) -> Word:
    """A word as slight as 'a' may be heard within an aside, a pause before its sentence."""
    first, second = words[0], words[:2][-1]
    is_apart = first.end - first.start < 0.5 and second.start - first.end > 0.35
    around = _covered(levels, [(max(first.start - 0.4, 0), first.start - 0.1), (first.end + 0.1, second.start - 0.3)])
    if is_apart and np.any(around & levels.is_loud):
        first = replace(first, start=second.start - 0.05, end=second.start)
    return replace(first, start=levels.onset(first.start) or first.start)


def _covered(levels: Levels, spans: Sequence[Span]) -> np.ndarray:
    covered = np.zeros(len(levels.decibels), bool)
    for start, end in spans:
        covered[round(start * FRAMES) : round(end * FRAMES)] = True
    return covered


def _dropped(levels: Levels, kept: Sequence[Span], tried: Sequence[Attempt]) -> Iterator[Dropped]:
    """Each stretch of sound that is left over."""
    frames = np.flatnonzero(levels.is_loud & ~_covered(levels, kept))
    stretches = np.split(frames, np.flatnonzero(np.diff(frames) > 0.45 * FRAMES) + 1)
    spans = [
        (max(each[0] - 10, 0) / FRAMES, (each[-1] + 20) / FRAMES) for each in stretches if len(each) > 0.1 * FRAMES
    ]

    def attempt_in(span: Span) -> Attempt | Span:
        """An aside may begin like some sentence, but a false start is like it nearly throughout."""
        return next((each for each in tried if _time_within(each, *span) > 0.7 * (span[1] - span[0] - 0.3)), span)

    for found, group in groupby(spans, attempt_in):
        parts = list(group)
        sentence, is_whole = (found.sentence, found.is_whole) if isinstance(found, Attempt) else (None, False)
        yield Dropped((parts[0][0], parts[-1][1]), sentence, is_whole)


def _time_within(attempt: Attempt, start: float, end: float) -> float:
    return sum(max(min(word.end, end) - max(word.start, start), 0) for word in attempt.words)
