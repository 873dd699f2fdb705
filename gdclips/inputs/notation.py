"""The symbols that a clip uses. Lessons are written with the default ones, and this value translates them."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Symbol:
    text: str
    math: str
    """In Typst."""


@dataclass(frozen=True)
class Notation:
    w: Symbol = Symbol("w", "w")
    b: Symbol = Symbol("b", "b")
    alpha: Symbol = Symbol("α", "alpha")
    cost: Symbol = Symbol("J", "J")
    examples: Symbol = Symbol("m", "m")
    assign: Symbol = Symbol("←", "<-")

    def in_words(self, text: str) -> str:
        """For sentences, and so for captions and speech. Placeholders and cues keep their names."""
        ours = {default.text: symbol.text for default, symbol in self._pairs()}
        return re.sub(r"\{.*?\}|(?<![A-Za-z'’])[wbαJm←](?![A-Za-z])", lambda found: ours.get(found[0], found[0]), text)

    def in_math(self, source: str) -> str:
        """For Typst source. Quoted text and longer names are left alone."""
        ours = {default.math: symbol.math for default, symbol in self._pairs()}
        return re.sub(r'"[^"]*"|<-|[A-Za-z][A-Za-z.]*', lambda found: ours.get(found[0], found[0]), source)

    def _pairs(self) -> list[tuple[Symbol, Symbol]]:
        return list(zip(vars(DEFAULT).values(), vars(self).values(), strict=True))


DEFAULT = Notation()
