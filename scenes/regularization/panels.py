"""What stands beside the curve: the weights on their springs, their shapes, the dial for λ, and the costs."""

import numpy as np

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Box, Figure, Keys, Pen, Plot, Value, Viewport, Window, ease, padded, width_of
from gdmath.objective import Array
from gdmath.studies.choices import rounded

from .curves import FRESH, NEGATIVE, POSITIVE, SPRING, TRAINING, Fit, ink_of
from .study import Study

_COIL = np.c_[[0, 0, *[1, -1] * 4, 0, 0], [0, 0.08, *np.linspace(0.13, 0.87, 8), 0.92, 1]]
"""A spring from height 0 to 1."""


class Dial(Figure):
    """λ, by powers of ten, on a track that still begins at zero. The track can slide down to be a chart's axis."""

    def __init__(self, study: Study, band: Box, panel: Box, say: Phrases) -> None:
        super().__init__()
        self._note = say("log_scale")
        self._least = float(10 ** np.round(np.log10(1e-4 * study.fits.training.rows)))
        self._decades = np.log10(1 + study.stiffest / self._least)
        self._panel, self._heading = panel, band.top - 0.23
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
        first = panel.at(self.share(10 * self._least), 0)[0]
        pen.dashes([(panel.left, y), (first, y)], "muted", 1)
        pen.line([(first, y), (panel.right, y)], "muted", 6, 0.5)
        for mark in 0, *(rounded(self._least * 10**power) for power in range(1, int(self._decades) + 1)):
            x, half = panel.at(self.share(mark), 0)[0], width_of(exact(mark), SMALL) / 2
            pen.line([(x, y - 0.08), (x, y + 0.08)], "muted", 3)
            if x - half > taken + 0.1 and x + half < panel.right + 0.35:
                pen.text(exact(mark), (x, y - 0.36), "muted")
                taken = x + half
        pen.dots((panel.at(self.share(self.value()), 0)[0], y), SPRING, 0.13)
        pen.text(self.reading(), (panel.left - 0.2, self._heading), SPRING, BODY, (1, 0))
        pen.text(self._note, (panel.right, y + 0.45), "muted", side=(-1, 0))


class Panel(Plot):
    """A plot with only an upright axis."""

    def __init__(self, box: Box, window: Window, name: str, log: float = 0) -> None:
        super().__init__(Viewport(box, window, box.inset(top=0.5), log), "", name)  # Lines stop under the name.

    def _x_ticks(self) -> tuple[list[float], list[str]]:
        return [], []

    def paint(self, pen: Pen) -> None:
        box = self.camera().box
        pen.line([box.at(0, 0), box.at(0, 1)], "muted", 2, self.axes(), "ground")
        self._paint_numbers(pen, "muted", self.axes(), has_halo=False)


