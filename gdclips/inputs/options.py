"""One declaration for each option: the command line, course files and validation all read it."""

import dataclasses
import keyword
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from gdclips.inputs.errors import InputError, suggestion
from gdmath import ProblemError


@dataclass(frozen=True)
class Option:
    parse: Callable[[str], Any]
    """From text to a checked value. Raises InputError with the rest of a sentence that starts '--name'."""
    metavar: str
    help: str
    most: int = 1
    """How many times it may be given. Above one, the value is a tuple."""
    short: str = ""
    is_for_the_film: bool = False
    """Whether it leaves the runs as they are."""

    def items(self, given: object) -> list[Any]:
        """`given` is what the user wrote: a value, or a list of them."""
        items = list(given) if isinstance(given, list | tuple) else [given]
        if self.metavar == "NO,YES" and len(items) == 2:
            return [",".join('"{}"'.format(str(item).replace('"', '""')) for item in items)]
        if "," in self.metavar and len(items) > 1 and all(isinstance(item, int | float) for item in items):
            return [items]  # [1, 2] is one point.
        return items

    def value(self, name: str, given: object, folder: Path = Path()) -> Any:
        """Paths are counted from `folder`."""
        items = self.items(given)
        try:
            if not 1 <= len(items) <= self.most:
                limit = "one value" if self.most == 1 else f"at most {self.most} values"
                raise InputError(f"takes {limit} here, not {len(items)}.")
            values = tuple(self.parse(str(item)) for item in items)
        except InputError as error:
            raise InputError(f"{flag(name)} {error}") from None
        except ProblemError as error:
            raise InputError(f"{flag(name)}: {error}") from None
        values = tuple(folder / value if isinstance(value, Path) else value for value in values)
        return values if self.most > 1 else values[0]


def option(parse: Callable[[str], Any], metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    """A dataclass field that users can set."""
    return dataclasses.field(default=default, metadata={"option": Option(parse, metavar, help, **more)})


def switch(help: str) -> Any:
    """An option that takes no value on the command line."""
    return option(lambda text: one_of(("true", "false"))(text) == "true", "", help, False)


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def field_name(key: str) -> str:
    """no-title is no_title, and lambda, which Python keeps for itself, is lambda_."""
    return f"{key}_" if keyword.iskeyword(key) else key.replace("-", "_")


def declared(owner: Any) -> dict[str, Option]:
    """The options of a dataclass, by field name."""
    return {f.name: f.metadata["option"] for f in dataclasses.fields(owner) if "option" in f.metadata}


def defaults(owner: Any) -> dict[str, Any]:
    return {f.name: f.default for f in dataclasses.fields(owner) if "option" in f.metadata}


def checked(owner: type, given: Mapping[str, object], folder: Path = Path()) -> dict[str, Any]:
    """Keyword arguments for `owner`, from what the user wrote."""
    options = declared(owner)
    return {name: options[name].value(name, value, folder) for name, value in given.items() if name in options}


def as_json(instance: Any) -> dict[str, Any]:
    """The values of an instance's options."""
    return {name.rstrip("_"): plain(getattr(instance, name)) for name in declared(instance)}


def plain(value: Any) -> Any:
    """As JSON can hold it, with files by name only."""
    if isinstance(value, tuple):
        return [*map(plain, value)]
    if isinstance(value, Path):
        return value.name
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value


def number(text: str) -> float:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")
    above, slash, below = plain.partition("/")
    is_mixed = "/" not in text and slash and len(text.strip(" -−")) > 1  # 1½ has become 11/2.
    try:
        value = float(above) / float(below) if slash and not is_mixed else float(plain)
    except (ValueError, ZeroDivisionError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"needs a finite number, such as 0.5, 1e-3 or 2/11, not '{text}'.")
    return value + 0.0  # So that -0 is 0.


def positive(text: str) -> float:
    value = number(text)
    if value <= 0:
        raise InputError(f"needs a number above zero, such as 0.1, not '{text}'.")
    return value


def between(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        value = number(text)
        if not low <= value <= high:
            raise InputError(f"needs a number from {low} to {high}, not '{text}'.")
        return value

    return parse


def frame_rate(text: str) -> Fraction:
    """29.97 and its like stand for exact fractions, such as 30000/1001."""
    for exact in (Fraction(1000 * rate, 1001) for rate in (24, 30, 60)):
        if text == str(exact) or ("/" not in text and abs(number(text) - exact) < 0.005):
            return exact
    try:
        return Fraction(whole(1, 120)(text))
    except InputError:
        raise InputError(f"needs 23.976, 29.97, 59.94 or a whole number up to 120, not '{text}'.") from None


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        refusal = InputError(f"needs a whole number from {low:,} to {high:,}, not '{text}'.")
        try:
            value = number(text)
        except InputError:
            raise refusal from None
        if not (value.is_integer() and low <= value <= high):
            raise refusal
        return int(value)

    return parse


@dataclass(frozen=True)
class OneOf:
    choices: tuple[str, ...]

    def __call__(self, text: str) -> str:
        if text.lower() not in self.choices:
            raise InputError(f"is one of {', '.join(self.choices)}, not '{text}'.{suggestion(text, self.choices)}")
        return text.lower()


def one_of(choices: Iterable[str]) -> OneOf:
    return OneOf(tuple(choices))


def encoding(text: str) -> str:
    try:
        "".encode(text)
    except (LookupError, ValueError):
        raise InputError(f"needs the name of an encoding, such as utf-8, cp1252 or gbk, not '{text}'.") from None
    return text


def path(text: str) -> Path:
    return Path(text).expanduser()
