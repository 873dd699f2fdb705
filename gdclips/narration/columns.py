"""A table's columns as a person would speak of them: "each extra hour of study", and not "Study_Hours (h)"."""

import re
from dataclasses import dataclass

from gdclips.inputs.text import shortened
from gdclips.narration.cues import IDEOGRAPH
from gdclips.narration.numbers import brief
from gdmath import Dataset

_LONGEST_NAME = 40
"""A header that is a paragraph is cut short."""
_BRACKETED = re.compile(r"\s*[(\[（【]([^()\[\]（）【】]{1,16})[)\]）】]\s*$")
_COUNTED = {"second", "minute", "hour", "day", "week", "month", "year", "room", "bedroom", "bathroom", "floor", "point"}
_COUNTED |= {"mile", "kilometre", "kilometer", "metre", "meter", "degree", "dollar", "euro", "pound", "visit", "page"}
_SHORT = {"h": "hours", "hr": "hours", "hrs": "hours", "min": "minutes", "yr": "years", "yrs": "years"}
_REMARKS = re.compile(r"synthetic|estimated?|approx\.?|total|mean|average|actual|adjusted|raw|(19|20)\d\d", re.I)
"""In brackets, but no units."""
_PERCENT = {"%", "％", "percent", "per cent"}
_MONEY = re.compile(r"([$€£¥]) ?(1,?000)?s?")
_CHANGE_OF_SCRIPT = re.compile(f"{IDEOGRAPH}[A-Za-z0-9]|[A-Za-z0-9]{IDEOGRAPH}")


@dataclass(frozen=True)
class Column:
    name: str
    unit: str = ""

    @classmethod
    def of(cls, header: str, spoken: str = "") -> "Column":
        """The unit is what the spoken name, or else the header, has in brackets."""
        (name, unit), (own_name, own_unit) = _without_unit(shortened(header, 200)), _without_unit(spoken)
        unit = own_unit or unit
        return cls(shortened(own_name or _as_spoken(name), _LONGEST_NAME), _SHORT.get(unit, unit))

    def amount(self, value: float, digits: int = 3) -> str:
        """Such as $140,000 or 3 kg."""
        if money := _MONEY.fullmatch(self.unit):
            size = brief(abs(value) * (1000 if money[2] else 1), digits)
            return f"{'−' * (value < 0)}{money[1]}{size}"
        number = brief(value, digits)
        if self.unit[:1].isdigit():
            return f"{number} × {self.unit}"
        unit = _singular(self.unit) or self.unit if number == "1" else self.unit
        return f"{number}{'' if unit == '%' else ' '}{unit}".strip()

    def change(self, value: float, language: str, digits: int = 3) -> str:
        """As an amount, except that "up by 5%" would mean a share of the old value."""
        if self.unit not in _PERCENT:
            return self.amount(value, digits)
        number = brief(value, digits)
        return f"{number} 个百分点" if language == "zh" else f"{number} percentage point{'s' * (number != '1')}"

    def each_extra(self, amount: float, language: str) -> str:
        """The start of a sentence about a slope."""
        if language == "zh":
            return f"{spaced_between('', self.name, '每')}每增加 {self.change(amount, language)}"
        if self.unit in _PERCENT:
            return f"each extra {self.change(amount, language).removeprefix('1 ')} of {self.name}"
        first, _, rest = self.name.partition(" ")
        *before, last = self.name.split(" ")
        if _singular(self.unit):
            noun, rest = self.unit, f"of {self.name}"
        elif self.unit:
            size = self.unit if amount == 1 and not _MONEY.fullmatch(self.unit) else self.amount(amount)
            return f"each extra {size} of {self.name}"
        elif _singular(first):
            noun = first
        elif _singular(last):
            noun, rest = last, f"of {' '.join(before)}"
        else:
            noun, rest = "unit", f"of {self.name}"
        one = noun.removesuffix("s")
        return f"each extra {one if amount == 1 else f'{brief(amount)} {one}s'} {rest}".strip()


def columns_of(data: Dataset) -> tuple[Column, Column]:
    """x and y. Several x columns are named together."""
    spoken_x, spoken_y = data.spoken_names
    if len(data.x_names) > 1:
        names = ", ".join(Column.of(header).name for header in data.x_names)
        return Column(shortened(spoken_x or names, _LONGEST_NAME)), Column.of(data.y_name, spoken_y)
    return Column.of(data.x_names[0], spoken_x), Column.of(data.y_name, spoken_y)


def spaced_between(before: str, name: str, after: str) -> str:
    """Chinese leaves a space where its characters meet Latin letters or digits."""
    left = " " if _CHANGE_OF_SCRIPT.fullmatch(before[-1:] + name[:1]) else ""
    right = " " if _CHANGE_OF_SCRIPT.fullmatch(name[-1:] + after[:1]) else ""
    return f"{left}{name}{right}"


def _without_unit(text: str) -> tuple[str, str]:
    found = _BRACKETED.search(text)
    if not found or not found.start():
        return text.strip(), ""
    return text[: found.start()], "" if _REMARKS.fullmatch(found[1].strip()) else found[1].strip()


def _as_spoken(header: str) -> str:
    """Words lose their capitals, but initials such as GPA keep them."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=\w\w)_(?=\w\w)", " ", header).split()
    return " ".join(word.lower() if re.fullmatch("[A-Z][a-z]+", word) else word for word in words)


def _singular(noun: str) -> str:
    """Nothing, unless it is one of the things that tables often count."""
    one = noun.lower().removesuffix("s")
    return one if one in _COUNTED else ""
