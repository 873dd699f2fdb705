"""What the top of a table shows: its header, its columns of numbers and where the data starts."""

import re
import unicodedata
from statistics import mode

from gdclips.inputs.cells import Row
from gdclips.inputs.errors import InputError
from gdclips.inputs.numerals import filled, leading_numbers, looks_numeric
from gdclips.inputs.text import shortened

LONGEST_NAME = 200


def find_header(
    sample: list[Row], separator: str, has_header: bool | None, notices: list[str]
) -> tuple[list[str], list[int], int]:
    """The columns' names (empty where there are none), those that hold numbers, and the count of rows above them."""
    body = [cells for _, cells in sample if any(map(looks_numeric, cells))]
    if not body:
        raise InputError("It has no rows of numbers. Put the values side by side, with a row for each example or step.")
    if has_header is None:
        _refuse_sideways([cells for _, cells in sample if len(cells) > 1])
    widths = [len(cells) for cells in body]
    is_regular = any(widths[n:] == widths[:-n] and len(widths) >= 2 * n for n in (2, 3, 4))
    if is_regular and len(set(widths)) > 1 and all(looks_numeric(cell) for cells in body for cell in cells):
        raise InputError("Its examples seem to be wrapped over several lines. Put each on a single line.")
    width = mode(reversed(widths))
    columns = list(zip(*(cells for cells in body if len(cells) == width), strict=True))
    numeric = [i for i, each in enumerate(columns) if 2 * sum(map(looks_numeric, each)) >= max(1, len(filled(each)))]

    # The data starts after the last row of text that is above the first whole row of numbers.
    values = [filled([cells[i] for i in numeric] if len(cells) == width else cells) for _, cells in sample]
    counts = [sum(map(looks_numeric, each)) for each in values]
    whole = next((i for i, n in enumerate(counts) if n == len(values[i]) >= min(2, len(numeric))), len(sample) - 1)
    texts = [i for i in range(whole) if not counts[i] and filled(sample[i][1])]
    start = max(texts, default=-1) + 1

    # The header is the fullest row of names. Of equals, such as names above units, it is the first of the last block.
    rows = {i: _names(sample[i][1], width, separator, sample[i][0] + 1 == sample[start][0]) for i in texts}
    header = max(rows, key=lambda i: (len({*rows[i][:width]} - {""}), sample[i][0] - i), default=-1)
    names = [] if has_header is False else rows.get(header, [])
    first = sample[start][1]
    only_numbers_the_columns = first == ["", *map(str, range(width - 1))]  # As pandas heads columns without names.
    if not names and (has_header or (has_header is None and only_numbers_the_columns)):
        names = _names(first, width, separator, is_just_above=True)
        header = start
        start += 1
    elif not names and has_header is None:
        _refuse_doubt(sample, start, numeric, separator)
    if len(names) == width - 1 and any(columns[-1]) and (0 not in numeric or columns[0][:2] == ("1", "2")):
        names = ["", *names]  # R writes no heading above its row names.
    if skipped := [str(sample[i][0]) for i in range(start) if i != header or not names]:
        noun = "rows" if len(skipped) > 1 else "row"
        notices.append(f"Skipped text above the data, in {noun} {', '.join(skipped)}.")
    names = names or [""] * width
    return names, [i for i in numeric if i < len(names)], start


def _refuse_sideways(rows: list[list[str]]) -> None:
    """Each row is a name and then its values, and there are more values than names."""
    if len(rows) < 2 or len(rows[0]) < len(rows) + 2 or any(looks_numeric(cells[0]) for cells in rows):
        return
    values = filled(rows[0][1:])
    if len(values) > 2 and all(map(looks_numeric, values)):
        names = ", ".join(f"'{shortened(cells[0], 20)}'" for cells in rows[:3])
        raise InputError(
            f"It seems to lie on its side, with {names} as rows. Transpose it, so that each example is a row. "
            "If each is one already, give --header yes or --header no."
        )


def _refuse_doubt(sample: list[Row], start: int, numeric: list[int], separator: str) -> None:
    """For a table that seems to have no header."""
    number = sample[start][0]
    rows = [cells for _, cells in sample[start:]]
    is_under_one_name = start and sample[start - 1] == (number - 1, sample[start - 1][1][:1])
    are_decimals = numeric[1:] and all(re.fullmatch(r"[-−]?\d+(,\d+)?", separator.join(cells)) for cells in rows)
    if is_under_one_name and are_decimals:
        raise InputError("Its header names one column, so the commas seem to be decimal marks. If not: --header no")
    odd = [_stands_out(filled([cells[i] for cells in rows if i < len(cells)]) or [""]) for i in numeric]
    is_partly_text = len(numeric) > 2 and not all(map(looks_numeric, filled([rows[0][i] for i in numeric[:1]])))
    if len(numeric) > 1 and (all(odd) or is_partly_text):
        raise InputError(f"Row {number} ({', '.join(rows[0])}) is unlike the rest. Give --header yes or --header no.")


def _stands_out(column: list[str]) -> bool:
    """Is the first cell a year above other numbers, a whole number above fractions, or far outside their range?"""
    first, *rest = max((leading_numbers(column, mark) for mark in ".,"), key=len) or [0]
    is_far = len(rest) > 1 and max(min(rest) - first, first - max(rest)) > 3 * (max(rest) - min(rest))
    is_year = bool(re.fullmatch(r"(19|20)\d\d", column[0])) and not any(1800 < value < 2200 for value in rest)
    is_alone_whole = len(rest) > 2 and column[0].isdigit() and not any(map(str.isdigit, column[1:]))
    return is_far or is_year or is_alone_whole


def _names(cells: list[str], width: int, separator: str, is_just_above: bool) -> list[str]:
    """The labels in a row of text, after an opening such as '#' or 'Values:'. None in a title, sentence or rule."""
    if len(cells) == width + 1 and cells[0].endswith(("#", ":")):
        cells = cells[1:]
    if len(cells) < width and not is_just_above:
        return []
    if len(cells) > width and separator.startswith(" "):
        return []
    names = [_cleaned(cell) for cell in cells]
    return names if "".join(names[1:]).strip("-–—=_+:|*~#. ") else []


def _cleaned(cell: str) -> str:
    """Without control characters, and with single spaces."""
    shown = "".join(
        each
        for each in shortened(cell, LONGEST_NAME)
        if each.isspace() or not unicodedata.category(each).startswith("C")
    )
    return unicodedata.normalize("NFC", " ".join(shown.split()))
