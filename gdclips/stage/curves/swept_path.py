"""A whole run at once, for a slider to change, and the lengths that explain it."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.curves.hops import Hops, hop
from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.motion import Appear, AtOnce, Fade, Motion, Picture, Tween, Vanish, ease, presence_of, set_presence
from gdclips.stage.replay import Moment
from gdclips.stage.shapes import NOTHING, Arrow, Shape, dashed, inside
from gdclips.stage.shots import HEADER
from gdclips.stage.text import Label
from gdmath import Trajectory, minimum_below

_MOST_BOUNCES = 6
_ROW = 0.42
"""From the arrows to what is written above or below them."""


class SweptPath(Picture):
    """Its first step is drawn level from the start, and so is the slope that it is a share of."""

    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._plot, self.run, self._say = plot, run, say
        self._travelled, self._is_foretold, self._grown = 0.0, True, 1.0
        self.hops = Hops(plot, 0.17, "text")
        self.ball = Shape("background", 2.5, fill="ball").set_z_index(4)
        self._slope, self._slope_name = Arrow("slope", 0.07), Label("", size=44, ink="slope", halo=True)
        self._step, self._step_name = Arrow("text", 0.07).set_z_index(2), Label("", size=44, halo=True)
        self._named_slope = VGroup(self._slope_name)
        self._drop = Shape("w", 2.5, opacity=0.8)
        self._tangent, self._steepness = Shape("slope", 8).set_z_index(1), Label("", size=48, ink="slope", halo=True)
        self.slope, self.step = VGroup(self._slope, self._named_slope), VGroup(self._step, self._step_name, self._drop)
        self.tangent = VGroup(self._tangent, self._steepness)
        self.add(self.hops, self.slope, self.step, self.tangent, self.ball)
        for later in self.slope, self.tangent:
            set_presence(later, 0)
        plot.riders.append(self)

    def trace(self, run: Trajectory, is_failing: bool) -> None:
        self.run, self._travelled, self._is_foretold = run, 0, True
        self.hops.recolour("trouble" if is_failing else "text")
        self.redraw()

    def send_the_ball(self, longest: float = 2.4, afresh: bool = False) -> Motion:
        """Along the path, or `afresh`, drawing it on the way. It is back at the start when the path next changes."""

        count = self._hops_to_fly()

        def travel(t: float) -> None:
            gathering_speed = t ** max(1, count / 10)
            done, part = divmod(count * gathering_speed, 1)
            self._travelled, self._is_foretold = done + ease(part), not afresh
            set_presence(self.hops, 1)
            self.redraw()

        return Tween(travel, run_time=min(longest, 0.5 + 0.6 * count), eased=False)

    def show_the_step(self, with_hops: bool) -> Motion:
        """The slope's arrow stays faintly behind it."""
        fades = Vanish(self.tangent, self._named_slope), Fade(self._slope, to=0.35), Fade(self.hops, to=with_hops)
        return AtOnce(Appear(self.step), *fades)

    def grow_the_step(self, factor: float) -> Motion:
        """From what it was to that many times as much."""

        def grow(t: float) -> None:
            self._grown = (1 + t * (factor - 1)) / factor
            set_presence(self.step, ease(6 * t))
            self.redraw()

        return Tween(grow, run_time=1.5)

    def _hops_to_fly(self) -> int:
        run = self.run
        if run.costs[-1] < 0.5 * run.costs[0] + 0.5 * run.costs.min() < run.costs[0]:
            return run.verdict.arrival or run.steps
        is_in_view = inside(self._plot.place(run.points[:, 0], run.costs), self._plot.viewport.box)
        return min(int(np.append(is_in_view, False).argmin()) + 1, _MOST_BOUNCES, run.steps)

    def redraw(self) -> None:
        step = min(int(self._travelled), self.run.moves - 1)
        so_far = Moment(self.run, step, 1, self._travelled - step)
        self.hops.draw(Moment(self.run, self.run.moves - 1, 1, 1) if self._is_foretold else so_far)
        here = hop(self._plot, self.run, np.array([step]), np.array([so_far.travel]))[0]
        self.ball.discs(here[inside(here, self._plot.area)], 0.17)
        set_presence(self.ball, ease((HEADER.bottom + 0.1 - here[0, 1]) / 0.3))
        self._draw_first_step()

    @np.errstate(all="ignore")
    def _reach(self, share: float) -> float:
        """Where that share of the slope's arrow ends."""
        w, area = self.run.points[0, 0] - share * self.run.gradients[0, 0], self._plot.area
        return float(np.clip(self._plot.place(np.nan_to_num(w), 0)[0], area.left - 1, area.right))

    def _draw_first_step(self) -> None:
        run, plot = self.run, self._plot
        tail, level = plot.place(run.points[0, 0], run.costs[0])
        way = -1 if run.gradients[0, 0] >= 0 else 1
        self._name_arrow(self._slope, self._slope_name, "slope", self._reach(1))
        self._name_arrow(self._step, self._step_name, "step", self._reach(run.alpha * self._grown))
        self._tangent.lines(plot.tangent_at(run.points[0, 0], 2.4))
        text = self._say("slope", slope=brief(run.gradients[0, 0]))
        self._steepness.beside(text, (tail - 0.15 * way, level - 0.1), (-way, -1), plot.room_at(level - 0.4))
        if presence_of(self.tangent) and self._steepness.box.overlaps(self._step_name.box):
            set_presence(self._step_name, 0)
        landing = plot.place(run.points[1:2, 0], run.costs[1:2])
        is_shown = self._grown == 1 and inside(landing, plot.area).any()
        self._drop.lines(dashed((landing[0, 0], level), landing[0], 0.06, 0.1) if is_shown else NOTHING)

    def _name_arrow(self, arrow: Arrow, name: Label, key: str, tip: float) -> None:
        """A long one is named from below, and a short step beyond its tip."""
        tail, level = self._plot.place(self.run.points[0, 0], self.run.costs[0])
        arrow.between((tail, level), (tip, level))
        text, box, spare = (
            self._say("arrow", when=key),
            self._plot.room_at(level - 0.3),
            abs(tip - tail) - (2.4 if key == "step" else 4),
        )
        if spare > 0:
            name.beside(text, (tail + 0.58 * (tip - tail), level - 0.02), (0, -1), box)
        else:
            way = -1 if self.run.gradients[0, 0] >= 0 else 1
            name.beside(text, (tip + 0.2 * way * (abs(tip - tail) < 0.3), level), (way, -1), box)
        set_presence(name, ease((abs(spare) if key == "step" else spare) / 0.2))


