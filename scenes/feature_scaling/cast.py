"""What appears in the film, and the moves that take several figures at once."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from gdclips.narration.columns import Column
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    CostChart,
    CostLine,
    Figure,
    Follower,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    UpdateRule,
    Value,
    Window,
    in_turn,
    padded,
    size_to_fit,
    together,
)
from gdmath import Trajectory
from gdmath.models.regression import line_of
from gdmath.studies.scaling import limit_of

from .lever import Examples, Floor, Lever, Line
from .props import Columns, Gauge, Profile, Slope
from .shots import Places, Shots
from .study import RAW, THOUSANDS, Ruler, Study

CAREFUL = 8
"""Steps that are played slowly enough to count."""


class Cast(ABC):
    """The header, which any table has."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, first: Trajectory) -> None:
        self.study, self.say, self.places = study, say, Places(layout)
        self.playing, self.first_limit = Value(first), limit_of(line_of(first.objective))
        self.gauge = Gauge(self.places.gauge, self.playing, self.first_limit, say)
        self.rule = UpdateRule(self.places.words, self.gauge, say)
        self.rule.counted = Value(0.0)
        self.followers: list[Follower] = [self.gauge, self.rule]
        box = self.places.words
        self.title = Note(title, self.places.safe.at(0.5, 0.92), HEADING)
        self.question = Note(say("ask"), self.places.safe.at(0.5, 0.9), LARGE)
        self.moral = Note(say("moral"), box.at(0, 0.76), LARGE, side=(1, 0), room=box.width - 0.2)
        self.formula = Figure(lambda pen: pen.math("x <- (x - mu) / sigma", box.at(0, 0.5), 66, 1))
        self.average, self.spread = (
            Note(say(key), (box.left + 3.5, box.at(0, up)[1]), BODY, side=(1, 0))
            for key, up in (("mu", 0.76), ("sigma", 0.24))
        )

    @abstractmethod
    def frame(self, run: Trajectory, seconds: float = SLOW) -> Keys:
        """The camera makes room for a run."""

    def glance_at(self, figure: Figure) -> Keys:
        """It dims and returns, to draw the eye."""
        return in_turn(figure.appear(BRISK, to=0.3), figure.appear(QUICK))

    def rewind(self, run: Trajectory) -> Keys:
        return together(self.playing.jump(run), self.gauge.clock.jump(0))

    def restart(self, run: Trajectory) -> Keys:
        return in_turn(self.gauge.present.to(0, BRISK), self.rewind(run), self.gauge.present.to(1, BRISK))

    def show_the_track(self) -> Keys:
        span = self.gauge.span(self.first_limit, self.study.limit, self.playing().alpha, seconds=0)
        return together(span, self.gauge.tracked.to(1))

    def choose(self, run: Trajectory) -> Keys:
        """α gets there first, and then the track closes in on it."""
        span = self.gauge.span(self.study.limit, *(each.alpha for each in self.study.raw), seconds=CALM)
        return in_turn(together(self.restart(run), self.gauge.alpha.to(run.alpha, CALM), self.frame(run, CALM)), span)

    def raise_the_limit(self) -> Keys:
        limit = limit_of(line_of(self.study.scaled.objective))
        span = self.gauge.span(
            limit, self.study.limit, self.study.raw[-1].alpha, self.study.scaled.alpha, seconds=QUICK
        )
        return in_turn(span, self.gauge.limit.to(limit, SLOW))

    def begin(self, run: Trajectory, seconds: float = LONG) -> Keys:
        return self.gauge.step_to(min(self.study.played(run), CAREFUL), seconds)

    def hurry(self, run: Trajectory, seconds: float = LONG) -> Keys:
        last = self.study.played(run)
        return Replay(run, *self.followers, first=min(last, CAREFUL), last=last, seconds=seconds)

    def play(self, run: Trajectory, seconds: float) -> Keys:
        if self.study.played(run) <= CAREFUL:
            return self.begin(run, seconds)
        return in_turn(self.begin(run, seconds / 2), self.hurry(run, seconds / 2))


