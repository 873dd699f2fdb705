"""Round numbers for an axis, at any scale."""

import math
from datetime import datetime, timedelta
from itertools import product

from gdclips.inputs.dates import moment_of, years_of
from gdclips.stage.viewport import Span


def round_below(value: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than `value`."""
    power = math.floor(math.log10(value))
    choices = (float(f"{unit}e{power}") for unit in (0.5, 1, 2, 5))
    return max(choice for choice in choices if choice <= value)


def round_ticks(span: Span, most: int, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten: as many as possible, up to `most`."""
    low, high = span
    power = math.floor(math.log10((high - low) / most))
    for exponent in range(max(power, 0) if whole else power, max(power, 0) + 3):
        for unit in (1, 2, 5):
            ticks = _multiples(span, unit, exponent, most + 1)
            if len(ticks) <= most:
                return ticks
    return []


def _multiples(span: Span, unit: int, exponent: int, most: int = 100) -> list[float]:
    spacing = unit * 10.0**exponent
    multiples = range(math.ceil(span[0] / spacing - 1e-9), math.floor(span[1] / spacing + 1e-9) + 1)
    return [float(f"{multiple * unit}e{exponent}") for multiple in multiples[:most]]


def date_ticks(span: Span, most: int) -> tuple[list[float], list[str]]:
    """For an axis in years: whole years, months, days or hours, as many as possible up to `most`. And their labels."""
    first, last = map(moment_of, span)
    if span[1] - span[0] > 2.5:
        years = round_ticks(span, most, whole=True)
        return years, [f"{year:.0f}" for year in years]
    hour, day = timedelta(hours=1), timedelta(days=1)
    midnight = datetime(first.year, first.month, first.day)
    days = [midnight + count * day for count in range((last - midnight).days + 1)]
    hours = [each + count * hour for each in days[:5] for count in range(24)] if len(days) < 5 else []
    choices = [
        *(
            ([each for each in hours if each.hour % gap == 0], "%H:%M" if gap < 12 else "%m-%d %H:%M")
            for gap in (1, 3, 6, 12)
        ),
        *((days[::gap], "%Y-%m-%d") for gap in (1, 2, 7, 14)),
        *(
            ([each for each in days if each.day == 1 and (each.month - 1) % gap == 0], "%Y-%m")
            for gap in (1, 2, 3, 6, 12)
        ),
    ]
    for moments, spelling in choices:
        if 0 < len(seen := [each for each in moments if first <= each <= last]) <= most:
            return [*map(years_of, seen)], [each.strftime(spelling) for each in seen]
    return [], []


def ticks_like(span: Span, gap: float, units: tuple[int, ...] = (1, 2, 5)) -> list[float]:
    """The finest round ticks that are at least `gap` apart. Unlike a count, that does not flicker as a plot pans."""
    power = math.floor(math.log10(gap))
    choices = product((power, power + 1), units)
    exponent, unit = next((exponent, unit) for exponent, unit in choices if unit * 10.0**exponent >= 0.999 * gap)
    return _multiples(span, unit, exponent)
