"""One declaration for each option: the command line, course files and validation all read it."""

import dataclasses
import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from gdclips.inputs.errors import InputError, suggestion
from gdmath import ProblemError

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    parse: Callable[[str], Any]
    """From text to a checked value. Raises InputError with the rest of a sentence that starts '--name'."""
    metavar: str
    help: str
    most: int = 1
    """How many times it may be given. Above one, the value is a tuple."""
    short: str = ""

    def value(self, name: str, given: object) -> Any:
        """`given` is what the user wrote: a value, or a list of them."""
        items = list(given) if isinstance(given, list | tuple) else [given]
        try:
            if len(items) > self.most:
                limit = "one value" if self.most == 1 else f"at most {self.most} values"
                raise InputError(f"takes {limit} here, not {len(items)}.")
            values = tuple(self.parse(str(item)) for item in items)
        except InputError as error:
            raise InputError(f"{flag(name)} {error}") from None
        except ProblemError as error:
            raise InputError(f"{flag(name)}: {error}") from None
        return values if self.most > 1 else values[0]


def option(parse: Callable[[str], Any], metavar: str, help: str, default: Any = None, **more: Any) -> Any:
    """A dataclass field that users can set."""
    return dataclasses.field(default=default, metadata={"option": Option(parse, metavar, help, **more)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def declared(owner: Any) -> dict[str, Option]:
    """The options of a dataclass, by field name."""
    return {f.name: f.metadata["option"] for f in dataclasses.fields(owner) if "option" in f.metadata}


def checked(owner: type, given: Mapping[str, object]) -> dict[str, Any]:
    """Keyword arguments for `owner`, from what the user wrote."""
    options = declared(owner)
    return {name: options[name].value(name, value) for name, value in given.items() if name in options}


def as_json(instance: Any) -> dict[str, Any]:
    """The values of an instance's options."""
    values = {name: getattr(instance, name) for name in declared(instance)}
    return {name: str(value) if isinstance(value, Path) else value for name, value in values.items()}


def number(text: str) -> float:
    try:
        value = float(unicodedata.normalize("NFKC", text).replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"needs a finite number, such as 0.5 or 1e-3, not '{text}'.")
    return value + 0.0


def positive(text: str) -> float:
    if (value := number(text)) <= 0:
        raise InputError(f"needs a number above zero, such as 0.1, not '{text}'.")
    return value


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


def one_of(choices: Iterable[str]) -> Callable[[str], str]:
    known = list(choices)

    def parse(text: str) -> str:
        if text.lower() not in known:
            raise InputError(f"is one of {', '.join(known)}, not '{text}'.{suggestion(text, known)}")
        return text.lower()

    return parse


def path(text: str) -> Path:
    return Path(text).expanduser()
