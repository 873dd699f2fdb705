"""A script as a grammar for the recogniser, with room for all that people do besides reading it.

There is a state before each word. From any of them the reader may give up, start the sentence or a clause again, or say
anything else, or hesitate. In place of a number any other may be heard, and so may the rivals of some words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Protocol

from gdclips.narration.cues import word_at, words_of
from gdclips.narration.sound.spoken import family, spoken
from gdclips.narration.takes import english, mandarin
from gdclips.narration.takes.rivals import near_numbers, opposites

_PHONES = "AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z"
_MOST_PRONUNCIATIONS, _MOST_OF_A_RIVAL = 24, 4
_PLAIN_NUMBER = re.compile(r"\W*\d[\d,]*(\.\d+)?[^\w%×]*")
_PAUSE, _HESITATION = "pause", "hesitation"
_UNIT = re.compile(r"\s[(（\[]([^()\[\]（）\d]{1,12})[)）\]]")
"""As in "Price ($)". People read it in any way, or not at all."""

Arc = tuple[int, int, float, str]


class Language(Protocol):
    @property
    def NUMBERS(self) -> Sequence[tuple[str, str, str]]: ...

    @property
    def HESITATIONS(self) -> list[str]: ...

    def readings(self, said: str) -> list[list[str]]: ...

    def phones(self, word: str) -> list[str]: ...


@dataclass(frozen=True)
class Odds:
    """The first five are against going on with the script."""

    restart: float
    jump: float
    other_phone: float
    other_word: float
    """Another number, symbol or opposite, while sentences are being found."""
    misread: float
    """On listening closely, one that wins against these odds was said. One that wins at even odds is a doubt."""
    beam: float
    """Paths that are this much less likely than the best are given up."""
    worst_score: float
    """A sentence that fits the sound worse than this was some other words, in any voice."""
    least_found: float
    least_on_script: float
    """A take must have that share of the script's sentences, or this share of its sound must be such sentences."""


# Mandarin fits the model less well. So leaving its script must cost more, and more of a take must be recognised.
LANGUAGES: dict[str, tuple[Language, Odds]] = {
    "en": (
        english,
        Odds(1e-12, 1e-20, 1e-25, 1e-20, 1e-20, beam=1e-90, worst_score=-6, least_found=0.5, least_on_script=0.35),
    ),
    "zh": (
        mandarin,
        Odds(1e-25, 1e-35, 1e-45, 1e-40, 1e-50, beam=1e-130, worst_score=-7.5, least_found=0.8, least_on_script=0.65),
    ),
}


def odds_for(lang: str) -> Odds:
    return LANGUAGES[family(lang)][1]


@dataclass(frozen=True)
class Meaning:
    """Of a word in the recogniser's dictionary: one of the script's, a part of another number there, or neither."""

    sentence: int = -1
    word: int = 0
    instead: str = ""


