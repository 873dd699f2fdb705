"""What the fitted line says, in the data's own units: its rise over a round step of x, and one prediction."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdclips.narration import facts
from gdclips.narration.columns import columns_of
from gdclips.narration.numbers import brief
from gdclips.stage import LARGE, Figure, Guide, Measure, Pen, Scatter, Value, Window, padded
from gdclips.stage.ticks import date_ticks, round_below, round_ticks

from .study import Study


@dataclass(frozen=True)
class Reading:
    study: Study
    asked: float | None

    @cached_property
    def known(self) -> tuple[float, float]:
        x = self.study.cost.data.x
        return float(x.min()), float(x.max())

    @property
    def _is_yes_or_no(self) -> bool:
        """Then no x between the two means anything."""
        return bool(np.isin(self.study.cost.data.x, (0, 1)).all())

    @np.errstate(all="ignore")
    def predict(self, x: float) -> float:
        y = float(self.study.cost.predict(self.study.final.points[-1], np.array([[x]]))[0])
        return 0.0 if abs(y) <= 1e-9 * np.abs(self.study.cost.y).max() else y

    @cached_property
    def across(self) -> float:
        return 1.0 if self._is_yes_or_no else round_below(0.5 * (self.known[1] - self.known[0]))

    @cached_property
    def rise(self) -> float:
        rise = self.across * float(self.study.cost.in_data_units(self.study.final.points[-1])[0])
        return 0.0 if abs(rise) <= 1e-6 * (np.ptp(self.study.cost.y) or np.inf) else rise

    @property
    def trend(self) -> tuple[str, str]:
        way = "rises" if self.rise > 0 else "falls" if self.rise < 0 else "level"
        return f"{way}_{'dated' if self.study.cost.data.dates else self.study.whose}", way

    @cached_property
    def x(self) -> float:
        """The one that was asked for, or a round one among the examples that is not one of them."""
        if self.asked is not None:
            return self.asked
        if self._is_yes_or_no:
            return 1.0
        data, (low, high) = self.study.cost.data, self.known
        rounds = date_ticks(self.known, 14)[0] if data.dates else round_ticks(self.known, 14)
        choices = [each for each in rounds if each not in data.x] or [(low + high) / 2]
        return min(choices, key=lambda each: abs(each - (0.3 * low + 0.7 * high)))

    @property
    def y(self) -> float:
        return self.predict(self.x)

    @property
    def is_usable(self) -> bool:
        return abs(self.y) < 1e100

    @property
    def is_outside(self) -> bool:
        return self.is_usable and not self.known[0] <= self.x <= self.known[1]

    @property
    def trust(self) -> tuple[str, ...]:
        if not self.is_usable:
            return ("off_chart",)
        case = "arrived" if self.study.is_fitted else "short"
        return f"{case}_{self.study.whose}", case

    def values(self, language: str) -> dict[str, str]:
        data = self.study.cost.data
        x_column, y_column = columns_of(data)
        y = self.y if self.is_usable else 0
        digits = facts.digits_to_tell(y, max(4 * self.study.spread, abs(y - data.y.mean())))
        low, high = (facts.input_value(data, end) if data.dates else brief(end, 6) for end in self.known)
        x = facts.input_value(data, self.x)
        found = {"x": x, "y": brief(y, digits), "low": low, "high": high}
        found |= {"across": brief(self.across), "rise": brief(abs(self.rise))}
        found["x_amount"] = x_column.amount(self.x, 12) if x_column.unit and not data.dates else x
        found |= {"y_amount": y_column.amount(y, digits), "each_extra": x_column.each_extra(self.across, language)}
        # The houses are spoken of in square feet, and in Chinese their prices are in tens of thousands.
        found |= {"x_in_feet": brief(1000 * self.x, 12), "y_in_tens": brief(y / 10)}
        return found | {"rise_in_tens": brief(abs(self.rise) / 10)}

    @property
    def equation(self) -> str:
        """Left out where x is so far from zero that rounded numbers would give another line."""
        cost = self.study.cost
        w, b = cost.in_data_units(self.study.final.points[-1]).tolist()
        if not self.rise or cost.data.dates or np.abs(self.known).max() > 5 * np.ptp(self.known):
            return ""
        return f"f(x) ≈ {brief(w)} x {'−' if b < 0 else '+'} {brief(abs(b))}"

    def rise_amount(self, language: str) -> str:
        return columns_of(self.study.cost.data)[1].change(abs(self.rise), language)

    def window(self, home: Window) -> Window:
        """Wide enough for the prediction."""
        x, y = (
            padded([*span, value + 0.4 * (value - np.mean(span))], 0)
            for span, value in ((home.x, self.x), (home.y, self.y))
        )
        return Window(x, y)


class Stair(Figure):
    """A round step along x, and the line's rise over it."""

    def __init__(self, plot: Scatter, reading: Reading) -> None:
        super().__init__()
        self._plot, self._reading, self.across, self.up = plot, reading, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, (low, high) = self._plot, self._reading.known
        across, rise = self._reading.across, self._reading.rise
        x = low + 0.5 * (high - low - across)
        y = self._reading.predict(x)
        start, corner, end = plot.at([x, x + across, x + across], [y, y, y + rise])
        mark = pen.line([start, start + self.across() * (corner - start)], "text", 6)
        if self.across() == 1:
            side = 0, -1.2 if rise >= 0 else 1.2
            label = pen.text(f"+{brief(across)}", (start + 3 * corner) / 4, "text", LARGE, side, has_halo=True)
            pen.measures.append(Measure(label, mark, plot.units[0]))
        pen.line([corner, corner + self.up() * (end - corner)], "w", 6, bool(self.up()))
        if self.up() == 1:
            pen.text("+" * (rise > 0) + brief(rise), (2 * corner + end) / 3, "w", LARGE, (1, 0), has_halo=True)


class Prediction(Figure):
    """From x `up` to the line, and `over` to the axis."""

    def __init__(self, plot: Scatter, reading: Reading) -> None:
        super().__init__()
        self._plot, self._reading, self.up, self.over = plot, reading, Value(0.0), Value(0.0)
        self._text = "f({x}) ≈ {y}".format_map(reading.values("en"))

    def paint(self, pen: Pen) -> None:
        box, spot = self._plot.camera().box, self._plot.at(self._reading.x, self._reading.y)
        foot, end = np.array([spot[0], box.bottom]), np.array([box.left, spot[1]])
        pen.dots(foot, "text", 0.1)
        pen.broken([foot, foot + self.up() * (spot - foot)], "text", 4)
        if self.over():
            pen.broken([spot, spot + self.over() * (end - spot)], "text", 4)
            pen.ball(spot, "w")
        if self.over() == 1:
            side = 1, 1.1 if self._reading.rise >= 0 else -1.1
            pen.text(self._text, end + (0.15, 0), "text", LARGE, side, style="number", has_halo=True)


def known_range(plot: Scatter, reading: Reading, name: str) -> Guide:
    """A bar along the axis, under the examples."""

    def ends() -> list[tuple[float, float]]:
        return [(x, plot.camera().window.y[0]) for x in reading.known]

    return Guide(plot, ends, "gap", 12).named(name, (-1, 1))
