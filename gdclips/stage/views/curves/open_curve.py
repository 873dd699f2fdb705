"""A cost curve that fills the frame and runs to its edges, over a single axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import tick_labels
from gdclips.stage.framing import whole_valley
from gdclips.stage.layout import FRAME, SAFE, Box
from gdclips.stage.motion import Motion, Tween, ease, presence_of, set_presence
from gdclips.stage.replay import need
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.text import Label, Labels, Tick, width_of
from gdclips.stage.ticks import ticks_like
from gdclips.stage.viewport import Viewport, Window
from gdclips.stage.views.curves.curve import OnACurve
from gdclips.stage.views.curves.graph_paper import GraphPaper
from gdclips.stage.views.shots import BLEED, HEADER, PICTURE
from gdmath import Trajectory
from gdmath.judging.valleys import minima_of_curve
from gdmath.objective import Array

_AXIS_ROW = 0.5
_LANE = 0.55
"""Between the axis and the curve's bottom, for arrows."""
_TICK_SIZE = 38
_SCALE_WIDTH = 0.8
_UNDER_THE_HEADER = ((HEADER.bottom + 0.22, 0.08), (HEADER.bottom - 0.05, 1))


@dataclass(eq=False)
class _Mark:
    w: float
    text: str
    presence: float = 0


