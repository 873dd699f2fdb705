"""A run as a ball and its trail, on a curve, a map or a surface."""

import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.layout import PIXEL, active_layout
from gdclips.stage.marks import Spot
from gdclips.stage.pen import BODY, Pen
from gdclips.stage.plot import Plot
from gdclips.stage.replay import Followed, Follower
from gdclips.stage.shapes import distinct, inside
from gdclips.stage.text import width_of
from gdclips.stage.values import Live, Value, read
from gdmath.objective import Array

_MOST_HOPS = 60


class Ball(Follower):
    """`trail` is the strength of the marks that it leaves. A trail that `is_dashed` tells it from a rival's.

    On a curve, one that `is_dotted` marks only the landings, for steps too short to be drawn as arrows.
    Its `name` goes with it, on that `side`.
    """

    def __init__(
        self,
        plot: Plot,
        run: Followed,
        ink: Live[str] = "ball",
        is_dashed: bool = False,
        is_dotted: bool = False,
        name: str = "",
        side: tuple[float, float] = (0, 1),
    ) -> None:
        super().__init__(run)
        self.plot, self._ink, self._is_dashed, self._is_dotted = plot, ink, is_dashed, is_dotted
        self.trail, self.run_name, self._side = Value(1.0), name, side

    @property
    def ink(self) -> str:
        return read(self._ink)

    @property
    def place(self) -> Array:
        """In the frame."""
        point = self.point
        return self.plot.at(point[0], self.cost) if len(point) == 1 else self.plot.locate(point)

    @property
    def is_in_view(self) -> bool:
        return all(inside(self.place, box) for box in (self.plot.camera().area, active_layout().whole))

    def get_center(self) -> Array:
        """For Manim, which would otherwise count its trail too."""
        return np.append(self.place, 0)

    def ring(self, ink: Live[str] = "text") -> Spot:
        """Round it, wherever it goes."""
        return Spot(self.plot, lambda: (self.w, self.cost) if len(self.point) == 1 else self.point, ink)

    def paint(self, pen: Pen) -> None:
        if strength := self.trail() * self.present() * (1 - min(2 * self.held(), 1)):
            on_a_curve = self._paint_landings if self._is_dotted else self._paint_hops
            (on_a_curve if len(self.point) == 1 else self._paint_path)(pen, strength)
        area, place = self.plot.camera().area, self.place
        if self.is_in_view:
            pen.ball(place, self.ink, self.present())
            if self.run_name:
                self._paint_name(pen)
        elif len(way := self.plot.cropped(np.array([area.at(0.5, 0.5), place]))):  # An arrow shows where it went.
            middle, edge = way[0]
            outward = (edge - middle) / np.hypot(*(edge - middle))
            pen.arrow(edge - 0.6 * outward, edge - 0.1 * outward, self.ink, 0.09, self.present())

    def _paint_name(self, pen: Pen) -> None:
        """Clear of the axes."""
        box, half = self.plot.camera().box, np.array([width_of(self.run_name, BODY), BODY * PIXEL]) / 2 + 0.12
        centre = self.place + np.multiply(self._side, half + 0.22)
        centre = np.maximum(centre, box.at(0, 0) + half)
        pen.text(self.run_name, centre, self.ink, BODY, opacity=self.present(), has_halo=True)

    @property
    def _step_ink(self) -> str:
        """A step is white, unless its run has a colour of its own."""
        return "text" if self.ink == "ball" else self.ink

    def _paint_landings(self, pen: Pen, strength: float) -> None:
        made = self.steps_done + 1
        landings = self.plot.at(self.run.points[:made, 0], self.run.costs[:made])
        pen.dots(landings[inside(landings, self.plot.camera().area)], self.ink, 0.06, strength, "marks")

    def _paint_hops(self, pen: Pen, strength: float) -> None:
        run, shown = self.run, min(self.steps_done, _MOST_HOPS)
        corners = self.plot.at(run.points[: shown + 1, 0], run.costs[: shown + 1])
        if shown == self.steps_done and self.clock() > shown:
            corners = np.vstack([corners, self.place])
        turns = np.c_[corners[1:, 0], corners[:-1, 1]]
        pen.dashes(self.plot.cropped(np.stack([turns, corners[1:]], axis=1)), self.ink, 0.7 * strength)
        arrows = self.plot.cropped(np.stack([corners[:-1], turns], axis=1))
        pen.arrow(arrows[:, 0], arrows[:, 1], self._step_ink, 0.04, 0.85 * strength)
        pen.dots(corners[:-1][inside(corners[:-1], self.plot.camera().area)], self.ink, 0.05, strength)

    def paint_sample(self, pen: Pen, start: ArrayLike, end: ArrayLike, strength: float) -> None:
        """A short piece of its trail, for a key."""
        self._paint_line(pen, np.array([[start, end]]), strength)

    def _paint_line(self, pen: Pen, line: ArrayLike, strength: float) -> None:
        (pen.broken if self._is_dashed else pen.segments)(line, self._step_ink, 4.5, strength)

    def _paint_path(self, pen: Pen, strength: float) -> None:
        run, done = self.run, self.steps_done
        steps = np.unique(np.r_[: min(done, 400) + 1, np.geomspace(1, max(done, 1), 600).astype(int)].clip(0, done))
        landings = run.points[steps]
        way = np.vstack([landings, self.point])
        if run.optimizer.moves_in_turn:
            turns = np.c_[way[1:, 0], way[:-1, 1]]
            way = np.vstack([np.stack([way[:-1], turns], axis=1).reshape(-1, 2), way[-1]])
        line = self.plot.path(way)
        pen.segments(line, "background", 8, 0.5 * strength)
        self._paint_line(pen, line, strength)
        places = self.plot.locate(landings)
        places = places[inside(places, self.plot.camera().area)]
        pen.dots(places[distinct(places, 0.1)], self._step_ink, 0.06, strength, "marks")
