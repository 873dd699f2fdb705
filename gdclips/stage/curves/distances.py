"""Rods that measure a slope or a step in distances to the bottom."""

import numpy as np

from gdclips.stage.curves.open_curve import OpenCurve
from gdclips.stage.curves.swept_path import SweptPath
from gdclips.stage.motion import Motion, Picture, Tween, ease, set_presence
from gdclips.stage.shapes import NOTHING, Shape, dashed
from gdclips.stage.text import Label
from gdmath import minimum_below

_ROW = 0.42
"""How far above the arrows they lie."""


class Distances(Picture):
    """The distance from the path's start to the bottom, laid off `times` over above its arrows."""

    def __init__(self, plot: OpenCurve, path: SweptPath, times: int, name: str) -> None:
        super().__init__()
        self._plot, self._path, self._name, self._laid = plot, path, name, 0.0
        self._bottom = minimum_below(path.run.objective, path.run.points[0])
        self._rods = [(Shape("cost", 3), Label("", size=44, ink="cost", halo=True)) for _ in range(times)]
        self._plumb_line = Shape("cost", 2, opacity=0.6)
        self.add(self._plumb_line, *(part for rod in self._rods for part in rod))
        plot.riders.append(self)

    def lay_off(self) -> Motion:
        def lay(t: float) -> None:
            self._laid = t * len(self._rods)
            set_presence(self, 1)
            self.redraw()

        return Tween(lay, self, run_time=1.1)

    def redraw(self) -> None:
        if self._bottom is None:
            return
        start, level = self._plot.place(self._path.run.points[0, 0], self._path.run.costs[0]) + (0, _ROW)
        bottom, floor = self._plot.point_at(self._bottom[0])
        self._plumb_line.lines(
            dashed((bottom, floor), (bottom, max(floor, level - 1.05)), 0.04, 0.12) if self._laid else NOTHING
        )
        for before, (line, label) in enumerate(self._rods):
            share = float(np.clip(self._laid - before, 0, 1))
            left, right = sorted(start + (bottom - start) * np.array([before, before + share]))
            middle = (left + right) / 2
            box = label.put(self._name, (middle, level)).box
            has_room = ease((right - left - box.width - 0.25) / 0.1)
            half_gap = box.width / 2 + 0.1 if has_room else 0
            halves = [(left, level), (middle - half_gap, level)], [(middle + half_gap, level), (right, level)]
            posts = ([(x, level - 0.13), (x, level + 0.13)] for x in (left, right))
            line.lines([*halves, *posts] if share else [])
            set_presence(label, has_room)
