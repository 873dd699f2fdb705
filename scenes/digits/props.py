"""Pictures of examples and of weights, and what is written round them."""

from collections.abc import Callable, Sequence
from dataclasses import astuple

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, SMALL, Box, Figure, Follower, Live, Pen, Style, Value, read, width_of
from gdmath.objective import Array

from .drawing import Drawing, palette
from .study import Study


def between(start: Box, end: Box, share: float) -> Box:
    return Box(*(a + share * (b - a) for a, b in zip(astuple(start), astuple(end), strict=True)))


def fitted(text: str, room: float, style: Style, sizes: Sequence[int] = (SMALL, 30)) -> tuple[str, int]:
    """At the first size that fits, or else cut short."""
    cuts = (shortened(text, length) for length in range(min(len(text), 100), 0, -1))
    choices = ((cut, size) for cut in cuts for size in sizes if width_of(cut, size, style) <= room)
    return next(choices, ("", SMALL))


class Tile(Figure):
    """One example, or with `kind` "weights", one template. Full colour, or a full bar, stands for `scale`."""

    def __init__(
        self, drawing: Drawing, values: Live[Array], box: Box, caption: Live[str] = "", kind: str = "text"
    ) -> None:
        super().__init__()
        self.drawing, self.values, self.caption, self.kind = drawing, values, caption, kind
        self.box, self.captioned, self.numbered = Value(box, between), Value(1.0), Value(0.0)
        self.scale_of: Callable[[Array], float] = lambda _: drawing.reach
        self.is_clear = False
        self.style: Style = "plain"

    def paint(self, pen: Pen) -> None:
        values, box = read(self.values), self.box()
        shares, colours = values[None] / (self.scale_of(values) or 1), palette(self.kind, self.is_clear)
        strength = 1 - 0.7 * self.numbered()
        pen.picture(box, lambda width, height: self.drawing.pixels(shares, colours, width, height, strength)[0])
        if not self.drawing.side:
            pen.line([box.at(0.5, 0), box.at(0.5, 1)], "muted", 1.5, layer="ground")
        if self.numbered():
            for index, value in enumerate(values):
                at = self.drawing.cell(box, [index]).at(0.5, 0.5)
                pen.text(f"{round(value, 1):g}", at, "text" if value else "muted", opacity=self.numbered())
        if self.captioned():
            text, size = fitted(
                read(self.caption), box.width + 0.45 * (self.kind != "weights"), self.style, (BODY, SMALL, 30)
            )
            pen.text(text, (box.at(0.5, 0)[0], box.bottom - 0.27), "text", size, (0, 0), self.captioned(), self.style)


class Templates(Follower):
    """The weights: those set `by_hand`, then the first step as examples are `counted` into it, and then the run's."""

    def __init__(self, study: Study, drawing: Drawing, boxes: Sequence[Box], say: Phrases) -> None:
        super().__init__(study.run)
        self.study, self.by_hand, self.counted = study, Value(0.0), Value(0.0)
        self.tiles = [self._tile(drawing, label, box, say) for label, box in enumerate(boxes)]

    def _tile(self, drawing: Drawing, label: int, box: Box, say: Phrases) -> Tile:
        tile = Tile(drawing, lambda: self.weights[label], box, kind="weights")
        name, in_full = self.study.classes[label], say("template", heading=self.study.name_of(label))
        tile.caption = lambda: in_full if tile.box().width > 3.3 else name
        tile.scale_of = lambda _: self.full_scale
        return tile

    @property
    def model(self) -> Array:
        """The parameters that give the scores. A step that is still being averaged is not among them."""
        return self.point + self.by_hand() * self.study.by_hand

    @property
    def weights(self) -> Array:
        weights = self.study.cost.model.by_class(self.model)[:, :-1] + self.study.first_step(self.counted())
        return np.asarray(np.where(np.abs(weights) < 1e-13 * min(self.run.alpha, 1), 0, weights))

    @property
    def full_scale(self) -> float:
        """It holds while they are wiped, so that they are seen to fade."""
        largest = float(np.abs(self.study.by_hand if self.by_hand() else self.weights).max())
        # A few learned weights stand far above the rest, and would leave those too dim to read.
        learned = min(self.counted() / 30 + self.clock(), 1) if self.study.cost.side else 0
        return largest * (1 - 0.35 * learned)

    def scores(self, example: Tile) -> Array:
        return np.asarray(self.study.cost.model.scores(self.model, read(example.values)[None])[0])


class Gauges(Figure):
    """Under each template, a bar of its chance for `example`, and one number. `label` is the right answer."""

    def __init__(self, templates: Templates, example: Tile, label: Callable[[], int]) -> None:
        super().__init__()
        self._templates, self._example, self._label = templates, example, label
        self.reading, self.written, self.grown = Value("score"), Value(1.0), Value(0.0)
        self.own_miss, self.other_misses = Value(0.0), Value(0.0)

    @np.errstate(over="ignore")
    def paint(self, pen: Pen) -> None:
        scores = self._templates.scores(self._example)
        chances = self._templates.study.chances(self._templates.model, read(self._example.values))
        for label, (tile, score, chance) in enumerate(zip(self._templates.tiles, scores, chances, strict=True)):
            box, target = tile.box(), float(label == self._label())
            bar = Box(box.left, box.right, box.bottom - 0.7, box.bottom - 0.54)
            at = box.at(0.5, 0)[0], box.bottom - 0.96
            missed = self.own_miss() if target else self.other_misses()
            reach = chance + missed * (target - chance)
            pen.plate(bar, "grid", self.grown())
            pen.rectangle(bar.at(0, 0), bar.at(chance * self.grown(), 1), "text")
            pen.rectangle(bar.at(chance, 0), bar.at(reach, 1), "gap", missed)
            if self.reading() == "chance":
                text = f"{chance:.2f}" if chance < 0.995 else f"{min(chance, 0.999):.3f}"
            else:
                text = score_text(score) if self.reading() == "score" else brief(np.exp(score), 2)
            pen.text(text, at, opacity=self.written() * (1 - 2 * missed), style="number")
            miss = "+" * (not target) + brief(chance - target, 2)
            pen.text(miss, at, "gap", opacity=2 * missed - 1, style="number")


