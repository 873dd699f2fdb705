"""The update rule, with the current step's numbers in it."""

import numpy as np
from manim import VGroup

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief, count, figure
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.arithmetic import Arithmetic, Terms
from gdclips.stage.layout import Box
from gdclips.stage.motion import ease
from gdclips.stage.replay import Moment, View
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Label, Math
from gdmath import Trajectory


class UpdateRule(View):
    """The rule for one parameter, with each number under its symbol and the step α × slope picked out."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        symbols, numbers, note = box.rows(1.2, 0.7, 0.7, gap=0)
        self.numbers = Arithmetic(numbers, run, say)
        centres, widths = self.numbers.centres, self.numbers.widths
        sources = "[w: w]", "<-", "[w: w]", "-", "[alpha: alpha]", "times", "[slope: (d J)/(d w)]"
        level = symbols.at(0, 0.55)[1]
        self.terms = Terms(*(Math(source, (x, level), 52) for source, x in zip(sources, centres, strict=True)))
        self.symbols = VGroup(*self.terms)

        low, high = numbers.bottom + 0.06, numbers.top - 0.06
        self._result = Box(centres[0] - widths[0] / 2, centres[0] + widths[0] / 2, low, high)
        self._product = product = Box(centres[4] - widths[4] / 2, centres[6] + widths[6] / 2, low, high)
        lip = Box(product.left + 0.05, product.right - 0.05, note.top - 0.1, note.top)
        self.bracket = Shape("alpha", 2.2).lines(through([lip.at(0, 1), lip.at(0, 0), lip.at(1, 0), lip.at(1, 1)]))
        self.product = Label("", (lip.at(0.5, 0)[0], note.top - 0.4), 38, "alpha", style="number")
        self.plate = Shape(fill="text").set_z_index(-1)
        self.working = VGroup(self.plate, self.numbers, self.bracket, self.product)
        self.add(self.symbols, self.working)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        self.numbers.follow(moment)
        product = moment.run.alpha * float(moment.run.gradients[moment.step, 0])
        self.product.write(brief(product) if moment.aim > 0 and np.isfinite(product) else "")
        self.bracket.strength(min(1, 3 * moment.aim))
        phase = moment.aim if moment.aim < 1 else moment.travel
        self.plate.plate(self._product if moment.aim < 1 else self._result)
        self.plate.strength(0.12 * ease(6 * min(phase, 1 - phase)) if moment.careful else 0)


class Tally(View):
    """The step counter and the cost. A wide box also has room for the cost before the step."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self._say, self._is_wide = say, box.width > 5.6
        first, second = box.rows(1, 1, gap=0.08) if box.height > 0.9 else box.columns(1, 1.9, gap=0.15)
        self.counter = Label.within(first, "", 34, "muted", "left")
        self.cost = Label.within(second, "", 38, "cost", "left", "number")
        self.add(self.counter, self.cost)
        self.follow(Moment(run))

    def follow(self, moment: Moment) -> None:
        run, step, digits = moment.run, moment.step, facts.cost_digits(moment.run)
        self.counter.write(self._say("step_count", step=count(step + (moment.aim > 0))))
        before = figure(run.costs[step], digits)
        if not moment.travel:
            self.cost.write(f"J = {before}")
            return
        has_left = run.exit is not None and step == run.steps
        after = self._say(run.exit.reason) if run.exit and has_left else figure(run.costs[step + 1], digits)
        is_worrying = findings.in_trouble(run) or run.costs[min(step + 1, run.steps)] > run.costs[0]
        rises = has_left or (is_worrying and after != before and run.costs[step + 1] > run.costs[step])
        text = f"J = {before} → {after}" if self._is_wide else f"J = {after}"
        self.cost.write(text, "trouble" if rises else "")
