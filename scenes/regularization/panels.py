"""What stands beside the curve: the weights on their springs, the dial for λ, and the costs against λ."""

import numpy as np

from gdclips.narration.numbers import SUPERSCRIPTS, exact
from gdclips.stage import BODY, SMALL, Box, Figure, Keys, Pen, Plot, Value, Viewport, Window, ease, padded, width_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded

from .curves import FRESH, SPRING, TRAINING, Fit, ink_of
from .study import Study

_RAISED = str.maketrans("-0123456789", SUPERSCRIPTS)
_COIL = np.c_[[0, 0, *[1, -1] * 4, 0, 0], [0, 0.08, *np.linspace(0.13, 0.87, 8), 0.92, 1]]
"""A spring from height 0 to 1."""


class Dial(Figure):
    """λ, by powers of ten, on a track that still begins at zero. The track can slide down to be a chart's axis."""

    def __init__(self, study: Study, band: Box, panel: Box) -> None:
        super().__init__()
        self._least = float(10 ** np.round(np.log10(1e-4 * study.fits.training.rows)))
        self._decades = np.log10(1 + study.stiffest / self._least)
        self._panel, self._heading = panel, (panel.at(0.5, 0)[0], band.top - 0.23)
        self.value, self.level = Value(0.0, self._between), Value(band.top - 0.7)

    def share(self, penalty: float) -> float:
        return float(np.log10(1 + penalty / self._least) / self._decades)

    def penalty_at(self, share: float) -> float:
        return float(self._least * (10 ** (share * self._decades) - 1))

    def _between(self, start: float, end: float, t: float) -> float:
        """Only values that its reading can show."""
        return round(rounded(self.penalty_at((1 - t) * self.share(start) + t * self.share(end)), 2), 5)

    def reading(self) -> str:
        penalty = self.value()
        return "λ = " + (np.format_float_positional(penalty) if 1e-5 <= penalty < 1e-3 else exact(penalty))

    def paint(self, pen: Pen) -> None:
        panel, y, taken = self._panel, self.level(), -np.inf
        pen.line([(panel.left, y), (panel.right, y)], "muted", 6, 0.5)
        for mark in 0, *(rounded(self._least * 10**power) for power in range(1, int(self._decades) + 1)):
            x, half = panel.at(self.share(mark), 0)[0], width_of(exact(mark), SMALL) / 2
            pen.line([(x, y - 0.08), (x, y + 0.08)], "muted", 3)
            if x - half > taken + 0.1 and x + half < panel.right + 0.35:
                pen.text(exact(mark), (x, y - 0.36), "muted")
                taken = x + half
        pen.dots((panel.at(self.share(self.value()), 0)[0], y), SPRING, 0.13)
        pen.text(self.reading(), self._heading, SPRING, BODY)


class Panel(Plot):
    """A plot with only an upright axis."""

    def __init__(self, box: Box, window: Window, name: str) -> None:
        super().__init__(Viewport(box, window, box.inset(top=0.5)), "", name)  # Lines stop under the name.

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        return [], []

    def paint(self, pen: Pen) -> None:
        box = self.camera().box
        pen.line([box.at(0, 0), box.at(0, 1)], "muted", 2, self.axes(), "ground")
        self._paint_numbers(pen, "muted", self.axes(), has_halo=False)


