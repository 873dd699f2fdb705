"""The valley, with a numbered scale of cost up its left edge."""

from typing import Any

import numpy as np

from gdclips.narration.numbers import tick_labels
from gdclips.stage import SMALL, CurvePlot, Pen, Value, active_layout, ticks_like, width_of


class RuledPlot(CurvePlot):
    """`ruled` shows the scale. It fades with the curve, and a number makes way where the curve passes."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ruled = Value(0.0)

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
            pen.line([(x, y), (x + 0.1, y)], "muted", 2, strength, "ground")
            pen.text(text, (x + 0.06, y), "muted", SMALL, (1, 0), opacity, is_scenery=True)
