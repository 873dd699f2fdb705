"""A sentence as words in time. A mark such as {@slope} names the word after it, for an animation to fire on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate

WORDS_A_MINUTE = 150
CHARACTERS_A_MINUTE = 240

CUE = re.compile(r"\{@(\w+)\}")
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
IDEOGRAPH = f"[{_IDEOGRAPHS}]"
WORD = re.compile(rf"{IDEOGRAPH}[^\w\s{_IDEOGRAPHS}−±(（]*|[^\s{_IDEOGRAPHS}，。：；？！]+[，。：；？！]*|\S")


@dataclass(frozen=True)
class Line:
    text: str
    cues: Mapping[str, int] = field(default_factory=dict)
    """The index of each cue's word."""

    @classmethod
    def marked(cls, text: str) -> "Line":
        plain = " ".join(CUE.sub("", text).split())
        places = {mark[1]: len("".join(CUE.sub("", text[: mark.start()]).split())) for mark in CUE.finditer(text)}
        return cls(plain, {name: word_at(plain, place) for name, place in places.items()})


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