class Distances(Picture):
    """The distance from the path's start to the bottom, laid off `times` over above its arrows."""

    def __init__(self, plot: OpenCurve, path: SweptPath, times: int, name: str) -> None:
        super().__init__()
        self._plot, self._path, self._name, self._laid = plot, path, name, 0.0
        self._bottom = minimum_below(path.run.objective, path.run.points[0])
        self._rods = [(Shape("cost", 3), Label("", size=44, ink="cost", halo=True)) for _ in range(times)]
        self._plumb_line = Shape("cost", 2, opacity=0.6)
        self.add(self._plumb_line, *(part for rod in self._rods for part in rod))
        plot.riders.append(self)

    def lay_off(self) -> Motion:
        def lay(t: float) -> None:
            self._laid = t * len(self._rods)
            set_presence(self, 1)
            self.redraw()

        return Tween(lay, self, run_time=1.1)

    def redraw(self) -> None:
        if self._bottom is None:
            return
        start, level = self._plot.place(self._path.run.points[0, 0], self._path.run.costs[0]) + (0, _ROW)
        bottom, floor = self._plot.point_at(self._bottom[0])
        self._plumb_line.lines(
            dashed((bottom, floor), (bottom, max(floor, level - 1.05)), 0.04, 0.12) if self._laid else NOTHING
        )
        for before, (line, label) in enumerate(self._rods):
            share = float(np.clip(self._laid - before, 0, 1))
            left, right = sorted(start + (bottom - start) * np.array([before, before + share]))
            box = label.put(self._name, ((left + right) / 2, level)).box
            has_room = ease((right - left - box.width - 0.25) / 0.1)
            gap = (left + right) / 2 + np.array([-1, 1]) * (box.width / 2 + 0.1) * bool(has_room)
            posts = ([(x, level - 0.13), (x, level + 0.13)] for x in (left, right))
            line.lines([[(left, level), (gap[0], level)], [(gap[1], level), (right, level)], *posts] if share else [])
            set_presence(label, has_room)
