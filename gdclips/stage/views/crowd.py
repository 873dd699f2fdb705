"""Many balls at once, on a curve or on a surface."""

from collections.abc import Sequence

import numpy as np

from gdclips.stage.motion import Motion, Picture, ease
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.views.marks import Ground
from gdmath import Trajectory
from gdmath.objective import Array

_FALL = 0.7


class Crowd(Picture):
    """`inks` has one for each run."""

    def __init__(
        self, ground: Ground, runs: Sequence[Trajectory], inks: Sequence[str], radius: float, has_trails: bool = False
    ) -> None:
        super().__init__()
        self._ground, self._radius, self._inks = ground, radius, np.array(inks)
        longest = max(run.steps for run in runs)
        self._states = np.stack([_states(run, longest) for run in runs], axis=1)
        with np.errstate(all="ignore"):
            gaps = np.nan_to_num(np.abs(ground.locate(self._states) - ground.locate(self._states[-1])))
        still_moving = np.flatnonzero(gaps.max(axis=(1, 2)) > 0.01)
        self._steps = int(still_moving.max(initial=0)) + 1
        self._balls = {ink: Shape("background", 2, fill=ink).set_z_index(3.8) for ink in dict.fromkeys(inks)}
        self.fallen, self.progress = 1.0, 0.0
        self._trails = {ink: Shape(ink, 2, opacity=0.5).set_z_index(2) for ink in self._balls if has_trails}
        self.add(*self._trails.values(), *self._balls.values())
        ground.riders.append(self)
        self.redraw()

    def rain(self, run_time: float = 1.2) -> Motion:
        self.fallen = 0
        return self.to(run_time, fallen=1)

    def release(self, run_time: float = 3.5) -> Motion:
        return self.to(run_time, progress=1)

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        # The early steps, in which most happens, get most of the time.
        step, share = divmod((1 + self._steps / 2) ** self.progress * 2 - 2, 1)
        here, there = (self._states[min(int(step) + ahead, len(self._states) - 1)] for ahead in (0, 1))
        places = self._ground.locate(here + share * (there - here))
        delays = np.arange(len(places)) * 0.618 % 1
        landed = np.array([ease(2 * self.fallen - delay) for delay in delays])
        is_shown = inside(places, self._ground.area) & (landed > 0)
        places[:, 1] += _FALL * (1 - landed)
        for ink, balls in self._balls.items():
            balls.discs(places[is_shown & (self._inks == ink)], self._radius)
        if self._trails:
            passed = np.unique(np.geomspace(1, min(step, self._steps) + 1, 40).astype(int) - 1)
            ways = np.concatenate([self._ground.locate(self._states[passed]), places[None]]).swapaxes(0, 1)
            for ink, trails in self._trails.items():
                own = ways[self._inks == ink] if self.progress else ways[:0]
                trails.lines(clipped(np.stack([own[:, :-1], own[:, 1:]], axis=2), self._ground.area))


def _states(run: Trajectory, steps: int) -> Array:
    """In the ground's coordinates, and NaN once the run has left the record."""
    states = np.column_stack([run.points, run.costs])[:, :2]
    return np.pad(states, ((0, steps - run.steps), (0, 0)), constant_values=np.nan)
