"""A side panel in which the first steps of a run are kept, each as its slope's triangle and a bar of its length."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage.layout import FRAME, Box
from gdclips.stage.motion import AtOnce, Fade, Motion, Picture, ease, set_presence
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdclips.stage.views.curves.ball import LANE
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.formulas.row import Row
from gdclips.stage.views.formulas.top_rows import FIRST_ROW, SECOND_ROW
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import BLEED, PICTURE
from gdmath import Trajectory
from gdmath.objective import Array

ROWS = 5
BESIDE_LEDGER, _PANEL = PICTURE.columns(7.1, 4.9, gap=BLEED)
_ROWS = _PANEL.inset(left=0.3).rows(*[1] * ROWS, gap=0.12)
_TRIANGLE_WIDTH = 0.85


class StepList(View):
    def __init__(self, plot: OpenCurve, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._say = say
        panel = Box(_PANEL.left, FRAME.right + 1, FRAME.bottom - 1, FRAME.top + 1)
        left, right = Box(_ROWS[0].left, _PANEL.right, FIRST_ROW.bottom, FIRST_ROW.top).columns(1, 1.2, gap=0.1)
        self.alpha = Label.within(left, f"α = {exact(run.alpha)}", 56, "alpha", "left", "number")
        self._counter = Label.within(right, "", 40, align="right")
        with np.errstate(over="ignore"):
            slopes = run.gradients[: min(run.steps, ROWS), 0]
            scale = np.array([BESIDE_LEDGER.width / np.ptp(plot.home.x), 4 / np.ptp(plot.home.y)])
            slopes = slopes[np.isfinite(run.alpha * slopes * scale[0]) & np.isfinite(slopes * scale[1] / scale[0])]
        steepest = float(np.abs(slopes).max(initial=0))
        key = Row((_ROWS[0].left + _TRIANGLE_WIDTH + 0.25, SECOND_ROW.at(0, 0.5)[1]), 42, "left", 3.4, "words")
        key.write([("α × ", "text"), (say("steepness"), "slope"), (f" = {say('length')}", "text")])
        self.entries = [_Entry(plot, run, step, steepest) for step in range(len(slopes))]
        self.add(Shape(fill="grid", opacity=0.4).plate(panel).set_z_index(-1), self.alpha, self._counter, key)

    def follow(self, moment: Moment) -> None:
        is_past_the_rows = moment.position > ROWS
        self._counter.write(self._say("now_at", step=count(int(moment.position))) if is_past_the_rows else "")

    def single_out(self, ink: str) -> Motion:
        """One column stays bright; or with no `ink`, all of them."""
        parts = (each for entry in self.entries for each in entry.columns())
        return AtOnce(*(Fade(part, to=1 if ink in (own, "") else 0.3) for own, part in parts))


class _Entry(Picture):
    """It grows on the curve, and is then carried to its row. Bars keep their length if the longest fits."""

    def __init__(self, plot: OpenCurve, run: Trajectory, step: int, steepest: float) -> None:
        super().__init__()
        self._plot, self._row, self._alpha, self._steepest = plot, _ROWS[step], run.alpha, steepest
        self._w, self._cost, self._slope = run.points[step, 0], run.costs[step], run.gradients[step, 0]
        self.sloped = self.stepped = self.carried = self.asked = self.answered = 0.0
        self._triangle, self._bar = Shape("slope", 4, "slope").set_fill(opacity=0.2), Shape(fill="text")
        self._words = self._row.inset(left=_TRIANGLE_WIDTH + 0.25)
        self._sum = Row(self._words.at(0, 0.66), 52, "left", self._words.width)
        size, length = abs(self._slope), abs(run.alpha * self._slope)
        is_exact = brief(length) == brief(length, 9) and brief(size) == brief(size, 9)
        digits = 3 if min(size, length) >= 0.01 and max(size, length) < 1000 else 2
        factors = [("α" if len(exact(run.alpha)) > 5 else exact(run.alpha), "alpha"), (" × ", "text")]
        equals = "=" if is_exact else "≈"
        self._sum.write([*factors, (brief(size, digits), "slope"), (f" {equals} {brief(length, digits)}", "text")])
        self._written, self._answer = VGroup(self._sum), self._sum.cells[-1].text
        self.across = min(
            1.1 / BESIDE_LEDGER.width * np.ptp(plot.home.x), 0.35 * np.ptp(plot.home.y) / (steepest or 1e-300)
        )
        """Of its triangle on the curve."""
        self.add(self._triangle.set_z_index(1), self._bar.set_z_index(2), self._written)
        plot.riders.append(self)
        self.redraw()

    def columns(self) -> list[tuple[str, Shape | Label]]:
        alpha, times, slope, length = self._sum.cells
        drawn = [("slope", self._triangle), ("text", self._bar)]
        return [*drawn, ("alpha", alpha), ("", times), ("slope", slope), ("text", length)]

    def redraw(self) -> None:
        self._triangle.polygons(_mixed(*self._triangles(), self.carried) if self.sloped else np.empty((0, 3, 2)))
        start, end = _mixed(*self._bars(), self.carried)
        half = np.array([0, 0.04 + 0.05 * self.carried])
        self._bar.polygons(
            [start - half, end - half, end + half, start + half] if self.stepped else np.empty((0, 4, 2))
        )
        is_due = ease(4 * self.carried - 3)
        self._sum.cells[-1].write(self._answer if self.answered > 0.5 or is_due else " = ?", "text")
        set_presence(self._written, max(self.asked, is_due))

    def _triangles(self) -> tuple[Array, Array]:
        """On the curve and in the row, with the same angles."""
        plot, row, way = self._plot, self._row, -1 if self._slope >= 0 else 1
        per_slope = plot.viewport.box.height / np.ptp(plot.home.y) * np.ptp(plot.home.x) / BESIDE_LEDGER.width
        shape = np.array([(0, 0), (way, -abs(self._slope) * per_slope), (0, -abs(self._slope) * per_slope)])
        tallest = max(self._steepest * per_slope, 1e-9)
        sides = self.sloped * self.across * np.array([(0, 0), (way, way * self._slope), (0, way * self._slope)])
        on_curve = plot.locate((self._w, self._cost) + sides)
        small = shape * min(_TRIANGLE_WIDTH, 0.9 * row.height / tallest)
        in_row = small - small.min(axis=0) + (row.left, row.bottom + 0.08)
        return on_curve.clip(plot.area.at(0, 0), plot.area.at(1, 1)), in_row

    def _bars(self) -> tuple[Array, Array]:
        area = self._plot.area
        left, level = self._words.at(0, 0.17)
        ends = self._plot.place(self._w - self._alpha * self._slope * np.array([0, self.stepped]), 0)[:, 0]
        per_slope = self._alpha * self._plot.viewport.box.width / np.ptp(self._plot.x_span)
        length = abs(self._slope) * min(per_slope, self._words.width / (self._steepest or 1))
        on_axis = np.column_stack([np.sort(ends).clip(area.left, area.right), [area.bottom + LANE] * 2])
        return on_axis, np.array([(left, level), (left + length, level)])


def _mixed(start: Array, end: Array, share: float) -> Array:
    return start + share * (end - start)
