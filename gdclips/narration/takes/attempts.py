"""From the words that were heard, to attempts at sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from gdclips.narration.takes.grammar import Grammar
from gdclips.narration.takes.listening import Heard


@dataclass(frozen=True)
class Word:
    index: int
    start: float
    end: float
    score: float = 0
    instead: str = ""
    """The number or the rival that was heard in place of the script's word."""
    is_resumed: bool = False
    """Whether a fluff lies between it and the word before."""

    @property
    def fit(self) -> float:
        """Its score for each hundredth of a second."""
        return self.score / (100 * (self.end - self.start))


@dataclass
class Attempt:
    """A restart within the sentence leaves only the later words here."""

    sentence: int
    words: list[Word] = field(default_factory=list)
    is_whole: bool = False

    @property
    def score(self) -> float:
        """For each hundredth of a second of the script's own words. Some number can be made to fit any sound."""
        own = [word for word in self.words if not word.instead] or self.words
        return sum(word.score for word in own) / sum(100 * (word.end - word.start) for word in own)

    @property
    def misread(self) -> list[Word]:
        return [word for word in self.words if word.instead]


def attempts(heard: Iterable[Heard], grammar: Grammar) -> list[Attempt]:
    found: list[Attempt] = []
    for sentence, word in as_words(heard, grammar):
        audible = grammar.audible[sentence]
        position = audible.index(word.index)
        last = found[-1] if found else None
        kept = last.words[:position] if last and last.sentence == sentence else []
        if len(kept) < position:
            continue
        if last and kept and len(last.words) == position:
            last.words.append(word)
        else:
            found.append(Attempt(sentence, [*kept, replace(word, is_resumed=bool(kept))]))
        found[-1].is_whole = position == len(audible) - 1
    return found


def as_words(heard: Iterable[Heard], grammar: Grammar) -> Iterator[tuple[int, Word]]:
    """The parts of another number make one word."""
    for (sentence, index, is_other), group in groupby(heard, _place):
        parts = list(group)
        if is_other:
            # After a pause, the start of a sentence in other words can pass for more digits.
            pause = next((n for n, (a, b) in enumerate(pairwise(parts), 1) if b.start - a.end > 0.2), None)
            if grammar.is_a_reading(sentence, index, [part.meaning.instead for part in parts[:pause]]):
                parts = parts[:pause]
            said = [part.meaning.instead for part in parts]
            instead = "" if grammar.is_a_reading(sentence, index, said) else " ".join(said)
            yield sentence, Word(index, parts[0].start, parts[-1].end, sum(part.score for part in parts), instead)
        elif sentence >= 0:
            for part in parts:
                yield sentence, Word(index, part.start, part.end, part.score)


def _place(heard: Heard) -> tuple[int, int, bool]:
    return heard.meaning.sentence, heard.meaning.word, bool(heard.meaning.instead)
