"""From a log's file to named columns of numbers. In a column, NaN is a gap, and infinity a value that is not finite."""

import io
import json
import math
import re
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.inputs.cells import SAMPLE_ROWS, Row, contents_of, is_a_workbook, lines_of, refuse_more, rows_of
from gdclips.inputs.errors import InputError
from gdclips.inputs.headings import find_header
from gdclips.inputs.logs.names import Role, role_of
from gdclips.inputs.numerals import leading_numbers
from gdmath.objective import Array

MAX_BYTES = 200_000_000
MAX_ROWS = 2_000_000
MAX_VALUES = 12_000_000
MAX_DOCUMENT_BYTES = 60_000_000
"""Of JSON that is not in lines, which is read whole."""
MOST_PARAMETERS = 51
_AT_ONCE = 20_000

Columns = dict[str, Array]
"""A column without a name goes by its position, such as '2'."""
Wanted = Callable[[str], bool]

_NUMBER = r"[-+−]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:nan|inf(?:inity)?)\b)"
_WRAPPER = r"(?:(?:tensor|array|np\.float\d+)\()?"
_PRINTED = re.compile(
    r"((?i:(?:train|val|test|eval)\w*+ )?+[^\W\d][\w/.]*+(?:\[\d+\])?+)['\"]?+(?:\s*+[:=：#]|\s(?:is\b)?+)\s*+"
    rf"{_WRAPPER}(\[[^\]/]*+\]|\[?+{_NUMBER})"
)
_AFTER_A_STEP = re.compile(r"(?i)(cost|loss) (?:after|at|in|for) (iteration|epoch|step) (\d+)")


def read_columns(path: Path, is_wanted: Wanted, encoding: str | None, notices: list[str]) -> tuple[Columns, list[str]]:
    """Those that are wanted, and the names of all."""
    if "tfevents" in path.name:
        raise InputError("It is TensorBoard's own file. In TensorBoard, download the loss's chart as CSV.")
    raw = contents_of(path, MAX_BYTES)
    if raw.startswith(b"\x93NUMPY") or path.suffix.lower() == ".npz":
        return _chosen(_of_numpy(raw), is_wanted)
    if not is_a_workbook(raw):
        lines, _ = lines_of(raw, encoding, MAX_ROWS)
        sample = list(islice(filter(str.strip, lines), SAMPLE_ROWS))
        lines.seek(0)
        if sample and _is_json(sample[0]) and len(sample) > 1:
            return _of_records(_json_lines(lines, notices), is_wanted)
        if sum(map(_prints_a_loss, sample)) > 1 and not sample[0].strip().endswith(("{", "[")):
            return _of_records(map(_printed, lines), is_wanted)
        if sample and sample[0].lstrip().startswith(("{", "[")):
            refuse_more(len(raw), MAX_DOCUMENT_BYTES, "bytes in one JSON value")
            return _of_json(lines.read(), is_wanted)
        if sample and all(line.lstrip().startswith(("tensor(", "np.float")) for line in sample):
            return _chosen({"": [each for line in lines for each in _numbers_in(line)[:1]]}, is_wanted)
    rows, separator, _ = rows_of(raw, encoding, notices, MAX_ROWS)
    return _of_a_table((row for row in rows if any(row[1])), separator, is_wanted, notices)


def _chosen(arrays: Mapping[str, Any], is_wanted: Wanted) -> tuple[Columns, list[str]]:
    """An array of several columns gives w[0], w[1] and so on."""
    found = {}
    for name, values in arrays.items():
        try:
            table = np.asarray(values, float)
        except (ValueError, TypeError):
            continue
        if not table.ndim or not table.size:
            continue
        table = table.reshape(len(table), -1)
        if not name and table.shape[1] > max(len(table), 1 + MOST_PARAMETERS * (len(table) > 1)):
            table = table.T
        refuse_more(len(table), MAX_ROWS, "rows")
        for index, column in enumerate(table.T[: MOST_PARAMETERS + 3]):
            found[str(index + 1) if not name else name if table.shape[1] == 1 else f"{name}[{index}]"] = column
    kept = {name: column for name, column in found.items() if is_wanted(name)}
    length = max(map(len, kept.values()), default=0)
    padded = {name: np.pad(each, (0, length - len(each)), constant_values=np.nan) for name, each in kept.items()}
    return padded, list(found)


