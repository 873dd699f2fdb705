"""The top of a film's frame: the update rule, with α on one side and the count of steps on the other."""

from collections.abc import Sequence

import numpy as np
from manim import Mobject, VGroup

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, brief, count, exact
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Backing
from gdclips.stage.effects import Fly
from gdclips.stage.layout import PIXEL, Box
from gdclips.stage.motion import Appear, AtOnce, Motion, Picture, Tween, set_presence
from gdclips.stage.text import Align, Label, Math, width_of
from gdclips.stage.views.replay import Moment, View
from gdclips.stage.views.shots import HEADER
from gdmath import Trajectory

_LEFT, _MIDDLE, RIGHT_BOX = HEADER.columns(1, 1.05, 1, gap=0.2)
LEVEL = HEADER.at(0, 0.5)[1]
UNDER = (0.0, HEADER.bottom - 0.3)
"""Where a line of text goes below the header."""


class Rule(Math):
    """w ← w − α dJ/dw. Its terms can come on one by one."""

    def __init__(self, x: float = 0, d: str = "d", room: float = _MIDDLE.width) -> None:
        step = f"[alpha.rate: alpha] thin [slope.rate: ({d} J)/({d} w)]"
        source = f"[w.new: w] [text.arrow: <-] [w.old: w] [text.minus: -] {step}"
        super().__init__(source, (x, LEVEL), 66, room=room, halo=True)

    def bring(self, name: str, source: Mobject | None = None) -> Motion:
        """One term comes on, flying in from `source` if there is one."""
        (part,) = self.term(name)
        return Fly(part, source) if source is not None else Appear(part)


class AlphaReadout(Label):
    def __init__(self, alpha: float) -> None:
        place = _LEFT.right, LEVEL
        super().__init__(f"α = {exact(alpha)}", place, 56, "alpha", "right", "number", room=_LEFT.width, halo=True)
        self.alpha = alpha

    def turn_to(self, alpha: float, run_time: float = 1) -> Motion:
        start, self.alpha = self.alpha, alpha

        def roll(t: float) -> None:
            if t <= 0:
                shown = exact(start)
            elif t >= 1:
                shown = exact(alpha)
            else:
                shown = brief(start ** (1 - t) * alpha**t, 2)
            self.write(f"α = {shown}")

        return Tween(roll, self, run_time=run_time)


class Counter(View):
    """The steps made."""

    def __init__(self, say: Phrases, box: Box = RIGHT_BOX, align: Align = "left") -> None:
        super().__init__()
        self._say = say
        self.label = Label("", box.at(0.5 if align == "centre" else 0, 0.5), 50, align=align, room=box.width, halo=True)
        self.add(self.label)

    def follow(self, moment: Moment) -> None:
        self.label.write(self._say("steps_made", made=count(int(moment.position))))


class Working(Picture):
    """One update in the digits that are spoken, from left to right: 2 − 0.03 × 4 = 1.88."""

    def __init__(self, run: Trajectory, say: Phrases) -> None:
        super().__init__()
        values = facts.values(run)
        result = facts.distinct_landing(run) or say("overflow")
        is_exact = facts.adds_up(run)
        texts = values["start"], "−", values["alpha"], "×", bracketed(values["slope"]), "=" if is_exact else "≈", result
        inks = "w", "text", "alpha", "text", "slope", "text", "w"
        size = min(56, 11 / sum(width_of(text, 1, "number") + 0.3 * PIXEL for text in texts))
        widths = np.array([width_of(text, size, "number") + 0.3 * size * PIXEL for text in texts])
        centres = np.cumsum(widths) - widths / 2 - widths.sum() / 2
        labels = [
            Label(text, (x, UNDER[1]), size, ink, style="number", halo=True)
            for text, x, ink in zip(texts, centres, inks, strict=True)
        ]
        cells = [VGroup(Backing(label.box.inset(-0.06, -0.06, -0.04, -0.04)), label) for label in labels]
        for cell, label in zip(cells, labels, strict=True):
            set_presence(cell, 0)
            label.read_with = id(self)
        self.old, self._minus, self.alpha, self._times, self.slope, self._equals, self.new = cells
        self.add(*cells)

    def multiply(self, alpha: Mobject, slope: Mobject) -> Motion:
        """The two factors fly in from where they stand."""
        flights: Sequence[Motion] = Fly(self.alpha, alpha), Fly(self.slope, slope)
        return AtOnce(Appear(self, during=(0, 0.01)), *flights, Appear(self._times, during=(0.6, 1)))

    def subtract(self) -> Motion:
        return Appear(self.old, self._minus)

    def conclude(self) -> Motion:
        return Appear(self._equals, self.new)
