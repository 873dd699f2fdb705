"""The figures of single passages: the opening, the first step, the trial and the sliding three."""

import numpy as np

from gdclips.narration.numbers import brief, count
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
    Figure,
    Follower,
    Keys,
    Note,
    Pen,
    Value,
    evenly,
    in_turn,
    size_to_fit,
    together,
)
from gdmath.models.losses import softmax

from .cast import Cast
from .drawing import between, mixed
from .props import Tile, Wall, fitted, fixed, ink_dots, outline, plated
from .slopes import SlopeList
from .study import slid

_IN_THE_OPENING, _IN_THE_TEST = 144, 360
_NUDGE = 0.2


class Opening:
    """A wall of examples, a few of which come forward. Then one meets its template."""

    def __init__(self, cast: Cast, title: str) -> None:
        study, shots, self._cast = cast.study, cast.shots, cast
        rows = [*dict.fromkeys([*study.specimens, *study.order[:_IN_THE_OPENING].tolist()])][:_IN_THE_OPENING]
        rows = np.random.RandomState(1).permutation(rows).tolist()
        self.wall = Wall(cast.drawing, study.cost.x[rows], shots.frame)
        self.wall.strengths = np.full(len(rows), 0.6)
        self.title = plated(title and cast.say("title"), shots.frame.at(0.5, 0.5), HEADING)
        is_counted = not study.is_digits and cast.drawing.columns > 3 and not study.cost.data.spoken_names[0]
        credit, size = fitted(cast.say("credit", "many" * is_counted), shots.safe.width - 0.2, "plain")
        self.credit = plated(credit, shots.footing, size, "muted", "plain")
        homes = [self.wall.place_of(rows.index(row)) for row in study.specimens]
        names = ["" if study.is_digits else study.classes[int(study.cost.y[row])] for row in study.specimens]
        found = zip(study.specimens, homes, names, strict=True)
        self.specimens = [Tile(cast.drawing, study.cost.x[row], box, name) for row, box, name in found]
        self._places = shots.filling(shots.main.inset(-0.3, -0.3, 0.9, 0.3), len(names))

        x = study.cost.x[study.specimens]
        column = int(x.std(axis=0).argmax())
        self.spot = outline([column], *self.specimens)
        lacking = (tile for tile, ink in zip(self.specimens, x[:, column], strict=True) if ink < 0.25)
        self.lacking = outline([column], *(lacking if study.is_digits else ()), ink="trouble")
        self.question = plated(cast.say("question"), (0, shots.heading[1] - 0.3), LARGE)
        self.lowest, self.highest = (outline([int(pick(x[0]))], cast.example) for pick in (np.argmin, np.argmax))
        self.counts_for, self.counts_against = self._weight(1, "for"), self._weight(-1, "against")
        self.laid = Value(shots.summed[0], between)
        self.dots = ink_dots(cast.drawing, study.example, self.laid)

    def _weight(self, sign: int, key: str) -> tuple[Figure, ...]:
        """An outline of a weight with this sign, and what it means. Of equal ones, it picks one with ink on it."""
        cast, study = self._cast, self._cast.study
        weights = sign * study.cost.model.by_class(study.by_hand)[study.label, :-1]
        column = int((weights * (1 + study.example * study.is_digits)).argmax())
        cell = cast.drawing.cell(cast.shots.pair[1], [column])
        at = (cell.at(0.5, 1)[0], cell.top + 0.42) if study.cost.side else cell.at(0.5 - 0.27 * sign, 0.5)
        name = plated(cast.say(key), at, ink="w" if sign > 0 else "run6")
        return (outline([column], cast.template), name) if weights[column] > 0 else ()

    def bring_forward(self) -> Keys:
        moves = [self.wall.appear(STEADY, 0.2)]
        for index, (tile, box) in enumerate(zip(self.specimens, self._places, strict=True)):
            rising = together(tile.captioned.jump(0), tile.appear(0), tile.box.to(box, STEADY))
            moves.append(in_turn(rising, tile.captioned.to(1, BRISK)).after(0.1 * index))
        return together(*moves)

    def single_out(self) -> Keys:
        example = self._cast.example
        marks = self.wall, self.credit, self.question, self.spot, self.lacking
        taking_over = example.box.jump(self._places[0]), example.captioned.jump(0), example.appear(0)
        growing = example.box.to(self._cast.shots.middle, CALM).after(BRISK)
        return together(*(each.leave(BRISK) for each in (*marks, *self.specimens)), *taking_over, growing)

    def show_the_template(self) -> Keys:
        cast, (left, right) = self._cast, self._cast.shots.pair
        ready = cast.templates.by_hand.jump(1), cast.template.box.jump(right), cast.example.numbered.to(0, BRISK)
        unmarking = self.highest.leave(BRISK), self.lowest.leave(BRISK)
        shown = together(cast.template.captioned.jump(0), cast.template.appear(), cast.example.captioned.to(1, QUICK))
        return in_turn(together(*ready, *unmarking, cast.example.box.to(left)), shown)

    def lay_it_on_top(self) -> Keys:
        cast, (left, right) = self._cast, self._cast.shots.summed
        unmarking = (each.leave(BRISK) for each in (*self.counts_for, *self.counts_against))
        aside = together(*unmarking, cast.example.box.to(left, QUICK), cast.template.box.to(right, QUICK))
        return in_turn(aside, together(self.dots.appear(BRISK), self.laid.to(right)))

    def return_round_the_template(self) -> Keys:
        """Each with the chance that it now gives to a three."""
        cast, study, shots = self._cast, self._cast.study, self._cast.shots
        left, _, right = shots.safe.columns(1, 2.5, 1, gap=0.2)
        places = shots.cells(left, 2, 2) + shots.cells(right, 2, 2)
        chances = softmax(study.cost.model.scores(study.run.points[-1], study.cost.x[study.specimens]))[:, study.label]
        captions = (cast.say("its_chance", size=fixed(chance, 2 + (chance >= 0.995))) for chance in chances)
        found = zip(study.specimens, places, captions, strict=True)
        return in_turn(*(Tile(cast.drawing, study.cost.x[row], box, text).appear(BRISK) for row, box, text in found))


