"""Numbers as tables spell them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $5, 5%, or NA for none."""

import math
import re
from collections.abc import Iterable

from gdclips.inputs.dates import looks_like_a_date

MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none", "?", ".", "-", "--", "–", "—"})
UNSAVED = "a formula with no saved value; open the workbook and save it"
_AS_ASCII = str.maketrans("−－＋．，０１２３４５６７８９", "--+.,0123456789")
_UNIT = re.compile(r"(?:(?<=^[-+−])|^)[$€£¥￥]\s?|\s?[$€£¥￥%]$")
_NUMERIC = re.compile(r"[-+−－($€£¥￥ ]*[.,]?\d(?:\d|[.,．]\d|[\s'’]\d{3})*\.?(?:[eE][-+−]?\d+)?[-)%$€£¥元\s]*")


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell.lower() not in MISSING]


def looks_numeric(cell: str) -> bool:
    """Lenient, so that a column of '(5)' or '5元' gets an error and is not passed over as text. Dates count."""
    return cell == UNSAVED or bool(_NUMERIC.fullmatch(cell)) or looks_like_a_date(cell)


def without_unit(column: list[str]) -> tuple[list[str], str]:
    """The cells without the sign that the first one has, if all have it; and that sign."""
    found = _UNIT.search("".join(filled(column)[:1]))
    if not found or not all(found[0].strip() in cell for cell in filled(column)):
        return column, ""
    return [_UNIT.sub("", cell, count=1) for cell in column], found[0].strip()


def leading_numbers(cells: Iterable[str], decimal: str) -> list[float]:
    """The values up to the first cell that is no number with this decimal mark; NaN where missing."""
    group = "," if decimal == "." else "."
    plain = re.compile(rf"[-+]?(?:\d+(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?").fullmatch
    grouped = re.compile(rf"[-+]?[1-9]\d?\d?(?:[{group}\s'’]\d{{3}})+(?:[{decimal}]\d+)?").fullmatch
    values = []
    for cell in cells:
        if not cell.isascii():
            cell = cell.translate(_AS_ASCII)
        if grouped(cell):
            cell = re.sub(rf"[{group}\s'’]", "", cell)
        elif not plain(cell) and cell.lower() not in MISSING:
            break
        values.append(math.nan if cell.lower() in MISSING else float(cell.replace(",", ".")))
    return values
