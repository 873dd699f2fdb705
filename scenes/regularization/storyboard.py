"""Why is a perfect fit so jumpy? It balances huge weights, and springs on those weights steady it."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn

from .cast import Cast
from .curves import FRESH, TRAINING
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
            beat.on("descend", cast.play(study.free, 2 * LONG + STEADY))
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
            beat.on("far", swing.measured.to(1, QUICK) if study.is_jumpy else cast.wiggle())
            if study.is_jumpy:
                beat.on("why", in_turn(cast.fit.moved.to(0.25, CALM), cast.move_the_point(CALM)))
                beat.pause(2)

    def try_fresh_points(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("held_out", when=study.verdict) as beat:
            beat.then(
                in_turn(cast.put_it_back(), cast.swing.leave(), cast.plot.look(cast.shots.alone(cast.shots.close)))
            )
            beat.on("every", cast.points.lit.pulse())
            beat.on("more", cast.fresh.appear(STEADY), cast.fresh.lit.pulse())
            beat.on("miss", cast.fresh.misses.to(1, CALM), cast.fresh_cost.appear())
            beat.then(cast.fresh_cost.lit.pulse(STEADY))
        with self.beat("verdict", when=study.verdict) as beat:
            beat.until("name", cast.cost.lit.pulse(STEADY))
            beat.on("name", cast.overfitting.appear() if study.verdict == "overfits" else cast.fresh.lit.pulse(SLOW))
            beat.pause(STEADY)

    def find_the_lever(self, cast: Cast, rows: tuple[int, int, int]) -> None:
        rings, line, gap = cast.lever(*rows)
        with self.beat("why") as beat:
            roomy = cast.plot.look(cast.shots.alone(cast.shots.roomy))
            beat.then(self.only(*cast.picture, cast.cost), cast.put_it_back(), roomy)
            beat.on("pair", *(ring.grow() for ring in rings))
            beat.on("line", line.grow())
            beat.on("lever", cast.swing.appear(BRISK), in_turn(cast.move_the_point(CALM), cast.put_it_back(CALM)))
            beat.on("follow", cast.move_the_point())
            beat.on("cost", cast.cost.lit.pulse(STEADY))
            beat.on("gap", gap.appear())
            beat.pause(STEADY)

    def take_the_curve_apart(self, cast: Cast) -> None:
        study, bars, shapes, shots = cast.study, cast.bars, cast.shapes, cast.shots
        with self.beat("model", when="lever" if study.lever else "") as beat:
            beat.then(self.only(*cast.picture, cast.cost), cast.put_it_back(CALM))
            apart = bars.apart.to(1, LONG).after(QUICK)
            beat.on("apart", cast.make_room_for_the_bars(), bars.appear(0), apart, until="scaled")
            beat.on("knob", bars.axes.to(1, CALM))
            beat.on("weight", bars.grown.to(1, SLOW))
            beat.on("height", cast.level.grow())
            beat.on("knobs", bars.lit.pulse(), cast.points.lit.pulse().after(STEADY))
        with self.beat("weights", when="giants" if study.has_giants else "") as beat:
            beat.on("draw", shapes.appear(0), shapes.grown.to(1, LONG))
            beat.on("back", cast.plot.look(shots.shared(shots.giants), LONG))
            beat.on("data", cast.strip.appear() if study.has_giants else cast.points.lit.pulse())
            beat.pause(STEADY)
        with self.beat("cancel", when="giants" if study.has_giants else "") as beat:
            beat.on("merge", cast.strip.leave(), shapes.merged.to(1, LONG + STEADY))
            beat.on("left", in_turn(shapes.cancelled.to(1, SLOW), self.only(*cast.picture, cast.cost, bars)))
            beat.on("back", cast.plot.look(shots.shared(shots.roomy), SLOW))
        if study.do_the_weights_swing:
            with self.beat("swing") as beat:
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
            beat.then(bars.pulls.pulse(STEADY))
        with self.beat("slider", when="bargain" if study.is_a_bargain else "" if study.penalty else "slack") as beat:
            beat.compares(cast.plot, bars)
            beat.on("turn", cast.turn_to(study.penalty, LONG + SLOW))
            beat.on("stretch", bars.ghosts.to(2, QUICK), bars.ghosts.to(1, QUICK).after(SLOW))
            beat.on("cost", cast.cost.lit.pulse(CALM))
            beat.pause(QUICK)
        if study.is_steadied_by(study.penalty):
            with self.beat("again") as beat:
                beat.compares(cast.plot, bars)
                beat.then(cast.swing.appear(), cast.stir.appear(), cast.ring.grow())
                beat.on("move", cast.ring.leave(), cast.move_the_point(), cast.names.appear().after(SLOW))
                beat.on("stir", cast.wiggle())
                beat.pause(CALM)
        if study.has_fresh:
            with self.beat("effect", when=study.effect) as beat:
                beat.then(self.only(*cast.picture, cast.cost, bars, cast.dial), cast.put_it_back())
                beat.then(cast.plot.look(cast.shots.shared(cast.shots.close)), cast.points.misses.to(1))
                beat.on("fresh", cast.fresh.appear(), cast.fresh_cost.appear())
                beat.on("cost", cast.fresh_cost.lit.pulse(STEADY))
                beat.pause(STEADY)

    def write_the_rule(self, cast: Cast) -> None:
        study, bars, formula = cast.study, cast.bars, cast.formula
        with self.beat("penalty", when="zoomed" if study.do_they_collapse else "") as beat:
            close = cast.plot.look(cast.shots.shared(cast.shots.close))
            beat.then(self.only(*cast.picture, bars), cast.put_it_back(), cast.points.misses.to(1), close)
            if study.do_they_collapse:
                beat.on("zoom", bars.ghosts.to(0, QUICK), cast.frame_the_bars(study.penalty))
            beat.on("misses", formula.appear(), cast.points.lit.pulse())
            beat.on("add", in_turn(formula.turn_into("charged"), formula.point_at("sum", "square")), bars.lit.pulse())
            beat.on("lambda", formula.point_at("lambda"))
            beat.on("name", cast.name.appear())
            beat.pause(STEADY)
        with self.beat("slope", when="little" if study.shrinks_a_little else "") as beat:
            beat.on("square", formula.point_at("square"))
            beat.on("pull", bars.pulls.to(1, CALM))
            beat.on("extra", cast.name.leave(), formula.turn_into("pulled", CALM))
            beat.on("gather", formula.turn_into("gathered", CALM))
            beat.on("factor", formula.point_at("one", "close", "old"))
            beat.on("usual", formula.point_at("−", "slope"), bars.pulls.to(0))
            beat.pause(QUICK)
        ending = fate(study.tied)
        case = "tamed" if ending == "arrived" and study.is_a_bargain else ending
        with self.beat("shrink", study.tied, case) as beat:
            beat.on("start", cast.points.misses.to(0, QUICK), cast.start_over(), cast.stiffness.appear())
            beat.on("descend", cast.play(study.tied, LONG + SLOW))
            if ending != "arrived":
                beat.on("best", cast.counter.leave(), cast.fit.held.to(1, CALM))
            beat.pause(QUICK)

    def choose_the_stiffness(self, cast: Cast) -> None:
        study, chart = cast.study, cast.chart
        fresh = (cast.fresh, cast.fresh_cost) if study.has_fresh else ()
        with self.beat("ask", when="rescued" if study.effect == "rescued" else "") as beat:
            staying = *cast.picture, cast.bars
            beat.then(self.only(*staying), cast.fit.held.to(1, QUICK))
            beat.then(self.only(*staying, cast.dial, cast.cost, *fresh), cast.points.misses.to(1))
            beat.on("stiff", cast.bars.lit.pulse(STEADY))
            beat.pause(2)
        with self.beat("too_far", when="poor" if study.has_a_valley else "") as beat:
            beat.compares(cast.plot, cast.bars)
            beat.on("further", cast.turn_to(study.stiffest, LONG + STEADY))
            beat.on("flat", cast.level.grow())
            beat.on("miss", cast.points.lit.pulse(), cast.fresh.lit.pulse())
            beat.pause(STEADY)
        if not fresh:
            return
        with self.beat("choose", when="valley" if study.has_a_valley else "") as beat:
            beat.then(cast.level.leave(), cast.lay_out_the_chart())
            beat.on("trace", cast.trace(2 * LONG))
            beat.on("training", chart.lit[TRAINING].pulse(CALM))
            beat.on("fresh", chart.lit[FRESH].pulse(CALM))
            beat.on("best", cast.turn_to(study.chosen, SLOW), cast.bottom.grow().after(CALM))
            beat.pause(CALM)

    def conclude(self, cast: Cast) -> None:
        study, shots = cast.study, cast.shots
        is_steady = study.is_steadied_by(study.chosen) and study.has_giants and study.is_exact
        case = "steady" if is_steady else "" if study.has_fresh else "on_all"
        with self.beat("takeaway", when=case, poster=True) as beat:
            beat.then(self.only(*cast.picture, cast.stiffness), cast.points.misses.to(0, QUICK))
            beat.then(cast.plot.look(shots.alone(shots.roomy)), cast.turn_to(0, SLOW), cast.bring_back_the_shapes())
            beat.on("price", cast.moral.appear(), cast.turn_to(study.chosen, LONG), until="end")
            rivals = (cast.swing, cast.names) if is_steady else ()
            beat.on("end", self.only(*cast.picture, cast.stiffness, cast.moral, cast.stir, *rivals))
            beat.then(in_turn(cast.move_the_point(CALM), cast.wiggle()))
            beat.pause(LONG if is_steady else STEADY)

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
