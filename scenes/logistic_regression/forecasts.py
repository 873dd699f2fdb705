"""The examples under an axis of chance, and the forecasts that bet on them."""

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import CALM, LARGE, Figure, Follower, Keys, Pen, Plot, Value, Viewport, ease, inside
from gdmath.models.losses import sigmoid
from gdmath.objective import Array

from .study import Study


def percent(chance: float, say: Phrases, is_fine: bool = False) -> str:
    if is_fine and 1e-4 < chance < 0.1:
        return say("share", value=brief(100 * chance, 2))
    whole = round(100 * chance)
    return say("share", when={0: "under", 100: "over"}.get(whole, ""), value=str(whole))


def strip(start: Array, end: Array, width: float) -> Array:
    """The corners of a bar that may lie at any angle."""
    way = end - start
    half = way[..., ::-1] * (-1, 1) * width / 2 / np.linalg.norm(way, axis=-1, keepdims=True).clip(1e-9)
    return np.stack([start - half, start + half, end + half, end - half], axis=-2)


class Examples(Plot):
    """Discs are labelled 1, and rings 0. `kept` is the strength of those that the run gets wrong."""

    def __init__(self, view: Viewport, names: tuple[str, str], study: Study, is_a_plane: bool = False) -> None:
        data = study.data
        super().__init__(view, *names, is_whole=bool(data.builtin), has_y_numbers=is_a_plane)
        self.study, self.kept, self.parted = study, Value(1.0), Value((1.0, 1.0))
        """How far each label's examples have come from the middle."""
        self.crowd = Value(1.0)
        self.examples = data.x if is_a_plane else np.c_[study.across, data.y]
        self.name_style = "words" if data.builtin else "plain"
        self.is_dated = 0 in data.dates and (is_a_plane or study.columns == 1)
        self.radius = 0.11 * min((20 / len(study.drawn)) ** 0.3, 1)

    def groups(self, rows: np.ndarray) -> list[tuple[np.ndarray, float]]:
        """These rows, as far as they are in view, by how strongly they are drawn."""
        rows = rows[inside(self.locate(self.examples[rows]), self.camera().area)]
        wrong = self.study.mistakes[rows]
        return [(rows[~wrong], self.crowd()), (rows[wrong], self.crowd() * self.kept())]

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        for rows, strength in self.groups(self.study.drawn):
            self.paint_examples(pen, rows, strength)

    def paint_examples(self, pen: Pen, rows: np.ndarray | list[int], strength: float) -> None:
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
            strength = ease(1.25 * self.units[1] - 2) if chance == 0.5 else 1
            pen.line([(box.left, y), (box.right, y)], "muted", 1.5, 0.35 * strength, "ground")
            pen.text(f"{chance:.0%}", (box.left, y), "muted", side=(-1, 0), opacity=strength, is_scenery=True)


class Forecast(Figure):
    """A curve of chances. Each bar runs from the far edge to it, and each pull from there on to the example."""

    def __init__(self, plot: Examples, ink: str, name: str) -> None:
        super().__init__()
        self.plot, self.study, self.ink, self.name = plot, plot.study, ink, name
        self.grown, self.bent, self.bars = Value(1.0), Value(1.0), Value(0.0)
        self.pulls = Value((0.0, 0.0))
        """How far the arrows have grown, downward and upward."""
        self.counted = Value(0.0)
        """How many of its bets have been settled. Their bars have left the plot."""

    def scores_at(self, across: Array) -> Array:
        raise NotImplementedError

    def scores(self) -> Array:
        return self.scores_at(self.study.across)

    def heights(self, scores: Array) -> Array:
        return self.bent() * sigmoid(scores) + (1 - self.bent()) * scores

    def paint_curve(self, pen: Pen) -> None:
        left, right = self.plot.camera().seen.x
        across = np.linspace(left, left + self.grown() * (right - left), 400)
        pen.segments(self.plot.trace(across, self.heights(self.scores_at(across))), self.ink, 7)

    def paint(self, pen: Pen) -> None:
        study, plot, rows, scores = self.study, self.plot, self.study.drawn, self.scores()
        width = min(0.17, 0.27 * plot.camera().box.width / len(rows))
        left = rows[study.order.argsort()[rows] >= self.counted()]
        feet = plot.at(study.across[left], 1 - study.data.y[left])
        tips = plot.at(study.across[left], sigmoid(scores[left]))
        pen.fill(strip(feet, feet + self.bars() * (tips - feet), width), self.ink, min(9 * self.bars(), 0.9), "ground")
        for group, strength in plot.groups(rows):
            for some, ink in (group[~study.surprises[group]], "gap"), (group[study.surprises[group]], "trouble"):
                tails = plot.at(study.across[some], sigmoid(scores[some]))
                way = plot.locate(plot.examples[some]) - tails
                grown = np.take(self.pulls(), study.data.y[some].astype(int))[:, None]
                heads = tails + grown * (way - way.clip(-plot.radius, plot.radius))
                pen.arrow(tails, heads, ink, 0.4 * width, strength * min(9 * max(self.pulls()), 1))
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
        (tilt, height), arms = self.line(), self.study.across - self.study.pivot
        misses = sigmoid(self.scores()) - self.study.data.y
        if knob == "b":
            return self.line.to((tilt, float(height - 4 * misses.mean())), CALM)
        turn = float(-5 * (misses @ arms) / (arms @ arms or 1))
        return self.line.to((tilt + turn, height + turn * (self.study.cut - self.study.pivot)), CALM)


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
    """One example's bar, with its size. An arrow points out one that is too short to see."""

    def __init__(self, forecast: Forecast, row: int, say: Phrases) -> None:
        super().__init__()
        self._forecast, self._row, self._say, self.grown = forecast, row, say, Value(0.0)

    def paint(self, pen: Pen) -> None:
        plot, ink = self._forecast.plot, self._forecast.ink
        (x, y), chance = plot.examples[self._row], float(sigmoid(self._forecast.scores()[self._row]))
        foot, tip, middle = plot.at(x, [1 - y, chance, 0.5])
        bet, named = abs(1 - y - chance), ease(5 * self.grown() - 4)
        size = percent(bet, self._say, is_fine=True)
        pen.fill(strip(foot, foot + self.grown() * (tip - foot), 0.17), ink, 0.9)
        if bet < 0.1:
            pen.arrow(middle, middle + 0.85 * self.grown() * (tip - middle), ink)
            pen.text(size, middle, ink, LARGE, (0, 2 * y - 1), named)
        else:
            pen.dots(tip, ink, 0.12)
            pen.text(size, (foot + tip) / 2, ink, LARGE, (-1.2 if middle[0] > 0 else 1.2, 0), named)


def paint_scores(pen: Pen, line: Rival, name: str) -> None:
    """A ruler of scores, which is squashed with the line. Numbers give way where they crowd."""
    box, scores = line.plot.camera().box, np.linspace(-3, 3, 7)
    places, inward = (line.plot.at(0, line.heights(each))[:, 1] for each in (scores, scores - np.sign(scores)))
    pen.dashes([[(box.left, y), (box.right, y)] for y in places], "w", 0.45)
    for score, y, room in zip(scores, places, np.abs(places - inward), strict=True):
        pen.text(brief(score), (box.right + 0.65, y), "w", side=(-1, 0), opacity=ease(9 * room - 3.5) if score else 1)
    pen.text(name, (box.right + 0.45, box.top - 0.14), "w")
