from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, Replay, in_turn, together

from .cast import MEASURING, Cast, ShortCast
from .charted import CurveCast
from .map import Map
from .mended import Mended
from .model import Model
from .shots import STRETCH
from .steps import redrawn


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
            self.reproduce_it(cast)
        elif study.landing == "agrees":
            self.judge_the_length(cast)
        else:
            self.admit_defeat(cast)
        if cast.mended:
            self.mend_it(cast, cast.mended)
        self.conclude(cast)

    def play_their_run(self, cast: Cast) -> None:
        study, model = cast.study, cast.model
        self.chapter("run")
        self.open_with(cast.title, cast.chart, *cast.curves, *([model.scatter, model.line] if model else []))
        with self.beat("opening", when="example" if study.is_an_example else study.view) as beat:
            if model:
                beat.until("line", model.scatter.dots.jump(0), model.scatter.dots.to(1, SLOW))
                beat.on("line", model.line.misses.to(1, CALM))
            else:
                beat.until("plays", cast.chart.axes.jump(0.3), cast.chart.axes.to(1, SLOW))
            beat.through("plays", cast.play_the_log())
        with self.beat("question", when=study.puzzle) as beat:
            beat.until("twin" if study.twin else "yet", cast.point_along())
            if model and study.stops_short:
                beat.on("yet", in_turn(model.line.misses.to(0, QUICK), model.line.misses.to(1, STEADY)))
                beat.on("best", model.best.grow(CALM))
            elif study.twin:
                beat.on("twin", cast.draw_the_twin(), until="ask")
            else:
                beat.on("yet", cast.redraw_the_curve(), until="ask")
            beat.on("ask", cast.query.appear())
            beat.pause(CALM)
        with self.beat("log", when=study.view) as beat:
            beat.then(cast.make_room_for_the_log())
            if study.knobs > 2:
                beat.on("all", cast.redraw_the_curve(), until="w")
            beat.on("w", cast.try_knob(0))
            if study.knobs > 1:
                beat.on("b", cast.try_knob(1))

    def work_out_the_step(self, cast: Cast, map: Map) -> None:
        study, steps, trial = cast.study, map.steps, cast.step.trial
        with self.beat("map", when="no_bottom" * (study.bottom is None)) as beat:
            beat.then(in_turn(self.only(cast.log, seconds=BRISK), map.ground.appear()), map.route.appear().after(QUICK))
            beat.on("row", cast.log.light((1, 1), (2, 3)), map.start.grow(QUICK))
            beat.on("across", map.across.grow())
            beat.on("up", map.up.grow())
            beat.on("rings", *(each.leave() for each in (map.start, map.across, map.up)), map.ring.grow(LONG))
            beat.on("lowest", map.ring.leave(), map.bottom.appear())
            beat.on("route", cast.log.unlight(), map.play_the_route())
        if study.twin:
            with self.beat("bounce") as beat:
                beat.on("twin", cast.walk_the_twin(), until="theirs")
                beat.through("theirs", in_turn(map.replay_the_route(), cast.twin.leave()))
        self.chapter("step")
        with self.beat("plan", when=study.stop) as beat:
            beat.until("back", cast.follow_the_rows())
            beat.through("back", cast.log.leave().after(STEADY), map.zoom_right_in())
        with self.beat("slopes") as beat:
            beat.until("w", in_turn(map.nudges.pair.to(1), map.nudges.pair.to(0, BRISK).after(LONG)))
            beat.on("w", map.nudges.make(0), until="divide")
            beat.on(
                "divide",
                cast.measured.rows.jump(1),
                cast.measured.appear(),
                cast.measured.rows.to(2, SLOW),
                until="b",
            )
            beat.on("b", map.nudges.make(1), until="for_b")
            beat.on("for_b", in_turn(cast.measured.rows.to(3), cast.measured.light((2, 2), (5, 5)).after(STEADY)))
            beat.pause(QUICK)
        with self.beat("rule", when="stated" * (trial == 1)) as beat:
            beat.until("rule", map.zoom_out_to_the_step(), steps.our_share.jump(trial))
            beat.on(
                "rule", cast.rule.rows.jump(1), cast.rule.filled.jump(3), cast.rule.appear(), cast.measured.leave(BRISK)
            )
            beat.on("slope", cast.rule.light((0, 0), (5, 5)))
            beat.on("rate", cast.rule.light((0, 0), (3, 3)))
            beat.on("value", cast.rule.unlight(), cast.rule.rows.to(3, SLOW))
            beat.on("w", cast.rule.light((1, 1), (0, 1)), steps.grown_legs[0].to(1, CALM))
            beat.on("b", cast.rule.light((2, 2), (0, 1)), steps.grown_legs[1].to(1, CALM))
            beat.on("step", cast.rule.unlight(), steps.ours.to(1))
            beat.pause(QUICK)
        with self.beat("direction", when="stated" * (trial == 1)) as beat:
            beat.compares(map.ground)
            beat.on("picked", cast.rule.light((1, 2), (3, 3)))
            beat.on("larger", cast.rule.unlight(), steps.our_name.to(0, BRISK), steps.our_share.to(STRETCH * trial))
            beat.on("smaller", steps.our_share.to(0.4 * trial))
            beat.on("line", steps.line.to(1, CALM), steps.our_share.to(trial, CALM), steps.legs.to(0))
            beat.on("ring", steps.ring.to(1), steps.our_name.to(1))
            beat.on("length", cast.try_every_alpha(STRETCH * trial, trial))
        self.own_up_to_rebuilding(cast, STRETCH * trial, trial)
        with self.beat("theirs", when=study.landing) as beat:
            beat.until("step", cast.rule.leave(), steps.ring.to(0), steps.our_name.to(0), map.look(map.close))
            beat.on("step", steps.theirs.to(1, CALM), cast.rate.appear())
            if study.landing in ("aside", "barely", "backwards"):
                beat.through("any", in_turn(*(steps.our_share.to(share, CALM) for share in (STRETCH, 0.2, trial))))
            else:
                beat.through("", redrawn(steps.line))
        with self.beat("fit", when=study.fit, poster=True) as beat:
            beat.until("matches", steps.our_share.to(1, SLOW))
            beat.on("matches", steps.their_legs.to(study.landing == "aside"), map.show_the_match(study))
            beat.on("numbers", in_turn(cast.rate.leave(BRISK), cast.moves.appear()), steps.our_name.to(1))
            beat.pause(SLOW if study.has_a_bug else QUICK)

    def work_it_out_without_a_map(self, cast: Cast) -> None:
        study, section = cast.study, cast.section
        self.chapter("step")
        with self.beat("plan", when=study.stop) as beat:
            beat.until("back", cast.point_along())
            beat.through("back", in_turn(self.only(seconds=BRISK), section.draw()))
        with self.beat("section", when=study.view) as beat:
            beat.on("measure", section.tangent.to(1, LONG), until="move")
            beat.on("move", cast.rule.appear(), section.ours.to(1, LONG), until="sets")
            beat.through("sets", cast.try_every_alpha())
        self.own_up_to_rebuilding(cast)
        with self.beat("compare", when=study.landing, poster=True) as beat:
            beat.on(
                "step", section.theirs.to(1, SLOW), section.named.to(study.landing != "agrees"), cast.moves.appear()
            )
            if study.landing in ("aside", "barely", "backwards"):
                beat.on("any", cast.try_every_alpha())
            beat.on("numbers", cast.light_both_moves())
            beat.pause(SLOW if study.has_a_bug else QUICK)

    def own_up_to_rebuilding(self, cast: Cast, most: float = STRETCH, rest: float = 1) -> None:
        if cast.step.logged is None:
            with self.beat("rebuilt") as beat:
                beat.through("rule", cast.try_every_alpha(most, rest))

    def explain_the_bug(self, cast: Cast) -> None:
        update = cast.step.update
        self.chapter("why")
        with self.beat("clue", when=(update.name, update.diagnosis)) as beat:
            beat.on("first", cast.show_the_clue(0), until="second")
            beat.on("second", cast.show_the_clue(1))
            beat.on("share", cast.light_both_moves())
        if update.name == "missing_x" and cast.model:
            self.explain_the_missing_x(cast, cast.model)
            return
        if update.name == "summed":
            self.explain_the_sum(cast)
        elif update.name == "flipped":
            self.explain_the_sign(cast)
        elif update.diagnosis == "sequential_update":
            self.explain_the_turns(cast)
        with self.beat("code", when=(update.name, update.diagnosis)) as beat:
            beat.until("slip", self.only(*cast.beside_the_code), cast.make_room_for_the_code())
            beat.on("slip", cast.code.turn_into("wrong"), cast.lines_at_fault(cast.code).after(CALM))
            beat.through("step", cast.act_out_the_slip())

    def explain_the_missing_x(self, cast: Cast, model: Model) -> None:
        line, misses, formulas = model.line, model.misses, cast.formulas
        case = "exact" * cast.study.is_textbook
        with self.beat("lift", when=case) as beat:
            beat.then(in_turn(self.only(seconds=BRISK), model.return_at_the_step()))
            beat.on(
                "miss",
                line.misses.jump(1),
                line.measured.jump(0),
                line.measured.to(1, LONG),
                until="cost" if case else "nudge",
            )
            if case:
                beat.on("cost", cast.definition.appear(), model.make_room_for_the_code())
                beat.on("pull", line.measured.jump(0), line.measured.to(1, LONG), until="nudge")
            beat.on("nudge", line.misses.to(0), model.nudge(1, SLOW))
            beat.on("equally", model.settle(), line.misses.to(1))
            beat.on("stand", model.level_the_misses(), until="average")
            beat.on("average", misses.average.to(1, CALM))
            beat.on("slope", misses.checked.to(bool(case)), formulas.write(only="measure b"))
            beat.pause(STEADY)
        has_both_signs = bool(line.inputs.min() < 0 < line.inputs.max())
        with self.beat("swing", when="both_signs" * has_both_signs) as beat:
            beat.until("nudge", model.put_the_misses_back(), formulas.leave(), cast.definition.leave())
            beat.on("nudge", line.misses.to(0), model.nudge(0, SLOW))
            beat.on("near", line.near.to(1))
            beat.on("far", line.far.to(1))
            if has_both_signs:
                beat.on("negative", line.near.to(0), line.far.to(0), line.least.to(1), model.swing_again())
        with self.beat("weights", when=case) as beat:
            settled = together(model.settle(STEADY), line.misses.to(1), misses.make_room())
            beat.until("times", in_turn(settled, model.level_the_misses()))
            beat.on("times", misses.weigh(1, LONG), until="average")
            beat.on("average", misses.average.to(1, CALM))
            beat.on("slope", misses.checked.to(bool(case)), formulas.write(only="measure w"))
            beat.pause(STEADY)
        with self.beat("code", when="bars") as beat:
            forgotten = together(formulas.turn_into("wrong"), formulas.light("measure w", ink="trouble"))
            beat.on("slip", forgotten, misses.checked.to(0, BRISK), misses.example.to(0, BRISK), misses.weigh(0, LONG))
            beat.on("copy", formulas.light(*MEASURING))
            beat.through("step", misses.close_in_on(cast.step.here, weighted=False))
        if cast.study.stops_short:
            with self.beat("stop") as beat:
                beat.until("play", formulas.unlight(), model.put_the_misses_back())
                beat.on("play", line.play(seconds=LONG), misses.close_in_on(line.series.values[-1]), until="cancel")
                beat.on("cancel", model.level_the_misses(), until="zero")
                beat.on("zero", misses.average.to(1))
                beat.on("times", formulas.turn_into("right"), formulas.light("measure w"), misses.weigh(1, LONG))
                beat.pause(QUICK)

    def explain_the_sum(self, cast: Cast) -> None:
        section = cast.section
        with self.beat("average") as beat:
            beat.until("side", cast.redraw_their_step())
            beat.on("side", cast.look_from_the_side(), until="ours")
            beat.on("ours", section.theirs.to(0, BRISK), redrawn(section.ours))
        with self.beat("reach", when=cast.step.reach) as beat:
            beat.through("", section.theirs.to(1, LONG))

    def explain_the_sign(self, cast: Cast) -> None:
        section = cast.section
        with self.beat("uphill", when="otherwise" if cast.map else "no_map") as beat:
            beat.on("side", cast.look_from_the_side(), until="slope")
            beat.on("slope", section.ours.to(0, BRISK), section.theirs.to(0, BRISK), section.tangent.to(1))
            beat.on("up", section.uphill.to(1))
            beat.on("minus", section.ours.to(1, SLOW))
            beat.on("add", section.uphill.to(0, BRISK), section.theirs.to(1, SLOW))
            beat.pause(STEADY)
        if cast.study.twin:
            with self.beat("mirror") as beat:
                beat.until("long", section.tangent.to(0, QUICK), section.our_name.to(0), section.show_both_walls())
                beat.on("long", section.twin.to(1, LONG), until="level")
                beat.on("level", section.level.to(1, CALM))
                beat.through("curve", section.redo_the_landings())
                beat.pause(STEADY)

    def explain_the_turns(self, cast: Cast) -> None:
        slopes, map, model = cast.slopes, cast.map, cast.model
        with self.beat("corner", when="otherwise" if map else "no_map") as beat:
            beat.on(
                "start",
                slopes.rows.jump(2),
                in_turn(cast.moves.leave(BRISK), slopes.appear()),
                *([map.clear_the_working()] if map else []),
            )
            beat.on("first", map.steps.first_turn.to(1, SLOW) if map else slopes.light((1, 1), (0, 1)))
            beat.on("then", map.steps.corner.to(1) if map else slopes.unlight())
            beat.on("tilt", slopes.rows.to(3))
            beat.on("second", slopes.light((2, 2), (1, 1)), *([map.steps.second_turn.to(1, CALM)] if map else []))
            beat.pause(QUICK)
        if model:
            second = int(not cast.step.turns[0])
            with self.beat("shared", when=f"for_{cast.study.numbers['second']}") as beat:
                weighing = together() if second else model.misses.weigh(1, 0)
                beat.until("misses", in_turn(self.only(seconds=BRISK), weighing, model.return_at_the_step()))
                beat.on("misses", in_turn(model.line.misses.to(1), model.level_the_misses()))
                beat.on("average", model.misses.average.to(1, CALM))
                beat.through("turn", model.take_the_first_turn())
                beat.pause(STEADY)

    def reproduce_it(self, cast: Cast) -> None:
        listing, copy = cast.listing, cast.copy
        self.chapter("mend")
        with self.beat("test", when="otherwise" if cast.map else "no_map") as beat:
            staying = [listing, cast.map.ground] if cast.map and not cast.is_seen_from_the_side else [listing]
            cleared = together(*(each.leave(0.15) for each in self.mobjects if each not in staying))
            suspect = together(listing.lowered.to(0, SLOW), listing.appear_as("wrong"), cast.lines_at_fault(listing))
            beat.until("same", in_turn(cleared, together(cast.return_to_the_run(), suspect)))
            beat.on("same", cast.lines_at_fault(listing), copy.filled.jump(1), copy.appear())
            beat.on("run", cast.reproduce(), until="lands")
            beat.on("lands", copy.light((1, copy.length), (1, 2)))
            beat.pause(QUICK)

    def judge_the_length(self, cast: Cast) -> None:
        study, section = cast.study, cast.section
        self.chapter("length")
        with self.beat("all", when="known" if study.steps.is_alpha_known else "otherwise") as beat:
            beat.until("side", cast.redraw_their_step())
            beat.on("side", cast.look_from_the_side(), until="lowest")
            beat.on("lowest", section.lowest.to(1), section.ours.to(0), section.theirs.to(0), section.named.to(1))
        with self.beat("reach", when=cast.step.reach) as beat:
            beat.through("", section.theirs.to(1, LONG))
        with self.beat("verdict", when=study.verdict) as beat:
            beat.then(in_turn(self.only(seconds=BRISK), cast.draw_back()), cast.listing.write().after(SLOW))
            beat.until("verdict", cast.replay_their_run())
            beat.on("verdict", cast.finding.appear())
            beat.pause(STEADY)

    def admit_defeat(self, cast: Cast) -> None:
        with self.beat("unclear", when="late" * bool(cast.step.row)) as beat:
            beat.then(in_turn(self.only(*cast.whole_run[: bool(cast.map)], seconds=BRISK), cast.draw_back()))
            beat.on("none", cast.listing.write(), cast.finding.appear())
            beat.through("", cast.replay_their_run())

    def mend_it(self, cast: Cast, mended: Mended) -> None:
        study, listing = cast.study, cast.listing
        staying = cast.whole_run if mended.ground in cast.whole_run else []
        with self.beat("mend", when=(f"{study.remedy}_{cast.step.update.diagnosis}", study.remedy)) as beat:
            beat.until(
                "fix", cast.replay_their_run() if cast.step.update.diagnosis == "sequential_update" else together()
            )
            beat.on("fix", listing.turn_into("right", SLOW), cast.copy.leave(), listing.unlight().after(SLOW))
            if study.remedy.endswith("scaled"):
                beat.on("scale", cast.recipe.appear(LONG), cast.finding.leave(BRISK), cast.copy.leave(BRISK))
            beat.through("again", in_turn(self.only(listing, *staying, seconds=QUICK), mended.begin()))
        with self.beat("result", when=study.ending) as beat:
            beat.then(mended.play())
            beat.pause(CALM)

    def conclude(self, cast: Cast) -> None:
        ending = cast.ending
        if cast.map:
            self.ask_about_two_more(cast, cast.map)
        with self.beat("takeaway") as beat:
            if not cast.map:
                beat.then(in_turn(self.only(cast.section), cast.go_back_to_the_step()))
            beat.on("yourself", redrawn(cast.steps.ours), *([cast.map.steps.rate.to(0, BRISK)] if cast.map else []))
            for index, cue in enumerate(("direction", "length")):
                moral = in_turn(together(*(each.leave(BRISK) for each in ending.moves)), ending.morals[index].appear())
                beat.on(cue, moral, cast.illustrate_the_moral(index))
            beat.pause(STEADY)

    def ask_about_two_more(self, cast: Cast, map: Map) -> None:
        steps, (ours, a, b) = map.steps, cast.ending.moves
        self.chapter("turn")
        with self.beat("ask") as beat:
            beat.until("ours", in_turn(self.only(map.ground), cast.go_back_to_the_step()))
            beat.on("ours", cast.ending.plate.appear(), ours.appear(), steps.show_the_legs())
            beat.on("a", a.appear(STEADY))
            beat.on("b", b.appear(STEADY))
            beat.on("bug", steps.line.to(1, LONG))
            beat.pause(LONG)
        with self.beat("answer") as beat:
            beat.on("double", steps.legs.to(0), steps.others[1].to(1, SLOW))
            beat.on("alpha", cast.illustrate_the_moral(1))
            beat.on("near", steps.others[0].to(1, SLOW))
            beat.through("never", in_turn(steps.our_share.to(0.3, SLOW), steps.our_share.to(1, STEADY)))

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
            self.short_on_the_map(ShortCast(study, self.layout, self.label, self.title.text))
            return
        cast = CurveCast(study, self.layout, self.label, self.title.text)
        self.open_with(cast.title, cast.chart, *cast.curves)
        with self.beat("short") as beat:
            beat.then(cast.draw_the_curve(2 * SLOW))
        with self.beat("takeaway", when=study.briefly, poster=True) as beat:
            beat.on("cause", in_turn(cast.title.leave(BRISK), cast.finding.appear()), cast.point_along())
            beat.pause(CALM)

    def short_on_the_map(self, cast: ShortCast) -> None:
        map, steps, study = cast.map, cast.map.steps, cast.study
        self.open_with(map.ground, map.route, map.bottom, cast.updates)
        with self.beat("short") as beat:
            beat.then(map.play_the_route())
        with self.beat("check") as beat:
            beat.then(steps.legs.jump(0), map.go_to_the_step(map.beside))
            beat.on("ours", steps.ours.to(1), steps.line.to(1))
            beat.on("theirs", steps.theirs.to(1))
        with self.beat("takeaway", when=study.briefly, poster=True) as beat:
            beat.until("cause", steps.their_legs.to(study.landing == "aside"), redrawn(steps.theirs))
            beat.on("cause", cast.headline.appear(), redrawn(steps.theirs).after(CALM))
            beat.pause(CALM)
