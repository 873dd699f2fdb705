"""What a frame claims in numbers, held against what it draws."""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

import numpy as np

from gdclips.stage.figure import Figure
from gdclips.stage.text import Writing
from gdclips.studio.picture.frame import Frame

_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_SUM = re.compile(rf"(?:^|= )((?:[−(]*{_NUMBER}\)* ?[−+×/] ?)+[−(]*{_NUMBER}\)*) = (−?{_NUMBER})$")
_LAST_NUMBER = re.compile(rf"(?:^|\s)−?({_NUMBER})$")
_SLACK = 0.01
"""In the frame's units: about a pixel."""


def false_lengths(frame: Frame) -> Iterator[str]:
    for figure in (each for each in frame.stage if isinstance(each, Figure)):
        for measure in figure.pen.measures:
            found = _LAST_NUMBER.search(measure.label.text)
            if not found or measure.label not in frame.texts:
                continue
            places = measure.mark.points[:, measure.axis]
            if len(places) and np.abs(places).max() > frame.reach[measure.axis]:  # It runs out of the picture.
                continue
            drawn = float(np.ptp(places)) if len(places) else 0
            number, unit = _read(found[1])
            rounding = max(unit / 2, _rounding(found[1]))
            if abs(drawn - float(number) * measure.unit) > float(rounding) * measure.unit + _SLACK:
                yield f"'{measure.label.text}' is on a length of {drawn / measure.unit:.3g}"


def false_sums(frame: Frame) -> Iterator[str]:
    """Such as 1 − 2 × 0.3 = 0.4. It must be rightly rounded, or out by less than a unit that `_read` gives."""
    lines: dict[object, list[Writing]] = {}
    for text in frame.texts:
        lines.setdefault(text.read_with or text, []).append(text)
    for pieces in lines.values():
        line = " ".join(each.text for each in pieces)
        if not (found := _SUM.search(line)):
            continue
        try:
            value = _value(ast.parse(found[1].translate(str.maketrans("−×", "-*", ",")), mode="eval").body)
        except (SyntaxError, ZeroDivisionError):
            continue
        result, unit = _read(found[2])
        if abs(value - result) >= unit and abs(value - result) > _rounding(found[2]):
            yield f"'{line}' does not add up"


def _read(written: str) -> tuple[Fraction, Fraction]:
    """A number, and the unit of its last digit. Trailing zeros may have been dropped, or be there for rounding."""
    number = Decimal(written.replace("−", "-").replace(",", ""))
    last = min(int(number.normalize().as_tuple().exponent), number.adjusted() - 2) if number else -3
    return Fraction(number), Fraction(10) ** last


def _rounding(written: str) -> Fraction:
    """How far a number with decimals may be from what it stands for, as 0.67 is from 2/3."""
    decimals = len(written.partition(".")[2])
    return Fraction(1, 2 * 10**decimals) if decimals else Fraction(0)


def _value(node: ast.expr) -> Fraction:
    match node:
        case ast.Constant(value=number):
            return Fraction(str(number))
        case ast.UnaryOp(operand=operand):
            return -_value(operand)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _value(left) + _value(right)
        case ast.BinOp(left=left, op=ast.Sub(), right=right):
            return _value(left) - _value(right)
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            return _value(left) * _value(right)
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return _value(left) / _value(right)
    raise SyntaxError
