"""What appears in the film, and the moves that take several figures at once."""

from dataclasses import replace

import numpy as np

from gdclips.narration.columns import Column
from gdclips.narration.numbers import brief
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
    Lecture,
    Note,
    Pen,
    Replay,
    Spot,
    SurfaceView,
    UpdateRule,
    Value,
    Window,
    in_turn,
    padded,
    together,
)
from gdmath import Trajectory
from gdmath.models.regression import line_of
from gdmath.studies.scaling import limit_of

from .lever import Examples, Floor, Lever, Line
from .props import Columns, Gauge, Hopper, Rows, Side, Slope
from .shots import Shots
from .study import RAW, THOUSANDS, Ruler, Study


class Header:
    """What any table has."""

    def __init__(self, lecture: Lecture, study: Study, first: Trajectory) -> None:
        self.study, self.say, self.shots = study, lecture.label, Shots(study, lecture.layout)
        self.playing, box = Value(first), self.shots.words
        self.gauge = Gauge(self.shots.gauge, self.playing, self.limit, self.say)
        self.rule = UpdateRule(box, self.gauge, self.say)
        self.rule.counted = Value(0.0)
        self.followers: list[Follower] = [self.gauge, self.rule]
        self.title = Note(lecture.title.text, self.shots.safe.at(0.5, 0.92), HEADING)
        self.moral = Note(self.say("moral"), box.at(0, 0.76), LARGE, side=(1, 0), room=box.width - 0.2)
        self.formula = Figure(lambda pen: pen.math("x <- (x - mu) / sigma", box.at(0, 0.5), 66, 1))
        self.average = Rows(box.inset(left=3.1), lambda: [self.say("mu")], BODY)
        self.spread = Rows(box.inset(left=3.1), lambda: ["", self.say("sigma")], BODY)

    def limit(self) -> float:
        return limit_of(line_of(self.playing().objective))

    def restart(self, run: Trajectory, seconds: float = BRISK) -> Keys:
        back = together(self.playing.jump(run), self.gauge.clock.jump(0))
        return in_turn(self.gauge.present.to(0, seconds), back, self.gauge.present.to(1, seconds))

    def join_in(self) -> Keys:
        return together(*(each.appear() for each in self.followers))

    def play(self, run: Trajectory, seconds: float = LONG + STEADY, first: int = 0) -> Keys:
        return Replay(run, self.gauge, first=first, last=self.study.played(run), seconds=seconds)


