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
    Keys,
    Layout,
    Note,
    Pen,
    Replay,
    Spot,
    SurfaceView,
    Value,
    Window,
    evenly,
    in_turn,
    padded,
    together,
    width_of,
)
from gdmath import Trajectory
from gdmath.objective import Array

from .bowl import DIPS, Bowl, String, Tries, Trough, paint_floor, paint_post
from .props import BestLine, Counter, Examples, Pair, Squares, paint_fast_forward, paint_legend
from .slopes import Rule, Slice, Steepest, paint_changes, paint_strips
from .study import CRAWL, RIM, Study

_BY_HAND = 14
"""Lines that are tried one at a time."""
_HIGHEST_DRAWN = 1e100


def _places(layout: Layout) -> tuple[Box, Box, Box]:
    """Of the rule, the examples and the bowl, when all three are in view."""
    safe = layout.safe
    if layout.aspect == "16:9":
        left, right = safe.columns(5.4, 7.2, gap=0.2)
        rule = replace(left, bottom=left.top - 2.1)
        return rule, left.inset(top=2.3, right=0.2), right.inset(right=-0.5, bottom=-0.05, top=0.85)
    if layout.aspect == "9:16":
        rule, bowl, examples = safe.rows(2, 6.4, 4.2)
        return rule.inset(left=0.6, right=0.6), examples, bowl
    top, bowl = safe.rows(2.8, 4.3)
    examples, rule = top.columns(4.2, 2.7, gap=0.3)
    return rule.inset(bottom=0.5), examples, bowl


