"""A run on an open curve, with everything that shows it, and the moves that passages ask of it."""

from typing import TypeVar

import numpy as np
from manim import Mobject

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import framing
from gdclips.stage.callout import Callout
from gdclips.stage.motion import Appear, AtOnce, Motion, Vanish
from gdclips.stage.views.curves.ball import Ball
from gdclips.stage.views.curves.cameras import Chase, CloseIn
from gdclips.stage.views.curves.measures import CostChange, Steepness, StepArrow
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.formulas.definition import definition_within
from gdclips.stage.views.formulas.header import RIGHT_BOX, Counter, Working
from gdclips.stage.views.formulas.titles import announcement
from gdclips.stage.views.replay import Moment, Move, Replay, Rider, View
from gdmath import Outcome, Trajectory
from gdmath.studies.sweeps import varied

_MOST_STEPS_AHEAD = 100_000
_Prop = TypeVar("_Prop", bound=Mobject)


class CostReadout(Rider):
    """The cost, beside the place where the ball last landed."""

    def __init__(self, plot: OpenCurve, run: Trajectory) -> None:
        super().__init__(plot, Moment(run))
        self._plot, self.label = plot, Callout(54, "trouble", "number")
        self.add(self.label)

    def redraw(self) -> None:
        run, state = self.moment.run, self.moment.state
        text = f"J = {brief(run.costs[state], facts.cost_digits(run) - 1)}"
        landing, outward = self._plot.place(run.points[state, 0], run.costs[state]), np.sign(run.gradients[state, 0])
        self.label.beside(text, landing + (0.15 * outward, -0.12), (outward, -1), self._plot.room)


class Descent:
    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases, ink: str = "w") -> None:
        """`ink` is for the dots that it leaves."""
        self.plot, self.run, self._say = plot, run, say
        self.ball, self.counter = Ball(plot, run).bare(), Counter(say)
        self.ball.traces.marks.recolour("w" if findings.in_trouble(run) else ink)
        self.arrow = StepArrow(plot, run, say)
        self.climbs = run.outcome is Outcome.DIVERGES and bool(run.costs[-1] > run.costs[0]) and not run.exit
        self._cost = CostReadout(plot, run)
        self.done = 0
        """The steps that have been shown."""
        self.props: list[Mobject] = []
        """What is on stage only until the next point has been made."""

    def _prop(self, prop: _Prop) -> _Prop:
        self.props.append(prop)
        return prop

    def clear_props(self) -> Motion:
        props, self.props = self.props, []
        return Vanish(*props)

    def clear_the_axis(self) -> list[Motion]:
        return [Vanish(self.arrow, self.ball.on_the_axis), self.plot.unmark()]

    def working(self) -> Working:
        return self._prop(Working(self.run, self._say))

    def definition(self) -> Mobject:
        return self._prop(definition_within(RIGHT_BOX.inset(right=1), self.plot.cost))

    def steepness(self, step: int = 0) -> Steepness:
        return self._prop(Steepness(self.plot, self.run, self._say, min(step, self.run.steps)))

    def cost_change(self) -> CostChange:
        return self._prop(CostChange(self.plot, self.run))

    def mark_start(self) -> Motion:
        mark = self.plot.mark(self.run.points[0, 0], facts.values(self.run)["start"])
        return AtOnce(mark, Appear(self.ball.on_the_axis))

    def mark_landing(self) -> Motion:
        landing = facts.distinct_landing(self.run)
        return self.plot.mark(self.run.landing(0)[0], landing) if landing else AtOnce()

    def keep_the_step_in_view(self) -> Motion:
        return self.plot.zoom(framing.including(self.plot.viewport.window, self.run, (0, 1)), run_time=0.5)

    def close_in(self, run_time: float = 1.5) -> Motion:
        return self.plot.zoom(framing.close_up(self.plot.home, self.run), run_time=run_time)

    @property
    def has_visible_step(self) -> bool:
        """In close-up, if need be."""
        width = np.ptp(framing.close_up(self.plot.home, self.run).x)
        return bool(self.run.steps and abs(self.run.points[1, 0] - self.run.points[0, 0]) > 0.1 * width)

    @property
    def step_cases(self) -> tuple[str, ...]:
        """What the first step does. One that is too short for the wide view can be seen in close-up."""
        cases = findings.step_cases(self.run)
        return ("magnified", *cases) if cases[0] == "unseen" and self.has_visible_step else cases

    def first_hop(self) -> Motion:
        self.done = 1
        return Move(self.run, self.ball, run_time=1.2)

    def get_ready(self) -> Motion:
        """The camera goes to where the rest of the run will be."""
        self.counter.follow(self.ball.moment)
        self._cost.follow(self.ball.moment)
        if findings.in_trouble(self.run):
            self.ball.traces.recolour("trouble")
            self.ball.traces.marks.recolour("trouble")
        return self.plot.zoom(framing.including(self.plot.home, self.run, (0, 1, 2)), run_time=0.7)

    @property
    def readouts(self) -> list[View]:
        return [self.counter, self._cost] if self.climbs else [self.counter]

    def run_on(self, *readouts: View) -> Motion:
        """Until it arrives, or the record ends."""
        is_told_by_its_arrival = self.run.outcome is Outcome.CONVERGES and not self.run.verdict.jitter
        last = max(self.run.verdict.arrival or 0, self.done) if is_told_by_its_arrival else self.run.moves
        first, self.done = self.done, last
        camera = CloseIn(self.plot, self.run, first, last) if self.run.has_arrived else Chase(self.plot, first)
        return Replay(
            self.run, camera, self.ball, *(readouts or self.readouts), first=first, last=last, careful=0, seconds=3
        )

    def fast_forward(self, counter: View | None = None) -> Motion | None:
        """Past the record, to the count that is spoken; or nothing, if no count is spoken or it is too far."""
        needed = facts.steps_needed(self.run)
        if findings.cases(self.run)[0] not in ("slow", "slow_cut_short") or not needed or needed > _MOST_STEPS_AHEAD:
            return None
        longer = varied(self.run, steps=int(needed))
        views = Chase(self.plot, self.done), self.ball, self.counter if counter is None else counter
        return Replay(longer, *views, first=self.done, careful=0, seconds=1.5)

    def verdict(self) -> Callout:
        return announcement(self._say("verdict", self.run), "trouble" if findings.in_trouble(self.run) else "text")
