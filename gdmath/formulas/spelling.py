"""Brings Python, MATLAB, LaTeX and Unicode to one plain spelling, and remembers where each character was typed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from gdmath.objective import ProblemError

FRACTION = "⌿"
"""Stands for LaTeX's, whose two parts follow it."""

_VULGAR = "[¼-¾⅐-⅞]"
# Normalising flattens eˣ to ex and w^½ to w^1/2, so what belongs together is bracketed first.
_BEFORE_NORMALISING: dict[str, str | Callable[[re.Match[str]], str]] = {
    # Textbooks number their parameters w⁽¹⁾ and w⁽²⁾. Nobody writes a power so.
    r"(?<=[^\W\d_])(?<!\be)⁽([⁰¹²³⁴-⁹]+)⁾": lambda found: f"({unicodedata.normalize('NFKC', found[1])})",
    f"([0-9]+)({_VULGAR})": r"(\1+\2)",
    _VULGAR: r"(\g<0>)",
    "[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹ʷˣʸᵇ⁽⁾]+": r"^(\g<0>)",
    "[₀-₉]+": r"_{\g<0>}",
}
_REWRITINGS = {
    r"\\(?:math[a-z]+|boldsymbol|operatorname|text)\s*\{\s*(\\?\w+)\s*\}": r" \1",
    r"(?<=[^\W\d_])(?<!\be)\s*\^\s*\{\s*(?:\\left)?[(\[]\s*(\d+)\s*(?:\\right)?[)\]]\s*\}": r"(\1)",
    r"_\{\s*(\w+)\s*\}": r"_\1 ",
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad)(?![a-zA-Z])|\\[,;:! ()\[\]]|\$|;\s*$": " ",
    r"\\[dt]?frac\s*([0-9])\s*([0-9])": FRACTION + r"(\1)(\2)",
    r"\\[dt]?frac(?![a-zA-Z])": FRACTION,
    r"\\?\{": "(",
    r"\\?\}": ")",
    r"\\[lr]?vert(?![a-zA-Z])": "|",
    r"\\var(?=theta|phi|epsilon)": r"\\",
    r"(?<![a-zA-Z])(?:np|numpy|jnp|[mM]ath|torch|tf|sp|sympy)\.(?=[a-zA-Z])": " ",
    r"\.(?=[*/^])": " ",
    r"\*\*": "^",
    r"\\(?:cdot|times)(?![a-zA-Z])|[×·⋅∗]": "*",
    "[−–]": "-",
    "[÷⁄]": "/",
    "π": " pi ",
    "√": " sqrt ",
}
_REFUSALS = {
    r"[\a\b\f\v]|\t(?=heta|imes|an|frac)|\r(?=ight)": "has lost a backslash. In TOML, put it in 'single quotes'.",
    r"\\sqrt\s*\[": "has a higher root. Write a power instead, as in w^(1/3).",
}


@dataclass(frozen=True)
class Spelling:
    typed: str
    text: str
    origins: tuple[int, ...]
    """For each character of `text`, and for its end, the place in `typed`."""

    @classmethod
    def of(cls, typed: str) -> "Spelling":
        spelling = cls(typed, typed, tuple(range(len(typed) + 1)))
        for pattern, reason in _REFUSALS.items():
            if found := re.search(pattern, typed):
                raise spelling.error(found.start(), reason)
        for pattern, replacement in _BEFORE_NORMALISING.items():
            spelling = spelling._with(pattern, replacement)
        spelling = spelling._with(r"[^\0-\x7f]", lambda found: unicodedata.normalize("NFKC", found[0]))
        for pattern, replacement in _REWRITINGS.items():
            spelling = spelling._with(pattern, replacement)
        return spelling

    def _with(self, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> "Spelling":
        text, origins = self.text, self.origins
        for found in reversed(list(re.finditer(pattern, self.text))):
            new = replacement(found) if callable(replacement) else found.expand(replacement)
            start, end = found.span()
            text = text[:start] + new + text[end:]
            origins = (*origins[:start], *[origins[start]] * len(new), *origins[end:])
        return Spelling(self.typed, text, origins)

    def error(self, place: int, reason: str) -> ProblemError:
        """It shows the formula as it was typed, with a mark under the character at `place` in `text`."""
        shown = "".join(each if each.isprintable() else " " for each in self.typed)
        before = shown[: self.origins[place]]
        indent = sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in before)
        return ProblemError(f"The formula {reason}\n    {shown}\n    {' ' * indent}^")
