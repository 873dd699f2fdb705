"""The map of a cost in two knobs, with the recorded route on it."""

from dataclasses import replace

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    ContourMap,
    Figure,
    Guide,
    Keys,
    Region,
    Spot,
    SurfaceView,
    Window,
    in_turn,
    inside,
    padded,
    through,
    together,
)
from gdclips.stage.shapes import clipped
from gdmath import Objective
from gdmath.objective import Array

from .nudges import Nudges
from .recorded import Route
from .shots import STRETCH, Places, clear_side, close_up, featured, rows_in_reach, showing
from .steps import Steps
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
        self.first, self.first_panel = self.close, self.panel
        if np.ptp(both, axis=0).max() > 1.4 * np.ptp(ours, axis=0).max():
            self.first_panel, room = close_up(ground, replace(step, logged=step.ours), ours, places)
            self.first = showing(ground, ours, places.safe, places.frame, room)
        self.nearest = self._closed_in_on(step, places)
        self.beside = showing(ground, both, places.picture, places.area, places.picture.inset(1.5, 2, 1.8, 1.3))
        last = np.vstack([ours, step.here + step.others])
        self.last = showing(ground, last, places.safe, places.frame, places.stage.inset(top=1.3))
        self.nudges = Nudges(ground, step, say)
        self.steps = Steps(ground, step, self.nudges, self.first.units[0], say)
        self._cast_the_route(study, say)

    def _closed_in_on(self, step: Step, places: Places) -> SurfaceView:
        """From `first`, with the start where it was, until the nudges are as long as the panel and the frame allow."""
        start, outward = self.first.place(*step.here), np.diag(np.copysign(1, step.ours))

        def fits(length: float) -> bool:
            tips = start + length * outward
            is_hit = clipped(np.stack([[start, start], tips], axis=1), self.first_panel.inset(-0.3, -0.3, -0.35, -0.35))
            return not len(is_hit) and bool(inside(tips, places.safe.inset(1.2, 0.5, 0.8, 0.3)).all())

        length = next(filter(fits, np.arange(3.6, 1, -0.2)), 1)
        share = np.abs(step.nudges).max() * self.first.units[0] / length
        window = self.first.window
        w, b = step.here[:, None] + share * (np.array([window.x, window.y]) - step.here[:, None])
        return replace(self.first, window=Window(padded(w, 0), padded(b, 0)))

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
        """The axes' numbers would be too long to read there."""
        zooming = self.go_to_the_step(self.nearest)
        faded = together(self.ground.rings.to(0), self.ground.axes.to(0)).after(zooming.seconds - SLOW)
        return together(zooming, faded, self.nudges.appear(QUICK).after(zooming.seconds - BRISK))

    def look(self, view: SurfaceView) -> Keys:
        """The steps' names wait until the camera has come to rest."""
        named = self.steps.named
        return in_turn(named.to(0, BRISK), self.ground.look(view), self.steps.name_them_in(view), named.to(1, BRISK))

    def stretch_the_nudges(self) -> Keys:
        """They become the legs of our step, and the camera draws back until those have their true lengths."""
        counted = together(self.nudges.named.to(0, BRISK), self.steps.stretched.to(1, SLOW))
        back = together(self.nudges.leave(QUICK), self.ground.look(self.first, SLOW))
        back = together(back, self.ground.rings.to(1), self.ground.axes.to(1).after(STEADY))
        return in_turn(counted, back, self.steps.name_them_in(self.first), self.steps.leg_lengths.to(1, BRISK))

    def make_room_for_theirs(self) -> Keys:
        return together() if self.first is self.close else self.look(self.close)

    def clear_the_working(self) -> Keys:
        steps = self.steps
        parts = steps.first_turn, steps.corner, steps.second_turn, steps.their_legs, steps.copies
        return together(*(each.to(0, QUICK) for each in parts))

    def draw_back(self) -> Keys:
        route = together(self.route.play(self.rows, 0), self.route.appear(STEADY))
        moved = together(self.ground.appear(), self.steps.leave(), route, self.ground.look(self.whole, SLOW))
        return in_turn(moved, together(self.bottom.appear(), self.route.named.to(1, BRISK)))
