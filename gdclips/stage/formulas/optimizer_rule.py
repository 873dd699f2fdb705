"""Each optimizer's formula as gdmath runs it, with its own constants and the current step's numbers."""

from dataclasses import asdict

from manim import VGroup

from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.arithmetic import Arithmetic
from gdclips.stage.layout import Box
from gdclips.stage.replay import Moment, View
from gdclips.stage.text import Label, Math
from gdmath import Trajectory

_G = "[slope: g]"
_MEMORY = {
    "plain": [],
    "momentum": ["v <- {beta} thin v + " + _G],
    "adagrad": ["s <- s + " + _G + "^2"],
    "rmsprop": ["s <- {beta} thin s + {beta_rest} thin " + _G + "^2"],
    "adam": [
        "v <- {beta1} thin v + {beta1_rest} thin " + _G + ", quad hat(v) = v slash (1 - {beta1}^t)",
        "s <- {beta2} thin s + {beta2_rest} thin " + _G + "^2, quad hat(s) = s slash (1 - {beta2}^t)",
    ],
}
_DIRECTION = {
    "plain": "g",
    "momentum": "v",
    "adagrad": "g slash (sqrt(s) + epsilon)",
    "rmsprop": "g slash (sqrt(s) + epsilon)",
    "adam": "hat(v) slash (sqrt(hat(s)) + epsilon)",
}


class OptimizerRule(View):
    """Written for w. The numbers for b follow, since b has the same rule and a memory of its own."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        name, settings = run.optimizer.name, asdict(run.optimizer)
        constants = settings | {f"{key}_rest": brief(1 - value, 9) for key, value in settings.items()}
        sources = [f"{_G} = [slope: partial J slash partial w]", *(line.format(**constants) for line in _MEMORY[name])]
        sources.append(f"[w: w] <- [w: w] - [alpha: alpha] thin [slope: {_DIRECTION[name]}]")
        board, note, for_w, for_b = box.rows(4.2, 0.8, 1, 1, gap=0)
        spare = board.height / 8 * (4 - len(sources))
        rows = board.inset(top=spare, bottom=spare).rows(*[1] * len(sources), gap=0)
        self.lines = VGroup(
            *(Math(s, row.at(0.5, 0.5), 44, room=row.width) for s, row in zip(sources, rows, strict=True))
        )
        notes = [
            f"α = {exact(run.alpha)}",
            *(say("epsilon", epsilon=exact(v)) for k, v in settings.items() if k == "epsilon"),
        ]
        self.note = Label.within(note, ",  ".join([*notes, *[say("t")] * (name == "adam")]), 28, "muted")
        self.rows = Arithmetic(for_w, run, say, 0, 40), Arithmetic(for_b, run, say, 1, 40)
        self.add(self.lines, self.note, *self.rows)

    def follow(self, moment: Moment) -> None:
        for row in self.rows:
            row.follow(moment)