class OneColumn(Cast):
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_short: bool = False) -> None:
        has_prelude = study.is_of_houses and not is_short
        super().__init__(study, layout, say, title, study.in_thousands if has_prelude else study.raw[0])
        self.shots = shots = Shots(study, self.places)
        self.examples = Examples(
            shots.examples(shots.near, not is_short), study, THOUSANDS if has_prelude else RAW, say
        )
        self.ruler = self.examples.ruler
        self.floor = Floor(shots.bottom(shots.near), study, self.ruler)
        self.lever = Lever(self.examples, self.floor, study, say)
        self.line, self.ball = Line(self.examples, self.gauge), Ball(self.floor, self.gauge)
        self.followers += [self.ball, self.line] if self.places.has_examples else [self.ball]
        self.slopes = {knob: Slope(self.ball, study.raw[0], knob, say) for knob in "wb"}
        self.goal = Spot(self.floor, lambda: self.floor.bowl().bottom).named(say("best"), (1, -1))
        self.to_go = Guide(
            self.floor, lambda: [self.ball.point, self.floor.bowl().bottom], study.numbers["gentle"], 7, True
        )
        self.profile = Profile(self.floor, self.ball, say)
        self.pivot_name = Spot(self.examples, (0, study.cost.only_minimum()[1]), "text").named(say("pivot"), (1, -0.8))
        self.downhill = Figure(self._paint_downhill)
        self.effects, self.knobs = Figure(self._paint_effects), Figure(self._paint_knobs)

    def _paint_downhill(self, pen: Pen) -> None:
        bowl = self.floor.bowl()
        points = bowl.ring(2 * self.shots.change_in(self.shots.near))[10::20]
        tips = points - 0.25 * self.downhill.shown() * bowl.gradient(points)
        pen.arrow(self.floor.locate(points), self.floor.locate(tips), "slope", 0.08)

    def _paint_effects(self, pen: Pen) -> None:
        box, texts = self.places.words, {knob: self.lever.effect(knob) for knob in "bw"}
        size = max(size_to_fit(texts.values(), BODY + 4, box.width - 0.2), 26)
        for (knob, text), up in zip(texts.items(), (0.76, 0.28), strict=True):
            pen.text(text, box.at(0, up), knob, size, (1, 0))

    def _paint_knobs(self, pen: Pen) -> None:
        """The best line's, on standardised numbers and on those that the ruler now shows."""
        box, now = self.places.words, self.ruler()
        for ruler, up in [(self.study.standard, 0.76)] + [(now, 0.28)] * (now != self.study.standard):
            w, b = map(brief, self.study.bowl(ruler).bottom)
            text, name, y = f"w = {w},  b = {b}", self.examples.name_of(ruler), box.at(0, up)[1]
            pen.text(text, (0.1, y), "text", size_to_fit([text], LARGE, 6, "number"), (1, 0), style="number")
            pen.text(name, (-0.3, y), "muted", size_to_fit([name], BODY, 5.8, "plain"), (-1, 0), ruler.clarity, "plain")

    def frame(self, run: Trajectory, seconds: float = SLOW) -> Keys:
        return self.floor.look(self.shots.wall(run), seconds)

    def look_at(self, window: Window, is_alone: bool = False, is_tall: bool = False, seconds: float = CALM) -> Keys:
        return self.examples.look(self.shots.examples(window, is_alone, is_tall), seconds)

    def bring_the_map(self, window: Window) -> Keys:
        floor = together(self.floor.look(self.shots.bottom(window), 0), self.floor.appear(STEADY).after(0.7 * STEADY))
        return together(self.look_at(window, seconds=STEADY), floor)

    def explode(self) -> Keys:
        """The step starts very slowly, or it would be over between two frames."""
        return in_turn(self.gauge.step_to(0.002, SLOW), self.gauge.step_to(1, STEADY))

    def change(self, knob: str, window: Window, share: float = 1, seconds: float = CALM) -> Keys:
        return (self.lever.w if knob == "w" else self.lever.b).to(share * self.shots.change_in(window), seconds)

    def let_go(self, seconds: float = QUICK) -> Keys:
        return together(self.lever.w.to(0, seconds), self.lever.b.to(0, seconds))

    def go_to_the_start(self) -> Keys:
        views = self.frame(self.study.raw[0], LONG), self.look_at(self.shots.near)
        return together(self.ball.appear(), self.line.appear(), self.line.pivoted.jump(1), *views)

    def measure_with(self, ruler: Ruler, window: Window, seconds: float, is_tall: bool = True) -> Keys:
        """The map stays on the bottom, at the scale of that window on the examples."""
        views = self.look_at(window, False, is_tall, seconds), self.floor.look(self.shots.bottom(window), seconds)
        x = self.study.mean + self.study.spread if ruler == self.study.standard else self.study.arm
        return together(self.ruler.to(ruler, seconds), self.lever.x.to(x, seconds), *views)

    def tilt(self, way: int, seconds: float = CALM) -> Keys:
        """By as much as shows well, once the numbers have been divided by their spread."""
        return self.change("w", self.shots.far, 1.8 * way * self.study.spread / self.study.mean, seconds)

    def set_off(self, run: Trajectory, ruler: Ruler) -> Keys:
        """From the start, with the whole way in view."""
        back = together(self.rewind(run), self.let_go())
        coming = together(*(each.appear() for each in self.followers))
        return together(back, self.floor.look(self.shots.whole_way(ruler), STEADY), coming.after(0.7 * STEADY))


class SeveralColumns(Cast):
    """There is no map to draw, so a chart of the cost stands in for it."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_short: bool = False) -> None:
        super().__init__(study, layout, say, title, study.raw[0])
        self.columns = Columns((self.places.beside if is_short else self.places.alone).inset(bottom=0.55), study, say)
        self._box = self.places.within(self.places.under_the_gauge).inset(left=-1, bottom=-0.55)
        window = self._window(study.raw[0])
        self.chart = CostChart(self._box, window.x, window.y, say)
        self.curve = CostLine(self.chart, self.gauge)
        self.followers.append(self.curve)
        names = [*(Column.of(header).name for header in study.data.x_names), say("height")]
        self.longest, self.shortest = (names[pick(study.leverages)] for pick in (np.argmax, np.argmin))

    def bring_the_chart(self) -> Keys:
        box = self.places.beside.inset(bottom=0.55)
        return in_turn(self.columns.look(replace(self.columns.camera.initial, box=box, area=box)), self.chart.appear())

    def _window(self, run: Trajectory) -> Window:
        last = self.study.played(run)
        return Window((0, 1.7 * max(last, 1)), padded([0, *run.costs[: last + 1]], 0, 0.2))

    def frame(self, run: Trajectory, seconds: float = SLOW) -> Keys:
        return self.chart.look(self.chart.within(self._box, self._window(run)), 0).after(BRISK)
