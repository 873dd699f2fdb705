"""One parameter's update in numbers: new = old − α × slope."""

from typing import NamedTuple

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, update_sum
from gdclips.narration.words import Phrases
from gdclips.stage.layout import PIXEL, SMALLEST_TEXT, Box
from gdclips.stage.text import Label, Writing, width_of
from gdclips.stage.views.replay import Moment, View
from gdmath import Trajectory

_GAP = 0.3
"""Between columns, in ems."""


class Terms(NamedTuple):
    new: Writing
    equals: Writing
    old: Writing
    minus: Writing
    alpha: Writing
    times: Writing
    slope: Writing

    @property
    def signs(self) -> tuple[Writing, ...]:
        return self.equals, self.minus, self.times


class Arithmetic(View):
    """Each number keeps its own column, and the rows for w and b share theirs."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases, index: int = 0, size: float = 48) -> None:
        super().__init__()
        self._index, self._overflow = index, say("overflow")
        rows = [self._texts(run, step, each) for step in _telling_steps(run) for each in {0, -1, index}]
        rooms, size = _columns(rows, box.width, size)
        self._size, self.hides_slope = size, False
        self.widths = rooms + min(_GAP * size * PIXEL, (box.width - rooms.sum()) / len(rooms))
        self.centres = box.at(0.5, 0)[0] - self.widths.sum() / 2 + np.cumsum(self.widths) - self.widths / 2
        ink = "b" if run.objective.names[index] == "b" else "w"
        inks = ink, "text", ink, "text", "alpha", "text", "slope"
        self.cells = [
            Label("", (x, box.at(0, 0.5)[1]), size, ink, style="number", room=room)
            for x, ink, room in zip(self.centres, inks, rooms, strict=True)
        ]
        self.terms = Terms(*self.cells)
        self.add(*self.cells)
        self.follow(Moment(run))

    def _texts(self, run: Trajectory, step: int, index: int) -> list[str]:
        new, old, slope = run.landing(step)[index], run.points[step, index], run.directions[step, index]
        if not np.isfinite(slope):
            return [self._overflow, *[""] * 6]
        if abs(slope) < min(5e-4, 1e-5 * abs(run.directions[0]).max()) and run.alpha * abs(slope) < 1e-6 * abs(old):
            slope = 0.0  # 0.000 is true to its digits, and here a power of ten would only distract.
        shown = update_sum(new, old, run.alpha, slope, facts.digits_for(run, index))
        return [shown.new or self._overflow, "=", shown.old, "−", shown.alpha, "×", bracketed(shown.slope)]

    def follow(self, moment: Moment) -> None:
        new, *rest = self._texts(moment.run, moment.step, self._index)
        if moment.aim < 1:
            new = "?"
        if self.hides_slope:
            rest[-1] = "?"
        inks = {"?": "muted", self._overflow: "trouble"}
        for cell, text in zip(self.cells, (new, *rest), strict=True):
            cell.full_size = _shrunk(self._size) if _is_long(text) else self._size
            cell.write(text, inks.get(text, ""))


def _is_long(text: str) -> bool:
    return "×10" in text or len(text.strip("(−)")) > 7


def _shrunk(size: float) -> float:
    return max(SMALLEST_TEXT, 0.75 * size)


def _columns(rows: list[list[str]], width: float, size: float) -> tuple[np.ndarray, float]:
    """The room for each column, and the text size. Powers of ten shrink, so that other numbers need not."""
    ems = np.array([[width_of(text, 1, "number") for text in row] for row in rows])
    ems[:, 4] = np.maximum(ems[:, 4], width_of("0.0", 1, "number"))  # The symbol α stands above it.
    is_long = np.array([[*map(_is_long, row)] for row in rows])
    while True:
        rooms = (ems * np.where(is_long, _shrunk(size), size)).max(axis=0) * 1.001
        if rooms.sum() + len(rooms) * _GAP * size * PIXEL <= width or size <= SMALLEST_TEXT:
            return rooms, size
        size -= 1


def _telling_steps(run: Trajectory) -> np.ndarray:
    """Enough steps, of both parities, to meet the widest numbers of a run."""
    spaced = np.geomspace(1, run.moves, 24).astype(int)
    return np.unique(np.concatenate([np.arange(12), spaced - 1, spaced - 2]).clip(0, run.moves - 1))