class Bars(Panel):
    """A bar for each weight, over its shape. `pulls` and `tugs` are the springs' pull and the data's, at a best fit."""

    def __init__(self, box: Box, fit: Fit, dial: Dial, name: str, has_icons: bool) -> None:
        super().__init__(box, self._window(fit.study, fit.study.wildest_weight), name)
        self._fit, self._dial, self._has_icons = fit, dial, has_icons
        self.apart, self.grown, self.springs = Value(1.0), Value(1.0), Value(0.0)
        self.ghosts, self.pulls, self.tugs, self.lit = Value(0.0), Value(0.0), Value(0.0), Value(0.0)
        self.turn = Value(0.0)
        """Counts through the bars, as their shapes are drawn on the data."""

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
            pen.outline(Box(x - half, x + half, zero, old_tip), ink_of(old), 2, 0.5 * self.ghosts(), "ground")
            is_waiting = 0 < self.turn() < fit.study.fits.model.degree and int(self.turn()) != index
            strength = (0.85 - 0.6 * max(self.springs(), is_waiting) + 0.3 * self.lit()) * self.axes()
            pen.plate(Box(x - half, x + half, zero, tip), ink_of(weight), strength)
            pen.line([(x - half, tip), (x + half, tip)], ink_of(weight), 6, self.axes())
            if self.springs():
                coil = _COIL * (0.55 * half, self.springs() * (tip - zero)) + (x, zero)
                pen.line(coil, SPRING, 3 + 4 * self._dial.share(fit.penalty()), min(4 * self.springs(), 1))
            for ink, share in self.forces:
                if share and fit.penalty():
                    pen.arrow((x + 1.5 * half, tip), (x + 1.5 * half, tip + 0.5 * share * (tip - zero)), ink, 0.07)
            self._paint_shape(pen, index)

    @property
    def forces(self) -> list[tuple[str, float]]:
        return [(SPRING, -self.pulls()), ("slope", self.tugs())]

    def icon(self, index: int) -> Array:
        """It stands tall in the middle of the panel, until the axes need the room."""
        shape, box, room = self._fit.study.shapes[:, index], self.camera().box, 1 - self.axes()
        heights = (0.6 + 0.7 * room) * (shape - shape.min()) / np.ptp(shape)
        x = self.at(index + np.linspace(-0.33, 0.33, len(shape)), 0)[:, 0]
        return np.asarray(np.c_[x, box.bottom + 0.4 * box.height * room - 0.7 + heights])

    def _paint_shape(self, pen: Pen, index: int) -> None:
        icon, drawn = self.icon(index), np.clip(self._fit.study.fits.model.degree * self.apart() - index, 0, 1)
        if self._has_icons and drawn:
            pen.line(icon[: 2 + int(drawn * len(icon))], "text", 4)
        if self.units[0] > 0.7 or index % 2 == 0:
            below = icon[:, 0].mean(), icon[:, 1].min() + (-0.3 if self._has_icons else 0.45)
            pen.math(f"w_{index + 1}", below, BODY, opacity=self.axes())


class Shapes(Figure):
    """Each shape leaves its bar in turn, and is multiplied by its weight. `merged` adds up those of one sign."""

    def __init__(self, fit: Fit, bars: Bars, say: Phrases) -> None:
        super().__init__()
        self._fit, self._bars, self._say = fit, bars, say
        self.merged = {POSITIVE: Value(0.0), NEGATIVE: Value(0.0)}
        self.cancelled, self.lifted = Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, study, w, b = self._fit.plot, self._fit.study, self._fit.point[:-1], self._fit.point[-1]
        inks = [ink_of(weight) for weight in w]
        for index, ink in enumerate(inks):
            turn, merged = self._bars.turn() - index, self.merged[ink]()
            y = (1 + ease(2 * turn - 1) * (w[index] - 1)) * study.shapes[:, index]
            y = y + merged * (study.shapes @ np.where(np.equal(inks, ink), w, 0) - y)
            y = y + self.cancelled() * (study.shapes @ w - y) + self.lifted() * b
            icon = self._bars.icon(index)
            places = icon + ease(2 * turn) * (plot.at(study.x, y) - icon)
            pen.line(places, "text" if self.cancelled() == 1 else ink, 5, min(8 * turn, 1), "ground")
            if study.has_giants and len(w) < 6:
                opacity = ease(5 * turn - 4) * ease(1 - 4 * merged)
                pen.text(f"× {brief(w[index], 2)}", places[-1], ink, SMALL, (1, 0), opacity)
            if study.has_giants and index == inks.index(ink):
                name = self._say("sum", when="positive" if ink == POSITIVE else "negative")
                opacity = ease(4 * merged - 3) * ease(1 - 4 * self.cancelled())
                pen.text(name, places[np.abs(y).argmax()], ink, BODY, (-1.05, 0), opacity)