def _of_numpy(raw: bytes) -> Mapping[str, Any]:
    try:
        loaded = np.load(io.BytesIO(raw), allow_pickle=False)
        if isinstance(loaded, np.ndarray):
            return {name: loaded[name] for name in loaded.dtype.names} if loaded.dtype.names else {"": loaded}
        refuse_more(sum(each.file_size for each in loaded.zip.filelist), MAX_BYTES, "bytes")
        return {re.sub(r"^arr_0$", "", name): loaded[name] for name in loaded.files}
    except InputError:
        raise
    except Exception:  # A damaged file can fail in many ways.
        raise InputError("It is damaged, or holds Python objects, which are not safe to load. Save numbers.") from None


def _is_json(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict | list)
    except (ValueError, RecursionError):
        return False


def _json_lines(lines: Iterable[str], notices: list[str]) -> Iterator[Iterable[tuple[str, Any]]]:
    skipped = []
    for number, line in enumerate(lines, 1):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            skipped += [number] * bool(line.strip())
            continue
        yield _fields(record)
    if skipped:
        notices.append(f"Skipped {len(skipped):,} of its lines, which are not JSON (first: line {skipped[0]}).")


def _fields(record: Any) -> Iterable[tuple[str, Any]]:
    if isinstance(record, dict):
        return record.items()
    return ((str(place), each) for place, each in enumerate(record if isinstance(record, list) else [record], 1))


def _of_json(text: str, is_wanted: Wanted) -> tuple[Columns, list[str]]:
    """A list of losses, of rows or of records; or a dictionary of lists. Python's nan and inf are understood."""
    try:
        document = json.loads(re.sub(r"\binf\b", "Infinity", re.sub(r"\bnan\b", "NaN", text.replace("'", '"'))))
    except (ValueError, RecursionError):
        if re.fullmatch(rf"(?:[\s,\[\])]|{_WRAPPER}{_NUMBER})*+", text) and text.count("[") == 1:
            return _chosen({"": _numbers_in(text)}, is_wanted)  # As numpy prints it.
        raise InputError("It begins as JSON does, but is not JSON.") from None
    if isinstance(document, dict):
        document = document.get("log_history") or document.get("history") or document
    if isinstance(document, dict):
        return _chosen(document, is_wanted)
    if document and isinstance(document[0], list) and len(document[0]) == 3 and np.all(_is_a_time(document[0][0])):
        return _chosen({"step": [row[1] for row in document], "value": [row[2] for row in document]}, is_wanted)
    return _of_records(map(_fields, document), is_wanted)


def _is_a_time(value: object) -> bool:
    """TensorBoard's rows begin with the seconds since 1970."""
    return isinstance(value, float) and 1e9 < value < 5e9


def _printed(line: str) -> list[tuple[str, Any]]:
    if "ETA" in line:  # A progress bar, which is printed again when it is done.
        return []
    if " a" in line or " in " in line or " for " in line:
        line = _AFTER_A_STEP.sub(r"\2 \3 \1", line)
    return _PRINTED.findall(line)


def _prints_a_loss(line: str) -> bool:
    return any(role_of(name) in (Role.LOSS, Role.HELD_OUT) for name, _ in _printed(line[:2000]))


def _numbers_in(text: str) -> list[float]:
    return [float(each.replace("−", "-")) for each in re.findall(rf"(?<![\w.]){_NUMBER}", text)]


