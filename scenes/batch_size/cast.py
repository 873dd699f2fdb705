"""What appears in the film, and the moves that take several figures at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Box,
    Figure,
    Keys,
    Layout,
    Pen,
    Scatter,
    Spot,
    SurfaceView,
    Value,
    ease,
    evenly,
    in_turn,
    size_to_fit,
    together,
)
from gdmath.objective import Array

from .props import RIVAL, Chain, Cloud, Guess, Key, Pictures, Tug, Walker
from .race import TAIL
from .shots import Shots
from .study import Study

_UNDER_THE_RULE = 1.4


class Cast:
    """The two pictures and the race."""

    def __init__(self, study: Study, layout: Layout, say: Phrases) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, race = self.shots, study.race
        self.examples, self.ground = Scatter(shots.panel, race.full, say), shots.new_map()
        self.examples.camera = Value(shots.examples(self.examples, top=_UNDER_THE_RULE))
        self.ground.camera = Value(shots.whole)
        self.pictures = Pictures(study, self.ground, self.examples)

        looks = ("ball", 0), (RIVAL, 0.16), ("run1", 0.04), ("run2", 0.32)
        self.walkers = [Walker(self.pictures, run, *look) for run, look in zip(race.walkers, looks, strict=False)]
        self.ball, self.rival = self.walkers[:2]
        self.key = Key(shots.heading, self.walkers, say)
        self.bottom = Spot(self.ground, study.bottom)
        self.swept, self.alpha, self.alpha_lit = Value(0.0), Value(study.alpha), Value(0.0)
        self.counted, self.sampled = Value(1.0), Value(0.0)
        self.sample = Figure(lambda pen: self.pictures.mark(pen, study.batch(int(self.sampled())), RIVAL, 1))
        self.rule, self.sweep = Figure(self._paint_rule), Figure(self._paint_sweep)
        self.both = self.ground, self.examples if shots.has_examples else self.rule
        """What stays throughout. A square frame has no room for the examples."""

    def _paint_rule(self, pen: Pen) -> None:
        box, knobs = self.shots.panel, "([w: w], [b: b])"
        source = f'{knobs} <- {knobs} - [alpha: alpha] times [slope: "{self.say("gradient")}"]'
        pen.math(source, (box.left + 0.05, box.top - 0.3), 52, 1, room=box.width - 0.1)
        if not self.shots.has_examples:
            return
        longest = f"α = {exact(self.alpha())}  {self.say('step_count', step=count(self.ball.run.steps))}"
        size, y = size_to_fit([longest], BODY, box.width - 0.2), box.top - 0.92
        self.paint_rate(pen, (box.left - 0.08, y), size, self.counted())
        pen.text(self.ball.step_count(self.say), (box.right + 0.1, y), "muted", size, (-1, 0), self.counted())

    def paint_rate(self, pen: Pen, at: ArrayLike, size: float, opacity: float = 1) -> None:
        label = pen.text(f"α = {exact(self.alpha())}", at, "alpha", size, (1, 0), opacity, has_halo=True)
        pen.plate(label.box.inset(-0.1, -0.1, -0.1, -0.1), "alpha", 0.25 * self.alpha_lit() * opacity)

    def headline(self, key: str, ink: str) -> Figure:
        at = self.shots.heading.at(0.5, 0.65)
        return Figure(partial(Pen.text, words=self.say(key), at=at, ink=ink, size=BODY, has_halo=True))

    def _paint_sweep(self, pen: Pen) -> None:
        rows = self.study.cost.data.sample(300)
        self.pictures.mark(pen, rows[: round(self.swept() * len(rows))], "ball", 1)

    def spread_out(self, box: Box) -> None:
        """For the first frame."""
        self.examples.camera = Value(self.shots.examples(self.examples, box=box))
        self.examples.dots = Value(0.0)

    def ring_them_all(self, seconds: float) -> Keys:
        return in_turn(self.swept.jump(0), self.sweep.appear(0), self.swept.to(1, seconds), self.sweep.leave())

    def show_batches(self) -> Keys:
        return in_turn(self.sample.appear(BRISK), self.sampled.to(5.9, LONG, evenly))

    def leave_the_opening(self) -> Keys:
        return together(self.sample.leave(), self.frame_examples(has_rule=True, seconds=SLOW))

    def bring_back_the_rule(self) -> Keys:
        room = self.frame_examples(is_far=False, has_rule=True, seconds=STEADY)
        return together(self.counted.jump(0), room, self.rule.appear().after(STEADY))

    def frame_examples(self, is_far: bool = True, has_rule: bool = False, seconds: float = CALM) -> Keys:
        return self.examples.look(self.shots.examples(self.examples, is_far, _UNDER_THE_RULE * has_rule), seconds)

    def walk_to(self, step: int, seconds: float, quickening: float = 1) -> Keys:
        return together(*(each.clock.to(step, seconds, lambda t: t**quickening) for each in self.walkers))

    def run_the_race(self, seconds: float) -> Keys:
        steps = self.study.race.shown
        return self.walk_to(steps, seconds, 1 if steps <= 20 else 3)

    def close_in(self) -> Keys:
        """On the bottom, while the walkers hurry on."""
        trails = (in_turn(each.memory.jump(30), each.memory.to(7, LONG)) for each in self.walkers)
        views = self.ground.look(self.shots.ending, LONG), self.frame_examples(False, True, LONG)
        return together(self.walk_to(self.ball.run.steps - TAIL, LONG), *trails, *views)

    def watch(self, share: float, seconds: float) -> Keys:
        return self.walk_to(self.ball.run.steps - round((1 - share) * TAIL), seconds)


class Construction:
    """The arrows, their chain and the batches' guesses."""

    def __init__(self, cast: Cast) -> None:
        self._cast, self._study, pictures, study = cast, cast.study, cast.pictures, cast.study
        self.tug, self.chain = Tug(pictures, cast.ball, cast.say), Chain(pictures, cast.ball, cast.say("full_step"))
        self.guesses = [Guess(pictures, study.start, study.batch(number), cast.say("guess")) for number in range(3)]
        self.cloud = Cloud(pictures, cast.shots.heading, cast.say)
        self.landing = Spot(cast.ground, study.landing, "ball")
        self.over_all, self.over_few = cast.headline("over_all", "gap"), cast.headline("over_few", RIVAL)

    def turn_to(self, size: int) -> Keys:
        """The camera draws back only for a cloud that is wider than the first."""
        view = self._cast.shots.cloud(min(size, self._study.size))
        return together(self.cloud.stop.to(self._study.stops.index(size), SLOW), self._cast.ground.look(view, SLOW))

    def rock(self, seconds: float) -> Keys:
        """A change in w alone, and back."""
        study, hand = self._study, self._cast.ball.hand
        turn = 0.6 * abs(study.arrows(study.start, np.array([study.asked]))[0, 0])
        turned = study.start + (np.copysign(turn, study.start[1] - study.bottom[1]), 0)
        return in_turn(hand.to(tuple(turned), seconds / 2), hand.to(tuple(study.start), seconds / 2))

    def start_again(self, view: SurfaceView, seconds: float) -> Keys:
        cast = self._cast
        examples = cast.frame_examples(seconds=0.7 * seconds).after(0.3 * seconds)
        return together(cast.ball.trail.to(0, BRISK), self._slide(self._study.start, view, seconds, ease), examples)

    def slide_down(self, seconds: float) -> Keys:
        """The chain curls late, so the end is taken slowly."""
        return self._slide(self._study.bottom, self._cast.shots.loop, seconds, lambda t: ease(t**0.65))

    def _slide(self, point: Array, view: SurfaceView, seconds: float, zoomed: Callable[[float], float]) -> Keys:
        """By hand. The ball keeps pace with the camera's zoom, so it stays in view."""
        ball, ground = self._cast.ball, self._cast.ground
        growth = np.log(ground.units[0] / view.units[0]) or 1e-9
        sliding = ball.hand.to(tuple(point), seconds, lambda t: np.expm1(growth * zoomed(t)) / np.expm1(growth))
        return together(ball.take_in_hand(ball.point, 0), sliding, ground.camera.to(view, seconds, zoomed))


