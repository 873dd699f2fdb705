"""Why is a perfect fit so jumpy? It balances huge weights, and springs on those weights steady it."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn

from .cast import Cast
from .curves import FRESH, NEGATIVE, POSITIVE, TRAINING
from .study import Study, fate


class Regularization(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study.of(self.params.study, self.runs)
        cast = Cast(study, self.layout, self.label)
        self.define(study.numbers)
        self.chapter("question")
        self.fit_the_points(cast)
        if study.has_fresh:
            self.try_fresh_points(cast)
        self.chapter("why")
        if study.lever:
            self.find_the_lever(cast, study.lever)
        self.take_the_curve_apart(cast)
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
        with self.beat("question", study.free, f"{'made_up' if self.params.data is None else 'own'}_{kind}") as beat:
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

    def try_fresh_points(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("held_out", when=study.verdict) as beat:
            beat.then(cast.fan.leave(CALM), cast.plot.look(cast.shots.alone(cast.shots.close)))
            beat.on("more", cast.fresh.appear(STEADY), cast.fresh.lit.pulse())
            beat.on("miss", cast.fresh.misses.to(1, CALM), cast.fresh_cost.appear())
            beat.then(cast.fresh_cost.lit.pulse(QUICK if study.verdict == "overfits" else CALM))
        is_known = study.verdict == "overfits" and self.params.data is None
        with self.beat("verdict", when="made_up" if is_known else study.verdict) as beat:
            if is_known:
                beat.on("pattern", cast.pattern.grow(SLOW))
                beat.on("noise", cast.points.lit.pulse())
            else:
                beat.until("name", cast.cost.lit.pulse(STEADY))
            beat.on("name", cast.overfitting.appear() if study.verdict == "overfits" else cast.fresh.lit.pulse(SLOW))
            beat.pause(STEADY)

    def find_the_lever(self, cast: Cast, rows: tuple[int, int, int]) -> None:
        rings, line, gap = cast.lever(*rows)
        with self.beat("why") as beat:
            beat.then(self.only(*cast.picture, cast.cost))
            beat.on("pair", cast.look_at(*rows[:2]), *(ring.grow() for ring in rings))
            beat.on("line", line.grow())
            beat.on("lever", cast.swing.appear(BRISK), cast.move_the_point(STEADY))
            beat.on("out", cast.plot.look(cast.shots.alone(cast.shots.roomy), SLOW))
            beat.on("follow", cast.wiggle())
            beat.on("cost", cast.cost.lit.pulse(STEADY))
            beat.on("gap", gap.appear())
            beat.pause(QUICK)

    def take_the_curve_apart(self, cast: Cast) -> None:
        study, bars, shapes, shots = cast.study, cast.bars, cast.shapes, cast.shots
        with self.beat("model", when="lever" if study.lever else "") as beat:
            beat.then(self.only(*cast.picture, cast.cost), cast.put_it_back(CALM))
            beat.on("apart", cast.make_room_for_the_bars())
            beat.on("shapes", bars.appear(0), bars.apart.to(1, LONG, evenly))
            beat.on("knob", bars.axes.to(1, CALM))
            beat.on("weight", bars.grown.to(1, SLOW))
            beat.on("height", cast.level.grow())
            beat.on("knobs", bars.lit.pulse(), cast.points.lit.pulse().after(STEADY))
        with self.beat("weights", when="giants" if study.has_giants else "") as beat:
            beat.on("back", cast.level.leave(), cast.plot.look(shots.giants), cast.fit.present.to(0.3))
            beat.on("draw", shapes.appear(0), bars.turn.to(study.fits.model.degree, 2 * LONG + STEADY, evenly))
            beat.on("data", cast.points.lit.pulse())
        with self.beat("cancel", when="giants" if study.has_giants else "") as beat:
            beat.on("merge", shapes.merged[POSITIVE].to(1, CALM))
            beat.on("negative", shapes.merged[NEGATIVE].to(1, CALM))
            beat.on("left", shapes.cancelled.to(1, SLOW))
            beat.on("lift", in_turn(shapes.lifted.to(1), cast.fit.present.to(1, QUICK)))
            beat.on("back", shapes.leave(), cast.plot.look(shots.shared(shots.roomy), SLOW))
        if study.do_the_weights_swing:
            with self.beat("swing", when="lever" if study.lever else "") as beat:
                beat.compares(cast.plot, bars)
                beat.on("move", cast.swing.appear(BRISK), bars.ghosts.to(1, BRISK), cast.move_the_point())
                beat.on("weights", bars.lit.pulse())
                beat.on("small", in_turn(cast.put_it_back(CALM), cast.swing.leave()))

    def tie_the_weights(self, cast: Cast) -> None:
        study, bars = cast.study, cast.bars
        with self.beat("springs") as beat:
            beat.then(cast.frame_the_bars(0, CALM))
            beat.on("springs", bars.springs.to(1, SLOW), bars.ghosts.to(1))
            beat.on("lambda", cast.dial.appear())
        with self.beat("slider", when="bargain" if study.is_a_bargain else "" if study.penalty else "slack") as beat:
            beat.compares(cast.plot, bars)
            beat.on("turn", cast.turn_to(study.penalty, LONG + STEADY))
            beat.pause(STEADY)
        if study.is_steadied_by(study.penalty):
            with self.beat("again") as beat:
                beat.compares(cast.plot, bars)
                beat.then(cast.swing.appear(), cast.stir.appear(), cast.ring.grow())
                beat.on("move", cast.ring.leave(), cast.move_the_point(), cast.names.appear())
                beat.on("stir", cast.wiggle())
                beat.pause(QUICK)
        if study.has_fresh:
            with self.beat("effect", when=study.effect) as beat:
                beat.then(self.only(*cast.picture, cast.cost, bars, cast.dial), cast.put_it_back())
                beat.then(cast.plot.look(cast.shots.shared(cast.shots.close)), cast.points.misses.to(1))
                beat.on("fresh", cast.fresh.appear(), cast.fresh_cost.appear())
                beat.on("cost", cast.fresh_cost.lit.pulse(STEADY), cast.fresh_cost.compared.to(1, QUICK))
                beat.pause(STEADY)

    def write_the_rule(self, cast: Cast) -> None:
        study, bars, formula, parabola = cast.study, cast.bars, cast.formula, cast.parabola
        with self.beat("penalty") as beat:
            close = cast.plot.look(cast.shots.shared(cast.shots.close))
            beat.then(self.only(*cast.picture, bars), cast.put_it_back(), cast.points.misses.to(1), close)
            beat.on("misses", formula.appear(), cast.points.lit.pulse(), cast.fresh_cost.compared.jump(0))
            beat.on("add", in_turn(formula.turn_into("charged"), formula.point_at("sum", "square")), bars.lit.pulse())
            beat.on("lambda", formula.point_at("lambda"))
            beat.on("name", cast.name.appear())
            beat.pause(QUICK)
        if study.is_a_bargain:
            with self.beat("bargain") as beat:
                beat.on("why", in_turn(self.only(bars, formula, cast.stiffness), cast.ledger.appear(0)))
                beat.on("giants", cast.ledger.rows[0].to(1, SLOW), bars.ghosts.to(2), until="huge")
                beat.on("small", cast.ledger.rows[1].to(1), bars.ghosts.to(1))
                beat.on("win", bars.lit.pulse())
                beat.pause(STEADY)
        with self.beat("slope") as beat:
            closer = cast.frame_the_bars(study.penalty if study.do_they_collapse else 0)
            swap = in_turn(self.only(bars, formula), parabola.appear())
            beat.then(swap, formula.turn_into("single"), bars.ghosts.to(0, QUICK), closer)
            beat.on("out", parabola.w.to(0.75, LONG), formula.turn_into("derived"))
            beat.on("pull", bars.pulls.to(1), formula.point_at("pull", "pulled"))
            beat.on("extra", formula.turn_into("pulled", CALM))
            beat.pause(STEADY)
        with self.beat("gather", when="little" if study.shrinks_a_little else "") as beat:
            beat.on("gather", formula.turn_into("gathered", CALM))
            beat.on("factor", formula.point_at("one", "pulled"), parabola.w.to(0.63))
            beat.on("usual", formula.point_at("−", "usual_slope"), bars.tugs.to(1), parabola.w.to(0.75))
            beat.pause(QUICK)
        ending = fate(study.tied)
        case = "tamed" if ending == "arrived" and study.is_a_bargain else ending
        with self.beat("shrink", study.tied, case) as beat:
            beat.then(parabola.leave(), cast.points.misses.jump(0), cast.start_over())
            beat.then(self.only(*cast.picture, bars, formula, cast.stiffness))
            beat.on("descend", cast.play(study.tied, LONG + STEADY))
            if ending != "arrived":
                beat.on("best", cast.counter.leave(), cast.fit.held.to(1, CALM))
            elif case == "tamed":
                beat.on("balance", cast.show_the_pulls(1))
            beat.pause(QUICK)

    def choose_the_stiffness(self, cast: Cast) -> None:
        study, chart = cast.study, cast.chart
        fresh = (cast.fresh, cast.fresh_cost) if study.has_fresh else ()
        with self.beat("ask", when="rescued" if study.effect == "rescued" else "") as beat:
            staying = *cast.picture, cast.bars
            beat.then(self.only(*staying), cast.fit.held.to(1, QUICK), cast.show_the_pulls(0))
            beat.then(self.only(*staying, cast.dial, cast.cost, *fresh), cast.points.misses.to(1))
            beat.on("stiff", cast.bars.lit.pulse(STEADY))
            beat.pause(2)
        with self.beat("too_far", when="poor" if study.has_a_valley else "") as beat:
            beat.compares(cast.plot, cast.bars)
            beat.on("further", cast.turn_to(study.stiffest, LONG + STEADY))
            beat.on("flat", cast.level.grow())
            beat.on("miss", cast.points.lit.pulse(), cast.fresh.lit.pulse())
            if study.has_a_valley:
                beat.on("name", cast.underfitting.appear())
            beat.pause(STEADY)
        if not fresh:
            return
        with self.beat("choose", when="valley" if study.has_a_valley else "") as beat:
            beat.then(cast.level.leave(), cast.underfitting.leave(), cast.lay_out_the_chart())
            beat.on("trace", cast.trace_to(study.chosen if study.has_a_valley else 0), until="further")
            beat.on("further", cast.trace_to(study.stiffest), until="training")
            beat.on("training", chart.lit[TRAINING].pulse(CALM))
            beat.on("fresh", chart.lit[FRESH].pulse(CALM))
            beat.on("best", cast.turn_to(study.chosen, CALM), cast.bottom.grow().after(STEADY))
            beat.pause(STEADY)

    def conclude(self, cast: Cast) -> None:
        study, shots = cast.study, cast.shots
        is_steady = study.is_steadied_by(study.chosen) and study.has_giants and study.is_exact
        case = "steady" if is_steady else "" if study.has_fresh else "on_all"
        with self.beat("takeaway", when=case, poster=True) as beat:
            first_view = cast.bars.look(cast.bars.camera.initial, 0)
            beat.then(in_turn(self.only(*cast.picture, cast.stiffness), first_view), cast.points.misses.to(0, QUICK))
            beat.then(cast.plot.look(shots.shared(shots.roomy)), cast.bars.appear(), cast.turn_to(0, SLOW))
            beat.on("noise", cast.shake(LONG))
            beat.on("price", cast.calm_fan.appear(), cast.turn_to(study.chosen, LONG))
            beat.then(in_turn(cast.bars.leave(), cast.plot.look(shots.alone(shots.roomy), STEADY)))
            beat.on("end", cast.moral.appear(), cast.names.appear(to=bool(study.chosen)))
            beat.pause(STEADY)

    def short(self) -> None:
        study = Study.of(self.params.study, self.runs)
        cast = Cast(study, self.layout, self.label)
        bars, swing, shots = cast.bars, cast.swing, cast.shots
        self.define(study.numbers)
        self.open_with(*cast.picture, cast.rule)
        with self.beat("short", study.free) as beat:
            beat.then(cast.play(study.free, LONG + STEADY), cast.frame_the_bars(0, 0))
        is_there = fate(study.free) == "arrived"
        with self.beat("move", when="short_jumpy" if is_there and study.is_jumpy else "short") as beat:
            beat.then(self.only(*cast.picture), cast.fit.held.to(1), cast.plot.look(shots.alone(shots.roomy), STEADY))
            beat.on("move", swing.appear(BRISK), cast.move_the_point())
            beat.then(swing.move_measured.to(1, BRISK), swing.measured.to(1, BRISK))
            beat.pause(STEADY)
        with self.beat("slider", when="short") as beat:
            beat.then(cast.put_it_back(), swing.leave(), cast.plot.look(shots.shared(shots.close), STEADY))
            beat.then(bars.appear(), bars.ghosts.to(1), bars.springs.to(1, CALM), cast.dial.appear())
            beat.on("turn", cast.turn_to(study.penalty, LONG))
        is_steady = study.is_steadied_by(study.penalty)
        with self.beat("takeaway", when="short_steady" if is_steady else "short", poster=True) as beat:
            beat.then(in_turn(self.only(*cast.picture), cast.plot.look(shots.alone(shots.roomy), STEADY)))
            rivals = (swing, cast.names) if is_steady else ()
            beat.then(self.only(*cast.picture, cast.stiffness, cast.stir, *rivals), cast.move_the_point())
            beat.pause(SLOW)
