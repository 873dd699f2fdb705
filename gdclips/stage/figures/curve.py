"""A cost in one parameter, as ground."""

from collections.abc import Callable

import numpy as np

from gdclips.stage.figures.figure import Figure
from gdclips.stage.figures.pen import Pen
from gdclips.stage.figures.plot import Plot
from gdclips.stage.layout import active_layout
from gdclips.stage.motion import ease
from gdclips.stage.shapes import clipped
from gdclips.stage.values import Value
from gdclips.stage.viewport import Span
from gdmath import Objective
from gdmath.objective import Array


class Curve(Figure):
    """As `dark` goes to 1, it fades to `faint` everywhere but over the span of w that `lit` gives."""

    def __init__(
        self,
        plot: Plot,
        cost: Callable[[], Objective],
        lit: Callable[[], Span] | None = None,
        is_a_ghost: bool = False,
    ) -> None:
        super().__init__()
        self.plot, self.cost, self._lit, self._is_a_ghost = plot, cost, lit, is_a_ghost
        self.dark, self.faint = Value(0.0), Value(0.25)

    @np.errstate(all="ignore")
    def cost_at(self, w: Array | float) -> Array:
        return np.asarray(self.cost().cost(np.asarray(w, float)[..., None]))

    @np.errstate(all="ignore")
    def slope(self, w: float) -> float:
        return float(self.cost().gradient(np.array([w]))[0])

    def at(self, w: Array | float) -> Array:
        return self.plot.at(w, self.cost_at(w))

    def draw(self, pen: Pen) -> None:
        view, dark = self.plot.camera(), self.dark()
        w = np.linspace(*view.seen.x, 321)
        line = self.plot.trace(w, self.cost_at(w))
        if self._is_a_ghost:
            pen.segments(line[::2], "cost", 2.5, 0.5, "ground")
            return
        self._wash(pen, self.at(w), 1 - dark)
        pen.segments(line, "cost", 5, 1 - (1 - self.faint()) * dark, "ground" if dark == 1 else "marks")
        if dark and self._lit and np.ptp(self._lit()):
            w = np.linspace(*self._lit(), 121)
            pen.segments(clipped(self.plot.trace(w, self.cost_at(w)), view.area), "cost", 5, dark)

    def _wash(self, pen: Pen, outline: Array, strength: float) -> None:
        """Under the curve, and stronger where the cost is higher."""
        area, floor = self.plot.camera().area, self.plot.axis
        heights = np.nan_to_num(outline[:, 1], nan=floor).clip(floor, area.top)
        corners = [(area.left, floor), *zip(outline[:, 0], heights, strict=True), (area.right, floor)]
        # Beside another picture it would end in a hard edge.
        strength *= ease(8 * area.width / active_layout().frame.width - 7)
        pen.fill(corners, "cost", 0.19 * strength, "ground").faded(((area.top, 1), (floor, 0.08)))
