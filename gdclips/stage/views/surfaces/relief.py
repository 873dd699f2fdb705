"""The colours of a cost, and its picture as a lit surface, worked out pixel by pixel."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.painting import premultiplied
from gdclips.stage.surfaces.shading import coloured
from gdclips.stage.theme import rgb
from gdclips.stage.views.surfaces.projection import Camera
from gdmath.objective import Array

_SAMPLES = 150
"""Along each column of pixels, from the front of the floor to the back."""
_STRIP = 64
"""Columns that are painted together: few enough to stay in the processor's cache."""
_LIGHT = np.array([-0.5, 0.45, 0.74])
"""From the upper left of a viewer who faces north."""
_SHADOW = np.array([0.75, 0.58, 0.38], np.float32)
"""Of red, green and blue. A shadow that took equally from each would look grey."""


def ramp(light: float = 0) -> Array:
    """256 colours for heights, from low to high. They follow the ink `cost`.

    A map's are quiet, so that arrows and words stand out on it. With `light` at 1 they are a lit surface's.
    """
    base, ground = rgb("cost"), rgb("background")
    lit = np.array([0.24 * base * (0.55, 0.7, 1.3), 0.52 * base * (0.5, 0.85, 1.08), 0.7 * base + 0.08])
    flat = np.array([0.15 * base * (0.6, 0.66, 1.2), 0.28 * base * (0.6, 0.78, 1.15), 0.39 * base * (0.6, 0.86, 1.08)])
    if ground.mean() > 0.5:
        lit = np.array([0.62 * base + 0.38, 0.33 * base + 0.67, 0.08 * base + 0.9])
        flat = np.array([0.3 * base + 0.7, 0.15 * base + 0.85, 0.05 * base + 0.94])
    shares, stops = np.linspace(0, 1, 256), flat + light * (lit - flat)
    return np.column_stack([np.interp(shares, (0, 0.6, 1), channel) for channel in stops.T]).clip(0, 1)


