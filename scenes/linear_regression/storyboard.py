from gdclips.stage import BRISK, CALM, LARGE, LONG, QUICK, SLOW, STEADY, Lecture, Note, Replay, in_turn, together
from gdclips.stage.charts import MOST_DRAWN

from .cast import Cast
from .reading import Prediction, Reading, Stair, known_range
from .study import CRAWL, DROP, Study


class LinearRegression(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.assemble()
        self.score_a_line(cast)
        self.find_the_bowl(cast)
        if cast.study.shows_troughs:
            self.add_up_troughs(cast)
        self.write_the_rule(cast)
        self.descend(cast)
        if cast.study.others:
            self.start_elsewhere(cast)
        self.check_the_line(cast)
        self.read_the_line(cast)
        self.conclude(cast)

    def assemble(self, is_short: bool = False) -> Cast:
        return Cast(Study(self.runs[0], MOST_DRAWN), self.layout, self.label, self.title.text, is_short)

    def score_a_line(self, cast: Cast) -> None:
        study, squares = cast.study, cast.squares
        convention = study.cost.data.convention
        self.chapter("question")
        self.open_with(cast.plot, cast.title)
        with self.beat("question", when=study.whose) as beat:
            beat.until(
                "first", cast.before_the_question(), in_turn(cast.plot.glow.to(1, SLOW), cast.plot.glow.to(0, SLOW))
            )
            beat.on("first", cast.line.appear())
            beat.on("second", cast.visit(study.plausible[1]))
            beat.on("all", cast.wander())
        with self.beat("errors", when=(f"{convention}_{study.whose}", convention)) as beat:
            beat.then(cast.title.leave(), cast.frame_examples(cast.whole.inset(right=3), cast.wide))
            beat.on("start", cast.visit(study.start))
            beat.on("misses", cast.line.misses.to(1))
            beat.on("square", squares.appear(BRISK), squares.grown.to(1, CALM))
            beat.on("average", squares.gathered.to(1, CALM))
            if convention.is_halved:
                beat.on("halve", squares.halved.to(1))
            beat.on("cost", squares.named.to(1, QUICK))
            beat.pause(QUICK)

    def find_the_bowl(self, cast: Cast) -> None:
        study, squares = cast.study, cast.squares
        self.chapter("cost")
        with self.beat("map", when="scaled" if study.cost.standardised else study.whose) as beat:
            beat.then(cast.model.appear())
            beat.on("tilt", cast.turn_knob(0), until="height")
            beat.on("height", cast.turn_knob(1), cast.height.appear(BRISK), until="spot")
            beat.on(
                "spot",
                together(cast.model.leave(BRISK), cast.height.leave(BRISK), squares.named.to(0, BRISK)),
                cast.frame_examples(cast.tall, cast.wide, STEADY),
                together(cast.floor.appear(), squares.stood.to(1)).after(QUICK),
            )
            beat.then(cast.post.appear(BRISK), squares.leave(QUICK))
            beat.on("dot", cast.bowl.appear(), cast.ball.appear(), cast.tries.appear())
        with self.beat("bowl") as beat:
            beat.on("tilt", cast.try_line(1))
            beat.on("height", cast.try_line(2))
            beat.on("more", cast.try_the_rest(), until="bowl")
            beat.on("bowl", cast.show_ground(1), cast.tries.leave(SLOW), cast.post.leave(), cast.visit(study.start))
            beat.pause(QUICK)

    def add_up_troughs(self, cast: Cast) -> None:
        whose, (first, second) = cast.study.whose, cast.troughs
        self.chapter("convex")
        with self.beat("ask_why", when=whose) as beat:
            beat.then(cast.climb_the_wall())
            beat.on("dip", cast.fear_a_dip())
            beat.on("stuck", cast.get_stuck())
            beat.pause(SLOW)
        with self.beat("ridge") as beat:
            beat.then(cast.try_the_ridge())
            beat.on("string", cast.dip_string.appear(BRISK), cast.dip_string.grown.to(1, LONG))
            beat.on("never", in_turn(cast.forget_the_dip(), cast.dip_string.slid.to(1, LONG)))
            beat.on("convex", cast.convex.appear())
            beat.pause(STEADY)
        with self.beat("trough", when=whose) as beat:
            beat.then(cast.dip_string.leave(), cast.convex.leave())
            beat.on("one", cast.single_out())
            beat.on("through", first.appear(), cast.roll(0, 0.6, SLOW))
            beat.on("misses", first.sides.to(1, STEADY), cast.roll(0.9, 0.3, STEADY))
            beat.on("either", cast.roll(-0.9, 0.3, SLOW))
            beat.on("trough", cast.roll(0, -0.5))
        string = cast.trough_string
        with self.beat("convex") as beat:
            beat.on("string", string.appear(BRISK), in_turn(string.grown.to(1), string.slid.to(1, LONG)))
        with self.beat("troughs", when=whose) as beat:
            beat.then(string.leave(), cast.pair.second.to(1))
            beat.on("second", first.sides.to(0.88), second.appear(), second.sides.to(0.88, SLOW))
            beat.on("cross", cast.visit(cast.study.crossing))
            beat.on("add", cast.add_the_troughs())
            beat.pause(QUICK)
        string = cast.bowl_string
        with self.beat("one_bottom", when=whose) as beat:
            beat.then(string.appear(BRISK), string.grown.to(1), cast.ball.leave(), cast.line.leave())
            beat.on("share", string.layered.to(1))
            beat.on("more", cast.let_all_join())
            beat.on("convex", cast.convex.appear(), string.slid.to(1, LONG))
            beat.pause(STEADY)

    def write_the_rule(self, cast: Cast) -> None:
        study, (for_w, for_b) = cast.study, cast.sums
        convention = study.cost.data.convention
        cases = "scaled" if study.cost.standardised else "", f"{convention}_{study.whose}", convention
        self.chapter("step")
        with self.beat("rule") as beat:
            views = cast.plot, cast.line, cast.bowl, cast.floor, cast.ball
            beat.then(self.only(*views), cast.visit(study.start, seconds=CALM), cast.line.misses.to(1))
            beat.on("rule", in_turn(self.only(cast.plot, cast.line), cast.first_rule.appear()), cast.ball.let_go())
            beat.on("slope", cast.slope_name.appear())
            beat.on("alpha", cast.rate_name.appear())
            beat.pause(STEADY)
        with self.beat("aim_b", when=cases) as beat:
            beat.then(cast.slope_name.leave(), cast.rate_name.leave(), cast.rule_lowered.to(0))
            beat.on("sum", for_b.appear())
            beat.on("misses", for_b.picked.to(1, QUICK))
            beat.on("average", for_b.poured.to(1, SLOW))
            beat.pause(QUICK)
        with self.beat("aim_w", when=cases) as beat:
            beat.then(for_w.appear())
            beat.on("times", in_turn(for_w.picked.to(1), for_w.poured.to(1, SLOW).after(STEADY)))
            beat.pause(QUICK)
        with self.beat("batch", when=study.whose) as beat:
            beat.on("all", cast.plot.glow.to(1, SLOW))
        if study.shows_one_step:
            with self.beat("one_step", study.run) as beat:
                beat.then(cast.plot.glow.to(0, QUICK))
                beat.on("step", cast.ball.step_to(1, SLOW))
                beat.on("again", cast.plot.glow.to(1))

    def descend(self, cast: Cast) -> None:
        study, run = cast.study, cast.study.run
        self.chapter("descent")
        clearing = together(self.only(cast.plot, cast.line), cast.plot.glow.to(0, QUICK))
        back_to_the_bowl = in_turn(clearing, together(cast.bowl.appear(), cast.floor.appear(), cast.ball.appear()))
        if study.is_a_valley:
            with self.beat("valley") as beat:
                beat.then(back_to_the_bowl)
                beat.on("scale", cast.draw_to_scale())
                beat.pause(STEADY)
        with self.beat("repeat", run, (f"drops_{study.whose}", "drops") if study.crawls else "") as beat:
            if not study.is_a_valley:
                beat.then(back_to_the_bowl, cast.frame_examples(cast.beside, cast.wide, QUICK))
            beat.then(cast.rule.appear(), cast.counter.appear())
            beat.on("go", cast.walk(int(study.shows_one_step), min(DROP, run.steps)))
        if study.crawls:
            with self.beat("crawl", run) as beat:
                beat.compares(cast.plot)
                beat.then(cast.go_in_close(), cast.step_length.appear().after(SLOW), cast.walk(DROP, CRAWL))
        if study.arrival > study.walked:
            with self.beat("forward", run, "turns" if study.ending else "") as beat:
                if study.crawls:
                    beat.then(cast.step_length.leave(BRISK), cast.pull_back())
                beat.on("fast", cast.race(run, study.walked, study.arrival))
        with self.beat("outcome", run, study.ending, poster=True) as beat:
            rest = [cast.race(run, study.arrival, run.steps, SLOW)] if run.steps > study.arrival else []
            if not study.ending:
                swing = 3 if study.is_a_valley else 10
                beat.until("result", cast.bowl.fly(turn=swing))
                rest.append(cast.bowl.fly(turn=-swing, seconds=2 * SLOW))
            beat.on("result", *rest)
        if study.flies_off:
            with self.beat("retry", study.final) as beat:
                beat.until("go", cast.start_again())
                beat.on("go", cast.race(study.final, 0, study.final.steps))

    def check_the_line(self, cast: Cast) -> None:
        is_fitted = cast.study.is_fitted
        with self.beat("line", when="arrived" if is_fitted else "short") as beat:
            framing = cast.frame_examples(cast.whole, cast.close if is_fitted else cast.wide, STEADY)
            beat.then(
                self.only(cast.plot, cast.line), cast.line.ghosts.to(0), cast.line.misses.to(0), framing.after(QUICK)
            )
            beat.on("best", cast.best_line.grow(LONG), cast.best_name.appear())

    def start_elsewhere(self, cast: Cast) -> None:
        rivals = cast.rivals()
        with self.beat("ask_start") as beat:
            beat.then(cast.line.ghosts.to(0), cast.line.misses.to(0), cast.counter.leave())
            for cue, (ball, line) in zip(("first", "second"), rivals, strict=True):
                beat.on(cue, ball.appear(), line.appear())
            beat.pause(SLOW)
        with self.beat("others") as beat:
            beat.compares(cast.plot)
            races = (Replay(ball.run, ball, seconds=2 * LONG) for ball, _ in rivals)
            beat.then(*races, cast.fast_forward.appear(), until="same")
            beat.then(cast.fast_forward.leave())

    def read_the_line(self, cast: Cast) -> None:
        reading, plot = Reading(cast.study, self.params.predict), cast.plot
        self.define(reading.values(self.language))
        self.chapter("prediction")
        equation = Note(reading.equation if cast.study.is_fitted else "", cast.heading, LARGE, style="number")
        if cast.study.is_fitted:
            stair = Stair(plot, reading)
            with self.beat("meaning", when=reading.trend, y_amount=reading.rise_amount()) as beat:
                beat.then(in_turn(self.only(plot, cast.line), equation.appear()))
                beat.on("across", stair.appear(0), stair.across.to(1), until="rise")
                beat.on("rise", stair.up.to(1))
        with self.beat("prediction", when=reading.trust) as beat:
            if not reading.is_usable:
                return
            prediction = Prediction(plot, reading)
            framing = cast.frame_examples(cast.whole, reading.window(cast.close), STEADY)
            beat.until("x", self.only(plot, cast.line, equation), framing.after(BRISK))
            beat.on("x", prediction.appear(BRISK), until="up")
            beat.on("up", prediction.up.to(1))
            beat.on("y", prediction.over.to(1, CALM if cast.study.is_fitted else 2 * SLOW))
            beat.pause(STEADY)
        if reading.is_outside:
            with self.beat("outside") as beat:
                beat.until("range", in_turn(prediction.appear(to=0.5), prediction.appear()))
                beat.on("range", known_range(plot, reading, self.label("known")).grow(), until="end")

    def conclude(self, cast: Cast) -> None:
        run = cast.study.final
        with self.beat("takeaway") as beat:
            beat.then(
                self.only(cast.plot, cast.line, seconds=BRISK), cast.frame_examples(cast.beside, cast.wide, STEADY)
            )
            returning = together(cast.bowl.appear(), cast.ball.appear(), cast.rule.appear())
            beat.then(returning, cast.start_again(), cast.line.misses.to(1, QUICK))
            beat.then(cast.race(run, 0, run.steps, LONG + STEADY))
            ending = cast.frame_examples(cast.beside, cast.close if cast.study.is_fitted else cast.wide, STEADY)
            beat.then(in_turn(cast.rule.leave(), cast.moral.appear()), ending)
            beat.pause(CALM)

    def short(self) -> None:
        cast = self.assemble(is_short=True)
        study, run = cast.study, cast.study.run
        reading = Reading(study, self.params.predict)
        predicts = reading.asked is not None and reading.is_usable and not study.flies_off
        cast.set_for_the_short()
        self.open_with(cast.plot, cast.line, cast.bowl, cast.floor, cast.ball, cast.model)
        with self.beat("short") as beat:
            beat.then(cast.ball.take_in_hand(study.start, 0), in_turn(cast.turn_knob(0), cast.turn_knob(1)))
        with self.beat("short_repeat", run, poster=True) as beat:
            beat.then(cast.ball.let_go(), in_turn(cast.model.leave(BRISK), cast.rule.appear()), cast.counter.appear())
            beat.then(cast.race(run, 0, run.steps, 2 * LONG))
        with self.beat("short_end", run, "arrived" if study.is_fitted and not study.flies_off else "") as beat:
            beat.then(cast.line.ghosts.to(0), cast.best_line.grow(LONG))
            if predicts:
                prediction = Prediction(cast.plot, reading)
                beat.then(cast.frame_examples(cast.beside, reading.window(cast.wide), QUICK), prediction.appear())
                beat.then(in_turn(prediction.up.to(1, QUICK), prediction.over.to(1, QUICK)))
            beat.pause(STEADY)
        if predicts and reading.is_outside:
            self.define(reading.values(self.language))
            with self.beat("short_outside") as beat:
                beat.on("range", known_range(cast.plot, reading, self.label("known")).grow(SLOW))