class OneColumn(Header):
    def __init__(self, lecture: Lecture, study: Study, is_short: bool = False) -> None:
        has_prelude = study.is_of_houses and not is_short
        super().__init__(lecture, study, study.descent_in(THOUSANDS) if has_prelude else study.raw[0])
        shots, say, bottom = self.shots, self.say, study.cost.only_minimum()
        self._is_short, self.ruler = is_short, Value(THOUSANDS if has_prelude else RAW)
        self.examples = Examples(shots.examples(shots.near, not is_short), study, self.ruler, say)
        self.floor = Floor(shots.bottom(shots.near), study, self.ruler)
        self.side = Side(shots.side(np.outer([0, 3], study.across), self.ruler().unit), self.gauge, self.ruler, say)
        self.scenery: list[Figure] = [self.floor, *[self.examples] * shots.has_examples]
        self.lever = Lever(self.examples, self.floor, study, say)
        self.line = Line(self.examples, self.gauge)
        self.ball, self.hopper = Ball(self.floor, self.gauge), Hopper(self.side, self.gauge)
        side_view: list[Figure] = [self.side, self.hopper]
        self.raw_view = side_view if study.is_seen_from_the_side else [self.floor, self.ball]
        self.followers += [self.ball, *[self.line] * shots.has_examples]
        self.slopes = {knob: Slope(self.ball, study.raw[0], knob, say) for knob in "wb"}
        self.goal = Spot(self.floor, lambda: self.floor.bowl().bottom).named(say("best"), (1, -1))
        self.to_go = Guide(self.floor, lambda: [self.ball.point, bottom], study.numbers["gentle"], 7, True)
        self.pivot_name = Spot(self.examples, (0, bottom[1])).named(say("pivot"), (1, -0.8))
        self.downhill = Figure(self._paint_downhill)
        self.question = Note(say("ask"), shots.safe.at(0.5, 0.9), LARGE)
        self.model = Figure(lambda pen: pen.math("f(x) = [w: w] x + [b: b]", shots.gauge.at(0.5, 0.55), 66))
        self.effects = Rows(shots.words, lambda: [self.lever.effect(knob) for knob in "bw"], BODY + 4)
        self.unit = Rows(shots.words, lambda: [say("unit", unit=brief(self.ruler().unit, 2))])
        self.lag = Rows(shots.gauge, lambda: ["", self._lag()], BODY + 4)
        self.tally = Rows(shots.words, self._tally)
        self.knobs = Rows(shots.safe.inset(left=1), lambda: [self._knobs(study.standard), self._knobs(self.ruler())])

    def limit(self) -> float:
        """Of the units that are on show."""
        return limit_of(self.study.cost_in(self.ruler()))

    def _paint_downhill(self, pen: Pen) -> None:
        bowl = self.floor.bowl()
        points = bowl.ring(2 * self.shots.change_in(self.shots.near))[10::20]
        tips = points - 0.25 * self.downhill.shown() * bowl.gradient(points)
        pen.arrow(self.floor.locate(points), self.floor.locate(tips), "slope", 0.08)

    def _lag(self) -> str:
        knob = self.study.numbers["gentle"]
        now, best = (point["wb".index(knob)] for point in (self.gauge.point, self.floor.bowl().bottom))
        return self.say("lag", knob=knob, now=brief(now, 2), best=brief(best))

    def _tally(self) -> list[str]:
        """The steps that the raw run needs, and then the standardised one."""
        runs = {"raw": self.study.raw[-1]} | ({"standard": self.study.scaled} if self.ruler() != RAW else {})
        return [self.say("tally", run, name) for name, run in runs.items()]

    def _knobs(self, ruler: Ruler) -> str:
        w, b = map(brief, self.study.bowl(ruler).bottom)
        return f"w = {w},  b = {b}   " + (self.say("units", when=ruler.name) if ruler.clarity == 1 else "")

    def frame(self, run: Trajectory, seconds: float = CALM) -> Keys:
        """The camera makes room for a raw run, and for the walls across the valley from its start."""
        points = np.vstack([run.points[: self.study.played(run) + 1], 2 * self.study.across])
        if self.side.shown():
            return self.side.look(self.shots.side(points), seconds)
        points = np.vstack([points, np.outer([-1, 3], self.study.across)])
        return self.floor.look(self.shots.holding(points, RAW, 1.1, is_wide=not self._is_short), seconds)

    def look_at(self, window: Window, is_alone: bool = False, is_tall: bool = False, seconds: float = CALM) -> Keys:
        return self.examples.look(self.shots.examples(window, is_alone, is_tall), seconds)

    def bring_the_map(self, window: Window, view: SurfaceView) -> Keys:
        floor = together(self.floor.look(view, 0), self.floor.appear(STEADY).after(0.7 * STEADY))
        return together(self.look_at(window, seconds=STEADY), floor)

    def show_the_pivots(self) -> Keys:
        """The run's, and a faint one for the best line."""
        view = self.look_at(self.shots.near, is_alone=True, seconds=0)
        return together(view, self.gauge.limited.to(0, BRISK), self.lever.appear(to=0.4).after(BRISK))

    def change(self, knob: str, window: Window, share: float = 1, seconds: float = CALM) -> Keys:
        return (self.lever.w if knob == "w" else self.lever.b).to(share * self.shots.change_in(window), seconds)

    def let_go(self) -> Keys:
        return together(self.lever.w.to(0, QUICK), self.lever.b.to(0, QUICK), self.lever.ringed.to(0, QUICK))

    def rescale(self, ruler: Ruler, seconds: float, window: Window | None = None, is_tall: bool = False) -> Keys:
        """The map stays on the bottom, at the scale of that window on the examples."""
        window = window or self.shots.near
        views = self.look_at(window, False, is_tall, seconds), self.floor.look(self.shots.bottom(window), seconds)
        x = self.study.mean + self.study.spread if ruler == self.study.standard else self.study.arm
        return together(self.ruler.to(ruler, seconds), self.lever.x.to(x, seconds), *views)

    def tilt(self, way: int) -> Keys:
        """By as much as shows well, once the numbers have been divided by their spread."""
        return self.change("w", self.shots.far, 1.8 * way * self.study.spread / self.study.mean, SLOW)

    def set_off(self) -> Keys:
        """On standardised numbers, with the whole way in view."""
        view = self.floor.look(self.shots.whole_way(self.study.standard), STEADY)
        return together(self.restart(self.study.scaled, 0), view, self.join_in().after(0.7 * STEADY))


class SeveralColumns(Header):
    """There is no map to draw, so a chart of the cost stands in for it."""

    def __init__(self, lecture: Lecture, study: Study, is_short: bool = False) -> None:
        super().__init__(lecture, study, study.raw[0])
        shots, window = self.shots, self._window(study.raw[0])
        self.columns = Columns((shots.beside if is_short else shots.alone).inset(bottom=0.55), study, self.say)
        self._box = shots.within(shots.under_the_gauge).inset(left=-1, bottom=-0.55)
        self.chart = CostChart(self._box, window.x, window.y, self.say)
        self.curve = CostLine(self.chart, self.gauge)
        self.scenery: list[Figure] = [self.chart, self.curve, *[self.columns] * shots.has_examples]
        self.raw_view = self.scenery
        names = [*(Column.of(header).name for header in study.data.x_names), self.say("height")]
        self.longest, self.shortest = (names[pick(study.leverages)] for pick in (np.argmax, np.argmin))

    def bring_the_chart(self) -> Keys:
        box = self.shots.beside.inset(bottom=0.55)
        return in_turn(self.columns.look(replace(self.columns.camera.initial, box=box, area=box)), self.chart.appear())

    def _window(self, run: Trajectory) -> Window:
        last = self.study.played(run)
        return Window((0, 1.7 * max(last, 1)), padded([0, *run.costs[: last + 1]], 0, 0.2))

    def frame(self, run: Trajectory, seconds: float = CALM) -> Keys:
        return self.chart.look(self.chart.within(self._box, self._window(run)), 0).after(BRISK)

    def rescale(self, ruler: Ruler, seconds: float) -> Keys:
        is_divided, is_centred = ruler != RAW, ruler == self.study.standard
        return together(self.columns.divided.to(is_divided, seconds), self.columns.centred.to(is_centred, seconds))

    def set_off(self) -> Keys:
        return together(self.restart(self.study.scaled), self.frame(self.study.scaled), self.join_in().after(QUICK))


Cast = OneColumn | SeveralColumns
