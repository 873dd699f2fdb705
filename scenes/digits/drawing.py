"""How a row of numbers is drawn: as a grid of pixels, or as a bar for each column."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from gdclips.stage import Box, Pen, active_layout, ease, rgb
from gdmath.objective import Array

_LEVELS = 127
"""Of colour, on each side of zero."""


def palette(kind: str) -> np.ndarray:
    """BGRA, from −1 to 1. `kind` is "weights" or an ink."""
    if kind == "weights":
        # The blue is deepened, to tell it from the cost's. A light theme's dark inks would lose their hue.
        negative, positive = (each * max(0.8 / max(each.max(), 0.01), 1) for each in (rgb("run6") ** 2, rgb("w")))
    else:
        negative = positive = rgb(kind)
    ground = rgb("grid") + (0.18 * (positive - rgb("grid")) if kind == "trouble" else 0)
    levels = np.linspace(-1, 1, 2 * _LEVELS + 1)[:, None]
    inks = np.c_[np.where(levels < 0, negative, positive)[:, ::-1], np.ones(len(levels))]
    shares = np.abs(levels) ** (0.62 if kind == "weights" else 1)
    colours = shares * inks + (1 - shares) * np.append(ground[::-1], 1)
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
            pictures = colours[level(rows * strength)][:, down[:, None] * self.side + across]
            if width >= 20 * self.side:
                pictures[:, :, 1:][:, :, np.diff(across) > 0] = 0
                pictures[:, 1:][:, np.diff(down) > 0] = 0
            return np.asarray(pictures)
        column, within = np.divmod(y * self.columns, 1)
        lengths, reach = rows[:, column.astype(int), None], 2.1 * (x - 0.5)
        is_on_a_bar = (reach * lengths > 0) & (np.abs(reach) <= np.abs(lengths))
        if height >= 4 * self.columns:
            is_on_a_bar &= np.abs(within[:, None] - 0.5) < 0.36
        levels = level(np.sign(rows) * strength)[:, column.astype(int), None]
        return np.asarray(colours[np.where(is_on_a_bar, levels, _LEVELS)])

    def cells(self, box: Box) -> Array:
        """Left, right, bottom and top for each column, in a picture that fills `box`."""
        across, down = self.side or 1, self.side or self.columns
        rows, places = np.divmod(np.arange(self.columns), across)
        left, top = box.left + box.width * places / across, box.top - box.height * rows / down
        return np.column_stack([left, left + box.width / across, top - box.height / down, top])

    def cell(self, box: Box, columns: Sequence[int]) -> Box:
        """Round these."""
        left, right, bottom, top = self.cells(box)[[*columns]].T
        return Box(left.min(), right.max(), bottom.min(), top.max())

    def blocks(self, box: Box, shares: Array) -> tuple[Array, Array]:
        """The picture of some weights, as rectangles and their colours, which can then move apart."""
        cells, shares = self.cells(box), shares.clip(-1, 1)
        if self.side:
            return cells + 0.0006 * box.width * np.array([1, -1, 1, -1]), palette("weights")[level(shares)]
        ends = box.at(0.5, 0)[0] + np.sort(np.column_stack([0 * shares, shares])) * box.width / 2.1
        heights = cells[:, 2:] + 0.14 * box.height / self.columns * np.array([1, -1])
        return np.column_stack([ends, heights]), palette("weights")[level(np.sign(shares))]


def paint_blocks(pen: Pen, blocks: Array, colours: Array) -> None:
    """Rows of left, right, bottom and top, with premultiplied colours."""
    frame = active_layout().frame

    def pixels(width: int, height: int) -> np.ndarray:
        picture = np.zeros((height, width, 4), np.uint8)
        across = ((blocks[:, :2] - frame.left) * width / frame.width).round().clip(0, width).astype(int)
        down = ((frame.top - blocks[:, 2:]) * height / frame.height).round().clip(0, height).astype(int)
        for (left, right), (bottom, top), colour in zip(across, down, colours, strict=True):
            if colour[3] >= 1:
                picture[top:bottom, left:right] = colour
        return picture

    pen.picture(frame, pixels)


def level(values: Array) -> np.ndarray:
    """Places in a palette."""
    return np.round(_LEVELS * (values + 1)).astype(np.uint8)


def mixed(start: Array | float, end: Array | float, share: Array | float) -> Array:
    return np.asarray(np.multiply(start, 1.0 - share) + np.multiply(end, share))


def between(start: Box, end: Box, share: float) -> Box:
    return Box(*mixed(np.array(astuple(start)), np.array(astuple(end)), share).tolist())


def staggered(progress: float, delays: Array) -> Array:
    """A column of eased shares, for things that set off in the order of `delays`, which run from 0 to 1."""
    return np.array([[ease(1.8 * progress - 0.8 * delay)] for delay in delays])


def zooming(factor: float) -> Callable[[float], float]:
    """The easing by which a length grows at a steady rate, until it is `factor` times as long."""
    return ease if abs(factor - 1) < 0.01 else lambda t: float((factor ** ease(t) - 1) / (factor - 1))
