"""One update on a map as arrows: its part along w, its part along b, and the two together."""

import numpy as np

from gdclips.narration import facts
from gdclips.narration.numbers import bracketed, brief, exact
from gdclips.narration.words import Phrases
from gdclips.stage.callout import Callout
from gdclips.stage.layout import Box
from gdclips.stage.motion import Motion, Picture, Tween, ease
from gdclips.stage.shapes import Shape, through
from gdclips.stage.viewport import Window
from gdclips.stage.views.formulas.row import Row
from gdclips.stage.views.marks import Guide, Vector
from gdclips.stage.views.surfaces.cameras import around
from gdclips.stage.views.surfaces.contours import OpenMap
from gdclips.stage.views.surfaces.terrain import rings_of
from gdmath import Trajectory
from gdmath.objective import Array


class StepArrows:
    """The arrow for b starts where that for w ends, unless both are to start from `one_point`."""

    def __init__(self, ground: OpenMap, run: Trajectory, say: Phrases, step: int = 0, one_point: bool = False) -> None:
        self._ground, self._run, self._say, self.start = ground, run, say, run.points[step]
        with np.errstate(over="ignore"):
            self.change = -run.alpha * run.directions[step]
        self.end = np.nan_to_num(self.start + self.change)
        self.corner = np.array([self.end[0], self.start[1]])
        ways = np.where(self.change < 0, -1, 1)
        tail, tip = (self.start, (self.start[0], self.end[1])) if one_point else (self.corner, self.end)
        w, b = map(self._signed, self.change)
        self.along_w = Vector(ground, self.start, self.corner, "w", 0.08).named(f"w: {w}", (0, -ways[1]), 48)
        self.along_b = Vector(ground, tail, tip, "b", 0.08).named(
            f"b: {b}", (-ways[0] if one_point else ways[0], 0), 48
        )
        self.whole = Vector(ground, self.start, self.end, "text", 0.08)
        self.all = self.along_w, self.along_b, self.whole

    def _signed(self, change: float) -> str:
        if not np.isfinite(change):
            return self._say("overflow")
        sign = "+" if change > 0 else ""
        return sign + brief(change, facts.digits_for(self._run) - 1)

    def working(self, index: int, box: Box) -> Row:
        """−α × slope = change, for w or b."""
        run, name = self._run, "wb"[index]
        slope, change = brief(run.gradients[0, index], 4), self._signed(self.change[index])
        is_exact = (
            np.isfinite(self.change[index])
            and slope == brief(run.gradients[0, index], 9)
            and brief(self.change[index]) == brief(self.change[index], 9)
        )
        product = [("−", "text"), (exact(run.alpha), "alpha"), (" × ", "text"), (bracketed(slope), "slope")]
        equals = " = " if is_exact else " ≈ "
        return Row(box.at(0.5, 0.5), 52, room=box.width).write([*product, (equals, "text"), (change, name)])

    def carry_b_along_w(self, run_time: float = 2.5) -> Motion:
        """The arrow for b is worked out afresh at each place on the way to the new w."""

        @np.errstate(all="ignore")
        def carry(t: float) -> None:
            tail = (1 - t) * self.start + t * self.corner
            change = -self._run.alpha * self._run.objective.gradient(tail)[1]
            arrow = self.along_b
            arrow.tail, arrow.tip, arrow.words = tail, tail + (0, change), f"b: {self._signed(change)}"
            arrow.side = np.array([np.sign(self.change[0]), 0])
            arrow.redraw()

        return Tween(carry, self.along_b, run_time=run_time)

    def close_up(self, margin: float = 0.4) -> Window:
        return around([self.start, self.end], margin, self._ground.home, keep_shape=False)


class Contour(Picture):
    """The contour through a point, and a square corner between it and the way downhill. The map's scales are equal."""

    def __init__(self, ground: OpenMap, point: Array, name: str, has_corner: bool = True) -> None:
        super().__init__()
        self._ground, self._point, self.grown = ground, point, 0.0
        self._ring, self._corner, self._label = Shape("muted", 5).set_z_index(1), Shape("text", 3.5), Callout(46)
        self._name = name
        self.add(self._ring)
        if has_corner:
            self.add(self._corner.set_z_index(3))
        self.add(self._label)
        ground.riders.append(self)

    def grow(self) -> Motion:
        return self.to(1.2, grown=1)

    def redraw(self) -> None:
        ground, here = self._ground, self._ground.locate(self._point)
        points, costs = ground.terrain.region.grid(121)
        (ring,) = rings_of(ground.locate(points), costs, ground.cost.cost(self._point[None]))
        self._ring.lines(ring[np.hypot(*(ring[:, 0] - here).T) < 3.5 * self.grown]).faded(((2.3, 0), (1.9, 1)))
        down = -np.exp(1j * np.angle(complex(*ground.cost.gradient(self._point))))
        corner = 0.42 * ease(3 * self.grown - 2) * down * np.array([1, 1 + 1j, 1j])
        self._corner.lines(through(here + np.column_stack([corner.real, corner.imag])))
        along = here + 2 * np.array([-down.imag, down.real])
        self._label.beside(self._name if self.grown > 0.6 else "", along, (-down.real, -down.imag), ground.room)


def angle_between(ground: OpenMap, corner: Array, first: Array, second: Array, name: str) -> Guide:
    """An arc between the ways from `corner` to two points. The map's scales are equal."""
    start, end = (complex(*(each - corner)) for each in (first, second))
    turn = np.angle(end / start)
    arc = 0.55 * min(abs(start), abs(end)) * np.exp(1j * (np.angle(start) + turn * np.linspace(0, 1, 15)))
    middle = np.sign(arc[7])
    side = 1.2 * middle.real, 1.2 * middle.imag
    return Guide(ground, corner + np.c_[arc.real, arc.imag], width=4).named(name, side, 48)