class Bars(Panel):
    """A bar for each weight, over its shape. As `apart` goes to 1, the shapes come out of the curve."""

    def __init__(self, box: Box, fit: Fit, dial: Dial, name: str, has_icons: bool) -> None:
        super().__init__(box, self._window(fit.study, fit.study.largest_weight(0, 1)), name)
        self._fit, self._dial, self._has_icons = fit, dial, has_icons
        self.apart, self.grown, self.springs = Value(1.0), Value(1.0), Value(0.0)
        self.ghosts, self.pulls, self.lit = Value(0.0), Value(0.0), Value(0.0)

    @staticmethod
    def _window(study: Study, weight: float) -> Window:
        reach = 1.15 * max(weight, 0.01 * study.size)
        return Window((-0.6, study.fits.model.degree - 0.5), (-reach, reach))

    def frame(self, box: Box, weight: float, seconds: float) -> Keys:
        """In this box, with room for a weight of this size."""
        return self.look(Viewport(box, self._window(self._fit.study, weight), box), seconds)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        fit, view = self._fit, self.camera()
        half, zero = min(0.33 * self.units[0], 0.35), self.at(0, 0)[1]
        pen.line([(view.box.left, zero), (view.box.right, zero)], "muted", 2, self.axes(), "ground")
        for index, (weight, old) in enumerate(zip(fit.point[:-1], fit.study.best_fit(0), strict=False)):
            (x, tip), (_, old_tip) = self.at(index, np.clip([self.grown() * weight, old], *view.window.y))
            self._paint_shape(pen, index, x, half)
            pen.outline(Box(x - half, x + half, zero, old_tip), ink_of(old), 2, 0.5 * self.ghosts(), "ground")
            strength = (0.85 - 0.6 * self.springs() + 0.3 * self.lit()) * self.axes()
            pen.plate(Box(x - half, x + half, zero, tip), ink_of(weight), strength)
            pen.line([(x - half, tip), (x + half, tip)], ink_of(weight), 6, self.axes())
            if self.springs():
                coil = _COIL * (0.55 * half, self.springs() * (tip - zero)) + (x, zero)
                pen.line(coil, SPRING, 3 + 4 * self._dial.share(fit.penalty()), min(4 * self.springs(), 1))
            if self.pulls():
                beside = x + 1.5 * half
                pen.arrow((beside, tip), (beside, tip + 0.6 * self.pulls() * (zero - tip)), SPRING, 0.06)

    def _paint_shape(self, pen: Pen, index: int, x: float, half: float) -> None:
        """It stands tall in the middle of the panel, until the axes need the room."""
        study, box, room = self._fit.study, self.camera().box, 1 - self.axes()
        share, foot = ease(2 * self.apart() - index / study.fits.model.degree), box.bottom + 0.4 * box.height * room
        if self._has_icons:
            shape = study.shapes[:, index]
            heights = (0.6 + 0.7 * room) * (shape - shape.min()) / np.ptp(shape)
            icon = np.c_[x + half * np.linspace(-1, 1, len(shape)), foot - 0.7 + heights]
            curve = self._fit.plot.at(study.x, study.curve(study.best_fit(0)))
            pen.line(curve + share * (icon - curve), "text", 4, min(8 * share, 1))
        if self.units[0] > 0.55 or index % 2 == 0:
            name = "x" + str(index + 1).translate(_RAISED) * bool(index)
            pen.text(name, (x, foot - (1 if self._has_icons else 0.25)), size=BODY, opacity=ease(5 * share - 4))


class Tradeoff(Panel):
    """Both costs against the dial, from its stiff end back to the share `reached`."""

    def __init__(self, box: Box, study: Study, dial: Dial, name: str) -> None:
        self._study, self._dial, self.reached = study, dial, Value(1.0)
        self.lit = {TRAINING: Value(0.0), FRESH: Value(0.0)}
        self._shares = np.linspace(0, 1, 121)
        self._costs = np.array([self._costs_at(dial.penalty_at(share)) for share in self._shares])
        costs = padded([0, min(self._costs.max(), 1.2 * self._costs[-1].max()) or 1], 0.06, 0.12)
        margin = 0.2  # Between the dial's zero and the upright axis.
        super().__init__(box.inset(left=-margin), Window((-margin / box.width, 1), costs), name)

    def _costs_at(self, penalty: float) -> Array:
        fit = self._study.best_fit(penalty)
        return np.array([self._study.training_cost(fit), self._study.fresh_cost(fit)])

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box, penalty, is_traced = self.camera().box, self._dial.value(), self._shares >= self.reached()
        heads, top = self.at(self._dial.share(penalty), self._costs_at(penalty)), self.camera().area.top
        pen.dashes([(heads[0, 0], box.bottom), (heads[0, 0], min(heads[:, 1].max(), top))], SPRING)
        for ink, costs, head in zip((TRAINING, FRESH), self._costs.T, heads, strict=True):
            pen.segments(self.trace(self._shares[is_traced], costs[is_traced]), ink, 6 + 6 * self.lit[ink]())
            if head[1] <= top:
                (pen.ring if ink == FRESH else pen.dots)(head, ink, 0.12)
