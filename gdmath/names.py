"""The name of a quantity, such as w, θ₁ or bias."""

import unicodedata
from dataclasses import dataclass

LONGEST = 9
"""In letters, for a name and its index together. A longer one would not fit a formula on screen."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def spelt(letter: str) -> str:
    """A Greek letter's name, as in LaTeX. Anything else stays as it is."""
    if len(letter) != 1 or not unicodedata.name(letter, "").startswith("GREEK"):
        return letter
    name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return name.capitalize() if letter.isupper() else name


_LETTERS = "αβγδεζηθικλμνξρστυφχψω"
GREEK = {spelt(letter): letter for letter in _LETTERS + _LETTERS.upper()}
"""Without π, which is a number."""


@dataclass(frozen=True)
class Name:
    letters: str
    index: str = ""

    def __str__(self) -> str:
        if self.index.isdigit():
            return self.letters + self.index.translate(_SUBSCRIPTS)
        return f"{self.letters}_{self.index}" if self.index else self.letters

    @property
    def key(self) -> tuple[str, str]:
        """In a formula, X and x are one parameter."""
        return self.letters.lower(), self.index.lower()
