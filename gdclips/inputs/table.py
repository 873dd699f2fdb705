"""The user's table as a dataset: the reader behind --data, --x and --y."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from gdclips.inputs.cells import MAX_BYTES, MAX_ROWS, MAX_WORKBOOK_BYTES, SAMPLE_ROWS, Row, read_rows
from gdclips.inputs.errors import InputError
from gdclips.inputs.layout import Layout, find_layout
from gdclips.inputs.numerals import leading_numbers
from gdmath.data import Dataset
from gdmath.objective import Array

__all__ = ["MAX_BYTES", "MAX_MAGNITUDE", "MAX_ROWS", "MAX_WORKBOOK_BYTES", "MIN_MAGNITUDE", "read_table"]

# A squared gradient holds fourth powers of the data, and those must fit in a float too.
MAX_MAGNITUDE = 1e50
MIN_MAGNITUDE = 1e-50

_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|mean|average|合计|总计|平均值?)[:：]?")


def read_table(path: Path, x: Sequence[str] = (), y: str | None = None) -> tuple[Dataset, list[str]]:
    """The columns named by header or 1-based position, and notices for the user."""
    notices: list[str] = []
    try:
        rows, separator = read_rows(path, notices)
        spaced = separator.startswith(" ")
        sample = list(islice(rows, SAMPLE_ROWS))
        layout = find_layout(sample, spaced, [*x, y] if y else x, notices)
        chosen = _choose(layout, x, y)
        numbers, cells = _gather(chain(sample, rows), layout, chosen, spaced, notices)
        columns = [layout.describe(i) for i in chosen]
        values = _complete_rows(_parse(cells, numbers, columns, separator), numbers, notices)
        _check_fit_exists(values, columns)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    defaults = ["x"] if len(chosen) == 2 else [f"x{i}" for i in range(1, len(chosen))]
    *x_names, y_name = (layout.names[i] or name for i, name in zip(chosen, [*defaults, "y"], strict=True))
    return Dataset(values[:, :-1], values[:, -1], tuple(x_names), y_name), notices


def _choose(layout: Layout, x: Sequence[str], y: str | None) -> list[int]:
    """The feature columns, then the target column."""
    features = [layout.find(each, "--x") for each in x]
    target = [] if y is None else [layout.find(y, "--y")]
    given = features + target
    if twice := [i for i in given if given.count(i) > 1]:
        raise InputError(f"Column {layout.describe(twice[0])} is chosen twice. Give --x and --y different columns.")
    if features and target:
        return given
    # In a table of two columns, reading on names the very cell that is wrong.
    spare = [i for i in ([0, 1] if len(layout.names) == 2 else layout.usable) if i not in given]
    needed = (not features) + (not target)
    listed = layout.describe(*layout.usable) or "none"
    if len(spare) > needed:
        raise InputError(f"Choose with --x and --y, by name or position, among the columns of numbers: {listed}.")
    if len(spare) < needed:
        raise InputError(f"It has too few columns of numbers ({listed}). Both --x and --y need one, without units.")
    return (features or spare[:1]) + (target or spare[-1:])


def _gather(
    rows: Iterable[Row], layout: Layout, chosen: list[int], spaced: bool, notices: list[str]
) -> tuple[list[int], list[str]]:
    """The numbers of the data rows, and their chosen cells row after row."""
    width = len(layout.names)
    numbers: list[int] = []
    kept: list[str] = []
    summaries: dict[str, int] = {}
    for number, cells in rows:
        if number < layout.first_row:
            continue
        if len(cells) != width:
            # Between spaces, a short row does not show which of its cells is absent.
            if any(cells[width:]) or spaced:
                raise InputError(
                    f"Row {number} has {len(cells)} cell{'s' * (len(cells) > 1)}, not {width}. "
                    "Name every column, quote cells that hold the separator, write NA for a missing value."
                )
            cells += [""] * width
        if _SUMMARY.fullmatch(label := next(filter(None, cells))):
            summaries.setdefault(label, number)
        numbers.append(number)
        kept += [cells[i] for i in chosen]
    # A label that also occurs higher up, such as a rating of 'Average', marks an ordinary row.
    while numbers and numbers[-1] in summaries.values():
        notices.append(f"Skipped row {numbers.pop()}, a summary below the data.")
    return numbers, kept[: len(numbers) * len(chosen)]


def _parse(cells: list[str], numbers: list[int], columns: list[str], separator: str) -> Array:
    """The cells' values, under the one decimal mark that reads them all."""

    def refusal(index: int, reason: str) -> InputError:
        row, column = divmod(index, len(columns))
        return InputError(f"Row {numbers[row]}, column {columns[column]}: {cells[index][:40]!r} {reason}")

    usual, other = ",." if separator == ";" else ".,"
    values = np.array(leading_numbers(cells, usual))
    index = next((i for i, cell in enumerate(cells) if other in cell and cell != other), None)
    if index is not None:
        rival = np.array(leading_numbers(cells, other))
        if len(values) == len(rival) == len(cells):
            raise refusal(
                index,
                f"could be {rival[index]:g} or {values[index]:g}. "
                "Save the table as xlsx, or as CSV with decimal points and no thousands separators.",
            )
        values = max(values, rival, key=len)
    if len(values) < len(cells):
        raise refusal(
            len(values), "is not a number. Write plain numbers, all with one decimal mark, or NA for a missing value."
        )
    if (huge := np.flatnonzero(abs(values) > MAX_MAGNITUDE)).size:
        raise refusal(int(huge[0]), f"is past the limit of ±{MAX_MAGNITUDE:g}. Use a larger unit.")
    return values.reshape(-1, len(columns))


def _complete_rows(values: Array, numbers: list[int], notices: list[str]) -> Array:
    incomplete = np.isnan(values).any(axis=1)
    dropped = int(incomplete.sum())
    if len(values) - dropped < 2:
        raise InputError(
            f"A line needs at least two rows with both x and y, and it has {len(values) - dropped}"
            + (f" ({dropped:,} more with a missing value)" if dropped else "")
            + ". Add rows, or choose other columns with --x and --y."
        )
    if dropped:
        first = numbers[incomplete.argmax()]
        notices.append(f"Dropped {dropped:,} of {len(values):,} rows for a missing value (first: row {first}).")
    return values[~incomplete]


def _check_fit_exists(values: Array, columns: list[str]) -> None:
    for column, name in zip(values.T, columns, strict=True):
        if 0 < abs(column).max() < MIN_MAGNITUDE:
            raise InputError(f"All of column {name} is below the limit of {MIN_MAGNITUDE:g}. Use a smaller unit.")
    for column, name in zip(values.T[:-1], columns[:-1], strict=True):
        if not np.ptp(column):
            raise InputError(
                f"Column {name} is {column[0]:g} in every row, so no slope fits better than another. "
                "Give --x a column that varies."
            )
