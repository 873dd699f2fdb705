"""Keeps the log of a training loop, for `diagnose`."""

import csv
import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from gdclips.inputs.errors import InputError
from gdclips.inputs.logs.formats import MOST_PARAMETERS


class Recorder:
    """Call `log` once for each update. Then `save` it, or pass it as `log=` to `render` or `trace`."""

    def __init__(self) -> None:
        self._rows: list[dict[str, float]] = []

    def log(self, loss: Any, parameters: Any = None, *, held_out: Any = None, step: int | None = None) -> None:
        """Numbers, arrays and tensors are copied. Of a model too large to be checked, only the loss is kept.

        `parameters` may be a number, a sequence such as (w, b) or model.parameters(), or a dictionary.
        Give `step` if some updates are not logged.
        """
        row = {"step": len(self._rows) if step is None else int(step), "loss": _number("loss", loss)}
        if held_out is not None:
            row["val_loss"] = _number("held_out", held_out)
        if parameters is not None:
            row |= _named(parameters)
        self._rows.append(row)

    def __len__(self) -> int:
        return len(self._rows)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """As CSV, unless the name ends in .jsonl, .json or .npy."""
        if not self._rows:
            raise InputError("The Recorder is empty. Call its log() in your training loop.")
        path = Path(path).expanduser()
        names = list(dict.fromkeys(name for row in self._rows for name in row))
        unfinished = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            if path.suffix.lower() == ".npy":
                rows = [tuple(row.get(name, math.nan) for name in names) for row in self._rows]
                with unfinished.open("wb") as binary:
                    np.save(binary, np.array(rows, [(name, float) for name in names]))
            else:
                with unfinished.open("w", encoding="utf-8", newline="") as file:
                    self._write(file, names, path.suffix.lower())
            return unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def _write(self, file: Any, names: list[str], suffix: str) -> None:
        if suffix == ".json":
            json.dump(self._rows, file, indent=0)
        elif suffix == ".jsonl":
            file.writelines(json.dumps(row) + "\n" for row in self._rows)
        else:
            writer = csv.DictWriter(file, names)
            writer.writeheader()
            writer.writerows(self._rows)


def _named(parameters: Any) -> dict[str, float]:
    groups = parameters if isinstance(parameters, Mapping) else {"parameter": parameters}
    found: dict[str, float] = {}
    for name, group in groups.items():
        values: list[float] = []
        for part in _arrays(group):
            if len(found) + len(values) + math.prod(np.shape(part)) > MOST_PARAMETERS:
                return {}
            values += _floats("parameters", part)
        found |= {f"{name}[{index}]" if len(values) > 1 else str(name): each for index, each in enumerate(values)}
    return found


def _arrays(value: Any) -> Iterator[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str) and not hasattr(value, "shape"):
        for each in value:
            yield from _arrays(each)
    else:
        yield value


def _floats(name: str, value: Any) -> list[float]:
    if isinstance(value, float):
        return [float(value)]
    try:
        plain = value.detach().cpu().tolist() if hasattr(value, "detach") else value
        return [*map(float, np.ravel(plain))]
    except (TypeError, ValueError):
        raise InputError(f"{name} needs numbers, not {type(value).__name__}.") from None


def _number(name: str, value: Any) -> float:
    values = _floats(name, value)
    if len(values) != 1:
        raise InputError(f"{name} needs one number, not {len(values)}. Take their mean first.")
    return values[0]
