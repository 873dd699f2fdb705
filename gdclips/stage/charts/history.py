"""Cost against step: the chart that tells whether a descent is healthy."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration import findings
from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel
from gdclips.stage.replay import Moment, Rider, View
from gdclips.stage.shapes import NOTHING, Shape, arrowhead, inside
from gdclips.stage.text import Label
from gdclips.stage.viewport import Span, padded
from gdmath import Outcome, Trajectory


def cost_span(runs: Sequence[Trajectory]) -> Span:
    """Room for every run that stays in bounds, and for the first climb of those that do not."""
    costs = [run.costs[:1] if run.outcome is Outcome.DIVERGES else run.costs for run in runs]
    costs += [run.costs[:12] for run in runs if run.verdict.detail == "downhill" and len(runs) == 1]
    bottoms = [run.objective.cost(run.verdict.minimum) for run in runs if run.verdict.minimum is not None]
    levels = np.concatenate([*costs, bottoms])
    if np.ptp(levels) == 0:
        levels = np.append(levels, 0)
    low, high = padded(levels, 0)
    climbs = any(run.costs.max() > high for run in runs)
    sinks = any(run.costs.min() < low for run in runs)
    return padded([low, high], 1.0 if sinks else 0.08, 1.3 if climbs else 0.15)


class CostLine(Rider):
    """A run's cost, drawn as far as the run has got. `across` gives each step's place on the x axis."""

    def __init__(self, panel: Panel, run: Trajectory, across: np.ndarray, ink: str, width: float = 4) -> None:
        super().__init__(panel, Moment(run))
        self._panel, self._across = panel, across
        self.line, self.dots = Shape(ink, width), Shape(fill=ink)
        self.head, self.pointer = Shape(fill=ink), Shape(fill=ink)
        self.add(self.line, self.dots, self.head, self.pointer)
        self.redraw()

    def redraw(self) -> None:
        moment, (first, last) = self.moment, self._panel.x_span
        within = np.flatnonzero((self._across >= first) & (np.append(0, self._across[:-1]) < last))
        self._steps = np.union1d(within[:60], np.append(within[:: len(within) // 300 + 1], within[-1:]))
        if not self._steps.size or moment.position < self._steps[0]:
            for shape in self.line, self.dots, self.head, self.pointer:
                shape.lines(NOTHING)
            return
        now, panel = min(moment.position, self._steps[-1]), self._panel
        passed, ends, share = self._steps[self._steps < now], [int(now), int(np.ceil(now))], now % 1
        x, y = (np.append(each[passed], each[ends] @ (1 - share, share)) for each in (self._across, moment.run.costs))
        places, drawn = panel.place(x, y), panel.trace(x, y)
        visible = inside(places, panel.area)
        self.line.lines(drawn)
        self.dots.discs(places[visible] if len(self._steps) <= 31 else [], 0.04)
        self.head.discs(places[-1:][visible[-1:]], 0.065)
        if len(drawn) and not panel.y_span[0] <= y[-1] <= panel.y_span[1]:
            tail, tip = drawn[-1]
            self.pointer.polygons(arrowhead(tail, tip + 0.1 * (tip - tail) / (np.hypot(*(tip - tail)) or 1), 0.22))
        else:
            self.pointer.lines(NOTHING)


class CostChart(View):
    """One run's cost over a range of its steps, on axes of its own."""

    def __init__(
        self, box: Box, run: Trajectory, step_name: str, steps: tuple[int, int], costs: Span, heading: str = ""
    ) -> None:
        super().__init__()
        if heading:
            top, box = box.rows(0.4, box.height - 0.5, gap=0.1)
            self.add(Label.within(top, heading, 32))
        self.panel = Panel(box, steps, costs, step_name, "J", whole_x=True)
        self.line = CostLine(
            self.panel, run, np.arange(run.steps + 1), "trouble" if findings.in_trouble(run) else "cost"
        )
        self.add(self.panel, self.line)

    def follow(self, moment: Moment) -> None:
        self.line.follow(moment)
