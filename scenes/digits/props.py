"""Pictures of examples and of weights, and what is written round them."""

from collections.abc import Sequence

import numpy as np

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage import BODY, PIXEL, SMALL, Box, Figure, Follower, Live, Pen, Style, Value, read, width_of
from gdmath.objective import Array

from .drawing import Drawing, between, palette
from .study import Study


def fitted(text: str, room: float, style: Style, sizes: Sequence[int] = (SMALL, 30)) -> tuple[str, int]:
    """At the first size that fits, or else cut short."""
    cuts = (shortened(text, length) for length in range(min(len(text), 100), 0, -1))
    choices = ((cut, size) for cut in cuts for size in sizes if width_of(cut, size, style) <= room)
    return next(choices, ("", SMALL))


class Tile(Figure):
    """One example, or with `kind` "weights", one template. Full colour, or a full bar, stands for `full`."""

    def __init__(
        self, drawing: Drawing, values: Live[Array], box: Box, caption: Live[str] = "", kind: str = "text"
    ) -> None:
        super().__init__()
        self.drawing, self.values, self.caption, self.kind = drawing, values, caption, kind
        self.box, self.captioned, self.numbered = Value(box, between), Value(1.0), Value(0.0)
        self.full: Live[float] = drawing.reach

    def paint(self, pen: Pen) -> None:
        values, box = read(self.values), self.box()
        shares, colours = values[None] / (read(self.full) or 1), palette(self.kind)
        strength = 1 - 0.68 * self.numbered()
        pen.picture(box, lambda width, height: self.drawing.pixels(shares, colours, width, height, strength)[0])
        if not self.drawing.side:
            pen.line([box.at(0.5, 0), box.at(0.5, 1)], "muted", 1.5, layer="ground")
        if self.numbered():
            for index, value in enumerate(values):
                at = self.drawing.cell(box, [index]).at(0.5, 0.5)
                pen.text(f"{round(value, 1):g}", at, "text" if value else "muted", opacity=self.numbered())
        if self.captioned():
            text, size = fitted(read(self.caption), box.width + 0.1, "plain", (BODY, SMALL, 30))
            pen.text(text, (box.at(0.5, 0)[0], box.bottom - 0.25), "text", size, (0, 0), self.captioned(), "plain")


class Templates(Follower):
    """The weights: those set `by_hand`, then the first step as examples are `counted` into it, and then the run's."""

    def __init__(self, study: Study, drawing: Drawing, boxes: Sequence[Box], say: Phrases) -> None:
        super().__init__(study.run)
        self.study, self.by_hand, self.counted = study, Value(0.0), Value(0.0)
        self.nudge = Value(0.0)
        """What is added to one weight of the class that is followed."""
        self.tiles = [self._tile(drawing, label, box, say) for label, box in enumerate(boxes)]

    def _tile(self, drawing: Drawing, label: int, box: Box, say: Phrases) -> Tile:
        tile = Tile(drawing, lambda: self.weights[label], box, kind="weights")
        name, in_full = self.study.classes[label], say("template", heading=self.study.name_of(label))
        tile.caption = lambda: in_full if tile.box().width > (3.3 if drawing.side else 4.4) else name
        tile.full = lambda: self.full_scale
        return tile

    @property
    def model(self) -> Array:
        """The parameters that give the scores. A step that is still being averaged is not among them."""
        study = self.study
        rows = study.cost.model.by_class(self.point + self.by_hand() * study.by_hand)
        rows[study.label, study.nudged[0]] += self.nudge()
        return rows.ravel()

    @property
    def weights(self) -> Array:
        weights = self.study.cost.model.by_class(self.model)[:, :-1] + self.study.first_step(self.counted())
        return np.asarray(np.where(np.abs(weights) < 1e-13 * min(self.run.alpha, 1), 0, weights))

    @property
    def full_scale(self) -> float:
        """It holds while they are wiped or nudged, so that they are seen to change."""
        if self.by_hand() or self.nudge():
            return float(np.abs(self.study.cost.model.by_class(self.study.by_hand)[:, :-1]).max())
        # A few learned weights stand far above the rest, and would leave those too dim to read.
        learned = min(self.counted() / 30 + self.clock(), 1) if self.study.cost.side else 0
        return float(np.abs(self.weights).max()) * (1 - 0.35 * learned)

    def scores(self, x: Array) -> Array:
        return np.asarray(self.study.cost.model.scores(self.model, x[None])[0])


