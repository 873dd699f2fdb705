"""Plays a recorded run back. Views are told a moment, and draw nothing but what the run holds for it."""

import math
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from manim import Animation, Group, VGroup, linear

from gdmath import Sequential, Trajectory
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
        in_turn = isinstance(self.run.optimizer, Sequential)
        done = np.clip(size * self.travel - np.arange(size), 0, 1) if in_turn else self.travel
        return np.asarray((1 - done) * self.run.points[self.step] + done * landing)

    @property
    def position(self) -> float:
        return self.step + self.travel


class Picture(VGroup):
    """A group that redraws itself from data of its own."""

    def __deepcopy__(self, memo: dict[int, Any]) -> VGroup:  # type: ignore[override]
        """Manim copies whatever it animates. It needs only the drawing, not the data."""
        return VGroup(*(part.copy() for part in self.submobjects))


class View(Picture):
    """A picture that follows a run."""

    def follow(self, moment: Moment) -> None:
        raise NotImplementedError


class Together(View):
    """Several views as one."""

    def follow(self, moment: Moment) -> None:
        for view in self.submobjects:
            cast(View, view).follow(moment)


def ease(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


class _Playback(Animation):
    def __init__(self, run: Trajectory, views: tuple[View, ...], **kwargs: Any) -> None:
        super().__init__(Group(*views), rate_func=linear, **kwargs)
        self.run, self.views = run, views
        self._shown: Moment | None = None

    def moment(self, t: float) -> Moment | None:
        raise NotImplementedError

    def begin(self) -> None:
        """Views redraw themselves from the run, so Manim's starting copy is not needed."""

    def update_mobjects(self, dt: float) -> None:
        pass

    def interpolate(self, alpha: float) -> None:
        moment = self.moment(min(alpha, 1))
        if moment and moment.step >= self.run.moves:
            moment = Moment(self.run, self.run.moves - 1, 1, 1)
        if moment and moment != self._shown:
            self._shown = moment
            for view in self.views:
                view.follow(moment)


class Aim(_Playback):
    """The first half of one update: α × slope grows as a length, and nothing moves yet."""

    def __init__(self, run: Trajectory, *views: View, step: int = 0, run_time: float = 1.2) -> None:
        super().__init__(run, views, run_time=run_time)
        self.step = step

    def moment(self, t: float) -> Moment:
        return Moment(self.run, self.step, aim=ease(t))


class Move(_Playback):
    """The second half: the parameters change. `part` plays only a stretch of the move."""

    def __init__(
        self, run: Trajectory, *views: View, step: int = 0, part: tuple[float, float] = (0, 1), run_time: float = 1.2
    ) -> None:
        super().__init__(run, views, run_time=run_time)
        self.step, self.part = step, part

    def moment(self, t: float) -> Moment:
        return Moment(self.run, self.step, aim=1, travel=float(np.interp(ease(t), (0, 1), self.part)))


class Replay(_Playback):
    """Updates `first` to `last`: `careful` of them one by one, then ever faster, in a bounded time.

    Replays with the same `last` keep in step, even if one run has ended before it.
    With `evenly`, the speed is constant and they keep in step exactly.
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
    ) -> None:
        self.evenly = evenly
        self.last = run.moves if last is None else last
        self.first = min(first, self.last)
        self.careful = min(careful, self.last - self.first)
        self.hurried = self.last - self.first - self.careful
        self.careful_seconds = 1.15 * self.careful
        self.hurried_seconds = min(0.4 * self.hurried, max(1.5, seconds - self.careful_seconds))
        super().__init__(run, views, run_time=max(0.3, self.careful_seconds + self.hurried_seconds))
        self._hops = self._hops_to_show()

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
        ways = self.run.directions[begin : begin + 50]
        ways = np.nan_to_num(ways) / np.maximum(np.abs(np.nan_to_num(ways)).max(axis=1, keepdims=True), 1e-300)
        if self.evenly or len(ways) < 3 or self.hurried < 2 or np.mean(np.sum(ways[:-1] * ways[1:], axis=1) < 0) < 0.7:
            return []
        if self.hurried <= slots + 2:
            return list(range(begin, self.last))
        hops = [begin]
        for slot in range(1, slots):
            stride = max(1, int(begin + self._steps_by(slot / slots)) - hops[-1]) | 1
            hops.append(hops[-1] + stride)
        hops = [step for step in hops if step < self.last - 1]
        if (self.last - hops[-1]) % 2:
            hops.append(self.last - 2)
        return [*hops, self.last - 1]
