"""The words that would contradict the picture if they were said in place of the script's."""

import re

_SYMBOLS = ("w b θ β x θ₀ θ₁", "α η λ", "J L")
_OPPOSITES = """left/right up/down uphill/downhill above/below positive/negative plus/minus
rises/falls rise/fall rising/falling climbs/drops/falls higher/lower highest/lowest high/low top/bottom
larger/smaller bigger/smaller large/small big/small longer/shorter faster/slower more/less steeper/flatter steep/flat
grows/shrinks grow/shrink increases/decreases adds/subtracts add/subtract adding/subtracting doubles/halves
converges/diverges converge/diverge minimum/maximum always/never better/worse closer/farther can/cannot
左/右 上/下 升/降 高/低 大/小 正/负 加/减 快/慢 长/短 多/少"""
_NUMBER = re.compile(r"[−-]?\d[\d,]*(?:\.\d+)?")
_AROUND = re.compile(r"^\W+|(?:['’]s)?\W*$")


def _table() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for group in [*map(str.split, _SYMBOLS), *(pair.split("/") for pair in _OPPOSITES.split())]:
        for word in group:
            found.setdefault(word, []).extend(other for other in group if other != word)
    # These three are listed together only to give "climbs" two opposites.
    found["drops"], found["falls"] = ["climbs", "rises"], ["rises", "climbs"]
    return found


_RIVALS = _table()


def opposites(word: str) -> list[str]:
    """For a symbol, those that other notations have in its place."""
    bare = _AROUND.sub("", word)
    rivals = _RIVALS.get(bare) or _RIVALS.get(bare.lower(), [])
    return [word.replace(bare, rival) for rival in rivals]


def near_numbers(word: str) -> list[str]:
    """With one digit changed, the point moved, or the other sign."""
    found = []
    for number in _NUMBER.finditer(word):
        text = number[0].rstrip(",")
        size = text.lstrip("−-")
        others = [size if size != text else f"−{size}"]
        for place in (place for place, character in enumerate(text) if character.isdigit()):
            others += [text[:place] + digit + text[place + 1 :] for digit in "0123456789"]
        value = float(text.replace("−", "-").replace(",", ""))
        others += [f"{value * factor:.10f}".rstrip("0").rstrip(".").replace("-", "−") for factor in (0.1, 10)]
        before, after = word[: number.start()], word[number.start() + len(text) :]
        found += [before + other + after for other in others if other != text and not re.match(r"−?0[\d,]", other)]
    return found


def can_contradict(word: str) -> bool:
    return bool(opposites(word) or _NUMBER.search(word))
