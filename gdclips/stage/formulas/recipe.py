"""The lines of one update in the order that they run, each beside its numbers."""

from manim import VGroup

from gdclips.narration.words import Phrases
from gdclips.stage.formulas.arithmetic import Arithmetic
from gdclips.stage.formulas.rule import partial_rule
from gdclips.stage.layout import Box
from gdclips.stage.replay import Together
from gdclips.stage.shapes import Shape
from gdclips.stage.text import Label, Math
from gdmath import Sequential, Trajectory


class Recipe:
    """Simultaneous or sequential, whichever the run used. Its heading carries the mark of its path."""

    def __init__(self, box: Box, run: Trajectory, say: Phrases) -> None:
        in_turn = isinstance(run.optimizer, Sequential)
        top, *rows = box.rows(*[1] * (3 if in_turn else 4), gap=0)
        mark = Shape("text", 4.5, fill="background") if in_turn else Shape("w", 2, fill="ball")
        name = say("order", when="in_turn" if in_turn else "together")
        self.heading = VGroup(
            mark.discs([top.inset(left=0.13).at(0, 0.5)], 0.12),
            Label.within(top.inset(left=0.42), name, 36, align="left"),
        )
        self.lines: list[VGroup] = []
        sums = []
        for index, (parameter, row) in enumerate(zip("wb", rows, strict=False)):
            left, right = row.columns(1, 1.75, gap=0.15)
            source = partial_rule(parameter, "" if in_turn else f'"tmp_{parameter}"')
            sums.append(Arithmetic(right, run, say, index, 38))
            self.lines.append(VGroup(Math(source, left.at(0, 0.5), 38, align="left", room=left.width), sums[-1]))
        if not in_turn:
            source = '[w: w] <- [w: "tmp_w"] wide [b: b] <- [b: "tmp_b"]'
            self.lines.append(VGroup(Math(source, rows[2].at(0, 0.5), 38, align="left")))
        self.formulas = [line[0] for line in self.lines[:2]]
        self.numbers = Together(*sums)
        self.olds = VGroup(*(each.terms.old for each in sums))
        self.slope_of_b, self.new_b = sums[1].terms.slope, sums[1].terms.new