class Jitter:
    """The kicks at the bottom, and how α calms them."""

    def __init__(self, cast: Cast) -> None:
        self._cast, study = cast, cast.study
        self.stages = [Walker(cast.pictures, run) for run in study.stages]
        self.walker, self.timid = self.stages[0], Walker(cast.pictures, study.timid)
        self.guess = Guess(cast.pictures, study.bottom, np.asarray(study.stages[0].optimizer.rows(0)), "")
        self.schedule = [Walker(cast.pictures, run) for run in study.schedule]
        self.rate = Figure(partial(cast.paint_rate, at=cast.shots.heading.at(0.62, 0.6), size=LARGE))
        self.crept = Spot(cast.ground, study.timid.points[-1], "muted").named(
            f"α = {exact(study.timid.alpha)}", (-1, 0)
        )

    def bring_on(self, walker: Walker) -> Keys:
        return together(walker.appear(0), walker.memory.jump(4), walker.landings.jump(0.8))

    def _take_over(self, before: Walker, walker: Walker, seconds: float) -> Keys:
        """The last walker's landings stay behind as a ghost."""
        handing_over = together(before.present.jump(0), before.trail.to(0, BRISK), before.landings.to(0.5, QUICK))
        rate = together(self._cast.alpha.jump(walker.run.alpha), self._cast.alpha_lit.pulse(QUICK))
        return together(handing_over, walker.appear(0), rate, walker.step_to(walker.run.steps, seconds))

    def turn_down(self, walkers: list[Walker], stage: int, seconds: float) -> Keys:
        return together(self.bring_on(walkers[stage]), self._take_over(walkers[stage - 1], walkers[stage], seconds))

    def overtake(self, seconds: float) -> Keys:
        """With the large α, for as many steps as the timid walker took."""
        return together(self.crept.grow(), self._take_over(self.timid, self.schedule[0], seconds))


