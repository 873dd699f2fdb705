"""The ball and its path, on a contour map or on a surface."""

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.replay import Moment, Rider, need
from gdclips.stage.shapes import NOTHING, Arrow, Shape, arrowhead, clipped, distinct, inside, through
from gdclips.stage.surfaces.contours import ContourMap
from gdclips.stage.surfaces.region import Region
from gdclips.stage.surfaces.surface import Surface
from gdmath import Outcome, Sequential, Trajectory
from gdmath.objective import Array

_UNIT = Box(0, 1, 0, 1)
_EVERY_STEP = 120
"""Later steps are drawn only where they add to the picture."""


class Track(Rider):
    """A `second` run's ball is a ring, so that it differs in more than colour."""

    def __init__(
        self, ground: ContourMap | Surface, run: Trajectory, second: bool = False, ink: str = "", width: float = 3.2
    ) -> None:
        need([run], 2, "Track")
        super().__init__(ground, Moment(run))
        self._ground = ground
        self._region: Region | None = None
        self._style(run, second, ink, width)
        self.redraw()

    def _lay_out(self) -> None:
        """Cuts the path to the region that the ground now covers."""
        self._region = self._ground.region
        shares = self._shares = self._region.shares(self.moment.run.points)
        later = distinct(shares, 0.006)
        self._steps = np.union1d(np.arange(min(len(shares), _EVERY_STEP)), later)
        legs = through(shares[self._steps])
        is_true = (np.diff(self._steps) == 1) | (np.abs(legs[:, 1] - legs[:, 0]).max(axis=1) < 0.02)
        # Legs that only cross the picture on their way elsewhere would soon paint it over.
        is_passing = ~inside(legs, _UNIT).any(axis=1)
        is_true &= ~is_passing | (np.cumsum(is_passing) <= 3)
        pieces = [
            (step, self._pieces(leg)) for step, leg in zip(self._steps[1:][is_true][:600], legs[is_true], strict=False)
        ]
        self._path = np.vstack([NOTHING, *(each for _, each in pieces)])
        self._path_steps = np.repeat([step for step, _ in pieces], [len(each) for _, each in pieces])
        self._marked = np.intersect1d(distinct(shares, 0.022)[:60], np.arange(_EVERY_STEP))

    def _style(self, run: Trajectory, second: bool, ink: str, width: float) -> None:
        ink = ink or ("text" if second else "trouble" if run.outcome is Outcome.DIVERGES else "ball")
        self.casing, self.path = (
            Shape("background", 2 * width, opacity=0.45),
            Shape(ink, width),
        )
        self.marks = Shape("background", 1, fill=ink)
        self.ball = Shape(ink, 4.5, fill="background") if second else Shape("background", 2.5, fill=ink)
        self.pointer, self.step = Shape("background", 1.5, fill="trouble"), Arrow("text", 0.04)
        self.add(self.casing, self.path, self.marks, self.step, self.ball, self.pointer).set_z_index(
            2.8 if second else 3
        )
        self.ball.set_z_index(3.5 if second else 4)
        self._radius = 0.135 if second else 0.105
        self.subject = self.ball

    def _pieces(self, leg: Array) -> Array:
        """The part of a leg inside the region, cut short enough to lie on a curved surface."""
        in_turn = isinstance(self.moment.run.optimizer, Sequential)
        parts = clipped(through([leg[0], (leg[1, 0], leg[0, 1]), leg[1]] if in_turn else leg), _UNIT)
        cuts = (np.linspace(start, end, 2 + int(40 * np.abs(end - start).max())) for start, end in parts)
        return np.vstack([NOTHING, *map(through, cuts)])

    def _locate(self, shares: Array) -> Array:
        places = self._ground.locate(self._ground.region.points(shares))
        return np.where(inside(shares, _UNIT)[..., None], places, np.nan)

    def redraw(self) -> None:
        if self._region is None or (self._region.w, self._region.b) != (self._ground.region.w, self._ground.region.b):
            self._lay_out()
        self._drawn_path, self._drawn_marks = self._locate(self._path), self._locate(self._shares[self._marked])
        self.follow(self.moment)

    def follow(self, moment: Moment) -> None:
        self.moment, region = moment, self._ground.region
        here, last = region.shares(moment.point), self._steps[self._steps <= moment.step][-1]
        is_near = np.abs(self._shares[last] - self._shares[moment.step]).max() < 0.02
        current = self._pieces(np.array([self._shares[last if is_near else moment.step], here]))
        path = _defined(np.vstack([self._drawn_path[self._path_steps <= moment.step], self._locate(current)]))
        self.path.lines(path)
        self.casing.points = self.path.points
        self.marks.discs(_defined(self._drawn_marks[self._marked <= moment.step]), 0.0125 * self.path.stroke_width)

        ball = _defined(self._locate(here[None]))
        self.ball.discs(ball, self._radius)
        self.pointer.polygons(np.empty((0, 3, 2)) if len(ball) else self._edge_marker(here))
        ends = self._locate(np.array([here, region.shares(moment.run.landing(moment.step))]))
        is_aiming = moment.careful and not isinstance(moment.run.optimizer, Sequential)
        is_aiming = is_aiming and moment.travel < 1 and bool(np.isfinite(ends).all())
        self.step.between(*(ends[0], ends[0] + moment.aim * (ends[1] - ends[0])) if is_aiming else ([], []))

    def _edge_marker(self, beyond: Array) -> Array:
        """Where the way from the start to the ball leaves the picture."""
        way = (beyond - self._shares[0]) / max(1, np.abs(beyond - self._shares[0]).max())
        seen = _defined(self._locate(self._shares[0] + np.linspace(0, 1, 100)[:, None] * way))
        return arrowhead(seen[-2], seen[-1], 0.3) if len(seen) > 1 else np.empty((0, 3, 2))


def _defined(places: Array) -> Array:
    return places[np.isfinite(places).all(axis=tuple(range(1, places.ndim)))]
