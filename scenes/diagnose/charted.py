"""The chart of the recorded losses, and the cast of a film that has nothing else to go on."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SMALL,
    Ball,
    Box,
    CurvePlot,
    Figure,
    Keys,
    Layout,
    Note,
    Plot,
    Spot,
    Window,
    in_turn,
    together,
)

from .recorded import HELD_OUT_INK, INK, Curve, cross
from .shots import Places, chart_view
from .study import Study


class Charted:
    """The recorded losses, with which every film opens."""

    def __init__(self, study: Study, places: Places, say: Phrases, title: str, box: Box) -> None:
        self.study, self.places, self.say = study, places, say
        finding, view = study.finding, chart_view(study.finding, box)
        self.title = Note(title, places.title, HEADING)
        self.chart = Plot(view, say("step"), say("cost_by_tens" if view.log else "cost"), is_whole=True)
        name = say("recorded", when="training" if finding.held_out else "")
        self.curve = Curve(self.chart, finding.curve.losses, name)
        self.curves: list[Figure] = [self.curve]
        if finding.held_out:
            where = 1 if finding.shape == "overfits" else 0.5
            name, clock = say("held_out"), self.curve.clock
            self.curves.append(Curve(self.chart, finding.held_out.losses, name, HELD_OUT_INK, clock, where))
        broke_at = finding.recording.broke_at
        self.broken = Figure() if broke_at is None else cross(self.chart, broke_at, say("not_a_number"))
        self._cursor = Curve(self.chart, finding.curve.trend, "")
        self._pointer = Spot(self.chart, lambda: (self._cursor.clock(), float(self._cursor.now)))

    def point_along(self) -> Keys:
        pointer, cursor = self._pointer, self._cursor
        return in_turn(cursor.go_to(0, 0), pointer.appear(BRISK), cursor.play(), pointer.leave(BRISK))

    def draw_the_curve(self, seconds: float = LONG) -> Keys:
        return in_turn(self.curve.play(seconds=seconds), self.broken.appear(BRISK))

    def redraw_the_curve(self) -> Keys:
        return in_turn(self.curve.go_to(0, QUICK), self.curve.play())

    def move_the_chart(self, box: Box) -> Keys:
        return self.chart.look(chart_view(self.study.finding, box))

    def verdict(self, box: Box) -> Note:
        finding = self.study.finding
        text = self.say("diagnosis", when=(self.study.steps.update.name if finding.steps else "", finding.diagnosis))
        if finding.is_from_the_curve and finding.diagnosis not in ("unclear", "not_finite"):
            text = self.say("likely", heading=text)
        return Note(text, box.at(0.5, 1) - np.array([0, 0.4]), LARGE, INK, room=box.width - 0.2)


class CurveCast(Charted):
    """For a log that gives no step to stop at."""

    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        places = Places(layout)
        super().__init__(study, places, say, title, places.body)
        finding = study.finding
        self.trend = Curve(self.chart, finding.curve.trend, "", "text")
        lowest = finding.held_out.trend.values.min() if finding.held_out else 0
        self.best = Spot(self.chart, (finding.held_out.lowest if finding.held_out else 0, lowest)).named(
            say("best_step")
        )
        self.finding = self.verdict(layout.safe)
        self.advice = Note(say("log_the_knobs"), places.title, LARGE)
        self.balls: list[Ball] = []
        if runs := study.stand_ins:
            box = places.halves[1].inset(top=0.7)
            self.valley = CurvePlot(Plot.within(box, Window((-4.2, 4.2), (-1, 16))), runs, say("cost"))
            self.balls = [Ball(self.valley, run, is_dotted=run.alpha < 0.01) for run in runs]
            self.caveat = Note(say("stand_in"), box.at(0.55, 1) + np.array([0, 0.4]), SMALL, "muted")

    def mark_the_shape(self) -> Keys:
        if self.study.finding.shape == "overfits":
            return self.best.grow()
        if self.study.finding.shape == "jitters":
            return together(self.curve.appear(to=0.6), self.curve.named.to(0), self.trend.appear(), self.trend.play())
        return self.point_along()

    def show_the_valley(self) -> Keys:
        arriving = together(self.valley.appear(), self.caveat.appear(), self.balls[0].appear())
        return in_turn(self.move_the_chart(self.places.halves[0]), arriving)

    def put_the_valley_away(self) -> Keys:
        leaving = (each.leave() for each in (self.valley, self.caveat, *self.balls))
        return in_turn(together(*leaving), self.move_the_chart(self.places.body))
