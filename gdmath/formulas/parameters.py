"""Which names in a formula are its parameters, and in what order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from gdmath.formulas.spelling import Spelling
from gdmath.formulas.tokens import CONSTANTS, FUNCTIONS, INDEX, LETTERS, Token
from gdmath.names import GREEK, LONGEST, Name

_LEFT_SIDES = (
    r"def\s+(?P<cost>\w+)\s*\((?P<names>[^()]*)\)\s*:\s*(?:return\b)?",
    r"(?:(?P<cost>\w+)\s*=\s*)?(?:lambda\s|@\()(?P<names>[\w\s,]*)[:)]",
    r"(?P<cost>\\?\w+)\s*(?:\((?P<names>[^()]*)\))?\s*:?=",
)
_FIRST = ("w", "weight", "m", "slope", "x", "θ")
"""These come before any other name. The rest go by the alphabet, and then by index."""


@dataclass(frozen=True)
class LeftSide:
    cost: Name | None = None
    names: tuple[Name, ...] = ()
    end: int = 0

    @classmethod
    def of(cls, spelling: Spelling) -> "LeftSide":
        matches = (re.match(rf"\s*{pattern}", spelling.text) for pattern in _LEFT_SIDES)
        found = next(filter(None, matches), None)
        if not found:
            return cls()
        names: list[Name] = []
        for entry in re.finditer(r"[^,\s][^,]*", found["names"] or ""):
            name = name_in(entry[0])
            place = found.start("names") + entry.start()
            if name is None or name.key[0] in (*FUNCTIONS, *CONSTANTS):
                raise spelling.error(place, f"cannot have a parameter called '{entry[0].strip()}'.")
            if len(names) == 2 or name.key in [each.key for each in names]:
                raise spelling.error(place, "may have one parameter, or two different ones.")
            names.append(name)
        is_a_symbol = (found["cost"] or "cost").lower() not in ("cost", "loss")
        return cls(name_in(found["cost"]) if is_a_symbol else None, tuple(names), found.end())


def name_in(text: str) -> Name | None:
    """If this text, in plain spelling, is one name and nothing else."""
    if not (found := re.fullmatch(rf"\\?({LETTERS})\s*(?:{INDEX.pattern})?", text.strip())):
        return None
    letters, *index = found.groups("")
    name = Name(GREEK.get(letters, letters), "".join(index))
    return name if len(name.letters + name.index) <= LONGEST else None


def parameters_of(spelling: Spelling, tokens: Sequence[Token], declared: Sequence[Name]) -> tuple[Name, ...]:
    """As the left side has them, or else in their natural order."""
    firsts = {token.name.key: token for token in reversed(tokens) if token.name}
    used = [(token.name, token) for token in sorted(firsts.values(), key=lambda token: token.place) if token.name]
    # In f(x) = x[0]² + x[1]², the left side names the vector.
    if len(declared) == 1 and used and all(name.index and name.key[0] == declared[0].key[0] for name, _ in used):
        declared = declared if declared[0].index else ()
    for number, (name, token) in enumerate(used):
        if declared and name.key not in [each.key for each in declared]:
            raise spelling.error(token.place, f"uses '{name}', which its left side does not list.")
        if not declared:
            _refuse_if_doubtful(spelling, token, tokens, [other for other, _ in used if other != name])
        if number == 2:
            raise spelling.error(token.place, f"has a third parameter, '{name}'. Put a number in its place.")
    return tuple(declared or sorted((name for name, _ in used), key=_natural_order))


def _refuse_if_doubtful(spelling: Spelling, token: Token, tokens: Sequence[Token], others: Sequence[Name]) -> None:
    assert token.name
    letters, index = token.name.key
    siblings = [other.index for other in others if other.key[0] == letters]
    if (token.is_doubtful and not siblings) or (index and "" in siblings):
        advice = f"Write {letters}^{index} for a power, or give each parameter an index, as in {letters}_1."
        raise spelling.error(token.place, f"has {letters} with the index {index}. {advice}")
    followers = {after.text for each, after in pairwise(tokens) if each.name == token.name}
    if followers == {"("} and letters not in "wbxy" and not index:
        advice = f"For a product, write {letters}*(…). The functions are: {', '.join(FUNCTIONS)}."
        raise spelling.error(token.place, f"uses '{token.name}' as a function. {advice}")


def _natural_order(name: Name) -> tuple[int, str, int, str]:
    letters, index = name.key
    rank = _FIRST.index(letters) if letters in _FIRST else len(_FIRST)
    return rank, letters, len(index), index
