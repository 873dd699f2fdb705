"""A cost curve that fills the frame and runs to its edges, over a single axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup

from gdclips.narration.numbers import tick_labels
from gdclips.stage.curves.curve import OnACurve
from gdclips.stage.curves.framing import whole_valley
from gdclips.stage.curves.graph_paper import GraphPaper
from gdclips.stage.layout import FRAME, SAFE, Box
from gdclips.stage.motion import Motion, Tween, ease, set_presence
from gdclips.stage.replay import need
from gdclips.stage.shapes import Arrow, Shape, clipped
from gdclips.stage.shots import HEADER, PICTURE
from gdclips.stage.text import Label, Labels, width_of
from gdclips.stage.ticks import ticks_like
from gdclips.stage.viewport import Viewport, Window
from gdmath import Trajectory
from gdmath.valleys import minima_of_curve

_AXIS_ROW = 0.5
_LANE = 0.55
"""Between the axis and the curve's bottom, for arrows."""
_TICK_SIZE = 38


@dataclass
class _Mark:
    w: float
    text: str
    presence: float = 0


class OpenCurve(OnACurve):
    """The curve of the runs' cost. `height_name` says what is up."""

    fading = ((HEADER.bottom + 0.45, 0), (HEADER.bottom - 0.1, 1))

    def __init__(self, runs: Sequence[Trajectory], height_name: str = "J") -> None:
        need(runs, 1, "OpenCurve")
        self.cost, self._bottoms = runs[0].objective, minima_of_curve(runs[0].objective)
        super().__init__(self.fitted(PICTURE, whole_valley(runs)))
        self._marks: list[_Mark] = []
        self.ground = Shape(fill="cost", opacity=0.17).set_z_index(-3)
        self.curve = Shape("cost", 6.5)
        self._line, self._ticks = Shape("muted", 2), Labels(_TICK_SIZE, "muted")
        self._marked = Labels(46, "w")
        self._across, self._up = Label("w", size=46), Label(height_name, size=40, ink="cost", align="left", halo=True)
        self._up_arrow = Arrow("cost", 0.03)
        self.axis = VGroup(self._line, self._ticks, self._marked, self._across)
        self.up = VGroup(self._up, self._up_arrow)
        self.paper = GraphPaper()
        self.add(self.ground, self.paper, self.curve, self.axis, self.up)
        self.redraw()

    def fitted(self, box: Box, window: Window) -> Viewport:
        """Above a strip, it does without its axis."""
        has_axis = box.bottom <= PICTURE.bottom
        floor = box.bottom + _AXIS_ROW * has_axis
        right = FRAME.right if box.right >= PICTURE.right else box.right
        area = Box(FRAME.left if box.left <= PICTURE.left else box.left, right, floor, FRAME.top)
        return Viewport(Box(box.left, box.right, floor + (_LANE if has_axis else 0.3), box.top), window, area)

    def redraw(self) -> None:
        area, graph = self.area, self.graph(self._bottoms, 181)
        self.curve.lines(clipped(graph, area.inset(top=-0.1)))
        # In close-up the curve runs out of the picture. It must not seem to end on the axis, at no cost.
        self.curve.faded(((self.viewport.box.bottom - 0.05, 1), (area.bottom + 0.1, 0)))
        self.paper.rule(self.viewport)
        self._draw_ground(graph)
        above_its_place = area.bottom - PICTURE.bottom - _AXIS_ROW
        set_presence(self.axis, 1 - ease(above_its_place / 0.3))
        self._draw_axis()
        foot = np.array([SAFE.left + 0.15, area.bottom + 1.05])
        self._up_arrow.between(foot - (0, 0.22), foot + (0, 0.38))
        self._up.put(self._up.text, foot + (0.22, 0.05))

    def _draw_ground(self, graph: np.ndarray) -> None:
        """A faint wash under the curve. It goes when the plot leaves the frame's edge, or it would end abruptly."""
        low, high = self.area.bottom, self.area.top
        for backdrop in self.ground, self.paper:
            set_presence(backdrop, 1 - ease((FRAME.right - self.area.right) / 0.8))
        pieces = np.split(graph, np.flatnonzero((graph[1:, 0] != graph[:-1, 1]).any(axis=1)) + 1)
        outlines = []
        for piece in filter(len, pieces):
            top = np.vstack([piece[:, 0], piece[-1:, 1]]).clip((-np.inf, low), (np.inf, high))
            corners = np.vstack([top, (top[-1, 0], low), (top[0, 0], low)])
            outlines.append(np.stack([corners, np.roll(corners, -1, axis=0)], axis=1))
        self.ground.lines(np.vstack(outlines) if outlines else []).faded(((high, 1), (low, 0)))

    def _draw_axis(self) -> None:
        area, seen = self.area, self.viewport.seen.x
        level, right = area.bottom - 0.33, min(area.right, SAFE.right) - 0.2
        self._across.put("w", (right, level))
        taken = [(self._across.box, 1.0)]

        def room_for(label: Label) -> float:
            """From 1 with room to spare, to 0 where it would touch another or leave the safe area."""
            box = label.box
            gaps = [(max(box.left - other.right, other.left - box.right), share) for other, share in taken]
            clear = [1 - share * ease(1 - (gap - 0.1) / 0.25) for gap, share in gaps]
            return min(*clear, ease((box.left - SAFE.left) / 0.2), ease((right - box.right) / 0.2))

        spots = [(mark.text, (self.place(mark.w, 0)[0], level)) for mark in self._marks]
        for mark, label in zip(self._marks, self._marked.write(spots), strict=True):
            set_presence(label, presence := mark.presence * room_for(label))
            taken.append((label.box, min(1, 3 * presence)))

        unit = (seen[1] - seen[0]) / area.width
        widest = max(width_of(text, _TICK_SIZE) for text in tick_labels(ticks_like(seen, 1.3 * unit)) or [""])
        ticks = ticks_like(seen, max(1.3, widest + 0.6) * unit)
        xs = self.place(ticks, 0)[:, 0]
        for label in self._ticks.write([(text, (x, level)) for text, x in zip(tick_labels(ticks), xs, strict=True)]):
            set_presence(label, room_for(label))
        notches = [[(x, area.bottom), (x, area.bottom - 0.09)] for x in xs]
        self._line.lines([[area.at(0, 0), area.at(1, 0)], *notches])

    def outline(self) -> Shape:
        """A faint, dashed copy of the curve as it stands, to compare a changed one with."""
        dashes = self.graph(self._bottoms, 181)[::2]
        return Shape("cost", 3, opacity=0.55).lines(clipped(dashes, self.area)).set_z_index(-1)

    def mark(self, w: float, text: str) -> Motion:
        """Names a place on the axis. Ticks that are in its way give way."""
        self._marks.append(mark := _Mark(w, text))

        def show(t: float) -> None:
            mark.presence = t
            self._draw_axis()

        return Tween(show, run_time=0.35)

    def unmark(self) -> Motion:
        marks = list(self._marks)

        def hide(t: float) -> None:
            for mark in marks:
                mark.presence = 1 - t
            self._marks = [mark for mark in self._marks if t < 1 or not any(mark is each for each in marks)]
            self._draw_axis()

        return Tween(hide, run_time=0.3)
