"""Each step of descent is a picture, and the pictures add up to a reader."""

from gdclips.narration.numbers import count
from gdclips.stage import (
    BRISK,
    CALM,
    HEADING,
    LONG,
    QUICK,
    SLOW,
    SMALL,
    STEADY,
    Lecture,
    Note,
    Replay,
    Value,
    evenly,
    in_turn,
    together,
)

from .acts import Difference, FirstStep, Opening, Trial, slid_example
from .cast import Cast
from .finale import Hill, Panorama
from .props import outline, plated
from .scores import Bars, Sum
from .study import MIDDLE, Study


class Digits(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = Study.of(self.runs[0])
        self.define(study.numbers)
        cast = Cast(study, self.layout, self.label)
        opening, trial = Opening(cast, self.title.text), Trial(cast)
        self.chapter("question", when=study.kind)
        self.meet_a_template(cast, opening)
        self.find_the_cost(cast, opening)
        self.chapter("step")
        self.work_the_first_step(cast, FirstStep(cast))
        self.chapter("training")
        self.train(cast)
        self.test(cast, trial)
        if study.is_fooled:
            self.slide_them(cast, trial)
        self.chapter("learned")
        self.answer(cast, opening)
        self.sum_up(cast, Panorama(cast))

    def meet_a_template(self, cast: Cast, opening: Opening) -> None:
        kind = cast.study.kind
        self.open_with(opening.wall, opening.title, opening.credit)
        with self.beat("question", when=kind) as beat:
            beat.on("look", opening.title.leave(STEADY))
            beat.on("few", opening.bring_forward())
            beat.on("rule", opening.spot.appear())
            beat.on("fails", opening.lacking.appear())
            beat.on("descent", opening.credit.leave(), opening.wall.appear(STEADY, 0.1))
            beat.on("itself", opening.question.appear())
            beat.pause(QUICK)
        with self.beat("pixels", when=kind) as beat:
            beat.then(opening.single_out())
            beat.on("numbers", cast.example.numbered.to(cast.study.is_digits), cast.names.appear(), until="low")
            beat.on("low", opening.lowest.appear())
            beat.on("high", opening.highest.appear())
        with self.beat("template", when=kind) as beat:
            beat.on("weights", opening.show_the_template())
            beat.on("name", cast.template.captioned.to(1, CALM))
            beat.on("for", together(*(each.appear() for each in opening.counts_for)))
            beat.on("against", together(*(each.appear() for each in opening.counts_against)))

    def find_the_cost(self, cast: Cast, opening: Opening) -> None:
        study, shots, line, templates = cast.study, cast.shots, cast.line, cast.templates
        total, bars = Sum(templates, shots.total, cast.say), Bars(templates, shots.bars, cast.say)
        with self.beat("score", when=study.kind) as beat:
            beat.then(opening.lay_it_on_top())
            beat.on("multiply", cast.template.appear(STEADY, 0.15), total.appear(STEADY), cast.template.captioned.to(0))
            beat.on("add", total.stacked.to(1, SLOW, evenly), line.appear_as("score"), opening.dots.leave(BRISK))
            beat.on("bias", total.biased.to(1, QUICK), cast.template.appear(), cast.template.captioned.to(1))
            beat.on("score", total.result.appear())
            beat.pause(QUICK)
        self.chapter("softmax")
        with self.beat("softmax", when=study.kind) as beat:
            place = bars.score_bar(shots.row[study.label], total.score)
            moving = cast.example.box.to(shots.aside), cast.bring_back(shots.row), total.total.to(place)
            beat.then(total.leave(BRISK), cast.names.leave(BRISK), *moving)
            beat.on("scores", in_turn(bars.appear(), total.result.leave(0)), line.turn_into("scores"))
            beat.on("negative", bars.warned.to(1, QUICK))
            beat.on("amounts", bars.raised.to(1, SLOW), line.turn_into("amount").after(CALM))
            beat.on("join", bars.joined.to(1, CALM))
            beat.on("shares", line.turn_into("share"), bars.shared.to(1))
            beat.on("name", line.turn_into("softmax"), bars.joined.to(0, CALM), bars.divided.to(1, CALM))
            beat.pause(CALM)
        with self.beat("knobs", when=study.kind) as beat:
            beat.then(self.only(*cast.tiles, seconds=BRISK), cast.arrange(shots.board))
            beat.on("wipe", templates.by_hand.to(0, LONG))
            beat.on("count", line.appear_as("knobs"))
        with self.beat("cost", when=study.kind) as beat:
            coming = together(cast.example.appear(), bars.appear())
            beat.then(line.leave(), cast.arrange(shots.row, -1), coming.after(STEADY))
            beat.on("cost", line.appear_as("cost"))
            beat.on("right", line.point_at("log_loss"))
        with self.beat("miss", when=study.kind) as beat:
            beat.then(line.turn_into("miss"))
            beat.on("miss", bars.own_miss.to(1))
            beat.on("others", bars.other_misses.to(1))
            beat.on("slope", line.turn_into("score_slope"))
            beat.on("same", line.point_at("same"))
            beat.pause(CALM)

    def work_the_first_step(self, cast: Cast, step: FirstStep) -> None:
        study, line, slopes = cast.study, cast.line, step.list
        with self.beat("slope", when=study.kind) as beat:
            beat.then(in_turn(self.only(seconds=BRISK), step.close_in()))
            beat.on("moves", step.nudge(), line.appear_as("nudge"), until="cost")
            beat.on("slope", line.turn_into("slope"), step.start_the_list())
            beat.on("more", slopes.written.to(slopes.worked[2], SLOW, evenly), line.point_at("input"), until="blank")
        with self.beat("list") as beat:
            beat.until("gradient", step.write_it_all())
            beat.then(line.turn_into("gradient"))
            beat.on("count", slopes.named.to(1))
            beat.on("rule", in_turn(line.leave(BRISK), together(cast.rule.appear(), cast.rate.appear())))
            beat.on("flip", slopes.flipped.to(1, CALM), cast.rule.point_at("−", seconds=CALM))
            beat.on("up", step.up.appear())
            beat.on("down", step.down.appear())
            beat.pause(QUICK)
        with self.beat("ask", when=study.kind) as beat:
            closing = slopes.look(slopes.everything, slopes.its_own), slopes.others.to(0, SLOW)
            beat.then(self.only(slopes), *closing)
            beat.on("cut", slopes.cut.to(1))
            beat.pause(2)
        with self.beat("one", when=study.kind) as beat:
            left, right = cast.shots.pair
            beat.until("itself", step.fold_its_own())
            comparing = together(cast.example.box.jump(left), cast.example.captioned.jump(1), cast.example.appear())
            beat.on("each", in_turn(cast.template.box.to(right), comparing), cast.names.appear().after(STEADY))
            beat.on("paints", cast.rule.appear(), cast.rate.appear())
            beat.on("back", cast.example.leave(BRISK), cast.names.leave(BRISK), step.draw_back())
            beat.then(step.fold_the_rest(), until="blue")
            beat.pause(CALM)
        with self.beat("average", when=("level" if study.is_level else "", study.kind)) as beat:
            shown = min(4, len(study.order))
            examples = in_turn(*(cast.add_example(nth) for nth in range(2, shown + 1)))
            beat.until("all", examples, cast.counter.appear(), cast.scale.appear())
            beat.then(cast.add_the_rest(shown, LONG), until="done")
            beat.then(cast.take_the_step())
            beat.pause(QUICK)
        if study.is_a_difference:
            difference = Difference(cast)
            with self.beat("difference") as beat:
                beat.then(self.only(cast.template, seconds=BRISK), cast.template.box.to(cast.shots.trio[2]))
                beat.on("own", difference.own.appear())
                beat.on("all", difference.everything.appear())
                beat.on("cancel", difference.cancel(), until="same")

    def train(self, cast: Cast) -> None:
        study, run = cast.study, cast.study.run
        if run.steps > 1:
            with self.beat("train", when=study.training, poster=True) as beat:
                if study.is_a_difference:
                    beat.then(self.only(cast.template, *cast.status), cast.bring_back(cast.shots.board))
                beat.on("go", Replay(run, cast.templates, first=1), until="end")
                if study.training == "hollow":
                    beat.on("middle", outline(MIDDLE, cast.tiles[0]).appear())
                beat.pause(QUICK)

    def test(self, cast: Cast, trial: Trial) -> None:
        study, run = cast.study, cast.study.run
        with self.beat("test", when=("" if study.cost.held_out.rows else "seen", study.kind)) as beat:
            beat.on("held", self.only(trial.wall), trial.tally.appear(STEADY).after(QUICK))
            beat.on("guess", trial.guessed.to(1, SLOW, evenly), until="count")
        if run.steps > 1:
            with self.beat("first") as beat:
                beat.on("mark", trial.record.clock.jump(1), trial.judged.to(1, SLOW, evenly), until="count")
                beat.pause(QUICK)
        with self.beat("result", when=self.verdict(study), poster=run.steps == 1) as beat:
            rest = Replay(run, trial.record, first=1, seconds=LONG) if run.steps > 1 else trial.record.clock.jump(1)
            beat.until("count", rest, trial.judged.to(1, SLOW, evenly))
            beat.pause(STEADY)
        if study.reads and len(study.mistakes) == 4:
            with self.beat("mistakes") as beat:
                beat.then(trial.lift_the_mistakes())
                beat.pause(2)

    @staticmethod
    def verdict(study: Study) -> str:
        if not study.beats_guessing:
            return "level" if study.is_level else "no_better"
        return "" if study.cost.held_out.rows else "seen"

    def slide_them(self, cast: Cast, trial: Trial) -> None:
        suppose, moved = Note(cast.say("suppose"), cast.shots.heading, HEADING), Value(0.0)
        with self.beat("ask_slide") as beat:
            beat.then(self.only(trial.wall))
            beat.on("suppose", suppose.appear())
            beat.pause(2)
        with self.beat("slid", misread=cast.study.name_of(cast.study.misread)) as beat:
            sliding = in_turn(trial.moved.to(1), suppose.leave(BRISK))
            beat.until("count", in_turn(sliding, together(trial.tally.appear(BRISK), trial.slid.to(1, STEADY, evenly))))
            ready = cast.template.box.jump(cast.shots.middle)
            closer = together(*(each.appear() for each in (cast.template, *slid_example(cast, moved))))
            beat.on("template", ready, in_turn(self.only(seconds=BRISK), closer))
            beat.on("slips", moved.to(1, SLOW))
            beat.pause(STEADY)

    def answer(self, cast: Cast, opening: Opening) -> None:
        study, (label, column) = cast.study, cast.study.strongest
        tile = cast.tiles[label]
        showing = together(tile.box.jump(cast.shots.middle), self.only(tile))
        if study.reads:
            with self.beat("answer") as beat:
                beat.then(showing)
                beat.on("threes", opening.return_round_the_template(), until="alone")
                beat.pause(QUICK)
        elif study.beats_guessing and not study.is_digits:
            with self.beat("read", heading=study.name_of(label), x_name=study.column_name(column)) as beat:
                beat.then(showing)
                beat.on("largest", outline([column], tile).appear(), until="belongs")
                beat.then(cast.names_of(tile).appear(), until="bigger")
                beat.then(outline(range(cast.drawing.columns), tile).appear())

    def sum_up(self, cast: Cast, view: Panorama) -> None:
        hill, run = Hill(cast, view), cast.study.run
        with self.beat("hill", when=cast.study.kind) as beat:
            beat.then(in_turn(view.appear(BRISK), self.only(view, seconds=BRISK)))
            beat.on("knob", view.fly(view.near, view.inside, LONG), view.opened.to(1, SLOW), hill.appear(CALM))
            beat.on("measure", hill.measured.to(1))
            beat.on("slope", hill.sloped.to(1, QUICK))
            beat.on("step", cast.rule.appear(), in_turn(hill.step_to(1, CALM), hill.step_to(4, SLOW)))
        with self.beat("takeaway", when="reads" if cast.study.reads else "") as beat:
            rewound = cast.templates.clock.jump(1), view.others.jump(1)
            closing = together(view.opened.to(0), hill.leave(STEADY)).after(SLOW)
            leaving = view.fly(view.inside, view.home, LONG), hill.step_to(8, SLOW), hill.named.to(0, BRISK), closing
            beat.then(*rewound, *leaving, cast.rule.leave(BRISK), cast.rule.appear().after(LONG))
            beat.then(Replay(run, cast.templates, first=1, seconds=SLOW), until="networks")
            beat.then(view.fly(view.home, view.far, LONG), view.crowd.to(0.55), cast.rule.leave(BRISK), until="same")
            beat.then(view.motto.appear(), view.ours.appear())
            beat.on("step", view.stirred.to(0.8))
            beat.on("another", in_turn(view.stirred.to(1.6), view.stirred.to(2.4).after(BRISK)))

    def short(self) -> None:
        study = Study.of(self.runs[0])
        self.define(study.numbers)
        cast = Cast(study, self.layout, self.label, is_short=True)
        step, templates = FirstStep(cast), cast.templates
        slopes, credit = step.list, plated(cast.say("short_credit"), cast.shots.heading, SMALL, "muted")
        held = "" if study.cost.held_out.rows else "seen"

        def score() -> str:
            return cast.say("short_tally", held, right=count(study.right(templates.steps_done).sum()))

        tally = Note(score, cast.shots.footing, SMALL)
        self.open_with(cast.example, cast.names, credit)
        with self.beat("short", when=study.kind) as beat:
            ready = slopes.span.jump(slopes.everything), slopes.flipped.jump(1), slopes.written.to(slopes.everything)
            beat.on("list", self.only(slopes), *ready, together(cast.rule.appear(), cast.rate.appear()).after(QUICK))
            beat.on("fold", step.fold_the_rest())
            beat.pause(STEADY)
        with self.beat("average", when="short") as beat:
            beat.until("done", cast.counter.appear(), cast.scale.appear(), cast.add_the_rest(1, SLOW))
            beat.then(cast.take_the_step(), tally.appear())
        with self.beat("result", when=(self.verdict(study), "short"), poster=True) as beat:
            beat.until("count", Replay(study.run, templates, first=1, seconds=LONG))
            beat.pause(STEADY)
