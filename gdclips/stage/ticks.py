"""Round numbers for an axis, at any scale."""

import math
from itertools import product

from gdclips.narration.numbers import tick_labels
from gdclips.stage.text import width_of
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


def ticks_along(span: Span, length: float, size: float, whole: bool = False) -> list[float]:
    """Round ticks whose labels fit side by side in `length`."""
    for most in range(max(2, min(7, int(length / 0.55))), 0, -1):
        ticks = round_ticks(span, most, whole)
        widest = max((width_of(text, size) for text in tick_labels(ticks)), default=0)
        if len(ticks) < 2 or (ticks[1] - ticks[0]) / (span[1] - span[0]) * length > widest + 0.22:
            return ticks
    return []


def ticks_like(span: Span, gap: float, units: tuple[int, ...] = (1, 2, 5)) -> list[float]:
    """The finest round ticks that are at least `gap` apart. Unlike a count, that does not flicker as a plot pans."""
    power = math.floor(math.log10(gap))
    choices = product((power, power + 1), units)
    exponent, unit = next((exponent, unit) for exponent, unit in choices if unit * 10.0**exponent >= 0.999 * gap)
    return _multiples(span, unit, exponent)
