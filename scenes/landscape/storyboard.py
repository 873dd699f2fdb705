from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn

from .cast import AROUND_THE_BALL, Cast, CloseUp
from .study import Study


class Landscape(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = Cast(Study.of(self.params, self.runs), self.layout, self.label, self.title.text)
        self.chapter("question")
        if cast.study.has_a_model:
            self.meet_the_model(cast)
            self.raise_the_landscape(cast)
        else:
            self.meet_the_formula(cast)
        self.chapter("walk")
        if cast.study.tilt:
            close = CloseUp(cast, cast.study.tilt)
            self.define(close.numbers)
            self.measure_the_tile(cast, close)
            if close.tilt.is_mixed:
                self.try_every_direction(close)
                self.show_why(close)
            self.name_the_gradient(cast, close)
        else:
            self.do_without_a_tile(cast)
        self.walk_down(cast)
        self.start_again(cast)
        self.conclude(cast)

    def meet_the_model(self, cast: Cast) -> None:
        ball, bump, post = cast.ball, cast.bump, cast.post
        self.open_with(cast.data, cast.title)
        with self.beat("question", when="model") as beat:
            beat.then(ball.take_in_hand(cast.start, 0), cast.data.swept.to(1, LONG))
            beat.on("bump", bump.appear(STEADY))
            beat.on("knobs", cast.title.leave(STEADY))
            beat.on("w", bump.w_knob.to(1, BRISK), cast.turn_knob(w=1.6))
            beat.on("b", bump.b_knob.to(1, BRISK), cast.turn_knob(b=0.45))
            beat.on("how", cast.turn_knob(w=-2.4, b=-0.4))
            beat.pause(STEADY)
        with self.beat("misfit") as beat:
            beat.then(bump.w_knob.to(0), bump.b_knob.to(0), cast.data.look(cast.shots.data_beside_the_post))
            beat.on("miss", bump.misses.to(1, CALM))
            beat.on("square", post.appear(BRISK), post.squared.to(1, CALM))
            beat.on("add", post.stacked.to(1, LONG, evenly), until="cost")
            beat.then(post.named.to(1, QUICK))
            beat.on("better", cast.improve_the_fit())
            beat.pause(QUICK)

    def raise_the_landscape(self, cast: Cast) -> None:
        ball, land, post, floor = cast.ball, cast.land, cast.post, cast.floor
        with self.beat("terrain", when="model") as beat:
            beat.then(land.skin.jump(0), land.rings.jump(0), ball.slide_to(cast.start))
            beat.then(
                cast.data.look(cast.shots.data_in_the_corner), land.appear().after(STEADY), floor.appear().after(STEADY)
            )
            beat.on("post", post.planted.to(1, CALM))
            beat.on("turn", cast.turn_knob(w=2.4, b=0.4))
            beat.on("all", post.named.to(0, QUICK), floor.tried.to(1, SLOW))
            beat.on("land", land.skin.to(1, CALM), land.rings.to(1, CALM), floor.posts.to(0, SLOW), ball.appear())
            beat.on("fit", post.leave(STEADY), cast.improve_the_fit())
            beat.pause(QUICK)

    def meet_the_formula(self, cast: Cast) -> None:
        self.open_with(cast.land, cast.title)
        with self.beat("question", when="formula") as beat:
            beat.on("formula", in_turn(cast.title.leave(), cast.formula.appear(STEADY)))
            beat.on("how", cast.ball.appear(), cast.ball.ring(cast.ball.ink).grow(SLOW))
            beat.pause(STEADY)
        with self.beat("terrain", when="formula") as beat:
            beat.then(self.only(cast.land, cast.ball, cast.formula), cast.land.skin.to(0.25, SLOW), until="land")
            beat.then(cast.land.skin.to(1, LONG), until="low")

    def measure_the_tile(self, cast: Cast, close: CloseUp) -> None:
        land, (along_w, along_b) = cast.land, close.drops
        with self.beat("fog", when="tile") as beat:
            beat.then(cast.return_to_the_start())
            beat.on("avoid", self.only(land, cast.ball))
            beat.on("fog", cast.close_the_fog(AROUND_THE_BALL / 2))
            beat.on(
                "in", land.look(close.view, LONG), cast.fog.to(close.radius, LONG), land.rings.to(0, SLOW), until="tile"
            )
            beat.then(self.only(close.tile, seconds=STEADY))
            beat.pause(STEADY)
        with self.beat("look", when="mixed" if close.tilt.is_mixed else "lopsided") as beat:
            beat.on("w", along_w.appear(0), along_w.along.to(1))
            beat.on("drop_w", along_w.down.to(1, SLOW))
            beat.on("b", along_b.appear(0), along_b.along.to(1))
            beat.on("drop_b", along_b.down.to(1, LONG))

    def try_every_direction(self, close: CloseUp) -> None:
        trial = close.trial
        with self.beat("sweep", when=close.tilt.contest) as beat:
            beat.then(close.make_room_for_the_gauge())
            beat.on("step", trial.appear(0), trial.grown.to(1), *close.dim_the_drops())
            beat.on("gauge", close.gauge.appear())
            beat.on("spin", trial.circle.to(1, QUICK), trial.spin(), until="where")
            beat.pause(SLOW)
        with self.beat("best") as beat:
            beat.then(trial.quarters.to(0, CALM))
            beat.on("beats", close.gauge.rises.to(0, CALM))
            beat.pause(STEADY)

    def show_why(self, close: CloseUp) -> None:
        tile, trial, legs = close.tile, close.trial, close.legs
        self.chapter("why")
        with self.beat("level") as beat:
            beat.then(close.look_from_above(), trial.circle.to(0), *(drop.leave() for drop in close.drops))
            beat.on("level", trial.quarters.to(1, CALM), tile.level.to(1, QUICK).after(STEADY))
            beat.on("lines", tile.levels.to(1, LONG))
            beat.pause(QUICK)
        with self.beat("wasted") as beat:
            beat.on("step", trial.quarters.to(trial.first, CALM))
            beat.on("part", trial.parts.to(1), close.wasted.appear(), close.useful.appear())
            beat.on("swing", trial.quarters.to(0, LONG), until="counts")
            beat.then(close.wasted.leave())
            beat.pause(STEADY)
        with self.beat("balance") as beat:
            beat.then(trial.parts.to(0, QUICK), close.useful.leave())
            beat.on("level", trial.quarters.to(1, CALM), close.gauge.rises.to(0.6, CALM))
            beat.on("w", legs.appear(0), legs.drawn.to(1, CALM))
            beat.on("b", legs.drawn.to(2, SLOW))
            beat.on("steeper", close.gauge.point_at_the_marks())
            beat.pause(QUICK)
        with self.beat("steepest") as beat:
            beat.on("turn", legs.quarters.to(0, LONG), trial.quarters.to(0, LONG))
            beat.on("slopes", close.gauge.point_at_the_marks())
            beat.on("each", close.gauge.leave(SLOW), close.look_from_above(is_alone=True))
            beat.pause(STEADY)

    def name_the_gradient(self, cast: Cast, close: CloseUp) -> None:
        legs, trial = close.legs, close.trial
        with self.beat("gradient", when="argued" if close.tilt.is_mixed else "stated") as beat:
            if close.tilt.is_mixed:
                beat.then(
                    close.gauge.leave(),
                    close.look_from_above(is_alone=True),
                    trial.leave(STEADY),
                    close.tile.level.to(0),
                )
                beat.on("lay", legs.quarters.to(-2, SLOW))
            else:
                beat.then(self.only(close.tile), close.look_from_above(is_alone=True), close.tile.levels.to(1, SLOW))
                beat.on("lay", legs.quarters.jump(-2), legs.appear(0), legs.drawn.to(2, SLOW))
            beat.on("gradient", legs.joined.to(1, SLOW))
            beat.on("opposite", trial.regrow())
            beat.pause(STEADY)
        self.chapter("descent")
        with self.beat("rule") as beat:
            beat.then(close.shrink_into_the_map(), cast.open_the_map())
            beat.then(self.only(cast.land, cast.ball, cast.arrows, cast.bearings))
            beat.on("rule", cast.rule.appear())
            beat.on("alpha", cast.rule.point_at("α"), cast.readings.appear(), cast.arrows.scaled.to(1, SLOW))

    def do_without_a_tile(self, cast: Cast) -> None:
        """On level ground or at a crease there is no tilt to argue from."""
        with self.beat("fog", when=cast.study.footing) as beat:
            beat.then(cast.return_to_the_start(), self.only(cast.land, cast.ball, seconds=SLOW))
            beat.on("fog", cast.close_the_fog(AROUND_THE_BALL))
            beat.on("in", cast.land.look(cast.map, LONG), cast.land.axes.to(1, LONG))
        self.chapter("descent")
        with self.beat("rule", when="untiled") as beat:
            beat.on("gradient", cast.arrows.appear(SLOW))
            beat.on("rule", cast.rule.appear(STEADY))
            beat.on("alpha", cast.rule.point_at("α"), cast.readings.appear(), cast.arrows.scaled.to(1, SLOW))

    def walk_down(self, cast: Cast) -> None:
        study, run = cast.study, self.runs[0]
        done = min(study.last_step(run), 1)
        with self.beat("step", run, study.first_step) as beat:
            beat.then(cast.inset(), cast.meter.appear(), cast.arrows.named.to(0, QUICK))
            beat.on("step", cast.walk(last=done), cast.keep_up())
        if study.walks_on:
            with self.beat("walk", run) as beat:
                beat.on("again", cast.walk(first=1, last=2), until="on")
            done = 2
        if study.ends_in_the_clear:
            self.lift_the_fog(cast)
        with self.beat("outcome", run, study.ending(run), each=True) as beat:
            beat.until("result", cast.walk(first=done))
            beat.then(cast.arrows.leave(), cast.ball.ring(cast.ball.ink).grow(SLOW))
            beat.pause(QUICK)

    def lift_the_fog(self, cast: Cast) -> None:
        with self.beat("lift") as beat:
            beat.on("lift", cast.lift_the_fog())

    def start_again(self, cast: Cast) -> None:
        study = cast.study
        self.chapter("again")
        if not study.ends_in_the_clear:
            self.lift_the_fog(cast)
        for run, ball in zip(self.runs[1:], cast.balls[1:], strict=True):
            with self.beat("again", run) as beat:
                beat.on("start", ball.appear(), cast.meter.leave(), cast.inset(1))
                beat.pause(SLOW)
            with self.beat("outcome", run, study.ending(run), each=True) as beat:
                if study.is_trapped:
                    beat.then(cast.ridge.grow())
                beat.until("result", cast.walk(1))
                beat.then(ball.ring(ball.ink).grow(SLOW))
                beat.pause(QUICK)
        if study.is_trapped:
            with self.beat("local") as beat:
                beat.on("higher", cast.ridge.leave(), *(depth.appear(STEADY) for depth in cast.depths))
                beat.on("around", cast.nudge(cast.balls[1]), until="stuck")
                beat.on("local", cast.local_minimum.grow())
                beat.pause(STEADY)

    def conclude(self, cast: Cast) -> None:
        land, knobs, territories = cast.land, cast.knobs, cast.study.territories
        if territories:
            crowd = cast.crowd()
            with self.beat("basins", when=territories, poster=True) as beat:
                beat.then(self.only(land, cast.rule, cast.readings))
                beat.then(crowd.appear(STEADY))
                beat.on("go", crowd.progress.to(1, 2 * SLOW), crowd.sorted.to(1).after(LONG))
                beat.on("own", land.dyed.to(1, SLOW))
                beat.pause(CALM)
        with self.beat("takeaway", poster=not territories) as beat:
            beat.then(self.only(cast.rule, knobs, seconds=STEADY))
            beat.on("millions", knobs.many.to(1, LONG))
            beat.on("same", cast.rule.point_at("step", "gradient"))
            beat.on("again", knobs.sloped.to(1))
            beat.on("step", knobs.clock.to(3, 2 * SLOW, evenly))
            beat.pause(QUICK)

    def short(self) -> None:
        cast = Cast(Study.of(self.params, self.runs), self.layout, self.label, self.title.text)
        study, walks = cast.study, [cast.walk(index) for index in range(len(self.runs))]
        self.open_with(cast.land, cast.ball, cast.title, *cast.small_model())
        with self.beat("short", when=study.setting) as beat:
            beat.on("low", cast.ball.ring(cast.ball.ink).grow(CALM))
            beat.on("rule", in_turn(cast.title.leave(), cast.rule.appear(), cast.readings.appear()))
            beat.on("go", walks[0], until="end")
        with self.beat("glimpse", when=study.glimpse, poster=True) as beat:
            for ball, walk in zip(cast.balls[1:], walks[1:], strict=True):
                beat.then(ball.appear(), cast.inset(1))
                beat.then(walk, until="end")
            beat.then(cast.balls[-1].ring(cast.balls[-1].ink).grow(CALM))
