"""A run on a curve with everything that shows it."""

from manim import Animation, FadeIn

from gdclips.narration.words import Phrases
from gdclips.stage.curves.ball import Ball, Tangent
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.formulas.rule import Tally, UpdateRule
from gdclips.stage.layout import BODY, Box
from gdclips.stage.replay import View
from gdmath import Trajectory

PLOT, DESK = BODY.columns(1.1, 1)
NOTES = DESK.inset(top=3.55)
"""What the rule and the tally leave free on the right."""


class Walk:
    def __init__(self, plot: CurvePlot, run: Trajectory, say: Phrases, notes: Box = NOTES) -> None:
        rule, tally = DESK.inset(bottom=notes.height + 0.1).rows(2.65, 0.7, gap=0.05)
        self.run = run
        self.ball, self.tangent = Ball(plot, run, say("off_chart")), Tangent(plot, run)
        self.rule, self.tally = UpdateRule(rule, run, say), Tally(tally, run, say)
        self.views: tuple[View, ...] = self.ball, self.tangent, self.rule, self.tally

    def appear(self) -> Animation:
        return FadeIn(self.ball, self.tangent, self.tally, self.rule.working)
