"""Small tables of what the log says, beside what the rule says."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdclips.narration.numbers import brief, count
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    LARGE,
    Box,
    Figure,
    Keys,
    Live,
    Pen,
    Value,
    ease,
    in_turn,
    read,
    width_of,
)
from gdmath.diagnosis.recording import Series
from gdmath.studies.choices import rounded

from .recorded import COPY_INK, INK
from .study import ROWS_SHOWN, Step, Study

_GAP = 0.2

Cells = Sequence[Sequence[str]]


def paint_plate(pen: Pen, box: Box) -> None:
    """Behind words that stand on a map."""
    pen.plate(box.inset(-0.1, -0.1, -0.1, -0.1), "background", 0.88, "ball")


class Table(Figure):
    """`rows` is how many have appeared, with the header. Unless it is 0, `filled` does for the last column."""

    def __init__(
        self,
        box: Box,
        cells: Live[Cells],
        inks: Sequence[str],
        heading: str = "",
        has_a_plate: bool = False,
        also: Cells = (),
        is_headed: bool = False,
    ) -> None:
        """Columns are wide enough for the first cells, and `also` for these. If `is_headed`, the first fills too."""
        super().__init__()
        self._box, self._cells, self._inks, self._heading, self._has_a_plate = box, cells, inks, heading, has_a_plate
        cells = read(cells)
        self._early = (len(inks) - 1, *[0] * is_headed)
        self._widest = [*cells, *also]
        self.rows, self.filled = Value(float(len(cells))), Value(0.0)
        self._lit, self._glow = Value((0.0, 0.0, 0.0, 0.0)), Value(0.0)
        self.length = len(cells) - 1

    def light(self, rows: tuple[int, int], columns: tuple[int, int]) -> Keys:
        """From the first to the last of each. The header is row 0."""
        return in_turn(self.unlight(0.1), self._lit.jump((*rows, *columns)), self._glow.to(1, BRISK))

    def unlight(self, seconds: float = BRISK) -> Keys:
        return self._glow.to(0, seconds)

    def paint(self, pen: Pen) -> None:
        box, rows = self._box, read(self._cells)
        widths = [max(width_of(text, BODY, "number") for text in column) for column in zip(*self._widest, strict=True)]
        lines = len(rows) + bool(self._heading)
        scale = min((box.width - _GAP * len(widths)) / sum(widths), box.height / lines / 0.55, 1)
        size, pitch = int(scale * BODY), min(box.height / lines, 0.78)
        gap = (box.width - scale * sum(widths)) / len(widths)
        rights = [box.left + scale * sum(widths[: n + 1]) + gap * (n + 0.5) for n in range(len(widths))]
        top = box.at(0, 0.5)[1] + pitch * (lines - 1) / 2
        if self._has_a_plate:
            paint_plate(
                pen, replace(box, bottom=max(top - (max(self.rows(), self.filled()) - 0.5) * pitch, box.bottom))
            )
        pen.text(self._heading, (box.at(0.5, 0)[0], top), "muted", size)
        top -= pitch * bool(self._heading)
        pen.line([(box.left, top - pitch / 2), (box.right, top - pitch / 2)], "muted", 2, 0.6, "text")
        for row, cells in enumerate(rows):
            for column, (text, ink) in enumerate(zip(cells, self._inks, strict=True)):
                strength = ease(((column in self._early and self.filled()) or self.rows()) - row)
                pen.text(text, (rights[column] + 0.14, top - row * pitch), ink, size, (-1, 0), strength, "number")
        first, last, left, right = map(int, self._lit())
        lit = Box(
            rights[left] - scale * widths[left] - 0.14,
            rights[right] + 0.14,
            top - (last + 0.46) * pitch,
            top - (first - 0.46) * pitch,
        )
        pen.outline(lit, "text", 3, self._glow(), "text")


def _knobs(step: Step) -> list[tuple[int, str]]:
    """Of many, the first weight and b."""
    count = len(step.here)
    return [(0, "w₁" if count > 2 else "w"), (-1, "b")][:count]


def signed(value: float, digits: int = 3) -> str:
    return "+" * bool(value > 0) + brief(value, digits)


def log_table(box: Box, study: Study, step: Step, say: Phrases) -> Table:
    points, knobs = study.steps.points[:ROWS_SHOWN], _knobs(step)
    rows = [[say("step"), say("cost_word"), *(name for _, name in knobs)]]
    for number, loss, point in zip(
        points.steps, study.finding.curve.losses.at(points.steps), points.values, strict=True
    ):
        rows.append([count(number), brief(loss) if np.isfinite(loss) else "–", *(brief(point[i]) for i, _ in knobs)])
    return Table(box, rows, ["muted", "cost", "w", "b"][: len(rows[0])], say("the_log"))


def rate_readout(box: Box, step: Step, share: Value[float]) -> Figure:
    box = box.inset(0.4, 0.4, 0.55, 0.55)

    def paint(pen: Pen) -> None:
        paint_plate(pen, box)
        pen.text(step.rate_at(share()), box.at(0.5, 0.5), "alpha", LARGE)

    return Figure(paint)


def nudge_table(box: Box, step: Step, say: Phrases) -> Table:
    rows = [["", say("change"), "÷", say("nudge"), "≈", say("slope")]]
    measured = zip("wb", step.changes, step.nudges.diagonal(), step.cost.gradient(step.here), strict=True)
    rows += [
        [knob, signed(change, step.digits), "÷", _factor(nudge), "≈", brief(slope, step.digits)]
        for knob, change, nudge, slope in measured
    ]
    return Table(box, rows, ["text", "cost", "text", "text", "text", "slope"], has_a_plate=True)


def _factor(value: float) -> str:
    return brief(value) if value >= 0 else f"({brief(value)})"


def rule_table(box: Box, step: Step, share: Value[float], say: Phrases) -> Table:
    """The rule, over its numbers for each knob. Its α is that `share` of the run's."""
    slopes = step.cost.gradient(step.here)

    def cells(share: float) -> Cells:
        alpha = step.alpha if share == 1 else rounded(share * step.alpha, 2)
        rows = [["", say("moves"), "=", "−α", "×", say("slope")]]
        for index, name in _knobs(step):
            slope = rounded(slopes[index], step.digits)
            move = signed(-alpha * slopes[index], step.digits) if share in (1, step.trial) else signed(-alpha * slope)
            rows.append([name, move, "=", brief(-alpha), "×", _factor(slope)])
        return rows

    inks, smaller = ["text", "text", "text", "alpha", "text", "slope"], [*cells(0.17), *cells(0.53)]
    return Table(box, lambda: cells(share()), inks, has_a_plate=True, also=smaller, is_headed=True)


