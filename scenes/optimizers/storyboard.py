"""A ruler for each knob gets down a ravine in a few steps, until the ravine is turned."""

from gdclips.narration.numbers import count
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Figure, Keys, Lecture, evenly, in_turn, together
from gdmath.studies.races import finish

from .cast import Cast
from .study import WITHOUT_RULERS, WORKED, study_of

_GLIMPSE = 3
"""The steps that a rule takes while it is introduced."""


class Optimizers(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = study_of(self.params, self.runs)
        title = self.label("title", when="race" if study.lead is None else "") if self.title.text else " "
        cast = Cast(study, self.layout, self.label, title)
        self.define(study.numbers)
        self.chapter("question")
        self.ask_the_question(cast)
        if study.lead is not None:
            self.chapter("rulers")
            self.make_the_rulers(cast, study.lead)
        self.chapter("race")
        for n in study.early:
            if n not in study.met:
                self.introduce(cast, n)
        self.race(cast)
        if study.turned and study.lead is not None:
            self.chapter("turned")
            self.turn_the_ravine(cast, study.lead)
            self.explain_the_catch(cast, study.lead)
        if study.late:
            self.chapter("more")
            self.answer_the_catch(cast)
        self.conclude(cast)

    def ask_the_question(self, cast: Cast) -> None:
        study = cast.study
        self.open_with(cast.map, cast.title)
        if not study.turned or study.lead is None:
            with self.beat("question") as beat:
                beat.on("start", cast.upright[0].appear(), cast.ring(cast.start))
                beat.on("rule", in_turn(cast.title.leave(), cast.write("plain")))
                beat.on("others", cast.point_at("α", "top"))
                beat.pause(CALM)
            return
        plain, lead = study.met[0], study.lead
        with self.beat("question", when="puzzle") as beat:
            beat.compares(cast.map)
            beat.then(cast.board.appear(), cast.enter(plain), cast.lanes[lead].named.jump(0))
            beat.on("plain", cast.to_its_finish(cast.upright[plain], 2 * SLOW), until="count")
            beat.on("other", cast.enter(lead), cast.upright[plain].appear(to=0.5))
            beat.on("go", cast.upright[lead].step_to(finish(study.runs[lead]) or 0, LONG), until="there")
            beat.on("trick", cast.light([lead]), cast.ring(cast.bottom))
            beat.pause(SLOW)

    def make_the_rulers(self, cast: Cast, lead: int) -> None:
        study, racer = cast.study, cast.upright[lead]
        worked = WORKED if study.has_triangles else 0
        rulers, step, way = cast.rulers(racer, worked, worked), cast.first_step(racer), cast.way_to_go()
        with self.beat("slopes", when="lopsided" if study.is_lopsided else "") as beat:
            beat.then(self.only(cast.map, racer, *cast.rule), cast.line_up([racer]), cast.open_the_panel())
            beat.then(cast.light_all())
            beat.on("bars", rulers.appear(), rulers.slopes.to(1, SLOW))
            beat.on("step", step.appear(0), in_turn(step.grown.to(1), step.parts.to(1, QUICK)))
            beat.on("far", way.grow(CALM) if study.is_lopsided else cast.point_at("top"))
        with self.beat("ruler") as beat:
            beat.then(way.leave())
            beat.on("ruler", rulers.ruled.to(1, SLOW), until="long")
            beat.on("zoom", rulers.evened.to(1, SLOW))
            beat.pause(QUICK)
        with self.beat("divide", racer.run, poster=not worked) as beat:
            beat.compares(cast.map)
            beat.on("divide", cast.rewrite("adagrad"))
            beat.on("one", rulers.divided.to(1, QUICK))
            beat.on("swing", step.swung.to(1, SLOW))
            beat.on("alpha", cast.point_at("α"))
            beat.pause(STEADY)
        if not worked:
            return
        with self.beat("grow") as beat:
            beat.then(rulers.divided.to(0, BRISK), step.parts.to(0, QUICK), racer.step_to(1, SLOW))
            beat.then(rulers.spread.to(1))
            beat.on("stand", step.leave(), rulers.folded.to(1 / 3, CALM, evenly))
            beat.on("long", rulers.folded.to(2 / 3, STEADY, evenly))
            beat.on("squares", cast.rewrite("squares"))
            beat.on("lay", rulers.folded.to(1, CALM, evenly))
        with self.beat("stride", when="puzzle" if study.turned else "", poster=True) as beat:
            beat.compares(cast.map)
            beat.then(cast.rewrite("adagrad"), cast.work(rulers, 2, CALM), until="scale")
            beat.on("scale", rulers.evened.to(0, SLOW), rulers.spread.to(0, SLOW))
            beat.on("calms", cast.point_at("ruler"))
            beat.on("own", rulers.rated.to(1), cast.point_at("α"))
            beat.on("name", cast.name_tag(lead).appear(), cast.bring_out([racer], [cast.upright[n] for n in study.met]))
            beat.pause(STEADY)

    def introduce(self, cast: Cast, n: int) -> None:
        study, racer = cast.study, cast.upright[n]
        here = [cast.upright[each] for each in study.met]
        with self.beat("idea", study.runs[n], study.idea(n), each=True, name=cast.names[n]) as beat:
            beat.then(
                self.only(cast.map, *cast.rule, racer, seconds=BRISK),
                *(cast.enter(each) for each in study.met),
                cast.bring_out([], here),
                cast.line_up([racer]),
                cast.open_the_panel(),
                together(cast.board.appear(), cast.lanes[n].shown.to(1)).after(QUICK),
                *(lane.named.jump(1) for lane in cast.lanes),
            )
            beat.then(cast.rewrite(study.rules[n]))
            for step in range(1, _GLIMPSE + 1):
                beat.then(racer.step_to(step))

    def race(self, cast: Cast) -> None:
        study, board = cast.study, cast.board
        racers, winners = ([cast.upright[n] for n in each] for each in (study.early, study.winners))
        with self.beat("fair", when="tuned" if study.is_tuned and len(racers) > 1 else "") as beat:
            beat.then(self.only(cast.map, *racers, seconds=BRISK), cast.line_up(racers), board.appear())
            beat.on("settings", *map(cast.enter, study.early), board.settings.to(1))
            beat.pause(STEADY)
        with self.beat("finish", when="" if study.goal is None else "circle") as beat:
            beat.on("finish", *([] if study.goal is None else [cast.ring(cast.bottom)]))
            beat.on("loupe", cast.loupe.appear(STEADY))
            beat.on("stay", board.settings.to(0))
        with self.beat("race") as beat:
            beat.compares(cast.map)
            beat.then(cast.race(racers, 2 * LONG + STEADY))
        first = (winners or racers)[0]
        name, made = first.livery.name, count(finish(first.run) or 0)
        with self.beat("winner", when=study.victory, poster=study.lead is None, name=name, made=made) as beat:
            rest = cast.race(racers, 2 * SLOW, study.last, first.run.allowed)
            beat.then(rest, cast.light(study.winners or study.early), cast.bring_out(winners or racers, racers))
            beat.pause(QUICK)
        for n in study.early:
            if finish(study.runs[n]) is None:
                with self.beat("result", study.runs[n], each=True, name=cast.names[n]) as beat:
                    beat.then(cast.light([n]), cast.line_up([cast.upright[n]]))
                    beat.then(cast.bring_out([], racers), cast.race([cast.upright[n]], 2 * SLOW))

    def turn_the_ravine(self, cast: Cast, lead: int) -> None:
        study = cast.study
        old = [cast.upright[n] for n in study.early]
        same = study.entries(*WITHOUT_RULERS)
        with self.beat("ask") as beat:
            beat.compares(cast.map)
            beat.then(self.only(cast.map, cast.board, *old), cast.light_all())
            beat.on("turn", cast.turn(True, LONG), *(each.is_past.to(1) for each in old))
            beat.on("start", *(cast.turned[n].appear() for n in study.early))
            beat.on("settings", cast.board.has_icons.to(1), *(cast.enter(n, 1) for n in study.early))
            beat.on("old", *(in_turn(each.appear(to=0.3), each.appear()) for each in old))
            beat.pause(2.5)
        with self.beat("turned", when="momentum" if len(same) == 2 and "momentum" in study.rules else "") as beat:
            beat.compares(cast.map)
            beat.then(cast.light(same), cast.race([cast.turned[n] for n in same], 3 * SLOW + STEADY))
            beat.pause(QUICK)
        others = [n for n in study.early if n not in same]
        racers = [cast.turned[n] for n in others]
        with self.beat("lost", when=study.when_turned(lead), result=cast.results([cast.turned[lead]])) as beat:
            beat.compares(cast.map)
            beat.then(cast.light(others), self.only(cast.map, cast.board, *racers, cast.upright[lead]))
            beat.on("go", cast.race(racers, 2 * LONG), until="count")
            beat.on("count", cast.ring(cast.bottom))
            beat.on("worse", cast.light_all())
            beat.pause(STEADY)

    def explain_the_catch(self, cast: Cast, lead: int) -> None:
        study, racer = cast.study, cast.turned[lead]
        creeps = study.when_turned(lead) == "creeps"
        rulers, step = cast.rulers(racer, study.last * creeps), cast.first_step(racer)
        with self.beat("why") as beat:
            beat.compares(cast.map)
            beat.then(self.only(cast.map, racer), cast.line_up([racer]), cast.write("plain"))
            beat.then(rulers.appear(BRISK), rulers.slopes.to(1))
            beat.on("steep", step.appear(0), step.grown.to(1))
            beat.on("mix", step.parts.to(1))
            beat.on("rulers", rulers.ruled.to(1))
            beat.on("divide", cast.rewrite("adagrad"))
            beat.on("swing", step.swung.to(1, CALM))
            beat.pause(CALM)
        if creeps:
            with self.beat("creep") as beat:
                beat.compares(cast.map)
                beat.then(step.leave(STEADY), racer.step_to(WORKED, 2 * SLOW), until="creep")
                beat.then(cast.to_its_finish(racer, LONG, WORKED))

    def answer_the_catch(self, cast: Cast) -> None:
        study = cast.study
        for n in study.late:
            racer, rule = cast.turned[n], study.rules[n]
            with self.beat("idea", study.runs[n], study.idea(n), each=True, name=cast.names[n]) as beat:
                if rule == "rmsprop":
                    rulers = cast.rulers(racer, study.last)
                    panel = together(rulers.ruled.jump(1), rulers.appear(), cast.name_tag(n).appear())
                    beat.then(in_turn(self.only(cast.map, *cast.rule, racer, seconds=BRISK), panel))
                    beat.on("rule", cast.rewrite(rule), cast.race([racer], 2 * LONG))
                else:
                    beat.then(self.show_the_board(cast, racer, *cast.rule))
                    beat.on("keep", cast.point_at("ruler"))
                    beat.on("rule", cast.rewrite(rule, "top"))
                    beat.on("name", cast.enter(n, 1), cast.to_its_finish(racer, 2 * SLOW))
            with self.beat(
                "tried", study.runs[n], study.when_turned(n), each=True, result=cast.results([racer])
            ) as beat:
                beat.compares(cast.map)
                beat.then(self.show_the_board(cast, racer, *cast.rule))
                beat.on("count", cast.enter(n, 1), cast.light([n, *study.entries("adagrad")]))
                beat.on("rest", cast.light_all())
                beat.pause(QUICK)
        racers = [cast.upright[n] for n in study.late]
        with self.beat("back", results=cast.results(racers)) as beat:
            beat.compares(cast.map)
            beat.then(self.only(cast.map, cast.board), cast.turn(False))
            beat.then(*map(cast.enter, study.late), cast.race(racers, LONG), until="count")
            beat.on("count", cast.light(study.late), cast.ring(cast.bottom))
            beat.pause(QUICK)

    def show_the_board(self, cast: Cast, *others: Figure) -> Keys:
        """In place of any rulers, and with the full count of the run that was replayed beside them."""
        counted = cast.turned[cast.study.lead or 0].clock.jump(cast.study.last)
        if cast.board.shown():
            return self.only(cast.map, cast.board, *others)
        return in_turn(self.only(cast.map, *others, seconds=BRISK), together(counted, cast.board.appear()))

    def conclude(self, cast: Cast) -> None:
        study = cast.study
        with self.beat("takeaway", when=study.moral) as beat:
            if not study.turned or study.lead is None:
                beat.then(cast.light_all(), cast.line_up(cast.upright))
                beat.then(cast.race(cast.upright, 3 * LONG))
            else:
                lead, rivals = cast.upright[study.lead], study.entries("momentum")[:1] or study.met[:1]
                beat.then(self.show_the_board(cast, lead), cast.turn(False, STEADY), lead.is_past.to(0))
                beat.on("rulers", cast.light([study.lead]), cast.race([lead], LONG))
                beat.on("other", cast.light(rivals), lead.leave(), cast.turned[rivals[0]].appear())
                beat.on("turn", cast.turn(True, SLOW))
                if study.moral == "both":
                    adam = study.entries("adam")[0]
                    beat.on("map", cast.light_all(), cast.map.rings.to(0, SLOW), cast.map.skin.to(0.25, SLOW))
                    beat.on("kind", cast.turned[rivals[0]].appear(to=0.5), cast.map.rings.to(1), cast.map.skin.to(1))
                    beat.on("both", cast.light([adam]), cast.race([cast.turned[adam]], LONG))
                beat.then(cast.light_all())
            beat.pause(CALM)

    def short(self) -> None:
        study = study_of(self.params, self.runs)
        self.define(study.numbers)
        if not (study.turned and study.has_triangles):
            self.race_briefly(Cast(study, self.layout, self.label, "", len(study.runs)))
            return
        cast = Cast(study, self.layout, self.label, "")
        plain, racer = (cast.upright[n] for n in study.met)
        rulers = cast.rulers(racer, WORKED)
        self.open_with(cast.map, plain, rulers, *cast.rule)
        with self.beat("short", when="puzzle") as beat:
            beat.then(rulers.slopes.to(1), cast.to_its_finish(plain, 2 * SLOW + STEADY))
        with self.beat("ruler", when="short") as beat:
            beat.on("ruler", plain.appear(to=0.3), racer.appear(), rulers.ruled.to(1))
            beat.on("divide", cast.rewrite("adagrad"), rulers.divided.to(1))
        with self.beat("takeaway", when="short", poster=True) as beat:
            beat.until("count", rulers.divided.to(0, BRISK), racer.step_to(finish(racer.run) or 0, 2 * SLOW))
            beat.on("count", cast.ring(cast.bottom), plain.appear(to=0.6))
            beat.pause(CALM)

    def race_briefly(self, cast: Cast) -> None:
        study = cast.study
        self.open_with(cast.map, cast.board)
        with self.beat("short") as beat:
            beat.then(*map(cast.enter, range(len(study.runs))))
            beat.then(cast.race(cast.upright, 3 * LONG))
        with self.beat("takeaway", when="race", poster=True) as beat:
            beat.then(cast.board.settings.to(1, QUICK))
            beat.then(cast.board.settings.to(0, QUICK).after(SLOW))
            beat.pause(CALM)
