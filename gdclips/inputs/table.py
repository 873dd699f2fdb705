"""The user's table as a dataset: the reader behind --data, --x and --y."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from gdclips.inputs.cells import SAMPLE_ROWS, Row, read_rows
from gdclips.inputs.errors import InputError, suggestion
from gdclips.inputs.headings import find_header
from gdclips.inputs.labels import as_labels, kinds
from gdclips.inputs.numerals import leading_numbers, without_unit
from gdmath.data import Dataset
from gdmath.objective import Array

# A squared gradient holds fourth powers of the data, and those must fit in a float too.
MAX_MAGNITUDE = 1e50
_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|mean|average|合计|总计|平均值?)[:：]?")
_INDEX = re.compile(r"unnamed:\d+|index|idx|id|no\.?|nr\.?|row|rownames|obs|序号|编号")


def read_table(
    path: Path,
    x: Sequence[str] = (),
    y: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    labelled: bool = False,
) -> tuple[Dataset, list[str]]:
    """The columns named by header or 1-based position, and notices for the user.

    If it is `labelled`, y holds two labels of any kind.
    """
    notices: list[str] = []
    try:
        rows, separator, guess = read_rows(path, encoding, notices)
        rows = (row for row in rows if any(row[1]))
        sample = list(islice(rows, SAMPLE_ROWS))
        names, numeric, start = find_header(sample, separator, header, notices)
        if guess:
            notices.append(f"Read as {guess}, with the headers {', '.join(names)}. If wrong, give --encoding.")
        chosen = _choose_labelled(names, numeric, x, y, sample[start:]) if labelled else _choose(names, numeric, x, y)
        numbers, columns = _gather(chain(sample[start:], rows), len(names), chosen, separator, notices)
        labels = [_listed(names, [i]) for i in chosen]
        if labelled:
            targets, classes = as_labels(columns[-1], labels[-1])
            parsed = np.column_stack([_parse(columns[:-1], numbers, labels, separator), targets])
        else:
            classes = Dataset.classes
            parsed = _parse(columns, numbers, labels, separator)
        values = _complete_rows(parsed, numbers, labels, notices)
        if labelled and not np.ptp(values[:, -1]):
            raise InputError(
                f"Only one label is left in column {labels[-1]}, once rows with a missing value are dropped."
            )
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    defaults = ["x"] if len(chosen) == 2 else [f"x{i}" for i in range(1, len(chosen))]
    *x_names, y_name = (names[i] or name for i, name in zip(chosen, [*defaults, "y"], strict=True))
    return Dataset(values[:, :-1], values[:, -1], tuple(x_names), y_name, classes=classes), notices


def _listed(names: list[str], columns: Iterable[int]) -> str:
    return ", ".join(f"{i + 1} '{names[i]}'" if names[i] else str(i + 1) for i in columns) or "none"


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split()).lstrip("#")


def _find(names: list[str], wanted: str, option: str) -> int:
    found = [i for i, name in enumerate(names) if wanted and name == wanted]
    found = found or [i for i in range(len(names)) if wanted.strip() == str(i + 1)]
    found = found or [i for i, name in enumerate(names) if name and _key(name) == _key(wanted)]
    if len(found) > 1:
        raise InputError(f"{option} '{wanted}' fits columns {_listed(names, found)}. Give the position.")
    if not found:
        hint = suggestion(wanted, names) if any(names) else " There is no header, so give a position."
        raise InputError(f"{option} '{wanted}' is not among the columns: {_listed(names, range(len(names)))}.{hint}")
    return found[0]


def _choose(names: list[str], numeric: list[int], x: Sequence[str], y: str | None) -> list[int]:
    """The feature columns, then the target column."""
    features = [_find(names, each, "--x") for each in x]
    target = [] if y is None else [_find(names, y, "--y")]
    given = features + target
    _refuse_repeats(names, given)
    needed = [features, target].count([])
    measured = _measured(names, numeric)
    usable = measured if len(measured) > 1 else numeric
    # In a table of two columns, reading on names the very cell that is wrong.
    spare = [i for i in ([0, 1] if len(names) == 2 else usable) if i not in given]
    if needed and len(spare) > needed:
        raise InputError(f"Choose with --x and --y among the columns of numbers: {_listed(names, usable)}.")
    if len(spare) < needed:
        raise InputError(f"It has too few columns of numbers ({_listed(names, usable)}). --x and --y each need one.")
    return (features or spare[:1]) + (target or spare[-1:])


def _choose_labelled(
    names: list[str], numeric: list[int], x: Sequence[str], y: str | None, sample: list[Row]
) -> list[int]:
    """By default the labels are in the one column that has two values, and the features are one or two others."""
    features = [_find(names, each, "--x") for each in x]
    counts = {i: len(kinds([cells[i] for _, cells in sample if i < len(cells)])) for i in range(len(names))}
    others = [i for i, count in counts.items() if count and i not in features] or [len(names) - 1]
    two_valued = [i for i in others if counts[i] == 2] or [i for i in others if counts[i] == 1]
    if y is None and len(two_valued) > 1 and others[-1] not in two_valued:
        raise InputError(
            f"Choose the labels with --y, among the columns with two values: {_listed(names, two_valued)}."
        )
    target = (two_valued or others)[-1] if y is None else _find(names, y, "--y")
    _refuse_repeats(names, [*features, target])
    spare = [i for i in _measured(names, numeric) if i != target]
    if not features and len(spare) not in (1, 2):
        raise InputError(f"Choose one or two columns of numbers with --x. It has: {_listed(names, spare)}.")
    return [*(features or spare), target]


def _refuse_repeats(names: list[str], chosen: list[int]) -> None:
    if twice := [i for i in chosen if chosen.count(i) > 1]:
        raise InputError(f"Column {_listed(names, twice[:1])} is chosen twice. Give --x and --y different columns.")


def _measured(names: list[str], numeric: list[int]) -> list[int]:
    """Not those that only number the rows."""

    def is_an_index(column: int) -> bool:
        is_unnamed_first = column == 0 and not names[0] and any(names)
        return is_unnamed_first or bool(_INDEX.fullmatch(_key(names[column])))

    return [i for i in numeric if not is_an_index(i)]


def _gather(
    rows: Iterable[Row], width: int, chosen: list[int], separator: str, notices: list[str]
) -> tuple[list[int], list[list[str]]]:
    """The numbers of the data rows, and their cells in each chosen column."""
    numbers: list[int] = []
    kept: list[str] = []
    summaries: dict[str, int] = {}
    for number, cells in rows:
        # Between spaces, a short row does not show which of its cells is absent.
        if len(cells) != width and (any(cells[width:]) or separator.startswith(" ")):
            advice = "Name every column, quote cells that hold the separator, write NA for a missing value."
            noun = "cells" if len(cells) > 1 else "cell"
            raise InputError(f"Row {number} has {len(cells)} {noun}, not {width}. {advice}")
        label = next(filter(None, cells))
        if _SUMMARY.fullmatch(label):
            summaries.setdefault(label, number)
        numbers.append(number)
        kept += [cells[i] if i < len(cells) else "" for i in chosen]
    # A label that also occurs higher up, such as a rating of 'Average', marks an ordinary row.
    while numbers and numbers[-1] in summaries.values():
        notices.append(f"Skipped row {numbers.pop()}, a summary below the data.")
    return numbers, [kept[i :: len(chosen)][: len(numbers)] for i in range(len(chosen))]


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
        if label != labels[-1] and not np.ptp(column):
            raise InputError(f"Column {label} is {column[0]:g} in every row. Give --x a column that varies.")
    return kept
