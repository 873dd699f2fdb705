"""Steps, slopes and slices, each drawn from a run or from its cost."""

from collections.abc import Callable

import numpy as np

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    STEADY,
    Figure,
    Follower,
    Keys,
    Mark,
    Measure,
    Pen,
    Plot,
    Value,
    Viewport,
    ease,
    inside,
    together,
)
from gdmath import Objective, Trajectory
from gdmath.objective import Array

from .study import BFirst, Study

ARROW_SHARE = 0.45
"""A slope's arrow is this share of the move that it asks for, so all of them have one scale."""


def heading(study: Study) -> Array:
    """The sign of the step along each axis. Labels take their sides from it."""
    return np.where(study.step > 0, 1.0, -1.0)


class Step(Follower):
    """A run's first step. One that takes turns is at its corner when half `moved`, and loses that when `straight`."""

    def __init__(self, ground: Plot, run: Callable[[], Trajectory], name: str, side: Array, say: Phrases) -> None:
        super().__init__(run)
        self._ground, self._name, self._side, self._say = ground, name, side, say
        self.moved, self.straight, self.named, self.costed = Value(0.0), Value(0.0), Value(0.0), Value(0.0)

    def land(self, seconds: float = CALM) -> Keys:
        return together(self.appear(BRISK), self.moved.to(1, seconds), self.named.to(1, BRISK).after(seconds))

    def rewind(self) -> Keys:
        """It fades, since a slide back could be taken for a step."""
        back = together(self.moved.jump(0), self.named.jump(0)).after(BRISK)
        return together(self.leave(BRISK), back)

    def paint(self, pen: Pen) -> None:
        rule, (start, end) = self.run.optimizer, self._ground.locate(self.run.points[[0, -1]])
        is_b_first, middle = isinstance(rule, BFirst), (start + end) / 2
        corner = np.array([start[0], end[1]] if is_b_first else [end[0], start[1]]) if rule.moves_in_turn else middle
        corner = corner + self.straight() * (middle - corner)
        first, second = np.clip(2 * self.moved() - np.arange(2), 0, 1)
        bend = start + first * (corner - start)
        head = bend + second * (end - corner)
        ink, way = "run3" if rule.moves_in_turn else "text", self._ground.cropped([[start, bend], [bend, head]])
        if is_b_first:
            pen.broken(way, ink, 6)
        elif rule.moves_in_turn:
            pen.segments(way, ink, 6)
        elif (length := np.hypot(*(head - start))) > 0.2:
            pen.arrow(start, head - 0.16 * (head - start) / length, ink, 0.07)
        pen.dots(start, "text", 0.08)
        if inside(head, self._ground.camera().area):
            pen.ball(head, ink)
            pen.text(self._name, head + 0.06 * self._side, ink, BODY, tuple(self._side), self.named(), has_halo=True)
            if self.costed():
                cost = self._say("landed", value=brief(self.run.costs[-1]))
                at = head + 0.06 * self._side + (0, 0.48 * np.sign(self._side[1]))
                pen.text(cost, at, ink, BODY, tuple(self._side), self.costed(), has_halo=True)


class Slope(Figure):
    """An arrow that points uphill along one axis, from the place where it was measured."""

    def __init__(
        self, ground: Plot, study: Study, axis: int, reading: Callable[[], tuple[Array, float]], say: Phrases
    ) -> None:
        super().__init__()
        self._ground, self._study, self._axis, self._reading, self._say = ground, study, axis, reading, say
        self.grown = Value(0.0)

    def grow(self, seconds: float = STEADY) -> Keys:
        return together(self.grown.jump(0), self.appear(BRISK), self.grown.to(1, seconds))

    def paint(self, pen: Pen) -> None:
        (point, slope), axis = self._reading(), self._axis
        unit = ARROW_SHARE * self._study.together.alpha * self._ground.units[axis]
        tail = self._ground.locate(point)
        tip = tail + self.grown() * slope * unit * np.eye(2)[axis]
        pen.ring(tail, "slope", 0.22)
        arrow = pen.arrow(tail, tip, "slope", 0.07)
        across, up = heading(self._study)
        if axis:
            at, side = tip + (-0.08 * across, 0), (-across, 0.6 * (np.sign(slope) or -up))
        else:
            at, side = tail + (-0.12 * across, 0.1 * up), (-across, up)
        text = self._say("slope", slope=self._study.written(slope))
        label = pen.text(text, at, "slope", BODY, side, ease(5 * self.grown() - 4), has_halo=True)
        if self.grown() == 1:
            pen.measures.append(Measure(label, arrow, unit, axis))


