"""The floor and the three labelled axes under a surface."""

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import tick_labels
from gdclips.stage.effects import bounds
from gdclips.stage.layout import SMALLEST_TEXT, Box
from gdclips.stage.shapes import Shape, inside
from gdclips.stage.surfaces.projection import Camera
from gdclips.stage.text import Label, width_of
from gdclips.stage.ticks import round_ticks
from gdclips.stage.viewport import Span
from gdmath.objective import Array


class SpaceAxes(VGroup):
    """The w and b axes run along the two floor edges nearest to `azimuth`, and J rises at the left."""

    def __init__(self, azimuth: float) -> None:
        super().__init__()
        x, y = np.sign([np.cos(np.radians(azimuth)), np.sin(np.radians(azimuth))])
        self._edges = np.array([[(-1, y, 0), (1, y, 0)], [(x, -1, 0), (x, 1, 0)], [(y, -x, 0), (y, -x, 1)]])
        self.corners = np.array([*self._edges.reshape(-1, 3), (-x, -y, 0)])
        self.floor, self.lines = Shape("grid", 1.6).set_z_index(-2), Shape("muted", 1.6).set_z_index(-1)
        self.names = [Label("", size=32, halo=True) for _ in self._edges]
        self.numbers = [[Label("", size=SMALLEST_TEXT, ink="muted", halo=True) for _ in range(4)] for _ in self._edges]
        self.add(self.floor, self.lines, *self.names, *(label for row in self.numbers for label in row))

    def span(self, spans: tuple[Span, Span, Span]) -> None:
        self._ticks = []
        for low, high in spans:
            ticks = round_ticks((low, high), 4)
            self._ticks.append([*zip(tick_labels(ticks), (np.array(ticks) - low) / (high - low), strict=True)])
        self.gutter = 0.22 + max((width_of(text, SMALLEST_TEXT) for text, _ in self._ticks[2]), default=0.2)
        marks = [[2 * share - 1 for _, share in ticks] + [-1, 1] for ticks in self._ticks]
        self._floor = np.array(
            [[(w, -1, 0), (w, 1, 0)] for w in marks[0]] + [[(-1, b, 0), (1, b, 0)] for b in marks[1]]
        )

    def look(self, camera: Camera) -> None:
        self.floor.lines(camera.project(self._floor))
        edges, middle = camera.project(self._edges), camera.project(np.zeros(3))
        lines, taken = list(edges), list[Box]()
        for axis in (2, 0, 1):
            start, end = edges[axis]
            outward = np.array([end[1] - start[1], start[0] - end[0]]) / (np.hypot(*(end - start)) or 1)
            outward *= np.sign(outward @ (start - middle))
            if axis == 2:
                _put(self.names[axis], "J", end, np.array([0, 1]), taken, camera.box)
            deepest = 0.0
            for spare in self.numbers[axis][len(self._ticks[axis]) :]:
                spare.write("")
            for label, (text, share) in zip(self.numbers[axis], self._ticks[axis], strict=False):
                spot = camera.project(self._edges[axis, 0] + share * np.diff(self._edges[axis], axis=0)[0])
                lines.append([spot, spot + 0.06 * outward])
                deepest = max(deepest, _put(label, text, spot, outward, taken, camera.box))
            if axis < 2:
                spot = (start + end) / 2 + deepest * outward
                _put(self.names[axis], "wb"[axis], spot, outward, [], camera.box, is_vital=True)
                taken.append(bounds(self.names[axis], margin=0.03))
        self.lines.lines(lines)


def _put(
    label: Label, text: str, spot: Array, outward: Array, taken: list[Box], room: Box, is_vital: bool = False
) -> float:
    """Sets a label just outside `spot` if it has room there, and returns how far out it reaches."""
    half = np.array([width_of(text, label.full_size) / 2, 0.11])
    reach = float(half @ np.abs(outward))
    centre = spot + (0.1 + reach) * outward
    if is_vital:
        centre = centre.clip(room.at(0, 0) + half, room.at(1, 1) - half)
    box = Box(*centre[0] + np.array([-1, 1]) * (half[0] + 0.04), *centre[1] + np.array([-1, 1]) * half[1])
    fits = inside([centre - half, centre + half], room.inset(left=-0.02, right=-0.02, top=-0.05)).all()
    if not is_vital and (not fits or any(box.overlaps(other) for other in taken)):
        label.write("")
        return 0
    label.anchor = centre[0], centre[1]
    label.write(text)
    taken.append(box)
    return 0.04 + 2 * reach
