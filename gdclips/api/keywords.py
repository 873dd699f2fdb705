"""Python's values, as a course file would give them."""

import csv
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import field_name


@contextmanager
def as_written(options: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """Data in memory go through a file, so that they are read and checked as any table is."""
    given = {field_name(name): value for name, value in options.items() if value is not None}
    with tempfile.TemporaryDirectory(prefix="gdclips-") as folder:
        path = Path(folder, "data.csv")
        defaults = {}
        if not isinstance(given.get("data", ""), str | PathLike):
            defaults = _write_table(given.pop("data"), path) | {"data": str(path), "encoding": "utf-8"}
        try:
            yield defaults | {name: _plain(value) for name, value in given.items()}
        except InputError as error:
            raise InputError(str(error).replace(str(path), "data")) from None


def _plain(value: Any) -> Any:
    if isinstance(value, np.floating):
        return float(str(value))  # A float32's 0.1 is meant as 0.1.
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray) and not value.ndim:
        return _plain(value[()])
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(each) for each in value]
    return value if isinstance(value, int | float) else str(value)


def _write_table(data: Any, path: Path) -> dict[str, Any]:
    """Gives the options that say which columns are which, where the data have said so."""
    options: dict[str, Any] = {"header": "yes"}
    if hasattr(data, "to_csv") and hasattr(data, "columns"):
        data.to_csv(path, index=False, na_rep="NA", encoding="utf-8")
        return options
    if not isinstance(data, tuple | list) or len(data) != 2:
        raise InputError("data needs a file's path, a DataFrame, or a pair of arrays (x, y).")
    x, y = (np.asarray(each) for each in data)
    if x.ndim not in (1, 2) or y.shape not in ((len(x),), (len(x), 1)):
        raise InputError(f"data needs one y for each row of x, but their shapes are {x.shape} and {y.shape}.")
    columns, labels = x.reshape(len(x), -1).T, y.reshape(-1)
    x_names = _feature_names(data[0], len(columns))
    y_name = getattr(data[1], "name", None) or "y"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([[*x_names, y_name], *zip(*columns, labels, strict=True)])
    return options | {"x": [str(name) for name in x_names], "y": str(y_name)}


def _feature_names(x: Any, count: int) -> list[Any]:
    """A DataFrame or a Series brings its own."""
    if hasattr(x, "columns"):
        return list(x.columns)
    if count == 1:
        return [getattr(x, "name", None) or "x"]
    return [f"x{n + 1}" for n in range(count)]
