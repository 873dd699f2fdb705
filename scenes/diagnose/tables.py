"""Small tables of what the log says, beside what the rule says."""

from collections.abc import Sequence

import numpy as np

from gdclips.narration.numbers import brief, count
from gdclips.narration.words import Phrases
from gdclips.stage import (
    BODY,
    BRISK,
    Box,
    Figure,
    Keys,
    Pen,
    Value,
    ease,
    in_turn,
    width_of,
)
from gdmath.diagnosis.recording import Series

from .recorded import INK
from .study import ROWS_SHOWN, Step, Study

_GAP = 0.34


class Table(Figure):
    """Its first row is the header. `columns` and `rows` are how many of each have appeared."""

    def __init__(self, box: Box, cells: Sequence[Sequence[str]], inks: Sequence[str], heading: str = "") -> None:
        super().__init__()
        self._box, self._cells, self._inks, self._heading = box, cells, inks, heading
        self.columns, self.rows = Value(float(len(inks))), Value(float(len(cells)))
        self._lit, self._glow = Value((0.0, 0.0, 0.0, 0.0)), Value(0.0)
        self.length = len(cells) - 1

    def light(self, rows: tuple[int, int], columns: tuple[int, int]) -> Keys:
        """From the first to the last of each. The header is row 0."""
        return in_turn(self.unlight(0.1), self._lit.jump((*rows, *columns)), self._glow.to(1, BRISK))

    def unlight(self, seconds: float = BRISK) -> Keys:
        return self._glow.to(0, seconds)

    def paint(self, pen: Pen) -> None:
        box, lines = self._box, len(self._cells) + bool(self._heading)
        widths = [max(width_of(text, BODY, "number") for text in column) for column in zip(*self._cells, strict=True)]
        scale = min((box.width - _GAP * len(widths)) / sum(widths), box.height / lines / 0.55, 1)
        size, pitch = int(scale * BODY), min(box.height / lines, 0.78)
        gap = (box.width - scale * sum(widths)) / len(widths)
        rights = [box.left + scale * sum(widths[: n + 1]) + gap * (n + 0.5) for n in range(len(widths))]
        top = box.at(0, 0.5)[1] + pitch * (lines - 1) / 2
        pen.text(self._heading, (box.at(0.5, 0)[0], top), "muted", size)
        top -= pitch * bool(self._heading)
        pen.line([(box.left, top - pitch / 2), (box.right, top - pitch / 2)], "muted", 2, 0.6, "ground")
        for row, cells in enumerate(self._cells):
            for column, (text, ink) in enumerate(zip(cells, self._inks, strict=True)):
                strength = ease(self.rows() - row) * ease(self.columns() - column)
                pen.text(text, (rights[column] + 0.14, top - row * pitch), ink, size, (-1, 0), strength, "number")
        first, last, left, right = map(int, self._lit())
        lit = Box(
            rights[left] - scale * widths[left] - 0.14,
            rights[right] + 0.14,
            top - (last + 0.46) * pitch,
            top - (first - 0.46) * pitch,
        )
        pen.outline(lit, "text", 3, self._glow())


def _knobs(step: Step) -> list[tuple[int, str]]:
    """Of many, the first weight and b."""
    count = len(step.here)
    return [(0, "w₁" if count > 2 else "w"), (-1, "b")][:count]


def signed(value: float) -> str:
    return "+" * bool(value > 0) + brief(value)


def log_table(box: Box, study: Study, step: Step, say: Phrases) -> Table:
    points, knobs = study.steps.points[:ROWS_SHOWN], _knobs(step)
    rows = [[say("step"), say("cost_word"), *(name for _, name in knobs)]]
    for number, loss, point in zip(
        points.steps, study.finding.curve.losses.at(points.steps), points.values, strict=True
    ):
        rows.append([count(number), brief(loss) if np.isfinite(loss) else "–", *(brief(point[i]) for i, _ in knobs)])
    return Table(box, rows, ["muted", "cost", "w", "b"][: len(rows[0])], say("the_log"))


def moves_table(box: Box, step: Step, say: Phrases) -> Table:
    rows = [[say("moves"), say("the_rule"), say("the_run")]]
    rows += [[name, signed(step.ours[index]), signed(step.theirs()[index])] for index, name in _knobs(step)]
    return Table(box, rows, ["text", "text", INK])


def slopes_table(box: Box, step: Step, knob: str, say: Phrases) -> Table:
    """The last slope of a sequential update, before the first turn and after it."""
    before, after = step.cost.gradient(np.array([step.here, step.corner]))[:, step.turns[1]]
    rows = [["", say("slope_for", knob=knob)], [say("at_the_start"), brief(before)], [say("afterwards"), brief(after)]]
    return Table(box, rows, ["text", "slope"])


def copy_table(box: Box, study: Study, step: Step, say: Phrases) -> Table:
    """The knob that the mistake touches, as logged and as reproduced."""
    run, points = study.reproduction, study.steps.points[step.row :]
    index, name = _knobs(step)[-1 if step.update.name in ("w_first", "one_by_one", "flipped_b") else 0]
    ours, shown = Series(points.steps[0] + np.arange(run.steps + 1), run.points[:, index]), points[1:ROWS_SHOWN]
    rows = [[say("step"), say("the_log_has"), say("our_copy")]]
    for number, logged, copied in zip(shown.steps, shown.values[:, index], ours.at(shown.steps), strict=True):
        rows += [[count(number), brief(logged), brief(copied)]] * bool(np.isfinite(copied))
    return Table(box, rows, ["muted", INK, "text"], say("value_of", knob=name))