def fixed(number: float, decimals: int = 1) -> str:
    return f"{round(number, decimals) + 0:.{decimals}f}".replace("-", "−") if abs(number) < 1000 else brief(number, 2)


class Wall(Figure):
    """Many examples, as large as fit in `box`. Set `strengths` to dim some, and `wrong` to mark some."""

    def __init__(self, drawing: Drawing, rows: Array, box: Box) -> None:
        super().__init__()
        self._drawing = drawing
        self.strengths: Live[Array] = np.ones(len(rows))
        self.wrong: Live[np.ndarray] = np.zeros(len(rows), bool)
        self.rows: Live[Array] = rows
        across = np.arange(1, len(rows) + 1)
        down = np.ceil(len(rows) / across)
        pitches = np.minimum(box.width / across, box.height / down)
        best = int((pitches * np.where(across * down == len(rows), 1.1, 1)).argmax())  # A full last row is tidier.
        self._across, self._down, pitch = int(across[best]), int(down[best]), min(pitches[best], 2)
        aside, above = (box.width - self._across * pitch) / 2, (box.height - self._down * pitch) / 2
        self.box = box.inset(aside, aside, above, above)

    def place_of(self, index: int) -> Box:
        row, column = divmod(min(index, len(read(self.rows)) - 1), self._across)
        return self.box.rows(*[1] * self._down, gap=0)[row].columns(*[1] * self._across, gap=0)[column]

    def paint(self, pen: Pen) -> None:
        rows, strengths, is_wrong = read(self.rows) / self._drawing.reach, read(self.strengths), read(self.wrong)
        inks = (~is_wrong, palette("text")), (is_wrong, palette("trouble"))

        def pixels(width: int, height: int) -> np.ndarray:
            pitch = max(round(width / self._across), 2)
            side = pitch - max(round(0.1 * pitch), 1)
            tiles = np.zeros((self._down * self._across, pitch, pitch, 4), np.uint8)
            for chosen, colours in inks:
                pictures = self._drawing.pixels(rows[chosen], colours, side, side, strengths[chosen, None])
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


def outline(columns: Live[Sequence[int]], *tiles: Tile, ink: str = "text") -> Figure:
    def paint(pen: Pen) -> None:
        for tile in tiles:
            box = tile.drawing.cell(tile.box(), read(columns))
            pen.outline(box, "background", 14)  # So that it shows on a bright cell too.
            pen.outline(box, ink, 7)

    return Figure(paint)


def plated(text: str, at: tuple[float, float], size: int = BODY, ink: str = "text", style: Style = "words") -> Figure:
    """Words that lie on a picture."""

    def paint(pen: Pen) -> None:
        margin = -0.4 * size * PIXEL
        if text:
            box = pen.text(text, at, ink, size, style=style).box.inset(*[margin] * 4)
            pen.plate(box, "background", 1, "ball")

    return Figure(paint)


def ink_dots(drawing: Drawing, x: Array, box: Live[Box], slid: Live[float] = 0) -> Figure:
    """A picture laid over a template: each dot's area is a pixel's ink. It may have `slid` so many pixels left."""
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def paint(pen: Pen) -> None:
        pitch = read(box).width / drawing.side
        centres = drawing.cells(read(box))[x > 0].reshape(-1, 1, 2, 2).mean(axis=3) - (read(slid) * pitch, 0)
        radii = 0.3 * pitch * np.sqrt(x[x > 0, None, None])
        pen.fill(centres + (radii + 0.05 * pitch) * circle, "background")
        pen.fill(centres + radii * circle, "text", layer="ball")

    return Figure(paint if drawing.side else None)


def colour_scale(templates: Templates, box: Box, say: Phrases) -> Figure:
    """For as long as the scale is changing."""

    def paint(pen: Pen) -> None:
        size, colours = brief(templates.full_scale, 2), palette("weights")
        if not templates.study.cost.side:
            pen.text(say("full_bar", size=size), box.at(-0.3, 0.5), "muted", side=(1, 0))
            return
        pen.picture(box, lambda width, height: np.tile(colours[np.arange(width) * 255 // width], (height, 1, 1)))
        for across, sign in enumerate("−+"):
            pen.text(sign + size, (box.at(across, 0)[0], box.bottom - 0.24), "muted")

    return Figure(paint)
