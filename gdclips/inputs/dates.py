"""Dates as tables spell them, read as years with a fraction: noon on 2 July 2021 is 2021.5."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from gdclips.inputs.errors import InputError

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR, _SHORT_YEAR = r"(?P<year>[12]\d{3})", r"(?P<year>[12]\d{3}|\d\d)"
_NAMED = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)? ?(?P<half>[ap]m)?"
_TIME = rf"(?:[ t,]+{_CLOCK}(?: ?(?:z|utc|gmt|[-+][\d:]+))?)?"
_SPELLINGS = [
    re.compile(r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?" + each + _TIME)
    for each in (
        rf"{_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"{_YEAR}[-/](?P<month>\d\d?)",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_YEAR} ?年(?: ?(?P<month>\d\d?) ?月(?: ?(?P<day>\d\d?) ?[日号])?)",
        rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_SHORT_YEAR}",
        rf"(?P<first>\d\d?)(?P<mark>[-/])(?P<next>\d\d?)(?P=mark){_SHORT_YEAR}",
        rf"{_DAY}[- ]{_NAMED}[-, ]+{_SHORT_YEAR}",
        rf"{_NAMED} {_DAY},? {_YEAR}",
        rf"{_NAMED}[-, ]+{_YEAR}",
        rf"{_NAMED}-{_SHORT_YEAR}",
        rf"{_YEAR}[- ]{_NAMED}",
        rf"{_YEAR}[- ]?q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[- /]{_YEAR}",
    )
]
_OF_DATES = re.compile(r"(?i)(?<![a-z])(date|datum|day|month)(?![a-z])|日期|月份")
_AS_A_NUMBER = re.compile(r"((?:19|20)\d\d)(?:([01]\d)([0-3]\d)?|\.([01]\d))|([01]?\d)\.((?:19|20)\d\d)")


def _parts(cell: str) -> dict[str, str]:
    text = unicodedata.normalize("NFKC", cell[:50]).strip().lower()
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    return {name: part for name, part in found.groupdict().items() if part} if found else {}


def with_marks(cell: str, heading: str) -> str:
    """Under a heading such as Date, 20211101, 2021.11 and 11.2021 are dates too."""
    if not _OF_DATES.search(heading):
        return cell
    found = _AS_A_NUMBER.fullmatch(cell)
    return "-".join(filter(None, found.groups())) if found else cell


def looks_like_a_date(cell: str) -> bool:
    return bool(_parts(cell))


def as_years(cells: Sequence[str]) -> dict[str, float]:
    """Of those that are dates. In 01/02/2021, some cell must show which number is the day."""
    parts = {cell: found for cell in dict.fromkeys(cells) if (found := _parts(cell))}
    open_ones = {cell: (int(each["first"]), int(each["next"])) for cell, each in parts.items() if "first" in each}
    is_day_first = any(first > 12 for first, _ in open_ones.values())
    is_settled = is_day_first or any(second > 12 for _, second in open_ones.values())
    if not is_settled and (cell := next((cell for cell, (a, b) in open_ones.items() if a != b), None)):
        raise InputError(f"'{cell}' could have its day or its month first. Save the dates as 2021-01-31 is written.")
    for cell, (first, second) in open_ones.items():
        day, month = (first, second) if is_day_first else (second, first)
        parts[cell] |= {"day": str(day), "month": str(month)}

    # As spreadsheets read them, unless that would tear years such as 29 and 30 a century apart.
    short = [int(each["year"]) for each in parts.values() if len(each["year"]) == 2]
    is_one_stretch = bool(short) and min(short) < 30 and max(short) - min(short) < 50
    for each in (each for each in parts.values() if len(each["year"]) == 2):
        each["year"] = ("20" if is_one_stretch or int(each["year"]) < 30 else "19") + each["year"]

    years = {}
    for cell, each in parts.items():
        with suppress(ValueError):  # Such as 30 February. The caller names its row.
            years[cell] = years_of(_moment(each))
    return years


def _moment(parts: dict[str, str]) -> datetime:
    year = int(parts["year"])
    if "quarter" in parts:
        month = 3 * int(parts["quarter"]) - 2
    else:
        month = _MONTHS.index(parts["month"]) + 1 if parts["month"] in _MONTHS else int(parts["month"])
    hour, minute, second = (int(parts.get(name, 0)) for name in ("hour", "minute", "second"))
    if "half" in parts:
        hour = hour % 12 + (12 if parts["half"] == "pm" else 0)
    return datetime(year, month, int(parts.get("day", 1)), hour, minute, second)


def _length_of(year: int) -> timedelta:
    return datetime(year + 1, 1, 1) - datetime(year, 1, 1)


def years_of(moment: datetime) -> float:
    return moment.year + (moment - datetime(moment.year, 1, 1)) / _length_of(moment.year)


def moment_of(years: float) -> datetime:
    """To the second."""
    year = int(years)
    seconds = round((years - year) * _length_of(year).total_seconds())
    return datetime(year, 1, 1) + timedelta(seconds=seconds)


def is_in_the_calendar(years: float) -> bool:
    return 1000 <= years < 9000


def as_a_date(years: float, with_time: bool = False) -> str:
    return moment_of(years).strftime("%Y-%m-%d %H:%M" if with_time else "%Y-%m-%d")