class Summary:
    """The chain at the start beside the chain at the bottom, each with one batch's guess."""

    def __init__(self, cast: Cast) -> None:
        study, shots, say = cast.study, cast.shots, cast.say
        left, right = shots.halves
        far, near = shots.chain(1, left), shots.kick(right)
        second = shots.new_map()
        second.camera = Value(far)
        names = say("far"), say("near", times=brief(near.units[0] / far.units[0], 2))
        size = size_to_fit(names, LARGE, left.width - 1.2)
        self.move = cast.ground.look(near, CALM)
        self.sides: list[list[Figure]] = []
        self.chains, self.guesses = [], []
        runs = study.timid, study.stages[0]
        for ground, run, name, view in zip((second, cast.ground), runs, names, (far, near), strict=True):
            pictures = replace(cast.pictures, ground=ground)
            ball, heading = Walker(pictures, run, "ball"), (view.box.at(0.42, 0)[0], shots.room.top - 0.35)
            self.chains.append(Chain(pictures, ball, say("full_step"), is_built=True))
            self.guesses.append(Guess(pictures, run.points[0], np.asarray(run.optimizer.rows(0)), say("guess")))
            title = Figure(partial(Pen.text, words=name, at=heading, size=size, has_halo=True))
            self.sides.append([ground, ball, self.chains[-1], title])

    def open(self) -> Keys:
        """The map slides to the right, and a second one takes the examples' place."""
        far, (_, *near) = self.sides
        figures = together(*(each.appear(STEADY) for each in (*far, *near)), self.chains[0].named.to(1))
        return together(self.move, figures.after(STEADY))
