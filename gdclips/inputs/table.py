"""The user's table as a dataset: the reader behind --data, --x and --y."""

import math
import re
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from gdclips.inputs.cells import SAMPLE_ROWS, Row, read_rows
from gdclips.inputs.columns import Columns
from gdclips.inputs.dates import as_a_date, as_years, with_marks
from gdclips.inputs.errors import InputError
from gdclips.inputs.headings import find_header
from gdclips.inputs.labels import as_classes, as_labels, described, kinds
from gdclips.inputs.numerals import filled, leading_numbers, looks_numeric, without_unit
from gdmath.data import Dataset
from gdmath.objective import Array

# A squared gradient holds fourth powers of the data, and those must fit in a float too.
MAX_MAGNITUDE = 1e50
SUMMARY = re.compile(
    r"(?i)((grand|class|overall|sub)[ -]?)?(totals?|sum|mean|average|avg|合计|总计|小计|平均[值分]?)[.:：]?"
)
_STATISTIC = re.compile(
    r"(?i)(median|min(imum)?|max(imum)?|count|n|sd|st(d|andard)?\.? ?(dev\w*)?|var\w*|中位数|标准差)[.:：]?"
)
_MOST_ROWS_BELOW = 12

_Values = dict[int, Sequence[float] | Array]


def read_table(
    path: Path,
    x: Sequence[str] = (),
    y: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    labelled: bool = False,
    classes: Sequence[str] = (),
    like: Dataset | None = None,
    several: bool = False,
) -> tuple[Dataset, list[str]]:
    """The columns named by header or 1-based position, and notices for the user.

    If it is `labelled`, y holds two labels of any kind, or those two `classes` among others.
    With `several`, it holds up to ten, and some of the other columns may be constant.
    If it has a header, it is searched for the columns of the dataset that it is `like`.
    """
    notices: list[str] = []
    try:
        rows, separator, guess = read_rows(path, encoding, notices)
        rows = (row for row in rows if any(row[1]))
        sample = list(islice(rows, SAMPLE_ROWS))
        names, numeric, start = find_header(sample, separator, header, notices)
        if guess:
            notices.append(f"Read as {guess}, with the headers {', '.join(names)}. If wrong, give --encoding.")
        columns = Columns(names, numeric, sample[start:])
        if like and any(names):
            # Arrays, and tables without a header, have no names of their own to go by.
            is_unnamed = {"x", "y"} in ({*names}, {*like.x_names, like.y_name}) and like.y_name not in names
            x, y = ((), None) if is_unnamed and len(names) == 2 else (like.x_names, like.y_name)
        if several:
            chosen = columns.for_several_classes(x, y, notices)
        else:
            chosen = columns.for_a_classifier(x, y, classes, notices) if labelled else columns.for_a_fit(x, y, notices)
        numbers, cells = _gather(chain(sample[start:], rows), len(names), chosen, separator, notices)
        cells_of = dict(zip(chosen, cells, strict=True))
        if several:
            return _of_several_classes(columns, cells_of, numbers, separator, like, notices), notices
        return _dataset(columns, cells_of, numbers, separator, classes if labelled else None, notices), notices
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _dataset(
    columns: Columns,
    cells: dict[int, list[str]],
    numbers: list[int],
    separator: str,
    classes: Sequence[str] | None,
    notices: list[str],
) -> Dataset:
    """From the cells of the chosen columns, y last, in the rows with these `numbers`."""
    *features, target = chosen = list(cells)
    labels = {i: columns.listed([i]) for i in chosen}
    values: _Values = {}
    class_names = Dataset.classes
    if classes is not None:
        values[target], class_names = as_labels(cells[target], labels[target], classes, notices)
        # A row of a third class is not wanted, whatever else it holds.
        if classes:
            kept = np.flatnonzero(~np.isnan(values[target]))
            numbers, values[target] = [numbers[row] for row in kept], np.take(values[target], kept)
            cells = {i: [column[row] for row in kept] for i, column in cells.items()}
    elif columns.holds_dates(target):
        raise InputError(f"Column {labels[target]} holds dates, which only x can be. Choose with --x and --y.")
    elif target not in columns.numeric and filled(cells[target]):
        _refuse_words(cells[target], labels[target], "y must be a number; for two labels, see logistic_regression.")

    table = _table(columns, cells, values, numbers, separator, notices)
    for i, column in zip(features, table.T, strict=False):
        if not np.ptp(column):
            raise InputError(f"Column {labels[i]} is {column[0]:g} in every row. Give --x a column that varies.")
    if classes is not None and not np.ptp(table[:, -1]):
        raise _only_one_label(labels[target])
    return _named(table, columns, chosen, class_names)


