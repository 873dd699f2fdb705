from gdclips.stage import CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn, need

from .cast import BIG_NUDGE, NUDGE, TINY_NUDGE, Cast
from .formulas import PREFACTORS
from .study import Study


class RegressionGradient(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.assemble()
        self.pose_the_question(cast)
        self.nudge_b(cast)
        self.nudge_w(cast)
        self.combine_the_examples(cast)
        self.see_the_springs(cast)
        if cast.study.plays_the_starts:
            self.finish_the_starts(cast)
        if cast.study.has_a_puzzle:
            self.try_a_flat_line(cast)
        self.write_the_sums(cast)

    def assemble(self) -> Cast:
        need(self.runs, 2, "This film")
        study = Study(self.runs, has_own_starts=bool(self.params.start))
        kind, convention = "houses" if study.cost.data.builtin else "", study.convention
        words = {key: self.label(key, when=kind) for key in ("one", "many", "output")}
        self.define(words | {"combined": self.label("combined_aloud", when=convention)})
        return Cast(study, self.layout, self.label, self.title.text)

    def pose_the_question(self, cast: Cast) -> None:
        line = cast.line
        self.chapter("question")
        self.open_with(cast.plot, line, cast.title)
        with self.beat("question", when="houses" if cast.study.cost.data.builtin else "") as beat:
            beat.on("predict", line.misses.to(1, SLOW), until="knobs")
            beat.on("knobs", in_turn(cast.title.leave(), cast.model.appear()))
            beat.on("b", cast.wiggle_b())
            beat.on("w", cast.wiggle_w())
        with self.beat("goal") as beat:
            beat.then(cast.show_the_curve())
            beat.on("lower", in_turn(cast.lift(-3 * BIG_NUDGE, CALM), cast.lift(0, CALM)), until="steep")
            beat.on("steep", cast.curve.tangent.to(1))
            beat.on("slope", in_turn(cast.model.leave(), cast.by_b.appear()))
            beat.on("w", cast.by_w.appear())
            beat.on("calculus", cast.point_at("?"))
        with self.beat("example") as beat:
            beat.then(cast.curve.leave(), cast.by_w.leave(), cast.plot.others.to(0, QUICK))
            beat.then(cast.plot.look(cast.shots.close))
            beat.on("miss", cast.square.appear())
            beat.on("predicted", cast.ends.appear(0), cast.ends.named.to(1, QUICK))
            beat.on("real", cast.ends.named.to(2, QUICK))
            beat.on("square", cast.square.opened.to(1, SLOW))
            beat.on("area", cast.ends.leave())

    def nudge_b(self, cast: Cast) -> None:
        square = cast.square
        self.chapter("by_b")
        with self.beat("lift") as beat:
            beat.then(square.strips.jump(1), square.corner.jump(0.3))
            beat.on("raise", cast.risers.appear(), cast.lift(BIG_NUDGE, LONG), until="strips")
            beat.on("corner", square.corner.to(1, QUICK), square.corner_named.to(1, QUICK))
        with self.beat("corner") as beat:
            beat.then(cast.by_b.leave(QUICK), cast.go_in_on_the_corner())
            beat.on("halve", square.first_corner.jump(BIG_NUDGE), square.outlined.jump(1), cast.lift(NUDGE, LONG))
            beat.on("tiny", square.outlined.to(0), cast.lift(TINY_NUDGE, SLOW))
            beat.on("forget", square.corner.to(0, QUICK))
            beat.then(cast.draw_back_from_the_corner())
        with self.beat("chain_b") as beat:
            beat.on("strips", square.stacked.to(1, SLOW))
            beat.on("slope", cast.by_b.appear())
            beat.on("divide", cast.by_b.turn_into("divided"), cast.for_one.appear())
            beat.on("cancels", cast.by_b.point_at("nudge", "divisor"))
            beat.on("twice", cast.by_b.turn_into("one"))

    def nudge_w(self, cast: Cast) -> None:
        study, square = cast.study, cast.square
        self.chapter("by_w")
        counted = "counted" if study.can_count_nudges else ""
        with self.beat("tilt", when=[study.subject, counted]) as beat:
            beat.then(cast.put_the_strips_away(), cast.by_b.leave(), cast.for_one.leave())
            beat.then(cast.model.appear(), square.corner_named.jump(0), square.corner.jump(0.3))
            if counted:
                beat.on("model", cast.go_in_on_the_nudges())
            beat.on("swings", cast.line.pivot.to(1, QUICK), cast.tilt(NUDGE, LONG))
            if counted:
                beat.on("near", cast.risers.counted.to(1, QUICK))
                beat.on("far", cast.risers.counted.to(2, QUICK))
            else:
                beat.on("near", in_turn(cast.tilt(0), cast.tilt(NUDGE)), until="far")
        with self.beat("chain_w", poster=True) as beat:
            beat.then(square.knob.jump("w"), square.strips.to(1), cast.draw_back_to_the_square(), cast.model.leave())
            beat.on("strips", cast.by_b.appear(), cast.by_w.appear(), cast.for_one.appear())
            beat.on("thick", square.stacked.to(1, SLOW))
            beat.on("twice", cast.by_w.turn_into("one"))
            beat.pause(CALM)
        with self.beat("sign") as beat:
            beat.then(cast.put_the_strips_away())
            beat.on("above", cast.drag_across_the_line())
            beat.on("flip", cast.point_at("miss"))
            beat.on("raising", cast.lift(BIG_NUDGE, SLOW))

    def combine_the_examples(self, cast: Cast) -> None:
        convention = cast.study.convention
        self.chapter("all")
        with self.beat("squares", when=convention) as beat:
            beat.then(cast.square.leave(), cast.risers.leave(), cast.lift(0), cast.plot.dragged.to(0, CALM))
            beat.on("back", cast.bring_back_the_others(), cast.for_one.leave(), cast.by_b.leave(), cast.by_w.leave())
            beat.on("each", cast.dim_the_examples(0, 0.35), cast.squares.appear(), cast.squares.opened.to(1))
            beat.on("nudge", cast.lift(BIG_NUDGE, SLOW))
            beat.on("cost", cast.cost.appear())
            beat.on("slopes", cast.by_b.appear_as("all"), cast.by_w.appear_as("all"))
        with self.beat("cancel_w", when=convention) as beat:
            beat.on("two", cast.point_at("2"))
            if convention.is_halved:
                beat.on("half", cast.cost.turn_into("halved"), cast.slopes_into("halved"))
                beat.then(cast.point_at("½", "2", seconds=CALM))
            else:
                beat.on("courses", cast.cost.point_at("name", seconds=LONG))
            beat.on("cancel", cast.slopes_into("tidied", CALM))
            beat.on("same", cast.cost.point_at("sum", ")"))

    def see_the_springs(self, cast: Cast) -> None:
        line, plot = cast.line, cast.plot
        self.chapter("springs")
        with self.beat("springs") as beat:
            beat.then(self.only(plot, line), cast.lift(0), cast.dim_the_examples(1, 1))
            beat.then(plot.look(cast.shots.tall))
            beat.on("few", plot.crowd.to(0))
            beat.on("spring", line.coiled.to(1, CALM))
            beat.on("harder", cast.show_the_pulls(springs=0.45))
        with self.beat("pull", when=cast.study.convention) as beat:
            beat.then(cast.by_b.appear())
            beat.on("average", cast.by_b.point_at("sum", ")"))
            beat.on("raising", cast.lift(BIG_NUDGE))
            beat.on("opposite", cast.lift(-2 * BIG_NUDGE, SLOW))
        with self.beat("lever") as beat:
            beat.then(cast.dim_the_examples(0, 0), cast.pulls.leave(), cast.by_b.leave(), cast.lift(0))
            beat.then(cast.lever.appear(), cast.risers.appear())
            beat.on("near", cast.turn_under_the_pull(1))
            beat.on("far", cast.move_the_pull_out())
            beat.on("turns", cast.turn_under_the_pull(3))
            beat.pause(QUICK)
        with self.beat("leverage") as beat:
            beat.then(cast.by_w.place.jump(cast.shots.rows[0]), cast.by_w.appear())
            beat.on("times", cast.by_w.point_at("miss", seconds=CALM))
            beat.on("arm", cast.by_w.point_at("x"), cast.lever.measured.to(1))
        with self.beat("few_steps") as beat:
            beat.then(
                self.only(plot, line, cast.by_w),
                cast.by_w.place.to(cast.shots.rows[1]),
                cast.go_to_the_start(),
                plot.crowd.to(1),
                cast.dim_the_examples(1, 1),
            )
            beat.then(cast.by_b.appear())
            beat.on("subtracts", cast.slopes_into("rule"), plot.look(cast.shots.first_steps))
            beat.on("alpha", cast.point_at("α", seconds=QUICK), cast.counter.appear())
            beat.on("follows", cast.first_steps())

    def finish_the_starts(self, cast: Cast) -> None:
        study, others = cast.study, cast.other_lines
        with self.beat("starts", when="unstable" if study.is_unstable else "several" if others else "") as beat:
            beat.then(cast.take_to_the_start(), cast.plot.look(cast.shots.starts))
            beat.then(cast.show_the_other_starts())
        with self.beat("ends", when=study.ending(study.runs)) as beat:
            beat.then(cast.finish_the_starts())
            beat.pause(STEADY)

    def try_a_flat_line(self, cast: Cast) -> None:
        study = cast.study
        self.chapter("puzzle")
        with self.beat("ask", when=study.subject) as beat:
            beat.then(self.only(cast.plot, cast.line))
            beat.on("flat", cast.take_to_the_start(flat=True), cast.plot.look(cast.shots.data))
            beat.on("pulls", cast.show_the_pulls(springs=0.15), cast.pull.appear())
            beat.on("cancel", cast.pull.grown.to(1, CALM))
            beat.on("stay", cast.question.appear())
            beat.pause(SLOW)
        with self.beat("answer", when=study.subject) as beat:
            beat.on("lever", cast.pulls.levered.to(1, SLOW), in_turn(cast.question.leave(), cast.turn.appear()))
            beat.on("win", cast.turn.grown.to(1, CALM))
            beat.pause(STEADY)
        with self.beat("arrive", study.flat, "sinks" if study.is_seen_to_sink else study.ending([study.flat])) as beat:
            beat.then(
                cast.pulls.leave(), cast.line.strength.to(1, QUICK), *(rule.appear() for rule in cast.small_rules)
            )
            beat.on("go", cast.release_the_flat_line(), until="then")
            if study.ending([study.flat]) == "best":
                beat.on("then", cast.pull.balanced.to(1), cast.turn.balanced.to(1))
            else:
                beat.on("then", cast.pulls.levered.jump(0), cast.pulls.appear(SLOW))
            beat.pause(QUICK)

    def write_the_sums(self, cast: Cast) -> None:
        study = cast.study
        self.chapter("sums")
        with self.beat("sums", when=study.convention, prefactor=PREFACTORS[study.convention]) as beat:
            beat.then(self.only(cast.plot, cast.line))
            beat.then(cast.make_room_for_the_sums(), cast.line.coiled.to(0))
            beat.on("one", cast.plot.others.to(0), cast.index.appear())
            beat.on("miss", cast.slopes_into("indexed", CALM))
            beat.on("add", cast.slopes_into("summed", CALM), cast.plot.others.to(1), cast.index.leave())
            beat.then(cast.point_at("prefactor", "sum"))
            beat.on("x", cast.by_w.point_at("x"))
            beat.on("curly", cast.slopes_into("derivative", STEADY))
            beat.on("slopes", cast.point_at("name", seconds=STEADY))
        ending = "unstable" if study.is_unstable else "meet" if study.lines_meet else ""
        with self.beat("takeaway", when=ending) as beat:
            beat.then(cast.line.coiled.to(1, CALM))
            beat.on("pull", cast.by_b.point_at("miss"))
            beat.on("turn", cast.by_w.point_at("miss", "x"))
            beat.on("subtract", cast.bring_the_rule_beside_the_sums())
            if study.lines_meet:
                beat.on("starts", cast.show_the_other_starts())
                beat.on("follows", cast.finish_the_starts())
            elif study.is_unstable:
                beat.on("follows", cast.point_at("name"))
            else:
                beat.on("follows", cast.release())
            beat.pause(CALM)

    def short(self) -> None:
        cast = self.assemble()
        line, square, convention = cast.line, cast.square, cast.study.convention
        self.open_with(cast.plot, line, cast.by_b, cast.by_w)
        with self.beat("short") as beat:
            beat.then(line.misses.to(1), cast.single_out())
            beat.on("square", square.appear(), square.opened.to(1))
        with self.beat("short_b") as beat:
            beat.then(square.strips.jump(1), square.corner.jump(1))
            beat.on("nudge", cast.risers.appear(), cast.lift(NUDGE))
            beat.on("corner", square.corner.to(0, QUICK))
            beat.on("twice", cast.by_b.turn_into("one"))
        with self.beat("short_w") as beat:
            beat.then(cast.lift(0, QUICK))
            beat.on("nudge", square.knob.jump("w"), cast.tilt(NUDGE))
            beat.on("times", cast.by_w.turn_into("one"))
        with self.beat("short_run", when=convention) as beat:
            beat.then(square.leave(), cast.risers.leave(), cast.plot.others.to(1), cast.go_to_the_start())
            beat.then(cast.slopes_into("tidied"), line.coiled.to(1))
            beat.on("step", cast.slopes_into("rule"), cast.counter.appear())
            beat.then(cast.release())
