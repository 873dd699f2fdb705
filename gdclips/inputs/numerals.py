"""Numbers as tables spell them: 1234.5, 1,234.5, 1.234,5, 1 234,5, or NA for none."""

import math
import re
from collections.abc import Iterable

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none", "?", ".", "-", "--", "–", "—"})

_NUMERIC = re.compile(r"[-+−($€£¥￥ ]*[.,]?\d(?:\d|[.,．]\d|[\s'’]\d{3})*\.?(?:[eE][-+−]?\d+)?[-)%€元\s]*")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def looks_numeric(cell: str) -> bool:
    """Lenient, so that a column of '$5' or '5%' gets an error and is not passed over as text."""
    return bool(_NUMERIC.fullmatch(cell))


def leading_numbers(cells: Iterable[str], decimal: str) -> list[float]:
    """The values up to the first cell that is no number with this decimal mark; NaN where missing."""
    group = "," if decimal == "." else "."
    plain = re.compile(rf"[-+]?(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?").fullmatch
    grouped = re.compile(rf"[-+]?[1-9]\d?\d?(?:[{group}\s'’]\d{{3}})+(?:[{decimal}]\d+)?").fullmatch
    values = []
    for cell in cells:
        cell = cell.replace("−", "-")
        if plain(cell):
            values.append(float(cell.replace(",", ".")))
        elif grouped(cell):
            values.append(float(re.sub(rf"[{group}\s'’]", "", cell).replace(",", ".")))
        elif is_missing(cell):
            values.append(math.nan)
        else:
            break
    return values
