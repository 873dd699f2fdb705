"""The ground as pixels. Without perspective, each column of them looks along one line of the floor."""

from collections.abc import Callable
from dataclasses import dataclass
from math import cos, radians

import numpy as np

from gdclips.stage.layout import Box
from gdclips.stage.painting import premultiplied
from gdclips.stage.surfaces.camera import SurfaceView
from gdclips.stage.surfaces.region import Region
from gdclips.stage.theme import rgb
from gdmath import Objective
from gdmath.objective import Array

Field = Callable[[Array], Array]
"""Of points (w, b)."""

_LIGHT = -0.55, -0.3, 0.78
"""To the right, away and up."""
_EDGE = 0.012
"""Over which the ground fades out, in the frame's units."""


def ramp(solidity: float = 0) -> Array:
    """256 colours for heights, from low to high. They follow the ink `cost`.

    A map's are quiet, so that arrows and words stand out on it.
    """
    base = rgb("cost")
    lit = base * [(0.36, 0.2, 0.46), (0.3, 0.48, 0.78), (0.36, 0.8, 0.8), (1.2, 1.1, 0.88)]
    flat = base * [(0.2, 0.13, 0.3), (0.19, 0.22, 0.38), (0.19, 0.33, 0.44), (0.24, 0.44, 0.48)]
    if rgb("background").mean() > 0.5:
        lit, flat = (
            base + np.c_[paleness] * (1 - base) for paleness in ([0.35, 0.5, 0.68, 0.86], [0.62, 0.73, 0.85, 0.95])
        )
    shares, stops = np.linspace(0, 1, 256), flat + solidity * (lit - flat)
    return np.column_stack([np.interp(shares, (0, 0.4, 0.72, 1), channel) for channel in stops.T]).clip(0, 1)


def coloured(shades: Array, colours: Array) -> Array:
    return np.asarray(colours.take(_indices(shades), axis=0))


def _indices(shades: Array) -> np.ndarray:
    """Their places in a ramp. `shades` run from 0 to 1, and are NaN where the cost is undefined."""
    return np.asarray((255 * np.fmin(np.fmax(shades, 0), 1) + 0.5).astype(np.intp))


@dataclass(frozen=True)
class Section:
    """The ground along some lines of sight: a row for each, with its samples from near to far."""

    across: Array
    depth: Array
    points: Array
    shares: Array
    """Of the way to the ceiling."""
    margin: Array
    """How far inside the ground's edge each is."""
    skyline: Array
    """The highest place in the frame so far. The near wall of a bowl is left out, so nothing inside is hidden."""

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, view: SurfaceView, cost: Objective, box: Box, columns: int, samples: int) -> "Section":
        across = box.left - view.centre[0] + (np.arange(columns, dtype=np.float32) + 0.5) * (box.width / columns)
        depth: np.ndarray = np.linspace(*_depths(view, cost), samples, dtype=np.float32)
        x, y = view.on_the_floor(across[:, None], depth)
        points = view.parameters(x, y)
        shares: np.ndarray = view.shares(cost.cost(points)).clip(-1, 9).astype(np.float32)
        margin = np.minimum(view.box.width / 2 - np.abs(x), view.box.height / 2 - np.abs(y))
        margin = np.fmax(np.minimum(margin, (1 - shares) * max(view.rise, 1)), -1)
        ups = view.up(depth, np.fmin(shares, 1 + 0.2 * view.solidity))
        if view.solidity == 1:
            lowest = np.where(margin > -0.05, ups, np.inf).argmin(axis=1)[:, None]
            ups = np.where(np.arange(samples) < lowest, np.take_along_axis(ups, lowest, 1), ups)
        return cls(across, depth, points, shares, margin, np.maximum.accumulate(ups, axis=1))

    def shows(self, view: SurfaceView, points: Array, costs: Array) -> np.ndarray:
        """Whether these points of the ground are neither behind a hill nor on the near wall."""
        across, depth = view.across_and_depth(points)
        column = np.searchsorted(self.across, across).clip(0, len(self.across) - 1)
        sample = np.searchsorted(self.depth, depth).clip(2, len(self.depth) - 2)
        before, after = self.skyline[column, sample - 2], self.skyline[column, sample + 1]
        return np.asarray((after > before) & (view.up(depth, view.shares(costs)) > before - 0.08))


def under_the_ceiling(view: SurfaceView, cost: Objective) -> tuple[Array, Array]:
    """Points of the ground that can be seen from the side, with a little to spare, and their costs."""
    points, costs = Region(cost, view.window.x, view.window.y).grid(61)
    is_low = view.shares(costs) < 1.3
    return points[is_low], costs[is_low]


