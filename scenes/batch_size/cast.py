"""What appears in the film, and the moves that take several figures at once."""

from dataclasses import replace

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
from gdmath.studies.batches import batch_size

from .props import RIVAL, Chain, Cloud, Guess, Key, Pictures, Tug, Walker
from .race import TAIL
from .shots import Shots
from .study import Study

_UNDER_THE_RULE = 2.0


class Cast:
    """The two pictures and the race."""

    def __init__(self, study: Study, layout: Layout, say: Phrases) -> None:
        self.study, self.say, self.shots = study, say, Shots(study, layout)
        shots, race = self.shots, study.race
        self.examples, self.ground = Scatter(shots.panel, race.full, say), shots.new_map()
        self.examples.camera = Value(shots.examples(self.examples, top=_UNDER_THE_RULE))
        self.ground.camera = Value(shots.whole)
        self.pictures = Pictures(study, self.ground, self.examples)
        self.both: list[Figure] = [self.ground, self.examples] if shots.has_examples else [self.ground]

        inks = "ball", RIVAL, "run1", "run2"
        self.walkers = [Walker(self.pictures, run, ink) for run, ink in zip(race.walkers, inks, strict=False)]
        self.ball, self.rival = self.walkers[:2]
        names = [say("all"), *(say("batches", size=count(batch_size(run))) for run in race.walkers[1:])]
        self.key = Key(shots.heading, list(zip(names, inks, strict=False)))
        self.bottom = Spot(self.ground, study.bottom)
        self.swept, self.alpha, self.alpha_lit = Value(0.0), Value(study.alpha), Value(0.0)
        self.counted, self.sampled = Value(1.0), Value(0.0)
        self.sample = Figure(lambda pen: self.pictures.mark(pen, study.batch(int(self.sampled())), RIVAL, 1))
        self.rule, self.sweep = Figure(self._paint_rule), Figure(self._paint_sweep)

    def _paint_rule(self, pen: Pen) -> None:
        box, slope = self.shots.panel, self.say("slope_name")
        if not self.shots.has_examples:
            box = replace(self.shots.heading, top=self.shots.room.bottom + 2)
        for row, name in enumerate("wb"):
            source = f'[{name}: {name}] <- [{name}: {name}] - [alpha: alpha] times [slope: "{slope}"]'
            pen.math(source, (box.left + 0.05, box.top - 0.3 - 0.58 * row), 52, 1, room=box.width - 0.1)
        if not self.shots.has_examples:
            return
        rate, step, y = f"α = {exact(self.alpha())}", self.ball.step_count(self.say), box.top - 1.5
        size = size_to_fit(
            [f"{rate}  {self.say('step_count', step=count(self.ball.run.steps))}"], BODY, box.width - 0.2
        )
        label = pen.text(rate, (box.left - 0.08, y), "alpha", size, (1, 0))
        pen.plate(label.box.inset(-0.1, -0.1, -0.1, -0.1), "alpha", 0.25 * self.alpha_lit())
        pen.text(step, (box.right + 0.1, y), "muted", size, (-1, 0), self.counted())

    def _paint_sweep(self, pen: Pen) -> None:
        rows = self.study.cost.data.sample(300)
        self.pictures.mark(pen, rows[: round(self.swept() * len(rows))], "ball", 1)

    def spread_out(self, box: Box) -> None:
        """For the first frame."""
        self.examples.camera = Value(self.shots.examples(self.examples, box=box))

    def show_batches(self) -> Keys:
        return in_turn(self.sample.appear(BRISK), self.sampled.to(2.9, LONG, evenly))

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
        return self.walk_to(steps, min(seconds, SLOW * steps), 1 if steps <= 20 else 3)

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
        self.tug, self.chain = Tug(pictures, cast.say), Chain(pictures, cast.ball, cast.say("full_step"))
        self.guesses = [Guess(pictures, study.start, study.batch(number)) for number in range(3)]
        self.cloud = Cloud(pictures, cast.shots.heading, cast.say("dial"))
        self._landing = Spot(cast.ground, study.landing)

    def start_again(self, view: SurfaceView, seconds: float) -> Keys:
        cast, start = self._cast, self._study.start
        back = in_turn(cast.ball.go_back(start, seconds), cast.ball.take_in_hand(start, 0))
        views = cast.ground.look(view, seconds), cast.frame_examples(seconds=0.7 * seconds).after(0.3 * seconds)
        return together(back, cast.ball.trail.to(0, QUICK), *views)

    def point_at_the_step(self) -> Keys:
        return in_turn(self._landing.grow(), self._landing.leave().after(STEADY))

    def go_round(self) -> Keys:
        """Each link lights in turn, with its example."""
        return together(self.chain.traced.jump(0), self.chain.traced.to(1, LONG, evenly))

    def slide_back(self) -> Keys:
        cast = self._cast
        views = cast.ground.look(cast.shots.chain(), LONG), cast.frame_examples(seconds=LONG)
        return together(
            in_turn(
                cast.ball.present.to(0, BRISK), cast.ball.slide_to(self._study.start, 0), cast.ball.present.to(1, BRISK)
            ),
            *views,
        )

    def guess(self, number: int, seconds: float) -> Keys:
        """The batch before it leaves only its guess."""
        before, guess = self.guesses[number - 1 : number + 1]
        picking = together(before.picked.to(0, BRISK), guess.appear(BRISK))
        return in_turn(picking, guess.grown.to(1, 0.65 * seconds), guess.spanned.to(1, 0.35 * seconds))

    def turn_to(self, size: int) -> Keys:
        return self.cloud.stop.to(self._study.stops.index(size), CALM)

    def slide(self, seconds: float) -> Keys:
        """The ball closes on the bottom as fast as the camera does, so the chain stays in view."""
        cast, view = self._cast, self._cast.shots.loop
        kept = min(cast.ground.units[0] / view.units[0], 0.999)
        sliding = cast.ball.hand.to(tuple(self._study.bottom), seconds, lambda t: (1 - kept ** ease(t)) / (1 - kept))
        return together(sliding, cast.ground.look(view, seconds))


