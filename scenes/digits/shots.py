"""Where the pictures go, in each arrangement."""

import math

from gdclips.stage import Box, Layout

from .study import Study

_MOST_NAMED = 14
"""Columns whose names fit beside their bars."""
_CAPTION = 0.5
"""Under a tile."""


class Shots:
    def __init__(self, study: Study, layout: Layout, is_short: bool) -> None:
        classes, columns = study.learned.shape
        self.safe, self.frame = safe, frame = layout.safe, layout.frame
        self._is_square, is_wide = bool(study.cost.side), layout.aspect == "16:9"
        self.heading, self.footing = (0, safe.top - 0.34), (0, safe.bottom + 0.2)
        self.rule_room = safe.width - 6.6 * is_wide
        corner = safe.top - 0.75 * (not is_wide)
        self.rate, self.counter = (safe.right, corner - 0.18), (safe.right, corner - 0.58)
        self.scale = Box(safe.left + 0.5, safe.left + 2.5, corner - 0.3, corner - 0.08)

        self.main = main = Box(safe.left + 0.05, safe.right - 0.05, safe.bottom, corner - 0.9)
        self.wall = Box(frame.left + 0.1, frame.right - 0.1, frame.bottom + 0.1, main.top)
        self.has_names = not self._is_square and columns <= _MOST_NAMED
        named = main.inset(left=2.3 * self.has_names)
        alone = safe if self._is_square and not is_short else named.inset(right=2.3 * (self.has_names and is_wide))
        (self.middle,) = self.cells(alone, 1)
        self.pair, self.trio = self.cells(named, 2, gap=0.8), self.cells(main, 3, gap=0.55)
        *summed, total = named.columns(1, 1, 0.62, gap=0.3)
        self.summed = [self.cells(box, 1)[0] for box in summed]
        self.total = Box(total.left, total.right, self.summed[0].bottom, self.summed[0].top)
        self.board = self.filling(
            main.inset(-0.3, -0.3) if is_wide and not is_short else main.inset(bottom=0.5), classes
        )

        aside, self.bars = main.columns(1, 4.2, gap=0.4)
        (self.aside,) = self.cells(aside.inset(bottom=1, top=1), 1)
        self.row = self._row(self.bars, classes)

    def _row(self, box: Box, count: int) -> list[Box]:
        """Along the bottom of `box`."""
        height = min(box.width / count - 0.1, 1.1) + _CAPTION
        return [self.cells(each.inset(top=box.height - height), 1)[0] for each in box.columns(*[1] * count, gap=0.1)]

    def filling(self, box: Box, count: int) -> list[Box]:
        """In as many rows as make them largest."""
        choices = (self.cells(box, count, rows) for rows in range(1, count + 1))
        return max(choices, key=lambda tiles: min(tiles[0].width, tiles[0].height))

    def cells(self, box: Box, count: int, rows: int = 1, gap: float = 0.16) -> list[Box]:
        """Tiles in the middle of `box`, with room for their captions."""
        across = math.ceil(count / rows)
        width, height = (box.width + gap) / across - gap, (box.height + gap) / rows - gap - _CAPTION
        if self._is_square:
            width = height = min(width, height)
        x, y = box.at(0.5, 0.5)
        found = []
        for index in range(count):
            row, column = divmod(index, across)
            in_its_row = min(across, count - row * across)
            left = x + (column - in_its_row / 2) * (width + gap) + gap / 2
            top = y + (rows / 2 - row) * (height + _CAPTION + gap) - gap / 2
            found.append(Box(left, left + width, top - height, top))
        return found
