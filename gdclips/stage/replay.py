"""Figures that follow a run by a clock, and the keys that play it. Only a verified run can be followed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gdclips.inputs.errors import InputError
from gdclips.narration.numbers import count
from gdclips.narration.words import Phrases
from gdclips.stage.figure import Figure
from gdclips.stage.values import QUICK, STEADY, Keys, Live, Value, ease, evenly, in_turn, read, together
from gdmath import Trajectory
from gdmath.objective import Array
from gdmath.verify import verified

ALONG = 0.6
"""The share of a step's time in which the parameters move. Then the cost follows."""
_LONGEST_REPLAY = 6
"""In seconds."""


def need(runs: Iterable[Trajectory], parameters: int, view: str) -> None:
    """Refuses runs that this kind of plot cannot show."""
    if isinstance(runs, Trajectory):
        raise InputError(f"{view} takes a list of runs, such as self.runs or [run].")
    for run in runs:
        found = len(run.objective.names)
        if run.objective.data and found > parameters == 2:
            raise InputError(
                "This lesson draws the cost over w and b, so it takes one --x column. "
                "For several, use cost_curve, feature_scaling or trace."
            )
        if found != parameters:
            other = {1: "CurvePlot", 2: "ContourMap or Surface"}.get(found, "CostChart")
            raise InputError(
                f"{view} shows a cost in {parameters} parameter(s), and this run has {found}. Use {other}."
            )


class Follower(Figure):
    """`clock` counts steps. As `held` goes to 1, the parameters leave the run and go to `hand`.

    Given another follower in place of a run, it shares that one's run, clock and hand.
    """

    def __init__(self, run: "Followed") -> None:
        super().__init__()
        self._run: Live[Trajectory]
        self.clock: Value[float]
        self.held: Value[float]
        self.hand: Value[Any]
        self.present: Value[float]
        if isinstance(run, Follower):
            self._run, self.clock, self.held = run._run, run.clock, run.held
            self.hand, self.present = run.hand, run.present
        else:
            self._run, self.clock, self.held = run, Value(0.0), Value(0.0)
            self.hand, self.present = Value(_plain(read(run).points[0])), Value(1.0)

    @property
    def run(self) -> Trajectory:
        return verified(read(self._run))

    @property
    def steps_done(self) -> int:
        return min(int(self.clock() + 1e-9), self.run.steps)

    @property
    def along(self) -> float:
        """How far the parameters have come, in the step that it is making."""
        return self._part_of_the_step(0, ALONG)

    @property
    def risen(self) -> float:
        """How far the cost has followed them."""
        return self._part_of_the_step(ALONG, 1)

    def _part_of_the_step(self, start: float, end: float) -> float:
        done = self.steps_done
        return ease((self.clock() - done - start) / (end - start)) if done < self.run.steps else 0

    @property
    def point(self) -> Array:
        """The parameters. A sequential update moves them one after another."""
        if self.held() == 1:
            return np.array(self.hand(), ndmin=1)
        run, done = self.run, self.steps_done
        here, there = run.points[[done, min(done + 1, run.steps)]]
        turns = np.clip(len(here) * self.along - np.arange(len(here)), 0, 1)
        on_the_run = here + (turns if run.optimizer.moves_in_turn else self.along) * (there - here)
        return np.asarray(on_the_run + self.held() * (self.hand() - on_the_run))

    @property
    def w(self) -> float:
        """The first parameter."""
        return float(self.point[0])

    @property
    def cost(self) -> float:
        """It keeps its old value until the parameters have moved."""
        run, done = self.run, self.steps_done
        if self.held():
            with np.errstate(all="ignore"):
                return float(run.objective.cost(self.point))
        before, after = run.costs[[done, min(done + 1, run.steps)]]
        return float(before + self.risen * (after - before))

    def step_count(self, say: Phrases) -> str:
        """In words, for a counter."""
        return say("step_count", step=count(self.steps_done))

    def step_to(self, step: float, seconds: float = STEADY) -> Keys:
        """At a steady beat."""
        return self.clock.to(step, seconds, evenly)

    def take_in_hand(self, point: ArrayLike, seconds: float = QUICK) -> Keys:
        return together(self.hand.jump(_plain(point)), self.held.to(1, seconds))

    def slide_to(self, point: ArrayLike, seconds: float = STEADY) -> Keys:
        """By hand, once it is held."""
        return self.hand.to(_plain(point), seconds)

    def let_go(self) -> Keys:
        """It must be at the start of its run, which then begins afresh."""
        return together(self.clock.jump(0), self.held.jump(0))

    def go_back(self, start: ArrayLike, seconds: float = 1.4 * QUICK) -> Keys:
        """It fades out and in, since a slide could be taken for part of its run."""
        back = together(self.hand.jump(_plain(start)), self.let_go())
        return in_turn(self.present.to(0, seconds / 2), back, self.present.to(1, seconds / 2))


Followed: TypeAlias = Live[Trajectory] | Follower


def _plain(point: ArrayLike) -> float | tuple[float, ...]:
    """Values are compared, so they hold no arrays."""
    numbers = np.array(point, float, ndmin=1).tolist()
    return float(numbers[0]) if len(numbers) == 1 else tuple(numbers)


class Replay(Keys):
    """Plays steps `first` to `last`: the early ones slowly enough to follow, and then ever faster."""

    def __init__(
        self, run: Trajectory, *views: Follower, first: int = 0, last: int | None = None, seconds: float | None = None
    ) -> None:
        if not isinstance(run, Trajectory) or not all(isinstance(view, Follower) for view in views):
            raise InputError("Replay takes a run, and then the figures that follow it, such as *walk.views.")
        last = run.steps if last is None else last
        seconds = min(STEADY * (last - first), _LONGEST_REPLAY) if seconds is None else seconds
        easing = _Quickening(max((last - first) / 2, 1.01))
        clocks = dict.fromkeys(view.clock for view in views)
        moves = (in_turn(clock.jump(first), clock.to(last, seconds, easing)) for clock in clocks)
        whole = together(*(view.appear(min(QUICK, seconds)) for view in views), *moves)
        super().__init__(whole.keys, whole.cast)
        self.played = run, first, last


@dataclass(frozen=True)
class _Quickening:
    growth: float

    def __call__(self, t: float) -> float:
        return float((self.growth**t - 1) / (self.growth - 1))
