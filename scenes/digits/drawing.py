"""How a row of numbers is drawn: as a grid of pixels, or as a bar for each column."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdclips.stage import Box, rgb
from gdmath.objective import Array

_LEVELS = 127
"""Of colour, on each side of zero."""


def palette(kind: str, is_clear: bool = False) -> np.ndarray:
    """Premultiplied BGRA, from −1 to 1. `kind` is "weights" or an ink. If it `is_clear`, zero is transparent."""
    if kind == "weights":
        # The blue is deepened, to tell it from the cost's. A light theme's dark inks would lose their hue.
        negative, positive = (each * max(0.8 / max(each.max(), 0.01), 1) for each in (rgb("run6") ** 2, rgb("w")))
    else:
        negative = positive = rgb(kind)
    ground = rgb("grid") + (0.18 * (positive - rgb("grid")) if kind == "trouble" else 0)
    levels = np.linspace(-1, 1, 2 * _LEVELS + 1)[:, None]
    inks = np.c_[np.where(levels < 0, negative, positive)[:, ::-1], np.ones(len(levels))]
    shares = np.abs(levels) ** (0.72 if kind == "weights" else 1)
    colours = shares * inks + (1 - shares) * (0 if is_clear else np.append(ground[::-1], 1))
    return np.asarray(np.round(255 * colours), np.uint8)


@dataclass(frozen=True)
class Drawing:
    columns: int
    side: int
    """Of the grid; 0 for bars."""
    reach: float
    """The input that is drawn in full."""

    def pixels(self, rows: Array, colours: np.ndarray, width: int, height: int, strength: Array | float = 1) -> Array:
        """A picture of each row, whose numbers lie between −1 and 1."""
        rows = rows.clip(-1, 1)
        x, y = ((np.arange(size) + 0.5) / size for size in (width, height))
        if self.side:
            across, down = (x * self.side).astype(int), (y * self.side).astype(int)
            pictures = colours[_level(rows * strength)][:, down[:, None] * self.side + across]
            if width >= 20 * self.side:
                pictures[:, :, 1:][:, :, np.diff(across) > 0] = 0
                pictures[:, 1:][:, np.diff(down) > 0] = 0
            return np.asarray(pictures)
        column, within = np.divmod(y * self.columns, 1)
        lengths, reach = rows[:, column.astype(int), None], 2.1 * (x - 0.5)
        is_on_a_bar = (reach * lengths > 0) & (np.abs(reach) <= np.abs(lengths))
        if height >= 4 * self.columns:
            is_on_a_bar &= np.abs(within[:, None] - 0.5) < 0.36
        levels = _level(np.sign(rows) * strength)[:, column.astype(int), None]
        return np.asarray(colours[np.where(is_on_a_bar, levels, _LEVELS)])

    def cell(self, box: Box, columns: Sequence[int]) -> Box:
        """Round these, in a picture that fills `box`."""
        across, down = self.side or 1, self.side or self.columns
        rows, places = np.divmod(columns, across)
        left, top = box.at(places.min() / across, 1 - rows.min() / down)
        right, bottom = box.at((places.max() + 1) / across, 1 - (rows.max() + 1) / down)
        return Box(left, right, bottom, top)


def _level(values: Array) -> np.ndarray:
    return np.round(_LEVELS * (values + 1)).astype(np.uint8)