def score_text(score: float) -> str:
    return f"{round(score, 1) + 0:.1f}".replace("-", "−") if abs(score) < 1000 else brief(score, 2)


class Wall(Figure):
    """Many examples, as large as fit in `box`. Set `strengths` to dim some, and `wrong` to mark some."""

    def __init__(self, drawing: Drawing, rows: Array, box: Box) -> None:
        super().__init__()
        self._drawing = drawing
        self.lit = Value(0.0)
        """The share of them that a sweep of light has reached."""
        self.strengths: Live[Array] = np.ones(len(rows))
        self.wrong: Live[np.ndarray] = np.zeros(len(rows), bool)
        self._rows = rows / drawing.reach
        across = np.arange(1, len(rows) + 1)
        down = np.ceil(len(rows) / across)
        pitches = np.minimum(box.width / across, box.height / down)
        best = int((pitches * np.where(across * down == len(rows), 1.06, 1)).argmax())  # A full last row is tidier.
        self._across, self._down, pitch = int(across[best]), int(down[best]), min(pitches[best], 2)
        aside, above = (box.width - self._across * pitch) / 2, (box.height - self._down * pitch) / 2
        self.box = box.inset(aside, aside, above, above)

    def place_of(self, index: int) -> Box:
        row, column = divmod(min(index, len(self._rows) - 1), self._across)
        return self.box.rows(*[1] * self._down, gap=0)[row].columns(*[1] * self._across, gap=0)[column]

    def paint(self, pen: Pen) -> None:
        light = np.clip(0.4 + 4 * (1.15 * self.lit() - np.linspace(0, 1, len(self._rows))), 0.4, 1)
        strengths, is_wrong = light * read(self.strengths), read(self.wrong)
        inks = (~is_wrong, palette("text")), (is_wrong, palette("trouble"))

        def pixels(width: int, height: int) -> np.ndarray:
            pitch = max(round(width / self._across), 2)
            side = pitch - max(round(0.1 * pitch), 1)
            tiles = np.zeros((self._down * self._across, pitch, pitch, 4), np.uint8)
            for chosen, colours in inks:
                pictures = self._drawing.pixels(self._rows[chosen], colours, side, side, strengths[chosen, None])
                tiles[np.flatnonzero(chosen), :side, :side] = pictures
            grid = tiles.reshape(self._down, self._across, pitch, pitch, 4).swapaxes(1, 2)
            return grid.reshape(self._down * pitch, self._across * pitch, 4)

        pen.picture(self.box, pixels)


def column_names(study: Study, tile: Tile, left: float) -> Figure:
    """Beside the bars of a tile, where those are far enough apart."""

    def paint(pen: Pen) -> None:
        box, columns = tile.box(), tile.drawing.columns
        for index in range(0 if tile.drawing.side or box.height / columns < 0.3 else columns):
            text, size = fitted(study.column_name(index), box.left - left - 0.2, "plain")
            pen.text(text, tile.drawing.cell(box, [index]).at(0, 0.5), "muted", size, (-1, 0), style="plain")

    return Figure(paint)


def outline(columns: Sequence[int], *tiles: Tile) -> Figure:
    def paint(pen: Pen) -> None:
        for tile in tiles:
            box = tile.drawing.cell(tile.box(), columns)
            pen.outline(box, "background", 12)  # So that it shows on a bright cell too.
            pen.outline(box, "text", 5)

    return Figure(paint)


def extremes(values: Array, tile: Tile) -> tuple[Figure, Figure]:
    """Outlines of the highest and of the lowest, unless those are on the wrong side of zero."""
    highest, lowest = outline([int(values.argmax())], tile), outline([int(values.argmin())], tile)
    return highest if values.max() > 0 else Figure(), lowest if values.min() <= 0 else Figure()


def legend(words: tuple[str, str], scale: Callable[[], str], at: tuple[float, float]) -> Figure:
    """For positive and negative weights, centred on `at`."""

    def paint(pen: Pen) -> None:
        x, y = at[0] - (sum(width_of(text, SMALL) + 0.75 for text in words) + 1.5) / 2, at[1]
        for text, colour in zip(words, palette("weights")[[-1, 0], None, None], strict=True):
            pen.picture(Box(x, x + 0.28, y - 0.14, y + 0.14), lambda w, h, c=colour: np.tile(c, (h, w, 1)))  # type: ignore[misc]
            pen.text(text, (x + 0.28, y), side=(1, 0))
            x += width_of(text, SMALL) + 0.75
        pen.text(scale(), (x - 0.14, y), "muted", side=(1, 0))

    return Figure(paint)
