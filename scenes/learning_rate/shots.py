"""The framings of the valley, for any cost and any shape of frame."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gdclips.stage import Box, Layout, Viewport, Window, holding, last_in_reach, padded
from gdmath import Trajectory, minimum_below
from gdmath.judging.valleys import minima_of_curve

from .gaps import ROWS
from .study import Study, manner

REACH = 1.98
"""Half the frame's width, in first gaps. A runaway's third landing is then just in view."""
JUMPS = 3
_MOST_SHRINKING = 8
"""Of the valley, before the runs in it can no longer be told apart."""


@dataclass(frozen=True)
class Shots:
    study: Study
    layout: Layout

    def _across(self, window: Window, axis: float, top: float, area: Box | None = None) -> Viewport:
        area = area or self.layout.frame
        return Viewport(Box(area.left, area.right, axis, top), window, area)

    def _cost(self, w: float | np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(self.study.example.objective.cost(np.asarray(w, float)[..., None]))

    @cached_property
    def _whole(self) -> Window:
        """The valley, with room above it for a runaway's first jumps, and every run that stays near it."""
        study, valley = self.study, self.study.valley
        if valley and study.example.objective.is_quadratic:
            return self._round(valley.bottom, valley.gap, 3.05)
        cost, start = study.example.objective, study.start
        bottom = minimum_below(cost, np.array([start]))
        w = [start, *study.example.points[:2, 0]]
        if bottom is not None:
            w += float(bottom[0]), 2 * float(bottom[0]) - start
        reach = float(np.ptp(w)) or max(abs(start), 1)
        w += [each for each in minima_of_curve(cost)[:3] if abs(each - start) < 4 * reach]
        for run in (run for run in study.runs if manner(run) != "climbs"):
            w += [each for each in run.points[:, 0] if abs(each - start) < 12 * reach]
        span = padded(w, 0.3) if np.ptp(w) else (start - 2 * reach, start + 2 * reach)
        heights = self._cost(np.array(w))
        heights = heights[np.isfinite(heights)]
        inside = self._cost(np.linspace(min(w), max(w), 200) if np.ptp(w) else np.linspace(*span, 200))
        inside = inside[np.isfinite(inside)]
        floor = min(heights.min(), np.percentile(inside, 2) if len(inside) else np.inf)
        top = max(heights.max(), np.percentile(inside, 70) if len(inside) else -np.inf)
        return Window(span, padded([floor, top], 0 if bottom is not None else 0.08, 0.75))

    def _round(self, bottom: float, gap: float, height: float) -> Window:
        """`height` counts in the cost of the start, above that of the bottom."""
        floor, start = self._cost(np.array([bottom, bottom + gap])).tolist()
        return Window((bottom - REACH * abs(gap), bottom + REACH * abs(gap)), (floor, floor + height * (start - floor)))

    def _of_the_valley(self, height: float) -> Window:
        valley = self.study.valley
        return self._round(valley.bottom, valley.gap, height) if valley else self._whole

    @property
    def wide(self) -> Viewport:
        return self._across(self._whole, self.layout.safe.bottom + 0.55, self.layout.safe.top - 0.15)

    def jumps_in_proportion(self, run: Trajectory) -> int:
        """How many can be shown before they dwarf the valley. The first is shown even if it does."""
        wide = self.wide
        jumps = min(JUMPS, last_in_reach(wide.window, run))
        while jumps > 1 and max(np.divide(wide.units, holding(wide, run, jumps).units)) > _MOST_SHRINKING:
            jumps -= 1
        return jumps

    @property
    def one_jump(self) -> Viewport:
        """The same, or its like for the valley's foot."""
        return replace(self.wide, window=self._of_the_valley(3.05))

    @property
    def on_the_slope(self) -> Viewport:
        """In on the start, and the triangle that measures its slope."""
        start, height = self.study.start, float(self._cost(self.study.start))
        if not self.study.can_count_the_slope:
            return self.first_step
        floor = self._whole.y[0]  # The axis stays under the valley, or the cost would seem to fall below it.
        heights = padded([floor, height, height + self.study.slope], 0, 0.1)
        return replace(self.wide, window=Window((start - 4.6, start + 3.2), heights))

    @property
    def first_step(self) -> Viewport:
        """With room under the axis for lengths, and inside the valley for formulas."""
        is_a_parabola = self.study.valley and not self.study.valley.is_close_up
        return self.on_the_gap if is_a_parabola else replace(self.on_the_gap, window=self._whole)

    @property
    def on_the_gap(self) -> Viewport:
        valley = self.study.valley
        height = max(1.1 + 2.2 / abs(valley.gap), 1.9) if valley and self.study.can_count_the_slope else 2.3
        return self._across(self._of_the_valley(height), self.layout.safe.bottom + 2.3, self.layout.safe.top)

    @property
    def on_the_slope_bar(self) -> Viewport:
        """Shifted, so that a bar as long as the slope fits beyond the bottom."""
        view, way = self.on_the_gap, 1 if self.study.slope > 0 else -1
        if not self.study.can_count_the_slope:
            return view
        return replace(view, window=Window(padded(view.window.x, -0.15 * way, 0.15 * way), view.window.y))

    @property
    def on_the_share(self) -> Viewport:
        """In on one side of the valley, so that the parts of the gap are large."""
        window = self._of_the_valley(2.3)
        way = 1 if self.study.valley and self.study.valley.gap > 0 else -1
        return replace(self.on_the_gap, window=Window(padded(window.x, *(-0.31, -0.04)[::way]), window.y))

    @property
    def on_the_stack(self) -> Viewport:
        """Down from the valley, so that the gaps fill the frame, and the longest of them still ends inside it."""
        window, axis = self._of_the_valley(3.05), self.layout.safe.top - 1.25
        spare = 0.06
        if valley := self.study.valley:
            longest = np.abs(self.study.run_at(valley.stops.past, valley.start).points[:ROWS, 0] - valley.bottom).max()
            spare = max(spare, 1.05 * float(longest / np.ptp(window.x)) - 0.5)
        return self._across(Window(padded(window.x, spare), window.y), axis, axis + 3.5)

    @property
    def over_both_scales(self) -> Viewport:
        return replace(self.wide, box=self.wide.box.inset(bottom=2.2), window=self._of_the_valley(4.2))

    @property
    def over_the_stack(self) -> Viewport:
        safe = self.layout.safe
        spare = max(safe.height - 7.2, 0)
        return self._across(self._of_the_valley(3.05), safe.bottom + 3.45 + 0.36 * spare, safe.top - 0.1 - 0.2 * spare)

    @property
    def over_the_dial(self) -> Viewport:
        safe = self.layout.safe
        spare = max(safe.height - 7.2, 0)
        return self._across(self._whole, safe.bottom + 2.1 + 0.2 * spare, safe.top - 1 - 0.2 * spare)

    @property
    def model(self) -> Viewport:
        """Its upright scale is that of w beside it, so that the miss and the gap are one length."""
        safe = self.layout.safe
        box = Box(safe.left + 0.55, -0.5, safe.bottom + 0.55, safe.top - 0.05)
        return Viewport(box, Window((0, 2.3), (0, box.height / self._unit)), box)

    @property
    def on_the_square(self) -> Viewport:
        gap, model = self.study.start - 4, self.model
        return replace(model, window=Window((1 - 0.05 * gap, 1 + 0.6 * gap), (4 - 0.4 * gap, 4 + 1.55 * gap)))

    @property
    def beside_the_square(self) -> Viewport:
        """The start's side of the valley, up to the top of the triangle that measures its slope."""
        start, view = self.study.start, self.beside_the_model
        top = float(self._cost(start)) + self.study.slope
        return replace(view, window=Window((start - 4, start + 3.6), (0, 1.2 * top)))

    @property
    def _unit(self) -> float:
        return min(0.76, (self.layout.safe.height - 0.6) / 8.3)

    @property
    def beside_the_model(self) -> Viewport:
        area, model = replace(self.layout.frame, left=0.1), self.model.box
        window = Window(
            (-0.45, area.width / self._unit - 0.45), (0, 1.25 * max(float(self._cost(self.study.start)), 9))
        )
        return self._across(window, model.bottom, model.top, area)

    @property
    def beside_the_chart(self) -> Viewport:
        area, whole = replace(self.layout.frame, right=-0.3), self._of_the_valley(3.2)
        window = Window(padded(whole.x, 0.05, -0.04), whole.y)
        return self._across(window, self.wide.box.bottom, self.layout.safe.top - 0.05, area)

    def chart(self, steps: int) -> Viewport:
        """Its heights are those of the valley beside it."""
        valley = self.beside_the_chart
        box = replace(valley.box, left=0.3, right=self.layout.safe.right)
        return Viewport(box, Window((0, 1.06 * steps), valley.window.y), replace(box, top=valley.area.top))
