"""One parameter of a line is raised a little, and arrows show how far its predictions move."""

from typing import Any

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.stage.motion import AtOnce, Motion
from gdclips.stage.ticks import round_below, round_ticks
from gdclips.stage.viewport import padded
from gdclips.stage.views.charts.line import FittedLine
from gdclips.stage.views.charts.scatter import Scatter
from gdclips.stage.views.dragging import Drag, via
from gdclips.stage.views.marks import Guide, Spot, Vector
from gdclips.stage.views.replay import View


class Nudge:
    """Of w or b, by `size`; by default, a round amount that shows. It is read at a small x and at a large one."""

    def __init__(self, plot: Scatter, line: FittedLine, name: str, size: float | None = None) -> None:
        known = plot.cost.data.x[:, 0]
        ticks = [x for x in round_ticks(padded(known, 0.02), 4) if x] or [known.min(), known.max()]
        xs = np.array(list(dict.fromkeys([min(ticks, key=abs), max(ticks[::-1], key=abs)])))
        self.size = size or round_below(0.3 * np.ptp(plot.y_span) / (np.abs(xs).max() if name == "w" else 1))
        self._line, self._from = line, line.point
        self._to = line.point + self.size * np.array([name == "w", name == "b"])
        before = plot.cost.predict(self._from, xs[:, None])
        moves = self.size * (xs if name == "w" else np.ones(len(xs)))
        ends = np.c_[list(plot.x_span)]
        former_ends = np.c_[ends, plot.cost.predict(self._from, ends)]
        self.former = Guide(plot, former_ends, "muted", broken=True).grown_already()
        self.arrows: list[Vector] = []
        self.places: list[Spot] = []
        for x, y, move in zip(xs, before, moves, strict=True):
            sign = "+" if move > 0 else ""
            arrow = Vector(plot, (x, y), (x, y + move), "text", 0.06)
            self.arrows.append(arrow.named(sign + brief(move), (1, 0), 50))
            foot = Spot(plot, (x, min(y, y + move)), "text", 0)
            self.places.append(foot.named(f"x = {brief(x, 9)}", (0, -2.4), 46, style="number"))
        spoken = {"size": self.size, "near": xs[0], "far": xs[-1], "small": moves[0], "large": moves[-1]}
        self.values: dict[str, Any] = {key: brief(value, 9) for key, value in spoken.items()}
        self.marks = self.former, *self.arrows, *self.places

    def make(self, run_time: float = 1.5, *views: View) -> Motion:
        return AtOnce(self.former.to(0.1), Drag(via(self._from, self._to), self._line, *views), run_time=run_time)

    def read(self, index: int) -> Motion:
        return AtOnce(self.arrows[index].grow(), self.places[index].grow())
