"""Formulas that change: a row of coloured pieces, and one typeset formula turning into another."""

from collections.abc import Sequence

import numpy as np
from manim import Scene

from gdclips.stage.layout import SMALLEST_TEXT
from gdclips.stage.motion import Motion, ease, presence_of, set_presence
from gdclips.stage.text import Align, Label, Math, Style, Writing, width_of

Pieces = Sequence[tuple[str, str]]
"""Each text with its ink."""


class Row(Writing):
    """Pieces side by side, which `write` can change on every frame. It shrinks to fit `room`."""

    has_halo = True

    def __init__(
        self,
        at: tuple[float, float],
        size: float,
        align: Align = "centre",
        room: float = np.inf,
        style: Style = "number",
    ) -> None:
        super().__init__()
        self.anchor, self.room, self._alignment, self._style = at, room, align, style
        self._full_size = self._set_size = size
        self.cells: list[Label] = []
        self.text = ""

    @property
    def size(self) -> float:
        return self._set_size

    def write(self, pieces: Pieces) -> "Row":
        ems = np.array([width_of(text, 1, self._style) for text, _ in pieces])
        self._set_size = max(SMALLEST_TEXT, min(self._full_size, self.room / (ems.sum() or 1e-9)))
        widths = ems * self._set_size
        left = self.anchor[0] - {"left": 0, "centre": 0.5, "right": 1}[self._alignment] * widths.sum()
        while len(self.cells) < len(pieces):
            self.cells.append(Label("", size=self._full_size, align="left", style=self._style, halo=True))
        starts = left + np.cumsum(widths) - widths
        for cell, (text, ink), width, x in zip(self.cells, pieces, widths, starts, strict=False):
            cell.room = width + 1e-9
            cell.put(text, (x, self.anchor[1]), ink)
        self.submobjects = [*self.cells[: len(pieces)]]
        self.text = "".join(text for text, _ in pieces)
        return self


class Morph(Motion):
    """Terms that have the same name in both slide to their new places. The others fade, the old before the new.

    Terms of `new` that are hidden stay so, for a later move to bring them on.
    """

    def __init__(self, old: Math, new: Math, run_time: float = 1.2) -> None:
        super().__init__(new, run_time=run_time)
        self._old, self._new = old, new
        olds = {name: part for name, part in old.parts() if "." in name and presence_of(part)}
        self._pairs = [(olds[name], part) for name, part in new.parts() if name in olds and presence_of(part)]
        self._ends = {part: (source.points.copy(), part.points.copy()) for source, part in self._pairs}
        self._arriving = [part for _, part in new.parts() if part not in self._ends and presence_of(part)]

    def draw(self, t: float) -> None:
        share = ease((t - 0.15) / 0.65)
        for source, part in self._pairs:
            start, end = self._ends[part]
            start = start if start.shape == end.shape else end + start.mean(axis=0) - end.mean(axis=0)
            part.points = start + share * (end - start)
            set_presence(source, 0)
        set_presence(self._old, 1 - ease(t / 0.25))
        set_presence(self._new, 1)
        for part in self._arriving:
            set_presence(part, ease((t - 0.7) / 0.3))
        vars(self._new)["is_in_flight"] = t < 1

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(self._old)
