"""A run on a curve. Its ball, its trail and its counter all follow one clock."""

from collections.abc import Callable

import numpy as np

from gdclips.stage.figures.curve import Curve
from gdclips.stage.figures.figure import Figure
from gdclips.stage.figures.pen import Pen
from gdclips.stage.motion import ease
from gdclips.stage.values import QUICK, STEADY, Keys, Value, evenly, in_turn, together
from gdmath import Trajectory
from gdmath.objective import Array
from gdmath.verify import verified

ALONG = 0.6
"""The share of a step's time in which it moves along the parameter. Then it goes up or down to the cost."""
_MOST_HOPS = 60


class Ball(Figure):
    """`clock` counts steps. As `held` goes to 1, the ball leaves its run and slides along the curve to `hand`."""

    def __init__(self, curve: Curve, run: Callable[[], Trajectory], ink: Callable[[], str] = lambda: "ball") -> None:
        super().__init__()
        self.curve, self._run, self.ink = curve, run, ink
        self.clock, self.held, self.hand = Value(0.0), Value(0.0), Value(float(run().points[0, 0]))
        self.trail, self.present = Value(1.0), Value(1.0)

    @property
    def run(self) -> Trajectory:
        return verified(self._run())

    @property
    def steps_done(self) -> int:
        return min(int(self.clock() + 1e-9), self.run.steps)

    @property
    def along(self) -> float:
        """How far it has come along the parameter, in the step that it is making."""
        return ease((self.clock() - self.steps_done) / ALONG) if self.steps_done < self.run.steps else 0

    @property
    def w(self) -> float:
        if self.held() == 1:
            return self.hand()
        here, there = self.run.points[[self.steps_done, min(self.steps_done + 1, self.run.steps)], 0]
        on_the_run = here + self.along * (there - here)
        return float(on_the_run + self.held() * (self.hand() - on_the_run))

    @property
    def place(self) -> Array:
        if self.held():
            return self.curve.at(self.w)
        step = self.steps_done
        before, after = self.run.costs[[step, min(step + 1, self.run.steps)]]
        risen = ease((self.clock() - step - ALONG) / (1 - ALONG))
        return self.curve.plot.at(self.w, before + risen * (after - before))

    def step_to(self, step: float, seconds: float = STEADY) -> Keys:
        """At a steady beat."""
        return self.clock.to(step, seconds, evenly)

    def run_to(self, step: int, seconds: float) -> Keys:
        """From the start: the first steps slowly enough to follow, and then ever faster."""
        return self.clock.to(step, seconds, _Quickening(step))

    def slide_to(self, w: float, seconds: float = STEADY) -> Keys:
        """By hand, once it is held."""
        return self.hand.to(w, seconds)

    def take_in_hand(self, w: float, seconds: float = QUICK) -> Keys:
        return together(self.hand.jump(w), self.held.to(1, seconds))

    def let_go(self) -> Keys:
        """It must be at the start of its run, which then begins afresh."""
        return together(self.clock.jump(0), self.held.jump(0))

    def go_back(self, start: float, seconds: float = 1.4 * QUICK) -> Keys:
        """It fades out and in, since a slide could be taken for part of its run."""
        back = together(self.hand.jump(start), self.let_go())
        return in_turn(self.present.to(0, seconds / 2), back, self.present.to(1, seconds / 2))

    def draw(self, pen: Pen) -> None:
        place, ink = self.place, self.ink()
        if strength := self.trail() * self.present() * (1 - min(2 * self.held(), 1)):
            self._draw_trail(pen, place, ink, strength)
        pen.ball(place, ink, self.present())

    def _draw_trail(self, pen: Pen, place: Array, ink: str, strength: float) -> None:
        run, shown = self.run, min(self.steps_done, _MOST_HOPS)
        corners = self.curve.plot.at(run.points[: shown + 1, 0], run.costs[: shown + 1])
        if shown == self.steps_done and self.clock() > shown:
            corners = np.vstack([corners, place])
        turns = np.c_[corners[1:, 0], corners[:-1, 1]]
        pen.dashes(np.stack([turns, corners[1:]], axis=1), ink, 0.7 * strength)
        # A step is white, unless its run has a colour of its own.
        pen.arrow(corners[:-1], turns, "text" if ink == "ball" else ink, 0.04, 0.85 * strength)
        pen.dots(corners[:-1], ink, 0.05, strength)


class _Quickening:
    def __init__(self, steps: int) -> None:
        self._growth = max(steps / 2, 1.01)

    def __call__(self, t: float) -> float:
        return float((self._growth**t - 1) / (self._growth - 1))

    def __repr__(self) -> str:
        return f"quickening {self._growth}"