class OpenCurve(OnACurve):
    """The curve of the runs' cost. `height_name` says what is up."""

    fading = ((HEADER.bottom + 0.2, 0), (HEADER.bottom - 0.15, 1))

    def __init__(self, runs: Sequence[Trajectory], height_name: str = "J") -> None:
        need(runs, 1, "OpenCurve")
        self.cost, self._bottoms = runs[0].objective, minima_of_curve(runs[0].objective)
        super().__init__(self.fitted(PICTURE, whole_valley(runs)))
        self._marks: list[_Mark] = []
        self._brightness = 1.0
        self.arrows_at: list[float] = []
        """Costs at which a level arrow may run through the scale, and so have no number there."""
        self.ground = Shape(fill="cost", opacity=0.17).set_z_index(-3)
        self.curve = Shape("cost", 6.5)
        self._line, self._ticks = Shape("muted", 2), Labels(_TICK_SIZE, "muted")
        self._marked = Labels(46, "w")
        self._across = Label("w", size=46, align="right")
        self._up = Tick(f"↑ {height_name}", (SAFE.left + 0.05, HEADER.bottom + 0.7), 42, "cost", "left", halo=True)
        self._costs = Labels(_TICK_SIZE, "muted", "left", halo=True)
        self.axis = VGroup(self._line, self._ticks, self._marked, self._across)
        self.paper = GraphPaper()
        self.add(self.ground, self.paper, self.curve, self.axis, self._up, self._costs)
        self.redraw()

    def fitted(self, box: Box, window: Window) -> Viewport:
        floor = box.bottom + _AXIS_ROW
        area = Box(box.left - BLEED, box.right + BLEED, floor, FRAME.top)
        return Viewport(Box(box.left, box.right, floor + _LANE, box.top), window, area)

    def redraw(self) -> None:
        area, graph = self.area, self.graph(self._bottoms, 181)
        self.curve.lines(clipped(graph, area.inset(top=-0.1)))
        # In close-up the curve runs out of the picture. It must not seem to end on the axis, at no cost.
        at_the_floor = (self.viewport.box.bottom - 0.05, 1), (area.bottom + 0.1, 0)
        self.curve.faded((*_UNDER_THE_HEADER, *at_the_floor))
        self.paper.rule(self.viewport)
        self._draw_ground(graph)
        # Beside another picture it keeps only its curve: a wash or an axis would end abruptly.
        is_wide = ease(area.width - 7.3)
        set_presence(self.paper, is_wide)
        for part in self.ground, self.axis, self._up:
            set_presence(part, is_wide * self._brightness)
        self._draw_axis()
        self._draw_scale(graph)

    def _draw_scale(self, graph: Array) -> None:
        """Costs, down the left edge, where there is room for their digits and the curve is not in the way."""
        area, seen = self.area, self.viewport.seen
        ticks = ticks_like(seen.y, 0.55 * (seen.y[1] - seen.y[0]) / area.height, units=(1, 5))  # As the paper is ruled.
        texts, ys = tick_labels(ticks), self.place(seen.x[0], ticks)[:, 1]
        fits = max((width_of(text, _TICK_SIZE) for text in texts), default=0) < _SCALE_WIDTH - 0.15
        lowest = max(graph[..., 1].min(initial=np.inf) - 0.1, area.bottom + 0.2)
        column = Box(SAFE.left - 0.1, SAFE.left + _SCALE_WIDTH - 0.1, area.bottom, area.top)
        arrows = self.place(seen.x[0], self.arrows_at)[:, 1:] + (-0.15, 0.15)
        passing = np.vstack([clipped(graph, column)[..., 1], arrows])
        labels = self._costs.write([(text, (SAFE.left + 0.05, y)) for text, y in zip(texts, ys, strict=True)])
        for label, y in zip(labels, ys, strict=True):
            gaps = np.maximum(passing.min(axis=1) - y, y - passing.max(axis=1)) - 0.15
            has_room = min(y - lowest, HEADER.bottom - 0.3 - y, *gaps) / 0.03
            set_presence(label, ease(has_room) * presence_of(self.axis) if fits else 0.0)

    @property
    def room(self) -> Box:
        """For a callout: between the header, the axis and the scale of costs."""
        left, right = max(self.area.left, SAFE.left) + _SCALE_WIDTH, min(self.area.right, SAFE.right)
        return Box(left, right - 0.05, self.area.bottom + 0.1, HEADER.bottom)

    def _draw_ground(self, graph: Array) -> None:
        """A faint wash under the curve."""
        low, high = self.area.bottom, self.area.top
        pieces = np.split(graph, np.flatnonzero((graph[1:, 0] != graph[:-1, 1]).any(axis=1)) + 1)
        outlines = []
        for piece in filter(len, pieces):
            top = np.vstack([piece[:, 0], piece[-1:, 1]]).clip((-np.inf, low), (np.inf, high))
            corners = np.vstack([top, (top[-1, 0], low), (top[0, 0], low)])
            outlines.append(np.stack([corners, np.roll(corners, -1, axis=0)], axis=1))
        self.ground.lines(np.vstack(outlines) if outlines else []).faded(((high, 1), (low, 0)))

    def _draw_axis(self) -> None:
        area, seen = self.area, self.viewport.seen.x
        level, right = area.bottom - 0.33, min(area.right - 0.15, SAFE.right) - 0.2
        self._across.put("w", (right + 0.14, level))
        taken = [(self._across.box, 1.0)]

        def room_for(label: Label) -> float:
            """From 1 with room to spare, to 0 where it would touch another or leave the safe area."""
            box = label.box
            gaps = [(max(box.left - other.right, other.left - box.right), share) for other, share in taken]
            clear = [1 - share * ease(1 - (gap - 0.2) / 0.06) for gap, share in gaps]
            return min(*clear, ease((box.left - SAFE.left) / 0.06), ease((right - box.right) / 0.06))

        spots = [(mark.text, (self.place(mark.w, 0)[0], level)) for mark in self._marks]
        for mark, label in zip(self._marks, self._marked.write(spots), strict=True):
            presence = mark.presence * room_for(label)
            set_presence(label, presence)
            taken.append((label.box, min(1, 3 * presence)))

        unit = (seen[1] - seen[0]) / area.width
        widest = max(width_of(text, _TICK_SIZE) for text in tick_labels(ticks_like(seen, 1.3 * unit)) or [""])
        ticks = ticks_like(seen, max(1.3, widest + 0.6) * unit)
        xs = self.place(ticks, 0)[:, 0]
        for label in self._ticks.write([(text, (x, level)) for text, x in zip(tick_labels(ticks), xs, strict=True)]):
            set_presence(label, room_for(label))
        notches = [[(x, area.bottom), (x, area.bottom - 0.09)] for x in xs]
        self._line.lines([[area.at(0, 0), area.at(1, 0)], *notches])

    @np.errstate(all="ignore")
    def places_along(self, count: int) -> Array:
        """Values of w, evenly spread over the part of the curve that is in its box."""
        w = np.linspace(*self.x_span, 400)
        seen = w[inside(self.place(w, self.cost.cost(w[:, None])), self.viewport.box.inset(top=0.3))]
        return seen[np.linspace(0, len(seen) - 1, count).astype(int)] if len(seen) else np.array([np.mean(self.x_span)])

    def set_brightness(self, to: float, run_time: float = 0.9) -> Motion:
        """The curve and its axes, leaving the paper and what rides on it."""
        start = self._brightness

        def change(t: float) -> None:
            self._brightness = start + t * (to - start)
            set_presence(self.curve, self._brightness)
            self.redraw()

        return Tween(change, run_time=run_time)

    def mark(self, w: float, text: str) -> Motion:
        """Names a place on the axis. Ticks that are in its way give way."""
        mark = _Mark(w, text)
        self._marks.append(mark)

        def show(t: float) -> None:
            mark.presence = t
            self._draw_axis()

        return Tween(show, run_time=0.35)

    def unmark(self) -> Motion:
        marks = list(self._marks)

        def hide(t: float) -> None:
            for mark in marks:
                mark.presence = 1 - t
            if t >= 1:
                self._marks = [mark for mark in self._marks if mark not in marks]
            self._draw_axis()

        return Tween(hide, run_time=0.3)
