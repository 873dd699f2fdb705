"""The figures that stay through the film, and the moves that they make together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    HEADING,
    LARGE,
    QUICK,
    SMALL,
    STEADY,
    Box,
    Equation,
    Figure,
    Form,
    Keys,
    Layout,
    Note,
    Term,
    Value,
    evenly,
    in_turn,
    read,
    rule_terms,
    together,
)
from gdmath.objective import Array

from .drawing import Drawing
from .props import Gauges, Templates, Tile, column_names, fitted, legend, outline, score_text
from .shots import Shots
from .study import Study


def _forms(say: Phrases, alpha: float) -> dict[str, Form]:
    def word(key: str, ink: str = "text") -> Term:
        return Term(say(key), ink, key, is_a_word=True)

    equals, times, power = Term("="), Term("×", name="by"), Term(f'e^"{say("score")}"', name="power", is_math=True)
    miss, slope, ink = word("miss", "gap"), word("slope_name", "slope"), word("input")
    *rule, _ = rule_terms(slope)

    def product(first: Term) -> Form:
        return Term("("), first, times, ink, Term(")", is_joined=True)

    return {
        "score": (word("score"), equals, word("sum"), *product(Term("w", is_joined=True)), Term("+ b")),
        "amount": (word("amount"), equals, power),
        "chance": (word("softmax"), word("chance"), equals, power, Term("/"), word("total")),
        "cost": (word("cost_name", "cost"), equals, word("log_loss")),
        "knobs": (word("knobs"),),
        "miss": (miss, equals, word("chance"), Term("−"), word("target")),
        "slope": (slope, equals, miss, times, ink),
        "step": (*rule, miss, times, ink),
        "numbers": (*rule_terms(Term(say("own_miss"), "gap", "miss"), Term(exact(alpha), "alpha", "α")), times, ink),
        "average": (*rule, word("average"), *product(replace(miss, is_joined=True))),
        "rule": (*rule, slope),
    }


class Cast:
    """What stays from beat to beat: one example, the templates, and the line above them."""

    def __init__(self, study: Study, layout: Layout, label: Phrases, is_short: bool = False) -> None:
        self.study, self.shots = study, Shots(study, layout, is_short)
        self.say: Phrases = lambda key, when="", **values: label(key, when=(when, study.kind), **values)
        shots, say, cost = self.shots, self.say, study.cost
        reach = 1 if cost.side else max(float(np.abs(cost.x[study.specimens]).max()), 1)
        self.drawing = Drawing(cost.x.shape[1], cost.side, reach)
        self.templates = Templates(study, self.drawing, shots.board, say)
        self.tiles, self.template = self.templates.tiles, self.templates.tiles[study.label]

        self.showing = Value(1.0)
        """Which example it is, in the order of averaging."""
        self.example = Tile(self.drawing, lambda: cost.x[self._row], shots.example, self._caption)
        self.names = self.names_of(self.example)
        self.gauges = Gauges(self.templates, self.example, lambda: int(cost.y[self._row]))
        self.its_own = outline(range(cost.x.shape[1]), self.template)
        self.its_miss = Note(say("its_miss"), shots.pair[1].at(0.5, 0.5), LARGE, "gap")
        self.copies = [self._copy_for(label) for label in range(len(study.classes))]

        self.line = Equation(_forms(say, study.run.alpha), shots.heading, room=shots.heading_room)
        self.legend = legend((say("for"), say("against")), self._scale, shots.footing)
        self.rate = Note(f"α = {exact(study.run.alpha)}", shots.rate[0], SMALL, side=shots.rate[1])
        self.counter = Note(lambda: self.templates.step_count(label), shots.counter[0], SMALL, side=shots.counter[1])

    @property
    def _row(self) -> int:
        return int(self.study.order[int(self.showing()) - 1])

    def _caption(self) -> str:
        if self.showing() > 1:
            return self.say("nth", nth=count(int(self.showing())))
        return self.say("example")

    def _scale(self) -> str:
        return self.say("scale", size=brief(size, 2)) if (size := self.templates.full_scale) else ""

    def names_of(self, tile: Tile) -> Figure:
        return column_names(self.study, tile, self.shots.safe.left) if self.shots.has_names else Figure()

    def _copy_for(self, label: int) -> Tile:
        """What the example asks of one template, at the scale of its own class's."""

        def wish() -> Array:
            misses = self.study.misses(self.study.run.points[0], np.array([self._row]))[0]
            return np.asarray(misses[label] / misses.min() * read(self.example.values))

        copy = Tile(self.drawing, wish, self.shots.example, kind="weights")
        copy.is_clear, copy.scale_of = True, lambda _: float(np.abs(read(self.example.values)).max())
        return copy

    def arrange(self, boxes: Sequence[Box], seconds: float = STEADY) -> Keys:
        return together(*(tile.box.to(box, seconds) for tile, box in zip(self.tiles, boxes, strict=True)))

    def bring_back(self, boxes: Sequence[Box], leader: Tile) -> Keys:
        """One template goes to its place, and then the others appear in theirs."""
        moves = (tile.box.to(box, STEADY * (tile is leader)) for tile, box in zip(self.tiles, boxes, strict=True))
        return together(*moves, *(tile.appear().after(QUICK) for tile in self.tiles))

    def read_off(self, reading: str) -> Keys:
        gauges = self.gauges
        return in_turn(gauges.written.to(0, BRISK), gauges.reading.jump(reading), gauges.written.to(1, BRISK))

    def send_copies(self, labels: Sequence[int], seconds: float = CALM) -> Keys:
        flights = (
            in_turn(copy.box.jump(self.shots.example), together(copy.appear(seconds), copy.box.to(box, seconds)))
            for copy, box in ((self.copies[label], self.shots.board[label]) for label in labels)
        )
        return together(*flights)

    def close_in(self) -> Keys:
        """On the example and its own template."""
        leaving = (each.leave(BRISK) for each in (self.gauges, self.its_own, *self.tiles) if each is not self.template)
        left, right = self.shots.pair
        return together(*leaving, self.example.box.to(left).after(BRISK), self.template.box.to(right).after(BRISK))

    def copy_across(self) -> Keys:
        copy, (left, right) = self.copies[self.study.label], self.shots.pair
        crossing = together(copy.appear(BRISK), copy.box.to(right, CALM), self.its_miss.leave())
        return in_turn(copy.box.jump(left), crossing)

    def draw_back(self) -> Keys:
        shots, label = self.shots, self.study.label
        moves = self.example.box.to(shots.example), self.copies[label].box.to(shots.board[label])
        return in_turn(together(*moves, self.bring_back(shots.board, self.template)), self.gauges.appear(BRISK))

    def count_in(self, examples: int, seconds: float) -> Keys:
        return together(self.templates.counted.to(examples, seconds), *(copy.leave(seconds) for copy in self.copies))

    def add_example(self, nth: int) -> Keys:
        sent = self.send_copies(range(len(self.copies)), STEADY)
        return in_turn(self.showing.jump(nth), sent.after(BRISK), self.count_in(nth, BRISK))

    def add_the_rest(self, first: int, seconds: float) -> Keys:
        """Ever faster, in bunches that do not flicker. In the end, the weights are those of the run's first step."""
        counts = np.geomspace(first, len(self.study.order), 21)[1:].round().tolist()
        counted = self.templates.counted
        bunches = (together(self.showing.jump(each), counted.to(each, seconds / 20, evenly)) for each in counts)
        return in_turn(*bunches, together(counted.jump(0), self.templates.clock.jump(1)))

    def product(self, example: Tile) -> Tile:
        """Of an example and the template that is followed, with its score."""

        def caption() -> str:
            return self.say("score_of", size=score_text(self.templates.scores(example)[self.study.label]))

        tile = Tile(self.drawing, lambda: read(example.values) * read(self.template.values), self.shots.trio[2])
        tile.kind, tile.caption, tile.style = "weights", caption, "words"
        tile.scale_of = lambda _: self.drawing.reach * self.templates.full_scale
        return tile

    def weight_of(self, label: int, column: int) -> Note:
        name, _ = fitted(self.study.column_name(column), 8, "plain", [BODY])
        return Note(f"{name}: {brief(self.study.learned[label, column], 2)}", self.shots.heading, style="plain")

    def signs(self, *signs: str) -> list[Note]:
        """Between three tiles in a row."""
        first, second, third = self.shots.trio
        places = (first.right + second.left) / 2, (second.right + third.left) / 2
        return [Note(sign, (x, first.at(0, 0.5)[1]), HEADING) for sign, x in zip(signs, places, strict=True)]
