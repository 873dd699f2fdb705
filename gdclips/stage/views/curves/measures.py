"""Lengths drawn on a curve, each with its name on it: the slope, the step, and the change in cost."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.motion import Motion, Picture, Tween, ease, set_presence
from gdclips.stage.shapes import Arrow, Shape, clipped, dashed, inside, through
from gdclips.stage.ticks import round_below
from gdclips.stage.views.curves.ball import LANE
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdmath import Trajectory
from gdmath.objective import Array


class Measure(Picture):
    """It rides on the plot, and `grow` draws it from nothing."""

    def __init__(self, plot: OpenCurve, run: Trajectory, step: int) -> None:
        super().__init__()
        self._plot, self._grown = plot, 0.0
        self._w, self._cost, self._slope = run.points[step, 0], run.costs[step], run.gradients[step, 0]
        plot.riders.append(self)

    def grow(self, run_time: float = 0.9) -> Motion:
        return self._tween("_grown", 1, run_time)

    def _write(self, label: Callout, text: str, point: Array, side: ArrayLike, along: ArrayLike | None = None) -> None:
        label.beside(text, point, side, self._plot.room, along)

    def _tween(self, name: str, to: float, run_time: float) -> Motion:
        start = getattr(self, name)

        def change(t: float) -> None:
            setattr(self, name, start + t * (to - start))
            self.redraw()

        return Tween(change, self, run_time=run_time)


class Steepness(Measure):
    """Rise over run, under the tangent on its downhill side."""

    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases, step: int = 0) -> None:
        super().__init__(plot, run, step)
        room_below = max(self._cost - plot.y_span[0], 0.3 * np.ptp(plot.y_span))
        tallest = 1.001 * room_below / abs(self._slope) if self._slope else np.inf
        self.across = round_below(min(0.2 * np.ptp(plot.x_span), tallest))
        self._slope_text = say("slope", slope=brief(self._slope))
        self._run_text = "1" if self.across == 1 and self._slope else ""
        self.wash, self.outline = Shape(fill="slope", opacity=0.2), Shape("slope", 4).set_z_index(1)
        self._run_label = Callout(42, "slope")
        self.label = Callout(48, "slope")
        self.add(self.wash, self.outline, self._run_label, self.label)
        self._named = 0.0
        self.rise: Array | None = None
        """The upright side, if its length is the slope."""

    def show_name(self) -> Motion:
        return self._tween("_named", 1, 0.35)

    def briefly(self) -> "Steepness":
        """For a viewer who has met one before."""
        self.remove(self._run_label)
        return self

    def redraw(self) -> None:
        plot, way = self._plot, -1 if self._slope >= 0 else 1
        across = way * self.across * self._grown
        top, foot = plot.place([self._w, self._w + across], [self._cost, self._cost + self._slope * across])
        corner = np.array([top[0], foot[1]])
        self.rise = np.array([corner, top]) if self.across == 1 else None
        self.wash.polygons(np.clip([top, foot, corner], plot.area.at(0, 0), plot.area.at(1, 1)))
        self.outline.lines(clipped(through([top, foot, corner, top]), plot.area))
        self._write(self.label, self._slope_text, (top + corner) / 2, (-way, 0 if self._slope else 1), (top, corner))
        self._write(self._run_label, self._run_text, (foot + corner) / 2, (0, 1), (foot, corner))
        for label in self.label, self._run_label:
            set_presence(label, self._named)


class StepArrow(Measure):
    """The slope as an arrow pointing downhill. Scaled by α, it is the step.

    It lies along the axis, or in a `lane` above it, so that two can be compared.
    """

    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases, step: int = 0, lane: int = 0) -> None:
        super().__init__(plot, run, step)
        self._alpha, self._lift = run.alpha, LANE + 0.8 * lane
        self._source: Steepness | None = None
        with np.errstate(over="ignore"):
            length = abs(run.alpha * self._slope)
        self._text = say("step_of", step=brief(length)) if np.isfinite(length) else say("overflow")
        self._scaled = self._named = 0.0
        self.slope, self.step = Arrow("slope", 0.07).set_z_index(1.5), Arrow("text", 0.07).set_z_index(2)
        self.label = Callout(48)
        self._slope_text = say("arrow", when="slope")
        self._slope_label = Callout(48, "slope")
        self.add(self.slope, self.step, self.label, self._slope_label)

    def swing_down_from(self, triangle: Steepness) -> Motion:
        """The triangle's upright side is laid along the axis."""
        self._source = triangle
        return self.grow(1.5)

    def scale_by_alpha(self, run_time: float = 1.1) -> Motion:
        return self._tween("_scaled", 1, run_time)

    def show_name(self) -> Motion:
        return self._tween("_named", 1, 0.35)

    def unnamed(self) -> "StepArrow":
        """For when its slope is named on a triangle that stays."""
        self.remove(self._slope_label)
        return self

    @np.errstate(all="ignore")
    def redraw(self) -> None:
        area = self._plot.area
        rise = self._source.rise if self._source and 0 < self._grown < 1 else None
        reaches = -self._slope * (self._grown if rise is None else 1) * np.array([0, 1, self._alpha**self._scaled])
        xs = self._plot.place(self._w + np.nan_to_num(reaches), 0)[:, 0].clip(area.left - 1, area.right + 1)
        tail, whole, scaled = (np.array([x, area.bottom + self._lift]) for x in xs)
        if rise is None:
            self.slope.between(tail, whole)
        else:
            self.slope.between(*_swung(rise, np.array([tail, whole]), self._grown))
        self.step.between(tail, scaled)
        # In close-up the slope's own arrow has lost its head, and would only be a stripe.
        is_whole = ease((area.width / 2 + 1 - abs(whole[0])) / 1.0) if self._scaled else 1
        fades_by = 0.6 if self._alpha < 0.9 else 1  # Behind a longer arrow, it would only blur its head.
        set_presence(self.slope, (1 - fades_by * self._scaled) * is_whole)
        set_presence(self.step, ease(5 * self._scaled))
        # A long arrow may pass just under the valley's bottom, so its name keeps near an end.
        farthest = 1.45 if self._lift == LANE else 0.95
        offset = np.clip((scaled[0] - tail[0]) / 2, -farthest, farthest)
        self._write(self.label, self._text, tail + (offset, 0.1), (0, 1), (tail, scaled))
        set_presence(self.label, self._named)
        self._write(self._slope_label, self._slope_text, whole + (-1.75 * np.sign(offset), 0.1), (0, 1), (tail, whole))
        is_long = ease(abs(whole[0] - tail[0]) - 5)
        set_presence(self._slope_label, is_long * is_whole * ease(5 * self._grown - 4) * (1 - ease(3 * self._scaled)))


