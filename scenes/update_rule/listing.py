"""The four lines of one step, in any order."""

import numpy as np

from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    PIXEL,
    Box,
    Figure,
    Keys,
    Pen,
    Value,
    active_notation,
    in_turn,
    together,
    width_of,
)

MEASURE_W, MEASURE_B, MOVE_W, MOVE_B = range(4)
Order = tuple[int, ...]
TOGETHER: Order = MEASURE_W, MEASURE_B, MOVE_W, MOVE_B
TOGETHER_SWAPPED: Order = MEASURE_B, MEASURE_W, MOVE_B, MOVE_W
W_FIRST: Order = MEASURE_W, MOVE_W, MEASURE_B, MOVE_B
B_FIRST: Order = MEASURE_B, MOVE_B, MEASURE_W, MOVE_W

PITCH = 1.75 * PIXEL
"""From line to line, for each pixel of the text's size."""
Place = tuple[float, float, float]
"""The left end of a listing's name, and the size of its code."""


def _lines() -> list[list[tuple[str, str]]]:
    """Each line's pieces, with their inks. The pen puts whole names into the notation, but not their parts."""
    names = [(knob, active_notation().in_code(knob)) for knob in "wb"]
    measures = [[(f"slope_{name}", "slope"), (f"= measure_{name}(w, b)", "text")] for _, name in names]
    moves = [[(f"{knob} = {knob} - alpha *", "text"), (f"slope_{name}", "slope")] for knob, name in names]
    return measures + moves


def listing_width(size: float) -> float:
    return max(width_of(" ".join(text for text, _ in line), size, "code") for line in _lines())


class Listing(Figure):
    """It is `named` for the way in which its present order updates."""

    def __init__(self, names: tuple[str, str], place: Place) -> None:
        super().__init__()
        self._names, self.place, self.named = names, Value(place), Value(0.0)
        self._before, self._after, self._traded = Value(TOGETHER), Value(TOGETHER), Value(0.0)
        self._lit, self._glow = Value((0.0, 0.0)), Value(0.0)

    def reorder(self, order: Order, seconds: float = CALM) -> Keys:
        trading = together(self._after.jump(order), self._traded.to(1, seconds), self.unlight())
        return in_turn(trading, together(self._before.jump(order), self._traded.jump(0)))

    def light(self, first: int, last: int | None = None) -> Keys:
        """These rows, counted from 0."""
        return together(self._lit.to((first, last or first), BRISK), self._glow.to(1, BRISK))

    def unlight(self) -> Keys:
        return self._glow.to(0, BRISK)

    def paint(self, pen: Pen) -> None:
        left, top, size = self.place()
        size, pitch, traded = round(size, 1), size * PITCH, self._traded()
        before, after = self._before(), self._after()
        takes_turns = (before if traded < 0.5 else after) in (W_FIRST, B_FIRST)
        ink = "run3" if takes_turns else "text"
        name_size = round(max(1.15 * size, BODY), 1)
        pen.text(self._names[takes_turns], (left - 0.14, top), ink, name_size, (1, 0), self.named())

        def height(row: float) -> float:
            return top - (row + 1.2) * pitch

        first, last = self._lit()
        right, high, low = left + listing_width(size) + 0.12, height(first - 0.5), height(last + 0.5)
        pen.outline(Box(left - 0.12, right, low, high), ink, 3, self._glow())
        for line, pieces in enumerate(_lines()):
            old, new = before.index(line), after.index(line)
            # A line on its way down fades, and so passes behind those that rise.
            opacity = 1 - 0.75 * min(4 * np.sin(np.pi * traded), 1) * (new > old)
            x, y = left - 0.14, height(old + traded * (new - old))
            for text, colour in pieces:
                pen.text(text, (x, y), colour, size, (1, 0), opacity, "code")
                x += width_of(text + "_", size, "code")