class Jitter:
    """The kicks at the bottom, and how α calms them."""

    def __init__(self, cast: Cast) -> None:
        self._cast, study = cast, cast.study
        self.stages = [Walker(cast.pictures, run) for run in study.stages]
        self.walker, self.timid = self.stages[0], Walker(cast.pictures, study.timid)
        self.guess = Guess(cast.pictures, study.bottom, study.stages[0].optimizer.rows(0))
        self.key = Key(cast.shots.heading, [(cast.say("batches", size=count(study.size)), RIVAL)])

    def bring_on(self, walker: Walker) -> Keys:
        return together(walker.appear(0), walker.memory.jump(4), walker.landings.jump(0.8))

    def turn_down(self, stage: int, seconds: float) -> Keys:
        """The last walker's landings stay behind as a ghost."""
        before, walker = self.stages[stage - 1 : stage + 1]
        handing_over = together(before.present.jump(0), before.trail.jump(0), before.landings.to(0.5, QUICK))
        rate = together(self._cast.alpha.jump(walker.run.alpha), self._cast.alpha_lit.pulse(QUICK))
        return together(handing_over, self.bring_on(walker), rate, walker.step_to(walker.run.steps, seconds))

    def run_the_schedule(self) -> Keys:
        moves = [self.timid.leave(BRISK)]
        walkers = [Walker(self._cast.pictures, run) for run in self._cast.study.schedule]
        for before, walker in zip([self.timid, *walkers], walkers, strict=False):
            rate = together(self._cast.alpha.jump(walker.run.alpha), self._cast.alpha_lit.pulse(BRISK))
            steps = walker.step_to(walker.run.steps, SLOW if before is self.timid else CALM)
            moves.append(together(before.present.jump(0), walker.appear(0), rate, steps))
        return in_turn(*moves)


class Summary:
    """The chain at the start beside the chain at the bottom, each with one batch's guess."""

    def __init__(self, cast: Cast) -> None:
        study, shots = cast.study, cast.shots
        self._cast, self._halves = cast, shots.halves
        self._views = shots.chain(1, self._halves[0]), shots.kick(self._halves[1])
        self._far = shots.new_map()
        self._far.camera = Value(self._views[0])
        self.sides: list[list[Figure]] = []
        self.chains, self.guesses = [], []
        for ground, run in (self._far, study.race.walkers[1]), (cast.ground, study.stages[0]):
            pictures = replace(cast.pictures, ground=ground)
            ball = Walker(pictures, run, "ball")
            self.chains.append(Chain(pictures, ball, cast.say("full_step"), is_built=True))
            self.guesses.append(Guess(pictures, run.points[0], run.optimizer.rows(0)))
            self.sides.append([ground, ball, self.chains[-1]])
        self.names = Figure(self._paint_names)

    def _paint_names(self, pen: Pen) -> None:
        far, near = self._views
        names = self._cast.say("far"), self._cast.say("near", times=brief(near.units[0] / far.units[0], 1))
        size = size_to_fit(names, LARGE, self._halves[0].width - 1.3)
        for name, view in zip(names, self._views, strict=True):
            pen.text(name, (view.box.at(0.42, 0)[0], self._cast.shots.room.top - 0.35), size=size, has_halo=True)

    def show(self, side: int) -> Keys:
        return together(*(each.appear(STEADY) for each in self.sides[side]))

    def make_room(self) -> Keys:
        return self._cast.ground.look(self._views[1], SLOW)

    def guess(self, side: int) -> Keys:
        guess = self.guesses[side]
        return in_turn(guess.appear(BRISK), guess.grown.to(1, STEADY), guess.spanned.to(1, QUICK))
