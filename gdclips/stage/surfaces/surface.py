"""A cost in w and b as a ground, with a ring for each level."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from gdclips.stage.layout import Box, active_layout
from gdclips.stage.pen import BODY, Pen
from gdclips.stage.plot import Plot
from gdclips.stage.replay import need
from gdclips.stage.shapes import NOTHING, clipped, through
from gdclips.stage.surfaces.camera import SurfaceView
from gdclips.stage.surfaces.region import Region, rim_height
from gdclips.stage.surfaces.shading import Field, Section, painted, under_the_ceiling
from gdclips.stage.values import CALM, LONG, SLOW, Keys, Live, Value, ease, read
from gdclips.stage.viewport import Span, Window, padded
from gdmath import Objective, Trajectory, minimum_below
from gdmath.objective import Array

_RINGS = 8
"""From floor to ceiling."""


class _Traced(NamedTuple):
    """The latest rings, and what they were traced for. They stay the same while the camera only turns."""

    cost: Objective
    window: Window
    floor: float
    ring: Callable[[float], Array]


class Surface(Plot):
    """In a box it opens as seen from the side. `skin` and `rings` are the strengths of its colours and its contours.

    As `dark` goes to 1, it is hidden except within the circle that `lit` gives, as a centre and a radius in units
    of w. `dye` gives the RGBA to lay over any points, and `dyed` how much of that shows. `cost` takes the place of
    the region's own, if it is to change.
    """

    camera: Value[SurfaceView]  # type: ignore[assignment]

    def __init__(
        self,
        box: Box | SurfaceView,
        region: Region,
        runs: Sequence[Trajectory] = (),
        cost: Live[Objective] | None = None,
        lit: Callable[[], tuple[ArrayLike, float]] | None = None,
        dye: Field | None = None,
    ) -> None:
        need(runs, 2, "Surface")
        self.region, self._runs, self._cost, self.lit, self.dye = region, runs, cost or region.cost, lit, dye
        self._least, self._is_a_bowl = region.least, region.cost.only_minimum() is not None
        super().__init__(self._first_view(box) if isinstance(box, Box) else box, "w", "b")
        self.skin, self.rings, self.dark, self.dyed = Value(1.0), Value(1.0), Value(0.0), Value(0.0)
        self._traced: _Traced | None = None

    def _first_view(self, box: Box) -> SurfaceView:
        return self.from_the_side(box)

    def _heights(self, window: Window, percentile: float) -> Span:
        costs = replace(self.region, w=window.x, b=window.y).grid(41)[1]
        return padded([self._least, np.percentile([self._least, *costs[np.isfinite(costs)]], percentile)], 0)

    def from_above(
        self,
        box: Box,
        window: Window | None = None,
        area: Box | None = None,
        is_equal: bool = True,
        percentile: float = 92,
    ) -> SurfaceView:
        """As a map, whose numbers lie inside `box`. The ground runs on to the edges of `area`.

        Its colours are spent on the costs up to that `percentile` of those in view.
        """
        flat = self.within(box, window or self.region.window)
        flat = replace(flat.evened() if is_equal else flat, area=area or box)
        return SurfaceView(flat.box, flat.window, flat.area, heights=self._heights(flat.seen, percentile))

    def from_the_side(
        self,
        box: Box,
        turn: float | None = None,
        tilt: float = 55,
        window: Window | None = None,
        tallness: float | None = None,
        is_equal: bool = False,
    ) -> SurfaceView:
        """As a surface that fills `box`, by default from where the runs are best seen.

        `tallness` is its height over the width of its floor. That floor is square, unless its scales are equal.
        """
        window = window or self.region.window
        is_a_whole_bowl = self._is_a_bowl and self._runs and window == self.region.window
        heights = (
            (self._least, rim_height(self._runs)) if is_a_whole_bowl else padded(self._heights(window, 100), 0, 0.01)
        )
        depth = float(np.ptp(window.y) / np.ptp(window.x)) if is_equal else 1
        rise = tallness or (0.55 if self._is_a_bowl else 0.3)
        view = SurfaceView(Box(0, 1, 0, depth), window, active_layout().frame, heights=heights, rise=rise, tilt=tilt)
        points, costs = self._outline(view)
        view = replace(view, turn=self._best_turn(view, points[:-4]) if turn is None else turn)
        if not is_equal:
            across, along = (np.ptp(each) for each in view.across_and_depth(points[:-4]))
            stretch = float(np.clip(0.7 * across / max(along, 1e-9), 1, 4))
            view = replace(
                view, stretch=stretch, stretched_at=view.turn, rise=rise * across if self._is_a_bowl else rise
            )
            points, costs = self._outline(view)
        return view.fitted(points, costs, box.inset(0.2, 0.2, 0.2, 0.1))

    def _outline(self, view: SurfaceView) -> tuple[Array, Array]:
        """What must be in view: the ground under the ceiling, and the axes."""
        region = replace(self.region, w=view.window.x, b=view.window.y)
        points, costs = region.grid(101)
        is_shown, ends = costs <= view.heights[1], self._axes(view).reshape(-1, 2)
        is_shown.flat[[0, -1, 100]] |= is_shown.sum() < 3
        return np.vstack([points[is_shown], ends]), np.append(
            np.nan_to_num(costs[is_shown]).clip(*view.heights), np.full(4, view.heights[0])
        )

    def _best_turn(self, view: SurfaceView, outline: Array) -> float:
        """The ground lies broadside, and the runs come down its far side, a little across the line of sight."""

        def merit(turn: float) -> float:
            turned = replace(view, turn=turn)
            across, depth = turned.across_and_depth(outline)
            found = np.log(np.ptp(across) / np.ptp(depth)) - abs(turn) / 400
            for run in self._runs:
                (x, last_x), (y, last_y) = turned.across_and_depth(run.points[[0, -1]].clip(-1e100, 1e100))
                found += np.cos(np.arctan2(abs(last_x - x), y - last_y) - 0.7) / len(self._runs)
            return float(found)

        return max((turn for turn in range(-170, 180, 10) if 15 < turn % 90 < 75), key=merit)

    def _axes(self, view: SurfaceView) -> Array:
        """The ends of those of w and b: the floor's two near edges. A bowl only keeps room for a cross under it."""
        region, turn = replace(self.region, w=view.window.x, b=view.window.y), np.radians(view.turn)
        if self._is_a_bowl:
            tips = view.project(region.points(0.5 + 0.5 * np.eye(2)), view.heights[0]) - view.centre
            arms = np.diag(np.minimum(0.17 * view.box.width / np.hypot(*tips.T), 0.5))
            return region.points(0.5 + np.stack([-arms, arms], axis=1))
        w, b = -0.04 if np.sin(turn) >= 0 else 1.04, -0.04 if np.cos(turn) >= 0 else 1.04
        return region.points(np.array([[(0.1, b), (0.9, b)], [(w, 0.1), (w, 0.9)]]))

    def fly(self, turn: float = 0, tilt: float = 0, box: Box | None = None, seconds: float = LONG) -> Keys:
        """Swings the camera round and up by degrees, and carries the picture to another box."""
        now = self.camera()
        view = replace(now, turn=now.turn + turn, tilt=now.tilt - tilt)
        return self.look(view.fitted(*self._outline(view), box) if box else view, seconds)

    def zoom(self, w: Span | None = None, b: Span | None = None, seconds: float = CALM) -> Keys:
        """The floor comes to cover these spans, and the heights follow."""
        now = self.camera()
        window = Window(w or now.window.x, b or now.window.y)
        return self.look(replace(now, window=window, heights=self._heights(window, 100 if now.tilt else 92)), seconds)

    def zoom_to(self, *places: ArrayLike, seconds: float = SLOW) -> Keys:
        """Frames these points, and the bottom of the first one's valley."""
        points = np.vstack([*map(np.atleast_2d, places)]).clip(-1e30, 1e30)
        bottom = minimum_below(read(self._cost), points[0])
        points = points if bottom is None else np.vstack([points, bottom])
        reach = max(0.7 * np.ptp(points, axis=0).max(), 1e-6 * max(np.abs(points).max(), 1))
        w, b = (points.min(axis=0) + points.max(axis=0)) / 2
        now = self.camera()
        window = Window((w - reach, w + reach), (b - reach, b + reach))
        if now.tilt:
            return self.zoom(window.x, window.y, seconds)
        view = replace(now, window=window).evened()
        return self.look(replace(view, heights=self._heights(view.seen, 92)), seconds)

    def move(self, box: Box, seconds: float = CALM) -> Keys:
        now = self.camera()
        return self.fly(box=box, seconds=seconds) if now.tilt else self.look(self.from_above(box, now.window), seconds)

    @np.errstate(all="ignore")
    def cost_at(self, points: ArrayLike) -> Array:
        return read(self._cost).cost(np.asarray(points, float))

    def at(self, x: ArrayLike, y: ArrayLike) -> Array:
        """On the ground."""
        points = np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float)
        return self.at_height(points, self.cost_at(points) if self.camera().tilt else 0)

    def at_height(self, points: ArrayLike, costs: Array | float) -> Array:
        """Above or below the ground, such as on its floor."""
        return self.camera().project(np.asarray(points, float), costs)

    def path(self, points: ArrayLike) -> Array:
        view, legs = self.camera(), through(points)
        if not view.tilt:
            return super().path(points)
        cuts = np.linspace(legs[:, 0], legs[:, 1], int(np.clip(1200 // max(len(legs), 1), 2, 40)), axis=1)
        places = self.locate(cuts)
        if view.solidity == 1:
            places[view.shares(self.cost_at(cuts)) > 1.01] = np.nan
        return self.cropped(np.stack([places[:, :-1], places[:, 1:]], axis=2))

    def paint(self, pen: Pen) -> None:
        view, cost, veil = self.camera(), read(self._cost), self._veil()
        box = self._extent(view)
        if box.width > 0 and box.height > 0:
            if self.skin():
                pen.picture(box, partial(painted, view, cost, box, self._dye(), veil), self.skin())
            if self.rings():
                self._paint_rings(pen, box, veil)
        if not view.turn:
            self._paint_numbers(pen, "text", self.axes() * (1 - ease(view.tilt / 2)), has_halo=True)
        if strength := self.axes() * ease(2 * view.solidity - 1):
            if self._is_a_bowl:  # It would hide the tips of axes under it.
                safe = active_layout().safe
                self.paint_compass(pen, (max(box.left, safe.left) + 0.3, max(box.bottom, safe.bottom) + 0.3), strength)
            else:
                self._paint_edges(pen, strength)

    def paint_compass(self, pen: Pen, corner: ArrayLike, opacity: float = 1) -> None:
        """The ways in which w and b grow, as two arrows that keep above `corner` and to its right."""
        view = self.camera()
        points = view.window.centre + np.vstack([(0, 0), np.diag(1 / np.array(view.units))])
        middle, *tips = self.at_height(points, view.heights[0])
        ways = np.array([(tip - middle) / np.hypot(*(tip - middle)) for tip in tips])
        tail = np.asarray(corner) - (1, 1.5) * ways.min(axis=0, initial=0)
        for name, way in zip("wb", ways, strict=True):
            pen.arrow(tail, tail + way, name, 0.045, opacity)
            pen.text(name, tail + way, name, BODY, tuple(way), opacity, has_halo=True)

    def _paint_edges(self, pen: Pen, strength: float) -> None:
        view = self.camera()
        for name, (tail, tip) in zip("wb", self.at_height(self._axes(view), view.heights[0]), strict=True):
            pen.arrow(tail, tip, name, 0.025, 0.8 * strength, "floor")
            way = (tip - tail) / np.hypot(*(tip - tail))
            pen.text(name, tip, name, BODY, tuple(way), strength, has_halo=True)

    def _extent(self, view: SurfaceView) -> Box:
        """Of its pixels."""
        area = view.area
        if view.solidity < 1:
            return area
        places = view.project(*under_the_ceiling(view, read(self._cost)))
        (left, bottom), (right, top) = places.min(axis=0, initial=99) - 0.2, places.max(axis=0, initial=-99) + 0.2
        return Box(max(left, area.left), min(right, area.right), max(bottom, area.bottom), min(top, area.top))

    def _dye(self) -> Field | None:
        dye, strength = self.dye, self.dyed()
        return (lambda points: dye(points) * (1, 1, 1, strength)) if dye and strength else None

    def _veil(self) -> Field | None:
        if not (dark := self.dark()):
            return None
        (centre, radius), (across, up) = self.lit() if self.lit else ((0, 0), 0), self.units

        def veil(points: Array) -> Array:
            distance = np.hypot(*np.moveaxis((points - np.asarray(centre)) * (1, up / across), -1, 0))
            return np.asarray(dark * (6 * distance / max(radius, 1e-300) - 5).clip(0, 1))

        return veil

    def _levels(self, view: SurfaceView) -> list[tuple[float, float]]:
        """Roots of height, each with its strength. They hold during a zoom, and new ones fade in between."""
        home, now = (float(np.sqrt(np.ptp(each.heights))) for each in (self.camera.initial, view))
        halvings, part = divmod(round(float(np.log2(home / now)), 6), 1)
        spacing = home / _RINGS / 2 ** (halvings + 1)
        reach = now * (0.999 if view.solidity == 1 else 1.6)
        levels = [
            (number * spacing, ease(3 * part - 2) if number % 2 else 1) for number in range(1, int(reach / spacing) + 1)
        ]
        return [(root, strength * (1 if root < now else 1 - view.solidity)) for root, strength in levels if strength]

    def _paint_rings(self, pen: Pen, box: Box, veil: Field | None) -> None:
        view, cost = self.camera(), read(self._cost)
        window, floor = view.window if view.solidity == 1 else view.seen, view.heights[0]
        traced = self._traced
        if traced is None or traced.cost is not cost or (traced.window, traced.floor) != (window, floor):
            region = replace(self.region, cost=cost, w=window.x, b=window.y)
            traced = self._traced = _Traced(cost, window, floor, _tracer(region, floor))
        section = Section.of(view, cost, box, 200, 160) if view.solidity == 1 else None
        rim = [(0.998 * float(np.sqrt(np.ptp(view.heights))), 2 * view.solidity)] if self._is_a_bowl else []
        for root, strength in self._levels(view) + rim:
            ring = traced.ring(root)
            ring = ring[veil(ring[:, 0]) < 0.5] if veil else ring
            height, strength = floor + root**2, 0.3 * strength * self.rings()
            places = view.project(ring, min(height, view.heights[1]))
            is_seen = section.shows(view, ring[:, 0], np.array(height)) if section else np.ones(len(ring), bool)
            pen.segments(clipped(places[is_seen], view.area), "text", 1.6, strength, "ground")
            if self._is_a_bowl and section:  # Its near wall is drawn in wire, and its map lies on the floor.
                pen.segments(clipped(places[~is_seen], view.area), "text", 1.6, 0.6 * strength, "ground")
                under = min(strength, 0.3) * ease(view.tilt / 20 - 1)
                pen.segments(clipped(view.project(ring, floor), view.area), "cost", 1.4, under, "floor")


def _tracer(region: Region, floor: float) -> Callable[[float], Array]:
    """From the root of a height to the segments of its ring."""
    points, roots = region.roots(141, floor)
    lines = contourpy.contour_generator(points[..., 0], points[..., 1], roots).lines
    return lru_cache(64)(lambda root: np.vstack([NOTHING, *(through(np.asarray(line)) for line in lines(root))]))


class ContourMap(Surface):
    """It opens as seen from above, with equal scales. Where its box touches the safe area's edge, it runs on."""

    def _first_view(self, box: Box) -> SurfaceView:
        layout = active_layout()
        edges = zip(*(vars(each).values() for each in (box, layout.safe, layout.frame)), strict=True)
        return self.from_above(box, area=Box(*(outer if abs(own - safe) < 1e-6 else own for own, safe, outer in edges)))

    def zoom(self, x: Span | None = None, y: Span | None = None, seconds: float = CALM) -> Keys:
        """Its spans are named as those of any flat plot."""
        return super().zoom(x, y, seconds)
