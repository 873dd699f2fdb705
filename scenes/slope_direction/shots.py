"""The framings of the curve, for any cost and any shape of frame."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.narration.numbers import tick_labels
from gdclips.stage import (
    SMALL,
    Box,
    Layout,
    Viewport,
    Window,
    holding,
    last_in_reach,
    padded,
    ticks_like,
    whole_valley,
    width_of,
)
from gdmath import Trajectory
from gdmath.objective import Array

from .study import Nudge, Study, slope_of, start_of

_HEADROOM = 0.28
"""Above the highest ball, for the rule."""


@dataclass(frozen=True)
class Shots:
    study: Study
    layout: Layout

    def view(self, window: Window) -> Viewport:
        """The whole frame. A narrow one has no room for the rule inside the valley, so the curve stops below it."""
        safe, frame = self.layout.safe, self.layout.frame
        header = 0 if self.layout.aspect == "16:9" else 1.6
        numbers = tick_labels(ticks_like(window.y, float(np.ptp(window.y)) / 11))
        gutter = max([0.65, *(width_of(number, SMALL) + 0.25 for number in numbers)])
        box = safe.inset(left=gutter, right=0.65, bottom=0.55, top=header)
        return Viewport(box, window, Box(box.left, frame.right, box.bottom - 0.2, box.top if header else frame.top))

    @cached_property
    def home(self) -> Viewport:
        whole = whole_valley(self.study.runs)
        return self.view(Window(padded(whole.x, 0.07), padded(whole.y, 0, 0.25)))

    @property
    def beside_the_model(self) -> Viewport:
        box = self.layout.safe.columns(1, 1)[1].inset(left=0.65, bottom=0.55)
        return Viewport(box, Window((-1.4, 8.8), (0, 13)), Box(box.left, box.right, box.bottom - 0.2, box.top))

    @property
    def model(self) -> Viewport:
        box = self.layout.safe.columns(1, 1)[0].inset(left=0.65, bottom=0.55)
        return Viewport(box, Window((0, 2.4), (0, 8.8)), box)

    def on_the_nudge(self, nudge: Nudge) -> Viewport:
        """Magnified alike along both axes, if that shows both sides of the triangle, so the slope keeps its angle."""
        across, up = np.multiply(self.home.units, (nudge.size, abs(nudge.change)))
        zoom = min(3 / across, 3.4 / up)
        width = self.home.box.width * nudge.size / max(zoom * across, 1.8)
        height = self.home.box.height * abs(nudge.change) / max(zoom * up, 1)
        w = self.study.start + nudge.size / 2
        cost = float(self.study.runs[0].costs[0]) + nudge.change / 2
        return self.view(Window((w - width / 2, w + width / 2), (cost - 0.45 * height, cost + 0.55 * height)))

    @property
    def has_a_triangle(self) -> bool:
        """Whether the first start's slope is measured by one, which must also fit where it becomes an arrow."""
        study = self.study
        return study.first_arrow == study.start and has_room_for_a_triangle(self.on_the_valley, study.runs[0])

    @property
    def on_the_slope(self) -> Viewport:
        """In on the first start, and the triangle that measures its slope."""
        run, start = self.study.runs[0], self.study.start
        if not self.has_a_triangle:
            return self.home
        heights = padded([run.costs[0], run.costs[0] + slope_of(run)], 0.45, 0.7)
        return self.view(Window((start - 2.2, start + 3), heights))

    def round_steps(self, w: Array, costs: Array) -> Viewport:
        """The home view, drawn back until it holds these places; or a close-up, if it would hide their steps."""
        home = self.home.window
        if np.ptp(w) < 0.04 * np.ptp(home.x):
            return self.view(Window(padded(w, 2), padded(costs, 0.6, 1.2)))
        low = min(home.y[0], padded([costs.min(), home.y[1]], 0.05)[0]) if costs.min() < home.y[0] else home.y[0]
        high = max(home.y[1], costs.max() + _HEADROOM * (costs.max() - low))
        middle = home.centre[0]
        half = max(np.ptp(home.x) / 2, 1.45 * np.abs(w - middle).max())
        return self.view(Window((float(middle - half), float(middle + half)), (float(low), float(high))))

    def on_the_climb(self, climb: Trajectory, steps: int) -> Viewport:
        return self.round_steps(climb.points[: steps + 1, 0], -climb.costs[: steps + 1])

    def first_steps(self, run: Trajectory) -> int:
        """1, or 0 if no camera could follow the first step."""
        return min(1, last_in_reach(self.home.window, run))

    def on_the_first_step(self, run: Trajectory) -> Viewport:
        w, costs = run.points[:2, 0], run.costs[:2]
        has_digits = np.ptp(w) > 1e-9 * np.abs(w).max() and np.ptp(costs) > 1e-10 * np.abs(costs).max()
        is_long = np.ptp(w) > 0.04 * np.ptp(self.home.window.x)
        return self.round_steps(w, costs) if self.first_steps(run) and (has_digits or is_long) else self.home

    def on_the_walk(self, *runs: Trajectory) -> Viewport:
        view = self.home
        for run in runs:
            view = holding(view, run, last_in_reach(self.home.window, run))
        has_climbed = view.window.y[1] > self.home.window.y[1]
        return self.view(Window(view.window.x, padded(view.window.y, 0, _HEADROOM * has_climbed)))

    @property
    def on_the_valley(self) -> Viewport:
        valley, home = self.study.valley, self.home.window
        if not valley:
            return self.home
        w = np.array([valley.left, valley.bottom, valley.right])
        costs = self.study.runs[0].objective.cost(w[:, None])
        is_in_view = home.x[0] < valley.left and valley.right < home.x[1] and costs.max() < home.y[1]
        if is_in_view and np.ptp(w) > 0.4 * np.ptp(home.x):
            return self.home
        return self.view(Window(padded(w, 0.27), padded(costs, 0, 0.45)))

    @property
    def in_the_dark(self) -> Viewport:
        """The ball is right of the middle, so that "towards the middle" is the wrong answer."""
        return self.view(Window((2.3, 7.2), (3, 11.5)))

    @property
    def on_both_valleys(self) -> Viewport:
        return self.view(Window((-1.7, 9.1), (0, 13)))


def has_room_for_a_triangle(view: Viewport, run: Trajectory) -> bool:
    """One that is 1 wide, so that its height is the slope."""
    across, up = view.units
    top = float(run.costs[0]) + slope_of(run)
    is_in_view = view.window.y[0] < top < view.window.y[1] and view.window.x[0] < start_of(run) < view.window.x[1] - 1
    return is_in_view and 0.7 < across < 3.5 and up * abs(slope_of(run)) > 0.7
