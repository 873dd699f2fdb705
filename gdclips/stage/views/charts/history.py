"""Cost against step, or against work: the chart that tells whether a descent is healthy."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration import findings
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape, arrowhead, inside
from gdclips.stage.viewport import Span, padded
from gdclips.stage.views.panel import Panel, TallPanel
from gdclips.stage.views.replay import Moment, Rider
from gdmath import Outcome, Trajectory

_HIGHEST = 1e300
BELOW_ZERO = 0.16
"""Of the costs' range. The name of the x axis lies there, under the lines."""


def cost_span(runs: Sequence[Trajectory], last: int = 0) -> Span:
    """From zero, with room for every run that stays in bounds, and for those that do not, up to step `last`."""
    highest = max(run.costs[0] * 2 if run.outcome is Outcome.DIVERGES else run.costs.max() for run in runs)
    highest = max(highest, *(run.costs[: last + 1].max() for run in runs))
    return padded([0, min(highest, _HIGHEST)], BELOW_ZERO, 0.17)


class CostChart(TallPanel):
    def __init__(self, box: Box, across: Span, costs: Span, say: Phrases, across_name: str = "step") -> None:
        """`across_name` is the key of a label."""
        super().__init__(box, across, costs, say(across_name), say("cost"), whole_x=True, size=38)


class CostLine(Rider):
    """A run's cost, drawn as far as the run has got. `across` gives each step's place on the x axis."""

    def __init__(self, chart: Panel, run: Trajectory, ink: str = "", across: np.ndarray | None = None) -> None:
        super().__init__(chart, Moment(run))
        ink = ink or ("trouble" if findings.in_trouble(run) else "cost")
        self._chart, self._across = chart, np.arange(run.steps + 1) if across is None else across
        self.line, self.dots, self.head, self.pointer = Shape(ink, 6), Shape(fill=ink), Shape(fill=ink), Shape(fill=ink)
        self.add(self.line, self.dots, self.head, self.pointer).set_z_index(1)
        self.redraw()

    def redraw(self) -> None:
        chart, costs = self._chart, self.moment.run.costs
        first, last = chart.x_span
        now = min(self.moment.position, len(costs) - 1)
        begin, end = np.searchsorted(self._across, (first, last)) + (-1, 1)
        within = np.arange(max(begin, 0), min(end, np.ceil(now)), dtype=int)
        thinned = np.append(within[:: len(within) // 400 + 1], within[-1:])
        steps = np.append(np.union1d(within[:120], thinned), now)
        x, y = (np.interp(steps, np.arange(len(costs)), each) for each in (self._across, costs))
        places, drawn = chart.place(x, y), chart.trace(x, y)
        visible = inside(places, chart.area)
        self.line.lines(drawn)
        self.dots.discs(places[visible] if end - begin <= 33 else [], 0.07)
        self.head.discs(places[-1:][visible[-1:]], 0.1)
        has_left = len(drawn) and y[-1] > chart.y_span[1] and x[-1] <= last
        self.pointer.polygons(arrowhead(drawn[-1, 0], drawn[-1, 1], 0.28) if has_left else np.empty((0, 3, 2)))
