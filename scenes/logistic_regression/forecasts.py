"""The examples under an axis of chance, and the forecasts that bet on them."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, CALM, LARGE, Figure, Follower, Keys, Measure, Pen, Plot, Value, Viewport, ease, inside
from gdmath.models.losses import sigmoid
from gdmath.objective import Array

from .study import Study


def percent(chance: float, say: Phrases) -> str:
    whole = round(100 * chance)
    return say("share", when={0: "under", 100: "over"}.get(whole, ""), value=str(whole))


class Examples(Plot):
    """Discs are labelled 1, and rings 0. `kept` is the strength of those that the run gets wrong."""

    def __init__(self, view: Viewport, names: tuple[str, str], study: Study, is_a_plane: bool = False) -> None:
        data = study.data
        super().__init__(view, *names, is_whole=bool(data.builtin), has_y_numbers=is_a_plane)
        self.study, self.kept, self.parted = study, Value(1.0), Value((1.0, 1.0))
        """How far each label's examples have come from the middle."""
        self.examples = data.x if is_a_plane else np.c_[study.across, data.y]
        self.name_style = "words" if data.builtin else "plain"
        self.is_dated = 0 in data.dates and (is_a_plane or study.columns == 1)
        self.radius = 0.11 * min((20 / len(study.drawn)) ** 0.3, 1)

    def groups(self, rows: np.ndarray) -> list[tuple[np.ndarray, float]]:
        """These rows, as far as they are in view, by how strongly they are drawn."""
        rows = rows[inside(self.locate(self.examples[rows]), self.camera().area)]
        wrong = self.study.mistakes[rows]
        return [(rows[~wrong], 1), (rows[wrong], self.kept())]

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        for rows, strength in self.groups(self.study.drawn):
            places, is_one = self.locate(self.examples[rows]), self.study.data.y[rows] == 1
            places[:, 1] += (1 - np.take(self.parted(), 1 * is_one)) * (self.at(0, 0.5)[1] - places[:, 1])
            pen.dots(places, "text", self.radius, strength)
            pen.dots(places[~is_one], "background", 0.68 * self.radius, strength, "text")

    def ringed(self, rows: np.ndarray | list[int], ink: str) -> Figure:
        points = self.examples[np.intersect1d(rows, self.study.drawn)]
        return Figure(lambda pen: pen.ring(self.locate(points), ink, 2 * self.radius, 45 * self.radius))

    def paint_chances(self, pen: Pen) -> None:
        box = self.camera().box
        for chance in 0, 0.5, 1:
            y = self.at(0, chance)[1]
            pen.line([(box.left, y), (box.right, y)], "muted", 1.5, 0.35, "ground")
            pen.text(f"{chance:.0%}", (box.left, y), "muted", side=(-1, 0), is_scenery=True)


class Forecast(Figure):
    """A curve of chances. Each bar runs from the far edge to it, and each miss from there on to the example."""

    def __init__(self, plot: Examples, ink: str, name: str) -> None:
        super().__init__()
        self.plot, self.study, self.ink, self.name = plot, plot.study, ink, name
        self.grown, self.bent, self.bars, self.misses = Value(1.0), Value(1.0), Value(0.0), Value(0.0)
        self.pulls = Value((0.0, 0.0))
        """How far the arrows have grown, downward and upward."""
        self.aside = Value(0.0)
        """In widths of a bar, to make room for a rival's."""
        self.dimmed, self.counted, self.upset = Value(0.0), Value(0.0), Value(0.0)
        """Counted bars are not dimmed, until `upset` lights the bad bets instead."""

    def scores_at(self, across: Array) -> Array:
        raise NotImplementedError

    def scores(self) -> Array:
        return self.scores_at(self.study.across)

    def paint_curve(self, pen: Pen) -> None:
        left, right = self.plot.camera().seen.x
        across = np.linspace(left, left + self.grown() * (right - left), 400)
        scores = self.scores_at(across)
        # Unbent, it is the sigmoid's tangent at a half.
        heights = self.bent() * sigmoid(scores) + (1 - self.bent()) * (0.5 + scores / 4)
        pen.segments(self.plot.trace(across, heights), self.ink, 7)

    def paint(self, pen: Pen) -> None:
        study, rows, chances = self.study, self.study.drawn, sigmoid(self.scores())
        width = min(0.17, 0.27 * self.plot.camera().box.width / len(rows))
        ranks = study.order.argsort()[rows]
        good, lit = ranks < min(self.counted(), study.easy), 1 - self.dimmed()
        bad = ranks >= study.easy
        for some, light in (rows[good], 1 - self.upset()), (rows[~good & ~bad], lit), (rows[bad], lit + self.upset()):
            x, y, shift = study.across[some], study.data.y[some], (self.aside() * width, 0)
            foot, tip = self.plot.at(x, 1 - y) + shift, self.plot.at(x, chances[some]) + shift
            head, half = foot + self.bars() * (tip - foot), (width / 2, 0)
            corners = np.stack([foot - half, foot + half, head + half, head - half], axis=1)
            pen.fill(corners, self.ink, (0.27 + 0.65 * light) * min(9 * self.bars(), 1), "ground")
        for some, strength in self.plot.groups(rows):
            tips, dots = self.plot.at(study.across[some], chances[some]), self.plot.locate(self.plot.examples[some])
            pen.segments(np.stack([tips, dots], axis=1), "gap", 25 * width, strength * self.misses())
            way, grown = dots - tips, np.take(self.pulls(), study.data.y[some].astype(int))[:, None]
            heads = tips + grown * (way - way.clip(-self.plot.radius, self.plot.radius))
            pen.arrow(tips, heads, "gap", 0.4 * width, strength * min(9 * max(self.pulls()), 1))
        self.paint_curve(pen)


