"""What appears in a film that stops at a step, and the moves that take several figures at once."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Ball,
    Figure,
    Guide,
    Keys,
    Layout,
    Note,
    Replay,
    in_turn,
    inside,
    together,
)

from .charted import Charted
from .ending import Ending
from .listing import Listing, programs
from .map import Map
from .mended import Mended
from .model import Model
from .recorded import COPY_INK, TWIN_INK
from .section import Section
from .shots import STRETCH, TWIN_STEPS, Places
from .steps import redrawn
from .study import LONGER, Study
from .tables import copy_table, log_table, moves_table, nudge_table, rate_readout, rule_table, slopes_table

MEASURING, MOVING = ("measure w", "measure b"), ("move w", "move b")


class ShortCast(Charted):
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        assert study.step
        places = Places(layout)
        super().__init__(study, places, say, title, places.body)
        self.map = Map(study, study.step, places, say)
        self.updates = Listing(places.column, programs(study), MOVING)
        self.headline = self.verdict(places.column.inset(top=2.6 if places.is_wide else 1.3))


class Cast(Charted):
    def __init__(self, study: Study, layout: Layout, say: Phrases, title: str) -> None:
        assert study.step
        places, self.step = Places(layout), study.step
        super().__init__(study, places, say, title, places.halves[0] if study.has_a_line else places.body)
        step = self.step
        self.map = Map(study, step, places, say) if study.knobs == 2 else None
        self.model = Model(study, step, places, self.curve.clock, say) if study.has_a_line else None
        is_on_the_line = study.landing in ("agrees", "backwards", "longer") or study.knobs == 1
        box, origin = (places.safe, self.map.close) if self.map else (places.picture, None)
        twin_length = study.twin.alpha / step.alpha if study.twin else 0
        self.section = Section(box.inset(right=0.2), step, say, is_on_the_line, origin, twin_length)
        self.steps = self.map.steps if self.map else self.section
        """Whichever shows the two steps."""

        panel = self.map.panel if self.map else places.under
        self.rule = rule_table(self.map.first_panel if self.map else places.code, step, self.steps.our_share, say)
        self.rate = rate_readout(panel, step, self.steps.our_share)
        self.measured = nudge_table(self.map.nudge_panel, step, say) if self.map else self.rule
        self.ending = Ending(places.band if self.map else places.under, step, say)
        self.log = log_table(places.column.inset(top=1.2, bottom=0.8), study, step, say)
        self.moves, self.slopes = moves_table(panel, step, say), slopes_table(panel, step, study.numbers["second"], say)
        versions, is_in_a_slope = programs(study), study.steps.update.name in ("missing_x", "summed")
        is_whole = step.update.diagnosis == "sequential_update" or (is_in_a_slope and not self.map)
        self.listing = Listing(
            places.code, versions, () if is_whole else ("measure w", "move w") if is_in_a_slope else MOVING
        )
        under = places.under if is_whole else places.column.inset(top=1.6)
        self.copy = copy_table(under, study, step, say) if study.has_a_bug else self.moves
        self.slip = Listing(places.heading, versions, MEASURING if is_in_a_slope else MOVING, LARGE)
        self.formulas = Listing(places.heading, versions, MEASURING, LARGE)

        self.definition = Note("cost = mean(miss ** 2) / 2", places.heading.at(0.5, 0.74), LARGE, "cost", style="code")
        self.query = Note("?", self.chart.camera.initial.box.at(0.45, 0.5), HEADING)
        self._passing: list[Figure] = [self.title, self.query]
        self.finding = self.verdict(places.under.inset(top=1))
        self.recipe = Note(say("recipe"), places.under.at(0.5, 0.6), BODY, room=places.under.width)
        self.mended = Mended(study.mended, study, self.map, places, under, say) if study.mended else None

    def draw_the_twin(self) -> Keys:
        assert self.study.twin
        run, view = self.study.twin, self.chart.camera.initial
        points = np.c_[self.study.steps.points.steps[0] + np.arange(run.steps + 1), run.costs]
        curve = Guide(self.chart, points, TWIN_INK, 7, is_dashed=True)
        name = Note(self.say("twin_run"), view.box.at(0.42, 0.74), BODY, TWIN_INK, room=0.7 * view.box.width)
        self._passing += [curve, name]
        return together(curve.grow(LONG), name.appear())

    def walk_the_twin(self) -> Keys:
        assert self.map
        assert self.study.twin
        self.twin = Ball(self.map.ground, self.study.twin, TWIN_INK, is_dashed=True, name=self.say("twin"))
        return in_turn(self.twin.appear(), self.twin.step_to(TWIN_STEPS, LONG))

    def play_the_log(self) -> Keys:
        """The camera draws back with a line that flies off."""
        following = [self.model.scatter.look(self.model.far, 2 * SLOW)] if self.model else []
        return together(self.draw_the_curve(2 * SLOW), *following)

    def make_room_for_the_log(self) -> Keys:
        picture, log = self.places.picture.inset(right=0.2), self.log
        rows = together(log.rows.jump(1), log.appear(), log.rows.to(log.length + 1, LONG))
        if not self.model:
            return in_turn(together(*(each.leave() for each in self._passing), self.move_the_chart(picture)), rows)
        leaving = (each.leave() for each in (*self._passing, self.chart, self.broken, self.model.best, *self.curves))
        return together(*leaving, self.model.go_to(picture), self.model.line.go_to(0, CALM), rows.after(CALM))

    def try_knob(self, index: int) -> Keys:
        lit = self.log.light((0, self.log.length), (2 + index, 2 + index))
        return together(lit, self.model.rock(index)) if self.model else lit

    def try_every_alpha(self, most: float = STRETCH, rest: float = 1) -> Keys:
        """Our step runs up and down its line, with these shares of their α."""
        share, name = self.steps.our_share, self.steps.our_name
        sweep = in_turn(share.to(0.15 * rest, STEADY), share.to(most, CALM), share.to(rest, QUICK))
        return in_turn(name.to(0, BRISK), sweep, name.to(1, BRISK))

    def redraw_their_step(self) -> Keys:
        return redrawn(self.steps.theirs)

    def light_both_moves(self) -> Keys:
        return self.moves.light((1, self.moves.length), (1, 2))

    def show_the_clue(self, part: int) -> Keys:
        """First what is as it should be, or is plain to see; and then what gives the mistake away."""
        name, last = self.step.update.name, self.moves.length
        row = (1, last)[self.step.turns[part]]
        lit = (
            self.moves.light((1, last), (2 - part,) * 2)
            if name == "missing_x"
            else self.moves.light((row, row), (1, 2))
        )
        if not self.map:
            return lit
        steps = self.map.steps
        if name == "summed":
            return steps.copies.to(1, SLOW) if part else self.light_both_moves()
        if name == "missing_x" and part:
            return together(lit, self.map.clear_the_working(), steps.legs.to(1).after(QUICK))
        if name == "missing_x":
            return together(lit, in_turn(steps.first_turn.to(1), steps.second_turn.to(1)))
        return together(lit, (steps.second_turn if part else steps.first_turn).to(1, CALM))

    def look_from_the_side(self) -> Keys:
        """The line of the steps swings level, and the cost rises along it."""
        if not self.map:
            return self.moves.unlight()
        section, steps = self.section, self.map.steps
        cleared = together(self.moves.leave(BRISK), self.map.clear_the_working(), steps.named.to(0, BRISK))
        ready = together(cleared, section.risen.jump(0), section.axes.jump(0))
        handed = together(section.appear(QUICK), steps.leave(QUICK))
        rising = together(section.risen.to(1, LONG), self.map.ground.leave(CALM), section.axes.to(1).after(SLOW))
        return in_turn(ready, handed, rising)

    @property
    def is_seen_from_the_side(self) -> bool:
        """While its mistake is explained."""
        return not self.map or self.step.update.name in ("flipped", "summed")

    @property
    def beside_the_code(self) -> list[Figure]:
        return [self.map.ground, self.map.steps] if self.map and not self.is_seen_from_the_side else [self.section]

    def make_room_for_the_code(self) -> Keys:
        """Over a side view, two lines stand large. Otherwise all of them stand in the column."""
        if self.code is self.slip:
            away = (each.to(0) for each in (self.section.twin, self.section.level))
            moved = together(*away, self.section.come_back(self.places.safe.inset(top=1.7, right=0.2)))
        elif self.map:
            moved = together(self.map.look(self.map.beside), self.map.steps.legs.to(0, BRISK))
        else:
            moved = self.section.come_back(self.places.picture.inset(right=0.2))
        return in_turn(together(moved, self.listing.lowered.jump(2.3 * (self.code is self.listing))), self.code.write())

    @property
    def code(self) -> Listing:
        return self.slip if self.map and self.is_seen_from_the_side else self.listing

    def act_out_the_slip(self) -> Keys:
        return redrawn((self.section if self.is_seen_from_the_side else self.steps).theirs)

    def follow_the_rows(self) -> Keys:
        """Down the log, and along the route."""
        assert self.map
        moves = [self.map.route.go_to(0, QUICK)]
        for row in range(1, self.log.length):
            moves.append(together(self.log.light((row, row + 1), (2, 3)), self.map.route.go_to(row, CALM)))
        return together(self.map.route.named.to(0, BRISK), in_turn(*moves))

    def illustrate_the_moral(self, index: int) -> Keys:
        if not self.map:
            return self.try_every_alpha() if index else self.redraw_their_step()
        steps = self.map.steps
        if not index:
            return redrawn(steps.others[0])
        return in_turn(together(steps.our_name.to(0, BRISK), steps.rate.to(1, BRISK)), steps.our_share.to(LONGER, SLOW))

    def lines_at_fault(self, listing: Listing) -> Keys:
        second = self.study.numbers["second"]
        if self.step.update.name == "missing_x":
            return listing.light("measure w", ink="trouble")
        if self.step.update.diagnosis == "sequential_update":
            return listing.light(f"measure {second}", ink="trouble")
        return listing.pulse_the_slip()

    def draw_back(self) -> Keys:
        """To the whole of the recorded run."""
        if self.map:
            return self.map.draw_back()
        return together(*(each.appear() for each in (self.chart, *self.curves, self.broken)))

    def return_to_the_run(self) -> Keys:
        """After the code has been read."""
        if self.map and (self.is_seen_from_the_side or self.step.update.name == "missing_x"):
            return self.map.come_back()
        return self.draw_back()

    @property
    def whole_run(self) -> list[Figure]:
        return (
            [self.map.ground, self.map.route, self.map.bottom] if self.map else [self.chart, *self.curves, self.broken]
        )

    def replay_their_run(self) -> Keys:
        return self.map.replay_the_route() if self.map else self.redraw_the_curve()

    def reproduce(self) -> Keys:
        """Each row of our copy is filled in as its ball gets there."""
        run, copy = self.study.reproduction, self.copy
        if not self.map:
            return copy.filled.to(copy.length + 1, LONG)
        is_in_view = inside(self.map.whole.place(*run.points.T), self.map.whole.area)
        last = max(int(np.argmin(np.append(is_in_view, False))) - 1, 1)
        ball, logged = (
            Ball(self.map.ground, run, COPY_INK, is_dashed=True),
            self.study.steps.points.steps[self.step.row :],
        )
        moves, done = [ball.appear(BRISK)], 0
        for row in range(1, copy.length + 1):
            done = min(int(logged[row] - logged[0]), last)
            moves += [ball.step_to(done, QUICK), copy.filled.to(row + 1, BRISK)]
        return in_turn(*moves, *([Replay(run, ball, first=done, last=last, seconds=SLOW)] if done < last else []))

    def go_back_to_the_step(self) -> Keys:
        if not self.map:
            return together(
                self.section.ours.to(1),
                self.section.lowest.to(0),
                self.section.named.to(self.study.landing != "agrees"),
            )
        steps, view = self.map.steps, self.map.last
        hidden = (each.jump(0) for each in (steps.named, steps.legs, steps.theirs, steps.line))
        closing = together(*hidden, self.map.clear_the_working(), steps.appear(), self.map.ground.look(view, SLOW))
        return in_turn(closing, steps.name_them_in(view, with_the_others=True), steps.named.to(1, BRISK))
