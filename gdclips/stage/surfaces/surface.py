"""A two-parameter cost in three dimensions, seen by a camera that can move."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from typing import Any

import numpy as np
from manim import Animation, ManimColor, UpdateFromAlphaFunc

from gdclips.stage.layout import Box
from gdclips.stage.mesh import Mesh
from gdclips.stage.panel import padded
from gdclips.stage.replay import Picture
from gdclips.stage.shapes import Shape, through
from gdclips.stage.surfaces.projection import Camera
from gdclips.stage.surfaces.region import Region, rim_height
from gdclips.stage.surfaces.space_axes import SpaceAxes
from gdclips.stage.theme import colour
from gdmath import Trajectory
from gdmath.objective import Array

_LIGHT = np.array([-0.45, 0.35, 0.82])
"""From the upper left of the viewer, wherever they stand."""


class Surface(Picture):
    """The surface fills a cube whose floor is the region. `riders` are redrawn when the camera moves."""

    def __init__(self, box: Box, region: Region, runs: Sequence[Trajectory]) -> None:
        super().__init__()
        self.region = region
        self.riders: list[Callable[[], None]] = []
        self._is_bowl = region.cost.only_minimum() is not None
        if self._is_bowl:
            self._ceiling = rim_height(runs)
            points = _rings(region, self._ceiling)
            costs = region.cost.cost(points)
            self._ceiling = min(self._ceiling, max(costs.max(), *(run.costs[0] for run in runs)))
        else:
            points, costs = region.grid(45)
            tallest = max(np.nanpercentile(costs, 80), *(run.costs[0] for run in runs))
            self._ceiling = min(np.nanmax(costs), tallest + 1.2 * (tallest - np.nanmin(costs)))
        self.heights = padded([np.nanmin(costs), self._ceiling], 0.12, 0)
        grid = self._in_cube(points, costs)
        is_whole = self._is_bowl and bool(np.ptp(grid[-1, :, 2]) < 0.01)
        self._rim = through(grid[-1].clip(max=1)) if is_whole else np.empty((0, 2, 3))
        self._build_facets(grid, (2, 3) if self._is_bowl else (2, 2))

        azimuth = _facing(region, runs, is_whole)
        elevation, height = (38, 1.15) if self._is_bowl else (36, 0.9)
        self.axes = SpaceAxes((region.w, region.b, self.heights), azimuth)
        outline = np.vstack([self.axes.corners, self._quads[:, 0]])
        self.camera = Camera(box, azimuth, elevation, height, outline, self.axes.gutter)
        self.solid, self.glass = Mesh(), Mesh(opacity=0.22)
        self.rim = Shape("text", 1.8, opacity=0.85)
        self.add(self.axes, self.solid, self.glass, self.rim)
        self.look(self.camera)

    def _in_cube(self, points: Array, costs: Array) -> Array:
        rise = (costs - self.heights[0]) / (self.heights[1] - self.heights[0])
        return np.concatenate([2 * self.region.shares(points) - 1, rise[..., None]], axis=-1)

    def _build_facets(self, grid: Array, line_every: tuple[int, int]) -> None:
        quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=2)
        i, j = np.indices(quads.shape[:2])
        m, n = line_every
        edges = np.stack([j % n == 0, (i + 1) % m == 0, (j + 1) % n == 0, i % m == 0], axis=-1)
        normals = np.cross(quads[:, :, 2] - quads[:, :, 0], quads[:, :, 3] - quads[:, :, 1])
        kept = np.isfinite(quads).all(axis=(2, 3)) & (quads[..., 2].min(axis=2) < 1) & (np.abs(normals[..., 2]) > 1e-12)
        self._kept = kept
        self._quads, self._edges = quads[kept].clip(max=1), edges[kept]
        self._normals = normals[kept] * np.sign(normals[kept][:, 2:])

    def look(self, camera: Camera) -> None:
        self.camera = camera
        self.axes.look(camera)
        centres = camera.turned(self._quads.mean(axis=1))
        normals = camera.turned(self._normals / (1, 1, camera.height**2))
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        # The near wall of a bowl is glass, so that nothing inside is ever hidden.
        is_turned_away = np.sum(normals * (camera.eye - centres), axis=1) < 0
        is_glass, edges = is_turned_away & self._is_bowl, self._edges_to_draw(is_turned_away, centres[:, 2])
        colours = _shaded(self._quads[..., 2].mean(axis=1), np.abs(normals @ _LIGHT))
        corners, far_first = camera.project(self._quads), np.argsort(centres[:, 2], kind="stable")
        for mesh, chosen in (self.solid, ~is_glass), (self.glass, is_glass):
            order = far_first[chosen[far_first]]
            mesh.cover(corners[order], colours[order], edges[order])
        self.rim.lines(camera.project(self._rim))
        for redraw in self.riders:
            redraw()

    def _edges_to_draw(self, is_turned_away: np.ndarray, nearness: Array) -> np.ndarray:
        """Mesh lines, each by the nearer of its two facets; and the silhouette, which a line makes smooth."""
        is_silhouette = self._beyond_each_edge(is_turned_away) != is_turned_away[:, None]
        return np.asarray(is_silhouette | self._edges & (self._beyond_each_edge(nearness) <= nearness[:, None]))

    def _beyond_each_edge(self, values: np.ndarray) -> Array:
        """The values of each facet's four neighbours; NaN where the surface ends."""
        grid = np.full(np.add(self._kept.shape, 2), np.nan)
        grid[1:-1, 1:-1][self._kept] = values
        neighbours = np.stack([grid[1:-1, :-2], grid[2:, 1:-1], grid[1:-1, 2:], grid[:-2, 1:-1]], axis=-1)
        return np.asarray(neighbours[self._kept])

    @np.errstate(all="ignore")
    def locate(self, points: Array) -> Array:
        """Where points on the surface appear in the frame; NaN for those above or below the picture."""
        cube = self._in_cube(points, self.region.cost.cost(points))
        is_shown = (cube[..., 2:] >= 0) & (cube[..., 2:] <= 1.01)
        return np.where(is_shown, self.camera.project(cube), np.nan)

    def look_from(self, turn: float = 0, tilt: float = 0) -> None:
        """Jump to where a later flight will set out."""
        self.look(self.camera.swung(turn, tilt))

    def fly(self, turn: float = 0, tilt: float = 0, box: Box | None = None, run_time: float = 3) -> Animation:
        """Swing the camera by degrees, and carry the picture to another box."""
        start = self.camera
        old, new = np.array(astuple(start.box)), np.array(astuple(box or start.box))

        def move(_: Any, t: float) -> None:
            self.look(replace(start.swung(t * turn, t * tilt), box=Box(*old + t * (new - old))))

        return UpdateFromAlphaFunc(self, move, run_time=run_time)


