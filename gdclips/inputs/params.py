"""What a lesson's `Params` class is made of. The same option means the same thing in every lesson."""

import csv
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, get_args

from gdclips.inputs.dates import as_years
from gdclips.inputs.errors import InputError
from gdclips.inputs.options import defaults, encoding, flag, number, one_of, option, path, positive, whole
from gdclips.inputs.table import read_table
from gdmath import Dataset, Trajectory
from gdmath.data import Convention
from gdmath.formulas import syntax
from gdmath.studies.fitting import Scale, fit

if TYPE_CHECKING:
    from gdmath.diagnosis.findings import Finding

MAX_STEPS = 100_000
MAX_FEATURES = 50
MAX_START = 1e30

OF_A_TABLE = ("x", "y", "x_name", "y_name", "header", "encoding", "classes")

Point = tuple[float, ...]
Construction = Literal["steps", "gaps", "basins", "race", "momentum"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parameters:
    """The base of every lesson's `Params`: its options, and the runs that they lead to."""

    own_symbols: ClassVar[str] = ""
    """Letters that the lesson uses for other things, so that no notation may."""

    construction: ClassVar[Construction] = "steps"
    """What the page of `explore` draws beside the path."""

    @property
    def is_a_race(self) -> bool:
        """Whether `explore` shows rival runs from one start. Otherwise it varies the first."""
        return self.construction in ("race", "momentum")

    def runs(self) -> tuple[Trajectory, ...]:
        raise NotImplementedError("A lesson's Params class needs a runs() method.")

    def recorded(self) -> "Finding | None":
        """For a lesson about a run that was made elsewhere. It is reported in place of the runs."""
        return None

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        """Gives notices, where the runs are not what the options would lead the user to expect."""

    def without(self, name: str) -> Self:
        """As if that option had not been given."""
        return replace(self, **{name: defaults(self)[name]})


@dataclass(frozen=True)
class TableParameters(Parameters):
    """For lessons that take the user's data."""

    data: Path | None = option(path, "FILE", "Your own table: CSV, TSV, text or xlsx.")
    x: tuple[str, ...] = option(str, "COL", "The input column, by header or position.", (), most=MAX_FEATURES)
    y: str | None = option(str, "COL", "The column to predict.")
    x_name: str = option(
        str, "WORDS", "How the voice names the input, such as 'hours of study'.", "", is_for_the_film=True
    )
    y_name: str = option(
        str, "WORDS", "How the voice names what is predicted, such as 'the exam score'.", "", is_for_the_film=True
    )
    header: str | None = option(one_of(("yes", "no")), "yes|no", "Whether the table has a header, if in doubt.")
    encoding: str | None = option(encoding, "NAME", "The table's encoding, such as cp1252, if it is misread.")
    convention: Convention = field(default=Convention.HALF_MEAN, kw_only=True)
    """From the notation."""
    _tables: dict[object, Dataset] = field(default_factory=dict, kw_only=True, compare=False, repr=False)
    """Those read so far. A copy with other options shares them."""

    own_symbols: ClassVar[str] = "fxyz"
    is_labelled: ClassVar[bool] = False
    """Whether y is one of two labels."""
    has_several_classes: ClassVar[bool] = False
    """Whether it may instead be one of up to ten."""

    def dataset(self, otherwise: Callable[[], Dataset]) -> Dataset:
        if self.data is None:
            if given := [flag(name) for name in OF_A_TABLE if getattr(self, name, None)]:
                raise InputError(f"{given[0]} is for your own table. Give its file with --data.")
            return replace(otherwise(), convention=self.convention)
        return self._read(self.data)

    def held_out(self, holdout: float | Path, training: Dataset) -> float | Dataset:
        if not isinstance(holdout, Path):
            return holdout
        if self.data is None:
            raise InputError("--holdout FILE goes with your own table. Give that with --data.")
        found = self._read(holdout, like=training)
        if (found.x.shape[1], found.dates) != (training.x.shape[1], training.dates):
            raise InputError(f"{holdout} needs the same kinds of columns as {self.data}.")
        return found

    def _read(self, path: Path, like: Dataset | None = None) -> Dataset:
        has_header = None if self.header is None else self.header == "yes"
        how = path, self.x, self.y, has_header, self.encoding, self.is_labelled, getattr(self, "classes", ()), like
        if how not in self._tables:
            dataset, notices = read_table(*how, several=self.has_several_classes)
            for notice in notices:
                log.warning(f"{path.name}: {notice}" if like else notice)
            self._tables[how] = dataset
        return replace(self._tables[how], convention=self.convention, spoken_names=(self.x_name, self.y_name))


@dataclass(frozen=True)
class DataParameters(TableParameters):
    """For lessons that fit a line on raw or on standardised columns, whichever suits."""

    scale: Scale = option(
        one_of(get_args(Scale)),
        "auto|none|zscore",
        "auto standardises x only if no --alpha is given and raw descent would not arrive.",
        "auto",
    )

    def remark_on(self, runs: Sequence[Trajectory]) -> None:
        if self.scale != "auto" or not getattr(self, "alpha", None) or not runs[0].objective.data:
            return
        usual = self.without_alpha().runs()[0]
        if usual.objective.standardised and not runs[0].objective.standardised:
            log.warning(
                "With --alpha, descent runs on the raw columns. Without it, these are standardised and α is %g. "
                "To repeat that run, give: --scale zscore --alpha %g",
                *[usual.alpha] * 2,
            )

    def scale_for(self, data: Dataset, starts: Sequence[Point]) -> Scale:
        """For a first lesson, which should not standardise only because few steps were asked for."""
        if self.scale != "auto" or getattr(self, "alpha", None) or not getattr(self, "steps", None):
            return self.scale
        return "auto" if fit(data, starts=starts)[0].objective.standardised else "none"

    def without_alpha(self) -> Self:
        return self.without("alpha")


def classes() -> Any:
    help = "The two labels to use, if there are more; the second counts as 1."
    return option(_two_labels, "NO,YES", help, ())


def holdout(default: float) -> Any:
    help = "The share of the rows to hold out, or 0 for none; or a table of examples to hold out."
    return option(_share_or_file, "SHARE|FILE", help, default)


def alpha(help: str, most: int = 1) -> Any:
    return option(positive, "A", help, () if most > 1 else None, most=most)


def start(names: str, help: str, most: int = 1) -> Any:
    """`names` is 'W' or 'W,B'."""
    return option(_point(names), names, help, () if most > 1 else None, most=most)


def steps(default: int | None, help: str = "The number of updates.") -> Any:
    return option(whole(1, MAX_STEPS), "N", f"{help} At most {MAX_STEPS:,}.", default)


def curve(default: str) -> Any:
    return option(_curve, "FORMULA", "The cost, in one parameter, such as '(w-3)^2 + 1'.", default)


def surface(default: str | None, help: str = "The cost, in two parameters, such as 'x^2 + 3y^2'.") -> Any:
    return option(_surface, "FORMULA", help, default)


def within_reach(text: str) -> float:
    """A value of x."""
    value = as_years([text]).get(text) or number(text)
    if abs(value) > MAX_START:
        raise InputError(f"needs a size of at most {MAX_START:.0e}, not '{text}'.")
    return value


def _share_or_file(text: str) -> float | Path:
    if not re.fullmatch(r"[-+\d.,/ %]+|[\d.]+e-?\d+", text):
        return path(text)
    share = number(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 0.9:
        raise InputError(f"needs a share from 0 to 0.9, such as 0.2 or 20%, or a file, not '{text}'.")
    return share


def _two_labels(text: str) -> tuple[str, ...]:
    labels = next(csv.reader([text.replace("，", ",")], skipinitialspace=True), [])
    if len(labels) != 2 or not all(map(str.strip, labels)):
        raise InputError(f"needs two labels with a comma between them, such as rejected,approved, not '{text}'.")
    return tuple(each.strip() for each in labels)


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
