"""Every slope for the price of one: the knobs' trips to the cost overlap, so work back from their shared end."""

from gdclips.narration.numbers import count
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn

from .cast import Cast
from .study import Study
from .wiring import COST, SCORE

_BEFORE_THE_VERDICT = 0.5
"""The share of the training that is played before its ending is spoken."""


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
        self.define(study.numbers | cast.readouts.names)
        return cast

    def fence_the_island(self, cast: Cast) -> None:
        study, plane = cast.study, cast.plane
        self.chapter("question")
        self.open_with(plane, cast.title, cast.readouts.legend)
        with self.beat("question", when=(study.placed, study.data.builtin)) as beat:
            beat.on("place", cast.pick_the_example(), until="yes")
            beat.on("yes", cast.point_at(1), until="no")
            beat.on("no", cast.point_at(0), until="line")
            beat.on("line", cast.try_a_line())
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
        study, wiring, diagram = cast.study, cast.wiring, cast.diagram
        first_knobs = wiring.knobs[: 3 * wiring.hidden]
        with self.beat("network") as beat:
            beat.then(in_turn(self.only(cast.plane, seconds=BRISK), cast.gather_the_fences()))
            beat.on("inputs", diagram.built.to(1, wiring.inputs + wiring.sums + first_knobs, QUICK))
            beat.on("weights", cast.try_the_knobs(turn=0.6))
            beat.on("bias", cast.try_the_knobs(slide=0.6))
            beat.on("last", diagram.built.to(1, [SCORE, *wiring.knobs], QUICK))
            beat.on("colours", cast.diagram.light(*wiring.multiplies))
        with self.beat("weights", when=study.placed) as beat:
            beat.on("these", cast.diagram.light(*wiring.votes))
            beat.on("random", cast.knobs.slide_to(study.run.points[0], SLOW))
            beat.on("cost", diagram.built[COST].to(1, QUICK), cast.knobs.let_go())
            beat.on("knobs", cast.diagram.light(*wiring.knobs, lag=STEADY / len(wiring.knobs), seconds=QUICK))
            beat.on("this", diagram.lit[wiring.weight].to(1, QUICK), diagram.focused.to(1), cast.plane.marked.to(0))
            beat.pause(CALM)

    def go_forward(self, cast: Cast) -> None:
        study, wiring, filled, sums = cast.study, cast.wiring, cast.diagram.filled, cast.sums
        self.chapter("forward")
        with self.beat("example", when=study.data.builtin) as beat:
            beat.on("this", cast.pick_the_example(), cast.diagram.focused.to(0))
            beat.on("inputs", self.only(cast.diagram), cast.move_the_network(cast.shots.whole, opened=1))
            beat.then(filled.to(1, wiring.inputs, BRISK), cast.diagram.light(*wiring.inputs, seconds=QUICK))
        with self.beat("hidden") as beat:
            beat.on("sum", sums.appear_as("sum begun"))
            beat.on("bias", sums.turn_into("sum", QUICK), cast.diagram.light(wiring.bias), filled.to(1, wiring.sums))
            beat.on("squash", filled.to(1, wiring.votes, CALM))
            beat.pause(QUICK)
        with self.beat("output", when=study.data.builtin) as beat:
            beat.on("score", sums.turn_into("score", QUICK), filled.to(1, [SCORE], CALM))
            beat.on("chance", sums.turn_into("chance"))
            beat.until("cost", cast.diagram.light(SCORE))
            beat.on("cost", sums.turn_into("cost"), filled.to(1, [COST]))
            beat.pause(QUICK)

    def follow_a_nudge(self, cast: Cast) -> None:
        study, ribbon, product, sums = cast.study, cast.ribbon, cast.product, cast.sums
        self.chapter("chain")
        with self.beat("path") as beat:
            beat.on("pull", sums.leave(), cast.pull_the_path(1), ribbon.appear(STEADY).after(STEADY))
            beat.on("nudge", product.appear(), ribbon.size.to(1))
            beat.then(cast.diagram.lit[cast.wiring.weight].to(0, QUICK))
        with self.beat("nudge") as beat:
            beat.then(sums.appear_as("sum"))
            first = 4 * study.chain.source
            beat.on("input", sums.point_at(f"sum {first}", f"sum {first + 2}"), product.told.to(1, QUICK))
            beat.on("moves", ribbon.reached.to(1, SLOW))
        with self.beat("steepness") as beat:
            beat.then(sums.leave(), ribbon.span.to((0, 2), QUICK), cast.squash.appear().after(BRISK))
            beat.on("steep", cast.squash.measured.to(1), product.told.to(2))
            beat.on("moves", ribbon.reached.to(2, SLOW))
        with self.beat("next_weight", when="flips" if study.chain.factors[2] < 0 else "") as beat:
            beat.then(cast.squash.leave(), ribbon.span.to((0, 4)), sums.appear_as("score"))
            beat.on("weight", sums.point_at("score 0", "score 2"), product.told.to(3, QUICK))
            beat.on("moves", ribbon.reached.to(3, SLOW))
            beat.pause(STEADY)
        with self.beat("miss") as beat:
            beat.then(sums.leave(), ribbon.span.to((3, 4)), cast.loss.appear().after(STEADY))
            beat.on("steep", cast.loss.measured.to(1))
            beat.on("miss", sums.appear_as("miss"), product.told.to(4, QUICK))
            beat.on("moves", ribbon.reached.to(4, CALM))
            beat.pause(STEADY)
        with self.beat("factors", when=study.direction) as beat:
            beat.then(sums.leave(), cast.loss.leave(BRISK), ribbon.span.to((0, 4)))
            beat.until("product", in_turn(ribbon.size.to(0.1), ribbon.size.to(1)))
            beat.on("product", product.multiplied.to(1, CALM))
            beat.on("rule", cast.chain_rule.appear())
            beat.on("raise", in_turn(ribbon.size.to(0, BRISK), ribbon.size.to(1, CALM)))
            beat.pause(STEADY)

    def count_the_waste(self, cast: Cast) -> None:
        diagram, trips, ribbon, product = cast.diagram, cast.trips, cast.other_ribbon, cast.other_product
        with self.beat("neighbour") as beat:
            beat.on("next", self.only(diagram, cast.product, ribbon, product), diagram.joined.to(1), ribbon.size.to(1))
            beat.on("first", product.told.to(1), ribbon.reached.to(1, CALM))
            beat.on("rest", ribbon.reached.to(4, LONG, evenly), product.told.to(4, LONG, evenly))
            beat.on("again", product.multiplied.to(1), cast.shared.appear())
            beat.pause(CALM)
        with self.beat("waste") as beat:
            beat.then(self.only(diagram, seconds=BRISK), cast.pull_the_path(0))
            beat.then(trips.appear(0), trips.made.to(len(cast.wiring.knobs), SLOW, evenly), until="count")
            beat.on("million", trips.crowded.to(1, LONG), diagram.leave())
            beat.on("how", trips.crowded.to(0), diagram.appear().after(QUICK))
            beat.pause(2)

    def go_backward(self, cast: Cast) -> None:
        slopes = cast.slopes
        self.chapter("backward")
        with self.beat("backward") as beat:
            beat.then(cast.diagram.light(COST), cast.trips.apart.to(0, SLOW))
            beat.then(cast.trips.leave(BRISK), cast.pull_the_path(1, joined=1), slopes.appear().after(STEADY))
            beat.until("miss", slopes.found.to(1, STEADY, evenly))
            beat.on("vote", slopes.found.to(2, LONG, evenly))
            beat.on("sum", slopes.found.to(3, LONG, evenly))
        with self.beat("answer") as beat:
            beat.then(slopes.ringed.to(1, QUICK))
            beat.on("first", slopes.found.to(4, SLOW, evenly))
            beat.on("second", slopes.found.to(5, CALM, evenly))
            beat.on("bias", slopes.asked.to(1, QUICK))
            beat.pause(2)
        with self.beat("bias") as beat:
            beat.on("same", slopes.found.to(6, STEADY, evenly))
            beat.on("because", cast.diagram.light(cast.wiring.path[1], seconds=SLOW))
        with self.beat("all", poster=True) as beat:
            beat.then(self.only(cast.diagram, seconds=BRISK), cast.pull_the_path(0))
            beat.on("sweep", cast.diagram.pass_back(LONG), until="arrow")
            beat.on("all", cast.diagram.light(*cast.wiring.knobs, lag=CALM / len(cast.wiring.knobs), seconds=QUICK))
            beat.on("name", cast.name.appear())
            beat.pause(CALM)

    def train(self, cast: Cast) -> None:
        study, run, shots, trips = cast.study, cast.study.run, cast.shots, cast.trips
        self.chapter("training")
        with self.beat("train") as beat:
            beat.then(cast.name.leave(BRISK), cast.make_room_for_the_plane())
            beat.on("average", cast.point_at(1, 0))
            beat.on("step", cast.start_training())
            beat.then(cast.replay(run, 3 * LONG, end=_BEFORE_THE_VERDICT))
        luckier = study.luckier(self.params.seed)
        ending = "stuck" if luckier else study.ending
        with self.beat("ending", when=ending) as beat:
            beat.until("result", cast.replay(run, LONG, start=_BEFORE_THE_VERDICT))
            beat.on("result", cast.point_at(1, 0))
            if ending == "reversed":
                beat.on("fence", cast.diagram.light(*cast.wiring.votes, seconds=SLOW))
                beat.on("weight", cast.diagram.light(*cast.wiring.knobs_of(SCORE)[:-1], seconds=SLOW))
            elif ending not in ("overflow", "all_right_island"):
                beat.on("guess", cast.point_at(*[study.data.commonest_label] * 2))
            beat.pause(STEADY)
        if luckier:
            with self.beat("another", other_right=count(study.right(luckier.points[-1]))) as beat:
                beat.then(in_turn(cast.plane.leave(), cast.knobs.clock.jump(0), cast.run.jump(luckier)))
                beat.then(cast.plane.appear(), cast.replay(luckier, LONG), until="result")
                beat.pause(STEADY)
        with self.beat("takeaway") as beat:
            beat.then(self.only(cast.diagram, seconds=BRISK), trips.made.jump(0), trips.apart.jump(1))
            beat.then(cast.move_the_network(shots.whole), cast.knobs.take_in_hand(run.points[0], CALM), trips.appear(0))
            beat.on("chain", cast.diagram.named.to(1), trips.made.to(len(cast.wiring.knobs), SLOW, evenly))
            beat.on("shared", trips.apart.to(0, CALM))
            beat.on("forward", trips.leave(BRISK), cast.diagram.pass_forward(STEADY))
            beat.on("back", cast.diagram.pass_back(SLOW))
            beat.then(cast.moral.appear())
            beat.pause(STEADY)

    def short(self) -> None:
        cast = self.gather_the_cast()
        study, knobs = cast.study, cast.wiring.knobs
        cast.set_up_the_short_cut()
        self.open_with(cast.diagram)
        with self.beat("short") as beat:
            beat.then(cast.trips.appear(0), cast.trips.made.to(len(knobs), LONG, evenly), until="so")
            beat.on("back", cast.trips.leave(), cast.diagram.pass_back(LONG))
            beat.pause(QUICK)
        with self.beat("takeaway", when=(f"short_{study.data.builtin}", "short"), poster=True) as beat:
            beat.then(cast.make_room_for_the_plane())
            beat.then(cast.start_training())
            beat.then(cast.replay(study.run, 2 * LONG), until="result")
            beat.then(cast.point_at(1, 0, 1))
            beat.pause(STEADY)
