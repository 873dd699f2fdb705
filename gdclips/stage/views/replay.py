"""Plays a recorded run back. Views are told a moment, and draw nothing but what the run holds for it."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from manim import Mobject

from gdclips.inputs.errors import InputError
from gdclips.stage.motion import Motion, Picture, ease
from gdmath import Trajectory
from gdmath.objective import Array

_HOP_SECONDS = 0.25
"""The shortest time for a jump across the valley. Any faster and it would strobe."""


@dataclass(frozen=True)
class Moment:
    """Part-way through the update that leaves state `step`: first it is worked out, then it is made."""

    run: Trajectory
    step: int = 0
    aim: float = 0
    travel: float = 0
    careful: bool = True
    """Slow enough for terms to light up in turn."""

    @property
    def state(self) -> int:
        """The last recorded state that has been reached."""
        return min(self.step + (self.travel >= 1), self.run.steps)

    @property
    def point(self) -> Array:
        """The parameters, on their way from one state to the next."""
        if not self.travel:
            return np.asarray(self.run.points[self.step])
        landing = np.nan_to_num(self.run.landing(self.step), posinf=1e300, neginf=-1e300)
        size = len(landing)
        in_turn = self.run.optimizer.moves_in_turn
        done = np.clip(size * self.travel - np.arange(size), 0, 1) if in_turn else self.travel
        return np.asarray((1 - done) * self.run.points[self.step] + done * landing)

    @property
    def is_on_record(self) -> bool:
        """Not on the update that overflowed, nor at sizes that no picture could follow."""
        ahead = self.run.costs[self.step : self.step + 2]
        return self.position <= self.run.steps and bool(np.abs(ahead).max() < 1e100)

    @property
    def position(self) -> float:
        return self.step + self.travel


class HasRiders(Protocol):
    riders: list[Picture]


class View(Picture):
    """A picture that follows a run."""

    subject: Mobject | None = None
    """The part that a viewer watches as the run plays, such as the ball. `check` sees that it is in view."""
    title = ""
    """The run's name, where the picture gives it one."""

    def follow(self, moment: Moment) -> None:
        self.stand_at(moment.point)

    def stand_at(self, point: Array) -> None:
        """A view that needs nothing but the parameters has only this, and can then be dragged too."""
        raise NotImplementedError


class Rider(View):
    """A view on a plot. It is drawn from its moment and the plot's viewport, and again when either changes."""

    def __init__(self, plot: HasRiders, moment: Moment) -> None:
        super().__init__()
        self.moment = moment
        plot.riders.append(self)

    def follow(self, moment: Moment) -> None:
        self.moment = moment
        self.redraw()


class Posed(View):
    """A view on a plot that needs nothing but the parameters. It can be dragged as well as played."""

    def __init__(self, plot: HasRiders, point: Array) -> None:
        super().__init__()
        self.point = point
        plot.riders.append(self)

    def stand_at(self, point: Array) -> None:
        self.point = point
        self.redraw()


class Playback(Motion):
    def __init__(self, run: Trajectory, views: tuple[View, ...], run_time: float) -> None:
        super().__init__(*views, run_time=run_time)
        self.run, self.views = run, views
        self.shown: Moment | None = None
        if not isinstance(run, Trajectory) or not all(isinstance(view, View) for view in views):
            raise InputError(
                f"{type(self).__name__} takes a run, and then the views that follow it, such as *walk.views."
            )

    def moment(self, t: float) -> Moment | None:
        raise NotImplementedError

    def draw(self, t: float) -> None:
        moment = self.moment(t)
        if moment and moment.step >= self.run.moves:
            moment = Moment(self.run, self.run.moves - 1, 1, 1)
        if moment and moment != self.shown:
            self.shown = moment
            for view in self.views:
                view.follow(moment)


