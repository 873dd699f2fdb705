"""On a parabola the slope is a fixed multiple of the distance to the bottom, and so the step is too."""

from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.formulas.header import LEVEL
from gdclips.stage.motion import Motion, Tween, set_presence
from gdclips.stage.shots import OVER_MAIN
from gdclips.stage.text import Label

_SIZE = 56


class Relation(VGroup):
    """slope = 2 × distance, which turns into step = α × 2 × distance."""

    def __init__(self, ratio: float, say: Phrases) -> None:
        end_of_left = OVER_MAIN - 0.1, LEVEL
        self._ratio, self._swapped = ratio, 0.0
        self._of_slope = Label(f"{say('slope_name')} =", end_of_left, _SIZE, "slope", "right", halo=True)
        self._of_step = Label(f"{say('arrow', when='step')} = α ×", end_of_left, _SIZE, align="right", halo=True)
        self._number = Label("", (OVER_MAIN, LEVEL), _SIZE, "slope", "left", halo=True)
        self._distance, self._name = Label("", size=_SIZE, ink="cost", align="left", halo=True), say("distance")
        self._times = Label("", size=_SIZE, align="left", halo=True)
        super().__init__(self._of_slope, self._of_step, self._number, self._times, self._distance)
        set_presence(self._of_step, 0)
        self.steepen(1)

    def times_alpha(self) -> Motion:
        def swap(t: float) -> None:
            self._swapped = max(self._swapped, t)
            set_presence(self._of_slope, max(0, 1 - 2 * self._swapped))
            set_presence(self._of_step, max(0, 2 * self._swapped - 1))

        return Tween(swap, run_time=0.4)

    def steepen(self, factor: float) -> None:
        number = self._number.write(brief(self._ratio * factor))
        times = self._times.put("×", (number.box.right + 0.1, LEVEL))
        self._distance.put(self._name, (times.box.right + 0.1, LEVEL))
