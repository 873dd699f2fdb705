"""A small table of finished numbers."""

from collections.abc import Sequence

from manim import VGroup

from gdclips.stage.layout import Box
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label

_ROW = 0.7


class Table(VGroup):
    """The first column names the rows. The others are right-aligned, each in its own ink."""

    def __init__(self, box: Box, headings: Sequence[str], rows: Sequence[Sequence[str]], inks: Sequence[str]) -> None:
        super().__init__()
        spare = max(0, box.height - _ROW * (len(rows) + 1)) / 2
        lines = box.inset(top=spare, bottom=spare).rows(*[1] * (len(rows) + 1), gap=0)
        names, *columns = zip(*(line.columns(0.45, *[1] * len(headings), gap=0.15) for line in lines), strict=True)
        self.names = VGroup(
            *(Label.within(cell, row[0], 38, align="left") for cell, row in zip(names[1:], rows, strict=True))
        )
        self.columns = []
        for index, (cells, heading, ink) in enumerate(zip(columns, headings, inks, strict=True), 1):
            numbers = (
                Label.within(c, row[index], 40, ink, "right", "number") for c, row in zip(cells[1:], rows, strict=True)
            )
            self.columns.append(VGroup(Label.within(cells[0], heading, 30, ink, "right"), *numbers))
        self.add(Shape("grid", 2).lines([lines[0].at(0, 0), lines[0].at(1, 0)]), self.names, *self.columns)