def _rings(region: Region, rim: float) -> Array:
    """A bowl's mesh follows its contours, and stops at the rim or at the edge of the region."""
    bottom = region.cost.only_minimum()
    assert bottom is not None
    half = np.ptp([region.w, region.b], axis=1) / 2
    curvatures, axes = np.linalg.eigh(region.cost.hessian(bottom) * np.outer(half, half))
    radii = np.sqrt(2 * (rim - region.cost.cost(bottom)) / np.maximum(curvatures, 1e-12 * curvatures[-1]))
    angles = np.linspace(0, 2 * np.pi, 73)
    rays = (np.c_[np.cos(angles), np.sin(angles)] * np.minimum(radii, 1.6)) @ axes.T
    to_rim, to_edge = 1 / np.linalg.norm(rays @ axes / radii, axis=1), 1 / np.abs(rays).max(axis=1)
    return np.asarray(bottom + half * np.linspace(0, 1, 21)[:, None, None] * (rays.T * np.minimum(to_rim, to_edge)).T)


def _facing(region: Region, runs: Sequence[Trajectory], is_whole: bool) -> float:
    """The corner of the floor from which the paths come toward the viewer.

    A long bowl is seen broadside; but a piece cut from one would then look like a hill, so we look along it.
    """
    travel = np.sum([np.diff(region.shares(run.points[[0, -1]]), axis=0)[0].clip(-1, 1) for run in runs], axis=0)
    corners = np.array([225, 315, 135, 45])
    ways = np.c_[np.cos(np.radians(corners)), np.sin(np.radians(corners))]
    merits = ways @ travel / (np.hypot(*travel) or 1)
    if (bottom := region.cost.only_minimum()) is not None:
        hessian = region.cost.hessian(bottom)
        slant = hessian[0, 1] / np.sqrt(hessian[0, 0] * hessian[1, 1])
        # A path that comes straight on would be foreshortened to a speck.
        merits = (8 if is_whole else -8) * slant * ways.prod(axis=1) - np.abs(merits - 0.4)
    return float(corners[merits.argmax()] + 4 * (bottom is not None))


def _shaded(heights: Array, light: Array) -> Array:
    """Fill and edge colours: deep where the cost is low, pale where it is high."""
    base, ground = ManimColor(colour("cost")).to_rgb(), ManimColor(colour("background")).to_rgb()
    deep, pale = 0.36 * base * (0.75, 0.85, 1.15), 0.85 * base + 0.1
    if ground.mean() > 0.5:
        deep, pale = 0.9 * base + 0.08, 0.2 * base + 0.8
    fill = (deep + heights[:, None] * (pale - deep)) * (0.62 + 0.42 * light[:, None])
    return np.stack([fill, fill + 0.24 * (1 - fill)], axis=1).clip(0, 1)
