"""How sure should a forecast be? Its chances are bets, and log loss makes it pay for the bad ones."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, in_turn, together

from .cast import Cast
from .shots import LOW, TALL
from .stakes import MANY
from .study import study_of


class LogisticRegression(Lecture):
    pace = 1.15

    def construct(self) -> None:
        cast = self.gather()
        self.chapter("question")
        self.ask_which_is_better(cast)
        self.chapter("model")
        self.squash_a_line(cast)
        self.chapter("bets")
        self.place_the_bets(cast)
        self.chapter("cost")
        self.count_the_halvings(cast)
        self.chapter("descent")
        self.find_the_slope(cast)
        self.descend(cast)
        self.read_the_fit(cast)
        if endless := cast.study.endless:
            self.chapter("separable")
            self.take_the_surprises_away(cast, endless.steps)
        self.conclude(cast)

    def gather(self) -> Cast:
        cast = Cast(study_of(self.runs[0], self.params.predict), self.layout, self.label, self.title.text)
        self.define(cast.placeholders())
        return cast

    def ask_which_is_better(self, cast: Cast) -> None:
        study, whose = cast.study, cast.study.data.builtin
        self.open_with(cast.title, cast.in_one_row())
        with self.beat("question", when=(whose, "several" * (study.columns > 1))) as beat:
            beat.then(cast.plot.draw())
            beat.on("yes", cast.plot.parted.to((0, 1)), cast.classes[1].appear().after(QUICK))
            beat.on("no", cast.plot.parted.to((1, 1)), cast.classes[0].appear().after(QUICK))
            beat.on("chance", cast.grid.appear(STEADY))
            beat.on("cautious", cast.draw(cast.cautious), cast.names[0].appear().after(QUICK))
            beat.on("bold", cast.draw(cast.bold), cast.names[1].appear().after(QUICK))
        with self.beat("rivals", when=(whose, "" if study.surprises.any() else "flawless")) as beat:
            beat.on("half", cast.half.grow())
            beat.on("same", cast.cut.grow())
            beat.on("wrong", cast.surprises.appear(STEADY))
            beat.pause(2)

    def squash_a_line(self, cast: Cast) -> None:
        with self.beat("line", when=cast.study.data.builtin) as beat:
            beat.then(
                self.only(cast.plot, cast.grid, *cast.rivals), cast.plot.look(cast.shots.scores((-3.4, 4.2)), SLOW)
            )
            beat.on("line", *(rival.leave() for rival in cast.rivals), cast.draw_the_line())
            beat.on("score", cast.scores.appear(STEADY))
            beat.on("beyond", *(end.grow() for end in cast.beyond))
        with self.beat("sigmoid") as beat:
            beat.on("bend", cast.squash(), *(end.leave(BRISK) for end in cast.beyond))
            beat.on("zero", cast.even.grow())
            beat.on("name", cast.even.leave(), cast.sigmoid.appear())
            beat.on("model", cast.formula.turn_into("model", CALM))
        with self.beat("knobs") as beat:
            beat.then(cast.scores.leave(BRISK), cast.make_room(0).after(BRISK))
            beat.on("w", cast.formula.point_at("w"), cast.turn_w())
            beat.on("b", cast.formula.point_at("b"), cast.turn_b(), cast.sigmoid.leave(BRISK))

    def place_the_bets(self, cast: Cast) -> None:
        study, whose, (one, zero) = cast.study, cast.study.data.builtin, cast.bets
        with self.beat("example", when=whose) as beat:
            beat.then(cast.line.leave(STEADY), *(each.appear(STEADY) for each in (*cast.rivals, *cast.names)))
            beat.on("cautious", cast.bold.leave(), *(name.leave() for name in cast.names))
            beat.on("this", cast.picked[0].appear(), one.appear())
            beat.on("bar", one.grown.to(1))
            beat.on("that", cast.picked[0].leave(), cast.picked[1].appear(), zero.appear())
            beat.on("rest", zero.grown.to(1))
            beat.pause(QUICK)
        with self.beat("bars") as beat:
            beat.on("each", cast.formula.turn_into("bet"), cast.picked[1].leave(), cast.cautious.bars.to(1))
            beat.then(one.leave(), zero.leave())
        with self.beat("multiply", when=whose) as beat:
            beat.on("stake", in_turn(cast.make_room(TALL), cast.stakes.appear()))
            beat.on("first", cast.formula.leave(), cast.count_to(cast.cautious, 1, 2 * LONG), until="second")
            beat.then(cast.product.appear(), cast.count_to(cast.cautious, min(3, study.data.rows), LONG))
        with self.beat("easy", when=whose) as beat:
            beat.until("spent", cast.count_to(cast.cautious, study.data.rows, LONG))
            beat.on("bold", cast.change_turns())
            beat.on("keeps", cast.count_to(cast.bold, study.easy, LONG))
            beat.pause(QUICK)
        if study.surprises.any():
            with self.beat("upset", when=whose) as beat:
                beat.on("surprises", cast.surprises.appear())
                beat.on("gave", *(together(bet.appear(), bet.grown.to(1)) for bet in cast.bad_bets))
                beat.on("wiped", cast.count_to(cast.bold, study.data.rows, SLOW))
                beat.pause(STEADY)

    def count_the_halvings(self, cast: Cast) -> None:
        study, stakes, whose = cast.study, cast.stakes, cast.study.data.builtin
        with self.beat("halvings", when=whose) as beat:
            beat.then(cast.fill_the_frame())
            beat.on("count", stakes.halves.to(0))
            for halves, cue in enumerate(["one", "two", "three"], 1):
                beat.on(cue, stakes.halves.to(halves, BRISK))
            beat.then(stakes.halves.to(MANY, STEADY))
            beat.on("stretch", stakes.stretched.to(1, LONG + CALM))
        with self.beat("blocks") as beat:
            beat.on("block", stakes.light(0))
            beat.on("one", stakes.spanned.to(1, QUICK))
            beat.on("three", stakes.spanned.to(3))
        with self.beat("answer", when=(whose, study.winner)) as beat:
            beat.then(stakes.spanned.to(0, QUICK))
            beat.on("cautious", stakes.light(0), stakes.totalled.to((1, 0, 1)))
            beat.on("bold", stakes.light(1), stakes.totalled.to((1, 1, 1)))
            beat.on("bad", stakes.light(1, study.easy))
        with self.beat("logarithm") as beat:
            beat.on("block", stakes.light(1, study.data.rows - 1), cast.formula.appear_as("halvings"))
            beat.on("natural", cast.formula.turn_into("loss"), stakes.unit.to(1))
            beat.on("loss", stakes.light(1, study.data.rows - 1), cast.formula.point_at("loss"))
        with self.beat("symbols", when=whose) as beat:
            beat.then(cast.formula.turn_into("symbols"))
            beat.on("chance", cast.formula.point_at("chance", seconds=CALM))
            beat.on("result", cast.formula.point_at("result", seconds=SLOW))
        with self.beat("log_loss") as beat:
            beat.on("average", cast.formula.turn_into("cost"), stakes.unit.to(2))
            beat.on("name", cast.formula.point_at("log_loss", seconds=CALM))

    def find_the_slope(self, cast: Cast) -> None:
        whose = cast.study.data.builtin
        with self.beat("miss", when=whose) as beat:
            beat.then(cast.bring_the_plot_back())
            beat.on("one", cast.picked[2].appear())
            beat.on("miss", cast.followed.appear(), cast.formula.appear_as("miss"))
        with self.beat("slope", when=whose) as beat:
            beat.then(in_turn(cast.look_at_one(), cast.loss.appear()))
            beat.on("slope", cast.loss.sloped.to(1, QUICK))
            beat.on("raise", cast.miss_by(0.6))
            beat.on("again", cast.miss_by(0.9))
        with self.beat("equal") as beat:
            beat.until("equal", cast.miss_by(0.4))
            beat.on("equal", cast.formula.turn_into("slope", SLOW))
            beat.pause(STEADY)

    def descend(self, cast: Cast) -> None:
        study, whose, (for_w, for_b) = cast.study, cast.study.data.builtin, cast.rules
        with self.beat("pulls", when=whose) as beat:
            beat.then(cast.draw_back())
            beat.on("one", cast.negative.appear())
            beat.on("against", cast.formula.point_at("slope_name"))
            beat.on("up", cast.negative.leave(), cast.line.pulls.to((0, 1), SLOW))
            beat.on("down", cast.line.pulls.to((1, 1)))
        with self.beat("rule") as beat:
            beat.on("b", in_turn(cast.formula.leave(BRISK), for_b.appear()), cast.line.pulled("b").after(QUICK))
            beat.on("w", for_w.appear(), cast.line.pulled("w").after(QUICK))
            beat.on("same", for_w.point_at("new", ")", seconds=CALM), for_b.point_at("new", ")", seconds=CALM))
        with self.beat("start", when=study.start) as beat:
            beat.on("start", cast.go_to_the_start())
            beat.on("cost", cast.compare())
        with self.beat("descend", when=study.view) as beat:
            beat.compares(cast.plot)
            beat.then(cast.play(2 * LONG, last=study.last_visible_step))
        with self.beat("ending", when=(f"{study.ending}_{whose}", study.ending)) as beat:
            beat.then(cast.play(STEADY, first=study.last_visible_step), *(each.appear(STEADY) for each in cast.rivals))
            beat.on("result", cast.stakes.light(2))
            beat.on("end", cast.stakes.light(2))
            beat.pause(STEADY)

    def read_the_fit(self, cast: Cast) -> None:
        study = cast.study
        if not study.data.builtin:
            with self.beat("boundary", when="beats" if study.beats_guessing else "no_better") as beat:
                beat.then(cast.leave_the_fit_alone(), cast.write_the_fit())
                beat.on("right", cast.mistakes.appear(), in_turn(cast.status.leave(BRISK), cast.tally.appear()))
                beat.on("guess", cast.guessed.to(1))
                beat.on("end", cast.fit.pulls.to((0, 0), CALM))
                beat.pause(STEADY)
        if study.query:
            with self.beat("prediction", when=study.caveat or study.data.builtin) as beat:
                beat.then(cast.leave_the_fit_alone(), cast.fit.pulls.to((0, 0)), cast.answer.appear())
                beat.until("chance", cast.read_off.to(1))
                beat.pause(CALM)

    def take_the_surprises_away(self, cast: Cast, steps: int) -> None:
        whose = cast.study.data.builtin
        with self.beat("ask", when=whose) as beat:
            beat.then(cast.leave_the_fit_alone(), cast.mistakes.appear(), cast.bring_the_rule_back())
            beat.on("remove", cast.keep_the_mistakes(0))
            beat.on("cut", cast.fit.pulls.to((1, 1)), *([cast.cut.grow(CALM)] if whose else []))
            beat.on("again", cast.carry_on(), cast.cut.leave(STEADY))
            beat.pause(2.5)
        with self.beat("endless", when=whose) as beat:
            beat.compares(cast.plot)
            beat.then(cast.descent.step_to(steps, 3 * LONG))

    def conclude(self, cast: Cast) -> None:
        with self.beat("takeaway", when="returns" if cast.study.endless else "", poster=True) as beat:
            beat.then(cast.clear_the_top(), cast.leave_the_fit_alone())
            beat.on("surprises", cast.keep_the_mistakes(1), cast.fit.pulls.to((1, 1)))
            beat.on("wrong", cast.relax())
            beat.on("teach", cast.moral.appear(STEADY))
            beat.pause(CALM)

    def short(self) -> None:
        cast = self.gather()
        study, stakes = cast.study, cast.stakes
        self.open_with(cast.title, cast.plot, cast.grid, *cast.rivals)
        with self.beat("short", when=study.winner) as beat:
            beat.then(
                cast.make_room(LOW), stakes.stretched.jump(1), stakes.unit.jump(2), stakes.totalled.jump((1, 1, 1))
            )
            beat.on("loss", stakes.appear(), *(cast.count_to(each, study.easy, CALM) for each in cast.rivals))
            beat.on(
                "bad", cast.surprises.appear(), *(cast.count_to(each, study.data.rows, CALM) for each in cast.rivals)
            )
            beat.pause(STEADY)
        with self.beat("start", when="short") as beat:
            beat.then(
                in_turn(cast.title.leave(BRISK), cast.bring_the_rule_back()), cast.fit.appear(), stakes.fitted.to(1)
            )
            beat.then(cast.fit.pulls.to((1, 1)), *(rival.appear(to=0.5) for rival in cast.rivals))
        with self.beat("takeaway", when=(f"short_{study.ending}", "short"), poster=True) as beat:
            beat.then(cast.play(LONG + SLOW))
            beat.then(stakes.light(2), *([cast.answer.appear(), cast.read_off.to(1)] if study.query else []))
