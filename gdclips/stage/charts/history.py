"""Cost against step: the chart that tells whether a descent is healthy."""

from collections.abc import Sequence

import numpy as np

from gdclips.stage import facts
from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel, Span, padded
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import NOTHING, Shape, arrowhead, inside
from gdclips.stage.text import Label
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


class CostChart(View):
    """The cost of one run over a range of its steps, drawn as far as the run has got."""

    def __init__(
        self, box: Box, run: Trajectory, step_name: str, steps: tuple[int, int], costs: Span, heading: str = ""
    ) -> None:
        super().__init__()
        if heading:
            top, box = box.rows(0.4, box.height - 0.5, gap=0.1)
            self.add(Label.within(top, heading, 32))
        self.panel = Panel(box, steps, costs, step_name, "J", whole_x=True)
        first, last = steps[0], min(steps[1], run.steps)
        early = np.arange(first, min(first + 60, last + 1))
        self._steps = np.union1d(early, np.linspace(first, last, 300).astype(int)) if first <= last else early
        self._is_sparse = steps[1] - steps[0] <= 30
        ink = "trouble" if facts.in_trouble(run) else "cost"
        self.line, self.dots = Shape(ink, 4), Shape(fill=ink)
        self.head, self.pointer = Shape(fill=ink), Shape(fill=ink)
        self.add(self.panel, self.line, self.dots, self.head, self.pointer)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        run, area = moment.run, self.panel.area
        if not self._steps.size or moment.position < self._steps[0]:
            return
        now = min(moment.position, self._steps[-1])
        passed, whole = self._steps[self._steps < now], int(now)
        share = now - whole
        cost_now = (1 - share) * run.costs[whole] + share * run.costs[min(whole + 1, run.steps)]
        steps, costs = np.append(passed, now), np.append(run.costs[passed], cost_now)
        places, drawn = self.panel.place(steps, costs), self.panel.trace(steps, costs)
        visible = inside(places, area)
        self.line.lines(drawn)
        self.dots.discs(places[visible] if self._is_sparse else [], 0.04)
        self.head.discs(places[-1:][visible[-1:]], 0.065)
        if visible[-1] or not len(drawn):
            self.pointer.lines(NOTHING)
        else:
            tip = drawn[-1, 1]
            self.pointer.polygons(arrowhead(drawn[-1, 0], tip + 0.1 * _unit(tip - drawn[-1, 0]), 0.22))


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / (np.hypot(*vector) or 1))
