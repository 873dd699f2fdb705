"""What is drawn on the landscape while descent runs."""

from functools import cached_property

import numpy as np

from gdclips.stage import LARGE, Ball, Figure, Follower, Pen, Region, Surface, Value
from gdclips.stage.shapes import inside
from gdclips.stage.theme import rgb
from gdmath.objective import Array

from .experiment import Rain

_TRAIL = np.unique(np.geomspace(1, 301, 60).astype(int) - 1)
"""The steps at which the rain's trails have a corner."""


class Compass(Follower):
    """The gradient under the ball, at its true length, and the step that α makes of it."""

    def __init__(self, land: Surface, ball: Ball, name: str) -> None:
        super().__init__(ball)
        self._land, self._name = land, name
        self.named, self.scaled = Value(1.0), Value(0.0)

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        run, done = self.run, self.steps_done
        # It rides with the ball, and takes the new slopes once the ball has landed.
        old, new = run.gradients[[done, min(done + 1, run.steps)]]
        gradient = old + self.risen * (new - old)
        factor = 1 + self.scaled() * (run.alpha - 1)
        seen = self._paint_arrow(pen, self.point, gradient, "slope")
        self._paint_arrow(pen, self.point if self.risen else run.points[done], -factor * gradient, "text")
        if len(seen) and gradient.any():
            side = -0.8, 1 if gradient[1] >= 0 else -1
            pen.text(self._name, seen[0, 1], "slope", LARGE, side, self.named(), has_halo=True)

    def _paint_arrow(self, pen: Pen, tail: Array, way: Array, ink: str) -> Array:
        """One that runs off the map has no head, which would give it a false length."""
        ends = self._land.locate(np.nan_to_num([tail, tail + way]))
        seen = self._land.cropped(ends)
        if inside(ends[1], self._land.camera().area):
            pen.arrow(seen[:, 0], seen[:, 1], ink, 0.085)
        else:
            pen.segments(seen, ink, 8)
        return seen


class Crowd(Figure):
    """Many runs at once. `progress` goes from 0 to 1, ever faster, and `sorted` colours each by its valley."""

    def __init__(self, land: Surface, rain: Rain, inks: list[str]) -> None:
        super().__init__()
        self._land, self._inks = land, np.array([*inks, "muted"])[rain.homes]
        self._paths = np.array([run.points[_TRAIL.clip(0, run.steps)] for run in rain.runs])
        self.progress, self.sorted = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        land, paths, view = self._land, self._paths, self._land.camera()
        done, part = divmod(self.progress() * (len(_TRAIL) - 1.001), 1)
        before, after = paths[:, int(done)], paths[:, int(done) + 1]
        ways = np.concatenate([paths[:, : int(done) + 1], (before + part * (after - before))[:, None]], axis=1)
        places = land.locate(ways)
        is_off = (np.abs(land.region.shares(ways) - 0.5) > 0.5).any(axis=-1) | (view.shares(land.cost_at(ways)) > 1)
        places[is_off] = np.nan
        trails = np.stack([places[:, :-1], places[:, 1:]], axis=2)
        pen.segments(land.cropped(trails), "text", 1.8, 0.55)
        pen.dots(places[:, -1], "text", 0.08)
        for ink in np.unique(self._inks).tolist():
            pen.dots(places[self._inks == ink, 0], "background", 0.11, self.sorted(), "marks")
            pen.dots(places[self._inks == ink][:, [0, -1]], ink, 0.085, self.sorted())


class Territories:
    """A dye for the landscape: the ink of the valley to which each point leads."""

    def __init__(self, region: Region, rain: Rain, inks: list[str]) -> None:
        self._region, self._rain = region, rain
        strength = 0.4 if rgb("background").mean() > 0.5 else 0.75  # A light theme has dark inks.
        self._colours = np.array([*((*rgb(ink), strength) for ink in inks), (0, 0, 0, 0)])

    @cached_property
    def _grid(self) -> Array:
        return np.asarray(self._colours[self._rain.basins()], np.float32)

    def __call__(self, points: Array) -> Array:
        """Blended along w, so that the border has no stairs."""
        places = self._region.shares(points).clip(0, 1) * (len(self._grid) - 1.001)
        columns, rows = places[..., 0].astype(int), places[..., 1].round().astype(int)
        left, right = self._grid[columns, rows], self._grid[columns + 1, rows]
        return np.asarray(left + (places[..., :1] % 1) * (right - left))
