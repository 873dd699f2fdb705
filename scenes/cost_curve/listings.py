"""The update as a formula and as code, and the rows that the code prints."""

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, SMALL, Box, Figure, Follower, Pen, Value, rule_for, size_to_fit, width_of

from .study import Study

_LOOP = (
    (0, "for step in range(steps):"),
    (1, "dj_dw, dj_db = slopes(w, b)"),
    (1, "w = w - alpha * dj_dw"),
    (1, "b = b - alpha * dj_db"),
    (1, "costs.append(cost(w, b))"),
)
MEASURING, STEPPING, RECORDING = (1.0, 1.0), (2.0, 3.0), (4.0, 4.0)
"""The first and last line of each part of the loop."""


def update_rule(band: Box) -> Figure:
    """The two updates stand close, so that neither looks like the title of a picture below."""
    margin = max(band.width - 9.4, 0) / 2

    def paint(pen: Pen) -> None:
        for name, box in zip("wb", band.inset(margin, margin).columns(1, 1), strict=True):
            pen.math(rule_for(name), box.at(0.5, 0.5), BODY, room=box.width - 0.1)

    return Figure(paint)


def _plate(pen: Pen, box: Box, strength: float = 1) -> None:
    """Faint enough for coloured text to be read on it."""
    pen.plate(box, "grid", 0.3 * strength, "floor")
    pen.outline(box, "text", 2.5, strength, "floor")


class Loop(Figure):
    """A plate lies behind the lines that are `lit`."""

    def __init__(self, box: Box) -> None:
        super().__init__()
        self._box, self.lit, self.glow = box, Value(RECORDING), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, pitch, indent = self._box, 0.8, 0.4
        size = size_to_fit((line for _, line in _LOOP), BODY, box.width - indent - 0.3, "code")
        top, (first, last) = box.at(0, 0.5)[1] + 2 * pitch, self.lit()
        upper, lower = top - (first - 0.45) * pitch, top - (last + 0.45) * pitch
        _plate(pen, Box(box.left, box.right, lower, upper), self.glow())
        for index, (depth, line) in enumerate(_LOOP):
            pen.text(line, (box.left + depth * indent, top - index * pitch), "text", size, (1, 0), style="code")


class BuggyUpdate(Figure):
    """Both updates, with a plus for the minus. As `mended` goes to 1, its upright stroke turns to lie flat."""

    def __init__(self, band: Box) -> None:
        super().__init__()
        self._band, self.ringed, self.mended = band, Value(0.0), Value(0.0)

    def paint(self, pen: Pen) -> None:
        for name, box in zip("wb", self._band.columns(1, 1), strict=True):
            before, after = f"{name} = {name}", f"alpha * dj_d{name}"
            size = size_to_fit([before + after], LARGE, box.width - 1.3, "code")
            x, y = box.at(0.5, 0.5)
            x += (width_of(before, size, "code") - width_of(after, size, "code")) / 2
            pen.text(before, (x - 0.31, y), "text", size, (-1, 0), style="code")
            pen.text(after, (x + 0.31, y), "text", size, (1, 0), style="code")
            y, arm, upright = y - 0.02, 0.11, 0.11 * (1 - self.mended())
            pen.segments([[(x - arm, y), (x + arm, y)], [(x, y - upright), (x, y + upright)]], "text", 3.5)
            pen.ring((x, y), "trouble", 0.28, 5, self.ringed() * (1 - self.mended()))
            pen.ring((x, y), "text", 0.28, 3, self.mended())


class Rows(Follower):
    """Each is printed when the run gets there. A plate lies behind the columns that are `lit`."""

    def __init__(self, box: Box, study: Study, run: Follower, say: Phrases) -> None:
        super().__init__(run)
        self._box, self._study = box.inset(top=0.1 * box.height, bottom=0.15 * box.height), study
        self._heads = say("step"), "J", study.cost.names[0], "b"
        self.lit, self.glow = Value((2.0, 3.0)), Value(0.0)

    def paint(self, pen: Pen) -> None:
        box, study = self._box, self._study
        widths = [
            max(width_of(text, SMALL) for text in column) for column in zip(self._heads, *study.rows, strict=True)
        ]
        size = min(SMALL, int(SMALL * (box.width - 0.6) / sum(widths)))
        columns = box.columns(*(width + 0.15 for width in widths), gap=0)
        pitch = box.height / 7
        under_the_heads = box.top - pitch
        pen.line([(box.left, under_the_heads), (box.right, under_the_heads)], "muted", 2, layer="ground")
        first, last = self.lit()
        left, right = columns[int(first)].left, columns[int(last)].right
        _plate(pen, Box(left, right, box.bottom, box.top), self.glow())
        lines: list[tuple[str, ...]] = [self._heads]
        for row, step in zip(study.rows, study.shown_steps, strict=True):
            if step <= self.steps_done:
                if step == study.shown_steps[-2] and study.shown_steps != study.printed_steps:
                    lines.append(("…",) * 4)
                lines.append(row)
        for index, row in enumerate(lines):
            for text, column, ink in zip(row, columns, ("muted", "cost", "w", "b"), strict=True):
                pen.text(text, (column.right + 0.06, box.top - (index + 0.5) * pitch), ink, size, (-1, 0))
