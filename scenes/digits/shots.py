"""Where the pictures go, in each arrangement."""

import math

from gdclips.stage import Box, Layout

from .study import Study

_MOST_NAMED = 14
"""Columns whose names fit beside their bars."""
_CAPTION, _GAUGE = 0.5, 1.15
"""Under a tile."""


class Shots:
    def __init__(self, study: Study, layout: Layout, is_short: bool) -> None:
        classes, columns = study.learned.shape
        self.safe = safe = layout.safe
        self._is_square = bool(study.cost.side)
        is_wide, rows = layout.aspect == "16:9", 1 + (classes > 5)
        self.heading, self.footing = (0, safe.top - 0.36), (0, safe.bottom + 0.2)
        self.heading_room = safe.width - 5 * is_wide
        below_heading = safe.top - 0.95
        self.rate = ((safe.right, safe.top - 0.18), (-1, 0)) if is_wide else ((safe.left, below_heading), (1, 0))
        self.counter = (safe.right, safe.top - 0.6 if is_wide else below_heading), (-1, 0)

        main = safe.inset(0.05, 0.05, 0.55, 0.95 if is_wide else 1.3)
        self.has_names = not self._is_square and columns <= _MOST_NAMED
        named = main.inset(left=2.3 * self.has_names)
        self.opening = safe.inset(bottom=0.55, top=0.95)
        count = len(study.specimens)
        self.specimens = self.cells(main.inset(bottom=0.6, top=0.6), count, 1 + (count > 5))
        (self.middle,) = self.cells(named.inset(right=2.3 * self.has_names).inset(1, 1), 1) if is_wide else [main]
        self.alone = self.cells(safe, 1, below=0)[0] if self._is_square else self.middle
        self.pair = self.cells(named, 2, gap=0.9)
        self.trio = self.cells(named, 3, gap=0.9)
        self.full = self.cells(named, classes, rows)

        below = _CAPTION if is_short else _GAUGE
        if is_wide:
            self.aside, board = main.columns(1.1 if self.has_names else 1, 2, gap=0.5)
        else:
            self.aside, board = main.rows(1, 1.6 if layout.aspect == "1:1" else 0.75, gap=0.1)
        self.board = self.cells(board, classes, rows, below)
        example = self.aside.inset(left=2.3 * self.has_names)
        (self.example,) = self.cells(example, 1, below=below if is_wide and rows == 1 else _CAPTION)

        strip, wall = main.rows(1 if self._is_square else 1.5, 2.3, gap=0)
        self.strip = self.cells(strip, classes, gap=0.14)
        self.wall = self.aside.inset(bottom=0.5) if is_short else wall.inset(top=0.55)
        self.wall_name = (wall.left - 0.1, wall.top - 0.25), (1, 0)
        self.tally = (wall.right + 0.1, wall.top - 0.25), (-1, 0)
        if is_short:
            self.tally = (self.aside.at(0.5, 0)[0], self.aside.bottom + 0.27), (0, 0)

    def cells(self, box: Box, count: int, rows: int = 1, below: float = _CAPTION, gap: float = 0.2) -> list[Box]:
        """Tiles in the middle of `box`, with room `below` each."""
        across = math.ceil(count / rows)
        width, height = (box.width + gap) / across - gap, (box.height + gap) / rows - gap - below
        if self._is_square:
            width = height = min(width, height)
        x, y = box.at(0.5, 0.5)
        found = []
        for index in range(count):
            row, column = divmod(index, across)
            in_its_row = min(across, count - row * across)
            left = x + (column - in_its_row / 2) * (width + gap) + gap / 2
            top = y + (rows / 2 - row) * (height + below + gap) - gap / 2
            found.append(Box(left, left + width, top - height, top))
        return found