def _of_records(records: Iterable[Iterable[tuple[str, Any]]], is_wanted: Wanted) -> tuple[Columns, list[str]]:
    columns: dict[str, array[float] | None] = {}
    row = values = 0

    def put(name: str, value: Any) -> None:
        nonlocal values
        try:
            number = float(value)
        except (ValueError, TypeError, OverflowError):
            value = _numbers_in(value) if isinstance(value, str) else value
            if isinstance(value, dict):
                for key, each in value.items():
                    put(
                        key if role_of(name) in (None, Role.WEIGHT) and not _is_a_split(name) else f"{name} {key}", each
                    )
            elif isinstance(value, list):
                for index, each in enumerate(value[: MOST_PARAMETERS + 1]):
                    put(f"{name}[{index}]" if len(value) > 1 else name, each)
            return
        if name not in columns and len(columns) < 1000:
            columns[name] = array("d") if is_wanted(name) else None
        column = columns.get(name)
        if column is None or len(column) > row:
            return
        values += row + 1 - len(column)
        if values > MAX_VALUES:
            refuse_more(values, MAX_VALUES, "values")
        if len(column) < row:
            column.extend([math.nan] * (row - len(column)))
        column.append(number if number == number else math.inf)

    for record in records:
        before = values
        for name, value in record:
            put(name, value)
        row += values > before
    kept = {name: np.frombuffer(column) for name, column in columns.items() if column}
    return _chosen(kept, is_wanted)[0], list(columns)


def _is_a_split(name: str) -> bool:
    return role_of(f"{name} loss") is Role.HELD_OUT


def _of_a_table(
    rows: Iterator[Row], separator: str, is_wanted: Wanted, notices: list[str]
) -> tuple[Columns, list[str]]:
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise InputError("It is empty.")
    if len(sample) == 1 and len(values := leading_numbers(sample[0][1], ".")) == len(sample[0][1]):
        return _chosen({"": values}, is_wanted)
    headers, start = _header(sample, separator, notices)
    # pandas leaves its index without a name.
    names = [name or ("index" if any(headers) and not place else str(place + 1)) for place, name in enumerate(headers)]
    places = {name: place for place, name in enumerate(names) if is_wanted(name)}

    parts: dict[str, list[Array]] = {name: [] for name in places}
    body, count = chain(sample[start:], rows), 0
    while chunk := list(islice(body, _AT_ONCE)):
        if len(chunk[-1][1]) < len(names) and len(chunk) < _AT_ONCE:
            chunk.pop()  # It was still being written.
        chunk = [row for row in chunk if row[1] != headers]  # An appended run repeats the header.
        count += len(chunk)
        refuse_more(count * len(places), MAX_VALUES, "values")
        for name, place in places.items():
            parts[name].append(_parsed(chunk, place, name, separator))
    return _chosen({name: np.concatenate(each) for name, each in parts.items() if each}, is_wanted)[0], names


def _header(sample: list[Row], separator: str, notices: list[str]) -> tuple[list[str], int]:
    first = sample[0][1]
    counted = [*map(str, range(len(first)))]
    if first in (counted, ["", *counted[:-1]]):  # As pandas heads columns without names.
        return [""] * len(first), 1
    if all(len(cells) == 1 for _, cells in sample[-20:]):
        start = next((n for n, (_, cells) in enumerate(sample) if re.match(_NUMBER, cells[0])), len(sample))
        return [sample[start - 1][1][0] if start else ""], start
    has_words = any(re.search(r"[^\W\deE]", cell) for cell in first if not re.fullmatch(_NUMBER, cell))
    names, _, start = find_header(sample, separator, None if has_words else False, notices)
    return names, start


def _parsed(chunk: list[Row], place: int, name: str, separator: str) -> Array:
    cells = [row[place] if place < len(row) else "" for _, row in chunk]
    try:
        values = np.array([cell or "nan" for cell in cells], float)
    except ValueError:
        if any(cell.startswith(("[", "tensor(", "array(")) for cell in cells):
            lists = [_numbers_in(cell)[: MOST_PARAMETERS + 1] for cell in cells]
            width = max(map(len, lists))
            return np.array([each + [math.nan] * (width - len(each)) for each in lists])
        plain = ["nan" if re.fullmatch(r"(?i)[-+]?inf(inity)?|#num!", cell) else cell for cell in cells]
        read = max((leading_numbers(plain, mark) for mark in (",." if separator == ";" else ".,")), key=len)
        if len(read) < len(cells):
            number, cell = chunk[len(read)][0], cells[len(read)]
            raise InputError(f"Row {number}, column '{name}': {cell[:60]!r} is not a number.") from None
        cells, values = plain, np.array(read)
    gaps = np.flatnonzero(np.isnan(values))
    values[[row for row in gaps.tolist() if cells[row].lower() in ("nan", "-nan")]] = np.inf
    return values[:, None]
