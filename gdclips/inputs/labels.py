"""A column of two labels, such as yes and no, as 0 and 1; or of several classes, as 0, 1, 2 and so on."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import MISSING, leading_numbers
from gdclips.inputs.text import shortened

_YES = re.compile(
    r"y|yes|t|true|on|pass(ed)?|pos(itive)?|success|admit(ted)?|accept(ed)?|approved?|spam|\+"
    r"|ja|oui|sí|是|有|及格|通过|阳性"
)
_NO = re.compile(
    r"n|f|false|off|fail(ed)?|neg(ative)?|reject(ed)?|denied|declined|-|none|nein|(no|not|non)\b.*|[不未没无否非].*|阴性"
)
MOST_CLASSES = 10
_LONGEST = 100
_MAY_BE_A_LABEL = ("-", "none")


Labels = dict[str | float, str]


def _key(cell: str) -> str | float:
    """Yes and YES are one label, and so are 1 and 1.0."""
    text = unicodedata.normalize("NFKC", cell).strip().casefold()
    numbers = [] if text in MISSING else leading_numbers([text.replace(",", ".")], ".")
    return numbers[0] if numbers else text


def _name(cell: str) -> str:
    """numpy writes 1 as 1.000000000000000000e+00."""
    key = _key(cell)
    is_padded = not isinstance(key, str) and re.search(r"[.,]\d*00$|\d[eE]", cell)
    return f"{key:.15g}" if is_padded else shortened(cell.strip(), _LONGEST)


def kinds(cells: Sequence[str]) -> Labels:
    """Each label, as it is first written."""
    found: Labels = {}
    for cell in dict.fromkeys(cells):
        found.setdefault(_key(cell), _name(cell))
    known = {key: cell for key, cell in found.items() if key not in MISSING}
    if len(known) == 1:
        known |= {key: found[key] for key in _MAY_BE_A_LABEL if key in found}
    return known


def could_be_labels(found: Labels) -> bool:
    """Words, or the numbers that classes are usually given."""
    return all(isinstance(key, str) or key in (-1, 0, 1, 2) for key in found)


def holds_any(found: Labels, wanted: Sequence[str]) -> bool:
    return any(_key(each) in found for each in wanted)


def as_labels(
    cells: Sequence[str], column: str, classes: Sequence[str] = (), notices: list[str] | None = None
) -> tuple[list[float], tuple[str, str]]:
    """NaN where there is neither, and the names of 0 and of 1.

    Unless `classes` names them, 1 is the larger number, the yes, or the later word.
    """
    found = kinds(cells) | {_key(cell): _name(cell) for cell in set(cells) & set(classes)}
    notices = [] if notices is None else notices
    if absent := [each for each in classes if _key(each) not in found]:
        raise InputError(f"--classes: column {column} has no '{absent[0]}'. It has {described(cells)}.")
    if not classes and len(found) != 2:
        advice = "Choose two with --classes NO,YES, or" if len(found) > 2 else "This lesson needs two. Choose"
        raise InputError(f"Column {column} has {described(cells)}. {advice} another column with --y.")
    no, yes = map(_key, classes) if classes else sorted(found, key=_no_before_yes)
    if no == yes:
        raise InputError(f"--classes needs two different labels, and both are '{found[no]}'.")
    by_cell = {cell: {no: 0.0, yes: 1.0}.get(_key(cell), math.nan) for cell in set(cells)}
    values = [by_cell[cell] for cell in cells]
    if classes and (others := sum(map(math.isnan, values))):
        notices.append(
            f"Left out {others:,} of {len(cells):,} rows, which are neither '{found[no]}' nor '{found[yes]}'."
        )
    if not classes and isinstance(yes, str) and (_no_before_yes(no)[0], _no_before_yes(yes)[0]) != (-1, 1):
        swap = f'--classes "{found[yes]},{found[no]}"'
        notices.append(f"In column {column}, '{found[yes]}' counts as 1. To swap, give {swap}.")
    return values, (found[no], found[yes])


def as_classes(cells: Sequence[str], column: str, known: Sequence[str] = ()) -> tuple[list[float], tuple[str, ...]]:
    """NaN where there is none, and the names in order. Examples that are held out have the classes already `known`."""
    found = kinds(cells)
    # Beside 'hard' and 'soft', 'none' is one more class.
    none = next((cell for cell in cells if cell.strip().casefold() == "none"), "")
    if none and any(isinstance(key, str) for key in found):
        found["none"] = _name(none)
    if known:
        keys = [*map(_key, known)]
        if strange := [found[key] for key in found if key not in keys]:
            raise InputError(f"Column {column} has '{strange[0]}', which is not a class of the training examples.")
    elif 2 <= len(found) <= MOST_CLASSES:
        keys = sorted(found, key=_no_before_yes)
    else:
        raise InputError(
            f"Column {column} has {described(cells)}. "
            f"This lesson needs from 2 to {MOST_CLASSES} classes. Choose another column with --y."
        )
    by_cell = {cell: keys.index(_key(cell)) if _key(cell) in keys else math.nan for cell in set(cells)}
    return [by_cell[cell] for cell in cells], tuple(known or (found[key] for key in keys))


def _no_before_yes(key: str | float) -> tuple[float, str]:
    if not isinstance(key, str):
        return key, ""
    return bool(_YES.fullmatch(key)) - bool(_NO.fullmatch(key)), key


def described(cells: Sequence[str]) -> str:
    """How many labels there are, and the first few with their counts."""
    found, counts = kinds(cells), Counter(map(_key, cells))
    listed = [f"'{found[key][:20]}' ({counts[key]:,})" for key in list(found)[:4]]
    if len(found) > len(listed):
        listed.append("…")
    how_many = {0: "no labels", 1: "only one label"}.get(len(found), f"{len(found):,} different values")
    return f"{how_many}: {', '.join(listed)}"
