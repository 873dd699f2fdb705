"""Where things stand: three rows of formulas, and under them the views of the one plot."""

from dataclasses import replace

from gdclips.narration.numbers import tick_labels
from gdclips.stage import SMALL, Box, Layout, Viewport, Window, padded, ticks_like, width_of

from .study import Study, reach_of

_TICK_GAP = 0.62
"""As a `Plot` spaces its numbers."""
_CLOSER = 3.4
_TALLEST = 10.5
"""An upright frame leaves the rest above and below."""


class Shots:
    def __init__(self, study: Study, layout: Layout) -> None:
        spare = max(layout.safe.height - _TALLEST, 0) / 2
        self._study, self.safe = study, layout.safe.inset(bottom=spare, top=spare)
        self.is_narrow = self.safe.width < 10
        self._box = self.safe.inset(left=0.95, right=0.3, bottom=0.55, top=1.55)

        equals, top = 0 if self.is_narrow else -1.2, self.safe.top
        self.rows = [(equals, top - 0.3 - 0.68 * row) for row in range(3)]
        """The equals signs of the slope for b, the slope for w, and the cost."""
        self.rows_of_sums = [(-1.9, top - 0.72), (-1.9, top - 2.18)]
        self.beside_the_rows = self.safe.left + 1.25, top - 0.3
        self.rows_beside_the_rule = [(self.safe.left + 1.6, y) for _, y in self.rows_of_sums]
        self.gauges = Box(self.safe.left + 0.35, self.safe.right, top - 1.4, top).columns(1, 1)
        rises = study.flat.gradients[0, 0] < 0
        arrow = self.safe.right - 4.3 if rises else self._box.left + 1
        self.low_rows = [(arrow, self._box.bottom + up) for up in (1, 0.5)]
        """In the corner that the trend of the data leaves empty."""
        self.heading = 0, top - 0.55

        example, start = study.example, study.runs[0].points[0]
        self.opening = self._holding(self._box, example.line)
        self.started = self._holding(self._box, tuple(start))
        self.first_steps = self._holding(self._box, *map(tuple, study.runs[0].points[: study.few_steps + 1]))
        played = [run.points[: study.steps_played(run) + 1] for run in study.runs]
        self.starts = self._holding(self._box, *(tuple(line) for lines in played for line in lines))
        under_the_cost = self._box.inset(top=0.65)
        self.squares = self._holding(under_the_cost, example.line)
        self.curve = Box(self.safe.at(0.54, 0)[0], self.safe.right, self.safe.bottom, under_the_cost.top)
        left = self._holding(under_the_cost.inset(right=self._box.right - self.curve.left), example.line)
        self.beside_the_curve = Viewport(left.box, left.window, left.box.inset(right=-0.15))
        self.tall = self._holding(self._box.inset(top=-0.75), example.line)
        arrival = [tuple(study.flat.points[-1])] if study.has_a_puzzle else []
        self.data = self._holding(self._box.inset(top=0.2), *arrival, margin=0.05)
        self.under_the_sums = self._holding(self._box.inset(top=1.45), *(tuple(run.points[0]) for run in study.runs))
        self.close = self._on_the_example(below=0.36 if self.is_narrow else 0.2)
        self.above_the_line = self._on_the_example(below=-0.3)
        self.corner, self.nudges = self._on_the_corner(), self._on_the_nudges()

    def _on_the_corner(self) -> Viewport:
        """The close view, magnified alike both ways so that the square stays one."""
        example, view = self._study.example, self.close
        across, up = view.units
        x, y = example.x + example.miss * up / across, example.y + example.miss
        width, height = view.box.width / across / _CLOSER, view.box.height / up / _CLOSER
        return replace(view, window=Window((x - 0.62 * width, x + 0.38 * width), (y - 0.6 * height, y + 0.4 * height)))

    def _on_the_nudges(self) -> Viewport:
        """The line from its pivot to well past x = 2."""
        w, b = self._study.example.line
        return self._view(self._box, Window((-0.1, 2.9), padded([b, b + 3.6 * w], 0.1, 0)))

    def _view(self, box: Box, window: Window) -> Viewport:
        """Long numbers on the upright axis take their room from the box."""
        numbers = tick_labels(ticks_like(window.y, _TICK_GAP * (window.y[1] - window.y[0]) / box.height))
        widest = max((width_of(number, SMALL) for number in numbers), default=0)
        box = box.inset(left=max(widest - 0.75, 0))
        return Viewport(box, window, Box(box.left, self.safe.right, box.bottom, box.top + 0.2 * (not self.is_narrow)))

    def _holding(self, box: Box, *lines: tuple[float, ...], margin: float = 0.13) -> Viewport:
        """The examples, x = 0 and these lines."""
        cost, example = self._study.cost, self._study.example
        across = padded([0, example.x, reach_of(cost), *cost.x[self._study.rows, 0]], 0.04, 0.07)
        levels = [example.y, *cost.y[self._study.rows], *(w * x + b for w, b in lines for x in across)]
        headroom = margin if box.height > 4 else 0.25 if box.height > 3.3 else 0.4
        return self._view(box, Window(across, padded(levels, margin, headroom)))

    def _on_the_example(self, below: float) -> Viewport:
        """x = 0 is at one edge, and the square has room on the right. `below` is in misses."""
        box, example = self._box, self._study.example
        share = 0.36 if self.is_narrow else 0.575
        width = example.x / (share - (0.04 if example.x > 0 else 0.96))
        side = min(box.height / 1.7, 0.52 * box.width)
        height = example.miss * box.height / side
        left, bottom = example.x - share * width, example.y - below * example.miss - (height - 1.7 * example.miss) / 2
        return self._view(box, Window((left, left + width), (bottom, bottom + height)))
