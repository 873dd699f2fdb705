from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Figure, Keys, Lecture, in_turn, together

from .cast import Cast, Steps
from .listing import B_FIRST, TOGETHER, TOGETHER_SWAPPED, W_FIRST
from .study import Study


class UpdateRule(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.gather()
        self.pose_the_puzzle(cast)
        self.meet_the_ground(cast)
        if cast.study.obstacle:
            self.say_what_stops_us(cast, cast.rate, *cast.listings)
            self.conclude(cast, None)
            return
        steps = Steps(cast)
        self.step_together(cast, steps)
        self.step_in_turn(cast, steps)
        if cast.study.reason:
            self.show_why(cast, steps)
        if cast.study.difference == "apart":
            self.swap_the_knobs(cast, steps)
        if cast.study.right_angle:
            self.find_the_steepest_way(cast, steps)
        self.run_both_on(cast, steps)
        if cast.study.untilting:
            self.turn_the_ovals(cast, steps)
        self.conclude(cast, steps)

    def gather(self) -> Cast:
        cast = Cast(Study(*self.runs), self.layout, self.label, self.title.text)
        self.define(cast.study.numbers)
        return cast

    def pose_the_puzzle(self, cast: Cast) -> None:
        first, second = cast.listings
        self.chapter("question")
        self.open_with(cast.title, first)
        with self.beat("question") as beat:
            beat.on("code", first.light(0, 3))
            beat.on("measures", first.light(0, 1))
            beat.on("moves", first.light(2, 3))
            beat.on("copy", first.unlight(), cast.stand_side_by_side())
            beat.on("trade", in_turn(second.reorder(W_FIRST), together(first.light(1, 2), second.light(1, 2))))
            beat.on("first", first.named.to(1, QUICK))
            beat.on("second", second.named.to(1, QUICK))
            beat.pause(2)

    def meet_the_ground(self, cast: Cast) -> None:
        ground, ball = cast.ground, cast.ball
        with self.beat("map", when=cast.study.ground) as beat:
            arrival = self.only(ground, ball, cast.compass, *cast.model, seconds=STEADY)
            beat.then(ball.take_in_hand(cast.study.start, 0), arrival, cast.stack_listings().after(STEADY))
            beat.on("w", cast.turn_a_knob(0), until="b")
            beat.on("b", cast.turn_a_knob(1))
            beat.on("cost", cast.height.appear(BRISK), cast.risen.to(1, LONG), until="height")
            if not cast.model:
                beat.on("formula", cast.formula.appear())
            beat.on("lower", cast.dip_to_the_bottom())
        with self.beat("rings") as beat:
            beat.then(self.only(ground, ball, cast.compass, *cast.model), cast.flatten())
            beat.on("ring", cast.ring.grow(SLOW))
            beat.on("start", cast.start.grow())
            beat.pause(STEADY)

    def say_what_stops_us(self, cast: Cast, *beside: Figure) -> None:
        kept = [each for each in beside if each.shown()]
        with self.beat("no_step", when=cast.study.obstacle) as beat:
            beat.then(self.only(cast.ground, cast.ball, cast.start, *kept), cast.make_room(cast.shots.whole, *beside))
            beat.then(cast.read_through())
            beat.on("so", *(each.unlight() for each in cast.listings), cast.start.grow(SLOW))

    def step_together(self, cast: Cast, steps: Steps) -> None:
        listing = cast.together
        self.chapter("programs")
        with self.beat("slope") as beat:
            beat.then(self.only(cast.ground, cast.ball), cast.make_room(cast.shots.close, *cast.listings))
            beat.on("w", cast.attend_to(listing), listing.light(0), steps.slope_w.grow(LONG), until="is")
            if steps.is_long_to_say(0):
                beat.then(steps.point_at_the_start())
            beat.on("b", listing.light(1), steps.slope_b.grow(SLOW), until="gets")
            if steps.is_long_to_say(1):
                beat.then(steps.point_at_the_start())
            beat.on("yet", listing.light(0, 1))
            beat.on("spot", steps.spot.grow(CALM))
        with self.beat("assign_both") as beat:
            beat.compares(cast.ground)
            beat.then(steps.spot.leave())
            beat.on("green", steps.measure_both())
            beat.on("times", listing.light(2, 3))
            beat.on("rate", cast.rate.appear())
            beat.on("w", listing.light(2), steps.legs[0].grow())
            beat.on("b", listing.light(3), steps.legs[1].grow())
            beat.on("lands", listing.light(2, 3), steps.move_together())
            beat.pause(CALM)

    def step_in_turn(self, cast: Cast, steps: Steps) -> None:
        listing, step = cast.take_turns, steps.w_first
        with self.beat("sequential") as beat:
            beat.compares(cast.ground)
            beat.then(cast.attend_to(listing), *(leg.leave() for leg in steps.legs), step.appear())
            beat.on("same", listing.light(0), steps.slope_w.grow(), steps.set_aside(steps.slope_b))
            beat.on("moves", listing.light(1), step.moved.to(0.5, SLOW))
            beat.on("asks", listing.light(2))
        with self.beat("difference", when=cast.study.difference) as beat:
            beat.compares(cast.ground)
            beat.then(steps.probe.grow(SLOW))
            beat.on("old", steps.slope_b.appear())
            beat.on("lands", listing.light(3), step.land())
            beat.pause(CALM)

    def show_why(self, cast: Cast, steps: Steps) -> None:
        study = cast.study
        self.chapter("why")
        with self.beat("slice") as beat:
            beat.then(cast.take_turns.unlight(), cast.ground.look(cast.shots.valley, LONG))
            beat.on("back", self.only(cast.ground, steps.probe, *cast.listings), steps.slid.to(0, CALM))
            beat.on("cut", steps.cut.appear(STEADY))
            beat.on("side", in_turn(self.only(cast.ground, steps.probe, steps.cut), steps.slice.appear(STEADY)))
        with self.beat("why", when=study.reason) as beat:
            beat.compares(cast.ground, steps.slice)
            if study.reason == "nearer":
                beat.on("floor", steps.slice.bottom.to(1, SLOW))
                beat.on("depends", steps.valley.to(1, SLOW))
            beat.on("slide", steps.slid.to(1, LONG), until="so")
            beat.on("so", steps.slope_b.grow(LONG))
            beat.pause(CALM)

    def swap_the_knobs(self, cast: Cast, steps: Steps) -> None:
        first, second = cast.listings
        shown = cast.ground, steps.together, steps.w_first
        self.chapter("test")
        with self.beat("swap_ask") as beat:
            back = together(first.appear(), second.appear(), cast.rate.appear())
            beat.then(in_turn(self.only(*shown), back), cast.ground.look(cast.shots.close, SLOW))
            beat.on("nothing", first.light(0), second.light(0))
            beat.on("swap", first.reorder(TOGETHER_SWAPPED, SLOW), second.reorder(B_FIRST, SLOW))
            beat.on("where", steps.landing.grow(), steps.together.rewind(), cast.ball.appear())
            beat.pause(2)
        with self.beat("swap", when=cast.study.swap) as beat:
            beat.compares(cast.ground)
            beat.then(cast.attend_to(first), first.light(0, 1), steps.measure_both())
            beat.on("same", first.light(2, 3), steps.move_together())
            cleared = steps.slope_w.leave(), steps.slope_b.leave(), steps.landing.leave()
            beat.on("but", cast.attend_to(second), *cleared, steps.b_first.appear())
            beat.on("b", second.light(0, 1), steps.b_first.moved.to(0.5))
            beat.on("lands", second.light(2, 3), steps.b_first.land())
            beat.on("order", first.appear(), first.reorder(TOGETHER, SLOW), second.reorder(W_FIRST, SLOW))

    def find_the_steepest_way(self, cast: Cast, steps: Steps) -> None:
        angle, case = steps.right_angle, cast.study.right_angle
        ground, shots = cast.ground, cast.shots
        with self.beat("steepest") as beat:
            beat.then(self.only(ground, *steps.landed), ground.look(shots.square, SLOW), steps.straighten())
            beat.on("ring", steps.ring.grow(SLOW))
            beat.on(
                "zoom",
                self.only(ground, steps.ring, angle),
                ground.axes.to(0, QUICK),
                ground.look(shots.magnified, LONG),
            )
            beat.on("along", angle.trial.to(1))
            beat.on("part", angle.swung.to(0.4, SLOW))
            beat.on("whole", in_turn(angle.swung.to(1, LONG), angle.marked.to(1, QUICK)))
            beat.pause(STEADY)
        with self.beat("askew", when=case, poster=True) as beat:
            beat.then(
                angle.trial.to(0),
                steps.together.appear(),
                ground.look(shots.square, SLOW),
                ground.axes.to(1, QUICK).after(SLOW),
            )
            if case == "only":
                beat.on("others", steps.w_first.appear(STEADY))
                beat.on("either", steps.b_first.appear(STEADY))
            beat.pause(STEADY)
        if cast.study.lands_lowest:
            with self.beat("lowest") as beat:
                beat.on("cost", steps.together.costed.to(1, QUICK))
                beat.on("others", steps.w_first.costed.to(1, QUICK), steps.b_first.costed.to(1, QUICK))
                beat.pause(CALM)

    def run_both_on(self, cast: Cast, steps: Steps) -> None:
        first, second = cast.listings
        both_arrive = cast.study.endings == "works_works"
        with self.beat("repeat", when=cast.study.difference) as beat:
            beside = () if cast.study.right_angle else (cast.rate, *cast.listings)
            beat.then(
                together(steps.hand_over(), self.only(cast.ground, *steps.paths, *beside), cast.stack_listings()),
                cast.make_room(cast.shots.finish, cast.rate, *cast.listings),
            )
            beat.on("run", steps.run_on(*steps.paths))
        with self.beat("endings", when=cast.study.endings) as beat:
            beat.then(steps.bottom.grow() if both_arrive else cast.read_through())
            beat.on("turns", cast.attend_to(second), second.light(0, 3), steps.paths[0].appear(to=0.4))
            beat.on(
                "gradient",
                cast.attend_to(first),
                first.light(0, 3),
                steps.paths[0].appear(),
                steps.paths[1].appear(to=0.4),
            )

    def turn_the_ovals(self, cast: Cast, steps: Steps) -> None:
        ground = cast.ground
        self.chapter("when")
        with self.beat("puzzle") as beat:
            plain = (step.costed.jump(0) for step in steps.all)
            beat.then(*plain, self.only(ground, *steps.all), ground.look(cast.shots.ovals, SLOW), steps.straighten())
            beat.pause(2.5)
        with self.beat("untilted") as beat:
            beat.compares(ground)
            beat.on("turn", steps.name_all(0), cast.angle.to(cast.study.untilting, LONG), until="one")
            beat.on("one", steps.merged.grow(QUICK))
            beat.pause(CALM)
        with self.beat("independent") as beat:
            beat.compares(steps.slice)
            probing = together(steps.slice.appear(), steps.cut.appear(), steps.probe.grow())
            beat.then(
                steps.slid.jump(0),
                steps.slice.bottom.jump(1),
                steps.valley.jump(1),
                self.only(ground),
                ground.look(cast.shots.valley),
                probing.after(STEADY),
            )
            beat.on("slide", steps.slid.to(1, LONG), until="so")
            beat.on("so", steps.slid.to(0, LONG))
        with self.beat("tilted") as beat:
            beat.then(self.only(ground, *steps.all), ground.look(cast.shots.ovals))
            beat.on("usually", in_turn(cast.angle.to(0, LONG), steps.name_all(1)))
            beat.pause(STEADY)

    def conclude(self, cast: Cast, steps: Steps | None) -> None:
        listing = cast.together
        with self.beat("takeaway") as beat:
            if steps and cast.study.untilting:
                staged = listing.place.jump(cast.places.alone), listing.unlight()
                cleared = self.only(cast.ground, cast.ball)
            else:
                staged = listing.place.to(cast.places.alone, CALM), listing.unlight()
                cleared = self.only(cast.ground, cast.ball, listing)
            beat.then(
                *staged,
                cleared,
                cast.make_room(cast.shots.close, listing),
                steps.together.rewind() if steps else Keys(),
            )
            beat.on("first", listing.light(0, 1), steps.measure_both() if steps else Keys())
            beat.on("once", listing.light(2, 3), steps.move_together() if steps else Keys())
            beat.on("name", listing.unlight(), cast.moral.appear())
            beat.pause(CALM)

    def short(self) -> None:
        cast = self.gather()
        listing, study = cast.together, cast.study
        cast.start_on_the_map()
        self.open_with(cast.ground, listing, cast.ball)
        if study.obstacle:
            self.say_what_stops_us(cast, listing)
            behind = onward = Keys()
        else:
            steps = Steps(cast)
            with self.beat("short") as beat:
                beat.on("slopes", listing.light(0, 1), steps.measure_both())
                beat.on("together", listing.light(2, 3), steps.move_together())
            with self.beat("glimpse", when=study.difference, poster=True) as beat:
                beat.then(listing.reorder(W_FIRST), steps.w_first.appear())
                beat.on("moves", listing.light(0, 1), steps.w_first.moved.to(0.5))
                beat.on("asks", listing.light(2), steps.probe.grow())
                beat.on("lands", listing.light(3), steps.w_first.land())
                beat.pause(CALM)
            behind = together(self.only(cast.ground, listing, steps.together), cast.ground.look(cast.shots.paths))
            onward = steps.run_on(steps.paths[0])
        with self.beat("takeaway") as beat:
            beat.then(listing.reorder(TOGETHER, STEADY), behind)
            beat.on("first", listing.light(0, 1))
            beat.on("once", listing.light(2, 3))
            beat.on("name", listing.light(0, 3), onward)
