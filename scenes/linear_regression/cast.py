"""What appears in the film, where it stands, and the moves that take several figures at once."""

from dataclasses import replace
from functools import partial

import numpy as np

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
    Box,
    Figure,
    FittedLine,
    Guide,
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Value,
    Window,
    in_turn,
    padded,
    together,
)
from gdclips.stage.values import evenly
from gdmath import Trajectory
from gdmath.objective import Array

from .bowl import Bowl, Slice, Steepest, String, Tries, Trough, paint_floor, paint_post, paint_slope
from .props import Counter, Examples, Pair, Rule, Squares, paint_fast_forward
from .study import Study

_BY_HAND = 14
"""Lines that are tried one at a time."""
_HIGHEST_DRAWN = 1e100


def _places(layout: Layout) -> tuple[Box, Box, Box]:
    """Of the rule, the examples and the bowl, when all three are in view."""
    safe = layout.safe
    if layout.aspect == "16:9":
        left, right = safe.columns(5.2, 7.3, gap=0.3)
        rule = replace(left, bottom=left.top - 2.1)
        return rule, left.inset(top=2.3, right=0.2), right.inset(right=-0.4, bottom=-0.05)
    if layout.aspect == "9:16":
        rule, bowl, examples = safe.rows(2, 6.4, 4.2)
        return rule.inset(left=1.7, right=1.7), examples, bowl
    top, bowl = safe.rows(2.8, 4.3)
    examples, rule = top.columns(4.2, 2.7, gap=0.3)
    return rule.inset(bottom=0.5), examples, bowl


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        self.study, self.layout, self.say = study, layout, say
        self.rule_box, self.beside, bowl_box = _places(layout)
        self.map_box = replace(bowl_box, right=layout.safe.right, bottom=layout.safe.bottom)
        self.whole = layout.safe.inset(top=1)
        self.heading = 0, layout.safe.top - 0.42
        self.title = Note(title, self.heading, HEADING)
        self.moral = Note(say("takeaway"), self.rule_box.at(0.5, 0.65), LARGE, room=4.3)

        self.bowl = bowl = Bowl(bowl_box, study)
        self.is_retried = Value(False)
        self.ball = Ball(bowl, lambda: study.final if self.is_retried() else study.run)
        self.floor = Figure(partial(paint_floor, bowl=bowl))
        self.post = Figure(partial(paint_post, bowl=bowl, ball=self.ball))
        self.slope = Figure(partial(paint_slope, ball=self.ball, say=say))
        self.tries, self.string = Tries(bowl), String(bowl)
        self.troughs, self.slices = (Trough(bowl, 0), Trough(bowl, 1)), (Slice(bowl, 0), Slice(bowl, 1))
        self.steepest = Steepest(bowl, say("same_cost"))
        self.convex = Note(say("convex"), self.rule_box.at(0.5, 0.14), LARGE)

        self.plot = plot = Examples(self.whole, bowl, say)
        across = plot.camera().window.x
        self.close = Window(across, padded([*plot.y, *self._heights(study.best)], 0.12, 0.16))
        self.wide = Window(across, padded([*plot.y, *self._heights(study.best), *self._heights(study.start)], 0.16))
        plot.camera = Value(plot.view(self.whole, self.close))
        self.line = FittedLine(plot, self.ball)
        self.pair = Pair(self.line, bowl)
        self.squares = Squares(self.line, bowl, self.whole.at(0.89, 0.5), say)
        best = np.c_[across, self._heights(study.best)]
        self.best_line = Guide(plot, best, "cost", 6, is_dashed=True)
        self.best_name = Note(say("by_algebra"), self.rule_box.at(0.5, 0.4), LARGE, "cost", room=self.rule_box.width)

        self.model = Figure(self._paint_model)
        self.rule = Rule(self.rule_box, self.ball)
        left, bottom = bowl_box.left, bowl_box.bottom
        self.counter = Counter((left - 0.1, bottom + 0.3), self.ball, say)
        self.fast_forward = Figure(partial(paint_fast_forward, at=(left + 0.05, bottom + 1.5)))

    def _heights(self, point: Array) -> Array:
        """Of a line, at the plot's two edges."""
        return self.study.cost.predict(point, np.c_[list(self.plot.camera().window.x)])

    def _paint_model(self, pen: Pen) -> None:
        box, is_scaled = self.rule_box, self.study.cost.standardised
        model = f"f(x) = [w: w] thin {'z' if is_scaled else 'x'} + [b: b]"
        pen.math(model, box.at(0.5, 0.8 if is_scaled else 0.65), HEADING, room=box.width - 0.1)
        if is_scaled:
            pen.math("z = (x - mu) slash sigma", box.at(0.5, 0.48), BODY)

    def frame_examples(self, box: Box, window: Window, seconds: float = CALM) -> Keys:
        return self.plot.look(self.plot.view(box, window), seconds)

    def visit(self, *points: Array, seconds: float = STEADY) -> Keys:
        """The line and the ball go by hand to each in turn."""
        return in_turn(*(self.ball.slide_to(point, seconds) for point in points))

    def set_for_the_short(self) -> None:
        """It opens with the examples already beside the bowl."""
        self.plot.camera = Value(self.plot.view(self.beside, self.wide))

    def before_the_question(self) -> Keys:
        held = self.ball.take_in_hand(self.study.plausible[0], 0)
        return together(held, self.line.misses.jump(0), self.bowl.skin.jump(0), self.bowl.rings.jump(0))

    def wander(self) -> Keys:
        size = self.study.spread / self.study.reach
        lines = self.study.line(size * np.array([0.5, -0.5, 0.1]), size * np.array([-0.6, 0.5, -0.3]))
        return self.visit(*lines)

    def try_line(self, number: int, seconds: float = STEADY) -> Keys:
        return in_turn(self.ball.slide_to(self.study.tries[number], seconds), self.tries.count.jump(number + 1))

    def try_the_rest(self) -> Keys:
        by_hand = (self.try_line(number, STEADY / number) for number in range(3, _BY_HAND))
        flood = self.tries.count.to(len(self.study.tries), SLOW, evenly)
        lines = self.study.tries[_BY_HAND : 2 * _BY_HAND]
        return in_turn(*by_hand, together(flood, self.visit(*lines, seconds=SLOW / _BY_HAND)))

    def show_ground(self, strength: float, seconds: float = STEADY) -> Keys:
        return together(self.bowl.skin.to(strength, seconds), self.bowl.rings.to(strength, seconds))

    def swing(self, degrees: float, seconds: float = LONG) -> Keys:
        return self.bowl.look(self.bowl.side_view(degrees), seconds)

    def single_out(self) -> Keys:
        """The bowl sinks away, and the ball comes to rest in the first trough."""
        fading = together(
            self.show_ground(0, SLOW), self.plot.singled.to(1), self.line.misses.to(0), self.pair.appear()
        )
        resting = self.ball.slide_to(self.study.in_trough(0, 0, -0.6))
        return together(fading, resting, self.bowl.joined.to(1, SLOW, lambda t: 1 - (1 - t) ** 3))

    def roll(self, miss: float, along: float, seconds: float = CALM, trough: int = 0) -> Keys:
        return self.ball.slide_to(self.study.in_trough(trough, miss, along), seconds)

    def add_the_troughs(self) -> Keys:
        leaving = together(*(trough.leave(CALM) for trough in self.troughs))
        settling = self.ball.slide_to(self.study.crossing, STEADY)
        return together(settling, self.bowl.joined.to(2, QUICK), together(leaving, self.show_ground(1)).after(QUICK))

    def let_all_join(self) -> Keys:
        everyone = len(self.study.order)
        joining = self.bowl.joined.to(everyone, LONG + STEADY, lambda t: t**3)
        return in_turn(together(joining, self.pair.leave()), self.plot.singled.to(0, BRISK))

    def cut(self, knob: int) -> Keys:
        there = self.study.eased(self.study.start, knob)
        turning = together(self.slices[knob].appear(), self.swing(self.slices[knob].swing, CALM))
        return together(turning, self.visit(there, self.study.start))

    def turn_knob(self, knob: int) -> Keys:
        """Downhill and back, so that the ball stays inside the bowl."""
        start = self.study.start
        return self.visit(self.study.eased(start, knob, 0.3), start, seconds=STEADY)

    def look_from_above(self) -> Keys:
        return together(
            self.bowl.look(self.bowl.from_above(self.map_box), SLOW), self.bowl.axes.to(1, BRISK).after(SLOW)
        )

    def look_closer(self) -> Keys:
        return self.bowl.look(self.steepest.close_up(self.map_box), SLOW)

    def walk(self, first: int, last: int) -> Keys:
        """A step each second, so that a crawl looks slow."""
        if not self.study.flies_off:
            return self.ball.step_to(last, STEADY * (last - first))
        steps = range(first + 1, last + 1)
        return in_turn(*(in_turn(self._make_room(step), self.ball.step_to(step, QUICK)) for step in steps))

    def _make_room(self, step: int) -> Keys:
        """For a ball that flies off: the camera draws back, until the numbers are too large to draw."""
        run = self.study.run
        if run.costs[step] < _HIGHEST_DRAWN:
            following = self.bowl.look(self.bowl.drawn_back(run.points[step]), QUICK)
        else:
            following = self.ball.leave()
        return together(following, self.line.misses.to(0, QUICK), self.line.ghosts.to(0, QUICK))

    def race(self, run: Trajectory, first: int, last: int, seconds: float = LONG + SLOW) -> Keys:
        steps = Replay(run, self.line, first=first, last=last, seconds=seconds)
        racing = together(self.fast_forward.appear(BRISK), steps, self.fast_forward.leave(BRISK).after(seconds))
        return racing if run is self.study.final else in_turn(self._make_room(last), racing)

    def start_again(self) -> Keys:
        unseen = together(self.is_retried.jump(True), self.swing(0, BRISK), self.ball.appear(BRISK))
        return together(self.ball.go_back(self.study.start, 2 * BRISK), unseen.after(BRISK))

    def rivals(self) -> list[tuple[Ball, FittedLine]]:
        """A ball and its line for each of the other starts."""
        found = []
        for run, ink, is_dashed in zip(self.study.others, ("run2", "run3"), (False, True), strict=True):
            ball = Ball(self.bowl, run, ink, is_dashed)
            line = FittedLine(self.plot, ball, ink)
            line.misses, line.ghosts = Value(0.0), Value(0.0)
            found.append((ball, line))
        return found
