"""The update rule, with the current step's numbers in it."""

import numpy as np
from manim import LEFT, VGroup

from gdclips.narration import facts, findings
from gdclips.narration.numbers import brief, count, figure
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.arithmetic import Arithmetic, Terms
from gdclips.stage.layout import Box
from gdclips.stage.motion import ease
from gdclips.stage.replay import Moment, Together, View
from gdclips.stage.shapes import Shape, through
from gdclips.stage.text import Label, Math
from gdmath import MiniBatch, Trajectory

INLINE_RULE = "[w: w] <- [w: w] - [alpha: alpha] thin [slope: d J slash d w]"


def partial_rule(name: str, target: str = "", inline: bool = True, cost: str = "J") -> str:
    """The source of one parameter's rule, such as w ← w − α ∂J/∂w. `name` is Typst: w, b or w_1."""
    ink = name[0]
    slope = f"partial {cost} slash partial {name}" if inline else f"(partial {cost})/(partial {name})"
    step = f"[alpha: alpha] thin [slope: {slope}]"
    return f"[{ink}.new: {target or name}] [text.arrow: <-] [{ink}.old: {name}] [text.minus: -] {step}"


def general_rule(box: Box, size: float = 44) -> VGroup:
    """The same rule for w1 to wn and b, one under another, with like terms in columns."""
    sources = partial_rule("w_1"), "dots.v", partial_rule("w_n"), partial_rule("b")
    rows = box.rows(1, 0.8, 1, 1, gap=0)
    rules = [Math(source, row.at(0.5, 0.5), size) for source, row in zip(sources, rows, strict=True)]
    rules[1].match_x(rules[2].term("text.arrow"))
    for rule in rules[0], rules[3]:
        for name in "text.arrow", "text.minus", "alpha", "slope":
            rule.term(name).align_to(rules[2].term(name), LEFT)
    for name in "new", "old":
        rules[3].term(f"b.{name}").match_x(rules[2].term(f"w.{name}"))
    return VGroup(*rules)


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


class PairRule(View):
    """The rules for w and b, each with its numbers: beside it in a wide box, under it in a tall one."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        self.formulas: list[Math] = []
        self.rows: list[Arithmetic] = []
        first = run.objective.names[0].replace("1", "_1")  # Of several weights, the first stands for all.
        for name, index, row in zip((first, "b"), (0, -1), box.rows(1, 1, gap=0.08), strict=True):
            source = partial_rule(name, cost="J_B" if isinstance(run.optimizer, MiniBatch) else "J")
            if box.height > 2:
                head, numbers = row.rows(1, 1, gap=0)
                self.formulas.append(Math(source, head.at(0.5, 0.4), 42))
            else:
                head, numbers = row.columns(1, 2, gap=0.1)
                self.formulas.append(Math(source, head.at(0, 0.5), 42, align="left", room=head.width))
            self.rows.append(Arithmetic(numbers, run, say, index, size=42))
        self.symbols, self.numbers = VGroup(*self.formulas), Together(*self.rows)
        self.slopes = VGroup(*(row.terms.slope for row in self.rows))
        self.add(self.symbols, self.numbers)

    def follow(self, moment: Moment) -> None:
        self.numbers.follow(moment)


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
