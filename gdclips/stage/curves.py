"""A cost in one parameter: its graph, its tangent, and a walk down it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.ball import Ball
from gdclips.stage.formulas import UpdateRule
from gdclips.stage.framing import holding, last_in_reach, with_walls
from gdclips.stage.layout import Box, Layout, active_layout
from gdclips.stage.pen import BODY, Measure, Pen
from gdclips.stage.plot import Plot
from gdclips.stage.replay import ALONG, Followed, Follower, Replay, need
from gdclips.stage.values import BRISK, SLOW, Keys, Live, Value, ease, in_turn, read, together
from gdclips.stage.viewport import Span, Viewport, padded
from gdmath import Objective, Trajectory, minimum_below
from gdmath.objective import Array

PLOT = Layout().plot
_FEW_STEPS = 5


class CurvePlot(Plot):
    """In a box it frames the runs, and has both axes. In a viewport it has an upright one only with a `y_name`.

    `curve` is the strength of the graph. As `dark` goes to 1, that fades to `faint`, except over the span of w
    that `lit` gives. `cost` takes the place of the runs' own, if it is to change.
    """

    def __init__(
        self,
        box: Box | Viewport,
        runs: Sequence[Trajectory],
        y_name: str = "",
        cost: Live[Objective] | None = None,
        lit: Callable[[], Span] | None = None,
    ) -> None:
        need(runs, 1, "CurvePlot")
        if isinstance(box, Box):
            view = self.within(box, with_walls(runs, 0.2, 0.16))
            # The curve ends under the axis's name.
            box, y_name = replace(view, area=view.area.inset(top=0.55)), y_name or "J(w)"
        super().__init__(box, "w", y_name)
        self._cost, self.lit = cost or runs[0].objective, lit
        self.curve, self.dark, self.faint, self.traced = Value(1.0), Value(0.0), Value(0.25), Value(1.0)

    @np.errstate(all="ignore")
    def cost_at(self, w: Array | float) -> Array:
        return np.asarray(read(self._cost).cost(np.asarray(w, float)[..., None]))

    @np.errstate(all="ignore")
    def slope_at(self, w: float) -> float:
        return float(read(self._cost).gradient(np.array([w]))[0])

    def on_curve(self, w: Array | float) -> Array:
        return self.at(w, self.cost_at(w))

    @np.errstate(all="ignore")
    def graph(self, cost: Objective, span: Span | None = None) -> Array:
        """The segments of any cost's graph that are in view. None joins the two sides of a pole."""
        view = self.camera()
        w = np.linspace(*(span or view.seen.x), 321)
        segments = self.trace(w, cost.cost(w[:, None]))
        return np.asarray(segments[np.ptp(segments[..., 1], axis=1) < 0.999 * view.area.height])

    def draw(self) -> Keys:
        """The axes appear, and the curve is drawn from left to right."""
        return together(self.appear(), self.traced.jump(0), self.traced.to(1, SLOW))

    def zoom_to(self, *places: ArrayLike, seconds: float = SLOW) -> Keys:
        """Frames these values of w on the curve, and the bottom of the first one's valley."""
        w = np.hstack([*map(np.ravel, places)]).clip(-1e30, 1e30)
        bottom = minimum_below(read(self._cost), w[:1])
        featured = w if bottom is None else np.hstack([w, bottom])
        across = padded(featured, 0.5, least=1e-6)
        heights = self.cost_at(np.append(featured, np.linspace(*padded(featured, 0, least=1e-6), 50)))
        heights = heights[np.abs(heights) < 1e200]
        return self.zoom(across, padded(heights, 0.3, 0.6) if heights.size else None, seconds)

    def follow(self, ball: Ball, run: Trajectory, view: Viewport, last: int, seconds: float) -> Keys:
        """Plays a run from its start. The camera draws back from `view` with a ball that would leave it."""
        last = min(last, run.steps, last_in_reach(view.window, run))
        if last > _FEW_STEPS:
            replay = Replay(run, ball, last=last, seconds=seconds)
            return in_turn(self.look(holding(view, run, last), BRISK), replay)
        each, moves = min(seconds / max(last, 1), 0.7 * seconds), []
        for step in range(1, last + 1):
            before, after = holding(view, run, step - 1), holding(view, run, step)
            # A camera could not keep up with a wild leap, so it goes first.
            is_wild = max(np.divide(before.units, after.units)) > 2.5
            parts = self.look(after, 0.6 * ALONG * each), ball.step_to(step, each)
            moves.append(in_turn(*parts) if is_wild else together(*parts))
        return in_turn(*moves)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        if not (strength := self.curve()):
            return
        (left, right), dark, cost = self.camera().seen.x, self.dark(), read(self._cost)
        self._wash(pen, strength * (1 - dark) * ease(4 * self.traced() - 3))
        line = self.graph(cost, (left, left + self.traced() * (right - left)))
        pen.segments(line, "cost", 5, strength * (1 - (1 - self.faint()) * dark), "ground" if dark == 1 else "marks")
        if dark and self.lit:
            # Only what is in view, so that a close-up is drawn as finely as a wide view.
            start, end = np.clip(self.lit(), left, right)
            if start != end:
                pen.segments(self.graph(cost, (start, end)), "cost", 5, strength * dark)

    def _wash(self, pen: Pen, strength: float) -> None:
        """Under the curve, and stronger where the cost is higher."""
        area, floor = self.camera().area, self.axis
        outline = self.on_curve(np.linspace(*self.camera().seen.x, 321))
        heights = np.nan_to_num(outline[:, 1], nan=floor).clip(floor, area.top)
        corners = [(area.left, floor), *zip(outline[:, 0], heights, strict=True), (area.right, floor)]
        # Beside another picture it would end in a hard edge.
        strength *= ease(8 * area.width / active_layout().frame.width - 7)
        pen.fill(corners, "cost", 0.19 * strength, "ground").faded(((area.top, 1), (floor, 0.08)))


