"""The graph of a one-parameter cost, framed round the runs on it."""

from collections.abc import Sequence

import numpy as np
from manim import Animation, AnimationGroup, Create, FadeIn, UpdateFromAlphaFunc, VGroup

from gdclips.stage.layout import Box
from gdclips.stage.panel import Panel, Span, padded
from gdclips.stage.shapes import Arrow, Shape, clipped, inside, through
from gdmath import Outcome, Trajectory, minimum_below
from gdmath.objective import Array
from gdmath.valleys import minima_of_curve


class CurvePlot(Panel):
    def __init__(
        self, box: Box, runs: Sequence[Trajectory], margin: float = 0.4, floor: float = 0.11, name: str = "J(w)"
    ) -> None:
        self.cost = runs[0].objective
        x_span, y_span = _window(runs, margin, floor)
        super().__init__(box, x_span, y_span, "w", name)
        w = np.linspace(*self.x_span, 321)
        w = np.union1d(w, [minimum for minimum in minima_of_curve(self.cost) if w[0] < minimum < w[-1]])
        with np.errstate(all="ignore"):
            segments = through(self.place(w, self.cost.cost(w[:, None])))
        heights = segments[..., 1]
        over_a_pole = (heights.min(axis=1) < self.area.bottom) & (heights.max(axis=1) > self.area.top)
        thickness = 5.5 if self.area.height > 3 else 4
        self.curve = Shape("cost", thickness).lines(clipped(segments[~over_a_pole], self.area))
        self.add(self.curve)

    def point_at(self, w: float) -> Array:
        return self.place(w, self.cost.cost(np.array([w])))

    def spot(self, w: float, ink: str = "text") -> Shape:
        """A small ring on the curve."""
        centre = self.point_at(w)
        ring = Shape(ink, 2.5, fill="background").discs([centre] if inside(centre, self.area) else [], 0.06)
        return ring.set_z_index(1)

    def ball_at(self, w: float) -> Shape:
        centre = self.point_at(w)
        return Shape("w", 2, fill="ball").discs([centre], 0.115).set_z_index(4)

    @np.errstate(all="ignore")
    def tangent_at(self, w: float, length: float = 2.8) -> Array:
        """Its visible segment."""
        run_for_a_rise = self.area.width / np.ptp(self.x_span) * np.ptp(self.y_span) / self.area.height
        angle = np.arctan2(self.cost.gradient(np.array([w]))[0], run_for_a_rise)
        half = length / 2 * np.array([np.cos(angle), np.sin(angle)])
        return clipped([self.point_at(w) - half, self.point_at(w) + half], self.area)

    def slide_tangent(self, start: float, end: float, run_time: float = 3) -> Animation:
        """A tangent rides the curve between two shares of the plot's width, and is gone."""
        line = Shape("slope", 4).set_z_index(1)

        def ride(_: object, t: float) -> None:
            w = np.interp(start + t * (end - start), (0, 1), self.x_span)
            line.lines(self.tangent_at(float(w), 2.2)).strength(min(1, 30 * t, 30 * (1 - t)))

        return UpdateFromAlphaFunc(line, ride, run_time=run_time, remover=True)

    def step_guesses(self, run: Trajectory) -> VGroup:
        """Three arrows from the start, short to long: the steps that it might take."""
        start = self.place(run.points[0, 0], run.costs[0])
        way = 1 if run.gradients[0, 0] < 0 else -1
        room = self.area.right - start[0] if way > 0 else start[0] - self.area.left
        rise = 0.42 if start[1] < self.area.at(0, 0.7)[1] else -0.42
        tips = [start + np.array([way * share * room, row * rise]) for row, share in enumerate((0.14, 0.42, 0.7))]
        return VGroup(*(Arrow("alpha").between((start[0] + 0.2 * way, tip[1]), tip) for tip in tips))

    def draw(self) -> AnimationGroup:
        return AnimationGroup(FadeIn(self.frame), Create(self.curve, run_time=1.8), lag_ratio=0.5)


@np.errstate(all="ignore")
def _window(runs: Sequence[Trajectory], margin: float, floor: float) -> tuple[Span, Span]:
    """Starts, valleys and every run that stays near them. A run that flies off has no say."""
    cost = runs[0].objective
    featured = [float(run.points[0, 0]) for run in runs]
    for run in runs:
        if (bottom := minimum_below(cost, run.points[0])) is not None:
            featured += bottom[0], 2 * bottom[0] - run.points[0, 0]
        elif run.verdict.detail in ("downhill", "endless", "domain"):
            reach = 1.5 * max(abs(run.points[0, 0]), 1)
            featured += [w for w in run.points[:12, 0] if abs(w - run.points[0, 0]) <= reach]
            featured.append(run.points[0, 0] - 0.6 * reach * np.sign(run.gradients[0, 0]))

    minima = sorted(minima_of_curve(cost), key=lambda w: abs(w - featured[0]))
    if np.ptp(featured) < 1e-9 * max(abs(featured[0]), 1e-30):
        others = [w for w in minima if not np.isclose(w, featured[0], rtol=1e-9, atol=0)]
        half = max(2, 1e-4 * abs(featured[0]))
        featured += others[:2] or [featured[0] - half, featured[0] + half]
    span = np.ptp(featured)
    nearby = [*minima[:3], *(w for run in runs if run.outcome != Outcome.DIVERGES for w in run.points[:200, 0])]
    featured += [w for w in nearby if min(featured) - 1.2 * span <= w <= max(featured) + 1.2 * span]

    w = np.linspace(*padded(featured, margin), 400)
    heights = cost.cost(w[:, None])
    defined = np.isfinite(heights)
    x_span = padded([*w[defined], featured[0]], 0 if defined.all() else 0.08)

    # Mirrored starts only centre the view: on a lopsided cost they could be absurdly high.
    anchors = [run.points[0, 0] for run in runs] + [each for each in minima if x_span[0] < each < x_span[1]]
    between = heights[defined & (w >= min(anchors)) & (w <= max(anchors))]
    has_valley = len(anchors) > len(runs)
    levels = np.append(between if has_valley else [], cost.cost(np.c_[anchors]))
    if not has_valley or np.ptp(levels) <= 1e-9 * np.abs(levels).max():
        levels = np.append(levels, np.percentile(heights[defined], (8, 85)) if defined.any() else [])
    low, high = padded(levels, 0)
    tallest = heights[defined].max(initial=high)
    return x_span, padded([low, min(max(tallest, high), low + (1 + 5.6 * margin) * (high - low))], floor, 0.03)
