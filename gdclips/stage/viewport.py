"""A window on data, and the box of the frame that shows it. Both can be animated."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.layout import Box
from gdmath.objective import Array

Span = tuple[float, float]

_FAR = 1e9
"""In widths of the box. Drawing is clipped long before this, and beyond it arithmetic could overflow."""


def padded(values: ArrayLike, below: float, above: float | None = None, least: float = 0) -> Span:
    """The range of `values`, widened by shares of itself. It is never empty, nor under `least` of its size."""
    low, high = float(np.min(values)), float(np.max(values))
    high = max(high, low + least * abs(high))
    if high - low <= max(1e-9 * abs(high), 1e-300):
        half = abs(high) / 2 if abs(high) > 1e-300 else 1
        low, high = low - half, high + half
    if above is None:
        above = below
    return low - below * (high - low), high + above * (high - low)


@dataclass(frozen=True)
class Window:
    x: Span
    y: Span

    @property
    def centre(self) -> tuple[float, float]:
        return sum(self.x) / 2, sum(self.y) / 2

    def toward(self, other: "Window", t: float) -> "Window":
        return Window(zoomed(self.x, other.x, t), zoomed(self.y, other.y, t))

    def evened(self, ratio: float) -> "Window":
        """With one span widened to give both one scale. `ratio` is how many times more x than y fits in a length."""
        return Window(padded(self.x, max(0, 1 / ratio - 1) / 2), padded(self.y, max(0, ratio - 1) / 2))


def zoomed(start: Span, end: Span, t: float) -> Span:
    """The width changes by equal factors in equal times, about the one point that both spans show in the same place."""
    if t <= 0:
        return start
    if t >= 1:
        return end
    before, after = start[1] - start[0], end[1] - end[0]
    width = before ** (1 - t) * after**t
    if abs(after - before) <= 1e-6 * before:
        low = start[0] + t * (end[0] - start[0])
    else:  # Counted from the narrower span, whose digits the wider one could not hold.
        narrow, wide = (start, end) if before < after else (end, start)
        low = narrow[0] + (width - min(before, after)) / abs(after - before) * (wide[0] - narrow[0])
    return low, low + width


@dataclass(frozen=True)
class Viewport:
    box: Box
    window: Window
    area: Box
    """Where drawing is clipped: the box, or more of the frame where the picture runs to its edges."""
    log: float = 0
    """1 for a logarithmic scale of y, and less on the way there from a linear one."""

    @property
    def units(self) -> tuple[float, float]:
        """The length of 1 along each axis."""
        (left, right), (bottom, top) = self.window.x, self.window.y
        return self.box.width / (right - left), self.box.height / (top - bottom)

    def evened(self) -> Self:
        """With one span widened to give both axes one scale."""
        return replace(self, window=self.window.evened(self.units[1] / self.units[0]))

    def _bent(self, y: ArrayLike) -> Array:
        """Powers from 1 down to 0 lead smoothly to the logarithm."""
        logs = np.log(np.maximum(np.divide(y, self.window.y[1]), 1e-300))
        return np.asarray(logs if self.log == 1 else np.expm1((1 - self.log) * logs))

    @np.errstate(all="ignore")
    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Frame coordinates of data, which may lie far outside the window."""
        (left, right), (bottom, top), box = self.window.x, self.window.y, self.box
        if self.log:
            y, bottom, top = self._bent(y), float(self._bent(bottom)), 0
        shares = np.empty((*np.broadcast(x, y).shape, 2))
        shares[..., 0] = np.subtract(x, left) / (right - left)
        shares[..., 1] = np.subtract(y, bottom) / (top - bottom)
        return np.asarray(shares.clip(-_FAR, _FAR) * (box.width, box.height) + (box.left, box.bottom))

    @property
    def seen(self) -> Window:
        """All the data in the area."""
        box, area = self.box, self.area
        x = padded(self.window.x, (box.left - area.left) / box.width, (area.right - box.right) / box.width)
        y = padded(self.window.y, (box.bottom - area.bottom) / box.height, (area.top - box.top) / box.height)
        return Window(x, y)

    def toward(self, other: "Viewport", t: float) -> Self:
        box, area = between(self.box, other.box, t), between(self.area, other.area, t)
        log = self.log + t * (other.log - self.log)
        return replace(self, box=box, window=self.window.toward(other.window, t), area=area, log=log)


def between(start: Box, end: Box, t: float) -> Box:
    return Box(*((1 - t) * a + t * b for a, b in zip(vars(start).values(), vars(end).values(), strict=True)))
