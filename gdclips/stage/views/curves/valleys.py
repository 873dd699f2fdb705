"""Names the minima in view on a curve, and knows which of them is the lowest."""

from typing import Any

import numpy as np

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.shapes import inside
from gdclips.stage.views.curves.open_curve import OpenCurve
from gdclips.stage.views.marks import Guide, Mark, Spot, Vector
from gdmath import Trajectory
from gdmath.judging.valleys import falls_below, floor_round, minima_of_curve

_MOST_NAMES = 3


class Valleys:
    def __init__(self, plot: OpenCurve, say: Phrases) -> None:
        self._plot = plot
        everywhere = minima_of_curve(plot.cost)
        in_view = [w for w in everywhere if inside(plot.point_at(w), plot.viewport.box)]
        self.minima = sorted(in_view, key=lambda w: -plot.point_at(w)[1])
        """From the highest down."""
        is_local = [falls_below(plot.cost, w) for w in self.minima]
        left, right = floor_round(plot.cost, everywhere[0]) if len(everywhere) == 1 else (0, 0)
        self.values: dict[str, Any] = {"left": brief(left), "right": brief(right)} if np.isfinite(right - left) else {}
        if left < right:
            self.kind = "floor" if self.values else "floor_endless"
        elif not everywhere:
            self.kind = "none"
        elif len(everywhere) == 1:
            self.kind = "one_local" if any(is_local) else "one"
        elif all(is_local) or len(in_view) < 2:
            self.kind = "many"
        else:
            self.kind = "unequal" if any(is_local) else "equal"

        self.names: dict[str, list[Mark]] = {"local": [], "global": []}
        for w, local in [*zip(self.minima, is_local, strict=True)][-_MOST_NAMES:]:
            kind = "local" if local else "global"
            self.names[kind].append(
                Spot(plot, self.on_the_curve(w), radius=0.3).named(say("minimum", when=kind), (0, -1))
            )

    def on_the_curve(self, w: float) -> tuple[float, float]:
        return w, float(self._plot.cost.cost(np.array([w])))

    def place_of(self, w: float) -> str:
        """local, global, or nothing if `w` is not at a minimum."""
        ends = (floor_round(self._plot.cost, minimum) for minimum in self.minima)
        if not any(np.isclose(np.clip(w, *each), w, rtol=1e-9, atol=0) for each in ends):
            return ""
        return "local" if falls_below(self._plot.cost, w) else "global"

    def below(self, run: Trajectory, name: str) -> tuple[str, list[Mark]]:
        """What lies below the valley in which a run ends, and a measure of the drop to a deeper one in view."""
        if not run.has_arrived or run.verdict.minimum is None:
            return "not_in_a_valley", []
        here = self.on_the_curve(run.verdict.minimum[0])
        if not falls_below(self._plot.cost, here[0]):
            return "nothing_lower", []
        deepest = self.on_the_curve(self.minima[-1]) if self.minima else here
        if self._plot.locate(deepest)[1] > self._plot.locate(here)[1] - 1e-6:
            return "lower_ground", []
        above = deepest[0], here[1]
        drop = Vector(self._plot, above, deepest, "text").named(name, (1, 0))
        return "lower_valley", [Guide(self._plot, [here, above], "muted", broken=True), drop]
