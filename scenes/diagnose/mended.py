"""The run that does better: on the map if there is one, and otherwise on a chart."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    CALM,
    LONG,
    SMALL,
    Ball,
    Box,
    CostChart,
    CostLine,
    Figure,
    FittedLine,
    Keys,
    Note,
    Plot,
    Replay,
    Scatter,
    cost_span,
    together,
)
from gdmath import Trajectory

from .map import Map, map_of
from .shots import Places, showing
from .study import Study


class Mended:
    def __init__(self, run: Trajectory, study: Study, map: Map | None, places: Places, room: Box, say: Phrases) -> None:
        self._run, self._closing_in = run, together()
        self.ground: Plot
        if not map:
            self.ground = CostChart(places.picture.inset(right=0.2), (0, 1.04 * run.steps), cost_span([run]), say)
            self.follower: Ball | CostLine = CostLine(self.ground, run, "text")
        else:
            points = np.vstack([run.points, 2 * run.points[-1] - run.points[0]])
            self.ground = map.ground if run.objective is study.steps.cost else map_of(run.objective, points, places)
            self.follower = Ball(self.ground, run, "text")
            closer = showing(self.ground, run.points, places.picture, places.area)
            if self.ground is map.ground and closer.units[0] > 1.4 * map.whole.units[0]:
                self._closing_in = together(self.ground.look(closer, CALM), map.route.named.to(0, BRISK))
        counter = Note(lambda: self.follower.step_count(say), places.picture.at(1, 0.97), SMALL, "text", (-1, 0))
        self.figures: list[Figure] = [self.ground, self.follower, counter]
        if study.has_a_line:
            self.scatter = Scatter(room, study.steps.tuning.followed, say)
            self.line = FittedLine(self.scatter, self.follower, "text")
            self.figures += [self.scatter, self.line]

    def begin(self) -> Keys:
        plain = [self.line.ghosts.jump(0), self.line.misses.jump(0)] if len(self.figures) > 3 else []
        return together(self._closing_in, *plain, *(each.appear() for each in self.figures))

    def play(self) -> Keys:
        return Replay(self._run, self.follower, seconds=2 * LONG)
