"""A second, closer listening to the sentences that were found: to their numbers, symbols and opposites."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from gdclips.narration.cues import words_of
from gdclips.narration.takes.attempts import Attempt, attempts
from gdclips.narration.takes.cuts import Cut, Span
from gdclips.narration.takes.grammar import Grammar, odds_for
from gdclips.narration.takes.levels import RATE, Levels
from gdclips.narration.takes.listening import listen
from gdclips.narration.takes.rivals import can_contradict

_NEVER = 1e-200


def checked(
    sound: np.ndarray, cuts: Mapping[int, Cut], script: Sequence[str], lang: str, is_clipped: bool
) -> dict[int, Cut]:
    """A word is in doubt if a rival fits nearly as well, and misread if one fits far better."""
    found = dict(cuts)
    spans = {n: cut.spans for n, cut in cuts.items() if any(map(can_contradict, words_of(script[n])))}
    doubted = _rivals_heard(sound, spans, script, lang, odds=1)
    suspects = {n: spans[n] for n in spans if doubted.get(n) and not cuts[n].is_loose}
    # Distortion makes the recogniser sure of what is not so.
    misread = {} if is_clipped else _rivals_heard(sound, suspects, script, lang, odds_for(lang).misread)
    for n in spans:
        words, cut = words_of(script[n]), cuts[n]
        unsure = doubted[n] if n in doubted else [index for index, word in enumerate(words) if can_contradict(word)]
        wrong = [(words[index], said) for index, said in misread.get(n, {}).items()]
        found[n] = replace(
            cut,
            misread=[] if is_clipped else wrong or cut.misread,
            doubts=[(words[index], cut.starts[index]) for index in unsure],
        )
    return found


def _rivals_heard(
    sound: np.ndarray, spans: Mapping[int, Sequence[Span]], script: Sequence[str], lang: str, odds: float
) -> dict[int, dict[int, str]]:
    """By sentence and word, when each rival has these odds. A sentence that is not heard whole is left out."""
    if not spans:
        return {}
    numbers = sorted(spans, key=lambda n: spans[n][0])
    grammar = Grammar([script[n] for n in numbers], lang, rivals=odds)
    pieces = [_joined(sound, spans[n]) for n in numbers]
    ends = np.cumsum([len(piece) / RATE for piece in pieces])
    found = {}
    for attempt in _whole_attempts(np.concatenate(pieces), grammar):
        # Two sentences may differ only in their number, and neither may stand in for the other.
        if np.searchsorted(ends, attempt.words[0].end) == attempt.sentence:
            found[numbers[attempt.sentence]] = {word.index: word.instead for word in attempt.misread}
    return found


def is_likelier(sound: np.ndarray, text: str, other: str, lang: str) -> bool:
    """Whether this recording of a sentence says `text`, and not `other`. A choice of two is surer than any doubt."""
    heard = _whole_attempts(sound, Grammar([other, text], lang, rivals=_NEVER))
    return [attempt.sentence for attempt in heard] == [1]


def _joined(sound: np.ndarray, spans: Sequence[Span]) -> np.ndarray:
    return np.concatenate([sound[max(round(start * RATE), 0) : round(end * RATE)] for start, end in spans])


def _whole_attempts(sound: np.ndarray, grammar: Grammar) -> list[Attempt]:
    return [each for each in attempts(listen(sound, Levels(sound), grammar, throughout=True), grammar) if each.is_whole]
