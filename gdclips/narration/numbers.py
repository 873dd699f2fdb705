"""Numbers as they are written, on screen and in the narration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("-0123456789", SUPERSCRIPTS)
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)
_PLAIN_POWERS = range(-3, 6)
_LARGE_UNITS = {"en": ((10**9, "billion"), (10**6, "million")), "zh": ((10**8, "亿"), (10**4, "万"))}
_NEGLIGIBLE = 1e-300
"""Floats below this have lost digits, and would no longer add up."""


def figure(value: float, digits: int = 4) -> str:
    """A live number. Trailing zeros stay, so that it keeps its width: 2.000, 1.23×10⁻⁵."""
    return _written(_live(value, digits))


def brief(value: float, digits: int = 3) -> str:
    """A number to say aloud: 2, 0.952, 71,300, 4×10⁻⁹."""
    rounded = Context(prec=digits, rounding=ROUND_HALF_UP).plus(_significant(value, 17))
    return f"{rounded.normalize():,f}".replace("-", "−") if 1e4 <= abs(rounded) < 1e6 else _trimmed(rounded)


def exact(value: float) -> str:
    """A number that the user chose, with every digit that they gave. 2/11 has too many, and stays a fraction."""
    fraction = Fraction(value).limit_denominator(10_000)
    if float(fraction) == value != float(f"{value:.14g}") and abs(fraction.numerator) < 10_000:
        return str(fraction).replace("-", "−")
    return _trimmed(Decimal(repr(float(value))))


def tick_labels(ticks: Sequence[float]) -> list[str]:
    """Short labels for one axis: 200k, 1.5M."""
    largest = max(map(abs, ticks), default=0)
    for unit, suffix in (10**6, "M"), (1000, "k"):
        if max(unit, 10_000) <= largest < 1000 * unit:
            short = [exact(float(Decimal(repr(tick)) / unit)) + suffix if tick else "0" for tick in ticks]
            in_full = [_written(Decimal(f"{Decimal(repr(tick)).normalize():f}")) for tick in ticks]
            return min(short, in_full, key=_longest)
    return [exact(tick) for tick in ticks]


def _longest(labels: list[str]) -> int:
    return max(map(len, labels))


def count(value: float) -> str:
    return f"{value:,.0f}" if value < 1e12 else brief(value, 2)


def in_words(written: str, language: str) -> str:
    """A round count as it is said: 2.3 billion or 23 亿, for 2,300,000,000. Any other is left as it is."""
    digits = written.replace(",", "")
    for unit, name in _LARGE_UNITS.get(language, ()):
        if digits.isdigit() and int(digits) >= max(unit, 100_000) and len(digits.rstrip("0")) <= 3:
            return f"{exact(int(digits) / unit)} {name}"
    return written


def unit_for(size: float, digits: int = 3) -> float:
    """Of the last of so many digits."""
    return float(10.0 ** (math.floor(math.log10(abs(size))) - digits + 1))


def bracketed(text: str) -> str:
    """For use after an operator: 2 − (−3)."""
    return f"({text})" if text.startswith("−") else text


@dataclass(frozen=True)
class Sum:
    """new = old − α × slope, in digits that add up to within one unit of the last place of `new`."""

    new: str | None
    """None after an overflow."""
    old: str
    alpha: str
    slope: str


def update_sum(new: float, old: float, alpha: float, slope: float, digits: int = 4) -> Sum:
    if max(abs(old), abs(new)) < _NEGLIGIBLE:
        new = old = slope = 0.0
    shown_old, shown_slope = _live(old, digits), _live(slope, 4)
    if not math.isfinite(new):
        return Sum(None, _written(shown_old), exact(alpha), _written(shown_slope))
    # When the step cancels most of `old`, the result has only the places that `old` had.
    unit = _live(max(abs(old), abs(new)), digits)
    shown_new = _WIDE.quantize(Decimal(repr(float(new))), unit)
    last_place = Decimal(1).scaleb(int(unit.as_tuple().exponent))
    for slope_digits in range(4, digits + 4):
        shown_slope = _live(slope, slope_digits)
        if abs(shown_old - Decimal(repr(alpha)) * shown_slope - shown_new) <= last_place:
            break
    return Sum(_written(shown_new), _written(shown_old), exact(alpha), _written(shown_slope))


def _live(value: float, digits: int) -> Decimal:
    """A power of ten takes room, so it gives up a digit."""
    shown = _significant(value, digits)
    return shown if not shown or shown.adjusted() in _PLAIN_POWERS else _significant(value, digits - 1)


def _significant(value: float, digits: int) -> Decimal:
    value = value if abs(value) >= _NEGLIGIBLE * 1e-10 else 0
    whole = Decimal(repr(float(value)))
    power = Context(prec=digits, rounding=ROUND_HALF_UP).plus(whole).adjusted() if value else 0
    place = power - digits + 1
    return _WIDE.quantize(whole, Decimal(1).scaleb(min(place, 0) if power in _PLAIN_POWERS else place))


def _trimmed(value: Decimal) -> str:
    value = value.normalize()
    return _written(Decimal(f"{value:f}") if value.adjusted() in _PLAIN_POWERS else value)


def _written(value: Decimal) -> str:
    place = int(value.as_tuple().exponent)
    if not value:
        return f"{abs(value):f}" if -6 <= place <= 0 else "0"
    if place <= 0 and value.adjusted() >= _PLAIN_POWERS.start:
        return f"{value:f}".replace("-", "−")
    mantissa = f"{value.scaleb(-value.adjusted()):f}".replace("-", "−")
    return f"{mantissa}×10{str(value.adjusted()).translate(_RAISE)}"
