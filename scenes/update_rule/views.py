"""Everything that this lesson draws, and the shots that it is seen in."""

import numpy as np
from manim import Mobject

from gdclips.narration import facts
from gdclips.narration.numbers import brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage.motion import Motion, Tween
from gdclips.stage.text import Label
from gdclips.stage.viewport import padded
from gdclips.stage.views.charts.section import Section
from gdclips.stage.views.fitting import Fitting
from gdclips.stage.views.formulas.top_rows import SECOND_ROW, Header, rule_for
from gdclips.stage.views.marks import Guide, Spot
from gdclips.stage.views.shots import LEFT, Shot, full, linked
from gdclips.stage.views.surfaces import OpenMap, Region, Track
from gdclips.stage.views.surfaces.step_arrows import StepArrows
from gdmath import Trajectory

TEMPORARIES = [rule_for(name, f'"tmp"_({name})') for name in "wb"]
IN_TURN = [rule_for("w", 'w_"new"'), rule_for("b", cost='J(w_"new", b)')]
OTHER_INK = "run1"


class Views:
    def __init__(self, together: Trajectory, in_turn: Trajectory, say: Phrases) -> None:
        self._run, self._say = together, say
        region = Region.of_paths([together, in_turn], margin=0.2)
        self.fit = Fitting(together, say, region, is_equal=True) if together.objective.data else None
        self.ground = ground = self.fit.ground if self.fit else OpenMap(region, is_equal=True)
        self.header, self.arrows = Header(together, say), self.new_arrows()
        self.path = Track(ground, together, ink="text")
        self.other_path = Track(ground, in_turn, second=True, ink=OTHER_INK)

        start, corner, end = self.arrows.start, self.arrows.corner, self.arrows.end
        self._close_up = ground.around([start, end, in_turn.landing(0)], 0.16)
        self.previews = (
            Guide(ground, [start, end], broken=True),
            Guide(ground, [start, corner, end], OTHER_INK, broken=True),
        )
        self.name_together = Spot(ground, (start + end) / 2, radius=0).named(
            say("order", when="together"), (-1, 1.5), 48
        )
        self.name_in_turn = Spot(ground, (start + corner) / 2, OTHER_INK, 0).named(
            say("order", when="in_turn"), (0, -1.2), 48
        )

        ends = np.clip([start, end], -1e30, 1e30)
        reach = 0.45 * (np.ptp(ends, axis=0).max() or np.ptp(region.w) / 4)
        spans = (padded([first - reach, first + reach, last], 0.2) for first, last in ends.T)
        self.along_w, self.along_b = (
            Section(LEFT, together, index, span, say, "text") for index, span in enumerate(spans)
        )

    def new_arrows(self) -> StepArrows:
        return StepArrows(self.ground, self._run, self._say, one_point=True)

    def close_up(self, *others: Mobject) -> Shot:
        return full(self.ground, *others, window=self._close_up)

    def beside(self, section: Section, *others: Mobject) -> Shot:
        return linked(section.panel, self.ground, section, *others, window=self._close_up)

    def play_with_alpha(self, run_time: float = 3.5) -> Motion:
        """Down, up and back. The arrow for w follows."""
        arrows = self.arrows

        def turn(t: float) -> None:
            factor = 1.6 ** -np.sin(2 * np.pi * t)
            alpha = float(f"{self._run.alpha * factor:.2g}") if 0 < t < 1 else self._run.alpha
            self.header.alpha.write(f"α = {exact(alpha)}")
            arrows.along_w.tip = arrows.start + (arrows.corner - arrows.start) * (alpha / self._run.alpha)
            arrows.along_w.redraw()

        return Tween(turn, run_time=run_time)

    def stored(self, pattern: str) -> list[Label]:
        """The new w and b, each in `pattern`, such as 'tmp_{name} = {value}'."""
        values = (brief(each, facts.digits_for(self._run)) for each in self.arrows.end)
        cells = SECOND_ROW.inset(2.2, 2.2).columns(1, 1)
        return [
            Label.within(cell, pattern.format(name=name, value=value), 54, name)
            for cell, name, value in zip(cells, "wb", values, strict=True)
        ]
