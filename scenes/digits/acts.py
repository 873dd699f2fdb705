"""The figures of single passages: the opening, the trial, the sliding three and the close."""

import numpy as np

from gdclips.narration.numbers import count
from gdclips.stage import (
    BODY,
    BRISK,
    CALM,
    LARGE,
    QUICK,
    SMALL,
    STEADY,
    Ball,
    Box,
    CurvePlot,
    Figure,
    Keys,
    Note,
    Value,
    evenly,
    in_turn,
    together,
)
from gdmath import Formula, Plain, descend

from .cast import Cast
from .props import Gauges, Tile, Wall, extremes, fitted, outline
from .study import MIDDLE, slid

_IN_THE_OPENING, _ON_A_WALL = 180, 360


class Opening:
    """A wall of examples, a few of which come forward. Then one meets its template."""

    def __init__(self, cast: Cast, title: str) -> None:
        study, shots, self._cast = cast.study, cast.shots, cast
        rows = [*dict.fromkeys([*study.specimens, *study.order[:_IN_THE_OPENING].tolist()])][:_IN_THE_OPENING]
        rows = np.random.RandomState(1).permutation(rows).tolist()
        self.wall = Wall(cast.drawing, study.cost.x[rows], shots.opening)
        self.title = Note(title and cast.say("title"), shots.heading, LARGE)
        is_counted = not study.is_digits and cast.drawing.columns > 3 and not study.cost.data.spoken_names[0]
        credit, size = fitted(cast.say("credit", "many" * is_counted), shots.safe.width - 0.2, "plain")
        self.credit = Note(credit, shots.footing, size, "muted", style="plain")
        homes = [self.wall.place_of(rows.index(row)) for row in study.specimens]
        names = ["" if study.is_digits else study.classes[int(study.cost.y[row])] for row in study.specimens]
        found = zip(study.specimens, homes, names, strict=True)
        self.specimens = [Tile(cast.drawing, study.cost.x[row], box, name) for row, box, name in found]

        weights = study.cost.model.by_class(study.by_hand)[study.label, :-1]
        # Of equal weights, it points at one that has ink on it.
        inked = weights * (1 + study.cost.x[study.order[0]] * bool(study.cost.side))
        self.counts_for, self.counts_against = extremes(inked, cast.template)
        self.highest, self.lowest = extremes(study.cost.x[study.order[0]], cast.example)
        differences = study.cost.x[study.specimens].std(axis=0)
        self.disputed = [outline([int(column)], *self.specimens) for column in np.argsort(-differences)[:2]]
        self.product, self.signs = cast.product(cast.example), cast.signs("×", "=")

    def bring_forward(self) -> Keys:
        moves = [self.wall.appear(STEADY, 0.12)]
        for index, (tile, box) in enumerate(zip(self.specimens, self._cast.shots.specimens, strict=True)):
            rising = together(tile.captioned.jump(0), tile.appear(0), tile.box.to(box, STEADY))
            moves.append(in_turn(rising, tile.captioned.to(1, BRISK)).after(0.15 * index))
        return together(*moves)

    def compare(self) -> Keys:
        return in_turn(*(in_turn(each.appear(), each.leave().after(STEADY)) for each in self.disputed))

    def single_out(self) -> Keys:
        example, shots = self._cast.example, self._cast.shots
        leaving = (each.leave() for each in (self.wall, self.title, self.credit, *self.specimens[1:]))
        taking_over = example.box.jump(shots.specimens[0]), example.captioned.jump(0), example.appear(0)
        growing = example.box.to(shots.alone, CALM).after(BRISK)
        return together(*leaving, self.specimens[0].leave(0), *taking_over, growing)

    def show_the_template(self) -> Keys:
        cast, (left, right) = self._cast, self._cast.shots.pair
        ready = cast.templates.by_hand.jump(1), cast.template.box.jump(right), cast.example.numbered.to(0, BRISK)
        unmarking = self.highest.leave(BRISK), self.lowest.leave(BRISK)
        shown = together(cast.template.captioned.jump(0), cast.template.appear(), cast.example.captioned.to(1, QUICK))
        return in_turn(together(*ready, *unmarking, cast.example.box.to(left)), shown)

    def multiply(self) -> Keys:
        cast, product, (first, second, third) = self._cast, self.product, self._cast.shots.trio
        aside = together(cast.example.box.to(first), cast.template.box.to(second), self.counts_against.leave(BRISK))
        ready = together(product.box.jump(second), product.captioned.jump(0), product.appear(BRISK))
        return in_turn(aside, together(ready, self.signs[0].appear()), product.box.to(third), self.signs[1].appear())


