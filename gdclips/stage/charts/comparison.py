"""Cost against step for several runs, at the same heights as on the curve beside it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manim import VGroup

from gdclips.narration import findings
from gdclips.narration.findings import Cost
from gdclips.narration.numbers import exact
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.curves import OpenCurve
from gdclips.stage.curves.framing import with_headroom
from gdclips.stage.layout import SAFE, spread
from gdclips.stage.motion import AtOnce, Fade, Motion, Picture, Tween, ease, set_presence
from gdclips.stage.panel import Panel
from gdclips.stage.shapes import Shape, arrowhead, clipped, inside, through
from gdclips.stage.shots import LEFT_HALF, RIGHT_HALF, Shot, beside, full
from gdclips.stage.theme import RUN_INKS
from gdclips.stage.viewport import Viewport, Window
from gdmath import Trajectory

_MOST_DOTS = 31
_ROOM_FOR_NAMES = 1.5


class _CostsByStep(Panel):
    """`level_with` is the viewport that the curve will have."""

    def __init__(self, runs: Sequence[Trajectory], level_with: Viewport, say: Phrases) -> None:
        super().__init__(
            RIGHT_HALF, (0, 1), level_with.window.y, say("step"), say("cost"), whole_x=True, grid=False, size=35
        )
        low, high = level_with.window.y
        per_unit = (high - low) / level_with.box.height
        bottom, top = (low + (y - level_with.box.bottom) * per_unit for y in (self.area.bottom, self.area.top))
        self.home = Window((0, _ROOM_FOR_NAMES * max(run.moves for run in runs)), (min(bottom, low), top))
        self.look(self.fitted(RIGHT_HALF, self.home))


class _Parts(NamedTuple):
    """What is drawn for one run. Its `prints` stay on the curve, and its `dots` are carried to the chart."""

    prints: Shape
    dots: Shape
    line: Shape
    head: Shape
    label: Callout


class Comparison(Picture):
    """Where each run has been on the curve. `carry_over` slides each dot across to its step on the chart."""

    def __init__(self, curve: OpenCurve, runs: Sequence[Trajectory], say: Phrases) -> None:
        super().__init__()
        self._curve, self._runs, self._carried = curve, runs, 0.0
        self._climbs = Cost.RISES in map(findings.of_cost, runs)
        self._window = with_headroom(curve.home, 2.6 if self._climbs else 1)
        self._chart = _CostsByStep(runs, curve.fitted(LEFT_HALF, self._window), say)
        inks = ["trouble" if findings.in_trouble(run) else ink for run, ink in zip(runs, RUN_INKS, strict=False)]
        self._parts = [
            _Parts(Shape(fill=ink), Shape(fill=ink), Shape(ink, 5), Shape(fill=ink), Callout(46, ink, "number"))
            for ink in inks
        ]
        self._of = {run: VGroup(*parts).set_z_index(2) for run, parts in zip(runs, self._parts, strict=True)}
        self.add(*self._of.values())
        curve.riders.append(self)

    def on_the_curve(self) -> Shot:
        return full(self._curve, self, window=with_headroom(self._curve.home, 1.4 if self._climbs else 1))

    def beside_the_chart(self) -> Shot:
        return beside(self._curve, self._chart, self, window=self._window)

    def hide_the_curve(self) -> Motion:
        return Fade(self._curve.curve, to=0.15, run_time=0.8)

    def carry_over(self, run_time: float = 2.7) -> Motion:
        def carry(t: float) -> None:
            self._carried = t
            self.redraw()

        return Tween(carry, run_time=run_time, eased=False)

    def single_out(self, trend: Cost) -> Motion:
        runs = [run for run in self._runs if findings.of_cost(run) is trend]
        return AtOnce(*(Fade(parts, to=1 if run in runs or not runs else 0.4) for run, parts in self._of.items()))

    def redraw(self) -> None:
        ends = []
        for turn, (run, parts) in enumerate(zip(self._runs, self._parts, strict=True)):
            carried = float(np.clip(self._carried * (len(self._runs) + 0.5) - turn, 0, 1.5)) / 1.5
            ends.append(self._draw_run(run, parts, carried))
        self._name(np.array(ends))

    def _draw_run(self, run: Trajectory, parts: _Parts, carried: float) -> np.ndarray:
        """Returns the place where its line ends."""
        area = self._chart.area.inset(bottom=-0.01)
        steps = np.unique(np.linspace(0, run.steps, _MOST_DOTS).round().astype(int))
        on_curve = self._curve.place(run.points[steps, 0], run.costs[steps])
        on_chart = self._chart.place(steps, run.costs[steps])
        is_shown = inside(on_curve, self._curve.area.inset(top=self._curve.area.top - area.top))
        parts.prints.discs(on_curve[is_shown], 0.085)

        shares = np.array([ease(2.2 * carried - 0.9 * step / max(run.steps, 1)) for step in steps])
        under_way = on_curve + shares[:, None] * (on_chart - on_curve)
        has_dot = inside(on_chart, area) & (is_shown | (shares >= 1))
        parts.dots.discs(under_way[has_dot], 0.085)
        set_presence(parts.dots, self._carried > 0)

        every = np.unique(np.append(np.arange(min(run.steps + 1, 200)), np.linspace(0, run.steps, 200).astype(int)))
        drawn = clipped(through(self._chart.place(every, run.costs[every])), area)
        parts.line.lines(drawn)
        has_left = len(drawn) and not inside(on_chart[-1], area)
        parts.head.polygons(arrowhead(drawn[-1, 0], drawn[-1, 1], 0.28) if has_left else np.empty((0, 3, 2)))
        for part in parts.line, parts.head:
            set_presence(part, ease(4 * carried - 3))
        return np.asarray(drawn[-1, 1] if len(drawn) else on_chart[0])

    def _name(self, ends: np.ndarray) -> None:
        """The names start as a key over the curve, and end by their lines, a row to each."""
        area, arrived = self._chart.area, ease(5 * self._carried - 4)
        levels = spread(ends[:, 1].tolist(), [0.44] * len(ends), area.bottom + 0.12, area.top)
        for row, (run, parts, x, y) in enumerate(zip(self._runs, self._parts, ends[:, 0], levels, strict=True)):
            in_the_key = np.array([self._curve.viewport.box.at(0.5, 0)[0] - 0.85, RIGHT_HALF.top - 0.4 - 0.55 * row])
            parts.label.beside(f"α = {exact(run.alpha)}", (x + 0.15, y) if arrived > 0.5 else in_the_key, (1, 0), SAFE)
            set_presence(parts.label, abs(2 * arrived - 1))
