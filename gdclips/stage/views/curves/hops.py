"""The path of a run on a curve. The ball jumps: it does not roll through the values between."""

import numpy as np

from gdclips.stage.motion import Picture
from gdclips.stage.shapes import Shape, clipped, distinct, inside
from gdclips.stage.views.curves.curve import OnACurve
from gdclips.stage.views.replay import Moment
from gdmath import Trajectory
from gdmath.objective import Array

_MOST_HOPS = 24
_MOST_MARKS = 400
_ARC = np.linspace(0, 1, 21)


@np.errstate(all="ignore")
def hop(plot: OnACurve, run: Trajectory, steps: np.ndarray, shares: Array) -> Array:
    """For each of `steps`, the places at these shares of the way to the next state.

    Across a valley it goes straight. Along a wall it arches, since a straight line would hide in the curve.
    """
    w, after = run.points[steps, 0], np.minimum(steps + 1, run.steps)
    landing = np.where(steps < run.steps, run.points[after, 0], np.nan_to_num(run.landing(run.moves - 1)[0]))
    start, end = plot.place(w, run.costs[steps]), plot.place(landing, run.costs[after])
    ground = plot.place(w, run.objective.cost((w / 2 + landing / 2)[:, None]))[:, 1]
    along = end - start
    lengths = np.hypot(*along.T)
    clearance = np.nan_to_num((start[:, 1] + along[:, 1] / 2 - ground) * np.abs(along[:, 0]) / lengths)
    arch = np.clip(np.minimum(0.2 * lengths, 0.75) - np.maximum(clearance, 0), 0, None)
    slopes = run.gradients[steps, 0], run.gradients[after, 0]
    turn = np.nan_to_num(-slopes[1] / slopes[0])
    arch *= 1 - np.clip(8 * turn, 0, 1)
    up = np.nan_to_num(along[:, ::-1] * (-1, 1) * (np.sign(along[:, 0]) / lengths)[:, None])
    t = np.broadcast_to(shares, (len(steps), np.shape(shares)[-1]))[..., None]
    return np.asarray(start[:, None] + t * along[:, None] + 4 * t * (1 - t) * (arch[:, None] * up)[:, None])


class Hops(Picture):
    """Arrows for the first steps, and a dot wherever the run has been."""

    def __init__(self, plot: OnACurve, radius: float, ink: str) -> None:
        super().__init__()
        self._plot, self._radius = plot, radius
        self.trail = Shape(ink, 19 * radius, opacity=0.85).faded(plot.fading)
        self.later = Shape(ink, 12 * radius, opacity=0.6).faded(plot.fading)
        self.heads = Shape(fill=ink).faded(plot.fading)
        self.marks = Shape(fill="w").faded(plot.fading).set_z_index(2)
        self.add(self.trail, self.later, self.heads, self.marks)

    def recolour(self, ink: str) -> None:
        for shape in self.trail, self.later, self.heads:
            shape.recolour(ink)

    def draw(self, moment: Moment) -> None:
        run, plot, area = moment.run, self._plot, self._plot.area
        passed = np.arange(moment.state + 1)
        passed = np.append(passed[:_MOST_MARKS], passed[_MOST_MARKS :: len(passed) // _MOST_MARKS + 1])
        places = plot.place(run.points[passed, 0], run.costs[passed])
        places = places[inside(places, area)]
        self.marks.discs(places[distinct(places, 0.04)] if len(places) > 40 else places, 0.48 * self._radius)

        steps = np.arange(min(moment.step + 1, _MOST_HOPS))
        flown = np.where(steps < moment.step, 1, moment.travel)
        ways = hop(plot, run, steps, np.column_stack([flown[:, None] * _ARC, np.ones(len(steps))]))
        arcs, landings = ways[:, :-1], ways[:, -1]
        lengths = np.abs(arcs[:, -1] - arcs[:, 0]).max(axis=1)
        # Hops that have died down are drawn finer, or they would merge into a blot.
        spans = np.abs(landings - arcs[:, 0]).max(axis=1)
        is_bold = (spans > 4.5 * self._radius) & ((spans > 0.3 * spans[0]) | (steps < 2))
        for shape, chosen in (self.trail, is_bold), (self.later, ~is_bold):
            drawn = arcs[chosen & (lengths > 2 * self._radius)]
            shape.lines(clipped(np.stack([drawn[:, :-1], drawn[:, 1:]], axis=2), area))

        self._draw_heads(arcs[(flown >= 1) & is_bold & inside(arcs[:, -1], area)], moment)

    def _draw_heads(self, landed: Array, moment: Moment) -> None:
        """Places are complex numbers here. A head stops short of its dot, and further short of the ball."""
        tips, tails = landed[:, -1] @ (1, 1j), landed[:, -2] @ (1, 1j)
        is_at_the_ball = (tips == tips[-1:]) & (moment.travel >= 1)
        gaps = np.where(is_at_the_ball, 1.05, 0.5)
        outlines = gaps[:, None] + np.array([0, 1.3 + 0.5j, 1.3 - 0.5j])
        corners = tips[:, None] - self._radius * np.sign(tips - tails)[:, None] * outlines
        self.heads.polygons(np.stack([corners.real, corners.imag], axis=-1))
