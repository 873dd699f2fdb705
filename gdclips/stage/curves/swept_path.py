"""A whole run at once, for a slider to change."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.curves.hops import Hops, hop
from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.motion import Appear, AtOnce, Fade, Motion, Picture, Tween, Vanish, ease, set_presence
from gdclips.stage.replay import Moment
from gdclips.stage.shapes import NOTHING, Arrow, Shape, dashed, inside
from gdclips.stage.shots import HEADER
from gdmath import Trajectory

_MOST_BOUNCES = 6


class SweptPath(Picture):
    """Its first step is drawn level from the start, and so is the slope that it is a share of."""

    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._plot, self.run, self._say = plot, run, say
        self._travelled, self._is_foretold = 0.0, True
        self._held: float | None = None
        self._held_at = 0.0
        self.hops = Hops(plot, 0.17, "text")
        self.ball = Shape("background", 2.5, fill="ball").set_z_index(4)
        self._slope, self._slope_name = Arrow("slope", 0.07), Callout(44, "slope")
        self._step, self._step_name = Arrow("text", 0.07).set_z_index(2), Callout(44)
        self._named_slope = VGroup(self._slope_name)
        self._drop = Shape("w", 2.5, opacity=0.8).faded(plot.fading)
        self._tangent, self._steepness = Shape("slope", 8).set_z_index(1), Callout(48, "slope")
        self.slope, self.step = VGroup(self._slope, self._named_slope), VGroup(self._step, self._step_name, self._drop)
        self.tangent = VGroup(self._tangent, self._steepness)
        self.add(self.hops, self.slope, self.step, self.tangent, self.ball)
        for later in self.slope, self.tangent:
            set_presence(later, 0)
        plot.riders.append(self)

    @property
    def _subtracted(self) -> float:
        """From w, by the first step."""
        return float(self.run.alpha) * float(self.run.gradients[0, 0])

    @property
    def _downhill(self) -> int:
        return -1 if self.run.gradients[0, 0] >= 0 else 1

    def trace(self, run: Trajectory, is_failing: bool) -> None:
        self.run, self._travelled, self._is_foretold = run, 0, True
        self.hops.recolour("trouble" if is_failing else "text")
        self.redraw()

    def send_the_ball(self, briskly: bool = False, afresh: bool = False) -> Motion:
        """Along the path, or `afresh`, drawing it on the way. It is back at the start when the path next changes."""

        count = self._hops_to_fly()

        def travel(t: float) -> None:
            gathering_speed = t ** max(1, count / 10)
            done, part = divmod(count * gathering_speed, 1)
            self._travelled, self._is_foretold = done + ease(part), not afresh
            set_presence(self.hops, 1)
            self.redraw()

        return Tween(travel, run_time=min(1.4 if briskly else 2.4, 0.5 + 0.6 * count), eased=False)

    def show_the_step(self, with_hops: bool) -> Motion:
        """The slope's arrow stays faintly behind it."""
        leaving = Vanish(self.tangent, self._named_slope, during=(0, 0.5))
        dimmed = Fade(self._slope, to=0.35), Fade(self.hops, to=with_hops)
        return AtOnce(leaving, Appear(self.step, during=(0.5, 1)), *dimmed, run_time=0.4)

    def dim_the_step(self) -> Motion:
        return Fade(self.step, to=0.35)

    def hold_the_step(self) -> Motion:
        """It says its length, and keeps it while the slope changes."""
        self._held = self._held_at = self._subtracted
        self._draw_first_step()
        return Appear(self.step)

    def let_the_step_grow(self) -> Motion:
        """To what the slope now asks."""
        start, end = self._held_at, self._subtracted

        def grow(t: float) -> None:
            self._held = start + t * (end - start)
            self.redraw()

        return Tween(grow, run_time=1.3)

    def _hops_to_fly(self) -> int:
        run = self.run
        if run.costs[-1] < 0.5 * run.costs[0] + 0.5 * run.costs.min() < run.costs[0]:
            return run.verdict.arrival or run.steps
        is_in_view = inside(self._plot.place(run.points[:, 0], run.costs), self._plot.viewport.box)
        return min(int(np.append(is_in_view, False).argmin()) + 2, _MOST_BOUNCES, run.steps)

    def redraw(self) -> None:
        step = min(int(self._travelled), self.run.moves - 1)
        so_far = Moment(self.run, step, 1, self._travelled - step)
        self.hops.draw(Moment(self.run, self.run.moves - 1, 1, 1) if self._is_foretold else so_far)
        here = hop(self._plot, self.run, np.array([step]), np.array([so_far.travel]))[0]
        self.ball.discs(here[inside(here, self._plot.area)], 0.17)
        set_presence(self.ball, ease((HEADER.bottom + 0.1 - here[0, 1]) / 0.3))
        self._draw_first_step()

    @np.errstate(all="ignore")
    def _draw_first_step(self) -> None:
        run, plot = self.run, self._plot
        tail, level = plot.place(run.points[0, 0], run.costs[0])
        way, slope = self._downhill, run.gradients[0, 0]
        step = self._subtracted if self._held is None else self._held
        self._draw_arrow(self._slope, self._slope_name, self._say("arrow", when="slope"), slope)
        self._draw_arrow(self._step, self._step_name, self._name_of(step), step)
        self._tangent.lines(plot.tangent_at(run.points[0, 0], 2.4))
        self._steepness.beside(
            self._say("slope", slope=brief(slope)), (tail - 0.15 * way, level - 0.1), (-way, -1), plot.room
        )
        landing = plot.place(run.points[1:2, 0], run.costs[1:2])
        is_shown = np.isclose(step, self._subtracted, atol=0) and inside(landing, plot.area).any()
        self._drop.lines(dashed((landing[0, 0], level), landing[0], 0.06, 0.1) if is_shown else NOTHING)

    def _name_of(self, step: float) -> str:
        if self._held is None or not np.isfinite(step + self._subtracted):
            return self._say("arrow", when="step")
        if step == self._held_at != self._subtracted:
            return self._say("step_before", step=brief(abs(step)))
        return self._say("step_of", step=brief(abs(self._subtracted)))

    def _draw_arrow(self, arrow: Arrow, name: Callout, text: str, subtracted: float) -> None:
        """A long one is named from below, and a short step beyond its tip."""
        plot, w = self._plot, self.run.points[0, 0]
        tail, level = plot.place(w, self.run.costs[0])
        tip = float(np.clip(plot.place(np.nan_to_num(w - subtracted), 0)[0], plot.area.left - 1, plot.area.right))
        arrow.between((min(tail, plot.area.right), level), (tip, level)).faded(plot.fading)
        is_step, box = arrow is self._step, plot.room
        length, ends = abs(tip - tail), ((tail, level), (tip, level))
        spare = length - (2.4 if is_step else 4)
        if spare > 0:
            name.beside(text, (tail + 0.58 * (tip - tail), level - 0.02), (0, -1), box, ends)
        else:
            way = self._downhill
            clear_of_the_ball = tip + 0.2 * way if length < 0.3 else tip
            name.beside(text, (clear_of_the_ball, level), (way, -1), box, ends)
        is_in_view = ease((HEADER.bottom + 0.3 - level) / 0.3)
        set_presence(name, is_in_view * ease((abs(spare) if is_step else spare) / 0.2))
