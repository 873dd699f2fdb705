"""The two slopes at a point on a surface, the gradient that they add up to, and the opposite way."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.narration.numbers import brief
from gdclips.narration.words import Phrases
from gdclips.stage.layout import FRAME
from gdclips.stage.motion import AtOnce, Motion, Tween, ease
from gdclips.stage.text import Label
from gdclips.stage.views.formulas.top_rows import FIRST_ROW
from gdclips.stage.views.marks import Guide, Vector
from gdclips.stage.views.surfaces.surface import Surface
from gdmath import Trajectory
from gdmath.objective import Array

_REACH = 0.058
"""Of the floor's width, for the longer part."""


class _TangentPlane:
    """On it, opposite arrows look opposite. With `bend` at 1, it is the surface itself."""

    def __init__(self, surface: Surface, point: Array) -> None:
        self._surface, self._point, self.bend = surface, point, 0.0
        self.riders, self.area, self.room = surface.riders, FRAME, surface.room

    def locate(self, points: ArrayLike) -> Array:
        surface, here = self._surface, self._surface.locate(self._point)
        nudges = 1e-5 * np.ptp([surface.region.w, surface.region.b], axis=1)
        rates = (surface.locate(self._point + np.diag(nudges)) - here) / nudges[:, None]
        flat = here + np.subtract(points, self._point).clip(-1e100, 1e100) @ rates
        return np.asarray(flat + self.bend * np.nan_to_num(surface.locate(points) - flat))


class GradientArrows:
    def __init__(self, surface: Surface, run: Trajectory, say: Phrases) -> None:
        self._run, here, gradient = run, run.points[0], run.gradients[0]
        size = np.ptp([surface.region.w, surface.region.b], axis=1)
        direction = gradient / (np.abs(gradient).max() or 1)
        way = _REACH * direction / (np.abs(direction / size).max() or 1)
        if _REACH / 2 < np.abs(gradient / size).max() < 1.15 * _REACH:  # At its true length, α is seen to scale it.
            way = gradient
        across, up = np.where(way < 0, -1, 1)
        self._plane = plane = _TangentPlane(surface, here)
        self._corner = here + (way[0], 0)
        self.along_w = Vector(plane, here, self._corner, "w", 0.08).named(
            say("slope_along", name="w"), (0.6 * across, -up), 50
        )
        self.along_b = Vector(plane, here, here + (0, way[1]), "b", 0.08).named(
            say("slope_along", name="b"), (-across, 0), 50
        )
        self.uphill = Vector(plane, here, here + way, "slope", 0.1).named(say("gradient"), (-across, up), 52)
        self._here, self._way, self._say = here, way, say
        self._reading = Label.within(FIRST_ROW, "", 58)
        self.trial = Vector(plane, here, here + way, "text", 0.06).add(self._reading)
        self._trace = Guide(plane, [here, here], "slope", 3).grown_already()
        self.trial.add(self._trace)
        self.downhill = Vector(plane, here, here - way, "text", 0.1).named(say("downhill"), (across, -up), 52)

    def put_tip_to_tail(self) -> Motion:
        return self.along_b.to(1.2, tail=self._corner, tip=self.uphill.tip, side=-self.along_b.side)

    def try_every_way(self, run_time: float = 5) -> Motion:
        """An arrow as long as the slope that way sweeps over all the ways up, and comes back to the gradient."""
        steepest = float(np.hypot(*self._run.gradients[0]))

        def turn(t: float) -> None:
            angles = np.linspace(-np.pi / 2, np.pi * (ease(t / 0.7) - 0.5), 60)
            angles = np.append(angles, angles[-1] * (1 - ease((t - 0.7) / 0.25)))
            ways = complex(*self._way) * np.exp(1j * angles) * np.cos(angles)
            tips = self._here + np.column_stack([ways.real, ways.imag])
            self._trace.points_in_data, self.trial.tip, self.trial.grown = tips[:-1], tips[-1], 1
            self._reading.write(self._say("slope_that_way", slope=brief(steepest * round(np.cos(angles[-1]), 9), 2)))
            self._trace.redraw()
            self.trial.redraw()

        return Tween(turn, self.trial, run_time=run_time, eased=False)

    def scale_by_alpha(self) -> Motion:
        bend = Tween(lambda t: setattr(self._plane, "bend", t))
        return AtOnce(bend, self.downhill.to(1, tip=np.nan_to_num(self._run.landing(0))))
