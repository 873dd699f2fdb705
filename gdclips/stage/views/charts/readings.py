"""What a fitted line says about the data: a rate, and a prediction."""

from typing import Any

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import brief
from gdclips.stage.ticks import date_ticks, round_below, round_ticks
from gdclips.stage.viewport import Window, padded
from gdclips.stage.views.charts.scatter import Scatter
from gdclips.stage.views.marks import Guide, Spot
from gdmath.objective import Array


class Rate:
    """A round step along x, and how far the line rises over it."""

    def __init__(self, plot: Scatter, point: Array) -> None:
        known = plot.cost.data.x[:, 0]
        across = 1.0 if _is_yes_or_no(known) else round_below(0.5 * np.ptp(known))
        x = known.min() + 0.45 * (np.ptp(known) - across) + np.array([0, across])
        before = plot.cost.predict(point, x[:, None])[0]
        rise = across * plot.cost.in_data_units(point)[0]
        if abs(rise) <= 1e-6 * (np.ptp(plot.cost.data.y) or np.inf):
            rise = 0.0
        if rise > 0:
            self.case = "rises"
        elif rise < 0:
            self.case = "falls"
        else:
            self.case = "level"
        self.values: dict[str, Any] = {
            "across": brief(across),
            "rise": brief(abs(rise)),
            "rise_in_tens": brief(abs(rise) / 10),
        }
        start, corner, end = (x[0], before), (x[1], before), (x[1], before + rise)
        self.run = Guide(plot, [start, corner], width=5).named(f"+{brief(across)}", (0, -1 if rise >= 0 else 1), 50)
        sign = "+" if rise > 0 else ""
        self.rise = Guide(plot, [corner, end], "w", 5).named(sign + brief(rise), (1, 0), 50)


class Prediction:
    """Reads the line at `x`, or at a round x among the examples: up to the line, then across to the axis."""

    def __init__(self, plot: Scatter, point: Array, x: float | None = None) -> None:
        known = plot.cost.data.x[:, 0]
        low, high = padded(known, 0)
        data = plot.cost.data
        rounds = date_ticks((low, high), 14)[0] if data.dates else round_ticks((low, high), 14)
        choices = [each for each in rounds if each not in known] or [(low + high) / 2]
        choices = [1.0] if _is_yes_or_no(known) else choices
        x = min(choices, key=lambda each: abs(each - (0.3 * low + 0.7 * high))) if x is None else x
        with np.errstate(all="ignore"):
            y = float(plot.cost.predict(point, np.array([[x]]))[0])
        self.is_outside, self.is_usable = not low <= x <= high, abs(y) < 1e100
        if not self.is_usable:
            y = plot.home.y[0]
        if abs(y) <= 1e-9 * np.abs(plot.cost.data.y).max():
            y = 0.0
        self.values: dict[str, Any] = {"x": facts.input_value(data, x)}
        for name, end in ("low", low), ("high", high):
            self.values[name] = facts.input_value(data, end) if data.dates else brief(end, 6)
        self.values["y"] = brief(y, facts.digits_to_tell(y, max(np.ptp(plot.home.y), abs(y - plot.home.y[0]))))
        self.values |= {"x_in_feet": brief(1000 * x, 12), "y_in_tens": brief(y / 10)}  # For the houses, in Chinese.
        self.window = window = Window(_reaching(plot.home.x, x), _reaching(plot.home.y, y))
        self.up = Guide(plot, [(x, window.y[0]), (x, y)], width=4, broken=True)
        self.over = Guide(plot, [(x, y), (window.x[0], y)], width=4, broken=True)
        side = -1, 1 if plot.cost.in_data_units(point)[0] >= 0 else -1
        text = f"f({self.values['x']}) ≈ {self.values['y']}"
        self.spot = Spot(plot, (x, y), radius=0.13, solid=True).named(text, side, 54, style="number")


def _is_yes_or_no(x: Array) -> bool:
    """Then no value between the two means anything."""
    return bool(np.isin(x, (0, 1)).all())


def _reaching(span: tuple[float, float], value: float) -> tuple[float, float]:
    return span if span[0] < value < span[1] else padded([*span, value + 0.15 * (value - np.mean(span))], 0)
