"""A run that flies off, seen from the side: the cost along each of its steps, and the jumps across it."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.viewport import padded
from gdclips.stage.views.charts.history import BELOW_ZERO
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.replay import Moment, Rider
from gdmath import Trajectory


class Wall(Rider):
    """For the first `last` steps. Across is the parameter that moves most, and `panel` is the plot for a shot."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases, last: int) -> None:
        self._index = int(np.abs(run.gradients[0]).argmax())
        self._states = np.column_stack([run.points[:, self._index], run.costs])[: last + 1].clip(-1e100, 1e100)
        across, costs = padded(self._states[:, 0], 0.12), padded([0, *self._states[:, 1]], BELOW_ZERO, 0.17)
        self.panel = TallPanel(box, across, costs, run.objective.names[self._index], say("cost"), size=38)
        super().__init__(self.panel, Moment(run))
        self._curve, self._tangent = Shape("cost", 6), Shape("slope", 8).set_z_index(1)
        self._jumps, self._ball = Shape("trouble", 4), Shape("background", 2.5, fill="trouble").set_z_index(4)
        self.add(self._curve, self._tangent, self._jumps, self._ball)
        self.redraw()

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        panel, run, state = self.panel, self.moment.run, min(self.moment.state, len(self._states) - 1)
        point, gradient = run.points[state], run.gradients[state]
        way, across = gradient / gradient[self._index], np.linspace(*panel.x_span, 160)
        costs = run.objective.cost(point + np.outer(across - point[self._index], way))
        self._curve.lines(panel.trace(across, costs))

        angle = np.arctan2(
            gradient @ way * panel.area.height / np.ptp(panel.y_span), panel.area.width / np.ptp(panel.x_span)
        )
        ends = panel.locate(self._states[state]) + np.outer([-0.8, 0.8], [np.cos(angle), np.sin(angle)])
        self._tangent.lines(clipped(ends, panel.area))

        steps = np.append(np.arange(min(self.moment.position, 40)), self.moment.position)
        x, y = (np.interp(steps, np.arange(len(self._states)), each) for each in self._states.T)
        here = panel.place(x[-1], y[-1])
        self._jumps.lines(panel.trace(x, y))
        self._ball.discs([here] if inside(here, panel.area) else [], 0.15)


def steps_to_climb(run: Trajectory, factor: float) -> int:
    """Until its cost is that many times its first."""
    has_climbed = np.append(run.costs / factor > run.costs[0], True)
    return min(max(int(has_climbed.argmax()), 2), run.moves)