class Tangent(Follower):
    """The slope where a run stands. With a `base` along w, it can grow the triangle that measures the slope."""

    def __init__(self, plot: CurvePlot, run: Followed, name: str = "", base: float = 0) -> None:
        super().__init__(run)
        self._plot, self._name, self._base = plot, name, base
        self.across, self.up, self.named = Value(0.0), Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, w, strength = self._plot, self.w, self.present()
        slope, foot = plot.slope_at(w), plot.on_curve(w)
        if not np.isfinite([slope, *foot]).all():
            return
        way, rise = plot.along(slope), slope * self._base
        corner, top = plot.at(w + self._base, plot.cost_at(w) + np.array([0, rise]))
        reach = max(1.1, self.across() * (float(np.hypot(*(top - foot))) + 0.3))
        pen.segments(plot.cropped([foot - 1.1 * way, foot + reach * way]), "slope", 5, strength)
        text = f"{self._name} {brief(slope)}"
        if not self._base or not self.across():
            outward = 1 if slope >= 0 else -1
            lift = max(plot.axis + 0.8 - foot[1], 0)  # Clear of the axis's numbers, and then of the curve.
            at = foot + ((0.25 + 2 * lift) * outward, lift - 0.2)
            pen.text(text, at, "slope", BODY, (outward, -0.6), strength * self.named())
            return

        base = pen.line([foot, foot + self.across() * (corner - foot)], "text", 3)
        under = (0.3, -1 if rise >= 0 else 1)
        one = pen.text(brief(self._base), (foot + corner) / 2, side=under, opacity=(self.across() - 0.99) * 100)
        pen.measures.append(Measure(one, base, plot.units[0]))
        risen = corner + self.up() * (top - corner)
        pen.fill([foot, corner, risen], "slope", 0.22 * self.up())
        upright = pen.line([corner, risen], "slope", 7, opacity=bool(self.up()))
        if self._base == 1 and plot.units[1] > 0.18 and abs(rise) < 20:
            heights = corner[1] + np.sign(rise) * plot.units[1] * np.arange(1, int(abs(self.up() * rise) + 1e-9) + 1)
            pen.segments([[(corner[0] - 0.09, y), (corner[0] + 0.09, y)] for y in heights], "slope", 3)
        label = pen.text(text, (corner + top) / 2 + (0.06, 0), "slope", BODY, (1, 0), self.named())
        pen.measures.append(Measure(label, upright, plot.units[1] * self._base, axis=1))


class Walk:
    """A ball, its tangent and the rule with its numbers, all on one clock."""

    def __init__(self, plot: CurvePlot, run: Followed, say: Phrases, ink: Live[str] = "ball", base: float = 0) -> None:
        layout = active_layout()
        self.ball = Ball(plot, run, ink)
        self.tangent = Tangent(plot, self.ball, say("slope_name"), base)
        right = layout.safe.columns(1, 1)[1] if layout.aspect == "16:9" else layout.safe
        self.rule = UpdateRule(replace(right, bottom=layout.plot.top), self.ball, say)
        self.views = self.ball, self.tangent, self.rule

    def appear(self) -> Keys:
        return together(*(view.appear() for view in self.views))