class Cast:
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str, is_short: bool = False) -> None:
        self.study, self.layout, self.say = study, layout, say
        safe = layout.safe
        rule_box, self.beside, bowl_box = _places(layout)
        self.tall, self.whole = replace(self.beside, top=safe.top - 0.2), safe.inset(top=1)
        self.heading = 0, safe.top - 0.42
        self.title = Note(title, self.heading, HEADING)
        self._leading, self._aside = safe.inset(top=2.5).columns(7.6, 4.8)
        over_the_bowl = np.array([bowl_box.left + 0.4, safe.top - 0.85])
        counter_at = over_the_bowl if layout.aspect == "16:9" else np.array(bowl_box.at(-0.01, 0.07))
        self.moral = Note(say("takeaway"), rule_box.at(0.5, 0.65), LARGE, room=4.3)

        is_stretched = study.is_long and layout.aspect == "16:9"  # A narrow frame has no room to say so.
        self.bowl = bowl = Bowl(bowl_box, study, say("stretched") if is_stretched else "")
        if study.crawls:
            walked = study.run.points[: CRAWL + 1]
            self._whole_valley, self.crawl_view = bowl.map_of(study.ring(RIM), 0.04), bowl.map_of(walked[4:])
            self._whole_way = bowl.map_of(np.vstack([walked, study.best]))
        self.is_retried = Value(False)
        self.ball = Ball(bowl, lambda: study.final if self.is_retried() else study.run)
        self.floor = Figure(partial(paint_floor, bowl=bowl))
        self.post = Figure(partial(paint_post, bowl=bowl, ball=self.ball))
        self.slices, self.steepest = (Slice(bowl, 0), Slice(bowl, 1)), Steepest(bowl, say)
        self.tries, self.troughs = Tries(bowl), (Trough(bowl, 0), Trough(bowl, 1))
        self.dip_string = String(bowl, bowl.sideways(DIPS), bowl.sideways([-0.85, 0.6]))
        spans = study.in_trough(0, [[0.95, -0.7], [0.95, -1]], [[0.3, 0.3], [-0.3, 0.6]])
        self.trough_string = String(bowl, *spans)
        self.bowl_string = String(bowl, bowl.sideways([-0.66, 0.66]), bowl.sideways([-0.92, 0.8]))
        name_at = bowl_box.at(0.5, 0)[0], safe.top - 0.5
        self.imagined = Note(say("imagined"), name_at, LARGE, "trouble")
        self.convex = Note(say("convex"), name_at, LARGE)
        y = name_at[1]
        self.gradient = Note(say("gradient"), (min(-2.1, 0.1 - width_of("∂J/∂w", LARGE)), y), LARGE, "slope", (-1, 0))
        self.slope_names = Note("∂J/∂w", (0.4, y), LARGE, side=(-1, 0)), Note("∂J/∂b", (0.6, y), LARGE, side=(1, 0))
        y = rule_box.at(0, 0.75)[1]
        self.miss = Note(say("miss"), (rule_box.left, y), LARGE, "gap", (1, 0))
        convention = study.cost.data.convention
        self.doubled, self.symbols = (
            Note(say(key, when=convention), (safe.right, y), LARGE, "slope", (-1, 0)) for key in ("doubled", "symbols")
        )

        self.plot = plot = Examples(self.whole, bowl, say)
        across = plot.camera().window.x
        self.close = Window(across, padded([*plot.y, *self._heights(study.best)], 0.12, 0.16))
        self.wide = Window(
            across, padded([*plot.y, *self._heights(study.best), *self._heights(study.start)], 0.25, 0.16)
        )
        plot.camera = Value(plot.view(self.whole, self.close))
        self.line = FittedLine(plot, self.ball)
        self.pair = Pair(self.line, bowl)
        self.squares = Squares(self.line, bowl, self.whole.at(0.89, 0.5), say)
        pivot = np.array([study.cost.data.x.mean() if study.cost.standardised else 0])
        self.height = Spot(plot, lambda: np.r_[pivot, self.line.predict(pivot)], "b").named("b", (1, 1.4))
        best = np.c_[across, self._heights(study.best)]
        self.best_line = BestLine(plot, best)
        self.legend = Figure(partial(paint_legend, box=rule_box, say=say))
        self.strips = Figure(partial(paint_strips, line=self.line, study=study, name=say("one_miss")))
        self.changes = [Figure(partial(paint_changes, line=self.line, study=study, ink=ink)) for ink in "wb"]

        self.model = Figure(partial(self._paint_model, box=rule_box if is_short else None))
        self.rule = Rule(rule_box, study, say)
        self.counter = Counter(counter_at, self.ball, say)
        sign_at = counter_at + ((2.6, 0) if layout.aspect == "16:9" else (0.15, 1.2))
        self.fast_forward = Figure(partial(paint_fast_forward, at=sign_at))

    def _heights(self, point: Array) -> Array:
        """Of a line, at the plot's two edges."""
        return self.study.cost.predict(point, np.c_[list(self.plot.camera().window.x)])

    def _paint_model(self, pen: Pen, box: Box | None) -> None:
        """In a box, or else as a heading."""
        is_scaled = self.study.cost.standardised
        model = f"f(x) = [w: w] thin {'z' if is_scaled else 'x'} + [b: b]"
        if box:
            pen.math(model, box.at(0.5, 0.8 if is_scaled else 0.65), HEADING, room=box.width - 0.1)
        else:
            pen.math(model, self.heading, HEADING)
        if is_scaled:
            pen.math("z = (x - mu) slash sigma", box.at(0.5, 0.48) if box else self.whole.at(0.87, 0.93), BODY)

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

    def climb_the_wall(self) -> Keys:
        """To a start above the second dip."""
        return self.visit(self.bowl.sideways(0.7), seconds=SLOW)

    def get_stuck(self) -> Keys:
        return self.visit(self.bowl.sideways(DIPS[1]), seconds=CALM)

    def try_the_ridge(self) -> Keys:
        return self.visit(*self.bowl.sideways([0.6 * DIPS[1], DIPS[1]]))

    def forget_the_dip(self) -> Keys:
        return together(self.bowl.feared.to(0, CALM), self.imagined.leave(CALM), self.ball.leave())

    def single_out(self) -> Keys:
        """The bowl sinks away, and the ball comes to rest in the first trough."""
        fading = together(
            self.show_ground(0, SLOW), self.plot.singled.to(1), self.line.misses.to(0), self.pair.appear()
        )
        resting = self.ball.slide_to(self.study.in_trough(0, 0, -0.6))
        return together(fading, resting, self.ball.appear(), self.bowl.joined.to(1, SLOW, lambda t: 1 - (1 - t) ** 3))

    def roll(self, miss: float, along: float, seconds: float = CALM) -> Keys:
        return self.ball.slide_to(self.study.in_trough(0, miss, along), seconds)

    def add_the_troughs(self) -> Keys:
        leaving = together(*(trough.leave(CALM) for trough in self.troughs))
        settling = self.ball.slide_to(self.study.crossing, STEADY)
        return together(settling, self.bowl.joined.to(2, QUICK), together(leaving, self.show_ground(1)).after(QUICK))

    def let_all_join(self) -> Keys:
        everyone = len(self.study.order)
        joining = self.bowl.joined.to(everyone, LONG + STEADY, lambda t: t**3)
        return in_turn(together(joining, self.pair.leave()), self.plot.singled.to(0, BRISK))

    def turn_knob(self, knob: int) -> Keys:
        """Downhill and back, so that the ball stays inside the bowl."""
        start = self.study.start
        return self.visit(self.study.eased(start, knob, 0.3), start, seconds=STEADY)

    def face(self, knob: int) -> Keys:
        """One slice at a time, in a dimmed bowl."""
        turning = self.bowl.look(self.bowl.facing(knob, self.whole), SLOW)
        return together(turning, self.bowl.skin.to(0.5), self.slices[knob].appear(), self.slices[1 - knob].leave())

    def touch(self, knob: int) -> Keys:
        return together(self.slices[knob].touched.to(1, QUICK), self.slope_names[knob].appear())

    def rise_to(self, view: SurfaceView) -> Keys:
        return together(self.bowl.look(view, LONG), self.floor.leave(), self.bowl.axes.to(1, BRISK).after(LONG))

    def make_way_for_the_square(self) -> Keys:
        """The bowl stands aside, from wherever it is seen, and the examples come forward."""
        bowl, tall = self.bowl, replace(self._leading, top=self.whole.top - 0.3)
        is_a_map = not bowl.camera().tilt
        leaving_the_map = together(bowl.look(bowl.as_a_map(), QUICK), bowl.axes.to(0, QUICK)) if is_a_map else Keys()
        aside = together(bowl.look(bowl.side_view(self._aside), CALM), self.frame_examples(tall, self.wide))
        examples = together(self.plot.appear(), self.line.appear(), self.line.misses.to(0, QUICK))
        return in_turn(leaving_the_map, together(aside, examples.after(STEADY)))

    def make_way_for_the_sums(self) -> Keys:
        rule = self.rule
        unwritten = together(rule.settled.jump(0), *(row.jump(0) for row in rule.rows), rule.appear(0))
        examples = together(self.frame_examples(self._leading, self.wide, QUICK), self.line.misses.to(1, QUICK))
        return together(unwritten, examples, self.strips.leave(), self.visit(self.study.start, seconds=QUICK))

    def nudge(self, knob: int) -> Keys:
        """The ball slides down its slice, and the misses show what that does to them."""
        there = self.study.eased(self.study.start, knob, 0.35)
        return together(self.changes[knob].appear(), self.slices[knob].appear(), self.visit(there, seconds=SLOW))

    def nudge_again(self, knob: int) -> Keys:
        return self.visit(*(self.study.eased(self.study.start, knob, share) for share in (0.1, 0.35)), seconds=CALM)

    def undo_nudge(self, knob: int) -> Keys:
        return together(self.changes[knob].leave(), self.slices[knob].leave(), self.visit(self.study.start))

    def set_for_the_descent(self) -> Keys:
        examples = self.frame_examples(self.beside, self.wide, SLOW)
        return together(examples, self.bowl.look(self.bowl.side_view(), SLOW), self.floor.appear().after(CALM))

    def walk(self, first: int, last: int) -> Keys:
        """A step each second, so that a crawl looks slow."""
        if not self.study.flies_off:
            return self.ball.step_to(last, STEADY * (last - first))
        steps = range(first + 1, last + 1)
        return in_turn(*(in_turn(self._make_room(step), self.ball.step_to(step, QUICK)) for step in steps))

    def see_the_valley(self) -> Keys:
        rising = in_turn(self.rise_to(self._whole_valley), self.bowl.look(self._whole_way, CALM))
        return together(rising, self.rule.leave(), self.frame_examples(self.tall, self.wide).after(QUICK))

    def leave_the_valley(self) -> Keys:
        bowl, whole, way = self.bowl, self._whole_valley, self._whole_way
        examples = in_turn(
            self.frame_examples(self.beside, self.wide), together(self.rule.appear(), self.floor.appear())
        )
        widening = together(bowl.look(whole, STEADY), bowl.axes.to(0)).after(CALM)
        return in_turn(bowl.look(way, CALM), widening, together(bowl.look(bowl.side_view(), SLOW), examples))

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
        unseen = together(self.is_retried.jump(True), self.ball.appear(BRISK))
        if self.study.flies_off:
            unseen = together(unseen, self.bowl.look(self.bowl.side_view(), BRISK))
        return together(self.ball.go_back(self.study.start, 2 * BRISK), unseen.after(BRISK))

    def rivals(self) -> list[tuple[Ball, FittedLine]]:
        """A ball and its line for each of the other starts."""
        found = []
        for run, ink, is_dashed in zip(self.study.others, ("run2", "run6"), (False, True), strict=True):
            ball = Ball(self.bowl, run, ink, is_dashed)
            line = FittedLine(self.plot, ball, ink)
            line.misses, line.ghosts = Value(0.0), Value(0.0)
            found.append((ball, line))
        return found