def _swung(start: Array, end: Array, t: float) -> tuple[Array, Array]:
    """A segment on its way from one place to another, turning as it goes."""
    (tail, tip), (to_tail, to_tip) = start @ (1, 1j), end @ (1, 1j)
    before, after = tip - tail, to_tip - to_tail
    along = before * (after / before) ** t if before and after else t * after
    ends = tail + t * (to_tail - tail) + np.array([0, along])
    first, second = np.column_stack([ends.real, ends.imag])
    return first, second


class CostChange(Measure):
    """An arrow from the old height to the new."""

    def __init__(self, plot: OpenCurve, run: Trajectory, step: int = 0) -> None:
        super().__init__(plot, run, step)
        after = min(step + 1, run.steps)
        self._next = run.points[after, 0], run.costs[after]
        ink = "trouble" if run.costs[after] > self._cost else "cost"
        before, now = (brief(each, facts.cost_digits(run) - 1) for each in (self._cost, run.costs[after]))
        self._text = f"J: {before} → {now}" if before != now else ""
        self.level, self.arrow = Shape(ink, 2.5), Arrow(ink, 0.05)
        self.label = Callout(48, ink)
        self.add(self.level, self.arrow, self.label)

    def redraw(self) -> None:
        plot = self._plot
        old, new = plot.place(self._w, self._cost), plot.place(*self._next)
        if not inside([old, new], plot.area).all():
            return
        way = np.sign(new[0] - old[0]) or 1
        across, up = min(1, 2 * self._grown), max(0, 2 * self._grown - 1)
        # It is measured from the lower end, under the curve, since the hop is above it.
        low, high = (old, new) if new[1] > old[1] else (new, old)
        corner = np.array([high[0], low[1]])
        self.level.lines(dashed(low, low + across * (corner - low), 0.1))
        tail, gap = np.array([high[0], old[1]]), np.array([0, new[1] - old[1]])
        short_of_the_ball = max(0, 1 - 0.2 / gap[1]) if gap[1] > 0 else 1
        self.arrow.between(tail, tail + up * gap * short_of_the_ball)
        if abs(new[0] - old[0]) > 5:
            side = -way, 1 if gap[1] > 0.8 else -1
            self._write(self.label, self._text, corner - (0.95 * way, 0), side, (low, corner))
        else:
            outward = way if gap[1] > 0 else -way
            self._write(self.label, self._text, (corner + high) / 2 + (0.1 * outward, 0), (outward, 0), (corner, high))
        set_presence(self.label, ease(3 * self._grown - 2))
