"""A pair of axes with round ticks at any scale, and the map from data to the frame."""

import math

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gdclips.narration.numbers import tick_labels
from gdclips.stage.layout import SMALLEST_TEXT, Box
from gdclips.stage.shapes import Shape, clipped, through
from gdclips.stage.text import Label, Style, width_of
from gdmath.objective import Array

Span = tuple[float, float]

_TICK_SIZE = SMALLEST_TEXT
_NAME_SIZE = 29
_FAR = 1e9
"""In panel widths. Drawing is clipped long before this, and beyond it arithmetic could overflow."""


def padded(values: ArrayLike, below: float, above: float | None = None, least: float = 0) -> Span:
    """The range of `values`, widened by shares of itself. It is never empty, nor under `least` of its size."""
    low, high = float(np.min(values)), float(np.max(values))
    high = max(high, low + least * abs(high))
    if high - low <= max(1e-9 * abs(high), 1e-300):
        half = abs(high) / 2 if abs(high) > 1e-300 else 1
        low, high = low - half, high + half
    return low - below * (high - low), high + (below if above is None else above) * (high - low)


def round_below(value: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is no more than `value`."""
    power = math.floor(math.log10(value))
    return max(each for unit in (0.5, 1, 2, 5) if (each := float(f"{unit}e{power}")) <= value)


def round_ticks(span: Span, most: int, whole: bool = False) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten: as many as possible, up to `most`."""
    low, high = span
    power = math.floor(math.log10((high - low) / most))
    for exponent in range(max(power, 0) if whole else power, max(power, 0) + 3):
        for unit in (1, 2, 5):
            spacing = unit * 10.0**exponent
            multiples = range(math.ceil(low / spacing - 1e-9), math.floor(high / spacing + 1e-9) + 1)
            if len(multiples) <= most:
                return [float(f"{multiple * unit}e{exponent}") for multiple in multiples]
    return []


def ticks_along(span: Span, length: float, whole: bool = False) -> list[float]:
    """Round ticks whose labels fit side by side in `length`."""
    for most in range(max(2, min(7, int(length / 0.55))), 0, -1):
        ticks = round_ticks(span, most, whole)
        widest = max((width_of(text, _TICK_SIZE) for text in tick_labels(ticks)), default=0)
        if len(ticks) < 2 or (ticks[1] - ticks[0]) / (span[1] - span[0]) * length > widest + 0.22:
            return ticks
    return []


def _equally_scaled(x_span: Span, y_span: Span, aspect: float) -> tuple[Span, Span]:
    """Widens one span so that circles look round, unless that would waste most of the panel."""
    ratio = (x_span[1] - x_span[0]) / (y_span[1] - y_span[0]) / aspect
    if not 0.4 < ratio < 2.5:
        return x_span, y_span
    return padded(x_span, max(0, 1 / ratio - 1) / 2), padded(y_span, max(0, ratio - 1) / 2)


class Panel(VGroup):
    """Fills `box`, labels included. `area` is the part in which data is drawn."""

    def __init__(
        self,
        box: Box,
        x_span: Span,
        y_span: Span,
        x_name: str,
        y_name: str,
        *,
        style: Style = "words",
        whole_x: bool = False,
        grid: bool = True,
        equal: bool = False,
    ) -> None:
        super().__init__()
        # Short names sit at the ends of their axes. Long ones get a row of their own.
        x_width, y_width = (width_of(name, _NAME_SIZE, style) for name in (x_name, y_name))
        x_at_end, y_at_end = x_width < 0.55, y_width < 0.3
        area = box.inset(bottom=0.4 if x_at_end else 0.72, top=0.14 if y_at_end else 0.46)
        if equal:
            x_span, y_span = _equally_scaled(x_span, y_span, (area.width - 0.9) / area.height)
        self.x_span, self.y_span = x_span, y_span
        y_ticks = round_ticks(y_span, max(3, min(6, int(area.height / 0.45))))
        gutter = max(0.42, *(width_of(text, _TICK_SIZE) + 0.16 for text in ("0", *tick_labels(y_ticks))))
        self.area = area = area.inset(left=gutter, right=x_width + 0.14 if x_at_end else 0.15)
        x_ticks = ticks_along(x_span, area.width, whole_x)

        xs, ys = self.place(x_ticks, y_span[0])[:, 0], self.place(x_span[0], y_ticks)[:, 1]
        uprights = [[(x, area.bottom), (x, area.top)] for x in xs]
        levels = [[(area.left, y), (area.right, y)] for y in ys]
        self.grid = Shape("grid", 1.2).lines(uprights + levels if grid else []).set_z_index(-2)
        marks = [[(x, area.bottom), (x, area.bottom - 0.06)] for x in xs]
        marks += [[(area.left, y), (area.left - 0.06, y)] for y in ys]
        self.axes = Shape("muted", 1.6).lines([*through([area.at(0, 1), area.at(0, 0), area.at(1, 0)]), *marks])

        self.y_ticks = VGroup()
        self.ticks = VGroup(self.y_ticks)
        for text, x in zip(tick_labels(x_ticks), xs, strict=True):
            half = width_of(text, _TICK_SIZE) / 2
            centre = min(max(x, box.left + half), box.right - half)
            self.ticks.add(Label(text, (centre, area.bottom - 0.27), _TICK_SIZE, "muted"))
        for text, y in zip(tick_labels(y_ticks), ys, strict=True):
            if not y_at_end or y < area.top - 0.26:
                self.y_ticks.add(Label(text, (area.left - 0.13, y), _TICK_SIZE, "muted", "right"))

        if x_at_end:
            self.x_name = Label(x_name, (box.right, area.bottom + 0.06), _NAME_SIZE, "muted", "right", style)
        else:
            below = area.at(0.5, 0)[0], box.bottom + 0.14
            self.x_name = Label(x_name, below, _NAME_SIZE, "muted", style=style, room=area.width)
        if y_at_end:
            self.y_name = Label(y_name, (area.left - 0.13, area.top), _NAME_SIZE, "muted", "right", style)
        else:
            above = Box(max(box.left, area.left - 0.3), box.right, area.top + 0.14, box.top)
            self.y_name = Label.within(above, y_name, _NAME_SIZE, "muted", "left", style)
        self.to_centre = np.array([-box.at(0.5, 0)[0], 0, 0])
        self.frame = VGroup(self.grid, self.axes, self.ticks, self.x_name, self.y_name)
        self.add(self.frame)

    @np.errstate(all="ignore")
    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        """Frame coordinates of data, which may lie far outside the panel."""
        low, high = np.transpose([self.x_span, self.y_span])
        shares = (np.stack(np.broadcast_arrays(x, y), axis=-1) - low) / (high - low)
        return np.asarray(shares.clip(-_FAR, _FAR) * (self.area.width, self.area.height) + self.area.at(0, 0))

    def trace(self, x: ArrayLike, y: ArrayLike) -> Array:
        """The visible segments of the line through these data."""
        return clipped(through(self.place(x, y)), self.area)
