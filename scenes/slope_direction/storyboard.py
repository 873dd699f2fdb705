from gdclips.narration import findings
from gdclips.stage import ALONG, BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn
from gdmath import Trajectory

from .cast import Cast
from .formulas import product_of
from .passages import FirstStep, Probe, Quiz, measure, put_away
from .study import PRICE, TOO_HIGH, TOO_LOW, sign_of


class SlopeDirection(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = Cast(self.params.study(self.runs), self.layout, self.label, self.title.text)
        self.define(cast.study.numbers)
        self.pose_the_question(cast)
        self.feel_the_slope(cast)
        self.try_adding(cast)
        self.see_why(cast)
        self.chapter("check")
        for run in self.runs:
            self.work_one_step(cast, run)
        self.walk_on(cast)
        self.test_in_the_dark(cast)

    def pose_the_question(self, cast: Cast) -> None:
        plot, ball, guides, choice = cast.plot, cast.ball, cast.coordinates, cast.choice
        self.chapter("question")
        self.open_with(plot, cast.title, ball, guides)
        with self.beat("question") as beat:
            beat.on("cost", ball.take_in_hand(cast.study.start, 0), guides.to_cost.to(1, CALM))
            beat.on("knob", guides.to_w.to(1))
            beat.on("down", cast.roll_downhill())
        if cast.study.has_a_model:
            self.meet_the_model(cast)
        with self.beat("dark") as beat:
            beat.then(self.only(plot, ball), guides.to_w.to(0, QUICK), guides.to_cost.to(0, QUICK))
            beat.then(plot.look(cast.shots.home, SLOW), ball.slide_to(cast.study.start, SLOW))
            beat.on("out", cast.light_only(cast.study.start, CALM), guides.appear())
            beat.on("w", guides.to_w.to(1), guides.w_named.to(1))
            beat.on("cost", guides.to_cost.to(1), guides.cost_named.to(1))
            beat.on("left", cast.question.appear(), choice.appear(0), choice.left.to(1, QUICK))
            beat.on("right", choice.right.to(1, QUICK))
            beat.pause(SLOW)

    def meet_the_model(self, cast: Cast) -> None:
        model = cast.model
        with self.beat("model") as beat:
            beat.then(cast.make_room_for_the_model())
            beat.on("house", model.house.to(1))
            beat.on("guess", model.line.to(1, SLOW))
            beat.on("miss", model.miss.to(1, QUICK))
            beat.on("square", model.square.to(1, SLOW))
            beat.on("cost", cast.ball.appear(), cast.coordinates.appear())
            beat.pause(QUICK)
        with self.beat("valley") as beat:
            beat.on("turn", cast.turn_the_knob(PRICE, SLOW), until="zero")
            beat.on("again", cast.turn_the_knob(TOO_LOW, SLOW), until="traces")
            beat.then(cast.plot.dark.to(0, CALM), cast.ball.slide_to(TOO_HIGH, SLOW))

    def feel_the_slope(self, cast: Cast) -> None:
        study, plot, tangent = cast.study, cast.plot, cast.tangent
        self.chapter("slope")
        if not study.nudge:
            with self.beat("slope", when="flat" if study.sign == "flat" else "unmeasured") as beat:
                beat.on("feel", self.only(plot, cast.ball), cast.light_round(study.start))
                beat.then(tangent.appear(LONG))
                beat.on("slope", cast.ball.ring().grow(SLOW))
                beat.on("value", tangent.named.to(1))
            return
        probe = Probe(cast)
        with self.beat("probe", when=study.sign) as beat:
            beat.then(self.only(plot, cast.ball, seconds=STEADY))
            beat.on("feel", cast.light_round(study.start))
            beat.on("close", plot.look(probe.view, SLOW))
            beat.on("nudge", probe.triangle.appear(0), probe.triangle.across.to(1))
            beat.on("change", probe.triangle.up.to(1))
            beat.pause(QUICK)
        with self.beat("slope", when=study.sign) as beat:
            beat.on("divide", probe.quotient.appear_as("division"))
            beat.on("slope", probe.quotient.turn_into("named"), tangent.appear(STEADY))
            beat.on("value", probe.quotient.turn_into("result", QUICK))
            beat.on("back", self.only(plot, cast.ball, tangent, seconds=BRISK))
            beat.then(in_turn(plot.look(cast.shots.on_the_slope, CALM), measure(tangent)))

    def try_adding(self, cast: Cast) -> None:
        study, plot, rule = cast.study, cast.plot, cast.rule
        self.chapter("adding")
        with self.beat("rule", when=study.sign) as beat:
            beat.then(cast.point_downhill())
            beat.on("slope", self.only(plot, cast.ball, cast.tangent), rule.appear_as("slope"))
            beat.on("alpha", rule.turn_into("scaled"))
            beat.on("rate", cast.rate.appear())
            beat.on("new", rule.turn_into("ask"))
            beat.on("add", cast.sign_box.appear())
            beat.pause(SLOW)
        if not cast.climbers:
            return
        first, *others = cast.climbers
        with self.beat("add", when=study.sign) as beat:
            beat.then(rule.turn_into("plus"), put_away(cast.tangent))
            beat.then(plot.look(cast.shots.on_the_climb(first.run, 1), STEADY), cast.tangent.named.to(1))
            beat.on("move", first.appear(0), cast.ball.leave(0), cast.tangent.leave(), first.step_to(ALONG))
            beat.on("up", first.step_to(1))
        if first.run.steps > 1:
            with self.beat("add_again") as beat:
                beat.then(plot.look(cast.shots.on_the_climb(first.run, 2), STEADY), first.step_to(2, SLOW).after(QUICK))
                beat.pause(QUICK)
        for second in others:
            tangent = cast.slope_at_the_start(self.runs[1])
            with self.beat("ask", self.runs[1], sign_of(self.runs[1])) as beat:
                beat.then(plot.look(cast.shots.on_the_climb(second.run, 1)), second.appear(STEADY).after(STEADY))
                beat.on("ground", tangent.appear(STEADY))
                beat.on("sign", tangent.named.to(1, QUICK))
                beat.on("move", tangent.leave(), second.step_to(ALONG))
                beat.on("up", second.step_to(1))
                beat.pause(STEADY)

    def see_why(self, cast: Cast) -> None:
        study, plot, ball, tangent, rule = cast.study, cast.plot, cast.ball, cast.tangent, cast.rule
        self.chapter("why")
        with self.beat("why", when="climbed" if cast.climbers else "") as beat:
            beat.on("lights", plot.dark.to(0), cast.sign_box.leave(), cast.rate.leave(), put_away(tangent))
            beat.on("slope", self.only(plot, rule, ball, tangent), cast.go_to_the_valley())
            beat.on("goes", measure(tangent))
            beat.on("draw", put_away(tangent))
            beat.then(cast.arrow.appear(0), cast.arrow.grown.to(1, CALM))
            beat.on("positive", cast.sign_name.appear())
        if valley := study.valley:
            with self.beat("drag") as beat:
                beat.compares(plot)
                beat.on("up", ball.slide_to(valley.right, SLOW))
                beat.on("down", ball.slide_to(valley.bottom, SLOW), until="nothing")
                beat.on("across", ball.slide_to((valley.bottom + valley.left) / 2, LONG))
                beat.on("left", ball.slide_to(valley.left, LONG))
                beat.pause(QUICK)
        with self.beat("minus", poster=True) as beat:
            beat.on("all", self.only(plot, rule, cast.arrows), cast.arrows.grown.to(1, SLOW))
            beat.on("guide", cast.sign_box.appear(SLOW))
            beat.on("minus", rule.turn_into("minus"))
            beat.on("flip", cast.arrows.flipped.to(1, SLOW))
            beat.pause(CALM)

    def work_one_step(self, cast: Cast, run: Trajectory) -> None:
        plot, step = cast.plot, FirstStep(cast, run)
        ball, working = step.ball, step.working
        earlier = list(cast.balls.values())[: self.runs.index(run)]
        with self.beat("start", run, cast.study.side_of(run), each=True) as beat:
            beat.then(self.only(plot, cast.rule, *earlier), plot.look(step.view, STEADY), ball.let_go())
            beat.on("start", ball.appear(), step.tangent.appear())
        case = "overflow" if step.overflows else sign_of(run)
        with self.beat("direction", run, case, each=True, product=product_of(run)) as beat:
            beat.compares(plot)
            beat.on("slope", measure(step.tangent))
            beat.on("alpha", step.scale())
            beat.on("arrow", step.swing())
            beat.on("subtract", working.turn_into("subtracted"))
            beat.on("turn", working.turn_into("simplified"), step.arrow.flipped.to(1, CALM))
        with self.beat("move", run, findings.step_cases(run), each=True) as beat:
            beat.compares(plot)
            beat.on("move", working.turn_into("result"), ball.step_to(ALONG * step.steps))
            beat.on("cost", step.arrow.leave(), ball.step_to(step.steps))
            beat.pause(QUICK)

    def walk_on(self, cast: Cast) -> None:
        plot, rule, balls = cast.plot, cast.rule, cast.balls
        if cast.study.both_settle:
            with self.beat("both") as beat:
                beat.then(self.only(plot, rule, *balls.values()), plot.look(cast.shots.on_the_walk(*self.runs), QUICK))
                beat.then(cast.rate.appear(), cast.walk(*self.runs), until="rule")
                beat.then(cast.sign_box.appear(SLOW))
        else:
            for run, ball in balls.items():
                with self.beat("outcome", run, each=True) as beat:
                    beat.then(self.only(plot, rule, ball), plot.look(cast.shots.on_the_walk(run), STEADY))
                    beat.then(cast.counter(run, ball).appear(), cast.walk(run), until="result")
                    beat.then(ball.ring().grow(LONG))
        with self.beat("plain_d") as beat:
            shown = balls.values() if cast.study.both_settle else [balls[self.runs[-1]]]
            beat.then(self.only(plot, rule, *shown, seconds=BRISK))
            beat.on("name", cast.derivative.appear_as("name"))
            beat.on("books", cast.derivative.leave(STEADY).after(STEADY), rule.point_at("slope"))
            beat.on("symbol", rule.turn_into("symbols"))
            beat.on("change", cast.derivative.appear_as("change"))
            beat.on("nudge", cast.derivative.turn_into("quotient"))
            beat.pause(STEADY)

    def test_in_the_dark(self, cast: Cast) -> None:
        plot, rule, quiz = cast.plot, cast.rule, Quiz(cast)
        self.chapter("takeaway")
        with self.beat("blind", quiz.run) as beat:
            beat.then(self.only(plot, rule), rule.turn_into("minus"), quiz.change_the_curve())
            beat.on("slope", quiz.tangent.appear(), measure(quiz.tangent))
            beat.on("which", quiz.question.appear())
            beat.pause(SLOW)
        with self.beat("answer", quiz.run) as beat:
            beat.then(quiz.lay_the_slope_down())
            beat.on("flip", quiz.arrow.flipped.to(1))
            beat.on("walk", quiz.walk())
            beat.on("lights", plot.dark.to(0, CALM), plot.look(cast.shots.on_both_valleys, SLOW))
            beat.on("deeper", quiz.deepest.grow())
            beat.pause(QUICK)
        with self.beat("takeaway") as beat:
            beat.on("minus", cast.sign_box.appear(CALM), quiz.rate.leave())
            beat.on(
                "slope", quiz.deepest.leave(), quiz.ball.trail.to(0), quiz.arrows.appear(0), quiz.arrows.grown.to(1)
            )
            beat.on("against", quiz.arrows.flipped.to(1, SLOW))
            beat.on("step", quiz.moral.appear(CALM))
            beat.pause(STEADY)

    def short(self) -> None:
        cast = Cast(self.params.study(self.runs), self.layout, self.label, self.title.text)
        plot, rule, arrows, balls = cast.plot, cast.rule, cast.arrows, cast.balls.values()
        self.open_with(plot, cast.title, *balls)
        with self.beat("short") as beat:
            beat.then(plot.look(cast.shots.on_the_valley))
            beat.on("arrow", arrows.appear(0), arrows.grown.to(1, CALM))
            beat.on("add", in_turn(cast.title.leave(BRISK), rule.appear_as("plus")))
        with self.beat("minus", when="short", poster=True) as beat:
            beat.on("minus", rule.turn_into("minus"), cast.sign_box.appear())
            beat.on("flip", arrows.flipped.to(1, SLOW))
            beat.pause(STEADY)
        with self.beat("takeaway", when="short_both" if cast.study.both_settle else "short") as beat:
            beat.then(arrows.leave(), plot.look(cast.shots.on_the_walk(*self.runs), STEADY))
            beat.then(cast.counter(self.runs[0], cast.ball).appear(), cast.walk(*self.runs, first=0), until="end")
            beat.pause(STEADY)
