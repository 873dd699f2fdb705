"""The rows of a workbook's first visible sheet that holds numbers."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import UNSAVED, looks_numeric

MAX_CELLS = 6_000_000
_FILLED = rb'c r="([A-Z]+)(\d+)"[^>/]*>'


def sheet_rows(raw: bytes, sample: int, notices: list[str]) -> Iterator[list[str]]:
    try:
        unsaved = _surveyed(ZipFile(io.BytesIO(raw))) if raw.startswith(b"PK") else set()
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        # A table of labels has only one column of numbers, but so has many a cover sheet.
        for least, name in product((2, 1), names):
            values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            rows = (_texts(row, unsaved) for row in values[:sample])
            if any(sum(map(looks_numeric, cells)) >= least and sum(map(bool, cells)) > 1 for cells in rows):
                if len(names) > 1:
                    notices.append(f"Read the sheet '{name}', the first with a table of numbers.")
                return (_texts(row, unsaved) for row in values)
    except (CalamineError, BadZipFile, zlib.error) as error:
        raise InputError("It is damaged, locked with a password or not a workbook. Save it as CSV.") from error
    raise InputError("No sheet has two columns of numbers. Put x and y side by side, an example to a row.")


def _surveyed(archive: ZipFile) -> set[int]:
    """The columns with formulas that have no value. It comes first, since reading fills every gap between cells."""
    unsaved = set()
    for xml in (archive.open(name).read(50 * MAX_CELLS) for name in archive.namelist() if "sheets/" in name):
        ends = {cell[1]: int(cell[2]) for cell in re.finditer(_FILLED, xml)} or {b"A": 1}
        if max(map(_column, ends)) * max(ends.values()) > MAX_CELLS:
            stray = max(ends, key=lambda letters: _column(letters) * ends[letters])
            raise InputError(f"Cell {stray.decode()}{ends[stray]} takes it past {MAX_CELLS:,} cells. Clear it.")
        unsaved |= {_column(cell[1]) for cell in re.finditer(_FILLED + rb"<f[^<]*(</f>)?(<v ?/>|<v></v>)?</c>", xml)}
    return unsaved


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _texts(row: Sequence[object], unsaved: set[int]) -> list[str]:
    # With an exponent, 1.234 cannot be taken for a thousand and more. An error keeps its text in `value`.
    row = [format(each, ".16e" if each % 1 else ".0f") if isinstance(each, float) else each for each in row]
    cells = [str(getattr(each, "value", each)).strip() for each in row]
    if unsaved and any(map(looks_numeric, cells)):
        return [UNSAVED if not cell and column in unsaved else cell for column, cell in enumerate(cells, 1)]
    return cells
