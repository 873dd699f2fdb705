"""The values of several features on one number line, as they are standardised."""

from gdclips.inputs.text import shortened
from gdclips.narration.numbers import brief
from gdclips.stage.layout import Box
from gdclips.stage.motion import Picture
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label
from gdmath import Dataset

_MOST_FEATURES = 5


class Ranges(Picture):
    """A row of dots for each of the first few. `centred` and `squeezed` run from 0 to 1."""

    def __init__(self, box: Box, data: Dataset) -> None:
        super().__init__()
        self._x, self._rows = data.x[:, :_MOST_FEATURES], data.sample(100)
        self._boxes = box.rows(*[1] * max(3, self._x.shape[1]), gap=0.1)[: self._x.shape[1]]
        self.centred = self.squeezed = 0.0
        self._dots, self._lines, self.spans = Shape(fill="text", opacity=0.8), Shape("muted", 2), list[Label]()
        for row, name in zip(self._boxes, data.x_names, strict=False):
            left, right = row.inset(bottom=row.height / 2).columns(1, 1.2, gap=0.1)
            self.spans.append(Label.within(right, "", 38, "muted", "right"))
            self.add(Label.within(left, shortened(name, 30), 40, align="left", style="plain"))
        self.add(
            self._lines.lines([[row.at(0, 0.25), row.at(1, 0.25)] for row in self._boxes]), self._dots, *self.spans
        )
        self.redraw()

    def redraw(self) -> None:
        x = (self._x - self.centred * self._x.mean(axis=0)) / self._x.std(axis=0) ** self.squeezed
        low, high = min(x.min(), 0), max(x.max(), 0)
        shares = 0.02 + 0.96 * (x[self._rows] - low) / (high - low)
        self._dots.discs(
            [row.at(share, 0.25) for row, column in zip(self._boxes, shares.T, strict=True) for share in column], 0.06
        )
        for label, column in zip(self.spans, x.T, strict=True):
            label.write(f"{brief(column.min())} … {brief(column.max())}")