class Relief:
    """A grid of heights over the floor of the cube. Above 1 the surface is cut off."""

    def __init__(
        self, grid: Callable[[], tuple[Array, Array]], facing: float, steepness: float, is_round: bool
    ) -> None:
        """`grid` gives the heights and their shades, when they are first needed."""
        self._grid, self._ramps = cache(grid), (ramp(0), ramp(1))
        self._facing, self._steepness, self._is_round = facing, steepness, is_round
        self._skins: dict[float, np.ndarray] = {}
        """Under the latest light."""

    @property
    def heights(self) -> Array:
        return self._grid()[0]

    @cached_property
    def _ground(self) -> Array:
        return np.nan_to_num(self.heights, nan=1).clip(0, 1).astype(np.float32)

    @cached_property
    def _lighting(self) -> Array:
        """The light stands by where the viewer first does, so that the shading need not be redone as they move."""
        turn = np.radians(self._facing + 90)
        light = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]]) @ _LIGHT
        rises = np.nan_to_num(self.heights, nan=1).clip(-1, 2) * self._steepness
        east, north = np.gradient(rises, 2 / len(rises))
        facing_it = (light[2] - east * light[0] - north * light[1]) / np.sqrt(1 + east**2 + north**2)
        return np.asarray(0.6 * np.tanh((facing_it - light[2]) / 0.6), np.float32)

    def _skin(self, light: float) -> np.ndarray:
        """A premultiplied pixel for each point of the grid."""
        light, (flat, lit) = round(light, 1), self._ramps
        if light not in self._skins:
            colours = coloured(self._grid()[1], (flat + light * (lit - flat)).astype(np.float32))
            self._skins = {light: self._lit(colours, light)}
        return self._skins[light].view(np.uint32).ravel()

    def _lit(self, colours: Array, light: float) -> np.ndarray:
        """A map has no light, and nothing cut off."""
        colours = colours * (1 + _SHADOW * np.float32(light) * self._lighting[..., None])
        cut_off = np.nan_to_num((self.heights - 0.985) / 0.015).clip(0, 1)
        opacity = np.isfinite(self.heights) * (1 - light * cut_off)
        if self._is_round:
            across = np.linspace(-1, 1, len(opacity))
            opacity = opacity * ((1 - np.hypot(across, across[:, None])) / 0.05).clip(0, 1)
        return premultiplied(colours.clip(0, 1), opacity)

    def height_at(self, x: Array, y: Array) -> Array:
        """Between the points of the grid, so that the picture has no steps."""
        last = len(self._ground) - 1
        i, j = (((each + 1) * (last / 2)).clip(0, last - 1e-3) for each in (x, y))
        rows, columns = np.floor(i), np.floor(j)
        across, along = i - rows, j - columns
        ground = self._ground.ravel()
        corner = (rows * (last + 1) + columns).astype(np.intp)
        near, near_next, far, far_next = (ground[offset:].take(corner) for offset in (0, 1, last + 1, last + 2))
        near, far = near + along * (near_next - near), far + along * (far_next - far)
        return np.asarray(near + across * (far - near))

    def _skylines(self, camera: Camera, across: Array) -> tuple[Array, Array, np.ndarray]:
        """For each column: depths into the picture, the highest place on screen so far, and whether it has any."""
        first, last = camera.depths_of_floor(across)
        depths = first[:, None] + (last - first)[:, None] * np.linspace(0, 1, _SAMPLES, dtype=np.float32)
        heights = self.height_at(*camera.on_the_floor(across[:, None], depths))
        ups = camera.screen_height(depths, heights)
        # The near wall of a bowl is left out, so that nothing inside is ever hidden. So is what was cut off.
        lowest = np.where(heights < 1, ups, np.inf).argmin(axis=1)[:, None]
        is_before = np.arange(_SAMPLES) < lowest
        depths, ups = (np.where(is_before, np.take_along_axis(each, lowest, 1), each) for each in (depths, ups))
        return depths, np.maximum.accumulate(ups, axis=1), first < last

    def painted(self, camera: Camera, box: Box, width: int, height: int) -> np.ndarray:
        """Without perspective, each column of pixels looks along one line of the floor."""
        across = camera.across_at(box.left + (np.arange(width, dtype=np.float32) + 0.5) * box.width / width)
        depths, skyline, has_floor = self._skylines(camera, across)
        rows = (skyline - box.bottom) * (height / box.height) - 0.5
        pixel_rows = np.arange(height, dtype=np.float32)
        pixels, skin = np.zeros((width, height), np.uint32), self._skin(camera.relief)
        for start in range(0, width, _STRIP):
            strip = slice(start, start + _STRIP)
            low, high = int(max(rows[strip, 0].min() - 1, 0)), int(max(rows[strip, -1].max() + 2, 0))
            cells, is_ground = self._cells_seen(camera, across[strip], depths[strip], rows[strip], pixel_rows[low:high])
            pixels[strip, low:high] = skin.take(cells) * is_ground
        pixels[~has_floor] = 0
        channels, columns = pixels.view(np.uint8).reshape(width, height, 4), np.arange(width)
        for edge, way in (rows[:, 0], -1), (rows[:, -1], 1):
            row = (np.floor(edge) + (way > 0)).astype(int).clip(0, height - 1)
            cover = (1 - way * (row - edge)).clip(0, 1)
            channels[columns, row] = channels[columns, row] * cover[:, None]
        return np.ascontiguousarray(pixels.T[::-1]).view(np.uint8).reshape(height, width, 4)

    def _cells_seen(
        self, camera: Camera, across: Array, depths: Array, rows: Array, pixel_rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each pixel of some columns: its point of the grid, and whether it shows the ground at all."""
        seen: np.ndarray = np.empty((len(across), len(pixel_rows)), np.float32)
        for column, line in enumerate(seen):
            line[:] = np.interp(pixel_rows, rows[column], depths[column])
        size, floor = len(self.heights), camera.on_the_floor(across[:, None], seen)
        i, j = ((each * ((size - 1) / 2) + size / 2).astype(np.int32).clip(0, size - 1) for each in floor)
        is_ground = (rows[:, :1] - 1 <= pixel_rows) & (pixel_rows <= rows[:, -1:] + 1)
        return i * size + j, is_ground

    def is_visible(self, camera: Camera, points: Array) -> np.ndarray:
        """For points on the surface, in the cube."""
        across, depth = camera.across_and_depth(points)
        columns: np.ndarray = np.linspace(-1.42, 1.42, 160, dtype=np.float32)
        depths, skyline, _ = self._skylines(camera, columns)
        column = np.interp(across, columns, np.arange(len(columns))).round().astype(int)
        sample = (depths[column] < depth[:, None]).sum(axis=1)
        in_front = skyline[column, (sample - 3).clip(0, _SAMPLES - 1)]
        return np.asarray((sample > 0) & (camera.screen_height(depth, points[:, 2]) > in_front - 0.04))