def _of_several_classes(
    columns: Columns,
    cells: dict[int, list[str]],
    numbers: list[int],
    separator: str,
    like: Dataset | None,
    notices: list[str],
) -> Dataset:
    *_, target = chosen = list(cells)
    label = columns.listed([target])
    values, names = as_classes(cells[target], label, like.classes if like else ())
    table = _table(columns, cells, {target: values}, numbers, separator, notices)
    if not like:  # A whole class may have gone with the rows that were dropped.
        left, table[:, -1] = np.unique(table[:, -1], return_inverse=True)
        names = tuple(names[int(each)] for each in left)
    if len(names) < 2:
        raise _only_one_label(label)
    return _named(table, columns, chosen, names)


def _only_one_label(column: str) -> InputError:
    return InputError(f"Only one label is left in column {column}, once rows with a missing value are dropped.")


def _table(
    columns: Columns,
    cells: dict[int, list[str]],
    values: _Values,
    numbers: list[int],
    separator: str,
    notices: list[str],
) -> Array:
    """The complete rows, as numbers. `values` has the columns that were read already."""
    *features, _ = chosen = list(cells)
    labels = {i: columns.listed([i]) for i in chosen}
    for i in features:
        if columns.holds_dates(i):
            values[i] = _years([with_marks(cell, columns.names[i]) for cell in cells[i]], numbers, labels[i])
            first, last = (as_a_date(end(values[i])) for end in (np.nanmin, np.nanmax))
            notices.append(
                f"Read column {labels[i]} as dates from {first} to {last}. Its weight is a change in a year."
            )
        elif i not in columns.numeric and len(kinds(cells[i])) == 2:
            values[i], (zero, one) = as_labels(cells[i], labels[i])
            notices.append(f"In column {labels[i]}, '{zero}' counts as 0 and '{one}' as 1.")
        elif i not in columns.numeric and filled(cells[i]):
            _refuse_words(cells[i], labels[i], "An x needs numbers, dates, or just two words.")
    if rest := [i for i in chosen if i not in values]:
        parsed = _parse([cells[i] for i in rest], numbers, [labels[i] for i in rest], separator)
        values |= zip(rest, parsed.T, strict=True)

    return _complete_rows(np.column_stack([values[i] for i in chosen]), numbers, list(labels.values()), notices)


def _named(table: Array, columns: Columns, chosen: list[int], classes: tuple[str, ...]) -> Dataset:
    features = chosen[:-1]
    defaults = ["x"] if len(features) == 1 else [f"x{i}" for i in range(1, len(chosen))]
    *x_names, y_name = (columns.names[i] or name for i, name in zip(chosen, [*defaults, "y"], strict=True))
    dates = tuple(place for place, i in enumerate(features) if columns.holds_dates(i))
    return Dataset(table[:, :-1], table[:, -1], tuple(x_names), y_name, classes=classes, dates=dates)


def _refuse_words(cells: list[str], label: str, advice: str) -> None:
    """Cells such as '5 kg' are left for the reader of numbers, which names the row."""
    if not any(map(str.isdigit, filled(cells)[0])):
        raise InputError(f"Column {label} holds words, with {described(cells)}. {advice}")


def _years(cells: list[str], numbers: list[int], label: str) -> list[float]:
    years = as_years(cells)
    for number, cell in zip(numbers, cells, strict=True):
        if cell not in years and filled([cell]):
            raise InputError(f"Row {number}, column {label}: {cell[:60]!r} is not a date. Write it as 2021-01-31 is.")
    return [years.get(cell, math.nan) for cell in cells]


