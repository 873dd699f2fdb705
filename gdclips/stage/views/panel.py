"""A plot with a pair of axes, whose ticks follow its viewport."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gdclips.inputs.dates import is_in_the_calendar
from gdclips.narration.numbers import tick_labels
from gdclips.stage.callout import Backing
from gdclips.stage.layout import SMALLEST_TEXT, Box
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Labels, Style, Tick, width_of
from gdclips.stage.ticks import date_ticks, round_ticks, ticks_along
from gdclips.stage.viewport import Span, Viewport, Window
from gdclips.stage.views.plot import Plot


def _equally_scaled(window: Window, aspect: float) -> Window:
    """Widens one span so that circles look round, unless that would waste most of the panel."""
    ratio = float(np.ptp(window.x) / np.ptp(window.y)) / aspect
    return window.evened(ratio) if 0.4 < ratio < 2.5 else window


class Panel(Plot):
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
        dated: bool = False,
        grid: bool = True,
        equal: bool = False,
        size: float = SMALLEST_TEXT,
    ) -> None:
        self.names, self._style, self._size = (x_name, y_name), style, size
        self._whole_x, self._has_grid, self._is_equal = whole_x, grid, equal
        self._is_dated = dated
        # Short names sit at the ends of their axes. Long ones get a row of their own.
        self._x_width, y_width = (width_of(name, size + 3, style) for name in self.names)
        self._x_at_end, self._y_at_end = self._x_width < 0.55, y_width < 0.3
        self._right_margin = self._x_width + 0.14 if self._x_at_end else 0.15
        super().__init__(self.fitted(box, Window(x_span, y_span)))
        self.grid, self.axes = Shape("grid", 1.2).set_z_index(-2), Shape("muted", 1.6)
        self.x_ticks, self.y_ticks = Labels(size, "muted"), Labels(size, "muted", "right")
        self.ticks = VGroup(self.y_ticks, self.x_ticks)
        self.x_name = Tick(
            "", size=size + 3, ink="muted", align="right" if self._x_at_end else "centre", style=style, halo=True
        )
        self.y_name = Tick(
            "", size=size + 3, ink="muted", align="right" if self._y_at_end else "left", style=style, halo=True
        )
        self.frame = VGroup(self.grid, self.axes, self.ticks, self.x_name, self.y_name)
        self.add(self.frame)
        self._draw_axes()

    def fitted(self, box: Box, window: Window) -> Viewport:
        area = self._less_the_names(box)
        if self._is_equal:
            window = _equally_scaled(window, (area.width - 0.9) / area.height)
        area = area.inset(left=self._gutter(window.y, area), right=self._right_margin)
        return Viewport(area, window, area)

    def _less_the_names(self, box: Box) -> Box:
        row = self._size / SMALLEST_TEXT
        return box.inset(bottom=row * (0.4 if self._x_at_end else 0.72), top=row * (0.14 if self._y_at_end else 0.46))

    def zoomed(self, window: Window) -> Viewport:
        """The axis steps aside, if the new window's numbers need more room."""
        area = self.area.inset(left=self._gutter(window.y, self.area) - self._gutter(self.y_span, self.area))
        return Viewport(area, window, area)

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        if self._is_dated and all(map(is_in_the_calendar, self.x_span)):
            room = width_of("0000-00-00", self._size) + 0.2
            return date_ticks(self.x_span, max(int(self.area.width / room), 2))
        ticks = ticks_along(self.x_span, self.area.width, self._size, self._whole_x)
        return ticks, tick_labels(ticks)

    def _y_ticks(self, span: Span, area: Box) -> list[float]:
        return round_ticks(span, max(3, min(6, int(area.height / 0.45))))

    def _gutter(self, span: Span, area: Box) -> float:
        texts = tick_labels(self._y_ticks(span, area))
        return max(0.42, *(width_of(text, self._size) + 0.16 for text in ("0", *texts)))

    def redraw(self) -> None:
        self._draw_axes()

    def _draw_axes(self) -> None:
        area, row = self.area, self._size / SMALLEST_TEXT
        x_ticks, x_texts = self._x_ticks()
        y_ticks, gutter = self._y_ticks(self.y_span, area), self._gutter(self.y_span, area)
        xs, ys = self.place(x_ticks, self.y_span[0])[:, 0], self.place(self.x_span[0], y_ticks)[:, 1]
        uprights = [[(x, area.bottom), (x, area.top)] for x in xs]
        levels = [[(area.left, y), (area.right, y)] for y in ys]
        self.grid.lines(uprights + levels if self._has_grid else [])
        marks = [[(x, area.bottom), (x, area.bottom - 0.06)] for x in xs]
        marks += [[(area.left, y), (area.left - 0.06, y)] for y in ys]
        self.axes.lines([*through([area.at(0, 1), area.at(0, 0), area.at(1, 0)]), *marks])

        left, right = area.left - gutter, area.right + self._right_margin
        below = []
        for text, x in zip(x_texts, xs, strict=True):
            half = width_of(text, self._size) / 2
            below.append((text, (min(max(x, left + half), right - half), area.bottom - 0.27 * row)))
        self.x_ticks.write(below)
        beside = zip(tick_labels(y_ticks), ys, strict=True)
        highest = area.top - 0.26 * row if self._y_at_end else np.inf
        self.y_ticks.write([(text, (area.left - 0.13, y)) for text, y in beside if y < highest])

        self._write_names(left, right)

    def _write_names(self, left: float, right: float) -> None:
        x_name, y_name = self.names
        area, row = self.area, self._size / SMALLEST_TEXT
        if self._x_at_end:
            self.x_name.put(x_name, (right, area.bottom + 0.06))
        else:
            self.x_name.room = area.width
            self.x_name.put(x_name, (area.at(0.5, 0)[0], area.bottom - 0.58 * row))
        if self._y_at_end:
            self.y_name.put(y_name, (area.left - 0.13, area.top))
        else:
            start = max(left, area.left - 0.3)
            self.y_name.room = right - start
            self.y_name.put(y_name, (start, area.top + 0.3 * row))


class TallPanel(Panel):
    """The names of its axes lie inside the area, which can then be taller. Lines pass behind them."""

    _backings: Sequence[Backing] = ()

    def _less_the_names(self, box: Box) -> Box:
        return box.inset(bottom=0.54, top=0.05)

    def _write_names(self, left: float, right: float) -> None:
        area = self.area
        self.x_name.alignment, self.y_name.alignment = "right", "left"
        self.x_name.room = self.y_name.room = area.width - 0.3
        self.x_name.put(self.names[0], (area.right - 0.05, area.bottom + 0.25))
        self.y_name.put(self.names[1], (area.left + 0.15, area.top - 0.2))
        self.remove(*self._backings)
        self._backings = [Backing(name.box.inset(-0.08, -0.08, -0.03, -0.03)) for name in (self.x_name, self.y_name)]
        self.add(*self._backings)
