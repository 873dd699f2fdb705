"""What a lesson's `Params` class is made of. The same option means the same thing in every lesson."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, get_args

from gdclips.inputs.errors import InputError
from gdclips.inputs.options import encoding, number, one_of, option, path, positive, whole
from gdclips.inputs.table import read_table
from gdmath import Dataset, Trajectory, syntax
from gdmath.data import Convention
from gdmath.fitting import Scale

MAX_STEPS = 100_000
MAX_FEATURES = 50
MAX_START = 1e30

Point = tuple[float, ...]


@dataclass(frozen=True)
class Parameters:
    """The base of every lesson's `Params`: its options, and the runs that they lead to."""

    own_symbols: ClassVar[str] = ""
    """Letters that the lesson uses for other things, so that no notation may."""

    is_a_race: ClassVar[bool] = False
    """Whether `explore` shows all the runs, from one start. Otherwise it varies the first."""

    def runs(self) -> tuple[Trajectory, ...]:
        raise NotImplementedError("A lesson's Params class needs a runs() method.")


@dataclass(frozen=True)
class TableParameters(Parameters):
    """For lessons that take the user's data."""

    data: Path | None = option(path, "FILE", "Your own table: CSV, TSV, text or xlsx.")
    x: tuple[str, ...] = option(str, "COL", "The input column, by header or position.", (), most=MAX_FEATURES)
    y: str | None = option(str, "COL", "The column to predict.")
    header: str | None = option(one_of(("yes", "no")), "yes|no", "Whether the table has a header, if in doubt.")
    encoding: str | None = option(encoding, "NAME", "The table's encoding, such as cp1252, if it is misread.")
    convention: Convention = field(default=Convention.HALF_MEAN, kw_only=True)
    """From the notation."""

    own_symbols: ClassVar[str] = "fxyz"
    is_labelled: ClassVar[bool] = False
    """Whether y is one of two labels."""

    def dataset(self, otherwise: Callable[[], Dataset]) -> Dataset:
        if self.data is None:
            if self.x or self.y or self.header or self.encoding:
                raise InputError("--x, --y, --header and --encoding are for your own table. Give its file with --data.")
            return replace(otherwise(), convention=self.convention)
        has_header = None if self.header is None else self.header == "yes"
        dataset, notices = read_table(self.data, self.x, self.y, has_header, self.encoding, self.is_labelled)
        for notice in notices:
            logging.getLogger(__name__).warning(notice)
        return replace(dataset, convention=self.convention)


@dataclass(frozen=True)
class DataParameters(TableParameters):
    """For lessons that fit a line on raw or on standardised columns, whichever suits."""

    scale: Scale = option(
        one_of(get_args(Scale)),
        "auto|none|zscore",
        "auto standardises x only if no --alpha is given and raw descent would not arrive.",
        "auto",
    )


def alpha(help: str, most: int = 1) -> Any:
    return option(positive, "A", help, () if most > 1 else None, most=most)


def start(names: str, help: str, most: int = 1) -> Any:
    """`names` is 'W' or 'W,B'."""
    return option(_point(names), names, help, () if most > 1 else None, most=most)


def steps(default: int | None, help: str = "The number of updates.") -> Any:
    return option(whole(1, MAX_STEPS), "N", f"{help} At most {MAX_STEPS:,}.", default)


def curve(default: str) -> Any:
    return option(_curve, "FORMULA", "The cost, in one parameter, such as '(w-3)^2 + 1'.", default)


def surface(default: str | None) -> Any:
    return option(_surface, "FORMULA", "The cost, in two parameters, such as 'x^2 + 3y^2'.", default)


def within_reach(text: str) -> float:
    value = number(text)
    if abs(value) > MAX_START:
        raise InputError(f"needs a size of at most {MAX_START:.0e}, not '{text}'.")
    return value


def _point(names: str) -> Callable[[str], Point]:
    def parse(text: str) -> Point:
        point = tuple(map(number, text.strip("()[] ").replace("，", ",").split(",")))
        if (len(point) == 1) != (names == "W"):
            example = "one number, such as -2" if names == "W" else "w and b, such as 1,-2"
            raise InputError(f"needs {example}, not '{text}'.")
        if any(value and not 1 / MAX_START <= abs(value) <= MAX_START for value in point):
            raise InputError(f"needs 0 or a size from {1 / MAX_START:.0e} to {MAX_START:.0e}, not '{text}'.")
        return point

    return parse


def _curve(text: str) -> str:
    names = syntax.parse(text).parameters
    if len(names) > 1:
        raise InputError(
            f"has two parameters, {names[0]} and {names[1]}, but this lesson draws a curve. For two, see landscape."
        )
    return text


def _surface(text: str) -> str:
    syntax.parse(text)
    return text
