"""What is drawn on the landscape while descent runs."""

from functools import cached_property

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Ball, Box, Figure, Follower, Pen, Region, Surface, Value, ease, inside, rgb
from gdmath.objective import Array

from .experiment import Rain

_TRAIL = np.unique(np.geomspace(1, 301, 60).astype(int) - 1)
"""The steps at which the rain's trails have a corner."""


class GradientArrows(Follower):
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
            side = 1 if seen[0, 1, 0] < 4 else -1, -1 if seen[0, 1, 1] > -2 else 1  # Away from the edges.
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


class Reading(Follower):
    """The ball's cost, written to the right of `place`, or else under the ball."""

    def __init__(self, land: Surface, ball: Ball, say: Phrases, place: tuple[float, float] | None = None) -> None:
        super().__init__(ball)
        self._land, self._say, self._place = land, say, place

    def paint(self, pen: Pen) -> None:
        # Of the ground underfoot, so that it does not wait for the step to end.
        cost = np.nan_to_num(self._land.cost_at(self.point[None])[0], nan=self.cost)
        words = self._say("reading", value=brief(float(cost), 3))
        if self._place:
            pen.text(words, self._place, "cost", LARGE, (1, 0))
        else:
            pen.text(words, self._land.locate(self.point) - (0, 0.35), "text", BODY, (0, -1), has_halo=True)


class Knobs(Figure):
    """A sketch of a larger model. As `many` goes to 1, two sliders become a row, each with a slope of its own."""

    _COUNT = 30

    def __init__(self, box: Box) -> None:
        super().__init__()
        self._box, self.many, self.sloped, self.clock = box, Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, numbers = self._box, np.arange(self._COUNT)
        shown = 2 * (self._COUNT / 2) ** self.many()
        done, part = divmod(self.clock(), 1)
        rests, misses = (
            0.5 + 0.2 * np.sin(1.7 * numbers),
            0.09 * np.cos(2.4 * numbers) + 0.05 * np.sign(np.cos(2.4 * numbers)),
        )
        misses *= 0.75**done * (1 - 0.25 * ease(2 * part))
        for number in numbers[numbers < shown]:
            across, strength = (number + 1) / (shown + 1.6), min(shown - number, 1)
            ink = "wb"[number] if number < 2 else "text"
            pen.line([box.at(across, 0), box.at(across, 1)], "muted", 2, 0.5 * strength, "ground")
            knob, tip = (box.at(across, rests[number] + k * misses[number]) for k in (1, 1 + self.sloped()))
            pen.arrow(knob, tip, "slope", 0.06, strength)
            pen.dots(knob, ink, 0.2 - 0.09 * self.many(), strength)
            if number < 2:
                pen.text(ink, box.at(across, 0), ink, BODY, (0, -1))
        pen.dots([box.at(across, 0.5) for across in (0.975, 0.99, 1.005)], "text", 0.04, ease(5 * self.many() - 4))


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
