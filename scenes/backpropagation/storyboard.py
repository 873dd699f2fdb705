"""Every slope for the price of one: the knobs' trips to the cost overlap, so work back from their shared end."""

from gdclips.narration.numbers import count
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn

from .cast import Cast
from .study import Study
from .wiring import COST, SCORE


class Backpropagation(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.gather_the_cast()
        self.fence_the_island(cast)
        self.build_the_network(cast)
        self.go_forward(cast)
        self.follow_a_nudge(cast)
        self.count_the_waste(cast)
        self.go_backward(cast)
        self.train(cast)

    def gather_the_cast(self) -> Cast:
        study = Study.of(self.runs[0], self.params.hidden)
        cast = Cast(study, self.layout, self.label, self.title.text)
        self.define(study.numbers | cast.names)
        return cast

    def fence_the_island(self, cast: Cast) -> None:
        study, plane = cast.study, cast.plane
        self.chapter("question")
        self.open_with(plane, cast.title, cast.legend)
        with self.beat("question", when=(study.placed, study.data.builtin)) as beat:
            beat.on("place", cast.pick_the_example(), until="yes")
            beat.on("yes", cast.point_at(1), until="no")
            beat.on("no", cast.point_at(0), until="line")
            beat.on("line", in_turn(cast.draw_a_line(), cast.turn_the_line()))
            if study.placed != "by_hand":
                beat.on("count", cast.point_at(1, 0), until="more")
            beat.on("more", cast.put_up_the_fences())
            beat.pause(STEADY)
        with self.beat("fence", when=study.placed) as beat:
            beat.then(self.only(plane), plane.others.to(0.15, QUICK), plane.shaded.to(1))
            beat.on("vote", cast.vote.appear(), cast.walker.appear())
            beat.on("minus", cast.walked.to(-1))
            beat.on("plus", cast.walked.to(1, CALM))
            beat.on("curve", in_turn(cast.walked.to(-1, CALM), cast.walked.to(0)))
            beat.on("add", cast.walker.leave(), plane.others.to(1), cast.knobs.slide_to(study.fences, SLOW))
            beat.on("verdict", cast.judge(1))
            beat.pause(STEADY)

    def build_the_network(self, cast: Cast) -> None:
        study, wiring = cast.study, cast.wiring
        first_weights = [knob for knob in wiring.multiplies if knob not in wiring.last_knobs]
        biases = [knob for knob in wiring.knobs[:-1] if knob not in wiring.multiplies]
        with self.beat("network") as beat:
            beat.then(in_turn(self.only(cast.plane, seconds=BRISK), cast.gather_the_fences()))
            beat.on("unit", cast.light(*wiring.votes, seconds=SLOW))
            beat.on("weights", cast.build(*wiring.inputs, *wiring.sums, *first_weights))
            beat.on("bias", cast.build(*biases))
            beat.on("last", cast.build(SCORE, *wiring.last_knobs))
            beat.on("colours", cast.light(*wiring.multiplies))
        with self.beat("weights", when=study.placed) as beat:
            beat.on("these", cast.light(*wiring.votes))
            beat.on("random", cast.knobs.slide_to(study.run.points[0], SLOW))
            beat.on("cost", cast.build(COST), cast.knobs.let_go())
            beat.on("knobs", cast.light(*wiring.knobs, lag=STEADY / len(wiring.knobs), seconds=QUICK))
            beat.on(
                "this",
                cast.diagram.lit[wiring.weight].to(1, QUICK),
                cast.diagram.focused.to(1),
                cast.plane.marked.to(0),
            )
            beat.pause(CALM)

    def go_forward(self, cast: Cast) -> None:
        study, wiring, sums = cast.study, cast.wiring, cast.sums
        _, total, vote, *_ = wiring.path
        self.chapter("forward")
        with self.beat("example") as beat:
            beat.on("this", cast.pick_the_example(), cast.diagram.focused.to(0))
            beat.on("inputs", self.only(cast.diagram), cast.show(cast.shots.small, cast.shots.whole, opened=1))
            beat.then(cast.fill(*wiring.inputs, seconds=BRISK))
        with self.beat("hidden") as beat:
            beat.on("sum", sums.appear_as("sum"), cast.fill(total, seconds=SLOW))
            beat.on("bias", sums.point_at("sum bias", seconds=STEADY), cast.light(wiring.bias, seconds=QUICK))
            beat.on("squash", cast.fill(vote))
            beat.then(in_turn(cast.fill(*wiring.sums, seconds=QUICK), cast.fill(*wiring.votes, seconds=QUICK)))
        with self.beat("output", when=f"{study.data.builtin or 'own'}_{study.chain.journey.label}") as beat:
            beat.on("score", sums.turn_into("score"), cast.fill(SCORE, seconds=CALM))
            beat.on("chance", sums.turn_into("chance"))
            beat.until("cost", cast.light(SCORE))
            beat.on("cost", cast.fill(COST))

    def follow_a_nudge(self, cast: Cast) -> None:
        study, wiring, ribbon, sums = cast.study, cast.wiring, cast.ribbon, cast.sums
        self.chapter("chain")
        with self.beat("path") as beat:
            beat.on("pull", sums.leave(), wiring.pulled.to(1, SLOW), ribbon.appear(STEADY).after(CALM))
            beat.on("nudge", cast.link_names.appear(), ribbon.size.to(1))
            beat.then(cast.diagram.lit[wiring.weight].to(0, QUICK))
        with self.beat("nudge") as beat:
            beat.then(sums.appear_as("sum"))
            beat.on("input", sums.point_at("sum weight", "sum source"), ribbon.told.to(1, QUICK))
            beat.on("moves", ribbon.reached.to(1, SLOW))
        with self.beat("steepness") as beat:
            beat.then(sums.leave(), ribbon.ahead.to(0, QUICK), cast.curve.appear())
            beat.on("steep", cast.curve.measured.to(1), ribbon.told.to(2))
            beat.on("moves", ribbon.reached.to(2, SLOW))
        with self.beat("next_weight", when="flips" if study.chain.factors[2] < 0 else "") as beat:
            beat.then(cast.curve.leave(), ribbon.ahead.to(1), sums.appear_as("score"))
            beat.on("weight", sums.point_at("score weight", "score source"), ribbon.told.to(3, QUICK))
            beat.on("moves", ribbon.reached.to(3, SLOW))
            beat.pause(STEADY)
        with self.beat("miss") as beat:
            beat.then(sums.leave())
            beat.on("moves", ribbon.reached.to(4, SLOW))
            beat.on("miss", sums.appear_as("miss"), ribbon.told.to(4, QUICK))
            beat.pause(STEADY)
        with self.beat("factors", when=study.direction) as beat:
            beat.then(sums.leave(), in_turn(ribbon.size.to(0.1, CALM), ribbon.size.to(1, CALM)))
            beat.on("product", ribbon.multiplied.to(1, CALM))
            beat.on("rule", cast.chain_rule.appear())
            beat.on("raise", in_turn(ribbon.size.to(0, BRISK), ribbon.size.to(1, CALM)))
            beat.pause(STEADY)

    def count_the_waste(self, cast: Cast) -> None:
        wiring, diagram, second = cast.wiring, cast.diagram, cast.second
        with self.beat("neighbour") as beat:
            beat.on("next", cast.chain_rule.leave(), diagram.joined.to(1), cast.ribbon.strength.to(0.25))
            beat.on(
                "first", second.appear(BRISK), second.size.to(1, QUICK), second.told.to(1), second.reached.to(1, CALM)
            )
            beat.on("rest", second.reached.to(4, LONG, evenly), second.told.to(4, LONG, evenly))
            beat.on("again", second.multiplied.to(1), cast.shared.appear())
            beat.pause(CALM)
        with self.beat("waste") as beat:
            beat.then(self.only(diagram, seconds=BRISK), cast.put_the_path_back())
            beat.then(cast.trips.appear(0), cast.trips.made.to(len(wiring.knobs), LONG, evenly), until="million")
            beat.on("ground", cast.light(SCORE, COST))
            beat.pause(2)

    def go_backward(self, cast: Cast) -> None:
        wiring, sums = cast.wiring, cast.sums
        weight, total, vote, *_ = wiring.path
        self.chapter("backward")
        with self.beat("backward") as beat:
            beat.then(cast.light(COST))
            beat.on("share", cast.trips.leave(), wiring.opened.to(1))
            beat.on("miss", cast.send_back(SCORE), sums.appear_as("miss"))
            beat.on("vote", cast.send_back(vote, seconds=LONG), sums.turn_into("to_vote"))
            beat.on("sum", cast.send_back(total, seconds=LONG), sums.turn_into("to_sum"))
        with self.beat("answer") as beat:
            beat.then(cast.light(total))
            beat.on("first", cast.send_back(weight), sums.turn_into("to_weight"))
            beat.on("second", cast.send_back(wiring.neighbour), sums.turn_into("to_neighbour"))
            beat.on("bias", sums.leave(), cast.diagram.lit[wiring.bias].to(1, QUICK))
            beat.pause(2)
        with self.beat("bias") as beat:
            beat.on("same", cast.send_back(wiring.bias), sums.appear_as("to_bias"))
            beat.on("because", cast.diagram.lit[wiring.bias].to(0, QUICK), cast.light(total))
        with self.beat("all", when="one_unit" if wiring.hidden == 1 else "") as beat:
            beat.on("last", sums.turn_into("to_last"), cast.send_back(*wiring.last_knobs))
            beat.on("rest", sums.leave(), cast.pass_back(SLOW))
            beat.on("all", wiring.widened.to(1), cast.light(*wiring.knobs).after(STEADY))
            beat.on("name", cast.name.appear())
            beat.pause(CALM)

    def train(self, cast: Cast) -> None:
        study, run, shots = cast.study, cast.study.run, cast.shots
        self.chapter("training")
        with self.beat("train") as beat:
            beat.then(cast.name.leave(BRISK), cast.make_room_for_the_plane())
            beat.on("average", cast.visit_the_examples(), until="step")
            beat.on("step", cast.rule.appear(), cast.progress.appear(), cast.judge(1), cast.forget_the_slopes())
            beat.then(cast.knobs.step_to(min(1, run.steps), QUICK))
            beat.on("repeat", cast.replay(run, 3 * LONG, first=1))
        luckier = study.luckier(self.params.seed)
        ending = "stuck" if luckier else study.ending
        with self.beat("ending", when=(f"{ending}_{study.data.builtin}", ending)) as beat:
            beat.on("result", cast.point_at(1, 0), until="guess")
            if study.ending != "overflow" and not (study.ending == "all_right" and study.data.builtin):
                beat.on("guess", cast.point_at(*[study.data.commonest_label] * 2))
            beat.pause(STEADY)
        if luckier:
            with self.beat("another", other_right=count(study.right(luckier.points[-1]))) as beat:
                beat.then(cast.start_afresh(luckier))
                beat.then(cast.progress.appear(), cast.replay(luckier, LONG), until="result")
                beat.pause(STEADY)
        with self.beat("takeaway", poster=True) as beat:
            beat.then(self.only(cast.plane, cast.diagram, seconds=BRISK), cast.show(shots.small, shots.beside))
            beat.then(cast.diagram.named.to(1, QUICK))
            beat.on("chain", cast.light(*reversed(cast.wiring.path), lag=QUICK))
            beat.on("shared", cast.light(SCORE, COST))
            beat.on("forward", cast.pass_forward(CALM))
            beat.on("back", cast.pass_back(CALM))
            beat.then(cast.moral.appear(), cast.light(*cast.wiring.knobs, seconds=SLOW))
            beat.pause(STEADY)

    def short(self) -> None:
        cast = self.gather_the_cast()
        study, knobs = cast.study, cast.wiring.knobs
        cast.set_up_the_short_cut()
        self.open_with(cast.diagram)
        with self.beat("short") as beat:
            beat.then(cast.trips.appear(0), cast.trips.made.to(len(knobs), LONG, evenly), until="so")
            beat.on("back", cast.trips.leave(), cast.pass_back(LONG))
            beat.pause(QUICK)
        with self.beat("takeaway", when=(f"short_{study.data.builtin}", "short"), poster=True) as beat:
            beat.then(cast.make_room_for_the_plane())
            beat.then(cast.rule.appear(), cast.progress.appear(), cast.judge(1), cast.forget_the_slopes())
            beat.then(cast.replay(study.run, 2 * LONG), until="result")
            beat.then(cast.point_at(1, 0, 1))
            beat.pause(STEADY)
