"""The line that descent is fitting: its errors, its equation and its cost."""

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.text import Label
from gdclips.stage.views.charts.scatter import Scatter, regression_of
from gdclips.stage.views.formulas.row import Pieces, Row
from gdclips.stage.views.replay import Moment, Posed, View
from gdmath import Outcome, Trajectory
from gdmath.objective import Array


@np.errstate(all="ignore")
def line_of(run: Trajectory, point: Array, as_seen: bool = False, scaled_name: str = "z") -> Pieces:
    """f(x) = 125x + 139, in the data's own units unless `as_seen`. A term too small to change any digit is left out."""
    cost = regression_of(run)
    is_scaled = as_seen and cost.standardised
    x = cost.x if is_scaled else cost.data.x
    y = cost.data.y
    w, b = point if is_scaled else cost.in_data_units(point)
    if not np.isfinite([w, b]).all():
        return []
    digits = max(facts.digits_to_tell(np.abs(each).max(), np.ptp(each) or np.inf) for each in (x, y))
    tilt = abs(w) * np.abs(x).max()
    if abs(b) > 10 * np.abs(y).max():  # The two terms nearly cancel.
        digits += 1
    dust = 0.1**digits / 2 * min(np.ptp(y) or np.inf, max(tilt, abs(b)))
    if as_seen:  # While w and b are being changed, both stay in view, if only as 0.
        dust = max(dust, 1e-12 * np.abs(y).max())
        w = w if tilt > dust else 0.0
        b = b if abs(b) > dust else 0.0
    elif tilt <= dust:
        return [("f(x) = ", "text"), (brief(b, digits), "b")]
    pieces = [("f(x) = ", "text"), (brief(w, digits), "w"), (f" {scaled_name}" if is_scaled else "x", "text")]
    if as_seen or abs(b) > dust:
        pieces += [(" − " if b < 0 else " + ", "text"), (brief(abs(b), digits), "b")]
    return pieces


class Equation(View):
    """The formula of the line that is drawn. `as_seen`, a standardised x is called `scaled_name`."""

    def __init__(
        self, box: Box, run: Trajectory, as_seen: bool = True, size: float = 54, scaled_name: str = "z"
    ) -> None:
        super().__init__()
        self._scaled_name = scaled_name
        self._run, self._as_seen, self.row = run, as_seen, Row(box.at(0.5, 0.5), size, room=box.width)
        self.add(self.row)
        self.stand_at(run.points[0])

    def follow(self, moment: Moment) -> None:
        self.stand_at(moment.run.points[-1] if moment.position > moment.run.steps else moment.point)

    def stand_at(self, point: Array) -> None:
        self.row.write(line_of(self._run, point, self._as_seen, self._scaled_name))


class CostValue(View):
    def __init__(self, box: Box, run: Trajectory) -> None:
        super().__init__()
        self._run, self.label = run, Label.within(box, "", 54, "cost", style="number")
        self.add(self.label)
        self.stand_at(run.points[0])

    def follow(self, moment: Moment) -> None:
        """On the way across a valley the cost would dip, though the run never stood there."""
        costs = moment.run.costs[moment.step : moment.step + 2]
        self.stand_at(moment.point if costs[-1] < costs[0] else moment.run.points[moment.state])

    @np.errstate(all="ignore")
    def stand_at(self, point: Array) -> None:
        cost, first = float(self._run.objective.cost(point)), self._run.costs[0]
        if np.isfinite(cost):
            shown = cost if abs(cost) > 1e-12 * abs(first) else 0.0
            self.label.write(f"J = {brief(shown, facts.cost_digits(self._run) - 1)}")


class FittedLine(Posed):
    """The current line and, unless `bare`, its errors. With several features, a ring marks each prediction."""

    def __init__(self, plot: Scatter, run: Trajectory, bare: bool = False, ink: str = "w") -> None:
        super().__init__(plot, run.points[0])
        self._plot = plot
        self.reach = 0.0 if bare else 1.0
        """The share of each error that is drawn."""
        self.errors = Shape("trouble", 3 if len(plot.rows) < 60 else 1.2, opacity=0.85)
        self.line = self.subject = Shape(ink, 7 if len(self.point) == 2 else 2.5).set_z_index(1)
        self.add(self.errors, self.line)
        self.redraw()

    def measure_errors(self, run_time: float = 1.2) -> Motion:
        return self.to(run_time, reach=1)

    def redraw(self) -> None:
        plot = self._plot
        self.feet = plot.heights_of(self.point, plot.cost.data.x[plot.rows])
        ends = plot.places + self.reach * (self.feet - plot.places)
        self.errors.lines(clipped(np.stack([plot.places, ends], axis=1), plot.area) if self.reach else [])
        if len(self.point) == 2:
            self.line.lines(plot.segment_of(self.point))
        else:
            self.line.discs(self.feet[inside(self.feet, plot.area)], plot.radius)


class KeepInView(View):
    """Zooms the data's plot in or out, so that the line is never off it. Put it before the line among the views."""

    def __init__(self, plot: Scatter) -> None:
        super().__init__()
        self._plot = plot

    def stand_at(self, *points: Array) -> None:
        self._plot.look(self._plot.zoomed(self._plot.window_with(*points)))

    def follow(self, moment: Moment) -> None:
        # It does not close in again between the swings of a run that is flying off.
        earlier = moment.run.points[max(moment.step - 1, 0) : moment.step + 1]
        self.stand_at(moment.point, *(earlier if moment.run.outcome is Outcome.DIVERGES else []))
