"""Which of a theme's colours look alike, to the usual eye or to one that lacks a kind of cone."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from gdclips.stage.theme import RUN_INKS

_EYES = {"usual sight": "", "protanopia": "protan", "deuteranopia": "deutan", "tritanopia": "tritan"}
_MEANINGS = "w", "b", "alpha", "slope", "cost", "trouble"
_RIVALS = [("w", "b"), ("slope", "trouble"), *combinations(RUN_INKS, 2)]
"""Inks that are drawn side by side as marks of one kind. The others also differ in shape, or are letters."""
_LEAST = 5
"""In CIEDE2000, by which 1 is the least difference that can be seen between two large patches."""


def difference(first: str, second: str, eye: str) -> float:
    from coloraide import Color

    one, other = (Color(code).filter(_EYES[eye]) if _EYES[eye] else Color(code) for code in (first, second))
    return float(one.delta_e(other, method="2000"))


def too_alike(colours: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """Two inks, and the first kind of sight to which they are."""
    for pair in dict.fromkeys([*combinations(_MEANINGS, 2), *_RIVALS]):
        first, second = (colours[ink] for ink in pair)
        eyes = _EYES if pair in _RIVALS else ["usual sight"]
        if eye := next((eye for eye in eyes if difference(first, second, eye) < _LEAST), None):
            yield *pair, eye