class Ledger(Figure):
    """The training cost and the penalty, end to end: a row for the fit without springs, and one for that with them."""

    def __init__(self, box: Box, study: Study, say: Phrases) -> None:
        super().__init__()
        self._box, self._study, self._say, self.rows = box, study, say, (Value(0.0), Value(0.0))

    def paint(self, pen: Pen) -> None:
        study, say = self._study, self._say
        fits = {"giant": study.best_fit(0), "small": study.best_fit(study.penalty)}
        unit = self._box.width / study.penalty_on(fits["giant"])
        for (name, fit), shown, row in zip(fits.items(), self.rows, self._box.rows(1, 1), strict=True):
            (x, y), words_x = row.at(0, 0.5), row.left - 0.14
            pen.text(say("weights", when=name), (words_x, y + 0.7), size=BODY, side=(1, 0))
            parts = (TRAINING, "training", study.training_cost(fit)), (SPRING, "penalty", study.penalty_on(fit))
            for ink, part, cost in parts:
                end = x + shown() * unit * cost
                pen.rectangle((x, y - 0.3), (end, y + 0.3), ink, 4 * shown())
                words = f"{say('cost_of', when=part)} {brief(cost, 2)}"
                label = pen.text(words, (words_x, y - 0.7), ink, BODY, (1, 0), ease(4 * shown() - 3))
                x, words_x = end, label.box.right + 0.2


class Parabola(Panel):
    """One weight's penalty, with its spring, its tangent and the pulls. Only its shape counts, so it has no scale."""

    def __init__(self, box: Box, bars: Bars, name: str) -> None:
        super().__init__(box, Window((-1.1, 1.1), (-0.3, 1.3)), name)
        self._bars, self.w = bars, Value(0.4)

    def paint(self, pen: Pen) -> None:
        w, x, zero = self.w(), np.linspace(-1.05, 1.05, 61), self.at(0, 0)
        pen.segments([self.at([-1.1, 1.1], 0), self.at(0, [0, 1.1])], "muted", 2, layer="ground")
        pen.text(self._y_name, self.at(0, 1.1), SPRING, BODY, (0, 1))
        pen.text("0", zero, "muted", BODY, (-1, -1))
        pen.line(self.at(x, x**2), SPRING, 6)
        foot, point = self.at(w, [0, w**2])
        pen.line(zero + _COIL[:, ::-1] * (foot[0] - zero[0], 0.16), SPRING, 4)
        pen.dashes([foot, point], "text")
        pen.line(point + np.outer([-1, 1], self.along(2 * w)), "text", 5)
        pen.dots([foot, point], "text", 0.11)
        pen.math("w_j", foot + (0.15, 0.3), BODY, 1)
        for ink, share in self._bars.forces:
            pen.arrow(self.at(w, -0.14), self.at(w + 0.5 * share * w, -0.14), ink, 0.09, abs(share))


class Tradeoff(Panel):
    """Both costs against the dial, from zero up to the share `reached`."""

    def __init__(self, box: Box, study: Study, dial: Dial, say: Phrases) -> None:
        self._study, self._dial, self.reached = study, dial, Value(0.0)
        self.lit = {TRAINING: Value(0.0), FRESH: Value(0.0)}
        self._shares = np.linspace(0, 1, 121)
        self._costs = np.array([self._costs_at(dial.penalty_at(share)) for share in self._shares])
        least, most = self._costs[:, 1].min(), self._costs.max()
        is_log = 0 < 20 * least < most
        costs = (least / 8, most * (most / least) ** 0.2) if is_log else padded([0, most or 1], 0.06, 0.15)
        margin = 0.2  # Between the dial's zero and the upright axis.
        window, name = Window((-margin / box.width, 1), costs), say("cost_name", when="log" if is_log else "")
        super().__init__(box.inset(left=-margin), window, name, is_log)

    def _costs_at(self, penalty: float) -> Array:
        fit = self._study.best_fit(penalty)
        return np.array([self._study.training_cost(fit), self._study.fresh_cost(fit)])

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box, penalty, is_traced = self.camera().box, self._dial.value(), self._shares <= self.reached()
        heads = self.at(self._dial.share(penalty), self._costs_at(penalty))
        pen.dashes([(heads[0, 0], box.bottom), (heads[0, 0], heads[:, 1].max())], SPRING)
        for ink, costs, head in zip((TRAINING, FRESH), self._costs.T, heads, strict=True):
            pen.segments(self.trace(self._shares[is_traced], costs[is_traced]), ink, 6 + 6 * self.lit[ink]())
            if head[1] >= box.bottom:
                (pen.ring if ink == FRESH else pen.dots)(head, ink, 0.13 if ink == FRESH else 0.1)
