"""The descent loop as code, and the log that it would print."""

import numpy as np
from manim import VGroup

from gdclips.narration import facts
from gdclips.narration.numbers import count, figure
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.arithmetic import Arithmetic
from gdclips.stage.layout import SMALLEST_TEXT, Box
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Label, width_of
from gdmath import Trajectory

_BODY = ("dj_dw, dj_db = gradient(w, b)", "w = w - alpha * dj_dw", "b = b - alpha * dj_db", "costs.append(cost(w, b))")


class Listing(View):
    """Each line is lit as it runs, with what it computes beside it. Of several weights, the first is shown."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._say, self._rows = say, box.rows(*[1] * 5, gap=0)
        code_size, size = (40, 46) if box.height > 3 else (32, 36)
        code, results = zip(*(row.columns(1, 1.15, gap=0.2) for row in self._rows), strict=True)
        lines = (f"for step in range({run.allowed}):", *(f"    {line}" for line in _BODY))
        self.code = VGroup(
            *(
                Label.within(cell, line, code_size, align="left", style="code")
                for cell, line in zip(code, lines, strict=True)
            )
        )
        self.counter = Label.within(results[0], "", code_size, "muted")
        self.slopes = Label.within(results[1], "", size, "slope", style="number")
        self.updates = Arithmetic(results[2], run, say, 0, size), Arithmetic(results[3], run, say, -1, size)
        self.cost = Label.within(results[4], "", size, "cost", style="number")
        self.results = VGroup(self.counter, self.slopes, *self.updates, self.cost)
        self.plate = Shape(fill="text", opacity=0.1).set_z_index(-1)
        self.add(self.plate, self.code, self.results)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        run, step = moment.run, moment.step
        line = 1 if moment.aim < 1 else 2 + min(int(3 * moment.travel), 2) if moment.travel else 1
        is_lit = moment.careful and moment.aim > 0 and moment.travel < 1
        self.plate.plate(self._rows[line].inset(left=-0.03, right=-0.03)).strength(0.1 * is_lit)
        line = line if moment.careful else 4
        self.counter.write(self._say("step_count", step=count(step + 1)) if moment.aim else "")
        self.slopes.write(",   ".join(figure(slope) for slope in run.gradients[step, [0, -1]]) if moment.aim else "")
        for number, update in enumerate(self.updates, 2):
            update.hides_slope = not moment.aim
            update.follow(Moment(run, step, aim=line >= number))
        if run.exit and step == run.steps and line == 4:
            self.cost.write(f"J = {self._say(run.exit.reason)}", "trouble")
        else:
            self.cost.write(f"J = {figure(run.costs[step + 1], facts.cost_digits(run))}" if line == 4 else "")


class Log(View):
    """A row for the start and for each tenth of the run, printed as the run gets there."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._steps = np.unique(np.linspace(0, run.steps, 11).round().astype(int))
        names = run.objective.names
        digits = facts.digits_for(run) + 1
        columns = [(say("step"), "muted", [count(step) for step in self._steps])]
        columns.append(("J", "cost", [figure(cost, facts.cost_digits(run)) for cost in run.costs[self._steps]]))
        if len(names) == 2:
            for name, slopes in zip(names, run.gradients[self._steps].T, strict=True):
                columns.append((f"∂J/∂{name}", "slope", [figure(slope) for slope in slopes]))
        for index in (*range(min(len(names) - 1, 3)), -1):
            values = [figure(value, digits) for value in run.points[self._steps, index]]
            columns.append((names[index], names[index][0], values))

        widths = [max(width_of(text, 29, "number") for text in (head, *cells)) + 0.4 for head, _, cells in columns]
        rows = [row.columns(*widths, gap=0.2) for row in box.inset(right=0.6).rows(1.3, *[1] * 11, gap=0)]
        heads = (
            Label.within(cell, head, 29, "muted", "right") for cell, (head, _, _) in zip(rows[0], columns, strict=True)
        )
        level = rows[0][0].bottom + 0.02
        self.head = VGroup(
            *heads, Shape("grid", 2).lines(through([(box.left, level), (box.right, level)])).set_z_index(-1)
        )
        self.columns = [
            VGroup(
                *(
                    Label.within(row[n], "", SMALLEST_TEXT + 3, ink, "right", "number")
                    for row in rows[1 : len(cells) + 1]
                )
            )
            for n, (_, ink, cells) in enumerate(columns)
        ]
        self._texts = [cells for _, _, cells in columns]
        self.costs, self.others = self.columns[1], VGroup(*self.columns[2:])
        self.add(self.head, *self.columns)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        for column, texts in zip(self.columns, self._texts, strict=True):
            for label, text, step in zip(column, texts, self._steps, strict=True):
                label.write(text if step <= moment.state else "")
