"""The figures that stay through the film, and the moves that they make together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import count, exact
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BRISK,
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
    evenly,
    in_turn,
    rule_terms,
    together,
)

from .drawing import Drawing
from .props import Templates, Tile, colour_scale, column_names
from .shots import Shots
from .study import Study


def _forms(say: Phrases) -> dict[str, Form]:
    def word(key: str, ink: str = "text") -> Term:
        return Term(say(key), ink, key, is_a_word=True)

    equals, times, power = Term("="), Term("×"), Term(f'e^"{say("score")}"', name="power", is_math=True)
    miss, slope, ink = word("miss", "gap"), word("slope_name", "slope"), word("input")
    product = Term("("), Term("w", is_joined=True), times, ink, Term(")", is_joined=True)
    return {
        "score": (word("score"), equals, word("sum"), *product, Term("+"), word("bias", "b")),
        "scores": (word("score"),),
        "amount": (power,),
        "share": (word("chance"), equals, power, Term("/"), word("total")),
        "softmax": (word("softmax"), word("chance"), equals, power, Term("/"), word("total")),
        "knobs": (word("knobs"),),
        "cost": (word("cost_name", "cost"), equals, word("log_loss")),
        "miss": (miss, equals, word("chance"), Term("−"), word("target")),
        "score_slope": (word("score_slope", "slope"), equals, replace(miss, name="same")),
        "nudge": (word("score_change"), equals, word("nudge", "w"), times, ink),
        "slope": (word("weight_slope", "slope"), equals, miss, times, ink),
        "gradient": (word("gradient", "slope"),),
        "rule": rule_terms(slope),
    }


class Cast:
    """What stays from beat to beat: one example, the templates, and the formulas."""

    def __init__(self, study: Study, layout: Layout, label: Phrases, is_short: bool = False) -> None:
        self.study, self.shots = study, Shots(study, layout, is_short)
        self.say: Phrases = lambda key, when="", **values: label(key, when=(when, study.kind), **values)
        shots, say, cost = self.shots, self.say, study.cost
        reach = 1 if cost.side else max(float(np.abs(cost.x[study.specimens]).max()), 1)
        self.drawing = Drawing(cost.x.shape[1], cost.side, reach)
        self.templates = templates = Templates(study, self.drawing, shots.board, say)
        self.tiles, self.template = templates.tiles, templates.tiles[study.label]
        self.example = Tile(self.drawing, study.example, shots.middle, say("example"))
        self.names = self.names_of(self.example)

        def progress() -> str:
            if templates.counted():
                return say("averaged", number=count(np.ceil(templates.counted())))
            return templates.step_count(label)

        self.line = Equation(_forms(say), shots.heading)
        self.rule = Equation(_forms(say), shots.heading, first="rule", room=shots.rule_room)
        self.rate = Note(f"α = {exact(study.run.alpha)}", shots.rate, SMALL, side=(-1, 0))
        self.counter = Note(progress, shots.counter, SMALL, side=(-1, 0))
        self.scale = colour_scale(templates, shots.scale, say)
        self.status = self.rule, self.rate, self.counter, self.scale

    def names_of(self, tile: Tile) -> Figure:
        return column_names(self.study, tile, self.shots.safe.left) if self.shots.has_names else Figure()

    def arrange(self, boxes: Sequence[Box], order: int = 1) -> Keys:
        """They set off one by one, forward or backward in `order`, so that they do not cross."""
        pairs = [*zip(self.tiles, boxes, strict=True)][::order]
        moves = (tile.box.to(box, 0.7).after(0.05 * index) for index, (tile, box) in enumerate(pairs))
        return in_turn(together(self.captions(0), *moves), self.captions(1))

    def captions(self, strength: float) -> Keys:
        return together(*(tile.captioned.to(strength, BRISK * strength) for tile in self.tiles))

    def bring_back(self, boxes: Sequence[Box]) -> Keys:
        """The example's own template goes to its place, and then the others appear in theirs."""
        pairs = zip(self.tiles, boxes, strict=True)
        moves = (tile.box.to(box, STEADY * (tile is self.template)) for tile, box in pairs)
        return together(*moves, *(tile.appear().after(0.8 * STEADY) for tile in self.tiles))

    def add_example(self, nth: int) -> Keys:
        """It lies over its own template, and then sinks into all of them."""
        row, cost = self.study.order[nth - 1], self.study.cost
        tile = Tile(self.drawing, cost.x[row], self.shots.board[int(cost.y[row])])
        return in_turn(tile.appear(BRISK), together(tile.leave(), self.templates.counted.to(nth, QUICK)).after(QUICK))

    def add_the_rest(self, first: int, seconds: float) -> Keys:
        """Ever faster. In the end, the weights are those of the run's first step."""
        counts = np.geomspace(first, len(self.study.order), 21)[1:].round().tolist()
        return in_turn(*(self.templates.counted.to(each, seconds / 20, evenly) for each in counts))

    def take_the_step(self) -> Keys:
        return together(self.templates.counted.jump(0), self.templates.clock.jump(1), self.counter.appear())
