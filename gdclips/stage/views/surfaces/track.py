"""The ball and its path, on a map or on a surface."""

import numpy as np
from manim import VGroup

from gdclips.stage.callout import Callout
from gdclips.stage.motion import Appear, AtOnce, Fade, Motion, Vanish
from gdclips.stage.replay import need
from gdclips.stage.shapes import NOTHING, Arrow, Shape, clipped, distinct, inside, through
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.replay import Moment, Rider
from gdclips.stage.views.surfaces.surface import Surface
from gdmath import Outcome, Sequential, Trajectory
from gdmath.objective import Array

_MOST_STEPS = 3000
_MOST_MARKS = 60


class Track(Rider):
    """A `second` run's ball is a ring, so that it differs in more than colour. A `name` goes with the ball."""

    def __init__(
        self,
        ground: Plot | Surface,
        run: Trajectory,
        second: bool = False,
        ink: str = "",
        width: float = 4.5,
        name: str = "",
    ) -> None:
        need([run], 2, "Track")
        super().__init__(ground, Moment(run))
        self.ground, self.title = ground, name
        self.since = 0.0
        """The step from which the path is drawn."""
        usual_ink = "trouble" if run.outcome is Outcome.DIVERGES else "ball"
        self.ink = ink = ink or ("text" if second else usual_ink)
        self.casing, self.path = Shape("background", 1.8 * width, opacity=0.4), Shape(ink, width)
        self.marks, self.pointer = Shape("background", 1, fill=ink), Arrow(ink, 0.11)
        self.ball = Shape(ink, 6, fill="background") if second else Shape("background", 2.5, fill=ink)
        self.trail = VGroup(self.casing, self.path, self.marks).set_z_index(2.8 if second else 3)
        for part in self.casing, self.path, self.marks:
            part.faded(getattr(ground, "fading", ()))
        self.subject = VGroup(self.ball, self.pointer).set_z_index(3.9 if second else 4)
        self._label, self.side = Callout(46, ink), np.ones(2)
        self.caption = VGroup(self._label)
        self.add(self.trail, self.subject, self.caption)
        self.redraw()

    def leave_only_the_trail(self, to: float = 0.35) -> Motion:
        return AtOnce(
            Appear(self), Vanish(self.ball, self.pointer, self.caption, during=(0, 0.01)), Fade(self.trail, to=to)
        )

    def keep_only_the_last(self, steps: int, run_time: float = 1.5) -> Motion:
        return self.to(run_time, since=max(0, self.moment.state - steps))

    def redraw(self) -> None:
        moment, ground = self.moment, self.ground
        steps = np.arange(min(int(self.since), moment.step), moment.step + 1)
        if len(steps) > _MOST_STEPS:  # An odd stride keeps both sides of a zigzag.
            steps = np.union1d(steps[:500], [*steps[:: len(steps) // _MOST_STEPS * 2 + 1], steps[-1]])
        corners = np.vstack([moment.run.points[steps], moment.point])
        self.path.lines(self._drawn(corners))
        self.casing.points = self.path.points
        places = ground.locate(corners[:-1][:1000])
        # Where steps are too short to tell apart, a few dots would pass for long ones.
        is_apart = np.hypot(*np.diff(places, axis=0, prepend=np.full((1, 2), 99)).T) > 0.1
        places = places[inside(places, ground.area) & is_apart]
        self.marks.discs(places[distinct(places, 0.06)[:_MOST_MARKS]], 0.015 * self.path.stroke_width)

        here = ground.locate(moment.point)
        is_in_view = bool(inside(here, ground.area))
        self.ball.discs([here] if is_in_view else [], 0.15)
        way_out = NOTHING if is_in_view else self._way_out()
        self.pointer.between(way_out[:, 0], way_out[:, 1])
        self._label.beside(self.title if is_in_view else "", here, 1.2 * self.side, ground.room)

    def _drawn(self, corners: Array) -> Array:
        if isinstance(self.moment.run.optimizer, Sequential):
            doubled = np.repeat(corners, 2, axis=0)
            corners = np.column_stack([doubled[1:, 0], doubled[:-1, 1]])
        legs = through(corners)
        places = self.ground.locate(legs)
        if isinstance(self.ground, Surface):
            is_passing = np.isnan(places[:, 0, 0]) & np.isnan(places[:, 1, 0])
            return self.ground.draped(_with_one_passing(legs, is_passing)[:400])
        is_passing = ~np.any(inside(places, self.ground.area), axis=1)
        drawn = clipped(_with_one_passing(places, is_passing), self.ground.area)
        is_long = np.abs(drawn[:, 1] - drawn[:, 0]).max(axis=1) > 1
        return np.asarray(drawn[~is_long | (np.cumsum(is_long[::-1])[::-1] <= 150)])

    def _way_out(self) -> Array:
        """An arrow's ends, where the way from the start to the ball leaves the picture."""
        seen = self._drawn(np.array([self.moment.run.points[0], self.moment.point]))
        seen = seen[np.ptp(seen, axis=1).any(axis=1)]
        if not len(seen) or self.since:
            return NOTHING
        tail, tip = seen[-1]
        return np.array([[tip - 1.05 * (tip - tail) / np.hypot(*(tip - tail)), tip]])


def _with_one_passing(legs: Array, is_passing: np.ndarray) -> Array:
    """Legs that only cross the picture on their way elsewhere would soon paint it over."""
    return np.asarray(legs[~is_passing | (np.cumsum(is_passing) <= 1)])