def _gather(
    rows: Iterable[Row], width: int, chosen: list[int], separator: str, notices: list[str]
) -> tuple[list[int], list[list[str]]]:
    """The numbers of the data rows, and their cells in each chosen column."""
    numbers: list[int] = []
    kept: list[str] = []
    summaries: dict[str, int] = {}
    last_rows: deque[Row] = deque(maxlen=_MOST_ROWS_BELOW)
    for number, cells in rows:
        # Between spaces, a short row does not show which of its cells is absent.
        if len(cells) != width and (any(cells[width:]) or separator.startswith(" ")):
            advice = "Name every column, quote cells that hold the separator, write NA for a missing value."
            noun = "cells" if len(cells) > 1 else "cell"
            raise InputError(f"Row {number} has {len(cells)} {noun}, not {width}. {advice}")
        for cell in cells:
            if cell[:1].isalpha() and SUMMARY.fullmatch(cell):
                summaries.setdefault(cell, number)
        numbers.append(number)
        last_rows.append((number, cells))
        kept += [cells[i] if i < len(cells) else "" for i in chosen]
    if below := _summaries_below(last_rows, set(summaries.values())):
        skipped = ", ".join(map(str, numbers[-below:]))
        notices.append(f"Skipped row{'s' * (below > 1)} {skipped}, a summary below the data.")
        del numbers[-below:]
    return numbers, [kept[i :: len(chosen)][: len(numbers)] for i in range(len(chosen))]


def _summaries_below(last_rows: Sequence[Row], summaries: set[int]) -> int:
    """How many rows at the end are totals, with any other statistics and notes among them.

    `summaries` are the rows in which such a label first occurs. One that recurs, as a rating may, is data.
    """
    count = 0
    for place, (number, cells) in enumerate(reversed(last_rows), 1):
        if number in summaries:
            count = place
        elif any(map(looks_numeric, cells)) and not any(map(_STATISTIC.fullmatch, cells)):
            break
    return count


def _parse(columns: list[list[str]], numbers: list[int], labels: list[str], separator: str) -> Array:
    """The cells' values, under the one decimal mark that reads them all."""
    bare, units = zip(*map(without_unit, columns), strict=True)
    cells = [cell for row in zip(*bare, strict=True) for cell in row]
    is_money = any(unit not in ("", "%") for unit in units)

    def refusal(index: int, reason: str) -> InputError:
        row, column = divmod(index, len(columns))
        return InputError(f"Row {numbers[row]}, column {labels[column]}: {columns[column][row][:60]!r} {reason}")

    usual, other = ",." if separator == ";" else ".,"
    values = leading_numbers(cells, usual)
    index = next((i for i, cell in enumerate(cells) if other in cell and cell != other), None)
    if index is not None:
        rival = leading_numbers(cells, other)
        if len(values) == len(rival) == len(cells) and not is_money:  # Money is not counted in thousandths.
            raise refusal(index, f"could be {rival[index]:g} or {values[index]:g}. Save without thousands separators.")
        values = max(values, rival, key=len)
    if len(values) < len(cells):
        raise refusal(len(values), "is not a number. Keep to one decimal mark and one unit, and write NA for none.")
    huge = np.flatnonzero(np.abs(values) > MAX_MAGNITUDE)
    if huge.size:
        raise refusal(int(huge[0]), f"is past the limit of ±{MAX_MAGNITUDE:g}. Use a larger unit.")
    return np.reshape(values, (-1, len(columns)))


def _complete_rows(values: Array, numbers: list[int], labels: list[str], notices: list[str]) -> Array:
    incomplete = np.isnan(values).any(axis=1)
    kept, dropped = values[~incomplete], int(incomplete.sum())
    if len(kept) < 2:
        more = f" ({dropped:,} more with a missing value)" if dropped else ""
        raise InputError(f"A fit needs at least two rows with both x and y, and it has {len(kept)}{more}.")
    if dropped:
        first = numbers[incomplete.argmax()]
        notices.append(f"Dropped {dropped:,} of {len(values):,} rows for a missing value (first: row {first}).")
    for column, label in zip(kept.T, labels, strict=True):
        if 0 < abs(column).max() < 1 / MAX_MAGNITUDE:
            raise InputError(f"All of column {label} is below the limit of {1 / MAX_MAGNITUDE:g}. Use a smaller unit.")
    return kept
