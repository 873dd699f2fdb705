"""α as a knob, in a side panel. Wherever it stands, the whole run is computed for that value, verified, and drawn."""

import math
from collections.abc import Sequence

import numpy as np
from manim import Mobject

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.curves.distances import Distances
from gdclips.stage.curves.framing import around_a_sweep, on_small_swings, own_valley, with_headroom
from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.curves.swept_path import SweptPath
from gdclips.stage.curves.zone_track import ZoneTrack
from gdclips.stage.formulas.header import LEVEL, Rule
from gdclips.stage.formulas.relation import Relation
from gdclips.stage.layout import FRAME, Box
from gdclips.stage.motion import Appear, AtOnce, Motion, Picture, Tween, Vanish
from gdclips.stage.shapes import Shape
from gdclips.stage.shots import OVER_MAIN, SIDE, Shot, with_panel
from gdclips.stage.text import Label
from gdmath import Outcome, Trajectory, minimum_below
from gdmath.sweeps import varied
from gdmath.zones import Fate, Zone

_STEPS = 20


class Slider(Picture):
    """It runs from 0 up to `top`. Each zone is painted and named as the knob first passes through it."""

    def __init__(
        self, plot: OpenCurve, run: Trajectory, alpha: float, top: float, zones: Sequence[Zone], say: Phrases
    ) -> None:
        super().__init__()
        self.plot, self._run, self._zones = plot, run, zones
        self._valley = own_valley(plot.home, run)
        self.alpha, self._steepness = alpha, 1.0
        self._decimals = 2 - math.floor(math.log10(top))
        self.path, self.track = SweptPath(plot, run, say), ZoneTrack(top, zones, say)
        is_a_bowl = run.objective.is_quadratic and run.objective.hessian(run.points[0])[0, 0] > 0
        self.distances = Distances(plot, self.path, 2 if is_a_bowl else 0, say("distance"))
        self.relation = Relation(run.objective.hessian(run.points[0])[0, 0] if is_a_bowl else 1, say)
        self._rule = Rule(OVER_MAIN)
        self.knob = Shape("background", 4, fill="alpha").set_z_index(2)
        self.value = Label("", (SIDE.at(0.08, 0)[0], LEVEL), 62, "alpha", "left", "number", room=0.9 * SIDE.width)
        panel = Shape(fill="grid", opacity=0.4).plate(Box(SIDE.left, FRAME.right + 1, FRAME.bottom - 1, FRAME.top + 1))
        self.add(panel.set_z_index(-1), self.track, self.knob, self.value)
        self._set(alpha)

    def run_at(self, alpha: float, steepness: float = 1) -> Trajectory:
        return varied(self._run, alpha, steps=_STEPS, steepness=steepness)

    def shot(self) -> Shot:
        self.plot.arrows_at = [self._run.costs[0]]
        return with_panel(self.plot, self, self.path, self._rule, window=around_a_sweep(self._valley, self.path.run))

    def keep_in_view(self, run: Trajectory) -> Motion:
        if run.outcome is Outcome.DIVERGES and run.costs[-1] > run.costs[0]:
            return self.pull_back()
        return self.plot.zoom(around_a_sweep(self._valley, run), run_time=1.1)

    def send_the_ball(self, run: Trajectory, briskly: bool = False, afresh: bool = False) -> Motion:
        """The camera goes down after it, if it swings by too little to see from here."""
        flight = self.path.send_the_ball(briskly, afresh)
        swings = on_small_swings(self._valley, run)
        return AtOnce(flight, self.plot.zoom(swings), run_time=2.6) if swings else flight

    def visible_step(self, run: Trajectory) -> Mobject | None:
        """For `check`: the first step's arrow, unless the step is only a sliver of the way that the run goes."""
        way = np.ptp(run.points[:, 0])
        return self.path.step[0] if run.has_arrived and abs(run.points[1, 0] - run.points[0, 0]) > way / 5 else None

    def pull_back(self, far: bool = False) -> Motion:
        """For a run that climbs, or a valley that does."""
        return self.plot.zoom(with_headroom(self._valley, 8 if far else 3.2), run_time=2 if far else 1.1)

    def write_the_relation(self, is_true: bool) -> Motion:
        """In place of the rule."""
        swap = Vanish(self._rule, during=(0, 0.4)), Appear(self.relation, during=(0.5, 1))
        return AtOnce(*swap, run_time=1.1) if is_true else AtOnce()

    def slide(self, alpha: float) -> Motion:
        start, self.alpha = self.alpha, alpha

        def turn(t: float) -> None:
            passing = round(start + t * (alpha - start), self._decimals)  # Only values that its digits can show.
            if min(start, alpha) < passing < max(start, alpha):
                self._set(passing)
            else:
                self._set(start if t < 0.5 else alpha)

        return Tween(turn, run_time=1.1 if alpha != start else 0.4)

    def move_the_start(self, run_time: float = 2.2) -> Motion:
        """Part of the way down to the bottom, if there is one, and back."""
        start, bottom = self._run.points[0], minimum_below(self._run.objective, self._run.points[0])
        way = np.zeros(1) if bottom is None else bottom - start

        def move(t: float) -> None:
            elsewhere = start + 0.5 * way * round(math.sin(math.pi * t) ** 2, 2)
            self.path.trace(varied(self._run, self.alpha, tuple(elsewhere.tolist()), _STEPS), is_failing=False)
            self.distances.redraw()

        return Tween(move, run_time=run_time, eased=False)

    def steepen(self, factor: float, run_time: float = 1.3) -> Motion:
        """The cost is multiplied, while α stays."""
        start = self._steepness

        def multiply(t: float) -> None:
            self._steepness = round(start + t * (factor - start), 2)
            self.plot.cost = self.run_at(self.alpha, self._steepness).objective
            self._set(self.alpha)
            self.plot.redraw()
            self.relation.steepen(self._steepness)
            self.distances.redraw()

        return Tween(multiply, run_time=run_time)

    def _set(self, alpha: float) -> None:
        fates = [zone.fate for zone in self._zones if alpha * self._steepness > zone.low]
        self.path.trace(self.run_at(alpha, self._steepness), is_failing=fates[-1:] == [Fate.FLIES_OFF])
        self.knob.discs([self.track.place(alpha)], 0.16)
        self.value.write(f"α = {brief(alpha)}")
        self.track.explore(alpha)