def moves_table(box: Box, step: Step, say: Phrases) -> Table:
    rows = [[say("moves"), say("the_rule"), say("the_run")]]
    rows += [
        [name, *(signed(each[index], step.digits) for each in (step.ours, step.theirs()))]
        for index, name in _knobs(step)
    ]
    return Table(box, rows, ["text", "text", INK], has_a_plate=True)


def slopes_table(box: Box, step: Step, knob: str, say: Phrases) -> Table:
    """The last slope of a sequential update, before the first turn and after it."""
    before, after = step.cost.gradient(np.array([step.here, step.corner]))[:, step.turns[1]]
    rows = [["", say("slope_for", knob=knob)], [say("at_the_start"), brief(before)], [say("afterwards"), brief(after)]]
    return Table(box, rows, ["text", "slope"], has_a_plate=True)


def copy_table(box: Box, study: Study, step: Step, say: Phrases) -> Table:
    """The knob that the mistake touches, as logged and as reproduced."""
    run, points = study.reproduction, study.steps.points[step.row :]
    index, name = _knobs(step)[-1 if step.update.name in ("w_first", "one_by_one", "flipped_b") else 0]
    ours, shown = Series(points.steps[0] + np.arange(run.steps + 1), run.points[:, index]), points[1:ROWS_SHOWN]
    rows = [[say("step"), say("the_log_has"), say("our_copy")]]
    for number, logged, copied in zip(shown.steps, shown.values[:, index], ours.at(shown.steps), strict=True):
        rows += [[count(number), brief(logged), brief(copied)]] * bool(np.isfinite(copied))
    return Table(box, rows, ["muted", INK, COPY_INK], say("value_of", knob=name))
