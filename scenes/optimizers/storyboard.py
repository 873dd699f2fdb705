"""A ruler for each knob gets down a ravine in a few steps, until the ravine is turned."""

from gdclips.narration.numbers import count
from gdclips.stage import BRISK, CALM, LONG, QUICK, SLOW, STEADY, Lecture, evenly, in_turn, together
from gdmath.studies.races import finish

from .cast import DIM, Cast
from .study import FIRST, TURNED, WORKED, study_of

_GLIMPSE = 3
"""The steps that a rule takes while it is introduced."""


class Optimizers(Lecture):
    pace = 1.15

    def construct(self) -> None:
        study = study_of(self.params, self.runs)
        self.define(study.numbers)
        title = self.label("title", when="race" if study.lead is None else "") if self.title.text else " "
        cast = Cast(study, self.layout, self.label, title)
        self.open_with(cast.map, cast.title)
        self.chapter("question")
        if not study.turned:
            self.hold_a_race(cast)
            return
        plain, lead = study.entries("plain", "adagrad")
        self.pose_the_puzzle(cast, plain, lead)
        self.make_the_rulers(cast, lead)
        for n in study.entries("rmsprop"):
            self.let_them_forget(cast, n)
        self.chapter("turned")
        self.turn_the_ravine(cast, lead)
        self.chapter("more", when="adam" if {"momentum", "adam"} <= set(study.rules) else "")
        for n in study.entries("momentum", "adam"):
            self.pile_up_slopes(cast, n)
        self.compare(cast)
        self.conclude(cast, lead)

    def pose_the_puzzle(self, cast: Cast, plain: int, lead: int) -> None:
        slow, quick = cast.racers[FIRST][plain], cast.racers[FIRST][lead]
        across, along, card = cast.cut(cast.study.steep), cast.cut(1 - cast.study.steep), cast.card(lead, 1)
        with self.beat("question") as beat:
            beat.on("steep", across.grow(), cast.compass.appear())
            beat.on("gentle", along.grow())
            beat.on("plain", cast.title.leave(), cast.map.skin.to(0.7), cast.write("plain").after(QUICK))
            beat.on("go", self.only(*cast.scenery, slow, cast.card(plain)), cast.run(slow, 2 * SLOW), until="count")
            beat.on("settle", cast.ring(cast.bottom))
        with self.beat("rival") as beat:
            beat.then(cast.reshape(FIRST), cast.map.skin.to(1, SLOW), card.named.jump(0))
            beat.on("other", quick.appear(), slow.appear(to=DIM), card.appear(), cast.rewrite("unknown"))
            beat.on("go", quick.step_to(finish(quick.run) or 0, LONG), until="there")
            beat.on("trick", cast.point_at("?"))
            beat.pause(STEADY)

    def make_the_rulers(self, cast: Cast, lead: int) -> None:
        study, racer = cast.study, cast.racers[FIRST][lead]
        rulers, step, way = cast.rulers(lead), cast.first_step(racer), cast.way_to_go()
        self.chapter("rulers")
        with self.beat("slopes", when="lopsided" if study.is_lopsided else "") as beat:
            closer = together(cast.reshape(FIRST, STEADY), cast.map.axes.to(0), cast.rewrite("plain"))
            beat.then(self.only(*cast.scenery, racer), cast.line_up(racer), closer)
            beat.on("arrows", rulers.appear(0), rulers.slopes.to(1, CALM), rulers.named.to(1).after(STEADY))
            beat.on("step", step.appear(0), step.grown.to(1, CALM))
            beat.on("far", way.grow(CALM) if study.is_lopsided else cast.point_at("top"))
        with self.beat("ruler") as beat:
            beat.then(way.leave(), cast.point_at("α"), in_turn(step.grown.to(0.4, CALM), step.grown.to(1, CALM)))
            beat.on("ruler", rulers.ruled.to(1, LONG), until="long")
        with self.beat("divide", racer.run, poster=True) as beat:
            beat.compares(cast.map)
            beat.on("divide", cast.rewrite("adagrad"))
            beat.on("one", rulers.divided.to(1, QUICK))
            beat.on("swing", step.swung.to(1, SLOW))
            beat.on("alpha", step.parts.to(1, QUICK), cast.point_at("α"))
            beat.pause(STEADY)
        if not study.has_triangles:
            return
        with self.beat("grow") as beat:
            beat.then(rulers.divided.to(0, BRISK), step.leave(STEADY), racer.step_to(1, SLOW))
            beat.on("stand", rulers.folded.to(1 / 3, SLOW, evenly))
            beat.on("long", rulers.folded.to(2 / 3, STEADY, evenly))
            beat.on("squares", cast.rewrite("squares"))
            beat.on("lay", rulers.folded.to(1, SLOW, evenly))
        with self.beat("again") as beat:
            beat.compares(cast.map)
            beat.then(cast.rewrite("adagrad"), rulers.named.to(0, QUICK), cast.work(rulers, 2, LONG))
        with self.beat("stride", when="puzzle" if study.turned else "") as beat:
            plain = [cast.racers[FIRST][n].appear(to=DIM) for n in study.entries("plain") if study.turned]
            afresh = together(rulers.folded.jump(0).after(BRISK), cast.line_up(racer), rulers.slopes.to(0, BRISK))
            beat.then(in_turn(afresh, rulers.named.to(1, QUICK)), *plain)
            beat.on("calms", rulers.rated[study.steep].to(1))
            beat.on("strides", rulers.rated[1 - study.steep].to(1), racer.step_to(1, SLOW))
            beat.on("own", racer.step_to(WORKED, SLOW))
            beat.on("name", cast.card(lead).appear())
            beat.pause(STEADY)

    def let_them_forget(self, cast: Cast, n: int) -> None:
        study, racer, rulers = cast.study, cast.racers[FIRST][n], cast.rulers(n)
        with self.beat("idea", racer.run, study.idea(n), each=True) as beat:
            beat.on("squares", cast.rewrite("squares"))
            beat.on("grow", cast.point_at("alone"))
            beat.on("tiny", cast.rewrite("adagrad", "ruler"))
            beat.on("rule", self.only(*cast.scenery, racer, rulers), rulers.ruled.jump(1), cast.rewrite("rmsprop"))
            beat.on("name", cast.card(n).appear())
        case = "rmsprop_rests" if study.forgets_at_rest(n) else ""
        with self.beat("tried", racer.run, case, each=True, name=racer.livery.name, result=cast.result(racer)) as beat:
            beat.until("count", racer.step_to(finish(racer.run) or racer.run.allowed, SLOW))
            if case:
                beat.on("wait", racer.step_to(racer.run.steps, 2 * LONG))
            beat.pause(STEADY)

    def pile_up_slopes(self, cast: Cast, n: int) -> None:
        study, racer, card = cast.study, cast.racers[TURNED][n], cast.card(n, 0, TURNED)
        rule, name, (stop, pile) = study.rules[n], racer.livery.name, cast.pile(racer)
        rulers = [cast.rulers(n, TURNED)] if rule == "adam" else []
        with self.beat("idea", study.runs[n], study.idea(n), each=True, name=name) as beat:
            beat.then(self.only(*cast.scenery, racer))
            beat.on("name", card.appear(), cast.rewrite(rule))
            beat.on("rule", cast.point_at("top"))
            for each in rulers:
                beat.on("keep", each.appear(0), each.ruled.to(1, STEADY), cast.point_at("ruler"))
            beat.on("go", racer.step_to(stop, LONG if rulers else SLOW))
        if study.steps(n, TURNED) >= study.steps(study.entries("adagrad")[0], TURNED):
            pile = None  # The close-up explains why it is quicker than AdaGrad.
        case = "" if pile is None else f"{rule}_piled"
        with self.beat("tried", study.runs[n], case, each=True, name=name, result=cast.result(racer)) as beat:
            if pile is not None:
                closer = cast.map.look(cast.shots.around(pile.chain), STEADY)
                beat.then(*(each.leave(BRISK) for each in rulers), racer.trail.to(0.2), closer)
                beat.on("lay", pile.grow(SLOW))
                beat.on("sum", pile.summed.to(1, QUICK), racer.step_to(stop + 1, QUICK).after(SLOW))
                beat.then(pile.leave(), racer.trail.to(1), cast.reshape(TURNED, STEADY))
            beat.until("count", racer.step_to(finish(racer.run) or racer.run.allowed, SLOW))
            beat.pause(STEADY)

    def turn_the_ravine(self, cast: Cast, lead: int) -> None:
        old, racer = cast.racers[FIRST][lead], cast.racers[TURNED][lead]
        rulers, step = cast.rulers(lead, TURNED), cast.first_step(racer)
        with self.beat("ask") as beat:
            beat.then(self.only(*cast.scenery, old), cast.rewrite("adagrad"))
            beat.on("old", old.is_past.to(1), racer.appear())
            beat.on("turn", cast.reshape(TURNED, LONG))
            beat.on("tune", cast.card(lead, 0, TURNED).appear())
            beat.pause(SLOW)
        with self.beat("lost", result=cast.result(racer)) as beat:
            beat.compares(cast.map)
            beat.until("count", cast.run(racer, 2 * LONG))
            beat.pause(STEADY)
        with self.beat("why") as beat:
            again = together(rulers.appear(), rulers.slopes.jump(1), rulers.ruled.jump(1))
            beat.then(self.only(*cast.scenery, racer), cast.line_up(racer), in_turn(cast.reshape(FIRST, STEADY), again))
            beat.on("turn", cast.reshape(TURNED, LONG), until="both")
            beat.on("both", rulers.named.to(1))
            beat.on("divide", step.appear(0), step.grown.to(1))
            beat.on("swing", step.swung.to(1, CALM))
            beat.pause(STEADY)
        with self.beat("wish") as beat:
            across, along = (cast.wished_ruler(rulers, knob) for knob in (cast.study.steep, 1 - cast.study.steep))
            beat.then(step.leave(), rulers.named.to(0, QUICK), rulers.slopes.to(0))
            beat.on("wish", across.appear(STEADY), rulers.appear(to=DIM))
            beat.on("along", along.appear())
            beat.on("ours", cast.bring_out([rulers], [rulers, across, along]))
            beat.on("axes", across.leave(SLOW), along.leave(SLOW))

    def compare(self, cast: Cast) -> None:
        study, (heads, rows, racers) = cast.study, cast.table()
        with self.beat("table", name=cast.liveries[study.rival].name) as beat:
            beside = together(*(each.appear() for each in heads)).after(QUICK)
            beat.then(self.only(cast.map, seconds=BRISK), cast.map.look(cast.shots.thumbnail(TURNED), STEADY), beside)
            for line, cue in enumerate(("rival", "lead")):
                runs = (cast.run(racer, SLOW) for racer in racers[line])
                before = (racer.leave(BRISK) for racer in racers[line - 1])
                beat.on(cue, *before, *runs, rows[line].appear())
        if "adam" in study.rules:
            with self.beat("verdict", when="compromise" if study.is_adam_a_compromise else "") as beat:
                runs = (cast.run(racer, SLOW) for racer in racers[2])
                beat.then(*(racer.leave(BRISK) for racer in racers[1]), *runs, rows[2].appear())
                if study.is_adam_a_compromise:
                    beat.on("rival", cast.bring_out(rows[::2], rows), *(each.appear(SLOW) for each in racers[0]))
                    beat.on("adam", cast.bring_out(rows[2:], rows), *(each.leave(SLOW) for each in racers[0]))
                    beat.on("lead", cast.bring_out(rows, rows), racers[1][FIRST].appear(SLOW))
                    beat.on("turn", racers[1][TURNED].appear(SLOW))
                beat.pause(STEADY)

    def conclude(self, cast: Cast, lead: int) -> None:
        study, racer, rulers = cast.study, cast.racers[FIRST][lead], cast.rulers(lead)
        n = study.finalists[-1] if study.is_adam_a_compromise else lead
        last, its_rulers = cast.racers[TURNED][n], cast.rulers(n, TURNED)
        with self.beat("takeaway", when="both" if study.is_adam_a_compromise else "rulers") as beat:
            afresh = racer.let_go(), last.let_go(), racer.is_past.jump(0), rulers.ruled.jump(1)
            back = together(racer.appear(), rulers.appear(), cast.compass.appear(), cast.write("adagrad"))
            beat.then(*afresh, self.only(cast.map, seconds=BRISK), in_turn(cast.reshape(FIRST, CALM), back))
            beat.on("rulers", racer.step_to(finish(racer.run) or 0, LONG))
            beat.on("turn", in_turn(cast.line_up(racer), cast.reshape(TURNED, LONG)))
            stays = self.only(*cast.scenery, last, its_rulers, cast.card(n, 0, TURNED))
            beat.on("last", stays, its_rulers.ruled.jump(1), cast.rewrite(study.rules[n]), cast.run(last, LONG))
            beat.pause(SLOW)

    def hold_a_race(self, cast: Cast) -> None:
        """Where the ravine's argument does not hold, the rules are introduced and raced."""
        study, racers, cards = cast.study, cast.racers[FIRST], cast.board()
        with self.beat("question", when="race") as beat:
            beat.on("start", racers[0].appear(), cast.ring(cast.start))
            beat.on("rule", in_turn(cast.title.leave(), cast.write("plain")))
            beat.on("others", cast.point_at("α", "top"))
            beat.pause(CALM)
        if study.lead is not None:
            self.make_the_rulers(cast, study.lead)
        self.chapter("race")
        stand_back = cast.map.look(cast.shots.race, STEADY), cast.map.axes.to(1)
        for n, racer in enumerate(racers):
            if n != study.lead or not study.has_triangles:
                with self.beat("idea", racer.run, study.idea(n), each=True, name=racer.livery.name) as beat:
                    beat.then(self.only(cast.map, *cast.rule, racer, cards[n]), cast.line_up(racer), *stand_back)
                    beat.then(cast.rewrite(study.rules[n]))
                    beat.then(racer.step_to(_GLIMPSE, LONG))
        with self.beat("fair", when="tuned" if study.is_tuned and len(racers) > 1 else "") as beat:
            beat.then(self.only(cast.map, *racers), cast.line_up(*racers), *stand_back)
            beat.on("settings", *(card.appear() for card in cards), cast.ring(cast.start).after(STEADY))
            beat.pause(STEADY)
        with self.beat("race") as beat:
            beat.compares(cast.map)
            beat.then(cast.race(racers, 3 * LONG))
        first = racers[(study.winners or [0])[0]]
        name, made = first.livery.name, count(finish(first.run) or 0)
        with self.beat("winner", when=study.victory, poster=study.lead is None, name=name, made=made) as beat:
            lit = [each[n] for each in (racers, cards) for n in study.winners] or [*racers, *cards]
            beat.then(cast.race(racers, 2 * SLOW, study.last, first.run.allowed), cast.bring_out(lit, racers + cards))
            beat.pause(QUICK)
        for racer, card in zip(racers, cards, strict=True):
            if finish(racer.run) is None:
                with self.beat("result", racer.run, each=True, name=racer.livery.name) as beat:
                    beat.then(cast.bring_out([racer, card], racers + cards), cast.line_up(racer))
                    beat.then(cast.race([racer], 2 * SLOW))
        with self.beat("takeaway") as beat:
            beat.then(self.only(cast.map, *racers, *cards), cast.line_up(*racers))
            beat.then(cast.race(racers, 3 * LONG))
            beat.pause(CALM)

    def short(self) -> None:
        study = study_of(self.params, self.runs)
        self.define(study.numbers)
        cast = Cast(study, self.layout, self.label)
        if not study.turned:
            self.open_with(cast.map, *cast.racers[FIRST], *cast.board())
            with self.beat("short") as beat:
                beat.then(cast.race(cast.racers[FIRST], 3 * LONG).after(SLOW))
            with self.beat("takeaway", when="race", poster=True) as beat:
                beat.then(cast.line_up(*cast.racers[FIRST]))
                beat.then(cast.race(cast.racers[FIRST], LONG).after(STEADY))
                beat.pause(CALM)
            return
        plain, lead = study.entries("plain", "adagrad")
        slow, racer, rulers = cast.racers[FIRST][plain], cast.racers[FIRST][lead], cast.rulers(lead)
        self.open_with(cast.map, *cast.rule, slow, rulers, cast.card(plain))
        with self.beat("short", when="puzzle") as beat:
            beat.then(cast.run(slow, 2 * SLOW + STEADY))
        with self.beat("ruler", when="short") as beat:
            beat.then(slow.appear(to=DIM), racer.appear(), rulers.slopes.to(1), rulers.named.to(1))
            beat.on("ruler", rulers.ruled.to(1))
            beat.on("divide", cast.rewrite("adagrad"), rulers.divided.to(1))
        with self.beat("takeaway", when="short", poster=True) as beat:
            beat.then(rulers.named.to(0, BRISK), rulers.slopes.to(0, BRISK), cast.card(lead, 1).appear())
            beat.until("count", cast.run(racer, 2 * SLOW))
            beat.on("count", cast.ring(cast.bottom))
            beat.pause(CALM)
