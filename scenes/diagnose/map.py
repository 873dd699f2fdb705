"""The map of a cost in two knobs, with the recorded route on it."""

from dataclasses import replace

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    CALM,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Box,
    ContourMap,
    Figure,
    Guide,
    Keys,
    Region,
    Spot,
    SurfaceView,
    in_turn,
    inside,
    padded,
    through,
    together,
)
from gdmath import Objective
from gdmath.objective import Array

from .nudges import Nudges
from .recorded import Route
from .shots import STRETCH, Places, clear_side, close_up, featured, rows_in_reach, showing
from .steps import Steps, redrawn
from .study import Step, Study


def map_of(cost: Objective, points: Array, places: Places) -> ContourMap:
    w, b = (padded(each, 0.3) for each in points.T)
    view = showing(ContourMap(places.picture, Region(cost, w, b)), points, places.picture, places.area)
    return ContourMap(view, Region(cost, view.seen.x, view.seen.y))


class Map:
    """The views `whole` and `beside` leave the column free, and `last` the band.

    `close` shows both steps, and `first` ours alone. They fill the frame, but for the corner `panel`.
    """

    def __init__(self, study: Study, step: Step, places: Places, say: Phrases) -> None:
        self.rows, self._row = rows_in_reach(study) + 4, step.row
        self.ground = ground = map_of(step.cost, featured(study), places)
        self.whole = ground.camera.initial
        ours = step.here + np.outer([0, STRETCH], step.ours)
        both = np.vstack([ours, step.here + step.theirs()])
        self.panel, room = close_up(ground, step, both, places)
        self.close = showing(ground, both, places.safe, places.frame, room)
        tried = replace(step, alpha=step.trial * step.alpha, logged=step.trial * step.ours)
        alone = step.here + np.outer([0, STRETCH], tried.ours)
        self.first_panel, room = close_up(ground, tried, alone, places)
        self.first = showing(ground, alone, places.safe, places.frame, room)
        self._tried = tried
        self._close_in_on_the_nudges(step, places)
        self.beside = showing(ground, both, places.picture, places.area, places.picture.inset(1.5, 2, 1.8, 1.3))
        last = np.vstack([ours, step.here + step.others])
        self.last = showing(ground, last, places.safe, places.frame, places.stage.inset(top=1.3))
        self.nudges = Nudges(ground, self.nearest, step, say)
        self.steps = Steps(ground, step, say)
        self._cast_the_route(study, say)

    def _close_in_on_the_nudges(self, step: Step, places: Places) -> None:
        """They stand in one half of the frame, and point toward the other, where their table is."""
        is_right, is_up = step.ours > 0
        safe, shift = places.safe, 0 if is_right else 4
        room = Box(shift - 3.9, shift + 0.1, safe.bottom + 1.7, safe.top - 1.5)
        left, top = 0.3 if is_right else -5.2, safe.top - 0.15 if is_up else safe.bottom + 3.45
        self.nudge_panel = Box(left, left + 6, top - 2.15, top)
        nudged = step.here + np.vstack([(0, 0), step.nudges])
        self.nearest = showing(self.ground, nudged, places.safe, places.frame, room)
        self._can_number_it = np.abs(step.nudges).max() >= max(0.01, 1e-4 * np.abs(step.here).max())

    def _cast_the_route(self, study: Study, say: Phrases) -> None:
        ground, whole, points = self.ground, self.whole, study.steps.points.values[: self.rows]
        way, room = whole.place(*points[:: max(len(points) // 100, 1)].T), whole.box.inset(bottom=0.2)
        lines = through(way)
        if study.mended and study.mended.objective is study.steps.cost:
            lines = np.vstack([lines, through(whole.place(*study.mended.points[:100].T))])
        lowest = points[0] if study.bottom is None else study.bottom
        ends, name = whole.place(*np.transpose([points[0], lowest])), say("recorded")
        anchor = max(way[inside(way, room)], key=lambda place: np.hypot(*(place - ends).T).min(), default=way[0])
        self.route = Route(ground, study.steps.points, name, anchor, clear_side(name, anchor, lines, room, ends[1]))
        self.bottom = Figure()
        if study.bottom is not None:
            self.bottom = Spot(ground, lowest).named(say("lowest"), clear_side(say("lowest"), ends[1], lines, room))

        start, seen = points[0], whole.window
        self.start = Spot(ground, start)
        self.across = Guide(ground, [(start[0], seen.y[0]), start], "w", 4, is_dashed=True)
        self.up = Guide(ground, [(seen.x[0], start[1]), start], "b", 4, is_dashed=True)
        rings = [ground.region.ring_through(lowest + share * (start - lowest)) for share in np.linspace(0.6, 0.05, 12)]
        is_closed = (
            ring for ring in rings if np.allclose(ring[0], ring[-1]) and inside(whole.place(*ring.T), room).all()
        )
        self.ring = Guide(ground, next(is_closed, ground.region.ring_through(start)), "cost", 6)

    def play_the_route(self, seconds: float = LONG) -> Keys:
        return in_turn(self.route.play(self.rows, seconds), self.route.named.to(1, BRISK))

    def replay_the_route(self) -> Keys:
        return in_turn(together(self.route.go_to(0, QUICK), self.route.named.to(0, BRISK)), self.play_the_route())

    def go_to_the_step(self, view: SurfaceView) -> Keys:
        back = together(
            self.route.go_to(min(self._row, 299), STEADY), self.route.named.to(0, BRISK), self.bottom.leave()
        )
        closing = together(self.ground.look(view, LONG), self.steps.appear(), self.route.leave(SLOW))
        return in_turn(back, self.steps.name_them_in(view), closing)

    def zoom_right_in(self) -> Keys:
        """The axes lose their numbers, if those would be too long to read there."""
        zooming = self.go_to_the_step(self.nearest)
        swapped = together(
            self.ground.rings.to(0), self.nudges.appear(STEADY), self.ground.axes.to(self._can_number_it)
        )
        return together(zooming, swapped.after(zooming.seconds - SLOW))

    def look(self, view: SurfaceView) -> Keys:
        """The steps' names wait until the camera has come to rest."""
        named = self.steps.named
        return in_turn(named.to(0, BRISK), self.ground.look(view), self.steps.name_them_in(view), named.to(1, BRISK))

    def zoom_out_to_the_step(self) -> Keys:
        swapped = together(self.nudges.leave(STEADY), self.ground.rings.to(1), self.ground.axes.to(1))
        back = together(self.ground.look(self.first, LONG), swapped.after(SLOW))
        return in_turn(self.nudges.named.to(0, BRISK), back, self.steps.name_them_in(self.first, self._tried))

    def show_the_match(self, study: Study) -> Keys:
        """Of one knob's move: a line through both tips."""
        return self.steps.matched.to(1, CALM) if study.fit == "one_move" else redrawn(self.steps.theirs)

    def clear_the_working(self) -> Keys:
        steps = self.steps
        parts = steps.first_turn, steps.corner, steps.second_turn, steps.their_legs, steps.copies, steps.matched
        return together(*(each.to(0, QUICK) for each in parts))

    def come_back(self) -> Keys:
        """To the whole run, once the map has been away."""
        ready = together(self.ground.look(self.whole, 0), self.route.play(self.rows, 0), self.route.named.jump(1))
        return in_turn(ready, together(*(each.appear(BRISK) for each in (self.ground, self.route, self.bottom))))

    def draw_back(self) -> Keys:
        route = together(self.route.play(self.rows, 0), self.route.appear(STEADY))
        moved = together(self.ground.appear(), self.steps.leave(), route, self.ground.look(self.whole, SLOW))
        return in_turn(moved, together(self.bottom.appear(), self.route.named.to(1, BRISK)))
