"""A sentence as words in time. A mark such as {@slope} names the word after it, for an animation to fire on.

A mark such as {@pause 2} is a silence of that many seconds.
"""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from gdclips.inputs.errors import InputError

WORDS_A_MINUTE = 150
CHARACTERS_A_MINUTE = 240

END = "."
"""Stands for a beat's last word, which needs no mark."""
CUE = re.compile(r"\{@(\w+)\}")
PAUSE = re.compile(r"\{@ *pause +([^{}]*)\}", re.IGNORECASE)
LONGEST_PAUSE = 60
"""In seconds."""
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
IDEOGRAPH = f"[{_IDEOGRAPHS}]"
WORD = re.compile(rf"{IDEOGRAPH}[^\w\s{_IDEOGRAPHS}−±(（]*|[^\s{_IDEOGRAPHS}，。：；？！]+[，。：；？！]*|\S")


@dataclass(frozen=True)
class Line:
    text: str
    cues: Mapping[str, int] = field(default_factory=dict)
    """The index of each cue's word."""
    pauses: Mapping[int, float] = field(default_factory=dict)
    """Seconds of silence, by the index of the word after them. That is past the last word, for a closing one."""

    @classmethod
    def marked(cls, text: str) -> "Line":
        def place_of(mark: re.Match[str]) -> int:
            return len("".join(without_marks(text[: mark.start()]).split()))

        plain = " ".join(without_marks(text).split())
        words = words_of(plain)
        starts = list(accumulate(map(len, words), initial=0))
        pauses: dict[int, float] = {}
        for mark in PAUSE.finditer(text):
            index = bisect_left(starts, place_of(mark))
            pauses[index] = pauses.get(index, 0) + seconds_of(mark)
        return cls(plain, {mark[1]: word_at(plain, place_of(mark)) for mark in CUE.finditer(text)}, pauses)


def without_marks(text: str) -> str:
    # A space before a pause would otherwise be left in front of a full stop.
    closed_up = re.sub(rf" *{PAUSE.pattern} *(?=[,.;:?!，。；：？！])", "", text, flags=re.IGNORECASE)
    return CUE.sub("", PAUSE.sub("", closed_up))


def seconds_of(pause: re.Match[str]) -> float:
    found = re.fullmatch(r"(\d*[.,]?\d+) *(s|sec|secs|seconds?|秒)?", pause[1].strip(), re.IGNORECASE)
    seconds = float(found[1].replace(",", ".")) if found else 0
    if not 0 < seconds <= LONGEST_PAUSE:
        raise InputError(f"{pause[0]} needs a number of seconds, up to {LONGEST_PAUSE}, as in {{@pause 1.5}}.")
    return seconds


def words_of(text: str) -> list[str]:
    """With their punctuation. In Chinese, each character is one."""
    return WORD.findall(text)


def word_at(text: str, place: int) -> int:
    """The index of the word that holds the character at `place`, not counting spaces."""
    ends = list(accumulate(map(len, words_of(text))))
    return next((index for index, end in enumerate(ends) if place < end), max(len(ends) - 1, 0))


def reading_seconds(text: str) -> float:
    """A number such as 0.03 is one word on the page but several aloud."""
    ideographs = len(re.findall(IDEOGRAPH, text))
    words = re.findall(r"[\w−]+(?:['’.,×⁻-]+\w+)*", re.sub(IDEOGRAPH, " ", text))
    extra = sum(0.4 * (len(word) - 1) for word in words if re.search(r"\d", word))
    return 60 * (ideographs / CHARACTERS_A_MINUTE + (len(words) + extra) * (0.7 if ideographs else 1) / WORDS_A_MINUTE)


def estimated_starts(text: str, seconds: float) -> list[float]:
    """When each word begins, if all take `seconds`: long words take longer, and punctuation makes a pause."""
    words = words_of(text)
    if not words:
        return []
    lengths = [_syllables(word) + _pause_after(word) for word in words[:-1]]
    total = sum([*lengths, _syllables(words[-1])])
    return [seconds * done / total for done in accumulate(lengths, initial=0.0)]


def _pause_after(word: str) -> float:
    """In syllables."""
    if word[-1] in ".?!。？！":
        return 1.6
    return 0.9 if word[-1] in ",:;，：；、" else 0


def _syllables(word: str) -> float:
    """Roughly, and in the time of an average one."""
    word = word.rstrip(".,:;?!，。：；？！、")
    if re.match(IDEOGRAPH, word):
        return 1
    if re.search(r"\d", word):
        return 0.4 + 1.25 * len(word.replace(",", ""))
    return 1.9 if len(word) == 1 and word not in "aAI" else 0.3 + 0.25 * len(word)
