"""What stands beside the curve: the weights on their springs, the dial for λ, the penalty and the costs."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    Box,
    Dial,
    Keys,
    Pen,
    Plot,
    Value,
    Viewport,
    Window,
    ease,
    padded,
)
from gdmath.objective import Array
from gdmath.studies.choices import rounded

from .curves import SPRING, TRAINING, VALIDATION, Fit, ink_of
from .study import Study

_COIL = np.c_[[0, 0, *[1, -1] * 4, 0, 0], [0, 0.08, *np.linspace(0.13, 0.87, 8), 0.92, 1]]
"""A spring from height 0 to 1."""


class PenaltyDial(Dial):
    """λ, by powers of ten. Its track can slide down to be a chart's axis."""

    def __init__(self, study: Study, band: Box, panel: Box, say: Phrases) -> None:
        least = float(10 ** np.round(np.log10(1e-5 * study.fits.training.rows)))
        powers = range(2, int(np.log10(study.stiffest / least)) + 1, 2)
        marks = [0, *(rounded(least * 10**power) for power in powers if 10**power * least < 0.2 * study.stiffest)]
        self.track, self._note = Value((panel.left, panel.right, band.top - 0.7)), say("log_scale")
        super().__init__(
            Value(0.0, self._between),
            "λ",
            study.stiffest,
            lambda: Box(*self.track(), self.track()[2]),
            lambda: (self.track()[0] - 0.2, band.top - 0.23),
            lambda: marks,
            ink=SPRING,
            size=BODY,
            least=least,
        )

    def _between(self, start: float, end: float, t: float) -> float:
        """Only values that its reading can show."""
        return round(rounded(self.value_at((1 - t) * self.share(start) + t * self.share(end)), 2), 5)

    def reading(self) -> str:
        penalty = self.value()
        return f"λ = {np.format_float_positional(penalty)}" if 1e-5 <= penalty < 1e-3 else super().reading()

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        _, right, y = self.track()
        pen.text(self._note, (right, y + 0.45), "muted", side=(-1, 0))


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
    """A bar for each weight. `pulls` shows the springs' pull, and `tugs` the data's, which equals it at a best fit."""

    def __init__(self, box: Box, fit: Fit, dial: PenaltyDial, name: str) -> None:
        self._fit, self._dial = fit, dial
        super().__init__(box, self._window(fit.study.largest_weight(0)), name)
        self.springs, self.ghosts = Value(0.0), Value(0.0)
        self.pulls, self.tugs, self.lit = Value(0.0), Value(0.0), Value(0.0)

    def _window(self, weight: float) -> Window:
        study = self._fit.study
        return Window((-0.6, study.fits.model.degree - 0.4), study.span_for(weight))

    def zoom_to(self, weight: float, seconds: float) -> Keys:
        return self.zoom(y=self._window(weight).y, seconds=seconds)

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        fit, view = self._fit, self.camera()
        half, zero = min(0.3 * self.units[0], 0.35), self.at(0, 0)[1]
        strength = 0.85 - 0.6 * self.springs() + 0.3 * self.lit()
        pen.line([(view.box.left, zero), (view.box.right, zero)], "muted", 2, layer="ground")
        for index, (weight, old) in enumerate(zip(fit.point[:-1], fit.study.best_fit(0), strict=False)):
            (x, tip), (_, old_tip) = self.at(index, np.clip([weight, old], *view.window.y))
            pen.outline(Box(x - half, x + half, zero, old_tip), ink_of(old), 2, 0.5 * self.ghosts(), "ground")
            pen.plate(Box(x - half, x + half, zero, tip), ink_of(weight), strength)
            pen.line([(x - half, tip), (x + half, tip)], ink_of(weight), 6)
            coil = _COIL * (0.55 * half, self.springs() * (tip - zero)) + (x, zero)
            pen.line(coil, SPRING, 3 + 3 * self._dial.share(fit.penalty()), 4 * self.springs())
            for ink, share in (SPRING, -self.pulls()), ("slope", self.tugs()):
                if share and fit.penalty():
                    pen.arrow((x + 1.5 * half, tip), (x + 1.5 * half, tip + 0.5 * share * (tip - zero)), ink, 0.07)
            if self.units[0] > 0.7 or index % 2 == 0:
                pen.math(f"w_{index + 1}", (x, view.box.bottom - 0.25), BODY)


