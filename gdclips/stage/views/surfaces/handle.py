"""A point on a map that can be dragged, with its w and b read off the axes."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import brief
from gdclips.stage.callout import Callout
from gdclips.stage.shapes import NOTHING, Shape, dashed, inside
from gdclips.stage.views.replay import Posed
from gdclips.stage.views.surfaces.contours import OpenMap
from gdmath import Objective
from gdmath.objective import Array


class Handle(Posed):
    def __init__(self, ground: OpenMap, point: Array, digits: int = 3) -> None:
        super().__init__(ground, point)
        self._ground, self._digits = ground, digits
        self.ball = Shape("background", 2.5, fill="ball").set_z_index(4)
        self._lines = {name: Shape(name, 2.5, opacity=0.8) for name in "wb"}
        self._values = {name: Callout(44, name, "number") for name in "wb"}
        self.readings = VGroup(*self._lines.values(), *self._values.values())
        self.add(self.readings, self.ball)
        self.redraw()

    def redraw(self) -> None:
        ground, box = self._ground, self._ground.viewport.box
        here = ground.locate(self.point)
        is_in_view = bool(inside(here, ground.area))
        self.ball.discs([here] if is_in_view else [], 0.15)
        feet = np.array([(here[0], box.bottom), (box.left, here[1])])
        for name, foot, value, span in zip("wb", feet, self.point, (ground.x_span, ground.y_span), strict=True):
            self._lines[name].lines(dashed(foot, here, 0.08, 0.1) if is_in_view else NOTHING)
            shown = value if abs(value) > 1e-9 * np.ptp(span) else 0.0
            text = f"{name} = {brief(shown, self._digits)}" if is_in_view else ""
            self._values[name].beside(text, foot, (1, 1), box, along=(foot, here))


def ring_through(cost: Objective, point: Array, count: int = 121) -> Array:
    """Of a bowl: the points that have this one's cost, starting and ending with it."""
    bottom = np.asarray(cost.only_minimum())
    (across, mixed), (_, along) = cost.hessian(bottom)
    # The Hessian's square root turns the ellipse into a circle.
    root = np.array(
        [[np.sqrt(max(across - mixed**2 / along, 1e-16 * across)), 0], [mixed / np.sqrt(along), np.sqrt(along)]]
    )
    turned = complex(*root @ (point - bottom)) * np.exp(2j * np.pi * np.linspace(0, 1, count))
    return np.asarray(bottom + np.linalg.solve(root, [turned.real, turned.imag]).T)
