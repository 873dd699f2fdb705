from gdclips.stage import BRISK, CALM, LARGE, LONG, QUICK, SLOW, STEADY, Lecture, Note, Replay, in_turn, need, together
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
        if cast.study.has_a_slope:
            self.find_the_way_down(cast)
        self.write_the_rule(cast)
        self.descend(cast)
        self.check_the_line(cast)
        if cast.study.others:
            self.start_elsewhere(cast)
        self.read_the_line(cast)
        self.conclude(cast)

    def assemble(self, is_short: bool = False) -> Cast:
        need(self.runs, 2, "This film")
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

    def find_the_bowl(self, cast: Cast) -> None:
        study, squares = cast.study, cast.squares
        self.chapter("cost")
        with self.beat("map", when="scaled" if study.cost.standardised else study.whose) as beat:
            beat.then(cast.model.appear(CALM))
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
        with self.beat("bowl", when="stretched" if study.is_long else "") as beat:
            beat.on("tilt", cast.try_line(1))
            beat.on("height", cast.try_line(2))
            beat.on("more", cast.try_the_rest(), until="bowl")
            beat.on("bowl", cast.show_ground(1), cast.tries.leave(SLOW), cast.post.leave(), cast.visit(study.start))
            if study.is_long:
                beat.on("stretched", in_turn(cast.bowl.fly(8, seconds=CALM), cast.bowl.look(cast.bowl.side_view())))

    def add_up_troughs(self, cast: Cast) -> None:
        whose, (first, second) = cast.study.whose, cast.troughs
        self.chapter("convex")
        with self.beat("ask_why", when=whose) as beat:
            beat.then(in_turn(cast.visit(cast.study.best, seconds=CALM), cast.climb_the_wall()))
            beat.on("dip", cast.bowl.feared.to(1, SLOW), cast.imagined.appear())
            beat.on("stuck", cast.get_stuck())
            beat.pause(SLOW)
        with self.beat("ridge") as beat:
            beat.then(cast.try_the_ridge())
            beat.on("string", cast.dip_string.appear(BRISK), cast.dip_string.grown.to(1, LONG))
            beat.on("never", in_turn(cast.forget_the_dip(), cast.dip_string.slid.to(1, LONG)))
            beat.on("convex", cast.convex.appear())
            beat.pause(QUICK)
        string = cast.trough_string
        with self.beat("trough", when=whose) as beat:
            beat.then(cast.dip_string.leave(), cast.convex.leave())
            beat.on("one", cast.single_out())
            beat.on("through", first.appear(), cast.roll(0, 0.6, SLOW))
            beat.on("misses", first.sides.to(1, STEADY), cast.roll(0.9, 0.3, STEADY))
            beat.on("either", cast.roll(-0.9, 0.3, SLOW))
            beat.on("trough", cast.roll(0, -0.5))
            beat.on("string", string.appear(BRISK), in_turn(string.grown.to(1, QUICK), string.slid.to(1, SLOW)))
        with self.beat("troughs", when=whose) as beat:
            beat.then(string.leave(), cast.pair.second.to(1))
            beat.on("second", first.sides.to(0.88), second.appear(), second.sides.to(0.88, SLOW))
            beat.on("cross", cast.visit(cast.study.crossing))
            beat.on("add", cast.add_the_troughs())
        string = cast.bowl_string
        with self.beat("one_bottom", when=whose) as beat:
            beat.then(string.appear(BRISK), string.grown.to(1), cast.ball.leave(), cast.line.leave())
            beat.on("share", string.layered.to(1, LONG))
            beat.on("more", cast.let_all_join())
            beat.on("convex", cast.convex.appear(), string.slid.to(1, SLOW))

    def find_the_way_down(self, cast: Cast) -> None:
        study, steepest = cast.study, cast.steepest
        self.chapter("step")
        with self.beat("slice") as beat:
            views = cast.bowl, cast.ball
            beat.then(self.only(cast.plot, cast.line, cast.floor, *views), cast.visit(study.start, seconds=0))
            beat.then(cast.ball.ring().grow(CALM))
            beat.on("w", self.only(*views, cast.slices[0]), cast.face(0))
            beat.on("slope", cast.touch(0))
            beat.on("b", cast.face(1))
            beat.on("second", cast.touch(1))
            beat.on("both", cast.slices[0].appear(), cast.gradient.appear())
            beat.pause(QUICK)
        if not study.shows_the_map:
            return
        with self.beat("arrow", when="long" if study.is_long else "") as beat:
            beat.then(self.only(cast.bowl, cast.ball), cast.show_ground(1), cast.rise_to(cast.bowl.as_a_map()))
            beat.on("rings", steepest.appear())
            beat.on("close", cast.bowl.look(steepest.close_up(), CALM))
            beat.on("knobs", in_turn(steepest.along_w.to(1), steepest.along_b.to(1)))
            beat.on("across", steepest.summed.to(1))
            beat.pause(QUICK)

    def write_the_rule(self, cast: Cast) -> None:
        study, (for_w, for_b) = cast.study, cast.rule.rows
        convention = study.cost.data.convention
        cases = f"{convention}_{study.whose}", convention
        if not study.has_a_slope:
            self.chapter("step")
        with self.beat("strips", when=(*cases, "halved" if convention.is_halved else "")) as beat:
            clearing = self.only(cast.bowl, cast.ball, seconds=BRISK)
            beat.then(clearing, cast.make_way_for_the_square(), cast.show_ground(1), cast.visit(study.start))
            beat.on("square", cast.strips.appear(), cast.miss.appear())
            beat.on("strips", cast.visit(study.shifted_away, seconds=CALM))
            beat.on("two", cast.doubled.appear())
            beat.pause(QUICK)
        with self.beat("aim_b", when=cases) as beat:
            beat.then(in_turn(cast.make_way_for_the_sums(), cast.nudge(1)))
            beat.on("sum", for_b.to(1, QUICK), cast.nudge_again(1))
            beat.on("symbols", in_turn(cast.doubled.leave(BRISK), cast.symbols.appear()))
        with self.beat("aim_w", when="scaled" if study.cost.standardised else study.whose) as beat:
            clearing = together(cast.undo_nudge(1), for_b.to(0.25), cast.miss.leave(), cast.symbols.leave())
            beat.then(in_turn(clearing, cast.nudge(0)))
            beat.on("sum", for_w.to(1, QUICK), cast.nudge_again(0))
        with self.beat("batch", when=cases) as beat:
            beat.then(cast.undo_nudge(0), for_b.to(1, QUICK), cast.rule.settled.to(1, SLOW))
            beat.on("alpha", cast.set_for_the_descent(), cast.counter.appear().after(CALM), cast.ball.let_go())
            beat.on("all", cast.plot.glow.to(1, SLOW))

    def descend(self, cast: Cast) -> None:
        study, run = cast.study, cast.study.run
        self.chapter("descent")
        with self.beat("repeat", run, (f"drops_{study.whose}", "drops") if study.crawls else "") as beat:
            beat.then(cast.plot.glow.to(0, QUICK))
            beat.on("go", cast.walk(0, min(DROP, run.steps)))
        if study.crawls:
            with self.beat("crawl", run) as beat:
                halfway = (DROP + CRAWL) // 2
                beat.until("close", cast.see_the_valley(), cast.walk(DROP, halfway))
                beat.on("close", cast.bowl.look(cast.crawl_view, SLOW), cast.walk(halfway, CRAWL))
        if study.arrival > study.walked:
            with self.beat("forward", run, "turns" if study.ending else "") as beat:
                returning = [cast.leave_the_valley()] if study.crawls else []
                beat.on("fast", *returning, cast.race(run, study.walked, study.arrival))
        with self.beat("outcome", run, study.outcome, poster=True) as beat:
            rest = [cast.race(run, study.arrival, run.steps, STEADY)] if run.steps > study.arrival else []
            if study.ending:
                beat.until("result", cast.line.ghosts.to(0))
                beat.on("result", *rest)
            else:
                beat.until("result", cast.bowl.fly(turn=4))
                beat.on("result", *rest, cast.bowl.fly(turn=-4, seconds=2 * SLOW))
        if study.flies_off:
            with self.beat("retry", study.final) as beat:
                beat.until("go", cast.start_again())
                beat.on("go", cast.race(study.final, 0, study.final.steps))

    def check_the_line(self, cast: Cast) -> None:
        with self.beat("line", when="arrived" if cast.study.is_fitted else "short") as beat:
            beat.then(cast.rule.leave(), cast.counter.leave(), cast.line.ghosts.to(0), cast.line.misses.to(0))
            beat.on("best", cast.best_line.draw(SLOW), cast.legend.appear())

    def start_elsewhere(self, cast: Cast) -> None:
        rivals = cast.rivals()
        with self.beat("ask_start") as beat:
            beat.then(in_turn(cast.legend.leave(), cast.rule.appear()), cast.ball.trail.to(0.4))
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
            with self.beat("meaning", when=reading.trend, y_amount=reading.rise_amount(self.language)) as beat:
                framing = cast.frame_examples(cast.whole, cast.close, STEADY)
                beat.then(in_turn(self.only(plot, cast.line, seconds=BRISK), framing), equation.appear().after(STEADY))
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
            beat.pause(QUICK)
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
            returning = together(cast.bowl.appear(), cast.ball.appear(), cast.rule.appear(), cast.ball.trail.jump(1))
            beat.then(returning, cast.start_again(), cast.line.misses.to(1, QUICK))
            beat.then(cast.race(run, 0, run.steps, LONG))
            ending = cast.frame_examples(cast.beside, cast.close if cast.study.is_fitted else cast.wide, STEADY)
            beat.then(in_turn(cast.rule.leave(), cast.moral.appear()), ending)
            beat.pause(STEADY)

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
            beat.then(cast.line.ghosts.to(0), cast.best_line.draw(LONG))
            if predicts:
                prediction = Prediction(cast.plot, reading)
                beat.then(cast.frame_examples(cast.beside, reading.window(cast.wide), QUICK), prediction.appear())
                beat.then(in_turn(prediction.up.to(1, QUICK), prediction.over.to(1, QUICK)))
            beat.pause(STEADY)
        if predicts and reading.is_outside:
            self.define(reading.values(self.language))
            with self.beat("short_outside") as beat:
                beat.on("range", known_range(cast.plot, reading, self.label("known")).grow(SLOW))