class FirstStep:
    """One weight is nudged. Then all the slopes are listed, and folded."""

    def __init__(self, cast: Cast) -> None:
        study, shots, say, self._cast = cast.study, cast.shots, cast.say, cast
        self.list = slopes = SlopeList(cast.templates, shots.main)
        self.pixel = outline(lambda: [slopes.column()], cast.example)
        self.weight = outline(study.nudged[:1], cast.template)
        left, right = ((box.at(0.5, 0)[0], box.bottom - 0.25) for box in shots.pair)

        def effect() -> str:
            nudge = round(cast.templates.nudge(), 2)
            change = round(nudge * study.example[study.nudged[0]], 2) + 0
            return say("effect", size=fixed(nudge, 2), change=f"{change:+.2f}".replace("-", "−"))

        def factors() -> str:
            miss = (
                say("its_miss", size=study.numbers["own_miss"]) + " × " if slopes.written() != slopes.worked[0] else ""
            )
            return f"{miss}{say('input')} {brief(study.example[slopes.column()], 2)}"

        self.ink = Note(factors, left)
        self.effect = Note(effect, right, size_to_fit([effect()], BODY, shots.pair[1].width))
        x, y = shots.main.at(0.55, 0)[0], slopes.axis(1)
        self.up = plated(say("up"), (x, min(y + 1.6, shots.main.top - 0.4)), LARGE, "w")
        self.down = plated(say("down"), (x, y + 0.6 if study.cost.side else y - 1), LARGE, "run6")

    def close_in(self) -> Keys:
        cast, (left, right) = self._cast, self._cast.shots.pair
        example = together(cast.example.box.jump(left), cast.example.captioned.jump(0), cast.example.appear())
        template = together(cast.template.box.jump(right), cast.template.captioned.jump(0), cast.template.appear())
        marks = cast.names, self.pixel, self.weight, self.ink, self.effect
        return in_turn(together(example, template), together(*(each.appear(STEADY) for each in marks)))

    def nudge(self) -> Keys:
        return self._cast.templates.nudge.to(_NUDGE, SLOW)

    def start_the_list(self) -> Keys:
        cast = self._cast
        leaving = together(*(each.leave(BRISK) for each in (cast.template, self.weight, self.effect)))
        writing = together(cast.templates.nudge.jump(0), self.list.appear(0), self.list.written.to(self.list.worked[1]))
        return in_turn(leaving, writing)

    def write_it_all(self) -> Keys:
        cast, slopes = self._cast, self.list
        leaving = (each.leave(BRISK) for each in (cast.example, cast.names, self.pixel, self.ink))
        writing = slopes.written.to(slopes.everything, 2 * SLOW, lambda t: t**3)
        return together(*leaving, writing, slopes.look(slopes.close, slopes.everything, 2 * SLOW))

    def fold_its_own(self) -> Keys:
        fold = self.list.own_fold
        return in_turn(
            self._cast.template.box.jump(self._cast.shots.middle), fold.to(1, LONG, evenly), fold.to(2, STEADY, evenly)
        )

    def draw_back(self) -> Keys:
        """The rest of the list comes back into view, with each template's place made ready."""
        cast, slopes = self._cast, self.list
        pairs = zip(cast.tiles, cast.shots.board, strict=True)
        moves = (tile.box.to(box, STEADY * (tile is cast.template)) for tile, box in pairs)
        return together(*moves, slopes.span.jump(slopes.everything), slopes.others.to(1, QUICK).after(QUICK))

    def fold_the_rest(self) -> Keys:
        cast = self._cast
        folding = (fold.to(2, SLOW + QUICK, evenly) for fold in (self.list.own_fold, self.list.other_fold))
        showing = together(cast.templates.counted.jump(1), cast.captions(1), *(t.appear(BRISK) for t in cast.tiles))
        return in_turn(together(*folding), showing, self.list.leave(0))


