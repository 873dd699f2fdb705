"""One update in numbers, worked in stages, in which two minus signs become a plus."""

from gdclips.narration.numbers import SUPERSCRIPTS

_LOWER = str.maketrans(SUPERSCRIPTS + "−", "-0123456789-")


def in_typst(number: str) -> str:
    """Of a number as `brief` wrote it."""
    digits, _, power = number.translate(_LOWER).partition("×10")
    return digits.replace(",", '#","') + (f" times 10^({power})" if power else "")
