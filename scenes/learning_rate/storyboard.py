from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn

from .argument import Argument
from .cast import Cast
from .comparison import Comparison
from .gaps import ROWS
from .short_cut import ShortCut
from .study import manner


class LearningRate(Lecture):
    pace = 1.22

    def construct(self) -> None:
        cast = Cast(self.params.study(self.runs), self.layout, self.label, self.title.text)
        self.define(cast.study.numbers)
        self.pose_the_puzzle(cast)
        if not cast.study.valley:
            self.work_one_step(cast)
            self.tell_what_happens(cast)
            return
        argument = Argument(cast, cast.study.valley)
        if cast.study.has_a_model:
            self.meet_the_model(cast, argument)
        self.work_one_step(cast)
        self.compare_slope_and_gap(cast, argument)
        if cast.study.has_a_model:
            self.show_why_twice(cast, argument)
        self.find_the_multiplier(cast, argument)
        self.turn_the_dial(cast, argument)
        self.answer_the_puzzle(cast, argument)
        self.try_a_steeper_valley(cast, argument)
        self.read_a_real_run(cast, argument)

    def pose_the_puzzle(self, cast: Cast) -> None:
        study, ball, wide = cast.study, cast.ball, cast.shots.wide
        self.chapter("question")
        self.open_with(cast.plot, cast.title, ball)
        with self.beat("question", when=f"of_{len(study.runs)}", times=self.label("runs", when=study.count)) as beat:
            beat.then(cast.slide_down_to_the_foot())
            beat.on("cost", cast.cost_name.appear(), cast.plot.ruled.to(1), cast.title.leave(STEADY))
            beat.on("run", ball.slide_to(study.start, STEADY), cast.start_name.appear().after(STEADY))
        for run in study.runs:
            which = self.label("which", when=study.rank_of(run))
            with self.beat("outcome", run, study.outcome_of(run), each=True, which=which) as beat:
                beat.then(self.only(cast.plot, *cast.runners_up_to(run), seconds=BRISK), cast.plot.look(wide, BRISK))
                beat.then(cast.show(run), until="result")
                if study.is_over_at_once(run):
                    beat.then(cast.show_again(run).after(STEADY))
                elif not manner(run):
                    beat.then(cast.runners[run].ring(cast.inks[run]).grow(SLOW))
        with self.beat("promise", when=study.puzzle) as beat:
            beat.then(self.only(cast.plot, *cast.runners.values()), cast.plot.look(cast.overview))
            beat.on("one", in_turn(*(name.appear() for name in cast.names)))
            if study.puzzle == "climbs":
                beat.on("how", cast.show_again(study.climber))
            beat.pause(STEADY)

    def meet_the_model(self, cast: Cast, argument: Argument) -> None:
        ball, model = cast.ball, argument.model
        self.chapter("valley")
        with self.beat("model") as beat:
            beat.then(self.only(cast.plot, seconds=STEADY))
            beat.on("comes", cast.plot.look(cast.shots.beside_the_model, SLOW), cast.plot.dark.to(1, SLOW))
            beat.on("model", argument.model_plot.appear(), model.appear())
            beat.on("line", model.line.to(1, SLOW))
            beat.on("point", model.point.to(1, QUICK))
            beat.on("miss", model.miss.to(1))
            beat.on("square", model.square.to(1))
            beat.on("height", argument.height.appear(0), in_turn(argument.height.grown.to(1, CALM), ball.appear(BRISK)))
        with self.beat("trace") as beat:
            beat.on("turn", argument.trace_the_near_wall(), until="its")
            beat.then(ball.slide_to(argument.valley.bottom, CALM), cast.plot.dark.to(0, CALM))

    def work_one_step(self, cast: Cast) -> None:
        study, ball, tangent, shots = cast.study, cast.ball, cast.tangent, cast.shots
        self.chapter("rule")
        with self.beat("slope", when=study.feel) as beat:
            beat.then(self.only(cast.plot, ball, seconds=BRISK), cast.light(0, 0, 0))
            beat.then(cast.plot.look(shots.wide), ball.slide_to(study.start, CALM), cast.feel_underfoot())
            beat.on("slope", ball.let_go(), cast.plot.look(shots.on_the_slope), tangent.appear(STEADY))
            beat.on("one", tangent.across.to(1))
            beat.on("up", in_turn(tangent.up.to(1, STEADY), tangent.named.to(1, BRISK)))
            beat.pause(STEADY)
        with self.beat("rule", when="counted" if study.can_count_the_slope else "") as beat:
            beat.then(cast.plot.look(shots.first_step, SLOW), cast.plumb_line.appear(STEADY).after(STEADY))
            if study.can_count_the_slope:
                beat.on("slope", cast.laid_out.appear(0), cast.laid_out.swung.to(1, SLOW))
                shrinking = in_turn(cast.step.named.jump(0), cast.step.appear(BRISK), cast.shrunk.to(1, SLOW))
                beat.on("alpha", shrinking, cast.laid_out.appear(SLOW, to=0.35))
                beat.on("name", cast.rule.appear_as("rate"))
            else:
                beat.on("slope", cast.rule.appear_as("whole"))
                beat.on("alpha", cast.step.grow())
        with self.beat("step", study.example, (f"taken_{study.first_step}", "taken")) as beat:
            beat.on("rate", cast.step.named.to(1, QUICK), cast.give_the_rate())
            beat.on("move", tangent.leave(), cast.plumb_line.leave(), ball.step_to(1, CALM))
        with self.beat("formula") as beat:
            if study.can_count_the_slope:
                beat.on("new", cast.rule.turn_into("old", QUICK))
            beat.on("minus", cast.rule.turn_into("whole"))
            beat.on("cost", cast.plot.dark.to(0, QUICK), cast.cost_name.appear(QUICK))
            beat.on("symbol", cast.rule.turn_into("symbols"))
            beat.pause(QUICK)

    def compare_slope_and_gap(self, cast: Cast, argument: Argument) -> None:
        ball, valley, tangent = cast.ball, argument.valley, argument.tangent
        how = valley.exactness or "exact"
        times = self.label("times", when=cast.study.numbers["k"], ratio=cast.study.numbers["k"])
        self.chapter("multiplier")
        if valley.is_close_up:
            with self.beat("close_up") as beat:
                beat.then(self.only(cast.plot, ball))
                beat.on("in", argument.go_in_close())
        with self.beat("key", when=how, times=times) as beat:
            beat.then(self.only(cast.plot, ball), ball.take_in_hand(valley.start))
            beat.then(cast.plot.look(cast.shots.on_the_slope_bar, STEADY))
            beat.on("gap", argument.plumb_line.appear(), argument.gap.grow())
            beat.on(
                "slope",
                tangent.appear(),
                argument.slope.grow() if cast.study.can_count_the_slope else tangent.named.to(1),
            )
            beat.on("second", ball.slide_to(valley.samples[1], STEADY))
            beat.on("third", ball.slide_to(valley.samples[2], STEADY))
            beat.on("always", argument.working.appear_as("slope"), ball.slide_to(valley.start, CALM))
        with self.beat("negative") as beat:
            beat.compares(cast.plot)
            beat.on("left", ball.slide_to(valley.samples[3], CALM))

    def show_why_twice(self, cast: Cast, argument: Argument) -> None:
        ball, model, start = cast.ball, argument.model, cast.study.start
        with self.beat("same") as beat:
            beat.then(self.only(cast.plot, ball, seconds=BRISK))
            beat.then(cast.plot.look(cast.shots.beside_the_model, STEADY), ball.slide_to(start))
            beat.then(argument.model_plot.appear(), model.appear())
            beat.on("point", model.pulse())
            beat.on("miss", argument.miss_into_gap.appear(0), argument.miss_into_gap.moved.to(1, CALM))
            beat.pause(STEADY)
        with self.beat("strips") as beat:
            beat.then(argument.go_in_on_the_square())
            beat.on("nudge", argument.nudge())
            beat.on("corner", argument.nudge(is_tiny=True))
            beat.on("each", model.strips.to(1), argument.reason.appear())
            beat.on("per", argument.reason.turn_into("quotient"), ball.slide_to(start, SLOW))
            beat.on("end", argument.rise.appear(BRISK), argument.rise.across.to(1, QUICK), argument.rise.up.to(1))
            beat.on("twice", argument.reason.turn_into("slope"), model.divided.to(1))
            beat.pause(STEADY)

    def find_the_multiplier(self, cast: Cast, argument: Argument) -> None:
        ball, working, valley, share = cast.ball, argument.working, argument.valley, argument.share
        with self.beat("share", when=valley.share) as beat:
            beat.then(self.only(cast.plot, ball, *argument.if_in_view(), seconds=BRISK))
            beat.then(argument.come_back_to_the_gap())
            beat.then(working.appear_as("rule"), argument.gap.appear(), argument.plumb_line.appear())
            beat.on("times", working.turn_into("step"), argument.step.grow())
            beat.on("with", argument.alpha_first.appear())
            beat.on("share", argument.gap.named.to(0, QUICK), share.appear(), share.taken.to(1))
            beat.on("wherever", ball.slide_to(valley.samples[2], STEADY))
            beat.on("left", share.left.to(1), ball.slide_to(valley.start, CALM))
        with self.beat("multiplier", when=valley.exactness) as beat:
            beat.then(working.turn_into("difference", STEADY), argument.plumb_line.leave(), ball.let_go())
            beat.then(ball.step_to(1, CALM))
            beat.on("bracket", working.turn_into("bracket", CALM))
            beat.on("call", working.point_at("(", ")", seconds=STEADY))
            beat.on("name", working.turn_into("named"))
            beat.on("value", working.turn_into("numbers"), argument.alpha_first.leave())
            beat.pause(QUICK)
        with self.beat("stack") as beat:
            beat.then(self.only(cast.plot, ball, working, argument.gap, seconds=BRISK))
            beat.then(argument.make_room_for_the_stack())
            beat.on("row", ball.step_to(ROWS - 1, LONG), until="that")
            beat.on("that", working.point_at("result"))

    def turn_the_dial(self, cast: Cast, argument: Argument) -> None:
        ball, stops, dial, how = cast.ball, argument.stops, argument.dial, argument.valley.exactness
        self.chapter("tipping_point")
        with self.beat("small", when="ours" if cast.study.has_shown(stops.small) else "") as beat:
            beat.compares(cast.plot)
            beat.then(argument.dial.appear())
            beat.on("tiny", argument.turn_to(stops.small))
            beat.on("crawler", in_turn(argument.start_again(), ball.step_to(ROWS - 1, LONG)))
        with self.beat("good", when=how) as beat:
            beat.on("up", argument.turn_to(stops.good, CALM))
            beat.on("landing", argument.turn_to(stops.landing, STEADY), dial.slides_in.to(1).after(QUICK))
            beat.on("single", in_turn(argument.start_again(), ball.step_to(1, STEADY), ball.step_to(ROWS - 1, QUICK)))
            beat.on(
                "think",
                argument.start_again(),
                argument.back_to_the_valley(cast.shots.on_the_gap),
                self.only(cast.plot, ball, argument.working),
            )
            beat.then(argument.first_gap.appear(BRISK))
            beat.pause(CALM)
        with self.beat("over") as beat:
            beat.compares(cast.plot)
            beat.then(argument.step.appear(BRISK), argument.turn_to(stops.over, CALM))
            beat.on("negative", argument.working.point_at("result"))
            beat.on("land", ball.step_to(1, CALM))
            beat.on("closer", argument.step.leave(), argument.first_gap.leave(), ball.step_to(8, 2 * SLOW))
        with self.beat("limit", when=how) as beat:
            beat.then(argument.start_again(), argument.make_room_for_the_stack(), dial.zigzags_in.jump(1))
            beat.then(argument.dial.appear(BRISK), argument.turn_to(stops.edge, QUICK))
            beat.on("minus", ball.step_to(ROWS - 1, LONG), until="tipping")
            beat.then(argument.dial.flag.to(1, QUICK))
        with self.beat("past", when=how) as beat:
            beat.compares(cast.plot)
            beat.then(argument.start_again(), argument.turn_to(stops.past, QUICK).after(BRISK))
            beat.on("factor", argument.working.point_at("result"), ball.step_to(ROWS - 1, LONG))
            beat.on("diverges", dial.flies_off.to(1, QUICK))
            beat.on("must", dial.band.to(1), argument.stack.appear(to=0.3), argument.working.appear(to=0.3))
            beat.pause(QUICK)
        with self.beat("runaway") as beat:
            beat.then(
                argument.back_to_the_valley(cast.shots.one_jump), self.only(cast.plot, ball), argument.start_again()
            )
            beat.then(argument.alpha_past.appear(BRISK), argument.landing_slope.appear(BRISK))
            beat.then(argument.run_away(stops.past, 4, STEADY))
            beat.pause(QUICK)

    def answer_the_puzzle(self, cast: Cast, argument: Argument) -> None:
        ball, overshoot = cast.ball, argument.overshoot
        with self.beat("resolve", when=cast.study.puzzle, poster=True) as beat:
            beat.then(argument.landing_slope.leave(BRISK), argument.start_again(), argument.look_at_one_jump())
            beat.then(ball.trail.jump(0), overshoot.appear())
            beat.on("downhill", overshoot.downhill.to(1), overshoot.ghost.to(1))
            beat.on("sails", argument.sail_past(gaps=1), until="past")
            beat.then(argument.sail_past(gaps=2), overshoot.level.to(1, BRISK).after(STEADY))
            beat.on("lands", argument.land())
            beat.pause(STEADY)

    def try_a_steeper_valley(self, cast: Cast, argument: Argument) -> None:
        ball, stops, working, how = cast.ball, argument.stops, argument.working, argument.valley.exactness
        self.chapter("steeper")
        with self.beat("trial", when=how) as beat:
            beat.then(self.only(cast.plot, ball, seconds=BRISK), argument.start_again())
            beat.on("safe", ball.trail.jump(1), argument.turn_to(stops.trial, BRISK), working.appear().after(BRISK))
            beat.on("take", ball.step_to(3, SLOW))
        with self.beat("steeper", when=how) as beat:
            beat.compares(cast.plot)
            beat.then(argument.start_again(), working.turn_into("question", QUICK))
            beat.then(argument.tangent.named.jump(1), *(each.appear(BRISK) for each in argument.of_the_steeper_valley))
            beat.on("steep", cast.steepness.to(2, SLOW))
            beat.on("times", argument.relation.point_at("k"))
            beat.pause(SLOW)
        with self.beat("doubled", when=how) as beat:
            beat.then(working.turn_into("numbers", CALM))
            beat.on("which", self.only(cast.plot, ball, working), working.point_at("result"))
            beat.on("same", argument.cost_reading.appear(), argument.run_away(stops.trial, 3, STEADY, steepness=2))
            beat.pause(QUICK)
        with self.beat("halved", when=how) as beat:
            beat.then(argument.cost_reading.leave(BRISK), argument.start_again())
            beat.then(cast.plot.look(cast.shots.over_both_scales, STEADY), argument.turn_to(stops.edge / 2, STEADY))
            beat.then(argument.halve_the_tipping_point(), argument.ghost.appear(), ball.step_to(2, SLOW))
            beat.on("tipping", argument.dial.halving.to(1), ball.step_to(4, SLOW))

    def read_a_real_run(self, cast: Cast, argument: Argument) -> None:
        chart = Comparison(cast, argument.charted_runs())
        slow, wild, good, swinging = chart.lines
        self.chapter("practice")
        with self.beat("compare") as beat:
            beat.then(self.only(cast.plot, cast.ball, seconds=BRISK), argument.start_again())
            beat.then(cast.steepness.to(1, STEADY), cast.light(0, 0, 0))
            beat.on("hidden", cast.plot.dark.to(1), cast.plot.ruled.to(0), cast.plot.look(cast.shots.beside_the_chart))
            beat.on("plot", chart.plot.appear(), cast.ball.leave(), chart.balls[slow].appear())
            beat.on("after", chart.draw(slow, SLOW), until="small")
            beat.on("edge", chart.draw_over(slow, swinging))
        with self.beat("read_costs", when="argued") as beat:
            beat.then(chart.draw(wild), chart.uncover(slow, swinging))
        with self.beat("takeaway") as beat:
            beat.then(chart.draw(good, SLOW), cast.plot.dark.to(0))
            beat.on("enough", cast.moral("moral").appear())
            beat.on("walk", cast.moral("moral_end").appear())
            beat.pause(QUICK)

    def tell_what_happens(self, cast: Cast) -> None:
        """With no valley that is like a parabola, there is no multiplier to find."""
        chart = Comparison(cast, cast.study.by_name)
        self.chapter("practice")
        with self.beat("compare", when="plainly") as beat:
            beat.then(self.only(cast.plot), cast.plot.ruled.to(0), cast.plot.look(cast.shots.beside_the_chart))
            beat.on("plot", chart.plot.appear())
            beat.then(in_turn(*(chart.draw(name, CALM) for name in chart.lines)))
        with self.beat("read_costs", when=cast.study.trend) as beat:
            beat.then(*(line.tied.to(0) for line in chart.lines.values()))
            beat.on("rising", in_turn(*(chart.replay(name) for name in chart.lines)))
        with self.beat("takeaway", when=(cast.study.obstacle, "plainly"), poster=True) as beat:
            beat.then(in_turn(*(chart.replay(name) for name in chart.lines)), until="enough")
            beat.on("enough", cast.moral("moral", cast.study.obstacle).appear())
            beat.on("walk", cast.moral("moral_end", cast.study.obstacle).appear())

    def short(self) -> None:
        cast = Cast(self.params.study(self.runs), self.layout, self.label, self.title.text)
        cut = ShortCut(cast)
        self.open_with(cast.plot, cast.title, cast.ball)
        with self.beat("short", when=cut.kind) as beat:
            beat.on("sets", cast.title.leave(), cast.plot.look(cut.view, STEADY))
            beat.then(*(figure.appear() for figure in cut.figures), cut.first_steps())
        for run in cast.study.runs:
            with self.beat(
                "glimpse", run, f"{cut.kind}_{manner(run)}", each=True, poster=run is cast.study.runs[-1]
            ) as beat:
                beat.then(cut.turn_to(run))
                beat.on("there", cut.play(run))
                beat.pause(QUICK)
