from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Figure, Keys, Lecture, in_turn, together

from .cast import Cast, Houses, Steps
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
            self.show_a_real_model(cast)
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
        self.show_a_real_model(cast)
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
        beside = cast.model or cast.listings
        with self.beat("map", when=cast.study.ground) as beat:
            arrival = self.only(ground, ball, cast.formula, *beside, seconds=STEADY)
            unlit = [listing.unlight() for listing in cast.listings]
            beat.then(*unlit, ball.take_in_hand(cast.study.start, 0), cast.make_room(), arrival.after(CALM))
            beat.on("w", cast.turn_a_knob(0), until="b")
            beat.on("b", cast.turn_a_knob(1))
            beat.on("cost", cast.height.appear(BRISK), cast.risen.to(1, LONG), until="height")
            beat.on("lower", cast.dip_to_the_bottom())
        with self.beat("rings") as beat:
            beat.then(self.only(ground, ball, *beside), ground.look(cast.shots.whole, LONG))
            beat.on("ring", cast.ring.grow(SLOW))
            beat.on("start", cast.start.grow())
            beat.pause(STEADY)

    def say_what_stops_us(self, cast: Cast, *beside: Figure) -> None:
        with self.beat("no_step", when=cast.study.obstacle) as beat:
            beat.then(self.only(cast.ground, cast.ball, cast.start, *beside), cast.read_through())
            beat.on("so", *(each.unlight() for each in cast.listings), cast.start.grow(SLOW))

    def step_together(self, cast: Cast, steps: Steps) -> None:
        listing = cast.together
        self.chapter("programs")
        with self.beat("slope") as beat:
            beat.then(self.only(cast.ground, cast.ball, *cast.listings), cast.ground.look(cast.shots.close, SLOW))
            beat.on("w", cast.attend_to(listing), listing.light(0), steps.slope_w.grow(LONG), until="is")
            beat.on("b", listing.light(1), steps.slope_b.grow(SLOW), until="gets")
            beat.on("yet", listing.light(0, 1))
            beat.on("spot", steps.spot.grow(CALM))
        with self.beat("assign_both") as beat:
            beat.compares(cast.ground)
            beat.then(listing.light(2, 3), steps.spot.leave())
            beat.on("green", steps.measure_both())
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
            beat.on("same", listing.light(0), steps.slope_w.grow())
            beat.on("moves", listing.light(1), step.moved.to(0.5, SLOW))
            beat.on("asks", listing.light(2))
        with self.beat("difference", when=cast.study.difference) as beat:
            beat.compares(cast.ground)
            beat.then(steps.probe.grow(SLOW))
            beat.on("old", steps.slope_b.grow())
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
        kept = cast.ground, cast.rate, *cast.listings
        with self.beat("steepest") as beat:
            beat.then(self.only(*kept, *steps.landed), cast.take_turns.unlight(), cast.ground.look(cast.shots.close))
            beat.then(steps.straighten())
            beat.on("ring", steps.ring.grow(SLOW), *(step.appear(to=0.25) for step in steps.landed))
            beat.on("along", angle.appear(), angle.trial.to(1))
            beat.on("part", angle.swung.to(0.4, SLOW))
            beat.on("whole", in_turn(angle.swung.to(1, LONG), angle.marked.to(1, QUICK)))
            beat.pause(STEADY)
        with self.beat("askew", when=case, poster=True) as beat:
            beat.compares(cast.ground)
            beat.then(steps.together.appear(CALM), angle.trial.to(0), cast.together.light(0, 3))
            if case == "only":
                beat.on("others", steps.w_first.appear(STEADY))
                beat.on("either", steps.b_first.appear(STEADY))
            beat.pause(CALM)

    def run_both_on(self, cast: Cast, steps: Steps) -> None:
        kept = cast.ground, cast.rate, *cast.listings, steps.together, steps.w_first
        first, second = cast.listings
        with self.beat("repeat", when=cast.study.difference) as beat:
            beat.then(self.only(*kept), first.unlight(), second.unlight(), steps.w_first.straight.to(0))
            beat.then(cast.ground.look(cast.shots.paths, STEADY))
            beat.on("run", steps.run_on(*steps.paths))
        with self.beat("endings", when=cast.study.endings) as beat:
            beat.then(steps.bottom.grow(SLOW) if cast.study.endings == "works_works" else cast.read_through())
            beat.on("turns", cast.attend_to(second), steps.paths[0].appear(SLOW, to=0.4))
            beat.on("gradient", cast.attend_to(first), steps.paths[0].appear(), steps.paths[1].appear(SLOW, to=0.4))

    def turn_the_ovals(self, cast: Cast, steps: Steps) -> None:
        ground = cast.ground
        self.chapter("when")
        with self.beat("puzzle") as beat:
            beat.then(self.only(ground, cast.rate, *cast.listings, *steps.all), cast.together.unlight())
            beat.then(ground.look(cast.shots.valley, SLOW), steps.straighten())
            beat.pause(2.5)
        with self.beat("untilted") as beat:
            beat.compares(ground)
            beat.on("turn", cast.angle.to(cast.study.untilting, LONG), until="one")
            beat.pause(CALM)
        with self.beat("independent") as beat:
            beat.compares(ground, steps.slice)
            probing = together(steps.slice.appear(), steps.cut.appear(), steps.probe.grow())
            beat.then(steps.slid.jump(0), steps.slice.bottom.jump(1), in_turn(self.only(ground), probing))
            beat.on("slide", steps.slid.to(1, LONG), until="so")
            beat.on("so", steps.slid.to(0, LONG))
        with self.beat("tilted") as beat:
            back = together(*(each.appear() for each in (*steps.all, *cast.listings, cast.rate)))
            beat.then(in_turn(self.only(ground), back))
            beat.on("usually", cast.angle.to(0, LONG))

    def show_a_real_model(self, cast: Cast) -> None:
        if cast.model:
            return
        houses = Houses(self.layout, self.label)
        with self.beat("general") as beat:
            beat.then(houses.fit(), self.only(*houses.figures, seconds=STEADY))
            beat.on("steeper", houses.steepen())
            beat.on("drop", houses.lower())
            beat.pause(STEADY)

    def conclude(self, cast: Cast, steps: Steps | None) -> None:
        listing = cast.together
        with self.beat("takeaway") as beat:
            staged = listing.place.to(cast.places.alone, CALM), cast.ground.look(cast.shots.close)
            beat.then(*staged, self.only(cast.ground, cast.ball, listing), steps.together.rewind() if steps else Keys())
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
