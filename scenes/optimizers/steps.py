"""One slow step of each rule, as arrows."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage.motion import AtOnce, During, Motion, Tween, Vanish
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.marks import Guide, Mark, Spot, Vector
from gdclips.stage.views.surfaces import OpenMap, around
from gdmath import Trajectory
from gdmath.descent.step_parts import Anatomy, anatomy
from gdmath.objective import Array

_TELLING_STEP = {"plain": 0, "momentum": 1, "nesterov": 1, "adagrad": 0, "rmsprop": 12, "adam": 2}


class SlowStep:
    """`stages` are two motions: what the rule starts from, and what it makes of that."""

    def __init__(self, ground: OpenMap, run: Trajectory, ink: str, say: Phrases) -> None:
        self._ground, self._say, name = ground, say, run.optimizer.name
        self.number = min(_TELLING_STEP[name], run.moves - 1)
        self._start, parts = run.points[self.number], anatomy(run, self.number)
        self.arrows: list[Vector] = []
        self.notes: list[Mark] = []
        self._corners, has_velocity = [self._start], run.optimizer.has_velocity
        with np.errstate(all="ignore"):
            step = -run.alpha * run.directions[self.number]
            whole = self._arrow((0, 0), step, ink, "")
            if name == "plain":
                self.stages = self._in_parts(step), whole.grow()
            elif has_velocity:
                self.stages = self._tip_to_tail(parts.carried, parts.fresh), self._summed(whole, parts)
            elif name == "adagrad":
                before = parts.fresh * np.abs(step).max() / np.abs(parts.fresh).max()
                self.stages = self._in_parts(before), AtOnce(self._rescaled(step), whole.grow(2))
            elif name == "rmsprop":
                aside = 0.12 * np.abs(step).max() * np.array([0, 1])
                self.stages = (
                    self._arrow(aside, aside + parts.with_full_memory, "muted", "remembering").grow(),
                    whole.grow(1.5),
                )
            else:
                size = np.abs(step).max() / np.abs(parts.carried + parts.fresh).max()
                self.stages = self._tip_to_tail(size * parts.carried, size * parts.fresh), self._replaced_by(whole)
        self.window = around(self._corners, 0.16, ground.home, keep_shape=not has_velocity)
        if has_velocity:  # Across a ravine, its part along w could not otherwise be seen.
            self.window = Window(padded(self.window.x, 0.1, 0.35), padded(self.window.y, 0.25, 0.1))
            self.notes.append(
                Spot(ground, (self.window.x[1], self.window.y[1]), "muted", 0).named(say("stretched"), (-1, -1), 38)
            )
            self.stages = AtOnce(self.stages[0], During(0, 0.1, self.notes[-1].grow())), self.stages[1]

    def _arrow(
        self, tail: Array | Sequence[float], tip: Array, ink: str, name: str, side: Sequence[float] = (0, 1)
    ) -> Vector:
        ends = np.nan_to_num(self._start + np.array([tail, tip]))
        self._corners += list(ends)
        arrow = Vector(self._ground, ends[0], ends[1], ink, 0.08)
        self.arrows.append(arrow)
        return arrow.named(self._say("part", when=name) if name else "", side, 46)

    def _in_parts(self, step: Array) -> Motion:
        across, up = np.where(step < 0, -1, 1)
        w_name = "w" if abs(step[0]) > 0.1 * abs(step[1]) else "w_tiny"
        along_w = self._arrow((0, 0), step * (1, 0), "w", w_name, (across, -up))
        along_b = self._arrow((0, 0), step * (0, 1), "b", "b", (-across, 0))
        return AtOnce(along_w.grow(), along_b.grow())

    def _rescaled(self, step: Array) -> Motion:
        tips, along_w = np.nan_to_num(self._start + np.diag(step)), self.arrows[1]
        before, after = along_w.words, self._say("part", when="w")
        renamed = Tween(lambda t: setattr(along_w, "words", after if t > 0.1 else before))
        return AtOnce(renamed, *(arrow.to(2, tip=tip) for arrow, tip in zip(self.arrows[1:], tips, strict=True)))

    def _tip_to_tail(self, carried: Array, fresh: Array) -> Motion:
        first = self._arrow((0, 0), carried, "text", "carried", (-1, 0))
        second = self._arrow(carried, carried + fresh, "slope", "fresh", (-0.5, 1))
        return AtOnce(During(0, 0.4, first.grow()), During(0.55, 1, second.grow()), run_time=2.6)

    def _summed(self, whole: Vector, parts: Anatomy) -> Motion:
        """With a note on each axis of what the two parts do there."""
        corner = parts.carried + parts.fresh * (1, 0)
        legs = (parts.carried * (0, 1), corner, (0, -1)), (corner, parts.carried + parts.fresh, (1, 0))
        for name, agreement, (tail, tip, side) in zip("wb", parts.carried * parts.fresh, legs, strict=True):
            case = "adds" if agreement > 0 else "cancels"
            text = self._say("sum", when=case, name=name) if agreement else ""
            ends = np.nan_to_num(self._start + np.array([tail, tip]))
            self.notes.append(Guide(self._ground, ends, name, broken=True).named(text, side, 46))
        along_w, along_b = (note.grow() for note in self.notes)
        return AtOnce(During(0, 0.3, whole.grow(), along_b), During(0.6, 0.9, along_w), run_time=3)

    def _replaced_by(self, whole: Vector) -> Motion:
        """Their sum is stretched along each axis until it is the step."""
        end, whole.tip = whole.tip, self.arrows[-1].tip
        return AtOnce(
            During(0, 0.3, whole.grow()),
            Vanish(*self.arrows[1:], during=(0.3, 0.45)),
            During(0.45, 1, whole.to(tip=end)),
            run_time=2.4,
        )
