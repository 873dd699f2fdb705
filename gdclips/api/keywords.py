"""Python's values, as a course file would give them."""

import csv
import math
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.api.results import Clip
from gdclips.inputs.errors import InputError
from gdclips.inputs.files import PASSING
from gdclips.inputs.options import field_name
from gdclips.inputs.table import SUMMARY
from gdclips.recorder import Recorder


@contextmanager
def as_written(options: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Data in memory go through a file, so that they are read and checked as any table is."""
    given = {field_name(name): value for name, value in options.items() if value is not None}
    with tempfile.TemporaryDirectory(prefix=PASSING) as folder:
        paths = {name: Path(folder, f"{name}.csv") for name in ("data", "holdout")}
        implied: dict[str, Any] = {}
        for name, path in paths.items():
            if name == "holdout" and not hasattr(given.get(name), "__len__"):  # A share.
                continue
            if not isinstance(given.get(name, ""), str | PathLike):
                columns = _write_table(name, _with_its_index(given[name], options), path)
                implied = columns if name == "data" else implied
                given[name] = str(path)
        if not isinstance(given.get("log", ""), str | PathLike):
            paths["log"] = _write_log(given["log"], Path(folder, "log.npz"))
            given["log"] = str(paths["log"])
        try:
            yield implied | {name: _plain(name, value) for name, value in given.items()}
        except InputError as error:
            message = str(error)
            for name, path in paths.items():
                message = message.replace(str(path), name)
            raise InputError(message) from None


def _plain(name: str, value: Any) -> Any:
    if isinstance(value, Clip):
        return str(value.video.with_suffix(".json"))
    if isinstance(value, Mapping):
        raise InputError(f"{name} cannot be a dictionary. For timing, give the earlier result, or its record's path.")
    if isinstance(value, np.floating):
        return float(str(value))  # A float32's 0.1 is meant as 0.1.
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "__array__"):
        array = _array(name, value)
        return [_plain(name, each) for each in array] if array.ndim else _plain(name, array[()])
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(name, each) for each in value]
    if callable(value) and not hasattr(value, "free_symbols"):  # SymPy's expressions print as formulas.
        advice = " Write the formula as text, such as '(w - 3)**2', so that it can be shown." if name == "cost" else ""
        raise InputError(f"{name} cannot be a function.{advice}")
    return value if isinstance(value, int | float) else str(value)


def _array(name: str, value: Any) -> np.ndarray:
    """A tensor may be part of a gradient's graph, and what is masked is missing."""
    if hasattr(value, "detach"):
        value = value.detach().cpu()
    if np.ma.isMaskedArray(value):
        return np.where(np.ma.getmaskarray(value), "NA", value.data.astype(str))
    try:
        return np.asarray(value)
    except ValueError:
        raise InputError(f"{name} has rows of different lengths.") from None


def _with_its_index(data: Any, options: Mapping[str, Any]) -> Any:
    """A DataFrame's index becomes a column if it is asked for by name, or if it marks a row of totals."""
    if not hasattr(data, "reset_index") or not hasattr(data, "columns") or data.empty:
        return data
    wanted = {str(each) for name in "xy" for each in np.ravel(options.get(name) or ())}
    if wanted & set(data.index.names) - set(data.columns):
        return data.reset_index()
    labels = [str(each) for each in data.index]
    return data.assign(**{"": labels}) if any(map(SUMMARY.fullmatch, labels[-12:])) else data


def _write_table(name: str, data: Any, path: Path) -> dict[str, Any]:
    """Gives the options that say which columns are which, where the data have said so."""
    options: dict[str, Any] = {"header": "yes", "encoding": "utf-8"}
    if hasattr(data, "to_csv") and hasattr(data, "columns"):
        if data.empty:
            raise InputError(f"{name} has no rows.")
        flat = data.set_axis([*map(_heading, data.columns)], axis="columns")
        flat.to_csv(path, index=False, na_rep="NA", encoding="utf-8")
        return options
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise InputError(f"{name} needs a file's path, a DataFrame, or a pair of arrays (x, y).")
    indexes = [each.index for each in data if hasattr(each, "reindex")]
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
        raise InputError(f"In {name}, x and y have different indexes, so their rows may not match. Give one DataFrame.")
    x, y = (_array(name, each) for each in data)
    if x.ndim not in (1, 2) or y.shape not in ((len(x),), (len(x), 1)):
        raise InputError(f"{name} needs one y for each row of x, but their shapes are {x.shape} and {y.shape}.")
    if not x.size:
        raise InputError(f"{name} has no {'columns of x' if len(x) else 'rows'}.")
    columns, labels = x.reshape(len(x), -1).T, y.reshape(-1)
    x_names = _feature_names(data[0], len(columns))
    y_name = _heading(getattr(data[1], "name", None) or "y")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*x_names, y_name], *zip(*columns, labels, strict=True)])
    return options | {"x": x_names, "y": y_name}


def _write_log(log: Any, path: Path) -> Path:
    """A Recorder, a DataFrame, a dictionary of lists, Keras's History, or a list of losses, rows or dictionaries."""
    if isinstance(log, Recorder):
        return log.save(path.with_suffix(".npy"))
    log = getattr(log, "history", log)
    if hasattr(log, "reset_index"):  # Its index may be the steps.
        is_counted = log.index.name or (log.index.dtype.kind in "iu" and log.index.is_unique)
        columns = dict(log.items()) if hasattr(log, "columns") else {log.name or "loss": log}
        log = ({log.index.name or "": log.index} if is_counted else {}) | columns
        log = {_heading(name) or "index": column for name, column in log.items()}
    elif isinstance(log, Iterable) and not isinstance(log, Mapping) and not hasattr(log, "shape"):
        log = [*log]
        if log and all(isinstance(row, Mapping) for row in log):
            names = dict.fromkeys(name for row in log for name in row)
            log = {name: [row.get(name, math.nan) for row in log] for name in names}
    arrays = {str(name): _logged(each) for name, each in (log if isinstance(log, Mapping) else {"arr_0": log}).items()}
    numeric = {name: each for name, each in arrays.items() if each is not None}
    if not numeric:
        raise InputError("log needs a file's path, a Recorder, a DataFrame, or a list or an array of losses.")
    with zipfile.ZipFile(path, "w") as archive:
        for name, values in numeric.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, values)
    return path


def _logged(values: Any) -> np.ndarray | None:
    """None unless they are numbers."""
    if isinstance(values, list) and values and hasattr(values[0], "detach"):
        values = [_array("log", each) for each in values]
    try:
        found = _array("log", values).astype(float)
    except (TypeError, ValueError):
        return None
    return found if found.ndim and found.size else None


def _heading(name: object) -> str:
    """Under several header rows, a column has a name in each."""
    parts = map(str, name if isinstance(name, tuple) else [name])
    return " ".join(part for part in parts if "_level_" not in part).strip()


def _feature_names(x: Any, count: int) -> list[str]:
    """A DataFrame or a Series brings its own."""
    if hasattr(x, "columns"):
        return [*map(_heading, x.columns)]
    if count == 1:
        return [_heading(getattr(x, "name", None) or "x")]
    return [f"x{n + 1}" for n in range(count)]
