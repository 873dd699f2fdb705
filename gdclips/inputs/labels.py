"""A column of two labels, such as yes and no, as 0 and 1."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import MISSING, leading_numbers

_YES = re.compile(
    r"y|yes|t|true|pass(ed)?|pos(itive)?|success|admit(ted)?|accept(ed)?|spam|\+|ja|oui|sí|是|有|及格|通过|阳性"
)
_NO = re.compile(r"n|f|false|fail(ed)?|neg(ative)?|-|none|nein|(no|not|non)\b.*|[不未没无否非].*|阴性")
_MAY_BE_A_LABEL = ("-", "none")


def _key(cell: str) -> str | float:
    """Yes and YES are one label, and so are 1 and 1.0."""
    text = unicodedata.normalize("NFKC", cell).strip().casefold()
    numbers = [] if text in MISSING else leading_numbers([text.replace(",", ".")], ".")
    return numbers[0] if numbers else text


def kinds(cells: Sequence[str]) -> dict[str | float, str]:
    """Each label, as it is first written."""
    found: dict[str | float, str] = {}
    for cell in dict.fromkeys(cells):
        found.setdefault(_key(cell), cell.strip())
    known = {key: cell for key, cell in found.items() if key not in MISSING}
    if len(known) == 1:
        known |= {key: found[key] for key in _MAY_BE_A_LABEL if key in found}
    return known


def as_labels(cells: Sequence[str], column: str) -> tuple[list[float], tuple[str, str]]:
    """NaN where there is none, and the names of 0 and of 1. 1 is the larger number, the yes, or the later word."""
    found = kinds(cells)
    if len(found) != 2:
        advice = "This lesson needs exactly two; --y chooses the column."
        raise InputError(f"Column {column} has {_described(found, cells)}. {advice}")
    no, yes = sorted(found, key=_no_before_yes)
    values = {cell: {no: 0.0, yes: 1.0}.get(_key(cell), math.nan) for cell in set(cells)}
    return [values[cell] for cell in cells], (found[no], found[yes])


def _no_before_yes(key: str | float) -> tuple[float, str]:
    if not isinstance(key, str):
        return key, ""
    return bool(_YES.fullmatch(key)) - bool(_NO.fullmatch(key)), key


def _described(found: dict[str | float, str], cells: Sequence[str]) -> str:
    """How many labels there are, and the first few with their counts."""
    counts = Counter(map(_key, cells))
    listed = [f"'{found[key][:20]}' ({counts[key]:,})" for key in list(found)[:4]]
    if len(found) > len(listed):
        listed.append("…")
    how_many = {0: "no labels", 1: "only one label"}.get(len(found), f"{len(found):,} different values")
    return f"{how_many}: {', '.join(listed)}"
