"""Cuts a formula into numbers, signs, functions and names. A misspelt function is never taken for a name."""

import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from gdmath.formulas.spelling import Spelling
from gdmath.names import GREEK, LONGEST, Name

FUNCTIONS = (
    *("sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "exp", "ln", "log", "log2", "log10"),
    *("sqrt", "square", "pow", "abs", "max", "min", "sigmoid"),
)
CONSTANTS = ("pi", "e")
_ALIASES = {"arctan": "atan", "power": "pow", "fabs": "abs", "maximum": "max", "minimum": "min"}
_RESERVED = (*FUNCTIONS, *_ALIASES, *CONSTANTS)
_CUSTOMARY = ("w", "b", "x", "y")
"""They are names even inside a word, as in wb or sinx."""

LETTERS = "[A-Za-zΑ-Ωα-ω]+"
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_PIECE = re.compile(rf"(?P<number>{_NUMBER})|(?P<command>\\)?(?P<word>log(?:10|2)(?=\()|{LETTERS})|\S")
INDEX = re.compile(r"_([0-9]+|[A-Za-z]+)|\[([0-9]+)\]|([0-9]+)(?!\.[0-9])|\(([0-9]+)\)")


@dataclass(frozen=True)
class Token:
    text: str
    place: int
    name: Name | None = None
    is_doubtful: bool = False
    """As w2 and w(2) are: the index could be a slip for a power, or a factor."""

    @property
    def is_number(self) -> bool:
        return re.fullmatch(_NUMBER, self.text) is not None


def tokens_of(spelling: Spelling, start: int, declared: Collection[Name]) -> Iterator[Token]:
    """From `start` on. The last is empty."""
    text = spelling.text
    words = [GREEK.get(word, word).lower() for word in re.findall(LETTERS, text[start:])]
    known = {*_CUSTOMARY, *(name.key[0] for name in declared), *(word for word in words if len(word) == 1)}
    while found := _PIECE.search(text, start):
        place, start = found.span()
        if not found["word"]:
            yield Token(found[0].replace("[", "(").replace("]", ")").lower(), place)
            continue
        pieces = _pieces(spelling, found, known)
        for number, piece in enumerate(pieces, 1):
            if piece.lower() in _RESERVED:
                yield Token(_ALIASES.get(piece.lower(), piece.lower()), place)
            else:
                index = INDEX.match(text, start) if number == len(pieces) else None
                yield _name(spelling, place, piece, index)
                start = index.end() if index else start
            place += len(piece)
    yield Token("", len(text))


def _name(spelling: Spelling, place: int, letters: str, index: re.Match[str] | None) -> Token:
    name = Name(GREEK.get(letters, letters), "".join(index.groups("")) if index else "")
    if len(name.letters + name.index) > LONGEST:
        raise spelling.error(place, f"has the name '{name}', and a name has at most {LONGEST} characters.")
    is_doubtful = bool(index and (index[3] or index[4]) and int(name.index) > 1)
    return Token(str(name), place, name, is_doubtful)


def _pieces(spelling: Spelling, found: re.Match[str], known: Collection[str]) -> list[str]:
    """A word is one thing, or several known ones run together."""
    word = found["word"]
    if word.lower() in (*_RESERVED, *known) or word in GREEK or (len(word) == 1 and not found["command"]):
        return [word]
    is_called = spelling.text[found.end() :].lstrip().startswith("(")
    alike = difflib.get_close_matches(word.lower(), [*FUNCTIONS, *filter(str.islower, GREEK)], 1, 0.75)
    pieces = None if found["command"] else _split(word, [*_RESERVED, *known, *filter(str.islower, GREEK)])
    if pieces and not (is_called and alike and pieces[-1].lower() not in (*_RESERVED, *GREEK)):
        return pieces
    if alike or is_called or found["command"]:
        hint = f"Did you mean '{alike[0]}'?" if alike else f"The functions are: {', '.join(FUNCTIONS)}."
        raise spelling.error(found.start(), f"uses '{found[0]}', which is not known. {hint}")
    if len(word) == 2:
        advice = f"Write {word[0]}*{word[1]}, or begin with J({word}) ="
        raise spelling.error(found.start(), f"has '{word}', which could be a name or a product. {advice}")
    return [word]


def _split(word: str, parts: Collection[str]) -> list[str] | None:
    """The longest first."""
    pieces = re.findall("|".join(sorted(parts, key=len, reverse=True)) + "|.", word, re.IGNORECASE)
    return pieces if all(piece.lower() in parts for piece in pieces) else None
