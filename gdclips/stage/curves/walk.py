"""A run on a curve with everything that shows it, and the moves that the curve lessons share."""

from manim import DOWN, Animation, AnimationGroup, FadeIn, FadeOut, ReplacementTransform

from gdclips.narration.words import Phrases
from gdclips.stage.curves.ball import Ball, Tangent
from gdclips.stage.curves.curve import CurvePlot
from gdclips.stage.effects import Fly, Ping
from gdclips.stage.formulas.rule import Tally, UpdateRule
from gdclips.stage.layout import BODY, Box
from gdclips.stage.replay import Moment, View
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
        self.numbers = self.rule.numbers.terms

    def place(self) -> Animation:
        """The ball appears, and the rule gets its numbers, all but the slope."""
        self.rule.numbers.hides_slope = True
        self.rule.numbers.follow(Moment(self.run))
        return AnimationGroup(
            FadeIn(self.ball, self.tally), FadeIn(self.rule.numbers, shift=DOWN), Ping(self.ball.ball)
        )

    def fill_in_slope(self) -> Animation:
        """The number flies from the tangent into the rule."""
        self.rule.numbers.hides_slope = False
        self.rule.numbers.follow(Moment(self.run))
        return Fly(self.numbers.slope, self.ball.ball, run_time=1.2)

    def take_over(self, last: "Walk") -> Animation:
        """Clears the last run away. The symbols stay, and slide to this run's columns."""
        return AnimationGroup(
            FadeOut(last.ball, last.tangent, last.tally, last.rule.working),
            ReplacementTransform(last.rule.symbols, self.rule.symbols),
            run_time=0.6,
        )

    def appear(self) -> Animation:
        """All at once, for a viewer who has seen it built up before."""
        return FadeIn(self.ball, self.tangent, self.tally, self.rule.working)
