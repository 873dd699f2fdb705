"""Why the tail is slow: the bowl from above, with the run's two parts marked on it and on its chart."""

from dataclasses import replace

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    CALM,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    Box,
    Figure,
    Keys,
    Pen,
    Region,
    Surface,
    SurfaceView,
    Window,
    active_layout,
    ease,
    evenly,
    in_turn,
    padded,
    together,
)
from gdmath.objective import Array

from .charts import Chart
from .study import Study

_MOVES = 30


def _whole_bowl(study: Study) -> Region:
    bottom, depth = study.cost.only_minimum(), study.ceiling - study.least
    reach = 1.05 * np.sqrt(2 * depth * np.diag(np.linalg.inv(study.cost.hessian(bottom))).max())
    w, b = (padded([middle - reach, middle + reach], 0) for middle in bottom)
    return Region(study.cost, w, b)


class ValleyMap:
    """It opens as seen from one end of the valley, as the bowl was."""

    def __init__(self, study: Study, bend: int, box: Box, chart: Chart, say: Phrases) -> None:
        self._study, self._bend, self._box, self._chart, self._say = study, bend, box, chart, say
        self._region = _whole_bowl(study)
        self.ground = Surface(self._risen(0), self._region)
        self.ball = Ball(self.ground, study.run)
        self.parts, self.lowest = Figure(self._paint_parts), Figure(self._paint_lowest)

    def _risen(self, share: float) -> SurfaceView:
        """On the way to nearly overhead, with w to the right. The rim stays at one cost, and all of it in view."""
        study, window = self._study, self._region.window
        (x, y), heights = study.across, (study.least, study.ceiling)
        turn, rise = float(np.degrees(np.arctan2(-y, x))), 1 / study.cost.elongation
        view = SurfaceView(Box(0, 1, 0, 1), window, active_layout().frame, heights=heights, rise=rise)
        view = replace(view, turn=(1 - share) * turn, tilt=90 - 73 * share)
        points, costs = self._region.grid(101)
        is_shown, margin = costs <= study.ceiling, 0.2 + 0.5 * (1 - share)
        return view.fitted(points[is_shown], costs[is_shown], self._box.inset(0.2, 0.2, margin, margin))

    def _paint_parts(self, pen: Pen) -> None:
        """Each has one colour in both pictures."""
        run, done, chart = self._study.run, self.ball.steps_done, self._chart
        for first, last, ink in (0, min(done, self._bend), "text"), (self._bend, done, "ball"):
            if last > first:
                steps = np.unique(np.geomspace(first + 1, last + 1, 200).round().astype(int) - 1)
                pen.segments(chart.trace(steps, run.costs[steps]), ink, 9)
                pen.segments(self.ground.path(run.points[steps]), ink, 7)
        pen.dots(chart.at(done, run.costs[done]), "ball", 0.12)
        corner = chart.camera().box.at(1, 0.95)
        pen.text(self.ball.step_count(self._say), corner, "text", BODY, (-1, 0))

    def _paint_lowest(self, pen: Pen) -> None:
        bottom = self.ground.locate(self._study.cost.only_minimum())
        pen.ring(bottom, "text", 0.24)
        pen.text(self._say("lowest"), bottom + (0, -0.25), "text", BODY, (0, -1), has_halo=True)

    def _look_down_on(self, points: Array, margin: float, seconds: float) -> Keys:
        w, b = np.vstack([points, self._study.cost.only_minimum()]).T
        window = Window(padded(w, margin), padded(b, margin))
        # The colours are spent on the lower ground, so that the valley stands out.
        return self.ground.look(self.ground.from_above(self._box, window, percentile=70), seconds)

    def show(self) -> Keys:
        """Where the healthy run seemed to have finished."""
        ready = self.ball.clock.jump(self._study.early), self.ball.trail.jump(0), self.ground.axes.jump(0)
        return in_turn(together(*ready), together(self.ground.appear(STEADY), self.ball.appear(STEADY)))

    def rise(self) -> Keys:
        """In many short moves, since one would swing the valley's ends out of the frame."""
        views = [self._risen(ease(move / _MOVES) ** 2) for move in range(1, _MOVES + 1)]
        return in_turn(*(self.ground.camera.to(view, LONG / _MOVES, evenly) for view in views))

    def return_to_the_start(self) -> Keys:
        closer = self._look_down_on(self._study.run.points, 0.2, SLOW)
        return together(closer, self.ball.clock.to(0, SLOW), self.ground.axes.to(1, QUICK).after(CALM))

    def descend(self) -> Keys:
        return together(self.parts.appear(QUICK), self.ball.clock.to(self._bend, LONG, _gathering_speed))

    def close_in(self) -> Keys:
        closer = self._look_down_on(self._study.run.points[self._bend :], 0.45, SLOW)
        return in_turn(closer, self.lowest.appear(QUICK))

    def creep(self) -> Keys:
        return self.ball.clock.to(self._study.run.steps, LONG, _gathering_speed)


def _gathering_speed(t: float) -> float:
    """At a steady beat, all the motion that can be seen would be over at once."""
    return t * t * t
