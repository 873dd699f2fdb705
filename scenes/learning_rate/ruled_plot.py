"""The valley, with a numbered scale of cost up its left edge."""

from typing import Any

import numpy as np

from gdclips.narration.numbers import tick_labels
from gdclips.stage import (
    BODY,
    PIXEL,
    SMALL,
    Ball,
    Box,
    CurvePlot,
    Pen,
    Span,
    Value,
    active_layout,
    inside,
    ticks_like,
    width_of,
)


class RuledPlot(CurvePlot):
    """`ruled` shows the scale. It fades with the curve, and a number makes way where the curve passes,
    or the arrow of a step of one of the `balls`.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ruled = Value(0.0)
        self.balls: list[Ball] = []

    def is_clear_for(self, name: str, at: Span, side: Span) -> bool:
        """Whether the curve misses a name written there, once that has been pushed into the safe area."""
        safe, half = active_layout().safe, np.array([width_of(name, BODY), BODY * PIXEL]) / 2
        centre = (at + np.multiply(side, half + 0.1)).clip(safe.at(0, 0) + half, safe.at(1, 1) - half)
        (left, bottom), (right, top) = centre - half - 0.05, centre + half + 0.05
        curve = self.on_curve(np.linspace(*self.camera().seen.x, 2001))
        return not inside(curve, Box(left, right, bottom, top)).any()

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        view, safe, strength = self.camera(), active_layout().safe, self.ruled() * self.curve()
        if not strength:
            return
        x, top = max(view.area.left, safe.left), safe.top - 0.9
        pen.line([(x, self.axis), (x, top)], "muted", 2, strength, "ground")
        ticks = ticks_like(view.window.y, 0.9 / self.units[1])
        for cost, text in zip(ticks, tick_labels(ticks), strict=True):
            y = self.at(view.window.x[0], cost)[1]
            if not self.axis + 0.3 < y < top:
                continue
            edges = x + np.array([0, width_of(text, SMALL) + 0.5])
            under = view.window.x[0] + (edges - view.box.left) / self.units[0]
            above = np.array([self.on_curve(w)[1] for w in under]) - y
            clear = np.nan_to_num(max(above.min(), -above.max()), nan=1)
            opacity = strength * float(np.clip((clear - 0.3) / 0.05, 0, 1))
            opacity *= 1 - max((self._crossing(ball, edges[1], y) for ball in self.balls), default=0)
            pen.line([(x, y), (x + 0.1, y)], "muted", 2, strength, "ground")
            pen.text(text, (x + 0.06, y), "muted", SMALL, (1, 0), opacity, is_scenery=True)

    @np.errstate(all="ignore")
    def _crossing(self, ball: Ball, right: float, y: float) -> float:
        """From 0 to 1: how plainly one of its steps runs through the number that ends at (right, y)."""
        if not (strength := ball.shown() * ball.trail() * ball.present() * (1 - ball.held())):
            return 0
        taken = slice(ball.steps_done + 1)
        tails = self.at(ball.run.points[taken, 0], ball.run.costs[taken])
        tips = np.append(tails[1:, 0], ball.place[0])
        depths = np.minimum(0.18 - np.abs(tails[:, 1] - y), right - np.minimum(tails[:, 0], tips))
        return strength * float(np.clip(np.nan_to_num(depths).max() / 0.04, 0, 1))