class Parabola(Panel):
    """One weight's penalty, with its spring, its tangent and its `pull`. Only its shape counts, so it has no scale."""

    def __init__(self, box: Box, pull: Value[float], name: str) -> None:
        super().__init__(box, Window((-1.1, 1.1), (-0.45, 1.3)), name)
        self._pull, self.w = pull, Value(0.45)

    def paint(self, pen: Pen) -> None:
        w, x, anchor = self.w(), np.linspace(-1.05, 1.05, 61), self.at(0, -0.17)
        pen.segments([self.at([-1.1, 1.1], 0), self.at(0, [-0.25, 1.1])], "muted", 2, layer="ground")
        pen.text(self._y_name, self.at(0, 1.1), SPRING, BODY, (0, 1))
        pen.text("0", anchor, "muted", BODY, (-1, 0))
        pen.line(self.at(x, x**2), SPRING, 6)
        end, point = self.at(w, [-0.17, w**2])
        pen.line(anchor + _COIL[:, ::-1] * (end[0] - anchor[0], 0.14), SPRING, 4)
        pen.dashes([end, point], "text")
        pen.line(point + np.outer([-0.7, 0.7], self.along(2 * w)), "text", 5)
        pen.dots([end, point], "text", 0.11)
        pen.math("w_j", end + (0.2, 0), BODY, 1)
        pen.arrow(self.at(w, -0.37), self.at(w - 0.5 * self._pull() * w, -0.37), SPRING, 0.09, self._pull())


class Tradeoff(Panel):
    """Both costs against λ, from the dial's stiff end down to the share `reached`."""

    def __init__(self, box: Box, study: Study, dial: PenaltyDial, say: Phrases) -> None:
        self._study, self._dial, self._say, self.reached = study, dial, say, Value(1.0)
        self._shares = np.linspace(0, 1, 121)
        self._costs = np.array([self._costs_at(dial.value_at(share)) for share in self._shares])
        self.lowest = dial.share(study.chosen), self._costs_at(study.chosen)[1]
        least, most = self._costs[:, 1].min(), self._costs.max()
        is_log = 0 < 20 * least < most
        costs = (least / 12, most * (most / least) ** 0.25) if is_log else padded([0, most or 1], 0.06, 0.15)
        margin = 0.2  # Between the dial's zero and the upright axis.
        window, name = Window((-margin / box.width, 1), costs), say("cost_name", when="log" if is_log else "")
        super().__init__(box.inset(left=-margin), window, name, is_log)

    def _costs_at(self, penalty: float) -> Array:
        fit = self._study.best_fit(penalty)
        return np.array([self._study.training_cost(fit), self._study.validation_cost(fit)])

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        box, penalty, is_traced = self.camera().box, self._dial.value(), self._shares >= self.reached()
        heads = self.at(self._dial.share(penalty), self._costs_at(penalty))
        pen.dashes([(heads[0, 0], box.bottom), (heads[0, 0], heads[:, 1].max())], SPRING)
        for ink, costs, head in zip((TRAINING, VALIDATION), self._costs.T, heads, strict=True):
            pen.segments(self.trace(self._shares[is_traced], costs[is_traced]), ink, 6)
            if head[1] >= box.bottom:
                (pen.ring if ink == VALIDATION else pen.dots)(head, ink, 0.13 if ink == VALIDATION else 0.1)
        if self._study.has_a_valley:
            share, costs = self.lowest[0], self._costs_at(self._study.chosen)
            (x, under), (_, over) = self.at(share, costs).clip(box.at(0, 0.2), box.at(1, 1))
            opacity = ease(1 + 10 * (share - self.reached()))
            pen.text(self._say("curve", when="training"), (x, under - 0.15), TRAINING, BODY, (1, -1), opacity)
            pen.text(self._say("curve", when="validation"), (x, over + 0.55), VALIDATION, BODY, (0, 1), opacity)