class Leg(Mark):
    """What the simultaneous step does to one parameter: α times its slope, the other way."""

    def __init__(self, ground: Plot, study: Study, axis: int) -> None:
        super().__init__(ground, "wb"[axis])
        self._study, self._axis = study, axis

    def paint(self, pen: Pen) -> None:
        study, axis, alpha = self._study, self._axis, self._study.together.alpha
        start, end = self._ground.locate([study.start, study.start + study.step])
        tip = start + self.grown() * (end - start) * np.eye(2)[axis]
        arrow = pen.arrow(start, tip, "wb"[axis], 0.05)
        strength = ease(5 * self.grown() - 4)
        pen.dashes([tip, end], "text", 0.8 * strength)
        text = f"{exact(alpha)} × {study.written(abs(study.together.gradients[0, axis]))}"
        across, up = heading(study)
        side = (-1.2 * across, 0) if axis else (0, -1.2 * up)
        label = pen.text(text, start + 0.6 * (tip - start), "text", BODY, side, strength, has_halo=True)
        if self.grown() == 1:
            pen.measures.append(Measure(label, arrow, alpha * self._ground.units[axis], axis))


class Slice(Plot):
    """The cost along b through a probe, with its tangent. The slice through the start stays as a ghost."""

    def __init__(
        self, view: Viewport, study: Study, cost: Callable[[], Objective], probe: Callable[[], Array], say: Phrases
    ) -> None:
        super().__init__(view, "b", say("cost_word"))
        self._study, self._cost, self._probe, self._say = study, cost, probe, say
        self.bottom = Value(0.0)

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        cost, view = self._cost(), self.camera()
        b = np.linspace(*view.window.x, 121)
        for point, strength in (self._study.start, 0.35), (self._probe(), 1):
            pen.segments(self.trace(b, cost.cost(np.c_[np.full_like(b, point[0]), b])), "cost", 6, strength)
            place, slope = self.at(point[1], cost.cost(point)), float(cost.gradient(point)[1])
            reach = 0.95 * self.along(slope)
            pen.segments(self.cropped([place - reach, place + reach]), "slope", 7, strength)
            pen.dots(place, "text", 0.12, strength)
            if self.bottom():
                best = point - (0, slope / cost.hessian(point)[1, 1])
                lowest = self.at(best[1], cost.cost(best))
                pen.dots(lowest, "cost", 0.11, strength * self.bottom())
                pen.dashes(np.array([lowest, (lowest[0], self.axis)]), "cost", strength * self.bottom())
        text = self._say("slope_along_b", value=self._study.written(slope))
        pen.text(text, (view.box.left - 0.9, view.box.top + 0.6), "slope", BODY, (1, 0))


class RightAngle(Figure):
    """A trial step from the start, in two parts, which is `swung` round from along the ring to across it."""

    def __init__(self, ground: Plot, study: Study, say: Phrases) -> None:
        super().__init__()
        self._ground, self._study, self._say = ground, study, say
        self.trial, self.swung, self.marked = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        start, down = self._ground.locate(self._study.start), self._study.step / np.hypot(*self._study.step)
        along = np.array([-down[1], down[0]])
        pen.line(start + 0.42 * np.array([along, along + down, down]), "text", 4, self.marked())
        angle = self.swung() * np.pi / 2
        wasted = start + 3.6 * np.cos(angle) * along
        tip = wasted + 3.6 * np.sin(angle) * down
        pen.line([start, wasted], "trouble", 12, self.trial())
        pen.line([wasted, tip], "run2", 12, self.trial())
        pen.arrow(start, tip, "muted", 0.05, self.trial())
        strength = self.trial() * ease(6 * np.cos(angle))
        at, side = (start + wasted) / 2 - 0.1 * down, tuple(-np.sign(down))
        pen.text(self._say("wasted"), at, "trouble", BODY, side, strength, has_halo=True)
        strength = self.trial() * ease(4 * np.sin(angle) - 1)
        at, side = (wasted + tip) / 2 + 0.1 * along, tuple(np.sign(along))
        pen.text(self._say("useful"), at, "run2", BODY, side, strength, has_halo=True)
        pen.dots(start, "text", 0.08)
