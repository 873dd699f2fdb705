"""Where the camera stands, and where the words go."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage import Box, Layout, Viewport, Window, padded, whole_valley
from gdmath import Trajectory

from .study import WORKED, Puzzle, Study

_STEEPNESS = 1.25
"""On screen, at the start, of a valley that fills the frame."""


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        self._study, self._layout = study, layout
        self._is_wide = layout.aspect == "16:9"
        self.side = 1 if study.slope >= 0 else -1
        """Of the frame, on which the run starts."""
        safe = layout.safe
        self.heading = 0.0, safe.top - 0.45
        self.aside = (-3.1 * self.side, self.heading[1]) if self._is_wide else (0.0, min(self.heading[1], 4.8))
        """For the rule, over the low ground."""
        self.counter = -self.side * safe.right, safe.top - 1.3
        self.whole = Viewport(safe.inset(bottom=0.7, top=1.3), whole_valley([study.run]), layout.frame)

    def line(self, number: int) -> tuple[float, float]:
        """For words under the rule."""
        return self.aside[0], self.aside[1] - 0.55 - 0.8 * number

    @property
    def shelf(self) -> Box:
        """Where the triangles line up."""
        safe = self._layout.safe
        if self._layout.aspect == "9:16":
            return Box(safe.left, safe.right, self.aside[1] - 3.5, self.aside[1] - 0.9)
        inner = -0.3 if self._is_wide else 0.7
        left, right = sorted((self.side * safe.left, self.side * inner))
        return Box(left, right, safe.top - (0.5 if self._is_wide else 0.42) * safe.height, safe.top - 1.2)

    @property
    def stretch(self) -> float:
        """The length of a unit of cost, against that of a unit of w. It is 1 wherever that looks well."""
        wanted = _STEEPNESS / abs(self._study.slope)
        return 1 if 0.6 < wanted < 1.7 else wanted

    @property
    def close(self) -> Viewport:
        """On the first steps and their triangles, and on the bottom if they come near it."""
        run, puzzle = self._study.run, self._study.puzzle
        w, costs = _corners(run, WORKED, self.stretch)
        if puzzle:
            w, costs = [*w, puzzle.bottom - 0.12 * puzzle.gap], [*costs, puzzle.floor]
        else:
            bottom = self._study.bottom
            if bottom is not None and min(w) < bottom < max(w):
                costs.append(float(run.objective.cost(np.array([bottom]))))
            costs = list(padded(costs, 0.12, 0))
        safe = self._layout.safe
        if self._is_wide and not puzzle:
            # Its other wall could rise anywhere, so it keeps to its own half of the frame.
            half = safe.inset(bottom=0.6).columns(1, 1, gap=0.8)[self.side > 0]
            view = self._fitted(half.inset(0.3, 0.3, 0, 0.2), w, costs, self.stretch)
            return replace(view, area=half.inset(bottom=-0.2))
        if self._is_wide:
            box = safe.inset(2.1, 2.1, 1.1, 0.05)
        else:
            box = safe.inset(bottom=0.6 + 0.2 * (safe.height - 7.2), top=0.3 * safe.height)
        return self._fitted(box, w, costs, self.stretch)

    def magnified(self, puzzle: Puzzle, times: float) -> Viewport:
        """About the bottom. A parabola keeps its shape if its height is stretched by the square."""
        view = self.close
        left, right = (puzzle.bottom + (w - puzzle.bottom) / times for w in view.window.x)
        low, high = (puzzle.floor + (cost - puzzle.floor) / times**2 for cost in view.window.y)
        return replace(view, window=Window((left, right), (low, high)))

    def on_the_corner(self, puzzle: Puzzle) -> Viewport:
        stretch = self.stretch * abs(self._study.slope / puzzle.corner.gradients[0, 0])
        w, costs = _corners(puzzle.corner, 1, stretch)
        mirrored = [2 * puzzle.bottom - each for each in w]
        box = self._layout.safe.inset(bottom=0.6)
        return self._fitted(box, [*w, *mirrored], [*costs, puzzle.floor], stretch)

    def side_by_side(self, puzzle: Puzzle) -> list[Viewport]:
        """The rival's copy of the valley, and then descent's, on one scale."""
        rival = puzzle.rival
        window = Window(padded(rival.points, 0.12), padded([puzzle.floor, *rival.costs], 0, 0.1))
        boxes = self._layout.safe.inset(bottom=0.55, top=1.8).columns(1, 1, gap=0.7)
        return [Viewport(box, window, box.inset(bottom=-0.3, top=-0.1)) for box in boxes]

    def _fitted(self, box: Box, w: ArrayLike, costs: ArrayLike, stretch: float) -> Viewport:
        """As large as it can be, with the lowest of `costs` on the axis."""
        (left, right), (low, high) = padded(w, 0), padded(costs, 0)
        unit = min(box.width / (right - left), box.height / (stretch * (high - low)))
        middle, half = (left + right) / 2, box.width / unit / 2
        window = Window((middle - half, middle + half), (low, low + box.height / (stretch * unit)))
        return Viewport(box, window, self._layout.frame)


def _corners(run: Trajectory, count: int, stretch: float) -> tuple[list[float], list[float]]:
    """The w and the cost of so many steps' landings, and of their triangles' tops."""
    w, costs, slopes = run.points[: count + 1, 0], run.costs[: count + 1], run.gradients[:count, 0]
    base = run.alpha / stretch
    return [*w, *(w[:-1] + base * np.sign(slopes))], [*costs, *(costs[:-1] + base * np.abs(slopes))]
