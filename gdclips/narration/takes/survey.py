"""What one recording holds: where each sentence is best read, and what else there is. It is worked out only once."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from gdclips.inputs.files import digest, digest_of
from gdclips.narration.sound.cache import remembered
from gdclips.narration.takes.attempts import Attempt, Word, attempts
from gdclips.narration.takes.checking import checked
from gdclips.narration.takes.cuts import Cut, Span, cut_of
from gdclips.narration.takes.grammar import Grammar
from gdclips.narration.takes.levels import Levels, is_clipped
from gdclips.narration.takes.listening import listen
from gdclips.narration.takes.paraphrases import paraphrases

_WORSE_THAN_THE_TAKE, _WORSE_THAN_THE_SAME_WORDS = 2.5, 1.3
"""Scores differ from voice to voice. An attempt that is this far below its like was some other words."""
_WORSE_THAN_OTHER_WORDS = 5.5
_POOR_SCORE, _MOST_PASSED_OVER = -5.3, 0.1
_LONGEST_BREAK = 10
"""In seconds, between two sentences of one reading."""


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
    is_clipped: bool

    @property
    def close_together(self) -> int:
        """How many sentences were heard close in time to another. A long recording holds stray ones by chance."""
        found = [(n, cut) for n, cut in enumerate(self.cuts) if cut]
        if len(self.cuts) == 1:
            return len(found)
        joined = set()
        for (n, before), (m, after) in pairwise(found):
            if abs(after.span[0] - before.span[1]) < _LONGEST_BREAK:
                joined |= {n, m}
        return len(joined)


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
    heard = attempts(listen(sound, levels, grammar), grammar)
    read = [each for each in heard if not _is_pieced_together(each, levels)]
    tried, least_score = _credible(read, grammar.odds.worst_score)

    # The last whole attempt, but one with the right numbers before any other.
    whole = [each for each in tried if each.is_whole]
    kept = {each.sentence: each for each in sorted(whole, key=lambda each: not each.misread)}
    words = sorted({word for each in tried for word in each.words}, key=lambda word: word.start)
    cuts = {n: cut_of(attempt.words, script[n], words, levels) for n, attempt in kept.items()}
    cuts |= paraphrases(sound, levels, cuts, script, lang, least_score)
    is_too_loud = is_clipped(sound)
    cuts = checked(sound, cuts, script, lang, is_too_loud)
    cuts |= {n: replace(cuts[n], is_loose=True) for n in _strained(kept)}

    on_script = levels.covered((each.words[0].start, each.words[-1].end) for each in whole)
    unbroken = [each for each in tried if each.is_whole or not any(word.is_resumed for word in each.words)]
    dropped = _dropped(levels.stretches_outside(span for cut in cuts.values() for span in cut.spans), unbroken)
    share = float(np.sum(on_script & levels.is_loud) / max(np.sum(levels.is_loud), 1))
    return Survey([*map(cuts.get, range(len(script)))], list(dropped), share, levels.quietest(), mix, is_too_loud)


def _is_pieced_together(attempt: Attempt, levels: Levels) -> bool:
    """Any sentence can be made from scraps of other speech, if the speech between the scraps is taken for pauses."""
    if attempt.score >= _POOR_SCORE:
        return False
    gaps = [(before.end, word.start) for before, word in pairwise(attempt.words) if not word.is_resumed]
    passed_over = np.sum(levels.covered(gaps) & levels.is_loud)
    used = np.sum(levels.covered((word.start, word.end) for word in attempt.words) & levels.is_loud)
    return bool(passed_over > _MOST_PASSED_OVER * (used + passed_over))


def _credible(tried: Sequence[Attempt], worst_score: float) -> tuple[list[Attempt], float]:
    """And the least score that this voice can be expected to have."""
    best: dict[int, float] = {}
    for each in filter(lambda each: each.is_whole, tried):
        best[each.sentence] = max(each.score, best.get(each.sentence, -np.inf))
    least = max(worst_score, float(np.percentile([*best.values()] or [0], 75)) - _WORSE_THAN_THE_TAKE)
    bars = {sentence: max(least, score - _WORSE_THAN_THE_SAME_WORDS) for sentence, score in best.items()}
    return [each for each in tried if each.score >= bars.get(each.sentence, least)], least


def _strained(kept: Mapping[int, Attempt]) -> list[int]:
    """The sentences in which some other word seems to have been made to pass for the script's."""
    usual = np.median([word.fit for each in kept.values() for word in each.words] or [0])

    def is_strained(word: Word) -> bool:
        return not word.instead and word.end - word.start > 0.25 and word.fit < usual - _WORSE_THAN_OTHER_WORDS

    return [n for n, attempt in kept.items() if any(map(is_strained, attempt.words))]


def _dropped(spans: Sequence[Span], tried: Sequence[Attempt]) -> Iterator[Dropped]:
    """What each stretch of sound that is left over was."""

    def attempt_in(span: Span) -> Attempt | Span:
        """An aside may begin like some sentence, but a false start is like it nearly throughout."""
        return next((each for each in tried if _time_within(each, *span) > 0.7 * (span[1] - span[0] - 0.3)), span)

    for found, group in groupby(spans, attempt_in):
        parts = list(group)
        sentence, is_whole = (found.sentence, found.is_whole) if isinstance(found, Attempt) else (None, False)
        yield Dropped((parts[0][0], parts[-1][1]), sentence, is_whole)


def _time_within(attempt: Attempt, start: float, end: float) -> float:
    return sum(max(min(word.end, end) - max(word.start, start), 0) for word in attempt.words)
