"""Each step of descent is a picture, and the pictures add up to a reader."""

from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, SMALL, STEADY, Keys, Lecture, Note, Replay, in_turn, together

from .acts import Opening, Slide, Trial, averages, hill, other_digits
from .cast import Cast
from .props import Tile, outline
from .study import MOST_MISTAKES, Study


class Digits(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study.of(self.runs[0])
        self.define(study.numbers)
        cast = Cast(study, self.layout, self.label)
        self.chapter("question", when=study.kind)
        self.meet_a_template(cast, Opening(cast, self.title.text))
        self.chapter("step")
        self.work_the_first_step(cast)
        self.chapter("training")
        self.train(cast, Trial(cast))
        self.chapter("learned")
        leader = self.read_a_template(cast)
        if study.fooled is not None:
            self.slide_a_three(cast, Slide(cast, study.fooled), leader)
            leader = cast.template
        self.sum_up(cast, leader)

    def meet_a_template(self, cast: Cast, opening: Opening) -> None:
        kind, line = cast.study.kind, cast.line
        self.open_with(opening.wall, opening.title, opening.credit)
        with self.beat("question", when=kind) as beat:
            beat.until("few", opening.wall.lit.to(1, LONG))
            beat.on("few", opening.bring_forward())
            beat.on("rule", opening.compare(), until="itself")
            beat.pause(CALM)
        with self.beat("pixels", when=kind) as beat:
            beat.then(opening.single_out())
            beat.on("numbers", cast.example.numbered.to(cast.study.is_digits), cast.names.appear(), until="low")
            beat.on("low", opening.lowest.appear())
            beat.on("high", opening.highest.appear())
        with self.beat("template", when=kind) as beat:
            beat.on("weights", opening.show_the_template())
            beat.on("name", cast.template.captioned.to(1, QUICK))
            beat.until("for", cast.legend.appear())
            beat.on("for", opening.counts_for.appear())
            beat.on("against", opening.counts_for.leave(), opening.counts_against.appear())
        with self.beat("score", when=kind) as beat:
            beat.then(opening.multiply())
            beat.on("add", line.appear_as("score"))
            beat.on("score", opening.product.captioned.to(1, QUICK))
            beat.pause(QUICK)
        self.chapter("softmax")
        with self.beat("softmax", when=kind) as beat:
            beat.then(self.only(cast.example, cast.names, cast.template, cast.legend, line, seconds=BRISK))
            beat.then(cast.example.box.to(cast.shots.example), cast.bring_back(cast.shots.board, cast.template))
            beat.on("scores", cast.gauges.appear())
            beat.on("amounts", line.turn_into("amount"), cast.read_off("amount"))
            beat.on("positive", line.point_at("amount"))
            beat.on("shares", line.turn_into("chance"), cast.read_off("chance"), cast.gauges.grown.to(1))
            beat.on("name", line.point_at("softmax", seconds=CALM))
        with self.beat("cost") as beat:
            beat.on("cost", line.turn_into("cost"))
            beat.on("right", line.point_at("log_loss"), cast.its_own.appear())
        with self.beat("knobs", when=kind) as beat:
            beat.on("wipe", cast.templates.by_hand.to(0, SLOW), cast.its_own.leave())
            beat.on("count", line.turn_into("knobs"))

    def work_the_first_step(self, cast: Cast) -> None:
        study, line, gauges = cast.study, cast.line, cast.gauges
        others = [label for label in range(len(study.classes)) if label != study.label]
        with self.beat("miss", when=study.kind) as beat:
            beat.on("own", cast.its_own.appear())
            beat.on("should", line.turn_into("miss"))
            beat.on("miss", gauges.own_miss.to(1))
            beat.on("others", gauges.other_misses.to(1))
        with self.beat("ask", when=study.kind) as beat:
            beat.then(cast.close_in())
            beat.on("slope", line.turn_into("slope"), cast.its_miss.appear())
            beat.on("input", line.point_at("input"))
            beat.on("step", line.turn_into("step"), cast.rate.appear())
            beat.pause(2)
        with self.beat("one", when=study.kind) as beat:
            beat.then(cast.copy_across())
            beat.on("negative", line.turn_into("numbers"))
            beat.on("input", line.point_at("input"))
            beat.on("back", cast.draw_back(), line.turn_into("step"))
            beat.on("others", in_turn(cast.send_copies(others), cast.count_in(1, 0)))
            beat.pause(CALM)
        with self.beat("average", when=("level" if study.is_level else "", study.kind)) as beat:
            shown = min(3, len(study.order))
            beat.then(in_turn(*(cast.add_example(nth) for nth in range(2, shown + 1))), line.turn_into("average"))
            beat.then(gauges.leave(), cast.add_the_rest(shown, LONG), until="done")
            beat.then(cast.counter.appear())
            beat.pause(QUICK)
        if study.is_a_difference:
            (own, everything), (minus, nearly) = averages(cast), cast.signs("−", "→")
            with self.beat("difference") as beat:
                staying = cast.template, cast.legend, line, cast.rate, cast.counter
                beat.then(self.only(*staying), cast.template.box.to(cast.shots.trio[2]), own.appear().after(BRISK))
                beat.on("all", minus.appear(), everything.appear())
                beat.on("left", nearly.appear())

    def train(self, cast: Cast, trial: Trial) -> None:
        study, run = cast.study, cast.study.run
        held = "" if study.cost.held_out.rows else "seen"
        with self.beat("test", when=(held, study.kind)) as beat:
            if study.is_a_difference:
                clearing = self.only(cast.template, cast.legend, cast.line, cast.rate, cast.counter)
                lining_up = together(clearing, cast.bring_back(cast.shots.strip, cast.template))
            else:
                lining_up = together(cast.example.leave(BRISK), cast.names.leave(BRISK), cast.arrange(cast.shots.strip))
            beat.on("held", lining_up, trial.turn_to(trial.tested).after(QUICK))
            beat.until("guess", trial.tested.lit.to(1, SLOW))
            beat.on("guess", trial.baseline.appear())
        if run.steps > 1:
            with self.beat("first") as beat:
                beat.on("mark", trial.mark(SLOW), until="count")
                beat.pause(STEADY)
            with self.beat("train", when=study.training) as beat:
                beat.on("back", trial.turn_to(trial.training))
                beat.on("miss", cast.line.point_at("miss"))
                beat.on("go", Replay(run, cast.templates, first=1), until="end")
                beat.pause(QUICK)
        with self.beat("result", when=self.verdict(study)) as beat:
            if run.steps > 1:
                beat.then(trial.turn_to(trial.tested))
            beat.then(trial.mark(CALM), until="count")
            beat.pause(QUICK)
        if study.reads and study.mistakes:
            are_all = len(study.mistakes) < MOST_MISTAKES
            with self.beat("mistakes", when="all" if are_all else "") as beat:
                beat.then(trial.lift_the_mistakes())
                beat.pause(CALM)

    @staticmethod
    def verdict(study: Study) -> str:
        if not study.beats_guessing:
            return "level" if study.is_level else "no_better"
        return "" if not study.cost.held_out.rows else "reads" if study.reads else "unseen"

    def read_a_template(self, cast: Cast) -> Tile | None:
        """Gives the template that is left alone on stage, if one is."""
        study = cast.study
        if study.zero_is_hollow:
            zero, (others, its_middle, their_middle) = cast.tiles[0], other_digits(cast)
            with self.beat("read", when="digits") as beat:
                beat.on("zero", self.only(zero, cast.legend), zero.box.to(cast.shots.middle, SLOW))
                beat.on("middle", its_middle.appear())
                beat.on("because", zero.box.to(cast.shots.pair[0]), others.appear().after(QUICK + BRISK))
                beat.on("ink", their_middle.appear())
                beat.pause(STEADY)
            return zero
        if study.is_digits or not study.beats_guessing:
            return None
        label, column = study.strongest
        tile = cast.tiles[label]
        with self.beat("read", heading=study.name_of(label), x_name=study.column_name(column)) as beat:
            beat.then(self.only(tile, cast.legend))
            beat.until("belongs", tile.box.to(cast.shots.middle, SLOW))
            beat.then(cast.names_of(tile).appear(), outline([column], tile).appear())
            beat.until("bigger", cast.weight_of(label, column).appear())
        return tile

    def slide_a_three(self, cast: Cast, slide: Slide, leader: Tile | None) -> None:
        first, second, _ = cast.shots.trio
        with self.beat("ask_slide") as beat:
            beat.then(self.gather(cast, leader), slide.example.appear().after(QUICK))
            beat.then(slide.read_it())
            beat.on("suppose", slide.gauges.leave())
            beat.on("slide", slide.moved.to(1))
            beat.on("will", cast.its_own.appear())
            beat.pause(2)
        with self.beat("slid") as beat:
            beat.then(slide.read_it(), slide.misread.appear(), cast.its_own.leave())
            beat.on("where", self.only(slide.example, cast.template, cast.legend, seconds=BRISK))
            beat.then(slide.example.box.to(first), cast.template.box.to(second), slide.moved.to(0))
            beat.then(slide.product.appear(), *(sign.appear() for sign in slide.signs))
            beat.on("slid", slide.moved.to(1, CALM), until="all")
            beat.on("all", slide.tally.appear())
            beat.on("count", slide.counted.to(1, QUICK))
            beat.pause(STEADY)

    def gather(self, cast: Cast, leader: Tile | None) -> Keys:
        """All the templates go back to the board."""
        clearing = self.only(*([leader] if leader else cast.tiles), cast.legend)
        return together(
            clearing, cast.bring_back(cast.shots.board, leader) if leader else cast.arrange(cast.shots.board)
        )

    def sum_up(self, cast: Cast, leader: Tile | None) -> None:
        ball = hill(cast.shots.aside)
        with self.beat("takeaway", when="reads" if cast.study.reads else "", poster=True) as beat:
            coming = together(cast.line.appear_as("rule"), ball.plot.appear(), ball.appear())
            beat.then(self.gather(cast, leader), coming.after(QUICK))
            beat.on("rule", cast.line.point_at("new", "slope_name"))
            beat.on("ball", ball.step_to(ball.run.steps, LONG), until="networks")
            beat.then(ball.leave(), ball.plot.leave(), cast.arrange(cast.shots.full, SLOW).after(BRISK))
            beat.on("learn", cast.names_of(cast.tiles[0]).appear(), cast.line.point_at("new", "slope_name"))
            beat.on("slope", cast.line.point_at("slope_name"))
            beat.on("step", cast.line.point_at("−", "α"))
            beat.pause(CALM)

    def short(self) -> None:
        study = Study.of(self.runs[0])
        self.define(study.numbers)
        cast = Cast(study, self.layout, self.label, is_short=True)
        trial, labels = Trial(cast, is_short=True), range(len(study.classes))
        credit = Note(cast.say("short_credit"), cast.shots.footing, SMALL, "muted")
        self.open_with(cast.example, cast.names, *cast.tiles, cast.rate, credit)
        with self.beat("short", when=study.kind) as beat:
            beat.on("weights", cast.line.appear_as("step"))
            beat.on("own", cast.send_copies([study.label], STEADY), in_turn(credit.leave(BRISK), cast.legend.appear()))
            beat.on("others", in_turn(cast.send_copies([n for n in labels if n != study.label]), cast.count_in(1, 0)))
        with self.beat("average", when="short") as beat:
            beat.then(cast.line.turn_into("average"), cast.add_the_rest(1, SLOW), until="done")
            beat.then(cast.counter.appear(), cast.example.leave(), cast.names.leave(), trial.tested.appear())
            beat.then(trial.tested.lit.to(1, BRISK))
        with self.beat("result", when=self.verdict(study), poster=True) as beat:
            beat.then(trial.mark(BRISK))
            beat.then(Replay(study.run, cast.templates, first=1, seconds=LONG), until="count")
            beat.pause(QUICK)