class Grammar:
    """State 0 is outside the script, and state 1 is the end of the sound.

    With odds for `rivals`, it listens closely: also for the numbers that are nearly the script's.
    If it `is_loose`, any word may be left out, and others put in.
    """

    def __init__(self, sentences: Sequence[str], lang: str, rivals: float = 0, is_loose: bool = False) -> None:
        self._lang, self._rivals, self._is_loose = lang, rivals, is_loose
        self._language, self.odds = LANGUAGES[family(lang)]
        self.dictionary: dict[str, list[str]] = {_PAUSE: ["SIL SIL SIL"], _HESITATION: self._language.HESITATIONS}
        self.meanings: dict[str, Meaning] = {}
        self.arcs: list[Arc] = []
        self.states = 2
        self.after: dict[str, int] = {}
        """The state that each of the script's words leads to."""
        self.audible: list[list[int]] = []
        """Of each sentence, the words that are said: not a dash, say."""
        self._readings: dict[tuple[int, int], list[list[str]]] = {}
        for phone in _PHONES.split():
            self._add(0, 0, self.odds.other_phone, f"other{phone}", [phone], Meaning())
        state = self._new_state()
        for number, sentence in enumerate(sentences):
            state = self._add_sentence(number, sentence, state)
        self.arcs.append((state, 0, self.odds.restart, _PAUSE))

    def is_a_reading(self, sentence: int, word: int, heard: Sequence[str]) -> bool:
        return list(heard) in self._readings[sentence, word]

    def _new_state(self) -> int:
        self.states += 1
        return self.states - 1

    def _add(self, start: int, end: int, odds: float, name: str, sounds: list[str], meaning: Meaning) -> None:
        self.dictionary[name], self.meanings[name], self.after[name] = sounds, meaning, end
        self.arcs.append((start, end, odds, name))

    def _add_sentence(self, number: int, sentence: str, state: int) -> int:
        clauses, written = [state], words_of(sentence)
        self.arcs.append((0, state, self.odds.jump, _PAUSE))
        self.audible.append([])
        units = [
            range(*(word_at(sentence, len("".join(sentence[:end].split()))) for end in each.span(1)))
            for each in _UNIT.finditer(sentence)
        ]
        for index, word in enumerate(written):
            if any(unit.start <= index <= unit.stop for unit in units):
                self._allow_anything(state, self.odds.other_phone**0.5)
                continue
            self._readings[number, index] = readings = self._language.readings(spoken(word, self._lang))
            sounds = list(islice(self._pronunciations(readings), _MOST_PRONUNCIATIONS))
            if not sounds:
                continue
            following, name = self._new_state(), f"s{number}w{index}"
            self._add(state, following, 1, name, sounds, Meaning(number, index))
            if not self.audible[-1]:  # The sound may begin with it.
                self.arcs.append((0, following, self.odds.jump, name))
            else:
                self.arcs.append((state, state, self.odds.restart, _HESITATION))
            if _PLAIN_NUMBER.fullmatch(word):
                self._add_other_numbers(state, following, number, index)
            self._add_rivals(state, following, Meaning(number, index), word)
            if self._is_loose:
                self._allow_anything(state, self.odds.other_phone)
                self.arcs.append((state, following, self.odds.restart**0.5, ""))
                self.audible[-1].append(index)
                state = following
                continue
            self.arcs.append((state, 0, self.odds.restart, _PAUSE))
            returns = dict.fromkeys([clauses[0], clauses[-1] if written[index + 1 :] else clauses[0]])
            self.arcs += [(following, clause, self.odds.restart, _PAUSE) for clause in returns]
            self.audible[-1].append(index)
            if word.endswith((",", ":", ";", "，", "：")):
                clauses.append(following)
            state = following
        if self._is_loose:
            self._allow_anything(state, self.odds.other_phone)
        return state

    def _allow_anything(self, state: int, odds: float) -> None:
        self.arcs += [(state, state, odds, f"other{phone}") for phone in _PHONES.split()]

    def _add_rivals(self, before: int, after: int, meaning: Meaning, word: str) -> None:
        right = set(self._pronunciations(self._readings[meaning.sentence, meaning.word]))
        for count, rival in enumerate(opposites(word) + (near_numbers(word) if self._rivals else [])):
            ways = self._pronunciations(self._language.readings(spoken(rival, self._lang)))
            if sounds := [each for each in islice(ways, _MOST_OF_A_RIVAL) if each not in right]:
                name, odds = f"s{meaning.sentence}w{meaning.word}r{count}", self._rivals or self.odds.other_word
                self._add(before, after, odds, name, sounds, replace(meaning, instead=rival.strip(".,:;?!。，：？！")))

    def _add_other_numbers(self, before: int, after: int, sentence: int, word: int) -> None:
        states = defaultdict[str, int](self._new_state)
        self.arcs.append((before, states["start"], self._rivals or self.odds.other_word, ""))
        odds_of_a_part = self.odds.other_word**0.25
        for step, (start, end, parts) in enumerate(self._language.NUMBERS):
            for count, part in enumerate(parts.split()):
                name = f"s{sentence}w{word}n{step}x{count}"
                sounds = self._language.phones(part)[:1]
                self._add(states[start], states[end], odds_of_a_part, name, sounds, Meaning(sentence, word, part))
        self.arcs += [(state, after, 1, "") for name, state in states.items() if name not in ("start", "point")]

    def _pronunciations(self, readings: list[list[str]]) -> Iterator[str]:
        """The usual one of each reading first."""
        ways = [[*islice(product(*map(self._language.phones, words)), 4)] for words in readings if words]
        for rank in range(4):
            yield from (" ".join(each[rank]) for each in ways if rank < len(each))
