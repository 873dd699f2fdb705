"""A regression in linked views: the line on its data, and the same line as a point on the map of its cost."""

import numpy as np
from manim import Mobject

from gdclips.narration.words import Phrases
from gdclips.stage.motion import Motion
from gdclips.stage.viewport import Window
from gdclips.stage.views.charts import CostValue, Equation, FittedLine, KeepInView, Scatter, note_on_scaling
from gdclips.stage.views.dragging import Drag, Way, via
from gdclips.stage.views.formulas.top_rows import OVER_LEFT, OVER_RIGHT
from gdclips.stage.views.replay import View
from gdclips.stage.views.shots import PICTURE, Shot, full, linked
from gdclips.stage.views.surfaces import OpenMap, Region
from gdmath import Trajectory


class Fitting:
    def __init__(self, run: Trajectory, say: Phrases, region: Region, is_equal: bool = False) -> None:
        self.run = run
        self.ground = OpenMap(region, is_equal, note_on_scaling(run, say))
        self.plot = Scatter(PICTURE, run, say)
        self.line = FittedLine(self.plot, run, bare=True)
        self.equation, self.cost = Equation(OVER_LEFT, run), CostValue(OVER_RIGHT, run)
        self.views: tuple[View, ...] = KeepInView(self.plot), self.line, self.equation, self.cost

    def data_alone(self, *others: Mobject) -> Shot:
        return full(self.plot, *others, window=self.plot.window_with(self.line.point))

    def both(self, *others: Mobject, window: Window | None = None) -> Shot:
        parts, data = (self.line, self.equation, self.cost), self.plot.window_with(self.line.point)
        return linked(self.plot, self.ground, *parts, *others, window=window, left_window=data)

    def drag(self, way: Way, *others: View, run_time: float = 2) -> Motion:
        return Drag(way, *self.views, *others, run_time=run_time)


def try_some_lines(plot: Scatter, line: FittedLine, run_time: float, *readouts: View) -> Motion:
    """The line rocks through two wrong guesses, and comes back."""
    cost, best = plot.cost, plot.cost.only_minimum()
    tilt = np.zeros_like(best)
    tilt[0] = (cost.data.y.std() or np.ptp(plot.home.y) / 4) / cost.x[:, 0].std()
    tilt[-1] = -tilt[0] * cost.x[:, 0].mean()
    return Drag(
        via(line.point, best + 0.7 * tilt, best - 0.9 * tilt, line.point),
        KeepInView(plot),
        line,
        *readouts,
        run_time=run_time,
    )