def _depths(view: SurfaceView, cost: Objective) -> tuple[float, float]:
    if view.solidity == 1:
        depths = view.across_and_depth(under_the_ceiling(view, cost)[0])[1]
        return float(depths.min(initial=0)) - 0.3, float(depths.max(initial=0)) + 0.3
    low, high = view.area.bottom - view.up(np.zeros(()), np.full((), 1.2)), view.area.top - view.centre[1]
    return float(low) / cos(radians(view.tilt)), high / cos(radians(view.tilt))


@np.errstate(all="ignore")
def painted(
    view: SurfaceView, cost: Objective, box: Box, dye: Field | None, veil: Field | None, width: int, height: int
) -> np.ndarray:
    """`dye` gives RGBA to lay over the ground, and `veil` the share of it that is hidden."""
    fineness = 0.55 if view.tilt else 0.25
    width, height = max(int(fineness * width), 2), max(int(fineness * height), 2)
    section = Section.of(view, cost, box, width, max(int(0.6 * height), 60) if view.tilt else height)
    skin = _skin(view, section, dye, veil)

    # All the columns are laid end to end, so that one search finds the sample that each pixel shows.
    offsets = 100.0 * np.arange(width)[:, None]
    rows = box.bottom + (np.arange(height) + 0.5) * (box.height / height)
    skyline = section.skyline.clip(-45, 45)
    wanted = rows.clip(skyline[:, :1] + 1e-6, skyline[:, -1:])
    wanted += offsets
    found = np.interp(wanted, (skyline + offsets).ravel(), np.arange(skin.size, dtype=float))
    nearest = (found + 0.5).astype(np.intp)
    pixels = skin.take(nearest)
    if view.solidity:
        rows = rows.astype(np.float32)
        clearance = np.minimum(rows - skyline[:, :1], skyline[:, -1:] - rows)
        _fade_at_the_edge(pixels, _margins(section, found, nearest, clearance), view.solidity)
    return np.ascontiguousarray(pixels.T[::-1]).view(np.uint8).reshape(height, width, 4)


def _skin(view: SurfaceView, section: Section, dye: Field | None, veil: Field | None) -> np.ndarray:
    """The premultiplied colour of each sample, as one number."""
    shades, palette = np.sqrt(section.shares.clip(0, 1)), ramp(view.solidity).astype(np.float32)
    is_defined = np.isfinite(section.shares)
    if not (dye or veil or view.solidity):
        return np.asarray(premultiplied(palette, np.ones(256)).view(np.uint32).take(_indices(shades)) * is_defined)
    colours = palette.T.take(_indices(shades), axis=1)
    if dye:
        over = np.moveaxis(dye(section.points), -1, 0).astype(np.float32, order="C")
        colours += over[3] * (over[:3] * (0.35 + 0.65 * np.fmax(shades, 0)) - colours)
    if view.solidity:
        colours *= 1 + view.solidity * _lighting(view, section)
    opacity = is_defined * (1 - veil(section.points)) if veil else is_defined
    return premultiplied(np.moveaxis(colours.clip(0, 1, out=colours), 0, -1), opacity).view(np.uint32)


def _margins(section: Section, found: Array, nearest: np.ndarray, clearance: Array) -> Array:
    """How far inside the ground's edge each pixel is. It is worked out exactly only where that is in doubt."""
    margin = section.margin.ravel()
    is_inside, is_outside = margin > _EDGE, margin < -_EDGE
    is_sure = np.zeros(len(margin), bool)
    for side in is_inside, is_outside:
        is_sure[1:-1] |= side[:-2] & side[1:-1] & side[2:]
    margins = margin.take(nearest)
    doubtful = ~is_sure.take(nearest) & (clearance > -_EDGE)
    before, part = np.divmod(found[doubtful], 1)
    here, beyond = (margin.take(before.astype(np.intp) + step, mode="clip") for step in (0, 1))
    margins[doubtful] = here + part * (beyond - here)
    return np.asarray(np.minimum(margins, clearance, out=margins))


def _fade_at_the_edge(pixels: np.ndarray, margins: Array, solidity: float) -> None:
    if solidity == 1:
        pixels *= margins > -_EDGE / 2
    fading = np.flatnonzero((np.abs(margins) if solidity == 1 else margins) < _EDGE / 2)
    cover = 1 - solidity * (0.5 - margins.take(fading) / _EDGE).clip(0, 1)
    channels = pixels.take(fading).view(np.uint8).reshape(-1, 4)
    pixels.put(fading, (channels * cover[:, None]).astype(np.uint8).view(np.uint32))


def _lighting(view: SurfaceView, section: Section) -> Array:
    """How much brighter than level ground. The light stays with the viewer."""
    heights = np.fmin(section.shares, 2) * np.float32(0.6 * view.rise)
    right, away = np.gradient(heights, section.across[1] - section.across[0], section.depth[1] - section.depth[0])
    facing = (_LIGHT[2] - right * _LIGHT[0] - away * _LIGHT[1]) / np.sqrt(1 + right * right + away * away)
    return np.asarray(0.5 * (facing - _LIGHT[2]))
