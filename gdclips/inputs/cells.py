"""From a text file or a workbook to numbered rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

import charset_normalizer

from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import looks_numeric

MAX_BYTES = 50_000_000
MAX_WORKBOOK_BYTES = 15_000_000
MAX_ROWS = 1_000_000
SAMPLE_ROWS = 200
"""The separator, the header and the columns of numbers are told from this many rows."""

SPACES, WIDE_GAPS = " ", "  "
_GAPS = {SPACES: re.compile(r"[ \t]+"), WIDE_GAPS: re.compile(r"\s{2,}|\t")}
_SEPARATORS = (",", "\t", ";", "|", SPACES, WIDE_GAPS)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AGAIN = "Save the table as CSV (UTF-8) or xlsx."

Row = tuple[int, list[str]]
"""The row's number, as an editor or a spreadsheet shows it, and its cells."""


def read_rows(path: Path, notices: list[str]) -> tuple[Iterator[Row], str]:
    """The rows that hold anything, and their separator, which is empty for a workbook."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"It cannot be opened ({error.strerror}). Check the path after --data.") from error
    is_workbook = raw.startswith(_WORKBOOK_SIGNATURES)
    _limit(len(raw), MAX_WORKBOOK_BYTES if is_workbook else MAX_BYTES, "bytes")
    rows, separator = (_sheet_rows(raw, notices), "") if is_workbook else _text_rows(raw)
    return (row for row in rows if any(row[1])), separator


def _limit(count: int, most: int, unit: str) -> None:
    if count > most:
        raise InputError(f"It is past the limit of {most:,} {unit}. Save a sample of the rows and use that.")


def _text_rows(raw: bytes) -> tuple[Iterator[Row], str]:
    readings = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "gb18030", "cp1252"])
    # A lone α or ² scores better as Chinese, but valid UTF-8 is almost never an accident.
    decoded = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if decoded is None:
        raise InputError(f"It is not text in a known encoding. {_SAVE_AGAIN}")
    text = str(decoded).encode()  # StringIO would spend four bytes on each character.
    _limit(max(text.count(b"\n"), text.count(b"\r")) - 1, MAX_ROWS, "rows")
    lines = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    # Without quotes, a wrong separator cannot trip the csv module.
    sample = [line[:1000].replace('"', "") for line in islice(filter(str.strip, lines), SAMPLE_ROWS)]
    separator = max(_SEPARATORS, key=lambda each: _merit(sample, each))
    lines.seek(0)
    return _split(lines, separator), separator


def _merit(sample: list[str], separator: str) -> tuple[float, int, float]:
    """How well a separator does: rows with two numbers, then rows of one width, then the share of numbers."""
    rows = [cells for _, cells in _split(sample, separator) if len(cells) > 1]
    if not rows:
        return 0, 0, 0
    numbers, widths = [sum(map(looks_numeric, cells)) for cells in rows], [len(cells) for cells in rows]
    # Commas and spaces also occur inside cells, so they count for less.
    weight = 1.5 if separator in "\t;|" else 1
    return (weight * sum(count > 1 for count in numbers), widths.count(mode(widths)), sum(numbers) / sum(widths))


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if gap := _GAPS.get(separator):
        lines, separator = (gap.sub("\t", line.strip()) for line in lines), "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Row {number} has a stray quotation mark or an overlong cell. {_SAVE_AGAIN}") from error


def _sheet_rows(raw: bytes, notices: list[str]) -> Iterator[Row]:
    """The rows of the first visible sheet that holds numbers."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        for name in names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            _limit(sheet.height - 1, MAX_ROWS, "rows")
            values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            if any(sum(looks_numeric(_as_text(value)) for value in row) > 1 for row in values[:SAMPLE_ROWS]):
                if len(names) > 1:
                    notices.append(f"Read the sheet '{name}', the first with a table of numbers.")
                return enumerate(([_as_text(value) for value in row] for row in values), 1)
    except CalamineError as error:
        raise InputError(f"It is damaged, locked with a password or not a workbook. {_SAVE_AGAIN}") from error
    raise InputError("No sheet has two columns of numbers. Put x and y side by side, an example to a row.")


def _as_text(value: object) -> str:
    if isinstance(value, float):
        # With an exponent, 1.234 cannot be taken for a thousand and more.
        return f"{value:.0f}" if value.is_integer() else f"{value:.16e}"
    return str(getattr(value, "value", value)).strip()  # An error such as #DIV/0! keeps its text in `value`.
