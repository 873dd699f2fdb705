"""A whole run at once, for a slider to change, and the lengths that explain it."""

import numpy as np
from manim import VGroup

from gdclips.stage.curves.curve import OnACurve
from gdclips.stage.curves.hops import Hops, hop
from gdclips.stage.layout import SAFE
from gdclips.stage.motion import Motion, Picture, Tween, ease, set_presence
from gdclips.stage.replay import Moment
from gdclips.stage.shapes import NOTHING, Arrow, Shape, dashed, inside
from gdclips.stage.text import Label
from gdmath import Trajectory

_MOST_BOUNCES = 6


class SweptPath(Picture):
    """Its first step is drawn level from the start, as a share of the slope's arrow."""

    def __init__(self, plot: OnACurve, run: Trajectory, slope_name: str, step_name: str) -> None:
        super().__init__()
        self._plot, self.run, self._travelled = plot, run, 0.0
        self._names = slope_name, step_name
        self._hops = Hops(plot, 0.17, "text")
        self.ball = Shape("background", 2.5, fill="ball").set_z_index(4)
        self.slope, self.step = Arrow("slope", 0.07).set_z_index(1), Arrow("text", 0.07).set_z_index(2)
        self._uprights = Shape("w", 2, opacity=0.6)
        self._slope_label = Label("", size=44, ink="slope", halo=True)
        self._step_label = Label("", size=44, halo=True)
        self.first_step = VGroup(self._uprights, self.slope, self.step, self._slope_label, self._step_label)
        self.add(self._hops, self.first_step, self.ball)
        plot.riders.append(self)

    def trace(self, run: Trajectory, is_failing: bool) -> None:
        self.run, self._travelled = run, 0
        self._hops.recolour("trouble" if is_failing else "text")
        self.redraw()

    def send_the_ball(self, longest: float = 2.4) -> Motion:
        """Along the path. It is back at the start when the path next changes."""

        def travel(t: float) -> None:
            count = self._hops_to_fly()
            gathering_speed = t ** max(1, count / 10)
            done, part = divmod(count * gathering_speed, 1)
            self._travelled = done + ease(part)
            self.redraw()

        return Tween(travel, run_time=min(longest, 0.5 + 0.6 * self._hops_to_fly()), eased=False)

    def _hops_to_fly(self) -> int:
        run = self.run
        if run.costs[-1] < 0.5 * run.costs[0] + 0.5 * run.costs.min() < run.costs[0]:
            return run.verdict.arrival or run.steps
        is_in_view = inside(self._plot.place(run.points[:, 0], run.costs), self._plot.viewport.box)
        return min(int(np.append(is_in_view, False).argmin()), _MOST_BOUNCES, run.steps)

    def redraw(self) -> None:
        self._hops.draw(Moment(self.run, self.run.moves - 1, 1, 1))
        step = min(int(self._travelled), self.run.moves - 1)
        here = hop(self._plot, self.run, np.array([step]), np.array([self._travelled - step]))[0]
        self.ball.discs(here[inside(here, self._plot.area)], 0.17)
        self._draw_first_step()

    @np.errstate(all="ignore")
    def _draw_first_step(self) -> None:
        run, plot, box = self.run, self._plot, self._plot.viewport.box
        w, slope = run.points[0, 0], run.gradients[0, 0]
        level = plot.place(w, run.costs[0])[1]
        tail, whole, tip = plot.place(np.nan_to_num(w - slope * np.array([0, 1, run.alpha])), 0)[:, 0]
        self.slope.between((tail, level), (np.clip(whole, box.left - 2, box.right + 2), level))
        self.step.between((tail, level), (np.clip(tip, box.left - 2, box.right + 2), level))
        ends = plot.place(run.points[1:2, 0], run.costs[1:2])
        uprights = [dashed((x, level), (x, y), 0.06, 0.1) for x, y in ends[inside(ends, plot.area)]]
        self._uprights.lines(np.vstack([NOTHING, *uprights]))

        way, is_covered = -1 if slope >= 0 else 1, ease((run.alpha - 0.93) / 0.07)
        set_presence(self.slope, 1 - is_covered)
        self._step_label.beside(self._names[1], (tail - 0.2 * way, level), (-way, 0), SAFE)
        set_presence(self._step_label, ease(min(tail - box.left, box.right - tail) / 0.3 - 3))
        end = np.clip(whole, box.left, box.right)
        self._slope_label.beside(self._names[0], (end - 0.75 * way, level + 0.05), (0, 1), SAFE)
        set_presence(self._slope_label, ease((end - tip) * way / 0.4 - 2) * bool(slope))


class Distances(Picture):
    """The distance from the start to the bottom, laid off above the step: once, and then again beyond it."""

    def __init__(self, plot: OnACurve, run: Trajectory, name: str) -> None:
        super().__init__()
        bottom = run.points[0] if run.verdict.minimum is None else run.verdict.minimum
        self._plot, self._ends, self._name, self._count = plot, [run.points[0, 0], bottom[0]], name, 0
        self._rods = [(Shape("cost", 3), Label("", size=44, ink="cost", halo=True)) for _ in range(2)]
        self.add(*(part for rod in self._rods for part in rod))

    def lay_off(self) -> Motion:
        (line, label), before = self._rods[self._count], self._count
        self._count += 1

        def slide(t: float) -> None:
            start, bottom = self._plot.place(self._ends, 0)[:, 0]
            level, shift = self._plot.point_at(self._ends[0])[1] + 0.42, before * t * (bottom - start)
            near, far = start + shift, bottom + shift if before else start + t * (bottom - start)
            box = label.put(self._name, ((near + far) / 2, level)).box
            left, right = sorted((near, far))
            gap = np.clip([box.left - 0.12, box.right + 0.12], left, right)
            posts = ([(x, level - 0.1), (x, level + 0.1)] for x in (left, right))
            line.lines([[(left, level), (gap[0], level)], [(gap[1], level), (right, level)], *posts])
            set_presence(label, ease(3 * t - 2))

        return Tween(slide, self, run_time=1)