class Rival(Forecast):
    """It is set by hand: `line` is the tilt of its scores, and its score at the cut."""

    def __init__(self, plot: Examples, ink: str, name: str, tilt: float) -> None:
        super().__init__(plot, ink, name)
        self.line = Value((tilt, 0.0))

    def scores_at(self, across: Array) -> Array:
        tilt, height = self.line()
        return tilt * (across - self.study.cut) + height

    def pulled(self, knob: str) -> Keys:
        """A long step of one knob, the way that the misses pull it."""
        (tilt, height), arms = self.line(), self.study.across - self.study.cut
        misses = sigmoid(self.scores()) - self.study.data.y
        if knob == "b":
            return self.line.to((tilt, float(height - 4 * misses.mean())), CALM)
        return self.line.to((float(tilt - 3.5 * (misses @ arms) / (arms @ arms or 1)), height), CALM)


class Fit(Forecast):
    """It follows descent. With several columns its chances need not lie on one curve, so each is a dot."""

    def __init__(self, plot: Examples, name: str, descent: Follower) -> None:
        super().__init__(plot, "w", name)
        self._descent, self.ghosts = descent, Value(0.0)

    def scores_at(self, across: Array) -> Array:
        return self.study.cost.scores(self._descent.point, across[:, None])

    def scores(self) -> Array:
        return self.study.cost.scores(self._descent.point, self.study.data.x)

    def paint_curve(self, pen: Pen) -> None:
        plot, study = self.plot, self.study
        if study.columns > 1:
            for rows, strength in plot.groups(study.drawn):
                pen.dots(plot.at(study.across[rows], sigmoid(self.scores()[rows])), "w", 0.8 * plot.radius, strength)
            return
        super().paint_curve(pen)
        across = np.linspace(*plot.camera().seen.x, 200)
        for step in (each for each in (0, 100, 1000) if self.ghosts() and each <= self._descent.steps_done):
            chances = study.cost.predict(self._descent.run.points[step], across[:, None])
            pen.segments(plot.trace(across, chances), "w", 3, 0.35 * self.ghosts(), "ground")


class Bet(Figure):
    """One example's bar, with its size. In a close-up, its miss is measured too."""

    def __init__(self, forecast: Forecast, row: int, say: Phrases, is_close: bool = False) -> None:
        super().__init__()
        self._forecast, self._row, self._say, self._is_close = forecast, row, say, is_close
        self.grown, self.named = Value(float(is_close)), Value(1.0)

    def paint(self, pen: Pen) -> None:
        plot, ink = self._forecast.plot, self._forecast.ink
        (x, y), chance = plot.examples[self._row], float(sigmoid(self._forecast.scores()[self._row]))
        foot, tip, dot = plot.at(x, [1 - y, chance, y])
        pen.rectangle(foot - (0.085, 0), foot + self.grown() * (tip - foot) + (0.085, 0), ink, 0.9)
        if self._is_close:
            mark, text = pen.line([tip, dot], "gap", 7), self._say("its_miss", size=f"{chance:.2f}")
            label = pen.text(text, (tip + dot) / 2, "gap", BODY, (1.05 * plot.study.way, 0))
            pen.measures.append(Measure(label, mark, plot.units[1], axis=1))
            pen.text(self._say("its_bar", size=f"{1 - chance:.2f}"), foot + (0.1, 0.05), ink, BODY, (1, 1))
            return
        side, size = (-1.2 if x > plot.camera().window.centre[0] else 1.2, 0), percent(abs(1 - y - chance), self._say)
        pen.dots(tip, ink, 0.12)
        pen.text(size, (foot + tip) / 2, ink, LARGE, side, ease(5 * self.grown() - 4) * self.named())


def paint_scores(pen: Pen, line: Rival, name: str) -> None:
    """A ruler of scores, which is squashed with the line."""
    box, scores = line.plot.camera().box, np.linspace(-3, 3, 7)
    heights = line.bent() * sigmoid(scores) + (1 - line.bent()) * (0.5 + scores / 4)
    places = line.plot.at(0, heights)[:, 1]
    pen.dashes([[(box.left, y), (box.right, y)] for y in places], "w", 0.45)
    for score, y in zip(scores, places, strict=True):
        strength = 1 - ease(3 * line.bent() - 1.5) * (abs(score) == 3)
        pen.text(brief(score), (box.right + 0.65, y), "w", side=(-1, 0), opacity=strength)
    pen.text(name, (box.right + 0.45, box.top - 0.14), "w")
