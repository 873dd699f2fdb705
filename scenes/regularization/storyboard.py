"""Why is a perfect fit so jumpy? Its large weights need only cancel at the points, and springs keep them small."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn

from .cast import Cast
from .curves import NEGATIVE, POSITIVE
from .study import Study, fate


class Regularization(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study.of(self.params.study, self.runs)
        cast = Cast(study, self.layout, self.label)
        self.define(study.numbers)
        self.chapter("question")
        self.fit_the_points(cast)
        if study.has_validation:
            self.validate(cast)
        self.chapter("why")
        self.take_the_curve_apart(cast)
        if study.do_the_weights_swing:
            self.explain_the_swing(cast)
        self.chapter("springs")
        self.tie_the_weights(cast)
        self.chapter("penalty")
        self.write_the_rule(cast)
        self.chapter("slider")
        self.choose_the_stiffness(cast)
        self.conclude(cast)

    def fit_the_points(self, cast: Cast) -> None:
        study, swing = cast.study, cast.swing
        self.open_with(cast.title, cast.plot)
        kind = "line" if study.fits.model.degree == 1 else "curve"
        with self.beat("question", study.free, f"{'noisy' if self.params.data is None else 'own'}_{kind}") as beat:
            beat.until("points", cast.points.appear())
            beat.on("points", cast.points.lit.pulse())
            beat.on("curve", cast.fit.appear(), cast.title.leave())
            beat.then(cast.rule.appear(), cast.cost.appear())
            beat.on("descend", cast.play(study.free, LONG + SLOW))
        ending = fate(study.free)
        with self.beat("train_on", study.free, "exact" if ending == "arrived" and study.is_exact else ending) as beat:
            beat.on("points", cast.points.lit.pulse(STEADY))
            beat.on("cost", cast.cost.lit.pulse(STEADY))
            beat.on("best", cast.fit.held.to(1, CALM), cast.rule.leave(), cast.counter.leave())
        with self.beat("move", when="jumpy" if study.is_jumpy else "") as beat:
            beat.until("point", cast.plot.look(cast.shots.alone(cast.shots.roomy)))
            beat.on("point", cast.ring.grow())
            beat.on("move", cast.ring.leave(), swing.appear(BRISK), cast.move_the_point())
            beat.then(swing.move_measured.to(1, BRISK))
            beat.on("far", swing.measured.to(1, CALM) if study.is_jumpy else cast.wiggle())
            if study.is_jumpy:
                beat.on("why", in_turn(cast.fit.moved.to(0.25, CALM), cast.move_the_point(CALM)))
                beat.pause(2)
        with self.beat("noise", when="jumpy" if study.is_jumpy else "") as beat:
            beat.then(in_turn(cast.put_it_back(), swing.leave(BRISK)))
            beat.on("every", cast.shake(LONG + SLOW))

    def validate(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("held_out", when=study.verdict) as beat:
            beat.then(cast.fan.leave(CALM), cast.plot.look(cast.shots.alone(cast.shots.close)))
            beat.on("more", cast.held_out.appear(STEADY))
            beat.on("name", cast.held_out.lit.pulse())
            beat.on("miss", cast.held_out.misses.to(1, CALM), cast.validation_cost.appear())
            beat.then(cast.validation_cost.lit.pulse(QUICK if study.verdict == "overfits" else CALM))
        is_known = study.verdict == "overfits" and self.params.data is None
        with self.beat("verdict", when="made_up" if is_known else study.verdict) as beat:
            if is_known:
                beat.on("pattern", cast.pattern.grow(SLOW))
                beat.on("noise", cast.points.lit.pulse())
            else:
                beat.until("name", cast.cost.lit.pulse(STEADY))
            beat.on("name", cast.overfitting.appear() if study.verdict == "overfits" else cast.held_out.lit.pulse(SLOW))
            beat.pause(STEADY)

    def take_the_curve_apart(self, cast: Cast) -> None:
        shapes, balance, shots = cast.shapes, cast.balance, cast.shots
        case = "large" if cast.study.has_large_weights else ""
        with self.beat("model", when="exact" if cast.study.is_exact and cast.study.is_jumpy else "") as beat:
            beat.then(self.only(*cast.picture, shapes))
            beat.on("apart", cast.plot.look(shots.under_the_row(shots.close)))
            beat.on("shapes", shapes.drawn.to(1, LONG, evenly), until="weight")
            beat.on("weight", shapes.weighted.to(1, SLOW, evenly))
            beat.on("height", cast.level.grow())
            beat.on("points", cast.points.lit.pulse())
        with self.beat("weights", when=case) as beat:
            wider = cast.plot.look(shots.under_the_row(shots.parts))
            beat.on("back", wider, cast.level.leave(), cast.fit.present.to(0))
            beat.on("draw", shapes.flown.to(1, LONG + STEADY, evenly))
            beat.then(cast.plot.look(shots.whole(shots.parts)))
            beat.on("data", cast.points.lit.pulse())
            beat.pause(CALM)
        with self.beat("cancel", when=case) as beat:
            beat.on("merge", shapes.merged[POSITIVE].to(1, SLOW))
            beat.on("negative", shapes.merged[NEGATIVE].to(1, SLOW))
            beat.on("here", balance.appear(), in_turn(*(arrow.to(1) for arrow in balance.grown)))
            beat.on("total", balance.totalled.to(1, QUICK))
            beat.on("left", balance.met.to(1, LONG))
            beat.on("lift", in_turn(balance.lifted.to(1), cast.fit.present.jump(1)))
            beat.pause(STEADY)

    def explain_the_swing(self, cast: Cast) -> None:
        study, shots, is_close = cast.study, cast.shots, cast.study.neighbour is not None
        with self.beat("swing", when="close" if is_close else "") as beat:
            beat.then(cast.plot.look(shots.whole(shots.moved_parts)))
            beat.on("point", cast.ring.grow())
            if is_close:
                beat.on("neighbour", in_turn(cast.neighbour.grow(), cast.points.lit.pulse(STEADY)))
            beat.on("move", cast.swing.appear(BRISK), cast.move_the_point(LONG), until="still")
            beat.on("still", cast.ring.leave(), cast.neighbour.leave(), cast.wiggle(LONG))
        with self.beat("why") as beat:
            beat.on("gap", cast.put_it_back(), cast.balance.x.to(study.x[study.far], SLOW), cast.gap.appear())
            beat.then(cast.plot.look(shots.whole(shots.gap)))
            beat.on("move", cast.move_the_point(SLOW))
            beat.on("again", cast.wiggle(STEADY))
            beat.pause(STEADY)

    def tie_the_weights(self, cast: Cast) -> None:
        study, bars, shots = cast.study, cast.bars, cast.shots
        with self.beat("springs", when="swings" if study.do_the_weights_swing else "") as beat:
            beat.on("small", self.only(*cast.picture), cast.put_it_back(), cast.bring_the_bars().after(BRISK))
            beat.on("springs", bars.springs.to(1, SLOW), bars.ghosts.to(1))
            beat.on("lambda", cast.dial.appear(), cast.cost.appear())
        case = "weak" if study.are_weak_springs_enough else "" if study.penalty else "slack"
        with self.beat("slider", when=case) as beat:
            beat.compares(cast.plot, bars)
            beat.on("turn", cast.turn_to(study.penalty, LONG), until="weak" if case == "weak" else "")
            beat.then(cast.points.misses.to(1), cast.cost.lit.pulse(CALM))
            beat.pause(QUICK)
        if study.is_steadied_by(study.penalty):
            with self.beat("again") as beat:
                beat.then(self.only(*cast.picture, cast.cost), cast.points.misses.to(0, QUICK))
                beat.then(cast.plot.look(shots.alone(shots.roomy), STEADY), cast.ring.grow())
                beat.on("move", cast.swing.appear(), cast.stir.appear(), cast.names.appear(), cast.move_the_point())
                beat.on("stir", cast.wiggle())
                beat.pause(QUICK)
        if study.has_validation:
            with self.beat("effect", when=study.effect) as beat:
                beat.then(self.only(*cast.picture, cast.cost), cast.put_it_back(QUICK))
                beat.then(cast.plot.look(shots.alone(shots.close)), cast.points.misses.to(1))
                beat.on("more", cast.held_out.appear(), cast.validation_cost.appear())
                beat.on("cost", cast.validation_cost.lit.pulse(STEADY), cast.validation_cost.compared.to(1, QUICK))
                if study.effect == "rises":
                    beat.on("harm", cast.held_out.lit.pulse(STEADY))
                beat.pause(STEADY)

    def write_the_rule(self, cast: Cast) -> None:
        study, bars, formula, parabola = cast.study, cast.bars, cast.formula, cast.parabola
        with self.beat("penalty", when="small" if study.are_weak_springs_enough else "") as beat:
            beat.then(self.only(*cast.picture), cast.put_it_back(), cast.points.misses.to(1), cast.bring_the_bars())
            room = 1.4 * study.largest_weight(study.penalty)  # For the arrows, too.
            beat.on("zoom", bars.zoom_to(room, SLOW), bars.ghosts.to(0, SLOW))
            beat.on("misses", formula.appear(), cast.points.lit.pulse(), cast.validation_cost.compared.jump(0))
            beat.on("add", in_turn(formula.turn_into("charged"), formula.point_at("sum", "square")), bars.lit.pulse())
            beat.on("lambda", formula.point_at("lambda"))
            beat.on("name", cast.name.appear())
            beat.pause(STEADY)
        with self.beat("slope") as beat:
            beat.then(in_turn(self.only(bars, formula), parabola.appear()), formula.turn_into("single"))
            beat.on("out", parabola.w.to(0.85, LONG), formula.turn_into("derived"))
            beat.on("pull", bars.pulls.to(1), formula.point_at("pull", "pulled"))
            beat.on("extra", formula.turn_into("pulled", CALM))
            beat.pause(STEADY)
        with self.beat("gather", when="little" if study.shrinks_a_little else "") as beat:
            swap = in_turn(parabola.leave(), self.only(*cast.picture, bars, formula, cast.stiffness))
            beat.on("gather", formula.turn_into("gathered", CALM), swap, cast.points.misses.jump(0))
            beat.on("factor", formula.point_at("l", "pulled", seconds=LONG))
            beat.on("flatten", cast.flatten(LONG))
        ending = fate(study.tied)
        case = "balanced" if ending == "arrived" and study.shrinks_a_little else ending
        with self.beat("shrink", study.tied, case) as beat:
            beat.on("descend", cast.play(study.tied, LONG + STEADY), formula.point_at("−", "usual", seconds=LONG))
            if case == "balanced":
                beat.on("balance", bars.tugs.to(1, SLOW))
            else:
                beat.then(cast.points.lit.pulse(STEADY))
                beat.on("best", cast.counter.leave(), cast.fit.held.to(1, CALM))
            beat.pause(QUICK)

    def choose_the_stiffness(self, cast: Cast) -> None:
        study, bars = cast.study, cast.bars
        validation = (cast.held_out, cast.validation_cost) if study.has_validation else ()
        with self.beat("ask", when="rescued" if study.effect == "rescued" else "") as beat:
            staying = *cast.picture, bars
            beat.then(self.only(*staying), cast.fit.held.to(1, QUICK), bars.pulls.to(0, QUICK), bars.tugs.to(0, QUICK))
            beat.then(self.only(*staying, cast.dial, cast.cost, *validation), cast.points.misses.to(1))
            beat.on("stiff", bars.lit.pulse(STEADY))
            beat.pause(2)
        with self.beat("too_far", when="poor" if study.has_a_valley else "") as beat:
            beat.compares(cast.plot, bars)
            beat.on("further", cast.turn_to(study.stiffest, LONG + STEADY))
            beat.on("flat", cast.level.grow())
            beat.on("miss", cast.points.lit.pulse(), cast.held_out.lit.pulse())
            if study.has_a_valley:
                beat.on("name", cast.underfitting.appear())
            beat.pause(STEADY)
        if not validation:
            return
        with self.beat("choose", when="valley" if study.has_a_valley else "") as beat:
            beat.then(cast.level.leave(), cast.underfitting.leave(), cast.lay_out_the_chart())
            if study.has_a_valley:
                beat.on("trace", cast.trace_to(study.chosen), cast.too_stiff.appear(), until="further")
            beat.on("further", cast.trace_to(0), until="slack")
            beat.on("slack", cast.too_slack.appear(to=study.has_a_valley), cast.held_out.lit.pulse())
            beat.on("best", cast.turn_to(study.chosen, CALM), cast.bottom.grow().after(STEADY))
            beat.pause(CALM)

    def conclude(self, cast: Cast) -> None:
        study, shots = cast.study, cast.shots
        is_steady = study.is_steadied_by(study.chosen) and study.has_large_weights and study.is_exact
        case = "steady" if is_steady else "" if study.has_validation else "on_all"
        with self.beat("takeaway", when=case, poster=True) as beat:
            beat.then(self.only(*cast.picture, cast.stiffness), cast.points.misses.to(0, QUICK))
            beat.then(cast.plot.look(shots.alone(shots.roomy)), cast.turn_to(0, SLOW))
            beat.on("noise", cast.shake(LONG))
            beat.on("small", cast.calm_fan.appear(), cast.turn_to(study.chosen, LONG))
            beat.on("end", cast.moral.appear(), cast.names.appear(to=bool(study.chosen)))
            beat.pause(STEADY)

    def short(self) -> None:
        study = Study.of(self.params.study, self.runs)
        cast = Cast(study, self.layout, self.label)
        bars, swing, shots = cast.bars, cast.swing, cast.shots
        self.define(study.numbers)
        self.open_with(*cast.picture, cast.rule)
        with self.beat("short", study.free) as beat:
            beat.then(cast.play(study.free, LONG + STEADY))
        is_there = fate(study.free) == "arrived"
        with self.beat("move", when="short_jumpy" if is_there and study.is_jumpy else "short") as beat:
            beat.then(self.only(*cast.picture), cast.fit.held.to(1), cast.plot.look(shots.alone(shots.roomy), STEADY))
            beat.on("move", swing.appear(BRISK), cast.move_the_point())
            beat.then(swing.move_measured.to(1, BRISK), swing.measured.to(1, BRISK))
            beat.pause(STEADY)
        with self.beat("slider", when="short") as beat:
            beat.then(cast.put_it_back(), swing.leave(), cast.bring_the_bars())
            beat.then(bars.ghosts.to(1), bars.springs.to(1, CALM), cast.dial.appear())
            beat.on("turn", cast.turn_to(study.penalty, LONG))
        is_steady = study.is_steadied_by(study.penalty)
        with self.beat("takeaway", when="short_steady" if is_steady else "short", poster=True) as beat:
            beat.then(in_turn(self.only(*cast.picture), cast.plot.look(shots.alone(shots.roomy), STEADY)))
            rivals = (swing, cast.names) if is_steady else ()
            beat.then(self.only(*cast.picture, cast.stiffness, cast.stir, *rivals), cast.move_the_point())
            beat.pause(SLOW)
