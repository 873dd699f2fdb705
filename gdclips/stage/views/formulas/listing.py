"""The descent loop as code, and a few rows of the log that it would print."""

import numpy as np
from manim import VGroup

from gdclips.narration import facts
from gdclips.narration.numbers import brief, count
from gdclips.narration.words import Phrases
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, Tween, ease, set_presence
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.text import Label, width_of
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.replay import Moment, View
from gdmath import Trajectory

_BODY = ("dj_dw, dj_db = gradient(w, b)", "w = w - alpha * dj_dw", "b = b - alpha * dj_db", "costs.append(cost(w, b))")


class Listing(Picture):
    """`light` moves a plate from line to line."""

    def __init__(self, box: Box, run: Trajectory) -> None:
        super().__init__()
        self._rows, self.lit = box.inset(top=0.3, bottom=0.5).rows(*[1] * 5, gap=0), 0.0
        lines = (f"for step in range({run.allowed}):", *(f"  {line}" for line in _BODY))
        size = min(43, (box.width - 0.21) / max(width_of(line, 1, "code") for line in lines))
        code = (
            Label.within(row.inset(0.2), line, size, align="left", style="code")
            for row, line in zip(self._rows, lines, strict=True)
        )
        self._plate = Shape(fill="text", opacity=0).set_z_index(-1)
        self.add(self._plate, *code)

    def light(self, line: int) -> Motion:
        return self.to(0.4, lit=line)

    def redraw(self) -> None:
        drop = self.lit * self._rows[0].height
        self._plate.plate(self._rows[0].inset(top=drop, bottom=-drop)).strength(0.14 * min(self.lit, 1))


class Log(View):
    """A row for each of `steps`, printed as the run gets there. Of several weights, the first is shown."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases, steps: np.ndarray) -> None:
        super().__init__()
        self._run, self._steps = run, steps
        digits = facts.digits_for(run) - 1
        heads = say("step"), "J", run.objective.names[0], run.objective.names[-1]
        columns = [
            [count(step) for step in steps],
            [brief(cost, facts.cost_digits(run) - 1) for cost in run.costs[steps]],
            [brief(w, digits) for w in run.points[steps, 0]],
            [brief(b, digits) for b in run.points[steps, -1]],
        ]
        widths = [max(3, *map(len, texts)) + 1 for texts in columns]
        top, *rows = (row.columns(*widths, gap=0.15) for row in box.inset(right=0.1).rows(*[1] * 7, gap=0))
        titles = (Label.within(cell, head, 46, "muted", "right") for cell, head in zip(top, heads, strict=True))
        lines = zip(*columns, strict=True)
        self._rows = [_printed(texts, cells) for texts, cells in zip(lines, rows, strict=False)]
        self.costs = [row[1] for row in self._rows]
        self.last_parameters = [cell for row in self._rows[-2:] for cell in row[2:]]
        self._rest = VGroup(*titles, Shape("muted", 2).lines([top[0].at(0, 0), top[-1].at(1, 0)]))
        self.add(self._rest, *self._rows)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        for row, step in zip(self._rows, self._steps, strict=True):
            set_presence(row, step <= moment.state)

    def leave_only_the_costs(self) -> Motion:
        def fade(t: float) -> None:
            for part in self._rest, *(cell for row in self._rows for cell in row if cell not in self.costs):
                set_presence(part, 1 - t)

        return Tween(fade, run_time=0.5)

    def fly_to(self, chart: Plot, run_time: float = 2.2) -> Motion:
        """Each cost goes to its own place there, and fades as it lands."""
        homes = np.array([cost.get_center() for cost in self.costs])
        places = chart.place(self._steps, self._run.costs[self._steps]).clip(-9, 9)

        def fly(t: float) -> None:
            for number, (cost, home, place) in enumerate(zip(self.costs, homes, places, strict=True)):
                share = ease(1.6 * t - 0.6 * number / len(homes))
                has_a_place = bool(inside(place, chart.area))
                cost.move_to(home + has_a_place * share * (np.append(place, 0) - home))
                set_presence(cost, 1 - ease(5 * share - 4 if has_a_place else 6 * t))
                vars(cost)["is_in_flight"] = True

        return Tween(fly, run_time=run_time, eased=False)


def _printed(texts: tuple[str, ...], cells: list[Box]) -> VGroup:
    """One row of the log."""
    row = VGroup()
    for text, cell, ink in zip(texts, cells, ("text", "cost", "w", "b"), strict=True):
        label = Label.within(cell, text, 46, ink, "right", "number")
        label.read_with = id(row)
        row.add(label)
    return row
