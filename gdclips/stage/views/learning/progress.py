"""Numbers that change as a model learns: as a line of text, or as a trace over the steps."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import tick_labels
from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.text import Label
from gdclips.stage.viewport import Span
from gdclips.stage.views.learning.examples import TEXT_SIZE
from gdclips.stage.views.panel import TallPanel
from gdclips.stage.views.replay import Moment, Replay, Rider, View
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
        super().__init__(box, (0, 1.04 * float(self.across(max(steps, 10)))), heights, *names, size=TEXT_SIZE)

    def across(self, steps: ArrayLike) -> Array:
        return np.asarray(np.log10(np.add(steps, 1)))

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        steps = [0.0, *(10.0**power for power in range(1, int(self.x_span[1]) + 1))]
        return self.across(steps).tolist(), [tick_labels([each])[0] for each in steps]

    def _y_ticks(self, span: Span, area: Box) -> list[float]:
        return super()._y_ticks((max(span[0], 0), span[1]), area)


class EvenChart(LongChart):
    """For a claim about pace, which powers of ten would distort."""

    def across(self, steps: ArrayLike) -> Array:
        return np.asarray(steps, float)

    _x_ticks = TallPanel._x_ticks


class LongReplay(Replay):
    """It gives each power of ten the same time."""

    def __init__(
        self, run: Trajectory, *views: View, first: int = 0, last: int | None = None, seconds: float = 6
    ) -> None:
        super().__init__(run, *views, first=first, last=last, careful=0, seconds=seconds)

    def _steps_by(self, share: float) -> float:
        return float((self.first + 1) * (((self.last + 1) / (self.first + 1)) ** share - 1))


class Trace(Rider):
    """Any quantity at some of a run's steps, drawn on a `LongChart` as far as the run has got."""

    def __init__(self, chart: LongChart, run: Trajectory, steps: np.ndarray, values: Array, ink: str) -> None:
        super().__init__(chart, Moment(run))
        self._chart, self._steps, self._values = chart, steps, np.nan_to_num(values, nan=1e300, posinf=1e300)
        self.line, self.head = Shape(ink, 6), Shape(fill=ink)
        self.add(self.line, self.head).set_z_index(1)

    def redraw(self) -> None:
        now, chart = min(self.moment.position, self._steps[-1]), self._chart
        steps = np.append(self._steps[self._steps < now], now)
        x, y = chart.across(steps), np.interp(steps, self._steps, self._values)
        heads = chart.place(x[-1:], y[-1:])
        self.line.lines(chart.trace(x, y))
        self.head.discs(heads[inside(heads, chart.area)], 0.1)