class Trial:
    """The examples that it is tested on, and those that it trains on, each as a wall."""

    def __init__(self, cast: Cast, is_short: bool = False) -> None:
        study, shots, say, self._cast = cast.study, cast.shots, cast.say, cast
        self._case = "" if study.cost.held_out.rows else "seen"
        self._x = study.cost.scaled(study.tested.x)
        self.marked = Value(0.0)
        """The share of the tested examples that have been marked."""
        self.tested = Wall(cast.drawing, self._x[:_ON_A_WALL], shots.wall)
        self.tested.wrong = lambda: (self._is_marked() & ~self._is_right())[:_ON_A_WALL]
        rows = study.order[:_ON_A_WALL]
        self.training = Wall(cast.drawing, study.cost.x[rows], shots.wall)
        self.training.strengths = lambda: -study.misses(cast.templates.point, rows).min(axis=1)
        (at, side), some = shots.wall_name, say("some", drawn=count(_ON_A_WALL))
        name = say("tested", self._case) + some * (len(self._x) > _ON_A_WALL)
        self.tested_name = Note(name, at, SMALL, "muted", side)
        self.training_name = Note(say("training") + some * (len(study.order) > _ON_A_WALL), at, SMALL, "muted", side)
        self.baseline = Note(say("baseline"), shots.tally[0], BODY, side=shots.tally[1])
        key = "short_tally" if is_short else "tally"
        self.tally = Note(lambda: self._tally(key), shots.tally[0], SMALL if is_short else BODY, side=shots.tally[1])

    def _is_marked(self) -> np.ndarray:
        return np.asarray(np.arange(len(self._x)) < self.marked() * len(self._x))

    def _is_right(self) -> np.ndarray:
        return self._cast.study.right(self._cast.templates.steps_done)

    def _tally(self, key: str) -> str:
        return self._cast.say(key, self._case, right=count((self._is_marked() & self._is_right()).sum()))

    def mark(self, seconds: float) -> Keys:
        counting = together(self.tally.appear(BRISK), self.marked.to(1, seconds, evenly))
        return in_turn(self.baseline.leave(BRISK), counting)

    def turn_to(self, wall: Wall) -> Keys:
        walls = (self.tested, self.tested_name), (self.training, self.training_name)
        (coming, name), (going, old_name) = walls if wall is self.tested else walls[::-1]
        leaving = together(old_name.leave(BRISK), self.tally.leave(BRISK))
        unmarked = self.marked.jump(0).after(QUICK * (wall is self.training))
        renamed = in_turn(leaving, name.appear(BRISK))
        return together(going.leave(), coming.appear(), self.training.lit.jump(1), unmarked, renamed)

    def lift_the_mistakes(self) -> Keys:
        cast, mistakes = self._cast, self._cast.study.mistakes
        boxes = cast.shots.cells(cast.shots.wall, len(mistakes), 1 + (len(mistakes) > 7), gap=0.5)
        at, side = cast.shots.wall_name
        key = Note(cast.say("mistakes"), at, SMALL, "muted", side)
        moves = [self.tested.leave(STEADY), in_turn(self.tested_name.leave(BRISK), key.appear())]
        for (row, guess), box in zip(mistakes, boxes, strict=True):
            caption = cast.say("mistake", truth=f"{cast.study.tested.y[row]:g}", guess=str(guess))
            tile = Tile(cast.drawing, self._x[row], self.tested.place_of(row), caption, "trouble")
            rising = together(tile.captioned.jump(0), tile.appear(BRISK), tile.box.to(box, CALM))
            moves.append(in_turn(rising, tile.captioned.to(1, BRISK)))
        return together(*moves)


class Slide:
    """A three that it reads rightly, until that slides one pixel."""

    def __init__(self, cast: Cast, row: int) -> None:
        study, shots = cast.study, cast.shots
        x, self.moved = study.cost.scaled(study.tested.x)[row], Value(0.0)
        self.example = Tile(cast.drawing, lambda: x + self.moved() * (slid(x) - x), shots.example)
        self.example.caption = lambda: cast.say("slid" if self.moved() > 0.5 else "example")
        self.gauges = Gauges(cast.templates, self.example, lambda: study.label)
        self.product, self.signs = cast.product(self.example), cast.signs("×", "=")
        self.misread = outline(range(len(x)), cast.tiles[int(study.numbers["misread"])])
        self.counted = Value(0.0)
        self.tally = Note(lambda: cast.say("slid_tally", "after" * (self.counted() > 0)), shots.heading, LARGE)

    def read_it(self) -> Keys:
        gauges = self.gauges
        return together(gauges.reading.jump("chance"), gauges.grown.jump(0), gauges.grown.to(1), gauges.appear())


def averages(cast: Cast) -> tuple[Tile, Tile]:
    """Of the class that is followed, and of all."""
    study, (first, second, _) = cast.study, cast.shots.trio
    own = Tile(cast.drawing, study.mean(study.cost.y == study.label), first, cast.say("average_three"))
    return own, Tile(cast.drawing, study.mean(), second, cast.say("average_digit"))


def other_digits(cast: Cast) -> tuple[Tile, Figure, Figure]:
    """The average of all but the zeros; and outlines of the middle, on the zero's template and on that."""
    others = Tile(cast.drawing, cast.study.mean(cast.study.cost.y != 0), cast.shots.pair[1], cast.say("other_digits"))
    return others, outline(MIDDLE, cast.tiles[0]), outline(MIDDLE, others)


def hill(box: Box) -> Ball:
    """Where the lecture began."""
    run = descend(Formula("w^2"), Plain(0.2), -3, 6)
    return Ball(CurvePlot(box.inset(top=0.5), [run]), run)
