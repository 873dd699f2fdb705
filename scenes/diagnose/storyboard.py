from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, Replay, in_turn, together

from .cast import Cast, CurveCast, Map
from .shots import STRETCH


class Diagnose(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = self.params.study()
        self.define(study.numbers)
        if not study.step:
            self.read_the_curve(CurveCast(study, self.layout, self.label, self.title.text))
            return
        cast = Cast(study, self.layout, self.label, self.title.text)
        self.play_their_run(cast)
        if cast.map:
            self.work_out_the_step(cast, cast.map)
        else:
            self.work_it_out_without_a_map(cast)
        if study.has_a_bug:
            self.explain_the_bug(cast)
            self.try_a_smaller_alpha(cast)
            self.reproduce_it(cast)
        elif study.landing == "agrees":
            self.judge_the_length(cast)
        else:
            self.admit_defeat(cast)
        if study.mended:
            self.mend_it(cast)
        self.conclude(cast)

    def play_their_run(self, cast: Cast) -> None:
        study = cast.study
        self.chapter("run")
        self.open_with(cast.title, cast.chart, *cast.curves, *([cast.scatter, cast.line] if study.has_a_line else []))
        with self.beat("opening", when="example" if study.is_an_example else study.view) as beat:
            if study.has_a_line:
                beat.on("line", cast.line.misses.to(1, CALM))
            else:
                beat.until("plays", cast.chart.axes.jump(0.3), cast.chart.axes.to(1, SLOW))
            beat.through("plays", cast.draw_the_curve(2 * SLOW))
        with self.beat("question", when="stops_short" if study.stops_short else study.trend) as beat:
            beat.until("yet", cast.point_along())
            if study.stops_short:
                beat.on("yet", in_turn(cast.line.misses.to(0, QUICK), cast.line.misses.to(1, STEADY)))
                beat.on("best", cast.best.grow(CALM))
            else:
                beat.on("yet", cast.redraw_the_curve(), until="ask")
            beat.on("ask", cast.query.appear())
            beat.pause(CALM)
        with self.beat("log", when=study.view) as beat:
            beat.then(cast.query.leave(BRISK), cast.make_room_for_the_log())
            if study.knobs > 2:
                beat.on("all", cast.redraw_the_curve(), until="w")
            beat.on("w", cast.try_knob(0))
            if study.knobs > 1:
                beat.on("b", cast.try_knob(1))

    def work_out_the_step(self, cast: Cast, map: Map) -> None:
        study, steps = cast.study, map.steps
        with self.beat("map", when="no_bottom" * (study.bottom is None)) as beat:
            beat.then(in_turn(self.only(cast.log, seconds=BRISK), map.ground.appear()), map.route.appear().after(QUICK))
            beat.on("row", cast.log.light((1, 1), (2, 3)), map.start.grow(QUICK))
            beat.on("across", map.across.grow())
            beat.on("up", map.up.grow())
            beat.on("rings", *(each.leave() for each in (map.start, map.across, map.up)), map.ring.grow(LONG))
            beat.on("lowest", map.ring.leave(), map.bottom.appear())
            beat.on("route", cast.log.unlight(), map.play_the_route())
        self.chapter("step")
        with self.beat("plan", when=cast.study.stop) as beat:
            beat.until(
                "rule", map.route.named.to(0, BRISK), in_turn(map.route.go_to(0, QUICK), map.route.play(map.rows))
            )
            beat.on("rule", cast.write_the_rule(), until="back")
            beat.on("back", map.go_to_the_step(cast.step.row))
        with self.beat("slopes", when="known" * study.steps.is_alpha_known) as beat:
            working = cast.working
            beat.then(working.headed.jump(0), working.rows.jump(1))
            beat.on("measure", cast.listing.light("measure w", "measure b"), cast.measure_the_slopes(), until="move")
            beat.on("move", cast.listing.light("move w", "move b"))
            beat.on("scaled", working.columns.to(3, SLOW), working.filled.jump(0))
            beat.on("rate", working.headed.to(study.steps.is_alpha_known), working.filled.to(1).after(QUICK))
            beat.on("w", steps.w_part.to(1), working.light((1, 1), (2, 2)))
            beat.on("b", steps.b_part.to(1), working.light((2, 2), (2, 2)))
            beat.on("step", steps.ours.to(1), cast.listing.unlight(), working.unlight())
        with self.beat("direction") as beat:
            beat.compares(map.ground)
            beat.on("guess", cast.working.leave(BRISK), steps.named.to(0, BRISK), cast.rate.appear().after(BRISK))
            beat.on("larger", steps.our_share.to(STRETCH, STEADY))
            beat.on("smaller", steps.our_share.to(0.4, STEADY))
            beat.on("line", steps.line.to(1, CALM), steps.our_share.to(1, CALM))
            beat.on("ring", steps.ring.to(1), steps.parts.to(0), steps.named.to(1))
            beat.on("length", cast.try_every_alpha())
        self.own_up_to_rebuilding(cast)
        with self.beat("theirs", when=study.landing, poster=True) as beat:
            beat.then(in_turn(cast.rate.leave(BRISK), cast.moves.appear()))
            beat.on("step", steps.theirs.to(1, CALM), steps.ring.to(0.35), map.ground.look(map.close))
            if study.landing in ("aside", "barely", "backwards"):
                beat.on("any", cast.try_every_alpha())
            beat.on("numbers", cast.moves.columns.to(3), steps.their_parts.to(study.landing == "aside"))
            beat.pause(SLOW if study.has_a_bug else QUICK)

    def work_it_out_without_a_map(self, cast: Cast) -> None:
        study, section = cast.study, cast.section
        self.chapter("step")
        with self.beat("plan", when=study.stop) as beat:
            beat.until("rule", cast.point_along())
            beat.on("rule", cast.write_the_rule(), until="back")
            beat.through("back", in_turn(self.only(cast.listing, seconds=BRISK), section.draw()))
        with self.beat("section", when=study.view) as beat:
            beat.on("measure", cast.listing.light("measure w", "measure b"), section.tangent.to(1, LONG), until="move")
            beat.on(
                "move", cast.listing.light("move w", "move b"), section.ours.to(1, LONG), cast.rate.appear().after(SLOW)
            )
            beat.on("sets", cast.try_every_alpha(), until="step")
            beat.on("step", in_turn(cast.rate.leave(BRISK), cast.moves.appear()), cast.listing.unlight())
        self.own_up_to_rebuilding(cast)
        with self.beat("compare", when=study.landing, poster=True) as beat:
            beat.on(
                "step",
                section.theirs.to(1, SLOW),
                section.named.to(study.landing != "agrees"),
                cast.moves.columns.to(3),
            )
            if study.landing in ("aside", "barely", "backwards"):
                beat.on("any", cast.try_every_alpha())
            beat.on("numbers", cast.light_their_moves())
            beat.pause(SLOW if study.has_a_bug else QUICK)

    def own_up_to_rebuilding(self, cast: Cast) -> None:
        if cast.step.logged is None:
            with self.beat("rebuilt") as beat:
                beat.on("rule", cast.go_through_the_lines(), until="draw")
                beat.on("draw", cast.listing.unlight())

    def explain_the_bug(self, cast: Cast) -> None:
        name = cast.step.update.name
        self.chapter("why")
        with self.beat("clue", when=(name, cast.step.update.diagnosis)) as beat:
            beat.on("first", cast.light_the_clue(0), cast.draw_the_clue(0), until="second")
            beat.on("second", cast.light_the_clue(1), cast.draw_the_clue(1))
            beat.on("share", cast.point_at_the_suspect())
        if name == "missing_x":
            self.explain_the_missing_x(cast)
        elif name == "summed":
            self.explain_the_sum(cast)
        elif name == "flipped":
            self.explain_the_sign(cast)
        elif cast.step.update.diagnosis == "sequential_update":
            self.explain_the_turns(cast)
        with self.beat("code", when=(name, cast.step.update.diagnosis)) as beat:
            beat.on("slip", cast.listing.turn_into("wrong"), cast.lines_at_fault())
            beat.on("back", cast.return_to_the_step())
            beat.on("step", cast.redraw_their_step())

    def explain_the_missing_x(self, cast: Cast) -> None:
        if not cast.study.has_a_line:
            with self.beat("weights", when="no_line") as beat:
                beat.on("lift", cast.listing.light("move b"))
                beat.on("average", cast.listing.turn_into("half_spelt"), cast.listing.light("measure b"))
                beat.on("nudge", cast.listing.light("move w"), cast.light_their_moves().after(SLOW))
                beat.on("why", cast.listing.light("measure w"))
                beat.on("times", cast.listing.turn_into("right"))
            return
        line = cast.line
        with self.beat("lift") as beat:
            beat.then(cast.moves.leave(BRISK), cast.listing.unlight(), cast.show_the_line_at_the_step())
            beat.on("miss", line.misses.to(1))
            beat.on("nudge", line.misses.to(0), line.arrows.jump(1), cast.nudge(1, LONG))
            beat.on(
                "equally",
                line.nudge.to((0, 0), QUICK),
                line.misses.to(1),
                cast.nudge(1, SLOW).after(QUICK),
                line.arrows.to(0, QUICK),
            )
            beat.on("average", cast.listing.turn_into("half_spelt"), cast.listing.light("measure b"))
        with self.beat("weights") as beat:
            beat.then(line.nudge.to((0, 0), BRISK), line.misses.to(0, BRISK), cast.listing.unlight())
            beat.on("nudge", line.arrows.jump(1), cast.nudge(0, LONG))
            beat.on("near", line.near.to(1))
            beat.on("far", line.far.to(1))
            beat.on("why", in_turn(line.nudge.to((0, 0), STEADY), cast.nudge(0, CALM)))
            beat.on("times", cast.listing.turn_into("right"), cast.listing.light("measure w"))
            beat.pause(QUICK)

    def explain_the_sum(self, cast: Cast) -> None:
        with self.beat("average") as beat:
            beat.on("own", cast.listing.turn_into("right"), cast.listing.light("measure w", "measure b"))
            beat.on("side", cast.look_from_the_side())
            beat.on("ours", cast.section.ours.to(1, CALM))
        with self.beat("reach", when=cast.step.reach) as beat:
            beat.then(cast.section.theirs.jump(0), cast.section.theirs.to(1, LONG))

    def explain_the_sign(self, cast: Cast) -> None:
        section = cast.section
        with self.beat("uphill", when="otherwise" if cast.map else "no_map") as beat:
            beat.then(
                section.traced.jump(not cast.map),
                cast.put_the_parts_away(),
                cast.look_from_the_side(),
                section.ours.to(0, BRISK),
                section.theirs.to(0, BRISK),
            )
            beat.on("side", section.traced.to(1, SLOW))
            beat.on("slope", section.tangent.to(1))
            beat.on("up", section.uphill.to(1), cast.listing.light("measure w", "measure b"))
            beat.on("minus", section.ours.to(1, SLOW), section.uphill.to(0), cast.listing.light("move w", "move b"))
            beat.on("add", section.theirs.to(1, SLOW))
            beat.pause(STEADY)

    def explain_the_turns(self, cast: Cast) -> None:
        with self.beat("corner", when="otherwise" if cast.map else "no_map") as beat:
            beat.then(cast.put_the_parts_away(), cast.listing.light("measure w", "measure b"))
            beat.on("start", in_turn(cast.moves.leave(BRISK), cast.slopes.appear()))
            beat.on(
                "first",
                *cast.on_the_map(
                    lambda steps: together(steps.first_turn.to(1), steps.at_the_corner.to(1).after(QUICK))
                ),
                cast.listing.light(f"move {cast.study.numbers['first']}"),
            )
            beat.on("then", cast.slopes.rows.to(3), cast.listing.light(f"measure {cast.study.numbers['second']}"))
            beat.on("tilt", *cast.on_the_map(lambda steps: steps.corner_ring.to(1, CALM)))
            beat.on(
                "second", cast.slopes.light((2, 2), (1, 1)), *cast.on_the_map(lambda steps: steps.second_turn.to(1))
            )
            beat.pause(QUICK)
        if cast.study.has_a_line:
            with self.beat("shared") as beat:
                beat.then(cast.slopes.leave(BRISK), cast.listing.unlight(), cast.show_the_line_at_the_step())
                beat.on("misses", cast.line.misses.to(1))
                beat.on("turn", cast.take_the_first_turn())
                beat.on("other", cast.line.misses.to(0.3, QUICK), cast.line.misses.to(1, QUICK).after(QUICK))

    def try_a_smaller_alpha(self, cast: Cast) -> None:
        with self.beat("ask") as beat:
            beat.then(cast.clear_the_working())
            beat.on("alpha", cast.dial.appear())
            beat.pause(SLOW)
        with self.beat("answer", when=(cast.step.update.name, cast.step.update.diagnosis)) as beat:
            beat.on("down", cast.turn_alpha_down(), until="still")
            beat.on("still", *cast.on_the_map(lambda steps: steps.their_parts.pulse(STEADY)), cast.lines_at_fault())

    def reproduce_it(self, cast: Cast) -> None:
        self.chapter("mend")
        with self.beat("test", when="otherwise" if cast.map else "no_map") as beat:
            beat.until("test", cast.dial.leave(BRISK), cast.draw_back())
            beat.on("test", cast.copy.appear())
            beat.on("same", cast.listing.unlight(), cast.lines_at_fault().after(QUICK))
            beat.on("run", cast.reproduce())
            beat.on("lands", cast.copy.light((1, cast.copy.length), (1, 2)))
            beat.pause(QUICK)
        if cast.study.stops_short:
            with self.beat("stop") as beat:
                beat.on("cancel", in_turn(cast.copy.leave(BRISK), cast.show_where_it_stopped()))
                beat.on("zero", cast.listing.light("measure b"))
                beat.on("copy", cast.listing.light("measure w", ink="trouble"))

    def judge_the_length(self, cast: Cast) -> None:
        study, section = cast.study, cast.section
        self.chapter("length")
        with self.beat("all", when="known" if study.steps.is_alpha_known else "otherwise") as beat:
            beat.until("code", cast.redraw_their_step())
            beat.on("code", cast.go_through_the_lines(), until="side")
            beat.on(
                "side",
                cast.listing.unlight(),
                cast.look_from_the_side(),
                section.ours.to(0, BRISK),
                section.named.to(1),
                until="lowest",
            )
            beat.on("lowest", section.lowest.to(1))
        with self.beat("reach", when=cast.step.reach) as beat:
            beat.then(section.theirs.jump(0), section.theirs.to(1, LONG))
        with self.beat("verdict", when=study.verdict) as beat:
            beat.then(cast.moves.leave(BRISK), section.leave(BRISK) if cast.map else together(), cast.draw_back())
            beat.until("verdict", cast.replay_their_run())
            beat.on("verdict", cast.finding.appear())
            beat.pause(STEADY)

    def admit_defeat(self, cast: Cast) -> None:
        with self.beat("unclear", when="late" * bool(cast.step.row)) as beat:
            beat.on("tried", cast.go_through_the_lines(), until="none")
            beat.on("none", cast.listing.unlight(), cast.moves.leave(BRISK), cast.finding.appear().after(BRISK))
            beat.until("other", cast.draw_back())
            beat.through("other", cast.replay_their_run())

    def mend_it(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("mend", when=study.remedy) as beat:
            beat.on("fix", cast.listing.turn_into("right"), cast.listing.unlight().after(CALM))
            if study.remedy.endswith("scaled"):
                beat.on("scale", cast.recipe.appear(LONG), cast.finding.leave(BRISK), cast.copy.leave(BRISK))
            beat.through("again", in_turn(self.only(*cast.staying, seconds=BRISK), cast.begin_again()))
        with self.beat("result", when=study.ending) as beat:
            beat.then(cast.play_the_mended_run())
            beat.pause(CALM)

    def conclude(self, cast: Cast) -> None:
        direction, length = cast.checks
        with self.beat("takeaway") as beat:
            beat.then(in_turn(self.only(*cast.at_the_end), cast.go_back_to_the_step()))
            beat.on("yourself", in_turn(cast.shares.ours.to(0, BRISK), cast.shares.ours.to(1, CALM)))
            beat.on("direction", direction.appear(), cast.redraw_their_step())
            beat.on("length", length.appear(), cast.try_every_alpha())
            beat.pause(CALM)

    def read_the_curve(self, cast: CurveCast) -> None:
        study, shape = cast.study, cast.study.finding.shape
        self.chapter("run")
        self.open_with(cast.title, cast.chart, *cast.curves)
        with self.beat("opening", when="curve") as beat:
            beat.until("plays", cast.chart.axes.jump(0.3), cast.chart.axes.to(1, SLOW))
            beat.through("plays", cast.draw_the_curve(2 * SLOW))
            beat.pause(SLOW)
        self.chapter("curve")
        with self.beat("reading", when=shape) as beat:
            beat.until("look", cast.redraw_the_curve() if shape in ("overfits", "jitters") else together())
            beat.through("look", cast.mark_the_shape())
        if cast.balls:
            self.stand_in_for_it(cast)
        with self.beat(
            "cause", when=shape if study.evidence in ("curve", "none", "follows") else "checked", poster=True
        ) as beat:
            if cast.balls:
                beat.then(cast.put_the_valley_away())
            beat.until("cause", cast.point_along() if shape == "flat" else together())
            beat.on("cause", in_turn(cast.title.leave(BRISK), cast.finding.appear()))
            beat.through("", cast.point_along())
            beat.pause(STEADY)
        with self.beat("takeaway", when=study.evidence) as beat:
            if study.evidence == "curve":
                beat.until("knobs", cast.redraw_the_curve())
                beat.on("knobs", in_turn(cast.finding.leave(BRISK), cast.advice.appear()))
            beat.through("", cast.point_along())
            beat.pause(STEADY)

    def stand_in_for_it(self, cast: CurveCast) -> None:
        ball, *rivals = cast.balls
        with self.beat(
            "stand_in", when="long" if ball.run.alpha > 1 else "short" if ball.run.alpha < 0.01 else "good"
        ) as beat:
            beat.until("rate", cast.show_the_valley())
            beat.through("steps", Replay(ball.run, ball))
        for rival in rivals:
            with self.beat("rival") as beat:
                beat.until("steps", in_turn(ball.leave(), rival.appear()))
                beat.through("steps", Replay(rival.run, rival, seconds=LONG))

    def short(self) -> None:
        study = self.params.study()
        self.define(study.numbers)
        if study.knobs == 2:
            self.short_on_the_map(Cast(study, self.layout, self.label, self.title.text))
            return
        cast = CurveCast(study, self.layout, self.label, self.title.text)
        self.open_with(cast.title, cast.chart, *cast.curves)
        with self.beat("short") as beat:
            beat.then(cast.draw_the_curve(2 * SLOW))
        with self.beat("takeaway", when=study.briefly, poster=True) as beat:
            beat.on("cause", in_turn(cast.title.leave(BRISK), cast.finding.appear()), cast.point_along())
            beat.pause(CALM)

    def short_on_the_map(self, cast: Cast) -> None:
        assert cast.map
        map, steps, study = cast.map, cast.map.steps, cast.study
        self.open_with(map.ground, map.route, map.bottom, cast.rule)
        with self.beat("short") as beat:
            beat.then(map.play_the_route())
        with self.beat("check") as beat:
            beat.then(map.go_to_the_step(cast.step.row))
            beat.on("ours", steps.ours.to(1), steps.line.to(1))
            beat.on("theirs", steps.theirs.to(1), map.ground.look(map.close, STEADY))
        with self.beat("takeaway", when=study.briefly, poster=True) as beat:
            beat.until("cause", steps.their_parts.to(study.landing == "aside"), cast.redraw_their_step())
            beat.on("cause", cast.headline.appear())
            beat.pause(CALM)
