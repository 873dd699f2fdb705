"""What the top of a table shows: its header, its columns of numbers and where the data starts."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mode

from gdclips.inputs.cells import Row
from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.numerals import is_missing, looks_numeric

_INDEX_NAME = re.compile(r"|unnamed:\d+|index|idx|id|no\.?|nr\.?|row|rownames|obs|序号|编号")


@dataclass(frozen=True)
class Layout:
    names: list[str]
    """One for each column; empty where the file gives none."""
    usable: list[int]
    """The columns of numbers, without an index."""
    first_row: int

    def describe(self, *columns: int) -> str:
        return ", ".join(f"{i + 1} '{self.names[i]}'" if self.names[i] else str(i + 1) for i in columns)

    def find(self, wanted: str, option: str) -> int:
        """The column with this header or position."""
        columns = range(len(self.names))
        found = [i for i in columns if wanted and self.names[i] == wanted]
        found = found or [i for i in columns if wanted.strip() == str(i + 1)]
        found = found or [i for i in columns if self.names[i] and _key(self.names[i]) == _key(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{option} '{wanted}' fits columns {self.describe(*found)}. Give the position.")
        hint = suggestion(wanted, self.names) if any(self.names) else " There is no header, so give a position."
        raise InputError(f"{option} '{wanted}' is not among the columns: {self.describe(*columns)}.{hint}")


def find_layout(sample: list[Row], spaced: bool, wanted: Sequence[str], notices: list[str]) -> Layout:
    """`spaced` says that spaces separate the cells; `wanted` helps to pick among rows of headings."""
    body = [cells for _, cells in sample if any(map(looks_numeric, cells))]
    if not body:
        raise InputError("It has no rows of numbers. Put x and y side by side, an example to a row.")
    width = mode(len(cells) for cells in reversed(body))
    columns = list(zip(*(cells for cells in body if len(cells) == width), strict=True))
    numeric = [i for i, column in enumerate(columns) if _mostly_numbers(column)]

    def is_heading(cells: list[str]) -> bool:
        tested = [cells[i] for i in numeric if i < len(cells)] if len(cells) == width else cells
        is_text = not all(map(is_missing, tested)) and not any(map(looks_numeric, tested))
        return is_text or cells == ["", *map(str, range(max(width - 1, 2)))]  # pandas' default header

    def is_clean(cells: list[str]) -> bool:
        filled = [cells[i] for i in numeric if i < len(cells) and not is_missing(cells[i])]
        return len(filled) >= min(2, len(numeric)) and all(map(looks_numeric, filled)) and not is_heading(cells)

    # A flawed row between the last heading and the first clean row is data, and is reported as such.
    clean = next((i for i, (_, cells) in enumerate(sample) if is_clean(cells)), len(sample) - 1)
    start = max((i + 1 for i in range(clean) if _is_title(sample[i][1]) or is_heading(sample[i][1])), default=0)
    above = [(number, _names(cells, width, spaced)) for number, cells in sample[:start]]
    keys = set(map(_key, wanted))

    def merit(row: Row) -> tuple[int, int, int]:
        number, names = row
        empty_rows_below = sample[start][0] - number - sum(other >= number for other, _ in above)
        return len(keys.intersection(map(_key, names))), len(set(names[:width]) - {""}), -empty_rows_below

    headings = [row for row in above if len(row[1]) >= width or (row[1] and row[0] + 1 == sample[start][0])]
    header, names = max(headings, key=merit, default=(0, [""] * width))
    if len(names) == width - 1 and any(columns[-1]) and (0 not in numeric or _counts_up(columns[0])):
        names = ["", *names]  # R writes no heading above its row names.
    if skipped := [str(number) for number, _ in above if number != header]:
        notices.append(f"Skipped text above the data, in row{'s' * (len(skipped) > 1)} {', '.join(skipped)}.")
    if not header and sum(bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in sample[start][1]) == len(numeric):
        notices.append(f"Read row {sample[start][0]} as data. If it is a header, put a word in each name.")
    usable = [i for i in numeric if i < len(names)]
    measured = [i for i in usable if not _INDEX_NAME.fullmatch(_key(names[i])) or (i > 0 and not names[i])]
    usable = measured if header and len(measured) > 1 else usable
    return Layout(names, usable, sample[start][0])


def _mostly_numbers(column: Sequence[str]) -> bool:
    return 2 * sum(map(looks_numeric, column)) >= max(1, sum(not is_missing(cell) for cell in column))


def _counts_up(column: Sequence[str]) -> bool:
    return all(cell == str(count) for count, cell in enumerate(column, 1))


def _is_title(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return len(filled) == 1 and not looks_numeric(filled[0])


def _names(cells: list[str], width: int, spaced: bool) -> list[str]:
    """The labels in a row of headings; none if it is a title or a rule."""
    if spaced and len(cells) > width:
        cells = cells[1:] if cells[0] == "#" and len(cells) == width + 1 else []  # numpy writes '# x y'.
    if not "".join(cells[1:]).strip("-–—=_+:|*~#. "):
        return []
    shown = ("".join(c for c in cell if c.isspace() or unicodedata.category(c)[0] != "C") for cell in cells)
    return [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in shown]


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split()).lstrip("#")
