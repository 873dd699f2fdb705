"""A two-parameter cost in three dimensions, seen by a camera that can move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from manim import Mobject
from numpy.typing import ArrayLike

from gdclips.stage.layout import FRAME, SAFE, Box
from gdclips.stage.motion import Appear, AtOnce, Motion, Picture, Tween, Vanish, ease, presence_of
from gdclips.stage.painting import Painting
from gdclips.stage.replay import need
from gdclips.stage.shapes import Shape, clipped, inside
from gdclips.stage.surfaces.region import Region, rim_height
from gdclips.stage.viewport import Span, Window, padded
from gdclips.stage.views.plot import Plot
from gdclips.stage.views.surfaces.projection import Camera
from gdclips.stage.views.surfaces.relief import Relief
from gdclips.stage.views.surfaces.space_axes import SpaceAxes
from gdclips.stage.views.surfaces.terrain import RINGS, rings_of
from gdmath import Trajectory
from gdmath.objective import Array

_GRID = 700
_FACING_NORTH = 270
_UNIT = Box(0, 1, 0, 1)
UNDER_A_TITLE = Box(-6.7, 6.7, -3.55, 2.4)


class Surface(Picture):
    """The surface fills a cube whose floor is the region. `riders` are redrawn when the camera moves."""

    def __init__(
        self, box: Box, region: Region, runs: Sequence[Trajectory], facing: float | None = None, is_round: bool = False
    ) -> None:
        """`facing` is where the viewer stands, in degrees from the w axis. By default, where the runs are best seen.

        If it `is_round`, the corners of its floor are left out.
        """
        super().__init__()
        self._is_round = is_round
        need(runs, 2, "Surface")
        self.riders: list[Picture] = []
        self._is_bowl, self._least = region.cost.only_minimum() is not None, region.least
        costs = region.grid(45)[1]
        tallest = max(np.nanpercentile(costs, 80), *(run.costs[0] for run in runs))
        ceiling = rim_height(runs) if self._is_bowl else tallest + 1.2 * (tallest - np.nanmin(costs))
        low, high = padded([*costs[np.isfinite(costs)], *(run.costs[0] for run in runs)], 0)
        self._headroom = min((ceiling - low) / (high - low), 1.04) or 1
        edge = np.concatenate([costs[[0, -1]].ravel(), costs[:, [0, -1]].ravel()])
        is_whole = self._is_bowl and bool(edge.min() >= 0.99 * ceiling)
        self._facing = facing or _facing(region, runs, is_whole)
        self.ground, self.rings, self.rim = Painting(), Shape("text", 1.4, opacity=0.3), Shape("text", 2, opacity=0.8)
        self.axes = SpaceAxes(is_at_the_top=is_round)
        self.add(self.axes, self.ground, self.rings, self.rim)
        elevation, height = (38, 1.15) if self._is_bowl else (36, 0.9)
        camera = Camera(box, self._facing, elevation, height)
        self._survey(region, camera.height, _GRID)
        self._first_camera = self._fitted(camera)
        self.look(self._first_camera)

    def _survey(self, region: Region, steepness: float, size: int) -> None:
        self.region = region
        points, costs = region.grid(141)
        low, high = padded(costs[np.isfinite(costs)], 0)
        self.heights = padded([low, low + self._headroom * (high - low)], 0.12, 0)
        cube = self._in_cube(points, costs)
        deepest, palest = region.shade_range(self._least, 99)
        at_the_rim = float(np.sqrt(max(self.heights[1] - self._least, 0)))
        if at_the_rim > deepest:
            palest = min(palest, at_the_rim)
        shades = deepest, palest
        is_shown = (cube[..., 2] <= 1) & self._is_on_the_floor(cube)
        self._outline = np.vstack([(0, 0, 0.1), (0.1, 0.2, 0.2), cube[is_shown][::5]])
        self._relief = Relief(
            partial(self._fine_grid, region, self.heights, shades, size), self._facing, steepness, self._is_round
        )

        spacing = np.ptp(shades) / RINGS
        roots = spacing * (np.floor(shades[0] / spacing) + 1 + np.arange(RINGS))
        if self._is_round:  # Equal steps of height, as on a hiker's map.
            roots = np.sqrt(np.linspace(max(shades[0], 0) ** 2, max(high - self._least, 0), 30)[1:-1])
        rises = (self._least + roots**2 - self.heights[0]) / np.ptp(self.heights)
        rings = rings_of(cube, np.sqrt(np.maximum(costs - self._least, 0)), roots)
        self._rings = np.vstack([np.empty((0, 2, 3)), *map(_raised, rings, rises)])
        self._rings = self._rings[self._is_on_the_floor(self._rings[:, 0])]
        (rim,) = rings_of(cube, np.sqrt(np.maximum(cube[..., 2], 0)), np.array([np.sqrt(0.992)]))
        self._rim = _raised(rim, 0.992)

    def _is_on_the_floor(self, cube: Array) -> np.ndarray:
        return np.asarray((np.hypot(cube[..., 0], cube[..., 1]) < 0.97) | (not self._is_round))

    def _fine_grid(self, region: Region, heights: Span, shades: Span, size: int) -> tuple[Array, Array]:
        roots = region.roots(size, self._least)[1]
        costs = self._least + roots * np.abs(roots)
        return (costs - heights[0]) / np.ptp(heights), (roots - shades[0]) / np.ptp(shades)

    def _in_cube(self, points: Array, costs: Array) -> Array:
        rise = (costs - self.heights[0]) / (self.heights[1] - self.heights[0])
        return np.concatenate([2 * self.region.shares(points) - 1, rise[..., None]], axis=-1)

    def _fitted(self, camera: Camera) -> Camera:
        return camera.fitted(self._outline, camera.box.inset(0.4, 0.4, 0.3, 0.2))

    def redraw(self) -> None:
        self.look(self.camera)

    def look(self, camera: Camera) -> None:
        self.camera = camera
        if presence_of(self.axes):
            self.axes.look(camera)
        corners = camera.project(np.array([(x, y, z) for x in (-1, 1) for y in (camera.cut, 1) for z in (0, 1)], float))
        (left, bottom), (right, top) = corners.min(axis=0), corners.max(axis=0)
        box = Box(max(left, FRAME.left), min(right, FRAME.right), max(bottom, FRAME.bottom), min(top, FRAME.top))
        self.ground.cover(box, partial(self._relief.painted, camera, box))
        middles = self._rings.mean(axis=1)
        is_there = (middles[:, 1] >= camera.cut) & ((middles[:, 2] < 0.99) | (camera.relief < 0.5))
        rings = self._rings[is_there & self._relief.is_visible(camera, middles)]
        rings = camera.project(rings.clip(max=1))
        self.rings.lines(rings)
        rim = self._rim[(self._rim[:, 0, 1] >= camera.cut) & self._is_bowl]
        self.rim.lines(camera.project(rim)).strength(0.8 * camera.relief)
        for rider in filter(presence_of, self.riders):
            rider.redraw()

    @property
    def area(self) -> Box:
        return FRAME

    @property
    def room(self) -> Box:
        box = self.camera.box
        return Box(max(box.left, SAFE.left), min(box.right, SAFE.right), SAFE.bottom, min(box.top, SAFE.top - 1.4))

    @np.errstate(all="ignore")
    def _cube_of(self, points: Array) -> Array:
        return self._in_cube(points, self.region.cost.cost(points))

    def locate(self, points: ArrayLike) -> Array:
        """Where points on the surface appear in the frame; NaN for those that are off it."""
        cube = self._cube_of(np.asarray(points, float))
        is_shown = (cube[..., 2] >= 0) & (cube[..., 2] <= 1.01) & inside((cube[..., :2] + 1) / 2, _UNIT)
        is_shown &= self._is_on_the_floor(cube)
        return self.camera.project(np.where(is_shown[..., None], cube, np.nan))

    def draped(self, legs: Array) -> Array:
        """Straight moves of w and b, as segments that lie on the surface."""
        shares = clipped(self.region.shares(legs), _UNIT)
        cuts = np.linspace(shares[:, 0], shares[:, 1], max(2, min(30, 1500 // (len(shares) + 1))), axis=1)
        places = self.locate(self.region.points(cuts))
        pieces = np.stack([places[:, :-1], places[:, 1:]], axis=2).reshape(-1, 2, 2)
        return clipped(pieces, self.area)

    def _swung(self, turn: float, tilt: float, box: Box | None = None) -> Camera:
        now = self.camera
        return replace(now, box=box or now.box, azimuth=now.azimuth + turn, elevation=now.elevation + tilt)

    def look_from(self, turn: float = 0, tilt: float = 0) -> None:
        """Jump to where a later flight will set out."""
        self.look(self._fitted(self._swung(turn, tilt)))

    def fly(self, turn: float = 0, tilt: float = 0, box: Box | None = None, run_time: float = 3) -> Motion:
        """Swing the camera by degrees, and carry the picture to another box."""
        start, end = self.camera, self._swung(turn, tilt, box)
        return Tween(lambda t: self.look(self._fitted(start.toward(end, t))), self, run_time=run_time)

    def zoom(self, w: Span, b: Span, run_time: float = 2) -> Motion:
        """The floor comes to cover these spans, and the heights follow."""
        start = self.region

        def pan(t: float) -> None:
            window = start.window.toward(Window(w, b), t)
            self._survey(replace(start, w=window.x, b=window.y), self.camera.height, _GRID if t >= 1 else _GRID // 2)
            self.look(self._fitted(self.camera))

        return Tween(pan, self, run_time=run_time)

    def tilt_into(self, contours: Plot, *tracks: Mobject, run_time: float = 3) -> Motion:
        """Rises until it looks straight down, and then is the map. `tracks` are the map's own, to come on with it."""
        flight = Tween(self._flattening(contours), self, eased=False)
        return self._handing_over(flight, [contours, *tracks], (0.7, 1), run_time)

    def _flattening(self, contours: Plot) -> Callable[[float], None]:
        (left, bottom), (right, top) = contours.place(self.region.w, self.region.b)
        scale, centre = ((right - left) / 2, (top - bottom) / 2), ((left + right) / 2, (bottom + top) / 2)
        start, end = self.camera, replace(self._facing_north(), elevation=90, scale=scale, centre=centre)

        def flatten(t: float) -> None:
            relief = 1.0 if self._is_bowl else 1 - ease((t - 0.6) / 0.2)
            self.look(replace(start.toward(end, ease(t / 0.72)), relief=relief))

        return flatten

    def _facing_north(self) -> Camera:
        return self._swung((_FACING_NORTH - self.camera.azimuth + 180) % 360 - 180, 0)

    def _handing_over(self, flight: Motion, successors: Sequence[Mobject], during: Span, run_time: float) -> Motion:
        first, middle, last = np.linspace(*during, 3).tolist()
        arrival = Appear(*successors, during=(first, middle))
        departure = Vanish(self, *self.riders, during=(middle, last))
        return AtOnce(flight, Vanish(self.axes, during=(0, 0.2)), arrival, departure, run_time=run_time)


def _raised(segments: Array, height: float) -> Array:
    return np.concatenate([segments, np.full((len(segments), 2, 1), height)], axis=-1)


def _facing(region: Region, runs: Sequence[Trajectory], is_whole: bool) -> float:
    """The corner of the floor from which the paths come toward the viewer.

    A long bowl is seen broadside; but a piece cut from one would then look like a hill, so we look along it.
    """
    travel = np.sum([np.diff(region.shares(run.points[[0, -1]]), axis=0)[0].clip(-1, 1) for run in runs], axis=0)
    corners = np.array([225, 315, 135, 45])
    ways = np.c_[np.cos(np.radians(corners)), np.sin(np.radians(corners))]
    merits = ways @ travel / (np.hypot(*travel) or 1)
    bottom = region.cost.only_minimum()
    if bottom is None:
        return float(corners[merits.argmax()])
    hessian = region.cost.hessian(bottom)
    slant = hessian[0, 1] / np.sqrt(hessian[0, 0] * hessian[1, 1])
    # A path that comes straight on would be foreshortened to a speck.
    merits = (8 if is_whole else -8) * slant * ways.prod(axis=1) - np.abs(merits - 0.4)
    return float(corners[merits.argmax()] + 4)
