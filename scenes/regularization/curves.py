"""The points, the curve through them, and how far that swings when they move."""

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Box, Figure, Follower, Live, Measure, Pen, Plot, Value, Viewport, inside, read
from gdmath.objective import Array

from .study import SHAKES, Study

TRAINING, VALIDATION, SPRING, POSITIVE, NEGATIVE = "run1", "run2", "run3", "w", "run6"


def ink_of(weight: float) -> str:
    return POSITIVE if weight >= 0 else NEGATIVE


class DataPlot(Plot):
    name_style = "plain"

    def __init__(self, viewport: Viewport, study: Study) -> None:
        data = study.fits.training
        super().__init__(viewport, shortened(data.x_names[0], 28), shortened(data.y_name, 28))
        self.is_dated = 0 in data.dates


class Fit(Follower):
    """The curve of a run, or once it is `held`, the best fit for this `penalty` and the points as they now lie."""

    def __init__(self, plot: Plot, study: Study, penalty: Value[float]) -> None:
        self.is_tied = Value(False)
        super().__init__(lambda: study.tied if self.is_tied() else study.free)
        self.plot, self.study, self.penalty, self.moved = plot, study, penalty, Value(0.0)
        self.shaken = Value(0.0)

    @property
    def y(self) -> Array:
        return self.study.y(self.moved(), self.shaken())

    @property
    @np.errstate(all="ignore")
    def point(self) -> Array:
        best = self.study.best_fit(self.penalty(), self.moved(), self.shaken())
        if self.held() == 1:
            return best
        here, there = self.run.points[[self.steps_done, min(self.steps_done + 1, self.run.steps)]]
        on_the_run = here + self.along * (there - here)
        return np.asarray(np.nan_to_num(on_the_run + self.held() * (best - on_the_run)))

    def paint(self, pen: Pen) -> None:
        pen.segments(self.plot.trace(self.study.x, self.study.curve(self.point)), "text", 7, self.present())


class Points(Figure):
    """The training points as discs, or the validation ones as rings. `misses` grows a bar from each to the curve."""

    def __init__(self, fit: Fit, are_held_out: bool) -> None:
        super().__init__()
        self._fit, self._are_held_out, self.misses, self.lit = fit, are_held_out, Value(0.0), Value(0.0)

    @np.errstate(all="ignore")
    def paint(self, pen: Pen) -> None:
        fit, plot, study = self._fit, self._fit.plot, self._fit.study
        data = study.fits.held_out if self._are_held_out else study.fits.training
        rows = data.sample(len(study.drawn) + 20) if self._are_held_out else study.drawn
        x, y = data.x[rows], (data.y if self._are_held_out else fit.y)[rows]
        places, crowding = plot.at(x[:, 0], y), np.clip((12 / len(rows)) ** 0.4, 0.35, 1)
        if self.misses():
            hits = plot.at(x[:, 0], np.nan_to_num(study.fits.plain.predict(fit.point, x)))
            bars = np.stack([places, places + self.misses() * (hits - places)], axis=1)
            pen.segments(plot.cropped(bars), "gap", 5 * crowding, crowding, "ground")
        seen, radius = places[inside(places, plot.camera().area)], 0.105 * crowding * (1 + 0.6 * self.lit())
        pen.dots(seen, VALIDATION if self._are_held_out else TRAINING, radius * (1.15 if self._are_held_out else 1))
        if self._are_held_out:
            pen.dots(seen, "background", 0.72 * radius)


class CostReading(Figure):
    """A line of the legend, with the cost of those points. `compared` adds what it was without springs."""

    def __init__(self, fit: Fit, are_held_out: bool, band: Box, say: Phrases) -> None:
        super().__init__()
        self._fit, self._are_held_out, self._say, self.lit = fit, are_held_out, say, Value(0.0)
        self.compared = Value(0.0)
        self._at = np.array([band.left + 0.15, band.top - 0.25 - 0.55 * are_held_out])

    def paint(self, pen: Pen) -> None:
        fit, study, ink = self._fit, self._fit.study, VALIDATION if self._are_held_out else TRAINING
        cost = study.validation_cost(fit.point) if self._are_held_out else study.training_cost(fit.point, fit.y)
        name = self._say("cost_of", when="validation" if self._are_held_out else "training")
        number = brief(cost, 2) if np.isfinite(cost) else self._say("overflow")
        (pen.ring if self._are_held_out else pen.dots)(self._at, ink, 0.1)
        label = pen.text(f"{name} {number}", self._at + (0.12, 0), ink, BODY, (1, 0))
        pen.plate(label.box.inset(-0.45, -0.12, -0.09, -0.09), ink, 0.2 * self.lit())
        pen.text(self._say("was"), label.box.at(1, 0.5), "trouble", BODY, (1.15, 0), self.compared())


class Swing(Figure):
    """The band between a best fit's old place and its new one. `measured` puts numbers on the move and the swing."""

    def __init__(self, fit: Fit, penalty: Live[float], ink: str) -> None:
        super().__init__()
        self._fit, self._penalty, self._ink = fit, penalty, ink
        self.move_measured, self.measured = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, study, moved = self._fit.plot, self._fit.study, self._fit.moved()
        old, new = (study.curve(study.best_fit(read(self._penalty), share)) for share in (0, moved))
        area = plot.camera().area
        band = np.vstack([plot.at(study.x, old), plot.at(study.x, new)[::-1]])
        pen.fill(band.clip(area.at(0, 0), area.at(1, 1)), self._ink, 0.25, "ground")
        pen.segments(plot.trace(study.x, old), self._ink, 2.5, 0.8, "ground")
        pen.segments(plot.trace(study.x, new), self._ink, 4, layer="ground")
        x, y = study.fits.training.x[study.row, 0], study.fits.training.y[study.row]
        self._measure(pen, x, y, moved * study.move, TRAINING, self.move_measured())
        self._measure(pen, study.x[study.far], old[study.far], (new - old)[study.far], self._ink, self.measured())

    def _measure(self, pen: Pen, x: float, y: float, rise: float, ink: str, strength: float) -> None:
        if strength and rise:
            plot, way = self._fit.plot, float(np.sign(rise))
            tail, tip = plot.at(x, [y, y + rise])
            arrow = pen.arrow(tail, tip, ink, 0.06, strength)
            label = pen.text(brief(abs(rise), 2 if abs(rise) < 10 else 3), tip, ink, LARGE, (0, 1.15 * way), strength)
            pen.measures.append(Measure(label, arrow, plot.units[1], axis=1))


class Fan(Figure):
    """The best fit of each shake, as far as they have been `counted`."""

    def __init__(self, fit: Fit, penalty: Live[float], ink: str) -> None:
        super().__init__()
        self._fit, self._penalty, self._ink, self.counted = fit, penalty, ink, Value(float(SHAKES))

    def paint(self, pen: Pen) -> None:
        plot, study = self._fit.plot, self._fit.study
        for shake in range(1, min(int(self.counted()), SHAKES) + 1):
            curve = study.curve(study.best_fit(read(self._penalty), shaken=shake))
            pen.segments(plot.trace(study.x, curve), self._ink, 3, 0.7, "ground")