class Difference:
    """The average digit, in blue, slides over the average three, in yellow."""

    def __init__(self, cast: Cast) -> None:
        study, self._cast, self._taken = cast.study, cast, Value(0.0)
        own, everything = study.mean(study.cost.y == study.label), study.mean()
        first, second, _ = cast.shots.trio
        self.own = Tile(cast.drawing, lambda: own - self._taken() * everything, first, kind="weights")
        self.own.caption = lambda: cast.say("difference" if self._taken() > 0.5 else "average_three")
        self.own.full = lambda: float(mixed(1, 0.75 * np.abs(own - everything).max(), self._taken() ** 3))
        self.everything = Tile(cast.drawing, -everything, second, cast.say("average_digit"), "weights")
        self.nearly = Note("≈", (0, cast.shots.pair[0].at(0, 0.5)[1]), HEADING)

    def cancel(self) -> Keys:
        cast, (left, right), other = self._cast, self._cast.shots.pair, self.everything
        sliding = together(other.captioned.to(0, BRISK), other.box.to(cast.shots.trio[0]), other.appear(STEADY, 0.5))
        growing = together(self.own.box.to(left), cast.template.box.to(right))
        return in_turn(sliding, together(other.leave(STEADY), self._taken.to(1)), growing, self.nearly.appear(BRISK))


class Trial:
    """The tested examples. Sweeps mark in red what is wrong when `guessed`, when `judged`, and once `slid`."""

    def __init__(self, cast: Cast) -> None:
        study, self._cast = cast.study, cast
        self._x = x = study.cost.scaled(study.tested.x)
        self.guessed, self.judged, self.slid, self.moved = (Value(0.0) for _ in range(4))
        self.record = Follower(study.run)
        self.wall = Wall(cast.drawing, shown := x[:_IN_THE_TEST], cast.shots.wall)
        self.wall.wrong = lambda: ~self._is_right()[:_IN_THE_TEST]
        self.wall.rows = lambda: mixed(shown, slid(shown), self.moved()) if self.moved() else shown
        self.tally = Figure(self._paint_tally)

    def lift_the_mistakes(self) -> Keys:
        cast, study = self._cast, self._cast.study
        moves = [self.wall.leave(STEADY)]
        for (row, guess), box in zip(study.mistakes, cast.shots.cells(cast.shots.main, 4, gap=0.25), strict=True):
            caption = cast.say("mistake", truth=f"{study.tested.y[row]:g}", guess=str(guess))
            tile = Tile(cast.drawing, self._x[row], self.wall.place_of(row), caption, "trouble")
            rising = together(tile.captioned.jump(0), tile.appear(BRISK), tile.box.to(box, CALM))
            moves.append(in_turn(rising, tile.captioned.to(1, BRISK)))
        return together(*moves)

    def _is_right(self) -> np.ndarray:
        study, y = self._cast.study, self._cast.study.tested.y
        places = np.minimum(np.arange(len(y)) / min(len(y), _IN_THE_TEST), 0.999)
        is_right = (places >= self.guessed()) | (y == np.bincount(y.astype(int)).argmax())
        is_right = np.where(places < self.judged(), study.right(self.record.steps_done), is_right)
        return np.where(places < self.slid(), study.right_once_slid, is_right) if self.slid() else is_right

    def _paint_tally(self, pen: Pen) -> None:
        cast, sweeps = self._cast, {"slid": self.slid(), "judged": self.judged(), "guessed": self.guessed()}
        case = next((name for name, swept in sweeps.items() if swept), "" if cast.study.cost.held_out.rows else "seen")
        case = "slid" if self.moved() else case
        right = count(self._is_right().sum()) if sweeps.get(case) == 1 else "…"
        text = cast.say("tally", case, right=right, step=count(self.record.steps_done))
        text += cast.say("some", drawn=count(_IN_THE_TEST)) * (len(self._x) > _IN_THE_TEST)
        pen.text(text, cast.shots.heading, size=size_to_fit([text], LARGE, cast.shots.main.width))


def slid_example(cast: Cast, moved: Value[float]) -> tuple[Figure, Figure]:
    """On its own template, with its score and that of the class which overtakes it."""
    study, box = cast.study, cast.shots.middle

    def paint(pen: Pen) -> None:
        scores = cast.templates.scores(mixed(study.example, slid(study.example), moved()))
        for label, y in (study.label, 0.8), (study.misread, -0.2):
            text = cast.say("its_score", heading=study.name_of(label), size=fixed(scores[label]))
            ink = "muted" if scores[label] < scores.max() else "text" if label == study.label else "trouble"
            pen.text(text, (box.right + 0.1, y), ink, BODY, (1, 0))

    return ink_dots(cast.drawing, study.example, box, moved), Figure(paint)
