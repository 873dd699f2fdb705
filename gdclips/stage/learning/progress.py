"""Numbers that change as a model learns: as a line of text, or as a trace over the steps."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import tick_labels
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.learning.examples import TEXT_SIZE
from gdclips.stage.panel import TallPanel
from gdclips.stage.replay import Moment, Rider, View
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.text import Label
from gdclips.stage.viewport import Span
from gdmath import Trajectory
from gdmath.objective import Array


class Readout(View):
    """`text` is told the parameters. In a run, they are those of the step that the counter shows."""

    def __init__(
        self, box: Box, text: Callable[[Array], str], point: Array, ink: str = "cost", size: float = 48
    ) -> None:
        super().__init__()
        self._text, self.label = text, Label.within(box, "", size, ink)
        self.add(self.label)
        self.stand_at(point)

    def follow(self, moment: Moment) -> None:
        self.stand_at(moment.run.points[moment.state])

    @np.errstate(all="ignore")
    def stand_at(self, point: Array) -> None:
        self.label.write(self._text(point))


class LongChart(TallPanel):
    """Its steps go by powers of ten, so that a quick start and a slow end can both be seen."""

    def __init__(self, box: Box, steps: int, heights: Span, names: tuple[str, str]) -> None:
        super().__init__(box, (0, 1.04 * np.log10(max(steps, 10) + 1)), heights, *names, size=TEXT_SIZE)

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        steps = [0.0, *(10.0**power for power in range(1, int(self.x_span[1]) + 1))]
        return np.log10(np.add(steps, 1)).tolist(), [tick_labels([each])[0] for each in steps]


class Trace(Rider):
    """Any quantity at some of a run's steps, drawn on a `LongChart` as far as the run has got."""

    def __init__(
        self,
        chart: LongChart,
        run: Trajectory,
        steps: np.ndarray,
        values: Array,
        ink: str,
        name: str = "",
        side: int = 1,
    ) -> None:
        """Its `name` goes above its head, or with `side` −1 below."""
        super().__init__(chart, Moment(run))
        self._chart, self._name, self._side = chart, name, side
        self._steps, self._values = steps, np.nan_to_num(values, nan=1e300, posinf=1e300)
        self.line, self.head, self.label = Shape(ink, 6), Shape(fill=ink), Callout(40, ink)
        self.add(self.line.set_z_index(1), self.head.set_z_index(1), self.label)

    def redraw(self) -> None:
        now, chart = min(self.moment.position, self._steps[-1]), self._chart
        steps = np.append(self._steps[self._steps < now], now)
        x, y = np.log10(steps + 1), np.interp(steps, self._steps, self._values)
        head = chart.place(x[-1], y[-1])
        is_seen = bool(inside(head, chart.area))
        self.line.lines(chart.trace(x, y))
        self.head.discs([head] * is_seen, 0.1)
        self.label.beside(self._name * is_seen, head + (0, 0.1 * self._side), (0, self._side), chart.area)
