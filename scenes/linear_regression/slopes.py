"""The two slopes: on slices of the bowl, on its map, among the examples, and in the update rule."""

import numpy as np

from gdclips.narration.words import Phrases
from gdclips.stage import BODY, LARGE, Box, Figure, FittedLine, Pen, SurfaceView, Value, Window, ease, padded, rule_for
from gdclips.stage.text import width_of_math

from .bowl import Bowl
from .study import Study


class Slice(Figure):
    """The bowl cut through the start along one knob. `touched` grows the tangent there."""

    def __init__(self, bowl: Bowl, knob: int) -> None:
        super().__init__()
        self._bowl, self._knob = bowl, knob
        self.touched = Value(0.0)

    def paint(self, pen: Pen) -> None:
        bowl, study, name = self._bowl, self._bowl.study, "wb"[self._knob]
        downhill = study.eased(study.start, self._knob, 1) - study.start
        points = study.start + np.linspace(-2.3, 2.3, 300)[:, None] * downhill
        curve = bowl.locate(points[bowl.cost_at(points) <= bowl.camera().heights[1]])
        pen.fill(curve, name, 0.2, "ground")
        pen.line(curve, name, 3.5)
        nudges = np.outer([-0.2, 0.35], downhill) * self.touched()
        tangent = bowl.at_height(study.start + nudges, study.run.costs[0] + nudges @ study.run.gradients[0])
        pen.line(tangent, "background", 16, self.touched())
        pen.line(tangent, name, 10, self.touched())


class Steepest(Figure):
    """On the map: the start's ring, a move for each knob in proportion to its slope, and their sum."""

    def __init__(self, bowl: Bowl, say: Phrases) -> None:
        super().__init__()
        self._bowl, self._say = bowl, say
        self.along_w, self.along_b, self.summed = Value(0.0), Value(0.0), Value(0.0)

    @property
    def _move(self) -> np.ndarray:
        """It ends short of the lowest point in its direction."""
        study = self._bowl.study
        slopes = study.run.gradients[0]
        way = slopes / np.hypot(*slopes)
        return np.asarray(-0.8 * slopes / (way @ study.cost.hessian(study.start) @ way))

    def close_up(self) -> SurfaceView:
        middle, half = self._bowl.study.start + 0.5 * self._move, 0.85 * np.hypot(*self._move)
        return self._bowl.as_a_map(Window(*(padded([each - half, each + half], 0) for each in middle)))

    def paint(self, pen: Pen) -> None:
        bowl, study = self._bowl, self._bowl.study
        tail, tip = bowl.locate([study.start, study.start + self._move])
        corner, down = np.array([tip[0], tail[1]]), (tip - tail) / np.hypot(*(tip - tail))
        ring = study.ring(float(np.hypot(*study.offsets(study.start))) / study.reach)
        pen.segments(bowl.path(ring), "cost", 7)
        pen.text(self._say("same_cost"), tail - 0.35 * down, "text", BODY, (-np.sign(down[0]), 0), has_halo=True)
        pen.arrow(tail, tail + self.along_w() * (corner - tail), "w", 0.08)
        pen.arrow(corner, corner + self.along_b() * (tip - corner), "b", 0.08)
        pen.arrow(tail, tail + self.summed() * (tip - tail), "text", 0.1)
        aside = np.array([-down[1], down[0]])
        aside *= -np.copysign(1, aside @ (corner - tail))
        pen.line(tail + 0.42 * np.array([down, down + aside, aside]), "text", 3.5, self.summed())


def paint_strips(pen: Pen, line: FittedLine, study: Study, name: str) -> None:
    """The square on the widest miss at the start, and the two strips that it has gained since."""
    plot, (x, y) = line.plot, study.widest_miss
    dot = plot.at(x, y)
    before, now = (plot.at(x, line.predict(np.array([x]), point)[0])[1] - dot[1] for point in (study.start, line.point))
    ways = np.array([np.copysign(1, plot.camera().box.at(0.5, 0)[0] - dot[0]), np.copysign(1, before)])
    side, grown = abs(before), abs(now)
    for box, ink in (Box(0, side, 0, side), "cost"), (Box(side, grown, 0, side), "b"), (Box(0, side, side, grown), "b"):
        pen.fill(dot + ways * box.corners, ink, 0.3 if ink == "cost" else 0.9, "ground")
    pen.line([dot, dot + (0, now)], "gap", 7)
    pen.dots(dot, "text", 0.13)
    pen.text(name, dot + ways * (0, side / 2), "gap", BODY, (-ways[0], 0), has_halo=True)


def paint_changes(pen: Pen, line: FittedLine, study: Study, ink: str) -> None:
    """The starting line, and how much each miss has changed since."""
    plot, ends = line.plot, np.array(line.plot.camera().window.x)
    pen.broken(plot.trace(ends, line.predict(ends, study.start)), "w", 3, 0.6)
    before, now = (plot.at(plot.x, line.predict(plot.x, point)) for point in (study.start, line.point))
    pen.segments(plot.cropped(np.stack([before, now], axis=1)), ink, 8 if len(now) < 50 else 3, layer="ball")


class Rule(Figure):
    """A row for each knob, as strong as its `rows` value: its slope as a sum, `settled` into its update."""

    def __init__(self, box: Box, study: Study, say: Phrases) -> None:
        super().__init__()
        self._box, self.rows, self.settled = box, (Value(1.0), Value(1.0)), Value(1.0)
        convention, is_scaled = study.cost.data.convention, study.cost.standardised
        share = {"half_mean": "1/m", "mean": "2/m", "half_sum": "", "sum": "2"}[convention]
        misses = f"[slope: {share} sum] [gap: (f(x_i) - y_i)]"
        self._sums = f"{misses} thin {'z' if is_scaled else 'x'}_i", misses
        if box.width < 4:  # The sums would be too small to read.
            self._sums = "[slope: partial J slash partial w]", "[slope: partial J slash partial b]"
        names = say("for_w", when="scaled" if is_scaled else study.whose), say("for_b")
        self._names = names if convention == "half_mean" else ("", "")

    def paint(self, pen: Pen) -> None:
        box, settled = self._box, self.settled()
        updates = [rule_for(name, "thin") for name in "wb"]
        width = width_of_math(updates[0], 1) + width_of_math(self._sums[0], 1)
        size = int(LARGE + settled * (min((box.width - 0.15) / width, LARGE) - LARGE))
        x = box.left + 0.05 + width_of_math(updates[0], size)
        before, after = ease(1 - 2 * settled), ease(2 * settled - 1)
        for knob, name in enumerate("wb"):
            y, strength = box.top - (0.0095 + 0.021 * knob) * size, self.rows[knob]()
            pen.math(f"[slope: (partial J)/(partial {name})] =", (x - 0.06, y), size, -1, strength * before)
            pen.math(updates[knob], (x, y), size, -1, strength * after)
            pen.math(self._sums[knob], (x + 0.08, y), size, 1, strength)
            end = x + 0.4 + width_of_math(self._sums[0], size)
            pen.text(self._names[knob], (end, y), "slope", BODY, (1, 0), strength * ease(1 - 4 * settled))
