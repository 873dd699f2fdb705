"""From a text file or a workbook to numbered rows of cells."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from statistics import mode

from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import looks_numeric

MAX_BYTES = 50_000_000
MAX_WORKBOOK_BYTES = 15_000_000
MAX_ROWS = 1_000_000
SAMPLE_ROWS = 200
SAVE_AGAIN = "Save the table as CSV (UTF-8) or xlsx."
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
_GAPS = {" ": re.compile(r"[ \t]+"), "  ": re.compile(r"\s{2,}|\t")}
_BINARY = {b"\x93NUMPY": "a NumPy array (see numpy.savetxt)", b"MATLAB": "a MATLAB file (see writematrix)"}

Row = tuple[int, list[str]]
"""The row's number, as an editor or a spreadsheet shows it, and its cells."""


def read_rows(path: Path, encoding: str | None, notices: list[str]) -> tuple[Iterator[Row], str, str]:
    """The rows, their separator (none in a workbook), and their encoding if that is a guess."""
    return rows_of(contents_of(path, MAX_BYTES), encoding, notices, MAX_ROWS)


def contents_of(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            if is_a_workbook(file.peek(4)) and path.suffix != ".npz":
                most_bytes = MAX_WORKBOOK_BYTES
            refuse_more(os.fstat(file.fileno()).st_size, most_bytes, "bytes")
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"It cannot be opened ({error.strerror}). Check its path.") from error
    refuse_more(len(raw), most_bytes, "bytes")
    return raw


def is_a_workbook(raw: bytes) -> bool:
    return raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def rows_of(raw: bytes, encoding: str | None, notices: list[str], most_rows: int) -> tuple[Iterator[Row], str, str]:
    if is_a_workbook(raw):
        from gdclips.inputs.workbook import sheet_rows

        if encoding:
            notices.append("--encoding is not used: a workbook knows its own.")
        return enumerate(sheet_rows(raw, SAMPLE_ROWS, notices), 1), "", ""
    lines, name = lines_of(raw, encoding, most_rows)
    separator = _best_separator(lines)
    lines.seek(0)
    is_certain = encoding or raw.isascii() or "utf" in name.lower()
    return _split(lines, separator), separator, "" if is_certain else name


def lines_of(raw: bytes, encoding: str | None, most_rows: int) -> tuple[io.TextIOWrapper, str]:
    """The text, and the encoding that it is in. It is decoded in pieces, so that it is never in memory twice."""
    import chardet

    # Stray control characters, which headers lose anyway, would make a short file look binary.
    printable = raw[:MAX_BYTES].translate(None, bytes(range(1, 9)))
    name = encoding or chardet.detect(printable, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    if not name:
        kind = next((kind for start, kind in _BINARY.items() if raw.startswith(start)), "not text")
        raise InputError(f"It is {kind}. {SAVE_AGAIN}")
    lines = io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8-sig" if codecs.lookup(name).name == "utf-8" else name)
    try:
        count = sum(piece.count("\n") for piece in iter(lambda: lines.read(1 << 20), ""))
    except UnicodeError:
        raise InputError(f"It is not text in {name}. Name its encoding with --encoding.") from None
    refuse_more(count - 1, most_rows, "rows")
    lines.seek(0)
    return lines, name


def _best_separator(lines: Iterable[str]) -> str:
    sample = [line[:1000] for line in islice(filter(str.strip, lines), SAMPLE_ROWS)]
    # Each quoted cell becomes one character, so that a wrong separator cannot trip the csv module.
    sample = [re.sub(r'"([^"]*)"?', lambda cell: "0" if looks_numeric(cell[1]) else "x", line) for line in sample]
    return max((",", "\t", ";", "|", *_GAPS), key=lambda each: _merit(sample, each))


def refuse_more(count: int, most: int, unit: str) -> None:
    if count > most:
        raise InputError(f"It is past the limit of {most:,} {unit}. Save a sample of the rows and use that.")


def _merit(sample: list[str], separator: str) -> tuple[float, int, float]:
    """How well a separator does: rows with two numbers, then rows of one width, then the share of numbers."""
    rows = [cells for _, cells in _split(sample, separator) if len(cells) > 1] or [[""]]
    numbers = [sum(map(looks_numeric, cells)) for cells in rows]
    widths = [len(cells) for cells in rows]
    weight = 1.5 if separator in "\t;|" else 1  # Commas and spaces also occur inside cells.
    return (weight * sum(count > 1 for count in numbers), widths.count(mode(widths)), sum(numbers) / sum(widths))


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if gap := _GAPS.get(separator):
        lines = (gap.sub("\t", line.strip()) for line in lines)
        separator = "\t"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"Row {number} has a stray quotation mark or an overlong cell. {SAVE_AGAIN}") from error
