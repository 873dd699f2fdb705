"""The cost along one parameter while the others stand still, with its tangent at the ball."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, ease, set_presence
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.viewport import Span, padded
from gdclips.stage.views.marks import Vector
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.replay import View
from gdmath import Trajectory
from gdmath.objective import Array


class Section(View):
    """Along parameter number `index`, over `span`. Its `panel` is the plot for a shot, and it rides on that."""

    def __init__(self, box: Box, run: Trajectory, index: int, span: Span, say: Phrases, ink: str = "ball") -> None:
        super().__init__()
        self.is_secret = False
        """Whether the slope is still a question."""
        self._cost, self._alpha, self._point = run.objective, run.alpha, run.points[0]
        self._index, self._say = index, say
        self.touched = 0.0
        name = run.objective.names[index]
        heights = self._heights(np.linspace(*span, 160))
        heights = np.append(heights[np.isfinite(heights)], run.costs[0]).clip(-1e100, 1e100)
        lowest = min(heights.min(), 0) if run.objective.is_quadratic else heights.min()
        self.panel = TallPanel(box, span, padded([lowest, heights.max()], 0.14), name, say("cost"), size=38)
        self.curve, self._ball = Shape("cost", 6), Shape("background", 2.5, fill=ink).set_z_index(4)
        self._tangent, self.label = Shape("slope", 8).set_z_index(1), Callout(52, "slope")
        self.add(self.curve, self._tangent, self._ball, self.label)
        self.panel.riders.append(self)
        self.redraw()

    def touch(self, run_time: float = 1) -> Motion:
        return self.to(run_time, touched=1)

    @np.errstate(all="ignore")
    def step_arrow(self) -> Vector:
        """What one update would do to this parameter."""
        value, cost = self._point[self._index], self._cost.cost(self._point)
        landing = value - self._alpha * self._cost.gradient(self._point)[self._index]
        return Vector(self.panel, (value, cost), (landing, cost), self._cost.names[self._index], 0.08)

    def way_down(self) -> Vector:
        """An arrow of a fixed length, for before there is an α."""
        value, cost = self._point[self._index], self._cost.cost(self._point)
        reach = -0.2 * np.ptp(self.panel.x_span) * np.sign(self._cost.gradient(self._point)[self._index])
        return Vector(self.panel, (value, cost), (value + reach, cost), self._cost.names[self._index], 0.08)

    @np.errstate(all="ignore")
    def _heights(self, values: Array) -> Array:
        points = np.tile(self._point, (len(values), 1))
        points[:, self._index] = values
        return self._cost.cost(points)

    def stand_at(self, point: Array) -> None:
        self._point = point
        self.redraw()

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        panel, value, cost = self.panel, self._point[self._index], self._cost.cost(self._point)
        slope, here = self._cost.gradient(self._point)[self._index], panel.place(value, cost)
        is_shown = bool(inside(here, panel.area) and np.isfinite(slope))
        values = np.linspace(*panel.x_span, 160)
        self.curve.lines(panel.trace(values, self._heights(values)))
        self._ball.discs([here] if is_shown else [], 0.15)
        angle = np.arctan2(slope * panel.area.height / np.ptp(panel.y_span), panel.area.width / np.ptp(panel.x_span))
        way = np.nan_to_num([np.cos(angle), np.sin(angle)])
        half = 1.4 * self.touched * way
        self._tangent.lines(clipped([here - half, here + half], panel.area) if is_shown else [])
        text = ""
        if is_shown:
            text = self._say("slope", slope="= ?" if self.is_secret else brief(slope))
        self.label.clear_of_a_line(text, np.nan_to_num(here), way[::-1] * (-1, 1), panel.area)
        set_presence(self.label, ease(3 * self.touched - 2))