class Move(Playback):
    """The second half: the parameters change. `part` plays only a stretch of the move."""

    def __init__(
        self, run: Trajectory, *views: View, step: int = 0, part: tuple[float, float] = (0, 1), run_time: float = 1.2
    ) -> None:
        super().__init__(run, views, run_time=run_time)
        self.step, self.part = step, part

    def moment(self, t: float) -> Moment:
        return Moment(self.run, self.step, aim=1, travel=float(np.interp(ease(t), (0, 1), self.part)))


class Replay(Playback):
    """Updates `first` to `last`: `careful` of them one by one, then ever faster, in a bounded time.

    Replays with the same `last` keep in step, even if one run has ended before it.
    A run that bounces shows only some of its hops, unless `every_step`. With `evenly`, the speed is constant.
    """

    def __init__(
        self,
        run: Trajectory,
        *views: View,
        first: int = 0,
        last: int | None = None,
        careful: int = 2,
        seconds: float = 6,
        evenly: bool = False,
        every_step: bool = False,
    ) -> None:
        self.evenly = evenly
        self.last = run.moves if last is None else last
        self.first = min(first, self.last)
        self.careful = min(careful, self.last - self.first)
        self.hurried = self.last - self.first - self.careful
        self.careful_seconds = 1.15 * self.careful
        self.hurried_seconds = min(0.4 * self.hurried, max(1.5, seconds - self.careful_seconds))
        super().__init__(run, views, run_time=max(0.3, self.careful_seconds + self.hurried_seconds))
        self._hops = [] if every_step else self._hops_to_show()

    def moment(self, t: float) -> Moment | None:
        if self.first == self.last:
            return None
        if t >= 1:
            return Moment(self.run, self.last - 1, 1, 1)
        clock = t * (self.careful_seconds + self.hurried_seconds)
        if clock < self.careful_seconds:
            done, part = divmod(clock / self.careful_seconds * self.careful, 1)
            return Moment(self.run, self.first + int(done), ease(part / 0.4), ease((part - 0.45) / 0.45))
        share = (clock - self.careful_seconds) / self.hurried_seconds
        if self._hops:
            done, part = divmod(share * len(self._hops), 1)
            return Moment(self.run, self._hops[int(done)], 1, ease(part), careful=False)
        done, part = divmod(self._steps_by(share), 1)
        return Moment(self.run, min(self.first + self.careful + int(done), self.last - 1), 1, part, careful=False)

    def _steps_by(self, share: float) -> float:
        """Exponential, so that the early steps, where most happens, get most of the time."""
        if self.evenly:
            return share * self.hurried
        growth = 1.4 * math.log(max(1.01, 0.4 * self.hurried / self.hurried_seconds))
        return self.hurried * math.expm1(growth * share) / math.expm1(growth)

    def _hops_to_show(self) -> list[int]:
        """For a run that bounces, a choice of real steps, each starting on the side where the last ended."""
        begin, slots = self.first + self.careful, int(self.hurried_seconds / _HOP_SECONDS)
        if self.evenly or self.hurried < 2 or not _bounces(self.run.directions[begin : begin + 50]):
            return []
        if self.hurried <= slots + 2:
            return list(range(begin, self.last))
        hops = [begin]
        for slot in range(1, slots):
            due = int(begin + self._steps_by(slot / slots))
            odd_stride = max(1, due - hops[-1]) | 1
            hops.append(hops[-1] + odd_stride)
        hops = [step for step in hops if step < self.last - 1]
        if (self.last - hops[-1]) % 2:
            hops.append(self.last - 2)
        return [*hops, self.last - 1]


def _bounces(directions: Array) -> bool:
    """Whether most of these steps turn back on the one before."""
    if len(directions) < 3:
        return False
    ways = np.nan_to_num(directions)
    ways = ways / np.maximum(np.abs(ways).max(axis=1, keepdims=True), 1e-300)
    turns_back = np.sum(ways[:-1] * ways[1:], axis=1) < 0
    return bool(turns_back.mean() >= 0.7)
